//! The time and memory that shapesat itself takes, as a library and as a process.
//!
//! `cargo bench --bench pipeline [-- NAME...]` prints Markdown tables, and a name chooses the rows
//! that contain it. It needs Linux and GNU time. The comparison needs `mlir-opt-22`.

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

fn main() {
    let filter = Filter::from_arguments();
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
