//! Watching the rules, and driving them from outside.
//!
//! Invariant: an engine without an observer pays one test at each hook. An observer that only
//! counts does not change what the engine finds.

use super::ast::RuleId;
use super::diagnose::Finding;
use super::engine::Engine;
use crate::graph::{self, Key};
use crate::ir::{Id, Node, Operator, Type};
use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// What an engine records beyond its graph, and what it holds back.
#[derive(Default)]
pub(crate) struct Observer {
    /// If set, rules do not run on given nodes. Those are listed here, each with whether it is
    /// needed whatever becomes of its users.
    pub held: Option<Vec<(Id, super::Demand)>>,
    /// If set, results are listed here instead of being merged.
    offers: Option<Vec<Offer>>,
    /// If set, no other rules run.
    only: Option<Range<RuleId>>,
    /// A spelling that is examined when its turn comes, and how far it got.
    pub(super) examined: Option<RuleId>,
    pub(super) finding: Option<Finding>,
    /// By rule; rules past the end have not run.
    pub tallies: Vec<Tally>,
    /// The time of the rules that the running one has called.
    nested: Duration,
    /// The last op that a rule was not allowed to build, and its operands' types.
    pub(super) refused: RefCell<Option<(Operator, Vec<Type>)>>,
}

/// A value that may replace another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Offer {
    pub old: Id,
    pub new: Id,
    /// None if they have the same origin.
    pub rule: Option<RuleId>,
}

/// The work of one rule.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub tries: u64,
    /// How often its pattern and all its clauses held.
    pub matches: u64,
    pub time: Duration,
}

impl Observer {
    /// Keeps each node in a class of its own. Rules run only in [`Engine::offers`].
    pub fn one_form() -> Box<Observer> {
        Box::new(Observer { held: Some(Vec::new()), offers: Some(Vec::new()), ..Self::default() })
    }

    /// Rules run only in [`Engine::iterate`].
    pub fn stepwise() -> Box<Observer> {
        Box::new(Observer { held: Some(Vec::new()), ..Self::default() })
    }

    pub(super) fn tally(&mut self, rule: RuleId) -> &mut Tally {
        self.tallies.resize(self.tallies.len().max(rule + 1), Tally::default());
        &mut self.tallies[rule]
    }

    #[cold]
    pub(super) fn note_refusal(&self, operator: &Operator, operands: &[&Type]) {
        self.refused.replace(Some((operator.clone(), operands.iter().copied().cloned().collect())));
    }
}

impl Engine<'_> {
    /// What the rules can put in the place of a node, and of the parts that they build for it.
    /// The observer must be [`Observer::one_form`].
    pub fn offers(&mut self, id: Id) -> Vec<Offer> {
        self.watch().offers = Some(Vec::new());
        if let Some(key) = self.key_of(id) {
            graph::lookup(&self.graph, &key)
                .into_iter()
                .for_each(|twin| self.offer(id, twin, None));
            // Its parts keep the forms that the driver has picked for them.
            self.spelled.remove(&key);
            self.spell_unlisted(id);
        }
        self.fire(id, false);
        self.queue.clear();
        self.watch().offers.replace(Vec::new()).unwrap_or_default()
    }

    /// Runs some rules once on every node that is there, and spells the given values.
    pub fn iterate(&mut self, rules: Range<RuleId>, spelled: &[Id]) {
        self.watch().only = Some(rules);
        let nodes = self.notes.len();
        spelled.iter().for_each(|&id| self.spell_again(id));
        (0..nodes).for_each(|id| self.fire(id.into(), false));
        self.queue.clear();
        self.graph.rebuild();
    }

    /// Lets spellings start from a value.
    pub fn add_nearby(&mut self, id: Id) {
        let first = self.graph[id].data.first;
        self.nearby(id).into_iter().for_each(|nearby| nearby.push(first));
    }

    /// Takes back [`Engine::add_nearby`], if this was the last value of its source.
    pub fn remove_nearby(&mut self, id: Id) {
        let first = self.graph[id].data.first;
        self.nearby(id).and_then(|nearby| nearby.pop_if(|last| *last == first));
    }

    fn nearby(&mut self, id: Id) -> Option<&mut Vec<Id>> {
        let source = self.graph[id].data.origin.as_ref()?.first_source()?;
        Some(self.live.entry(source).or_default())
    }

    /// Spells a class as if nothing had been spelled yet.
    pub(super) fn spell_again(&mut self, id: Id) {
        self.spelled.clear();
        self.spell_unlisted(id);
    }

    /// Spells a class, but lets no later spelling start from it.
    fn spell_unlisted(&mut self, id: Id) {
        let known = self.nearby(id).map_or(0, |nearby| nearby.len());
        self.spell_class(id);
        self.nearby(id).into_iter().for_each(|nearby| nearby.truncate(known));
    }

    pub(super) fn watch(&mut self) -> &mut Observer {
        self.observer.get_or_insert_default()
    }

    #[inline]
    pub(super) fn keeps_forms_apart(&self) -> bool {
        self.observer.as_ref().is_some_and(|observer| observer.offers.is_some())
    }

    #[cold]
    pub(super) fn offer(&mut self, old: Id, new: Id, rule: Option<RuleId>) {
        self.watch().offers.get_or_insert_default().push(Offer { old, new, rule });
    }

    /// Adds a node with its origin, and offers a class of equal origin instead of merging with it.
    #[cold]
    pub(super) fn add_apart(&mut self, node: Node) -> Id {
        let untracked = std::mem::replace(&mut self.graph.analysis.switched_off, true);
        let id = self.graph.add_uncanonical(node);
        self.graph.analysis.switched_off = untracked;
        if !untracked && usize::from(id) >= self.notes.len() {
            let origin = graph::origin_of(&self.graph, self.graph.id_to_node(id), true);
            self.graph[id].data.origin = origin.map(Arc::new);
            let twin = self.key_of(id).and_then(|key| graph::register(&mut self.graph, key, id));
            twin.into_iter().for_each(|twin| self.offer(id, twin, None));
        }
        id
    }

    fn key_of(&self, id: Id) -> Option<Key> {
        let facts = &self.graph[id].data;
        Some(Key::new(facts.ty.clone(), facts.origin.clone()?))
    }

    #[cold]
    pub(super) fn apply_observed(&mut self, rule: RuleId, node: Option<Id>) {
        if self.watch().only.as_ref().is_some_and(|only| !only.contains(&rule)) {
            return;
        } else if self.watch().examined == Some(rule) && self.goals.len() == 1 {
            self.watch().finding = self.examine(rule, None);
            return;
        } else if self.keeps_forms_apart() {
            // The greedy driver is timed against saturation, so it must not pay for a clock.
            return self.apply(rule, node);
        }
        let (earlier, start) = (std::mem::take(&mut self.watch().nested), Instant::now());
        self.apply(rule, node);
        let (time, observer) = (start.elapsed(), self.watch());
        let nested = std::mem::replace(&mut observer.nested, earlier + time);
        observer.tally(rule).tries += 1;
        observer.tally(rule).time += time.saturating_sub(nested);
    }
}
