//! The meaning of constants, of the vector ops that move lanes, and of their SPIR-V counterparts.

use super::elementwise::{Action, scalar_op};
use super::form::{Backdrop, Form, Overlay, dot, row_major};
use super::{Machine, Num, Result};
use crate::ir::{Id, Ints, Op, Scalar};
use crate::verify::graph::number;
use crate::verify::symbolic::{Expr, Function, scalar_of};
use smallvec::smallvec;

impl Machine<'_> {
    /// The form of the current node. Ops of other dialects are handed on.
    pub(super) fn vector_op(&mut self) -> Result<Form> {
        let node = self.node();
        let ints = |name| node.operator.ints(name);
        let first = node.operands.first().copied().unwrap_or(self.current);
        Ok(match node.op() {
            Op::Constant | Op::SpirvConstant => match ints("bits") {
                [bits] => Form::Uniform(self.state.exprs.bits(*bits as u64)),
                _ => Form::Literal,
            },
            Op::Poison | Op::SpirvUndef if node.ty().is_memref() => {
                return self.unsupported("is not a buffer");
            }
            Op::Poison | Op::SpirvUndef => {
                if node.ty().is_tensor() {
                    self.input()?;
                }
                Form::Uniform(Expr::POISON)
            }
            Op::Step => Form::Count,
            Op::VScale => {
                let vscale = self.vscale();
                self.scalar(vscale)
            }
            Op::ConstantMask => {
                let sizes = self.sizes(self.current);
                let bound = |(dim, &bound): (usize, &i64)| match sizes.get(dim) {
                    Some(&size) if !size.is_constant() && bound > 0 => size,
                    _ => bound.into(),
                };
                let bounds: Vec<Num> = ints("bounds").iter().enumerate().map(bound).collect();
                self.mask(&bounds)
            }
            Op::CreateMask => {
                let bounds = self.nums("bounds")?;
                self.mask(&bounds)
            }
            Op::ShapeCast => Form::Same(first),
            Op::Bitcast | Op::SpirvBitcast => self.bitcast(first)?,
            Op::ConversionCast => match (scalar_of(self.graph[first].ty()), scalar_of(node.ty())) {
                (from, to) if from == to => Form::Same(first),
                (from, to) => {
                    let cast = self.call(Function::converting(Op::IndexCast, from, to));
                    Form::Mapped(cast, smallvec![first])
                }
            },
            Op::Broadcast => {
                let dims = &self.slot(first).dims;
                let added = node.ty().rank().saturating_sub(dims.len());
                let mut strides: Ints = smallvec![0; added];
                let stride = |(stride, &dim)| if dim == 1 { 0 } else { stride };
                strides.extend(row_major(dims).into_iter().zip(dims).map(stride));
                Form::Strided { source: first, offset: 0, strides }
            }
            Op::Transpose => self.permuted(first, ints("permutation")),
            Op::Extract => {
                let position = self.mixed("position")?;
                self.extract(first, &position)
            }
            Op::SpirvExtract => self.extract(first, &[number(node, "lane").into()]),
            Op::SpirvExtractDynamic => {
                let lane = self.nums("lane")?;
                self.extract(first, &lane)
            }
            Op::Insert => {
                let position = self.mixed("position")?;
                self.insert(&position)
            }
            Op::SpirvInsert => self.insert(&[number(node, "lane").into()]),
            Op::SpirvInsertDynamic => {
                let lane = self.nums("lane")?;
                self.insert(&lane)
            }
            Op::ExtractStridedSlice => {
                let strides = row_major(&self.slot(first).dims);
                Form::Strided { source: first, offset: dot(ints("offsets"), &strides), strides }
            }
            Op::InsertStridedSlice => {
                let mut sizes: Ints = smallvec![1; node.ty().rank() - self.slot(first).dims.len()];
                sizes.extend_from_slice(&self.slot(first).dims);
                self.placed(ints("offsets").into(), sizes)
            }
            Op::Shuffle | Op::SpirvShuffle => {
                Form::Shuffled { row: self.slot(self.current).dims.iter().skip(1).product() }
            }
            Op::Interleave => Form::Interleaved([first, node.operands[1]]),
            Op::FromElements | Op::TensorFromElements | Op::SpirvConstruct => {
                let lanes = |&id: &Id| (0..self.slot(id).count).map(move |lane| Some((id, lane)));
                Form::Listed(node.operands.iter().flat_map(lanes).collect())
            }
            Op::Deinterleave | Op::ToElements => Form::Void,
            Op::Result => self.projection(first, number(node, "number"))?,
            Op::Mask => match node.operand("passthru") {
                Some(_) if self.graph[first].ty().shape() != node.ty().shape() => {
                    return self.unsupported("has a mask of another shape");
                }
                Some(_) => Form::Mapped(Action::Select, node.operands[..].into()),
                None => {
                    self.copy_shape(node.operands[1])?;
                    Form::Same(node.operands[1])
                }
            },
            Op::Contract => self.contract()?,
            Op::OuterProduct => self.outer_product()?,
            Op::Reduction | Op::MultiReduction => self.reduction()?,
            Op::SpirvDot => self.dot_product()?,
            Op::AffineApply => {
                let operands = self.nums("operands")?;
                let Some(map) = node.operator.attr("map").map() else {
                    return self.unsupported("lacks a map");
                };
                let (dims, symbols) = operands.split_at(map.dims.min(operands.len()));
                let result = self.affine(&map.results[0], dims, symbols);
                self.scalar(result)
            }
            Op::Barrier => self.barrier(),
            Op::Alloc | Op::Alloca => self.allocate()?,
            op if scalar_op(op) != op => self.elementwise()?,
            _ => self.tensor_op()?,
        })
    }

    pub(super) fn scalar(&mut self, num: Num) -> Form {
        Form::Uniform(self.expr(num))
    }

    fn mask(&mut self, bounds: &[Num]) -> Form {
        match (self.node().ty().rank(), bounds) {
            (0, &[bound]) => Form::Uniform(self.less(0.into(), bound)),
            _ => Form::Mask(bounds.into()),
        }
    }

    pub(super) fn bitcast(&mut self, source: Id) -> Result<Form> {
        let [from, to] = [source, self.current].map(|id| scalar_of(self.graph[id].ty()).bits());
        let bits = |id: Id, width: u32| i128::from(self.slot(id).count) * i128::from(width);
        if bits(source, from) != bits(self.current, to) {
            return self.unsupported("changes the number of bits");
        }
        Ok(if from == to { Form::Same(source) } else { Form::Recut { source, from, to } })
    }

    /// Result dim `k` is dim `permutation[k]` of the source.
    pub(super) fn permuted(&self, source: Id, permutation: &[i64]) -> Form {
        let strides = row_major(&self.slot(source).dims);
        let strides = permutation.iter().map(|&dim| strides[dim as usize]).collect();
        Form::Strided { source, offset: 0, strides }
    }

    /// The values of a position in the leading dims of `vector`; none if it lies outside.
    fn position(&mut self, vector: Id, position: &[Num]) -> Option<Ints> {
        let mut inside = true;
        let mut values = Ints::new();
        for (dim, &entry) in position.iter().enumerate() {
            if !entry.is_constant() {
                self.wish_inside(entry, *self.sizes(vector).get(dim)?);
            }
            let value =
                self.pin(entry.variable).map_or(-1, |bits| entry.plus(bits as i64).constant);
            // SPIR-V reads a scalar as a vector of one lane.
            inside &= (0..*self.slot(vector).dims.get(dim).unwrap_or(&1)).contains(&value);
            values.push(value);
        }
        inside.then_some(values)
    }

    fn extract(&mut self, source: Id, position: &[Num]) -> Form {
        let Some(position) = self.position(source, position) else {
            return Form::Uniform(Expr::POISON);
        };
        let offset = dot(&position, &row_major(&self.slot(source).dims));
        Form::Strided { source, offset, strides: row_major(&self.slot(self.current).dims) }
    }

    fn insert(&mut self, position: &[Num]) -> Form {
        let Some(mut offsets) = self.position(self.current, position) else {
            return Form::Uniform(Expr::POISON);
        };
        let mut sizes = self.dims(self.current);
        sizes.iter_mut().take(offsets.len()).for_each(|size| *size = 1);
        offsets.resize(sizes.len(), 0);
        self.placed(offsets, sizes)
    }

    /// The first operand, in this window of the second.
    pub(super) fn placed(&self, offsets: Ints, sizes: Ints) -> Form {
        let (value, backdrop) = (self.node().operands[0], Backdrop::Dest(self.node().operands[1]));
        let steps = smallvec![1; sizes.len()];
        Form::Overlay(Box::new(Overlay { value, offsets, sizes, steps, backdrop }))
    }

    /// Result `number` of an op that has several.
    fn projection(&mut self, tuple: Id, number: i64) -> Result<Form> {
        let node = &self.graph[tuple];
        let strides = row_major(&self.slot(self.current).dims);
        match (node.op(), &node.operands[..]) {
            (Op::ToElements, &[source]) => Ok(Form::Strided { source, offset: number, strides }),
            (Op::Deinterleave, &[source]) => {
                let strides = strides.iter().map(|stride| 2 * stride).collect();
                Ok(Form::Strided { source, offset: number, strides })
            }
            (Op::StridedMetadata, &[source]) => self.metadata(source, number as usize),
            _ => self.unsupported("takes a result of an unknown op"),
        }
    }

    /// `element` as SPIR-V sees an `index`: its low 32 bits.
    pub fn narrowed(&mut self, element: Expr) -> Expr {
        let cast = Function::converting(Op::IndexCast, Scalar::Index, Scalar::Int(32));
        self.state.exprs.binary(cast, element, Expr::ABSENT)
    }
}
