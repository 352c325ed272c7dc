//! What the users of each value of a term ask of it.

use super::Problem;
use crate::ir::{Attr, DYNAMIC, Family, Node, Op, Term};
use crate::origin::has_table;
use crate::rules::Demand;

/// The demand for each node.
pub(super) fn demand(problem: Problem) -> Vec<Demand> {
    let (term, nodes) = (problem.term, problem.term.nodes());
    let mut demands = vec![Demand::default(); nodes.len()];
    for (position, node) in nodes.iter().enumerate().skip(problem.context) {
        let passes_origins = passes_origins(node);
        for (at, &operand) in node.operands.iter().enumerate() {
            let demand = &mut demands[usize::from(operand)];
            demand.uses += u32::from(at != 1 || node.operands[0] != operand);
            demand.needed |=
                !passes_origins || demand.uses > 1 || at == 0 && inserts_row(term, node);
        }
        // Pairwise folds would walk a long chain of inserts link by link.
        let takes_apart = matches!(node.op(), Op::Extract | Op::ExtractStridedSlice);
        demands[position].needed |= takes_apart && term[node.operands[0]].operands.len() > 1;
    }

    // A value that gathers lanes goes if all its users look through it, so it counts for each.
    let mut gathers = vec![false; nodes.len()];
    for (position, node) in nodes.iter().enumerate() {
        let (mut ops, is_move) = (0u32, node.op().family() == Family::Move);
        let moved = node.operands.iter().filter(|&&operand| term[operand].op() != Op::Empty);
        let is_gather = is_move && moved.count() > 1;
        // In a chain of inserts, each row is spelled by itself.
        let keeps_row = inserts_row(term, node) && term[node.operands[1]].op() != Op::Input;
        for operand in node.operands.iter().skip(keeps_row.into()).map(|&it| usize::from(it)) {
            // Only a single value is followed through the op that computes it.
            let is_followed = !is_gather || nodes[operand].op().family() == Family::Move;
            let is_saved = demands[operand].uses == 1 && is_followed || gathers[operand];
            ops = ops.saturating_add(if is_saved { demands[operand].ops } else { 0 });
            gathers[position] |=
                gathers[operand] && (passes_origins(node) || node.op() == Op::Input);
        }
        gathers[position] |= is_gather;
        let ops = ops.saturating_add(1);
        demands[position].ops = match node.op() {
            Op::Input | Op::Result => ops - 1,
            op if op.family() == Family::Constant || op == Op::Empty => 0,
            Op::FromElements | Op::ToElements => ops.saturating_add(node.operands.len() as u32),
            // A scalar that is taken out of a register is worth a second op to avoid.
            Op::Extract if !node.ty().is_shaped() && !demands[position].needed => {
                ops.saturating_add(1)
            }
            _ => ops,
        };
    }
    demands
}

fn inserts_row(term: &Term, node: &Node) -> bool {
    node.op() == Op::Insert && term[node.operands[0]].ty().is_vector()
}

/// Whether spelling a node's result makes spelling its operands needless.
fn passes_origins(node: &Node) -> bool {
    let is_static = || {
        let attrs = node.operator.attrs().iter().map(Attr::ints);
        !attrs.chain([node.ty().shape()]).any(|values| values.contains(&DYNAMIC))
    };
    // These get no origin on large tensors.
    let combines = matches!(node.op(), Op::Pad | Op::InsertSlice)
        || node.op() == Op::Concat && !has_table(node.ty())
        || node.op() == Op::Pack && node.operand("padding").is_some();
    node.op().family() == Family::Move && !combines && is_static() || node.op() == Op::Result
}
