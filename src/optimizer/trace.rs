//! A record of every search of a run, from which the tools in `explore` repeat it.

use super::{Optimized, Optimizer};
use crate::Error;
use crate::error::suggestion;
use crate::ir::{Function, Span, Term};
use crate::island::Island;
use crate::rules::{Engine, Settings};
use crate::search::{Driver, Problem};
use crate::target::Costs;
use crate::verify::Verdict;

/// One island in one round.
pub(crate) struct Visit<'a> {
    /// The position of its function in the report.
    pub function: usize,
    pub round: usize,
    pub term: Term,
    pub context: usize,
    /// For each node, the name of its value in the text and its number in a group of results.
    pub names: Vec<Option<(Span, Option<u32>)>>,
    pub costs: Costs<'a>,
    pub settings: Settings,
    pub driver: Driver,
    /// Whether it was replaced.
    pub improved: bool,
    /// The verdict on a replacement that was dropped.
    pub doubt: Option<Verdict>,
}

/// A run of the optimizer, and the searches that it made.
pub(crate) struct Trace<'a> {
    pub optimized: Optimized,
    pub visits: Vec<Visit<'a>>,
}

impl Optimizer {
    /// As `optimize`, keeping the visits to all functions, or to those of one name.
    pub(crate) fn trace(&self, mlir: &str, function: Option<&str>) -> Result<Trace<'_>, Error> {
        let mut visits = Vec::new();
        let optimized = self.optimize_text(mlir, false, Some(&mut visits))?;
        if let Some(wanted) = function.map(|name| name.trim_start_matches('@')) {
            let names: Vec<&str> = optimized.report.functions.iter().map(|it| &*it.name).collect();
            if !names.contains(&wanted) {
                let hint = suggestion(wanted, names);
                return Err(Error::Option(format!("there is no function `{wanted}`{hint}")));
            }
            visits.retain(|visit| names[visit.function] == wanted);
        }
        Ok(Trace { optimized, visits })
    }
}

impl<'a> Visit<'a> {
    /// A first visit to a term that stands in no text.
    pub fn new(problem: Problem, costs: Costs<'a>, settings: Settings) -> Self {
        Visit {
            function: 0,
            round: 0,
            term: problem.term.clone(),
            context: problem.context,
            names: Vec::new(),
            costs,
            settings,
            driver: Driver::EGraph,
            improved: false,
            doubt: None,
        }
    }

    pub(super) fn of_island(
        function: &Function,
        island: &Island,
        costs: &Costs<'a>,
        settings: Settings,
    ) -> Self {
        let values = island.sources.iter().map(|(_, value)| value.map(|value| &function[value]));
        let names = values.map(|value| value.map(|value| (value.name, value.member))).collect();
        let problem = Problem { term: &island.term, context: island.context };
        Visit { names, ..Visit::new(problem, costs.clone(), settings) }
    }

    pub fn problem(&self) -> Problem<'_> {
        Problem { term: &self.term, context: self.context }
    }

    /// An empty engine that searches as the optimizer's did.
    pub fn engine<'e>(&'e self, optimizer: &'e Optimizer, explanations: bool) -> Engine<'e> {
        Engine::new(optimizer.rules(), &self.costs, Settings { explanations, ..self.settings })
    }

    /// The name of each node's value in `mlir`, the text that was traced.
    pub fn names_in(&self, mlir: &str) -> Vec<Option<String>> {
        let name = |(span, member): (Span, Option<u32>)| match (&mlir[span.range()], member) {
            ("", _) => None,
            (name, None) => Some(name.into()),
            (name, Some(member)) => Some(format!("{name}#{member}")),
        };
        self.names.iter().map(|entry| entry.and_then(name)).collect()
    }
}
