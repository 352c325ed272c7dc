//! Decides whether one term refines another.
//!
//! Cheap attempts, which leave parts of the terms unexamined, come first. They can confirm a change
//! but seldom refute one. The last attempt leaves out nothing.

mod compare;
mod instances;
mod report;
mod trials;

pub(super) use report::Names;

use super::graph::{AFTER, Graph, Hide, Stores};
use super::machine::{Depth, Machine, State, TABLE_LANES};
use super::symbolic::Valuation;
use super::{Coverage, Verdict};
use crate::ir::{DYNAMIC, Effect, Id, Node, Op, Term};

/// A term with a tensor of more elements than this is first checked on samples.
const SMALL_TENSOR: i64 = 256;
/// What a dynamic size counts as in that estimate.
const TYPICAL_SIZE: i64 = 4;

/// Checks pairs of terms, keeping its buffers from one to the next.
#[derive(Default)]
pub struct Checker {
    graph: Graph,
    state: State,
    trial: Valuation,
    roots: Vec<Id>,
    pub(super) names: Names,
}

/// One attempt at a pair of terms.
struct Attempt<'a> {
    machine: Machine<'a>,
    trial: &'a mut Valuation,
    names: &'a Names,
}

impl Checker {
    /// Whether `after` refines `before`: see [`check_terms`](super::check_terms).
    pub fn check_terms(&mut self, before: &Term, after: &Term) -> Verdict {
        self.check([before, after]).unwrap_or_else(Verdict::Unknown)
    }

    fn check(&mut self, terms: [&Term; 2]) -> Result<Verdict, String> {
        self.graph.build(terms, Stores::Apart)?;
        let has_stores = self.graph.sides.iter().any(|side| !side.stored.is_empty());
        let is_large = self.graph.nodes().iter().any(is_large);
        let depths: &[Depth] =
            if is_large { &[Depth::Cuts, Depth::Summaries, Depth::Exact] } else { &[Depth::Exact] };
        if self.graph.has_same_effects() {
            self.find_roots();
            if self.roots.is_empty() {
                return Ok(Verdict::Equivalent(Coverage::Exhaustive));
            }
            if (self.graph.want(&self.roots, Hide::Dynamic) || has_stores)
                && let Some(coverage) = self.attempt(depths[0]).without_instance()
            {
                return Ok(Verdict::Equivalent(coverage));
            }
        }
        if has_stores {
            self.graph.build(terms, Stores::Whole)?;
        }
        self.find_roots();
        self.roots.extend(self.graph.sides.iter().flat_map(|side| &side.effects));
        if self.graph.want(&self.roots, Hide::IndexSources) {
            let verdict = self.attempt(depths[0]).on_instances();
            if verdict.is_equivalent() {
                return Ok(verdict);
            }
            self.graph.want(&self.roots, Hide::Nothing);
        }
        let mut reason = String::new();
        for &depth in depths {
            match self.attempt(depth).on_instances() {
                Verdict::Unknown(why) => reason = why,
                verdict => return Ok(verdict),
            }
        }
        Err(reason)
    }

    /// The values that differ in form, and the ops that may trap if `after` has a new one.
    fn find_roots(&mut self) {
        let graph = &self.graph;
        self.roots.clear();
        self.roots.extend(
            graph.output_pairs().chain(graph.stored_pairs()).filter(|[a, b]| a != b).flatten(),
        );
        let may_trap = |id: &&Id| graph[**id].op().effect() == Effect::Traps;
        if graph.sides[AFTER]
            .steps
            .iter()
            .filter(may_trap)
            .any(|&id| graph.facts(id).used_by != [true; 2])
        {
            self.roots.extend(graph.sides.iter().flat_map(|side| &side.steps).filter(may_trap));
        }
    }

    fn attempt(&mut self, depth: Depth) -> Attempt<'_> {
        let machine = Machine::new(&self.graph, &mut self.state, depth);
        Attempt { machine, trial: &mut self.trial, names: &self.names }
    }
}

fn is_large(node: &Node) -> bool {
    let ty = node.ty();
    let size = |&dim: &i64| if dim == DYNAMIC { TYPICAL_SIZE } else { dim.abs() };
    let count = || ty.shape().iter().map(size).fold(1, i64::saturating_mul);
    ty.is_tensor() && count() > SMALL_TENSOR && node.op() != Op::Empty
        || ty.is_vector() && count() > TABLE_LANES
}
