//! What needs no search and spans islands: merging equal ops and removing dead ones.

use super::{is_allocation, touches_memory};
use crate::ir::{
    BlockId, Family, Function, Operation, OperationId, OperationKind, Operator, Scope, ValueId,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::collections::hash_map::Entry;

/// The first op that has some value as its first operand.
#[derive(Clone, Copy)]
enum FirstUser {
    None,
    Waiting(OperationId, BlockId),
    Entered,
}

/// Replaces each pure op that repeats a visible earlier one.
pub(crate) fn merge_duplicates(function: &mut Function) {
    type Key = (Operator, SmallVec<[ValueId; 4]>);
    let mut seen: FxHashMap<Key, (OperationId, BlockId)> = FxHashMap::default();
    // The first op on each value stays out of the table until a second comes, as most have none.
    let mut first_users = vec![FirstUser::None; function.values.len()];
    // For each block being visited, how many blocks of unknown ops lie around it, itself included.
    let mut open: Vec<Option<u32>> = vec![None; function.blocks.len()];
    let mut pending: Vec<(BlockId, usize, u32)> =
        function.body.iter().rev().map(|&block| (block, 0, 0)).collect();
    while let Some((block, next, isolation)) = pending.pop() {
        let Some(&id) = function[block].operations.get(next) else {
            open[block.index()] = None;
            continue;
        };
        open[block.index()] = Some(isolation);
        pending.push((block, next + 1, isolation));
        let (operation, first_inner) = (&function[id], pending.len());
        let isolates =
            |inner: BlockId| matches!(function[inner].scope, Scope::Unknown | Scope::Frozen);
        pending.extend(
            operation.blocks().map(|inner| (inner, 0, isolation + u32::from(isolates(inner)))),
        );
        pending[first_inner..].reverse();

        let is_repeatable = |operator: &&Operator| {
            !touches_memory(function, operation, operator) && !is_allocation(operator)
        };
        let Some(operator) = operation
            .operator()
            .filter(is_repeatable)
            .filter(|_| function[block].scope != Scope::Frozen)
        else {
            continue;
        };
        let named = |operation: &Operation| {
            operation.results.iter().all(|&result| {
                operation.span.is_none() || !function[result].name.range().is_empty()
            })
        };
        let key = |operator: &Operator, operation: &Operation| {
            let operands = operation.operands.iter().map(|&operand| function.resolve(operand));
            (operator.clone(), operands.collect())
        };
        if let Some(&value) = operation.operands.first() {
            let first_user = &mut first_users[function.resolve(value).index()];
            match std::mem::replace(first_user, FirstUser::Entered) {
                FirstUser::None if named(operation) => {
                    *first_user = FirstUser::Waiting(id, block);
                    continue;
                }
                FirstUser::Waiting(first, block) => {
                    let entry = |operator| (key(operator, &function[first]), (first, block));
                    seen.extend(function[first].operator().map(entry));
                }
                _ => {}
            }
        }
        match seen.entry(key(operator, operation)) {
            Entry::Occupied(first) if open[first.get().1.index()] == Some(isolation) => {
                let pairs: SmallVec<[_; 2]> = operation
                    .results
                    .iter()
                    .copied()
                    .zip(function[first.get().0].results.iter().copied())
                    .collect();
                pairs
                    .into_iter()
                    .for_each(|(own, earlier)| function[own].replacement = Some(earlier));
            }
            Entry::Occupied(first) if open[first.get().1.index()].is_some() => {}
            entry if named(operation) => _ = entry.insert_entry((id, block)),
            _ => {}
        }
    }
}

/// Points all operands at the values that they now mean, and removes the ops that nothing needs.
/// A write to an allocation is needed only if something else needs that.
pub(crate) fn remove_dead(function: &mut Function) {
    let (mut pending, mut writes) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
    let mut allocations = FxHashMap::<ValueId, OperationId>::default();
    for block in 0..function.blocks.len() {
        let is_frozen = function.blocks[block].scope == Scope::Frozen;
        for at in 0..function.blocks[block].operations.len() {
            let id = function.blocks[block].operations[at];
            for operand in 0..function[id].operands.len() {
                function[id].operands[operand] = function.resolve(function[id].operands[operand]);
            }
            let operation = &function[id];
            let under = |field| {
                allocations.get(operation.operator()?.operand(field, &operation.operands)?).copied()
            };
            match operation.operator() {
                _ if is_frozen => pending.push(id),
                Some(operator) if is_allocation(operator) => {
                    allocations.extend(operation.results.first().map(|&buffer| (buffer, id)));
                }
                Some(operator) if operator.op().family() == Family::View => {
                    allocations.extend(operation.results.first().copied().zip(under("source")));
                }
                _ if is_removable(function, operation) => {}
                _ => {
                    under("base").map_or(&mut pending, |of| writes.entry(of).or_default()).push(id)
                }
            }
        }
    }
    let mut needed = vec![false; function.operations.len()];
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut needed[id.index()], true) {
            let operands = function[id].operands.iter();
            pending.extend(operands.filter_map(|&operand| function[operand].definition));
            pending.extend(writes.remove(&id).into_iter().flatten());
        }
    }
    for block in &mut function.blocks {
        block.operations.retain(|id| needed[id.index()]);
    }
}

fn is_removable(function: &Function, operation: &Operation) -> bool {
    match &operation.kind {
        OperationKind::Modelled(operator) => !operator.writes(),
        OperationKind::Opaque(opaque) if &*opaque.name == "vector.mask" => {
            let mut masked = operation.blocks().flat_map(|block| &function[block].operations);
            masked.all(|&id| function[id].opaque().is_some_and(|op| &*op.name == "vector.yield"))
        }
        OperationKind::Opaque(opaque) => {
            opaque.pure && opaque.regions.is_empty() && !operation.results.is_empty()
        }
    }
}
