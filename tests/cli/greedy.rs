//! The greedy driver: right, at a fixpoint, with one form per value, and never ahead of saturation.

use crate::{assert_has, options, output, programs};
use shapesat::explore::term;
use shapesat::{Optimizer, Options, Order, Strategy, Target};

const GREEDY: [Strategy; 2] = [Strategy::Greedy(Order::TopDown), Strategy::Greedy(Order::BottomUp)];

fn optimizer(mut options: Options, strategy: Strategy) -> Optimizer {
    options.strategy = strategy;
    Optimizer::new(options).unwrap()
}

#[test]
fn it_only_gains_and_ends_at_a_fixpoint() {
    for (target, strategy) in [("ops", GREEDY[0]), ("ops", GREEDY[1]), ("generic", GREEDY[0])] {
        let (greedy, mut gained) = (optimizer(options(target), strategy), 0);
        for (label, mlir) in programs(3, 10) {
            let once = greedy.optimize(&mlir).unwrap();
            let report = &once.report.functions[0];
            assert!(
                report.refuted == 0 && report.after.cost <= report.before.cost,
                "{label}: {report:?}"
            );
            assert_eq!(greedy.optimize(&once.text).unwrap().text, once.text, "{label}");
            gained += usize::from(report.after.cost < report.before.cost);
        }
        assert!(gained >= 12, "{target}: {gained}");
    }
}

#[test]
fn it_uses_identities_and_spellings() {
    let mlir = term::parse(crate::TWICE).unwrap().to_mlir();
    for (strategy, disabled) in
        GREEDY.into_iter().flat_map(|it| [(it, "origins"), (it, "transpose")])
    {
        let mut options = options("ops");
        options.disabled.push(disabled.into());
        assert_eq!(optimizer(options, strategy).optimize(&mlir).unwrap().report.after.ops, 1);
    }
}

#[test]
fn only_saturation_passes_through_a_form_that_is_no_cheaper() {
    let rules = "(rule commute (arith.xori ?a ?b) (arith.xori ?b ?a))
                 (rule cancel (arith.xori (arith.xori ?a ?b) ?b) ?a)";
    let mlir = term::parse("(arith.xori (b i32) (arith.xori (a i32) b))").unwrap().to_mlir();
    let ops = |strategy| {
        let bare = "format = 1\nrules = []\n[costs]\ndefault = { each = 1 }";
        let mut options = Options::for_target(Target::parse("bare.toml", bare).unwrap());
        options.rule_files.push(("xor.rules".into(), rules.into()));
        optimizer(options, strategy).optimize(&mlir).unwrap().report.after.ops
    };
    assert_eq!([GREEDY[0], GREEDY[1], Strategy::SaturationAlone].map(ops), [2, 2, 0]);
}

#[test]
fn a_shared_value_is_paid_for_once() {
    // Folding the pair would trade one transpose for another, as the inner one stays.
    let both = "(do (let t (vector.transpose (x vector<2x3x4xf32>) (list 1 0 2)))
                    (list t (vector.transpose t (list 0 2 1))))";
    let mlir = term::parse(both).unwrap().to_mlir();
    for strategy in GREEDY {
        assert_eq!(optimizer(options("ops"), strategy).optimize(&mlir).unwrap().text, mlir);
    }
}

#[test]
fn it_rebuilds_a_value_from_rows_that_were_cut_from_it() {
    let mlir = std::fs::read_to_string("benches/kernels/transpose8.mlir").unwrap();
    for strategy in GREEDY {
        let text = optimizer(options("generic"), strategy).optimize(&mlir).unwrap().text;
        assert_eq!((text.matches("shuffle").count(), text.matches("insert").count()), (24, 0));
    }
}

#[test]
fn saturation_is_never_costlier_on_any_target() {
    let mut rescued = 0;
    for target in Target::built_in_names() {
        let optimizers = [Strategy::Saturation, Strategy::SaturationAlone, GREEDY[0], GREEDY[1]]
            .map(|strategy| optimizer(options(target), strategy));
        for (label, mlir) in programs(if target == "generic" { 12 } else { 2 }, 12) {
            let [best, alone, greedy @ ..] = optimizers.each_ref().map(|optimizer| {
                let written = optimizer.measure(&optimizer.optimize(&mlir).unwrap().text).unwrap();
                (written.illegal, (written.cost * 1e3).round() as u64)
            });
            assert!(
                best <= alone.min(greedy[0]).min(greedy[1]),
                "{label} for {target}: {best:?}, {alone:?}, {greedy:?}"
            );
            rescued += usize::from(best < alone);
        }
    }
    assert!(rescued > 0, "no program needs the greedy driver");
}

/// Greedy rewriting stops with a flat bitcast, and the e-graph holds only the one on rows.
const FLAT_BITCAST: &str = "(the vector<24xf32> (vector.bitcast
  (the vector<96xi8> (vector.bitcast
    (the vector<24xi32> (vector.shape_cast
      (the vector<12x2xi32> (vector.shape_cast (x vector<1x12x2xi32>)))))))))";

#[test]
fn the_target_chooses_whether_greedy_rewriting_joins_in() {
    let term = term::parse(FLAT_BITCAST).unwrap();
    let cost = |greedy_starts: bool| {
        let file =
            format!("format = 1\nextends = 'generic'\nsearch.greedy_starts = {greedy_starts}");
        let mut options = Options::default();
        options.target = Target::parse("mine.toml", &file).unwrap();
        let optimizer = Optimizer::new(options).unwrap();
        let of_text = optimizer.optimize(&term.to_mlir()).unwrap().report.after.cost;
        let better = optimizer.optimize_term(&term.term).unwrap();
        let printed = shapesat::text::print_term(&better, "f", Default::default());
        assert_eq!(optimizer.measure(&printed).unwrap().cost, of_text);
        of_text
    };
    assert!(cost(true) < cost(false));
}

#[test]
fn a_greedy_result_is_explained_by_its_rewrites() {
    let text = output(&["explain", FLAT_BITCAST, "--strategy", "saturation"], "");
    assert_has(&text, ", by the greedy driver\n");
    assert_has(&text, "step 1: shape-cast-of-shape-cast\n");
    assert_has(&text, " : vector<24xi32> to vector<24xf32>\n");
}

#[test]
fn a_wrong_rule_is_reported_although_a_greedy_result_wins() {
    // Only the e-graph reaches the wrong rule, and only before the transposes are folded.
    let rules = "(rule commute (arith.xori ?a ?b) (arith.xori ?b ?a))
                 (rule wrong (arith.xori _ (vector.transpose (vector.transpose ?x _) _)) ?x)
                 (rule undo (vector.transpose (vector.transpose ?x (list 1 0)) (list 1 0)) ?x)";
    let twice = "(vector.transpose (vector.transpose (x vector<2x3xi8>) (list 1 0)) (list 1 0))";
    let mlir = term::parse(&format!("(arith.xori {twice} (y vector<2x3xi8>))")).unwrap().to_mlir();
    let bare = "format = 1\nrules = []\n[costs]\ndefault = { each = 1 }";
    let mut options = Options::for_target(Target::parse("bare.toml", bare).unwrap());
    options.rule_files.push(("mine.rules".into(), rules.into()));
    let report = optimizer(options, Strategy::Saturation).optimize(&mlir).unwrap().report;
    assert_eq!((report.after.ops, report.functions[0].refuted), (1, 1));
    assert_has(&report.warnings[0].message, "rule `wrong`");
}
