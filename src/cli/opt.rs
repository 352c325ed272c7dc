//! `shapesat opt`: optimizes a file.

use crate::setup::{Setup, StrategyChoice};
use crate::{Failure, files, output};
use shapesat::explore::html_report;
use shapesat::{Measure, Optimized, Optimizer, Report};
use std::path::PathBuf;
use std::process::ExitCode;

/// How many functions `--stats` lists.
const LISTED_FUNCTIONS: usize = 20;

/// Optimize MLIR
#[derive(clap::Args)]
#[command(after_help = "Examples:
  shapesat opt kernel.mlir -o out.mlir --stats
  shapesat opt kernel.mlir -o out.mlir --report report.html
  mlir-opt --canonicalize --cse kernel.mlir | shapesat opt --target cpu | mlir-opt ...")]
pub struct Arguments {
    /// The input: a file, a term, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Where to write the result
    #[arg(short, long, value_name = "OUT", default_value = "-")]
    output: PathBuf,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    strategy: StrategyChoice,
    /// Fail, and write no output, if an op that the target cannot hold is left
    #[arg(long)]
    require_legal: bool,
    /// Print ops and cost, before and after, on standard error
    #[arg(long)]
    stats: bool,
    /// Write a report: a web page if FILE ends in .html, and else JSON
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// The number of threads [default: one per core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Accepted as mlir-opt takes it; unknown dialects always pass through
    #[arg(long)]
    allow_unregistered_dialect: bool,
}

pub fn run(arguments: Arguments) -> Result<ExitCode, Failure> {
    let mut options = arguments.setup.options()?;
    options.jobs = arguments.jobs.unwrap_or(0).into();
    options.strategy = arguments.strategy.get();
    let optimizer = Optimizer::new(options)?;
    let source = files::read_program(&arguments.file)?;
    let is_html =
        |path: &PathBuf| path.extension().is_some_and(|end| end == "html" || end == "htm");
    let outcome = match arguments.report.as_ref().is_some_and(is_html) {
        true => {
            html_report(&optimizer, &source.name, &source.text).map(|(it, page)| (it, Some(page)))
        }
        false => optimizer.optimize(&source.text).map(|optimized| (optimized, None)),
    };
    let (Optimized { text, mut report, .. }, page) =
        outcome.map_err(|error| error.in_file(&source.name))?;
    for warning in &mut report.warnings {
        warning.file.clone_from(&source.name);
        files::tell(warning);
    }
    if let Some(path) = &arguments.report {
        files::write(path, &page.map_or_else(|| output::to_json(&report), Ok)?)?;
    }
    if arguments.require_legal && report.after.illegal > 0 {
        let (count, target) = (report.after.illegal, &report.target);
        return Err(Failure(format!("error: ops that the target `{target}` cannot hold: {count}")));
    }
    files::write(&arguments.output, &text)?;
    if arguments.stats {
        files::tell(&stats(&report));
    }
    // The process ends here, and freeing all this piece by piece would only delay that.
    std::mem::forget((optimizer, report));
    Ok(ExitCode::SUCCESS)
}

/// A table of the functions that gained most, and the total.
fn stats(report: &Report) -> String {
    let mut functions: Vec<_> = report.functions.iter().collect();
    functions
        .sort_by(|a, b| (b.before.cost - b.after.cost).total_cmp(&(a.before.cost - a.after.cost)));
    functions.truncate(LISTED_FUNCTIONS);
    let width = functions.iter().map(|function| function.name.chars().count()).fold(10, usize::max);
    let row = |name: &str, before: &Measure, after: &Measure, note: &str| {
        let line = format!(
            "{name:width$} {:>8} {:>8} {:>12.1} {:>12.1}  {note}",
            before.ops, after.ops, before.cost, after.cost
        );
        line.trim_end().to_owned()
    };
    let mut lines = vec![format!(
        "{:width$} {:>8} {:>8} {:>12} {:>12}  search",
        "function", "ops", "after", "cost", "after"
    )];
    for function in &functions {
        lines.push(row(&function.name, &function.before, &function.after, &function.status()));
    }
    if report.functions.len() != 1 {
        lines.push(row(
            "total",
            &report.before,
            &report.after,
            &format!("{} functions", report.functions.len()),
        ));
    }
    lines.join("\n")
}
