//! What the optimizer did, as data.

use crate::Diagnostic;
use crate::rules::Budget;
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The version of the report's JSON form.
const FORMAT: u32 = 1;
/// How far two sums of the same costs can differ.
const ROUNDING: f64 = 1e-9;

/// What was done to a text.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The version of this format.
    pub format: u32,
    /// The name of the target.
    pub target: String,
    /// The sum over all functions, before.
    pub before: Measure,
    /// The sum over all functions, after.
    pub after: Measure,
    /// One entry for each function that was read.
    pub functions: Vec<FunctionReport>,
    /// What was left alone, and why.
    pub warnings: Vec<Diagnostic>,
}

/// What was done to one function.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct FunctionReport {
    /// The function's name.
    pub name: String,
    /// Its size and cost before.
    pub before: Measure,
    /// Its size and cost after.
    pub after: Measure,
    /// How often each rule found a new form, whether or not that was chosen.
    pub rules: BTreeMap<Arc<str>, u32>,
    /// Whether every search ran until no rule had more to add.
    pub saturated: bool,
    /// The budget that stopped a search, if one did.
    pub stopped_by: Option<Budget>,
    /// How many replacements were dropped because they are wrong.
    pub refuted: u32,
    /// How many were dropped because the check could not decide.
    pub undecided: u32,
}

/// The size and cost of the modelled ops of a function.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Measure {
    /// How many there are, constants aside.
    pub ops: u64,
    /// How many of them the target cannot hold.
    pub illegal: u64,
    /// The target's cost. Each loop around an op makes it count 8 times.
    pub cost: f64,
}

impl Report {
    pub(super) fn new(
        target: &str,
        functions: Vec<FunctionReport>,
        warnings: Vec<Diagnostic>,
    ) -> Report {
        let before = functions.iter().map(|function| function.before).sum();
        let after = functions.iter().map(|function| function.after).sum();
        Report { format: FORMAT, target: target.into(), before, after, functions, warnings }
    }
}

impl FunctionReport {
    /// In a few words, how its searches ended.
    pub fn status(&self) -> String {
        let budget = self.stopped_by.map(|budget| format!("{budget:?} budget").to_lowercase());
        let status = budget.unwrap_or("saturated".into());
        match self.refuted + self.undecided {
            0 => status,
            dropped => format!("{status}, {dropped} unconfirmed"),
        }
    }
}

impl Measure {
    /// Whether it has fewer illegal ops, or as many and a lower cost.
    pub(super) fn is_below(self, other: Measure) -> bool {
        (self.illegal, self.cost) < (other.illegal, other.cost * (1.0 - ROUNDING))
    }
}

impl std::iter::Sum for Measure {
    fn sum<I: Iterator<Item = Measure>>(parts: I) -> Measure {
        parts.fold(Measure::default(), |sum, part| Measure {
            ops: sum.ops + part.ops,
            illegal: sum.illegal + part.illegal,
            cost: sum.cost + part.cost,
        })
    }
}
