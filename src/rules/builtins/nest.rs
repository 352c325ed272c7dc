//! A linalg op of static shape as loops that walk over its operands with strides.
//!
//! A rearranged operand is its source with other strides, once the loops are split wherever the
//! rearrangement splits a dim.
//!
//! Invariant: loops are split but never reordered, so a reduction keeps its order.

use crate::ir::{AffineMap, Id, Ints, Type};
use crate::origin::{Layout, row_major};
use smallvec::{SmallVec, smallvec};
use std::cmp::Reverse;

/// The loops of an op, outermost first, without those of size 1.
pub(super) struct Nest {
    sizes: Ints,
    reduces: Ints,
    /// The inputs, and then the destination.
    pub walks: Vec<Walk>,
}

/// How the loops move through one value, counted in its elements in row-major order.
pub(super) struct Walk {
    pub value: Id,
    offset: i64,
    strides: Ints,
}

impl Nest {
    /// Each operand comes with its shape and, for each dim, the loop that indexes it or -1.
    pub fn new(reduces: &[i64], operands: &[(Id, &[i64], Ints)]) -> Option<Nest> {
        let mut sizes: Ints = smallvec![1; reduces.len()];
        for (_, shape, picks) in operands {
            for (&size, &pick) in shape.iter().zip(picks).filter(|(_, pick)| **pick >= 0) {
                *sizes.get_mut(pick as usize)? = size;
            }
        }
        let kept = || (0..sizes.len()).filter(|&dim| sizes[dim] != 1);
        let walk = |(value, shape, picks): &(Id, &[i64], Ints)| {
            let steps = row_major(shape);
            let stride = |dim| {
                picks
                    .iter()
                    .zip(&steps)
                    .filter(|(pick, _)| **pick == dim as i64)
                    .map(|(_, step)| step)
                    .sum::<i64>()
            };
            Walk { value: *value, offset: 0, strides: kept().map(stride).collect() }
        };
        Some(Nest {
            sizes: kept().map(|dim| sizes[dim]).collect(),
            reduces: kept().map(|dim| reduces[dim]).collect(),
            walks: operands.iter().map(walk).collect(),
        })
    }

    /// The number of the destination's walk.
    pub fn dest(&self) -> usize {
        self.walks.len() - 1
    }

    /// Whether each iteration has an element of the destination to itself.
    pub fn is_pointwise(&self) -> bool {
        !self.reduces.contains(&1) && !self.walks[self.dest()].strides.contains(&0)
    }

    /// Lets a walk go through `source`, in which `layout` finds each element of the walk's value.
    pub fn redirect(&mut self, walk: usize, source: Id, layout: &Layout) -> Option<()> {
        (self.visited(walk, walk) == Layout::identity(layout.count())).then_some(())?;
        let mut border = 1;
        for mode in layout.modes().iter().rev() {
            border *= mode.size;
            let strides = &self.walks[walk].strides;
            let crosses =
                |&dim: &usize| strides[dim] < border && border < strides[dim] * self.sizes[dim];
            if let Some(dim) = (0..strides.len()).find(crosses) {
                let inner = border / strides[dim];
                (border % strides[dim] == 0 && self.sizes[dim] % inner == 0).then_some(())?;
                self.split(dim, inner);
            }
        }
        let strides = self.walks[walk]
            .strides
            .iter()
            .map(|&stride| layout.at(stride) - layout.offset)
            .collect();
        self.walks[walk] = Walk { value: source, offset: layout.offset, strides };
        Some(())
    }

    fn split(&mut self, dim: usize, inner: i64) {
        self.sizes[dim] /= inner;
        self.sizes.insert(dim + 1, inner);
        self.reduces.insert(dim, self.reduces[dim]);
        for walk in &mut self.walks {
            walk.strides.insert(dim, walk.strides[dim] * inner);
        }
    }

    /// The loops that move a walk, from the longest stride to the shortest.
    fn order(&self, walk: usize) -> SmallVec<[usize; 8]> {
        let strides = &self.walks[walk].strides;
        let mut dims: SmallVec<[usize; 8]> =
            (0..strides.len()).filter(|&dim| strides[dim] != 0).collect();
        dims.sort_by_key(|&dim| Reverse(strides[dim]));
        dims
    }

    /// The elements that `walk` visits while `guide` goes through its own in order.
    pub fn visited(&self, walk: usize, guide: usize) -> Layout {
        let Walk { offset, strides, .. } = &self.walks[walk];
        Layout::new(
            *offset,
            self.order(guide).into_iter().map(|dim| (self.sizes[dim], strides[dim])),
        )
    }

    /// A type for the elements that a walk visits, with one dim for each loop. It keeps the unit
    /// dims of `like` where it can, so that one op reshapes the one to the other.
    pub fn type_like(&self, walk: usize, like: &Type) -> Type {
        let (mut shape, mut loops) = (Ints::new(), self.shape(walk).into_iter());
        let (mut wanted, mut reached) = (1, 1);
        for &size in like.shape() {
            shape.extend((size == 1 && wanted == reached).then_some(1));
            wanted *= size;
            while reached < wanted
                && let Some(next) = loops.next()
            {
                shape.push(next);
                reached *= next;
            }
        }
        shape.extend(loops);
        Type::tensor(&shape, like.element())
    }

    fn shape(&self, walk: usize) -> Ints {
        self.order(walk).into_iter().map(|dim| self.sizes[dim]).collect()
    }

    /// Whether the walk visits all of a value of this type, with one loop for each dim.
    pub fn fits(&self, walk: usize, ty: &Type) -> bool {
        ty.shape().iter().copied().filter(|&size| size != 1).eq(self.shape(walk))
            && ty.count().is_some_and(|count| self.visited(walk, walk) == Layout::identity(count))
    }

    /// The indexing maps and the iterator kinds, for operands of these shapes.
    ///
    /// Each unit dim of the destination gets a loop, so that a plain op has identity maps.
    pub fn maps(&self, shapes: &[&[i64]]) -> (Vec<AffineMap>, Ints) {
        let loops_of = |walk: usize| -> SmallVec<[Option<usize>; 8]> {
            let mut order = self.order(walk).into_iter();
            shapes[walk].iter().map(|&size| if size == 1 { None } else { order.next() }).collect()
        };
        let written = loops_of(self.dest());
        // A loop is `Ok` of its number here, or `Err` of the destination's unit dim.
        let mut loops: Vec<Result<usize, usize>> = (0..self.sizes.len()).map(Ok).collect();
        let mut next = 0;
        for (dim, own) in written.iter().enumerate() {
            match own {
                Some(own) => {
                    next = loops.iter().position(|&other| other == Ok(*own)).unwrap_or(next)
                }
                None => loops.insert(next, Err(dim)),
            }
            next += 1;
        }
        let map = |walk: usize| {
            let own = loops_of(walk);
            let pick = |dim: usize| {
                let shares_unit = written.get(..=dim) == Some(&own[..=dim]);
                let wanted = own[dim].map(Ok).or(shares_unit.then_some(Err(dim)));
                loops.iter().position(|&other| Some(other) == wanted).map_or(-1, |at| at as i64)
            };
            AffineMap::projection(loops.len(), &(0..own.len()).map(pick).collect::<Ints>())
        };
        let reduces = loops.iter().map(|own| own.map_or(0, |dim| self.reduces[dim])).collect();
        ((0..self.walks.len()).map(map).collect(), reduces)
    }
}

/// The inverse of a layout that only reorders `count` elements.
pub(super) fn inverse(layout: &Layout, count: i64) -> Option<Layout> {
    let sizes: Ints = layout.modes().iter().map(|mode| mode.size).collect();
    let mut modes: SmallVec<[_; 8]> = layout.modes().iter().zip(row_major(&sizes)).collect();
    modes.sort_by_key(|(mode, _)| Reverse(mode.stride));
    let sorted = Layout::new(layout.offset, modes.iter().map(|(mode, _)| (mode.size, mode.stride)));
    (sorted == Layout::identity(count))
        .then(|| Layout::new(0, modes.iter().map(|(mode, step)| (mode.size, *step))))
}
