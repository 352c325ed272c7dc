//! What a check concludes, and how that reads.

use serde::Serialize;
use std::fmt::{self, Display};

/// Whether `after` may stand in for `before`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "verdict", content = "detail", rename_all = "snake_case")]
pub enum Verdict {
    /// `after` gives the same results, except that it may be defined where `before` is not.
    Equivalent(Coverage),
    /// There are inputs on which they differ.
    Different(Box<Counterexample>),
    /// Neither could be shown, for this reason.
    Unknown(String),
}

/// How much of the behaviour an [`Verdict::Equivalent`] rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Coverage {
    /// Every element, for all inputs: a proof.
    Exhaustive,
    /// Some of the elements, sizes, indices, overlaps or values.
    Sampled,
}

/// Inputs on which `before` is defined and `after` does something else.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Counterexample {
    /// What differs: an output, a buffer, or the behaviour as a whole.
    pub place: String,
    /// The element's index, where one element differs.
    pub index: Vec<i64>,
    /// What `before` has there.
    pub before: Observation,
    /// What `after` has there.
    pub after: Observation,
    /// The inputs that matter, each with its value. The others may be anything valid.
    pub inputs: Vec<(String, String)>,
}

/// One side of a [`Counterexample`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Observation {
    /// Where the side takes the value from, in terms of the inputs.
    pub source: String,
    /// The value, on the inputs of the counterexample.
    pub value: String,
}

impl Verdict {
    /// Whether `after` may stand in for `before`.
    pub fn is_equivalent(&self) -> bool {
        matches!(self, Verdict::Equivalent(_))
    }
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Verdict::Equivalent(coverage) => write!(f, "equivalent, {coverage}"),
            Verdict::Different(counterexample) => write!(f, "different: {counterexample}"),
            Verdict::Unknown(reason) => write!(f, "cannot decide: {reason}"),
        }
    }
}

impl Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Coverage::Exhaustive => "on every element",
            Coverage::Sampled => "on samples",
        })
    }
}

impl Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.place)?;
        if !self.index.is_empty() {
            write!(f, ", element {:?}", self.index)?;
        }
        write!(f, "\n  before: {}\n  after:  {}", self.before, self.after)?;
        for (position, (name, value)) in self.inputs.iter().enumerate() {
            write!(f, "{}{name} = {value}", if position == 0 { "\n  with " } else { ", " })?;
        }
        Ok(())
    }
}

impl Display for Observation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.source == self.value {
            f.write_str(&self.value)
        } else {
            write!(f, "{} = {}", self.source, self.value)
        }
    }
}
