//! Applies one rule to a term, with no cost model and no extraction in between.
//!
//! Invariant: the new term differs from the old one by what the rule built, and by nothing else.

use super::edit::{pruned, with_outputs};
use crate::ir::{Draft, Effect, Id, Kind, Node, Op, Term, Version};
use crate::rules::{Engine, RuleSet, Settings};
use crate::search::{Loaded, Problem};
use crate::target::{Costs, Target};
use std::collections::BTreeMap;

/// The nodes that one rule may add to one instance.
const MAX_NODES: usize = 2000;
/// The most results of one rule on one instance that are checked.
const MAX_RESULTS: usize = 6;

/// A term, and all else that a rule can ask about.
#[derive(Clone)]
pub(super) struct Instance<'a> {
    pub term: Term,
    pub target: &'a Target,
    pub version: Version,
    /// Whether an identity may look at origins. A spelling always does.
    pub origins: bool,
}

/// One result of a rule.
pub(super) struct Rewrite {
    pub after: Term,
    /// For an equality of values, the pair that shows the other direction. Both sides still run the
    /// matched op, as an e-graph has it only if the input runs it.
    pub reverse: Option<[Term; 2]>,
}

/// The results of a rule on the last op of an instance on which it fires.
pub(super) fn rewrites(rules: &RuleSet, rule: usize, instance: &Instance) -> Vec<Rewrite> {
    let (term, pattern) = (&instance.term, rules.rules()[rule].code().pattern.as_ref());
    let mut costs = Costs::new(instance.target);
    for node in term.nodes() {
        costs.observe(&node.operator, &term.operand_types(node));
    }
    let settings = Settings {
        version: instance.version,
        origins: instance.origins || pattern.is_none(),
        explanations: false,
        nearby: instance.target.search.nearby,
        thorough: instance.target.search.thorough,
        without: None,
    };
    let mut engine = Engine::new(rules, &costs, settings);
    // No rule runs on context.
    let loaded = Loaded::saturate(&mut engine, Problem { term, context: term.nodes().len() }, 0);
    engine.node_limit = MAX_NODES;
    for &operand in term.nodes().iter().flat_map(|node| &node.operands) {
        let class = engine.graph[loaded.nodes[usize::from(operand)]].data.first;
        *engine.uses.entry(class).or_default() += 1;
    }
    let tops = pattern.map(|pattern| pattern.tops());
    for (root, node) in term.iter().rev() {
        let is_top =
            |top: &&crate::rules::trial::OpPattern| top.op.is_none_or(|op| op == node.op());
        if node.op() == Op::Output || tops.as_ref().is_some_and(|tops| !tops.iter().any(is_top)) {
            continue;
        }
        let results = engine.try_rule(rule, loaded.nodes[usize::from(root)]);
        if !results.is_empty() {
            let splicer = Splicer::new(&engine, &loaded, root);
            let results = results.iter().filter(|&&id| splicer.reads_in_time(id));
            return results.take(MAX_RESULTS).map(|&id| splicer.rewrite(id)).collect();
        }
    }
    Vec::new()
}

/// Puts e-nodes in the place of one node of a term.
struct Splicer<'a> {
    graph: &'a crate::graph::EGraph,
    term: &'a Term,
    root: Id,
    /// The e-nodes that the term has up to its root, and where.
    given: BTreeMap<Id, Id>,
}

impl<'a> Splicer<'a> {
    fn new(engine: &'a Engine, loaded: &'a Loaded, root: Id) -> Self {
        let nodes = loaded.nodes.iter().copied().zip(0..);
        let places = nodes.chain(loaded.marks.iter().copied()).map(|(id, at)| (id, Id::from(at)));
        let mut given = BTreeMap::new();
        for (id, at) in places.filter(|&(_, at)| at <= root) {
            given.entry(id).or_insert(at);
        }
        Splicer { graph: &engine.graph, term: loaded.problem.term, root, given }
    }

    fn rewrite(&self, result: Id) -> Rewrite {
        let (after, old_root) = self.splice(result);
        let matched = &self.term[self.root];
        // Memory has one history, and an allocation happens once.
        let refines = |&id: &Id| self.graph.id_to_node(id).op() == Op::Refine;
        let has_reverse = !self.places(result).keys().any(refines)
            && matched.ty().kind() != Kind::State
            && !matches!(matched.op(), Op::Alloc | Op::Alloca);
        let reverse = has_reverse.then(|| {
            [with_outputs(after.clone(), old_root), with_outputs(self.term.clone(), self.root)]
        });
        Rewrite { after: pruned(&after), reverse }
    }

    /// The term in which the users of the root use `result`, and where the root is in it.
    fn splice(&self, result: Id) -> (Term, Id) {
        let (places, last_kept_write) = (self.places(result), self.last_kept_write(result));
        let (mut after, mut moved, mut built) = (Term::default(), Vec::new(), BTreeMap::new());
        let mut old_root = Id::from(0);
        for (at, node) in self.term.iter() {
            let is_replaced = node.operator.writes()
                && last_kept_write.is_some_and(|kept| kept < at && at <= self.root);
            moved.push(match is_replaced {
                true => Id::from(0),
                false => after.add(node.map(|operand| moved[usize::from(operand)])),
            });
            let value = |id: Id, built: &BTreeMap<Id, Id>| match self.given.get(&id) {
                Some(&at) => moved[usize::from(at)],
                None => built[&id],
            };
            for (&id, _) in places.iter().filter(|(_, place)| **place == at) {
                let node = self.graph.id_to_node(id);
                let copy = match node.op() {
                    Op::Refine | Op::Observed => value(node.operands[0], &built),
                    _ => after.add(stateless(node).map(|operand| value(operand, &built))),
                };
                built.insert(id, copy);
            }
            if at == self.root {
                let result = value(result, &built);
                old_root = std::mem::replace(&mut moved[usize::from(at)], result);
            }
        }
        (after, old_root)
    }

    /// The node of the term that each new e-node follows. A read must follow the write that gives
    /// its state at once, so whatever has no effect comes as early as it can.
    fn places(&self, result: Id) -> BTreeMap<Id, Id> {
        let (mut places, mut pending) = (BTreeMap::new(), vec![result]);
        while let Some(id) = pending.pop() {
            if !self.given.contains_key(&id) && places.insert(id, self.root).is_none() {
                pending.extend(&self.graph.id_to_node(id).operands);
            }
        }
        for id in places.keys().copied().collect::<Vec<_>>() {
            let node = self.graph.id_to_node(id);
            let stays = node.operator.writes()
                || node.op().effect() == Effect::Traps
                || matches!(node.op(), Op::Alloc | Op::Alloca);
            let place = |operand| self.given.get(operand).or(places.get(operand)).copied();
            let earliest = node.operands.iter().filter_map(place).max().unwrap_or(Id::from(0));
            places.insert(id, if stays { self.root } else { earliest });
        }
        places
    }

    /// Whether each new read has its operands before the next write. The optimizer drops the others.
    fn reads_in_time(&self, result: Id) -> bool {
        self.places(result).iter().all(|(&id, &place)| {
            let node = self.graph.id_to_node(id);
            let state = node.operand("state").filter(|_| !node.operator.writes());
            state.and_then(|state| self.given.get(&state)).is_none_or(|&since| {
                !self.term.iter().any(|(at, it)| since < at && at <= place && it.operator.writes())
            })
        })
    }

    /// If the result is a state of memory, the place of the given state that it starts from.
    fn last_kept_write(&self, result: Id) -> Option<Id> {
        (self.term[self.root].ty().kind() == Kind::State).then_some(())?;
        let earlier = |&id: &Id| {
            let node = self.graph.id_to_node(id);
            node.operand("state").or(node.operands.first().copied())
        };
        std::iter::successors(Some(result), earlier).find_map(|id| self.given.get(&id).copied())
    }
}

fn stateless(node: &Node) -> Node {
    let fill = |draft: Draft<Id>, field: &crate::ir::Field| match field.name {
        "state" => draft.operands(None),
        _ => draft.copy(&node.operator, &node.operands),
    };
    node.op().fields().iter().fold(Draft::new(node.op()), fill).node(node.ty().clone())
}
