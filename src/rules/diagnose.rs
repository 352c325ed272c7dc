//! Finds how far a rule gets on a node, and what stops it there.
//!
//! The matcher has no hooks for this. It is asked about ever shorter prefixes of a pattern's fields
//! and of the clauses: the part after the longest prefix that holds is the one at fault.

use super::ast::{Clause, ClauseKind, Expr, OpPattern, Pattern, PatternKind, Rule, RuleId};
use super::build::arguments;
use super::engine::Engine;
use super::matcher::field_value;
use super::value::Value;
use crate::ir::{Id, Node, Operator, Type};
use crate::text::sexp::{self, Form};
use std::sync::Arc;

/// How far a rule got.
pub(crate) enum Finding {
    /// This part of the pattern does not match this value.
    Pattern(String, Value, Evidence),
    /// This clause, or this test within it, does not hold.
    Clause(String, Evidence),
    /// The result, which has this text, cannot be built.
    Result(String, Evidence),
    /// It gives this value.
    Gives(Id),
}

/// What a part of a rule was working on when it failed.
#[derive(Default)]
pub(crate) struct Evidence {
    /// Variables and expressions, each with its value unless it has none.
    pub values: Vec<(String, Option<Value>)>,
    /// An op that it was not allowed to build, with its operands' types.
    pub refused: Option<(Operator, Vec<Type>)>,
}

/// A mismatch, and how many parts of the pattern matched before it.
type Miss = (usize, Finding);

impl<'a> Engine<'a> {
    /// How far a rule gets on a node. None if it is a spelling, and the class has no origin.
    pub fn diagnose(&mut self, rule: RuleId, id: Id) -> Option<Finding> {
        if self.rules.rules()[rule].code().pattern.is_some() {
            return self.examine(rule, Some(id));
        }
        // Otherwise a class that the search has spelled well would be passed over.
        let thorough = std::mem::replace(&mut self.settings.thorough, true);
        self.watch().examined = Some(rule);
        self.spell_again(id);
        self.settings.thorough = thorough;
        self.watch().examined = None;
        self.watch().finding.take()
    }

    pub(super) fn examine(&mut self, rule: RuleId, node: Option<Id>) -> Option<Finding> {
        self.within(rule, node, |engine, rule| {
            let clauses = &rule.code().body.clauses;
            let mut prefixes = (0..=clauses.len()).rev();
            prefixes.find_map(|held| engine.after_clauses(rule, held)).or_else(|| {
                let node = Value::Node(node?, Arc::new(engine.graph.id_to_node(node?).clone()));
                Some(engine.miss(rule, rule.code().pattern.as_ref()?, &node).1)
            })
        })
    }

    /// What happens after the pattern and the first `held` clauses, if those can hold.
    fn after_clauses(&mut self, rule: &Rule, held: usize) -> Option<Finding> {
        let mut finding = None;
        self.match_rule(rule, &mut |engine| {
            engine.solve(&rule.code().body.clauses[..held], &mut |engine| {
                engine.watch().refused.take();
                let next = rule.code().body.clauses.get(held);
                finding = match next {
                    Some(clause) => engine.failed_clause(rule, clause),
                    None => engine.result(rule),
                };
                next.is_some() || matches!(finding, Some(Finding::Gives(_)))
            })
        });
        finding
    }

    fn result(&mut self, rule: &Rule) -> Option<Finding> {
        let node = self.running.node;
        let wanted = node.map(|id| self.type_of(id)).or(self.goals.last().map(|goal| &goal.ty))?;
        let (wanted, result) = (wanted.clone(), self.result_class(&rule.code().body.result, node));
        if let Some(class) = result.filter(|&class| *self.type_of(class) == wanted) {
            return Some(Finding::Gives(class));
        }
        let forms = sexp::parse(rule.text()).ok()?;
        let form = forms.first()?.list()?.last()?;
        let mut evidence = self.evidence(rule, rule.text(), form, &rule.code().body.result);
        if let Some(class) = result {
            let types = [("its type", self.type_of(class).clone()), ("the type needed", wanted)];
            evidence.values.extend(types.map(|(what, ty)| (what.into(), Some(Value::Type(ty)))));
        }
        Some(Finding::Result(rule.text()[form.span.clone()].into(), evidence))
    }

    fn failed_clause(&mut self, rule: &Rule, clause: &Clause) -> Option<Finding> {
        let text = &rule.file.text[clause.span.clone()];
        let forms = sexp::parse(text).ok()?;
        let (mut form, mut subject) = (forms.first()?.list()?.last()?, &clause.subject);
        let mut blamed = text.to_owned();
        while let (ClauseKind::When, Expr::And(tests)) = (&clause.kind, subject) {
            let failed = tests.iter().position(|test| !self.holds(test))?;
            (form, subject) = (form.call()?.1.get(failed)?, &tests[failed]);
            blamed = format!("(when {})", &text[form.span.clone()]);
        }
        let value = self.eval(subject, None);
        let mut evidence = self.evidence(rule, text, form, subject);
        if form.list().is_some() && !matches!(value, Some(Value::Bool(_))) {
            evidence.values.push((text[form.span.clone()].into(), value));
        }
        Some(Finding::Clause(blamed, evidence))
    }

    /// The variables that an expression mentions, and the values of its computed arguments.
    fn evidence(&mut self, rule: &Rule, text: &str, form: &Form, expr: &Expr) -> Evidence {
        let refused = self.watch().refused.take();
        let mut values = self.variables_in(rule, &text[form.span.clone()]);
        if let (Expr::Builtin(_, given) | Expr::Call(_, given) | Expr::Op(_, given), Some(call)) =
            (expr, form.call())
        {
            for (argument, form) in given.iter().zip(call.1).filter(|(_, at)| at.list().is_some()) {
                values.push((text[form.span.clone()].into(), self.eval(argument, None)));
            }
        }
        Evidence { values, refused }
    }

    fn variables_in(&mut self, rule: &Rule, text: &str) -> Vec<(String, Option<Value>)> {
        let mut values: Vec<(String, Option<Value>)> = Vec::new();
        for word in text.split(|c: char| c.is_whitespace() || "()".contains(c)) {
            let value = match rule.code().variables.iter().position(|name| name == word) {
                Some(slot) => Some(self.stack[self.running.frame + slot].clone()),
                None if word == "?self" => self.eval(&Expr::This, None),
                None => None,
            };
            // What is still `none` is bound by the failed part itself.
            let value = value.filter(|value| !matches!(value, Value::None));
            if value.is_some() && values.iter().all(|(known, _)| known != word) {
                values.push((word.into(), value));
            }
        }
        values
    }

    /// Where a pattern that does not match a value fails.
    fn miss(&mut self, rule: &Rule, pattern: &Pattern, value: &Value) -> Miss {
        let inner: Vec<Miss> = match (&pattern.kind, value) {
            (PatternKind::Or(choices), _) => {
                choices.iter().map(|choice| self.miss(rule, choice, value)).collect()
            }
            (PatternKind::Op(op), Value::Node(_, node)) if op.admits(node) => {
                self.miss_in_node(rule, op, node).into_iter().collect()
            }
            (PatternKind::Op(op), Value::Class(class)) => (self.candidates(op, *class).iter())
                .filter_map(|node| self.miss_in_node(rule, op, node))
                .collect(),
            (PatternKind::List(items), Value::List(values)) if items.len() == values.len() => {
                let parts: Vec<_> = items.iter().zip(values.iter().cloned()).collect();
                self.miss_in_parts(rule, &parts).into_iter().collect()
            }
            _ => Vec::new(),
        };
        let deepest = inner.into_iter().rev().max_by_key(|miss| miss.0).filter(|miss| miss.0 > 0);
        deepest.unwrap_or_else(|| {
            let text = &rule.file.text[pattern.span.clone()];
            let is_bound = matches!(pattern.kind, PatternKind::Same(_));
            let values = if is_bound { self.variables_in(rule, text) } else { Vec::new() };
            (0, Finding::Pattern(text.into(), value.clone(), Evidence { values, refused: None }))
        })
    }

    fn miss_in_node(&mut self, rule: &Rule, pattern: &OpPattern, node: &Node) -> Option<Miss> {
        let value = |field: usize| match pattern.op {
            Some(_) => field_value(node, field),
            None => Value::of_classes(arguments(node)),
        };
        let parts: Vec<_> = pattern.fields.iter().map(|(at, part)| (part, value(*at))).collect();
        self.miss_in_parts(rule, &parts)
    }

    /// The furthest miss in patterns that must all match, over every way to match the first ones.
    fn miss_in_parts(&mut self, rule: &Rule, parts: &[(&Pattern, Value)]) -> Option<Miss> {
        let ((pattern, value), rest) = parts.split_first()?;
        let mut later: Option<Miss> = None;
        self.matches(pattern, value, &mut |engine| {
            let miss = engine.miss_in_parts(rule, rest);
            later = miss.into_iter().chain(later.take()).max_by_key(|miss| miss.0);
            false
        });
        let (depth, finding) = later.unwrap_or_else(|| self.miss(rule, pattern, value));
        Some((depth + 1, finding))
    }
}
