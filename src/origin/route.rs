//! Finds the attributes with which a given sequence of ops picks given elements of a value.
//!
//! A route works from both ends. Its first ops are guessed from the source's shape and its last
//! ops from the result's; it succeeds if what is left in the middle is a reshape or a shuffle.

use super::layout::{Leg, Modes};
use super::{Layout, gcd, product, row_major};
use crate::ir::Ints;
use smallvec::{SmallVec, smallvec};

/// A kind of op on a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Via {
    Reshape,
    Transpose,
    Broadcast,
    Extract,
    Slice,
    /// A slice whose strides need not be 1.
    StridedSlice,
}

/// One op of a route and the shape of its result.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Hop {
    pub step: Step,
    pub shape: Ints,
}

/// An op with its attributes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    Reshape,
    Transpose(Ints),
    Broadcast,
    Extract(Ints),
    Slice { offsets: Ints, strides: Ints },
    Shuffle(Ints),
}

/// What is still to be done: a value of shape `to`, made of the `layout` of one of shape `from`.
#[derive(Clone)]
pub(crate) struct Gap {
    pub from: Ints,
    pub layout: Layout,
    pub to: Ints,
}

/// The ops at both ends of a gap, in the order in which they run, and the gap between them.
pub(crate) struct Ends {
    pub first: Vec<Hop>,
    pub gap: Gap,
    pub last: Vec<Hop>,
}

impl Via {
    pub fn named(name: &str) -> Option<Via> {
        Some(match name {
            "reshape" => Via::Reshape,
            "transpose" => Via::Transpose,
            "broadcast" => Via::Broadcast,
            "extract" => Via::Extract,
            "slice" => Via::Slice,
            "strided-slice" => Via::StridedSlice,
            _ => return None,
        })
    }
}

/// The fewest ops in a route without a shuffle, by `vias`, from a value of shape `from` to the
/// `layout` of it in shape `to`. None if the kinds of op do not suffice.
pub(crate) fn fewest_ops<'v>(
    from: &[i64],
    layout: &Layout,
    to: &[i64],
    vias: impl Iterator<Item = &'v Via> + Clone,
) -> Option<usize> {
    let moving = || layout.modes().iter().filter(|mode| mode.stride != 0);
    let repeats = moving().count() < layout.modes().len();
    let turns = !moving().is_sorted_by(|outer, inner| outer.stride > inner.stride);
    let drops = moving().map(|mode| mode.size).product::<i64>() < product(from);
    let has = |kinds: &[Via]| vias.clone().any(|via| kinds.contains(via));
    let suffice = (!repeats || has(&[Via::Broadcast]))
        && (!turns || has(&[Via::Transpose]))
        && (!drops || has(&[Via::Extract, Via::Slice, Via::StridedSlice]));
    let reshapes = to.len() > from.len() && !repeats || to.len() < from.len() && !drops;
    suffice.then(|| [repeats, turns, drops, reshapes].into_iter().filter(|&needed| needed).count())
}

impl Gap {
    /// Narrows the gap by these first and last ops. An op that has nothing to do is left out.
    pub fn narrow(mut self, first: &[Via], last: &[Via]) -> Ends {
        let mut last: Vec<_> = last.iter().rev().filter_map(|&via| self.take_last(via)).collect();
        last.reverse();
        let first = first.iter().filter_map(|&via| self.take_first(via)).collect();
        Ends { first, gap: self, last }
    }

    /// Whether only a reshape is left.
    pub fn is_closed(&self) -> bool {
        self.layout.is_contiguous() && self.layout.count() == product(&self.from)
    }

    fn take_first(&mut self, via: Via) -> Option<Hop> {
        if self.is_closed() && via == Via::Reshape {
            return None;
        }
        let (step, shape, layout) = match via {
            Via::Reshape => (Step::Reshape, self.factored_source()?, self.layout.clone()),
            Via::Transpose => self.first_transpose()?,
            Via::Broadcast => self.first_broadcast()?,
            Via::Extract => self.first_extract()?,
            Via::Slice | Via::StridedSlice => self.first_slice(via == Via::StridedSlice)?,
        };
        (self.from, self.layout) = (shape.clone(), layout);
        Some(Hop { step, shape })
    }

    fn take_last(&mut self, via: Via) -> Option<Hop> {
        let (step, shape, layout) = match via {
            Via::Reshape => {
                let shape: Ints = self.layout.modes().iter().map(|mode| mode.size).collect();
                (!self.is_closed() && !shape.is_empty())
                    .then(|| (Step::Reshape, shape, self.layout.clone()))?
            }
            Via::Transpose => self.last_transpose()?,
            Via::Broadcast => self.last_broadcast()?,
            Via::Extract => self.last_extract()?,
            Via::Slice | Via::StridedSlice => self.last_slice()?,
        };
        self.layout = layout;
        Some(Hop { step, shape: std::mem::replace(&mut self.to, shape) })
    }

    /// A shape for the source in which each mode runs along a dim of its own.
    fn factored_source(&self) -> Option<Ints> {
        let mut strides: Ints =
            self.layout.modes().iter().map(|mode| mode.stride).filter(|&s| s > 0).collect();
        strides.sort_unstable_by_key(|&stride| -stride);
        let (mut shape, mut rest) = (Ints::new(), product(&self.from));
        for stride in strides {
            (rest % stride == 0).then_some(())?;
            shape.push(rest / stride);
            rest = stride;
        }
        shape.extend((rest > 1).then_some(rest));
        (!shape.is_empty()).then_some(shape)
    }

    fn repeats(&self) -> bool {
        self.layout.modes().iter().any(|mode| mode.stride == 0)
    }

    fn first_slice(&self, strided: bool) -> Option<(Step, Ints, Layout)> {
        (self.repeats() || self.layout.count() < product(&self.from)).then_some(())?;
        let mut walk = self.layout.walk(&self.from)?;
        let (mut shape, mut strides) = (Ints::new(), Ints::new());
        for dim in 0..self.from.len() {
            let stride =
                if strided { walk.along(dim).fold(0, |g, leg| gcd(g, leg.step)).max(1) } else { 1 };
            shape.push(
                1 + walk.along(dim).map(|leg| (leg.size - 1) * leg.step / stride).sum::<i64>(),
            );
            strides.push(stride);
        }
        (shape != self.from).then_some(())?;
        walk.legs.iter_mut().for_each(|leg| leg.step /= strides[leg.dim]);
        let offsets = std::mem::replace(&mut walk.start, smallvec![0; shape.len()]);
        let layout = walk.layout(&row_major(&shape));
        Some((Step::Slice { offsets, strides }, shape, layout))
    }

    fn first_extract(&self) -> Option<(Step, Ints, Layout)> {
        let (strides, (first, last)) =
            (row_major(&self.from), (self.layout.offset, self.layout.last()));
        let mut depth =
            strides.iter().take_while(|&&stride| first / stride == last / stride).count();
        while depth > 0 && self.from[depth - 1] == 1 && self.from.len() - depth < self.to.len() {
            depth -= 1;
        }
        let block = strides[depth.checked_sub(1)?];
        let position = (0..depth).map(|dim| first / strides[dim] % self.from[dim]).collect();
        let mut layout = self.layout.clone();
        layout.offset %= block;
        Some((Step::Extract(position), Ints::from_slice(&self.from[depth..]), layout))
    }

    fn first_transpose(&self) -> Option<(Step, Ints, Layout)> {
        let walk = self.layout.walk(&self.from)?;
        let moving = walk.legs.iter().filter(|leg| leg.step != 0).map(|leg| leg.dim as i64);
        let mut order = Ints::new();
        for dim in moving {
            if !order.contains(&dim) {
                order.push(dim);
            }
        }
        // Dims that are not walked go where the result has a unit dim, and else to the front.
        let mut idle: Ints =
            (0..self.from.len() as i64).filter(|dim| !order.contains(dim)).collect();
        idle.sort_by_key(|&dim| self.from[dim as usize] == 1);
        let still_in_order =
            order.is_sorted() && idle.iter().all(|&dim| self.from[dim as usize] == 1);
        for (back, &size) in self.to.iter().rev().enumerate() {
            if size == 1
                && back <= order.len()
                && let Some(dim) = idle.pop()
            {
                order.insert(order.len() - back, dim);
            }
        }
        order.insert_from_slice(0, &idle);
        let shape: Ints = order.iter().map(|&dim| self.from[dim as usize]).collect();
        (!order.is_sorted() && (!still_in_order || shape == self.to)).then_some(())?;
        let mut strides = shape.clone();
        for (&dim, stride) in order.iter().zip(row_major(&shape)) {
            strides[dim as usize] = stride;
        }
        Some((Step::Transpose(order), shape, walk.layout(&strides)))
    }

    fn first_broadcast(&self) -> Option<(Step, Ints, Layout)> {
        self.repeats().then_some(())?;
        let mut walk = self.layout.walk(&self.from)?;
        let (mut shape, mut next) = (self.from.clone(), 0);
        shape.insert(0, 1);
        walk.start.insert(0, 0);
        for leg in &mut walk.legs {
            if leg.step == 0 {
                let dim = Some(next).filter(|&dim| shape.get(dim) == Some(&1))?;
                shape[dim] = leg.size;
                *leg = Leg { dim, step: 1, ..*leg };
            } else {
                leg.dim += 1;
            }
            next = leg.dim + 1;
        }
        let layout = walk.layout(&row_major(&shape));
        if shape[0] == 1 {
            shape.remove(0);
        }
        (shape != self.from).then_some((Step::Broadcast, shape, layout))
    }

    fn last_broadcast(&self) -> Option<(Step, Ints, Layout)> {
        self.repeats().then_some(())?;
        let mut dims = self.layout.by_dim(&self.to)?;
        dims.iter_mut()
            .filter(|modes| modes.iter().all(|mode| mode.stride == 0))
            .for_each(Modes::clear);
        let (mut shape, layout) = self.rebuilt(dims.iter());
        let ones = shape.iter().take_while(|&&size| size == 1).count();
        shape.drain(..ones);
        // The source's own leading ones cost nothing.
        let own_ones = self.from.iter().take_while(|&&size| size == 1).count();
        if own_ones <= ones && self.from[own_ones..] == shape[..] {
            shape = self.from.clone();
        }
        (layout != self.layout).then_some((Step::Broadcast, shape, layout))
    }

    fn last_transpose(&self) -> Option<(Step, Ints, Layout)> {
        let is_in_order = self.layout.modes().is_sorted_by(|a, b| a.stride > b.stride);
        (self.repeats() || !is_in_order).then_some(())?;
        let dims = self.layout.by_dim(&self.to)?;
        let mut order: SmallVec<[usize; 6]> = (0..dims.len()).collect();
        order.sort_by_key(|&dim| {
            dims[dim].iter().map(|mode| -mode.stride).min().filter(|&s| s != 0)
        });
        let (shape, layout) = self.rebuilt(order.iter().map(|&dim| &dims[dim]));
        let mut permutation = shape.clone();
        order.iter().zip(0..).for_each(|(&dim, at)| permutation[dim] = at);
        (layout != self.layout).then_some((Step::Transpose(permutation), shape, layout))
    }

    fn last_extract(&self) -> Option<(Step, Ints, Layout)> {
        let (all, block) = (product(&self.from), self.layout.count());
        let aligned = all > block && all % block == 0 && self.layout.offset % block == 0;
        (aligned && self.layout.is_contiguous()).then_some(())?;
        let mut shape = self.to.clone();
        shape.insert(0, all / block);
        Some((Step::Extract(smallvec![self.layout.offset / block]), shape, Layout::identity(all)))
    }

    fn last_slice(&self) -> Option<(Step, Ints, Layout)> {
        let (dims, all) = (self.layout.by_dim(&self.to)?, product(&self.from));
        let (mut shape, mut offsets, mut unit) = (self.to.clone(), self.to.clone(), 1);
        for dim in (0..dims.len()).rev() {
            let outer = dims[..dim]
                .iter()
                .rev()
                .find_map(|modes| modes.last())
                .map_or(all, |mode| mode.stride);
            (dims[dim].len() < 2 && dims[dim].iter().all(|mode| mode.stride == unit))
                .then_some(())?;
            (outer > 0 && outer % unit == 0).then_some(())?;
            shape[dim] = outer / unit;
            offsets[dim] = self.layout.offset / unit % shape[dim];
            (offsets[dim] + self.to[dim] <= shape[dim]).then_some(())?;
            unit = outer;
        }
        let strides = smallvec![1; shape.len()];
        (shape != self.to && unit == all)
            .then(|| (Step::Slice { offsets, strides }, shape, Layout::identity(all)))
    }

    /// The shape and layout of a value whose dims have these modes.
    fn rebuilt<'a>(&self, dims: impl Iterator<Item = &'a Modes> + Clone) -> (Ints, Layout) {
        let shape =
            dims.clone().map(|modes| modes.iter().map(|mode| mode.size).product()).collect();
        (
            shape,
            Layout::new(self.layout.offset, dims.flatten().map(|mode| (mode.size, mode.stride))),
        )
    }
}

/// The mask with which a shuffle of rows of `row` elements gives `positions`; -1 is poison.
pub(crate) fn row_mask(positions: &[i64], row: i64) -> Option<Ints> {
    positions.len().is_multiple_of(row as usize).then_some(())?;
    let pick = |run: &[i64]| {
        let Some((known, at)) = run.iter().zip(0..).find(|(known, _)| **known >= 0) else {
            return Some(-1);
        };
        let first = known - at;
        let regular = run.iter().zip(0..).all(|(&known, at)| known < 0 || known == first + at);
        (regular && first >= 0 && first % row == 0).then_some(first / row)
    };
    positions.chunks(row as usize).map(pick).collect()
}

/// A reshape into rows of shape `row`, and the shuffle of them that gives `positions`.
pub(crate) fn shuffle_hops(from: &[i64], positions: &[i64], row: &[i64]) -> Option<[Hop; 2]> {
    let (all, size) = (product(from), product(row));
    let mask = (all % size == 0).then(|| row_mask(positions, size))??;
    let with_rows = |rows: i64| std::iter::once(rows).chain(row.iter().copied()).collect();
    Some([
        Hop { step: Step::Reshape, shape: with_rows(all / size) },
        Hop { shape: with_rows(mask.len() as i64), step: Step::Shuffle(mask) },
    ])
}
