//! Where a value's elements come from. Pure arithmetic: nothing here knows of e-graphs.
//!
//! A *source* is a value that no modelled movement explains: an input, or the result of an op that
//! computes. An [`Origin`] says which element of which source each element of a value is.

pub(crate) mod address;
mod layout;
pub(crate) mod linear;
mod movement;
pub(crate) mod route;
mod table;

pub use layout::{Layout, Mode};
pub(crate) use layout::{product, row_major};
pub(crate) use movement::{Held, Movement, window};
pub use table::{Lane, Table};

use crate::ir::{Id, Kind, Type};

/// The most lanes of a vector whose origin is a table.
pub const MAX_TABLE_LANES: i64 = 1024;
/// The most elements of a tensor whose origin is a table.
const MAX_TENSOR_TABLE: i64 = 64;

/// Which element of which source each element of a value is.
///
/// The value's type decides which form is used, so equal values have equal origins.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// One entry per lane, for small values.
    Table(Table),
    /// A strided pattern over one source of the same element type, for large values.
    Strided(Id, Layout),
}

impl Origin {
    /// Whether an element comes from a source for which `test` holds.
    pub fn mentions(&self, mut test: impl FnMut(Id) -> bool) -> bool {
        match self {
            Origin::Table(table) => table.sources().into_iter().any(test),
            Origin::Strided(source, _) => test(*source),
        }
    }

    /// Whether every element is exactly what the origin says, so that any value built from
    /// the same elements is equal, and not merely a refinement.
    pub fn is_exact(&self) -> bool {
        match self {
            Origin::Table(table) => !table.blurred && !table.lanes.contains(&Lane::POISON),
            Origin::Strided(..) => true,
        }
    }

    /// The source of the first element that has one.
    pub fn first_source(&self) -> Option<Id> {
        match self {
            Origin::Table(table) => table.lanes.iter().find_map(|lane| lane.source()),
            Origin::Strided(source, _) => Some(*source),
        }
    }

    /// The source whose bits these are, in order from its first, if there is one.
    pub fn prefix_of(&self) -> Option<Id> {
        let source = self.first_source()?;
        let in_order = match self {
            Origin::Table(table) => {
                !table.blurred
                    && (table.lanes.iter().zip(0..))
                        .all(|(&lane, at)| lane == Lane::new(source, at))
            }
            Origin::Strided(_, layout) => layout.offset == 0 && layout.is_contiguous(),
        };
        in_order.then_some(source)
    }
}

/// The number of elements, for the types that have origins: fixed, not empty, not encoded.
pub(crate) fn tracked_count(ty: &Type) -> Option<i64> {
    let plain = matches!(ty.kind(), Kind::Scalar(_) | Kind::Vector | Kind::Tensor);
    ty.count().filter(|&count| plain && count > 0 && ty.annotation().is_none())
}

/// Whether values of this type have lane tables.
pub(crate) fn has_table(ty: &Type) -> bool {
    let limit = if ty.is_tensor() { MAX_TENSOR_TABLE } else { MAX_TABLE_LANES };
    tracked_count(ty).is_some_and(|count| count <= limit)
}

/// The width that lane tables take an element to have. Unknown widths are never split.
pub(crate) fn width(ty: &Type) -> u32 {
    ty.element_bits().unwrap_or(64).max(1)
}

pub(crate) fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
