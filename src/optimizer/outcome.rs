//! What there is to tell of one function, gathered from the runs of its drivers.

use super::contest::Results;
use super::{FunctionReport, Visit};
use crate::ir::Span;
use crate::rules::Budget;

/// The report on a function, and warnings about places in it.
#[derive(Default)]
pub(super) struct Outcome<'a> {
    pub report: FunctionReport,
    pub warnings: Vec<(Span, String)>,
    /// Empty unless the run is traced.
    pub visits: Vec<Visit<'a>>,
}

impl Outcome<'_> {
    /// The work of the runs that led to the result, and the doubts of all.
    pub fn of(results: Results<Self>) -> Self {
        let mut winners = results.winners.into_iter();
        let mut outcome = winners.next().unwrap_or_default();
        winners.for_each(|next| outcome.append(next));
        results.losers.iter().for_each(|loser| outcome.add_doubts(loser));
        let report = &mut outcome.report;
        report.stopped_by = report.stopped_by.or(results.is_open.then_some(Budget::Rounds));
        report.saturated = report.stopped_by.is_none();
        outcome
    }

    /// Adds a run that went on from this one's result.
    fn append(&mut self, next: Self) {
        self.add_doubts(&next);
        let rounds = self.visits.last().map_or(0, |visit| visit.round + 1);
        self.visits
            .extend(next.visits.into_iter().map(|it| Visit { round: it.round + rounds, ..it }));
        for (rule, count) in next.report.rules {
            *self.report.rules.entry(rule).or_default() += count;
        }
        self.report.stopped_by = next.report.stopped_by;
    }

    /// Runs mostly stumble over the same replacements, so their counts are not summed.
    fn add_doubts(&mut self, other: &Self) {
        if self.warnings.is_empty() {
            self.warnings.clone_from(&other.warnings);
        }
        self.report.refuted = self.report.refuted.max(other.report.refuted);
        self.report.undecided = self.report.undecided.max(other.report.undecided);
    }
}
