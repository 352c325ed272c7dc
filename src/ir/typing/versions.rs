//! What a version lacks whatever the op: later ops, later types, and `vector.mask`.

use super::site::Site;
use crate::ir::{DYNAMIC, Kind, MemLayout, Type, Version};

pub(super) fn has_op_and_types(site: Site, version: Version) -> bool {
    if version >= Version::V22 {
        return site.op().since() <= version;
    }
    site.op().since() <= version
        && (version > Version::V15 || site.maybe("region_mask").is_none())
        && site.operands.iter().chain([&site.ty()]).all(|ty| has_type(ty, version))
}

/// For the versions before 22.
fn has_type(ty: &Type, version: Version) -> bool {
    let oldest = version == Version::V15;
    let negative = |step: i64| step < 0 && step != DYNAMIC;
    if let MemLayout::Strided { strides, offset } = ty.layout()
        && (strides.contains(&0) || oldest && strides.iter().chain([offset]).any(|&n| negative(n)))
    {
        return false;
    }
    // MLIR 15 can only make a trailing group of dims scalable, and it gives an empty memref other
    // strides than later versions do.
    !oldest
        || match ty.kind() {
            Kind::Vector => !ty.shape().windows(2).any(|pair| pair[0] < 0 && pair[1] > 0),
            Kind::MemRef => !ty.shape().contains(&0),
            _ => true,
        }
}

/// Whether the result or an operand is a 0-D vector.
pub(super) fn has_0d_vector(site: Site) -> bool {
    site.operands.iter().chain([&site.ty()]).any(|ty| ty.is_vector() && ty.rank() == 0)
}

/// Whether the result or an operand is a scalable vector.
pub(super) fn has_scalable(site: Site) -> bool {
    site.operands.iter().chain([&site.ty()]).any(|ty| ty.is_scalable())
}
