//! Optimizes one function, in rounds.
//!
//! A round solves every island that is new. Rounds go on until one changes nothing, so a second
//! run of the optimizer changes nothing either.

use super::{FunctionReport, Measure, Optimizer, Visit};
use crate::graph::SAME_ORIGIN;
use crate::ir::{Family, Function, Op, Operation, Span, ValueId};
use crate::island::{self, Cut, Island};
use crate::rules::{Budget, Settings};
use crate::search::{self, Problem, Solution};
use crate::target::Costs;
use crate::verify::{Checker, Verdict};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::cell::RefCell;
use std::hash::BuildHasher;

/// The most rounds for one function.
pub(super) const MAX_ROUNDS: usize = 8;
/// How many times an op counts for each loop around it, in reports.
const LOOP_WEIGHT: f64 = 8.0;
/// Loops deeper than this add no more weight.
const MAX_WEIGHED_DEPTH: u32 = 12;
/// The most wrong replacements in one function that are traced to their rule.
const MAX_BLAMED: u32 = 3;

/// The report on a function, and warnings about places in it.
#[derive(Default)]
pub(super) struct Outcome<'a> {
    pub report: FunctionReport,
    pub warnings: Vec<(Span, String)>,
    /// Empty unless the run is traced.
    pub visits: Vec<Visit<'a>>,
}

impl Optimizer {
    /// The target as it applies to a function.
    pub(super) fn costs_in(&self, mlir: &str, function: &Function) -> Costs<'_> {
        let mut costs = Costs::for_function(self.target(), mlir, function);
        for (operation, operator) in function
            .operations
            .iter()
            .filter_map(|operation| Some((operation, operation.operator()?)))
        {
            costs.observe(operator, &island::operand_types(function, operation));
        }
        costs
    }

    pub(super) fn optimize_function(
        &self,
        mlir: &str,
        function: &mut Function,
        parallel: bool,
        traced: bool,
    ) -> Outcome<'_> {
        let costs = self.costs_in(mlir, function);
        let mut outcome = Outcome::default();
        outcome.report.name = function.name.clone();
        outcome.report.before = measure(function, &costs);
        let (mut settled, mut fired) = (FxHashSet::default(), Vec::new());
        let mut origin_merges = 0;
        let settings = self.settings(function.version);
        for round in 0..=MAX_ROUNDS {
            island::merge_duplicates(function);
            island::remove_dead(function);
            island::dissolve_scopes(function, mlir);
            if round == MAX_ROUNDS {
                outcome.report.stopped_by = Some(Budget::Rounds);
                break;
            }
            let cut = Cut::new(function, self.target().search.island_ops);
            let solve = |number| {
                let island = Island::new(function, &cut, number);
                let digest = rustc_hash::FxBuildHasher.hash_one(&island.term);
                let attempt = (!settled.contains(&digest))
                    .then(|| self.attempt(problem(&island), &costs, settings))?;
                let is_of_interest = traced || attempt.0.better.is_some() || attempt.1.is_some();
                Some((is_of_interest.then_some(island), digest, attempt))
            };
            let attempts: Vec<_> = match parallel && cut.islands.len() > 1 {
                true => (0..cut.islands.len()).into_par_iter().filter_map(solve).collect(),
                false => (0..cut.islands.len()).filter_map(solve).collect(),
            };

            let mut revisions = Vec::new();
            for (island, digest, (solution, doubt)) in attempts {
                outcome.visits.extend(island.as_ref().filter(|_| traced).map(|island| Visit {
                    round,
                    improved: solution.better.is_some(),
                    doubt: doubt.clone(),
                    ..Visit::of_island(function, island, &costs, settings)
                }));
                fired.extend(solution.fired);
                origin_merges += solution.origin_merges;
                match (island, solution.better, doubt) {
                    (Some(island), Some(revision), _) => {
                        revisions.push((island, revision));
                        continue;
                    }
                    (Some(island), _, Some(Verdict::Different(_))) => {
                        outcome.report.refuted += 1;
                        let place =
                            function[function[island.block].operations[island.range.start]].span;
                        let blame = (outcome.report.refuted <= MAX_BLAMED)
                            .then(|| self.blame(problem(&island), &costs, settings));
                        outcome
                            .warnings
                            .extend(blame.map(|message| (place.unwrap_or(function.span), message)));
                    }
                    (_, _, doubt) => outcome.report.undecided += u32::from(doubt.is_some()),
                }
                settled.insert(digest);
                outcome.report.stopped_by = outcome.report.stopped_by.or(solution.stopped);
            }
            // Other borders would show other gains, for ever; so a split block gets another round
            // only after one that paid well.
            let listed = |function: &Function| {
                function.blocks.iter().map(|block| block.operations.len()).sum::<usize>()
            };
            let before = listed(function);
            island::apply(function, &cut, &revisions);
            if cut.split_a_block && 2 * listed(function) > before {
                island::merge_duplicates(function);
                island::remove_dead(function);
                outcome.report.stopped_by = Some(Budget::Island);
                break;
            } else if revisions.is_empty() {
                break;
            }
        }
        fired.sort_unstable();
        let counts = fired
            .chunk_by(|a, b| a == b)
            .map(|same| (self.rules.rules()[same[0]].name.clone(), same.len() as u32));
        outcome.report.rules = counts
            .chain((origin_merges > 0).then(|| (SAME_ORIGIN.into(), origin_merges as u32)))
            .collect();
        outcome.report.saturated = outcome.report.stopped_by.is_none();
        outcome.report.after = measure(function, &costs);
        let illegal = super::legality::illegal_ops(function, &costs);
        outcome.report.after.illegal = illegal.len() as u64;
        outcome.warnings.extend(illegal);
        outcome
    }

    /// Solves a problem and checks the result. One that is not confirmed is dropped, and the
    /// verdict on it is returned.
    pub(super) fn attempt(
        &self,
        problem: Problem,
        costs: &Costs,
        settings: Settings,
    ) -> (Solution, Option<Verdict>) {
        thread_local! {
            /// Kept only for its buffers.
            static CHECKER: RefCell<Checker> = RefCell::default();
        }
        let mut solution =
            search::solve(problem, &self.rules, costs, settings, self.options.strategy);
        let verdict = solution.better.as_ref().map(|revision| {
            CHECKER.with_borrow_mut(|checker| checker.check_terms(problem.term, &revision.term))
        });
        let doubt = verdict.filter(|verdict| !matches!(verdict, Verdict::Equivalent(_)));
        solution.better = solution.better.filter(|_| doubt.is_none());
        (solution, doubt)
    }
}

fn problem(island: &Island) -> Problem<'_> {
    Problem { term: &island.term, context: island.context }
}

pub(super) fn measure(function: &Function, costs: &Costs) -> Measure {
    let of_operation = |operation: &Operation, depth: u32| {
        let (operator, types) = (operation.operator()?, island::operand_types(function, operation));
        let priced = window_written_in_place(function, operation).unwrap_or(operation);
        Some(Measure {
            ops: u64::from(operator.op().family() != Family::Constant),
            illegal: u64::from(costs.objection(operator, &types).is_some()),
            cost: costs.target.cost(priced.operator()?, &island::operand_types(function, priced))
                * LOOP_WEIGHT.powi(depth.min(MAX_WEIGHED_DEPTH) as i32),
        })
    };
    let blocks = function.blocks.iter().zip(island::loop_depths(function));
    blocks
        .flat_map(|(block, depth)| {
            block.operations.iter().filter_map(move |&id| of_operation(&function[id], depth))
        })
        .sum()
}

/// For an `insert_slice` of a value that was computed in that very window, the `extract_slice` of
/// the window. Such an insertion moves nothing, and the search prices it as that slice.
fn window_written_in_place<'f>(
    function: &'f Function,
    operation: &Operation,
) -> Option<&'f Operation> {
    let insert = operation.operator().filter(|operator| operator.op() == Op::InsertSlice)?;
    let definition = |value: ValueId| Some(&function[function[value].definition?]);
    let writer = definition(operation.operands[0])?;
    let window = definition(*writer.operator()?.operand("dest", &writer.operands)?)?;
    let slice = window.operator().filter(|operator| operator.op() == Op::ExtractSlice)?;
    (slice.attrs()[1..] == insert.attrs()[2..] && window.operands[..] == operation.operands[1..])
        .then_some(window)
}
