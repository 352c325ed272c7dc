//! `shapesat opt` as a well-behaved filter.

use crate::{BINARY, Folder, ROUND_TRIP, assert_has, output, refusal, shapesat};
use std::io::Write;
use std::process::{Command, Stdio};

const WRONG_RULE: &str = "(rule drop-shuffle (vector.shuffle ?x ?y ?mask) ?x)";
const REVERSED: &str = "func.func @f(%x: vector<2xi32>) -> vector<2xi32> {
  %a = arith.muli %x, %x : vector<2xi32>
  %b = vector.shuffle %a, %a [1, 0] : vector<2xi32>, vector<2xi32>
  return %b : vector<2xi32>
}
";

/// The text as an editor on Windows that indents with tabs would save it.
fn from_windows(text: &str) -> String {
    format!("\u{feff}{}", text.replace("  ", "\t").replace('\n', "\r\n"))
}

#[test]
fn bad_input_gets_its_line_and_a_caret() {
    for (old, new) in
        [("%a, [1, 0]", "%a, [1, 0"), ("%a, [1, 0]", "%q, [1, 0]"), ("%a, [1, 0]", "%a, [1, 1]")]
    {
        let input = ROUND_TRIP.replace(old, new);
        let message = refusal(&["opt"], &input);
        assert!(message.starts_with("<stdin>:3:"), "{message}");
        assert_has(&message, &format!("\n{}", &input.lines().nth(2).unwrap()[..40]));
        assert_eq!(message.lines().last().unwrap().trim(), "^");
    }
}

#[test]
fn bad_input_leaves_the_output_as_it_was() {
    let (folder, bad) = (Folder::new(), ROUND_TRIP.replace("%a, ", "%q, "));
    let (input, other) = (folder.write("in.mlir", &bad), folder.write("out.mlir", "precious"));
    for out in [&input, &other, &folder.path("new.mlir")] {
        assert_has(&refusal(&["opt", &input, "-o", out], ""), "in.mlir:3:");
    }
    assert_eq!((folder.read("in.mlir"), &*folder.read("out.mlir")), (bad, "precious"));
    assert!(!std::fs::exists(folder.path("new.mlir")).unwrap());
}

#[test]
fn a_file_can_be_optimized_in_place() {
    let folder = Folder::new();
    let file = folder.write("in.mlir", ROUND_TRIP);
    assert_eq!(output(&["opt", &file, "-o", &file], ""), "");
    assert_eq!(folder.read("in.mlir"), output(&["opt"], ROUND_TRIP));
    assert_has(&folder.read("in.mlir"), "{\n  return %x");
}

#[test]
fn what_is_not_text_is_named() {
    let folder = Folder::new();
    let bytecode = folder.write("in.mlirbc", b"ML\xefR\x0d\x00");
    assert_has(&refusal(&["opt", &bytecode], ""), &format!("`mlir-opt {bytecode} -o text.mlir`"));
    assert_has(
        &refusal(&["opt", &folder.write("latin.mlir", b"\n// \xe9")], ""),
        "latin.mlir:2:4:",
    );
    assert_has(&refusal(&["opt", &folder.path("absent.mlir")], ""), "cannot read");
}

#[test]
fn a_closed_pipe_is_no_error() {
    for command in ["opt", "explain", "graph"] {
        let mut child = Command::new(BINARY)
            .arg(command)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(ROUND_TRIP.as_bytes()).unwrap();
        let ended = child.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), &*ended.stderr), (Some(0), &[][..]), "{command}");
    }
}

#[test]
fn lit_options_take_one_dash_or_two() {
    let (input, one) = ([ROUND_TRIP; 2].join("// -----\n"), output(&["opt"], ROUND_TRIP));
    for dashes in ["-", "--"] {
        let [split, allow] =
            ["split-input-file", "allow-unregistered-dialect"].map(|it| dashes.to_owned() + it);
        assert_eq!(output(&["opt", &split, &allow], &input), [&*one; 2].join("// -----\n"));
    }
}

#[test]
fn the_report_and_the_stats_tell_each_function() {
    let folder = Folder::new();
    let arguments = ["opt", "--target", "ops", "--disable", "origins", "--stats", "--report"];
    let stats = shapesat(&[&arguments[..], &[&folder.path("r.json")]].concat(), ROUND_TRIP).stderr;
    let row: Vec<_> = stats.lines().nth(1).unwrap().split_whitespace().collect();
    assert_eq!(row, ["f", "2", "0", "2.0", "0.0", "saturated"]);
    let report: serde_json::Value = serde_json::from_str(&folder.read("r.json")).unwrap();
    let function = &report["functions"][0];
    assert_eq!((&report["format"], &function["name"]), (&1.into(), &"f".into()));
    assert_eq!(
        (&function["before"]["cost"], &function["after"]["cost"]),
        (&2.0.into(), &0.0.into())
    );
    assert_eq!(function["rules"]["transpose-of-transpose"], 1);
    assert_eq!(function["saturated"], true);
}

#[test]
fn a_wrong_rule_is_dropped_and_named_with_a_reproducer() {
    let folder = Folder::new();
    let rules = folder.write("mine.rules", WRONG_RULE);
    for strategy in ["saturation", "greedy"] {
        let outcome = shapesat(&["opt", "--rules", &rules, "--strategy", strategy], REVERSED);
        assert_eq!((outcome.status, &*outcome.stdout), (Some(0), REVERSED));
        assert_has(&outcome.stderr, "rule `drop-shuffle` gave a wrong result");
        let start = outcome.stderr.find("func.func @reproducer").unwrap();
        let reproducer = &outcome.stderr[start..outcome.stderr.find("\n}").unwrap() + 2];
        assert!(!reproducer.contains("arith.muli"), "{reproducer}");
        assert_has(&shapesat(&["opt", "--rules", &rules], reproducer).stderr, "`drop-shuffle`");
    }
    assert_has(
        &output(&["explain", "--rules", &rules], REVERSED),
        "dropped, as the check says different",
    );
}

#[test]
fn a_mistake_in_a_rule_file_has_its_line() {
    let (folder, text) = (Folder::new(), ";; Why.\n(rule mine\n  (vector.transpos ?x ?p)\n  ?x)\n");
    for (text, place) in [(text.into(), "mine.rules:3:3:"), (from_windows(text), "mine.rules:3:2:")]
    {
        let message = refusal(&["opt", "--rules", &folder.write("mine.rules", text)], ROUND_TRIP);
        assert_has(&message, place);
        assert_has(&message, "did you mean `vector.transpose`?");
    }
}

#[test]
fn files_from_windows_work_and_keep_their_look() {
    let folder = Folder::new();
    let rule = ";; Why.\n(rule twice\n  (vector.transpose (vector.transpose ?x ?p) ?p)\n  ?x)\n";
    let rules = folder.write("mine.rules", from_windows(rule));
    let target = "format = 1\nrules = [\n  \"splat\",\n]\n[costs]\ndefault = { each = 1 }\n";
    let target = folder.write("mine.toml", from_windows(target));
    let (input, bare) =
        (from_windows(ROUND_TRIP), ["opt", "--disable", "origins", "--target", &target]);
    assert_eq!(output(&bare, &input), input);
    let optimized = output(&[&bare[..], &["--rules", &rules]].concat(), &input);
    assert_eq!(optimized, from_windows(&output(&["opt"], ROUND_TRIP)));
    assert_has(
        &output(&["opt"], &from_windows(&format!("; Why.\n  {}\n", crate::TWICE))),
        "[1, 2, 0]",
    );
}
