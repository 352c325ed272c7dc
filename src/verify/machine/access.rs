//! Ops that read or write a memref or a tensor at indices: loads, stores and transfers, with their
//! masked, gathering and compressing kin.
//!
//! Each is first reduced to a list that says, lane by lane, which place it reaches.

use super::form::{Form, ravel, row_major, unravel, walk};
use super::index::Nums;
use super::view::{pitch, scalar_pitch};
use super::{Machine, Num, Result};
use crate::ir::{Id, Ints, Op};
use crate::verify::symbolic::{Expr, scalar_of};
use smallvec::smallvec;

/// The most lanes that one access may have.
const LANE_LIMIT: i64 = 1 << 16;

/// What one lane of an access does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lane {
    /// It reaches this position of a tensor, or this bit of a buffer.
    At(i64),
    /// A mask switches it off.
    Masked,
    /// It falls outside the source of a transfer.
    Outside,
}

/// The tensor or memref of an access, and the element at which the access starts.
struct Target {
    sizes: Nums,
    indices: Nums,
    start: Num,
    /// The distance that a step along each dim covers.
    steps: Ints,
}

impl Machine<'_> {
    pub(super) fn access(&mut self) -> Result<Form> {
        let node = self.node();
        match node.op() {
            Op::ParallelInsertSlice => return self.insert_slice(),
            Op::Dealloc => return self.free(node.operands[0]).map(|()| Form::Void),
            Op::Copy => return self.copy(node.operands[0], node.operands[1]).map(|()| Form::Void),
            _ => {}
        }
        let (base, value) = (self.operand("base")?, node.operand("value"));
        let (start, lanes) = self.lanes(base, value.unwrap_or(self.current))?;
        let (padding, passthru) = (node.operand("padding"), node.operand("passthru"));
        let fallback = |machine: &Self, position: i64, lane: Lane| match (lane, passthru) {
            (Lane::Masked, Some(passthru)) => Some((passthru, position)),
            _ => padding.map(|padding| (padding, position % machine.slot(padding).count.max(1))),
        };
        if self.graph[base].ty().is_memref() {
            let elements = self.touch(base, start, &lanes, value)?;
            if value.is_some() {
                return Ok(Form::Void);
            }
            let table = self.state.lanes.len();
            for ((position, lane), element) in (0..).zip(lanes).zip(elements) {
                let element = match (lane, fallback(self, position, lane)) {
                    (Lane::At(_), _) | (_, None) => element,
                    (_, Some((source, there))) => self.element(source, there)?,
                };
                self.state.lanes.push(element);
            }
            self.slot_mut(self.current).table = Some(table);
            return Ok(Form::Void);
        }
        let Some(value) = value else {
            let place = |(position, lane)| match lane {
                Lane::At(there) => Some((base, there)),
                _ => fallback(self, position, lane),
            };
            return Ok(Form::Listed((0..).zip(lanes).map(place).collect()));
        };
        self.copy_shape(base)?;
        let written = |(position, lane)| {
            if let Lane::At(there) = lane { Some((there, position)) } else { None }
        };
        let patch = Box::new((0..).zip(lanes).filter_map(written).collect());
        Ok(Form::Patched { value, dest: base, patch })
    }

    /// Where the access starts, and what each lane of `vector` does.
    fn lanes(&mut self, base: Id, vector: Id) -> Result<(Num, Vec<Lane>)> {
        let (node, element) = (self.node(), self.graph[base].ty().element());
        let ty = self.graph[vector].ty();
        if self.slot(vector).count > LANE_LIMIT || element.is_scalable() {
            return self.unsupported("has too many lanes");
        }
        if ty.element() != element.element() || !ty.shape().ends_with(element.shape()) {
            return self.unsupported("changes the element type");
        }
        let mut dims = self.dims(vector);
        dims.truncate(dims.len() - element.rank());
        let target = self.target(base, ty.is_vector())?;
        let lanes = match node.op() {
            Op::Gather | Op::Scatter if !self.has_consecutive_offsets()? => {
                self.scattered(&target)?
            }
            Op::ExpandLoad | Op::CompressStore => self.compressed(&target)?,
            _ => self.rectangular(&target, &dims)?,
        };
        if !element.is_shaped() {
            return Ok((target.start, lanes));
        }
        let step = scalar_pitch(scalar_of(element));
        let spread = |lane| {
            (0..element.count().unwrap_or(1)).map(move |inner| match lane {
                Lane::At(first) => Lane::At(first.wrapping_add(inner * step)),
                other => other,
            })
        };
        Ok((target.start, lanes.into_iter().flat_map(spread).collect()))
    }

    fn target(&mut self, base: Id, is_vector: bool) -> Result<Target> {
        let (ty, sizes, indices) = (self.graph[base].ty(), self.sizes(base), self.nums("indices")?);
        if !ty.is_memref() {
            let steps = row_major(&self.slot(base).dims);
            let start = super::form::dot(&self.values(&indices), &steps).into();
            return Ok(Target { sizes, indices, start, steps });
        }
        let (start, mut steps) = self.bit_layout(base, &indices)?;
        // Vector accesses pack elements that are narrower than a byte; scalar ones do not.
        let bits = i64::from(scalar_of(ty).bits());
        if let Some(step) = steps.last_mut().filter(|step| is_vector && bits < 8 && **step == 8) {
            *step = bits;
        }
        Ok(Target { sizes, indices, start, steps })
    }

    /// The bit at which a memref's element at `indices` lies, and its strides in bits.
    pub(super) fn bit_layout(&mut self, memref: Id, indices: &[Num]) -> Result<(Num, Ints)> {
        let (view, pitch) = (self.view(memref)?, pitch(self.graph[memref].ty()));
        let element = self.dot(view.offset, indices, &view.strides);
        let steps =
            self.values(&view.strides).iter().map(|stride| stride.wrapping_mul(pitch)).collect();
        Ok((self.dot(view.shift, &[element], &[pitch.into()]), steps))
    }

    /// The conjunction of the current node's masks at `position`.
    fn guard(&mut self, masks: &[Id], position: i64) -> Result<Expr> {
        let mut guard = Expr::ONE;
        for &mask in masks {
            let lane = self.element(mask, position)?;
            guard = if guard == Expr::ONE {
                lane
            } else {
                self.state.exprs.select([guard, lane, Expr::ZERO])
            };
        }
        Ok(guard)
    }

    /// An access whose vector dims each walk along one dim of the target, or along none.
    fn rectangular(&mut self, target: &Target, dims: &[i64]) -> Result<Vec<Lane>> {
        let (node, rank) = (self.node(), target.sizes.len() as i64);
        let picks = match node.operator.attr("map").map() {
            Some(map) => map.picks().filter(|picks| picks.len() == dims.len()),
            None if dims.iter().rev().skip(rank as usize).any(|&dim| dim != 1) => {
                return self.unsupported("has more dims than its memref");
            }
            None => Some((rank - dims.len() as i64..rank).collect()),
        };
        let Some(picks) = picks else {
            return self.unsupported("has a map that is not a projection");
        };
        let is_transfer = matches!(node.op(), Op::TransferRead | Op::TransferWrite);
        let masks: Vec<Id> =
            ["mask", "region_mask"].iter().filter_map(|name| node.operand(name)).collect();
        let vector_sizes = self.sizes(node.operand("value").unwrap_or(self.current));

        // For each vector dim, the lanes that lie inside; it is a promise unless the dim is padded.
        let (mut inside, mut promised) = (Vec::new(), Vec::new());
        for (dim, &pick) in picks.iter().enumerate() {
            let Ok(along) = usize::try_from(pick) else { continue };
            let (index, size) = (target.indices[along], target.sizes[along]);
            if is_transfer && node.operator.ints("in_bounds").get(dim) != Some(&1) {
                self.wish_inside(index, size);
                let [index, size] = [index, size].map(|num| self.value(num));
                inside.push((dim, index.saturating_neg()..size.saturating_sub(index)));
            } else if masks.is_empty() {
                let end = self.add(index, vector_sizes[dim]);
                self.require_at_most(0.into(), index);
                self.require_at_most(end, size);
            } else {
                self.wish_inside(index.plus(dims[dim] - 1), size);
                promised.push((dim, index, size));
            }
        }
        for along in (0..rank).filter(|along| !picks.contains(along)) {
            self.require_inside(target.indices[along as usize], target.sizes[along as usize]);
        }

        let step = |&pick: &i64| target.steps.get(pick as usize).copied().unwrap_or(0);
        let steps: Ints = picks.iter().map(step).collect();
        let mut lanes = Vec::with_capacity(dims.iter().product::<i64>() as usize);
        walk(self.value(target.start), dims, &steps, &mut |place| lanes.push(Lane::At(place)));
        if inside.is_empty() && masks.is_empty() {
            return Ok(lanes);
        }
        // A mask has the dims that the access walks along, in the order of the target's dims.
        let mut walked: Vec<usize> = (0..dims.len()).filter(|&dim| picks[dim] >= 0).collect();
        walked.sort_by_key(|&dim| picks[dim]);
        let mask_dims: Ints = walked.iter().map(|&dim| dims[dim]).collect();
        if masks.iter().any(|&mask| self.slot(mask).count != mask_dims.iter().product::<i64>()) {
            return self.unsupported("has a mask of another shape");
        }
        let (last, mut has_failed) = (lanes.len() as i64 - 1, false);
        for (position, lane) in (0..).zip(&mut lanes) {
            let index = unravel(position, dims);
            let in_mask: Ints = walked.iter().map(|&dim| index[dim]).collect();
            let guard = self.guard(&masks, ravel(&in_mask, &mask_dims).unwrap_or(-1))?;
            if self.decide(guard) == 0 {
                *lane = Lane::Masked;
            } else if inside.iter().any(|(dim, range)| !range.contains(&index[*dim])) {
                *lane = Lane::Outside;
            }
            // A condition for every lane would slow the search; the last and one culprit lead it.
            for &(dim, start, size) in promised.iter().filter(|_| guard != Expr::ZERO) {
                let place = start.plus(index[dim]);
                let is_culprit = *lane != Lane::Masked
                    && !has_failed
                    && !(0..self.value(size)).contains(&self.value(place));
                if is_culprit || position == last {
                    self.require_inside_if(guard, place, size);
                    has_failed |= is_culprit;
                }
            }
        }
        Ok(lanes)
    }

    fn require_inside_if(&mut self, guard: Expr, index: Num, size: Num) {
        self.require_if(guard, 0.into(), index, false);
        self.require_if(guard, index.plus(1), size, false);
    }

    /// Whether a gather or scatter is just a masked load or store, and so stays in its row.
    fn has_consecutive_offsets(&mut self) -> Result<bool> {
        let offsets = self.operand("offsets")?;
        for lane in 0..self.slot(offsets).count {
            let offset = self.element(offsets, lane)?;
            if self.state.exprs.constant(offset) != Some(lane as u64) {
                return Ok(false);
            }
        }
        Ok(self.slot(offsets).dims.len() == 1)
    }

    /// Each active lane lies its own offset past the start, anywhere in the target.
    fn scattered(&mut self, target: &Target) -> Result<Vec<Lane>> {
        let (offsets, mask) = (self.operand("offsets")?, self.operand("mask")?);
        let strides = self.dense_strides(&target.sizes);
        let first = self.dot(0.into(), &target.indices, &strides);
        let count = self.product(target.sizes.iter().copied());
        let mut lanes = Vec::new();
        for position in 0..self.slot(mask).count {
            let (guard, offset) = (self.element(mask, position)?, self.element(offsets, position)?);
            let offset = self.widen(offset, scalar_of(self.graph[offsets].ty()));
            lanes.push(self.lane_along(target, guard, offset, (first, count)));
        }
        Ok(lanes)
    }

    /// The active lanes lie side by side.
    fn compressed(&mut self, target: &Target) -> Result<Vec<Lane>> {
        let mask = self.operand("mask")?;
        let mut dims = target.indices.iter().copied().zip(target.sizes.iter().copied());
        let row = dims.next_back().unwrap_or((0.into(), 1.into()));
        dims.for_each(|(index, size)| self.require_inside(index, size));
        self.wish_inside(row.0.plus(self.slot(mask).count - 1), row.1);
        let (mut lanes, mut active) = (Vec::new(), 0);
        for position in 0..self.slot(mask).count {
            let guard = self.element(mask, position)?;
            let lane = self.lane_along(target, guard, active.into(), row);
            active += i64::from(lane != Lane::Masked);
            lanes.push(lane);
        }
        Ok(lanes)
    }

    /// The lane `offset` steps along the last dim, where `first + offset` must be below `limit`.
    fn lane_along(
        &mut self,
        target: &Target,
        guard: Expr,
        offset: Num,
        (first, limit): (Num, Num),
    ) -> Lane {
        if self.decide(guard) == 0 {
            return Lane::Masked;
        }
        let index = self.add(first, offset);
        self.require_inside_if(guard, index, limit);
        let distance = self.value(offset).wrapping_mul(target.steps.last().copied().unwrap_or(0));
        Lane::At(self.value(target.start).wrapping_add(distance))
    }

    /// Where a memref starts, and the place of each of its elements.
    pub(super) fn all_lanes(&mut self, memref: Id) -> Result<(Num, Vec<Lane>)> {
        let element = self.graph[memref].ty().element();
        let (start, mut steps) = self.bit_layout(memref, &[])?;
        let mut dims = self.dims(memref);
        let inner: Ints = smallvec![element.count().unwrap_or(1), scalar_pitch(scalar_of(element))];
        dims.push(inner[0]);
        steps.push(inner[1]);
        self.burn(self.slot(memref).count.saturating_mul(inner[0]) as u64)?;
        let mut lanes = Vec::new();
        walk(self.value(start), &dims, &steps, &mut |place| lanes.push(Lane::At(place)));
        Ok((start, lanes))
    }
}
