//! Pairs each computed tensor of `after` with one of `before` that has the same elements.
//!
//! A matched pair is *cut*: its elements become unknowns, so that what follows is compared without
//! looking back through it. That keeps the work on a deep model in step with its number of ops.

use super::{Machine, Result};
use crate::ir::{Family, Id, Ints, Node, Op};
use crate::verify::graph::BEFORE;
use crate::verify::recycle;
use rustc_hash::FxHashMap;

/// Values of up to this many elements are compared in full.
const COMPARED_IN_FULL: i64 = 16;
/// How many candidates are tried for one tensor.
const CANDIDATES: usize = 16;
/// Through how many moves two operands are compared by their form.
const ALIKE_MOVES: u32 = 6;

/// What moving elements about leaves unchanged: the longest path of computations that leads to a
/// tensor, and a hash set of the inputs that it starts from.
type Ancestry = (u32, u64);

#[derive(Default)]
pub struct Matching {
    ancestries: FxHashMap<Id, Ancestry>,
    unmatched: FxHashMap<(Ancestry, Ints), Vec<Id>>,
    /// One of each class of named ops whose meaning is not known.
    named: Vec<Id>,
}

fn computes(node: &Node) -> bool {
    let is_arithmetic = |node: &Node| node.op().family() == Family::Elementwise;
    match node.op() {
        Op::LinalgElementwise | Op::LinalgNamed => true,
        Op::Generic => node
            .operator
            .attr("body")
            .body()
            .is_some_and(|body| body.nodes().iter().any(is_arithmetic)),
        _ => is_arithmetic(node),
    }
}

impl Machine<'_> {
    /// Cuts the current node if it is shared or has a twin, and else offers it as one.
    pub(super) fn find_twin(&mut self) -> Result<()> {
        let (id, node) = (self.current, self.node());
        let own = (0, if node.op() == Op::Input { 1 << (usize::from(id) % 64) } else { 0 });
        let is_overwritten = |operand: &&Id| {
            node.op().family() == Family::Move
                && node.op().field("value") != Some(0)
                && node.operand("dest") == Some(**operand)
        };
        let known = &self.state.matching.ancestries;
        let inherited =
            node.operands.iter().filter(|id| !is_overwritten(id)).filter_map(|id| known.get(id));
        let (height, inputs) = inherited.fold(own, |all, one| (all.0.max(one.0), all.1 | one.1));
        let ancestry = (height + u32::from(computes(node)), inputs);
        self.state.matching.ancestries.insert(id, ancestry);
        if !computes(node) {
            return Ok(());
        }
        if self.graph.facts(id).used_by == [true; 2] {
            self.slot_mut(id).cut = Some(id);
            return Ok(());
        }
        let key = (ancestry, self.dims(id));
        let candidates = self.state.matching.unmatched.entry(key.clone()).or_default();
        if self.side == BEFORE {
            candidates.push(id);
            return Ok(());
        }
        for twin in candidates.iter().copied().take(CANDIDATES).collect::<Vec<_>>() {
            if self.are_alike(twin, id, ALIKE_MOVES) || self.agree([twin, id])? {
                self.state
                    .matching
                    .unmatched
                    .entry(key)
                    .or_default()
                    .retain(|&other| other != twin);
                [twin, id].into_iter().for_each(|member| self.slot_mut(member).cut = Some(twin));
                recycle(&mut self.state.computed);
                break;
            }
        }
        Ok(())
    }

    /// Whether two nodes apply one operator to operands that are known to be equal, or that are
    /// made from such by up to `moves` like moves.
    fn are_alike(&self, left: Id, right: Id, moves: u32) -> bool {
        let class = |id: Id| self.slot(id).cut.unwrap_or(id);
        let is_move = |node: &Node| node.op().family() == Family::Move && node.operands.len() <= 2;
        let are_equal = |(&a, &b): (&Id, &Id)| {
            class(a) == class(b)
                || moves > 0 && is_move(&self.graph[a]) && self.are_alike(a, b, moves - 1)
        };
        let (left, right) = (&self.graph[left], &self.graph[right]);
        left.operator == right.operator
            && left.operands.len() == right.operands.len()
            && left.operands.iter().zip(&right.operands).all(are_equal)
    }

    /// Whether two values have one type of element, one shape, and the same elements where sampled.
    fn agree(&mut self, pair: [Id; 2]) -> Result<bool> {
        let [left, right] = pair.map(|id| (self.graph[id].ty().element(), &self.slot(id).dims));
        if left != right || pair[0] == pair[1] {
            return Ok(left == right);
        }
        let limit =
            if self.depth == super::Depth::Exact { super::TABLE_LANES } else { COMPARED_IN_FULL };
        for (nth, position) in self.positions(pair, limit).into_iter().enumerate() {
            let [left, right] = self.element_pair(pair, position, nth)?;
            if left != right {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The first named op that has the current one's attributes, shape and inputs.
    pub(super) fn named_class(&mut self) -> Result<Id> {
        let (id, node) = (self.current, self.node());
        'classes: for class in self.state.matching.named.clone().into_iter().rev() {
            let other = &self.graph[class];
            let is_like = other.operator.attrs() == node.operator.attrs()
                && other.ty().element() == node.ty().element()
                && self.slot(class).dims == self.slot(id).dims;
            if !is_like || self.side == BEFORE && self.depth == super::Depth::Cuts {
                continue;
            }
            // Weights come last, and tell two convolutions apart soonest.
            for (&theirs, &ours) in other.group("inputs").iter().zip(node.group("inputs")).rev() {
                if !self.agree([theirs, ours])? {
                    continue 'classes;
                }
            }
            return Ok(class);
        }
        self.state.matching.named.push(id);
        Ok(id)
    }
}
