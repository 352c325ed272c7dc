//! The family that mixes all vector ops on registers, with the corners of each.

use super::builder::Builder;
use super::movement;
use crate::ir::{Attr, Draft, Id, Ints, Mixed, Op, Scalar, Type};

const ELEMENTS: [Scalar; 10] = {
    use Scalar::*;
    [F32, F16, BF16, F64, Int(1), Int(4), Int(8), Int(32), Int(64), Index]
};

pub(super) fn program(b: &mut Builder) {
    let element = Type::scalar(b.pick(&ELEMENTS));
    let mut shape = b.dims(0..=3);
    if let Some(last) = shape.last_mut().filter(|_| b.one_in(5)) {
        *last = -*last;
    }
    let first = b.input(Type::vector(&shape, &element));
    while b.wants_more() {
        let value = b.recent(Type::is_vector).unwrap_or(first);
        step(b, value);
    }
}

fn step(b: &mut Builder, value: Id) -> Option<Id> {
    let ty = b.ty(value);
    match b.below(20) {
        0..=5 => movement::step(b, value),
        6 | 7 => {
            let position = position(b, ty.shape());
            b.add(Draft::new(Op::Extract).operand(value).mixed(position))
        }
        8 | 9 => {
            let position = position(b, ty.shape());
            let part = match &ty.shape()[position.len()..] {
                [] => operand(b, ty.element()),
                shape => operand(b, &ty.with_shape(shape)),
            };
            b.add(Draft::new(Op::Insert).operand(part).operand(value).mixed(position))
        }
        10 if ty.rank() > 0 => {
            let (offsets, sizes) = b.window(ty.shape());
            let shape: Ints =
                sizes.iter().zip(ty.shape()).map(|(n, dim)| n * dim.signum()).collect();
            let part = ty.with_shape(&shape[b.below(ty.rank())..]);
            let part = operand(b, &part);
            b.add(Draft::new(Op::InsertStridedSlice).operand(part).operand(value).ints(&offsets))
        }
        11 | 12 if !ty.is_scalable() => {
            let end = 2 * ty.shape().first().unwrap_or(&1);
            let count = b.between(1..=end.min(8));
            let mask: Ints = (0..count).map(|_| lane_or_poison(b, end, 8)).collect();
            let other = operand(b, &ty);
            b.add(Draft::new(Op::Shuffle).operand(value).operand(other).ints(&mask))
        }
        13 => interleaving(b, value),
        14 => element_list(b, value),
        15 | 16 => {
            let element = b.pick(&ELEMENTS);
            let mut shape = b.shape(value);
            if let Some(last) = shape.last_mut() {
                *last = *last * i64::from(ty.element_bits()?) / i64::from(element.bits());
            }
            let ty = Type::vector(&shape, &Type::scalar(element));
            b.typed(Draft::new(Op::Bitcast).operand(value), ty)
        }
        17 if b.one_in(4) => {
            let lanes = Type::vector(&[*ty.shape().last()?], &Type::index());
            b.typed(Draft::new(Op::Step), lanes)
        }
        17 => {
            let scalar = operand(b, ty.element());
            b.typed(Draft::new(Op::Broadcast).operand(scalar), ty)
        }
        _ => elementwise(b, value),
    }
}

/// A value of this type, now and then poison.
fn operand(b: &mut Builder, ty: &Type) -> Id {
    let poison = b.one_in(8).then(|| b.typed(Draft::new(Op::Poison), ty.clone())).flatten();
    poison.unwrap_or_else(|| b.value(ty))
}

fn lane_or_poison(b: &mut Builder, end: i64, rarity: u32) -> i64 {
    if b.one_in(rarity) { -1 } else { b.between(0..=end - 1) }
}

fn position(b: &mut Builder, shape: &[i64]) -> Vec<Mixed<Id>> {
    let depth = b.below(shape.len() + 2).min(shape.len());
    let entry = |dim: &i64| match lane_or_poison(b, dim.abs(), 30) {
        _ if b.one_in(6) => Mixed::Dynamic(b.unknown_below(dim.abs())),
        lane => b.spelled(&[lane])[0],
    };
    shape[..depth].iter().map(entry).collect()
}

fn interleaving(b: &mut Builder, value: Id) -> Option<Id> {
    let (lhs, rhs) = if b.one_in(2) {
        (value, operand(b, &b.ty(value)))
    } else {
        let halves = b.add(Draft::new(Op::Deinterleave).operand(value))?;
        let first = b.between(0..=1);
        (b.result(halves, first)?, b.result(halves, 1 - first)?)
    };
    if b.one_in(3) {
        return Some(lhs);
    }
    b.add(Draft::new(Op::Interleave).operand(lhs).operand(rhs))
}

/// Takes a small vector apart and builds another from mostly the same elements.
fn element_list(b: &mut Builder, value: Id) -> Option<Id> {
    let ty = b.ty(value);
    let count = ty.count().filter(|&count| count <= 8)?;
    let tuple = b.add(Draft::new(Op::ToElements).operand(value))?;
    let mut elements: Vec<Id> = (0..count).map(|n| b.result(tuple, n)).collect::<Option<_>>()?;
    for _ in 0..b.below(3) {
        let lane = b.below(elements.len());
        elements[lane] = operand(b, ty.element());
    }
    b.typed(Draft::new(Op::FromElements).operands(elements), ty)
}

fn elementwise(b: &mut Builder, value: Id) -> Option<Id> {
    use Op::*;
    let ty = b.ty(value);
    let float = ty.element_scalar()?.is_float();
    if b.one_in(3) {
        let op = match float {
            true => b.pick(&[ExtF, TruncF, ScalarBitcast]),
            false => b.pick(&[ExtSI, ExtUI, TruncI, SIToFP, IndexCast, ScalarBitcast]),
        };
        let element = Type::scalar(b.pick(&ELEMENTS));
        return b.typed(Draft::new(op).operand(value), ty.with_element(&element));
    }
    let other = operand(b, &ty);
    match b.below(6) {
        0 if float => b.add(Draft::new(NegF).operand(value)),
        1 if float => b.add(Draft::new(VectorFma).operand(value).operand(other).operand(value)),
        2 => {
            let (op, predicate) = if float { (CmpF, "olt") } else { (CmpI, "slt") };
            let compare = Draft::new(op).operand(value).operand(other);
            let condition = b.add(compare.attr(Attr::Text(predicate.into())))?;
            b.add(Draft::new(Select).operand(condition).operand(value).operand(other))
        }
        _ => b.arithmetic(value, other),
    }
}
