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

/// Improves `program` until no driver can; a tie goes to the earlier driver.
///
/// Gives the entries that led to the result, in order. The last is open if the heats ran out.
pub(super) fn contest<Program: Clone + Send + Sync, Notes: Send>(
    program: &mut Program,
    drivers: &[Driver],
    parallel: bool,
    run: impl Fn(&mut Program, Driver) -> Entry<Notes> + Sync,
) -> Vec<Entry<Notes>> {
    if let &[driver] = drivers {
        return vec![Entry { is_open: false, ..run(program, driver) }];
    }
    let (mut winners, mut holder) = (Vec::<Entry<Notes>>::new(), None);
    while winners.len() < MAX_HEATS && winners.last().is_none_or(|last| last.is_open) {
        let enter = |&driver: &Driver| {
            let mut copy = (holder != Some(driver)).then(|| program.clone())?;
            Some((run(&mut copy, driver), copy, driver))
        };
        let entries: Vec<_> = match parallel {
            true => drivers.par_iter().filter_map(enter).collect(),
            false => drivers.iter().filter_map(enter).collect(),
        };
        let cheaper = |a: (Entry<_>, _, _), b: (Entry<_>, _, _)| {
            if b.0.measure.is_below(a.0.measure) { b } else { a }
        };
        let Some((entry, result, driver)) = entries.into_iter().reduce(cheaper) else { break };
        if let Some(last) = winners.last_mut() {
            let takes_over = entry.measure.is_below(last.measure)
                || driver == drivers[0] && !last.measure.is_below(entry.measure);
            if !takes_over {
                last.is_open = false;
                break;
            }
        }
        (*program, holder) = (result, Some(driver));
        winners.push(entry);
    }
    winners
}
