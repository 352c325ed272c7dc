//! The named steps from the input to the result, and the forms that came next best.
//!
//! Each search of a run is repeated with egg's explanations switched on. A sweep of the greedy
//! driver needs none: its steps are the rewrites that it commits.

use super::study::{Listing, Study};
use crate::graph::SAME_ORIGIN;
use crate::ir::{Id, Node};
use crate::optimizer::Visit;
use crate::search::{Commit, Driver, Order};
use crate::verify::Verdict;
use crate::{Error, Measure, Optimizer};
use egg::TreeTerm;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use std::rc::Rc;

/// How many runners-up are given for an island.
const RUNNERS_UP: usize = 3;
/// The longest chain of ops that is explained: egg recurses along it.
const MAX_DEPTH: usize = 256;
/// The most nodes of a graph that is explained: each result takes time in proportion to them.
const MAX_NODES: usize = 20_000;
/// The most nodes of a graph in which egg looks for shorter explanations.
const MAX_SHORTENED_NODES: usize = 500;

/// What became of one function.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The function's name.
    pub function: String,
    /// Its size and cost before.
    pub before: Measure,
    /// Its size and cost after. Repeated and unused ops go without any rule.
    pub after: Measure,
    /// Each island of the input, and then those that a later round improved.
    pub islands: Vec<IslandExplanation>,
}

/// What one search found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct IslandExplanation {
    /// The pass over the function, from 1.
    pub round: usize,
    /// Whether it was a sweep of the greedy driver, which has no runners-up.
    pub greedy: bool,
    /// The ops that it started from.
    pub input: Listing,
    /// The cheapest form; none if that is the input.
    pub result: Option<Listing>,
    /// Why the result was dropped, if the check did not confirm it.
    pub dropped: Option<Verdict>,
    /// The way from the input to the result; none if the island is too large for that.
    pub steps: Option<Vec<Step>>,
    /// The next cheapest forms.
    pub runners_up: Vec<RunnerUp>,
}

/// One use of a rule.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The rule's name, or [`SAME_ORIGIN`].
    pub rule: String,
    /// Whether the step goes from the rule's result to its pattern.
    pub backwards: bool,
    /// The op that is rewritten.
    pub before: String,
    /// What it becomes, after the new ops that this needs.
    pub after: Vec<String>,
}

/// A program that lost to the cheapest.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RunnerUp {
    /// The cost of all of it.
    pub cost: f64,
    /// The ops of the cheapest that it does without.
    pub without: Vec<String>,
    /// The ops that it has instead.
    pub with: Vec<String>,
}

/// Explains what the optimizer does to each function of a text, or to one.
///
/// ```
/// use shapesat::explore::{explain, term};
///
/// let twice = "(vector.transpose (vector.transpose (x vector<2x3x4xf32>) (list 1 0 2)) (list 0 2 1))";
/// let optimizer = shapesat::Optimizer::new(Default::default())?;
/// let functions = explain(&optimizer, &term::parse(twice)?.to_mlir(), None)?;
/// let steps = functions[0].islands[0].steps.as_ref().unwrap();
/// assert!(steps[0].after[0].contains("vector.transpose %x, [1, 2, 0]"));
/// # Ok::<(), shapesat::Error>(())
/// ```
pub fn explain(
    optimizer: &Optimizer,
    mlir: &str,
    function: Option<&str>,
) -> Result<Vec<Explanation>, Error> {
    let trace = optimizer.trace(mlir, function)?;
    let explain_function = |visits: &[Visit]| {
        let report = &trace.optimized.report.functions[visits[0].function];
        let is_told = |visit: &&Visit| visit.round == 0 || visit.improved;
        let islands = visits.iter().filter(is_told).map(|visit| match visit.driver {
            Driver::EGraph => saturation(optimizer, visit, mlir),
            Driver::Greedy(order) => sweep(optimizer, visit, mlir, order),
        });
        Explanation {
            function: report.name.clone(),
            before: report.before,
            after: report.after,
            islands: islands.collect(),
        }
    };
    Ok(trace.visits.chunk_by(|a, b| a.function == b.function).map(explain_function).collect())
}

fn sweep(optimizer: &Optimizer, visit: &Visit, mlir: &str, order: Order) -> IslandExplanation {
    let (study, program, mut commits) = Study::swept(optimizer, visit, mlir, order);
    let has_result = visit.improved || visit.doubt.is_some();
    commits.retain(|_| has_result);
    let step = |Commit { offer, added }: &Commit| {
        let rule = offer.rule.map(|rule| optimizer.rules().rules()[rule].name());
        let after = match &added[..] {
            [] => study.new_lines(offer.new, &study.name(offer.old)),
            _ => added.iter().map(|&id| study.class_line(id)).collect(),
        };
        Step {
            rule: rule.or(study.maker(optimizer, offer.new)).unwrap_or(SAME_ORIGIN).into(),
            backwards: false,
            before: study.class_line(offer.old),
            after,
        }
    };
    IslandExplanation {
        round: visit.round + 1,
        greedy: true,
        input: study.input(),
        result: has_result.then(|| study.program(&program)),
        dropped: visit.doubt.clone(),
        steps: Some(commits.iter().map(step).collect()),
        runners_up: Vec::new(),
    }
}

fn saturation(optimizer: &Optimizer, visit: &Visit, mlir: &str) -> IslandExplanation {
    let mut study = Study::in_engine(visit.engine(optimizer, true), visit, &visit.names_in(mlir));
    // Explanations keep congruent nodes apart, so many runners-up are the same program.
    let survey = study.survey(8 * RUNNERS_UP);
    let (input, best) = (study.input(), study.program(&survey.best));
    let mut runners_up: Vec<RunnerUp> = Vec::new();
    for other in survey.runners_up.iter().map(|program| study.program(program)) {
        let (without, with) = (missing(&best, &other), missing(&other, &best));
        if !without.is_empty() && runners_up.iter().all(|known| known.with != with) {
            runners_up.push(RunnerUp { cost: other.cost, without, with });
        }
    }
    runners_up.truncate(RUNNERS_UP);
    let result = survey.better.map(|_| best);
    IslandExplanation {
        round: visit.round + 1,
        greedy: false,
        input,
        steps: result
            .as_ref()
            .map_or(Some(Vec::new()), |_| steps(optimizer, &mut study, &survey.best)),
        result,
        dropped: visit.doubt.clone(),
        runners_up,
    }
}

/// The lines of `all` that `other` lacks.
fn missing(all: &Listing, other: &Listing) -> Vec<String> {
    let other: FxHashSet<&String> = other.lines.iter().collect();
    all.lines.iter().filter(|line| !other.contains(line)).cloned().collect()
}

fn steps(optimizer: &Optimizer, study: &mut Study, program: &[Id]) -> Option<Vec<Step>> {
    let graph = &mut study.engine.graph;
    graph.rebuild();
    // An id stands for one exact term, so the program is added again on its own operands.
    let mut exact: FxHashMap<Id, Id> = FxHashMap::default();
    for &id in program {
        let node = study.engine.graph.id_to_node(id);
        let node =
            node.map(|class| exact.get(&study.engine.graph.find(class)).map_or(class, |&id| id));
        let added = study.engine.insert(node);
        exact.insert(study.engine.graph.find(id), added);
    }
    let graph = &mut study.engine.graph;
    (graph.nodes().len() <= MAX_NODES && depth(graph.nodes()) <= MAX_DEPTH).then_some(())?;
    if graph.nodes().len() > MAX_SHORTENED_NODES {
        *graph = std::mem::take(graph).without_explanation_length_optimization();
    }
    let (mut steps, mut told) = (Vec::new(), FxHashSet::default());
    for root in study.loaded.roots.clone() {
        let graph = &mut study.engine.graph;
        let result = exact.get(&graph.find(root)).filter(|&&id| graph.find(id) == graph.find(root));
        let proof = graph.explain_id_equivalence(root, *result?).explanation_trees;
        for (before, after) in rewrites(&proof) {
            let ids = [before, after].map(|tree| study.engine.insert(tree.node.clone()));
            if told.insert(ids) {
                steps.extend(step(optimizer, study, ids, after));
            }
        }
    }
    Some(steps)
}

fn depth(nodes: &[Node]) -> usize {
    let mut depths: Vec<usize> = Vec::with_capacity(nodes.len());
    for node in nodes {
        let deepest = node.operands.iter().map(|&operand| depths[usize::from(operand)]).max();
        depths.push(deepest.map_or(0, |depth| depth + 1));
    }
    depths.into_iter().max().unwrap_or(0)
}

/// Each pair of neighbours in a proof that a rule joins, in order, shared parts once.
fn rewrites(proof: &[Rc<TreeTerm<Node>>]) -> Vec<(&TreeTerm<Node>, &TreeTerm<Node>)> {
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    let mut pending = vec![proof];
    while let Some(proof) = pending.pop() {
        let [before, after, ..] = proof else { continue };
        pending.push(&proof[1..]);
        if after.forward_rule.or(after.backward_rule).is_some() {
            found.push((&**before, &**after));
        } else if seen.insert(Rc::as_ptr(after)) {
            pending.extend(after.child_proofs.iter().rev().map(Vec::as_slice));
        }
    }
    found
}

fn step(
    optimizer: &Optimizer,
    study: &Study,
    [old, new]: [Id; 2],
    tree: &TreeTerm<Node>,
) -> Option<Step> {
    let reason = tree.forward_rule.or(tree.backward_rule)?.as_str();
    // An outer value is also the op that defines it, which is no rewrite.
    (reason == SAME_ORIGIN || optimizer.rules().named(reason).is_ok()).then_some(())?;
    // A rule's new node merges by its origin before the rule can merge it.
    let maker = study.maker(optimizer, new).filter(|_| reason == SAME_ORIGIN);
    Some(Step {
        rule: maker.unwrap_or(reason).into(),
        backwards: tree.backward_rule.is_some() && reason != SAME_ORIGIN,
        before: study.own_line(old),
        after: study.new_lines(new, &study.name(old)),
    })
}
