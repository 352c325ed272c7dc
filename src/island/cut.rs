//! Decides where islands begin and end, and which values cross their borders.

use super::touches_memory;
use crate::ir::{
    BlockId, Function, Kind, Op, OperationId, OperationKind, Scalar, Scope, Type, ValueId,
};
use std::ops::Range;

/// Stands for the island of an operation that none may change.
const FIXED: u32 = u32::MAX;

/// The islands of a function.
pub(crate) struct Cut {
    /// Each island's block, and its positions in it, in order.
    pub islands: Vec<(BlockId, Range<usize>)>,
    /// Whether a block was too long for one island.
    pub split_a_block: bool,
    /// The island that may change each operation.
    owner: Vec<u32>,
    /// Whether each value is used outside its own island, or belongs to none.
    pinned: Vec<bool>,
    /// Whether each block, or one inside it, may touch memory.
    has_effects: Vec<bool>,
    /// Whether each block lies in the region of an unknown op.
    isolated: Vec<bool>,
}

impl Cut {
    /// Operands must be resolved. No island gets many more than `limit` operations.
    pub fn new(function: &Function, limit: usize) -> Cut {
        let mut cut = Cut {
            islands: Vec::new(),
            split_a_block: false,
            owner: vec![FIXED; function.operations.len()],
            pinned: function.values.iter().map(|value| value.definition.is_none()).collect(),
            has_effects: vec![false; function.blocks.len()],
            isolated: vec![false; function.blocks.len()],
        };
        let blocks = || (0..function.blocks.len() as u32).map(BlockId);
        let mut last_use = Vec::new();
        for id in blocks() {
            let operations = &function[id].operations;
            cut.isolated[id.index()] |= function[id].scope == Scope::Unknown;
            for inner in operations.iter().flat_map(|&operation| function[operation].blocks()) {
                cut.isolated[inner.index()] = cut.isolated[id.index()];
            }
            let is_modelled = |&operation: &OperationId| function[operation].operator().is_some();
            if function[id].scope == Scope::Frozen || !operations.iter().any(is_modelled) {
                continue;
            }
            cut.split_a_block |= operations.len() > limit;
            for range in stretches(function, id, limit, &mut last_use) {
                let modelled =
                    operations[range.clone()].iter().filter(|operation| is_modelled(operation));
                modelled
                    .for_each(|operation| cut.owner[operation.index()] = cut.islands.len() as u32);
                cut.islands.push((id, range));
            }
        }
        cut.fix_affine_operands(function);
        for id in blocks().rev() {
            for &operation in &function[id].operations {
                let owner = cut.owner[operation.index()];
                for &operand in &function[operation].operands {
                    let home = function[operand]
                        .definition
                        .map_or(FIXED, |definition| cut.owner[definition.index()]);
                    cut.pinned[operand.index()] |= home != owner || home == FIXED;
                }
                cut.has_effects[id.index()] |= cut.may_touch_memory(function, operation);
            }
        }
        cut
    }

    /// Whether an index is a valid dim or symbol of an affine op depends on how it is computed,
    /// except in the function's body. So what computes one in an inner block is left alone.
    fn fix_affine_operands(&mut self, function: &Function) {
        let mut pending: Vec<ValueId> = Vec::new();
        for operation in
            function.blocks.iter().flat_map(|block| &block.operations).map(|&id| &function[id])
        {
            let takes_any_index = |name: &str| {
                ["scf.", "cf.", "func.", "arith.", "memref.", "tensor.", "vector.", "linalg."]
                    .iter()
                    .any(|dialect| name.starts_with(dialect))
                    || name.ends_with("linearize_index")
            };
            pending.extend(match &operation.kind {
                OperationKind::Opaque(opaque) if !takes_any_index(&opaque.name) => {
                    &operation.operands[..]
                }
                OperationKind::Modelled(operator) if operator.op() == Op::AffineApply => {
                    &operation.operands[operator.attr("map").map().map_or(0, |map| map.dims)..]
                }
                _ => &[],
            });
        }
        let kind = |value: ValueId| function[value].ty.as_ref().map(Type::kind);
        pending.retain(|&value| kind(value) == Some(Kind::Scalar(Scalar::Index)));
        while let Some(value) = pending.pop() {
            // A dim is a symbol only if its memref is made in certain ways.
            let matters = matches!(kind(value), Some(Kind::Scalar(Scalar::Index) | Kind::MemRef));
            let is_inner = function[function[value].block].parent.is_some();
            if let Some(definition) = function[value]
                .definition
                .filter(|&definition| matters && is_inner && self.is_open(definition))
            {
                self.owner[definition.index()] = FIXED;
                pending.extend(&function[definition].operands);
            }
        }
    }

    /// Whether an island may change this operation.
    pub(super) fn is_open(&self, operation: OperationId) -> bool {
        self.owner[operation.index()] != FIXED
    }

    /// Whether this value will be there whatever the islands do.
    pub(super) fn is_pinned(&self, value: ValueId) -> bool {
        self.pinned[value.index()]
    }

    /// Whether a block may use only the outer values that it uses already.
    pub(super) fn is_isolated(&self, block: BlockId) -> bool {
        self.isolated[block.index()]
    }

    pub(super) fn may_touch_memory(&self, function: &Function, id: OperationId) -> bool {
        let operation = &function[id];
        match &operation.kind {
            OperationKind::Modelled(operator) => touches_memory(function, operation, operator),
            OperationKind::Opaque(opaque) => {
                !opaque.pure || operation.blocks().any(|inner| self.has_effects[inner.index()])
            }
        }
    }
}

/// Splits a block into runs of at most `limit` operations, each ending where few values are live.
/// `last_use` is a buffer that the blocks of a function share.
fn stretches(
    function: &Function,
    block: BlockId,
    limit: usize,
    last_use: &mut Vec<Option<(BlockId, u32)>>,
) -> Vec<Range<usize>> {
    let operations = &function[block].operations;
    let mut runs = Vec::new();
    let mut start = 0;
    if operations.len() > limit {
        last_use.resize(function.values.len(), None);
        for (at, &id) in operations.iter().enumerate() {
            function[id]
                .operands
                .iter()
                .for_each(|operand| last_use[operand.index()] = Some((block, at as u32)));
        }
        // How many more values are live after each operation than before it.
        let mut growth = vec![0i32; operations.len()];
        for (at, &id) in operations.iter().enumerate() {
            let uses = function[id].results.iter().filter_map(|result| last_use[result.index()]);
            for (_, last) in uses.filter(|&(user, _)| user == block) {
                growth[at] += 1;
                growth[last as usize] -= 1;
            }
        }
        while operations.len() - start > limit {
            let live = (start + limit / 2..start + limit).scan(0, |live, at| {
                *live += growth[at];
                Some((*live, std::cmp::Reverse(at + 1)))
            });
            let end = live.min().map_or(start + limit, |(_, end)| end.0);
            runs.push(start..end);
            start = end;
        }
    }
    runs.push(start..operations.len());
    runs
}
