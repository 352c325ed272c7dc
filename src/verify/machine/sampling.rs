//! Chooses the elements of a large value that are looked at.
//!
//! Random positions find a wrong layout, but not a small window in a large tensor. So the edges of
//! windows and pieces are carried forward from where they arise: the *landmarks*.

use super::Machine;
use super::form::{Backdrop, Form, dot, ravel, row_major, unravel, walk};
use super::loops::Step;
use crate::ir::{Id, Ints};
use rustc_hash::FxHashSet;

const RANDOM_POSITIONS: usize = 10;
/// How many landmarks of a value are kept, and through how many changes of layout.
const LANDMARKS: usize = 256;
const LANDMARK_DEPTH: u32 = 8;
/// Every element of a window of up to this size is a landmark.
const SMALL_WINDOW: i64 = 64;
/// How many different terms may stand for one reduction.
const ROUNDS: usize = 8;

/// An index with `Σ index[k] · strides[k]` as near below `distance` as is easy to find, and the rest.
pub fn solve_index(mut distance: i64, dims: &[i64], strides: &[i64]) -> (Ints, i64) {
    let mut index: Ints = smallvec::smallvec![0; dims.len()];
    let mut order: Ints = (0..dims.len().min(strides.len()) as i64).collect();
    order.sort_by_key(|&dim| std::cmp::Reverse(strides[dim as usize]));
    for dim in
        order.iter().map(|&dim| dim as usize).filter(|&dim| strides[dim] > 0 && dims[dim] > 0)
    {
        index[dim] = (distance / strides[dim]).clamp(0, dims[dim] - 1);
        distance -= index[dim] * strides[dim];
    }
    (index, distance)
}

impl Machine<'_> {
    /// The positions at which to compare two values of one shape: all, if there are at most `limit`.
    pub fn positions(&mut self, pair: [Id; 2], limit: i64) -> Vec<i64> {
        let (count, dims) = (self.slot(pair[0]).count, &self.slot(pair[0]).dims);
        if count <= limit.max(RANDOM_POSITIONS as i64) {
            return (0..count).collect();
        }
        let mut rng = fastrand::Rng::with_seed(count as u64);
        let mut positions: Vec<i64> = (0..RANDOM_POSITIONS).map(|_| rng.i64(0..count)).collect();
        positions.extend([0, count - 1]);
        for (&dim, stride) in dims.iter().zip(row_major(dims)).filter(|(dim, _)| **dim > 1) {
            positions.extend([stride, (dim - 1) * stride]);
        }
        let mut seen = FxHashSet::default();
        for id in pair {
            positions.extend(self.landmarks(id, LANDMARK_DEPTH, &mut seen, &mut rng));
        }
        let mut unique = FxHashSet::default();
        positions.retain(|&position| (0..count).contains(&position) && unique.insert(position));
        self.sampled = true;
        positions
    }

    /// The elements of two values at the `nth` position that is compared.
    pub fn element_pair(
        &mut self,
        pair: [Id; 2],
        position: i64,
        nth: usize,
    ) -> super::Result<[crate::verify::symbolic::Expr; 2]> {
        self.round = if self.depth == super::Depth::Exact { 0 } else { (nth % ROUNDS) as u8 };
        let elements = pair.map(|id| self.element(id, position));
        self.round = 0;
        Ok([elements[0]?, elements[1]?])
    }

    fn landmarks(
        &self,
        root: Id,
        depth: u32,
        seen: &mut FxHashSet<Id>,
        rng: &mut fastrand::Rng,
    ) -> Vec<i64> {
        // `aligned` holds the values whose positions are the root's.
        let (mut marks, mut aligned) = (Vec::new(), vec![root]);
        while let Some(id) = aligned.pop() {
            let slot = self.slot(id);
            if slot.cut.is_some() || slot.count == 0 || depth == 0 || !seen.insert(id) {
                continue;
            }
            let mut of = |source: Id| self.landmarks(source, depth - 1, seen, rng).into_iter();
            match &slot.form {
                Form::Same(source) | Form::Named { dest: source, .. } => aligned.push(*source),
                Form::Mapped(_, sources) => aligned.extend(sources),
                Form::Patched { dest, patch, .. } => {
                    marks.extend(patch.keys());
                    aligned.push(*dest);
                }
                Form::Strided { source, offset, strides } => {
                    let index =
                        |mark: i64| solve_index(mark.wrapping_sub(*offset), &slot.dims, strides).0;
                    marks.extend(of(*source).filter_map(|mark| ravel(&index(mark), &slot.dims)));
                }
                Form::Overlay(overlay) => {
                    let strides = row_major(&slot.dims);
                    let first = dot(&overlay.offsets, &strides);
                    let steps: Ints = strides
                        .iter()
                        .zip(&overlay.steps)
                        .map(|(a, b)| a.wrapping_mul(*b))
                        .collect();
                    let place = |inner: i64| {
                        first.wrapping_add(dot(&unravel(inner, &overlay.sizes), &steps))
                    };
                    let count = self.slot(overlay.value).count;
                    marks.extend(of(overlay.value).map(place));
                    if count <= SMALL_WINDOW
                        && overlay.sizes.iter().all(|&size| size <= SMALL_WINDOW)
                    {
                        walk(first, &overlay.sizes, &steps, &mut |position| marks.push(position));
                    } else if count > 0 {
                        marks.extend(
                            [0, count - 1, rng.i64(0..count), rng.i64(0..count)].map(place),
                        );
                    }
                    for (&step, &size) in steps.iter().zip(&overlay.sizes) {
                        marks.extend(
                            [-1, size - 1, size].map(|n| first.wrapping_add(step.wrapping_mul(n))),
                        );
                    }
                    if let Backdrop::Dest(dest) = overlay.backdrop {
                        aligned.push(dest);
                    }
                }
                Form::Joined { run, pieces } => {
                    for (n, &(start, piece)) in pieces.iter().enumerate() {
                        let length = (pieces.get(n + 1).map_or(*run, |next| next.0) - start).max(1);
                        let inner = of(piece).chain([0, length - 1, self.slot(piece).count / 3]);
                        marks.extend(inner.map(|mark| {
                            (mark / length).wrapping_mul(*run).wrapping_add(start + mark % length)
                        }));
                    }
                }
                Form::Loops(loops) => {
                    for step in &loops.steps {
                        let Step::Read(source, strides) = step else { continue };
                        marks.extend(of(*source).filter_map(|mark| {
                            let point = solve_index(mark, &loops.extents, strides).0;
                            let along =
                                |&pick: &i64| point.get(pick as usize).copied().unwrap_or(0);
                            ravel(&loops.result.iter().map(along).collect::<Ints>(), &slot.dims)
                        }));
                    }
                }
                _ => {}
            }
        }
        if marks.len() > LANDMARKS {
            rng.shuffle(&mut marks);
            marks.truncate(LANDMARKS);
        }
        marks
    }
}
