//! Type rules of `collapse_shape` and `expand_shape`, on tensors and on memrefs.

use super::layout::{is_plain, same_view, strided, view_of};
use super::shape::{agree, count_dynamic, forgets, mul, pairwise};
use super::site::{Site, expect, same_element};
use super::{Checked, Rules};
use crate::ir::{DYNAMIC, Ints, Kind, MemLayout, Op, Type, Version};
use smallvec::{SmallVec, smallvec};
use std::ops::Range;

pub(super) static RULES: Rules = Rules { check, infer, exists_in };

/// For each dim of the collapsed type, the dims of the expanded type that make it up.
type Groups = SmallVec<[Range<usize>; 4]>;

fn expands(site: Site) -> bool {
    matches!(site.op(), Op::TensorExpand | Op::Expand)
}

fn kind(site: Site) -> Kind {
    if matches!(site.op(), Op::Collapse | Op::Expand) { Kind::MemRef } else { Kind::Tensor }
}

fn check(site: Site) -> Checked {
    let ty = expect(kind(site), "the result", site.ty())?;
    let sizes = site.ints("sizes");
    // MLIR 15 has no list of sizes.
    let fits = sizes.is_empty() || pairwise(sizes, ty.shape(), agree);
    ensure!(fits, "the output shape does not match {ty}");
    ensure!(sizes.iter().all(|&size| size >= 0 || size == DYNAMIC), "a size is negative");
    let expected = result(site, ty.shape())?;
    if ty.is_memref() {
        return same_view(ty, &expected);
    }
    same_element(ty, &expected)?;
    if ty.shape() == expected.shape() { Ok(()) } else { site.gives(&expected) }
}

fn infer(site: Site) -> Option<Type> {
    result(site, site.ints("sizes")).ok()
}

fn exists_in(site: Site, version: Version) -> bool {
    let (source, ty) = (site.operands[0], site.ty());
    // Before 22, the strides of unit dims have to line up too.
    let loose_units = !expands(site) && !is_plain(source) && source.shape().contains(&1);
    let unknown_units = site.attr("groups").list().is_empty()
        && count_dynamic(source.shape()) + count_dynamic(ty.shape()) > 0;
    if unknown_units || (loose_units && version < Version::V22) {
        return false;
    }
    if version > Version::V15 {
        return (!expands(site) || pairwise(site.ints("sizes"), ty.shape(), forgets))
            && (ty.is_tensor() || result(site, ty.shape()).is_ok_and(|exact| exact == *ty));
    }
    let one_unknown = |group: &Range<usize>| count_dynamic(&ty.shape()[group.clone()]) <= 1;
    source.rank() != ty.rank()
        && source.annotation() == ty.annotation()
        && (!expands(site) || groups(site, ty.rank()).is_ok_and(|all| all.iter().all(one_unknown)))
}

/// The result type. Only an expansion looks at `expanded`, the dims that it is to have.
fn result(site: Site, expanded: &[i64]) -> Checked<Type> {
    let source = expect(kind(site), "the source", site.operands[0])?;
    let expanded = if expands(site) { expanded } else { source.shape() };
    let groups = groups(site, expanded.len())?;
    let units = expanded.iter().all(|&dim| agree(dim, 1));
    ensure!(units || !groups.is_empty(), "only dims of size 1 can be reshaped to or from rank 0");
    let collapsed: Ints = groups.iter().map(|group| product(&expanded[group.clone()])).collect();
    if expands(site) {
        ensure!(
            *source.shape() == *collapsed,
            "the groups do not multiply to the dims of {source}"
        );
    }
    let shape = if expands(site) { expanded } else { &collapsed };
    if is_plain(source) {
        return Ok(source.with_layout(MemLayout::Identity).with_shape(shape));
    }
    let (strides, offset) = strided(source)?;
    let strides = if expands(site) {
        expanded_strides(&strides, expanded, &groups)
    } else {
        let stride = |group: &Range<usize>| {
            collapsed_stride(&expanded[group.clone()], &strides[group.clone()])
                .ok_or_else(|| format!("the collapsed dims of {source} are not contiguous"))
        };
        groups.iter().map(stride).collect::<Checked<_>>()?
    };
    Ok(view_of(source, shape, strides, offset))
}

fn groups(site: Site, rank: usize) -> Checked<Groups> {
    let (mut groups, mut start) = (Groups::new(), 0);
    for group in site.attr("groups").list() {
        let end = start + group.ints().len();
        let in_order = start < end && group.ints().iter().copied().eq(start as i64..end as i64);
        ensure!(in_order, "the groups must list the dims in order, and none may be empty");
        groups.push(start..end);
        start = end;
    }
    ensure!(start == rank || start == 0, "the groups list {start} dims, not {rank}");
    Ok(groups)
}

/// A group with a `?` is dynamic even if it also has a 0.
fn product(dims: &[i64]) -> i64 {
    if dims.contains(&DYNAMIC) { DYNAMIC } else { dims.iter().copied().fold(1, mul) }
}

fn expanded_strides(strides: &[i64], expanded: &[i64], groups: &Groups) -> Ints {
    let mut result: Ints = smallvec![1; expanded.len()];
    for (group, mut stride) in groups.iter().zip(strides.iter().copied()) {
        for dim in group.clone().rev() {
            result[dim] = stride;
            stride = mul(stride, expanded[dim]);
        }
    }
    result
}

/// The stride of one group of dims; none if they are known not to be contiguous.
fn collapsed_stride(sizes: &[i64], strides: &[i64]) -> Option<i64> {
    // The stride of a dim of size 1 means nothing, and a `?` may turn out to be 1.
    let last = sizes.iter().rposition(|&size| size != 1).unwrap_or(0);
    let stride = if last > 0 && sizes[last] == DYNAMIC { DYNAMIC } else { strides[last] };
    let mut block = stride;
    let follows = |dim: usize| {
        block = mul(block, sizes[dim]);
        sizes[dim - 1] == 1 || agree(block, strides[dim - 1])
    };
    (1..sizes.len()).rev().all(follows).then_some(stride)
}
