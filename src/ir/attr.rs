//! Attribute values.

use super::{AffineMap, Term};
use smallvec::SmallVec;
use std::sync::Arc;

/// A short list of integers: a shape, a permutation, a position.
pub type Ints = SmallVec<[i64; 5]>;

/// What an [`Operator`](super::Operator) stores for one field of its op.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Attr {
    /// Absent.
    #[default]
    None,
    /// An integer. For a field of operands, how many there are.
    Int(i64),
    /// A list of integers.
    Ints(Ints),
    /// A keyword, or a piece of MLIR that is only carried along.
    Text(Arc<str>),
    /// An affine map.
    Map(Arc<AffineMap>),
    /// A list of attributes.
    List(Arc<[Attr]>),
    /// A region of pure ops. Its inputs are the block's arguments and then the op's `captures`;
    /// its outputs are what it yields.
    Body(Arc<Term>),
}

impl Attr {
    /// The integer, if this is one.
    pub fn int(&self) -> Option<i64> {
        if let Attr::Int(value) = self { Some(*value) } else { None }
    }

    /// The integers; none if this is no list of them.
    pub fn ints(&self) -> &[i64] {
        if let Attr::Ints(values) = self { values } else { &[] }
    }

    /// The text, if this is one.
    pub fn text(&self) -> Option<&str> {
        if let Attr::Text(text) = self { Some(text) } else { None }
    }

    /// The map, if this is one.
    pub fn map(&self) -> Option<&AffineMap> {
        if let Attr::Map(map) = self { Some(map) } else { None }
    }

    /// The items; none if this is no [`Attr::List`].
    pub fn list(&self) -> &[Attr] {
        if let Attr::List(items) = self { items } else { &[] }
    }

    /// The region, if this is one.
    pub fn body(&self) -> Option<&Term> {
        if let Attr::Body(body) = self { Some(body) } else { None }
    }
}

/// An entry of a list that mixes integers and operands, such as `[1, %i]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mixed<T> {
    /// An integer.
    Static(i64),
    /// An operand.
    Dynamic(T),
}
