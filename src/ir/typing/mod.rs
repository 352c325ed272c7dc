//! The type rule of each op.
//!
//! [`check`] is the lenient side: it takes what any supported MLIR takes, as long as the op has a
//! meaning. [`exists_in`] is the strict side, for ops that are about to be written.
//!
//! Invariant: no function here panics or overflows, whatever the attributes and types.

/// Fails with the formatted message unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($message)+));
        }
    };
}

mod access;
mod elementwise;
mod holes;
mod layout;
mod linalg;
mod memref;
mod reduction;
mod reshape;
mod shape;
mod site;
mod spirv;
mod structure;
mod tensor;
mod vector;
mod versions;
mod window;

pub use access::transfer_mask_type;
pub use holes::slips_through;
pub(crate) use layout::evaluate;
pub use layout::{contiguous_trailing_dims, has_unit_stride, is_contiguous, strides_and_offset};
pub use shape::only_forgets;
pub use window::dropped_dims;

use super::{Family, Op, Operator, Type, Version};
use site::Site;

/// A value, or what is wrong with the op.
type Checked<T = ()> = Result<T, String>;

/// Checks an op as MLIR's verifier would. The error says what is wrong.
///
/// A few ops that MLIR lets through have no meaning, such as inserting three lanes into a row of
/// four, or transposing a scalable dim into a fixed one. Those are refused too: see
/// [`slips_through`].
pub fn check(operator: &Operator, operands: &[&Type]) -> Result<(), String> {
    let site = Site::new(operator, operands)?;
    site::check_type(site.ty())?;
    (rules(operator.op()).check)(site)
}

/// The result type that the operands and attributes imply, ignoring the operator's own.
///
/// A slice or subview gets the type that drops no dim. Having a type does not make an op valid.
pub fn infer(operator: &Operator, operands: &[&Type]) -> Option<Type> {
    (rules(operator.op()).infer)(Site::new(operator, operands).ok()?)
}

/// Whether an op that passes [`check`] can be written for this version with the same meaning.
pub fn exists_in(operator: &Operator, operands: &[&Type], version: Version) -> bool {
    Site::new(operator, operands).is_ok_and(|site| {
        versions::has_op_and_types(site, version) && (rules(site.op()).exists_in)(site, version)
    })
}

/// The three questions, answered for one group of ops.
struct Rules {
    check: fn(Site) -> Checked,
    infer: fn(Site) -> Option<Type>,
    exists_in: fn(Site, Version) -> bool,
}

fn rules(op: Op) -> &'static Rules {
    use Op::*;
    match op {
        Step | VScale | ConstantMask | CreateMask | ShapeCast | Bitcast | Broadcast | Transpose
        | Extract | Insert | ExtractStridedSlice | InsertStridedSlice | Shuffle | Interleave
        | Deinterleave | FromElements | ToElements | Mask => &vector::RULES,
        TransferRead | TransferWrite | VectorLoad | VectorStore | Load | Store | MaskedLoad
        | ExpandLoad | MaskedStore | CompressStore | Gather | Scatter => &access::RULES,
        Contract | OuterProduct | Reduction | MultiReduction => &reduction::RULES,
        TensorCollapse | TensorExpand | Collapse | Expand => &reshape::RULES,
        ExtractSlice | InsertSlice | ParallelInsertSlice | Subview => &window::RULES,
        TensorCast | TensorBitcast | TensorDim | TensorRank | Empty | TensorReshape
        | TensorExtract | TensorInsert | Pad | Concat | TensorSplat | TensorFromElements
        | Generate | TensorGather => &tensor::RULES,
        Pack | Unpack | LinalgTranspose | LinalgBroadcast | LinalgCopy | Fill | Generic
        | LinalgElementwise | LinalgNamed | LinalgIndex => &linalg::RULES,
        Dim | Rank | Alloc | Alloca | Dealloc | Copy | Cast | MemorySpaceCast | AssumeAlignment
        | ReinterpretCast | Reshape | View | MemRefTranspose | StridedMetadata => &memref::RULES,
        Input | Output | Barrier | Observed | Refine | Result | Constant | Poison | AffineApply => {
            &structure::RULES
        }
        _ if op.family() == Family::Elementwise => &elementwise::RULES,
        _ => &spirv::RULES,
    }
}
