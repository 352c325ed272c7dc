//! The conditions under which a run is defined, and the search for values that meet them.
//!
//! The search only proposes. Whether an instance is defined is decided by running it.

use super::{Datum, Expr, Exprs, Item, Role, Valuation};
use crate::ir::Scalar;
use rustc_hash::FxHashMap;

/// How many moves the search makes before it gives up.
const SPARE_REPAIRS: usize = 8;
const REPAIRS_PER_BOUND: usize = 2;
/// No unknown is moved further from zero than this, so that addresses cannot overflow.
const LARGEST_VALUE: i64 = 1 << 40;

/// `least <= expr <= most`, for an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bound {
    pub expr: Expr,
    pub least: i64,
    pub most: i64,
}

/// A set of conditions, with only the tightest for each expression.
#[derive(Clone, Default)]
pub struct Bounds {
    list: Vec<Bound>,
    places: FxHashMap<Expr, usize>,
}

impl Bound {
    /// How far the expression has to move to meet the bound; none if it is poison.
    fn shortfall(&self, exprs: &Exprs, valuation: &mut Valuation) -> Option<i64> {
        let Datum::Bits(bits) = valuation.value(exprs, self.expr) else { return None };
        Some((bits as i64).max(self.least).min(self.most).saturating_sub(bits as i64))
    }
}

impl Bounds {
    pub fn clear(&mut self) {
        self.list.clear();
        crate::verify::recycle(&mut self.places);
    }

    pub fn add(&mut self, bound: Bound) {
        let place = *self.places.entry(bound.expr).or_insert(self.list.len());
        match self.list.get_mut(place) {
            Some(known) => {
                known.least = known.least.max(bound.least);
                known.most = known.most.min(bound.most);
            }
            None => self.list.push(bound),
        }
    }

    pub fn extend(&mut self, other: &Bounds) {
        other.list.iter().for_each(|&bound| self.add(bound));
    }

    /// Conditions that each break one of these bounds, and that `given` does not rule out.
    pub fn breaches(&self, given: &Bounds) -> Vec<Bound> {
        let mut breaches = Vec::new();
        for &Bound { expr, least, most } in &self.list {
            let known = given.places.get(&expr).map(|&place| given.list[place]);
            if least > known.map_or(i64::MIN, |known| known.least) {
                breaches.push(Bound { expr, least: i64::MIN, most: least - 1 });
            }
            if most < known.map_or(i64::MAX, |known| known.most) {
                breaches.push(Bound { expr, least: most + 1, most: i64::MAX });
            }
        }
        breaches
    }

    /// Changes `valuation`, one unknown at a time, until every bound holds. Says whether it got
    /// there before it had computed `work` expressions.
    pub fn solve(&self, exprs: &Exprs, valuation: &mut Valuation, work: u64) -> bool {
        let deadline = valuation.work + work;
        if self.list.iter().any(|bound| bound.least > bound.most) {
            return false;
        }
        let (mut moves, mut settled) = (FxHashMap::default(), 0);
        let mut repairs_left = SPARE_REPAIRS + REPAIRS_PER_BOUND * self.list.len();
        for bound in self.list.iter().cycle() {
            match bound.shortfall(exprs, valuation).filter(|&left| left != 0) {
                None if settled == self.list.len() => break,
                None => settled += 1,
                Some(_) if repairs_left == 0 || valuation.work >= deadline => return false,
                Some(shortfall) => {
                    Self::repair(bound, shortfall, exprs, valuation, &mut moves);
                    (settled, repairs_left) = (0, repairs_left - 1);
                }
            }
        }
        true
    }

    /// Makes the one move that best meets `bound`. Among equals it takes the unknown that has
    /// moved least, so that two bounds do not pull one unknown to and fro, and then the newest,
    /// so that sizes that must agree all follow the first.
    fn repair(
        bound: &Bound,
        shortfall: i64,
        exprs: &Exprs,
        valuation: &mut Valuation,
        moves: &mut FxHashMap<Expr, u32>,
    ) {
        let mut best = None;
        for unknown in exprs.parts([bound.expr]).into_iter().rev() {
            let Item::Symbol(symbol) = exprs.item(unknown) else { continue };
            let original = valuation.value(exprs, unknown);
            let (Datum::Bits(bits), false) = (original, symbol.scalar.is_float()) else { continue };
            let current = symbol.scalar.sign_extend(bits as i64);
            let datum = |value| Datum::Bits(Scalar::truncate(symbol.scalar, value) as u64);
            let mut shortfall_at = |value: i64| {
                valuation.choose(unknown, datum(value));
                bound.shortfall(exprs, valuation).unwrap_or(i64::MAX)
            };
            let slope = shortfall.saturating_sub(shortfall_at(current.wrapping_add(1)));
            let steps = shortfall.checked_div(slope).unwrap_or(0);
            let aims = [steps, steps.saturating_add(slope.signum() * shortfall.signum())];
            let aims = aims.map(|steps| current.saturating_add(steps));
            let allowed = match symbol.role {
                Role::VScale => 1..=16,
                Role::Size | Role::Spacing => 0..=LARGEST_VALUE,
                _ => -LARGEST_VALUE..=LARGEST_VALUE,
            };
            let guesses = [current / 2, 1, 0, current.saturating_mul(2)];
            for value in aims.into_iter().chain(guesses).filter(|value| allowed.contains(value)) {
                let left = shortfall_at(value).unsigned_abs();
                let moved = moves.get(&unknown).copied().unwrap_or(0);
                let is_odd = value < i64::from(symbol.role == Role::Size);
                let rank = (left >= shortfall.unsigned_abs(), moved + 2 * u32::from(is_odd), left);
                if best.is_none_or(|(best_rank, _, _)| rank < best_rank) {
                    best = Some((rank, unknown, datum(value)));
                }
                if left == 0 && !is_odd {
                    break;
                }
            }
            valuation.choose(unknown, original);
            if best.is_some_and(|(rank, _, _)| rank == (false, 0, 0)) {
                break;
            }
        }
        if let Some((_, unknown, value)) = best {
            valuation.choose(unknown, value);
            *moves.entry(unknown).or_default() += 1;
        }
    }
}
