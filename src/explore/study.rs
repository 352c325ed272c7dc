//! An island in an e-graph that is kept for inspection, and how its parts read as MLIR.
//!
//! A value has its name in the input. One that rules made is `%_` and the number of its oldest node.

use crate::Optimizer;
use crate::ir::{Family, Id, Kind, Op};
use crate::optimizer::Visit;
use crate::rules::{Engine, Observer, Value};
use crate::search::{Commit, Loaded, Order, Survey, Sweep, extract_revision};
use crate::text;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

/// Some ops, and what they cost.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Listing {
    /// One op in MLIR's syntax each, or a value that gives way to another, as in `%b = %x`.
    pub lines: Vec<String>,
    /// The target's cost, without any weight for loops.
    pub cost: f64,
}

pub(super) struct Study<'a> {
    pub visit: &'a Visit<'a>,
    pub engine: Engine<'a>,
    pub loaded: Loaded<'a>,
    /// The names that the input has for nodes.
    names: FxHashMap<Id, String>,
    /// The first node with a name in each class, by the class's oldest node.
    named: FxHashMap<Id, Id>,
}

impl<'a> Study<'a> {
    /// Repeats a search. `mlir` is the text that was traced.
    pub fn new(optimizer: &'a Optimizer, visit: &'a Visit<'a>, mlir: &str) -> Self {
        Study::in_engine(visit.engine(optimizer, false), visit, &visit.names_in(mlir))
    }

    /// Loads an island into an engine that has been prepared.
    pub fn in_engine(
        mut engine: Engine<'a>,
        visit: &'a Visit<'a>,
        names: &[Option<String>],
    ) -> Self {
        let search = visit.costs.target.search;
        let loaded = Loaded::saturate(&mut engine, visit.problem(), search.nodes_per_op);
        // The search goes on if extraction gains nothing.
        extract_revision(&mut engine, &loaded, search);
        Study::of_loaded(engine, loaded, visit, names)
    }

    /// Repeats a sweep of the greedy driver. Also gives its program and its rewrites.
    pub fn swept(
        optimizer: &'a Optimizer,
        visit: &'a Visit<'a>,
        mlir: &str,
        order: Order,
    ) -> (Self, Vec<Id>, Vec<Commit>) {
        let (mut engine, search) = (visit.engine(optimizer, false), visit.costs.target.search);
        let Sweep { loaded, program, commits } =
            Sweep::new(&mut engine, visit.problem(), search, order);
        (Study::of_loaded(engine, loaded, visit, &visit.names_in(mlir)), program, commits)
    }

    fn of_loaded(
        engine: Engine<'a>,
        loaded: Loaded<'a>,
        visit: &'a Visit<'a>,
        names: &[Option<String>],
    ) -> Self {
        let mut by_node = FxHashMap::default();
        for ((node, name), &id) in visit.term.nodes().iter().zip(names).zip(&loaded.nodes) {
            let definition = node.operands.first().filter(|_| node.op() == Op::Input);
            let definition = definition.map(|&definition| loaded.nodes[usize::from(definition)]);
            for (id, name) in definition.into_iter().chain([id]).zip(name.iter().cycle()) {
                by_node.entry(id).or_insert_with(|| name.clone());
            }
        }
        let mut study =
            Study { visit, engine, loaded, names: by_node, named: FxHashMap::default() };
        study.name_classes();
        study
    }

    /// Gives each class its first name in the input. This is needed again after classes merge.
    pub fn name_classes(&mut self) {
        let named = self.loaded.nodes.iter().rev().filter(|id| self.names.contains_key(id));
        self.named = named.map(|&id| (self.engine.graph[id].data.first, id)).collect();
    }

    /// Loads an island without running any rule. Also gives the values that spellings are for.
    pub fn held(
        optimizer: &'a Optimizer,
        visit: &'a Visit<'a>,
        names: &[Option<String>],
    ) -> (Self, Vec<Id>) {
        let mut engine = visit.engine(optimizer, false);
        engine.observer = Some(Observer::stepwise());
        let mut study = Study::in_engine(engine, visit, names);
        let held = study.engine.observer.as_mut().and_then(|observer| observer.held.take());
        let needed =
            held.into_iter().flatten().filter_map(|(id, demand)| demand.needed.then_some(id));
        (study, needed.collect())
    }

    pub fn survey(&self, runners_up: usize) -> Survey {
        Survey::new(&self.engine, &self.loaded, self.visit.costs.target.search, runners_up)
    }

    /// The nodes of the island's own ops, in order.
    pub fn given(&self) -> Vec<Id> {
        let own = self.visit.term.nodes().iter().zip(&self.loaded.nodes).skip(self.visit.context);
        own.filter(|(node, _)| node.op() != Op::Output).map(|(_, &id)| id).collect()
    }

    /// The name of a node's value: its own in the input, or else that of its class.
    pub fn name(&self, id: Id) -> String {
        self.names.get(&id).cloned().unwrap_or_else(|| self.class_name(id))
    }

    pub fn class_name(&self, id: Id) -> String {
        let first = self.engine.graph[id].data.first;
        self.named.get(&first).map_or_else(|| format!("%_{first}"), |id| self.names[id].clone())
    }

    /// The node or class that has this name, with or without its `%`.
    pub fn named(&self, name: &str) -> Option<Id> {
        let name = format!("%{}", name.trim_start_matches('%'));
        (0..self.engine.notes.len()).map(Id::from).find(|&id| self.name(id) == name)
    }

    /// A node as an op that defines `result`, with its operands named by `name`.
    pub fn line(&self, id: Id, result: &str, name: impl Fn(Id) -> String) -> String {
        let node = self.engine.graph.id_to_node(id);
        let names: Vec<String> = node.operands.iter().map(|&operand| name(operand)).collect();
        let results = match (node.op(), node.ty().kind()) {
            (Op::Input, _) => return format!("{} : {}", self.name(id), node.ty()),
            (Op::Refine, _) => return format!("{result} = {} // defined in more lanes", names[0]),
            (Op::Result, _) => {
                let number = node.operator.attr("number").int().unwrap_or(0);
                return format!("{result} = {}#{number}", names[0]);
            }
            (_, Kind::State) => None,
            (_, Kind::Tuple) => Some(format!("{result}:{}", node.ty().members().len())),
            _ => Some(result.to_owned()),
        };
        let operands: Vec<_> =
            names.iter().map(String::as_str).zip(self.engine.types(&node.operands)).collect();
        let version = self.visit.settings.version;
        text::print_op(&node.operator, results.as_deref().as_slice(), &operands, version)
    }

    /// A node as the input would have it.
    pub fn own_line(&self, id: Id) -> String {
        self.line(id, &self.name(id), |operand| self.name(operand))
    }

    /// A node as one form of its class.
    pub fn class_line(&self, id: Id) -> String {
        self.line(id, &self.class_name(id), |operand| self.class_name(operand))
    }

    /// A node as the new form of `result`, after the new ops that it needs.
    pub fn new_lines(&self, id: Id, result: &str) -> Vec<String> {
        if let Some(name) = self.names.get(&id).filter(|&name| name != result) {
            return vec![format!("{result} = {name}")];
        }
        let (graph, mut helpers, mut pending) = (&self.engine.graph, Vec::new(), vec![id]);
        while let Some(user) = pending.pop() {
            for &operand in &graph.id_to_node(user).operands {
                let first = graph[operand].data.first;
                let is_new = self.engine.notes[usize::from(first)].rule.is_some();
                if is_new
                    && first != id
                    && !self.names.contains_key(&operand)
                    && !helpers.contains(&first)
                {
                    helpers.push(first);
                    pending.push(first);
                }
            }
        }
        helpers.sort_unstable();
        let own = self.line(id, result, |operand| self.name(operand));
        helpers.into_iter().map(|helper| self.own_line(helper)).chain([own]).collect()
    }

    pub fn cost(&self, id: Id) -> f64 {
        let (operator, operands) = self.engine.priced_as(id);
        match operator.op().family() {
            Family::Structure => 0.0,
            _ => self.visit.costs.target.cost(operator, &self.engine.types(operands)),
        }
    }

    /// The island's own ops.
    pub fn input(&self) -> Listing {
        self.listing(&self.given(), |id| self.own_line(id))
    }

    /// A program of a [`Survey`], and which values of the input give way to others in it.
    pub fn program(&self, program: &[Id]) -> Listing {
        let mut listing = self.listing(program, |id| self.class_line(id));
        let values =
            self.loaded.roots.iter().filter(|&&id| self.engine.type_of(id).kind() != Kind::State);
        let pairs = values.map(|&id| (self.name(id), self.class_name(id)));
        let renamed = pairs.filter(|(old, new)| old != new);
        listing.lines.extend(renamed.map(|(old, new)| format!("{old} = {new}")));
        listing
    }

    fn listing(&self, nodes: &[Id], line: impl Fn(Id) -> String) -> Listing {
        let is_op =
            |&id: &Id| !matches!(self.engine.graph.id_to_node(id).op(), Op::Input | Op::Observed);
        Listing {
            lines: nodes.iter().copied().filter(is_op).map(line).collect(),
            cost: nodes.iter().fold(0.0, |sum, &id| sum + self.cost(id)),
        }
    }

    /// One node for each distinct form in the graph. Those of `preferred` stand for their forms.
    pub fn forms(&self, preferred: &[Id]) -> Vec<Id> {
        let (graph, mut seen) = (&self.engine.graph, FxHashSet::default());
        let all = preferred.iter().copied().chain((0..self.engine.notes.len()).map(Id::from));
        let mut forms: Vec<Id> = all
            .filter(|&id| {
                seen.insert((graph.find(id), graph.id_to_node(id).map(|class| graph.find(class))))
            })
            .collect();
        forms.sort_unstable();
        forms
    }

    /// The name of the rule that made a node.
    pub fn maker<'o>(&self, optimizer: &'o Optimizer, id: Id) -> Option<&'o str> {
        Some(optimizer.rules().rules()[self.engine.notes[usize::from(id)].rule?].name())
    }

    /// A value of the rule language.
    pub fn value(&self, value: &Value) -> String {
        match value {
            Value::None => "none".into(),
            Value::Bool(holds) => holds.to_string(),
            Value::Int(number) => number.to_string(),
            Value::Scalable(size) => format!("[{size}]"),
            Value::Dynamic => "?".into(),
            Value::Class(id) | Value::Node(id, _) => {
                format!("{} : {}", self.name(*id), self.engine.type_of(*id))
            }
            Value::Type(ty) => ty.to_string(),
            Value::Text(text) => text.to_string(),
            Value::Map(map) => map.to_string(),
            Value::Body(body) => super::term::print(body),
            Value::List(items) => {
                let items: Vec<_> = items.iter().map(|item| self.value(item)).collect();
                format!("[{}]", items.join(", "))
            }
        }
    }
}
