//! `shapesat missed`: lit tests for what MLIR's canonicalizer misses or gets wrong.

use crate::setup::{self, Setup};
use crate::{Failure, files, mlir_opt, output};
use shapesat::Error;
use shapesat::explore::{MissedFolds, lit_test};
use std::path::PathBuf;
use std::process::ExitCode;

/// Write the folds that mlir-opt misses or gets wrong as a lit test, most frequent first
#[derive(clap::Args)]
#[command(after_help = "Example:
  shapesat missed kernels/*.mlir --mlir-opt build/bin/mlir-opt -o missed.mlir")]
pub struct Arguments {
    /// Files, terms, or - for standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The mlir-opt to examine [default: the one on the PATH]
    #[arg(long, value_name = "PATH")]
    mlir_opt: Option<PathBuf>,
    /// Where to write the test
    #[arg(short, long, value_name = "OUT", default_value = "-")]
    output: PathBuf,
    #[command(flatten)]
    setup: Setup,
    /// Write the cases as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<ExitCode, Failure> {
    let optimizer = arguments.setup.optimizer()?;
    let program = setup::mlir_opt(arguments.mlir_opt)?.ok_or_else(|| {
        Failure("error: there is no mlir-opt on the PATH; name one with --mlir-opt".into())
    })?;
    let theirs = |flags: &[&str], text: &str| mlir_opt::run(&program, flags, text);
    let (mut search, mut searched) = (MissedFolds::new(&optimizer, &theirs), 0);
    let bar = output::progress(arguments.files.len() + 1, "searching");
    for path in &arguments.files {
        let source = files::read_program(path)?;
        match search.search(&source.text) {
            Ok(()) => searched += 1,
            Err(Error::Option(complaint)) => bar.suspend(|| {
                files::tell(&format!("warning: {} is left out: {complaint}", source.name))
            }),
            Err(error) => return Err(source.error(error)),
        }
        bar.inc(1);
    }
    if searched == 0 {
        return Err(Failure("error: mlir-opt accepts none of the files".into()));
    }
    let cases = search.finish();
    drop(bar);
    let text = if arguments.json { output::to_json(&cases)? } else { lit_test(&cases) };
    files::write(&arguments.output, &text)?;
    let wrong = cases.iter().filter(|case| case.wrong.is_some()).count();
    files::tell(&format!("patterns: {} missed, {wrong} wrong", cases.len() - wrong));
    Ok(ExitCode::SUCCESS)
}
