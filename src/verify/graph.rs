//! Two terms as one graph, in which what they have in common is stored once.
//!
//! Invariant: a node that both sides use has the same value on both. So a node that reads memory
//! is shared only if the same writes came before it. Nodes that feed no output or write are left out.

use super::recycle;
use crate::ir::{AffineExpr, AffineOp, DYNAMIC, Effect, Family, Id, Kind, Node, Op, Term, Type};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::hash::BuildHasher;

/// The positions of the two terms in every pair of things.
pub const BEFORE: usize = 0;
pub const AFTER: usize = 1;

/// The nodes of two terms.
#[derive(Default)]
pub struct Graph {
    nodes: Vec<Node>,
    facts: Vec<Facts>,
    pub sides: [Side; 2],
    /// The allocation of each site.
    allocations: FxHashMap<i64, Allocation>,
    inputs: FxHashMap<i64, Id>,
    by_hash: FxHashMap<u64, Id>,
    marks: [Vec<Mark>; 2],
    renaming: Vec<Id>,
}

/// One term's way through the graph.
#[derive(Default)]
pub struct Side {
    /// Its nodes, in the order in which they run.
    pub steps: Vec<Id>,
    pub outputs: Vec<Id>,
    /// Its barriers and writes.
    pub effects: Vec<Id>,
    /// The values that [`Stores::Apart`] took out of the writes.
    pub stored: Vec<Id>,
    pub barriers: u32,
}

/// What becomes of the value that a write stores.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stores {
    Whole,
    /// It is compared like an output, and the write counts only by its place. If both sides then
    /// have the same writes, induction shows that they read the same values too.
    Apart,
}

/// Which shared values are taken as unknowns. That can confirm a change, but not refute it.
#[derive(Clone, Copy)]
pub enum Hide {
    Nothing,
    /// Indices that are computed from other integers. A size that is put together from two
    /// halves, say, is huge for most inputs and hard to steer.
    IndexSources,
    /// Values of fixed shape that depend on sizes, indices or memory.
    Dynamic,
}

/// What is known of a node.
#[derive(Clone, Copy, Default)]
pub struct Facts {
    pub used_by: [bool; 2],
    /// Whether it feeds something that has to be compared.
    pub wanted: bool,
    /// Whether it is taken as an unknown.
    pub hidden: bool,
    /// The last write before it, if it touches memory.
    state: Option<Id>,
}

/// An `alloc` or `alloca`, on either side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allocation {
    pub first: Id,
    /// Whether anything outside the term can reach it.
    pub escapes: bool,
    /// How many barriers come before it; none if it was made outside the term.
    pub born: Option<u32>,
    last_side: usize,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    live: bool,
    /// Part of an input's definition: it has run before the term does.
    context: bool,
    escapes: bool,
    reads: bool,
}

impl Graph {
    /// Replaces the contents by these terms. The error says why they cannot be compared.
    pub fn build(&mut self, terms: [&Term; 2], stores: Stores) -> Result<(), String> {
        self.nodes.clear();
        self.facts.clear();
        self.allocations.clear();
        recycle(&mut self.inputs);
        recycle(&mut self.by_hash);
        let mut marks = std::mem::take(&mut self.marks);
        mark(terms[AFTER], &FxHashSet::default(), &mut marks[AFTER]);
        let is_used_input = |(node, mark): (&Node, &Mark)| {
            (mark.live && node.op() == Op::Input).then(|| number(node, "number"))
        };
        let has_definition = |node: &Node| node.op() == Op::Input && !node.operands.is_empty();
        let used = match terms[BEFORE].nodes().iter().any(has_definition) {
            true => {
                terms[AFTER].nodes().iter().zip(&marks[AFTER]).filter_map(is_used_input).collect()
            }
            false => FxHashSet::default(),
        };
        mark(terms[BEFORE], &used, &mut marks[BEFORE]);
        let added =
            [BEFORE, AFTER].map(|side| self.add_term(side, terms[side], &marks[side], stores));
        self.marks = marks;
        added.into_iter().collect::<Result<(), _>>()?;

        let [before, after] = &self.sides;
        if before.outputs.len() != after.outputs.len() || before.barriers != after.barriers {
            return Err("the sides do not have the same number of outputs and barriers".into());
        }
        match self.output_pairs().find(|&[a, b]| self[a].ty() != self[b].ty()) {
            Some([a, b]) => {
                Err(format!("an output of type {} became {}", self[a].ty(), self[b].ty()))
            }
            None => Ok(()),
        }
    }

    fn add_term(
        &mut self,
        side: usize,
        term: &Term,
        marks: &[Mark],
        stores: Stores,
    ) -> Result<(), String> {
        let Side { steps, outputs, effects, stored, barriers } = &mut self.sides[side];
        [steps, outputs, effects, stored].into_iter().for_each(Vec::clear);
        *barriers = 0;
        self.renaming.clear();
        self.renaming.resize(marks.len(), Id::from(0));
        for (position, (original, mark)) in term.nodes().iter().zip(marks).enumerate() {
            if !mark.live {
                continue;
            }
            let renamed = |operand: Id| self.renaming[usize::from(operand)];
            let id = match original.op() {
                Op::Output => {
                    self.sides[side].outputs.push(renamed(original.operands[0]));
                    continue;
                }
                Op::Refine | Op::Observed => renamed(original.operands[0]),
                Op::Input => {
                    let definition = definition(original, marks).map(renamed);
                    self.add_input(original, definition)?
                }
                _ => {
                    let touches_memory = mark.reads && term.reads(original);
                    self.add_op(side, original.map(renamed), touches_memory, stores)
                }
            };
            self.renaming[position] = id;
            if matches!(original.op(), Op::Alloc | Op::Alloca) {
                self.add_allocation(side, id, mark)?;
            }
            for user in [BEFORE, AFTER] {
                let used = &mut self.facts[usize::from(id)].used_by[user];
                if (user == side || user < side && mark.context) && !std::mem::replace(used, true) {
                    self.sides[user].steps.push(id);
                }
            }
        }
        Ok(())
    }

    fn add_input(&mut self, input: &Node, definition: Option<Id>) -> Result<Id, String> {
        let number = number(input, "number");
        let id = self.inputs.get(&number).copied().or(definition).unwrap_or_else(|| {
            self.push(Node { operator: input.operator.clone(), operands: Default::default() }, None)
        });
        self.inputs.insert(number, id);
        match self[id].ty() == input.ty() {
            true => Ok(id),
            false => Err(format!("input {number} is both {} and {}", self[id].ty(), input.ty())),
        }
    }

    fn add_op(&mut self, side: usize, mut node: Node, reads: bool, stores: Stores) -> Id {
        node = self.as_constant(&node).unwrap_or(node);
        let is_effect = is_effect(&node);
        let state = self.sides[side].effects.last().copied().filter(|_| is_effect || reads);
        if is_effect && stores == Stores::Apart && node.op().field("value") == Some(0) {
            self.sides[side].stored.push(node.operands[0]);
            node.operands[0] = node.operands[1];
        }
        self.sides[side].barriers += u32::from(node.op() == Op::Barrier);
        let hash = FxBuildHasher.hash_one((&node, state));
        let known = *self.by_hash.entry(hash).or_insert(Id::from(self.nodes.len()));
        let is_same = self.nodes.get(usize::from(known)) == Some(&node);
        let id = if is_same && self.facts(known).state == state {
            known
        } else {
            self.push(node, state)
        };
        if is_effect {
            self.sides[side].effects.push(id);
        }
        id
    }

    /// The constant that an affine map gives for constants. The sides then share its users, which
    /// need not be run.
    fn as_constant(&self, node: &Node) -> Option<Node> {
        let map = (node.op() == Op::AffineApply).then(|| node.operator.attr("map").map())??;
        let constant = |&id: &Id| self[id].operator.ints("bits").first().copied();
        let point: Vec<i64> = node.operands.iter().map(constant).collect::<Option<_>>()?;
        Some(Node::constant(&[value_at(map.results.first()?, &point)?], Type::index()))
    }

    fn add_allocation(&mut self, side: usize, id: Id, mark: &Mark) -> Result<(), String> {
        let site = number(&self[id], "site");
        let born = (!mark.context).then_some(self.sides[side].barriers);
        let escapes = mark.escapes || mark.context;
        let fresh = Allocation { first: id, escapes, born, last_side: side };
        let Some(known) = self.allocations.insert(site, fresh) else { return Ok(()) };
        let [old, new] = [known.first, id].map(|id| &self[id].operator);
        if known.last_side == side {
            return Err("an allocation is made twice".into());
        }
        if (old.op(), old.attr("hints")) != (new.op(), new.attr("hints")) {
            return Err("an allocation changed its kind or alignment".into());
        }
        let escapes = escapes || known.escapes;
        self.allocations.insert(site, Allocation { escapes, last_side: side, ..known });
        Ok(())
    }

    fn push(&mut self, node: Node, state: Option<Id>) -> Id {
        self.nodes.push(node);
        self.facts.push(Facts { state, ..Facts::default() });
        Id::from(self.nodes.len() - 1)
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn facts(&self, id: Id) -> Facts {
        self.facts[usize::from(id)]
    }

    pub fn allocation(&self, id: Id) -> Option<Allocation> {
        self.allocations.get(&self[id].operator.attr("site").int()?).copied()
    }

    pub fn output_pairs(&self) -> impl Iterator<Item = [Id; 2]> {
        let [before, after] = &self.sides;
        before.outputs.iter().zip(&after.outputs).map(|(&a, &b)| [a, b])
    }

    pub fn stored_pairs(&self) -> impl Iterator<Item = [Id; 2]> {
        let [before, after] = &self.sides;
        before.stored.iter().zip(&after.stored).map(|(&a, &b)| [a, b])
    }

    pub fn has_same_effects(&self) -> bool {
        self.sides[BEFORE].effects == self.sides[AFTER].effects
    }

    /// Whether the node reads or writes memory, or marks a place in its order.
    pub fn touches_memory(&self, id: Id) -> bool {
        let node = &self[id];
        is_effect(node)
            || node.op().effect() == Effect::Reads
                && node.operand("base").is_some_and(|base| self[base].ty().is_memref())
    }

    /// Marks as wanted what feeds the roots. It stops at the shared nodes that it is to `hide`,
    /// and says whether there were any.
    pub fn want(&mut self, roots: &[Id], hide: Hide) -> bool {
        self.facts.iter_mut().for_each(|facts| (facts.wanted, facts.hidden) = (false, false));
        roots.iter().for_each(|&root| self.facts[usize::from(root)].wanted = true);
        let mut any_hidden = false;
        for position in (0..self.nodes.len()).rev() {
            let (facts, node) = (self.facts[position], &self.nodes[position]);
            let hides = || match hide {
                Hide::Nothing => false,
                Hide::IndexSources => self.is_index_source(node),
                Hide::Dynamic => self.needs_instance(node),
            };
            if facts.wanted && facts.used_by == [true; 2] && hides() {
                (self.facts[position].hidden, any_hidden) = (true, true);
            } else if facts.wanted {
                node.operands.iter().for_each(|&id| self.facts[usize::from(id)].wanted = true);
            }
        }
        any_hidden
    }

    fn is_index_source(&self, node: &Node) -> bool {
        matches!(node.op(), Op::IndexCast | Op::IndexCastUI)
            && *node.ty() == Type::index()
            && !matches!(self[node.operands[0]].op(), Op::Input | Op::Constant)
    }

    fn needs_instance(&self, node: &Node) -> bool {
        let is_dynamic = |id: &Id| self[*id].ty().is_memref() || self[*id].ty().count().is_none();
        let has_mixed_operands = || {
            node.op().family() == Family::Move
                && node.operator.attrs().iter().any(|attr| attr.ints().contains(&DYNAMIC))
        };
        let is_data = matches!(node.ty().kind(), Kind::Scalar(_) | Kind::Vector | Kind::Tensor);
        is_data
            && node.ty().count().is_some()
            && (node.op().family() == Family::Access
                || node.op() == Op::TensorExtract
                || node.operands.iter().any(is_dynamic)
                || has_mixed_operands())
    }
}

impl std::ops::Index<Id> for Graph {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.nodes[usize::from(id)]
    }
}

pub fn number(node: &Node, field: &str) -> i64 {
    node.operator.attr(field).int().unwrap_or(0)
}

fn value_at(expr: &AffineExpr, point: &[i64]) -> Option<i64> {
    match expr {
        AffineExpr::Dim(dim) => point.get(*dim).copied(),
        AffineExpr::Symbol(_) => None,
        AffineExpr::Constant(value) => Some(*value),
        AffineExpr::Binary(op, sides) => {
            let (left, right) = (value_at(&sides[0], point)?, value_at(&sides[1], point)?);
            match op {
                AffineOp::Add => left.checked_add(right),
                AffineOp::Mul => left.checked_mul(right),
                _ if right <= 0 => None,
                AffineOp::Mod => Some(left.rem_euclid(right)),
                AffineOp::FloorDiv => Some(left.div_euclid(right)),
                AffineOp::CeilDiv => {
                    Some(left.div_euclid(right) + i64::from(left.rem_euclid(right) > 0))
                }
            }
        }
    }
}

fn is_effect(node: &Node) -> bool {
    node.operator.writes() || matches!(node.op(), Op::Barrier | Op::ParallelInsertSlice)
}

/// What an input equals. A load outside the term saw other memory, so it says nothing here.
fn definition(input: &Node, marks: &[Mark]) -> Option<Id> {
    input.operands.first().copied().filter(|&id| !marks[usize::from(id)].reads)
}

/// Finds the nodes that feed an output, an effect or one of the `used` inputs.
fn mark(term: &Term, used: &FxHashSet<i64>, marks: &mut Vec<Mark>) {
    marks.clear();
    for node in term.nodes() {
        let inherits = || node.operands.iter().any(|&id| marks[usize::from(id)].reads);
        let reads = node.op() != Op::Input && (inherits() || term.reads(node));
        marks.push(Mark { reads, ..Mark::default() });
    }
    for (position, node) in term.nodes().iter().enumerate().rev() {
        let is_input = node.op() == Op::Input;
        marks[position].live |= match node.op() {
            // A buffer keeps its place among the allocations, which says what it may alias.
            Op::Input if node.operands.is_empty() => node.ty().is_memref(),
            Op::Input => used.contains(&number(node, "number")),
            op => op == Op::Output || is_effect(node),
        };
        let mark = marks[position];
        if !mark.live || is_input && definition(node, marks).is_none() {
            continue;
        }
        let hands_on = node.ty().is_memref() || node.ty().kind() == Kind::Tuple;
        let escapes = node.op() == Op::Output && hands_on
            || mark.escapes && (hands_on || node.op() == Op::Result);
        for (field, &operand) in node.operands.iter().enumerate() {
            let used = &mut marks[usize::from(operand)];
            used.live = true;
            used.context |= mark.context || is_input;
            // `memref.reshape` only reads its second operand.
            used.escapes |= escapes && (field == 0 || node.op() != Op::Reshape);
        }
    }
}
