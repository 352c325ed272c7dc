//! Type rules of the vector ops that work on registers. They allocate nothing for a valid op.

use super::shape::{permute, same_product};
use super::site::{Site, expect, is_bool_like, is_index, is_int_like, same, same_element, width};
use super::versions::{has_0d_vector, has_scalable};
use super::{Checked, Rules};
use crate::ir::{DYNAMIC, Ints, Kind, Op, Type, Version};

pub(super) static RULES: Rules = Rules { check, infer, exists_in };

/// `vector.to_elements` gets no inferred type above this many results.
const MOST_RESULTS: i64 = 1 << 20;

fn check(site: Site) -> Checked {
    let ty = site.ty();
    match site.op() {
        Op::VScale => site.gives(&Type::index()),
        Op::Extract => check_extract(site),
        Op::Insert => check_insert(site),
        Op::InsertStridedSlice => check_insert_slice(site),
        Op::Deinterleave => {
            let (source, shape) = (site.operands[0], implied_shape(site)?);
            ensure!(ty.members().len() == 2, "must have two results");
            ty.members().iter().try_for_each(|half| check_vector(half, &shape, source))
        }
        Op::ToElements => check_elements(site.operands[0], ty.members().iter()),
        Op::FromElements => check_elements(ty, site.operands.iter().copied()),
        Op::Mask => {
            let mask = site.operands[0];
            let valid = mask.is_vector() && mask.rank() > 0 && is_bool_like(mask);
            ensure!(valid, "the mask must be a vector of i1 with some dim, not {mask}");
            site.operands[1..].iter().try_for_each(|value| site.gives(value))
        }
        Op::Step => {
            let valid = ty.is_vector() && ty.rank() == 1 && is_int_like(ty);
            ensure!(valid, "the result must be a 1-D vector of index, not {ty}");
            Ok(())
        }
        Op::ConstantMask | Op::CreateMask => check_mask(site),
        Op::ShapeCast => check_shape_cast(source(site)?, result(site)?),
        Op::Bitcast => check_bitcast(source(site)?, result(site)?),
        Op::Broadcast => check_broadcast(site.operands[0], result(site)?),
        _ => check_vector(ty, &implied_shape(site)?, site.operands[0]),
    }
}

fn infer(site: Site) -> Option<Type> {
    let like_source = || Some(site.operands[0].with_shape(&implied_shape(site).ok()?));
    match site.op() {
        Op::VScale => Some(Type::index()),
        Op::Insert | Op::InsertStridedSlice | Op::Mask => Some(site.operands[1].clone()),
        Op::Transpose | Op::ExtractStridedSlice | Op::Shuffle | Op::Interleave => like_source(),
        Op::Deinterleave => Some(Type::tuple(vec![like_source()?; 2])),
        Op::Extract => {
            let source = source(site).ok()?;
            Some(match part_shape(source, site.ints("position")).ok()? {
                [] => source.element().clone(),
                shape => source.with_shape(shape),
            })
        }
        Op::ToElements => {
            let source = source(site).ok()?;
            let count = source.count().filter(|&count| count <= MOST_RESULTS)?;
            Some(Type::tuple(vec![source.element().clone(); count as usize]))
        }
        _ => None,
    }
}

fn exists_in(site: Site, version: Version) -> bool {
    let (ty, oldest) = (site.ty(), version == Version::V15);
    match site.op() {
        Op::Step => is_index(ty.element()),
        Op::ConstantMask => {
            !(oldest && ty.is_scalable() && site.ints("bounds").iter().any(|&b| b != 0))
        }
        Op::ShapeCast => {
            let (from, to) = (site.operands[0].shape(), ty.shape());
            version >= Version::V22
                || !(oldest && has_0d_vector(site))
                    && (from.len() == to.len() || is_grouping(from, to) || is_grouping(to, from))
        }
        // The verifier takes the width of `index` from a data layout that is not known here.
        Op::Bitcast => {
            let source = site.operands[0];
            source.element() == ty.element() && source == ty
                || width(source).is_some() && width(ty).is_some()
        }
        Op::Broadcast => {
            let mut dims = site.operands[0].shape().iter().rev().zip(ty.shape().iter().rev());
            dims.all(|(&from, &to)| from == to || from == 1)
        }
        Op::Extract => has_position(site, site.operands[0], ty, version),
        Op::Insert => has_position(site, site.operands[1], site.operands[0], version),
        Op::Transpose => !(oldest && has_0d_vector(site)),
        Op::ExtractStridedSlice => !(oldest && has_scalable(site)),
        Op::Shuffle => {
            !(has_scalable(site) || oldest && has_0d_vector(site))
                && (version >= Version::V22 || !site.ints("mask").contains(&-1))
        }
        Op::Mask => site.maybe("passthru").is_none_or(|passthru| {
            version >= Version::V22
                && passthru.is_vector()
                && passthru.shape() == site.operands[0].shape()
        }),
        _ => true,
    }
}

fn source(site: Site<'_>) -> Checked<&Type> {
    expect(Kind::Vector, "the source", site.operands[0])
}

fn result(site: Site<'_>) -> Checked<&Type> {
    expect(Kind::Vector, "the result", site.ty())
}

/// Requires a result with these dims and the element of `source`.
fn check_vector(ty: &Type, shape: &[i64], source: &Type) -> Checked {
    if ty.is_vector() && ty.shape() == shape && ty.element() == source.element() {
        return Ok(());
    }
    same("the result", ty, &Type::vector(shape, source.element()))
}

/// The dims of the result, for the ops whose operands and attributes fix them.
fn implied_shape(site: Site) -> Checked<Ints> {
    let (source, attrs) = (source(site)?, site.operator.attrs());
    if site.op() == Op::Transpose {
        return permute(source.shape(), attrs[1].ints());
    }
    let mut shape = Ints::from_slice(source.shape());
    match site.op() {
        Op::ExtractStridedSlice => {
            let (offsets, sizes) = (attrs[1].ints(), attrs[2].ints());
            let rank = shape.len();
            ensure!(rank > 0, "cannot slice a 0-D vector");
            ensure!(offsets.len() == rank && sizes.len() == rank, "needs {rank} offsets and sizes");
            for ((dim, &offset), &size) in shape.iter_mut().zip(offsets).zip(sizes) {
                ensure!(size > 0, "a slice cannot have the size {size}");
                let part = size * dim.signum();
                check_window(offset, part, *dim)?;
                *dim = part;
            }
        }
        Op::Shuffle => {
            let (other, mask) = (site.operands[1], attrs[2].ints());
            let alike = other.is_vector()
                && other.rank() == source.rank()
                && other.shape().get(1..) == source.shape().get(1..);
            ensure!(alike, "{source} and {other} may differ only in their first dim");
            same_element(source, other)?;
            let rows = |ty: &Type| ty.shape().first().map_or(1, |dim| dim.abs());
            let end = rows(source).saturating_add(rows(other));
            ensure!(!mask.is_empty(), "the mask is empty");
            if let Some(pick) = mask.iter().find(|pick| !(-1..end).contains(*pick)) {
                return Err(format!("mask entry {pick} is outside the operands' {end} positions"));
            }
            shape.resize(shape.len().max(1), 1);
            shape[0] = mask.len() as i64;
        }
        Op::Interleave => {
            same("the second operand", site.operands[1], source)?;
            let doubled = shape.pop().unwrap_or(1).checked_mul(2).filter(|&dim| dim != DYNAMIC);
            shape.push(doubled.ok_or("the result is too large")?);
        }
        _ => {
            let even = shape.pop().filter(|last| last % 2 == 0);
            shape.push(even.ok_or_else(|| format!("the last dim of {source} must be even"))? / 2);
        }
    }
    Ok(shape)
}

/// Requires `part` lanes from `offset` on to lie within `dim`. Only all of a scalable dim will do.
fn check_window(offset: i64, part: i64, dim: i64) -> Checked {
    ensure!(part == dim || (part > 0 && dim > 0), "a slice must span all of a scalable dim");
    let (part, dim) = (part.abs(), dim.abs());
    let fits = (0..=dim - part).contains(&offset);
    ensure!(fits, "{part} elements at offset {offset} do not fit in a dim of size {dim}");
    Ok(())
}

/// The dims of what lies at `position` in `whole`.
fn part_shape<'a>(whole: &'a Type, position: &[i64]) -> Checked<&'a [i64]> {
    ensure!(position.len() <= whole.rank(), "the position has more entries than {whole} has dims");
    for (&index, &dim) in position.iter().zip(whole.shape()) {
        let fits = index == DYNAMIC || (-1..dim.abs()).contains(&index);
        ensure!(fits, "position {index} is outside a dim of size {}", dim.abs());
    }
    Ok(&whole.shape()[position.len()..])
}

fn check_extract(site: Site) -> Checked {
    let (source, ty) = (source(site)?, site.ty());
    ensure!(!sign_decides_lane(site, source), "the position's type is too narrow for {source}");
    // MLIR lets a scalar and a vector of one lane stand for each other here.
    match part_shape(source, site.operator.attrs()[1].ints())? {
        [] | [1] if ty == source.element() => Ok(()),
        [] if ty.shape() == [1] => check_vector(ty, &[1], source),
        [] => site.gives(source.element()),
        shape => check_vector(ty, shape, source),
    }
}

fn check_insert(site: Site) -> Checked {
    let (value, dest) = (site.operands[0], expect(Kind::Vector, "the dest", site.operands[1])?);
    ensure!(!sign_decides_lane(site, dest), "the position's type is too narrow for {dest}");
    let shape = part_shape(dest, site.operator.attrs()[2].ints())?;
    let fits = value.shape() == shape && (value.is_vector() || !value.is_shaped());
    ensure!(fits, "{value} does not fit this position of {dest}");
    same_element(value, dest)?;
    site.gives(dest)
}

/// Whether a position with its top bit set can lie inside `whole`. MLIR's folds read such a
/// position as negative, and LLVM as unsigned.
pub(super) fn sign_decides_lane(site: Site, whole: &Type) -> bool {
    let widths = site.group("position").iter().filter_map(|ty| width(ty));
    widths
        .filter(|bits| (1..32).contains(bits))
        .any(|bits| whole.is_scalable() || whole.shape().iter().any(|&dim| dim > 1 << (bits - 1)))
}

/// Whether this version can extract or insert `part` at the op's position in `whole`.
fn has_position(site: Site, whole: &Type, part: &Type, version: Version) -> bool {
    let position = site.ints("position");
    let dynamic = site.group("position");
    // Before 22, extractelement and insertelement reach a lane of a 1-D vector by any integer.
    let by_element = version < Version::V22 && whole.rank() == 1;
    part.is_vector() == (position.len() < whole.rank())
        && (version >= Version::V22 || !position.contains(&-1))
        && (by_element || dynamic.iter().all(|ty| version > Version::V15 && is_index(ty)))
        && !(version == Version::V15 && site.op() == Op::Extract && part.is_scalable())
}

fn check_insert_slice(site: Site) -> Checked {
    let (value, dest) = (source(site)?, expect(Kind::Vector, "the dest", site.operands[1])?);
    same_element(value, dest)?;
    ensure!((1..=dest.rank()).contains(&value.rank()), "{value} cannot be a slice of {dest}");
    let offsets = site.per_dim("offsets", dest.rank())?;
    let added = dest.rank() - value.rank();
    for (index, (&offset, &dim)) in offsets.iter().zip(dest.shape()).enumerate() {
        match index.checked_sub(added) {
            Some(index) => check_window(offset, value.shape()[index], dim)?,
            None => check_window(offset, 1, dim.abs())?,
        }
    }
    site.gives(dest)
}

fn check_elements<'a>(
    vector: &Type,
    mut elements: impl ExactSizeIterator<Item = &'a Type>,
) -> Checked {
    let count = elements.len();
    let fits = vector.is_vector() && vector.count() == Some(count as i64);
    ensure!(fits, "{vector} is not a vector of {count} elements");
    elements.try_for_each(|element| same("each element", element, vector.element()))
}

fn check_mask(site: Site) -> Checked {
    let ty = result(site)?;
    ensure!(is_bool_like(ty), "the result must be a vector of i1, not {ty}");
    let shape = if ty.rank() == 0 { &[1] } else { ty.shape() };
    if site.op() == Op::CreateMask {
        ensure!(site.operands.len() == shape.len(), "{ty} needs {} bounds", shape.len());
        return Ok(());
    }
    let bounds = site.per_dim("bounds", shape.len())?;
    for (&bound, &dim) in bounds.iter().zip(shape) {
        let fits = bound == 0 || bound == dim.abs() || (0..dim).contains(&bound);
        ensure!(fits, "the bound {bound} does not fit {ty}");
    }
    let mixed = bounds.contains(&0) && bounds.iter().any(|&bound| bound != 0);
    ensure!(!mixed, "if one bound is 0, all must be");
    Ok(())
}

fn check_shape_cast(from: &Type, to: &Type) -> Checked {
    same_element(from, to)?;
    let scalable = |ty: &Type| ty.shape().iter().filter(|&&dim| dim < 0).count();
    let fits = scalable(from) == scalable(to) && same_product(from.shape(), to.shape());
    ensure!(fits, "{from} and {to} must have the same number of elements");
    Ok(())
}

/// Whether each dim of `few` is the product of a run of `many`, which has as many elements.
fn is_grouping(few: &[i64], many: &[i64]) -> bool {
    let mut rest = many.iter();
    few.len() < many.len()
        && few.iter().all(|dim| {
            let mut product = 1u64;
            while product < dim.unsigned_abs() {
                let Some(next) = rest.next() else { return false };
                product = product.saturating_mul(next.unsigned_abs());
            }
            product == dim.unsigned_abs()
        })
}

fn check_bitcast(from: &Type, to: &Type) -> Checked {
    let split = |ty| Type::shape(ty).split_last().unwrap_or((&1, &[]));
    let ((&from_last, from_rest), (&to_last, to_rest)) = (split(from), split(to));
    let alike = from.rank() == to.rank() && from_rest == to_rest;
    ensure!(alike, "{from} and {to} may differ only in their last dim");
    // A data layout may give `index`, or a type of another dialect, any width.
    let fits = match (width(from), width(to)) {
        (Some(a), Some(b)) => from_last as i128 * a as i128 == to_last as i128 * b as i128,
        _ if from.element() == to.element() => from_last == to_last,
        _ => from_last.signum() == to_last.signum(),
    };
    ensure!(fits, "{from} and {to} must have the same number of bits");
    Ok(())
}

fn check_broadcast(from: &Type, to: &Type) -> Checked {
    same_element(from, to)?;
    // Before 22, `[1]` could be stretched to `[n]`.
    let stretches = |(&from, &to): (&i64, &i64)| from == to || from == 1 || (from == -1 && to < 0);
    let fits = (from.is_vector() || !from.is_shaped())
        && from.rank() <= to.rank()
        && from.shape().iter().rev().zip(to.shape().iter().rev()).all(stretches);
    ensure!(fits, "{from} cannot be broadcast to {to}");
    Ok(())
}
