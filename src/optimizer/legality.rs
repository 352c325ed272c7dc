//! Finds the ops of a function that its target cannot hold.

use crate::ir::{Function, OperationKind, Span};
use crate::island;
use crate::target::Costs;

/// A warning for each illegal op, in text order. A new op takes the place of the next old one.
pub(super) fn illegal_ops(function: &Function, costs: &Costs) -> Vec<(Span, String)> {
    let mut found = Vec::new();
    for block in function.blocks.iter().filter(|_| costs.has_objections()) {
        let mut place = block.parent.and_then(|id| function[id].span).unwrap_or(function.span);
        for operation in block.operations.iter().rev().map(|&id| &function[id]) {
            let old_name = operation.results.first().map(|&result| function[result].name);
            place =
                operation.span.or(old_name.filter(|name| name.start < name.end)).unwrap_or(place);
            let (name, reason) = match &operation.kind {
                OperationKind::Modelled(operator) => {
                    let operands = island::operand_types(function, operation);
                    (operator.op().name(), costs.objection(operator, &operands))
                }
                OperationKind::Opaque(opaque) => {
                    (&*opaque.name, costs.objection_to_unknown(&opaque.name))
                }
            };
            found.extend(reason.map(|reason| (place, format!("`{name}` stays illegal: {reason}"))));
        }
    }
    found.reverse();
    found.sort_by_key(|(place, _)| place.start);
    found
}
