//! What the benchmarks share: choosing cases by name, timing, tables, and running tools.
//!
//! Invariant: a filter that matches no case fails the run.

// Each benchmark uses only some of these.
#![allow(dead_code)]

pub mod native;
#[path = "../../tests/support/mod.rs"]
pub mod tools;

use shapesat::ir::Function;
use shapesat::text::{self, ReadOptions};
use std::cell::Cell;
use std::time::Instant;

/// The options of `mlir-opt` for greedy rewriting.
pub const GREEDY: [&str; 2] = ["--canonicalize", "--cse"];

/// An action is repeated until it has taken this many seconds.
const REPEAT_FOR: f64 = 0.15;

/// The cases whose name contains one of the command line's words, or all if it has none.
pub struct Filter {
    words: Vec<String>,
    /// Cases that run only when a word is their whole name.
    pub slow: &'static [&'static str],
    matched: Cell<bool>,
}

impl Filter {
    pub fn from_arguments() -> Filter {
        // Cargo adds options of its own, such as `--bench`.
        let words = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
        Filter { words, slow: &[], matched: Cell::new(false) }
    }

    pub fn wants(&self, name: &str) -> bool {
        let wanted = match self.slow.contains(&name) {
            true => self.words.iter().any(|word| word == name),
            false => self.words.is_empty() || self.words.iter().any(|word| name.contains(word)),
        };
        self.matched.set(self.matched.get() || wanted);
        wanted
    }

    pub fn assert_matched(&self) {
        assert!(self.matched.get(), "no case has any of {:?} in its name", self.words);
    }
}

/// A Markdown table that prints each row as it comes, and nothing if it gets none.
pub struct Table {
    heading: Option<String>,
}

impl Table {
    /// The first column holds names, and the others figures.
    pub fn new(title: &str, columns: &[&str]) -> Table {
        let rule = "--:|".repeat(columns.len() - 1);
        Table {
            heading: Some(format!("\n### {title}\n\n| {} |\n|---|{rule}", columns.join(" | "))),
        }
    }

    pub fn row(&mut self, name: &str, figures: impl IntoIterator<Item = String>) {
        if let Some(heading) = self.heading.take() {
            println!("{heading}");
        }
        println!("| {name} | {} |", Vec::from_iter(figures).join(" | "));
    }
}

/// What an action gives, and the seconds that it takes.
pub fn timed<T>(action: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = std::hint::black_box(action());
    (result, start.elapsed().as_secs_f64())
}

/// The seconds of an action's fastest run. A slow one runs only once.
pub fn best_time<T>(mut action: impl FnMut() -> T) -> f64 {
    let (mut best, mut spent) = (f64::INFINITY, 0.0);
    while spent < REPEAT_FOR {
        let (_, seconds) = timed(&mut action);
        (best, spent) = (best.min(seconds), spent + seconds);
    }
    best
}

/// Seconds, to three digits and in the unit that suits them.
pub fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|(size, _)| seconds >= *size).unwrap_or((1e-9, "ns"));
    let value = seconds / size;
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$} {unit}")
}

/// The functions of a text that has to be valid.
pub fn functions(mlir: &str) -> Vec<Function> {
    text::read(mlir, &ReadOptions::default()).unwrap_or_else(|error| panic!("{error}")).functions
}
