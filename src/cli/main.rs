//! The command line. Each subcommand has a file of its own and uses only the library's public API.

mod check;
mod compare;
mod completions;
mod discover;
mod explain;
mod files;
mod graph;
mod missed;
mod mlir_opt;
mod opt;
mod output;
mod profile;
mod repl;
mod rules;
mod setup;
mod verify;

use clap::{Parser, Subcommand};
use std::ffi::OsString;
use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The exit status for bad input or options.
const BAD_INPUT: u8 = 2;

/// Why a command stopped: a message for standard error.
struct Failure(String);

impl From<shapesat::Error> for Failure {
    fn from(error: shapesat::Error) -> Failure {
        Failure(error.to_string())
    }
}

/// An equality-saturation optimizer for the MLIR ops that move data.
#[derive(Parser)]
#[command(name = "shapesat", version)]
#[command(after_help = "Examples:
  shapesat opt kernel.mlir -o out.mlir --stats
  shapesat explain '(vector.transpose (x vector<1x4xf32>) (list 1 0))'
  shapesat compare kernel.mlir")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Opt(opt::Arguments),
    Verify(verify::Arguments),
    Rules(rules::Arguments),
    Explain(explain::Arguments),
    Graph(graph::Arguments),
    Repl(repl::Arguments),
    Compare(compare::Arguments),
    Missed(missed::Arguments),
    Completions(completions::Arguments),
}

/// Gives the one-dash options of lit's RUN lines their second dash.
fn with_two_dashes(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(option @ ("-split-input-file" | "-allow-unregistered-dialect")) => {
            format!("-{option}").into()
        }
        _ => argument,
    }
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse_from(std::env::args_os().map(with_two_dashes)).command {
        Command::Opt(arguments) => opt::run(arguments),
        Command::Verify(arguments) => verify::run(arguments),
        Command::Rules(arguments) => rules::run(arguments),
        Command::Explain(arguments) => explain::run(arguments),
        Command::Graph(arguments) => graph::run(arguments),
        Command::Repl(arguments) => repl::run(arguments),
        Command::Compare(arguments) => compare::run(arguments),
        Command::Missed(arguments) => missed::run(arguments),
        Command::Completions(arguments) => completions::run(arguments),
    };
    outcome.unwrap_or_else(|Failure(message)| {
        files::tell(&message);
        ExitCode::from(BAD_INPUT)
    })
}
