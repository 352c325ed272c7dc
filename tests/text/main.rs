//! Tests of the MLIR reader and writer.

mod cases;
mod edits;
mod fuzz;
mod limits;
mod literals;
mod spellings;
mod writing;

use shapesat::ir::Function;
use shapesat::text::{ReadOptions, read};

/// The functions of a text that must be read without a warning.
fn functions(text: &str) -> Vec<Function> {
    let document = read(text, &ReadOptions::default()).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(document.warnings, []);
    document.functions
}
