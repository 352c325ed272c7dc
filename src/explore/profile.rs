//! What each rule costs to run, and what the result loses without it.

use super::study::Study;
use crate::graph::SAME_ORIGIN;
use crate::{Error, Measure, Optimizer, Options};
use serde::Serialize;

/// One rule over all files. The origin analysis has an entry too, as [`Options::ORIGINS`].
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct RuleProfile {
    /// The rule's name.
    pub rule: String,
    /// How often it was run.
    pub tries: u64,
    /// How often its pattern and all its clauses held.
    pub matches: u64,
    /// How often that gave a value a new form.
    pub new_forms: u64,
    /// The nodes that it added.
    pub nodes: u64,
    /// Its time, without that of the spellings that it called.
    pub seconds: f64,
    /// How many more ops the results have without it.
    pub lost_ops: i64,
    /// How much more they cost without it.
    pub lost_cost: f64,
}

/// Profiles every rule on some files, each given by its name and its MLIR.
///
/// The rules whose loss is greatest come first. Each one that did anything takes another run of the
/// optimizer; `progress` is told how many of how many such runs are done.
pub fn profile(
    optimizer: &Optimizer,
    files: &[(&str, &str)],
    mut progress: impl FnMut(usize, usize),
) -> Result<Vec<RuleProfile>, Error> {
    let names = optimizer.rules().rules().iter().map(|rule| rule.name()).chain([Options::ORIGINS]);
    let blank: Vec<_> =
        names.map(|rule| RuleProfile { rule: rule.into(), ..RuleProfile::default() }).collect();
    let (mut profiles, mut results) = (blank, Vec::new());
    // For each rule, the files in which it did anything.
    let mut active = vec![Vec::new(); profiles.len()];
    for (file, (name, mlir)) in files.iter().enumerate() {
        let activity = |profile: &RuleProfile| profile.new_forms + profile.nodes;
        let earlier: Vec<u64> = profiles.iter().map(activity).collect();
        results.push(count(optimizer, mlir, &mut profiles).map_err(|error| error.in_file(name))?);
        for ((profile, earlier), files) in profiles.iter().zip(earlier).zip(&mut active) {
            files.extend(
                (activity(profile) > earlier || profile.rule == Options::ORIGINS).then_some(file),
            );
        }
    }
    let (mut done, total) = (0, active.iter().map(Vec::len).sum());
    for (profile, active) in profiles.iter_mut().zip(active).filter(|(_, files)| !files.is_empty())
    {
        let mut options = optimizer.options().clone();
        options.disabled.push(profile.rule.clone());
        let without = Optimizer::new(options)?;
        for file in active {
            let after = without.optimize(files[file].1)?.report.after;
            profile.lost_ops += after.ops as i64 - results[file].ops as i64;
            profile.lost_cost += after.cost - results[file].cost;
            done += 1;
            progress(done, total);
        }
    }
    profiles.sort_by(|a, b| b.lost_cost.total_cmp(&a.lost_cost).then(b.matches.cmp(&a.matches)));
    Ok(profiles)
}

/// Adds the work on one text to the profiles, and measures its result.
fn count(
    optimizer: &Optimizer,
    mlir: &str,
    profiles: &mut [RuleProfile],
) -> Result<Measure, Error> {
    let trace = optimizer.trace(mlir, None)?;
    for visit in &trace.visits {
        let mut engine = visit.engine(optimizer, false);
        engine.observer = Some(Box::default());
        let engine = Study::in_engine(engine, visit, &[]).engine;
        let tallies = engine.observer.iter().flat_map(|observer| &observer.tallies);
        for (profile, tally) in profiles.iter_mut().zip(tallies) {
            profile.tries += tally.tries;
            profile.matches += tally.matches;
            profile.seconds += tally.time.as_secs_f64();
        }
        engine.notes.iter().filter_map(|note| note.rule).for_each(|rule| profiles[rule].nodes += 1);
    }
    for (rule, &count) in trace.optimized.report.functions.iter().flat_map(|report| &report.rules) {
        let name = if &**rule == SAME_ORIGIN { Options::ORIGINS } else { rule };
        let profile = profiles.iter_mut().find(|profile| profile.rule == name);
        profile.into_iter().for_each(|profile| profile.new_forms += u64::from(count));
    }
    Ok(trace.optimized.report.after)
}
