//! Random programs of every family, for every built-in target.

#[path = "../text/edits.rs"]
mod edits;

use crate::flaws::{Flaw, examine, mlir, reproducer, verdict};
use crate::optimizers;
use rayon::prelude::*;
use shapesat::explore::generate::{Family, generate};
use shapesat::ir::{Term, Version};
use shapesat::text::{ReadOptions, print_term, read, write};
use shapesat::{Optimizer, Options};

fn programs(seeds: std::ops::Range<u64>) -> Vec<Term> {
    let of_seed =
        |seed| Family::ALL.map(|family| generate(family, seed, 4 + seed as usize % 4 * 2));
    seeds.flat_map(of_seed).collect()
}

#[test]
fn results_are_equivalent_no_costlier_and_final() {
    for (optimizer, first) in optimizers().iter().zip((0..).step_by(4)) {
        let programs = programs(first..first + 4);
        let changes = |program: &Term| match examine(optimizer, &mlir(program)) {
            Ok(result) => result.text != mlir(program),
            Err((Flaw::Undecided, _)) => false,
            Err((flaw, _)) => panic!("{}", reproducer(optimizer, program, flaw)),
        };
        let changed = programs.par_iter().filter(|program| changes(program)).count();
        assert!(2 * changed > programs.len(), "{}: {changed} changed", optimizer.target().name());
    }
}

#[test]
fn threads_change_nothing() {
    let functions = programs(100..103).into_iter().enumerate();
    let mut text: String = functions
        .map(|(n, program)| print_term(&program, &format!("f{n}"), Version::V22))
        .collect();
    // Only a large text is given to several threads.
    text += &"// padding\n".repeat(30_000);
    let run = |jobs| {
        let mut options = Options::default();
        options.jobs = jobs;
        let result = Optimizer::new(options).unwrap().optimize(&text).unwrap();
        (result.text, serde_json::to_string(&result.report).unwrap())
    };
    let alone = run(1);
    assert!(alone.0 != text);
    assert!(alone == run(2) && alone == run(5));
}

#[test]
fn a_round_that_ran_ahead_of_a_failed_check_leaves_no_trace() {
    let text = mlir(&generate(Family::Dag, 1, 200));
    for rule in ["", "(rule lazy (arith.addi ?x _) ?x) (rule idle (arith.addf ?x _) ?x)"] {
        let run = |jobs| {
            let mut options = Options::default();
            (options.jobs, options.rule_files) = (jobs, vec![("mine.rules".into(), rule.into())]);
            let result = Optimizer::new(options).unwrap().optimize(&text).unwrap();
            assert_eq!(result.report.functions[0].refuted > 0, !rule.is_empty());
            (result.text, serde_json::to_string(&result.report).unwrap())
        };
        assert_eq!(run(1), run(2));
    }
}

#[test]
fn custom_and_generic_form_give_equivalent_results() {
    let optimizer = Optimizer::new(Options::default()).unwrap();
    for custom in programs(200..203).iter().map(mlir) {
        let mut functions = read(&custom, &ReadOptions::default()).unwrap().functions;
        edits::renew_all(&mut functions[0], Some(true));
        let generic = write(&custom, &functions);
        assert_ne!(custom, generic);
        let [custom, generic] = [custom, generic].map(|text| optimizer.optimize(&text).unwrap());
        let both = format!("{}{}", custom.text, generic.text);
        assert_eq!(custom.report.after, generic.report.after, "{both}");
        assert!(verdict(&custom.text, &generic.text).unwrap().is_equivalent(), "{both}");
    }
}

#[test]
fn a_wrong_rule_is_a_flaw() {
    let optimizer = crate::with_only("(rule lazy (vector.transpose ?x _) ?x)").unwrap();
    let is_refuted =
        |program: &&Term| matches!(examine(&optimizer, &mlir(program)), Err((Flaw::Refuted, _)));
    let chains: Vec<_> = (0..40).map(|seed| generate(Family::Chain, seed, 8)).collect();
    let shown = reproducer(&optimizer, chains.iter().find(is_refuted).unwrap(), Flaw::Refuted);
    assert!(shown.contains("rule `lazy`"), "{shown}");
}

#[test]
#[ignore = "needs mlir-opt-22 and mlir-runner-22"]
fn mlir_runs_the_results_to_the_values_of_the_inputs() {
    let (programs, mut runs) = (programs(300..308), crate::real::Runs::default());
    // MLIR cannot run SPIR-V here.
    for optimizer in optimizers().iter().filter(|it| !it.target().name().starts_with("spirv")) {
        let result = |program| (program, optimizer.optimize(&mlir(program)).unwrap().text);
        runs.add(&programs.iter().map(result).collect::<Vec<_>>());
    }
    assert!(runs.failures.is_empty(), "{}", runs.failures.join("\n\n"));
    let others = runs.unsuited + runs.spoiled;
    assert!(runs.agreed > others, "{} ran, {others} did not", runs.agreed);
}
