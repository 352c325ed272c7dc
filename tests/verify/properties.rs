//! The check on random programs, on terms with context, and at its limits.

use crate::support::compiled::{functions, small_arguments, term_of};
use shapesat::explore::generate::{Family, generate};
use shapesat::ir::{Attr, Draft, Id, Kind, Node, Op, Scalar, Term, Type};
use shapesat::verify::{
    Array, Checker, EvaluationError, Verdict, check_terms, evaluate, fingerprint,
};

/// A copy of `term` in which `change` adds each node, and gives the one that stands for it.
fn rebuilt(term: &Term, mut change: impl FnMut(&mut Term, Id, Node) -> Id) -> Term {
    let (mut copy, mut ids) = (Term::default(), Vec::new());
    for (id, node) in term.iter() {
        let node = node.map(|operand| ids[usize::from(operand)]);
        ids.push(change(&mut copy, id, node));
    }
    copy
}

/// The same program behind casts that do nothing, so that it shares no op with the original.
fn disguised(term: &Term) -> Term {
    rebuilt(term, |copy, _, node| {
        let (op, ty, id) = (node.op(), node.ty().clone(), copy.add(node));
        let cast = match (op, ty.kind()) {
            (Op::Input, Kind::Vector) => Op::ShapeCast,
            (Op::Input, Kind::Tensor) => Op::TensorCast,
            (Op::Input, Kind::MemRef) => Op::Cast,
            _ => return id,
        };
        copy.add(Draft::new(cast).operand(id).node(ty))
    })
}

/// The program with one operand replaced by another value of its type.
fn mutated(term: &Term, rng: &mut fastrand::Rng) -> Term {
    let victim = Id::from(rng.usize(..term.nodes().len()));
    rebuilt(term, |copy, id, mut node| {
        if id == victim && !node.operands.is_empty() {
            let position = rng.usize(..node.operands.len());
            let alike = copy.iter().filter(|(_, other)| {
                other.ty() == copy[node.operands[position]].ty() && other.op() != Op::Output
            });
            node.operands[position] =
                rng.choice(alike.map(|(id, _)| id).collect::<Vec<_>>()).unwrap();
        }
        copy.add(node)
    })
}

#[test]
fn confirms_random_programs_in_disguise() {
    let mut checker = Checker::default();
    for (family, seed) in
        Family::ALL.into_iter().flat_map(|family| (0..40).map(move |seed| (family, seed)))
    {
        let term = generate(family, seed, 12);
        let verdict = checker.check_terms(&term, &disguised(&term));
        assert!(verdict.is_equivalent(), "{family:?} {seed}: {verdict}");
    }
}

#[test]
fn never_confirms_a_mutant_that_runs_differently() {
    let (mut checker, mut rng, mut caught) = (Checker::default(), fastrand::Rng::with_seed(1), 0);
    for (family, seed) in
        Family::ALL.into_iter().flat_map(|family| (0..150).map(move |seed| (family, seed)))
    {
        let before = generate(family, seed, 8);
        let (after, arguments) = (mutated(&before, &mut rng), small_arguments(&before, &mut rng));
        let Ok(old) = evaluate(&before, &arguments, 1) else { continue };
        let keeps = |old: &Array, new: &Array| {
            old.shape == new.shape
                && old
                    .elements
                    .iter()
                    .zip(&new.elements)
                    .all(|(old, new)| old.is_none() || old == new)
        };
        let is_same = evaluate(&after, &arguments, 1).is_ok_and(|new| {
            old.outputs.iter().zip(&new.outputs).all(|(old, new)| keeps(old, new))
                && old.memory.iter().zip(&new.memory).all(|(old, new)| keeps(&old.1, &new.1))
        });
        if !is_same {
            let verdict = checker.check_terms(&before, &after);
            assert!(!verdict.is_equivalent(), "{family:?} {seed}: {verdict}");
            caught += usize::from(matches!(verdict, Verdict::Different(_)));
        }
    }
    assert!(caught > 100, "only {caught} mutants were refuted");
}

fn term(signature: &str, body: &str) -> Term {
    term_of(&functions(&format!("func.func @f{signature} {{\n{body}\n}}"))[0]).unwrap()
}

#[test]
fn evaluates_and_reports_undefined_behaviour() {
    let divide = term("(%x: i8, %y: i8) -> i8", "%q = arith.divsi %x, %y : i8\nreturn %q : i8");
    let scalar = |bits| Array { shape: Vec::new(), elements: vec![Some(bits)] };
    assert_eq!(evaluate(&divide, &[scalar(0xf9), scalar(2)], 1).unwrap().outputs, [scalar(0xfd)]);
    assert_eq!(
        evaluate(&divide, &[scalar(1), scalar(0)], 1),
        Err(EvaluationError::Undefined(Op::DivSI))
    );
    assert!(matches!(evaluate(&divide, &[scalar(1)], 1), Err(EvaluationError::Unsupported(_))));
}

#[test]
fn fingerprints_group_terms_by_meaning() {
    let print = |op: &str| {
        let body =
            format!("%r = {op} : vector<2x3xf32> to vector<3x2xf32>\nreturn %r : vector<3x2xf32>");
        let term = term("(%x: vector<2x3xf32>) -> vector<3x2xf32>", &body);
        assert_eq!(fingerprint(&term), fingerprint(&disguised(&term)));
        fingerprint(&term).unwrap()
    };
    assert_ne!(print("vector.transpose %x, [1, 0]"), print("vector.shape_cast %x"));
}

#[test]
fn an_input_equals_its_definition() {
    let ty = Type::vector(&[2, 2], &Type::scalar(Scalar::F32));
    let transpose =
        |source| Draft::new(Op::Transpose).operand(source).ints(&[1, 0]).node(ty.clone());
    let program = |is_defined: bool, transposes: bool| {
        let mut term = Term::default();
        let x = term.input(0, ty.clone());
        let definition = term.add(transpose(x));
        let y = Draft::new(Op::Input).attr(Attr::Int(1)).operands(is_defined.then_some(definition));
        let y = term.add(y.node(ty.clone()));
        let result = if transposes { term.add(transpose(y)) } else { x };
        term.output(result);
        term
    };
    assert!(check_terms(&program(true, true), &program(true, false)).is_equivalent());
    assert!(matches!(
        check_terms(&program(false, true), &program(false, false)),
        Verdict::Different(_)
    ));
}

#[test]
fn an_allocation_may_not_be_duplicated() {
    let before = term(
        "() -> (memref<f32>, memref<f32>)",
        "%a = memref.alloc() : memref<f32>\nreturn %a, %a : memref<f32>, memref<f32>",
    );
    let mut after = Term::default();
    for _ in 0..2 {
        let allocation = after.add(before.nodes()[0].clone());
        after.output(allocation);
    }
    assert!(!check_terms(&before, &after).is_equivalent());
}

#[test]
fn long_chains_fit_a_small_stack() {
    let check = || {
        let element = Type::scalar(Scalar::Int(32));
        for (ty, length) in
            [(Type::vector(&[2], &element), 100_000), (Type::tensor(&[1 << 20], &element), 3_000)]
        {
            let mut term = Term::default();
            let x = term.input(0, ty.clone());
            let add =
                |sum, _| term.add(Draft::new(Op::SubI).operand(x).operand(sum).node(ty.clone()));
            let sum = (0..length).fold(x, add);
            term.output(sum);
            assert!(check_terms(&term, &disguised(&term)).is_equivalent());
            let last = Id::from(length);
            let shortcut =
                rebuilt(&term, |copy, id, node| if id == last { x } else { copy.add(node) });
            let other = rebuilt(
                &term,
                |copy, id, node| if id == last { node.operands[1] } else { copy.add(node) },
            );
            assert!(check_terms(&term, &shortcut).is_equivalent());
            assert!(matches!(check_terms(&term, &other), Verdict::Different(_)));
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(check).unwrap().join().unwrap();
}
