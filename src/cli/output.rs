//! How results look: colour, tables, JSON and progress bars.
//!
//! Colour reaches only a terminal, and not if `NO_COLOR` is set.

use crate::{Failure, files};
use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Headings and names.
pub const HEAD: Style = Style::new().bold();
/// What was added, or is right.
pub const GOOD: Style = AnsiColor::Green.on_default();
/// What was removed, or is wrong.
pub const BAD: Style = AnsiColor::Red.on_default();

/// Prints text that may hold styles.
pub fn show(text: &str) -> Result<(), Failure> {
    files::print_to(anstream::stdout().lock(), text)
}

/// Prints a value as JSON.
pub fn json(value: &impl serde::Serialize) -> Result<(), Failure> {
    files::print(&to_json(value)?)
}

pub fn to_json(value: &impl serde::Serialize) -> Result<String, Failure> {
    let json = serde_json::to_string_pretty(value);
    Ok(json.map_err(|error| Failure(format!("error: {error}")))? + "\n")
}

/// A bar on standard error, if that is a terminal. It is cleared when it is dropped.
pub fn progress(steps: usize, what: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}");
    let bar = ProgressBar::new(steps as u64).with_style(style.expect("the template is valid"));
    bar.with_message(what).with_finish(ProgressFinish::AndClear)
}

/// Rows in columns, the first as the heading. Columns of numbers are aligned to the right.
pub fn table(rows: &[Vec<String>]) -> String {
    let column = |at: usize| rows.iter().filter_map(move |row| row.get(at));
    let is_number = |cell: &String| cell.trim_end_matches(['%', 'x']).parse::<f64>().is_ok();
    let layout: Vec<(usize, bool)> = (0..rows.first().map_or(0, Vec::len))
        .map(|at| {
            let width = column(at).map(|cell| cell.chars().count()).max().unwrap_or(0);
            (width, column(at).skip(1).all(|cell| is_number(cell) || matches!(&**cell, "" | "-")))
        })
        .collect();
    let line = |(number, row): (usize, &Vec<String>)| {
        let pad = |(cell, &(width, to_right)): (&String, &(usize, bool))| match to_right {
            true => format!("{cell:>width$}"),
            false => format!("{cell:width$}"),
        };
        let cells: Vec<_> = row.iter().zip(&layout).map(pad).collect();
        let style = if number == 0 { HEAD } else { Style::new() };
        format!("{style}{}{style:#}\n", cells.join("  ").trim_end())
    };
    rows.iter().enumerate().map(line).collect()
}

/// Each line of `text` with `prefix` in front.
pub fn indented(prefix: &str, text: &str) -> String {
    text.lines().map(|line| format!("{prefix}{line}\n")).collect()
}

/// Lines that go and lines that come, as in a diff.
pub fn change(indent: &str, removed: &[String], added: &[String]) -> String {
    let signed = |style: Style, sign: char, lines: &[String]| -> String {
        let lines = lines.iter().flat_map(|line| line.lines());
        lines.map(|line| format!("{indent}{style}{sign} {line}{style:#}\n")).collect()
    };
    signed(BAD, '-', removed) + &signed(GOOD, '+', added)
}

/// A cost, with no more digits than it needs.
pub fn cost(cost: f64) -> String {
    ((cost * 100.0).round() / 100.0 + 0.0).to_string()
}
