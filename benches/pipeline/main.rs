//! The time and memory that shapesat itself takes, as a library and as a process.
//!
//! `cargo bench --bench pipeline [-- NAME...]` prints Markdown tables, and a name chooses the rows
//! that contain it. The [`SLOW`] ones have to be named in full. It needs Linux and GNU time, and
//! `mlir-opt-22` for the comparison.

mod commands;
mod inputs;
mod library;
mod process;
#[path = "../support/mod.rs"]
mod support;

use support::Filter;

/// The binary's allocator, so that the library's figures add up to those of the process.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The cases that are left out of a full run, to keep it to about two minutes.
const SLOW: &[&str] = &[
    "memory/100k",
    "memory/1M",
    "many/chain/1M",
    "many/dag/1M",
    "long/chain/1M",
    "long/dag/1M",
    "command/rules-check/all",
];

fn main() {
    let mut filter = Filter::from_arguments();
    filter.slow = SLOW;
    // First, while no other case has left free memory for a leak to hide in.
    library::resident_memory(&filter);
    library::small_files(&filter);
    library::stages(&filter);
    let runner = process::Runner::new();
    commands::beside_mlir_opt(&filter, &runner);
    commands::subcommands(&filter, &runner);
    filter.assert_matched();
    runner.assert_succeeded();
}
