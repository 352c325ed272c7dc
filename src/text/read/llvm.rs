//! Reads the scalar constants of the LLVM dialect, which partly lowered code gives to vector ops.

use crate::ir::{Node, Operator, Scalar};
use crate::text::syntax::Parser;

pub const CONSTANT: &str = "llvm.mlir.constant";

/// Reads `(value : type) : type`. None if the op is anything else, or if MLIR's versions do not
/// agree on its bits.
pub fn constant(parser: &mut Parser) -> Option<Operator> {
    parser.expect("(").ok()?;
    let (bits, stated) = parser.constant().ok()?;
    parser.expect(")").and_then(|()| parser.expect(":")).ok()?;
    let ty = parser.ty().ok().filter(|ty| !ty.is_shaped() && !stated.is_shaped())?;
    let bits = convert(*bits.first()?, stated.element_scalar()?, ty.element_scalar()?)?;
    Some(Node::constant(&[bits], ty).operator)
}

/// An integer keeps its value if it fits, and a float its bits.
fn convert(bits: i64, from: Scalar, to: Scalar) -> Option<i64> {
    match to {
        _ if from == to => Some(bits),
        Scalar::Int(_) if from.is_float() => (from.bits() == to.bits()).then_some(bits),
        // Whether a wider `true` is 1 or -1 depends on the version.
        Scalar::Int(..=64) if (from, bits) != (Scalar::Int(1), 1) => {
            let value = from.sign_extend(bits);
            Some(to.truncate(value)).filter(|&bits| to.sign_extend(bits) == value)
        }
        _ => None,
    }
}
