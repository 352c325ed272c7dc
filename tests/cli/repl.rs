//! The `repl`, driven through its standard input.

use crate::{Folder, ROUND_TRIP, TWICE, assert_has, output, shapesat};
use serde_json::Value;

/// The answer to each command.
fn answers(commands: &[&str]) -> Vec<Value> {
    let printed = output(
        &["repl", "--json", "--target", "ops", "--disable", "origins"],
        &commands.join("\n"),
    );
    printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn one_rule_is_stepped_and_undone() {
    let commands = [
        TWICE,
        "step transpose-in-place",
        "step transpose-of-transpose",
        "forms %v1",
        "extract",
        "undo",
        "extract",
    ];
    let [loaded, idle, stepped, forms, better, _, again] = &answers(&commands)[..] else {
        panic!()
    };
    assert_eq!(
        (&loaded["cost"], &idle["nodes"], &stepped["nodes"]),
        (&2.0.into(), &3.into(), &4.into())
    );
    assert_eq!(forms[0]["forms"][1]["rule"], "transpose-of-transpose");
    assert_eq!(
        (&better["cost"], &better["verdict"]["verdict"]),
        (&1.0.into(), &"equivalent".into())
    );
    assert_eq!(again["lines"], loaded["lines"]);
}

#[test]
fn a_new_rule_leaves_earlier_steps_alone() {
    let rule = "(rule twice\n (math.absf (math.absf ?x))\n (math.absf ?x))";
    let answers = answers(&[
        "(math.absf (math.absf (x f32)))",
        "saturate",
        rule,
        "extract",
        "step",
        "extract",
        "undo",
        "undo",
        rule,
    ]);
    assert_eq!((&answers[3]["cost"], &answers[5]["cost"]), (&2.0.into(), &1.0.into()));
    assert_eq!(answers[8]["added"][0], "twice");
}

#[test]
fn extraction_follows_the_target_and_is_checked() {
    let folder = Folder::new();
    let target = "format = 1\nrules = []\n[costs]\ndefault = { each = 1 }\n\"arith.subi\" = { each = 0.5 }\n";
    let extract = format!("extract {}", folder.write("mine.toml", target));
    let wrong = "(rule wrong (arith.addi ?a ?b) (arith.subi ?a ?b))";
    let answers = answers(&["(arith.addi (a i8) (b i8))", wrong, "step", "extract", &extract]);
    assert_eq!(answers[3]["verdict"], Value::Null);
    assert_eq!(
        (&answers[4]["cost"], &answers[4]["verdict"]["verdict"]),
        (&0.5.into(), &"different".into())
    );
}

#[test]
fn equality_is_asked_of_the_rules_and_of_the_interpreter() {
    let folder = Folder::new();
    let load = format!("load {} @f", folder.write("in.mlir", ROUND_TRIP));
    let questions = [
        "equal %b x",
        "equal (arith.xori (i i8) (j i8)) (arith.xori j i)",
        "equal x (arith.negf x)",
    ];
    let answers = answers(&[&[&*load], &questions[..]].concat());
    let verdicts: Vec<_> = answers[1..]
        .iter()
        .map(|it| (it["by_rules"] == true, it["forwards"]["verdict"] == "equivalent"))
        .collect();
    assert_eq!(verdicts, [(true, true), (false, true), (false, false)]);
}

#[test]
fn a_mistake_is_told_and_the_session_goes_on() {
    let commands = [
        "step",
        "undo",
        TWICE,
        "stpe",
        "step nothing",
        "forms %z",
        "(rule bad ?x)",
        "equal x",
        "equal x %v1",
        "show",
    ];
    let outcome = shapesat(&["repl"], &commands.join("\n"));
    assert_eq!(
        (outcome.status, outcome.stderr.matches("error: ").count()),
        (Some(2), 8),
        "{}",
        outcome.stderr
    );
    assert_has(&outcome.stderr, "try `step [RULE]`");
    assert_eq!(outcome.stdout.matches("cost ").count(), 2);
}

#[test]
fn the_history_is_kept() {
    let folder = Folder::new();
    for command in ["step\n", "extract\n"] {
        output(&["repl", TWICE, "--history", &folder.path("history")], command);
    }
    assert_has(&folder.read("history"), "step\nextract\n");
}
