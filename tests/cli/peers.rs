//! `compare` and `missed`, which run `mlir-opt`.

use crate::support::{self, project_path};
use crate::{BINARY, Folder, ROUND_TRIP, assert_has, json, options, output, refusal};
use shapesat::Optimizer;
use shapesat::explore::{Comparison, MissedFolds, Verified, lit_test, term};

/// Two shuffles of shuffles and one pair of transposes, among arithmetic.
const MISSED: &str = "(list
  (math.exp (vector.shuffle (vector.shuffle (a vector<4xf32>) a (list 3 1 2 0)) a (list 0 0 1)))
  (math.cos (vector.shuffle (vector.shuffle (b vector<8xf32>) b (list 7 1 2 0)) b (list 3 0 1)))
  (vector.transpose (vector.transpose (c vector<2x3xf32>) (list 1 0)) (list 1 0)))";

/// A stand-in for `mlir-opt` that folds nothing, and gets each subtraction wrong.
fn careless(flags: &[&str], mlir: &str) -> Result<String, String> {
    Ok(if flags.is_empty() { mlir.into() } else { mlir.replace("arith.subi", "arith.addi") })
}

#[test]
fn compare_says_when_mlir_opt_is_absent() {
    let folder = Folder::new();
    let file = folder.write("a,\"b|.mlir", ROUND_TRIP);
    let table = |format: &str| {
        let mut command = std::process::Command::new(BINARY);
        command
            .env("PATH", folder.path("empty"))
            .args(["compare", &file, "--target", "ops", "--format", format]);
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    };
    assert_has(&table("table"), "mlir-opt was not found");
    assert_has(&table("table"), "the default");
    assert_has(&table("csv"), "a,\"\"b|.mlir\",input,2,2,,,\n");
    assert_has(&table("markdown"), "b\\|.mlir | saturation | 0 | 0 | ");
    let rows: serde_json::Value = serde_json::from_str(&table("json")).unwrap();
    assert_eq!((&rows[1]["optimizer"], &rows[1]["verified"]), (&"greedy".into(), &"yes".into()));
    assert_has(
        &refusal(&["compare", &file, "--mlir-opt", &folder.path("absent")], ""),
        "cannot run",
    );
}

#[test]
fn compare_catches_a_wrong_result() {
    let mlir = term::parse("(arith.subi (a i8) (b i8))").unwrap().to_mlir();
    let contests =
        Comparison::new(&options("ops")).unwrap().run(&mlir, Some(&careless), 1).unwrap();
    let verified: Vec<_> = contests.iter().filter_map(|contest| contest.verified).collect();
    assert_eq!(verified, [[Verified::Yes; 4].as_slice(), &[Verified::No]].concat());
}

#[test]
fn missed_cases_are_small_distinct_and_in_order() {
    let optimizer = Optimizer::new(options("ops")).unwrap();
    let mut search = MissedFolds::new(&optimizer, &careless);
    for text in [MISSED, "(arith.muli (arith.subi (a i8) (b i8)) a)"] {
        search.search(&term::parse(text).unwrap().to_mlir()).unwrap();
    }
    let cases = search.finish();
    let found: Vec<_> =
        cases.iter().map(|case| (&*case.name, case.count, case.wrong.is_some())).collect();
    assert_eq!(found, [("shuffle", 2, false), ("subi", 1, true), ("transpose", 1, false)]);
    assert!(cases.iter().all(|case| !case.input.contains("math.") && !case.input.contains("muli")));
    assert_has(&lit_test(&cases), "// CHECK-NEXT:    return %[[V0]] : vector<2x3xf32>\n");
}

#[test]
#[ignore = "needs mlir-opt-22"]
fn compare_runs_mlir_opt() {
    let rows = json(&["compare", "-", "--mlir-opt", "mlir-opt-22"], ROUND_TRIP);
    let row = rows.as_array().unwrap().iter().find(|row| row["optimizer"] == "mlir-opt").unwrap();
    assert_eq!((&row["ops"], &row["verified"]), (&0.into(), &"yes".into()));
}

#[test]
#[ignore = "needs mlir-opt-22 and FileCheck-22"]
fn missed_cases_fail_upstream_and_pass_with_us() {
    let folder = Folder::new();
    let kernels =
        ["espcn", "transpose8"].map(|name| project_path(&format!("benches/kernels/{name}.mlir")));
    let [first, second] = kernels.each_ref().map(|path| path.to_str().unwrap());
    let test = output(&["missed", MISSED, first, second, "--mlir-opt", "mlir-opt-22"], "");
    assert!(!test.contains("vector<2x3xf32>"), "MLIR folds the transposes itself");
    let canonical =
        |mlir: &str| support::output_of("mlir-opt-22", &["--canonicalize", "--cse"], mlir);
    let pieces: Vec<&str> = test.split("// -----").collect();
    assert!(pieces.len() >= 2, "{test}");
    for piece in pieces {
        let check = |result: &str| {
            support::run("FileCheck-22", &[&folder.write("piece.mlir", piece)], result)
        };
        assert_eq!(check(&canonical(piece)).status, Some(1), "{piece}");
        let ours = support::output_of(
            "mlir-opt-22",
            &["--canonicalize=max-iterations=1 max-num-rewrites=0"],
            &output(&["opt"], &canonical(piece)),
        );
        assert_eq!(check(&ours).result(), Ok(String::new()), "{piece}");
    }
}

#[test]
fn compare_marks_what_opt_would_run() {
    for (target, strategy) in [("generic", "saturation-alone"), ("cpu", "saturation")] {
        let rows =
            Comparison::new(&options(target)).unwrap().run(crate::ROUND_TRIP, None, 1).unwrap();
        let marked: Vec<_> =
            rows.iter().filter(|row| row.is_default).map(|row| row.optimizer.name()).collect();
        assert_eq!(marked, [strategy]);
    }
}
