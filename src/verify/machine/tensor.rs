//! The meaning of the tensor ops, and of the linalg ops that only move elements.

use super::form::{Backdrop, Form, Overlay, dot, ravel, row_major, unravel};
use super::index::Nums;
use super::{Machine, Num, Result, TABLE_LANES};
use crate::ir::{DYNAMIC, Id, Ints, Op};
use crate::verify::graph::number;
use crate::verify::symbolic::{Expr, scalar_of};
use smallvec::smallvec;

/// The offsets, sizes and strides of a slice.
pub struct Window {
    pub offsets: Nums,
    pub sizes: Nums,
    pub steps: Nums,
}

/// A `linalg.pack` or `linalg.unpack`.
pub struct Tiling {
    source: Id,
    packs: bool,
    padding: Option<Id>,
    plain: Ints,
    packed: Ints,
    /// Outer dim `k` of the packed tensor counts along dim `order[k]` of the plain one.
    order: Ints,
    /// The dim of the plain tensor that each inner dim of the packed one cuts.
    tiled: Ints,
}

impl Tiling {
    pub fn source_of(&self, position: i64) -> Option<(Id, i64)> {
        let rank = self.plain.len();
        let tiles = self.tiled.iter().map(|&dim| dim as usize).zip(&self.packed[rank..]);
        if self.packs {
            let packed = unravel(position, &self.packed);
            let mut index: Ints = smallvec![0; rank];
            self.order.iter().zip(&packed).for_each(|(&dim, &outer)| index[dim as usize] = outer);
            for ((dim, tile), inner) in tiles.zip(&packed[rank..]) {
                index[dim] = index[dim] * tile + inner;
            }
            let inside = ravel(&index, &self.plain).map(|there| (self.source, there));
            return inside.or(self.padding.map(|padding| (padding, 0)));
        }
        let (mut index, mut inner) = (unravel(position, &self.plain), Ints::new());
        for (dim, &tile) in tiles {
            inner.push(index[dim].checked_rem(tile)?);
            index[dim] /= tile;
        }
        let packed: Ints = self.order.iter().map(|&dim| index[dim as usize]).chain(inner).collect();
        Some((self.source, ravel(&packed, &self.packed)?))
    }
}

/// For each entry of a slice's static `sizes`, whether the slice's `shape` keeps that dim. Which
/// of several unit dims goes makes no difference to any element.
pub fn kept_dims(sizes: &[i64], shape: &[i64]) -> Vec<bool> {
    let mut rest = shape;
    let keeps = |(dim, &size): (usize, &i64)| {
        let must = sizes.len() - dim == rest.len();
        let keeps = rest.first().is_some_and(|&next| must || size != 1 || next == 1);
        rest = &rest[usize::from(keeps)..];
        keeps
    };
    sizes.iter().enumerate().map(keeps).collect()
}

pub fn filtered<T: Copy, C: FromIterator<T>>(items: &[T], kept: &[bool]) -> C {
    items.iter().zip(kept).filter(|(_, kept)| **kept).map(|(&item, _)| item).collect()
}

impl Machine<'_> {
    pub(super) fn tensor_op(&mut self) -> Result<Form> {
        let node = self.node();
        let first = node.operands.first().copied().unwrap_or(self.current);
        Ok(match node.op() {
            Op::TensorCast => {
                self.copy_shape(first)?;
                Form::Same(first)
            }
            Op::TensorBitcast => {
                self.copy_shape(first)?;
                self.bitcast(first)?
            }
            Op::TensorDim | Op::Dim => {
                let (sizes, index) = (self.sizes(first), self.num(node.operands[1])?);
                self.require_inside(index, (sizes.len() as i64).into());
                let size = sizes.get(self.value(index) as usize).copied();
                self.scalar(size.unwrap_or(1.into()))
            }
            Op::TensorRank | Op::Rank => self.scalar((self.slot(first).dims.len() as i64).into()),
            Op::Empty => {
                self.sizes_from_operands()?;
                Form::Uniform(Expr::UNSPECIFIED)
            }
            Op::TensorSplat => {
                self.sizes_from_operands()?;
                self.splat(first)
            }
            Op::Fill => {
                self.copy_shape(node.operands[1])?;
                self.splat(first)
            }
            Op::TensorCollapse => {
                self.collapse_sizes(first)?;
                Form::Same(first)
            }
            Op::TensorExpand => {
                self.expand_sizes(first)?;
                Form::Same(first)
            }
            Op::TensorReshape => {
                let shape = node.operands[1];
                let lanes = 0..self.slot(shape).count.min(TABLE_LANES);
                let sizes: Vec<_> =
                    lanes.map(|lane| self.element(shape, lane)).collect::<Result<_>>()?;
                self.reshape_sizes(first, shape, &sizes)?;
                Form::Same(first)
            }
            Op::TensorExtract => {
                let offset = dot(&self.element_index(first)?, &row_major(&self.slot(first).dims));
                Form::Strided { source: first, offset, strides: Ints::new() }
            }
            Op::TensorInsert => {
                self.copy_shape(node.operands[1])?;
                let index = self.element_index(node.operands[1])?;
                self.placed(index.clone(), smallvec![1; index.len()])
            }
            Op::ExtractSlice => self.extract_slice(first)?,
            Op::InsertSlice => self.insert_slice()?,
            Op::Pad => self.pad(first)?,
            Op::Concat => self.concat(number(node, "dim") as usize)?,
            Op::Generate => {
                self.sizes_from_operands()?;
                Form::Loops(self.generator()?)
            }
            Op::TensorGather => self.gather_slices(first, node.operands[1])?,
            Op::Pack | Op::Unpack => self.tiling(first, node.operands[1])?,
            Op::LinalgTranspose => {
                let (permutation, sizes) = (node.operator.ints("permutation"), self.sizes(first));
                self.fit_dest(permutation.iter().map(|&dim| Some(sizes[dim as usize])))?;
                self.permuted(first, permutation)
            }
            Op::LinalgBroadcast => {
                let mut kept = self.sizes(first).into_iter().zip(row_major(&self.slot(first).dims));
                let is_added = |dim: usize| node.operator.ints("dims").contains(&(dim as i64));
                let dims =
                    (0..node.ty().rank()).map(|dim| if is_added(dim) { None } else { kept.next() });
                let dims: Vec<_> = dims.collect();
                self.fit_dest(dims.iter().map(|dim| dim.map(|(size, _)| size)))?;
                let strides = dims.iter().map(|dim| dim.map_or(0, |(_, stride)| stride)).collect();
                Form::Strided { source: first, offset: 0, strides }
            }
            Op::LinalgCopy => {
                self.fit_dest(self.sizes(first).into_iter().map(Some))?;
                Form::Same(first)
            }
            Op::LinalgElementwise => self.named_elementwise()?,
            Op::Generic => self.generic()?,
            Op::LinalgNamed => self.named()?,
            _ => return self.unsupported("has no meaning here"),
        })
    }

    fn splat(&self, source: Id) -> Form {
        let strides = smallvec![0; self.slot(self.current).dims.len()];
        Form::Strided { source, offset: 0, strides }
    }

    /// Takes the shape of `dest`, which must have each of the sizes that are given.
    fn fit_dest(&mut self, sizes: impl Iterator<Item = Option<Num>>) -> Result<()> {
        self.copy_shape(self.operand("dest")?)?;
        for (own, size) in self.sizes(self.current).into_iter().zip(sizes) {
            self.require_equal(own, size.unwrap_or(own));
        }
        Ok(())
    }

    /// Takes each dynamic size from the field `sizes`.
    pub(super) fn sizes_from_operands(&mut self) -> Result<()> {
        let mut operands = self.nums("sizes")?.into_iter();
        let size = |&dim: &i64| if dim == DYNAMIC { operands.next() } else { Some(dim.into()) };
        match self.node().ty().shape().iter().map(size).collect::<Option<Nums>>() {
            Some(sizes) => self.set_sizes(&sizes),
            None => self.unsupported("lacks a size"),
        }
    }

    fn group_products(&mut self, sizes: &[Num]) -> Nums {
        let groups = self.node().operator.attr("groups").list().iter();
        groups
            .map(|group| self.product(group.ints().iter().map(|&dim| sizes[dim as usize])))
            .collect()
    }

    pub(super) fn collapse_sizes(&mut self, source: Id) -> Result<()> {
        let sizes = self.group_products(&self.sizes(source));
        if sizes.is_empty() {
            self.sizes(source).into_iter().for_each(|size| self.require_equal(size, 1.into()));
        }
        self.set_sizes(&sizes)
    }

    pub(super) fn expand_sizes(&mut self, source: Id) -> Result<()> {
        let (mut sizes, wholes) = (self.mixed("sizes")?, self.sizes(source));
        if sizes.is_empty() {
            sizes = self.implied_sizes(&wholes);
        }
        self.set_sizes(&sizes)?;
        for (product, whole) in
            self.group_products(&self.sizes(self.current)).into_iter().zip(wholes)
        {
            self.require_equal(product, whole);
        }
        Ok(())
    }

    /// The sizes of an `expand_shape` that states none, and so has at most one `?` in each group.
    fn implied_sizes(&mut self, wholes: &[Num]) -> Nums {
        let node = self.node();
        let mut sizes: Nums = node.ty().shape().iter().map(|&dim| dim.into()).collect();
        for (group, &whole) in node.operator.attr("groups").list().iter().zip(wholes) {
            let dims = group.ints().iter().map(|&dim| dim as usize);
            let (open, fixed): (Vec<_>, Vec<_>) =
                dims.partition(|&dim| sizes[dim] == DYNAMIC.into());
            let rest = self.product(fixed.iter().map(|&dim| sizes[dim]));
            open.into_iter().for_each(|dim| sizes[dim] = self.divide(Op::FloorDivSI, whole, rest));
        }
        sizes
    }

    /// Takes the sizes that were read from `shape`, which must leave the number of elements alone.
    pub(super) fn reshape_sizes(&mut self, source: Id, shape: Id, sizes: &[Expr]) -> Result<()> {
        let scalar = scalar_of(self.graph[shape].ty());
        let sizes: Nums = sizes.iter().map(|&size| self.widen(size, scalar)).collect();
        self.set_sizes(&sizes)?;
        let [old, new] = [source, self.current].map(|id| self.product(self.sizes(id)));
        self.require_equal(new, old);
        Ok(())
    }

    fn element_index(&mut self, tensor: Id) -> Result<Ints> {
        let indices = self.nums("indices")?;
        for (&index, size) in indices.iter().zip(self.sizes(tensor)) {
            self.require_inside(index, size);
        }
        Ok(self.values(&indices))
    }

    /// The current node's window, which must lie inside `whole`.
    pub(super) fn window(&mut self, whole: Id) -> Result<Window> {
        let (offsets, sizes) = (self.mixed("offsets")?, self.mixed("sizes")?);
        let steps = self.mixed("strides")?;
        for (dim, limit) in self.sizes(whole).into_iter().enumerate() {
            // A reach that wraps around could seem to end inside.
            if self.value(sizes[dim].plus(-1)).checked_mul(self.value(steps[dim])).is_none() {
                self.fault();
            }
            let reach = self.multiply(sizes[dim].plus(-1), steps[dim]);
            let last = self.add(offsets[dim], reach);
            self.require_at_most(0.into(), sizes[dim]);
            self.require_at_most(0.into(), offsets[dim]);
            let has_elements = self.less(0.into(), sizes[dim]);
            self.require_if(has_elements, 0.into(), last, false);
            for end in [offsets[dim], last] {
                self.require_if(has_elements, end.plus(1), limit, false);
            }
            // A step of 0 would make an insertion write one place many times.
            let has_several = self.less(1.into(), sizes[dim]);
            let square = self.multiply(steps[dim], steps[dim]);
            self.require_if(has_several, 1.into(), square, false);
            self.wish_inside(sizes[dim].plus(-1), limit);
        }
        Ok(Window { offsets, sizes, steps })
    }

    fn extract_slice(&mut self, source: Id) -> Result<Form> {
        let (node, window) = (self.node(), self.window(source)?);
        let kept = kept_dims(node.operator.ints("sizes"), node.ty().shape());
        self.set_sizes(&filtered::<_, Nums>(&window.sizes, &kept))?;
        let mut strides = row_major(&self.slot(source).dims);
        let offset = dot(&self.values(&window.offsets), &strides);
        for (stride, step) in strides.iter_mut().zip(self.values(&window.steps)) {
            *stride = stride.wrapping_mul(step);
        }
        Ok(Form::Strided { source, offset, strides: filtered(&strides, &kept) })
    }

    /// Also serves for `tensor.parallel_insert_slice`, which gets the value that it would give.
    pub(super) fn insert_slice(&mut self) -> Result<Form> {
        let node = self.node();
        let (value, dest) = (node.operands[0], node.operands[1]);
        if node.op() == Op::InsertSlice {
            self.copy_shape(dest)?;
        } else {
            self.set_dims(self.dims(dest))?;
        }
        let window = self.window(dest)?;
        let kept = kept_dims(node.operator.ints("sizes"), self.graph[value].ty().shape());
        for (own, size) in
            self.sizes(value).into_iter().zip(filtered::<_, Nums>(&window.sizes, &kept))
        {
            self.require_equal(own, size);
        }
        let [offsets, sizes, mut steps] =
            [window.offsets, window.sizes, window.steps].map(|list| self.values(&list));
        steps
            .iter_mut()
            .zip(&sizes)
            .filter(|(_, size)| **size <= 1)
            .for_each(|(step, _)| *step = 1);
        if node.op() == Op::ParallelInsertSlice {
            let insertion = (self.current, [&offsets[..], &sizes, &steps].concat());
            self.conduct().insertions.push(insertion);
        }
        Ok(Form::Overlay(Box::new(Overlay {
            value,
            offsets,
            sizes,
            steps,
            backdrop: Backdrop::Dest(dest),
        })))
    }

    fn pad(&mut self, value: Id) -> Result<Form> {
        let (low, high) = (self.mixed("low")?, self.mixed("high")?);
        let mut padded = self.sizes(value);
        for (dim, size) in padded.iter_mut().enumerate() {
            let amount = self.add(low[dim], high[dim]);
            *size = self.add(*size, amount);
        }
        // Negative amounts cut, but only where they are spelled out.
        for &amount in low.iter().chain(&high).filter(|amount| !amount.is_constant()) {
            self.require_at_most(0.into(), amount);
        }
        self.set_sizes(&padded)?;
        let backdrop = match self.node().operand("value") {
            Some(scalar) => Backdrop::Scalar(scalar),
            None => Backdrop::Body(self.generator()?),
        };
        let (offsets, sizes, steps) =
            (self.values(&low), self.dims(value), smallvec![1; low.len()]);
        Ok(Form::Overlay(Box::new(Overlay { value, offsets, sizes, steps, backdrop })))
    }

    fn concat(&mut self, axis: usize) -> Result<Form> {
        let inputs = &self.node().operands;
        let mut sizes = self.sizes(inputs[0]);
        for &input in &inputs[1..] {
            for (dim, size) in self.sizes(input).into_iter().enumerate() {
                match dim == axis {
                    true => sizes[dim] = self.add(sizes[dim], size),
                    false => self.require_equal(size, sizes[dim]),
                }
            }
        }
        self.set_sizes(&sizes)?;
        let (mut run, mut pieces) = (0i64, Vec::new());
        for &input in inputs {
            pieces.push((run, input));
            run = run.saturating_add(self.slot(input).dims[axis..].iter().product());
        }
        Ok(if run == 0 { Form::Void } else { Form::Joined { run, pieces } })
    }

    /// `tensor.gather`: for each list of coordinates, the slice of `source` that has them.
    fn gather_slices(&mut self, source: Id, indices: Id) -> Result<Form> {
        let gathered = self.node().operator.ints("dims");
        let (limits, mut sizes) = (self.sizes(source), self.sizes(indices));
        sizes.pop();
        let keeps_units = self.node().ty().rank() == sizes.len() + limits.len();
        let mut slice = self.dims(source);
        for (dim, &limit) in limits.iter().enumerate() {
            let is_gathered = gathered.contains(&(dim as i64));
            slice[dim] = if is_gathered { 1 } else { slice[dim] };
            sizes.extend(if is_gathered { keeps_units.then_some(1.into()) } else { Some(limit) });
        }
        self.set_sizes(&sizes)?;
        self.burn(self.slot(self.current).count.max(self.slot(indices).count) as u64)?;
        let (strides, scalar) =
            (row_major(&self.slot(source).dims), scalar_of(self.graph[indices].ty()));
        let mut places = Vec::new();
        for first in (0..self.slot(indices).count).step_by(gathered.len().max(1)) {
            let mut start = 0i64;
            for (position, &dim) in (first..).zip(gathered) {
                let coordinate = self.element(indices, position)?;
                let coordinate = self.widen(coordinate, scalar);
                self.require_inside(coordinate, limits[dim as usize]);
                start =
                    start.wrapping_add(self.value(coordinate).wrapping_mul(strides[dim as usize]));
            }
            super::form::walk(start, &slice, &strides, &mut |at| places.push(Some((source, at))));
        }
        Ok(Form::Listed(places))
    }

    fn tiling(&mut self, source: Id, dest: Id) -> Result<Form> {
        let node = self.node();
        self.copy_shape(dest)?;
        let (packs, padding) = (node.op() == Op::Pack, node.operand("padding"));
        let (plain, packed) = if packs { (source, dest) } else { (dest, source) };
        let (plain_sizes, packed_sizes) = (self.sizes(plain), self.sizes(packed));
        let (tiled, tiles) = (Ints::from(node.operator.ints("dims")), self.mixed("tiles")?);
        let order: Ints = match node.operator.ints("outer_permutation") {
            [] => (0..plain_sizes.len() as i64).collect(),
            order => order.into(),
        };
        for (&tile, &inner) in tiles.iter().zip(&packed_sizes[order.len()..]) {
            self.require_at_most(1.into(), tile);
            self.require_equal(inner, tile);
        }
        for (&dim, &outer) in order.iter().zip(&packed_sizes) {
            let size = plain_sizes[dim as usize];
            let tile = tiled.iter().position(|&cut| cut == dim).map(|n| tiles[n]);
            let covered = self.multiply(outer, tile.unwrap_or(1.into()));
            match tile.filter(|_| !packs || padding.is_some()) {
                None => self.require_equal(covered, size),
                Some(_) if covered.is_constant() && size.is_constant() => {
                    self.require_at_most(size, covered)
                }
                Some(tile) => {
                    let spare = self.subtract(covered, size);
                    self.require_inside(spare, tile);
                }
            }
        }
        let (plain, packed) = (self.dims(plain), self.dims(packed));
        Ok(Form::Tiled(Box::new(Tiling { source, packs, padding, plain, packed, order, tiled })))
    }
}
