//! Which ops rules may build: valid ones that the target admits and that MLIR can lower.

use super::engine::Engine;
use crate::ir::{Ints, Op, Operator, Type, Version, typing};

impl Engine<'_> {
    /// Whether a rule may create this op.
    pub(super) fn allows(&self, operator: &Operator, operands: &[&Type]) -> bool {
        let allowed = self.allowed.get(operator, operands, || {
            self.market.admits(operator, operands)
                && typing::check(operator, operands).is_ok()
                && typing::exists_in(operator, operands, self.settings.version)
                && !self.breaks_lowering(operator, operands)
        });
        if let Some(observer) = self.observer.as_ref().filter(|_| !allowed) {
            observer.note_refusal(operator, operands);
        }
        allowed
    }

    /// A shuffle mask that picks the first row where it may not pick poison.
    pub(super) fn usable_mask(&self, mask: &[i64], rank: usize) -> Ints {
        let least = if self.may_pick_poison(rank) { -1 } else { 0 };
        mask.iter().map(|&pick| pick.max(least)).collect()
    }

    /// Whether MLIR accepts the op, but fails or crashes on the way to LLVM.
    fn breaks_lowering(&self, operator: &Operator, operands: &[&Type]) -> bool {
        match operator.op() {
            Op::Shuffle => {
                !self.may_pick_poison(operator.ty().rank()) && operator.ints("mask").contains(&-1)
            }
            Op::ExtractSlice => hides_dropped_dims(operator, operator.ty()),
            Op::InsertSlice | Op::ParallelInsertSlice => hides_dropped_dims(operator, operands[0]),
            _ => false,
        }
    }

    fn may_pick_poison(&self, rank: usize) -> bool {
        rank <= 1 && self.settings.version >= Version::V22
    }
}

/// Whether a slice drops only some of its unit dims, and one has a stride. After bufferization MLIR
/// tells the dropped dims by the strides, and crashes on such a view.
fn hides_dropped_dims(slice: &Operator, part: &Type) -> bool {
    let mut dims = slice.ints("sizes").iter().zip(slice.ints("strides"));
    part.rank() < dims.len()
        && part.shape().contains(&1)
        && dims.any(|(&size, &stride)| size == 1 && stride != 1)
}
