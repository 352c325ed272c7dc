//! Transfers, masks and contractions.

pub(super) const ALL: &[super::Builtin] = &[];
