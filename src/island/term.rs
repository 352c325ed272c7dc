//! An island as a term.
//!
//! The term starts with its context: the outer values that the island uses, and how they were
//! computed, so that rules can look through them.

use super::{Cut, touches_memory};
use crate::ir::{
    Attr, BlockId, Draft, Family, Function, Id, Kind, Node, Op, OperationId, Scope, Term, Type,
    ValueId,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;
use std::ops::Range;

/// How many outer operations any island may look through, beyond two for each of its own.
const FREE_CONTEXT: usize = 64;
/// The most outer operations that an island looks through.
const MAX_CONTEXT: usize = 512;

/// A run of operations of one block, as a term.
pub(crate) struct Island {
    pub block: BlockId,
    pub range: Range<usize>,
    pub term: Term,
    /// How many nodes at the start of the term are context.
    pub context: usize,
    /// For each node: the position in the block of the operation that it comes from, and its value.
    pub sources: Vec<(usize, Option<ValueId>)>,
}

struct Builder<'a> {
    function: &'a Function,
    cut: &'a Cut,
    island: Island,
    nodes: FxHashMap<ValueId, Id>,
    inputs: i64,
}

impl Island {
    pub fn new(function: &Function, cut: &Cut, number: usize) -> Island {
        let (block, range) = cut.islands[number].clone();
        let operations = &function[block].operations[range.clone()];
        let island = Island {
            block,
            range: range.clone(),
            term: Term::default(),
            context: 0,
            sources: Vec::with_capacity(operations.len() + 8),
        };
        let nodes = FxHashMap::with_capacity_and_hasher(operations.len() + 8, Default::default());
        let mut builder = Builder { function, cut, island, nodes, inputs: 0 };
        builder.context(operations);
        builder.island.context = builder.island.sources.len();
        let is_access = |&id: &OperationId| cut.is_open(id) && cut.may_touch_memory(function, id);
        let may_trap = |&id: &OperationId| {
            function[id]
                .operator()
                .is_some_and(|operator| operator.op().effect() == crate::ir::Effect::Traps)
        };
        let is_ordered = operations.iter().any(|id| is_access(id) || may_trap(id));

        for (position, &id) in range.zip(operations) {
            if cut.is_open(id) {
                builder.operation(id, position);
                for &result in function[id].results.iter().filter(|&&result| cut.is_pinned(result))
                {
                    let value = builder.nodes[&result];
                    let output = Draft::new(Op::Output)
                        .operand(value)
                        .node(builder.island.term[value].ty().clone());
                    builder.push(output, position, None);
                }
                continue;
            }
            if is_ordered && cut.may_touch_memory(function, id) {
                let number = Attr::Int((position - builder.island.range.start) as i64);
                builder.push(
                    Draft::new(Op::Barrier).attr(number).node(Type::state()),
                    position,
                    None,
                );
            }
            for &result in function[id].results.iter().filter(|&&result| cut.is_pinned(result)) {
                builder.input(result, None, position);
            }
        }
        builder.island
    }
}

impl Builder<'_> {
    fn push(&mut self, node: Node, position: usize, value: Option<ValueId>) -> Id {
        self.island.sources.push((position, value));
        let id = self.island.term.add(node);
        self.nodes.extend(value.map(|value| (value, id)));
        id
    }

    fn input(&mut self, value: ValueId, definition: Option<Id>, position: usize) {
        if let Some(ty) = &self.function[value].ty {
            self.push(
                Draft::new(Op::Input)
                    .attr(Attr::Int(self.inputs))
                    .operands(definition)
                    .node(ty.clone()),
                position,
                Some(value),
            );
            self.inputs += 1;
        }
    }

    /// Adds a modelled operation whose operands are there.
    fn operation(&mut self, id: OperationId, position: usize) {
        let operation = &self.function[id];
        let Some(operator) = operation.operator() else { return };
        let node = Node {
            operator: operator.clone(),
            operands: operation.operands.iter().map(|operand| self.nodes[operand]).collect(),
        };
        if operator.ty().kind() != Kind::Tuple {
            self.push(node, position, operation.results.first().copied());
            return;
        }
        let tuple = self.push(node, position, None);
        for ((&result, ty), number) in
            operation.results.iter().zip(operator.ty().members()).zip(0..)
        {
            self.push(
                Draft::new(Op::Result).operand(tuple).attr(Attr::Int(number)).node(ty.clone()),
                position,
                Some(result),
            );
        }
    }

    fn context(&mut self, operations: &[OperationId]) {
        let (function, cut, position) = (self.function, self.cut, self.island.range.start);
        let own: FxHashSet<OperationId> = operations.iter().copied().collect();
        let operands =
            operations.iter().filter(|&&id| cut.is_open(id)).flat_map(|&id| &function[id].operands);
        let is_outer = |&value: &ValueId| {
            cut.is_pinned(value) && function[value].definition.is_none_or(|id| !own.contains(&id))
        };
        let outer: Vec<ValueId> = operands.copied().filter(is_outer).collect();

        // Nearest first. A value that its own island may remove is usable only with its definition,
        // so the budget stops only at values that are pinned.
        let mut budget = (FREE_CONTEXT + 2 * operations.len()).min(MAX_CONTEXT);
        let (mut opened, mut leaves) = (FxHashSet::default(), Vec::new());
        let mut queue: VecDeque<ValueId> = outer.iter().copied().collect();
        while let Some(value) = queue.pop_front() {
            let Some(id) = function[value].definition.filter(|id| !opened.contains(id)) else {
                leaves.extend(function[value].definition.is_none().then_some(value));
                continue;
            };
            match self.cone(id, &opened, &mut budget) {
                Some(cone) => {
                    queue.extend(
                        cone.iter()
                            .flat_map(|&id| &function[id].operands)
                            .filter(|&&operand| cut.is_pinned(operand)),
                    );
                    opened.extend(cone);
                }
                None => leaves.push(value),
            }
        }

        // An allocation is known to be distinct only from what precedes it: the function's arguments.
        let is_argument = |value: &ValueId| {
            function[*value].definition.is_none() && function[*value].block == function.body[0]
        };
        let is_opened =
            |value: &ValueId| function[*value].definition.is_some_and(|id| opened.contains(&id));
        leaves.retain(|leaf| !is_opened(leaf));
        let mut allocations: Vec<_> = opened
            .iter()
            .copied()
            .filter(|&id| function[id].operator().is_some_and(super::is_allocation))
            .collect();
        allocations.sort_unstable();
        let arguments = leaves.iter().copied().filter(is_argument);
        let mut pending: Vec<ValueId> = arguments
            .chain(allocations.iter().map(|&id| function[id].results[0]))
            .chain(outer)
            .collect();
        pending.reverse();
        while let Some(&value) = pending.last() {
            let waiting = pending.len();
            if self.nodes.contains_key(&value) {
                pending.pop();
            } else if let Some(id) = function[value].definition.filter(|id| opened.contains(id)) {
                pending.extend(
                    function[id]
                        .operands
                        .iter()
                        .filter(|operand| !self.nodes.contains_key(operand)),
                );
                if pending.len() == waiting {
                    self.operation(id, position);
                    for &result in
                        function[id].results.iter().filter(|&&result| cut.is_pinned(result))
                    {
                        let definition = self.nodes[&result];
                        self.island.sources[usize::from(definition)].1 = None;
                        self.input(result, Some(definition), position);
                    }
                }
            } else {
                self.input(value, None, position);
                pending.pop();
            }
        }
    }

    /// The operations that compute `id`'s results from pinned values, if rules can look through
    /// them all and the budget allows.
    fn cone(
        &self,
        id: OperationId,
        opened: &FxHashSet<OperationId>,
        budget: &mut usize,
    ) -> Option<Vec<OperationId>> {
        let (function, mut cone, mut next) = (self.function, vec![id], 0);
        while let Some(&id) = cone.get(next) {
            let (operation, operator) = (&function[id], function[id].operator()?);
            let is_constant = operator.op().family() == Family::Constant;
            let is_arithmetic =
                operator.op().family() == Family::Elementwise && operator.ty().is_shaped();
            let is_settled = operation
                .results
                .first()
                .is_some_and(|&result| function[function[result].block].scope != Scope::Frozen);
            let visible = is_settled && !self.cut.is_isolated(self.island.block) && !is_arithmetic;
            (is_constant || visible && !touches_memory(function, operation, operator))
                .then_some(())?;
            *budget = budget
                .checked_sub(usize::from(!is_constant) * operation.operands.len().div_ceil(4))?;
            for inner in operation.operands.iter().filter(|&&operand| !self.cut.is_pinned(operand))
            {
                let definition = function[*inner].definition?;
                cone.extend(
                    (!opened.contains(&definition) && !cone.contains(&definition))
                        .then_some(definition),
                );
            }
            next += 1;
        }
        Some(cone)
    }
}
