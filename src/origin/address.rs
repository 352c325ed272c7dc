//! Which memory an access touches, seen through views and index arithmetic.
//!
//! Two buffers may overlap unless one was allocated after the other was already there.

use super::linear::{Definitions, Linear};
use super::{Layout, Mode};
use crate::ir::{DYNAMIC, Family, Id, Ints, Node, Op, typing};

/// How many views deep a memref is followed.
const MAX_VIEWS: usize = 16;
/// The most elements for which overlap is decided one by one.
const MAX_COMPARED: i64 = 256;
/// Offsets past this could overflow when added up.
const MAX_OFFSET: i64 = 1 << 40;

/// The memory that one op reads or writes through one memref.
#[derive(Clone, Debug)]
pub(crate) struct Access {
    /// The buffer under all views; none if there are too many views to tell.
    buffer: Option<Id>,
    /// The site of the buffer's allocation, if that is in sight.
    site: Option<i64>,
    /// The elements, if they are known.
    pub cells: Option<Cells>,
}

/// Elements at `start + layout` from the first element of `anchor`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cells {
    pub anchor: Id,
    pub start: Linear,
    /// For each lane, in order.
    pub layout: Layout,
    /// Whether all of them are accessed: no mask, and nothing out of bounds.
    pub certain: bool,
}

impl Access {
    /// What `node` touches through the memref in its field `field`.
    pub fn of(program: &impl Definitions, node: &Node, field: &str) -> Access {
        let (mut buffer, mut site) = (None, None);
        let mut views = node.operand(field);
        for _ in 0..MAX_VIEWS {
            let Some((id, definition)) = views.map(|view| program.definition(view)) else { break };
            match definition.op() {
                Op::Input => buffer = Some(id),
                Op::Alloc | Op::Alloca => {
                    (buffer, site) = (Some(id), definition.operator.attr("site").int())
                }
                _ => {}
            }
            let is_view = definition.op().family() == Family::View || definition.op() == Op::Result;
            views = definition.operands.first().copied().filter(|_| is_view);
        }
        Access { buffer, site, cells: Cells::of(program, node, field) }
    }

    /// What a read or a write reads.
    pub fn read_by(program: &impl Definitions, node: &Node) -> Access {
        Access::of(program, node, if node.op() == Op::Copy { "source" } else { "base" })
    }

    /// Whether the two are known to lie in one buffer.
    pub fn has_buffer_of(&self, other: &Access) -> bool {
        self.buffer.is_some() && self.buffer == other.buffer
    }

    /// Whether the two may have a byte in common.
    pub fn may_alias(&self, other: &Access) -> bool {
        if let (Some(mine), Some(theirs)) = (&self.cells, &other.cells)
            && let Some(distance) = mine.distance_to(theirs)
        {
            return mine.overlaps(theirs, distance);
        }
        match (self.site, other.site, self.buffer.zip(other.buffer)) {
            (Some(mine), Some(theirs), _) => mine == theirs,
            (Some(_), None, Some((fresh, input))) | (None, Some(_), Some((input, fresh))) => {
                input > fresh
            }
            _ => true,
        }
    }
}

impl Cells {
    /// How many elements after this start the other lies, if that is a constant.
    pub fn distance_to(&self, other: &Cells) -> Option<i64> {
        let distance = (self.anchor == other.anchor).then(|| other.start.minus(&self.start))??;
        (distance.unsigned_abs() < MAX_OFFSET as u64).then_some(distance)
    }

    /// Whether each lane is known to have a cell of its own.
    pub fn are_distinct(&self) -> bool {
        let mut modes = self.layout.modes().to_vec();
        modes.sort_unstable_by_key(|mode| mode.stride);
        let extend = |span: i64, mode: &Mode| {
            (mode.stride > span).then(|| span + (mode.size - 1) * mode.stride)
        };
        modes.iter().try_fold(0, extend).is_some()
    }

    /// Whether each of the other's cells is known to be one of these.
    pub fn covers(&self, other: &Cells) -> bool {
        let Some(distance) = self.distance_to(other) else { return false };
        if distance < 0 || distance + other.layout.last() > self.layout.last() {
            return false;
        }
        self.layout.is_contiguous()
            || self.layout == other.layout
            || self.shared(other, distance) == Some(other.layout.count())
    }

    fn overlaps(&self, other: &Cells, distance: i64) -> bool {
        if distance > self.layout.last() || distance + other.layout.last() < 0 {
            return false;
        }
        self.shared(other, distance) != Some(0)
    }

    /// How many of the other's lanes go to one of these cells, if there are few enough to count.
    fn shared(&self, other: &Cells, distance: i64) -> Option<i64> {
        (self.layout.count().max(other.layout.count()) <= MAX_COMPARED).then_some(())?;
        let mut mine = self.layout.positions();
        mine.sort_unstable();
        let theirs = other.layout.positions().into_iter();
        Some(theirs.filter(|at| mine.binary_search(&(at + distance)).is_ok()).count() as i64)
    }

    fn of(program: &impl Definitions, node: &Node, field: &str) -> Option<Cells> {
        let memref = program.definition(node.operand(field)?).0;
        let (ty, operator) = (program.type_of(memref), &node.operator);
        let value = node.operand("value").map_or(node.ty(), |value| program.type_of(value));
        // Scalar accesses pad an element to a power of two bytes, and vector accesses pack them.
        let bits = ty.element_scalar()?.bits();
        (ty.is_memref() && bits >= 8 && bits.is_power_of_two()).then_some(())?;
        let strides = strides(program, memref)?;
        let shape = if node.op() == Op::Copy { ty.shape() } else { value.shape() };
        (node.op() == Op::Copy || value.element() == ty.element()).then_some(())?;
        let mut certain = node.operand("mask").or(node.operand("region_mask")).is_none();
        let dims: Ints = match node.op() {
            Op::TransferRead | Op::TransferWrite => {
                let picks = operator.attr("map").map()?.picks()?;
                certain &= picks
                    .iter()
                    .zip(operator.ints("in_bounds"))
                    .all(|(&dim, &flag)| dim < 0 || flag == 1);
                picks
            }
            Op::Load
            | Op::Store
            | Op::VectorLoad
            | Op::VectorStore
            | Op::MaskedLoad
            | Op::MaskedStore
            | Op::ExpandLoad
            | Op::CompressStore
            | Op::Copy => (ty.rank().checked_sub(shape.len())? as i64..ty.rank() as i64).collect(),
            _ => return None,
        };
        let steps = dims.iter().map(|&dim| usize::try_from(dim).map_or(0, |dim| strides[dim]));
        let modes: Vec<_> = shape.iter().copied().zip(steps).filter(|mode| mode.0 != 1).collect();
        modes.iter().try_fold(1i64, |count, &(size, step)| {
            (size > 0 && step >= 0 && size.checked_mul(step)? < MAX_OFFSET)
                .then(|| count.checked_mul(size))?
        })?;
        let indices = node.group("indices").iter().map(|&index| Linear::of(program, index));
        let (anchor, first) = first_element(program, memref);
        let start = first.plus(&offset(memref, &strides, indices), 1);
        Some(Cells { anchor, start, layout: Layout::new(0, modes), certain })
    }
}

/// The strides of a memref, with what casts have forgotten filled in.
fn strides(program: &impl Definitions, memref: Id) -> Option<Ints> {
    let node = program.definition(memref).1;
    let (mut strides, _) = typing::strides_and_offset(node.ty())?;
    if node.op() == Op::Cast
        && let Some((before, _)) = typing::strides_and_offset(program.type_of(node.operands[0]))
    {
        strides
            .iter_mut()
            .zip(before)
            .filter(|(own, _)| **own == DYNAMIC)
            .for_each(|(own, known)| *own = known);
    }
    Some(strides)
}

/// How far the element at `indices` lies from the first element of `memref`.
fn offset(memref: Id, strides: &[i64], indices: impl Iterator<Item = Linear>) -> Linear {
    indices.zip(strides).enumerate().fold(Linear::default(), |sum, (dim, (index, &stride))| {
        match stride {
            DYNAMIC => sum.plus(&index.times_stride(memref, dim), 1),
            _ => sum.plus(&index, stride),
        }
    })
}

/// The deepest memref from whose first element that of `memref` lies a known distance.
fn first_element(program: &impl Definitions, mut memref: Id) -> (Id, Linear) {
    let mut distance = Linear::default();
    for _ in 0..MAX_VIEWS {
        let node = program.definition(memref).1;
        let Some(source) = node.operands.first().map(|&source| program.definition(source).0) else {
            break;
        };
        match node.op() {
            Op::Cast | Op::Collapse | Op::Expand | Op::MemRefTranspose | Op::AssumeAlignment => {}
            Op::Subview => {
                let Some(strides) = strides(program, source) else { break };
                let offsets = node.operator.mixed("offsets", &node.operands);
                let offsets = offsets.map(|entry| Linear::of_mixed(program, entry));
                distance = distance.plus(&offset(source, &strides, offsets), 1);
            }
            _ => break,
        }
        memref = source;
    }
    (memref, distance)
}
