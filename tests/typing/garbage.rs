//! The type rules answer, without a panic, whatever they are asked.

use crate::sample::{SMALL, Sample, samples};
use fastrand::Rng;
use shapesat::ir::{Attr, FieldKind, Op, Version, typing};

const HUGE: [i64; 6] = [i64::MAX, i64::MIN + 1, 1 << 62, -(1 << 62), 1 << 32, 3 << 31];

/// Asks every question, and gives whether the op is valid.
fn ask(sample: &Sample) -> bool {
    sample.infer();
    typing::slips_through(&sample.operator, &sample.types());
    typing::dropped_dims(&sample.operator, &sample.types());
    for ty in &sample.operands {
        typing::contiguous_trailing_dims(ty);
        typing::only_forgets(ty, sample.operator.ty());
    }
    for version in Version::ALL {
        sample.exists_in(version);
    }
    sample.check().inspect_err(|message| assert!(!message.is_empty())).is_ok()
}

#[test]
fn spoiled_ops_get_an_answer() {
    let (mut rng, numbers) = (Rng::with_seed(1), [&SMALL[..], &HUGE].concat());
    let mut verdicts = [0; 2];
    for group in samples() {
        for _ in 0..100 {
            let mut sample = rng.choice(&group).unwrap().clone();
            for _ in 0..3 {
                sample = sample.mutated(&mut rng, &numbers);
                verdicts[usize::from(ask(&sample))] += 1;
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 1000), "{verdicts:?}");
}

#[test]
fn any_op_on_the_parts_of_others_gets_an_answer() {
    let (mut rng, groups) = (Rng::with_seed(2), samples());
    let all: Vec<&Sample> = groups.iter().flat_map(|group| group.iter().take(8)).collect();
    let attrs: Vec<&Attr> = all.iter().flat_map(|sample| sample.operator.attrs()).collect();
    let mut refused = 0;
    for &op in Op::ALL {
        for _ in 0..100 {
            let mut attr = |kind| match kind {
                _ if rng.u8(..30) == 0 => Attr::Int(*rng.choice(&HUGE).unwrap()),
                FieldKind::One => Attr::Int(1),
                FieldKind::Maybe | FieldKind::Many | FieldKind::Int => Attr::Int(rng.i64(0..2)),
                FieldKind::Ints | FieldKind::Mixed => {
                    Attr::Ints((0..rng.u8(..3)).map(|_| rng.i64(-1..3)).collect())
                }
                _ => (*rng.choice(&attrs).unwrap()).clone(),
            };
            let fields: Vec<Attr> = op.fields().iter().map(|field| attr(field.kind)).collect();
            let donor = rng.choice(&all).unwrap();
            let ty = donor.operator.ty().clone();
            let operands = donor.operands.iter().chain([&ty]).cycle().take(op.fields().len());
            let mut sample = Sample::new(op, fields, ty.clone(), operands.cloned().collect());
            loop {
                refused += usize::from(!ask(&sample));
                if sample.operands.pop().is_none() {
                    break;
                }
            }
        }
    }
    assert!(refused > Op::ALL.len() * 100);
}
