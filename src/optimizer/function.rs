//! Optimizes one function, in rounds.
//!
//! A round solves every island that is new. Rounds go on until one changes nothing, so a second
//! run of the optimizer has nothing left to do in all but rare cases.

use super::contest::{Entry, contest};
use super::legality::illegal_ops;
use super::measure::measure;
use super::outcome::Outcome;
use super::{Optimizer, Visit};
use crate::graph::SAME_ORIGIN;
use crate::ir::{Function, Operation, Revision};
use crate::island::{self, Cut, Island};
use crate::rules::{Budget, Settings};
use crate::search::{self, Driver, Problem, Solution};
use crate::target::Costs;
use crate::verify::{Checker, Verdict};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::cell::RefCell;
use std::hash::BuildHasher;

/// The most rounds for one function.
pub(super) const MAX_ROUNDS: usize = 8;
/// The most wrong replacements in one function that are traced to their rule.
const MAX_BLAMED: u32 = 3;
/// A function of this many ops is worth a second thread even if it is one island.
const LONG_FUNCTION: usize = 128;

/// What all rounds of one driver on one function have in common.
struct Job<'a, 't> {
    optimizer: &'a Optimizer,
    mlir: &'t str,
    costs: &'t Costs<'a>,
    settings: Settings,
    driver: Driver,
    parallel: bool,
    traced: bool,
    /// The digests of the islands that have nothing to gain.
    settled: FxHashSet<u64>,
}

/// The searches of one round. None of their results is checked yet.
struct Round {
    cut: Cut,
    searches: Vec<Search>,
}

struct Search {
    /// Kept only if it is traced or has a revision.
    island: Option<Island>,
    digest: u64,
    solution: Solution,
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

    /// The outcome, and whether the changed function is to replace the input.
    pub(super) fn optimize_function(
        &self,
        mlir: &str,
        function: &mut Function,
        parallel: bool,
        traced: bool,
    ) -> (Outcome<'_>, bool) {
        let (costs, settings) = (self.costs_in(mlir, function), self.settings(function.version));
        let (before, illegal_before) = (measure(function, &costs), illegal_ops(function, &costs));
        let run = |function: &mut Function, driver| {
            let (costs, settled) = (&costs, FxHashSet::default());
            Job { optimizer: self, mlir, costs, settings, driver, parallel, traced, settled }
                .run(function)
        };
        let results = contest(function, self.drivers(), parallel, run);
        let (after, mut outcome) = (results.measure, Outcome::of(results));
        // The search prices an insertion as free if some form of its value is written in place,
        // and may then pick another form.
        let is_wanted =
            after.is_below(before) || !before.is_below(after) && after.ops <= before.ops;
        outcome.report.name = function.name.clone();
        (outcome.report.before, outcome.report.after) =
            (before, if is_wanted { after } else { before });
        // These counts take in the illegal ops that are not modelled.
        outcome.report.before.illegal = illegal_before.len() as u64;
        let illegal = if is_wanted { illegal_ops(function, &costs) } else { illegal_before };
        outcome.report.after.illegal = illegal.len() as u64;
        outcome.warnings.extend(illegal);
        (outcome, is_wanted)
    }

    /// Solves a problem and checks the result. One that is not confirmed is dropped, and the
    /// verdict on it is returned.
    pub(super) fn attempt(
        &self,
        problem: Problem,
        costs: &Costs,
        settings: Settings,
        driver: Driver,
    ) -> (Solution, Option<Verdict>) {
        let mut solution = search::solve(problem, &self.rules, costs, settings, driver);
        let doubt = solution.better.as_ref().and_then(|revision| doubt(problem, revision));
        solution.better = solution.better.filter(|_| doubt.is_none());
        (solution, doubt)
    }
}

impl<'a> Job<'a, '_> {
    fn run(mut self, function: &mut Function) -> Entry<Outcome<'a>> {
        let (mut outcome, mut is_open) = (Outcome::default(), false);
        let (mut fired, mut origin_merges) = (Vec::new(), 0);
        let mut ahead = Some(self.first_round(function));
        for number in 0..MAX_ROUNDS {
            let mut round = ahead.take().unwrap_or_else(|| self.search(function));
            let unchanged = round.searches.iter().filter(|it| it.solution.better.is_none());
            self.settled.extend(unchanged.map(|search| search.digest));
            let (doubts, guess) = self.check(function, &round, number + 1 == MAX_ROUNDS);
            let guess = guess.filter(|_| doubts.iter().all(Option::is_none));
            for (search, doubt) in round.searches.iter_mut().zip(doubts) {
                fired.append(&mut search.solution.fired);
                origin_merges += search.solution.origin_merges;
                self.record(function, number, search, doubt, &mut outcome);
            }

            let before = listed(function);
            is_open |= round.revisions().next().is_some();
            match guess {
                Some((next, round)) => (*function, ahead) = (next, Some(round)),
                None => round.apply(function),
            }
            // Other borders would show other gains, for ever; so a split block gets another round
            // only after one that paid well.
            let stop = if round.cut.split_a_block && 2 * listed(function) > before {
                Budget::Island
            } else if round.revisions().next().is_none() {
                break;
            } else if number + 1 == MAX_ROUNDS {
                Budget::Rounds
            } else {
                continue;
            };
            self.tidy(function);
            outcome.report.stopped_by = Some(stop);
            break;
        }
        fired.sort_unstable();
        let rules = self.optimizer.rules.rules();
        let counts = fired
            .chunk_by(|a, b| a == b)
            .map(|same| (rules[same[0]].name.clone(), same.len() as u32));
        outcome.report.rules = counts
            .chain((origin_merges > 0).then(|| (SAME_ORIGIN.into(), origin_merges as u32)))
            .collect();
        is_open &= outcome.report.stopped_by != Some(Budget::Island);
        Entry { measure: measure(function, self.costs), is_open, notes: outcome }
    }

    fn has_spare_thread(&self, function: &Function) -> bool {
        self.parallel
            && function.operations.len() >= LONG_FUNCTION
            && rayon::current_num_threads() > 1
    }

    /// A spare thread compiles the rules that the search is about to need.
    fn first_round(&self, function: &mut Function) -> Round {
        if !self.has_spare_thread(function) {
            return self.search(function);
        }
        let operators = function.operations.iter().filter_map(Operation::operator);
        let ops: Vec<_> = operators.map(|operator| operator.op()).collect();
        rayon::join(|| self.search(function), || self.optimizer.rules.prepare(&ops)).0
    }

    fn tidy(&self, function: &mut Function) {
        island::merge_duplicates(function);
        island::remove_dead(function);
        island::dissolve_scopes(function, self.mlir);
    }

    fn search(&self, function: &mut Function) -> Round {
        self.tidy(function);
        let Optimizer { rules, options, .. } = self.optimizer;
        let cut = Cut::new(function, options.target.search.island_ops);
        let solve = |number| {
            let island = Island::new(function, &cut, number);
            let digest = rustc_hash::FxBuildHasher.hash_one(&island.term);
            (!self.settled.contains(&digest)).then_some(())?;
            let solution =
                search::solve(problem(&island), rules, self.costs, self.settings, self.driver);
            let island = (self.traced || solution.better.is_some()).then_some(island);
            Some(Search { island, digest, solution })
        };
        let searches = match self.parallel && cut.islands.len() > 1 {
            true => (0..cut.islands.len()).into_par_iter().filter_map(solve).collect(),
            false => (0..cut.islands.len()).filter_map(solve).collect(),
        };
        Round { cut, searches }
    }

    /// The doubt about each search's result. Meanwhile a spare thread goes on with a copy of the
    /// function, on the guess that there is none.
    fn check(
        &self,
        function: &Function,
        round: &Round,
        is_last: bool,
    ) -> (Vec<Option<Verdict>>, Option<(Function, Round)>) {
        let check = |search: &Search| {
            doubt(problem(search.island.as_ref()?), search.solution.better.as_ref()?)
        };
        let check_all = || match self.parallel && round.searches.len() > 1 {
            true => round.searches.par_iter().map(check).collect(),
            false => round.searches.iter().map(check).collect(),
        };
        let goes_on = !is_last && !round.cut.split_a_block && round.revisions().next().is_some();
        if !goes_on || !self.has_spare_thread(function) {
            return (check_all(), None);
        }
        rayon::join(check_all, || {
            let mut next = function.clone();
            round.apply(&mut next);
            let round = self.search(&mut next);
            Some((next, round))
        })
    }

    /// Notes what became of a search, and drops its result if that is in doubt.
    fn record(
        &mut self,
        function: &Function,
        round: usize,
        Search { island, digest, solution }: &mut Search,
        doubt: Option<Verdict>,
        outcome: &mut Outcome<'a>,
    ) {
        if doubt.is_some() {
            solution.better = None;
            self.settled.insert(*digest);
        }
        if solution.better.is_none() {
            outcome.report.stopped_by = outcome.report.stopped_by.or(solution.stopped);
        }
        let Some(island) = island else { return };
        if let Some(Verdict::Different(_)) = doubt {
            outcome.report.refuted += 1;
            let place = function[function[island.block].operations[island.range.start]].span;
            let blame = (outcome.report.refuted <= MAX_BLAMED).then(|| {
                self.optimizer.blame(problem(island), self.costs, self.settings, self.driver)
            });
            outcome.warnings.extend(blame.map(|message| (place.unwrap_or(function.span), message)));
        } else {
            outcome.report.undecided += u32::from(doubt.is_some());
        }
        outcome.visits.extend(self.traced.then(|| Visit {
            round,
            improved: solution.better.is_some(),
            doubt,
            driver: self.driver,
            ..Visit::of_island(function, island, self.costs, self.settings)
        }));
    }
}

impl Round {
    fn revisions(&self) -> impl Iterator<Item = (&Island, &Revision)> {
        self.searches.iter().filter_map(|it| it.island.as_ref().zip(it.solution.better.as_ref()))
    }

    fn apply(&self, function: &mut Function) {
        island::apply(function, &self.cut, &self.revisions().collect::<Vec<_>>());
    }
}

/// The verdict on a revision, unless that confirms it.
fn doubt(problem: Problem, revision: &Revision) -> Option<Verdict> {
    thread_local! {
        /// Kept only for its buffers.
        static CHECKER: RefCell<Checker> = RefCell::default();
    }
    let verdict =
        CHECKER.with_borrow_mut(|checker| checker.check_terms(problem.term, &revision.term));
    (!verdict.is_equivalent()).then_some(verdict)
}

fn problem(island: &Island) -> Problem<'_> {
    Problem { term: &island.term, context: island.context }
}

fn listed(function: &Function) -> usize {
    function.blocks.iter().map(|block| block.operations.len()).sum()
}
