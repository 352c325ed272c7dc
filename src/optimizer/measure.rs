//! Counts the ops of a function or a term, and what they cost.

use super::Measure;
use crate::ir::{Family, Form, Function, Operation, OperationId, Term, Type, ValueId, priced_as};
use crate::island;
use crate::target::Costs;
use smallvec::SmallVec;

/// How many times an op counts for each loop around it.
const LOOP_WEIGHT: f64 = 8.0;
/// Loops deeper than this add no more weight.
const MAX_WEIGHED_DEPTH: u32 = 12;

pub(super) fn measure(function: &Function, costs: &Costs) -> Measure {
    fn form(operation: &Operation) -> Option<Form<'_, ValueId>> {
        Some((operation.operator()?, &operation.operands))
    }
    let definition = |value: ValueId| form(&function[function[value].definition?]);
    let of_operation = |id: OperationId, depth: u32| {
        let own = measure_op(form(&function[id])?, costs, definition, |value| {
            function[value].ty.as_ref()
        });
        Some(Measure {
            cost: own.cost * LOOP_WEIGHT.powi(depth.min(MAX_WEIGHED_DEPTH) as i32),
            ..own
        })
    };
    let blocks = function.blocks.iter().zip(island::loop_depths(function));
    blocks
        .flat_map(|(block, depth)| {
            block.operations.iter().filter_map(move |&id| of_operation(id, depth))
        })
        .sum()
}

pub(crate) fn measure_term(term: &Term, costs: &Costs) -> Measure {
    let ops = term.nodes().iter().filter(|node| node.op().family() != Family::Structure);
    let (definition, ty) = (|id| Some(term[id].form()), |id| Some(term[id].ty()));
    ops.map(|node| measure_op(node.form(), costs, definition, ty)).sum()
}

fn measure_op<'a, Value: Copy + Eq>(
    op @ (operator, operands): Form<'a, Value>,
    costs: &Costs,
    definition: impl Fn(Value) -> Option<Form<'a, Value>>,
    ty: impl Fn(Value) -> Option<&'a Type>,
) -> Measure {
    let types =
        |values: &[Value]| -> SmallVec<[_; 4]> { values.iter().filter_map(|&it| ty(it)).collect() };
    let (priced, its_operands) =
        priced_as(op, |value| definition(value).into_iter(), |a, b| a == b);
    Measure {
        ops: u64::from(operator.op().family() != Family::Constant),
        illegal: u64::from(
            costs.has_objections() && costs.objection(operator, &types(operands)).is_some(),
        ),
        cost: costs.target.cost(priced, &types(its_operands)),
    }
}
