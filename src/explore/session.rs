//! An e-graph that grows one step at a time, for the `repl`.
//!
//! Invariant: the state is nothing but the list of actions so far. Each question replays them, so
//! undoing one is exact.

use super::graph::{Class, Graph};
use super::study::{Listing, Study};
use super::term;
use crate::ir::{Family, Id, Term};
use crate::optimizer::Visit;
use crate::rules::{Engine, Settings};
use crate::search::{Loaded, Problem};
use crate::target::{Costs, ILLEGAL};
use crate::verify::{Verdict, check_terms};
use crate::{Error, Optimizer, Options, Target};
use serde::Serialize;
use std::collections::BTreeMap;
use std::ops::Range;

/// The nodes that rules may add in a session.
const MAX_NODES: usize = 5000;
/// The most iterations of [`Session::saturate`].
const MAX_ITERATIONS: usize = 30;

/// A program, rules, and the steps taken so far.
///
/// ```
/// use shapesat::explore::{Session, term};
///
/// let mut session = Session::new(Default::default())?;
/// let twice = "(vector.transpose (vector.transpose (x vector<2x3x4xf32>) (list 1 0 2)) (list 0 2 1))";
/// session.load(&term::parse(twice)?.to_mlir(), None)?;
/// session.step(Some("transpose-of-transpose"))?;
/// assert_eq!(session.extract(None)?.listing.lines.len(), 1);
/// session.undo();
/// assert_eq!(session.extract(None)?.listing.lines.len(), 2);
/// # Ok::<(), shapesat::Error>(())
/// ```
#[derive(Debug)]
pub struct Session {
    /// The optimizer before any action, and after each one that added rules.
    optimizers: Vec<Optimizer>,
    actions: Vec<Action>,
}

#[derive(Debug)]
enum Action {
    Load(Program),
    AddRules,
    /// The rules that run, and the most iterations.
    Step(Range<usize>, usize),
}

#[derive(Debug)]
struct Program {
    term: Term,
    context: usize,
    names: Vec<Option<String>>,
    settings: Settings,
}

/// The size of the e-graph, and what the last step did to it.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Growth {
    /// The distinct e-nodes.
    pub nodes: usize,
    /// The e-classes.
    pub classes: usize,
    /// For each rule, the nodes that it added and the merges that it made.
    pub rules: BTreeMap<String, usize>,
    /// Whether the last iteration changed nothing.
    pub saturated: bool,
    /// Whether a budget kept a rule from adding more.
    pub stopped: bool,
}

/// The cheapest program in the e-graph.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Extracted {
    /// Its ops.
    #[serde(flatten)]
    pub listing: Listing,
    /// Whether it may replace the input; none if it is the input.
    pub verdict: Option<Verdict>,
}

/// Whether two terms are equal.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Equality {
    /// Whether saturation puts them into one class.
    pub by_rules: bool,
    /// Whether the second may replace the first, by the interpreter.
    pub forwards: Verdict,
    /// Whether the first may replace the second.
    pub backwards: Verdict,
}

impl Session {
    /// A session with no program yet.
    pub fn new(options: Options) -> Result<Session, Error> {
        Ok(Session { optimizers: vec![Optimizer::new(options)?], actions: Vec::new() })
    }

    /// The target, and the rules with those that were added.
    pub fn optimizer(&self) -> &Optimizer {
        &self.optimizers[self.optimizers.len() - 1]
    }

    /// Starts again from the largest island of a text, or of one of its functions.
    pub fn load(&mut self, mlir: &str, function: Option<&str>) -> Result<Listing, Error> {
        let visits = self.optimizer().trace(mlir, function)?.visits.into_iter().rev();
        let size = |visit: &Visit| visit.term.nodes().len() - visit.context;
        let largest = visits.filter(|visit| visit.round == 0).max_by_key(size);
        let visit =
            largest.ok_or_else(|| Error::Option("there is no op that rules know".into()))?;
        let (names, Visit { term, context, settings, .. }) = (visit.names_in(mlir), visit);
        self.actions.push(Action::Load(Program { term, context, names, settings }));
        self.input()
    }

    /// Adds rules, written as in a file. Earlier steps stay as they were. Gives their names.
    pub fn add_rules(&mut self, name: &str, text: &str) -> Result<Vec<String>, Error> {
        let mut options = self.optimizer().options().clone();
        options.rule_files.push((name.into(), text.into()));
        let (known, optimizer) = (self.optimizer().rules().rules().len(), Optimizer::new(options)?);
        let added =
            optimizer.rules().rules()[known..].iter().map(|rule| rule.name().into()).collect();
        self.optimizers.push(optimizer);
        self.actions.push(Action::AddRules);
        Ok(added)
    }

    /// Runs every rule, or one, once on each node.
    pub fn step(&mut self, rule: Option<&str>) -> Result<Growth, Error> {
        let rules = self.optimizer().rules();
        let only = rule.map(|name| rules.position(name)).transpose()?;
        self.take_step(only.map_or(0..rules.rules().len(), |rule| rule..rule + 1), 1)
    }

    /// Steps until nothing changes, or a budget runs out.
    pub fn saturate(&mut self) -> Result<Growth, Error> {
        self.take_step(0..self.optimizer().rules().rules().len(), MAX_ITERATIONS)
    }

    /// Takes back the last load, rule or step; false if there is none.
    pub fn undo(&mut self) -> bool {
        let undone = self.actions.pop();
        self.optimizers.pop_if(|_| matches!(undone, Some(Action::AddRules)));
        undone.is_some()
    }

    /// The ops that were loaded.
    pub fn input(&self) -> Result<Listing, Error> {
        self.replay(self.optimizer().target(), |study, _| Ok(study.input()))
    }

    /// The whole e-graph.
    pub fn graph(&self) -> Result<Graph, Error> {
        self.replay(self.optimizer().target(), |study, _| Ok(self.graph_of(study)))
    }

    /// The class of the value with this name.
    pub fn class(&self, name: &str) -> Result<Class, Error> {
        self.replay(self.optimizer().target(), |study, _| {
            let own = study.named(name).map(|id| study.class_name(id));
            let mut classes = self.graph_of(study).classes.into_iter();
            let class = classes.find(|class| Some(&class.name) == own.as_ref());
            class.ok_or_else(|| Error::Option(format!("there is no value `{name}`")))
        })
    }

    /// The cheapest program among the present forms, for the session's target or another.
    pub fn extract(&self, target: Option<&Target>) -> Result<Extracted, Error> {
        self.replay(target.unwrap_or(self.optimizer().target()), |study, _| {
            let survey = study.survey(0);
            let verdict = survey.better.map(|better| check_terms(&study.visit.term, &better));
            Ok(Extracted { listing: study.program(&survey.best), verdict })
        })
    }

    /// Compares the two terms of a text. They may use the values of the program by name.
    pub fn equal(&self, terms: &str) -> Result<Equality, Error> {
        let (optimizer, empty) = (self.optimizer(), Term::default());
        let program = self.program().ok().map(|(program, _)| program);
        let (base, names) =
            program.map_or((&empty, &[][..]), |program| (&program.term, &program.names));
        let (both, values) = term::parse_pair(terms, base, names)?;
        let [first, second] = values.map(|value| with_outputs(&both, &[value]));
        let (both, settings) = (with_outputs(&both, &values), optimizer.term_settings());
        let costs = Optimizer::costs_of(optimizer.target(), &both);
        let mut engine = Engine::new(optimizer.rules(), &costs, settings);
        let problem = Problem { term: &both, context: 0 };
        let loaded = Loaded::saturate(&mut engine, problem, costs.target.search.nodes_per_op);
        let [a, b] = values.map(|value| engine.graph.find(loaded.nodes[usize::from(value)]));
        let (forwards, backwards) = (check_terms(&first, &second), check_terms(&second, &first));
        Ok(Equality { by_rules: a == b, forwards, backwards })
    }

    fn graph_of(&self, study: &Study) -> Graph {
        let mut graph = Graph::default();
        graph.add(self.optimizer(), study, "session");
        graph
    }

    fn take_step(&mut self, rules: Range<usize>, iterations: usize) -> Result<Growth, Error> {
        self.program()?;
        self.actions.push(Action::Step(rules, iterations));
        self.replay(self.optimizer().target(), |_, growth| Ok(growth))
    }

    /// The last program that was loaded, and the actions since.
    fn program(&self) -> Result<(&Program, &[Action]), Error> {
        let last = self.actions.iter().enumerate().rev().find_map(|(at, action)| match action {
            Action::Load(program) => Some((program, &self.actions[at + 1..])),
            _ => None,
        });
        last.ok_or_else(|| {
            Error::Option("there is no program yet; load a file or type a term".into())
        })
    }

    /// Builds the e-graph under the session's target, and prices it for `target`.
    fn replay<T>(
        &self,
        target: &Target,
        answer: impl FnOnce(&Study, Growth) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let ((program, actions), optimizer) = (self.program()?, self.optimizer());
        let problem = Problem { term: &program.term, context: program.context };
        let [visit, priced] = [optimizer.target(), target].map(|target| {
            Visit::new(problem, Optimizer::costs_of(target, &program.term), program.settings)
        });
        let (mut study, needed) = Study::held(optimizer, &visit, &program.names);
        needed.iter().for_each(|&id| study.engine.add_nearby(id));
        study.engine.node_limit = study.engine.notes.len() + MAX_NODES;
        let mut growth = Growth::default();
        for action in actions {
            if let Action::Step(rules, iterations) = action {
                growth = grow(optimizer, &mut study, &needed, rules, *iterations);
            }
        }
        study.name_classes();
        reprice(&mut study, &priced.costs);
        study.visit = &priced;
        answer(&study, growth)
    }
}

fn grow(
    optimizer: &Optimizer,
    study: &mut Study,
    needed: &[Id],
    rules: &Range<usize>,
    iterations: usize,
) -> Growth {
    let (engine, mut growth) = (&mut study.engine, Growth::default());
    for _ in 0..iterations {
        let size = |engine: &Engine| (engine.notes.len(), engine.graph.number_of_classes());
        let before = size(engine);
        engine.fired.clear();
        engine.iterate(rules.clone(), needed);
        growth.saturated = size(engine) == before;
        if growth.saturated {
            break;
        }
        let makers = engine.notes[before.0..].iter().filter_map(|note| note.rule);
        for rule in makers.chain(engine.fired.iter().copied()) {
            *growth.rules.entry(optimizer.rules().rules()[rule].name().into()).or_default() += 1;
        }
    }
    let (classes, stopped) = (engine.graph.number_of_classes(), engine.stopped.is_some());
    Growth { nodes: study.forms(&[]).len(), classes, stopped, ..growth }
}

/// Gives every op its price under other costs. A new op that they forbid counts as illegal.
fn reprice(study: &mut Study, costs: &Costs) {
    let total = |study: &Study| -> i128 {
        study.given().iter().map(|&id| study.engine.notes[usize::from(id)].price).sum()
    };
    study.loaded.price -= total(study);
    for at in 0..study.engine.notes.len() {
        let (operator, operands) = study.engine.priced_as(at.into());
        if operator.op().family() != Family::Structure {
            let types = study.engine.types(operands);
            let is_allowed =
                study.engine.notes[at].rule.is_none() || costs.admits(operator, &types);
            let price = costs.price(operator, &types) + if is_allowed { 0 } else { ILLEGAL };
            drop(types);
            study.engine.notes[at].price = price;
        }
    }
    study.loaded.price += total(study);
}

fn with_outputs(term: &Term, values: &[Id]) -> Term {
    let mut term = term.clone();
    values.iter().for_each(|&value| _ = term.output(value));
    term
}
