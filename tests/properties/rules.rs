//! The rule checker passes every built-in rule and catches wrong ones; discovery finds gaps.

use crate::support::run;
use rayon::prelude::*;
use shapesat::explore::check::{Effort, Outcome, RuleChecker};
use shapesat::explore::discover::{Scope, discover};
use shapesat::ir::Op;
use shapesat::rules::RuleSet;
use shapesat::{Optimizer, Options};

const SHAPESAT: &str = env!("CARGO_BIN_EXE_shapesat");

#[test]
fn every_built_in_rule_fires_and_holds() {
    let outcome = run(SHAPESAT, &["rules", "check", "--instances", "10"], "");
    assert_eq!(outcome.status, Some(0), "{}{}", outcome.stdout, outcome.stderr);
}

/// Right rules. Each is followed by changes that make it wrong, and by a text that the
/// counterexample must hold.
const MUTANTS: &[(&str, &[[&str; 3]])] = &[
    (
        "(rule r (vector.transpose (vector.transpose ?x ?p) ?q) (vector.transpose ?x (permute ?p ?q)))",
        &[["?p ?q)))", "?q ?p)))", "vector<2x2x2xf32>"]],
    ),
    (
        "(rule r (vector.transpose ?x ?p) (when (keeps-order ?x ?p)) (vector.shape_cast ?x))",
        &[
            ["(when (keeps-order ?x ?p))", "", "vector<2x2xf32>"],
            ["(keeps-order ?x ?p)", "(= (base-size (nth (shape ?x) 0)) 1) ) (when (= (rank ?x) 2)", "<[1]x"],
        ],
    ),
    (
        "(refinement r (vector.extract (vector.insert ?v _ ?p) ?q) (when (= ?p ?q)) ?v)",
        &[["(when (= ?p ?q))", "", "vector.insert"], ["refinement", "rule", "vector.insert"]],
    ),
    (
        "(refinement r (vector.shuffle ?a _ ?mask)
           (when (all (list ?pick ?at) (zip ?mask (range 0 (length ?mask))) (or (= ?pick -1) (= ?pick ?at))))
           ?a)",
        &[["refinement", "rule", "-1]"], ["?a _", "_ ?a", "vector.shuffle"]],
    ),
    (
        "(refinement r (vector.bitcast (vector.bitcast ?x)) ?x)",
        &[["refinement", "rule", "vector.bitcast"]],
    ),
    (
        "(rule r (vector.extract_strided_slice (vector.extract_strided_slice ?x ?a _) ?b ?sizes)
           (vector.extract_strided_slice ?x (add-lists ?a ?b) ?sizes))",
        &[["add-lists", "subtract-lists", "offsets = [1]"], ["(add-lists ?a ?b)", "?b", "offsets = [1]"]],
    ),
    (
        "(rule r (tensor.extract_slice ?x ?offsets _ ?strides)
           (when (is-static (shape ?x))) (when (= ?offsets (zeros (rank ?x)))) (when (= ?strides (ones (rank ?x))))
           ?x)",
        &[["(when (is-static (shape ?x)))", "", "tensor<?x"]],
    ),
    (
        "(rule r (memref.load ?m ?i (observed (memref.store ?v ?n ?j ...)) ...) (when (= ?m ?n)) (when (= ?i ?j)) ?v)",
        &[["(when (= ?i ?j))", "", "memref.store"], ["(when (= ?m ?n))", "", "memref.store"]],
    ),
    (
        "(rule r (memref.store ?v ?m ?i (memref.store _ ?m ?j ?state ...) ...) (when (= ?i ?j)) (memref.store ?v ?m ?i ?state))",
        &[["(when (= ?i ?j))", "", "memref.store"]],
    ),
    (
        "(spelling r (each (list ?a ?b ?mask) (halves sources)) (vector.shuffle ?a ?b ?mask))",
        &[["(vector.shuffle ?a ?b", "(vector.shuffle ?b ?a", "vector."]],
    ),
];

fn outcome(text: &str) -> Outcome {
    let mut rules = RuleSet::built_in(["routes"]).unwrap();
    rules.add("mine.rules", text).unwrap();
    let mut checker = RuleChecker::new(&rules).unwrap();
    checker.effort = Effort { instances: 400, seed: 1 };
    checker.check(rules.named("r").unwrap()).outcome
}

#[test]
fn a_dropped_guard_a_swapped_index_and_a_false_equality_are_caught() {
    MUTANTS.par_iter().for_each(|(right, changes)| {
        let found = outcome(right);
        assert!(matches!(found, Outcome::Passed), "{right}: {found:#?}");
        for [old, new, shown] in *changes {
            let mutant = right.replace(old, new);
            let Outcome::Wrong(wrong) = outcome(&mutant) else { panic!("not caught: {mutant}") };
            assert!(wrong.before.contains(shown), "{mutant}\n{}", wrong.before);
            assert_eq!(wrong.only_refines, *old == "refinement", "{mutant}\n{}", wrong.before);
        }
    });
}

#[test]
fn a_near_miss_of_an_example_is_caught() {
    let only_even_lanes_checked = "(spelling r (let (list ?a ?b) (sources))
        (when (contains (source-positions ?self) (list 0 2 4))) (vector.interleave ?a ?b))";
    let example = "func.func @r(%a: vector<3xf32>, %b: vector<3xf32>) -> vector<6xf32> {
        %0 = vector.shuffle %a, %b [0, 3, 1, 4, 2, 5] : vector<3xf32>, vector<3xf32>
        return %0 : vector<6xf32>
    }";
    let mut rules = RuleSet::built_in([]).unwrap();
    rules.add("mine.rules", only_even_lanes_checked).unwrap();
    let mut checker = RuleChecker::new(&rules).unwrap();
    checker.add_examples(example).unwrap();
    let found = checker.check(rules.named("r").unwrap()).outcome;
    assert!(matches!(found, Outcome::Wrong(_)), "{found:#?}");
}

#[test]
fn a_rule_that_never_fires_fails_until_it_has_an_example() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, text: &str| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).display().to_string()
    };
    let rules =
        file("mine.rules", "(rule rare (vector.shape_cast ?x) (when (= (count ?x) 977)) ?x)");
    let example = "func.func @rare(%x: vector<977xf32>) -> vector<977xf32> {
      %y = vector.shape_cast %x : vector<977xf32> to vector<977xf32>
      return %y : vector<977xf32>\n}";
    let check = |more: &[&str]| {
        let arguments = [&["rules", "check", &rules, "--instances", "9", "--json"], more].concat();
        let outcome = run(SHAPESAT, &arguments, "");
        let json: serde_json::Value = serde_json::from_str(&outcome.stdout).unwrap();
        (outcome.status, json[0]["outcome"].as_str().unwrap().to_string())
    };
    assert_eq!(check(&[]), (Some(1), "never_fired".into()));
    assert_eq!(check(&["--examples", &file("mine.mlir", example)]), (Some(0), "passed".into()));
}

#[test]
fn an_example_shows_what_a_rule_is_about() {
    let rules = RuleSet::built_in(["transpose"]).unwrap();
    let rule = rules.named("transpose-of-transpose").unwrap();
    let example = RuleChecker::new(&rules).unwrap().example(rule).unwrap();
    let counts = [&example.before, &example.after].map(|text| text.matches("transpose").count());
    assert!(counts[0] == 2 && counts[1] < 2 && !example.before.contains("1x"), "{example:?}");
}

#[test]
fn discovery_finds_the_gap_that_a_missing_rule_leaves() {
    let scope = Scope { ops: vec![Op::Transpose], rank: 3, dim: 2, ..Scope::default() };
    let gaps = |disabled: &[&str]| {
        let mut options = Options::for_target(shapesat::Target::built_in("ops").unwrap());
        options.disabled = disabled.iter().map(|name| name.to_string()).collect();
        let found = discover(&Optimizer::new(options).unwrap(), &scope, |_| {}).unwrap();
        assert!(found.reducible > 100);
        found.gaps.into_iter().map(|gap| (gap.ops.len(), gap.cheaper_ops.len())).collect::<Vec<_>>()
    };
    assert_eq!(gaps(&[]), []);
    assert!(gaps(&["origins", "transpose-of-transpose"]).contains(&(2, 1)));
}

#[test]
fn discovery_finds_no_gap_in_the_built_in_rules() {
    let options = Options::for_target(shapesat::Target::built_in("ops").unwrap());
    let scope = Scope { chains: 100, ..Scope::default() };
    let found = discover(&Optimizer::new(options).unwrap(), &scope, |_| {}).unwrap();
    assert!(found.reducible > 1000);
    assert!(found.gaps.is_empty(), "{:#?}", found.gaps);
}

#[test]
fn the_lean_search_misses_no_shorter_chain_of_vector_ops() {
    let mut scope = Scope { chains: 300, ..Scope::default() };
    scope.ops.retain(|op| op.name().starts_with("vector."));
    let found = discover(&Optimizer::new(Options::default()).unwrap(), &scope, |_| {}).unwrap();
    assert!(found.reducible > 1000);
    let shorter: Vec<_> = found.gaps.iter().filter(|gap| gap.shorter).collect();
    assert!(shorter.is_empty(), "{shorter:#?}");
}
