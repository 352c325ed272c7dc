//! Files of cases. Each case ends with what reading it must give, on lines that start with `//>`.
//!
//! Run with `BLESS=1` to rewrite those lines.

use crate::edits::renew_all;
use shapesat::ir::{BlockId, Function, ValueId};
use shapesat::text::{ReadOptions, read, write};

pub const SEPARATOR: &str = "\n// -----\n";

#[test]
fn structure() {
    check_file("structure.mlir");
}

#[test]
fn errors() {
    check_file("errors.mlir");
}

fn check_file(name: &str) {
    let path = format!("{}/tests/text/data/{name}", env!("CARGO_MANIFEST_DIR"));
    let file = std::fs::read_to_string(&path).unwrap();
    let mut blessed = Vec::new();
    for case in file.split(SEPARATOR) {
        let text = case.split("//>").next().unwrap();
        let lines = outcome(text);
        for variant in
            [text.replace('\n', "\r\n"), format!("\u{feff}{text}"), text.replace("  ", "\t\t")]
        {
            assert_eq!(outcome(&variant), lines, "{variant}");
        }
        blessed
            .push(lines.iter().fold(text.to_string(), |case, line| format!("{case}//> {line}\n")));
    }
    if std::env::var_os("BLESS").is_some() {
        return std::fs::write(path, blessed.join(SEPARATOR)).unwrap();
    }
    file.split(SEPARATOR).zip(blessed).for_each(|(case, found)| assert!(case == found, "{found}"));
}

fn outcome(text: &str) -> Vec<String> {
    let first_line = |message: String| message.lines().next().unwrap().replace("<input>:", "");
    let mut document = match read(text, &ReadOptions::default()) {
        Ok(document) => document,
        Err(error) => return vec![first_line(error.to_string())],
    };
    assert_eq!(write(text, &document.functions), text);
    let mut lines: Vec<_> =
        document.warnings.iter().map(|warning| first_line(warning.to_string())).collect();
    for function in &mut document.functions {
        lines.push(format!("@{} {:?}", function.name, function.version));
        function.body.iter().for_each(|&block| describe(text, function, block, "", &mut lines));
        renew_all(function, None);
    }
    let again = read(&write(text, &document.functions), &ReadOptions::default()).unwrap();
    assert_eq!(again.functions.len(), document.functions.len());
    lines
}

/// A line for the block and one for each op. An opaque op is marked `?`, or `?!` if it is not pure.
fn describe(
    text: &str,
    function: &Function,
    block: BlockId,
    indent: &str,
    lines: &mut Vec<String>,
) {
    let names = |values: &[ValueId]| {
        let name = |&value: &ValueId| {
            let member =
                function[value].member.map_or(String::new(), |member| format!("#{member}"));
            format!("{}{member}", &text[function[value].name.range()])
        };
        values.iter().map(name).collect::<Vec<_>>().join(" ")
    };
    lines.push(format!(
        "{indent}{:?}({})",
        function[block].scope,
        names(&function[block].arguments)
    ));
    for op in function[block].operations.iter().map(|&op| &function[op]) {
        let name = match op.opaque() {
            Some(opaque) => format!("{}{}", if opaque.pure { "?" } else { "?!" }, opaque.name),
            None => op.operator().unwrap().op().name().into(),
        };
        let results = if op.results.is_empty() {
            String::new()
        } else {
            format!(" -> ({})", names(&op.results))
        };
        lines.push(format!("{indent}  {name}({}){results}", names(&op.operands)));
        op.blocks()
            .for_each(|inner| describe(text, function, inner, &format!("{indent}    "), lines));
    }
}
