//! Remembers answers about `linalg.generic` ops, which are slow to work out and which the layers
//! of a model repeat.

use crate::ir::{Op, Operator, Type};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::cell::RefCell;

/// An op and the types of its operands.
type Signature = (Operator, SmallVec<[Type; 4]>);

/// Answers that depend only on an op and the types of its operands.
#[derive(Default)]
pub(super) struct Memo<T>(RefCell<FxHashMap<Signature, T>>);

impl<T: Copy> Memo<T> {
    #[inline]
    pub fn get(&self, operator: &Operator, operands: &[&Type], answer: impl FnOnce() -> T) -> T {
        if operator.op() != Op::Generic {
            return answer();
        }
        let signature = (operator.clone(), operands.iter().copied().cloned().collect());
        *self.0.borrow_mut().entry(signature).or_insert_with(answer)
    }
}
