//! Checks the functions of `pairs/*.mlir` against their variants.
//!
//! A variant of `@f` is called `@f.proved`, `@f.sampled`, `@f.different` or `@f.unknown`, after the
//! verdict that it must get, perhaps with `_` and any word behind that.

use crate::support::compiled::functions;
use crate::support::{data_files, mlir_opt, project_path};
use shapesat::ir::{Family, Function, Op, Version};
use shapesat::verify::{Coverage, Verdict, check_files, check_functions};
use std::collections::BTreeSet;

pub fn files() -> impl Iterator<Item = (String, Vec<Function>)> {
    data_files("tests/verify/pairs", "mlir").into_iter().map(|path| {
        let text = std::fs::read_to_string(path).unwrap();
        let functions = functions(&text);
        (text, functions)
    })
}

#[test]
fn each_variant_gets_the_verdict_of_its_name() {
    let mut failures = Vec::new();
    for (text, functions) in files() {
        for variant in &functions {
            let Some((name, expected)) = variant.name.split_once('.') else { continue };
            let original = functions.iter().find(|function| function.name == name).unwrap();
            let verdict = check_functions((&text, original), (&text, variant));
            let found = match verdict {
                Verdict::Equivalent(Coverage::Exhaustive) => "proved",
                Verdict::Equivalent(Coverage::Sampled) => "sampled",
                Verdict::Different(_) => "different",
                Verdict::Unknown(_) => "unknown",
            };
            if expected.split('_').next() != Some(found) {
                failures.push(format!("@{}: {verdict}", variant.name));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// The elementwise ops are all run by `runner`.
#[test]
fn every_op_is_in_some_pair() {
    let mut seen = BTreeSet::new();
    for function in files().flat_map(|(_, functions)| functions) {
        for operator in function.operations.iter().filter_map(|operation| operation.operator()) {
            let body = operator.attr("body").body().map_or(&[][..], |body| body.nodes());
            seen.extend(body.iter().map(|node| node.op()).chain([operator.op()]));
        }
    }
    let is_missing = |op: &&Op| {
        !matches!(op.family(), Family::Structure | Family::Elementwise) && !seen.contains(op)
    };
    assert_eq!(Op::ALL.iter().filter(is_missing).collect::<Vec<_>>(), [&Op::Input; 0]);
}

#[test]
fn aliases_count_by_what_they_stand_for() {
    let file = |aliases: &str, used: &str| {
        format!(
            "{aliases}\nfunc.func @f(%i: index) -> index {{\n  %m = affine.min {used}(%i)\n  return %m : index\n}}"
        )
    };
    let (four, five) = ("affine_map<(d0) -> (d0, 4)>", "affine_map<(d0) -> (d0, 5)>");
    let before = file(&format!("#a = {four}"), "#a");
    let confirms = |after: String| {
        check_functions((&before, &functions(&before)[0]), (&after, &functions(&after)[0]))
            .is_equivalent()
    };
    assert!(confirms(file("", four)));
    assert!(confirms(file(&format!("#a = {five}\n#b = {four}"), "#b")));
    assert!(!confirms(file(&format!("#a = {five}"), "#a")));
}

#[test]
#[ignore = "needs mlir-opt-22"]
fn refutes_the_wrong_folds_of_mlir_22() {
    let before = std::fs::read_to_string(project_path("tests/verify/miscompiled.mlir")).unwrap();
    let after = mlir_opt(Version::V22, &["--canonicalize"], &before).unwrap();
    let verdicts = check_files((&before, &functions(&before)), (&after, &functions(&after)));
    assert_eq!(verdicts.len(), before.matches("func.func").count());
    for (name, verdict) in verdicts {
        assert!(matches!(verdict, Verdict::Different(_)), "@{name}: {verdict}");
    }
}
