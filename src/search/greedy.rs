//! The greedy driver: the same rules, matcher and prices as saturation, but one form per value.
//!
//! One sweep visits each op, collects what every identity and spelling offers for it, and commits
//! the offer that lowers the price of the whole program most, shared values counted once. The new
//! op is visited at once; the optimizer's rounds repeat the sweep up to a fixpoint. The e-graph
//! only stores nodes here: nothing merges before the sweep is over.
//!
//! Invariant: a live value's operands are live, and have no later place than it has.

use super::choices::{Choices, with_margin};
use super::load::FREE_NODES;
use super::selection::Selection;
use super::{Loaded, Order, Problem};
use crate::ir::{Id, Op};
use crate::rules::{Demand, Engine, Observer, Offer, Price};
use crate::target::Search;
use rustc_hash::FxHashSet;

/// The most ops that one rewrite may bring to life or move.
const MAX_REWRITE_OPS: usize = 4096;
/// How many uses above a value count as gone while the parts of its new forms are picked.
const MAX_RELEASED: usize = 1024;

/// What one sweep made of a problem.
pub(crate) struct Sweep<'p> {
    pub loaded: Loaded<'p>,
    /// The live nodes, operands first.
    pub program: Vec<Id>,
    pub commits: Vec<Commit>,
}

/// One rewrite.
pub(crate) struct Commit {
    pub offer: Offer,
    /// The nodes that it brought to life, operands first.
    pub added: Vec<Id>,
}

struct Sweeper<'e, 'a> {
    engine: &'e mut Engine<'a>,
    search: Search,
    /// By node.
    values: Vec<Value>,
    /// The price of the live values.
    price: Price,
    commits: Vec<Commit>,
}

#[derive(Clone, Copy)]
struct Value {
    /// The value that its uses now mean.
    replacement: Option<Id>,
    /// The same op on its operands as they are now: what rules get to see.
    view: Id,
    uses: u32,
    price: Price,
    /// The position in the input of the last input or barrier that it needs.
    born: usize,
    /// The position at which it is computed.
    place: usize,
}

impl<'p> Sweep<'p> {
    /// Loads a problem and sweeps it once.
    pub fn new(engine: &mut Engine, problem: Problem<'p>, search: Search, order: Order) -> Self {
        engine.observer = Some(Observer::one_form());
        let loaded = Loaded::saturate(engine, problem, search.nodes_per_op);
        let held = engine.observer.as_mut().and_then(|observer| observer.held.take());
        let mut sweeper = Sweeper::new(engine, &loaded, search);
        match order {
            Order::TopDown => sweeper.top_down(&held.unwrap_or_default()),
            Order::BottomUp => sweeper.bottom_up(&held.unwrap_or_default()),
        }
        let program = sweeper.in_order(&loaded.roots, |_| true);
        Sweep { loaded, program, commits: sweeper.finish() }
    }
}

/// The selection that computes the program of a [`Sweep`].
pub(super) fn select<'c>(choices: &'c Choices, program: &[Id]) -> Selection<'c> {
    let mut selection = Selection::of_input(choices);
    for id in program {
        if let Ok(node) = choices.nodes.binary_search_by_key(id, |choice| choice.id) {
            selection.switch(node as u32);
        }
    }
    selection
}

impl<'e, 'a> Sweeper<'e, 'a> {
    fn new(engine: &'e mut Engine<'a>, loaded: &Loaded, search: Search) -> Self {
        let Problem { term, context } = loaded.problem;
        let mut sweeper =
            Sweeper { engine, search, values: Vec::new(), price: 0, commits: Vec::new() };
        sweeper.adopt_new_nodes();
        for (at, (node, &id)) in term.nodes().iter().zip(&loaded.nodes).enumerate().rev() {
            if node.op() == Op::Output {
                continue;
            }
            sweeper[id].place = at;
            if matches!(node.op(), Op::Input | Op::Barrier) && at >= context {
                sweeper[id].born = at;
            }
            if node.op() == Op::Input || at >= context {
                sweeper[id].price = sweeper.engine.notes[usize::from(id)].price;
            }
            if let (Op::Input, &[definition]) = (node.op(), &node.operands[..]) {
                sweeper[loaded.nodes[usize::from(definition)]].replacement = Some(id);
            }
        }
        for &(id, at) in &loaded.marks {
            (sweeper[id].place, sweeper[id].born) = (at, at);
        }
        for id in (0..sweeper.values.len()).map(Id::from) {
            sweeper[id].born = sweeper[id].born.max(sweeper.born_of_operands(id));
        }
        loaded.roots.iter().for_each(|&root| sweeper.count(root, true));
        sweeper
    }

    fn top_down(&mut self, ops: &[(Id, Demand)]) {
        for &(id, demand) in ops {
            self.improve(id, demand);
            if demand.needed {
                self.engine.add_nearby(self[self.resolve(id)].view);
            }
        }
    }

    fn bottom_up(&mut self, ops: &[(Id, Demand)]) {
        ops.iter()
            .filter(|(_, demand)| demand.needed)
            .for_each(|&(id, _)| self.engine.add_nearby(id));
        for &(id, demand) in ops.iter().rev() {
            self.engine.remove_nearby(id);
            self.improve(id, demand);
        }
    }

    /// Rewrites a value for as long as that pays and gives a new op.
    fn improve(&mut self, mut value: Id, demand: Demand) {
        // A lean target offers both drivers the same forms.
        self.engine.limit_routes(value, demand);
        while self[value].uses > 0 && self.engine.graph.id_to_node(value).op() != Op::Input {
            let Some(offer @ Offer { new, .. }) = self.best_offer(value) else { return };
            let (is_new, added) = (self[new].uses == 0, self.in_order(&[new], |it| it.uses == 0));
            for moved in self.needs(new, value, value).unwrap_or_default() {
                self[moved].place = self[value].place;
            }
            let uses = std::mem::replace(&mut self[value].uses, 1);
            self.count(new, true);
            self.count(value, false);
            self[new].uses += uses - 1;
            self[value].replacement = Some(new);
            self.commits.push(Commit { offer, added });
            if !is_new {
                return;
            }
            value = new;
        }
    }

    /// The offer for a value that lowers the price most. Its parts get their cheapest forms first.
    fn best_offer(&mut self, value: Id) -> Option<Offer> {
        let view = self.refresh(value);
        let operands = self.engine.graph.id_to_node(value).operands.len();
        self.engine.node_limit =
            self.values.len() + FREE_NODES + self.search.nodes_per_op * operands.div_ceil(4);
        let mut offers = self.engine.offers(view);
        self.adopt_new_nodes();
        offers.push(Offer { old: value, new: view, rule: None });
        let (whole, parts): (Vec<_>, Vec<_>) = offers
            .into_iter()
            .partition(|offer| offer.old == view || self.resolve(offer.old) == value);
        self.improve_parts(value, parts);
        let present = self.price;
        let priced = whole.into_iter().filter_map(|offer| {
            let new = self.resolve(offer.new);
            Some((self.price_with(new, value)?, Offer { old: value, new, ..offer }))
        });
        let (price, best) = priced.min_by_key(|(price, _)| *price)?;
        (price < present).then_some(best)
    }

    /// Gives each new part of the offers for `value` the form that is cheapest once that is gone.
    fn improve_parts(&mut self, value: Id, mut parts: Vec<Offer>) {
        parts.retain(|offer| self[self.resolve(offer.old)].uses == 0);
        if parts.is_empty() {
            return;
        }
        let uses = std::mem::replace(&mut self[value].uses, 1);
        let released = self.release(value);
        for offer in parts {
            let (old, new) = (self.resolve(offer.old), self.resolve(offer.new));
            if !released.contains(&old)
                && self[old].uses == 0
                && self[new].born <= self[old].born
                && let Some(price) = self.price_beside(new, value, old)
                && self.price_beside(old, value, value).is_none_or(|present| price < present)
            {
                self[old].replacement = Some(new);
            }
        }
        released.into_iter().for_each(|id| self[id].uses += 1);
        self[value].uses = uses;
    }

    /// Takes a use from `value` and from the nearest values that die with it, and lists those.
    fn release(&mut self, value: Id) -> Vec<Id> {
        let (mut released, mut next) = (vec![value], 0);
        while let Some(&id) = released.get(next).filter(|_| next < MAX_RELEASED) {
            self[id].uses -= 1;
            if self[id].uses == 0 {
                released.extend(self.operands(id));
            }
            next += 1;
        }
        released.truncate(next);
        released
    }

    /// The price of the program if it also computed `new` there, unless that needs `avoided`.
    fn price_beside(&mut self, new: Id, value: Id, avoided: Id) -> Option<Price> {
        self.needs(new, value, avoided)?;
        self.count(new, true);
        let price = self.price;
        self.count(new, false);
        Some(price)
    }

    /// The node with the op of `value` on its present operands.
    fn refresh(&mut self, value: Id) -> Id {
        let node = self.engine.graph.id_to_node(value);
        let view = self.engine.insert(node.map(|operand| self[self.resolve(operand)].view));
        self.adopt_new_nodes();
        if self[view].uses == 0 && self[view].replacement.is_none() {
            self[view].replacement = Some(value);
        }
        if self.resolve(view) == value {
            self[value].view = view;
        }
        view
    }

    /// The price of the program if `new` were computed in the place of `value`, if it can be.
    fn price_with(&mut self, new: Id, value: Id) -> Option<Price> {
        self.needs(new, value, value)?;
        let uses = std::mem::replace(&mut self[value].uses, 1);
        self.count(new, true);
        self.count(value, false);
        let price = self.price;
        self.count(value, true);
        self.count(new, false);
        self[value].uses = uses;
        Some(price)
    }

    /// What must be computed for `new` in the place of `value`, beyond what is there already.
    fn needs(&self, new: Id, value: Id, avoided: Id) -> Option<FxHashSet<Id>> {
        (self[new].born <= self[value].born).then_some(())?;
        let (mut needed, mut pending) = (FxHashSet::default(), vec![new]);
        while let Some(id) = pending.pop() {
            (id != value && id != avoided && needed.len() < MAX_REWRITE_OPS).then_some(())?;
            let is_there = self[id].uses > 0 && self[id].place < self[value].place;
            if !is_there && needed.insert(id) {
                pending.extend(self.operands(id));
            }
        }
        Some(needed)
    }

    /// Adds or removes one use of a value, and of what becomes live or dead by that.
    fn count(&mut self, value: Id, add: bool) {
        let mut pending = vec![self.resolve(value)];
        while let Some(id) = pending.pop() {
            self[id].uses = if add { self[id].uses + 1 } else { self[id].uses - 1 };
            if self[id].uses == u32::from(add) {
                self.price += if add { self[id].price } else { -self[id].price };
                pending.extend(self.operands(id));
            }
        }
    }

    /// The values that `roots` need, operands first, as far as `is_listed` holds for them.
    fn in_order(&self, roots: &[Id], is_listed: impl Fn(&Value) -> bool) -> Vec<Id> {
        let (mut listed, mut seen) = (Vec::new(), FxHashSet::default());
        let mut pending: Vec<_> =
            roots.iter().rev().map(|&root| (self.resolve(root), false)).collect();
        while let Some((id, has_operands)) = pending.pop() {
            if has_operands {
                listed.push(id);
            } else if is_listed(&self[id]) && seen.insert(id) {
                pending.push((id, true));
                pending.extend(self.operands(id).map(|operand| (operand, false)));
            }
        }
        listed
    }

    /// Merges each value with its replacement, as scheduling expects.
    fn finish(self) -> Vec<Commit> {
        for (id, value) in self.values.iter().enumerate() {
            value.replacement.map(|replacement| self.engine.graph.union(id.into(), replacement));
        }
        self.engine.fired = self.commits.iter().filter_map(|commit| commit.offer.rule).collect();
        self.engine.graph.analysis.merges = self.commits.len() - self.engine.fired.len();
        self.commits
    }

    fn adopt_new_nodes(&mut self) {
        for at in self.values.len()..self.engine.notes.len() {
            self.values.push(Value {
                replacement: None,
                view: at.into(),
                uses: 0,
                price: with_margin(self.engine.notes[at].price, self.search.margin),
                born: self.born_of_operands(at.into()),
                place: 0,
            });
        }
    }

    fn born_of_operands(&self, id: Id) -> usize {
        self.operands(id).map(|operand| self[operand].born).max().unwrap_or(0)
    }

    fn operands(&self, id: Id) -> impl Iterator<Item = Id> {
        self.engine.graph.id_to_node(id).operands.iter().map(|&operand| self.resolve(operand))
    }

    fn resolve(&self, mut id: Id) -> Id {
        while let Some(replacement) = self[id].replacement {
            id = replacement;
        }
        id
    }
}

impl std::ops::Index<Id> for Sweeper<'_, '_> {
    type Output = Value;

    fn index(&self, id: Id) -> &Value {
        &self.values[usize::from(id)]
    }
}

impl std::ops::IndexMut<Id> for Sweeper<'_, '_> {
    fn index_mut(&mut self, id: Id) -> &mut Value {
        &mut self.values[usize::from(id)]
    }
}
