//! Descriptions of the forms of ops that a target avoids.

use crate::error::suggestion;
use crate::ir::{Family, Op, Operator, Type};
use serde::Deserialize;

/// Ops by name, by dialect or by kind. Wider sets sort first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub(super) enum OpSet {
    Default,
    /// The prefix of `vector.*`, with its dot.
    Dialect(String),
    Elementwise,
    Constant,
    One(Op),
}

impl TryFrom<String> for OpSet {
    type Error = String;

    fn try_from(name: String) -> Result<OpSet, String> {
        let names = || Op::ALL.iter().map(|op| op.name());
        let dialect =
            name.strip_suffix('*').filter(|prefix| names().any(|name| name.starts_with(prefix)));
        Ok(match (name.as_str(), dialect) {
            ("default", _) => OpSet::Default,
            ("elementwise", _) => OpSet::Elementwise,
            ("constant", _) => OpSet::Constant,
            (_, Some(prefix)) => OpSet::Dialect(prefix.into()),
            _ => OpSet::One(
                Op::named(&name)
                    .ok_or_else(|| format!("unknown op `{name}`{}", suggestion(&name, names())))?,
            ),
        })
    }
}

impl OpSet {
    pub fn contains(&self, op: Op) -> bool {
        op.family() != Family::Structure
            && match self {
                OpSet::Default => true,
                OpSet::Dialect(prefix) => op.name().starts_with(prefix),
                OpSet::Elementwise => op.family() == Family::Elementwise,
                OpSet::Constant => op.family() == Family::Constant,
                OpSet::One(own) => *own == op,
            }
    }
}

/// The ops that meet every condition that is given.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Form {
    /// Any op if empty.
    ops: Vec<OpSet>,
    /// An operand or the result is a vector of at least this rank.
    min_rank: Option<usize>,
    /// The result is a vector with more bits, or longer rows, than any in the function.
    wider_than_input: bool,
    /// The form is not avoided in a function that has it already.
    pub unless_in_input: bool,
    pub reason: String,
}

impl Form {
    pub fn matches(&self, operator: &Operator, operands: &[&Type], widest: &Widest) -> bool {
        let mut vectors =
            operands.iter().copied().chain([operator.ty()]).filter(|ty| ty.is_vector());
        (self.ops.is_empty() || self.ops.iter().any(|ops| ops.contains(operator.op())))
            && self.min_rank.is_none_or(|rank| vectors.any(|ty| ty.rank() >= rank))
            && (!self.wider_than_input || widest.is_exceeded_by(operator.ty()))
    }
}

/// The most bits in a vector of a function, and in a row of one.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Widest {
    bits: u64,
    row_bits: u64,
}

impl Widest {
    fn of(ty: &Type) -> Widest {
        if !ty.is_vector() {
            return Widest::default();
        }
        let element = u64::from(ty.element_bits().unwrap_or(64));
        let bits = |dims: &[i64]| {
            dims.iter().fold(element, |bits, dim| bits.saturating_mul(dim.unsigned_abs()))
        };
        Widest {
            bits: bits(ty.shape()),
            row_bits: bits(&ty.shape()[ty.rank().saturating_sub(1)..]),
        }
    }

    pub fn observe(&mut self, ty: &Type) {
        let own = Widest::of(ty);
        *self = Widest { bits: self.bits.max(own.bits), row_bits: self.row_bits.max(own.row_bits) };
    }

    fn is_exceeded_by(&self, ty: &Type) -> bool {
        let own = Widest::of(ty);
        own.bits > self.bits || own.row_bits > self.row_bits
    }
}
