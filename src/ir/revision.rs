//! A term that takes the place of another, and how their nodes correspond.

use super::{Id, Term};

/// A replacement for a term, the *original*. Both start with the same context.
#[derive(Debug, Default)]
pub(crate) struct Revision {
    pub term: Term,
    /// Where each node of `term` stands in the original.
    pub places: Vec<Place>,
    /// For each node of the original, the node of `term` that has its value, if any does.
    pub values: Vec<Option<Id>>,
}

/// A node of the original, and what a node of the revision is to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// The same op.
    Kept(Id),
    /// A new op for its value.
    Heir(Id),
    /// A new op that is first needed there.
    Helper(Id),
}
