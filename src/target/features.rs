//! The quantities of an op that a target can put a price on.

use crate::ir::{DYNAMIC, Op, Operator, Type};
use serde::Deserialize;

/// What a dynamic dim is taken to be.
const DYNAMIC_SIZE: f64 = 64.0;

/// A quantity of an op. Sizes are those of the value that it gives, stores or takes apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Feature {
    /// 1.
    Each,
    /// Operands.
    Operand,
    /// Elements.
    Lane,
    /// Bytes.
    Byte,
    /// Innermost rows.
    Row,
    /// Registers that the rows fill.
    Register,
    /// Instructions after MLIR's lowering to LLVM.
    Lowered,
    /// Scalar operations of a generic or a named elementwise op.
    Arithmetic,
    /// Accesses to a tensor that do not go on from the one before.
    Jump,
    /// Machine instructions that move lanes, by the pattern that they move them in.
    Shuffle,
    /// Machine loads or stores.
    Access,
    /// Steps that reduce the first operand: one per element for floats, whose order is fixed.
    Reduced,
}

/// An op, seen for its sizes.
pub(super) struct Shapes<'a> {
    pub operator: &'a Operator,
    pub operands: &'a [&'a Type],
    pub register_bits: f64,
}

impl Shapes<'_> {
    pub fn measure(&self, feature: Feature) -> f64 {
        match feature {
            Feature::Each => 1.0,
            Feature::Operand => self.operands.len() as f64,
            Feature::Lane => lanes(self.value()),
            Feature::Byte => lanes(self.value()) * bits(self.value()) / 8.0,
            Feature::Row => rows(self.value()),
            Feature::Register => self.registers(self.value()),
            Feature::Shuffle => super::machine::shuffles(self),
            Feature::Access => super::machine::accesses(self),
            Feature::Reduced => self.operands.first().map_or(0.0, |ty| match ty.element_scalar() {
                Some(scalar) if scalar.is_float() => lanes(ty),
                _ => lanes(ty).log2(),
            }),
            Feature::Lowered => super::lowering::instructions(self),
            Feature::Arithmetic => super::tensor_features::arithmetic(self),
            Feature::Jump => super::tensor_features::jumps(self),
        }
    }

    /// The type of the value that the op gives, stores or takes apart.
    pub fn value(&self) -> &Type {
        match self.operator.op() {
            Op::ToElements | Op::Deinterleave | Op::TransferWrite | Op::InsertSlice => {
                self.operands[0]
            }
            _ if self.operator.writes() => self.operands[0],
            _ => self.operator.ty(),
        }
    }

    pub fn registers(&self, ty: &Type) -> f64 {
        rows(ty) * (row_lanes(ty) * bits(ty) / self.register_bits).ceil()
    }
}

pub(super) fn size(dim: i64) -> f64 {
    if dim == DYNAMIC { DYNAMIC_SIZE } else { dim.abs() as f64 }
}

pub(super) fn lanes(ty: &Type) -> f64 {
    ty.shape().iter().map(|&dim| size(dim)).product()
}

pub(super) fn row_lanes(ty: &Type) -> f64 {
    ty.shape().last().map_or(1.0, |&dim| size(dim))
}

pub(super) fn rows(ty: &Type) -> f64 {
    ty.shape().iter().rev().skip(1).map(|&dim| size(dim)).product()
}

pub(super) fn bits(ty: &Type) -> f64 {
    ty.element_bits().unwrap_or(64).into()
}
