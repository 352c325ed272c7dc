//! An e-graph together with the rules that grow it.
//!
//! Rules fire on each node once, as it is added, so a chain is folded link by link against its
//! operand's shortest form and never grows to its square.

use super::ast::{RuleId, RuleKind};
use super::index::mask;
use super::memo::Memo;
use super::observe::Observer;
use super::set::RuleSet;
use super::spell::Goal;
use super::value::Value;
use crate::graph::{self, EGraph, Key, Origins};
use crate::ir::{Attr, Draft, Family, Form, Id, Node, Op, Operator, Type, Version, priced_as};
use crate::origin::Origin;
use crate::origin::address::Access;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::Arc;

/// The most steps of the rule language for one rule on one node.
pub(super) const STEPS_PER_RULE: u32 = 200_000;
/// A class with an origin and this many nodes gains nothing more from pairwise folds.
const CROWDED: usize = 8;

/// The reason for merging two nodes whose operands have merged.
const CONGRUENCE: &str = "congruence";

/// The cost of a node; lower is better.
pub(crate) type Price = i128;

/// What a target thinks of nodes.
pub(crate) trait Market {
    fn price(&self, operator: &Operator, operands: &[&Type]) -> Price;

    /// Whether rules may create such a node.
    fn admits(&self, operator: &Operator, operands: &[&Type]) -> bool;

    /// A number or a switch that the target gives its rules.
    fn parameter(&self, name: &str) -> Option<i64>;
}

/// How an engine searches.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub version: Version,
    pub origins: bool,
    pub explanations: bool,
    /// From how many earlier values, besides its source, a value is spelled.
    pub nearby: usize,
    /// Whether values that are one op from their source are spelled too.
    pub thorough: bool,
    /// A rule to leave out.
    pub without: Option<RuleId>,
}

/// A count that stopped a search before it saturated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Budget {
    /// The nodes that rules may add for each op.
    Nodes,
    /// The steps or the depth of one rule's evaluation.
    Steps,
    /// The ops in an island.
    Island,
    /// The passes over a function.
    Rounds,
}

/// What the input asks of one of its values.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Demand {
    pub uses: u32,
    /// Whether it is needed whatever becomes of the moves around it. Only such values are spelled.
    pub needed: bool,
    /// How many ops another way to compute it could save.
    pub ops: u32,
}

/// What the engine records of each node, by id.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Note {
    pub price: Price,
    /// The rule that made it; none if it was given.
    pub rule: Option<RuleId>,
}

pub(crate) struct Engine<'a> {
    pub graph: EGraph,
    pub notes: Vec<Note>,
    /// The rule behind each merge, in order.
    pub fired: Vec<RuleId>,
    pub stopped: Option<Budget>,
    /// Rules add no node once the graph has this many.
    pub node_limit: usize,
    /// How often the input uses each class, by its oldest node.
    pub uses: FxHashMap<Id, u32>,
    /// Set by the tools that watch the rules or drive them themselves.
    pub observer: Option<Box<Observer>>,
    pub(super) rules: &'a RuleSet,
    pub(super) market: &'a dyn Market,
    pub(super) settings: Settings,
    /// Nodes that rules have not seen yet, and whether a spelling has made pairwise folds needless.
    pub(super) queue: VecDeque<(Id, bool)>,
    /// The given node being added, whose class has no users yet.
    newest: Option<Id>,
    /// Nodes with an operand that has merged into an older class.
    disturbed: Vec<Id>,
    /// Given nodes on which the rules that origins imply have not run.
    waiting: FxHashSet<Id>,
    /// The same for given nodes that have a route.
    bypassing: Vec<Id>,
    /// The variables of the running rules.
    pub(super) stack: Vec<Value>,
    pub(super) running: Running,
    /// The node that rules last ran on, shared by all that name it.
    pub(super) matched: Option<(Id, Arc<Node>)>,
    /// The most ops worth spending on the value being spelled.
    pub(super) longest_route: usize,
    /// The peers of the next goal.
    pub(super) peers: Vec<Id>,
    pub(super) goals: Vec<Goal>,
    pub(super) spelled: FxHashSet<Key>,
    /// Values that are needed anyway, by their first source.
    pub(super) live: FxHashMap<Id, Vec<Id>>,
    pub(super) plans: super::builtins::Plans,
    pub(super) allowed: Memo<bool>,
    prices: Memo<Price>,
    pub(super) accesses: RefCell<FxHashMap<Node, Arc<Access>>>,
}

/// The rule being run.
#[derive(Clone, Copy, Default)]
pub(super) struct Running {
    pub rule: Option<RuleId>,
    /// The matched node; none in a spelling.
    pub node: Option<Id>,
    /// Where its variables start on the stack.
    pub frame: usize,
    /// The nodes from this one on are its own work.
    pub first_new: usize,
    pub steps: u32,
    pub depth: u32,
}

impl<'a> Engine<'a> {
    pub fn new(rules: &'a RuleSet, market: &'a dyn Market, settings: Settings) -> Self {
        let mut graph = EGraph::new(Origins::default());
        graph.analysis.switched_off = !settings.origins;
        if settings.explanations {
            graph = graph.with_explanations_enabled();
        }
        Engine {
            graph,
            notes: Vec::with_capacity(32),
            fired: Vec::new(),
            stopped: None,
            node_limit: usize::MAX,
            uses: FxHashMap::with_capacity_and_hasher(24, Default::default()),
            observer: None,
            rules,
            market,
            settings,
            queue: VecDeque::new(),
            newest: None,
            disturbed: Vec::new(),
            waiting: FxHashSet::default(),
            bypassing: Vec::new(),
            stack: Vec::with_capacity(32),
            running: Running::default(),
            matched: None,
            longest_route: usize::MAX,
            peers: Vec::new(),
            goals: Vec::new(),
            spelled: FxHashSet::default(),
            live: FxHashMap::default(),
            plans: FxHashMap::default(),
            allowed: Memo::default(),
            prices: Memo::default(),
            accesses: RefCell::default(),
        }
    }

    /// Adds a node of the input without running rules on it. Its id is returned, not its class's.
    pub fn insert(&mut self, node: Node) -> Id {
        let id = match self.keeps_forms_apart() {
            true => self.add_apart(node),
            false => self.graph.add_uncanonical(node),
        };
        for new in self.notes.len()..self.graph.nodes().len() {
            let (operator, operands) = self.priced_as(new.into());
            let types = self.types(operands);
            let price = self.prices.get(operator, &types, || self.market.price(operator, &types));
            drop(types);
            self.notes.push(Note { price, rule: self.running.rule });
        }
        id
    }

    /// The op whose price a node has.
    pub fn priced_as(&self, id: Id) -> Form<'_, Id> {
        let graph = &self.graph;
        let forms = |class: Id| {
            let oldest = graph.id_to_node(graph[class].data.first);
            std::iter::once(oldest).chain(graph[class].iter()).map(Node::form)
        };
        priced_as(graph.id_to_node(id).form(), forms, |a, b| graph.find(a) == graph.find(b))
    }

    /// Adds a node of the input, and all that follows from it.
    pub fn saturate(&mut self, node: Node, demand: Demand) -> Id {
        let known = self.notes.len();
        let id = self.insert(node);
        self.count_uses(id, demand.uses);
        if let Some(held) = self.observer.as_mut().and_then(|observer| observer.held.as_mut()) {
            held.push((id, demand));
            return id;
        }
        let had_origin = self.graph[id].data.origin.is_some();
        // Where layouts stop composing, the value before is needed as it is.
        if let Some(&Origin::Strided(source, _)) = self.graph[id].data.origin.as_deref() {
            self.spell_class(source);
        }
        let is_worth_spelling = self.limit_routes(id, demand);
        let routed = is_worth_spelling && self.spell_class(id);
        self.longest_route = usize::MAX;
        if self.notes.len() > known && usize::from(id) >= known {
            // Folding the moves that lead here is needless if a route bypasses them.
            let may_wait = had_origin && !demand.needed && self.is_lean();
            if may_wait {
                self.waiting.insert(id);
            } else if !routed {
                self.fire_waiting(id);
            } else if !self.is_one_op_from_source(id) {
                self.bypassing.push(id);
            }
            self.newest = Some(id);
            self.fire(id, routed || may_wait);
            self.newest = None;
        }
        let got_origin = !had_origin && self.graph[id].data.origin.is_some();
        if got_origin && (!self.is_lean() || is_worth_spelling && self.type_of(id).is_tensor()) {
            self.spell_class(id);
        }
        self.drain();
        id
    }

    pub fn count_uses(&mut self, value: Id, uses: u32) {
        *self.uses.entry(self.graph[value].data.first).or_default() += uses;
    }

    /// Sets how many ops are worth spending on a value. False if it is not worth spelling at all.
    pub fn limit_routes(&mut self, value: Id, demand: Demand) -> bool {
        // What a tensor op costs has little to do with how many there are.
        let counts_ops = self.is_lean() && !self.type_of(value).is_tensor();
        let saved = if demand.needed { demand.ops as usize } else { 0 };
        self.longest_route = match saved {
            _ if !counts_ops => usize::MAX,
            // Of two ops, the one that drops lanes is better first.
            2 => 2,
            _ => saved.saturating_sub(1),
        };
        // A route to the end of a chain of tensors may need reshapes that one to its middle does not.
        let is_any_tensor = !self.is_lean() && self.type_of(value).is_tensor();
        // Constants are moved without any op.
        let is_constant = || {
            let source = self.graph[value].data.origin.as_ref().and_then(|it| it.first_source());
            source.is_some_and(|it| self.graph.id_to_node(it).op().family() == Family::Constant)
        };
        (demand.needed || is_any_tensor) && (self.longest_route > 0 || is_constant())
    }

    /// Runs the folds that routes were to make needless. False if they find nothing.
    pub fn catch_up(&mut self) -> bool {
        let mut skipped = std::mem::take(&mut self.bypassing);
        skipped.extend(self.waiting.drain());
        skipped.sort_unstable();
        let known = (self.notes.len(), self.fired.len());
        for id in skipped {
            self.fire(id, false);
            self.drain();
        }
        known != (self.notes.len(), self.fired.len())
    }

    /// Runs the rules on the waiting nodes that `user` depends on, oldest first.
    fn fire_waiting(&mut self, user: Id) {
        let (mut found, mut next) = (SmallVec::<[Id; 8]>::from_slice(&[user]), 0);
        while let Some(&id) = found.get(next).filter(|_| !self.waiting.is_empty()) {
            let operands = self.graph.id_to_node(id).operands.iter();
            found.extend(operands.filter(|operand| self.waiting.remove(operand)).copied());
            next += 1;
        }
        found[1..].sort_unstable();
        for &id in &found[1..] {
            self.fire(id, false);
            self.drain();
        }
    }

    /// Runs the rules on every node that they have not seen.
    ///
    /// Congruence is kept up node by node, as egg's `rebuild` walks every class and its first call
    /// spends a millisecond on calibrating a clock. What this misses, the next round finds.
    pub fn drain(&mut self) {
        loop {
            if let Some(user) = self.disturbed.pop() {
                let twin = self.graph.lookup(self.graph.id_to_node(user).clone());
                twin.map(|twin| self.merge(twin, user, CONGRUENCE));
                self.queue.push_back((user, false));
            } else if let Some((node, routed)) = self.queue.pop_front() {
                self.fire(node, routed);
            } else {
                return;
            }
        }
    }

    /// Merges two classes, and lets rules see the users of the newer one again.
    pub fn merge(&mut self, a: Id, b: Id, reason: &str) -> bool {
        let (of_a, of_b) = (&self.graph[a], &self.graph[b]);
        if of_a.id == of_b.id || of_a.data.ty != of_b.data.ty {
            return false;
        }
        if self.keeps_forms_apart() && self.running.rule.is_some() {
            self.offer(a, b, self.running.rule);
            return true;
        }
        let newer = if of_a.data.first < of_b.data.first { of_b } else { of_a };
        self.disturbed.extend(newer.parents());
        graph::unite(&mut self.graph, a, b, reason)
    }

    pub fn parameter(&self, name: &str) -> Option<i64> {
        self.market.parameter(name)
    }

    /// Whether nodes wait for a driver that runs the rules itself.
    pub fn holds_nodes(&self) -> bool {
        self.observer.as_ref().is_some_and(|observer| observer.held.is_some())
    }

    pub fn types(&self, classes: &[Id]) -> SmallVec<[&Type; 4]> {
        let mut types = SmallVec::new();
        classes.iter().for_each(|&class| types.push(self.type_of(class)));
        types
    }

    pub fn type_of(&self, class: Id) -> &Type {
        self.graph.id_to_node(class).ty()
    }

    /// Adds a node for the running rule, if it is allowed.
    pub(super) fn add(&mut self, node: Node) -> Option<Id> {
        self.allows(&node.operator, &self.types(&node.operands)).then_some(())?;
        self.add_allowed(node, true)
    }

    /// As `add`, for a node that is allowed. Its origin is worked out only if `tracked`.
    pub(super) fn add_allowed(&mut self, node: Node, tracked: bool) -> Option<Id> {
        let known = self.notes.len();
        if known >= self.node_limit {
            self.stopped = Some(Budget::Nodes);
            return self.graph.lookup(node);
        }
        self.graph.analysis.switched_off |= !tracked;
        let id = self.insert(node);
        self.graph.analysis.switched_off = !self.settings.origins;
        if self.notes.len() > known {
            self.queue.push_back((id, !self.goals.is_empty()));
        }
        Some(id)
    }

    /// A stand-in for a value of which `better` is a refinement.
    pub(super) fn refine(&mut self, better: Id) -> Option<Id> {
        let number = Attr::Int(self.notes.len() as i64);
        let node =
            Draft::new(Op::Refine).operand(better).attr(number).node(self.type_of(better).clone());
        self.add_allowed(node, false)
    }

    /// Whether `class` has a stand-in that is `better`, or is `better` itself.
    pub(super) fn is_refined_by(&self, class: Id, better: Id) -> bool {
        let better = self.graph.find(better);
        let stands_in =
            |node: &Node| node.op() == Op::Refine && self.graph.find(node.operands[0]) == better;
        self.graph.find(class) == better || self.graph[class].iter().any(stands_in)
    }

    pub(super) fn fire(&mut self, id: Id, routed: bool) {
        let (rules, node) = (self.rules, self.graph.id_to_node(id));
        let candidates = rules.rooted_at(node.op());
        if candidates.is_empty() {
            return;
        }
        let (mut operand_ops, mut is_opaque) = (0, false);
        for operand in node.operands.iter().map(|&operand| &self.graph[operand]) {
            for member in operand.iter().take(4 * CROWDED) {
                operand_ops |= mask(member.op());
                // Origins stop at a move that is too large or too dynamic for them.
                is_opaque |= operand.data.origin.is_none()
                    && member.op().family() == Family::Move
                    && operand.len() < CROWDED;
            }
        }
        let class = &self.graph[id];
        let was_known = class.data.first != id && self.notes[usize::from(id)].rule.is_none();
        let settled = routed
            || self.settings.origins && was_known
            || class.data.origin.is_some() && class.len() >= CROWDED;
        // A rule that looks at no operand only says the same move in another way.
        let is_tracked = self.is_lean() && class.data.origin.is_some();
        for entry in candidates {
            let runs = match entry.operand_ops {
                0 => !(entry.implied && is_tracked),
                ops => ops & operand_ops != 0 && !(entry.implied && settled && !is_opaque),
            };
            if runs {
                self.run(entry.rule, Some(id));
            }
        }
    }

    /// Whether only forms are looked for that have no more ops than they could replace.
    pub(super) fn is_lean(&self) -> bool {
        self.settings.nearby == 0 && !self.settings.thorough
    }

    /// Takes a result of the running identity.
    pub(super) fn conclude(&mut self, matched: Id, mut result: Id) -> Option<()> {
        let (rule_id, rules) = (self.running.rule?, self.rules);
        let rule = &rules.rules()[rule_id];
        (self.type_of(matched) == self.type_of(result)).then_some(())?;
        if rule.kind == RuleKind::Refinement {
            (!self.is_refined_by(matched, result)).then_some(())?;
            result = self.refine(result)?;
        }
        // A new source that turns out to be a rearrangement is tracked as that from here on.
        let class = &self.graph[matched];
        let unused = self.newest == Some(class.data.first)
            && class.data.origin.is_none()
            && class.parents().len() == 0;
        let origin = self.graph[result].data.origin.clone().filter(|_| unused);
        let merged = self.merge(matched, result, &rule.name);
        if merged && origin.is_some() && self.graph[matched].data.first == matched {
            self.graph[matched].data.origin = origin;
        }
        self.fired
            .extend((merged || usize::from(result) >= self.running.first_new).then_some(rule_id));
        Some(())
    }
}
