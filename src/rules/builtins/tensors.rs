//! Tensor slices and regions.

use super::{builtins, truth};
use crate::graph::EGraph;
use crate::ir::{Id, Node, Op, Term, typing};
use crate::rules::engine::Engine;
use crate::rules::value::Value;

builtins! {
    "dropped-dims" (engine, node) => {
        let node = node.node()?;
        Some(Value::of_ints(&typing::dropped_dims(&node.operator, &engine.types(&node.operands))?))
    };
    "only-forgets" (engine, from, to) => truth(typing::only_forgets(engine.as_type(from)?, engine.as_type(to)?));
    "uses-argument" (_, body, number) => truth(uses_argument(term(body)?, number.int()?));
    "yielded" (engine, body, arguments) => {
        let body = term(body)?;
        let result = &body[body.outputs().next()?];
        match result.op() {
            Op::Input => arguments.list()?.get(argument_number(result)?).cloned(),
            Op::Constant => engine.add(result.clone()).map(Value::Class),
            _ => None,
        }
    };
    "inline" (engine, body, arguments) => inline(engine, term(body)?, arguments.list()?).map(Value::Class);
}

fn term(body: &Value) -> Option<&Term> {
    if let Value::Body(term) = body { Some(term) } else { None }
}

fn argument_number(node: &Node) -> Option<usize> {
    node.operator.attr("number").int()?.try_into().ok()
}

/// Whether a region reads the argument with this number.
pub(super) fn uses_argument(body: &Term, number: i64) -> bool {
    let is_it =
        |node: &Node| node.op() == Op::Input && node.operator.attr("number").int() == Some(number);
    body.nodes().iter().flat_map(|node| &node.operands).any(|&operand| is_it(&body[operand]))
}

/// Adds the ops of a region, and gives what it yields.
fn inline(engine: &mut Engine, body: &Term, arguments: &[Value]) -> Option<Id> {
    engine.spend(body.nodes().len()).then_some(())?;
    let mut classes: Vec<Id> = Vec::new();
    for node in body.nodes() {
        let class = match node.op() {
            Op::Input => engine.operand(arguments.get(argument_number(node)?)?)?,
            Op::Output => return Some(classes[usize::from(node.operands[0])]),
            Op::LinalgIndex => return None,
            _ => engine.add(node.map(|operand| classes[usize::from(operand)]))?,
        };
        classes.push(class);
    }
    None
}

/// The node whose price `node` has. An `insert_slice` of a value that was computed in that very
/// window of that very tensor moves nothing, so it costs what taking the window does.
pub(in crate::rules) fn priced_as<'g>(graph: &'g EGraph, node: &'g Node) -> &'g Node {
    if node.op() != Op::InsertSlice {
        return node;
    }
    let is_window = |slice: &&Node| {
        let operands = slice.operands.iter().zip(&node.operands[1..]);
        slice.op() == Op::ExtractSlice
            && slice.operator.attrs()[1..] == node.operator.attrs()[2..]
            && operands.into_iter().all(|(&a, &b)| graph.find(a) == graph.find(b))
    };
    let writer = graph.id_to_node(graph[node.operands[0]].data.first);
    writer.operand("dest").and_then(|dest| graph[dest].iter().find(is_window)).unwrap_or(node)
}
