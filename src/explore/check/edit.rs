//! Small edits of terms.

use crate::ir::{
    Attr, DYNAMIC, Draft, Family, Id, Kind, MemLayout, Node, Op, Term, Type, Version, typing,
};

/// The node with a type that its rule accepts: its own, the implied one, or its own with the
/// elements of its first operand.
pub(super) fn fit(term: &Term, node: Node) -> Option<Node> {
    let types = term.operand_types(&node);
    if typing::check(&node.operator, &types).is_ok() {
        return Some(node);
    }
    let like_first = types.first().map(|first| node.ty().with_element(first.element()));
    let others = typing::infer(&node.operator, &types).into_iter().chain(like_first);
    let mut operators = others.map(|ty| node.operator.with_type(ty));
    let operator = operators.find(|operator| typing::check(operator, &types).is_ok())?;
    Some(Node { operator, ..node })
}

/// Whether every op of a term can be written for this version.
pub(in crate::explore) fn exists_in(term: &Term, version: Version) -> bool {
    let mut ops = term.nodes().iter().filter(|node| node.op().family() != Family::Structure);
    ops.all(|node| typing::exists_in(&node.operator, &term.operand_types(node), version))
}

/// The term with what `value` gives as further outputs.
pub(super) fn with_outputs(mut term: Term, value: Id) -> Term {
    let ty = term[value].ty().clone();
    for (number, member) in (0..).zip(ty.members()) {
        let result = Draft::new(Op::Result).operand(value).attr(Attr::Int(number));
        let result = term.add(result.node(member.clone()));
        term.output(result);
    }
    if !matches!(ty.kind(), Kind::Tuple | Kind::State) {
        term.output(value);
    }
    term
}

/// The term without the ops that no output and no write needs.
pub(super) fn pruned(term: &Term) -> Term {
    let mut needed = vec![false; term.nodes().len()];
    for (id, node) in term.iter().rev() {
        let stays = matches!(node.op(), Op::Input | Op::Output) || node.operator.writes();
        needed[usize::from(id)] |= stays;
        if needed[usize::from(id)] {
            node.operands.iter().for_each(|&operand| needed[usize::from(operand)] = true);
        }
    }
    copied(term, |id| needed[usize::from(id)])
}

/// The term with each input that has a definition replaced by it.
pub(super) fn without_definitions(term: &Term) -> Term {
    copied(term, |_| true)
}

fn copied(term: &Term, keeps: impl Fn(Id) -> bool) -> Term {
    let (mut kept, mut moved) = (Term::default(), vec![Id::from(0); term.nodes().len()]);
    for (id, node) in term.iter().filter(|&(id, _)| keeps(id)) {
        moved[usize::from(id)] = match (node.op(), &node.operands[..]) {
            (Op::Input, &[definition]) => moved[usize::from(definition)],
            _ => kept.add(node.map(|operand| moved[usize::from(operand)])),
        };
    }
    kept
}

/// How hard a term is to read: its ops, its dims that are not fixed, and its dims and elements.
pub(in crate::explore) fn bulk(term: &Term) -> (usize, usize, i64) {
    let is_op = |node: &&Node| node.op().family() != Family::Structure;
    let dims = || term.nodes().iter().flat_map(|node| node.ty().shape());
    let size = dims().map(|dim| dim.checked_abs().unwrap_or(1).saturating_add(1));
    let ops = term.nodes().iter().filter(is_op).count();
    (ops, dims().filter(|&&dim| dim < 0).count(), size.fold(0, i64::saturating_add))
}

/// Whether static strides may give two elements of a memref one place, which MLIR forbids.
pub fn overlaps_itself(ty: &Type) -> bool {
    let MemLayout::Strided { strides, .. } = ty.layout() else { return false };
    let dims =
        strides.iter().zip(ty.shape()).filter(|&(&stride, &size)| stride != DYNAMIC && size != 1);
    let mut dims: Vec<_> = dims.map(|(stride, &size)| (stride.abs(), size)).collect();
    dims.sort_unstable();
    // A dynamic size is trusted to fit.
    let extend = |span: i64, &(stride, size): &(i64, i64)| {
        (stride > span).then(|| span.saturating_add(stride.saturating_mul(size.max(2) - 1)))
    };
    dims.iter().try_fold(0, extend).is_none()
}

/// The lanes of a term's largest vector, with a typical vscale.
pub(super) fn most_lanes(term: &Term) -> i64 {
    const VSCALE: i64 = 3;
    let size = |&dim: &i64| if dim < 0 { dim.saturating_mul(-VSCALE) } else { dim };
    let vectors = term.nodes().iter().map(Node::ty).filter(|ty| ty.is_vector());
    vectors.map(|ty| ty.shape().iter().map(size).fold(1, i64::saturating_mul)).max().unwrap_or(0)
}
