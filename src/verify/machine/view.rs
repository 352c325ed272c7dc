//! Memrefs: the buffers that inputs and allocations stand for, and the ops that take views of them.

use super::form::{Form, gcd};
use super::index::Nums;
use super::tensor::{filtered, kept_dims};
use super::{Machine, Num, Result, Stop};
use crate::ir::{AffineMap, DYNAMIC, Id, Ints, MemLayout, Op, Scalar, Type};
use crate::verify::graph::Allocation;
use crate::verify::symbolic::{Expr, Role, scalar_of};
use std::sync::Arc;

/// A stretch of memory that is, unless a run says otherwise, apart from all others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Buffer {
    /// The input or allocation.
    pub root: Id,
    /// The type of its cells, each of which is read and written as a whole.
    pub cell: Scalar,
    pub allocation: Option<Allocation>,
}

/// A memref. Its sizes are those of its slot.
#[derive(Clone)]
pub struct View {
    pub buffer: Buffer,
    /// The distance of its base pointer from the buffer's, in bits.
    pub shift: Num,
    /// In elements, like the strides.
    pub offset: Num,
    pub strides: Nums,
}

impl Buffer {
    /// Whether nothing outside the term can reach it.
    pub fn is_private(&self) -> bool {
        self.allocation.is_some_and(|allocation| !allocation.escapes)
    }

    /// Whether two different buffers may be the same memory.
    pub fn may_overlap(&self, other: &Buffer) -> bool {
        let (older, newer) = if self.root < other.root { (self, other) } else { (other, self) };
        !older.is_private() && newer.allocation.is_none()
    }
}

/// The bits from one scalar to the next in memory.
pub fn scalar_pitch(scalar: Scalar) -> i64 {
    i64::from(scalar.bits()).max(8).cast_unsigned().next_power_of_two().cast_signed()
}

/// The bits from one element of a memref to the next. The element may be a vector.
pub fn pitch(memref: &Type) -> i64 {
    let lanes = memref.element().count().unwrap_or(1).clamp(1, 1 << 20).cast_unsigned();
    scalar_pitch(scalar_of(memref.element())) * lanes.next_power_of_two().cast_signed()
}

impl Machine<'_> {
    pub fn view(&self, id: Id) -> Result<Arc<View>> {
        match &self.slot(id).form {
            Form::View(view) => Ok(view.clone()),
            _ => Err(Stop::Unsupported(id, "is not a known buffer")),
        }
    }

    pub(super) fn allocate(&mut self) -> Result<Form> {
        self.sizes_from_operands()?;
        self.whole_buffer(self.graph.allocation(self.current))
    }

    /// The current node as a buffer of its own. Its dynamic strides keep its elements apart.
    pub(super) fn whole_buffer(&mut self, allocation: Option<Allocation>) -> Result<Form> {
        let root = allocation.map_or(self.current, |allocation| allocation.first);
        let scalar = scalar_of(self.node().ty().element());
        let width = gcd(scalar.bits(), scalar_pitch(scalar) as u32);
        let cell = if width == scalar.bits() { scalar } else { Scalar::Int(width) };
        let (buffer, sizes) = (Buffer { root, cell, allocation }, self.sizes(self.current));
        let Some((offset, stated)) = self.stated_layout()? else {
            let strides = self.dense_strides(&sizes);
            return Ok(Form::View(Arc::new(View {
                buffer,
                shift: 0.into(),
                offset: 0.into(),
                strides,
            })));
        };
        let mut symbols = self.nums("symbols")?.into_iter();
        let mut open = |machine: &mut Self, position: usize, least: Num| {
            symbols.next().unwrap_or_else(|| {
                let gap = Num {
                    variable: machine.index_unknown(Role::Spacing, root, position),
                    constant: 0,
                };
                machine.require_at_most(0.into(), gap);
                machine.add(least, gap)
            })
        };
        let offset =
            if offset == DYNAMIC { open(self, sizes.len(), 0.into()) } else { offset.into() };
        let mut strides: Nums = stated.iter().map(|&stride| stride.into()).collect();
        self.require_room(&sizes, &stated);
        let widest = (0..sizes.len())
            .filter(|&dim| stated[dim] != DYNAMIC && sizes[dim] != 1.into())
            .max_by_key(|&dim| (stated[dim], !dim));
        let mut span = widest.map_or(1.into(), |dim| self.multiply(strides[dim], sizes[dim]));
        for dim in (0..sizes.len()).rev().filter(|&dim| stated[dim] == DYNAMIC) {
            strides[dim] = open(self, dim, span);
            span = self.multiply(strides[dim], sizes[dim]);
        }
        Ok(Form::View(Arc::new(View { buffer, shift: 0.into(), offset, strides })))
    }

    /// A dim of dynamic size ends before the next step of a dim with a larger static stride.
    fn require_room(&mut self, sizes: &[Num], strides: &[i64]) {
        for inner in (0..sizes.len()).filter(|&dim| !sizes[dim].is_constant() && strides[dim] > 0) {
            let reach = self.multiply(sizes[inner].plus(-1), strides[inner].into());
            for outer in (0..sizes.len()).filter(|&dim| strides[dim] > strides[inner]) {
                let has_several = self.less(1.into(), sizes[outer]);
                self.require_if(has_several, reach.plus(1), strides[outer].into(), false);
            }
        }
    }

    pub(super) fn dense_strides(&mut self, sizes: &[Num]) -> Nums {
        let mut strides: Nums = smallvec::smallvec![1.into(); sizes.len()];
        for dim in (1..sizes.len()).rev() {
            strides[dim - 1] = self.multiply(strides[dim], sizes[dim]);
        }
        strides
    }

    /// The offset and strides that the current node's type states; none if it is dense.
    fn stated_layout(&mut self) -> Result<Option<(i64, Ints)>> {
        match self.node().ty().layout() {
            MemLayout::Identity => Ok(None),
            MemLayout::Strided { strides, offset } => Ok(Some((*offset, strides.clone()))),
            MemLayout::Map(map) if map.results.len() == 1 => self.linear_layout(map).map(Some),
            _ => self.unsupported("has a layout that is not strided"),
        }
    }

    /// Reads the offset and the strides off a layout map, by putting numbers into it.
    fn linear_layout(&mut self, map: &AffineMap) -> Result<(i64, Ints)> {
        const FAR: i64 = 1_000_003;
        let mut at = |dim: usize, index: i64, symbol: i64| {
            let dims: Nums =
                (0..map.dims).map(|n| if n == dim { index } else { 0 }.into()).collect();
            self.affine(&map.results[0], &dims, &vec![symbol.into(); map.symbols]).constant
        };
        let fixed = |[a, b]: [i64; 2]| if a == b { a } else { DYNAMIC };
        let offsets = [1, 2].map(|symbol| at(0, 0, symbol));
        let (mut strides, mut is_linear) = (Ints::new(), true);
        for dim in 0..map.dims {
            let steps = [0, 1].map(|n| at(dim, 1, n as i64 + 1).wrapping_sub(offsets[n]));
            is_linear &= at(dim, FAR, 1).wrapping_sub(offsets[0]) == steps[0].wrapping_mul(FAR);
            strides.push(fixed(steps));
        }
        if is_linear {
            Ok((fixed(offsets), strides))
        } else {
            self.unsupported("has a layout that is not strided")
        }
    }

    pub(super) fn view_op(&mut self) -> Result<Form> {
        let node = self.node();
        let source = node.operands[0];
        let mut view = View::clone(&*self.view(source)?);
        match node.op() {
            Op::StridedMetadata => return Ok(Form::Void),
            Op::Subview => {
                let window = self.window(source)?;
                let kept = self.kept_by_subview(&view);
                self.set_sizes(&filtered::<_, Nums>(&window.sizes, &kept))?;
                view.offset = self.dot(view.offset, &window.offsets, &view.strides);
                let strides = view
                    .strides
                    .iter()
                    .zip(window.steps)
                    .map(|(&stride, step)| self.multiply(stride, step));
                view.strides = filtered(&strides.collect::<Nums>(), &kept);
            }
            Op::ReinterpretCast => {
                let sizes = self.mixed("sizes")?;
                self.set_sizes(&sizes)?;
                view.offset = self.mixed("offsets")?.first().copied().unwrap_or(0.into());
                view.strides = self.mixed("strides")?;
            }
            Op::Collapse => {
                self.collapse_sizes(source)?;
                view.strides = self.collapsed_strides(source, &view.strides);
            }
            Op::Expand => {
                self.expand_sizes(source)?;
                view.strides = self.expanded_strides(&view.strides);
            }
            Op::Reshape => {
                let shape = node.operands[1];
                let sizes = self.read_all(shape)?;
                self.reshape_sizes(source, shape, &sizes)?;
                view.strides = self.dense_strides(&self.sizes(self.current));
            }
            Op::View => {
                self.sizes_from_operands()?;
                let (bytes, sizes) = (self.num(node.operands[1])?, self.sizes(self.current));
                let length =
                    self.product(sizes.iter().copied().chain([(pitch(node.ty()) / 8).into()]));
                let (end, limit) = (self.add(bytes, length), self.product(self.sizes(source)));
                self.require_at_most(0.into(), bytes);
                self.require_at_most(end, limit);
                view.shift = self.dot(view.shift, &[view.offset, bytes], &[8.into(), 8.into()]);
                (view.offset, view.strides) = (0.into(), self.dense_strides(&sizes));
            }
            Op::MemRefTranspose => {
                let (permutation, sizes) = (node.operator.ints("permutation"), self.sizes(source));
                let permute = |list: &[Num]| {
                    permutation.iter().map(|&dim| list[dim as usize]).collect::<Nums>()
                };
                self.set_sizes(&permute(&sizes))?;
                view.strides = permute(&view.strides);
            }
            _ => self.copy_shape(source)?,
        }
        self.impose_layout(&mut view)?;
        Ok(Form::View(Arc::new(view)))
    }

    fn kept_by_subview(&self, source: &View) -> Vec<bool> {
        let node = self.node();
        let mut kept = kept_dims(node.operator.ints("sizes"), node.ty().shape());
        kept.resize(source.strides.len(), false);
        kept
    }

    /// Requires the offset and strides that the current node's type states. The stride of a unit
    /// dim reaches no element, so there the type simply has its way.
    fn impose_layout(&mut self, view: &mut View) -> Result<()> {
        if self.node().ty().is_unranked() {
            return Ok(());
        }
        let sizes = self.sizes(self.current);
        let (offset, strides) = match self.stated_layout()? {
            Some((offset, strides)) => {
                (offset, strides.iter().map(|&stride| stride.into()).collect())
            }
            None => (0, self.dense_strides(&sizes)),
        };
        if offset != DYNAMIC {
            self.require_equal(view.offset, offset.into());
        }
        view.strides.resize(sizes.len(), 1.into());
        for ((actual, stated), size) in view.strides.iter_mut().zip(strides).zip(sizes) {
            if stated != DYNAMIC.into() {
                let has_several = self.less(1.into(), size);
                self.require_if(has_several, *actual, stated, true);
                *actual = stated;
            }
        }
        Ok(())
    }

    /// Each group must be evenly spaced, and takes the stride of its last dim that is not 1.
    fn collapsed_strides(&mut self, source: Id, strides: &[Num]) -> Nums {
        let (sizes, dims) = (self.sizes(source), self.dims(source));
        let mut collapsed = Nums::new();
        for group in self.node().operator.attr("groups").list() {
            let members = group.ints().iter().rev().map(|&dim| dim as usize);
            let mut long = members.clone().filter(|&dim| dims[dim] != 1).peekable();
            collapsed
                .extend(long.peek().copied().or(members.clone().next()).map(|dim| strides[dim]));
            while let (Some(inner), Some(&outer)) = (long.next(), long.peek()) {
                let span = self.multiply(strides[inner], sizes[inner]);
                self.require_equal(strides[outer], span);
            }
        }
        collapsed
    }

    fn expanded_strides(&mut self, strides: &[Num]) -> Nums {
        let sizes = self.sizes(self.current);
        let mut expanded: Nums = smallvec::smallvec![1.into(); sizes.len()];
        for (group, &innermost) in self.node().operator.attr("groups").list().iter().zip(strides) {
            let mut stride = innermost;
            for &dim in group.ints().iter().rev() {
                expanded[dim as usize] = stride;
                stride = self.multiply(stride, sizes[dim as usize]);
            }
        }
        expanded
    }

    /// Result `number` of `memref.extract_strided_metadata`: the base, offset, sizes and strides.
    pub(super) fn metadata(&mut self, source: Id, number: usize) -> Result<Form> {
        let view = self.view(source)?;
        let numbers =
            [view.offset].into_iter().chain(self.sizes(source)).chain(view.strides.clone());
        Ok(match number.checked_sub(1).map(|position| { numbers }.nth(position)) {
            Some(Some(number)) => self.scalar(number),
            Some(None) => Form::Uniform(Expr::POISON),
            None => Form::View(Arc::new(View { offset: 0.into(), strides: Nums::new(), ..*view })),
        })
    }

    /// What tells one memref from another: its buffer, and then its sizes, its base, its offset
    /// and its strides.
    pub fn view_signature(&mut self, id: Id) -> Result<(Id, Ints, Ints)> {
        let (view, dims) = (self.view(id)?, self.dims(id));
        let mut place = self.values(&[&[view.shift, view.offset], &view.strides[..]].concat());
        for (stride, _) in place[2..].iter_mut().zip(&dims).filter(|(_, dim)| **dim == 1) {
            *stride = 0;
        }
        place[0] /= 8;
        Ok((view.buffer.root, dims, place))
    }
}
