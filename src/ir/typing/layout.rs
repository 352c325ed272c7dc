//! Memref layouts as strides and an offset, computed as MLIR computes them.

use super::Checked;
use super::shape::{add, mul};
use crate::ir::{AffineExpr, AffineMap, AffineOp, DYNAMIC, Ints, Kind, MemLayout, Type};
use smallvec::smallvec;

/// The strides and offset of a ranked memref, in elements; none if its layout is not strided.
pub fn strides_and_offset(ty: &Type) -> Option<(Ints, i64)> {
    if ty.kind() != Kind::MemRef {
        return None;
    }
    let layout = match ty.layout() {
        MemLayout::Identity => (row_major(ty.shape()), 0),
        MemLayout::Strided { strides, offset } => (strides.clone(), *offset),
        MemLayout::Map(map) if map.dims == ty.rank() => linear_form(map)?,
        _ => return None,
    };
    (layout.0.len() == ty.rank()).then_some(layout)
}

/// Whether a memref is 0-D or steps by one element along its last dim.
pub fn has_unit_stride(ty: &Type) -> bool {
    strides_and_offset(ty).is_some_and(|(strides, _)| strides.last().is_none_or(|&last| last == 1))
}

/// How many trailing dims of a memref are known to form one row-major block without gaps.
pub fn contiguous_trailing_dims(ty: &Type) -> usize {
    if ty.kind() == Kind::MemRef && *ty.layout() == MemLayout::Identity {
        return ty.rank();
    }
    let Some((strides, _)) = strides_and_offset(ty) else { return 0 };
    let mut block = 1;
    let continues = |&(&size, &stride): &(&i64, &i64)| {
        let fits = size == 1 || (stride == block && block != DYNAMIC);
        block = mul(block, size);
        fits
    };
    ty.shape().iter().zip(&strides).rev().take_while(continues).count()
}

/// Whether all elements of a memref are known to form one row-major block, at any offset.
pub fn is_contiguous(ty: &Type) -> bool {
    ty.kind() == Kind::MemRef && contiguous_trailing_dims(ty) == ty.rank()
}

/// Whether the layout is the identity map, which `strided<[1]>` is too.
pub(super) fn is_plain(ty: &Type) -> bool {
    match ty.layout() {
        MemLayout::Identity => true,
        MemLayout::Strided { strides, offset } => **strides == [1] && *offset == 0,
        _ => false,
    }
}

/// Requires a strided memref.
pub(super) fn strided(ty: &Type) -> Checked<(Ints, i64)> {
    strides_and_offset(ty).ok_or_else(|| format!("{ty} must be a memref with a strided layout"))
}

/// `source` with other dims and a strided layout.
pub(super) fn view_of(source: &Type, shape: &[i64], strides: Ints, offset: i64) -> Type {
    source.with_shape(shape).with_layout(MemLayout::Strided { strides, offset })
}

/// Requires the same element type and memory space.
pub(super) fn same_memory(a: &Type, b: &Type) -> Checked {
    ensure!(a.is_memref() && b.is_memref(), "{a} and {b} must be memrefs");
    ensure!(a.annotation() == b.annotation(), "{a} and {b} must have the same memory space");
    super::site::same_element(a, b)
}

/// Requires `expected`, with its layout spelled in any way.
pub(super) fn same_view(actual: &Type, expected: &Type) -> Checked {
    same_memory(actual, expected)?;
    if actual.shape() == expected.shape() && strided(actual)? == strided(expected)? {
        return Ok(());
    }
    super::site::same("the result", actual, expected)
}

/// MLIR leaves the strides outside an empty dim unknown.
fn row_major(shape: &[i64]) -> Ints {
    let mut strides: Ints = smallvec![1; shape.len()];
    for dim in (1..shape.len()).rev() {
        strides[dim - 1] = if shape[dim] > 0 { mul(strides[dim], shape[dim]) } else { DYNAMIC };
    }
    strides
}

/// The factor of each dim and the constant term of a map with one linear result.
fn linear_form(map: &AffineMap) -> Option<(Ints, i64)> {
    let [result] = &map.results[..] else { return None };
    let (mut strides, mut offset): (Ints, _) = (smallvec![0; map.dims], 0);
    let mut terms = vec![(result, 1)];
    while let Some((term, factor)) = terms.pop() {
        match term {
            AffineExpr::Dim(dim) => strides[*dim] = add(*strides.get(*dim)?, factor),
            AffineExpr::Binary(AffineOp::Add, sides) => {
                terms.extend(sides.iter().map(|side| (side, factor)));
            }
            AffineExpr::Binary(AffineOp::Mul, sides) => {
                let [left, right] = &**sides;
                let scaled = symbolic(right).map(|scale| (left, scale));
                let (rest, scale) = scaled.or_else(|| Some((right, symbolic(left)?)))?;
                terms.push((rest, mul(factor, scale)));
            }
            AffineExpr::Binary(..) => return None,
            _ => offset = add(offset, mul(factor, symbolic(term)?)),
        }
    }
    Some((strides, offset))
}

/// The value of an expression that uses no dim.
fn symbolic(expr: &AffineExpr) -> Option<i64> {
    evaluate(expr, &[])
}

/// The value of an expression at a point; none if it uses a dim that the point lacks.
pub(crate) fn evaluate(expr: &AffineExpr, point: &[i64]) -> Option<i64> {
    // A long sum nests to the left, so that side is walked in a loop.
    let (mut leftmost, mut pending) = (expr, Vec::new());
    let first = loop {
        match leftmost {
            AffineExpr::Dim(dim) => break *point.get(*dim)?,
            AffineExpr::Symbol(_) => break DYNAMIC,
            AffineExpr::Constant(value) => break *value,
            AffineExpr::Binary(op, sides) => {
                pending.push((*op, &sides[1]));
                leftmost = &sides[0];
            }
        }
    };
    pending.into_iter().rev().try_fold(first, |left, (op, right)| {
        let right = evaluate(right, point)?;
        Some(match op {
            AffineOp::Add => add(left, right),
            AffineOp::Mul => mul(left, right),
            _ if left == DYNAMIC || right <= 0 => DYNAMIC,
            AffineOp::Mod => left.rem_euclid(right),
            AffineOp::FloorDiv => left.div_euclid(right),
            AffineOp::CeilDiv => -(-left).div_euclid(right),
        })
    })
}
