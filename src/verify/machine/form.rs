//! Where each element of a value comes from, and how it is found.
//!
//! An element is named by its position in row-major order. A position outside a value holds poison.
//!
//! Invariant: moves are followed in a loop, and computations nest at most [`NESTING`] deep.

use super::elementwise::Action;
use super::loops::Loops;
use super::tensor::Tiling;
use super::view::View;
use super::{Machine, Num, Result, Stop};
use crate::ir::{Id, Ints, Op, Scalar};
use crate::verify::symbolic::{Expr, Function, Role, Symbol, scalar_of};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::sync::Arc;

const NESTING: u32 = 24;

/// The rule that gives a value's elements.
#[derive(Default)]
pub enum Form {
    /// It has no elements: a tuple, or a write.
    #[default]
    Void,
    /// A memref.
    View(Arc<View>),
    Uniform(Expr),
    /// Unknowns that were made in a row, from this one on.
    Row(Expr),
    /// Unknowns like this one, each at its position.
    Unknowns(Symbol),
    /// The operator's list of bits.
    Literal,
    /// Each element is its position.
    Count,
    /// True inside these bounds.
    Mask(Arc<[Num]>),
    /// Another value's elements, in the same order.
    Same(Id),
    /// The element at index `i` is the source's at position `offset + Σ i[k] · strides[k]`.
    Strided {
        source: Id,
        offset: i64,
        strides: Ints,
    },
    Overlay(Box<Overlay>),
    /// `dest`, except at the positions that `patch` maps to positions of `value`.
    Patched {
        value: Id,
        dest: Id,
        patch: Box<FxHashMap<i64, i64>>,
    },
    /// For each element, a value and a position in it.
    Listed(Vec<Option<(Id, i64)>>),
    /// Rows of `row` elements, picked from two values by the operator's mask.
    Shuffled {
        row: i64,
    },
    Interleaved([Id; 2]),
    /// Each run of `run` elements takes a stretch from each piece, which starts at the given place.
    Joined {
        run: i64,
        pieces: Vec<(i64, Id)>,
    },
    Tiled(Box<Tiling>),
    /// The source's bits, cut into lanes of another width.
    Recut {
        source: Id,
        from: u32,
        to: u32,
    },
    /// The action on each operand's element; a scalar operand serves for all positions.
    Mapped(Action, SmallVec<[Id; 3]>),
    Loops(Arc<Loops>),
    /// An unknown function of the inputs of `class` and of the element of `dest`.
    Named {
        class: Id,
        dest: Id,
    },
}

/// A value placed in a window of a larger one.
pub struct Overlay {
    pub value: Id,
    pub offsets: Ints,
    pub sizes: Ints,
    pub steps: Ints,
    pub backdrop: Backdrop,
}

/// What lies outside the window of an [`Overlay`].
pub enum Backdrop {
    Dest(Id),
    Scalar(Id),
    Body(Arc<Loops>),
}

/// One step on the way to an element.
enum Hop {
    Found(Expr),
    To(Id, i64),
    Compute,
}

/// The row-major strides of a shape.
pub fn row_major(dims: &[i64]) -> Ints {
    let mut strides: Ints = smallvec::smallvec![1; dims.len()];
    for dim in (1..dims.len()).rev() {
        strides[dim - 1] = strides[dim].wrapping_mul(dims[dim]);
    }
    strides
}

/// The index of the element at `position`.
pub fn unravel(mut position: i64, dims: &[i64]) -> Ints {
    let mut index = Ints::from_slice(dims);
    for entry in index.iter_mut().rev() {
        let dim = (*entry).max(1);
        (position, *entry) = (position / dim, position % dim);
    }
    index
}

/// The position of the element at `index`, if that is inside the shape.
pub fn ravel(index: &[i64], dims: &[i64]) -> Option<i64> {
    index.iter().zip(dims).try_fold(0, |position, (&entry, &dim)| {
        (0..dim).contains(&entry).then(|| position * dim + entry)
    })
}

pub fn dot(index: &[i64], strides: &[i64]) -> i64 {
    index.iter().zip(strides).fold(0, |sum, (i, stride)| sum.wrapping_add(i.wrapping_mul(*stride)))
}

/// Calls `visit` with `start + Σ i[k] · strides[k]` for each index `i`, in row-major order.
pub fn walk(start: i64, dims: &[i64], strides: &[i64], visit: &mut impl FnMut(i64)) {
    let at = |step: i64| start.wrapping_add(step.wrapping_mul(strides[0]));
    match dims {
        [] => visit(start),
        [dim] => (0..*dim).for_each(|step| visit(at(step))),
        [dim, rest @ ..] => (0..*dim).for_each(|step| walk(at(step), rest, &strides[1..], visit)),
    }
}

impl Overlay {
    /// The position in the value of what lies at `position` of the whole.
    fn locate(&self, mut position: i64, dims: &[i64]) -> Option<i64> {
        let (mut inner, mut stride) = (0i64, 1i64);
        for dim in (0..dims.len()).rev() {
            let distance = (position % dims[dim]).wrapping_sub(self.offsets[dim]);
            let index = distance.checked_div(self.steps[dim]).unwrap_or(0);
            if index * self.steps[dim] != distance || !(0..self.sizes[dim]).contains(&index) {
                return None;
            }
            inner = inner.wrapping_add(index.wrapping_mul(stride));
            stride = stride.wrapping_mul(self.sizes[dim]);
            position /= dims[dim];
        }
        Some(inner)
    }
}

impl Machine<'_> {
    /// The element at `position` of a node that has been stepped over.
    pub fn element(&mut self, id: Id, position: i64) -> Result<Expr> {
        let (mut goal, mut waiting) = ((id, position), Vec::new());
        loop {
            self.nesting = 0;
            goal = match self.fetch(goal.0, goal.1) {
                Err(Stop::Deep(id, position)) => {
                    waiting.push(goal);
                    (id, position)
                }
                Ok(_) if !waiting.is_empty() => waiting.pop().unwrap_or(goal),
                result => return result,
            };
        }
    }

    /// Like [`Machine::element`], for use while another element is being found.
    pub(super) fn fetch(&mut self, mut id: Id, mut position: i64) -> Result<Expr> {
        loop {
            match self.hop(id, position) {
                Hop::Found(element) => return Ok(element),
                Hop::To(source, there) => (id, position) = (source, there),
                Hop::Compute => break,
            }
            self.burn(1)?;
        }
        let key = (id, position, self.round);
        if let Some(&element) = self.state.computed.get(&key) {
            return Ok(element);
        }
        if self.nesting == NESTING {
            return Err(Stop::Deep(id, position));
        }
        self.burn(4)?;
        self.nesting += 1;
        let element = self.compute(id, position)?;
        self.nesting -= 1;
        self.state.computed.insert(key, element);
        Ok(element)
    }

    fn hop(&mut self, id: Id, position: i64) -> Hop {
        let state = &mut *self.state;
        let (slot, node) = (&state.slots[usize::from(id)], &self.graph[id]);
        let count = |id: Id| state.slots[usize::from(id)].count;
        let or_poison = |place: Option<(Id, i64)>| match place {
            Some((source, there)) => Hop::To(source, there),
            None => Hop::Found(Expr::POISON),
        };
        if !(0..slot.count).contains(&position) {
            return Hop::Found(Expr::POISON);
        }
        if let Some(table) = slot.table {
            return Hop::Found(state.lanes[table + position as usize]);
        }
        if let Some(class) = slot.cut {
            return Hop::Found(state.exprs.symbol(hidden(class, position, scalar_of(node.ty()))));
        }
        match &slot.form {
            Form::Void | Form::View(_) => Hop::Found(Expr::POISON),
            Form::Uniform(element) => Hop::Found(*element),
            Form::Row(first) => Hop::Found(first.later(position)),
            Form::Unknowns(first) => Hop::Found(state.exprs.symbol(Symbol { position, ..*first })),
            Form::Literal => match node.operator.attrs()[0].ints().get(position as usize) {
                Some(&bits) => Hop::Found(state.exprs.bits(bits as u64)),
                None => Hop::Found(Expr::POISON),
            },
            Form::Count => {
                Hop::Found(state.exprs.bits(scalar_of(node.ty()).truncate(position) as u64))
            }
            Form::Same(source) => Hop::To(*source, position),
            Form::Strided { source, offset, strides } => {
                Hop::To(*source, offset.wrapping_add(dot(&unravel(position, &slot.dims), strides)))
            }
            Form::Overlay(overlay) => {
                match (overlay.locate(position, &slot.dims), &overlay.backdrop) {
                    (Some(inner), _) => Hop::To(overlay.value, inner),
                    (None, Backdrop::Dest(dest)) => Hop::To(*dest, position),
                    (None, Backdrop::Scalar(scalar)) => Hop::To(*scalar, 0),
                    (None, Backdrop::Body(_)) => Hop::Compute,
                }
            }
            Form::Patched { value, dest, patch } => match patch.get(&position) {
                Some(&lane) => Hop::To(*value, lane),
                None => Hop::To(*dest, position),
            },
            Form::Listed(places) => or_poison(places.get(position as usize).copied().flatten()),
            Form::Shuffled { row } => {
                let pick = node.operator.attrs()[2].ints().get((position / row) as usize);
                or_poison(pick.filter(|&&pick| pick >= 0).map(|pick| {
                    let (there, left) = (pick * row + position % row, count(node.operands[0]));
                    if there < left {
                        (node.operands[0], there)
                    } else {
                        (node.operands[1], there - left)
                    }
                }))
            }
            Form::Interleaved(sources) => Hop::To(sources[position as usize % 2], position / 2),
            Form::Joined { run, pieces } => {
                let (outer, inner) = (position / run, position % run);
                let next = pieces.partition_point(|&(start, _)| start <= inner);
                let (start, piece) = pieces[next - 1];
                let end = pieces.get(next).map_or(*run, |&(start, _)| start);
                Hop::To(piece, outer * (end - start) + inner - start)
            }
            Form::Tiled(tiling) => or_poison(tiling.source_of(position)),
            Form::Mask(_) | Form::Recut { .. } | Form::Mapped(..) => Hop::Compute,
            Form::Loops(_) | Form::Named { .. } => Hop::Compute,
        }
    }

    fn compute(&mut self, id: Id, position: i64) -> Result<Expr> {
        match &self.slot(id).form {
            Form::Mask(bounds) => {
                let (bounds, mut all) = (bounds.clone(), Expr::ONE);
                for (&index, &bound) in unravel(position, &self.slot(id).dims).iter().zip(&*bounds)
                {
                    let inside = self.less(index.into(), bound);
                    all = self.state.exprs.binary(
                        Function::plain(Op::AndI, Scalar::Int(1)),
                        all,
                        inside,
                    );
                }
                Ok(all)
            }
            &Form::Recut { source, from, to } => self.recut(source, from, to, position),
            Form::Mapped(action, sources) => {
                let (action, sources, mut operands) = (*action, sources.clone(), [Expr::ABSENT; 3]);
                for (operand, source) in operands.iter_mut().zip(sources) {
                    let is_scalar = !self.graph[source].ty().is_shaped();
                    *operand = self.fetch(source, if is_scalar { 0 } else { position })?;
                }
                Ok(action.perform(&mut self.state.exprs, operands))
            }
            Form::Loops(loops) => self.run_loops(id, &loops.clone(), position),
            Form::Overlay(overlay) => match &overlay.backdrop {
                Backdrop::Body(loops) => self.run_loops(id, &loops.clone(), position),
                _ => Ok(Expr::POISON),
            },
            &Form::Named { class, dest } => {
                let scalar = scalar_of(self.graph[id].ty());
                let start = self.fetch(dest, position)?;
                let term = self.state.exprs.symbol(hidden(class, position, scalar));
                let function = Function::uninterpreted(Op::LinalgNamed, scalar, 0);
                Ok(self.state.exprs.binary(function, start, term))
            }
            _ => Ok(Expr::POISON),
        }
    }

    /// Lane `position` of the source's bits, in lanes of `to` bits; lane 0 has the lowest.
    fn recut(&mut self, source: Id, from: u32, to: u32, position: i64) -> Result<Expr> {
        let unit = gcd(from, to);
        let (per_source, per_result) = (i64::from(from / unit), i64::from(to / unit));
        let mut parts: SmallVec<[Expr; 8]> = SmallVec::new();
        for piece in (0..per_result).map(|n| position.wrapping_mul(per_result).wrapping_add(n)) {
            let lane = self.fetch(source, piece / per_source)?;
            let low = (piece % per_source) as u32 * unit;
            parts.push(if unit == from { lane } else { self.state.exprs.slice(lane, low, unit) });
        }
        Ok(self.state.exprs.join_all(&parts, unit))
    }

    /// Whether two values are both written out, with the same elements.
    pub fn are_written_out_alike(&self, pair: [Id; 2]) -> bool {
        let [left, right] = pair.map(|id| {
            let slot = self.slot(id);
            Some(&self.state.lanes[slot.table?..][..slot.count as usize])
        });
        left.is_some() && left == right
    }

    /// Writes out the current node's elements, unless they can be read off as they are.
    pub(super) fn tabulate(&mut self) -> Result<()> {
        let (id, start) = (self.current, self.state.lanes.len());
        match self.slot(id).form {
            Form::Void | Form::View(_) => return Ok(()),
            _ if self.slot(id).table.is_some() => return Ok(()),
            Form::Same(source) if self.slot(source).count == self.slot(id).count => {
                if let Some(table) = self.slot(source).table {
                    self.slot_mut(id).table = Some(table);
                    return Ok(());
                }
            }
            _ => {}
        }
        if self.tabulate_from_tables().is_none() {
            for position in 0..self.slot(id).count {
                let element = self.element(id, position)?;
                self.state.lanes.push(element);
            }
        }
        self.slot_mut(id).table = Some(start);
        Ok(())
    }

    /// The quick way for the commonest forms, if their sources are written out.
    fn tabulate_from_tables(&mut self) -> Option<()> {
        let super::State { slots, lanes, exprs, .. } = &mut *self.state;
        let (slot, start) = (&slots[usize::from(self.current)], lanes.len());
        let table = |id: Id| {
            let slot = &slots[usize::from(id)];
            slot.table.map(|table| table..table + slot.count as usize)
        };
        let read = |lanes: &[Expr], table: &std::ops::Range<usize>, position: i64| {
            lanes[table.clone()].get(position as usize).copied().unwrap_or(Expr::POISON)
        };
        match &slot.form {
            Form::Uniform(element) => lanes.resize(start + slot.count as usize, *element),
            Form::Row(first) => lanes.extend((0..slot.count).map(|n| first.later(n))),
            Form::Strided { source, offset, strides } => {
                let source = table(*source)?;
                walk(*offset, &slot.dims, strides, &mut |at| lanes.push(read(lanes, &source, at)));
            }
            Form::Overlay(overlay) => {
                let Backdrop::Dest(dest) = overlay.backdrop else { return None };
                let (value, mut next) = (table(overlay.value)?, 0);
                lanes.extend_from_within(
                    table(dest).filter(|dest| dest.len() as i64 == slot.count)?,
                );
                let mut strides = row_major(&slot.dims);
                let offset = dot(&overlay.offsets, &strides);
                strides
                    .iter_mut()
                    .zip(&overlay.steps)
                    .for_each(|(s, step)| *s = s.wrapping_mul(*step));
                walk(offset, &overlay.sizes, &strides, &mut |at| {
                    let element = read(lanes, &value, next);
                    lanes[start..]
                        .get_mut(at as usize)
                        .into_iter()
                        .for_each(|lane| *lane = element);
                    next += 1;
                });
            }
            Form::Shuffled { row } => {
                let node = &self.graph[self.current];
                let (left, right, row) =
                    (table(node.operands[0])?, table(node.operands[1])?, *row as usize);
                for &pick in node.operator.attrs()[2].ints() {
                    let first = (pick as usize).saturating_mul(row);
                    match left.clone().chain(right.clone()).nth(first) {
                        Some(first) => lanes.extend_from_within(first..first + row),
                        None => lanes.resize(lanes.len() + row, Expr::POISON),
                    }
                }
            }
            &Form::Recut { source, from, to } if to % from == 0 => {
                for first in table(source)?.step_by((to / from) as usize) {
                    lanes.push(exprs.join_all(&lanes[first..][..(to / from) as usize], from));
                }
            }
            &Form::Recut { source, from, to } if from % to == 0 => {
                for wide in table(source)? {
                    for part in 0..from / to {
                        lanes.push(exprs.slice(lanes[wide], part * to, to));
                    }
                }
            }
            Form::Mapped(action, sources) => {
                let tables: SmallVec<[_; 3]> =
                    sources.iter().map(|&id| table(id)).collect::<Option<_>>()?;
                for position in 0..slot.count {
                    let mut operands = [Expr::ABSENT; 3];
                    for (operand, table) in operands.iter_mut().zip(&tables) {
                        *operand = read(lanes, table, if table.len() == 1 { 0 } else { position });
                    }
                    lanes.push(action.perform(exprs, operands));
                }
            }
            _ => return None,
        }
        Some(())
    }
}

pub fn hidden(owner: Id, position: i64, scalar: Scalar) -> Symbol {
    Symbol { role: Role::Hidden, owner: usize::from(owner) as u32, position, scalar }
}

pub fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a.max(1) } else { gcd(b, a % b) }
}
