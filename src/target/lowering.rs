//! About how many instructions MLIR's lowering to LLVM makes of an op.
//!
//! LLVM has only 1-D vectors, so an N-D op becomes one op per row, each taken out of an array and
//! put back.

use super::features::{Shapes, lanes, row_lanes, rows};
use crate::ir::{Family, Op, Type};
use crate::origin::gcd;

/// The instructions that take all rows of a value out of its array, or put them in.
fn unpacked(ty: &Type) -> f64 {
    if ty.is_vector() && ty.rank() > 1 { rows(ty) } else { 0.0 }
}

/// The instructions that reach one row of a value.
fn reach(ty: &Type) -> f64 {
    unpacked(ty).min(1.0)
}

pub(super) fn instructions(op: &Shapes) -> f64 {
    let (operator, value) = (op.operator, op.value());
    let Some(&first) = op.operands.first() else { return 0.0 };
    let rowwise = || {
        rows(value)
            + unpacked(operator.ty())
            + op.operands.iter().map(|ty| unpacked(ty)).sum::<f64>()
    };
    match operator.op() {
        Op::Extract if value.is_vector() => 1.0,
        Op::Extract => 1.0 + reach(first),
        Op::Insert if first.is_vector() => 1.0,
        Op::Insert => 1.0 + 2.0 * reach(value),
        Op::Broadcast if !first.is_vector() => 1.0 + f64::from(value.rank() > 0) + unpacked(value),
        Op::Broadcast if row_lanes(first) == row_lanes(value) => unpacked(first) + rows(value),
        Op::Broadcast => 3.0 * rows(first) + unpacked(first) + unpacked(value),
        Op::ShapeCast => shape_cast(first, value),
        Op::Transpose
            if operator.ints("permutation").last() == Some(&(value.rank() as i64 - 1)) =>
        {
            2.0 * rows(value)
        }
        Op::Transpose => lanes(value) * (3.0 + reach(value)),
        Op::ExtractStridedSlice if row_lanes(first) == row_lanes(value) => 2.0 * unpacked(value),
        Op::ExtractStridedSlice => rows(value) + 2.0 * unpacked(value),
        Op::InsertStridedSlice if row_lanes(first) == row_lanes(value) => {
            unpacked(first) + rows(first)
        }
        Op::InsertStridedSlice => rows(first) * (2.0 + 2.0 * reach(value)) + unpacked(first),
        Op::Shuffle if value.rank() == 1 && first == op.operands[1] => 1.0,
        Op::Shuffle => 2.0 * value.shape().first().map_or(1.0, |&picks| picks as f64),
        Op::FromElements | Op::ToElements => lanes(value) + unpacked(value),
        Op::Deinterleave => 2.0 * rowwise(),
        Op::Bitcast | Op::Interleave => rowwise(),
        Op::Contract => 4.0 * lanes(first).max(lanes(op.operands[1])).max(lanes(value)),
        Op::OuterProduct => 6.0 * rows(value),
        Op::MultiReduction => 3.0 * rows(first).max(lanes(value)),
        _ if !value.is_vector() => 1.0,
        op if op.family() == Family::Access => {
            3.0 * rows(value) + unpacked(value) + transposed_lanes(operator, value)
        }
        op if op.family() == Family::Elementwise => rowwise(),
        _ => rows(value),
    }
}

/// A transfer whose rows do not run along the last dim moves its elements one by one.
fn transposed_lanes(operator: &crate::ir::Operator, value: &Type) -> f64 {
    let Some((map, picks)) = operator.attr("map").map().and_then(|map| Some((map, map.picks()?)))
    else {
        return 0.0;
    };
    let walks = picks.last().is_some_and(|&dim| dim >= 0 && dim != map.dims as i64 - 1);
    if walks { 4.0 * lanes(value) } else { 0.0 }
}

/// A shape cast moves the longest runs that lie inside a row of both shapes.
fn shape_cast(from: &Type, to: &Type) -> f64 {
    let (before, after) = (row_lanes(from), row_lanes(to));
    let run = gcd(before as i64, after as i64) as f64;
    let per_run = match (run < before, run < after) {
        (false, false) => 0.0,
        _ if run == 1.0 => 2.0 + reach(to),
        (cut, joined) => f64::from(cut) + 2.0 * f64::from(joined),
    };
    lanes(to) / run * per_run + unpacked(from) + unpacked(to)
}
