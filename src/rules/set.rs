//! A set of rules, indexed by the op at the root of their patterns.

use super::ast::{Definition, Rule, RuleFile, RuleId, RuleKind};
use super::index::{self, Entry};
use super::load::{Loaded, Loader};
use crate::Error;
use crate::error::suggestion;
use crate::ir::Op;
use crate::text::sexp::{self, Form};
use rustc_hash::FxHashSet;
use std::borrow::Cow;
use std::sync::Arc;

/// The version of the rule language. A file may state it as `(format 1)`.
const FORMAT: &str = "1";
/// The family whose definitions every file may call.
const PRELUDE: &str = "prelude";

/// The name and text of each file in `rules/`.
const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/rules.rs"));

/// Rules, loaded and ready to match.
#[derive(Debug, Default)]
pub struct RuleSet {
    rules: Vec<Rule>,
    pub(super) definitions: Vec<Definition>,
    names: FxHashSet<String>,
    /// The rules that are switched on, by root op.
    by_op: Vec<Vec<Entry>>,
    pub(super) spellings: Vec<RuleId>,
}

impl RuleSet {
    /// The names of the built-in rule files.
    pub fn built_in_families() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(family, _)| *family).filter(|&family| family != PRELUDE)
    }

    /// The built-in rules of these families.
    pub fn built_in<'a>(families: impl IntoIterator<Item = &'a str>) -> Result<RuleSet, Error> {
        let mut set = RuleSet { by_op: vec![Vec::new(); Op::ALL.len()], ..RuleSet::default() };
        for family in std::iter::once(PRELUDE).chain(families) {
            let Some((_, text)) = BUILT_IN.iter().find(|(known, _)| *known == family) else {
                let hint = suggestion(family, RuleSet::built_in_families());
                return Err(Error::Option(format!("there is no rule family `{family}`{hint}")));
            };
            set.load(&format!("rules/{family}.rules"), Cow::Borrowed(text))?;
        }
        Ok(set)
    }

    /// Adds the rules of a file. `path` names it in errors, and its stem is their family.
    pub fn add(&mut self, path: &str, text: &str) -> Result<(), Error> {
        self.load(path, Cow::Owned(text.into()))
    }

    /// Switches off a rule or a whole family; false if there is none of this name.
    pub fn disable(&mut self, name: &str) -> bool {
        let named = |rule: &Rule| rule.name() == name || rule.family() == name;
        self.spellings.retain(|&rule| !named(&self.rules[rule]));
        for entries in &mut self.by_op {
            entries.retain(|entry| !named(&self.rules[entry.rule]));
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
        let mut enabled =
            self.by_op.iter().flatten().map(|entry| &entry.rule).chain(&self.spellings);
        enabled.any(|&id| self.rules[id].name == rule.name)
    }

    pub(crate) fn position(&self, name: &str) -> Result<RuleId, Error> {
        self.rules.iter().position(|rule| rule.name() == name).ok_or_else(|| {
            let hint = suggestion(name, self.rules.iter().map(Rule::name));
            Error::Option(format!("this target has no rule `{name}`{hint}"))
        })
    }

    pub(super) fn rooted_at(&self, op: Op) -> &[Entry] {
        self.by_op.get(op as usize).map_or(&[], |rules| rules)
    }

    /// A file with a mistake adds nothing.
    fn load(&mut self, path: &str, text: Cow<'static, str>) -> Result<(), Error> {
        let stem = std::path::Path::new(path).file_stem().unwrap_or_default();
        let file = Arc::new(RuleFile { family: stem.to_string_lossy().into(), text });
        let (rules, definitions) = (self.rules.len(), self.definitions.len());
        if let Err(mistake) = self.compile(&file) {
            self.rules.drain(rules..).for_each(|rule| _ = self.names.remove(rule.name()));
            self.definitions.truncate(definitions);
            return Err(Error::Rules(mistake).in_file(path));
        }
        if file.family != PRELUDE {
            // Other files cannot call these, so they are free to reuse the names.
            self.definitions[definitions..]
                .iter_mut()
                .for_each(|definition| definition.name.clear());
        }
        self.by_op.resize(Op::ALL.len(), Vec::new());
        for (id, rule) in self.rules.iter().enumerate().skip(rules) {
            self.spellings.extend(rule.pattern.is_none().then_some(id));
            let built_in = matches!(file.text, Cow::Borrowed(_));
            for (op, entry) in index::entries(id, rule, &self.definitions, built_in) {
                self.by_op[op as usize].push(entry);
            }
        }
        Ok(())
    }

    fn compile(&mut self, file: &Arc<RuleFile>) -> Loaded<()> {
        let forms = sexp::parse(&file.text)?;
        let mistake =
            |form: &Form, message: String| Loader::new(&file.text, &[]).error(form, message);
        let mut next_definition = self.definitions.len();
        for form in &forms {
            if let Some(("define", [header, ..])) = form.call() {
                let Some((name, parameters)) = header.call() else {
                    return mistake(header, "expected (NAME ?PARAMETER...)".into());
                };
                let built_in = super::builtins::named(name).is_some() || Op::named(name).is_some();
                if built_in || self.definitions.iter().any(|known| known.name == name) {
                    return mistake(header, format!("`{name}` is defined already"));
                }
                self.definitions.push(Definition {
                    name: name.into(),
                    parameters: parameters.len(),
                    slots: 0,
                    body: None,
                });
            }
        }
        for form in &forms {
            let loader = Loader::new(&file.text, &self.definitions);
            let (kind, name, parts) = match form.call() {
                Some(("rule", [name, parts @ ..])) => (RuleKind::Equality, name, parts),
                Some(("refinement", [name, parts @ ..])) => (RuleKind::Refinement, name, parts),
                Some(("spelling", [name, parts @ ..])) => (RuleKind::Spelling, name, parts),
                Some(("define", [header, parts @ ..])) => {
                    let parameters = header.call().map_or(&[][..], |(_, parameters)| parameters);
                    let (body, slots) = loader.definition(form, parameters, parts)?;
                    let definition = &mut self.definitions[next_definition];
                    (definition.body, definition.slots) = (Some(body), slots);
                    next_definition += 1;
                    continue;
                }
                Some(("format", [version])) if version.atom() == Some(FORMAT) => continue,
                Some(("format", _)) => {
                    return mistake(form, format!("this release reads rules of format {FORMAT}"));
                }
                _ => {
                    return mistake(
                        form,
                        "expected (rule …), (refinement …), (spelling …) or (define …)".into(),
                    );
                }
            };
            let Some(word) = name.atom() else {
                return mistake(name, "expected the rule's name".into());
            };
            let rule = loader.rule(form, word, kind, parts, file).map_err(|mut mistake| {
                mistake.message = format!("in rule `{word}`: {}", mistake.message);
                mistake
            })?;
            if !self.names.insert(word.into()) {
                return mistake(name, format!("there is a rule called `{word}` already"));
            }
            self.rules.push(rule);
        }
        Ok(())
    }
}
