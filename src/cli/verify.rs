//! `shapesat verify`: checks the output of any pass against its input.

use crate::{Failure, files, output};
use shapesat::ir::Version;
use shapesat::text::{Document, ReadOptions};
use shapesat::verify::{Verdict, check_files};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const DIFFERENT: u8 = 1;
const UNDECIDED: u8 = 3;

/// Check that a pass kept the meaning of each function
#[derive(clap::Args)]
#[command(after_help = "Exit status:
  0  every function is equivalent, or differs only where BEFORE is poison or undefined
  1  some function is different
  2  bad input
  3  cannot decide

Example:
  mlir-opt --canonicalize kernel.mlir | shapesat verify kernel.mlir -")]
pub struct Arguments {
    /// The input of the pass, or - for standard input
    before: PathBuf,
    /// Its output, or - for standard input
    after: PathBuf,
    /// Print the verdicts as JSON
    #[arg(long)]
    json: bool,
    /// The MLIR version of both files: 15, 19, 22 or 24 [default: inferred]
    #[arg(long, value_name = "N")]
    mlir_version: Option<Version>,
    /// Treat the pieces between `// -----` lines as separate files
    #[arg(long)]
    split_input_file: bool,
}

#[derive(serde::Serialize)]
struct Row {
    function: String,
    #[serde(flatten)]
    verdict: Verdict,
}

pub fn run(arguments: Arguments) -> Result<ExitCode, Failure> {
    if [&arguments.before, &arguments.after] == [Path::new("-"); 2] {
        return Err(Failure("error: only one of the files can be standard input".into()));
    }
    let options =
        ReadOptions { version: arguments.mlir_version, split: arguments.split_input_file };
    let (old_text, old) = read(&arguments.before, &options)?;
    let (new_text, new) = read(&arguments.after, &options)?;
    let verdicts = check_files((&old_text, &old.functions), (&new_text, &new.functions));
    let rows: Vec<Row> =
        verdicts.into_iter().map(|(function, verdict)| Row { function, verdict }).collect();
    if arguments.json {
        output::json(&rows)?;
    } else {
        let line = |row: &Row| format!("@{}: {}\n", row.function, row.verdict);
        files::print(&rows.iter().map(line).collect::<String>())?;
    }

    let all_were_read = old.warnings.is_empty() && new.warnings.is_empty();
    if !all_were_read {
        files::tell(&"cannot decide: some functions could not be read with certainty");
    } else if rows.is_empty() {
        files::tell(&"cannot decide: neither file has a function with a body");
    }
    Ok(if rows.iter().any(|row| matches!(row.verdict, Verdict::Different(_))) {
        ExitCode::from(DIFFERENT)
    } else if all_were_read
        && !rows.is_empty()
        && rows.iter().all(|row| row.verdict.is_equivalent())
    {
        ExitCode::SUCCESS
    } else {
        ExitCode::from(UNDECIDED)
    })
}

/// Reads MLIR only. The inputs of a one-line term are numbered as they appear, so those of two
/// terms would pair up wrongly.
fn read(path: &Path, options: &ReadOptions) -> Result<(String, Document), Failure> {
    let source = files::read(path)?;
    let mut document =
        shapesat::text::read(&source.text, options).map_err(|error| source.error(error))?;
    for warning in &mut document.warnings {
        warning.file.clone_from(&source.name);
        files::tell(warning);
    }
    Ok((source.text, document))
}
