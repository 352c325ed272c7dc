//! Compares what the interpreter gives for a term with what it gives once MLIR 22 has compiled it.

use super::{mlir_opt, mlir_runner};
use shapesat::ir::{
    self, Attr, Draft, Function, Id, Kind, MemLayout, Node, Op, Scalar, Term, Type, Version,
};
use shapesat::text::{ReadOptions, print_literal, print_term, read};
use shapesat::verify::{Array, evaluate};
use std::collections::HashMap;

const LOWERING: &[&str] = &[
    "--transform-interpreter",
    "--test-transform-dialect-erase-schedule",
    "--convert-elementwise-to-linalg",
    "--lower-vector-mask",
    "--one-shot-bufferize=bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map",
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
pub const ELEMENT_LIMIT: usize = 64;

/// Whether MLIR can run the op on this machine, in a function that has no loop.
pub fn is_runnable(op: Op) -> bool {
    !op.name().starts_with("spirv.")
        && !matches!(op, Op::VScale | Op::ConversionCast | Op::ParallelInsertSlice)
        && !matches!(op, Op::IsInf | Op::IsNormal)
        && !matches!(op, Op::TensorGather | Op::TensorBitcast | Op::MemorySpaceCast)
}

/// A term, its arguments, and what the interpreter makes of them.
pub struct Case {
    pub term: Term,
    pub arguments: Vec<Array>,
    /// The outputs, and then the contents of the memref arguments.
    pub expected: Vec<Array>,
}

impl Case {
    pub fn new(term: Term, arguments: Vec<Array>) -> Option<Case> {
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
/// Gives the number and a report of each case that differs, or else the complaint of a tool.
pub fn compare(cases: &[Case], tolerance: f32) -> Result<Vec<(usize, String)>, String> {
    let programs: String =
        cases.iter().enumerate().map(|(number, case)| case.program(number)).collect();
    let calls: String =
        (0..cases.len()).map(|number| format!("call @run{number}() : () -> ()\n")).collect();
    let module = format!(
        "module attributes {{transform.with_named_sequence}} {{\n{programs}func.func @main() {{\n{calls}return\n}}{LOWER_PACKS}\n}}"
    );
    let lowered = mlir_opt(Version::V22, LOWERING, &module)?;
    let printed = mlir_runner(&lowered)?;
    let mut printed = printed.lines().map(|line| line.parse::<i64>().unwrap() as u64);
    let mut failures = Vec::new();
    for (number, case) in cases.iter().enumerate() {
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
                failures.push((
                    number,
                    format!("{text}on {:x?}\nours {ours:x?}\nMLIR {theirs:x?}", case.arguments),
                ));
            }
        }
    }
    Ok(failures)
}

#[track_caller]
pub fn functions(text: &str) -> Vec<Function> {
    let options = ReadOptions { version: Some(Version::V22), split: false };
    let document = read(text, &options).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(document.warnings, []);
    document.functions
}

/// The term of a function that has only modelled ops and a `return`.
pub fn term_of(function: &Function) -> Option<Term> {
    let (mut term, mut nodes, block) = (Term::default(), HashMap::new(), &function.blocks[0]);
    for (number, &argument) in block.arguments.iter().enumerate() {
        nodes.insert(argument, term.input(number, function[argument].ty.clone()?));
    }
    for operation in block.operations.iter().map(|&id| &function[id]) {
        let operands = operation.operands.iter().map(|operand| nodes[operand]);
        let Some(operator) = operation.operator() else {
            operands.for_each(|value| _ = term.output(value));
            return (&*operation.opaque()?.name == "func.return").then_some(term);
        };
        let whole = term.add(Node { operator: operator.clone(), operands: operands.collect() });
        for (number, &result) in (0..).zip(&operation.results) {
            let member = Draft::new(Op::Result).operand(whole).attr(Attr::Int(number));
            let is_member = operator.ty().kind() == Kind::Tuple;
            nodes.insert(
                result,
                if is_member { term.add(member.node(function[result].ty.clone()?)) } else { whole },
            );
        }
    }
    None
}

pub fn inputs(term: &Term) -> impl Iterator<Item = (Id, &Type)> {
    term.iter().filter(|(_, node)| node.op() == Op::Input).map(|(id, node)| (id, node.ty()))
}

/// Small numbers for each input, on which float sums are exact and most indices in range.
pub fn small_arguments(term: &Term, rng: &mut fastrand::Rng) -> Vec<Array> {
    let array = |(_, ty): (Id, &Type)| {
        let size = |&dim: &i64| if dim == ir::DYNAMIC { 4 } else { dim.abs() };
        let (shape, scalar): (Vec<i64>, _) =
            (ty.shape().iter().map(size).collect(), ty.element_scalar().unwrap());
        let element = |_| match scalar {
            Scalar::Index => Some(rng.u64(..3)),
            _ => Some(bits_of(scalar, rng.i32(-9..=9).into())),
        };
        Array { elements: (0..shape.iter().product()).map(element).collect(), shape }
    };
    inputs(term).map(array).collect()
}

pub fn bits_of(scalar: Scalar, value: f64) -> u64 {
    use Scalar::*;
    match scalar {
        F16 => half::f16::from_f64(value).to_bits().into(),
        BF16 => half::bf16::from_f64(value).to_bits().into(),
        F32 => (value as f32).to_bits().into(),
        F64 => value.to_bits(),
        Int(_) | Index => scalar.truncate(value as i64) as u64,
    }
}
