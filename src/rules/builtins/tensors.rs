//! Tensor shapes, slices and regions.

pub(super) const ALL: &[super::Builtin] = &[];
