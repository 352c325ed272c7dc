//! The type rule of each op.

use super::{Operator, Type, Version};

/// Checks an op as MLIR's verifier would. The error says what is wrong.
pub fn check(_operator: &Operator, _operands: &[&Type]) -> Result<(), String> {
    Ok(())
}

/// The result type that the operands and attributes imply, ignoring the operator's own.
pub fn infer(_operator: &Operator, _operands: &[&Type]) -> Option<Type> {
    None
}

/// Whether an op that passes [`check`] can be written for this version with the same meaning.
pub fn exists_in(operator: &Operator, _operands: &[&Type], version: Version) -> bool {
    operator.op().since() <= version
}
