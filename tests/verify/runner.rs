//! Compares the concrete interpreter with programs compiled and run by MLIR 22.
//!
//! MLIR's lowering folds as it goes, sometimes wrongly. So each op on values is run alone, in a
//! function of its own, on the operands that the interpreter found for it.

use crate::support::{mlir_opt, mlir_runner};
use crate::{bits_of, functions, inputs, pairs, small_arguments, term_of};
use shapesat::explore::generate::{Family, generate};
use shapesat::ir::{self, Id, Kind, MemLayout, Op, Scalar, Term, Type, Version};
use shapesat::text::{print_literal, print_term};
use shapesat::verify::{Array, evaluate};
use std::collections::{BTreeMap, BTreeSet};

const LOWERING: &[&str] = &[
    "--transform-interpreter",
    "--test-transform-dialect-erase-schedule",
    "--convert-elementwise-to-linalg",
    "--lower-vector-mask",
    "--one-shot-bufferize=bufferize-function-boundaries copy-before-write function-boundary-type-conversion=identity-layout-map",
    "--convert-linalg-to-loops",
    "--lower-vector-multi-reduction",
    "--convert-vector-to-scf=full-unroll=true",
    "--expand-strided-metadata",
    "--lower-affine",
    "--convert-math-to-funcs",
    "--convert-vector-to-llvm=vector-contract-lowering=outerproduct",
    "--convert-scf-to-cf",
    "--convert-math-to-llvm",
    "--convert-math-to-libm",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
];

/// Packs have no lowering pass of their own.
const LOWER_PACKS: &str = r#"
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %packs = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.pack">
  transform.structured.lower_pack %packs {lowerPadLikeWithInsertSlice = false} : (!transform.op<"linalg.pack">)
    -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
  %unpacks = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.unpack">
  transform.structured.lower_unpack %unpacks {lowerUnpadLikeWithExtractSlice = false} : (!transform.op<"linalg.unpack">)
    -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
  transform.yield
}"#;

/// The most elements of a value that is passed in or printed.
const ELEMENT_LIMIT: usize = 64;
/// How many cases of one op are run.
const CASES_PER_OP: usize = 8;

/// Whether MLIR can run the op on this machine, in a function that has no loop.
fn is_runnable(op: Op) -> bool {
    !op.name().starts_with("spirv.")
        && !matches!(op, Op::VScale | Op::ConversionCast | Op::ParallelInsertSlice)
        && !matches!(op, Op::IsInf | Op::IsNormal)
        && !matches!(op, Op::TensorGather | Op::TensorBitcast | Op::MemorySpaceCast)
}

struct Case {
    term: Term,
    arguments: Vec<Array>,
    /// The outputs, and then the contents of the memref arguments.
    expected: Vec<Array>,
}

impl Case {
    fn new(term: Term, arguments: Vec<Array>) -> Option<Case> {
        // LLVM 22 crashes on passing a `vector<1xi1>` where the machine has mask registers.
        let is_lone_bit = |ty: &Type| {
            ty.is_vector()
                && ty.element_bits() == Some(1)
                && ty.shape().last().is_none_or(|&dim| dim == 1)
        };
        let is_plain = |ty: &Type| {
            !ty.is_scalable() && !ty.is_unranked() && ty.annotation().is_none() && !is_lone_bit(ty)
        };
        // MLIR lowers a contraction of any shape only if it adds.
        let is_lowered = |node: &ir::Node| {
            node.op() != Op::Contract || node.operator.attr("kind").text() == Some("add")
        };
        let is_fit =
            |node: &ir::Node| is_runnable(node.op()) && is_plain(node.ty()) && is_lowered(node);
        let is_dense = inputs(&term).all(|(_, ty)| *ty.layout() == MemLayout::Identity);
        (is_dense && term.nodes().iter().all(is_fit)).then_some(())?;
        let evaluation = evaluate(&term, &arguments, 1).ok()?;
        let memory = evaluation.memory.into_iter().map(|(_, contents)| contents);
        let expected: Vec<Array> = evaluation.outputs.into_iter().chain(memory).collect();
        let is_small =
            arguments.iter().chain(&expected).all(|array| array.elements.len() <= ELEMENT_LIMIT);
        is_small.then_some(Case { term, arguments, expected })
    }

    /// The type of each of `expected`.
    fn types(&self) -> Vec<&Type> {
        let memory = inputs(&self.term).map(|(_, ty)| ty).filter(|ty| ty.is_memref());
        self.term.outputs().map(|id| self.term[id].ty()).chain(memory).collect()
    }

    /// The function `@fN`, and `@runN`, which calls it and prints the bits of each element.
    fn program(&self, number: usize) -> String {
        let mut lines: Vec<String> =
            (0..ELEMENT_LIMIT).map(|n| format!("%c{n} = arith.constant {n} : index")).collect();
        let types: Vec<&Type> = inputs(&self.term).map(|(_, ty)| ty).collect();
        for (n, (ty, array)) in types.iter().zip(&self.arguments).enumerate() {
            build(&mut lines, &format!("%a{n}"), ty, array);
        }
        let names = |letter, count| (0..count).map(|n| format!("%{letter}{n}")).collect::<Vec<_>>();
        let list =
            |types: &[&Type]| types.iter().map(|ty| ty.to_string()).collect::<Vec<_>>().join(", ");
        let (mut results, arguments) =
            (names('r', self.term.outputs().count()), names('a', types.len()));
        let signature = format!("({}) -> ({})", list(&types), list(&self.types()[..results.len()]));
        let call = format!("func.call @f{number}({}) : {signature}", arguments.join(", "));
        lines.push(if results.is_empty() {
            call
        } else {
            format!("{} = {call}", results.join(", "))
        });
        results.extend(
            arguments
                .into_iter()
                .zip(&types)
                .filter(|(_, ty)| ty.is_memref())
                .map(|(name, _)| name),
        );
        for ((name, ty), array) in results.iter().zip(self.types()).zip(&self.expected) {
            print(&mut lines, name, ty, array);
        }
        let function = print_term(&self.term, &format!("f{number}"), Version::V22);
        format!("{function}\nfunc.func @run{number}() {{\n{}\nreturn\n}}\n", lines.join("\n"))
    }
}

/// The index of each element, with `prefix` before each number.
fn indices(shape: &[i64], prefix: &str) -> Vec<String> {
    let extend = |heads: Vec<Vec<String>>, &dim: &i64| {
        let longer = |head: Vec<String>| {
            (0..dim).map(move |n| [head.clone(), vec![format!("{prefix}{n}")]].concat())
        };
        heads.into_iter().flat_map(longer).collect()
    };
    shape.iter().fold(vec![Vec::new()], extend).iter().map(|index| index.join(", ")).collect()
}

fn build(lines: &mut Vec<String>, name: &str, ty: &Type, array: &Array) {
    let (scalar, fixed) = (ty.element_scalar().unwrap(), ty.with_shape(&array.shape));
    let literals = array.elements.iter().map(|bits| print_literal(bits.unwrap() as i64, scalar));
    let suffix = if scalar == Scalar::Int(1) { String::new() } else { format!(" : {scalar}") };
    let elements: Vec<String> = (0..array.elements.len())
        .map(|n| if ty.is_shaped() { format!("{name}_{n}") } else { name.into() })
        .collect();
    lines.extend(
        elements
            .iter()
            .zip(literals)
            .map(|(element, literal)| format!("{element} = arith.constant {literal}{suffix}")),
    );
    match ty.kind() {
        Kind::Vector => {
            lines.push(format!("{name} = vector.from_elements {} : {ty}", elements.join(", ")))
        }
        Kind::Tensor => {
            lines.push(format!(
                "{name}_all = tensor.from_elements {} : {fixed}",
                elements.join(", ")
            ));
            lines.push(format!("{name} = tensor.cast {name}_all : {fixed} to {ty}"));
        }
        Kind::MemRef => {
            lines.push(format!("{name}_all = memref.alloc() {{alignment = 64}} : {fixed}"));
            lines.push(format!("{name} = memref.cast {name}_all : {fixed} to {ty}"));
            let store =
                |(element, index)| format!("memref.store {element}, {name}[{index}] : {ty}");
            lines.extend(elements.iter().zip(indices(&array.shape, "%c")).map(store));
        }
        _ => {}
    }
}

/// Prints the elements that the interpreter says are defined.
fn print(lines: &mut Vec<String>, name: &str, ty: &Type, array: &Array) {
    let (scalar, prefix) = (ty.element_scalar().unwrap(), if ty.is_vector() { "" } else { "%c" });
    for (index, _) in
        indices(&array.shape, prefix).iter().zip(&array.elements).filter(|(_, bits)| bits.is_some())
    {
        let mut value = name.to_string();
        let mut apply = |op: &str, rest: String| {
            lines.push(format!("%v{} = {op} {value}{rest}", lines.len()));
            value = format!("%v{}", lines.len() - 1);
        };
        match ty.kind() {
            Kind::Vector => apply("vector.extract", format!("[{index}] : {scalar} from {ty}")),
            Kind::Tensor => apply("tensor.extract", format!("[{index}] : {ty}")),
            Kind::MemRef => apply("memref.load", format!("[{index}] : {ty}")),
            _ => {}
        }
        match scalar {
            Scalar::Index => apply("arith.index_cast", " : index to i64".into()),
            _ if scalar.is_float() => {
                apply("arith.bitcast", format!(" : {scalar} to i{}", scalar.bits()))
            }
            _ => {}
        }
        if scalar.bits() < 64 {
            apply("arith.extui", format!(" : i{} to i64", scalar.bits()));
        }
        lines.push(format!("vector.print {value} : i64"));
    }
}

/// Runs the cases in one process. With `tolerance`, `f32` results may differ by that fraction.
fn compare(cases: &[Case], tolerance: f32) {
    let programs: String =
        cases.iter().enumerate().map(|(number, case)| case.program(number)).collect();
    let calls: String =
        (0..cases.len()).map(|number| format!("call @run{number}() : () -> ()\n")).collect();
    let module = format!(
        "module attributes {{transform.with_named_sequence}} {{\n{programs}func.func @main() {{\n{calls}return\n}}{LOWER_PACKS}\n}}"
    );
    let lowered =
        mlir_opt(Version::V22, LOWERING, &module).unwrap_or_else(|error| panic!("{error}"));
    let printed = mlir_runner(&lowered);
    let mut printed = printed.lines().map(|line| line.parse::<i64>().unwrap() as u64);
    let mut failures = Vec::new();
    for case in cases {
        for (ty, array) in case.types().into_iter().zip(&case.expected) {
            let is_close = |(&ours, &theirs): (&u64, &u64)| {
                let [a, b] = [ours, theirs].map(|bits| f32::from_bits(bits as u32));
                let is_near =
                    a.is_nan() && b.is_nan() || (a - b).abs() < tolerance * a.abs().max(1.0);
                ours == theirs || is_near && ty.element_scalar() == Some(Scalar::F32)
            };
            let ours: Vec<u64> = array.elements.iter().flatten().copied().collect();
            let theirs: Vec<u64> = ours.iter().map(|_| printed.next().unwrap()).collect();
            if !ours.iter().zip(&theirs).all(is_close) {
                let text = print_term(&case.term, "f", Version::V22);
                failures.push(format!(
                    "{text}on {:x?}\nours {ours:x?}\nMLIR {theirs:x?}",
                    case.arguments
                ));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

/// The node `id` as a term of its own, on the values that its operands have in `term`.
fn alone(term: &Term, id: Id, arguments: &[Array]) -> Option<Case> {
    let node = if term[id].op() == Op::Result { &term[term[id].operands[0]] } else { &term[id] };
    let mut prefix = Term::default();
    term.nodes()[..usize::from(id)].iter().for_each(|node| _ = prefix.add(node.clone()));
    node.operands.iter().for_each(|&operand| _ = prefix.output(operand));
    let mut operands = evaluate(&prefix, arguments, 1).ok()?.outputs;
    operands
        .iter_mut()
        .flat_map(|array| &mut array.elements)
        .for_each(|bits| _ = bits.get_or_insert(0));
    let mut single = Term::default();
    let node = node.map(|operand| single.input(single.nodes().len(), term[operand].ty().clone()));
    let mut result = single.add(node);
    if term[id].op() == Op::Result {
        result = single.add(term[id].map(|_| result));
    }
    single.output(result);
    Case::new(single, operands)
}

#[test]
#[ignore = "needs mlir-opt-22 and mlir-runner-22"]
fn moves_accesses_and_reductions_agree_with_mlir() {
    let written = pairs::files()
        .flat_map(|(_, functions)| functions)
        .filter_map(|function| term_of(&function));
    let random = (0..12).flat_map(|seed| Family::ALL.map(|family| generate(family, seed, 6)));
    let is_small = |term: &Term| {
        inputs(term).all(|(_, ty)| ty.count().is_none_or(|count| count <= ELEMENT_LIMIT as i64))
    };
    let (mut rng, mut cases, mut counts) =
        (fastrand::Rng::with_seed(3), Vec::new(), BTreeMap::<Op, usize>::new());
    for term in written.chain(random).filter(is_small) {
        let arguments = small_arguments(&term, &mut rng);
        let frees_argument =
            |node: &ir::Node| node.op() == Op::Dealloc && term[node.operands[0]].op() == Op::Input;
        let found: Vec<Case> = if term.nodes().iter().any(frees_argument) {
            continue;
        } else if term.nodes().iter().any(|node| node.ty().is_memref()) {
            Case::new(term, arguments).into_iter().collect()
        } else {
            let is_op = |(_, node): &(Id, &ir::Node)| {
                !matches!(node.op(), Op::Input | Op::Output) && node.ty().kind() != Kind::Tuple
            };
            term.iter().filter(is_op).filter_map(|(id, _)| alone(&term, id, &arguments)).collect()
        };
        for case in found {
            let bodies =
                case.term.nodes().iter().filter_map(|node| node.operator.attr("body").body());
            let ops: BTreeSet<Op> =
                bodies.chain([&case.term]).flat_map(Term::nodes).map(ir::Node::op).collect();
            if ops.iter().any(|op| counts.get(op).is_none_or(|&count| count < CASES_PER_OP)) {
                ops.into_iter().for_each(|op| *counts.entry(op).or_default() += 1);
                cases.push(case);
            }
        }
    }
    compare(&cases, 0.0);
    let is_due = |op: &&Op| {
        is_runnable(**op) && !matches!(op.family(), ir::Family::Structure | ir::Family::Elementwise)
    };
    let missing: Vec<_> =
        Op::ALL.iter().filter(is_due).filter(|op| !counts.contains_key(op)).collect();
    assert!(missing.is_empty(), "no case has {missing:?}");
}

/// Each form of an elementwise op on vectors of `lanes`: the types of its operands and result, and its text.
fn forms(op: Op, lanes: usize) -> Vec<(Vec<String>, String)> {
    let [int, long, float, double, bit, index] = ["i16", "i32", "f32", "f64", "i1", "index"]
        .map(|element| format!("vector<{lanes}x{element}>"));
    let types = |list: &[&String]| list.iter().map(|ty| ty.to_string()).collect::<Vec<_>>();
    let cast =
        |from: &String, to: &String| vec![(types(&[from, to]), format!("%x0 : {from} to {to}"))];
    let compare = |ty: &String, predicates: &str| {
        predicates
            .split(' ')
            .map(|predicate| (types(&[ty, ty, &bit]), format!("{predicate}, %x0, %x1 : {ty}")))
            .collect()
    };
    match op {
        Op::CmpI => compare(&int, "eq ne slt sle sgt sge ult ule ugt uge"),
        Op::CmpF => {
            compare(&float, "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true")
        }
        Op::Select => {
            vec![(types(&[&bit, &int, &int, &int]), format!("%x0, %x1, %x2 : {bit}, {int}"))]
        }
        Op::FPowI => vec![(types(&[&float, &int, &float]), format!("%x0, %x1 : {float}, {int}"))],
        Op::IsFinite | Op::IsNan => vec![(types(&[&float, &bit]), format!("%x0 : {float}"))],
        Op::ExtF => cast(&float, &double),
        Op::TruncF => cast(&double, &float),
        Op::ExtSI | Op::ExtUI => cast(&int, &long),
        Op::TruncI => cast(&long, &int),
        Op::SIToFP | Op::UIToFP | Op::ScalarBitcast => cast(&long, &float),
        Op::FPToSI | Op::FPToUI => cast(&float, &int),
        Op::IndexCast | Op::IndexCastUI => cast(&int, &index),
        _ => {
            let is_integer =
                op.name().ends_with('i') || matches!(op, Op::Ctlz | Op::Ctpop | Op::Cttz);
            let (ty, arity) = (if is_integer { &int } else { &float }, op.fields().len() - 1);
            vec![(
                vec![ty.clone(); arity + 1],
                format!("{} : {ty}", ["%x0", "%x1", "%x2"][..arity].join(", ")),
            )]
        }
    }
}

#[test]
#[ignore = "needs mlir-opt-22 and mlir-runner-22"]
fn elementwise_ops_agree_with_mlir() {
    const INTEGERS: [f64; 10] =
        [0.0, 1.0, -1.0, 2.0, 3.0, -7.0, 12.0, 32767.0, -32767.0, 16777217.0];
    const FLOATS: [f64; 10] =
        [0.0, -0.0, 0.3, -0.5, 1.0, 2.5, -1.75, 1e-40, f64::INFINITY, f64::NAN];
    const LANES: usize = 32;
    let (mut rng, mut cases) = (fastrand::Rng::with_seed(5), Vec::new());
    for &op in
        Op::ALL.iter().filter(|&&op| op.family() == ir::Family::Elementwise && is_runnable(op))
    {
        for (mut types, rest) in forms(op, LANES) {
            let result = types.pop().unwrap();
            let parameters: Vec<_> =
                types.iter().enumerate().map(|(n, ty)| format!("%x{n}: {ty}")).collect();
            let text = format!(
                "func.func @f({}) -> {result} {{\n%r = {} {rest}\nreturn %r : {result}\n}}",
                parameters.join(", "),
                op.name()
            );
            let term = term_of(&functions(&text)[0]).unwrap_or_else(|| panic!("{text}"));
            // Zero as a divisor is undefined, and so is the sign of `maxnumf(0.0, -0.0)`.
            let first = usize::from(
                op.effect() == ir::Effect::Traps || matches!(op, Op::MaxNumF | Op::MinNumF),
            );
            let array = |(_, ty): (Id, &Type)| {
                let scalar = ty.element_scalar().unwrap();
                let values = if scalar.is_float() { FLOATS } else { INTEGERS };
                let elements = (0..LANES)
                    .map(|_| Some(bits_of(scalar, values[rng.usize(first..values.len())])));
                Array { shape: vec![LANES as i64], elements: elements.collect() }
            };
            let arguments = inputs(&term).map(array).collect();
            cases.push(Case::new(term, arguments).unwrap_or_else(|| panic!("{text}")));
        }
    }
    let is_from_library =
        |case: &Case| case.term.nodes().iter().any(|node| node.op().name().starts_with("math."));
    let (approximate, exact): (Vec<_>, Vec<_>) = cases.into_iter().partition(is_from_library);
    compare(&exact, 0.0);
    compare(&approximate, 1e-5);
}
