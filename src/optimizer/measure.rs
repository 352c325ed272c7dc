//! Counts the ops of a function and what they cost, for reports.

use super::Measure;
use crate::ir::{Family, Function, Op, Operation, ValueId};
use crate::island;
use crate::target::Costs;

/// How many times an op counts for each loop around it.
const LOOP_WEIGHT: f64 = 8.0;
/// Loops deeper than this add no more weight.
const MAX_WEIGHED_DEPTH: u32 = 12;
/// How many ops may write one after the other into a window that is found.
const MAX_WRITERS: usize = 16;

pub(super) fn measure(function: &Function, costs: &Costs) -> Measure {
    let of_operation = |operation: &Operation, depth: u32| {
        let (operator, types) = (operation.operator()?, island::operand_types(function, operation));
        let priced = window_written_in_place(function, operation).unwrap_or(operation);
        Some(Measure {
            ops: u64::from(operator.op().family() != Family::Constant),
            illegal: u64::from(costs.objection(operator, &types).is_some()),
            cost: costs.target.cost(priced.operator()?, &island::operand_types(function, priced))
                * LOOP_WEIGHT.powi(depth.min(MAX_WEIGHED_DEPTH) as i32),
        })
    };
    let blocks = function.blocks.iter().zip(island::loop_depths(function));
    blocks
        .flat_map(|(block, depth)| {
            block.operations.iter().filter_map(move |&id| of_operation(&function[id], depth))
        })
        .sum()
}

/// For an `insert_slice` of a value that was computed in that very window, the `extract_slice` of
/// the window. Such an insertion moves nothing, and the search prices it as that slice.
fn window_written_in_place<'f>(
    function: &'f Function,
    operation: &Operation,
) -> Option<&'f Operation> {
    let insert = operation.operator().filter(|operator| operator.op() == Op::InsertSlice)?;
    let definition = |value: ValueId| Some(&function[function[value].definition?]);
    let dest = |op: &&'f Operation| definition(*op.operator()?.operand("dest", &op.operands)?);
    let first = dest(&definition(operation.operands[0])?);
    let window = std::iter::successors(first, dest).take(MAX_WRITERS).last()?;
    let slice = window.operator().filter(|operator| operator.op() == Op::ExtractSlice)?;
    (slice.attrs()[1..] == insert.attrs()[2..] && window.operands[..] == operation.operands[1..])
        .then_some(window)
}
