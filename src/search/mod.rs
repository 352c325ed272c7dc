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
use crate::target::Costs;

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
pub enum Strategy {
    /// Keep every form in an e-graph, and then pick the cheapest program. Where the greedy driver
    /// ends cheaper in either order, go on from its result; so this is never costlier than those.
    #[default]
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
    pub(crate) fn drivers(self) -> &'static [Driver] {
        const ALL: [Driver; 3] =
            [Driver::EGraph, Driver::Greedy(Order::TopDown), Driver::Greedy(Order::BottomUp)];
        match self {
            Strategy::Saturation => &ALL,
            Strategy::SaturationAlone => &ALL[..1],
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
    let (loaded, greedy) = match driver {
        Driver::EGraph => (Loaded::saturate(&mut engine, problem, search.nodes_per_op), None),
        Driver::Greedy(order) => {
            let Sweep { loaded, program, .. } = Sweep::new(&mut engine, problem, search, order);
            (loaded, Some(program))
        }
    };
    let choices = choices::Choices::new(&engine, &loaded, search.margin);
    let best = match greedy {
        None => extract::extract(&choices, search.extraction_passes),
        Some(program) => greedy::select(&choices, &program),
    };
    let better = (best.price < loaded.price)
        .then(|| schedule::schedule(&engine, &loaded, &choices, &best))
        .flatten();
    Solution {
        better,
        origin_merges: engine.graph.analysis.merges,
        fired: engine.fired,
        stopped: engine.stopped,
    }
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
