//! What needs no search and spans islands: merging equal ops and removing dead ones.

use super::{is_allocation, touches_memory};
use crate::ir::{
    BlockId, Function, Operation, OperationId, OperationKind, Operator, Scope, ValueId,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::collections::hash_map::Entry;

/// Replaces each pure op that repeats a visible earlier one. True if there was any.
pub(crate) fn merge_duplicates(function: &mut Function) -> bool {
    type Key = (Operator, SmallVec<[ValueId; 4]>);
    let mut seen: FxHashMap<Key, (OperationId, BlockId)> =
        FxHashMap::with_capacity_and_hasher(function.operations.len(), Default::default());
    // For each block being visited, how many blocks of unknown ops lie around it, itself included.
    let mut open: Vec<Option<u32>> = vec![None; function.blocks.len()];
    let mut pending: Vec<(BlockId, usize, u32)> =
        function.body.iter().rev().map(|&block| (block, 0, 0)).collect();
    let mut merged = false;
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
        let key = (
            operator.clone(),
            operation.operands.iter().map(|&operand| function.resolve(operand)).collect(),
        );
        match seen.entry(key) {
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
                merged = true;
            }
            Entry::Occupied(first) if open[first.get().1.index()].is_some() => {}
            entry if named(operation) => _ = entry.insert_entry((id, block)),
            _ => {}
        }
    }
    merged
}

/// Points all operands at the values that they now mean, and removes the ops that have no effect
/// and no use. True if there was any.
pub(crate) fn remove_dead(function: &mut Function) -> bool {
    let mut uses = vec![0u32; function.values.len()];
    for block in 0..function.blocks.len() {
        for at in 0..function.blocks[block].operations.len() {
            let id = function.blocks[block].operations[at];
            for operand in 0..function[id].operands.len() {
                let value = function.resolve(function[id].operands[operand]);
                function[id].operands[operand] = value;
                uses[value.index()] += 1;
            }
        }
    }
    let mut removed = false;
    for block in (0..function.blocks.len()).rev() {
        if function.blocks[block].scope == Scope::Frozen {
            continue;
        }
        let mut operations = std::mem::take(&mut function.blocks[block].operations);
        operations.reverse();
        operations.retain(|&id| {
            let operation = &function[id];
            let dead = is_removable(operation)
                && operation.results.iter().all(|result| uses[result.index()] == 0);
            operation
                .operands
                .iter()
                .filter(|_| dead)
                .for_each(|operand| uses[operand.index()] -= 1);
            removed |= dead;
            !dead
        });
        operations.reverse();
        function.blocks[block].operations = operations;
    }
    removed
}

fn is_removable(operation: &Operation) -> bool {
    match &operation.kind {
        OperationKind::Modelled(operator) => !operator.writes(),
        OperationKind::Opaque(opaque) => {
            opaque.pure && opaque.regions.is_empty() && !operation.results.is_empty()
        }
    }
}
