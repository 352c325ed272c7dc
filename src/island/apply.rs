//! Puts the revisions of islands into their function.

use super::{Cut, Island};
use crate::ir::{
    BlockId, Function, Kind, Op, Operation, OperationId, OperationKind, Place, Revision, Scope,
    Span, Type, Value, ValueId,
};
use smallvec::SmallVec;

/// Applies revisions, which must be in the order of their islands.
pub(crate) fn apply(function: &mut Function, cut: &Cut, revisions: &[(&Island, &Revision)]) {
    for of_block in revisions.chunk_by(|a, b| a.0.block == b.0.block) {
        let block = of_block[0].0.block;
        let (old, mut new, mut copied) =
            (std::mem::take(&mut function[block].operations), Vec::new(), 0);
        for (island, revision) in of_block {
            new.extend(&old[copied..island.range.start]);
            replace(function, cut, island, revision, &old, &mut new);
            copied = island.range.end;
        }
        new.extend(&old[copied..]);
        function[block].operations = new;
    }
    if revisions.iter().any(|(island, _)| function[island.block].scope == Scope::Parallel) {
        move_helpers_out_of_parallel_blocks(function);
    }
}

/// A parallel block may hold only its inserts, so what they need goes before the op that holds it.
fn move_helpers_out_of_parallel_blocks(function: &mut Function) {
    for block in (0..function.blocks.len() as u32).map(BlockId) {
        let Some(&last) = function[block].operations.last() else { continue };
        let is_parallel = |&inner: &BlockId| function[inner].scope == Scope::Parallel;
        let Some(inner) = function[last].blocks().find(is_parallel) else { continue };
        let is_helper = |&id: &OperationId| function[id].operator().is_some_and(|op| !op.writes());
        let (helpers, inserts): (Vec<_>, _) =
            function[inner].operations.iter().copied().partition(is_helper);
        for &id in &helpers {
            function[id].results.clone().iter().for_each(|&result| function[result].block = block);
        }
        function[inner].operations = inserts;
        let end = function[block].operations.len() - 1;
        function[block].operations.splice(end..end, helpers);
    }
}

fn replace(
    function: &mut Function,
    cut: &Cut,
    island: &Island,
    revision: &Revision,
    old: &[OperationId],
    new: &mut Vec<OperationId>,
) {
    let mut values: Vec<SmallVec<[ValueId; 2]>> = Vec::with_capacity(revision.places.len());
    let mut next = island.range.start;
    let mut keep_fixed_before = |position: usize, new: &mut Vec<OperationId>| {
        new.extend(old[next.min(position)..position].iter().filter(|&&id| !cut.is_open(id)));
        next = next.max(position);
    };
    for (node, &place) in revision.term.nodes().iter().zip(&revision.places) {
        let (Place::Kept(at) | Place::Heir(at) | Place::Helper(at)) = place;
        let (position, old_value) = island.sources[usize::from(at)];
        keep_fixed_before(position, new);
        let results = match (node.op(), place) {
            (Op::Result, _) => {
                let number = node.operator.attr("number").int().unwrap_or(0) as usize;
                values[usize::from(node.operands[0])].get(number).copied().into_iter().collect()
            }
            (Op::Input | Op::Output | Op::Barrier, _) => old_value.into_iter().collect(),
            _ if usize::from(at) < island.context => SmallVec::new(),
            (_, Place::Kept(_)) => {
                new.push(old[position]);
                function[old[position]].results.clone()
            }
            _ => {
                let model = &function[old[position]];
                let heir = old_value.filter(|&value| {
                    matches!(place, Place::Heir(_))
                        && function[value].member.is_none()
                        && model.results.len() == 1
                });
                let operation = Operation {
                    kind: OperationKind::Modelled(node.operator.clone()),
                    operands: node
                        .operands
                        .iter()
                        .map(|&operand| values[usize::from(operand)][0])
                        .collect(),
                    results: SmallVec::new(),
                    span: None,
                    location: model.location,
                    generic: model.generic,
                };
                let id = function.add_operation(operation);
                new.push(id);
                let mut define = |ty: &Type| {
                    let fresh = Value {
                        ty: Some(ty.clone()),
                        definition: None,
                        block: island.block,
                        name: Span::default(),
                        member: None,
                        replacement: None,
                    };
                    let value = heir.unwrap_or_else(|| function.add_value(fresh));
                    function[value].definition = Some(id);
                    value
                };
                let results: SmallVec<[ValueId; 2]> = match node.ty().kind() {
                    Kind::State => SmallVec::new(),
                    Kind::Tuple => node.ty().members().iter().map(define).collect(),
                    _ => smallvec::smallvec![define(node.ty())],
                };
                function[id].results = results.clone();
                results
            }
        };
        values.push(results);
    }
    keep_fixed_before(island.range.end, new);

    for ((at, node), now) in island.term.iter().zip(&revision.values).skip(island.context) {
        let now = now.and_then(|now| values[usize::from(now)].first().copied());
        if let (Some(old), Some(now)) = (island.sources[usize::from(at)].1, now)
            && old != now
            && node.op() != Op::Input
        {
            function[old].replacement = Some(now);
        }
    }
}
