//! Spelling: finding ops that build a value of which only the type and the origin are known.
//!
//! A spelling may ask for other values by their origins, which are then spelled in turn. Each
//! origin is spelled once; asking for one that is under way fails, so no spelling is circular.

use super::build::is_elementwise;
use super::builtins::Holder;
use super::engine::Engine;
use super::value::Value;
use crate::graph::{self, Key};
use crate::ir::{Family, Id, Op, Type};
use crate::origin::{Lane, Origin, Table};
use smallvec::SmallVec;
use std::sync::Arc;

/// How many goals may be under way at once.
const MAX_GOALS: usize = 40;
/// How many ops may lie between a goal and a piece that is seen to be cut from it.
const MAX_PIECE_DEPTH: usize = 4;
/// How many older and newer values of its source a value is compared with, and how large they are.
const PEER_REACH: usize = 64;
const MAX_PEER_LANES: usize = 256;
const MAX_PEER_RANK: usize = 6;

/// A value being spelled.
pub(super) struct Goal {
    pub ty: Type,
    pub origin: Arc<Origin>,
    pub sources: SmallVec<[Id; 8]>,
    /// Whether a value with these lanes equals the goal, and does not only refine it.
    pub exact: bool,
    /// Whether it is a mere part of a shuffle, not worth computing anew from moved operands.
    pub plain: bool,
    /// Its class, once it has one.
    pub class: Option<Id>,
    /// The values that hold all its elements, once they have been looked for.
    pub holders: Option<Vec<Holder>>,
    /// Their classes, as a list.
    pub holder_list: Value,
    /// Other values of its source, once all values are there.
    pub peers: Vec<Id>,
    /// The most ops in a route that could still pay.
    pub longest_route: usize,
    /// Whether a route from one of them has been found.
    pub routed: bool,
}

impl Engine<'_> {
    /// Spells a class of the input; true if its origin alone gave a way to build it.
    pub(super) fn spell_class(&mut self, class: Id) -> bool {
        let facts = &self.graph[class].data;
        let (Some(origin), first) = (facts.origin.clone(), facts.first) else { return false };
        let (ty, source) = (facts.ty.clone(), origin.first_source());
        let routed = !self.settings.thorough && self.is_one_op_from_source(class) || {
            let key = Key::new(ty, origin);
            let blurred = matches!(&*key.origin, Origin::Table(table) if table.blurred);
            (!blurred && !self.spelled.insert(key.clone()))
                || self.spell(key, Some(class), false).routed
        };
        if let Some(source) = source.filter(|_| self.settings.nearby > 0) {
            let live = self.live.entry(source).or_default();
            if let Err(place) = live.binary_search(&first) {
                live.insert(place, first);
            }
        }
        routed
    }

    /// Spells each needed value once more, now that the values after it can hold its elements too.
    pub fn spell_from_later(&mut self) {
        let groups = self.live.values().filter_map(|live| Some(live.split_last()?.1));
        let mut classes: Vec<Id> = groups.flatten().copied().collect();
        classes.sort_unstable();
        for class in classes {
            let facts = &self.graph[class].data;
            if let Some(origin) =
                facts.origin.clone().filter(|_| !self.is_one_op_from_source(class))
            {
                self.spell(Key::new(facts.ty.clone(), origin), Some(class), true);
                self.drain();
            }
        }
    }

    /// Spells each small rearrangement of one source once more, by single steps from its peers.
    pub fn connect_peers(&mut self) {
        let member = |class: &egg::EClass<_, graph::Facts>| match class.data.origin.as_deref()? {
            origin @ Origin::Table(table)
                if table.lanes.len() <= MAX_PEER_LANES
                    && class.data.ty.rank() <= MAX_PEER_RANK
                    && origin.is_exact() =>
            {
                let [source] = table.sources()[..] else { return None };
                Some((source, class.data.first))
            }
            _ => None,
        };
        let mut members: Vec<(Id, Id)> = self.graph.classes().filter_map(member).collect();
        members.sort_unstable();
        self.longest_route = 0;
        for group in members.chunk_by(|a, b| a.0 == b.0) {
            for (at, &(_, class)) in group.iter().enumerate() {
                let window =
                    &group[at.saturating_sub(PEER_REACH)..group.len().min(at + PEER_REACH)];
                self.peers = window.iter().map(|&(_, peer)| peer).collect();
                let facts = &self.graph[class].data;
                if let Some(origin) = facts.origin.clone() {
                    self.spell(Key::new(facts.ty.clone(), origin), Some(class), true);
                }
            }
        }
        self.longest_route = usize::MAX;
        self.drain();
    }

    pub(super) fn is_one_op_from_source(&self, class: Id) -> bool {
        let is_plain_source = |operand: Id| {
            let source = &self.graph[operand];
            source.data.origin.is_none()
                && !source
                    .iter()
                    .any(|node| is_elementwise(node.op()) || node.op().family() == Family::Constant)
        };
        self.graph[class].iter().any(|node| match node.operands[..] {
            [operand] => node.op().family() == Family::Move && is_plain_source(operand),
            _ => false,
        })
    }

    /// A value of this type and origin, if the spellings can build one.
    pub(super) fn want(&mut self, ty: Type, origin: Origin, plain: bool) -> Option<Id> {
        let key = Key::new(ty, Arc::new(origin));
        if matches!(&*key.origin, Origin::Table(table) if table.blurred) {
            return (self.goals.len() < MAX_GOALS).then(|| self.spell(key, None, plain).class)?;
        }
        let known = graph::lookup(&self.graph, &key);
        if known.is_some_and(|part| self.is_made_of_goal(part)) {
            let is_under_way =
                self.goals.iter().any(|it| it.origin == key.origin && it.ty == key.ty);
            return (!is_under_way && self.goals.len() < MAX_GOALS)
                .then(|| self.spell(key, None, plain).class)?;
        }
        let settled = known.is_some_and(|class| {
            self.graph[class].data.origin.is_none()
                || !self.settings.thorough && self.is_one_op_from_source(class)
        });
        if settled || self.goals.len() >= MAX_GOALS || !self.spelled.insert(key.clone()) {
            return known;
        }
        self.spell(key, known, plain).class
    }

    /// Whether the only form of a value is a piece of the outermost goal, and so cannot build that.
    fn is_made_of_goal(&self, value: Id) -> bool {
        let Some(goal) = self.goals.first().filter(|_| self.keeps_forms_apart()) else {
            return false;
        };
        let whole = |&piece: &Id| self.graph.id_to_node(piece).operands.first().copied();
        let mut wholes = std::iter::successors(whole(&value), whole).take(MAX_PIECE_DEPTH);
        wholes.any(|id| self.graph[id].data.origin.as_ref() == Some(&goal.origin))
    }

    /// As `want`, for a lane table.
    pub(super) fn want_lanes(&mut self, ty: Type, table: Table, plain: bool) -> Option<Id> {
        let fits = crate::origin::has_table(&ty);
        let table = table.fit(crate::origin::width(&ty));
        fits.then(|| self.want(ty, Origin::Table(table), plain))?
    }

    fn spell(&mut self, key: Key, class: Option<Id>, plain: bool) -> Goal {
        self.push_goal(key.ty, key.origin, class, plain);
        for &rule in &self.rules.spellings {
            self.run(rule, None);
        }
        self.goals.pop().expect("goals are pushed and popped in pairs")
    }

    pub(super) fn push_goal(
        &mut self,
        ty: Type,
        origin: Arc<Origin>,
        class: Option<Id>,
        plain: bool,
    ) {
        let sources = match &*origin {
            Origin::Table(table) => table.sources(),
            Origin::Strided(source, _) => smallvec::smallvec![*source],
        };
        let exact = origin.is_exact();
        // Where no route reaches a column, none reaches a part of it that still crosses rows.
        let is_out_of_reach = |whole: &Goal| {
            let ([source], Origin::Table(table)) = (&sources[..], &*origin) else { return false };
            let row = self.type_of(*source).shape().last().map_or(1, |&size| size as u32);
            let crosses = |pair: &[Lane]| pair[0].index() / row != pair[1].index() / row;
            !whole.routed
                && whole.sources == sources
                && whole.ty.rank() == 1
                && whole.ty.element() == ty.element()
                && exact
                && table.lanes.windows(2).all(crosses)
                && table.lanes.len() > 1
        };
        let has_no_route =
            plain && self.is_lean() && self.goals.last().is_some_and(is_out_of_reach);
        self.goals.push(Goal {
            ty,
            origin,
            sources,
            exact,
            plain,
            class,
            holders: has_no_route.then(Vec::new),
            peers: std::mem::take(&mut self.peers),
            holder_list: Value::None,
            longest_route: self
                .goals
                .last()
                .map_or(self.longest_route, |whole| whole.longest_route.saturating_sub(1)),
            routed: false,
        });
    }

    /// Takes a result of the running spelling.
    pub(super) fn reach_goal(&mut self, mut result: Id) -> Option<()> {
        let (goal, rule, rules) = (self.goals.last()?, self.running.rule?, self.rules);
        let class = goal.class;
        (goal.ty == *self.type_of(result)).then_some(())?;
        let all_poison =
            goal.sources.is_empty() && self.graph.id_to_node(result).op() == Op::Poison;
        if !goal.exact && !all_poison {
            (!class.is_some_and(|class| self.is_refined_by(class, result))).then_some(())?;
            result = self.refine(result)?;
        }
        let goal = self.goals.last_mut()?;
        let twin = class.or_else(|| {
            let (class, origin) = (&mut self.graph[result], goal.origin.clone());
            if class.data.origin.is_none()
                && class.parents().len() == 0
                && self.notes[usize::from(class.data.first)].rule.is_some()
            {
                class.data.origin = Some(origin.clone());
            }
            goal.class = Some(result);
            graph::register(&mut self.graph, Key::new(goal.ty.clone(), origin), result)
        });
        if twin.is_some_and(|twin| self.merge(twin, result, &rules.rules()[rule].name))
            || class.is_none()
            || usize::from(result) >= self.running.first_new
        {
            self.fired.push(rule);
        }
        Some(())
    }
}
