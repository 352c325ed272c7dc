//! Strided layouts: maps from a row-major position to a position in a source.
//!
//! Invariant: no mode has size 1 or could merge with its neighbour, so equal maps are equal values.

use crate::ir::Ints;
use smallvec::SmallVec;

/// Maps each position to `offset` plus, for each mode, its digit of the position times the stride.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    /// Where position 0 goes.
    pub offset: i64,
    modes: Modes,
}

/// One digit of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mode {
    /// How many values the digit takes.
    pub size: i64,
    /// How far each moves in the source.
    pub stride: i64,
}

pub(crate) type Modes = SmallVec<[Mode; 5]>;

/// A layout restated along the dims of its source.
pub(crate) struct Walk {
    /// The index of the first element.
    pub start: Ints,
    /// Outermost first.
    pub legs: SmallVec<[Leg; 6]>,
}

/// `size` steps of length `step` along `dim`; a broadcast has step 0.
#[derive(Clone, Copy)]
pub(crate) struct Leg {
    pub size: i64,
    pub dim: usize,
    pub step: i64,
}

impl Layout {
    /// The layout with these sizes and strides, outermost first.
    pub fn new(offset: i64, dims: impl IntoIterator<Item = (i64, i64)>) -> Layout {
        let mut modes = Modes::new();
        for (size, stride) in dims.into_iter().filter(|&(size, _)| size != 1) {
            match modes.last_mut() {
                Some(outer) if Some(outer.stride) == size.checked_mul(stride) => {
                    *outer = Mode { size: outer.size * size, stride };
                }
                _ => modes.push(Mode { size, stride }),
            }
        }
        Layout { offset, modes }
    }

    /// The first `count` positions, in order.
    pub fn identity(count: i64) -> Layout {
        Layout::new(0, [(count, 1)])
    }

    /// The digits, outermost first.
    pub fn modes(&self) -> &[Mode] {
        &self.modes
    }

    /// The number of positions.
    pub fn count(&self) -> i64 {
        self.modes.iter().map(|mode| mode.size).product()
    }

    /// Whether it picks one run of neighbours, in order.
    pub fn is_contiguous(&self) -> bool {
        matches!(self.modes[..], [] | [Mode { stride: 1, .. }])
    }

    /// The greatest position in the source, if no stride is negative.
    pub fn last(&self) -> i64 {
        self.offset + self.modes.iter().map(|mode| (mode.size - 1) * mode.stride).sum::<i64>()
    }

    /// Where `position` goes.
    pub fn at(&self, mut position: i64) -> i64 {
        self.modes.iter().rev().fold(self.offset, |sum, mode| {
            let digit = position % mode.size;
            position /= mode.size;
            sum + digit * mode.stride
        })
    }

    /// Where each position goes, in order.
    pub fn positions(&self) -> Vec<i64> {
        self.map_positions(|at| at)
    }

    /// What `item` makes of where each position goes, in order.
    #[inline]
    pub(crate) fn map_positions<T>(&self, mut item: impl FnMut(i64) -> T) -> Vec<T> {
        let mut items = Vec::with_capacity(self.count() as usize);
        let (inner, outer) = self.modes.split_last().unwrap_or((&Mode { size: 1, stride: 0 }, &[]));
        let (mut digits, mut start) = (Ints::from_elem(0, outer.len()), self.offset);
        let digits = &mut digits[..];
        loop {
            items.extend((0..inner.size).map(|step| item(start + step * inner.stride)));
            let Some(at) = (0..outer.len()).rfind(|&at| digits[at] + 1 < outer[at].size) else {
                return items;
            };
            for (digit, mode) in digits[at + 1..].iter_mut().zip(&outer[at + 1..]) {
                start -= std::mem::take(digit) * mode.stride;
            }
            digits[at] += 1;
            start += outer[at].stride;
        }
    }

    /// The layout that gives these positions, if there is one with no negative stride.
    pub fn infer(positions: &[i64]) -> Option<Layout> {
        let offset = *positions.first().filter(|&&first| first >= 0)?;
        let (mut modes, mut block) = (Modes::new(), 1);
        while block < positions.len() {
            let stride = positions[block] - offset;
            let steady = (block..positions.len())
                .position(|at| positions[at] - positions[at - block] != stride)
                .map_or(positions.len(), |run| block + run);
            let size = steady / block;
            if stride < 0 || size < 2 || !positions.len().is_multiple_of(block * size) {
                return None;
            }
            modes.push(Mode { size: size as i64, stride });
            block *= size;
        }
        Some(Layout::new(offset, modes.iter().rev().map(|mode| (mode.size, mode.stride))))
    }

    /// `self` applied to the positions that `view` gives, if that is strided.
    pub fn after(&self, view: &Layout) -> Option<Layout> {
        let sizes: Ints = self.modes.iter().map(|mode| mode.size).collect();
        let strides: Ints = self.modes.iter().map(|mode| mode.stride).collect();
        let mut composed = view.walk(&sizes)?.layout(&strides);
        composed.offset += self.offset;
        Some(composed)
    }

    /// Restates the layout along the dims of a source, unless a step carries into another dim.
    pub(crate) fn walk(&self, shape: &[i64]) -> Option<Walk> {
        let units = row_major(shape);
        let start: Ints =
            (shape.iter().zip(&units)).map(|(n, unit)| self.offset / unit % n).collect();
        let (mut reach, mut legs) = (start.clone(), SmallVec::<[Leg; 6]>::new());
        for &Mode { mut size, mut stride } in self.modes.iter().rev() {
            if stride == 0 {
                legs.push(Leg { size, dim: 0, step: 0 });
                continue;
            }
            while size > 1 {
                let dim = (0..shape.len()).find(|&dim| shape[dim] > 1 && units[dim] <= stride)?;
                let step = stride / units[dim];
                let room = (shape[dim] - 1) / step + 1;
                let taken = size.min(room);
                reach[dim] += (taken - 1) * step;
                let wraps_evenly = size == taken || size % taken == 0 && taken * step == shape[dim];
                if stride % units[dim] != 0
                    || reach[dim] >= shape[dim]
                    || taken < 2
                    || !wraps_evenly
                {
                    return None;
                }
                legs.push(Leg { size: taken, dim, step });
                (size, stride) = (size / taken, stride * taken);
            }
        }
        legs.reverse();
        Some(Walk { start, legs })
    }

    /// The modes of each dim of a result with this shape, if its dims split no mode unevenly.
    pub(crate) fn by_dim(&self, shape: &[i64]) -> Option<SmallVec<[Modes; 4]>> {
        let mut rest = self.modes.clone();
        let mut dims = SmallVec::<[Modes; 4]>::new();
        for &size in shape.iter().rev() {
            let (mut wanted, mut modes) = (size, Modes::new());
            while wanted > 1 {
                let mode = rest.pop()?;
                let taken = mode.size.min(wanted);
                if mode.size.max(wanted) % taken != 0 {
                    return None;
                }
                if taken < mode.size {
                    rest.push(Mode { size: mode.size / taken, stride: mode.stride * taken });
                }
                modes.insert(0, Mode { size: taken, stride: mode.stride });
                wanted /= taken;
            }
            dims.push(modes);
        }
        dims.reverse();
        Some(dims)
    }
}

impl Walk {
    /// The layout of this walk over dims with these strides.
    pub fn layout(&self, strides: &[i64]) -> Layout {
        let offset = self.start.iter().zip(strides).map(|(index, stride)| index * stride).sum();
        let stride = |leg: &Leg| if leg.step == 0 { 0 } else { leg.step * strides[leg.dim] };
        Layout::new(offset, self.legs.iter().map(|leg| (leg.size, stride(leg))))
    }

    /// The legs that move along `dim`.
    pub fn along(&self, dim: usize) -> impl Iterator<Item = &Leg> {
        self.legs.iter().filter(move |leg| leg.dim == dim && leg.step != 0)
    }
}

/// The strides of a dense value with this fixed shape.
pub(crate) fn row_major(shape: &[i64]) -> Ints {
    let mut strides: Ints = smallvec::smallvec![1; shape.len()];
    for dim in (1..shape.len()).rev() {
        strides[dim - 1] = strides[dim] * shape[dim];
    }
    strides
}

/// The number of elements of a fixed shape.
pub(crate) fn product(shape: &[i64]) -> i64 {
    shape.iter().product()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_view(random: &mut fastrand::Rng, count: i64) -> Layout {
        loop {
            let dims: Vec<_> =
                (0..random.usize(0..4)).map(|_| (random.i64(1..5), random.i64(0..13))).collect();
            let view = Layout::new(random.i64(0..4), dims);
            if view.last() < count {
                return view;
            }
        }
    }

    #[test]
    fn composition_and_inference_agree_with_the_positions() {
        let (mut random, mut composed) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..5000 {
            let inner = random_view(&mut random, 1000);
            let view = random_view(&mut random, inner.count());
            assert_eq!(Layout::infer(&inner.positions()).as_ref(), Some(&inner));
            if let Some(both) = inner.after(&view) {
                let expected: Vec<_> = view.positions().iter().map(|&at| inner.at(at)).collect();
                assert_eq!(both.positions(), expected);
                composed += 1;
            }
        }
        assert!(composed > 2500);
    }

    #[test]
    fn an_irregular_pattern_has_no_layout() {
        assert_eq!(Layout::infer(&[0, 1, 4, 6]), None);
        assert_eq!(Layout::infer(&[0, 1, 4, 5, 16, 17, 21, 22]), None);
    }
}
