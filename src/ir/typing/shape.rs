//! Arithmetic on dims, where [`DYNAMIC`] stands for any number, and so does an overflow.

use super::{Checked, strides_and_offset};
use crate::ir::{DYNAMIC, Ints, Kind, Type};
use smallvec::{SmallVec, smallvec};

/// Whether a cast from `from` to `to` only forgets: both are ranked and alike, except that `to`
/// may have `?` for a size, stride or offset that `from` states.
pub fn only_forgets(from: &Type, to: &Type) -> bool {
    let alike = from.kind() == to.kind()
        && from.element() == to.element()
        && from.annotation() == to.annotation()
        && pairwise(from.shape(), to.shape(), forgets);
    alike
        && match from.kind() {
            Kind::Tensor => true,
            Kind::MemRef => match (strides_and_offset(from), strides_and_offset(to)) {
                (Some(from), Some(to)) => {
                    pairwise(&from.0, &to.0, forgets) && forgets(from.1, to.1)
                }
                _ => false,
            },
            _ => false,
        }
}

/// Whether `to` says nothing that `from` does not.
pub(super) fn forgets(from: i64, to: i64) -> bool {
    to == DYNAMIC || from == to
}

/// Whether the two may be equal at run time.
pub(super) fn agree(a: i64, b: i64) -> bool {
    a == b || a == DYNAMIC || b == DYNAMIC
}

/// Whether the lists are equally long and each pair is related.
pub(super) fn pairwise(a: &[i64], b: &[i64], related: impl Fn(i64, i64) -> bool) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| related(a, b))
}

/// Requires shapes that may be equal at run time.
pub(super) fn compatible(a: &Type, b: &Type) -> Checked {
    let fits = a.is_unranked() || b.is_unranked() || pairwise(a.shape(), b.shape(), agree);
    ensure!(fits, "the shapes of {a} and {b} do not match");
    Ok(())
}

pub(super) fn count_dynamic(list: &[i64]) -> usize {
    list.iter().filter(|&&entry| entry == DYNAMIC).count()
}

pub(super) fn add(a: i64, b: i64) -> i64 {
    if a == DYNAMIC || b == DYNAMIC { DYNAMIC } else { a.checked_add(b).unwrap_or(DYNAMIC) }
}

/// As in MLIR, zero times an unknown number is zero.
pub(super) fn mul(a: i64, b: i64) -> i64 {
    match (a, b) {
        (0, _) | (_, 0) => 0,
        (DYNAMIC, _) | (_, DYNAMIC) => DYNAMIC,
        _ => a.checked_mul(b).unwrap_or(DYNAMIC),
    }
}

/// Whether the magnitudes in both lists have the same product, however large that is.
pub(super) fn same_product(a: &[i64], b: &[i64]) -> bool {
    if a.contains(&0) || b.contains(&0) {
        return a.contains(&0) == b.contains(&0);
    }
    let product =
        |dims: &[i64]| dims.iter().try_fold(1u64, |all, dim| all.checked_mul(dim.unsigned_abs()));
    match (product(a), product(b)) {
        (None, None) => {}
        (a, b) => return a == b,
    }
    let mut rest: Vec<u64> = b.iter().map(|dim| dim.unsigned_abs()).collect();
    let cancels = |dim: &i64| {
        let mut left = dim.unsigned_abs();
        for other in &mut rest {
            let common = gcd(left, *other);
            left /= common;
            *other /= common;
        }
        left == 1
    };
    a.iter().all(cancels) && rest.iter().all(|&dim| dim == 1)
}

fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// For each of `rank` dims whether `dims` lists it; none if one is repeated or out of range.
pub(super) fn dim_set(dims: &[i64], rank: usize) -> Option<SmallVec<[bool; 16]>> {
    let mut listed: SmallVec<[bool; 16]> = smallvec![false; rank];
    for &dim in dims {
        if std::mem::replace(listed.get_mut(usize::try_from(dim).ok()?)?, true) {
            return None;
        }
    }
    Some(listed)
}

/// `shape` without the listed dims.
pub(super) fn without(shape: &[i64], dims: &[i64]) -> Checked<Ints> {
    let listed = dim_set(dims, shape.len())
        .ok_or_else(|| format!("{dims:?} must be distinct dims below {}", shape.len()))?;
    Ok(shape.iter().zip(listed).filter(|(_, listed)| !listed).map(|(&dim, _)| dim).collect())
}

/// The list whose entry `k` is `list[permutation[k]]`.
pub(super) fn permute(list: &[i64], permutation: &[i64]) -> Checked<Ints> {
    let rank = list.len();
    let valid = permutation.len() == rank && dim_set(permutation, rank).is_some();
    ensure!(valid, "{permutation:?} is not a permutation of {rank} dims");
    Ok(permutation.iter().map(|&dim| list[dim as usize]).collect())
}
