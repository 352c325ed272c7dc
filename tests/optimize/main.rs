//! Runs every `.mlir` file under `cases/`. Adding a test needs no Rust.
//!
//! A file holds cases, separated by `// -----`. Comments in a case say what must come of it:
//!
//! | comment | meaning |
//! |---|---|
//! | `// OPTIONS: --target ops --disable origins` | for this case and the following ones; also `--mlir-version` |
//! | `// FIRES: rule...` | these rules find a new form |
//! | `// SILENT: rule...` | these do not |
//! | `// OPS: op...` | the result's modelled ops, in order, constants aside |
//! | `// CHECK: text`, `// CHECK-NOT: text` | the result has these texts, in order; has not |
//! | `// UNCHANGED` | the result is the input |
//!
//! Every result must also be equivalent to its input and be left alone by a second run.

#[path = "../support/mod.rs"]
mod support;

use shapesat::ir::Family;
use shapesat::rules::RuleSet;
use shapesat::text::{ReadOptions, read};
use shapesat::verify::{Verdict, check_functions};
use shapesat::{Optimized, Optimizer, Options, Target};
use std::collections::{BTreeSet, HashMap};

struct Case {
    place: String,
    options: String,
    text: String,
}

/// The cases of all files, or of those whose path holds the value of `SHAPESAT_CASES`.
fn cases() -> Vec<Case> {
    let (filter, mut cases) = (std::env::var("SHAPESAT_CASES").unwrap_or_default(), Vec::new());
    for path in support::data_files("tests/optimize/cases", "mlir") {
        let (mut options, mut line) = (String::new(), 1);
        let file = std::fs::read_to_string(&path).unwrap();
        for text in file.split("// -----").filter(|_| path.to_string_lossy().contains(&filter)) {
            options = directives(text, "OPTIONS:").last().map_or(options, String::from);
            cases.push(Case {
                place: format!("{}:{line}", path.display()),
                options: options.clone(),
                text: text.into(),
            });
            line += text.matches('\n').count();
        }
    }
    assert!(!cases.is_empty(), "no case was found");
    cases
}

fn directives<'a>(text: &'a str, name: &'a str) -> impl Iterator<Item = &'a str> {
    text.lines()
        .filter_map(move |line| Some(line.trim().strip_prefix("// ")?.strip_prefix(name)?.trim()))
}

fn options(words: &str) -> Options {
    let mut options = Options::default();
    for pair in words.split_whitespace().collect::<Vec<_>>().chunks(2) {
        match pair {
            ["--target", name] => options.target = Target::built_in(name).unwrap(),
            ["--disable", name] => options.disabled.push(name.to_string()),
            ["--mlir-version", number] => options.version = Some(number.parse().unwrap()),
            _ => panic!("unknown options {pair:?}"),
        }
    }
    options
}

/// Each case with the optimizer for its options.
fn for_each_case(mut visit: impl FnMut(&Case, &Optimizer)) {
    let mut optimizers = HashMap::new();
    for case in cases() {
        visit(
            &case,
            optimizers
                .entry(case.options.clone())
                .or_insert_with(|| Optimizer::new(options(&case.options)).unwrap()),
        );
    }
}

fn check(case: &Case, optimizer: &Optimizer, result: &Optimized) -> Result<(), String> {
    let require = |holds: bool, message: String| if holds { Ok(()) } else { Err(message) };
    let words = |name| directives(&case.text, name).flat_map(str::split_whitespace);
    let expectations = ["FIRES:", "SILENT:", "OPS:", "CHECK:", "CHECK-NOT:", "UNCHANGED"];
    require(
        expectations.iter().any(|name| directives(&case.text, name).next().is_some()),
        "the case expects nothing".into(),
    )?;
    let reports = &result.report.functions;
    require(!reports.is_empty(), "no function was read".into())?;
    let unconfirmed = reports.iter().any(|function| function.refuted + function.undecided > 0);
    require(
        !unconfirmed,
        format!("a replacement was not confirmed: {:#?}", result.report.warnings),
    )?;

    let fired = |rule: &str| reports.iter().any(|function| function.rules.contains_key(rule));
    for rule in words("FIRES:") {
        require(fired(rule), format!("`{rule}` did not fire"))?;
    }
    for rule in words("SILENT:") {
        require(
            optimizer.rules().rules().iter().any(|known| known.name() == rule),
            format!("there is no rule `{rule}`"),
        )?;
        require(!fired(rule), format!("`{rule}` fired"))?;
    }
    require(
        directives(&case.text, "UNCHANGED").next().is_none() || result.text == case.text,
        "the input was changed".into(),
    )?;

    let code: Vec<_> =
        result.text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = code.join("\n");
    directives(&case.text, "CHECK:")
        .try_fold(&code[..], |rest, text| Some(rest.split_once(text)?.1))
        .ok_or("a CHECK line was not found")?;
    for text in directives(&case.text, "CHECK-NOT:") {
        require(!code.contains(text), format!("`{text}` was found"))?;
    }

    let reading = ReadOptions { version: options(&case.options).version, split: false };
    let functions = |text| {
        read(text, &reading).map(|document| document.functions).map_err(|error| error.to_string())
    };
    let (before, after) = (functions(&case.text)?, functions(&result.text)?);
    let operators = after
        .iter()
        .flat_map(|function| &function.operations)
        .filter_map(|operation| operation.operator());
    let ops: Vec<_> = operators
        .map(|operator| operator.op())
        .filter(|op| op.family() != Family::Constant)
        .map(|op| op.name())
        .collect();
    require(
        directives(&case.text, "OPS:").next().is_none() || ops == words("OPS:").collect::<Vec<_>>(),
        format!("the ops are {ops:?}"),
    )?;
    for (before, after) in before.iter().zip(&after) {
        let verdict = check_functions((&case.text, before), (&result.text, after));
        require(matches!(verdict, Verdict::Equivalent(_)), format!("@{}: {verdict}", before.name))?;
    }
    let again = optimizer.optimize(&result.text).map_err(|error| error.to_string())?;
    require(again.text == result.text, format!("a second run gave:\n{}", again.text))
}

#[test]
fn every_case_gives_what_it_expects() {
    let mut failures = Vec::new();
    for_each_case(|case, optimizer| match optimizer.optimize(&case.text) {
        Err(error) => failures.push(format!("{}: {error}", case.place)),
        Ok(result) => failures.extend(
            check(case, optimizer, &result)
                .err()
                .map(|message| format!("{}: {message}\n{}", case.place, result.text)),
        ),
    });
    assert!(failures.is_empty(), "{} cases failed:\n{}", failures.len(), failures.join("\n"));
}

#[test]
fn every_built_in_rule_has_a_case_in_which_it_fires() {
    let (cases, rules) = (cases(), RuleSet::built_in(RuleSet::built_in_families()).unwrap());
    let tested: BTreeSet<_> = cases
        .iter()
        .flat_map(|case| directives(&case.text, "FIRES:"))
        .flat_map(str::split_whitespace)
        .collect();
    let untested: Vec<_> = rules
        .rules()
        .iter()
        .map(|rule| rule.name())
        .filter(|name| !tested.contains(name))
        .collect();
    assert!(untested.is_empty(), "no case says FIRES for {untested:?}");
}

#[test]
#[ignore = "needs mlir-opt 15, 19 and 22"]
fn mlir_accepts_every_input_and_result() {
    let mut texts = HashMap::<_, Vec<_>>::new();
    for_each_case(|case, optimizer| {
        let version = options(&case.options).version.unwrap_or_default();
        let result = optimizer.optimize(&case.text).unwrap().text;
        texts.entry(version).or_default().extend([case.text.clone(), result]);
    });
    for (version, texts) in texts {
        for (text, complaint) in texts.iter().zip(support::complaints(version, &texts)) {
            assert_eq!(complaint, None, "{text}");
        }
    }
}
