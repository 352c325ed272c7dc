//! Finds equalities that a rule set does not reach.
//!
//! Short chains of moves on small shapes are grouped by what the interpreter computes for them. A
//! chain shows a gap if the optimizer leaves it costlier than another chain of its group, by more
//! than the target's margin.
//!
//! Invariant: both sides of a gap have been checked to be equivalent, and the target admits the
//! cheaper one.
//!
//! ```
//! use shapesat::explore::discover::{Scope, discover};
//! use shapesat::{Optimizer, Options};
//!
//! let mut options = Options::default();
//! options.disabled = vec![Options::ORIGINS.into(), "transpose".into()];
//! let scope = Scope { ops: vec![shapesat::ir::Op::Transpose], ..Scope::default() };
//! let found = discover(&Optimizer::new(options)?, &scope, |_| {})?;
//! assert!(found.gaps.iter().any(|gap| gap.cheaper_ops.is_empty()));
//! # Ok::<(), shapesat::Error>(())
//! ```

use super::check::Size;
use super::check::dice::Dice;
use super::check::edit::{bulk, exists_in};
use super::check::grow::grow;
use crate::ir::{Family, Id, Node, Op, Term, Type, Version, priced_as};
use crate::rules::trial::{OpPattern, Pattern, PatternKind};
use crate::target::{Costs, WORK};
use crate::verify::{check_terms, fingerprint};
use crate::{Error, Optimizer};
use rayon::prelude::*;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// The most ops in a chain.
pub const MAX_LENGTH: usize = 4;

/// Which chains to look at.
#[derive(Clone, Debug)]
pub struct Scope {
    /// The ops that chains are made of.
    pub ops: Vec<Op>,
    /// The most ops in a chain, up to [`MAX_LENGTH`].
    pub length: usize,
    /// The highest rank of a chain's result.
    pub rank: usize,
    /// The largest dim of its result.
    pub dim: i64,
    /// How many chains of one sequence of ops are made. If there are more, they are sampled.
    pub chains: usize,
}

impl Default for Scope {
    fn default() -> Scope {
        use Op::*;
        let mut ops = vec![ShapeCast, Transpose, Broadcast, Extract, Insert, Shuffle];
        ops.extend([ExtractStridedSlice, InsertStridedSlice, Interleave]);
        ops.extend([TensorCollapse, TensorExpand, ExtractSlice, InsertSlice, Concat]);
        ops.extend([LinalgTranspose, LinalgBroadcast]);
        Scope { ops, length: 2, rank: 2, dim: 3, chains: 2000 }
    }
}

/// What [`discover`] found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Discovery {
    /// How many different chains there were.
    pub chains: usize,
    /// How many of them equal a cheaper one.
    pub reducible: usize,
    /// The equalities that were not reached: those that save an op first, each by frequency.
    pub gaps: Vec<Gap>,
}

/// Chains that end as one sequence of ops, although another is cheaper.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Gap {
    /// The ops that the optimizer leaves.
    pub ops: Vec<&'static str>,
    /// The ops that would do.
    pub cheaper_ops: Vec<&'static str>,
    /// Whether the cheaper term also has fewer ops. A `tensor.empty` counts as one.
    pub shorter: bool,
    /// The largest share of its cost that one of the chains would save, in percent, rounded up.
    pub saving: u32,
    /// How many chains end so.
    pub count: usize,
    /// What the optimizer leaves of the smallest one, as a one-line term.
    pub left: String,
    /// The cheaper term that equals it.
    pub cheaper: String,
}

/// Looks for gaps. `progress` is called for each group that is done, with the number of groups.
pub fn discover(
    optimizer: &Optimizer,
    scope: &Scope,
    progress: impl Fn(usize) + Sync,
) -> Result<Discovery, Error> {
    let version = optimizer.options().version.unwrap_or_default();
    let chains = chains(scope, version);
    let meanings: Vec<_> = chains.par_iter().map(|chain| (fingerprint(chain), chain)).collect();
    let mut groups = BTreeMap::<_, Vec<&Term>>::new();
    for (meaning, chain) in meanings.into_iter().filter(|(meaning, _)| meaning.is_some()) {
        groups.entry((meaning, input_types(chain))).or_default().push(chain);
    }
    let groups: Vec<_> = groups.into_values().filter(|group| group.len() > 1).collect();
    let outcomes = groups.par_iter().map(|group| misses(optimizer, group));
    let outcomes: Vec<_> =
        outcomes.inspect(|_| progress(groups.len())).collect::<Result<_, _>>()?;

    let (mut reducible, mut kinds) = (0, BTreeMap::<_, Vec<_>>::new());
    for outcome in outcomes.into_iter().flatten() {
        reducible += 1;
        if let Some((left, cheaper)) = outcome {
            let shorter = length(cheaper) < length(&left);
            kinds.entry((ops(&left), ops(cheaper), shorter)).or_default().push((left, cheaper));
        }
    }
    let costs = Costs::new(optimizer.target());
    let gap = |((ops, cheaper_ops, shorter), pairs): (_, Vec<(Term, &Term)>)| {
        let (left, cheaper) = pairs.iter().min_by_key(|(left, _)| bulk(left))?;
        let [left, cheaper] = [left, cheaper].map(super::term::print);
        let saving = |(left, cheaper): &(Term, &Term)| {
            100 - (100 * work(&costs, cheaper)).checked_div(work(&costs, left)).unwrap_or(100)
        };
        let saving = pairs.iter().map(saving).max()?.try_into().unwrap_or(0);
        Some(Gap { ops, cheaper_ops, shorter, saving, count: pairs.len(), left, cheaper })
    };
    let mut gaps: Vec<Gap> = kinds.into_iter().filter_map(gap).collect();
    gaps.sort_by_key(|gap| std::cmp::Reverse((gap.shorter, gap.count)));
    Ok(Discovery { chains: chains.len(), reducible, gaps })
}

/// What the optimizer leaves of a chain and a cheaper chain; none if it does as well.
type Miss<'a> = Option<(Term, &'a Term)>;

/// One entry for each chain of a group that is not its cheapest.
fn misses<'a>(optimizer: &Optimizer, group: &[&'a Term]) -> Result<Vec<Miss<'a>>, Error> {
    let (mut found, mut ranked) = (Vec::new(), group.to_vec());
    let plain = Costs::new(optimizer.target());
    ranked.sort_by_cached_key(|chain| work(&plain, chain));
    for (at, &chain) in ranked.iter().enumerate() {
        let mut costs = plain.clone();
        chain
            .nodes()
            .iter()
            .for_each(|node| costs.observe(&node.operator, &chain.operand_types(node)));
        let is_admitted = |other: &&Term| {
            let mut ops =
                other.nodes().iter().filter(|node| node.op().family() != Family::Structure);
            ops.all(|node| costs.admits(&node.operator, &other.operand_types(node)))
        };
        let Some(best) = ranked[..at].iter().copied().find(is_admitted) else { continue };
        let margin = i128::from(optimizer.target().search.margin);
        let is_costlier =
            |term: &Term| work(&costs, best) * (100 + margin) < work(&costs, term) * 100;
        if !is_costlier(chain) {
            continue;
        }
        let left = optimizer.optimize_term(chain)?;
        let is_gap = is_costlier(&left) && check_terms(&left, best).is_equivalent();
        found.push(is_gap.then_some((left, best)));
    }
    Ok(found)
}

/// The price of a term without its tie-breaks.
fn work(costs: &Costs, term: &Term) -> i128 {
    let price = |node: &Node| {
        let definition = |id: Id| std::iter::once(term[id].form());
        let (operator, operands) = priced_as(node.form(), definition, |a, b| a == b);
        let types: Vec<_> = operands.iter().map(|&operand| term[operand].ty()).collect();
        costs.price(operator, &types) / WORK
    };
    term.nodes().iter().map(price).sum()
}

fn ops(term: &Term) -> Vec<&'static str> {
    let ops = term.nodes().iter().map(|node| node.op());
    ops.filter(|&op| op.family() != Family::Structure && op != Op::Empty).map(Op::name).collect()
}

fn length(term: &Term) -> usize {
    term.nodes().iter().filter(|node| node.op().family() != Family::Structure).count()
}

fn input_types(term: &Term) -> Vec<&Type> {
    term.nodes().iter().filter(|node| node.op() == Op::Input).map(|node| node.ty()).collect()
}

/// Every chain of the scope, and for their inputs the chains of no op.
fn chains(scope: &Scope, version: Version) -> Vec<Term> {
    let (mut sequences, mut last) = (Vec::new(), vec![Vec::new()]);
    for _ in 0..scope.length.min(MAX_LENGTH) {
        let longer = |ops: &Vec<Op>| {
            scope.ops.iter().map(|&op| [ops, &[op][..]].concat()).collect::<Vec<_>>()
        };
        last = last.iter().flat_map(longer).collect();
        sequences.extend(last.iter().cloned());
    }
    let grown: Vec<Term> =
        sequences.par_iter().flat_map_iter(|ops| instances(ops, scope)).collect();
    let mut chains: BTreeSet<Term> =
        grown.into_iter().filter(|term| exists_in(term, version)).collect();
    let signatures: BTreeSet<Vec<Type>> =
        chains.iter().map(|chain| input_types(chain).into_iter().cloned().collect()).collect();
    for types in signatures {
        let mut inputs = Term::default();
        let ids: Vec<_> =
            types.into_iter().enumerate().map(|(n, ty)| inputs.input(n, ty)).collect();
        chains.extend(ids.into_iter().map(|id| {
            let mut identity = inputs.clone();
            identity.output(id);
            identity
        }));
    }
    chains.into_iter().collect()
}

/// The chains of these ops, the last one first.
fn instances(ops: &[Op], scope: &Scope) -> Vec<Term> {
    let (pattern, size) = (pattern(ops), Size::new(scope.rank, scope.dim, false));
    let mut chains = Vec::new();
    for mut dice in [Dice::counted(size), Dice::seeded(size, 0)] {
        chains.clear();
        for _ in 0..scope.chains {
            chains.extend(grow(Some(&pattern), &[], &mut dice));
            if !dice.advance() {
                return chains;
            }
        }
    }
    chains
}

/// Each op takes the next as its first operand, and a linalg op a fresh tensor as its destination.
fn pattern(ops: &[Op]) -> Pattern {
    let Some((&op, inner)) = ops.split_first() else {
        return Pattern { kind: PatternKind::Any, span: 0..0 };
    };
    let mut fields = vec![(0, pattern(inner))];
    let dest = op.field("dest").filter(|_| op.name().starts_with("linalg."));
    fields.extend(dest.map(|dest| (dest, pattern(&[Op::Empty]))));
    let top = OpPattern { op: Some(op), fields, absent_from: op.fields().len(), name: None };
    Pattern { kind: PatternKind::Op(top), span: 0..0 }
}
