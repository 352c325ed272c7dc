//! The rule language: loading rule files, matching, and the functions that rules call.
//!
//! docs/rules.md describes the language. A rule can only add nodes that pass their type rule and
//! exist in the MLIR version being written; where one would not, the rule does not fire.

mod ast;
mod build;
mod builtins;
mod diagnose;
mod engine;
mod eval;
mod index;
mod load;
mod matcher;
mod memo;
mod observe;
mod outline;
mod permit;
mod set;
mod spell;
pub(crate) mod trial;
mod value;

pub use ast::{Rule, RuleKind};
pub(crate) use diagnose::{Evidence, Finding};
pub use engine::Budget;
pub(crate) use engine::{Demand, Engine, Market, Price, Settings};
pub(crate) use observe::{Observer, Offer};
pub use set::RuleSet;
pub(crate) use value::Value;
