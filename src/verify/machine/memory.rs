//! The contents of memory, and a record of how one side used it.
//!
//! Addresses count bits from the start of a buffer. Each barrier opens a new *epoch*, in which
//! all memory that the outside can reach holds new unknowns.
//!
//! Invariant: nothing is overwritten. A large copy is kept as a rule, and reading through it needs
//! what its source held at the time.

use super::access::Lane;
use super::form::{Form, dot, gcd, unravel};
use super::view::{Buffer, pitch};
use super::{Machine, Num, Result, TABLE_LANES};
use crate::ir::{Id, Ints, Scalar};
use crate::verify::symbolic::{Expr, Role, Symbol, scalar_of};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::hash::{Hash, Hasher};

/// The smallest piece of a buffer, in one epoch.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub buffer: Buffer,
    pub epoch: u32,
    pub address: i64,
}

/// Says that `moved` starts `shift` bits into `onto`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overlap {
    pub moved: Buffer,
    pub onto: Buffer,
    pub shift: i64,
}

/// What one side has done to memory.
#[derive(Default)]
pub struct Memory {
    pub epoch: u32,
    pub touches: Vec<Touch>,
    /// Each buffer that was freed, and in which epoch.
    pub freed: Vec<(Buffer, u32)>,
    freed_roots: FxHashMap<Id, u32>,
    /// The time and value of every write to each cell.
    written: FxHashMap<Key, SmallVec<[(u32, Expr); 1]>>,
    read: FxHashSet<Key>,
    copies: Vec<LargeCopy>,
}

type Key = (Id, u32, i64);

/// One access. Its number in the list of them is its time.
pub struct Touch {
    pub buffer: Buffer,
    pub epoch: u32,
    pub writes: bool,
    /// Where it starts, as an expression and in this run.
    pub start: (Num, i64),
    /// The address of each element, or of some elements of a large copy.
    pub addresses: Vec<i64>,
    pub width: u32,
}

struct LargeCopy {
    time: u32,
    dims: Ints,
    pitch: i64,
    /// The first cell and the strides of each.
    source: (Cell, Ints),
    dest: (Cell, Ints),
}

impl Cell {
    fn key(&self) -> Key {
        (self.buffer.root, self.epoch, self.address)
    }

    fn offset(self, bits: i64) -> Cell {
        Cell { address: self.address.wrapping_add(bits), ..self }
    }
}

impl PartialEq for Cell {
    fn eq(&self, other: &Cell) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Cell {}

impl Hash for Cell {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

impl LargeCopy {
    /// The index of the element of `end` that holds `cell`, and how far into it the cell lies.
    fn find(&self, (first, strides): &(Cell, Ints), cell: Cell) -> Option<(Ints, i64)> {
        if (first.buffer.root, first.epoch) != (cell.buffer.root, cell.epoch) {
            return None;
        }
        let (index, rest) = super::sampling::solve_index(
            cell.address.checked_sub(first.address)?,
            &self.dims,
            strides,
        );
        (0..self.pitch).contains(&rest).then_some((index, rest))
    }
}

impl Memory {
    pub fn has_written(&self, cell: Cell) -> bool {
        self.written.contains_key(&cell.key())
            || self.copies.iter().any(|copy| copy.find(&copy.dest, cell).is_some())
    }

    pub fn has_touched(&self, cell: Cell) -> bool {
        self.read.contains(&cell.key())
            || self.has_written(cell)
            || self.copies.iter().any(|copy| copy.find(&copy.source, cell).is_some())
    }

    pub fn is_freed(&self, cell: Cell) -> bool {
        self.freed_roots.get(&cell.buffer.root).is_some_and(|&epoch| epoch <= cell.epoch)
    }

    /// What was last written to `cell`, or else the cell whose first contents it holds.
    fn find(&self, mut cell: Cell) -> std::result::Result<Expr, Cell> {
        let mut now = u32::MAX;
        loop {
            let history = self.written.get(&cell.key()).map_or(&[][..], |history| history);
            let write = history.iter().rfind(|(time, _)| *time < now);
            let is_between = |copy: &&LargeCopy| {
                copy.time < now && write.is_none_or(|write| write.0 < copy.time)
            };
            let mut copies = self.copies.iter().rev().filter(is_between);
            let Some((copy, (index, rest))) =
                copies.find_map(|copy| Some((copy, copy.find(&copy.dest, cell)?)))
            else {
                return write.map(|&(_, value)| value).ok_or(cell);
            };
            (cell, now) =
                (copy.source.0.offset(dot(&index, &copy.source.1).wrapping_add(rest)), copy.time);
        }
    }
}

impl Machine<'_> {
    /// The cell at `address` of `buffer`, as this run lays the buffers out.
    pub fn cell(&self, mut buffer: Buffer, epoch: u32, mut address: i64) -> Cell {
        if let Some(Overlap { moved, onto, shift }) = self.overlap
            && (buffer == moved || buffer == onto)
        {
            address = address.wrapping_add(if buffer == moved { shift } else { 0 });
            let width = gcd(moved.cell.bits(), onto.cell.bits());
            buffer = Buffer {
                cell: if width == onto.cell.bits() { onto.cell } else { Scalar::Int(width) },
                ..onto
            };
        }
        Cell { buffer, epoch: if buffer.is_private() { 0 } else { epoch }, address }
    }

    /// The cells that make up the `width` bits from `first` on.
    pub fn cells(first: Cell, width: u32) -> impl Iterator<Item = Cell> + use<> {
        (0..width)
            .step_by(first.buffer.cell.bits() as usize)
            .map(move |bits| first.offset(bits.into()))
    }

    /// What a cell holds on one side.
    pub fn contents(&mut self, side: usize, cell: Cell) -> Expr {
        let state = &mut *self.state;
        let Cell { buffer, epoch, address } = match state.conduct[side].memory.find(cell) {
            Ok(value) => return value,
            Err(original) => original,
        };
        if buffer
            .allocation
            .and_then(|allocation| allocation.born)
            .is_some_and(|born| epoch <= born)
        {
            return Expr::UNSPECIFIED;
        }
        let owner = *state.region_numbers.entry((buffer.root, epoch)).or_insert_with(|| {
            state.regions.push((buffer.root, epoch));
            state.regions.len() as u32 - 1
        });
        state.exprs.symbol(Symbol {
            role: Role::Cell,
            owner,
            position: address,
            scalar: buffer.cell,
        })
    }

    /// Reads the active lanes from a memref, or writes those of `value` to it.
    pub(super) fn touch(
        &mut self,
        memref: Id,
        start: Num,
        lanes: &[Lane],
        value: Option<Id>,
    ) -> Result<Vec<Expr>> {
        let Some(value) = value else { return self.read_lanes(memref, start, lanes) };
        let elements: Vec<Expr> =
            (0..lanes.len() as i64).map(|lane| self.element(value, lane)).collect::<Result<_>>()?;
        self.write_lanes(memref, start, lanes, &elements).map(|()| elements)
    }

    /// Notes an access. Gives the cell at address 0, and the width of an element.
    fn record(
        &mut self,
        memref: Id,
        start: Num,
        lanes: &[Lane],
        writes: bool,
    ) -> Result<(Cell, u32)> {
        let (buffer, width) =
            (self.view(memref)?.buffer, scalar_of(self.graph[memref].ty().element()).bits());
        if width % buffer.cell.bits() != 0 {
            return self.unsupported("reaches parts of its buffer's elements");
        }
        let address =
            |lane: &Lane| if let Lane::At(address) = lane { Some(*address) } else { None };
        let addresses: Vec<i64> = lanes.iter().filter_map(address).collect();
        let (start, epoch) = ((start, self.value(start)), self.conduct().memory.epoch);
        let origin = self.cell(buffer, epoch, 0);
        if !addresses.is_empty()
            && self.conduct().memory.freed_roots.contains_key(&origin.buffer.root)
        {
            self.fault();
        }
        self.conduct().memory.touches.push(Touch {
            buffer,
            epoch,
            writes,
            start,
            addresses,
            width,
        });
        Ok((origin, width))
    }

    fn read_lanes(&mut self, memref: Id, start: Num, lanes: &[Lane]) -> Result<Vec<Expr>> {
        let (origin, width) = self.record(memref, start, lanes, false)?;
        let read = |lane: &Lane| {
            let &Lane::At(address) = lane else { return Expr::POISON };
            let mut parts: SmallVec<[Expr; 8]> = SmallVec::new();
            for cell in Self::cells(origin.offset(address), width) {
                self.conduct().memory.read.insert(cell.key());
                parts.push(self.contents(self.side, cell));
            }
            self.state.exprs.join_all(&parts, origin.buffer.cell.bits())
        };
        Ok(lanes.iter().map(read).collect())
    }

    fn write_lanes(
        &mut self,
        memref: Id,
        start: Num,
        lanes: &[Lane],
        elements: &[Expr],
    ) -> Result<()> {
        let (origin, width) = self.record(memref, start, lanes, true)?;
        let (time, unit) = (self.conduct().memory.touches.len() as u32, origin.buffer.cell.bits());
        for (lane, &element) in lanes.iter().zip(elements) {
            let &Lane::At(address) = lane else { continue };
            for (part, cell) in (0..).zip(Self::cells(origin.offset(address), width)) {
                let value = if unit == width {
                    element
                } else {
                    self.state.exprs.slice(element, part * unit, unit)
                };
                self.conduct().memory.written.entry(cell.key()).or_default().push((time, value));
            }
        }
        Ok(())
    }

    /// The elements of a memref, in row-major order.
    pub fn read_all(&mut self, memref: Id) -> Result<Vec<Expr>> {
        let (start, lanes) = self.all_lanes(memref)?;
        self.read_lanes(memref, start, &lanes)
    }

    pub fn write_all(&mut self, memref: Id, elements: &[Expr]) -> Result<()> {
        let (start, lanes) = self.all_lanes(memref)?;
        self.write_lanes(memref, start, &lanes, elements)
    }

    pub(super) fn copy(&mut self, source: Id, dest: Id) -> Result<()> {
        self.require_same_shape(source, dest);
        if self.conduct().fault.is_some() {
            return Ok(());
        }
        if self.slot(dest).count <= TABLE_LANES {
            let elements = self.read_all(source)?;
            return self.write_all(dest, &elements);
        }
        let (dims, positions) = (self.dims(dest), self.positions([dest, dest], 0));
        let mut end = |memref: Id, writes: bool| {
            let (start, strides) = self.bit_layout(memref, &[])?;
            if strides.iter().zip(&dims).any(|(&stride, &dim)| stride <= 0 && dim > 1) {
                return self.unsupported("is large and has a stride below 1");
            }
            let first = self.value(start);
            let place = |&position: &i64| {
                Lane::At(first.wrapping_add(dot(&unravel(position, &dims), &strides)))
            };
            let (origin, _) = self.record(
                memref,
                start,
                &positions.iter().map(place).collect::<Vec<_>>(),
                writes,
            )?;
            Ok((origin.offset(first), strides))
        };
        let (from, to) = (end(source, false)?, end(dest, true)?);
        if from.0.buffer.cell.bits() != to.0.buffer.cell.bits() {
            return self.unsupported("is large and goes between buffers of different elements");
        }
        let pitch = pitch(self.graph[dest].ty());
        let memory = &mut self.conduct().memory;
        memory.copies.push(LargeCopy {
            time: memory.touches.len() as u32,
            dims,
            pitch,
            source: from,
            dest: to,
        });
        Ok(())
    }

    /// Freeing counts as a write without cells, so that its order with other accesses is examined.
    pub(super) fn free(&mut self, memref: Id) -> Result<()> {
        let (origin, _) = self.record(memref, 0.into(), &[], true)?;
        let buffer = self.view(memref)?.buffer;
        let memory = &mut self.conduct().memory;
        memory.freed.push((buffer, memory.epoch));
        if memory.freed_roots.insert(origin.buffer.root, origin.epoch).is_some() {
            self.fault();
        }
        Ok(())
    }

    pub(super) fn barrier(&mut self) -> Form {
        self.conduct().memory.epoch += 1;
        Form::Void
    }
}
