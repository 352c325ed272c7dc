//! Descriptions of the forms of ops that a target avoids, or prices apart.

use crate::error::suggestion;
use crate::ir::{AffineMap, Family, Kind, Op, Operator, Type};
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
    except: Vec<OpSet>,
    /// Ops that are not modelled have the form too, if `ops` lists their dialect.
    also_unknown: bool,
    /// An operand or the result is a vector of at least this rank.
    min_rank: Option<usize>,
    /// One is a vector with one of these numbers of lanes.
    lanes: Option<Vec<i64>>,
    /// One is a vector with none of these numbers of lanes.
    lanes_except: Option<Vec<i64>>,
    /// None is a vector with more lanes.
    max_lanes: Option<i64>,
    /// One is a scalable vector.
    scalable: bool,
    /// One is a scalar or a vector of one of these types.
    elements: Option<Vec<Element>>,
    /// One is a scalar or a vector of none of these types.
    elements_except: Option<Vec<Element>>,
    /// The elements of the first operand and of the result differ in width.
    changes_width: bool,
    /// The op combines elements in one of these ways.
    kinds: Option<Vec<String>>,
    /// The op is a transfer whose map is no minor identity, broadcast dims aside.
    permutes: bool,
    /// The op is a transfer whose map takes dims out of their order.
    reorders: bool,
    /// The result is a vector with more bits, or longer rows, than any in the function.
    wider_than_input: bool,
    /// The form is not avoided in a function that has it already.
    pub unless_in_input: bool,
    /// The form counts only if this parameter is set and not 0.
    when: Option<String>,
    /// It counts only if this one is not.
    unless: Option<String>,
    pub reason: Option<String>,
    /// For an entry of `priced`.
    pub cost: Option<f64>,
}

/// A scalar type, as MLIR spells it.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
struct Element(Type);

impl TryFrom<String> for Element {
    type Error = String;

    fn try_from(name: String) -> Result<Element, String> {
        let ty = crate::text::parse_type(&name).ok().filter(|ty| !ty.is_shaped());
        ty.map(Element).ok_or_else(|| format!("`{name}` is not a scalar type"))
    }
}

impl Form {
    /// Whether the form counts, given which parameters are on.
    pub fn applies(&self, is_on: impl Fn(&str) -> bool) -> bool {
        self.when.as_deref().is_none_or(&is_on) && !self.unless.as_deref().is_some_and(&is_on)
    }

    /// Whether more than the op itself decides if it has this form.
    pub fn depends_on_function(&self) -> bool {
        self.wider_than_input
            || self.unless_in_input
            || self.when.is_some()
            || self.unless.is_some()
    }

    pub fn matches(&self, operator: &Operator, operands: &[&Type], widest: &Widest) -> bool {
        let is_among = |sets: &[OpSet]| sets.iter().any(|ops| ops.contains(operator.op()));
        if !self.ops.is_empty() && !is_among(&self.ops) || is_among(&self.except) {
            return false;
        }
        let types = || operands.iter().copied().chain([operator.ty()]);
        let vectors = || types().filter(|ty| ty.is_vector());
        let has_lanes = |counts: &Option<Vec<i64>>, listed: bool| {
            counts.as_ref().is_none_or(|counts| {
                vectors().any(|ty| ty.count().is_some_and(|n| counts.contains(&n)) == listed)
            })
        };
        let has_element = |elements: &Option<Vec<Element>>, listed: bool| {
            let holds_data =
                |ty: &&Type| matches!(ty.kind(), Kind::Vector | Kind::Scalar(_) | Kind::Other);
            elements.as_ref().is_none_or(|elements| {
                let is_listed = |ty: &Type| elements.iter().any(|own| own.0 == *ty.element());
                types().filter(holds_data).any(|ty| is_listed(ty) == listed)
            })
        };
        let is_of_kind = |kinds: &Vec<String>| {
            operator.attr("kind").text().is_some_and(|own| kinds.iter().any(|kind| kind == own))
        };
        let width = operator.ty().element_bits();
        self.min_rank.is_none_or(|rank| vectors().any(|ty| ty.rank() >= rank))
            && has_lanes(&self.lanes, true)
            && has_lanes(&self.lanes_except, false)
            && (self.max_lanes)
                .is_none_or(|most| vectors().all(|ty| ty.count().is_some_and(|n| n <= most)))
            && (!self.scalable || vectors().any(Type::is_scalable))
            && has_element(&self.elements, true)
            && has_element(&self.elements_except, false)
            && (!self.changes_width
                || operands.first().is_some_and(|ty| ty.element_bits() != width))
            && self.kinds.as_ref().is_none_or(is_of_kind)
            && (!self.permutes || permutes(operator))
            && (!self.reorders || reorders(operator))
            && (!self.wider_than_input || widest.is_exceeded_by(operator.ty()))
    }

    /// Whether an op that is not modelled has this form.
    pub fn matches_unknown(&self, name: &str) -> bool {
        let is_of_dialect =
            |ops: &OpSet| matches!(ops, OpSet::Dialect(prefix) if name.starts_with(prefix));
        self.also_unknown && self.ops.iter().any(is_of_dialect)
    }
}

fn transfer_map(operator: &Operator) -> Option<&AffineMap> {
    matches!(operator.op(), Op::TransferRead | Op::TransferWrite)
        .then(|| operator.attr("map").map())?
}

fn reorders(operator: &Operator) -> bool {
    let picks = transfer_map(operator).and_then(AffineMap::picks);
    picks.is_some_and(|picks| !picks.iter().filter(|&&pick| pick >= 0).is_sorted())
}

fn permutes(operator: &Operator) -> bool {
    let Some(map) = transfer_map(operator) else { return false };
    map.picks().is_none_or(|picks| {
        let minor_dims = map.dims as i64 - picks.len() as i64..;
        picks.iter().zip(minor_dims).any(|(&pick, dim)| pick >= 0 && pick != dim)
    })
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
