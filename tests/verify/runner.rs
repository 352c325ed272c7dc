//! Compares the concrete interpreter with programs compiled and run by MLIR 22.
//!
//! MLIR's lowering folds as it goes, sometimes wrongly. So each op on values is run alone, in a
//! function of its own, on the operands that the interpreter found for it.

use crate::pairs;
use crate::support::compiled::{
    Case, ELEMENT_LIMIT, bits_of, compare, functions, inputs, is_runnable, small_arguments, term_of,
};
use shapesat::explore::generate::{Family, generate};
use shapesat::ir::{self, Id, Kind, Op, Term, Type};
use shapesat::verify::{Array, evaluate};
use std::collections::{BTreeMap, BTreeSet};

/// How many cases of one op are run.
const CASES_PER_OP: usize = 8;

#[track_caller]
fn assert_agreement(cases: &[Case], tolerance: f32) {
    let failures = compare(cases, tolerance).unwrap_or_else(|error| panic!("{error}"));
    let reports: Vec<String> = failures.into_iter().map(|(_, report)| report).collect();
    assert!(reports.is_empty(), "{}", reports.join("\n\n"));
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
    assert_agreement(&cases, 0.0);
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
    assert_agreement(&exact, 0.0);
    assert_agreement(&approximate, 1e-5);
}
