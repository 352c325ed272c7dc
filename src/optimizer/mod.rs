//! The pipeline: read, cut, saturate, extract, verify, write. No I/O and no global state.

mod blame;
mod contest;
mod function;
mod legality;
mod measure;
mod options;
mod outcome;
mod report;
mod shrink;
mod trace;

pub(crate) use measure::measure_term;
pub use options::Options;
pub use report::{FunctionReport, Measure, Report};
pub(crate) use shrink::shrink;
pub(crate) use trace::Visit;

use crate::ir::{Term, Version};
use crate::rules::{RuleSet, Settings};
use crate::search::{Driver, Problem};
use crate::target::{Costs, Target};
use crate::{Diagnostic, Error, error, text};
use std::sync::OnceLock;

/// The most warnings of the optimizer's own for one text.
const MAX_WARNINGS: usize = 100;

/// Rules and a target, loaded once. It can be shared between threads.
#[derive(Debug)]
pub struct Optimizer {
    rules: RuleSet,
    options: Options,
    pool: OnceLock<Option<rayon::ThreadPool>>,
}

/// The result of optimizing a text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Optimized {
    /// The MLIR. Only the lines of rewritten ops differ from the input.
    pub text: String,
    /// What was done.
    pub report: Report,
}

impl Optimizer {
    /// Loads the rules that the options name.
    pub fn new(options: Options) -> Result<Optimizer, Error> {
        let mut rules = RuleSet::built_in(options.target.families())?;
        for (path, text) in &options.rule_files {
            rules.add(path, text)?;
        }
        for name in options.disabled.iter().filter(|&name| name != Options::ORIGINS) {
            if !rules.disable(name) {
                let known = rules.rules().iter().flat_map(|rule| [rule.name(), rule.family()]);
                let hint = error::suggestion(name, known.chain([Options::ORIGINS]));
                return Err(Error::Option(format!(
                    "this target has no rule or family `{name}`{hint}"
                )));
            }
        }
        Ok(Optimizer { rules, options, pool: OnceLock::new() })
    }

    /// The rules in use.
    pub fn rules(&self) -> &RuleSet {
        &self.rules
    }

    /// The options that it was built with.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The target in use.
    pub fn target(&self) -> &Target {
        &self.options.target
    }

    /// Optimizes every function of an MLIR text.
    pub fn optimize(&self, mlir: &str) -> Result<Optimized, Error> {
        let start_pool =
            || rayon::ThreadPoolBuilder::new().num_threads(self.options.jobs).build().ok();
        let is_large = mlir.len() >= text::PARALLEL_BYTES;
        match is_large.then(|| self.pool.get_or_init(start_pool).as_ref()).flatten() {
            Some(pool) => pool.install(|| self.optimize_text(mlir, true, None)),
            None => self.optimize_text(mlir, false, None),
        }
    }

    /// A cheaper term with the same inputs and outputs, or the same term if none is found.
    pub fn optimize_term(&self, term: &Term) -> Result<Term, Error> {
        for (id, node) in term.iter() {
            let types = term.operand_types(node);
            let mistake = |message| {
                Error::Option(format!("node {id} of the term, `{}`: {message}", node.op().name()))
            };
            crate::ir::typing::check(&node.operator, &types).map_err(mistake)?;
        }
        let (costs, settings) = (Optimizer::costs_of(self.target(), term), self.term_settings());
        let run = |best: &mut Term, driver| {
            let mut is_open = false;
            for _ in 0..function::MAX_ROUNDS {
                let problem = Problem { term: best, context: 0 };
                let Some(revision) = self.attempt(problem, &costs, settings, driver).0.better
                else {
                    break;
                };
                (*best, is_open) = (revision.term, true);
            }
            contest::Entry { measure: measure_term(best, &costs), is_open, notes: () }
        };
        let mut best = term.clone();
        contest::contest(&mut best, self.drivers(), false, run);
        Ok(best)
    }

    /// The ops and the cost of a text as it is.
    pub fn measure(&self, mlir: &str) -> Result<Measure, Error> {
        let functions = text::read(mlir, &self.reading())?.functions;
        Ok(functions.iter().map(|it| measure::measure(it, &self.costs_in(mlir, it))).sum())
    }

    pub(crate) fn reading(&self) -> text::ReadOptions {
        text::ReadOptions { version: self.options.version, split: self.options.split_input }
    }

    /// A target as it applies to a term.
    pub(crate) fn costs_of<'t>(target: &'t Target, term: &Term) -> Costs<'t> {
        let mut costs = Costs::new(target);
        for node in term.nodes() {
            let types = term.operand_types(node);
            costs.observe(&node.operator, &types);
        }
        costs
    }

    pub(crate) fn term_settings(&self) -> Settings {
        self.settings(self.options.version.unwrap_or_default())
    }

    fn optimize_text<'a>(
        &'a self,
        mlir: &str,
        parallel: bool,
        visits: Option<&mut Vec<Visit<'a>>>,
    ) -> Result<Optimized, Error> {
        let traced = visits.is_some();
        let optimize = |function: &mut _| self.optimize_function(mlir, function, parallel, traced);
        let text::Edited { text, mut outcomes, mut warnings } =
            text::edit(mlir, &self.reading(), optimize)?;
        if let Some(visits) = visits {
            for (function, outcome) in outcomes.iter_mut().enumerate() {
                visits.extend(outcome.visits.drain(..).map(|visit| Visit { function, ..visit }));
            }
        }
        let notes = outcomes.iter().flat_map(|outcome| &outcome.warnings).take(MAX_WARNINGS);
        warnings
            .extend(notes.map(|(span, message)| Diagnostic::warning(mlir, span.range(), message)));
        let reports = outcomes.into_iter().map(|outcome| outcome.report).collect();
        let report = Report::new(self.target().name(), reports, warnings);
        Ok(Optimized { text, report })
    }

    fn drivers(&self) -> &'static [Driver] {
        self.options.strategy.drivers(self.target().search)
    }

    fn settings(&self, version: Version) -> Settings {
        let search = self.target().search;
        Settings {
            version,
            origins: !self.options.disabled.iter().any(|name| name == Options::ORIGINS),
            explanations: false,
            nearby: search.nearby,
            thorough: search.thorough,
            without: None,
        }
    }
}
