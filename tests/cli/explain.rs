//! The steps of `explain`, and each answer of `--why-not`.

use crate::{Folder, TWICE, assert_has, json, options, output, programs};
use shapesat::Optimizer;
use shapesat::explore::{Outcome, explain, why_not};

#[test]
fn every_gain_has_named_steps() {
    let (optimizer, mut explained) = (Optimizer::new(options("ops")).unwrap(), 0);
    for (label, mlir) in programs(4, 10) {
        let function = explain(&optimizer, &mlir, None).unwrap().remove(0);
        for island in &function.islands {
            let Some(result) = &island.result else { continue };
            assert!(result.cost <= island.input.cost, "{label}");
            for step in island.steps.as_ref().expect(&label) {
                assert!(step.rule == "same-origin" || optimizer.rules().named(&step.rule).is_ok());
                explained += 1;
            }
            assert!(island.runners_up.iter().all(|other| other.cost >= result.cost), "{label}");
        }
        let last = function.islands.last().unwrap();
        assert_eq!(
            last.result.as_ref().unwrap_or(&last.input).cost,
            function.after.cost,
            "{label}"
        );
    }
    assert!(explained > 30, "{explained}");
}

#[test]
fn steps_go_from_the_input_to_the_result() {
    let thrice = format!("(arith.negf (vector.transpose {TWICE} (list 2 0 1)))");
    let island = &json(&["explain", &thrice, "--disable", "origins"], "")[0]["islands"][0];
    let steps = island["steps"].as_array().unwrap();
    assert!(!steps.is_empty() && steps.iter().all(|step| step["rule"] == "transpose-of-transpose"));
    assert_eq!(steps.last().unwrap()["after"][0], "%v2 = %x");
    assert_eq!(island["result"]["lines"][0], "%v3 = arith.negf %x : vector<2x3x4xf32>");
}

#[test]
fn a_long_chain_is_explained_without_its_steps() {
    let turn = |at| format!("(let v{} (arith.negf (vector.transpose v{at} (list 1 0))))", at + 1);
    let chain = format!(
        "(do (let v0 (x vector<2x2xf32>)) {} v600)",
        (0..600).map(turn).collect::<String>()
    );
    let mlir = shapesat::explore::term::parse(&chain).unwrap().to_mlir();
    let island =
        &explain(&Optimizer::new(options("ops")).unwrap(), &mlir, None).unwrap()[0].islands[0];
    assert!(island.steps.is_none() && island.result.is_some());
}

#[test]
fn why_not_names_the_part_and_its_values() {
    let folder = Folder::new();
    let answer = |rule: &str| {
        let rules = folder.write("mine.rules", format!("(rule mine {rule})"));
        let text = output(
            &["explain", TWICE, "--target", "ops", "--rules", &rules, "--why-not", "mine"],
            "",
        );
        text[text.find("@term: %v1").unwrap_or(0)..].to_owned()
    };
    let nested = "(vector.transpose (vector.transpose ?x ?p) ?q)";
    for (rule, expected) in [
        ("(vector.bitcast ?x) ?x".into(), "there is no vector.bitcast, which `mine` starts with"),
        (
            "(vector.transpose (vector.broadcast ?x) _) ?x".into(),
            "(vector.broadcast ?x) does not match %v0",
        ),
        (
            "(vector.transpose (vector.transpose ?x (list 1 0 3)) _) ?x".into(),
            "pattern 3 does not match 2",
        ),
        (
            "(vector.transpose (vector.transpose ?x ?p) ?p) ?x".into(),
            "?p does not match [0, 2, 1]\n    ?p = [1, 0, 2]",
        ),
        (
            format!("{nested} (when (and (= ?p ?p) (= (rank ?x) 2))) ?x"),
            "(when (= (rank ?x) 2)) fails",
        ),
        (
            format!("{nested} (when (= (rank ?x) 2)) ?x"),
            "?x = %x : vector<2x3x4xf32>\n    (rank ?x) = 3",
        ),
        (format!("{nested} (let ?n (nth ?p 7)) ?x"), "(nth ?p 7) = no value"),
        (format!("{nested} (unless true) ?x"), "the guard (unless true) fails"),
        (
            format!("{nested} ?x"),
            "its type = vector<2x3x4xf32>\n    the type needed = vector<3x4x2xf32>",
        ),
        (
            format!("{nested} (vector.transpose ?x ?q)"),
            "cannot build vector.transpose to vector<3x4x2xf32>: ",
        ),
        (
            format!("{nested} (vector.transpose ?x (permute ?p ?q))"),
            "it applies, and its form is chosen",
        ),
    ] {
        assert_has(&answer(&rule), expected);
    }
}

#[test]
fn why_not_knows_spellings_and_switches() {
    assert_has(&output(&["explain", TWICE, "--why-not", "all-poison"], ""), "the guard (when ");
    assert_has(&output(&["explain", TWICE, "--why-not", "slice-then-transpose"], ""), "it applies");
    let disabled =
        output(&["explain", TWICE, "--why-not", "all-poison", "--disable", "gathers"], "");
    assert_eq!(disabled, "`all-poison` is disabled\n");
}

#[test]
fn why_not_agrees_that_a_rule_which_fired_applies() {
    let (optimizer, mut asked) = (Optimizer::new(options("ops")).unwrap(), 0);
    for (label, mlir) in programs(1, 6) {
        let function = explain(&optimizer, &mlir, None).unwrap().remove(0);
        let steps = function.islands[0].steps.iter().flatten();
        let is_identity = |rule: &&str| {
            optimizer.rules().named(rule).is_ok_and(|it| it.text().starts_with("(rule"))
        };
        for rule in steps.map(|step| &*step.rule).filter(is_identity).take(2) {
            let attempts = why_not(&optimizer, &mlir, None, rule).unwrap().attempts;
            assert!(
                attempts.iter().any(|it| matches!(it.outcome, Outcome::Applies { .. })),
                "{label}: {rule}"
            );
            asked += 1;
        }
    }
    assert!(asked > 0);
}
