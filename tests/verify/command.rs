//! `shapesat verify`, as a user runs it.

use crate::support::{Outcome, run};

fn function(body: &str) -> String {
    format!(
        "func.func @f(%x: vector<2xi8>) -> vector<2xi8> {{\n  %r = {body}\n  return %r : vector<2xi8>\n}}\n"
    )
}

fn shuffle(mask: &str) -> String {
    function(&format!("vector.shuffle %x, %x {mask} : vector<2xi8>, vector<2xi8>"))
}

fn verify(before: &str, after: &str, options: &[&str]) -> Outcome {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, before).unwrap();
    let arguments = [&["verify", file.path().to_str().unwrap(), "-"], options].concat();
    run(env!("CARGO_BIN_EXE_shapesat"), &arguments, after)
}

#[test]
fn confirms_with_status_0() {
    let outcome = verify(&shuffle("[1, 0]"), &shuffle("[3, 2]"), &[]);
    assert_eq!((outcome.status, &*outcome.stdout), (Some(0), "@f: equivalent, on every element\n"));
}

#[test]
fn refutes_with_status_1_and_a_counterexample() {
    let outcome = verify(&shuffle("[1, 0]"), &shuffle("[1, 1]"), &["--json"]);
    assert_eq!(outcome.status, Some(1));
    let rows: serde_json::Value = serde_json::from_str(&outcome.stdout).unwrap();
    let (row, detail) = (&rows[0], &rows[0]["detail"]);
    assert_eq!(
        [&row["function"], &row["verdict"], &detail["place"]],
        ["f", "different", "result 0"]
    );
    assert_eq!(detail["index"], serde_json::json!([1]));
    assert_eq!([&detail["before"]["source"], &detail["after"]["source"]], ["%x[0]", "%x[1]"]);
    assert_ne!(detail["before"]["value"], detail["after"]["value"]);
}

#[test]
fn says_what_stopped_it_with_status_3() {
    let outcome = verify(
        &shuffle("[1, 0]"),
        &function("\"my.swap\"(%x) : (vector<2xi8>) -> vector<2xi8>"),
        &[],
    );
    assert_eq!(outcome.status, Some(3));
    assert!(outcome.stdout.contains("`my.swap` on line 2"), "{}", outcome.stdout);
    assert_eq!(verify(&shuffle("[1, 0]"), "", &[]).status, Some(3));
    assert_eq!(verify("", "", &[]).status, Some(3));
}

#[test]
fn refuses_bad_input_with_status_2() {
    let outcome = verify(&shuffle("[1, 0]"), &shuffle("[1, 9]"), &[]);
    assert_eq!(outcome.status, Some(2));
    assert!(outcome.stderr.starts_with("<stdin>:2:"), "{}", outcome.stderr);
}

#[test]
fn pairs_the_pieces_of_split_files_in_order() {
    let file = |first, second| [shuffle(first), shuffle(second)].join("// -----\n");
    let outcome =
        verify(&file("[0, 0]", "[1, 1]"), &file("[2, 2]", "[0, 0]"), &["--split-input-file"]);
    assert!(
        outcome.stdout.starts_with("@f: equivalent, on every element\n@f: different"),
        "{}",
        outcome.stdout
    );
}
