//! Lets several drivers work on one program, and goes on from the cheapest result.
//!
//! A greedy driver can end in a form that no e-graph of the input holds, as each of its rewrites
//! changes what the next one sees. Only running it shows that form.
//!
//! Invariant: the last result is no costlier than what any one driver makes of the input.

use super::Measure;
use crate::search::Driver;
use rayon::prelude::*;

/// The most results that are taken one after the other.
const MAX_HEATS: usize = 8;

/// What one driver made of a program.
pub(super) struct Entry<Notes> {
    pub measure: Measure,
    /// Whether it is new, and small enough for another driver to go on from it.
    pub is_open: bool,
    pub notes: Notes,
}

/// The notes of all runs on one program.
pub(super) struct Results<Notes> {
    /// Of the runs that led to the result, in order.
    pub winners: Vec<Notes>,
    pub losers: Vec<Notes>,
    pub measure: Measure,
    /// Whether the heats ran out while drivers were still gaining.
    pub is_open: bool,
}

/// Improves `program` until no driver can. A tie goes to the earlier driver.
pub(super) fn contest<Program: Clone + Send + Sync, Notes: Send>(
    program: &mut Program,
    drivers: &[Driver],
    parallel: bool,
    run: impl Fn(&mut Program, Driver) -> Entry<Notes> + Sync,
) -> Results<Notes> {
    let (winners, losers) = (Vec::new(), Vec::new());
    if let &[driver] = drivers {
        let Entry { measure, notes, .. } = run(program, driver);
        return Results { winners: vec![notes], losers, measure, is_open: false };
    }
    let mut results = Results { winners, losers, measure: Measure::default(), is_open: true };
    let mut holder = None;
    while results.is_open && results.winners.len() < MAX_HEATS {
        let enter = |&driver: &Driver| {
            let mut copy = (holder != Some(driver)).then(|| program.clone())?;
            Some((run(&mut copy, driver), copy, driver))
        };
        let mut entries: Vec<_> = match parallel {
            true => drivers.par_iter().filter_map(enter).collect(),
            false => drivers.iter().filter_map(enter).collect(),
        };
        let best = (1..entries.len()).fold(0, |best, at| {
            if entries[at].0.measure.is_below(entries[best].0.measure) { at } else { best }
        });
        let (entry, result, driver) = entries.remove(best);
        results.losers.extend(entries.into_iter().map(|(entry, ..)| entry.notes));
        // The first driver also takes ties, as it would in a second run.
        let takes_over = holder.is_none()
            || entry.measure.is_below(results.measure)
            || driver == drivers[0] && !results.measure.is_below(entry.measure);
        results.is_open = takes_over && entry.is_open;
        if takes_over {
            (*program, holder, results.measure) = (result, Some(driver), entry.measure);
            results.winners.push(entry.notes);
        } else {
            results.losers.push(entry.notes);
        }
    }
    results
}
