//! The ops of a function that matter, in text order.
//!
//! Left out are ops without effect whose results nothing needs, and writes to allocations that
//! nothing reads. A pass may remove those.

use super::spelling::Source;
use crate::ir::{BlockId, Effect, Family, Function, Op, OperationId, Scope, ValueId};
use rustc_hash::{FxHashMap, FxHashSet};

/// A step through a function.
#[derive(Clone, Copy)]
pub enum Event {
    /// A block starts.
    Block(BlockId),
    Modelled(OperationId),
    /// An op of the skeleton. Its blocks follow.
    Carried(OperationId),
    /// The last block of an op is over.
    End(OperationId),
}

/// A function, with what is known of its ops.
pub struct Outline<'a> {
    pub source: &'a Source<'a>,
    pub function: &'a Function,
    pub events: Vec<Event>,
    /// The block of each op.
    homes: Vec<BlockId>,
    /// Whether each op, or one inside it, touches memory.
    touches_memory: Vec<bool>,
    /// The place of each block that matters among all of those.
    ordinals: FxHashMap<BlockId, usize>,
    /// The allocations that something may reach from outside the block that makes them.
    pub shared_allocations: FxHashSet<OperationId>,
}

/// The block of a `memref.alloca_scope` without results. It runs once, where it stands, so its ops
/// count as those of the block around it.
fn inlined_block(function: &Function, id: OperationId) -> Option<BlockId> {
    let operation = &function[id];
    let opaque = operation.opaque().filter(|opaque| &*opaque.name == "memref.alloca_scope")?;
    let [block] = opaque.regions.first()?[..] else { return None };
    let returns_nothing = |&last: &OperationId| {
        !is_named(function, last, &["memref.alloca_scope.return"])
            || function[last].operands.is_empty()
    };
    (operation.results.is_empty() && function[block].operations.last().is_none_or(returns_nothing))
        .then_some(block)
}

fn is_named(function: &Function, id: OperationId, names: &[&str]) -> bool {
    function[id].opaque().is_some_and(|opaque| names.contains(&&*opaque.name))
}

impl<'a> Outline<'a> {
    pub fn new(source: &'a Source<'a>, function: &'a Function) -> Self {
        let mut homes = vec![BlockId(0); function.operations.len()];
        for (block, number) in function.blocks.iter().zip(0..) {
            let scope = block.parent.filter(|&parent| inlined_block(function, parent).is_some());
            let home = scope.map_or(BlockId(number), |scope| homes[scope.index()]);
            block.operations.iter().for_each(|id| homes[id.index()] = home);
        }
        let touches_memory = vec![false; homes.len()];
        let (events, ordinals, shared_allocations) = Default::default();
        let mut outline = Outline {
            source,
            function,
            events,
            homes,
            touches_memory,
            ordinals,
            shared_allocations,
        };
        let allocations = outline.allocations();
        let live = outline.live_ops(&allocations);
        outline.list_events(&live);
        outline.note_memory(&allocations);
        outline
    }

    /// Every op in a block, those of outer blocks first.
    fn ops(&self) -> impl Iterator<Item = OperationId> + use<'a> {
        self.function.blocks.iter().flat_map(|block| block.operations.iter().copied())
    }

    /// The ops that count as those of `block`, in order.
    fn ops_of(&self, block: BlockId) -> impl Iterator<Item = OperationId> + use<'a> {
        let function = self.function;
        let mut open = vec![function[block].operations.iter()];
        std::iter::from_fn(move || {
            loop {
                let Some(&id) = open.last_mut()?.next() else {
                    open.pop();
                    continue;
                };
                match inlined_block(function, id) {
                    Some(inner) => open.push(function[inner].operations.iter()),
                    None => return Some(id),
                }
            }
        })
    }

    fn parent(&self, id: OperationId) -> Option<OperationId> {
        self.function[self.homes[id.index()]].parent
    }

    pub fn operands(&self, id: OperationId) -> impl Iterator<Item = ValueId> + use<'a> {
        let function = self.function;
        function[id].operands.iter().map(|&operand| function.resolve(operand))
    }

    /// The op, unless it stands where it may mean something else, as in a `vector.mask`.
    fn modelled_op(&self, id: OperationId) -> Option<Op> {
        let is_frozen = self.function[self.homes[id.index()]].scope == Scope::Frozen;
        self.function[id].operator().filter(|_| !is_frozen).map(|operator| operator.op())
    }

    fn writes(&self, id: OperationId) -> bool {
        self.function[id]
            .operator()
            .is_some_and(|operator| operator.writes() && operator.op() != Op::ParallelInsertSlice)
    }

    /// Whether an op of the skeleton may itself write memory, or do anything else that shows.
    pub fn is_impure(&self, id: OperationId) -> bool {
        self.function[id].opaque().is_some_and(|opaque| !opaque.pure) || self.writes(id)
    }

    fn base(&self, id: OperationId) -> Option<ValueId> {
        let operation = &self.function[id];
        operation
            .operator()?
            .operand("base", &operation.operands)
            .map(|&base| self.function.resolve(base))
    }

    /// The allocation behind each memref that is known to have one.
    fn allocations(&self) -> FxHashMap<ValueId, OperationId> {
        let mut allocations = FxHashMap::default();
        for id in self.ops() {
            let allocation = match self.modelled_op(id) {
                Some(Op::Alloc | Op::Alloca) => Some(id),
                Some(op) if op.family() == Family::View => {
                    self.operands(id).next().and_then(|source| allocations.get(&source).copied())
                }
                _ => None,
            };
            allocations.extend(self.function[id].results.first().copied().zip(allocation));
        }
        allocations
    }

    fn live_ops(&self, allocations: &FxHashMap<ValueId, OperationId>) -> Vec<bool> {
        let function = self.function;
        // The ops that matter as soon as another does: its terminators, or the writes to it.
        let mut followers: FxHashMap<OperationId, Vec<OperationId>> = FxHashMap::default();
        let mut pending = Vec::new();
        for id in self.ops() {
            let operation = &function[id];
            let runs_blocks =
                |block: BlockId| matches!(function[block].scope, Scope::Once | Scope::Loop);
            let is_control = operation.blocks().next().is_some()
                && operation.blocks().all(runs_blocks)
                || is_named(function, id, &["vector.mask"]);
            let leader = match self.modelled_op(id) {
                Some(_) if self.writes(id) => {
                    self.base(id).and_then(|base| allocations.get(&base).copied())
                }
                _ if self.is_bare_yield(id) || inlined_block(function, id).is_some() => continue,
                _ if self.is_impure(id) => None,
                _ if operation.results.is_empty() && !is_control => self.parent(id),
                _ => continue,
            };
            match leader {
                Some(leader) => followers.entry(leader).or_default().push(id),
                None => pending.push(id),
            }
        }
        let mut live = vec![false; function.operations.len()];
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut live[id.index()], true) {
                pending
                    .extend(self.operands(id).filter_map(|operand| function[operand].definition));
                pending.extend(self.parent(id));
                pending.extend(followers.remove(&id).into_iter().flatten());
            }
        }
        live
    }

    /// Whether the op is a terminator that the custom form may leave out.
    fn is_bare_yield(&self, id: OperationId) -> bool {
        let names = ["scf.yield", "affine.yield", "memref.alloca_scope.return"];
        self.function[id].operands.is_empty() && is_named(self.function, id, &names)
    }

    fn is_constant(&self, id: OperationId) -> bool {
        self.function[id].results.len() == 1 && is_named(self.function, id, &["arith.constant"])
    }

    fn list_events(&mut self, live: &[bool]) {
        let function = self.function;
        let mut pending: Vec<Event> =
            function.body.iter().rev().map(|&block| Event::Block(block)).collect();
        while let Some(event) = pending.pop() {
            self.events.push(event);
            let first_new = pending.len();
            match event {
                Event::Block(block) => {
                    self.ordinals.insert(block, self.ordinals.len());
                    let matters = |id: &OperationId| live[id.index()] && !self.is_constant(*id);
                    pending.extend(self.ops_of(block).filter(matters).map(|id| {
                        match self.modelled_op(id) {
                            Some(_) => Event::Modelled(id),
                            None => Event::Carried(id),
                        }
                    }));
                }
                Event::Carried(id) if function[id].blocks().next().is_some() => {
                    pending.extend(function[id].blocks().map(Event::Block).chain([Event::End(id)]));
                }
                _ => {}
            }
            pending[first_new..].reverse();
        }
    }

    fn note_memory(&mut self, allocations: &FxHashMap<ValueId, OperationId>) {
        let function = self.function;
        let is_memref =
            |value: ValueId| function[value].ty.as_ref().is_some_and(|ty| ty.is_memref());
        for position in (0..self.events.len()).rev() {
            let (Event::Modelled(id) | Event::Carried(id)) = self.events[position] else {
                continue;
            };
            let reads = function[id]
                .operator()
                .is_some_and(|operator| operator.op().effect() == Effect::Reads);
            self.touches_memory[id.index()] |=
                self.is_impure(id) || reads && self.base(id).is_some_and(is_memref);
            if let Some(parent) = self.parent(id) {
                self.touches_memory[parent.index()] |= self.touches_memory[id.index()];
            }
            let used = self.operands(id).filter_map(|operand| allocations.get(&operand));
            let is_outside = |allocation: &&OperationId| {
                self.homes[allocation.index()] != self.homes[id.index()]
                    || self.modelled_op(id).is_none_or(|op| op == Op::Select)
            };
            let shared: Vec<OperationId> = used.filter(is_outside).copied().collect();
            self.shared_allocations.extend(shared);
        }
    }

    pub fn skeleton(&self) -> impl Iterator<Item = Event> {
        self.events.iter().copied().filter(|event| !matches!(event, Event::Modelled(_)))
    }

    /// Each modelled op, with the ordinal of its block.
    pub fn modelled(&self) -> impl Iterator<Item = (usize, OperationId)> {
        self.events.iter().filter_map(|&event| match event {
            Event::Modelled(id) => Some((self.ordinals[&self.homes[id.index()]], id)),
            _ => None,
        })
    }

    /// The ordinals of an op's block and of the blocks around it.
    pub fn blocks_around(&self, id: OperationId) -> impl Iterator<Item = usize> {
        let ops = std::iter::successors(Some(id), |&id| self.parent(id));
        ops.map(|id| self.ordinals[&self.homes[id.index()]])
    }

    /// The constants that are not modelled.
    pub fn constants(&self) -> impl Iterator<Item = OperationId> {
        self.ops().filter(|&id| self.is_constant(id))
    }

    /// Whether memory may be seen or changed at this event, or control arrive from elsewhere.
    pub fn needs_barrier(&self, event: Event) -> bool {
        match event {
            Event::Block(block) => match self.function[block].parent {
                Some(parent) => self.touches_memory[parent.index()],
                None => self.function.body.first() != Some(&block),
            },
            Event::Carried(id) | Event::End(id) => self.touches_memory[id.index()],
            Event::Modelled(_) => false,
        }
    }

    /// The text of an op of the skeleton, in a form that is the same for ops that mean the same.
    pub fn spelling(&self, id: OperationId) -> Option<String> {
        let function = self.function;
        let (operation, opaque) = (&function[id], function[id].opaque()?);
        let only_hands_on =
            matches!(&*opaque.name, "func.return" | "scf.yield" | "affine.yield" | "linalg.yield");
        if only_hands_on {
            return Some(opaque.name.to_string());
        }
        let inner = operation.blocks().flat_map(|block| {
            let ops = function[block].operations.iter().filter_map(|&inner| function[inner].span);
            [function[block].label].into_iter().chain(ops)
        });
        let siblings = match self.parent(id) {
            Some(parent) => function[parent]
                .opaque()?
                .regions
                .iter()
                .find(|region| region.contains(&self.homes[id.index()]))?,
            None => &function.body,
        };
        let successor = |label: &str| {
            siblings
                .iter()
                .position(|&block| self.source.text[function[block].label.range()] == *label)
        };
        self.source.canonical(operation.span?, inner, successor)
    }

    /// An event in words.
    pub fn describe(&self, event: Option<Event>) -> String {
        let op = |id: OperationId| {
            let operation = &self.function[id];
            let name = operation
                .operator()
                .map_or_else(|| operation.opaque().map_or("", |op| &op.name), |op| op.op().name());
            format!(
                "`{name}` on line {}",
                self.source.line(operation.span.unwrap_or(self.function.span))
            )
        };
        match event {
            Some(Event::Modelled(id) | Event::Carried(id)) => op(id),
            Some(Event::End(id)) => format!("the end of {}", op(id)),
            Some(Event::Block(block)) => {
                format!(
                    "a block of {}",
                    self.function[block].parent.map_or("the function".into(), op)
                )
            }
            None => "nothing more".into(),
        }
    }
}
