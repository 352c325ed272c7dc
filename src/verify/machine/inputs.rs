//! The unknowns that a run starts from: inputs, their dynamic sizes, and `vscale`.

use super::form::Form;
use super::{Machine, Num, Result, TABLE_LANES};
use crate::ir::{DYNAMIC, Id, Op, Scalar};
use crate::verify::symbolic::{Expr, Role, Symbol, scalar_of};

/// The rank of an unranked input that nothing casts to a ranked type.
const DEFAULT_RANK: usize = 3;
/// The largest `vscale` of any hardware.
const LARGEST_VSCALE: i64 = 16;

impl Machine<'_> {
    pub(super) fn input(&mut self) -> Result<Form> {
        let (id, ty) = (self.current, self.node().ty());
        if ty.count().is_none() && !ty.is_vector() {
            let shape = if ty.is_unranked() {
                vec![DYNAMIC; self.likely_rank()]
            } else {
                ty.shape().into()
            };
            let size = |(dim, &size): (usize, &i64)| match size {
                DYNAMIC => Num { variable: self.size_unknown(id, dim), constant: 0 },
                _ => size.into(),
            };
            let sizes: Vec<Num> = shape.iter().enumerate().map(size).collect();
            self.set_sizes(&sizes)?;
        }
        if ty.is_memref() { self.whole_buffer(None) } else { Ok(self.unknowns(Role::Element)) }
    }

    /// The rank under which an unranked input is most likely to be defined.
    fn likely_rank(&self) -> usize {
        let mut aliases = vec![self.current];
        for (position, node) in self.graph.nodes().iter().enumerate() {
            let casts = matches!(node.op(), Op::TensorCast | Op::Cast | Op::MemorySpaceCast);
            if casts && aliases.contains(&node.operands[0]) {
                if !node.ty().is_unranked() {
                    return node.ty().rank();
                }
                aliases.push(position.into());
            }
        }
        DEFAULT_RANK
    }

    /// An unknown for each element of the current node.
    pub(super) fn unknowns(&mut self, role: Role) -> Form {
        let (owner, ty) = (usize::from(self.current) as u32, self.node().ty());
        let first = Symbol { role, owner, position: 0, scalar: scalar_of(ty) };
        match ty.count().filter(|&count| count <= TABLE_LANES && role == Role::Element) {
            Some(count) => Form::Row(self.state.exprs.symbols(first, count)),
            None => Form::Unknowns(first),
        }
    }

    pub(super) fn index_unknown(&mut self, role: Role, owner: Id, position: usize) -> Expr {
        let (owner, position) = (usize::from(owner) as u32, position as i64);
        self.state.exprs.symbol(Symbol { role, owner, position, scalar: Scalar::Index })
    }

    pub fn size_unknown(&mut self, input: Id, dim: usize) -> Expr {
        self.index_unknown(Role::Size, input, dim)
    }

    pub fn vscale_unknown(&mut self) -> Expr {
        self.index_unknown(Role::VScale, Id::from(0), 0)
    }

    pub(super) fn vscale(&mut self) -> Num {
        let vscale = Num { variable: self.vscale_unknown(), constant: 0 };
        self.require_inside(vscale.plus(-1), LARGEST_VSCALE.into());
        vscale
    }

    /// Gives the current node, a scalable vector, its sizes.
    pub(super) fn scale_vector(&mut self) -> Result<()> {
        let (shape, vscale) = (self.node().ty().shape(), self.vscale());
        let size = |&dim: &i64| match dim {
            0.. => dim.into(),
            _ => self.multiply(vscale, dim.wrapping_neg().into()),
        };
        let sizes: Vec<Num> = shape.iter().map(size).collect();
        self.set_sizes(&sizes)
    }
}
