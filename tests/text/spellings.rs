//! Every modelled op, in both forms and in every version.

use crate::edits::renew_all;
use crate::functions;
use shapesat::ir::{Family, Function, Op, Operator, Version};
use shapesat::text::{ReadOptions, read, write};
use std::collections::BTreeSet;
use std::io::{Seek, Write};
use std::process::Command;

const SAMPLES: &str = include_str!("data/ops.txt");

/// A function for each sample that `version` accepts. `exact` leaves out those that are respelled.
pub fn samples(version: Version, exact: bool) -> Vec<String> {
    let declarations = || SAMPLES.lines().filter(|line| line.starts_with('%'));
    let function = |(number, line): (usize, &str)| {
        let (versions, op) = line.split_once(if exact { &['|'][..] } else { &['|', '~'] })?;
        versions.split(' ').find(|stated| stated.parse() == Ok(version))?;
        let words: Vec<_> = op.split(|c: char| c != '%' && !c.is_alphanumeric()).collect();
        let is_used = |line: &&str| words.contains(&line.split(':').next().unwrap());
        let arguments: Vec<_> = declarations().filter(is_used).collect();
        Some(format!(
            "func.func @line{}({}) {{\n {op}\n  return\n}}\n",
            number + 1,
            arguments.join(", ")
        ))
    };
    SAMPLES.lines().enumerate().filter_map(function).collect()
}

fn read_as(text: &str, version: Version) -> Vec<Function> {
    let options = ReadOptions { version: Some(version), split: false };
    read(text, &options).unwrap_or_else(|error| panic!("{version:?}: {error}")).functions
}

fn reprint(text: &str, version: Version, generic: bool) -> String {
    let mut functions = read_as(text, version);
    functions.iter_mut().for_each(|function| renew_all(function, Some(generic)));
    write(text, &functions)
}

/// The modelled ops, each with the numbers of its operands.
fn meaning(function: &Function) -> Vec<(Operator, Vec<u32>)> {
    let modelled = function.operations.iter().filter_map(|op| Some((op.operator()?.clone(), op)));
    modelled
        .map(|(operator, op)| (operator, op.operands.iter().map(|value| value.0).collect()))
        .collect()
}

#[test]
fn every_op_is_read_back_from_both_forms() {
    let mut seen = BTreeSet::new();
    for version in Version::ALL {
        for text in samples(version, false) {
            let expected = meaning(&read_as(&text, version)[0]);
            assert_eq!(expected.len(), 1, "{text}");
            seen.insert(expected[0].0.op());
            expected[0]
                .0
                .attr("body")
                .body()
                .into_iter()
                .for_each(|body| seen.extend(body.nodes().iter().map(|node| node.op())));
            for generic in [false, true] {
                let printed = reprint(&text, version, generic);
                assert_eq!(meaning(&read_as(&printed, version)[0]), expected, "{printed}");
            }
        }
    }
    let missing =
        Op::ALL.iter().filter(|op| op.family() != Family::Structure && !seen.contains(op));
    assert_eq!(missing.collect::<Vec<_>>(), [] as [&Op; 0]);
}

#[test]
fn versions_are_inferred_from_spellings() {
    for version in Version::ALL {
        let text = samples(version, false).concat();
        assert_eq!(functions(&text)[0].version, version);
        assert_eq!(functions(&reprint(&text, version, false))[0].version, version);
    }
}

#[test]
fn a_sign_in_the_last_of_many_functions_counts_for_all() {
    let function = |n, op| format!("func.func @f{n}(%x: f32) {{ %y = {op} %x : f32 return }}\n");
    let plain: String = (0..200).map(|n| function(n, "arith.negf")).collect();
    let found = functions(&(plain + &function(200, "math.abs")));
    assert_eq!(found.iter().filter(|function| function.version == Version::V15).count(), 201);
}

#[test]
fn pieces_have_their_own_aliases_and_versions() {
    let piece = |ty, op| format!("!t = {ty}\nfunc.func @f(%x: !t) {{ %y = {op} %x : !t return }}");
    let text = format!("{} // ------ cut\n{}", piece("f32", "math.abs"), piece("f16", "math.absf"));
    let found =
        read(&text, &ReadOptions { split: true, ..ReadOptions::default() }).unwrap().functions;
    let summary = |function: &Function| {
        (function.version, function.values[0].ty.clone().unwrap().to_string())
    };
    assert_eq!(summary(&found[0]), (Version::V15, "f32".into()));
    assert_eq!(summary(&found[1]), (Version::V22, "f16".into()));
    assert!(read(&text, &ReadOptions::default()).is_err());
}

fn run(tool: &str, flags: &[&str], text: &str) -> String {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(text.as_bytes()).and_then(|()| input.rewind()).unwrap();
    let output = Command::new(tool).args(flags).stdin(input).output().expect(tool);
    assert!(output.status.success(), "{tool}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The tool takes what we print for the same module, and we read what it prints as the same ops.
fn agree_with(tool: &str, version: Version) {
    let text = samples(version, true).concat();
    let normal = |text: &str| run(tool, &["--mlir-print-local-scope"], text);
    let expected = normal(&text);
    for generic in [false, true] {
        run(tool, &[], &reprint(&samples(version, false).concat(), version, generic));
        let printed = normal(&reprint(&text, version, generic));
        expected
            .lines()
            .zip(printed.lines())
            .for_each(|(expected, printed)| assert_eq!(printed, expected));
    }
    let ops = |text: &str| -> Vec<_> {
        let ops = |function| {
            meaning(function).into_iter().map(|(operator, operands)| (operator.op(), operands))
        };
        read_as(text, version).iter().flat_map(ops).collect()
    };
    for flags in
        [&["--mlir-print-debuginfo"][..], &["--mlir-print-debuginfo", "--mlir-print-op-generic"]]
    {
        let theirs = run(tool, flags, &text);
        assert_eq!(functions(&theirs)[0].version, version);
        assert_eq!(ops(&theirs).len(), ops(&text).len());
        ops(&theirs)
            .into_iter()
            .zip(ops(&text))
            .for_each(|(theirs, ours)| assert_eq!(theirs, ours));
        let printed = normal(&reprint(&theirs, version, false));
        expected
            .lines()
            .zip(printed.lines())
            .for_each(|(expected, printed)| assert_eq!(printed, expected));
    }
}

#[test]
#[ignore = "needs mlir-opt-15"]
fn mlir_15_agrees() {
    agree_with("mlir-opt-15", Version::V15);
}

#[test]
#[ignore = "needs mlir-opt-19"]
fn mlir_19_agrees() {
    agree_with("mlir-opt-19", Version::V19);
}

#[test]
#[ignore = "needs mlir-opt-22"]
fn mlir_22_agrees() {
    agree_with("mlir-opt-22", Version::V22);
}

#[test]
#[ignore = "needs iree-opt"]
fn iree_agrees() {
    agree_with("iree-opt", Version::V24);
}
