//! Traces a wrong replacement to the rule that caused it.

use super::{Optimizer, shrink};
use crate::ir::Term;
use crate::rules::Settings;
use crate::search::{Driver, Problem};
use crate::target::Costs;
use crate::text;
use crate::verify::Verdict;

/// The most ops of a reproducer that a warning prints.
const MAX_PRINTED: usize = 60;

impl Optimizer {
    /// The warning for a problem whose replacement is wrong: the rule, and a small reproducer.
    pub(super) fn blame(
        &self,
        problem: Problem,
        costs: &Costs,
        settings: Settings,
        driver: Driver,
    ) -> String {
        let attempt = |term: &Term, without| {
            self.attempt(
                Problem { term, context: 0 },
                costs,
                Settings { without, ..settings },
                driver,
            )
        };
        let is_wrong =
            |term: &Term, without| matches!(attempt(term, without).1, Some(Verdict::Different(_)));
        let small = shrink(problem.term, |term| is_wrong(term, None));
        let (solution, verdict) = attempt(&small, None);
        let (mut solution, verdict) = match verdict {
            Some(verdict) => (solution, Some(verdict)),
            None => self.attempt(problem, costs, settings, driver),
        };
        // Users' rules come last, and are the likeliest to be wrong.
        solution.fired.sort_unstable_by_key(|&rule| std::cmp::Reverse(rule));
        solution.fired.dedup();
        let culprit = solution
            .fired
            .iter()
            .find(|&&rule| !is_wrong(&small, Some(rule)))
            .or(solution.fired.first());
        let cause = culprit.map_or("the origin analysis".into(), |&rule| {
            format!("rule `{}`", self.rules.rules()[rule].name())
        });
        let mut message = format!("{cause} gave a wrong result, so the input is kept");
        if let Some(verdict) = verdict {
            message += &format!("\n{verdict}");
        }
        if small.nodes().len() <= MAX_PRINTED {
            message += &format!(
                "\nreproducer:\n{}",
                text::print_term(&small, "reproducer", settings.version).trim_end()
            );
        }
        message
    }
}
