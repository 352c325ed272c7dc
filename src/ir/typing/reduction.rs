//! Type rules of contractions, outer products and reductions.

use super::shape::{dim_set, without};
use super::site::{Site, expect, expect_mask, is_any_int_like, is_float_like, same, same_element};
use super::versions::{has_0d_vector, has_scalable};
use super::{Checked, Rules};
use crate::ir::{Ints, Kind, Op, Type, Version};
use smallvec::smallvec;

pub(super) static RULES: Rules = Rules { check, infer, exists_in };

fn check(site: Site) -> Checked {
    let first = expect(Kind::Vector, "the first operand", site.operands[0])?;
    let (ty, kind) = (site.ty(), kind(site));
    let suits = combines(kind, ty).ok_or_else(|| format!("`{kind}` is no combining kind"))?;
    // MLIR does not compare the kind of a multi_reduction with its element.
    ensure!(suits || site.op() == Op::MultiReduction, "`{kind}` cannot combine {}", ty.element());
    if let Some(acc) = site.maybe("acc") {
        same("the accumulator", acc, ty)?;
    }
    let space = if site.op() == Op::Contract {
        iteration_space(site)?
    } else {
        site.gives(&result(site)?)?;
        Ints::from_slice(if site.op() == Op::OuterProduct { ty.shape() } else { first.shape() })
    };
    site.maybe("region_mask").map_or(Ok(()), |mask| expect_mask(mask, &space))
}

fn infer(site: Site) -> Option<Type> {
    result(site).ok()
}

fn result(site: Site) -> Checked<Type> {
    let first = expect(Kind::Vector, "the first operand", site.operands[0])?;
    match site.op() {
        Op::Contract => Ok(site.one("acc").clone()),
        Op::OuterProduct => {
            let rhs = site.operands[1];
            let rhs_fits = !rhs.is_shaped() || (rhs.is_vector() && rhs.rank() == 1);
            ensure!(first.rank() == 1 && rhs_fits, "takes a 1-D vector, and another or a scalar");
            same_element(first, rhs)?;
            Ok(first.with_shape(&[first.shape(), rhs.shape()].concat()))
        }
        Op::Reduction => {
            ensure!(first.rank() <= 1, "cannot reduce {first}, which has several dims");
            Ok(first.element().clone())
        }
        _ => Ok(match &without(first.shape(), site.ints("dims"))?[..] {
            [] => first.element().clone(),
            kept => first.with_shape(kept),
        }),
    }
}

fn kind(site: Site<'_>) -> &str {
    site.attr("kind").text().unwrap_or("add")
}

/// Whether `kind` can combine the elements of `ty`; none if there is no such kind.
fn combines(kind: &str, ty: &Type) -> Option<bool> {
    match kind {
        "add" | "mul" => Some(is_any_int_like(ty) || is_float_like(ty)),
        "minui" | "minsi" | "maxui" | "maxsi" | "and" | "or" | "xor" => Some(is_any_int_like(ty)),
        "minf" | "maxf" | "minnumf" | "maxnumf" | "minimumf" | "maximumf" => {
            Some(is_float_like(ty))
        }
        _ => None,
    }
}

/// The size of each iterator of a contraction.
fn iteration_space(site: Site) -> Checked<Ints> {
    let (reduces, maps) = (site.ints("reduces"), site.attr("maps").list());
    let (lhs, rhs, acc) = (site.operands[0], site.operands[1], site.operands[2]);
    expect(Kind::Vector, "the second operand", rhs)?;
    same_element(lhs, rhs)?;
    ensure!(acc.is_vector() || !acc.is_shaped(), "the accumulator cannot be {acc}");
    ensure!(maps.len() == 3, "needs 3 indexing maps, not {}", maps.len());
    ensure!(reduces.iter().all(|flag| matches!(flag, 0 | 1)), "an iterator has an unknown type");
    let mut space: Ints = smallvec![0; reduces.len()];
    let mut factors: Ints = smallvec![0; reduces.len()];
    for (number, (map, ty)) in maps.iter().zip([lhs, rhs, acc]).enumerate() {
        let picks = (map.map().filter(|map| map.dims == reduces.len()))
            .and_then(|map| map.picks())
            .filter(|picks| picks.len() == ty.rank() && dim_set(picks, reduces.len()).is_some())
            .ok_or_else(|| format!("map {number} must pick an iterator for each dim of {ty}"))?;
        for (&pick, &size) in picks.iter().zip(ty.shape()) {
            let known = &mut space[pick as usize];
            ensure!(*known == 0 || *known == size, "the operands differ in the size of d{pick}");
            *known = size;
            factors[pick as usize] += i64::from(number < 2);
        }
    }
    ensure!(!factors.contains(&0), "each iterator must index one of the first two operands");
    let contracted = reduces.iter().zip(&factors).filter(|&pair| pair == (&1, &2)).count();
    ensure!(contracted > 0, "needs a reduction iterator that indexes both operands");
    let keeps_dims = contracted < reduces.len();
    ensure!(acc.is_vector() == keeps_dims, "the iterators do not give a result of type {acc}");
    Ok(space)
}

fn exists_in(site: Site, version: Version) -> bool {
    let oldest = version == Version::V15;
    let spelled = match kind(site) {
        "minf" | "maxf" => oldest,
        "minnumf" | "maxnumf" => !oldest,
        kind => combines(kind, site.ty()) == Some(true),
    };
    spelled
        && !(oldest && (has_scalable(site) && site.op() != Op::Reduction))
        && match site.op() {
            Op::OuterProduct => {
                !matches!(site.ty().shape(), &[rows, columns] if rows < 0 && columns > 0)
            }
            Op::Reduction => {
                let flat = site.operands[0].rank() == 0;
                !(oldest && (flat || site.attr("flags").text().is_some()))
                    && !(flat && site.maybe("region_mask").is_some())
            }
            Op::Contract => {
                let signless = |ty: &&Type| ty.element_scalar().is_some() || is_float_like(ty);
                site.operands.iter().all(signless) && !has_0d_vector(site)
            }
            _ => !has_0d_vector(site),
        }
}
