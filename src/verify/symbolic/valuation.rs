//! Concrete values for the unknowns, and so for every expression.
//!
//! An unknown that decides control (a size, an index, a mask lane) is *pinned*: the run holds only
//! for its value. All the others stay free, and get their values from a [`Palette`].

use super::{Datum, Expr, Exprs, Item, Role, Symbol, float_bits};
use crate::ir::{Effect, Scalar};
use rustc_hash::FxHashMap;

/// The kind of values that unknowns get.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Palette {
    /// Integers from 0 to below this limit: for sizes and indices.
    Below(u64),
    /// Small integers of either sign, on which float sums and products are exact.
    #[default]
    Small,
    /// Any integer; floats of moderate size, with all their digits.
    Random,
    /// Zeros, extremes, infinities, NaN and the neighbours of [`Valuation::landmarks`].
    Corners,
    /// The same small integer everywhere.
    Uniform(i64),
}

/// Values for all unknowns.
#[derive(Default)]
pub struct Valuation {
    palette: Palette,
    seed: u64,
    /// Values that override the palette.
    chosen: FxHashMap<Expr, Datum>,
    /// Constants that the expressions compare with or otherwise hold.
    pub landmarks: Vec<u64>,
    /// Each expression's value, valid if it was noted in the current `age`.
    cache: Vec<(u64, Datum)>,
    age: u64,
    pending: Vec<Expr>,
    /// How many expressions have been computed.
    pub work: u64,
}

/// A hash of two numbers in which every bit depends on all of theirs.
pub fn mix(a: u64, b: u64) -> u64 {
    let round = |x: u64| fastrand::Rng::with_seed(x).u64(..);
    round(round(a) ^ b)
}

impl Valuation {
    /// Starts afresh: every unknown takes its value from `palette`.
    pub fn reset(&mut self, palette: Palette, seed: u64) {
        (self.palette, self.seed) = (palette, seed);
        self.chosen.clear();
        self.age += 1;
    }

    pub fn choose(&mut self, symbol: Expr, value: Datum) {
        self.chosen.insert(symbol, value);
        self.age += 1;
    }

    pub fn value(&mut self, exprs: &Exprs, root: Expr) -> Datum {
        if self.cache.len() < exprs.len() {
            self.cache.resize(exprs.len(), (0, Datum::Poison));
        }
        if let (true, known) = (self.cache[root.index()].0 == self.age, self.cache[root.index()].1)
        {
            return known;
        }
        self.pending.push(root);
        while let Some(&expr) = self.pending.last() {
            if self.cache[expr.index()].0 != self.age {
                let item = exprs.item(expr);
                let waiting = self.pending.len();
                let is_stale = |part: &Expr| self.cache[part.index()].0 != self.age;
                self.pending.extend(item.parts().filter(is_stale));
                if self.pending.len() > waiting {
                    continue;
                }
                self.cache[expr.index()] = (self.age, self.compute(exprs, expr, item));
                self.work += 1;
            }
            self.pending.pop();
        }
        self.cache[root.index()].1
    }

    /// The value of an expression whose parts are in the cache.
    fn compute(&self, exprs: &Exprs, expr: Expr, item: Item) -> Datum {
        let known = |part: Expr| self.cache[part.index()].1;
        if let Some(undefined) = item.parts().map(known).find(|part| part.is_undefined()) {
            return undefined;
        }
        if let Item::Select([condition, then, otherwise]) = item {
            return match known(condition) {
                Datum::Bits(bit) => known(if bit == 1 { then } else { otherwise }),
                other => other,
            };
        }
        let mut bits = [0; 3];
        for (position, part) in item.parts().enumerate() {
            match (known(part), item) {
                (Datum::Bits(value), _) => bits[position] = value,
                (_, Item::Apply(function, [_, divisor, _]))
                    if exprs.function(function).op.effect() == Effect::Traps
                        && matches!(known(divisor), Datum::Poison | Datum::Bits(0)) =>
                {
                    return Datum::Undefined(exprs.function(function).op);
                }
                _ => return Datum::Poison,
            }
        }
        Datum::Bits(match item {
            Item::Bits(bits) => bits,
            Item::Symbol(symbol) => match self.chosen.get(&expr) {
                Some(&chosen) => return chosen,
                None => self.draw(symbol),
            },
            Item::Apply(function, _) => return exprs.function(function).call(bits),
            Item::Slice { low, width, .. } => {
                Scalar::Int(width).truncate(bits[0].rotate_right(low) as i64) as u64
            }
            Item::Join { low_width, .. } => bits[0] ^ bits[1].rotate_left(low_width),
            Item::Fragile { .. } => bits[0],
            _ => return Datum::Poison,
        })
    }

    fn draw(&self, symbol: Symbol) -> u64 {
        let Symbol { role, owner, position, scalar } = symbol;
        let identity = mix(u64::from(owner) << 8 | role as u64, position as u64);
        let mut rng = fastrand::Rng::with_seed(mix(self.seed, identity));
        let number = |value: i64| match scalar.is_float() {
            true => float_bits(scalar, value as f64),
            false => value as u64,
        };
        let bits = match (self.palette, role) {
            (Palette::Below(_), Role::VScale) => 1 + (self.seed + 1) % 3,
            (Palette::Below(limit), Role::Size) => 1 + rng.u64(limit / 2..=limit),
            (Palette::Below(limit), Role::Spacing) => rng.u64(..limit.min(4)),
            (Palette::Below(_), _) if scalar.bits() == 1 => rng.u64(..2),
            (Palette::Below(limit), _) => number(rng.u64(..limit) as i64),
            (Palette::Uniform(value), _) => number(value),
            (Palette::Small, _) => number(rng.i64(-4..=7)),
            (Palette::Random, _) if scalar.is_float() => float_bits(scalar, rng.f64() * 6.0 - 2.0),
            (Palette::Random, _) => rng.u64(..),
            (Palette::Corners, _) if !self.landmarks.is_empty() && rng.bool() => {
                let landmark = self.landmarks[rng.usize(..self.landmarks.len())];
                landmark.wrapping_add_signed(rng.i64(-1..=1))
            }
            (Palette::Corners, _) if scalar.is_float() => {
                let corners = [0.0, -0.0, -0.0, 1.0, -1.0, f64::INFINITY, -f64::INFINITY, f64::NAN];
                float_bits(scalar, corners[rng.usize(..corners.len())])
            }
            (Palette::Corners, _) => {
                let least = 1 << (scalar.bits().clamp(1, 64) - 1);
                [0, 1, 2, u64::MAX, least, least - 1][rng.usize(..6)]
            }
        };
        match scalar {
            // Index arithmetic is taken not to overflow.
            Scalar::Index => bits as i32 as u64,
            _ => scalar.truncate(bits as i64) as u64,
        }
    }
}
