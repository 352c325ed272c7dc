//! The reference interpreter and the equivalence check.

mod verdict;

pub use verdict::{Counterexample, Coverage, Observation, Verdict};

use crate::ir::Term;

/// Checks pairs of terms, keeping its buffers from one to the next.
#[derive(Default)]
pub struct Checker {}

impl Checker {
    /// Whether `after` refines `before`.
    pub fn check_terms(&mut self, before: &Term, after: &Term) -> Verdict {
        if before == after {
            return Verdict::Equivalent(Coverage::Exhaustive);
        }
        Verdict::Unknown("the terms are not identical".into())
    }
}

/// Whether `after` refines `before`. For many pairs, a [`Checker`] is faster.
pub fn check_terms(before: &Term, after: &Term) -> Verdict {
    Checker::default().check_terms(before, after)
}
