//! Cuts the small gains out of an island: a few ops above each op, on which the optimizer wins.

use crate::Optimizer;
use crate::ir::{Family, Id, Kind, Op, Term};
use crate::optimizer::{measure_term, shrink};
use crate::target::Costs;
use rustc_hash::FxHashMap;

/// The numbers of ops that are tried, smallest first.
const SIZES: [usize; 7] = [1, 2, 3, 4, 6, 9, 16];

pub(super) struct Finder<'a> {
    optimizer: &'a Optimizer,
    /// The smallest gain in each term that was tried. Unrolled code repeats a few many times.
    known: FxHashMap<Term, Option<Term>>,
}

impl<'a> Finder<'a> {
    pub fn new(optimizer: &'a Optimizer) -> Self {
        Finder { optimizer, known: FxHashMap::default() }
    }

    /// Gains among the nodes from `start` on. No op is the last of one gain and part of another.
    pub fn smallest_gains(&mut self, term: &Term, start: usize) -> Vec<Term> {
        let (mut gains, mut taken) = (Vec::new(), vec![false; term.nodes().len()]);
        for (root, node) in term.iter().skip(start) {
            if is_member(node.op()) && node.op() != Op::Result {
                let above = ops_above(term, root, &taken);
                let mut sizes = SIZES.map(|size| size.min(above.len())).to_vec();
                sizes.dedup();
                let gain =
                    sizes.into_iter().find_map(|size| self.shrunk(&window(term, &above[..size])));
                taken[usize::from(root)] = gain.is_some();
                gains.extend(gain);
            }
        }
        gains
    }

    /// The smallest part of a term that the optimizer makes cheaper, if it makes the whole cheaper.
    pub fn shrunk(&mut self, term: &Term) -> Option<Term> {
        let optimizer = self.optimizer;
        let gains = |term: &Term| {
            let cost = |term: &Term| measure_term(term, &Costs::new(optimizer.target())).cost;
            optimizer.optimize_term(term).is_ok_and(|new| cost(&new) < cost(term))
        };
        let smallest = self.known.entry(term.clone());
        smallest.or_insert_with(|| gains(term).then(|| shrink(term, gains))).clone()
    }
}

/// Whether a window counts this op. Constants come along free.
fn is_member(op: Op) -> bool {
    op == Op::Result || !matches!(op.family(), Family::Structure | Family::Constant)
}

/// An op and those that it depends on, nearest first.
fn ops_above(term: &Term, root: Id, taken: &[bool]) -> Vec<Id> {
    let (mut above, mut next) = (vec![root], 0);
    while let Some(&user) = above.get(next) {
        for &operand in &term[user].operands {
            let is_open = is_member(term[operand].op()) && !taken[usize::from(operand)];
            if is_open && above.len() < SIZES[SIZES.len() - 1] && !above.contains(&operand) {
                above.push(operand);
            }
        }
        next += 1;
    }
    above
}

/// These ops as a term of their own, whose result is the first of them.
fn window(term: &Term, ops: &[Id]) -> Term {
    // An op with several results comes with them all, or dropping some would look like a gain.
    let owner = |&id: &Id| if term[id].op() == Op::Result { term[id].operands[0] } else { id };
    let with_results = |op: Id| {
        let following = (usize::from(op) + 1..term.nodes().len()).map(Id::from);
        [op].into_iter().chain(following.take_while(|&id| term[id].op() == Op::Result))
    };
    let mut members: Vec<Id> = ops.iter().map(owner).flat_map(with_results).collect();
    members.sort_unstable();
    members.dedup();
    let (mut window, mut moved) = (Term::default(), FxHashMap::<Id, Id>::default());
    for id in members {
        let node = term[id].map(|operand| {
            *moved.entry(operand).or_insert_with(|| {
                let outer = &term[operand];
                let definition = outer.operands.first().filter(|_| outer.op() == Op::Input);
                match definition.map_or(outer, |&definition| &term[definition]) {
                    constant if constant.op().family() == Family::Constant => {
                        window.add(constant.clone())
                    }
                    _ => window.input(window.nodes().len(), outer.ty().clone()),
                }
            })
        });
        let copy = window.add(node);
        moved.insert(id, copy);
        let is_value = !matches!(term[id].ty().kind(), Kind::State | Kind::Tuple);
        if is_value && (id == ops[0] || term[id].op() == Op::Result) {
            window.output(copy);
        }
    }
    window
}
