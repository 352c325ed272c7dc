//! Finds a cheaper term: saturates an e-graph, extracts from it, and puts the result in order.

mod choices;
mod demand;
mod extract;
mod greedy;
mod load;
mod memory;
mod schedule;
mod selection;
mod survey;
mod wander;

pub(crate) use greedy::{Commit, Sweep};
pub(crate) use load::Loaded;
pub(crate) use survey::Survey;

use crate::ir::{Operator, Revision, Term, Type};
use crate::rules::{Budget, Engine, Market, Price, RuleSet, Settings};
use crate::target::{Costs, Search};
use choices::Choices;
use selection::Selection;

/// A term to improve.
#[derive(Clone, Copy)]
pub(crate) struct Problem<'a> {
    pub term: &'a Term,
    /// This many nodes at its start only say how its inputs were computed, and cost nothing.
    pub context: usize,
}

/// What a search found.
#[derive(Default)]
pub(crate) struct Solution {
    /// None if nothing is cheaper than the input.
    pub better: Option<Revision>,
    /// The rule behind each merge, by its position in the rule set.
    pub fired: Vec<usize>,
    /// How many classes merged because their origins were equal.
    pub origin_merges: usize,
    pub stopped: Option<Budget>,
}

/// How rules are applied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// One of the next two, as the target's `greedy_starts` says.
    #[default]
    OfTarget,
    /// Keep every form in an e-graph, and then pick the cheapest program. Where the greedy driver
    /// ends cheaper in either order, go on from its result; so this is never costlier than those.
    Saturation,
    /// The e-graph without the greedy driver: several times faster, and now and then costlier.
    SaturationAlone,
    /// Keep one form of each value, and commit each rewrite that lowers the cost.
    Greedy(Order),
}

/// The order in which the greedy driver visits ops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// From the first op to the last.
    TopDown,
    /// From the last op to the first.
    BottomUp,
}

/// One way to search an island.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Driver {
    EGraph,
    Greedy(Order),
}

impl Strategy {
    /// The drivers that take part, the main one first.
    pub(crate) fn drivers(self, search: Search) -> &'static [Driver] {
        const ALL: [Driver; 3] =
            [Driver::EGraph, Driver::Greedy(Order::TopDown), Driver::Greedy(Order::BottomUp)];
        match self {
            Strategy::OfTarget if search.greedy_starts => &ALL,
            Strategy::Saturation => &ALL,
            Strategy::OfTarget | Strategy::SaturationAlone => &ALL[..1],
            Strategy::Greedy(Order::TopDown) => &ALL[1..2],
            Strategy::Greedy(Order::BottomUp) => &ALL[2..],
        }
    }
}

/// Searches, extracts and schedules.
pub(crate) fn solve(
    problem: Problem,
    rules: &RuleSet,
    costs: &Costs,
    settings: Settings,
    driver: Driver,
) -> Solution {
    let search = costs.target.search;
    let mut engine = Engine::new(rules, costs, settings);
    let better = match driver {
        Driver::EGraph => {
            let loaded = Loaded::saturate(&mut engine, problem, search.nodes_per_op);
            extract_revision(&mut engine, &loaded, search)
        }
        Driver::Greedy(order) => {
            let Sweep { loaded, program, .. } = Sweep::new(&mut engine, problem, search, order);
            let choices = Choices::new(&engine, &loaded, search.margin);
            revision(&engine, &loaded, &choices, &greedy::select(&choices, &program))
        }
    };
    Solution {
        better,
        origin_merges: engine.graph.analysis.merges,
        fired: engine.fired,
        stopped: engine.stopped,
    }
}

/// The cheapest program of a saturated graph, if it beats the input.
///
/// The folds that routes bypass run only if no route pays: otherwise the next round has far fewer.
pub(crate) fn extract_revision(
    engine: &mut Engine,
    loaded: &Loaded,
    search: Search,
) -> Option<Revision> {
    let extract = |engine: &Engine| {
        let choices = Choices::new(engine, loaded, search.margin);
        revision(engine, loaded, &choices, &extract::extract(&choices, search.extraction_passes))
    };
    extract(engine).or_else(|| engine.catch_up().then(|| extract(engine))?)
}

/// A selection in order, if it is cheaper than the input.
fn revision(
    engine: &Engine,
    loaded: &Loaded,
    choices: &Choices,
    selection: &Selection,
) -> Option<Revision> {
    (selection.price < loaded.price)
        .then(|| schedule::schedule(engine, loaded, choices, selection))?
}

impl Market for Costs<'_> {
    fn price(&self, operator: &Operator, operands: &[&Type]) -> Price {
        Costs::price(self, operator, operands)
    }

    fn admits(&self, operator: &Operator, operands: &[&Type]) -> bool {
        Costs::admits(self, operator, operands)
    }

    fn parameter(&self, name: &str) -> Option<i64> {
        Costs::parameter(self, name)
    }
}
