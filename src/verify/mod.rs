//! The reference interpreter and the equivalence check.
//!
//! Every op is evaluated from its definition, element by element. Nothing is shared with the
//! optimizer but the data types of [`ir`](crate::ir): the repetition is the point.
//!
//! | module | job |
//! |---|---|
//! | `symbolic` | single elements: arithmetic, expressions, concrete values |
//! | `graph` | two terms as one, with what they share stored once |
//! | `machine` | the meaning of each op, on one choice of sizes and indices |
//! | `check` | makes those choices, compares, and reports |
//! | `function` | turns two functions into two terms |
//!
//! Terms must be well-typed, as [`typing::check`](crate::ir::typing::check) has it.

mod check;
mod evaluate;
mod function;
mod graph;
mod machine;
mod symbolic;
mod verdict;

pub use check::Checker;
pub use evaluate::{Array, Evaluation, EvaluationError, evaluate, fingerprint};
pub use function::{check_files, check_functions};
pub use verdict::{Counterexample, Coverage, Observation, Verdict};

use crate::ir::Term;
use rustc_hash::FxHashMap;

/// Whether `after` refines `before`: wherever `before` is defined, so is `after`, with the same
/// outputs and the same memory at each barrier and at the end, except where `before` has poison or
/// unspecified elements. Nor may `after` touch memory that `before` does not.
///
/// For many pairs, a [`Checker`] is faster.
pub fn check_terms(before: &Term, after: &Term) -> Verdict {
    Checker::default().check_terms(before, after)
}

/// Empties a map for its next use. Clearing takes time in proportion to the capacity, which one
/// large term must not make all later ones pay.
fn recycle<K, V>(map: &mut FxHashMap<K, V>) {
    if map.capacity() > 8 * map.len().max(256) {
        *map = FxHashMap::default();
    }
    map.clear();
}
