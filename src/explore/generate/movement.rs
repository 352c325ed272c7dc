//! The families that move the lanes of fixed vectors: chains, sandwiches, DAGs and ladders.

use super::builder::Builder;
use crate::ir::{Draft, Id, Ints, Op, Type};

pub(super) fn chain(b: &mut Builder) {
    let mut value = first_vector(b);
    while b.wants_more() {
        value = step(b, value).unwrap_or(value);
    }
}

pub(super) fn dag(b: &mut Builder) {
    let first = first_vector(b);
    let mut values = vec![first, b.input(b.ty(first))];
    while b.wants_more() {
        let value = b.pick_recent(&values);
        let next = if b.one_in(4) {
            let ty = b.ty(value);
            b.recent(|other| *other == ty).and_then(|other| b.arithmetic(value, other))
        } else {
            step(b, value)
        };
        values.extend(next);
    }
}

pub(super) fn sandwich(b: &mut Builder) {
    let mut value = first_vector(b);
    let other = b.input(b.ty(value));
    while b.wants_more() {
        value = layer(b, value, other).unwrap_or(value);
    }
}

/// Lays both values out in another way, combines them and restores the layout.
fn layer(b: &mut Builder, mut lhs: Id, mut rhs: Id) -> Option<Id> {
    let mut way_back = Vec::new();
    for _ in 0..b.between(1..=3) {
        let before = b.shape(lhs);
        let change = if b.one_in(2) {
            let order = b.permutation(before.len());
            let mut inverse = order.clone();
            order.iter().enumerate().for_each(|(k, &dim)| inverse[dim as usize] = k as i64);
            way_back.push(Relayout::Transpose(inverse));
            Relayout::Transpose(order)
        } else {
            let change = Relayout::Reshape(reshaped(b, &before));
            way_back.push(Relayout::Reshape(before));
            change
        };
        (lhs, rhs) = (change.apply(b, lhs)?, change.apply(b, rhs)?);
    }
    let combined = b.arithmetic(lhs, rhs)?;
    way_back.iter().rev().try_fold(combined, |value, change| change.apply(b, value))
}

enum Relayout {
    Transpose(Ints),
    Reshape(Ints),
}

impl Relayout {
    fn apply(&self, b: &mut Builder, value: Id) -> Option<Id> {
        match self {
            Relayout::Transpose(order) => {
                b.add(Draft::new(Op::Transpose).operand(value).ints(order))
            }
            Relayout::Reshape(shape) => {
                b.typed(Draft::new(Op::ShapeCast).operand(value), b.ty(value).with_shape(shape))
            }
        }
    }
}

pub(super) fn ladder(b: &mut Builder) {
    let shape = [b.pick(&[2, 4, 6]), b.pick(&[4, 8])];
    let ty = Type::vector(&shape, &b.word());
    let mut value = b.input(ty);
    while b.wants_more() {
        value = rung(b, value).unwrap_or(value);
    }
}

/// Copies a matrix tile by tile, now and then computing on each tile.
fn rung(b: &mut Builder, matrix: Id) -> Option<Id> {
    let shape = b.shape(matrix);
    let tile = [shape[0] / b.divisor(shape[0]), shape[1] / b.pick(&[1, 2])];
    let (by_rows, computes) = (tile == [1, shape[1]], b.one_in(3));
    let op = b.arithmetic_op(&b.ty(matrix));
    let mut whole = b.typed(Draft::new(Op::Constant).ints(&[0]), b.ty(matrix))?;
    for row in (0..shape[0]).step_by(tile[0] as usize) {
        for column in (0..shape[1]).step_by(tile[1] as usize) {
            let at = [row, column];
            let mut part = b.add(match by_rows {
                true => Draft::new(Op::Extract).operand(matrix).ints(&[row]),
                false => Draft::new(Op::ExtractStridedSlice).operand(matrix).ints(&at).ints(&tile),
            })?;
            if computes {
                part = b.add(Draft::new(op).operand(part).operand(part))?;
            }
            whole = b.add(match by_rows {
                true => Draft::new(Op::Insert).operand(part).operand(whole).ints(&[row]),
                false => Draft::new(Op::InsertStridedSlice).operand(part).operand(whole).ints(&at),
            })?;
        }
    }
    Some(whole)
}

fn first_vector(b: &mut Builder) -> Id {
    let ty = Type::vector(&b.dims(2..=3), &b.word());
    b.input(ty)
}

/// One move whose only operand is the vector `value` and whose result is a vector.
pub(super) fn step(b: &mut Builder, value: Id) -> Option<Id> {
    let shape = b.shape(value);
    match b.below(12) {
        0..=3 => Relayout::Reshape(reshaped(b, &shape)).apply(b, value),
        4..=7 if shape.len() > 1 => Relayout::Transpose(b.permutation(shape.len())).apply(b, value),
        8 => broadcast(b, value),
        9 if shape.len() > 1 => {
            let row = b.between(0..=shape[0].abs() - 1);
            b.add(Draft::new(Op::Extract).operand(value).ints(&[row]))
        }
        10 => {
            let (offsets, sizes) = b.window(&shape);
            b.add(Draft::new(Op::ExtractStridedSlice).operand(value).ints(&offsets).ints(&sizes))
        }
        11 => {
            let rows = *shape.first().filter(|rows| (2..=16).contains(*rows))?;
            let order = b.permutation(rows as usize);
            b.add(Draft::new(Op::Shuffle).operand(value).operand(value).ints(&order))
        }
        _ => None,
    }
}

/// Adds a leading dim or not, and stretches some unit dims.
pub(super) fn broadcast(b: &mut Builder, value: Id) -> Option<Id> {
    let mut shape = b.shape(value);
    if shape.len() < 4 && !b.one_in(4) {
        shape.insert(0, 1);
    }
    shape.iter_mut().filter(|dim| **dim == 1).for_each(|dim| *dim = b.between(1..=3));
    let ty = Type::vector(&shape, b.ty(value).element());
    b.typed(Draft::new(Op::Broadcast).operand(value), ty)
}

/// Other dims for as many lanes. A scalable last dim stays last.
fn reshaped(b: &mut Builder, shape: &[i64]) -> Ints {
    let count = shape.iter().product::<i64>();
    if count == 1 && b.one_in(4) {
        return Ints::new();
    }
    let rank = 1 + b.below(4);
    let mut dims = b.factors(count.abs(), rank);
    dims[rank - 1] *= shape.last().map_or(1, |last| last.signum());
    dims
}
