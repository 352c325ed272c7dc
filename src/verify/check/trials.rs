//! Puts concrete values into expressions that differ in form, to see whether they differ in value.
//!
//! Invariant: a difference is reported only if every unknown in it can be chosen freely, every
//! function in it is known, and no rounding that the program allows explains it.

use super::Attempt;
use super::compare::{Mismatch, Outcome, Place};
use crate::verify::graph::{AFTER, BEFORE};
use crate::verify::symbolic::{Datum, Expr, Item, Palette, float_value};
use rustc_hash::{FxHashMap, FxHashSet};

/// Each palette, and how many trials it gets. The most readable values come first.
const PALETTES: [(Palette, u64); 6] = [
    (Palette::Small, 4),
    (Palette::Random, 6),
    (Palette::Corners, 12),
    (Palette::Uniform(0), 1),
    (Palette::Uniform(1), 1),
    (Palette::Uniform(-1), 1),
];
/// How many mismatches are searched for unknowns that only one side has, and how many of those
/// are then tried against a uniform background.
const SEARCHED_MISMATCHES: usize = 32;
const LONE_UNKNOWNS: usize = 8;

impl Attempt<'_> {
    pub(super) fn try_values(&mut self, mut mismatches: Vec<Mismatch>) -> Outcome {
        self.machine.sampled = true;
        let mut seen = FxHashSet::default();
        mismatches.retain(|mismatch| seen.insert(mismatch.elements));
        let exprs = &self.machine.state.exprs;
        let parts =
            [BEFORE, AFTER].map(|side| exprs.parts(mismatches.iter().map(|m| m.elements[side])));
        self.trial.landmarks =
            parts.iter().flatten().filter_map(|&part| exprs.constant(part)).collect();
        let contents = parts.map(|parts| exprs.contents(parts));
        let mut doubt = (contents[AFTER].is_relaxed && !contents[BEFORE].is_relaxed)
            .then(|| "the new ops may round in ways that the old ones may not".to_string());

        let mut was_defined = vec![false; mismatches.len()];
        let mut known_contents = FxHashMap::default();
        for (seed, (palette, odd_one)) in (0..).zip(self.plan(&mismatches)) {
            self.start_trial(palette, seed, odd_one);
            let mut is_excused = None;
            for (number, mismatch) in mismatches.iter().enumerate() {
                let exprs = &self.machine.state.exprs;
                let values = mismatch.elements.map(|element| self.trial.value(exprs, element));
                was_defined[number] |= matches!(values[BEFORE], Datum::Bits(_));
                if self.is_refined(mismatch, values)
                    || *is_excused.get_or_insert_with(|| self.before_traps())
                {
                    continue;
                }
                if matches!(mismatch.place, Place::Trap)
                    && self.machine.state.conduct[BEFORE].has_more_traps
                {
                    doubt = Some("a new op may trap where the old ones were only sampled".into());
                    continue;
                }
                let exprs = &self.machine.state.exprs;
                let contents = *known_contents
                    .entry(number)
                    .or_insert_with(|| exprs.contents(exprs.parts(mismatch.elements)));
                let place = self.name_of_place(mismatch.place);
                if contents.is_abstract {
                    return Outcome::Doubt(format!(
                        "{place} depends on an op whose values are not computed"
                    ));
                }
                let is_exact = matches!(palette, Palette::Small | Palette::Uniform(_));
                let may_be_rounding = (contents.is_relaxed || contents.is_approximate)
                    && (!is_exact || are_close(mismatch, values));
                if !may_be_rounding {
                    return self.differ_in_value(mismatch, values);
                }
                if !contents.is_relaxed {
                    doubt = Some(format!("{place} differs only by rounding that MLIR leaves open"));
                }
            }
        }
        let exprs = &self.machine.state.exprs;
        let is_untested = |(mismatch, was_defined): &(&Mismatch, bool)| {
            !was_defined && exprs.contents(exprs.parts([mismatch.elements[BEFORE]])).has_unknowns
        };
        if let Some((mismatch, _)) = mismatches.iter().zip(was_defined).find(is_untested) {
            doubt = Some(format!(
                "{} is poison on all values that were tried",
                self.name_of_place(mismatch.place)
            ));
        }
        doubt.map_or(Outcome::Agree, Outcome::Doubt)
    }

    /// The trials: each a palette, and perhaps one unknown that stands out from it. Random values
    /// would hardly ever show that a long `and` or `max` has lost a term.
    fn plan(&self, mismatches: &[Mismatch]) -> Vec<(Palette, Option<(Expr, Datum)>)> {
        let mut plan: Vec<_> = PALETTES
            .iter()
            .flat_map(|&(palette, n)| (0..n).map(move |_| (palette, None)))
            .collect();
        let state = &self.machine.state;
        let free_unknowns = |element: Expr| {
            let is_free = |part: &Expr| {
                matches!(state.exprs.item(*part), Item::Symbol(_)) && !state.pinned.contains(part)
            };
            state.exprs.parts([element]).into_iter().filter(is_free).collect::<Vec<_>>()
        };
        let mut lone = Vec::new();
        for mismatch in
            mismatches.iter().step_by(mismatches.len().div_ceil(SEARCHED_MISMATCHES).max(1))
        {
            let unknowns = mismatch.elements.map(free_unknowns);
            for side in [AFTER, BEFORE] {
                lone.extend(
                    unknowns[side]
                        .iter()
                        .filter(|unknown| unknowns[1 - side].binary_search(unknown).is_err()),
                );
            }
        }
        lone.truncate(LONE_UNKNOWNS);
        for (background, odd) in [(0, 1), (1, 0), (-1, 0)] {
            plan.extend(
                lone.iter().map(|&unknown| {
                    (Palette::Uniform(background), Some((unknown, Datum::Bits(odd))))
                }),
            );
        }
        plan.extend(
            lone.iter().map(|&unknown| (Palette::Uniform(1), Some((unknown, Datum::Poison)))),
        );
        plan
    }

    /// Gives the free unknowns new values. The pinned ones keep those of the run.
    pub(super) fn start_trial(
        &mut self,
        palette: Palette,
        seed: u64,
        odd_one: Option<(Expr, Datum)>,
    ) {
        let state = &mut *self.machine.state;
        self.trial.reset(palette, seed);
        for &part in
            state.pinned.iter().filter(|&&part| matches!(state.exprs.item(part), Item::Symbol(_)))
        {
            self.trial.choose(part, state.valuation.value(&state.exprs, part));
        }
        odd_one.into_iter().for_each(|(unknown, value)| self.trial.choose(unknown, value));
    }

    fn is_refined(&self, mismatch: &Mismatch, values: [Datum; 2]) -> bool {
        let state = &self.machine.state;
        // Arithmetic may give any NaN.
        let is_any_nan = |bits: [u64; 2]| {
            mismatch.scalar.is_float()
                && matches!(state.exprs.item(mismatch.elements[BEFORE]), Item::Apply(..))
                && bits.iter().all(|&bits| float_value(mismatch.scalar, bits).is_nan())
        };
        match values {
            [_, after] if matches!(mismatch.place, Place::Trap) => !after.is_undefined(),
            [Datum::Bits(before), Datum::Bits(after)] => {
                before == after || is_any_nan([before, after])
            }
            [before, _] => !matches!(before, Datum::Bits(_)),
        }
    }

    /// Whether `before` has undefined behaviour in this trial, so that `after` may do anything.
    fn before_traps(&mut self) -> bool {
        let state = &self.machine.state;
        let traps = &state.conduct[BEFORE].traps;
        traps.iter().any(|&trap| self.trial.value(&state.exprs, trap).is_undefined())
    }
}

/// Whether two floats are as close as different roundings of one formula can be.
fn are_close(mismatch: &Mismatch, values: [Datum; 2]) -> bool {
    let ([Datum::Bits(a), Datum::Bits(b)], true) = (values, mismatch.scalar.is_float()) else {
        return false;
    };
    let [a, b] = [a, b].map(|bits| float_value(mismatch.scalar, bits));
    let tolerance = if mismatch.scalar.bits() > 16 { 1e-4 } else { 5e-2 };
    !a.is_finite() || !b.is_finite() || (a - b).abs() <= tolerance * a.abs().max(b.abs()).max(1.0)
}
