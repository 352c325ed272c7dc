//! Type rules of transfers, loads and stores.

use super::layout::has_unit_stride;
use super::shape::dim_set;
use super::site::{Site, boolean, expect, expect_mask, is_any_int_like, same, same_element, width};
use super::versions::has_0d_vector;
use super::{Checked, Rules};
use crate::ir::{AffineMap, Effect, Ints, Kind, Op, Type, Version};

pub(super) static RULES: Rules = Rules { check, infer, exists_in };

/// The type of the mask of a transfer of `vector`, from MLIR 19 on: the dims that are not
/// broadcast, in the order of the source's dims. None if `map` is no map for such a transfer.
pub fn transfer_mask_type(vector: &Type, map: &AffineMap) -> Option<Type> {
    let picks = map.picks().filter(|picks| picks.len() == vector.rank())?;
    Some(Type::vector(&mask_shape(vector, &picks, true), &boolean()))
}

/// MLIR 15 leaves the dims in the order of the vector.
fn mask_shape(vector: &Type, picks: &[i64], source_order: bool) -> Ints {
    let mut walked: Ints = (0..picks.len() as i64).filter(|&k| picks[k as usize] >= 0).collect();
    if source_order {
        walked.sort_unstable_by_key(|&k| picks[k as usize]);
    }
    let shape: Ints = walked.iter().map(|&k| vector.shape()[k as usize]).collect();
    if shape.is_empty() { Ints::from_slice(&[1]) } else { shape }
}

/// What is read or written.
fn moved(site: Site<'_>) -> &Type {
    if site.op().effect() == Effect::Writes { site.operands[0] } else { site.ty() }
}

fn check(site: Site) -> Checked {
    let (op, base, moved) = (site.op(), site.one("base"), moved(site));
    let on_tensors = matches!(op, Op::TransferRead | Op::TransferWrite | Op::Gather | Op::Scatter);
    if !(on_tensors && base.kind() == Kind::Tensor) {
        expect(Kind::MemRef, "the base", base)?;
    }
    site.indexes(base)?;
    if op.effect() == Effect::Writes {
        site.gives(&written(base))?;
    }
    if matches!(op, Op::Load | Op::Store) {
        return same("the value", moved, base.element());
    }
    expect(Kind::Vector, "the value", moved)?;
    if let Some(passthru) = site.maybe("passthru") {
        same("the pass-through value", passthru, moved)?;
    }
    match op {
        Op::TransferRead | Op::TransferWrite => check_transfer(site, base, moved),
        Op::VectorLoad | Op::VectorStore => {
            let steps_by_one = moved.count() == Some(1) || has_unit_stride(base);
            ensure!(steps_by_one, "the last dim of {base} must have stride 1");
            if base.element().is_vector() {
                return same("the value", moved, base.element());
            }
            same_element(base, moved)
        }
        _ => {
            ensure!(moved.rank() > 0, "the value cannot be a 0-D vector");
            if let Some(offsets) = site.maybe("offsets") {
                let fits = offsets.is_vector() && offsets.shape() == moved.shape();
                ensure!(fits && is_any_int_like(offsets), "{offsets} cannot index {moved}");
            }
            same_element(base, moved)?;
            expect_mask(site.one("mask"), moved.shape())
        }
    }
}

fn written(base: &Type) -> Type {
    if base.is_tensor() { base.clone() } else { Type::state() }
}

fn picks(site: Site) -> Option<Ints> {
    site.attr("map").map()?.picks()
}

fn check_transfer(site: Site, base: &Type, vector: &Type) -> Checked {
    let element = base.element();
    let dims = site.attr("map").map().map_or(0, |map| map.dims);
    ensure!(dims == base.rank(), "the map takes {dims} dims, but {base} has {}", base.rank());
    let picks = picks(site).ok_or("each result of the map must be a dim or 0")?;
    let inner = if element.is_vector() { element.rank() } else { 0 };
    ensure!(picks.len() + inner == vector.rank(), "the map needs a result for each vector dim");
    let walked: Ints = picks.iter().copied().filter(|&pick| pick != -1).collect();
    ensure!(dim_set(&walked, dims).is_some(), "the map may use each dim only once");
    let in_bounds = site.per_dim("in_bounds", picks.len())?;
    ensure!(in_bounds.iter().all(|flag| matches!(flag, 0 | 1)), "`in_bounds` must hold booleans");
    let row_bits = |ty: &Type| {
        let lanes = ty.shape().last().map_or(1, |dim| dim.unsigned_abs());
        Some(u128::from(lanes) * u128::from(width(ty)?))
    };
    if let (Some(row), Some(unit)) = (row_bits(vector), row_bits(element)) {
        ensure!(
            row.is_multiple_of(unit),
            "a row of {vector} must hold a whole number of {element}"
        );
    }
    match site.maybe("padding") {
        Some(padding) => same("the padding", padding, element)?,
        None => {
            ensure!(walked.len() == picks.len(), "a write cannot broadcast");
        }
    }
    if let Some(mask) = site.maybe("mask") {
        ensure!(!element.is_vector(), "a transfer on {base} cannot have a mask");
        expect_mask(mask, &mask_shape(vector, &picks, true)).or_else(|error| {
            expect_mask(mask, &mask_shape(vector, &picks, false)).map_err(|_| error)
        })?;
    }
    match site.maybe("region_mask") {
        Some(mask) => expect_mask(mask, &mask_shape(vector, &picks, true)),
        None if site.maybe("passthru").is_some() => Err("a pass-through needs a mask".into()),
        None => Ok(()),
    }
}

fn infer(site: Site) -> Option<Type> {
    let base = site.one("base");
    match site.op() {
        op if op.effect() == Effect::Writes => Some(written(base)),
        Op::Load => Some(base.element().clone()),
        _ => site.maybe("passthru").cloned(),
    }
}

fn exists_in(site: Site, version: Version) -> bool {
    let (base, moved) = (site.one("base"), moved(site));
    let (oldest, recent) = (version == Version::V15, version >= Version::V22);
    match site.op() {
        Op::TransferRead | Op::TransferWrite => transfer_exists_in(site, base, moved, version),
        Op::VectorLoad | Op::VectorStore => {
            !(oldest && has_0d_vector(site))
                && if recent { base.rank() >= moved.rank() } else { has_unit_stride(base) }
        }
        Op::MaskedLoad | Op::MaskedStore => recent || moved.rank() == 1,
        Op::ExpandLoad | Op::CompressStore => !moved.is_scalable() && (recent || moved.rank() == 1),
        Op::Gather => !oldest || (moved.rank() == 1 && base.is_memref()),
        Op::Scatter => recent || (moved.rank() == 1 && base.is_memref()),
        _ => true,
    }
}

fn transfer_exists_in(site: Site, base: &Type, vector: &Type, version: Version) -> bool {
    let Some(picks) = picks(site).filter(|picks| picks.len() <= vector.rank()) else {
        return false;
    };
    let walked = || picks.iter().filter(|&&pick| pick >= 0);
    let mut flags = picks.iter().zip(site.ints("in_bounds"));
    let masked = site.maybe("mask").or(site.maybe("region_mask"));
    let known_widths = width(vector).is_some() && width(base.element()).is_some();
    (known_widths || base.element() == vector.element() || base.element() == vector)
        && (version >= Version::V22 || flags.all(|(&pick, &flag)| pick >= 0 || flag == 1))
        && masked.is_none_or(|mask| {
            mask.shape() == &mask_shape(vector, &picks, true)[..]
                && (version >= Version::V22 || walked().next().is_some())
                && (version > Version::V15 || walked().is_sorted() && !vector.is_scalable())
        })
}
