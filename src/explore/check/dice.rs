//! The choices behind an instance: every sequence of them in turn, or seeded ones.

use crate::ir::{DYNAMIC, Ints, Kind, Scalar, Type};
use serde::Serialize;
use std::fmt::{self, Display};

/// Bounds on the types of an instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Size {
    /// The highest rank.
    pub rank: usize,
    /// The largest dim of the result. An operand may need a larger one.
    pub dim: i64,
    /// Whether there are also scalable and dynamic dims, dynamic positions, poison, constants and
    /// many element types.
    pub corners: bool,
}

impl Size {
    pub(in crate::explore) const fn new(rank: usize, dim: i64, corners: bool) -> Size {
        Size { rank, dim, corners }
    }
}

impl Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let corners = if self.corners { ", with corners" } else { "" };
        write!(f, "rank {} and dim {}{corners}", self.rank, self.dim)
    }
}

pub(super) const ELEMENTS: [Scalar; 8] = {
    use Scalar::*;
    [F32, Int(32), Int(1), Int(8), Int(16), Int(64), Index, F16]
};

pub(in crate::explore) struct Dice {
    pub size: Size,
    /// Whether dims are all alike and ranks high. A result with swapped dims then still has the
    /// right type, and so is not refused.
    pub uniform: bool,
    source: Source,
}

enum Source {
    Seeded(fastrand::Rng),
    /// Each choice so far with its number of options, and how many of them have been replayed.
    Counted(Vec<(usize, usize)>, usize),
}

impl Dice {
    pub fn seeded(size: Size, seed: u64) -> Dice {
        Dice { size, uniform: false, source: Source::Seeded(fastrand::Rng::with_seed(seed)) }
    }

    /// Dice that go through every sequence of choices, one for each call of `advance`.
    pub fn counted(size: Size) -> Dice {
        Dice { size, uniform: false, source: Source::Counted(Vec::new(), 0) }
    }

    /// Starts the next sequence; false if there is none.
    pub fn advance(&mut self) -> bool {
        let Source::Counted(digits, next) = &mut self.source else { return true };
        *next = 0;
        while let Some((digit, options)) = digits.pop() {
            if digit + 1 < options {
                digits.push((digit + 1, options));
                return true;
            }
        }
        false
    }

    pub fn is_seeded(&self) -> bool {
        matches!(self.source, Source::Seeded(_))
    }

    /// A number below `end`, or 0 if there is none.
    pub fn below(&mut self, end: usize) -> usize {
        match &mut self.source {
            _ if end <= 1 => 0,
            // Not `usize`, so that a seed means the same on every platform.
            Source::Seeded(rng) => rng.u64(..end as u64) as usize,
            Source::Counted(digits, next) => {
                digits.extend((*next == digits.len()).then_some((0, end)));
                *next += 1;
                digits[*next - 1].0
            }
        }
    }

    /// A number from `low` to `high`, or `low` if there is none.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        low + self.below(high.saturating_sub(low).clamp(0, 1 << 20) as usize + 1) as i64
    }

    pub fn flip(&mut self) -> bool {
        self.below(2) == 1
    }

    /// Whether to take a corner case.
    pub fn corner(&mut self) -> bool {
        let options = if self.is_seeded() { 7 } else { 2 };
        self.size.corners && self.below(options) == 1
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.below(choices.len())).cloned()
    }

    /// `count` different numbers below `end`, in any order; fewer if there are no more.
    pub fn distinct(&mut self, count: usize, end: usize) -> Ints {
        let mut left: Vec<i64> = (0..end as i64).collect();
        (0..count.min(end)).map(|_| left.remove(self.below(left.len()))).collect()
    }

    pub fn permutation(&mut self, rank: usize) -> Ints {
        self.distinct(rank, rank)
    }

    /// A rank of at least `least`.
    pub fn rank(&mut self, least: usize) -> usize {
        let least = if self.uniform { least.max(self.size.rank.saturating_sub(1)) } else { least };
        self.between(least as i64, self.size.rank as i64) as usize
    }

    pub fn dim(&mut self, kind: Kind) -> i64 {
        let (least, most) = if self.uniform { (2, 2) } else { (1, self.size.dim) };
        match (self.corner(), kind) {
            (true, Kind::Vector) => -self.between(least, most),
            (true, _) => DYNAMIC,
            (false, _) => self.between(least, most),
        }
    }

    pub fn dims(&mut self, kind: Kind, rank: usize) -> Ints {
        (0..rank).map(|_| self.dim(kind)).collect()
    }

    /// A dim that `part` fits into.
    pub fn around(&mut self, kind: Kind, part: i64) -> i64 {
        match part {
            DYNAMIC => self.dim(kind),
            _ if part < 0 => part,
            _ if kind != Kind::Vector && self.corner() => DYNAMIC,
            _ => self.between(part, self.size.dim.max(part + 1)),
        }
    }

    /// An offset at which `part` lies within `whole`.
    pub fn offset(&mut self, part: i64, whole: i64) -> i64 {
        match (part, whole) {
            (DYNAMIC, _) | (_, DYNAMIC) => self.between(0, 1),
            _ => self.between(0, whole.abs() - part.abs()),
        }
    }

    /// `rank` dims whose product is `count`, if the rank is not 0.
    pub fn factors(&mut self, mut count: i64, rank: usize) -> Ints {
        let mut dims = Ints::new();
        for _ in 1..rank {
            let divisors: Vec<i64> = (1..=count).filter(|divisor| count % divisor == 0).collect();
            dims.push(self.pick(&divisors).unwrap_or(1));
            count /= dims[dims.len() - 1];
        }
        dims.extend((rank > 0).then_some(count));
        dims
    }

    pub fn any_element(&mut self) -> Type {
        Type::scalar(ELEMENTS[self.below(ELEMENTS.len())])
    }

    pub fn element(&mut self) -> Type {
        let varies = self.size.corners && self.flip();
        if varies { self.any_element() } else { Type::scalar(Scalar::F32) }
    }

    pub fn shaped(&mut self, kind: Kind, element: &Type) -> Type {
        let rank = self.rank(0);
        Type::shaped(kind, &self.dims(kind, rank), element)
    }
}
