//! Chooses the instances on which two terms are run: sizes, indices, masks and overlaps.
//!
//! Invariant: only a run in which `before` is defined counts, and a verdict needs at least one.

use super::Attempt;
use super::compare::Outcome;
use crate::verify::graph::{AFTER, BEFORE};
use crate::verify::machine::{Collision, Result, Stop};
use crate::verify::symbolic::{Bound, Bounds, Palette};
use crate::verify::{Coverage, Verdict};

/// Where the search for each instance starts. Small ranges make indices meet.
const STARTS: [Palette; 8] = [
    Palette::Below(6),
    Palette::Below(20),
    Palette::Below(3),
    Palette::Small,
    Palette::Below(1),
    Palette::Below(9),
    Palette::Below(4),
    Palette::Below(70),
];
/// A graph of more nodes than this gets only a few instances of each sort.
const SMALL_GRAPH: usize = 24;
const FEW_INSTANCES: usize = 3;
/// How often `before` is run in search of one instance. Each run may bring new conditions to light.
const RUNS: usize = 4;
/// After this many failures to meet the wishes, only the bounds are sought.
const DISAPPOINTMENTS: usize = 1;
/// How many expressions the search may compute: for the first instance, without which there is no
/// verdict, and for any other.
const FIRST_WORK: u64 = 100_000;
const FURTHER_WORK: u64 = 1_500;
/// The same for all the goals of one probe together, and for one of them.
const PROBE_WORK: u64 = 3_000;
const GOAL_WORK: u64 = 600;

/// What is known of the conditions of `before`, from its last run.
#[derive(Default)]
struct Conditions {
    bounds: Bounds,
    wishes: Bounds,
    /// How often the wishes could not be met.
    disappointments: usize,
    /// Whether some instance has met them.
    were_met: bool,
}

impl Attempt<'_> {
    /// Compares the wanted values alone. Gives up if they need an instance or differ.
    pub(super) fn without_instance(mut self) -> Option<Coverage> {
        let graph = self.machine.graph;
        self.machine.restart();
        self.machine.state.valuation.reset(STARTS[0], 0);
        for (side, steps) in graph.sides.iter().map(|side| &side.steps).enumerate() {
            for &id in steps.iter().filter(|&&id| graph.facts(id).wanted) {
                if graph.touches_memory(id) && !graph.facts(id).hidden {
                    return None;
                }
                if side == BEFORE || !graph.facts(id).used_by[BEFORE] {
                    self.machine.step(side, id).ok()?;
                }
            }
            let state = &self.machine.state;
            if !state.pinned.is_empty() || state.conduct[side].fault.is_some() {
                return None;
            }
        }
        let outcome = self.compare().ok()?;
        (matches!(outcome, Outcome::Agree) && self.machine.state.pinned.is_empty())
            .then(|| self.coverage())
    }

    pub(super) fn on_instances(mut self) -> Verdict {
        match self.explore() {
            Ok(Some(Outcome::Agree)) => Verdict::Equivalent(self.coverage()),
            Ok(Some(Outcome::Differ(counterexample))) => Verdict::Different(counterexample),
            Ok(Some(Outcome::Doubt(reason))) => Verdict::Unknown(reason),
            Ok(None) => {
                let fault = self.machine.state.conduct[BEFORE].fault;
                let culprit = fault.map_or("an op", |id| self.machine.graph[id].op().name());
                Verdict::Unknown(format!(
                    "`{culprit}` has undefined behaviour on all inputs that were tried"
                ))
            }
            Err(stop) => Verdict::Unknown(stop.explain(self.machine.graph)),
        }
    }

    fn coverage(&self) -> Coverage {
        if self.machine.sampled { Coverage::Sampled } else { Coverage::Exhaustive }
    }

    /// The first outcome that is not agreement; none if no instance was defined.
    fn explore(&mut self) -> Result<Option<Outcome>> {
        let wanted = if self.machine.graph.nodes().len() > SMALL_GRAPH {
            FEW_INSTANCES
        } else {
            STARTS.len()
        };
        let (mut conditions, mut defined) = (Conditions::default(), 0);
        for seed in 0..2 * STARTS.len() {
            if defined > 0 && seed >= 2 * wanted {
                break;
            }
            let outcome = match self.instance(seed, &mut conditions, None) {
                Err(Stop::Exhausted) if defined > 0 => continue,
                Err(Stop::TooLarge(_)) if !self.machine.state.pinned.is_empty() => continue,
                outcome => outcome?,
            };
            let is_only = self.machine.state.pinned.is_empty();
            self.machine.sampled |= !is_only;
            match outcome {
                Some(Outcome::Agree) => defined += 1,
                None if !is_only => continue,
                other => return Ok(other),
            }
            // The first instance is found without the wishes, so it may leave accesses out.
            if defined <= 1 + usize::from(wanted > FEW_INSTANCES)
                && let Some(outcome) = self.probe(&mut conditions, wanted)?
            {
                return Ok(Some(outcome));
            }
            if is_only || defined == wanted {
                break;
            }
        }
        Ok((defined > 0).then_some(Outcome::Agree))
    }

    /// Runs the instances that the last one points to: where reordered accesses meet, and where
    /// `after` needs more than `before` promises. Gives the first outcome that is not agreement.
    fn probe(&mut self, conditions: &mut Conditions, limit: usize) -> Result<Option<Outcome>> {
        let [before, after] = &self.machine.state.conduct;
        let mut goals = after.bounds.breaches(&before.bounds);
        let mut outcomes = Vec::new();
        for collision in self.machine.collisions(limit) {
            self.machine.sampled = true;
            match collision {
                Collision::Indices(goal) => goals.insert(0, goal),
                Collision::Buffers(overlap) => {
                    self.machine.overlap = Some(overlap);
                    self.machine.restart();
                    if self.run(BEFORE)? {
                        outcomes.push(self.finish()?);
                    }
                    self.machine.overlap = None;
                }
            }
        }
        // Most goals cannot be met, and finding that out takes no run.
        let deadline = self.machine.state.valuation.work + PROBE_WORK;
        for (seed, goal) in goals.into_iter().enumerate().take(4 * limit) {
            if outcomes.len() < 2 * limit && self.machine.state.valuation.work < deadline {
                outcomes.extend(self.instance(seed % 3, conditions, Some(goal))?);
            }
        }
        outcomes.sort_by_key(|outcome| !matches!(outcome, Outcome::Differ(_)));
        Ok(outcomes.into_iter().find(|outcome| !matches!(outcome, Outcome::Agree)))
    }

    /// Looks for an instance in which `before` is defined and `goal` holds, and compares on it.
    fn instance(
        &mut self,
        seed: usize,
        known: &mut Conditions,
        goal: Option<Bound>,
    ) -> Result<Option<Outcome>> {
        let start = STARTS[seed % STARTS.len()];
        self.machine.state.valuation.reset(start, seed as u64);
        let work = match (goal, known.were_met) {
            (Some(_), _) => GOAL_WORK,
            (None, true) => FURTHER_WORK,
            (None, false) => FIRST_WORK / (1 + seed as u64).pow(2),
        };
        for _ in 0..RUNS {
            let state = &mut *self.machine.state;
            let mut bounds = known.bounds.clone();
            goal.into_iter().for_each(|goal| bounds.add(goal));
            if goal.is_none() && start != Palette::Small && known.disappointments < DISAPPOINTMENTS
            {
                let mut wishful = bounds.clone();
                wishful.extend(&known.wishes);
                known.disappointments +=
                    usize::from(!wishful.solve(&state.exprs, &mut state.valuation, FURTHER_WORK));
            }
            if !bounds.solve(&state.exprs, &mut state.valuation, work) && known.were_met {
                break;
            }
            self.machine.restart();
            let is_defined = self.run(BEFORE)?;
            let state = &self.machine.state;
            if !state.pinned.is_empty() {
                known.bounds.clone_from(&state.conduct[BEFORE].bounds);
                known.wishes.clone_from(&state.wishes);
            }
            if is_defined {
                known.were_met = true;
                return self.finish().map(Some);
            }
            if state.pinned.is_empty() {
                break;
            }
        }
        Ok(None)
    }

    /// Runs a side, and says whether it is defined.
    fn run(&mut self, side: usize) -> Result<bool> {
        for &id in &self.machine.graph.sides[side].steps {
            self.machine.step(side, id)?;
        }
        Ok(self.machine.state.conduct[side].fault.is_none())
    }

    /// Runs `after` on the instance of the last run of `before`, and compares.
    fn finish(&mut self) -> Result<Outcome> {
        self.run(AFTER)?;
        self.compare()
    }
}
