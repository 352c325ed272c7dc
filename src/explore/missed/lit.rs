//! Writes cases as a lit test. Each fails until the canonicalizer does what we do.

use super::Missed;
use rustc_hash::FxHashMap;

/// One lit test with a piece for each case, whose `CHECK` lines ask for the expected result.
pub fn lit_test(cases: &[Missed]) -> String {
    let pieces: Vec<String> = cases.iter().map(piece).collect();
    "// RUN: mlir-opt %s --split-input-file --canonicalize --cse | FileCheck %s\n\n".to_owned()
        + &pieces.join("\n// -----\n\n")
}

fn piece(case: &Missed) -> String {
    let times = if case.count == 1 { "once".into() } else { format!("{} times", case.count) };
    let comment = match &case.wrong {
        None => format!("A missed fold, seen {times}."),
        Some(verdict) => format!("A wrong fold, seen {times}. The result is {verdict}"),
    };
    let lines = comment.lines().map(String::from).chain(checks(&case.name, &case.expected));
    lines.map(|line| format!("// {line}\n")).collect::<String>() + &case.input
}

fn checks(name: &str, expected: &str) -> Vec<String> {
    let mut lines =
        expected.lines().map(str::trim).skip_while(|line| !line.starts_with("func.func"));
    let header = lines.next().and_then(|line| line.split_once('(')).map_or("", |(_, rest)| rest);
    let mut captures = FxHashMap::default();
    let mut checks = vec![
        format!("CHECK-LABEL: func.func @{name}("),
        format!("CHECK-SAME:    {}", pattern(header.trim_end_matches(" {"), &mut captures)),
    ];
    let mut body: Vec<&str> = lines.filter(|line| !line.is_empty()).collect();
    body.truncate(body.iter().rposition(|line| line.starts_with("return")).map_or(0, |at| at + 1));
    // The canonicalizer moves constants to the top, in an order of its own.
    let is_constant =
        |line: &&str| line.contains("= arith.constant ") || line.contains("= ub.poison ");
    let (constants, ops): (Vec<&str>, Vec<&str>) = body.into_iter().partition(is_constant);
    for line in &constants {
        checks.push(format!("CHECK-DAG:     {}", pattern(line, &mut captures)));
    }
    for (at, line) in ops.into_iter().enumerate() {
        let directive =
            if at == 0 && !constants.is_empty() { "CHECK:     " } else { "CHECK-NEXT:" };
        checks.push(format!("{directive}    {}", pattern(line, &mut captures)));
    }
    checks
}

/// A line as FileCheck matches it, whatever its values and aliases are called.
fn pattern<'t>(mut line: &'t str, captures: &mut FxHashMap<&'t str, String>) -> String {
    let mut pattern = String::new();
    while let Some(first) = line.chars().next() {
        let rest = &line[first.len_utf8()..];
        let after_name =
            rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_$.-".contains(c));
        let name = &rest[..rest.len() - after_name.len()];
        line = match first {
            '%' if !name.is_empty() => {
                let fresh = format!("V{}", captures.len());
                let capture = captures.entry(name).or_insert_with(|| fresh.clone());
                let definition = if *capture == fresh { ":[-a-zA-Z0-9_]+" } else { "" };
                pattern += &format!("%[[{capture}{definition}]]");
                after_name
            }
            '#' if name.starts_with("map") => {
                pattern += "#{{map[0-9]*}}";
                after_name
            }
            '[' | '{' if rest.starts_with(first) => {
                pattern += &format!("{{{{\\{first}}}}}");
                rest
            }
            _ => {
                pattern.push(first);
                rest
            }
        };
    }
    pattern
}
