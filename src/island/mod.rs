//! Cuts a function into islands, and puts replacements back.
//!
//! An island is a run of operations of one block. Its opaque ops stay where they are: their
//! results are its inputs, and whatever is used outside it is an output. Every island keeps all its
//! outputs, so islands can be solved in any order, or at once.

mod apply;
mod cut;
mod scopes;
mod term;
mod tidy;

pub(crate) use apply::apply;
pub(crate) use cut::Cut;
pub(crate) use scopes::dissolve_scopes;
pub(crate) use term::Island;
pub(crate) use tidy::{merge_duplicates, remove_dead};

use crate::ir::{Effect, Function, Op, Operation, Operator, Scope, Type};
use smallvec::SmallVec;

/// The types of a modelled operation's operands.
pub(crate) fn operand_types<'f>(
    function: &'f Function,
    operation: &Operation,
) -> SmallVec<[&'f Type; 4]> {
    operation.operands.iter().filter_map(|&operand| function[operand].ty.as_ref()).collect()
}

/// How many known loops lie around each block.
pub(crate) fn loop_depths(function: &Function) -> Vec<u32> {
    let mut depths = vec![0; function.blocks.len()];
    for (at, block) in function.blocks.iter().enumerate() {
        for inner in block.operations.iter().flat_map(|&operation| function[operation].blocks()) {
            depths[inner.index()] = depths[at] + u32::from(function[inner].scope == Scope::Loop);
        }
    }
    depths
}

/// Whether a modelled operation reads or writes memory.
fn touches_memory(function: &Function, operation: &Operation, operator: &Operator) -> bool {
    let base = || {
        operator.operand("base", &operation.operands).and_then(|&base| function[base].ty.as_ref())
    };
    operator.writes()
        || operator.op().effect() == Effect::Reads && base().is_some_and(Type::is_memref)
}

fn is_allocation(operator: &Operator) -> bool {
    matches!(operator.op(), Op::Alloc | Op::Alloca)
}
