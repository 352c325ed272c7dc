//! The random programs.

use crate::support::complaints;
use fastrand::Rng;
use shapesat::explore::generate::{Family, generate};
use shapesat::ir::{DYNAMIC, Op, Scalar, Type, Version};
use shapesat::text::print_term;
use shapesat::verify::{Array, evaluate};
use std::collections::BTreeSet;

#[test]
fn a_seed_fixes_the_program_and_the_length_is_reached() {
    for family in Family::ALL {
        assert_eq!(family.name().parse(), Ok(family));
        let programs: BTreeSet<_> = (0..20).map(|seed| generate(family, seed, 12)).collect();
        assert_eq!(programs.len(), 20, "{family:?}");
        assert!(programs.contains(&generate(family, 3, 12)), "{family:?}");
        for length in [0, 1, 3000] {
            let term = generate(family, 1, length);
            let ops =
                term.nodes().iter().filter(|node| !matches!(node.op(), Op::Input | Op::Output));
            assert!((length..length + length / 10 + 60).contains(&ops.count()), "{family:?}");
        }
    }
    assert!("ladders".parse::<Family>().unwrap_err().contains("ladder, mixed"));
}

/// Any value of this type.
fn argument(rng: &mut Rng, ty: &Type, vscale: i64) -> Array {
    let size = |&dim: &i64| match dim {
        DYNAMIC => rng.i64(0..4),
        _ if dim < 0 => -dim * vscale,
        _ => dim,
    };
    let shape: Vec<i64> = ty.shape().iter().map(size).collect();
    let scalar = ty.element_scalar().unwrap();
    let element = |_| match scalar {
        Scalar::Index if rng.bool() => Some(rng.u64(..8)),
        _ => Some(scalar.truncate(rng.i64(..)) as u64),
    };
    Array { elements: (0..shape.iter().product::<i64>()).map(element).collect(), shape }
}

#[test]
fn the_programs_are_defined_on_any_arguments() {
    let mut rng = Rng::with_seed(4);
    for family in Family::ALL {
        for seed in 0..100 {
            let (term, vscale) = (generate(family, seed, 20), rng.i64(1..4));
            let inputs = term.nodes().iter().filter(|node| node.op() == Op::Input);
            let inputs: Vec<_> = inputs.map(|node| argument(&mut rng, node.ty(), vscale)).collect();
            if let Err(error) = evaluate(&term, &inputs, vscale) {
                panic!("{error} in\n{}", print_term(&term, "f", Version::V22));
            }
        }
    }
}

#[test]
#[ignore = "needs mlir-opt-22"]
fn mlir_accepts_the_programs() {
    for family in Family::ALL {
        let print = |seed| print_term(&generate(family, seed, 25), "f", Version::V22);
        let programs: Vec<String> = (0..100).map(print).collect();
        for (program, complaint) in programs.iter().zip(complaints(Version::V22, &programs)) {
            assert_eq!(complaint, None, "{program}");
        }
    }
}
