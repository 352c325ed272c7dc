//! Finds what MLIR's canonicalizer misses or gets wrong, as the smallest cases that show it.
//!
//! A missed fold is cut out and shrunk with our optimizer alone, which takes microseconds. Only the
//! result goes to the canonicalizer, to confirm that it is still missed.

mod lit;
mod windows;

pub use lit::lit_test;

use super::compare::{CANONICALIZE, MlirOpt, verdicts};
use crate::ir::{Family, Op, Term, Version};
use crate::optimizer::{Visit, shrink};
use crate::verify::Verdict;
use crate::{Error, Optimizer, text};
use serde::Serialize;
use std::collections::BTreeMap;

/// The most nodes of an island that is shrunk as a whole.
const MAX_SHRUNK_NODES: usize = 2000;
/// How many examples of one pattern are tried before it is given up.
const MAX_EXAMPLES: usize = 3;

/// One distinct pattern.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Missed {
    /// A name for it, from its ops.
    pub name: String,
    /// How often it was seen.
    pub count: usize,
    /// Its smallest case, as a function.
    pub input: String,
    /// What that should become, as `mlir-opt` prints it.
    pub expected: String,
    /// How the canonicalizer's result differs from the input; none if it only misses a fold.
    pub wrong: Option<Verdict>,
}

/// Collects cases from one text after another.
pub struct MissedFolds<'a> {
    optimizer: &'a Optimizer,
    mlir_opt: MlirOpt<'a>,
    patterns: BTreeMap<Pattern, Sightings>,
}

/// Whether the canonicalizer is wrong, and the ops with the positions of the ops that they use.
type Pattern = (bool, Vec<(Op, Vec<Option<usize>>)>);

#[derive(Default)]
struct Sightings {
    count: usize,
    /// Those with the fewest elements, first.
    examples: Vec<(i64, Term, Version)>,
}

impl<'a> MissedFolds<'a> {
    /// Compares this optimizer with this `mlir-opt`.
    pub fn new(optimizer: &'a Optimizer, mlir_opt: MlirOpt<'a>) -> Self {
        MissedFolds { optimizer, mlir_opt, patterns: BTreeMap::new() }
    }

    /// Looks for cases in a text. It is an [`Error::Option`] if `mlir-opt` refuses it.
    pub fn search(&mut self, mlir: &str) -> Result<(), Error> {
        let given = self.optimizer.trace(mlir, None)?;
        let split = self.optimizer.options().split_input.then_some("--split-input-file");
        let canonical = (self.mlir_opt)(&[CANONICALIZE, split.as_slice()].concat(), mlir);
        let canonical = canonical.map_err(Error::Option)?;

        let verdicts = verdicts(self.optimizer, mlir, &canonical)?;
        let is_suspect =
            |visit: &&Visit| matches!(verdicts[visit.function].1, Verdict::Different(_));
        for visit in given.visits.iter().filter(|visit| visit.round == 0).filter(is_suspect) {
            let version = visit.settings.version;
            let is_wrong =
                |term: &Term| self.mistake(&text::print_term(term, "f", version)).is_some();
            if is_wrong(&visit.term) {
                let small = shrink(&visit.term, is_wrong);
                self.note(true, small, version);
            }
        }

        let mut finder = windows::Finder::new(self.optimizer);
        let visits = self.optimizer.trace(&canonical, None)?.visits;
        for visit in visits.iter().filter(|visit| visit.round == 0 && visit.improved) {
            let mut found = finder.smallest_gains(&visit.term, visit.context);
            if found.is_empty() && visit.term.nodes().len() <= MAX_SHRUNK_NODES {
                found.extend(finder.shrunk(&visit.term));
            }
            found.into_iter().for_each(|term| self.note(false, term, visit.settings.version));
        }
        Ok(())
    }

    /// The cases that the canonicalizer confirms, most frequent first.
    pub fn finish(self) -> Vec<Missed> {
        let mut patterns: Vec<_> = self.patterns.iter().collect();
        patterns.sort_by_key(|(pattern, seen)| (std::cmp::Reverse(seen.count), pattern.1.len()));
        let (mut cases, mut namesakes) = (Vec::new(), BTreeMap::<String, usize>::new());
        for ((wrong, ops), seen) in patterns {
            let stem = stem(ops.iter().map(|(op, _)| *op));
            let namesakes = namesakes.entry(stem.clone()).or_default();
            let name = if *namesakes == 0 { stem } else { format!("{stem}_{}", *namesakes + 1) };
            let case = seen.examples.iter().find_map(|(_, term, version)| {
                self.confirm(*wrong, &name, seen.count, text::print_term(term, &name, *version))
            });
            *namesakes += usize::from(case.is_some());
            cases.extend(case);
        }
        cases
    }

    fn note(&mut self, wrong: bool, term: Term, version: Version) {
        let (mut ops, mut positions) = (Vec::new(), Vec::new());
        for node in term.nodes() {
            let is_op = !matches!(node.op(), Op::Input | Op::Output);
            positions.push(is_op.then_some(ops.len()));
            let mut operands: Vec<_> =
                node.operands.iter().map(|&operand| positions[usize::from(operand)]).collect();
            operands.dedup();
            ops.extend(is_op.then_some((node.op(), operands)));
        }
        let sizes = term.nodes().iter().map(|node| node.ty().count().unwrap_or(1));
        let example = (sizes.fold(0, i64::saturating_add), term, version);
        let seen = self.patterns.entry((wrong, ops)).or_default();
        seen.count += 1;
        if let Err(at) = seen.examples.binary_search(&example) {
            seen.examples.insert(at, example);
            seen.examples.truncate(MAX_EXAMPLES);
        }
    }

    /// How the canonicalizer changes the meaning of a function, if it does.
    fn mistake(&self, function: &str) -> Option<Verdict> {
        let canonical = (self.mlir_opt)(CANONICALIZE, function).ok()?;
        let (_, verdict) = verdicts(self.optimizer, function, &canonical).ok()?.pop()?;
        matches!(verdict, Verdict::Different(_)).then_some(verdict)
    }

    fn confirm(&self, is_wrong: bool, name: &str, count: usize, input: String) -> Option<Missed> {
        let wrong = self.mistake(&input);
        (wrong.is_some() == is_wrong).then_some(())?;
        let start =
            if is_wrong { input.clone() } else { (self.mlir_opt)(CANONICALIZE, &input).ok()? };
        let ours = self.optimizer.optimize(&start).ok()?;
        (is_wrong || ours.report.after.cost < ours.report.before.cost).then_some(())?;
        let expected = (self.mlir_opt)(&[], &ours.text).ok()?;
        Some(Missed { name: name.into(), count, input, expected, wrong })
    }
}

/// The last ops, outermost first, as in `extract_of_shuffle`.
fn stem(ops: impl DoubleEndedIterator<Item = Op>) -> String {
    let named = ops.rev().filter(|op| !matches!(op.family(), Family::Structure | Family::Constant));
    let mut words: Vec<_> = named.filter_map(|op| op.name().rsplit('.').next()).collect();
    words.dedup();
    words.truncate(3);
    if words.is_empty() { "constants".into() } else { words.join("_of_") }
}
