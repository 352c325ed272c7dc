//! Tools for those who write rules: generating programs, and explaining, checking and comparing.

pub mod check;
mod compare;
pub mod discover;
mod explain;
pub mod generate;
mod graph;
mod html;
mod missed;
mod profile;
mod session;
mod study;
pub mod term;
mod why_not;

pub use compare::{Comparison, Contender, Contest, MlirOpt, Verified};
pub use explain::{Explanation, IslandExplanation, RunnerUp, Step, explain};
pub use graph::{Class, Form, Graph};
pub use html::html_report;
pub use missed::{Missed, MissedFolds, lit_test};
pub use profile::{RuleProfile, profile};
pub use session::{Equality, Extracted, Growth, Session};
pub use study::Listing;
pub use why_not::{Attempt, Outcome, WhyNot, why_not};
