//! Type rules of the ops that take offsets, sizes and strides: slices and subviews.

use super::layout::{same_memory, strided, view_of};
use super::shape::{add, forgets, mul};
use super::site::{Site, expect, same_element};
use super::{Checked, Rules};
use crate::ir::{DYNAMIC, Ints, Kind, Op, Operator, Type, Version};

pub(super) static RULES: Rules = Rules { check, infer, exists_in };

/// The dims of the window that a slice or subview leaves out of its type, in ascending order.
///
/// Where that is ambiguous, earlier dims are dropped first. None for any other or invalid op.
pub fn dropped_dims(operator: &Operator, operands: &[&Type]) -> Option<Ints> {
    use Op::{ExtractSlice, InsertSlice, ParallelInsertSlice, Subview};
    if !matches!(operator.op(), ExtractSlice | InsertSlice | ParallelInsertSlice | Subview) {
        return None;
    }
    dropped(Site::new(operator, operands).ok()?).ok()
}

/// The type of the whole and that of the window.
fn whole_and_part(site: Site<'_>) -> (&Type, &Type) {
    match site.op() {
        Op::ExtractSlice | Op::Subview => (site.operands[0], site.ty()),
        _ => (site.operands[1], site.operands[0]),
    }
}

fn check(site: Site) -> Checked {
    dropped(site)?;
    match site.op() {
        Op::InsertSlice => site.gives(site.operands[1]),
        Op::ParallelInsertSlice => site.gives(&Type::state()),
        _ => Ok(()),
    }
}

fn infer(site: Site) -> Option<Type> {
    match site.op() {
        Op::InsertSlice => Some(site.operands[1].clone()),
        Op::ParallelInsertSlice => Some(Type::state()),
        _ => full_type(site).ok(),
    }
}

/// The offsets, sizes and strides.
fn window(site: Site<'_>) -> Checked<[&[i64]; 3]> {
    let kind = if site.op() == Op::Subview { Kind::MemRef } else { Kind::Tensor };
    let rank = expect(kind, "the sliced value", whole_and_part(site).0)?.rank();
    let sizes = site.per_dim("sizes", rank)?;
    ensure!(sizes.iter().all(|&size| size >= 0 || size == DYNAMIC), "a size is negative");
    Ok([site.per_dim("offsets", rank)?, sizes, site.per_dim("strides", rank)?])
}

/// The type of the window with all its dims.
fn full_type(site: Site) -> Checked<Type> {
    let (whole, [offsets, sizes, steps]) = (whole_and_part(site).0, window(site)?);
    if site.op() != Op::Subview {
        return Ok(whole.with_shape(sizes));
    }
    let (strides, base) = strided(whole)?;
    let offset = offsets.iter().zip(&strides).map(|(&a, &b)| mul(a, b)).fold(base, add);
    let strides = steps.iter().zip(&strides).map(|(&a, &b)| mul(a, b)).collect();
    Ok(view_of(whole, sizes, strides, offset))
}

fn dropped(site: Site) -> Checked<Ints> {
    let ((whole, part), [_, sizes, _]) = (whole_and_part(site), window(site)?);
    same_element(whole, expect(whole.kind(), "the slice", part)?)?;
    let dims = if site.op() == Op::Subview {
        same_memory(whole, part)?;
        // MLIR 15 lets the result forget strides.
        dropped_by_layout(site, |a, b| a == b).or_else(|| dropped_by_layout(site, forgets))
    } else {
        match_dims(sizes, part.shape(), |_, _| true)
    };
    match dims {
        Some(dims) => Ok(dims),
        None => Err(format!("{part} is not {}, nor that less some unit dims", full_type(site)?)),
    }
}

fn dropped_by_layout(site: Site, related: fn(i64, i64) -> bool) -> Option<Ints> {
    let full = full_type(site).ok()?;
    let ((strides, offset), (kept, stated)) = (strided(&full).ok()?, strided(site.ty()).ok()?);
    match_dims(full.shape(), site.ty().shape(), |dim, k| related(strides[dim], kept[k]))
        .filter(|_| related(offset, stated))
}

/// The unit dims to take out of `sizes` so that the rest is `kept`, and `alike` pair by pair.
fn match_dims(sizes: &[i64], kept: &[i64], alike: impl Fn(usize, usize) -> bool) -> Option<Ints> {
    let (mut dropped, mut left) = (Ints::new(), kept.len());
    for (dim, &size) in sizes.iter().enumerate().rev() {
        if left > 0 && kept[left - 1] == size && alike(dim, left - 1) {
            left -= 1;
        } else if size == 1 {
            dropped.push(dim as i64);
        } else {
            return None;
        }
    }
    dropped.reverse();
    (left == 0).then_some(dropped)
}

/// Only 22 refuses a window that is out of bounds, but there is no reason to write one for any.
fn exists_in(site: Site, version: Version) -> bool {
    let Ok([offsets, sizes, strides]) = window(site) else { return false };
    let inside = |(dim, &size): (usize, &i64)| {
        let within = |index| index == DYNAMIC || size == DYNAMIC || index < size;
        let (first, count) = (offsets[dim], sizes[dim]);
        let known = ![first, count, strides[dim]].contains(&DYNAMIC);
        let last = add(first, mul(add(count, -1), strides[dim]));
        (first >= 0 || first == DYNAMIC)
            && within(first)
            && (!known || within(last) && (last >= 0 || count == 0))
    };
    whole_and_part(site).0.shape().iter().enumerate().all(inside)
        && (site.op() != Op::Subview || has_exact_layout(site, version))
}

fn has_exact_layout(site: Site, version: Version) -> bool {
    // To MLIR 15, zero times an unknown stride is an unknown offset.
    let disputed = || match (strided(site.operands[0]), strided(site.ty())) {
        (Ok((strides, _)), Ok((_, offset))) => strides.contains(&DYNAMIC) && offset != DYNAMIC,
        _ => true,
    };
    dropped_by_layout(site, |a, b| a == b).is_some() && !(version == Version::V15 && disputed())
}
