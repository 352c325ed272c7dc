//! Single elements: their arithmetic, expressions over unknowns, and values for those unknowns.
//!
//! Nothing here knows of shapes or memory.

mod arithmetic;
mod bounds;
mod expr;
mod refinement;
mod valuation;

pub(super) use arithmetic::{Datum, Function, float_bits, float_value, scalar_of};
pub(super) use bounds::{Bound, Bounds};
pub(super) use expr::{Expr, Exprs, FunctionId, Item, Role, Symbol};
pub(super) use refinement::Poisoners;
pub(super) use valuation::{Palette, Valuation, mix};
