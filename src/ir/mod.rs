//! Types, attributes, ops, terms and functions: the data that every other module works on.
//!
//! Nothing here needs a context or an interner. Types and operators are cheap to clone and carry
//! their hash, so they can cross threads and are freed with their last user.

mod affine;
mod attr;
mod function;
mod in_place;
mod op;
mod operator;
mod revision;
mod term;
mod types;
pub mod typing;
mod version;

pub use affine::{AffineExpr, AffineMap, AffineOp};
pub use attr::{Attr, Ints, Mixed};
pub use egg::Id;
pub use function::{
    Block, BlockId, Function, Opaque, Operation, OperationId, OperationKind, Scope, Span, Use,
    Value, ValueId,
};
pub(crate) use in_place::{Form, priced_as};
pub use op::{Effect, Family, Field, FieldKind, Op};
pub use operator::{Draft, Operator};
pub(crate) use revision::{Place, Revision};
pub use term::{Node, Operands, Term};
pub use types::{DYNAMIC, Kind, MemLayout, Scalar, Type};
pub use version::Version;
