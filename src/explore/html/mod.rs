//! A run of the optimizer as one self-contained web page.
//!
//! Invariant: every piece of text from the input, a rule or a file name passes through [`escaped`].
//! The page has no script and loads nothing, and its content policy says so too.

mod lanes;

use crate::{Error, FunctionReport, Optimized, Optimizer, Report};
use similar::{Algorithm, ChangeTag, TextDiff};
use std::collections::BTreeMap;
use std::fmt::Write;

/// The most rows of the table of functions.
const MAX_FUNCTIONS: usize = 200;
/// The most lines of the diff.
const MAX_DIFF_LINES: usize = 5000;
/// The most pictures of lanes.
const MAX_PICTURES: usize = 8;

/// Optimizes a text, and describes that in HTML. `name` is what the page calls the input.
pub fn html_report(
    optimizer: &Optimizer,
    name: &str,
    mlir: &str,
) -> Result<(Optimized, String), Error> {
    let trace = optimizer.trace(mlir, None)?;
    let (name, report) = (escaped(name), &trace.optimized.report);
    let (before, after) = (report.before, report.after);
    let mut page = format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>shapesat: {name}</title>\n<style>\n{}</style>\n</head>\n<body>\n<h1>{name}</h1>\n\
         <p id=\"summary\">Target <b>{}</b>: ops <b>{} → {}</b>, cost <b>{:.1} → {:.1}</b>.</p>\n",
        include_str!("style.css"),
        escaped(&report.target),
        before.ops,
        after.ops,
        before.cost,
        after.cost,
    );
    let improved = trace.visits.iter().filter(|visit| visit.round == 0 && visit.improved);
    let pictures = improved.flat_map(|visit| {
        lanes::pictures(optimizer, visit, mlir, &report.functions[visit.function].name)
    });
    let warnings = report.warnings.iter().map(|warning| {
        format!("<pre>line {}: {}</pre>\n", warning.line, escaped(&warning.message))
    });
    let sections = [
        ("functions", "Savings by function", functions(report)),
        ("warnings", "Warnings", warnings.collect()),
        ("lanes", "Which lane goes where", pictures.take(MAX_PICTURES).collect()),
        ("diff", "Changes", diff(mlir, &trace.optimized.text)),
        ("rules", "Rules that found new forms", rules(optimizer, report)),
    ];
    for (id, title, content) in sections.iter().filter(|(.., content)| !content.is_empty()) {
        _ = write!(page, "<section id=\"{id}\">\n<h2>{title}</h2>\n{content}</section>\n");
    }
    Ok((trace.optimized, page + "</body>\n</html>\n"))
}

fn functions(report: &Report) -> String {
    let saved = |function: &FunctionReport| function.before.cost - function.after.cost;
    let mut functions: Vec<_> = report.functions.iter().collect();
    functions.sort_by(|a, b| saved(b).total_cmp(&saved(a)));
    let mut table = String::from(
        "<table>\n<tr><th>function<th class=\"number\">ops<th class=\"number\">cost\
         <th class=\"number\">saved<th><th>search\n",
    );
    for function in functions.iter().take(MAX_FUNCTIONS) {
        let (before, after) = (function.before, function.after);
        let percent = if before.cost > 0.0 { 100.0 * saved(function) / before.cost } else { 0.0 };
        _ = writeln!(
            table,
            "<tr><td><code>@{}</code><td class=\"number\">{} → {}<td class=\"number\">{:.1} → {:.1}\
             <td class=\"number\">{percent:.0}%<td class=\"bar\"><div style=\"width: {:.0}%\"></div><td>{}",
            escaped(&function.name),
            before.ops,
            after.ops,
            before.cost,
            after.cost,
            percent.max(0.0),
            function.status(),
        );
    }
    table + "</table>\n" + &left_out(functions.len(), MAX_FUNCTIONS, "functions")
}

fn rules(optimizer: &Optimizer, report: &Report) -> String {
    let mut counts = BTreeMap::<&str, u64>::new();
    for (rule, &count) in report.functions.iter().flat_map(|function| &function.rules) {
        *counts.entry(rule).or_default() += u64::from(count);
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let row = |(name, count): (&str, u64)| {
        let reason = optimizer.rules().named(name).map(|rule| rule.reason());
        let reason =
            reason.unwrap_or("Two values take the same elements from the same sources.".into());
        let (name, reason) = (escaped(name), escaped(&reason));
        format!("<tr><td><code>{name}</code><td class=\"number\">{count}<td>{reason}\n")
    };
    match counts.into_iter().map(row).collect::<String>() {
        rows if rows.is_empty() => rows,
        rows => format!(
            "<table>\n<tr><th>rule<th class=\"number\">forms<th>why it holds\n{rows}</table>\n"
        ),
    }
}

fn diff(before: &str, after: &str) -> String {
    if before == after {
        return "<p>Nothing changed.</p>\n".into();
    }
    let diff = TextDiff::configure().algorithm(Algorithm::Patience).diff_lines(before, after);
    let mut lines = Vec::new();
    for hunk in diff.grouped_ops(2) {
        lines.push(format!("<span class=\"hunk\">line {}</span>", hunk[0].old_range().start + 1));
        for change in hunk.iter().flat_map(|op| diff.iter_changes(op)) {
            let (tag, sign) = match change.tag() {
                ChangeTag::Equal => ("span", ' '),
                ChangeTag::Delete => ("del", '-'),
                ChangeTag::Insert => ("ins", '+'),
            };
            lines.push(format!("<{tag}>{sign} {}</{tag}>", escaped(change.value().trim_end())));
        }
    }
    let shown = lines[..lines.len().min(MAX_DIFF_LINES)].concat();
    format!("<pre class=\"diff\">{shown}</pre>\n{}", left_out(lines.len(), MAX_DIFF_LINES, "lines"))
}

fn left_out(count: usize, limit: usize, what: &str) -> String {
    let more = count.checked_sub(limit).filter(|&more| more > 0);
    more.map(|more| format!("<p>{more} more {what} are left out.</p>\n")).unwrap_or_default()
}

/// Text that stays text in an element or a quoted attribute.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
