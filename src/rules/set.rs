//! A set of rules, indexed by the op at the root of their patterns.

use super::ast::{Definition, Rule, RuleFile, RuleId, RuleKind, Signature};
use super::index::{self, Entry};
use super::load::{self, Loaded};
use super::outline::{self, Declares, Heading};
use crate::error::suggestion;
use crate::ir::Op;
use crate::{Diagnostic, Error};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

/// The family whose definitions every file may call.
const PRELUDE: &str = "prelude";

/// The name and text of each file in `rules/`.
const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/rules.rs"));

/// Rules, loaded and ready to match.
#[derive(Debug)]
pub struct RuleSet {
    rules: Vec<Rule>,
    pub(super) definitions: Vec<Definition>,
    /// The functions that every file may call.
    prelude: Vec<Signature>,
    /// The rules that are switched on, by root op, and their entries once they are needed.
    by_op: Vec<(Vec<RuleId>, OnceLock<Vec<Entry>>)>,
    pub(super) spellings: Vec<RuleId>,
}

impl RuleSet {
    /// The names of the built-in rule files.
    pub fn built_in_families() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(family, _)| *family).filter(|&family| family != PRELUDE)
    }

    /// The built-in rules of these families.
    pub fn built_in<'a>(families: impl IntoIterator<Item = &'a str>) -> Result<RuleSet, Error> {
        let mut set = RuleSet {
            rules: Vec::new(),
            definitions: Vec::new(),
            prelude: Vec::new(),
            by_op: vec![Default::default(); Op::ALL.len()],
            spellings: Vec::new(),
        };
        for family in std::iter::once(PRELUDE).chain(families) {
            let Some((_, text)) = BUILT_IN.iter().find(|(known, _)| *known == family) else {
                let hint = suggestion(family, RuleSet::built_in_families());
                return Err(Error::Option(format!("there is no rule family `{family}`{hint}")));
            };
            let (rules, definitions) =
                set.declare(family, Cow::Borrowed(text), &outline::skim(text));
            if family == PRELUDE {
                set.prelude =
                    definitions.first().map_or(Vec::new(), |first| first.file.functions.clone());
            }
            set.extend(rules, definitions, |rule| outline::skim_roots(rule.text()));
        }
        Ok(set)
    }

    /// Adds the rules of a file. `path` names it in errors, and its stem is their family.
    /// Each switches off a built-in rule of its name.
    pub fn add(&mut self, path: &str, text: &str) -> Result<(), Error> {
        self.compile(path, text).map_err(|mistake| Error::Rules(mistake).in_file(path))
    }

    /// Switches off a rule or a whole family; false if there is none of this name.
    pub fn disable(&mut self, name: &str) -> bool {
        self.switch_off(|rule| rule.name() == name || rule.family() == name)
    }

    fn switch_off(&mut self, named: impl Fn(&Rule) -> bool) -> bool {
        self.spellings.retain(|&rule| !named(&self.rules[rule]));
        for (rules, entries) in &mut self.by_op {
            rules.retain(|&rule| !named(&self.rules[rule]));
            entries.take();
        }
        self.rules.iter().any(named)
    }

    /// Every rule, switched on or not, in the order of loading.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The rule of this name. The error suggests one that is close.
    pub fn named(&self, name: &str) -> Result<&Rule, Error> {
        self.position(name).map(|id| &self.rules[id])
    }

    /// The rules of a family. The error suggests one that is close.
    pub fn family(&self, name: &str) -> Result<Vec<&Rule>, Error> {
        let members: Vec<_> = self.rules.iter().filter(|rule| rule.family() == name).collect();
        if members.is_empty() {
            let hint = suggestion(name, self.rules.iter().map(Rule::family));
            return Err(Error::Option(format!("this target has no family `{name}`{hint}")));
        }
        Ok(members)
    }

    /// Whether a rule of this set is switched on.
    pub fn is_enabled(&self, rule: &Rule) -> bool {
        let mut enabled = self.by_op.iter().flat_map(|(rules, _)| rules).chain(&self.spellings);
        enabled.any(|&id| std::ptr::eq(&self.rules[id], rule))
    }

    pub(crate) fn position(&self, name: &str) -> Result<RuleId, Error> {
        self.rules.iter().rposition(|rule| rule.name() == name).ok_or_else(|| {
            let hint = suggestion(name, self.rules.iter().map(Rule::name));
            Error::Option(format!("this target has no rule `{name}`{hint}"))
        })
    }

    /// Compiles ahead of their first use the rules for these ops, from the last op to the first.
    pub(crate) fn prepare(&self, ops: &[Op]) {
        self.spellings.iter().for_each(|&rule| _ = self.rules[rule].code());
        ops.iter().rev().for_each(|&op| _ = self.rooted_at(op));
    }

    #[inline]
    pub(super) fn rooted_at(&self, op: Op) -> &[Entry] {
        let (rules, entries) = &self.by_op[op as usize];
        entries.get_or_init(|| {
            rules
                .iter()
                .map(|&id| index::entry(id, &self.rules[id], op, &self.definitions))
                .collect()
        })
    }

    /// A file with a mistake adds nothing.
    fn compile(&mut self, path: &str, text: &str) -> Loaded<()> {
        let headings = outline::read(text)?;
        let added = self.rules.iter().filter(|rule| !rule.is_built_in());
        let mut taken: FxHashSet<_> = added.map(|rule| (true, rule.name())).collect();
        for Heading { name, span, declares } in &headings {
            let is_rule = matches!(declares, Declares::Rule(_));
            let is_op = !is_rule && Op::named(name).is_some();
            if is_op || !taken.insert((is_rule, name)) {
                let message = if is_rule {
                    format!("there is a rule called `{name}` already")
                } else {
                    format!("`{name}` is defined already")
                };
                return Err(Box::new(Diagnostic::error(text, span.clone(), message)));
            }
        }
        let family = std::path::Path::new(path).file_stem().unwrap_or_default().to_string_lossy();
        let (mut rules, mut definitions) =
            self.declare(&family, Cow::Owned(text.into()), &headings);
        for definition in &mut definitions {
            definition.code = load::compile(&definition.file, &definition.span, None)?.into();
        }
        for rule in &mut rules {
            let in_rule = |mut mistake: Box<Diagnostic>| {
                mistake.message = format!("in rule `{}`: {}", rule.name, mistake.message);
                mistake
            };
            rule.code =
                load::compile(&rule.file, &rule.span, Some(rule.kind)).map_err(in_rule)?.into();
        }
        // The file still loads, and does the same, when a release adds a rule of such a name.
        let names: FxHashSet<_> = rules.iter().map(Rule::name).collect();
        self.switch_off(|rule| names.contains(rule.name()));
        self.extend(rules, definitions, index::roots);
        Ok(())
    }

    /// The rules and functions of a file, not yet compiled.
    fn declare(
        &self,
        family: &str,
        text: Cow<'static, str>,
        headings: &[Heading],
    ) -> (Vec<Rule>, Vec<Definition>) {
        let own = headings.iter().filter_map(|heading| match heading.declares {
            Declares::Function(parameters) => Some((heading.name, parameters)),
            Declares::Rule(_) => None,
        });
        let own = own.zip(self.definitions.len()..).map(|((name, parameters), id)| Signature {
            name: name.into(),
            parameters,
            id,
        });
        // A file's own functions come first, so that it still loads when a release adds one.
        let functions = own.chain(self.prelude.iter().cloned()).collect();
        let file = Arc::new(RuleFile { family: family.into(), text, functions });
        let (mut rules, mut definitions) = (Vec::new(), Vec::new());
        for heading in headings {
            let (file, span, code) = (file.clone(), heading.span.clone(), OnceLock::new());
            match heading.declares {
                Declares::Rule(kind) => {
                    rules.push(Rule { name: heading.name.into(), kind, file, span, code })
                }
                Declares::Function(_) => definitions.push(Definition { file, span, code }),
            }
        }
        (rules, definitions)
    }

    fn extend(
        &mut self,
        rules: Vec<Rule>,
        definitions: Vec<Definition>,
        roots: fn(&Rule) -> SmallVec<[Op; 4]>,
    ) {
        self.definitions.extend(definitions);
        for (rule, id) in rules.iter().zip(self.rules.len()..) {
            if rule.kind == RuleKind::Spelling {
                self.spellings.push(id);
                continue;
            }
            for op in roots(rule) {
                let (rules, entries) = &mut self.by_op[op as usize];
                rules.extend((rules.last() != Some(&id)).then_some(id));
                entries.take();
            }
        }
        self.rules.extend(rules);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_function_of_a_file_hides_a_built_in_one() {
        for name in ["zeros", "rank"] {
            let text = format!("(define ({name}) 1) (define (both) (list ({name}) ({name})))");
            RuleSet::built_in([]).unwrap().add("mine.rules", &text).unwrap();
        }
    }

    #[test]
    fn a_rule_of_a_file_takes_the_place_of_a_built_in_one() {
        let mut set = RuleSet::built_in(["transpose"]).unwrap();
        let text = "(rule transpose-in-place (vector.transpose ?x (list 0)) ?x)";
        set.add("mine.rules", text).unwrap();
        let namesakes = set.rules().iter().filter(|rule| rule.name() == "transpose-in-place");
        let states: Vec<_> = namesakes.map(|rule| (rule.family(), set.is_enabled(rule))).collect();
        assert_eq!(states, [("transpose", false), ("mine", true)]);
        assert_eq!(set.named("transpose-in-place").unwrap().family(), "mine");
        let again = set.add("other.rules", text).unwrap_err().to_string();
        assert!(again.contains("there is a rule called `transpose-in-place` already"), "{again}");
    }

    #[test]
    fn skimming_the_built_in_rules_finds_what_compiling_them_does() {
        let mut compiled = RuleSet::built_in([]).unwrap();
        for (family, text) in BUILT_IN {
            assert_eq!(outline::skim(text), outline::read(text).unwrap(), "{family}");
            if *family != PRELUDE {
                compiled.add(family, text).unwrap_or_else(|mistake| panic!("{mistake}"));
            }
        }
        compiled.definitions.iter().for_each(|definition| _ = definition.code());
        for rule in compiled.rules().iter().filter(|rule| rule.kind != RuleKind::Spelling) {
            assert_eq!(outline::skim_roots(rule.text()), index::roots(rule), "{}", rule.name);
        }
    }
}
