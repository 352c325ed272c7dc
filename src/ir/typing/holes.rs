//! The ops that have no meaning, and that some MLIR lets through all the same.
//!
//! Nothing may reason about such an op, so [`check`] refuses it. But it is no reason to refuse a
//! file that MLIR takes. Of the holes that MLIR 22 has closed, only some are known here.

use super::check;
use super::site::{Site, is_int_like};
use super::vector::sign_decides_lane;
use crate::ir::{DYNAMIC, Draft, Ints, MemLayout, Op, Operator, Type};

/// Whether some MLIR may accept this op although [`check`] does not. A reader should carry such
/// an op along as an unknown one.
pub fn slips_through(operator: &Operator, operands: &[&Type]) -> bool {
    let Ok(site) = Site::new(operator, operands) else { return false };
    let (ty, Some(&first)) = (site.ty(), operands.first()) else { return false };
    let valid_with = |repair: &dyn Fn(&Type) -> Type| {
        let operands: Vec<Type> = operands.iter().map(|ty| repair(ty)).collect();
        check(&operator.with_type(repair(ty)), &Vec::from_iter(&operands)).is_ok()
    };
    match site.op() {
        // These compare sizes and forget to compare which dims are scalable.
        Op::Bitcast
        | Op::Broadcast
        | Op::Transpose
        | Op::FromElements
        | Op::ToElements
        | Op::MaskedLoad
        | Op::MaskedStore
        | Op::ExpandLoad
        | Op::CompressStore
        | Op::Contract
        | Op::OuterProduct => valid_with(&fixed),
        Op::Extract if sign_decides_lane(site, first) => true,
        Op::Insert if sign_decides_lane(site, ty) => true,
        // Only the rank of the inserted value is verified.
        Op::Insert => {
            let (dest, depth) = (operands[1], site.ints("position").len());
            first.element() == dest.element() && first.rank() + depth == dest.rank() && {
                let part = Type::vector(&dest.shape()[depth..], dest.element());
                check(operator, &[&[&part], &operands[1..]].concat()).is_ok()
            }
        }
        // The list of sizes is not compared with the result.
        Op::TensorExpand if site.ints("sizes").len() == ty.rank() => {
            let unlisted = Draft::new(Op::TensorExpand).operand(first).copy(operator, operands);
            check(&unlisted.finish(ty.clone()).0, &[first]).is_ok()
        }
        // What an empty region yields is not compared with the result.
        Op::Mask => operands[1] != ty,
        // The elements of the source are not compared with those of the result.
        Op::Pack | Op::Unpack | Op::Pad => {
            let element = if site.op() == Op::Pad { ty.element() } else { first.element() };
            let uniform = |ty: &Type| {
                if ty.is_tensor() { ty.with_element(element) } else { ty.clone() }
            };
            valid_with(&uniform)
        }
        // MLIR 15 permutes the strides the wrong way round, and compares only some of a subview's.
        Op::MemRefTranspose | Op::Subview => matches!(ty.layout(), MemLayout::Map(_)),
        Op::VectorFma => is_int_like(ty) && ty.is_vector() && operands.iter().all(|&o| o == ty),
        Op::TensorDim | Op::Dim => first.rank() == 0 && (first.is_tensor() || first.is_memref()),
        _ => false,
    }
}

/// The type with each scalable dim taken at its base size.
fn fixed(ty: &Type) -> Type {
    let base = |&dim: &i64| if dim == DYNAMIC { dim } else { dim.abs() };
    if ty.is_vector() {
        ty.with_shape(&ty.shape().iter().map(base).collect::<Ints>())
    } else {
        ty.clone()
    }
}
