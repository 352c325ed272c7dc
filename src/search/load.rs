//! Puts a term into an e-graph, op by op, saturating as it goes.

use super::Problem;
use super::demand::demand;
use super::memory::{Dependences, with_state};
use crate::ir::{Attr, Draft, Id, Node, Op, Type};
use crate::rules::{Demand, Engine, Price};

/// The nodes that rules may add to any island, however small.
pub(super) const FREE_NODES: usize = 400;
/// The deepest definition of an input that still breaks a tie.
const MAX_INPUT_DEPTH: u32 = 16;

/// A term and where it stands in an e-graph.
pub(crate) struct Loaded<'a> {
    pub problem: Problem<'a>,
    /// The e-node of each node of the term; for an output, that of its value.
    pub nodes: Vec<Id>,
    /// What must be computed: the outputs, and the last state of memory.
    pub roots: Vec<Id>,
    /// E-nodes that stand for the input but are no op of it, with the position that they follow.
    pub marks: Vec<(Id, usize)>,
    /// What the term costs as it is.
    pub price: Price,
}

impl<'a> Loaded<'a> {
    pub fn saturate(engine: &mut Engine, problem: Problem<'a>, nodes_per_op: usize) -> Self {
        let (term, context) = (problem.term, problem.context);
        let demands = demand(problem);
        let memory = Dependences::of(term);
        let mut loaded = Loaded {
            problem,
            nodes: Vec::with_capacity(demands.len()),
            roots: Vec::new(),
            marks: Vec::new(),
            price: 0,
        };
        let first_state = (!memory.observed.is_empty())
            .then(|| engine.insert(Draft::new(Op::Input).attr(Attr::Int(-1)).node(Type::state())));
        loaded.marks.extend(first_state.map(|state| (state, 0)));
        let (mut state, mut seen) = (first_state, memory.seen.iter().peekable());
        let mut state_after = vec![None; memory.observed.len()];
        engine.node_limit = FREE_NODES;

        for (position, given) in term.nodes().iter().enumerate() {
            let mut node = given.map(|operand| loaded.nodes[usize::from(operand)]);
            let read = seen.next_if(|(read, _)| usize::from(*read) == position);
            if node.operator.writes() {
                node = with_state(&node, state);
            } else if let Some((_, write)) = read {
                node = with_state(
                    &node,
                    write.map_or(first_state, |write| state_after[usize::from(write)]),
                );
            }
            engine.node_limit += 2 + nodes_per_op * node.operands.len().div_ceil(4);
            let id = match node.op() {
                Op::Input => input(engine, node, demands[position].uses),
                Op::Output => node.operands[0],
                _ if position < context => engine.insert(node),
                _ => engine.saturate(node, demands[position]),
            };
            loaded.nodes.push(id);
            match given.op() {
                Op::Output => loaded.roots.push(id),
                Op::Input | Op::Result if demands[position].uses == 0 => {}
                op if op == Op::Input || position >= context => {
                    loaded.price += engine.notes[usize::from(id)].price
                }
                _ => {}
            }
            if given.operator.writes() {
                state = Some(id);
                if memory.observed[position] {
                    state = Some(
                        engine.insert(Draft::new(Op::Observed).operand(id).node(Type::state())),
                    );
                    loaded.marks.extend(state.map(|state| (state, position)));
                }
                state_after[position] = state;
            }
        }
        loaded.roots.extend(state);
        engine.spell_from_later();
        if engine.parameter("connect_peers") == Some(1) && !engine.holds_nodes() {
            engine.connect_peers();
        }
        loaded
    }
}

/// Adds an input. Of two that would do, the one that took fewer ops to compute is cheaper, as the
/// other may then lose its last use.
fn input(engine: &mut Engine, node: Node, uses: u32) -> Id {
    let Some(&definition) = node.operands.first() else {
        return engine.saturate(node, Demand { uses, ..Demand::default() });
    };
    let leaf = engine.insert(
        Draft::new(Op::Input).attr(node.operator.attr("number").clone()).node(node.ty().clone()),
    );
    let depth = engine.graph[definition].data.depth.min(MAX_INPUT_DEPTH);
    engine.notes[usize::from(leaf)].price = 2 * Price::from(depth);
    engine.merge(definition, leaf, "definition");
    engine.graph[leaf].data.depth = depth;
    engine.count_uses(leaf, uses);
    leaf
}
