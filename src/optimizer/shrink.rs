//! Makes a term as small as it can be while it keeps some property.

use crate::ir::{Family, Id, Kind, Op, Term};
use std::ops::Range;

/// How many smaller terms are tried.
const MAX_TRIALS: usize = 300;

/// The smallest term found, by cutting ops out of `term`, for which `holds` is still true.
pub(crate) fn shrink(term: &Term, mut holds: impl FnMut(&Term) -> bool) -> Term {
    let (mut best, mut trials) = (term.clone(), 0);
    let mut step = term.nodes().len().div_ceil(2).max(1);
    loop {
        let mut start = 0;
        while start < best.nodes().len() && trials < MAX_TRIALS {
            let smaller = without(&best, start..start + step);
            let is_smaller = size(&smaller) < size(&best);
            trials += usize::from(is_smaller);
            if is_smaller && holds(&smaller) {
                best = smaller;
            } else {
                start += step;
            }
        }
        if step == 1 {
            return best;
        }
        step = step.div_ceil(2);
    }
}

fn size(term: &Term) -> (usize, usize) {
    let is_op = |op: Op| op.family() != Family::Structure;
    (term.nodes().iter().filter(|node| is_op(node.op())).count(), term.nodes().len())
}

/// The term without the nodes in `cut`: what they gave becomes an input, and what only they used
/// becomes an output if an op computes it.
fn without(term: &Term, cut: Range<usize>) -> Term {
    let count = term.nodes().len();
    let is_cut = |id: Id| cut.contains(&usize::from(id)) && term[id].ty().kind() != Kind::Tuple;
    let (mut used, mut orphaned) = (vec![false; count], vec![false; count]);
    for (id, node) in term.iter().rev() {
        let at = usize::from(id);
        let is_op =
            node.op().family() != Family::Structure && node.op().family() != Family::Constant;
        orphaned[at] &= !used[at] && is_op && node.ty().kind() != Kind::Tuple;
        used[at] |=
            !is_cut(id) && (orphaned[at] || node.op() == Op::Output || node.operator.writes());
        for &operand in &node.operands {
            used[usize::from(operand)] |= used[at] && !is_cut(id);
            orphaned[usize::from(operand)] |= is_cut(id) && node.op() != Op::Output;
        }
    }
    let (mut smaller, mut moved) = (Term::default(), vec![Id::from(0); count]);
    for (id, node) in term.iter().filter(|(id, _)| used[usize::from(*id)]) {
        let at = usize::from(id);
        moved[at] = match (node.op(), &node.operands[..]) {
            (Op::Input, &[definition]) if !is_cut(id) => moved[usize::from(definition)],
            (op, _) if op == Op::Input || is_cut(id) => smaller.input(at, node.ty().clone()),
            _ => smaller.add(node.map(|operand| moved[usize::from(operand)])),
        };
        if orphaned[at] && !is_cut(id) {
            smaller.output(moved[at]);
        }
    }
    smaller
}
