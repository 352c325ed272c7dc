//! The quantities of tensor ops that run loops: their arithmetic, and their jumps through memory.

use super::features::{Shapes, bits, lanes, size};
use crate::ir::{Family, Op, Type};
use smallvec::{SmallVec, smallvec};

/// An operand of at most this many bytes is taken to stay in the second-level cache.
const CACHED_BYTES: f64 = 262144.0;
/// The run of neighbours that hides the cost of a jump in a larger operand.
const STREAM_BYTES: f64 = 256.0;
/// The longest innermost reduction that a back end is taken to unroll.
const UNROLLED_STEPS: f64 = 32.0;

/// The size of each loop, outermost first, and its stride in one operand.
type Walk = SmallVec<[(f64, f64); 8]>;

/// Scalar operations: the iterations times the ops in each.
pub(super) fn arithmetic(op: &Shapes) -> f64 {
    match (op.operator.op(), op.operator.attr("body").body()) {
        (Op::Generic, Some(body)) => {
            let computes = |family| !matches!(family, Family::Structure | Family::Constant);
            let ops = body.nodes().iter().filter(|node| computes(node.op().family())).count();
            ops as f64 * loop_sizes(op).iter().product::<f64>()
        }
        (Op::LinalgElementwise, _) => lanes(op.value()),
        _ => 0.0,
    }
}

/// How often an access lands away from the one before, beyond what long runs would need.
pub(super) fn jumps(op: &Shapes) -> f64 {
    let operator = op.operator;
    match operator.op() {
        Op::Generic => {
            let sizes = loop_sizes(op);
            let unrolled = (sizes.iter().rposition(|&size| size > 1.0))
                .filter(|&dim| operator.ints("reduces")[dim] == 1 && sizes[dim] <= UNROLLED_STEPS);
            let of_operand = |(ty, picks): (&Type, SmallVec<[i64; 5]>)| {
                let mut walk: Walk = sizes.iter().map(|&size| (size, 0.0)).collect();
                for (pick, step) in picks.into_iter().zip(steps(ty)).filter(|(pick, _)| *pick >= 0)
                {
                    walk[pick as usize].1 += step;
                }
                let Some(dim) = unrolled else { return jumps_of(op, ty, &walk) };
                // The loop around it is the one that is vectorized, but the cache sees both.
                let misses = if is_cached(ty) { 0.0 } else { jumps_of(op, ty, &walk) };
                misses + sizes[dim] * jumps_of(op, ty, &walk[..dim])
            };
            projections(op).map(of_operand).sum()
        }
        Op::LinalgTranspose => {
            let (source, steps) = (op.operands[0], steps(op.operands[0]));
            let along = |&dim: &i64| (size(source.shape()[dim as usize]), steps[dim as usize]);
            jumps_of(op, source, &operator.ints("permutation").iter().map(along).collect::<Walk>())
        }
        Op::Pack => jumps_of(op, op.operands[0], &packing(op, op.operands[0], op.operands[1])),
        Op::Unpack => jumps_of(op, op.operands[1], &packing(op, op.operands[1], op.operands[0])),
        _ => 0.0,
    }
}

fn is_cached(ty: &Type) -> bool {
    lanes(ty) * bits(ty) / 8.0 <= CACHED_BYTES
}

fn jumps_of(op: &Shapes, ty: &Type, walk: &[(f64, f64)]) -> f64 {
    // A loop that stays on one element, or goes on where the inner ones stopped, lengthens the run.
    let (mut run, mut reach) = (1.0, 1.0);
    for &(size, stride) in walk.iter().rev().filter(|(size, _)| *size > 1.0) {
        if stride != 0.0 && stride != reach {
            let bytes = bits(ty) / 8.0;
            let enough = if is_cached(ty) { op.register_bits / 8.0 } else { STREAM_BYTES } / bytes;
            let iterations: f64 = walk.iter().map(|(size, _)| size).product();
            return iterations * (1.0 / run - 1.0 / enough).max(0.0);
        }
        run *= size;
        reach *= if stride == 0.0 { 1.0 } else { size };
    }
    0.0
}

/// The operands of a generic whose maps only pick loops, with those picks.
fn projections<'a>(op: &'a Shapes) -> impl Iterator<Item = (&'a Type, SmallVec<[i64; 5]>)> {
    let maps = op.operator.attr("maps").list().iter();
    op.operands.iter().zip(maps).filter_map(|(&ty, map)| Some((ty, map.map()?.picks()?)))
}

fn loop_sizes(op: &Shapes) -> SmallVec<[f64; 8]> {
    let mut sizes = smallvec![1.0; op.operator.ints("reduces").len()];
    for (ty, picks) in projections(op) {
        for (pick, &dim) in picks.into_iter().zip(ty.shape()).filter(|(pick, _)| *pick >= 0) {
            sizes[pick as usize] = size(dim);
        }
    }
    sizes
}

/// The stride of each dim.
fn steps(ty: &Type) -> SmallVec<[f64; 8]> {
    let after = |dim: usize| ty.shape()[dim + 1..].iter().map(|&dim| size(dim)).product::<f64>();
    (0..ty.rank()).map(after).collect()
}

/// The walk through the plain side of a pack or an unpack, in the order of the packed side.
fn packing(op: &Shapes, plain: &Type, packed: &Type) -> Walk {
    let (steps, tiled) = (steps(plain), op.operator.ints("dims"));
    let tiles = &packed.shape()[plain.rank()..];
    let tile =
        |dim: i64| tiled.iter().position(|&own| own == dim).map_or(1.0, |at| size(tiles[at]));
    let outer =
        op.operator.ints("outer_permutation").iter().map(|&dim| steps[dim as usize] * tile(dim));
    let strides = outer.chain(tiled.iter().map(|&dim| steps[dim as usize]));
    packed.shape().iter().map(|&dim| size(dim)).zip(strides).collect()
}
