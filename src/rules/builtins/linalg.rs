//! Indexing maps and bodies of linalg ops.

pub(super) const ALL: &[super::Builtin] = &[];
