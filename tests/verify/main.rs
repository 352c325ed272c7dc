//! Tests of the reference interpreter and the equivalence check.

mod command;
mod pairs;
mod properties;
mod runner;
#[path = "../support/mod.rs"]
mod support;
