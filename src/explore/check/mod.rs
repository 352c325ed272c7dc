//! Tests each rule alone on small instances, against the reference interpreter.
//!
//! | module | job |
//! |---|---|
//! | `dice`, `plan`, `grow` | build instances of a pattern: all small ones, and seeded larger ones |
//! | `mutate` | varies the instances on which a rule fired |
//! | `rewrite` | applies one rule to one instance |
//! | `hunt` | spends a rule's budget on those sources, and shrinks a counterexample |
//!
//! Invariant: a rule passes only if it fired and was confirmed. The outcome depends on nothing but
//! the rules, the examples, the targets and the [`Effort`].
//!
//! ```
//! use shapesat::explore::check::{Outcome, RuleChecker};
//! use shapesat::rules::RuleSet;
//!
//! let mut rules = RuleSet::built_in([])?;
//! rules.add("mine.rules", "(rule lazy (vector.transpose ?x _) (vector.shape_cast ?x))")?;
//! let checked = RuleChecker::new(&rules)?.check(&rules.rules()[0]);
//! let Outcome::Wrong(wrong) = checked.outcome else { panic!() };
//! assert!(wrong.before.contains("vector<2x2xf32>"));
//! # Ok::<(), shapesat::Error>(())
//! ```

pub(super) mod dice;
pub(super) mod edit;
pub(super) mod grow;
mod hunt;
mod mutate;
mod plan;
mod rewrite;

pub use dice::Size;

use super::generate::{Family, generate};
use crate::ir::{Term, Version};
use crate::island::{Cut, Island};
use crate::rules::{Rule, RuleSet};
use crate::verify::Counterexample;
use crate::{Error, Target, text};
use hunt::Hunt;
use serde::Serialize;

/// Instances for the built-in rules whose guards are not met by chance.
const BUILT_IN_EXAMPLES: &str = include_str!("../../../rules/examples.mlir");
/// How many generated programs of each family are searched for instances, and their length.
const PROGRAMS: u64 = 24;
const PROGRAM_LENGTH: usize = 8;

/// Checks the rules of a set, one at a time. It can be shared between threads.
pub struct RuleChecker<'a> {
    /// How hard it looks.
    pub effort: Effort,
    rules: &'a RuleSet,
    targets: Vec<Target>,
    /// Each with the name of the one rule that it is for, if there is one.
    examples: Vec<(Option<String>, Term)>,
    programs: Vec<Term>,
}

/// How hard a [`RuleChecker`] looks.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// About how many instances each rule should fire on.
    pub instances: usize,
    /// The seed of those that are sampled.
    pub seed: u64,
}

impl Default for Effort {
    fn default() -> Effort {
        Effort { instances: 1000, seed: 0 }
    }
}

/// What checking one rule showed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Checked {
    /// The rule's name.
    pub rule: String,
    /// Whether it holds.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// How many different instances it was run on.
    pub tried: usize,
    /// How many of its results the interpreter confirmed.
    pub confirmed: usize,
    /// How many it could not judge, mostly because the instance has undefined behaviour.
    pub undecided: usize,
    /// The last size at which every instance that can be grown from the pattern was tried.
    pub exhausted: Option<Size>,
}

/// Whether a rule holds.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "outcome", content = "detail", rename_all = "snake_case")]
pub enum Outcome {
    /// It fired, and no result was wrong.
    Passed,
    /// It gave a wrong result.
    Wrong(Box<Wrong>),
    /// No instance made it fire.
    NeverFired,
    /// It fired, but no result could be judged; this is the reason for one.
    Unconfirmed(String),
}

/// The smallest wrong result of a rule that was found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Wrong {
    /// The instance, as an MLIR function.
    pub before: String,
    /// What the rule makes of it.
    pub after: String,
    /// Whether the rule would hold as a refinement. The two sides of `difference` are then swapped.
    pub only_refines: bool,
    /// Where they differ.
    pub difference: Counterexample,
    /// The name of the target.
    pub target: String,
    /// The MLIR version.
    pub version: u32,
}

/// A small instance of a rule and its result, as MLIR functions.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Example {
    /// The instance.
    pub before: String,
    /// What the rule makes of it.
    pub after: String,
}

impl<'a> RuleChecker<'a> {
    /// A checker that tries the rules with each built-in target and each MLIR version.
    pub fn new(rules: &'a RuleSet) -> Result<Self, Error> {
        let targets = Target::built_in_names().map(Target::built_in).collect::<Result<_, _>>()?;
        let programs = (0..PROGRAMS)
            .flat_map(|seed| Family::ALL.map(|family| generate(family, seed, PROGRAM_LENGTH)));
        let examples = terms(BUILT_IN_EXAMPLES)?.map(|(name, term)| (Some(name), term)).collect();
        let (effort, programs) = (Effort::default(), programs.collect());
        Ok(RuleChecker { effort, rules, targets, examples, programs })
    }

    /// Also tries the rules with this target, whose parameters they may ask for.
    pub fn add_target(&mut self, target: Target) {
        self.targets.insert(0, target);
    }

    /// Also starts from the functions of this MLIR text, for rules whose guards chance never meets.
    pub fn add_examples(&mut self, mlir: &str) -> Result<(), Error> {
        self.examples.extend(terms(mlir)?.map(|(_, term)| (None, term)));
        Ok(())
    }

    /// Checks a rule.
    ///
    /// # Panics
    /// If it is not one of the checker's set.
    pub fn check(&self, rule: &Rule) -> Checked {
        Hunt::new(self, rule, self.effort).check()
    }

    /// The terms on which a check of this rule sees it fire. Each is valid in some MLIR version.
    ///
    /// # Panics
    /// If the rule is not one of the checker's set.
    pub fn instances(&self, rule: &Rule) -> Vec<(Term, Version)> {
        let instances = Hunt::new(self, rule, self.effort).instances();
        instances.into_iter().map(|instance| (instance.term, instance.version)).collect()
    }

    /// A small instance on which a rule fires, if one is found.
    ///
    /// # Panics
    /// If it is not one of the checker's set.
    pub fn example(&self, rule: &Rule) -> Option<Example> {
        Hunt::new(self, rule, Effort { instances: 100, ..self.effort }).example()
    }
}

/// The islands of a text, each with the name of its function.
fn terms(mlir: &str) -> Result<impl Iterator<Item = (String, Term)>, Error> {
    let document = text::read(mlir, &text::ReadOptions { version: None, split: true })?;
    Ok(document.functions.into_iter().flat_map(|function| {
        let cut = Cut::new(&function, usize::MAX);
        (0..cut.islands.len()).map(move |number| {
            let island = Island::new(&function, &cut, number);
            (function.name.clone(), edit::without_definitions(&island.term))
        })
    }))
}
