//! The greedy driver: right, at a fixpoint, and with one form per value.

use crate::{options, programs};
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
    assert_eq!([GREEDY[0], GREEDY[1], Strategy::Saturation].map(ops), [2, 2, 0]);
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
fn saturation_leaves_no_more_ops() {
    let optimizers =
        [Strategy::Saturation, GREEDY[0], GREEDY[1]].map(|it| optimizer(options("ops"), it));
    for (label, mlir) in programs(3, 14) {
        let [saturated, greedy @ ..] =
            optimizers.each_ref().map(|it| it.optimize(&mlir).unwrap().report.after.cost);
        assert!(
            greedy.iter().all(|&cost| saturated <= cost),
            "{label}: {saturated} against {greedy:?}"
        );
    }
}
