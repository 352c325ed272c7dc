//! Memory order as data flow: which write each read depends on.

use crate::ir::{Draft, Id, Node, Op, Term};
use crate::origin::address::Access;

/// How many writes back a read looks for one that it may depend on.
const MAX_SKIPPED: usize = 64;

/// The memory dependences of a term.
#[derive(Default)]
pub(super) struct Dependences {
    /// For each read, in order, the last write or barrier before it that it may see.
    pub seen: Vec<(Id, Option<Id>)>,
    /// Whether some read sees what the node wrote, by position; empty if no op touches memory.
    pub observed: Vec<bool>,
}

impl Dependences {
    pub fn of(term: &Term) -> Dependences {
        let mut found = Dependences::default();
        if !term.nodes().iter().any(|node| node.operator.writes() || term.reads(node)) {
            return found;
        }
        found.observed = vec![false; term.nodes().len()];
        let (mut barrier, mut writes) = (None, Vec::<(Id, Access)>::new());
        for (id, node) in term.iter() {
            if term.reads(node) {
                let read = (!writes.is_empty()).then(|| Access::read_by(term, node));
                let mut earlier = writes.iter().rev().enumerate();
                let write = earlier.find(|(skipped, (_, write))| {
                    *skipped == MAX_SKIPPED
                        || read.as_ref().is_some_and(|read| read.may_alias(write))
                });
                let write = write.map(|(_, (write, _))| *write);
                write.into_iter().for_each(|write| found.observed[usize::from(write)] = true);
                found.seen.push((id, write.or(barrier)));
            }
            if node.op() == Op::Barrier {
                barrier = Some(id);
                writes.clear();
            } else if node.operator.writes() {
                writes.push((id, Access::of(term, node, "base")));
            }
        }
        found
    }
}

/// The node with this operand, or none, in its `state` field.
pub(super) fn with_state(node: &Node, state: Option<Id>) -> Node {
    let fill = |draft: Draft<Id>, field: &crate::ir::Field| match field.name {
        "state" => draft.operands(state),
        _ => draft.copy(&node.operator, &node.operands),
    };
    node.op().fields().iter().fold(Draft::new(node.op()), fill).node(node.ty().clone())
}
