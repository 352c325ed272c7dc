//! `shapesat graph`: prints the saturated e-graph.

use crate::setup::Setup;
use crate::{Failure, files, output};
use shapesat::explore::Graph;
use std::path::PathBuf;
use std::process::ExitCode;

/// Print the e-graph as DOT or as egraph-serialize JSON, with the chosen nodes marked
#[derive(clap::Args)]
#[command(after_help = "Examples:
  shapesat graph kernel.mlir --function matmul | dot -Tsvg > graph.svg
  shapesat graph kernel.mlir --json -o graph.json")]
pub struct Arguments {
    /// A file, a term, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Where to write the graph
    #[arg(short, long, value_name = "OUT", default_value = "-")]
    output: PathBuf,
    /// Only this function
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    #[command(flatten)]
    setup: Setup,
    /// Write egraph-serialize JSON instead of DOT
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<ExitCode, Failure> {
    let (optimizer, source) = (arguments.setup.optimizer()?, files::read_program(&arguments.file)?);
    let graph = Graph::new(&optimizer, &source.text, arguments.function.as_deref())
        .map_err(|error| source.error(error))?;
    let text = if arguments.json { output::to_json(&graph.serialized())? } else { graph.to_dot() };
    files::write(&arguments.output, &text)?;
    Ok(ExitCode::SUCCESS)
}
