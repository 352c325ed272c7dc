//! Type rules of allocations, copies and views, other than subviews, expansions and collapses.

use super::layout::{is_plain, same_memory, same_view, strided, view_of};
use super::shape::{agree, compatible, count_dynamic, forgets, pairwise, permute};
use super::site::{Site, expect, same_element};
use super::tensor::{check_query, check_shape_operand};
use super::{Checked, Rules};
use crate::ir::{DYNAMIC, Kind, MemLayout, Op, Scalar, Type, Version};

pub(super) static RULES: Rules = Rules { check, infer, exists_in };

fn check(site: Site) -> Checked {
    let ty = site.ty();
    if matches!(site.op(), Op::Alloc | Op::Alloca) {
        return check_allocation(site, expect(Kind::MemRef, "the result", ty)?);
    }
    let source = any_memref(site.operands[0])?;
    match site.op() {
        Op::Dim | Op::Rank => check_query(site, source),
        Op::Dealloc => site.gives(&Type::state()),
        Op::Copy => {
            same_element(source, any_memref(site.operands[1])?)?;
            compatible(source, site.operands[1])?;
            site.gives(&Type::state())
        }
        Op::Cast => {
            same_memory(source, ty)?;
            ensure!(!source.is_unranked() || !ty.is_unranked(), "one side must be ranked");
            compatible(source, ty)?;
            ensure!(layouts_agree(source, ty, true), "the layouts of {source} and {ty} differ");
            Ok(())
        }
        Op::MemorySpaceCast => site.gives(&source.with_annotation(ty.annotation().cloned())),
        Op::AssumeAlignment => {
            let alignment = site.attr("alignment").int().and_then(|n| i32::try_from(n).ok());
            let valid = alignment.is_some_and(|n| n > 0 && n.count_ones() == 1);
            ensure!(valid, "the alignment must be a power of two");
            site.gives(expect(Kind::MemRef, "the source", source)?)
        }
        Op::ReinterpretCast => {
            same_memory(source, ty)?;
            ensure!(states_layout(site, agree)?, "{ty} differs from the sizes, strides or offset");
            Ok(())
        }
        Op::Reshape => {
            same_element(source, any_memref(ty)?)?;
            ensure!(is_plain(source) && is_plain(ty), "neither side may have a layout");
            check_shape_operand(expect(Kind::MemRef, "the shape", site.operands[1])?, ty)
        }
        Op::View => {
            let bytes = source.rank() == 1 && source.element_scalar() == Some(Scalar::Int(8));
            ensure!(bytes, "the source must be a 1-D memref of i8, not {source}");
            expect(Kind::MemRef, "the result", ty)?;
            ensure!(is_plain(source) && is_plain(ty), "neither side may have a layout");
            ensure!(source.annotation() == ty.annotation(), "the memory spaces differ");
            site.sizes_result()
        }
        Op::MemRefTranspose => same_view(ty, &transposed(site)?),
        _ => site.gives(&metadata(source)?),
    }
}

fn infer(site: Site) -> Option<Type> {
    match site.op() {
        Op::Dim | Op::Rank => Some(Type::index()),
        Op::Dealloc | Op::Copy => Some(Type::state()),
        Op::AssumeAlignment => Some(site.operands[0].clone()),
        Op::MemRefTranspose => transposed(site).ok(),
        Op::StridedMetadata => metadata(site.operands[0]).ok(),
        Op::ReinterpretCast => {
            let (source, sizes) = (any_memref(site.operands[0]).ok()?, site.ints("sizes"));
            let strides = site.per_dim("strides", sizes.len()).ok()?;
            let offset = site.per_dim("offsets", 1).ok()?[0];
            Some(view_of(&zero_d(source), sizes, strides.into(), offset))
        }
        _ => None,
    }
}

fn exists_in(site: Site, version: Version) -> bool {
    let ty = site.ty();
    match site.op() {
        Op::Cast => layouts_agree(site.operands[0], ty, false),
        Op::ReinterpretCast => {
            let offset = site.ints("offsets").iter().all(|&at| at >= 0 || at == DYNAMIC);
            offset && states_layout(site, forgets) == Ok(true)
        }
        // MLIR 15 compares affine maps as they are written, and permutes them in its own way.
        Op::MemRefTranspose => {
            version > Version::V15 && transposed(site).is_ok_and(|exact| exact == *ty)
        }
        _ => true,
    }
}

fn any_memref(ty: &Type) -> Checked<&Type> {
    ensure!(ty.is_memref(), "expected a memref, not {ty}");
    Ok(ty)
}

fn check_allocation(site: Site, ty: &Type) -> Checked {
    let count = site.group("symbols").len();
    let needed = match ty.layout() {
        MemLayout::Identity => 0,
        MemLayout::Strided { strides, offset } => {
            count_dynamic(strides) + count_dynamic(&[*offset])
        }
        MemLayout::Map(map) => map.symbols,
        MemLayout::Other(_) => count,
    };
    ensure!(count == needed, "the layout of {ty} needs {needed} symbols, not {count}");
    site.sizes_result()
}

/// Whether a cast may keep the addresses. Later versions excuse the strides of unit dims.
fn layouts_agree(from: &Type, to: &Type, excuse_units: bool) -> bool {
    if from.is_unranked() || to.is_unranked() || from.layout() == to.layout() {
        return true;
    }
    let (Ok((a, a_offset)), Ok((b, b_offset))) = (strided(from), strided(to)) else { return false };
    let unit = |dim: usize| from.shape()[dim] == 1 || to.shape()[dim] == 1;
    a.len() == b.len()
        && agree(a_offset, b_offset)
        && (0..a.len()).all(|dim| agree(a[dim], b[dim]) || excuse_units && unit(dim))
}

/// Whether each size, stride and offset of a `reinterpret_cast` is related to its result's.
fn states_layout(site: Site, related: fn(i64, i64) -> bool) -> Checked<bool> {
    let ty = site.ty();
    let (strides, offset) = strided(ty)?;
    let sizes = site.per_dim("sizes", ty.rank())?;
    ensure!(sizes.iter().all(|&size| size >= 0 || size == DYNAMIC), "a size is negative");
    Ok(pairwise(sizes, ty.shape(), related)
        && pairwise(site.per_dim("strides", ty.rank())?, &strides, related)
        && related(site.per_dim("offsets", 1)?[0], offset))
}

fn transposed(site: Site) -> Checked<Type> {
    let (source, permutation) = (site.operands[0], site.ints("permutation"));
    let (strides, offset) = strided(source)?;
    let shape = permute(source.shape(), permutation)?;
    Ok(view_of(source, &shape, permute(&strides, permutation)?, offset))
}

/// A 0-D memref with the element and memory space of `source`.
fn zero_d(source: &Type) -> Type {
    Type::shaped(Kind::MemRef, &[], source.element()).with_annotation(source.annotation().cloned())
}

/// The base buffer, the offset, the sizes and the strides.
fn metadata(source: &Type) -> Checked<Type> {
    strided(source)?;
    let mut members = vec![Type::index(); 2 + 2 * source.rank()];
    members[0] = zero_d(source);
    Ok(Type::tuple(members))
}
