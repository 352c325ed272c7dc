//! `shapesat rules profile`: what each rule costs, and what it brings.

use crate::setup::Setup;
use crate::{Failure, files, output};
use shapesat::explore::{self, RuleProfile};
use std::path::PathBuf;
use std::process::ExitCode;

/// Show each rule's matches, nodes and time, and what the result loses without it
#[derive(clap::Args)]
#[command(after_help = "Example:
  shapesat rules profile kernels/*.mlir --target ops")]
pub struct Arguments {
    /// Files, terms, or - for standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    setup: Setup,
    /// Also list the rules that never matched
    #[arg(long)]
    all: bool,
    /// Print JSON, with every rule
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<ExitCode, Failure> {
    let optimizer = arguments.setup.optimizer()?;
    let sources: Vec<_> =
        arguments.files.iter().map(|path| files::read_program(path)).collect::<Result<_, _>>()?;
    let texts: Vec<(&str, &str)> =
        sources.iter().map(|source| (&*source.name, &*source.text)).collect();
    let bar = output::progress(0, "leaving rules out");
    let profiles = explore::profile(&optimizer, &texts, |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    })?;
    drop(bar);
    if arguments.json {
        output::json(&profiles)
    } else {
        output::show(&table(&profiles, arguments.all))
    }?;
    Ok(ExitCode::SUCCESS)
}

fn table(profiles: &[RuleProfile], all: bool) -> String {
    let (listed, idle): (Vec<_>, Vec<_>) = profiles
        .iter()
        .partition(|it| all || it.matches + it.nodes + it.new_forms > 0 || it.lost_cost != 0.0);
    let row = |it: &RuleProfile| {
        let counts = [it.tries, it.matches, it.new_forms, it.nodes].map(|count| count.to_string());
        let rest = [
            format!("{:.2}", 1e3 * it.seconds),
            it.lost_ops.to_string(),
            output::cost(it.lost_cost),
        ];
        [it.rule.clone()].into_iter().chain(counts).chain(rest).collect()
    };
    let heading = ["rule", "tries", "matches", "new forms", "nodes", "ms", "ops lost", "cost lost"];
    let rows: Vec<Vec<String>> =
        [heading.map(String::from).into()].into_iter().chain(listed.into_iter().map(row)).collect();
    let idle_ms = 1e3 * idle.iter().fold(0.0, |sum, it| sum + it.seconds);
    let rest = (!idle.is_empty())
        .then(|| format!("{} more rules never matched, in {idle_ms:.2} ms\n", idle.len()));
    output::table(&rows) + &rest.unwrap_or_default()
}
