//! `shapesat compare`: saturation against greedy rewriting.

use crate::setup::Setup;
use crate::{Failure, files, mlir_opt, output};
use shapesat::explore::{Comparison, Contest, MlirOpt};
use std::path::PathBuf;
use std::process::ExitCode;

const COLUMNS: [&str; 7] = ["file", "optimizer", "ops", "cost", "ms", "verified", "note"];

/// Compare saturation with the same rules run greedily, and with mlir-opt
#[derive(clap::Args)]
#[command(after_help = "Examples:
  shapesat compare kernel.mlir
  shapesat compare kernels/*.mlir --target ops --mlir-opt mlir-opt-22 --format markdown")]
pub struct Arguments {
    /// Files, terms, or - for standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The mlir-opt to compare with [default: the one on the PATH, if any]
    #[arg(long, value_name = "PATH")]
    mlir_opt: Option<PathBuf>,
    /// Time each optimizer this often, and keep the best
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    repeat: u16,
    #[command(flatten)]
    setup: Setup,
    /// How to print the table
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Short for --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Table,
    Json,
    Csv,
    Markdown,
}

#[derive(serde::Serialize)]
struct Row {
    file: String,
    #[serde(flatten)]
    contest: Contest,
}

pub fn run(arguments: Arguments) -> Result<ExitCode, Failure> {
    let comparison = Comparison::new(&arguments.setup.options()?)?;
    let program = crate::setup::mlir_opt(arguments.mlir_opt)?;
    let theirs = program
        .map(|program| move |flags: &[&str], text: &str| mlir_opt::run(&program, flags, text));
    let mut rows = Vec::new();
    for path in
        output::progress(arguments.files.len(), "comparing").wrap_iter(arguments.files.iter())
    {
        let (source, theirs) =
            (files::read_program(path)?, theirs.as_ref().map(|run| run as MlirOpt));
        let contests = comparison.run(&source.text, theirs, arguments.repeat.into());
        let contests = contests.map_err(|error| source.error(error))?;
        rows.extend(contests.into_iter().map(|contest| Row { file: source.name.clone(), contest }));
    }
    let table: Vec<Vec<String>> =
        [COLUMNS.map(String::from).into()].into_iter().chain(rows.iter().map(cells)).collect();
    match if arguments.json { Format::Json } else { arguments.format } {
        Format::Table => output::show(&output::table(&table)),
        Format::Json => output::json(&rows),
        Format::Csv => {
            files::print(&csv(&table).map_err(|error| Failure(format!("error: {error}")))?)
        }
        Format::Markdown => files::print(&markdown(&table)),
    }?;
    Ok(ExitCode::SUCCESS)
}

fn cells(Row { file, contest }: &Row) -> Vec<String> {
    let note = contest.note.as_ref().and_then(|note| note.lines().next());
    let optional = [
        contest.measure.map(|measure| measure.ops.to_string()),
        contest.measure.map(|measure| output::cost(measure.cost)),
        contest.seconds.map(|seconds| format!("{:.2}", 1e3 * seconds)),
        contest.verified.map(|verified| format!("{verified:?}").to_lowercase()),
        note.or(contest.is_default.then_some("the default")).map(String::from),
    ];
    let names = [file.clone(), contest.optimizer.name().into()];
    names.into_iter().chain(optional.map(Option::unwrap_or_default)).collect()
}

fn csv(table: &[Vec<String>]) -> Result<String, Box<dyn std::error::Error>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    table.iter().try_for_each(|row| writer.write_record(row))?;
    Ok(String::from_utf8(writer.into_inner()?)?)
}

fn markdown(table: &[Vec<String>]) -> String {
    let escaped = |cell: &String| {
        cell.chars().fold(String::new(), |mut text, c| {
            text.extend("\\|<>*_`[&".contains(c).then_some('\\'));
            text.push(if c.is_control() { ' ' } else { c });
            text
        })
    };
    let line = |row: &Vec<String>| {
        format!("| {} |\n", row.iter().map(escaped).collect::<Vec<_>>().join(" | "))
    };
    line(&table[0])
        + "|---|---|--:|--:|--:|---|---|\n"
        + &table[1..].iter().map(line).collect::<String>()
}
