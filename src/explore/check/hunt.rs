//! Looks for an instance on which one rule is wrong.
//!
//! Instances come from every small form of the pattern, from examples and generated programs, from
//! larger forms chosen by seed, and from mutating those on which the rule has fired.

use super::dice::{Dice, Size};
use super::edit::{bulk, exists_in, most_lanes, overlaps_itself};
use super::grow::grow;
use super::mutate::mutate;
use super::rewrite::{Instance, Rewrite, rewrites};
use super::{Checked, Effort, Example, Outcome, RuleChecker, Wrong};
use crate::ir::{Effect, Family, Node, Op, Term, Version};
use crate::optimizer::shrink;
use crate::rules::Rule;
use crate::rules::trial::{Pattern, PatternKind};
use crate::text::print_term;
use crate::verify::{Checker, Counterexample, Verdict};
use rustc_hash::FxHashSet;
use std::hash::BuildHasher;

/// The sizes that are gone through in full, as far as the effort allows.
const COUNTED: [Size; 7] = [
    Size::new(1, 2, false),
    Size::new(2, 2, false),
    Size::new(2, 3, false),
    Size::new(3, 2, false),
    Size::new(3, 3, false),
    Size::new(3, 3, true),
    Size::new(4, 4, true),
];
/// The sizes that are sampled.
const SAMPLED: [Size; 6] = [
    Size::new(1, 4, true),
    Size::new(2, 2, true),
    Size::new(2, 4, true),
    Size::new(3, 2, false),
    Size::new(3, 3, true),
    Size::new(4, 3, true),
];
/// The versions that a sample may be for. Most get the default.
const VERSIONS: [Version; 6] =
    [Version::V22, Version::V22, Version::V22, Version::V19, Version::V15, Version::V24];
/// How many samples may be drawn for each that the rule should fire on.
const PATIENCE: usize = 8;
/// How many are drawn, whatever the effort, before a rule counts as one that never fires.
const LEAST_DRAWS: usize = 5000;
/// A rule starts from one generated program for this many instances.
const INSTANCES_PER_PROGRAM: usize = 100;
/// Mutants of mutants would else grow until one contraction takes seconds to judge.
const MAX_MUTANT_LANES: i64 = 4096;
/// How many mutations are tried to make a counterexample smaller.
const SHRINKING_MUTATIONS: usize = 1500;

pub(super) struct Hunt<'a> {
    checker: &'a RuleChecker<'a>,
    rule: &'a Rule,
    position: usize,
    effort: Effort,
    dice: Dice,
    verifier: Checker,
    seen: FxHashSet<u64>,
    /// The instances on which the rule has fired.
    fired: Vec<Instance<'a>>,
    report: Checked,
    doubt: Option<String>,
}

/// A wrong result.
struct Fault {
    after: Term,
    only_refines: bool,
    difference: Counterexample,
}

/// The search ends early with an instance on which the rule is wrong.
type Searched<'a> = Result<(), (Instance<'a>, Box<Fault>)>;

impl<'a> Hunt<'a> {
    pub fn new(checker: &'a RuleChecker, rule: &'a Rule, effort: Effort) -> Self {
        let position = checker.rules.rules().iter().position(|known| std::ptr::eq(known, rule));
        Hunt {
            checker,
            rule,
            position: position.expect("the rule is one of the checker's set"),
            effort,
            dice: Dice::seeded(SAMPLED[0], effort.seed),
            verifier: Checker::default(),
            seen: FxHashSet::default(),
            fired: Vec::new(),
            report: Checked {
                rule: rule.name().into(),
                outcome: Outcome::Passed,
                tried: 0,
                confirmed: 0,
                undecided: 0,
                exhausted: None,
            },
            doubt: None,
        }
    }

    pub fn check(mut self) -> Checked {
        let outcome = match self.search() {
            Err((instance, fault)) => Outcome::Wrong(self.smallest(instance, fault).into()),
            Ok(()) if self.report.confirmed > 0 => Outcome::Passed,
            Ok(()) => self.doubt.take().map_or(Outcome::NeverFired, Outcome::Unconfirmed),
        };
        Checked { outcome, ..self.report }
    }

    /// The instances on which the rule fires, up to the first on which it is wrong.
    pub fn instances(&mut self) -> Vec<Instance<'a>> {
        let wrong = self.search().err().map(|(instance, _)| instance);
        self.fired.drain(..).chain(wrong).collect()
    }

    pub fn example(mut self) -> Option<Example> {
        let instances = self.instances();
        // Unit dims, poison and old spellings hide what a rule is about.
        let oddity = |instance: &&Instance| {
            let nodes = instance.term.nodes();
            let has_units = nodes.iter().any(|node| node.ty().shape().contains(&1));
            let has_poison = nodes.iter().any(|node| node.op() == Op::Poison);
            let has_0d = nodes.iter().any(|node| node.ty().is_shaped() && node.ty().rank() == 0);
            let is_idle = |node: &&Node| {
                let keeps_type =
                    matches!(node.operands[..], [x] if instance.term[x].ty() == node.ty());
                keeps_type && node.op().family() == Family::Move
            };
            let (is_old, idle) = (instance.version != Version::V22, nodes.iter().filter(is_idle));
            (is_old, has_poison, has_0d, idle.count(), has_units, bulk(&instance.term))
        };
        let instance = instances.iter().min_by_key(oddity)?;
        let after = self.rewrites(instance).into_iter().next()?.after;
        let [before, after] = printed([&instance.term, &after], instance.version);
        Some(Example { before, after })
    }

    fn search(&mut self) -> Searched<'a> {
        self.try_all_small()?;
        self.try_examples()?;
        self.try_programs()?;
        self.try_samples()
    }

    fn try_all_small(&mut self) -> Searched<'a> {
        let Some(pattern) = &self.rule.code().pattern else { return Ok(()) };
        for size in COUNTED {
            let (mut dice, mut terms) = (Dice::counted(size), Vec::new());
            let is_complete = (0..self.effort.instances).any(|_| {
                terms.extend(grow(Some(pattern), &[], &mut dice));
                !dice.advance()
            });
            if !is_complete {
                break;
            }
            self.report.exhausted = (!terms.is_empty()).then_some(size);
            terms.sort_by_cached_key(bulk);
            for term in terms {
                let target = &self.checker.targets[0];
                self.try_instance(Instance {
                    term,
                    target,
                    version: Version::V22,
                    origins: false,
                })?;
            }
        }
        Ok(())
    }

    fn try_examples(&mut self) -> Searched<'a> {
        let (checker, name) = (self.checker, self.rule.name().replace('-', "_"));
        let usual = checker.targets.iter().map(|target| (target, Version::V22, false));
        let others = [(Version::V22, true), (Version::V19, false), (Version::V15, false)];
        let others = others.map(|(version, origins)| (&checker.targets[0], version, origins));
        let settings: Vec<_> = usual.chain(others).collect();
        for (_, term) in
            checker.examples.iter().filter(|(owner, _)| owner.as_ref().is_none_or(|it| *it == name))
        {
            let instance = |&(target, version, origins)| Instance {
                term: term.clone(),
                target,
                version,
                origins,
            };
            let first = settings.iter().map(instance).find(|it| !self.rewrites(it).is_empty());
            let Some(first) = first else { continue };
            self.try_with_core(first.clone())?;
            // Mutants of mutants drift towards unit dims, where an example's near misses are lost.
            for _ in 0..self.effort.instances / 2 {
                self.mutant(first.clone()).map_or(Ok(()), |mutant| self.try_instance(mutant))?;
            }
        }
        Ok(())
    }

    fn try_programs(&mut self) -> Searched<'a> {
        let (pattern, mut wanted) =
            (&self.rule.code().pattern, self.effort.instances.div_ceil(INSTANCES_PER_PROGRAM));
        let may_match = |term: &&Term| pattern.as_ref().is_none_or(|it| has_ops(term, it));
        for term in self.checker.programs.iter().filter(may_match).take(self.effort.instances) {
            let instance = self.with_any_setting(term.clone());
            if let Some(found) = instance.filter(|it| wanted > 0 && !self.rewrites(it).is_empty()) {
                wanted -= 1;
                self.try_with_core(found)?;
            }
        }
        Ok(())
    }

    /// Tries an instance on which the rule fires, and before it the part that the rule needs.
    fn try_with_core(&mut self, whole: Instance<'a>) -> Searched<'a> {
        let with = |term: &Term| Instance { term: term.clone(), ..whole };
        let core = shrink(&whole.term, |term| !self.rewrites(&with(term)).is_empty());
        self.try_instance(with(&core))?;
        self.try_instance(whole)
    }

    fn try_samples(&mut self) -> Searched<'a> {
        let (extras, goal) = (self.extras(), self.fired.len() + self.effort.instances);
        let draws = PATIENCE * self.effort.instances;
        for draw in 0..draws.max(LEAST_DRAWS) {
            if self.report.confirmed > 0 && (self.fired.len() >= goal || draw >= draws) {
                break;
            }
            self.dice.size = SAMPLED[draw / 2 % SAMPLED.len()];
            self.dice.uniform = self.dice.below(3) == 0;
            let instance = match draw % 2 == 1 && !self.fired.is_empty() {
                true => {
                    let parent = self.fired[self.dice.below(self.fired.len())].clone();
                    self.mutant(parent)
                }
                false => grow(self.rule.code().pattern.as_ref(), &extras, &mut self.dice)
                    .and_then(|term| self.with_any_setting(term)),
            };
            instance.map_or(Ok(()), |instance| self.try_instance(instance))?;
        }
        Ok(())
    }

    /// One or two mutations of an instance on which the rule has fired.
    fn mutant(&mut self, parent: Instance<'a>) -> Option<Instance<'a>> {
        let mut term = (0..PATIENCE).find_map(|_| mutate(&parent.term, &mut self.dice))?;
        if self.dice.flip() {
            term = mutate(&term, &mut self.dice).unwrap_or(term);
        }
        (most_lanes(&term) <= most_lanes(&parent.term).max(MAX_MUTANT_LANES)).then_some(())?;
        if self.dice.below(8) == 0 {
            self.with_any_setting(term)
        } else {
            Some(Instance { term, ..parent })
        }
    }

    fn with_any_setting(&mut self, term: Term) -> Option<Instance<'a>> {
        let targets = &self.checker.targets;
        let target = &targets[self.dice.below(targets.len())];
        // Origins would leave many an identity nothing to add.
        let origins = self.dice.below(6) == 0;
        Some(Instance { term, target, version: self.dice.pick(&VERSIONS)?, origins })
    }

    /// The ops that the rule may look for where its pattern accepts any value.
    fn extras(&self) -> Vec<Op> {
        if self.rule.code().pattern.is_none() {
            let is_move = |op: &Op| op.family() == Family::Move;
            return Op::ALL.iter().copied().filter(is_move).chain([Op::AddF, Op::NegF]).collect();
        }
        let words = self.rule.text().split(|c: char| c.is_whitespace() || "()".contains(c));
        let named = words.filter_map(Op::named).filter(|op| op.family() != Family::Structure);
        named
            .filter(|op| op.effect() != Effect::Writes)
            .chain([Op::Broadcast, Op::Constant])
            .collect()
    }

    fn try_instance(&mut self, instance: Instance<'a>) -> Searched<'a> {
        let key = (&instance.term, instance.target.name(), instance.version, instance.origins);
        if !self.seen.insert(rustc_hash::FxBuildHasher.hash_one(key)) {
            return Ok(());
        }
        self.report.tried += 1;
        let rewrites = self.rewrites(&instance);
        if rewrites.is_empty() {
            return Ok(());
        }
        let confirmed = self.report.confirmed;
        if let Some(fault) = self.judge(&instance, rewrites) {
            return Err((instance, fault));
        }
        // The mutants of an instance with undefined behaviour mostly have it too.
        if self.report.confirmed > confirmed || self.fired.is_empty() {
            self.fired.push(instance);
        }
        Ok(())
    }

    /// The rule's results; none if the instance's version lacks one of its ops, or a layout is invalid.
    fn rewrites(&self, instance: &Instance) -> Vec<Rewrite> {
        let is_valid = !instance.term.nodes().iter().any(|node| overlaps_itself(node.ty()));
        match is_valid && exists_in(&instance.term, instance.version) {
            true => rewrites(self.checker.rules, self.position, instance),
            false => Vec::new(),
        }
    }

    fn judge(&mut self, instance: &Instance, rewrites: Vec<Rewrite>) -> Option<Box<Fault>> {
        for Rewrite { after, reverse } in rewrites {
            let mut verdict = self.verifier.check_terms(&instance.term, &after);
            let only_refines = verdict.is_equivalent();
            if let Some([before, after]) = reverse.filter(|_| only_refines) {
                verdict = self.verifier.check_terms(&before, &after);
            }
            match verdict {
                Verdict::Equivalent(_) => self.report.confirmed += 1,
                Verdict::Different(difference) => {
                    return Some(Box::new(Fault { after, only_refines, difference: *difference }));
                }
                Verdict::Unknown(reason) => {
                    self.report.undecided += 1;
                    self.doubt.get_or_insert(reason);
                }
            }
        }
        None
    }

    /// Drops ops and mutates the rest while the rule stays wrong.
    fn smallest(&mut self, mut best: Instance<'a>, mut fault: Box<Fault>) -> Wrong {
        let report = self.report.clone();
        let mut try_smaller = |hunt: &mut Self, best: &mut Instance<'a>, term: Term| {
            let instance = Instance { term, ..*best };
            // A wrong value says more than a wrong direction.
            let found = hunt.judge(&instance, hunt.rewrites(&instance));
            let found = found.filter(|found| found.only_refines <= fault.only_refines);
            found.map(|found| (*best, fault) = (instance, found)).is_some()
        };
        shrink(&best.term.clone(), |term| try_smaller(self, &mut best, term.clone()));
        for _ in 0..SHRINKING_MUTATIONS {
            let mutant = mutate(&best.term, &mut self.dice);
            if let Some(term) = mutant.filter(|term| bulk(term) < bulk(&best.term)) {
                try_smaller(self, &mut best, term);
            }
        }
        self.report = report;
        let [before, after] = printed([&best.term, &fault.after], best.version);
        let Fault { only_refines, difference, .. } = *fault;
        let (target, version) = (best.target.name().into(), best.version.number());
        Wrong { before, after, only_refines, difference, target, version }
    }
}

/// Whether a term has the ops that a pattern asks for.
fn has_ops(term: &Term, pattern: &Pattern) -> bool {
    match &pattern.kind {
        PatternKind::Or(choices) => choices.iter().any(|choice| has_ops(term, choice)),
        PatternKind::Op(top) => {
            let has =
                |op: Op| op == Op::Observed || term.nodes().iter().any(|node| node.op() == op);
            top.op.is_none_or(has) && top.fields.iter().all(|(_, inner)| has_ops(term, inner))
        }
        _ => true,
    }
}

fn printed([before, after]: [&Term; 2], version: Version) -> [String; 2] {
    [print_term(before, "before", version), print_term(after, "after", version)]
}
