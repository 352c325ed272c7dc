//! Runs a rule: its clauses, then its result.
//!
//! An expression that makes no sense for its values gives `None`, and the rule does not fire.

use super::ast::{Body, Clause, ClauseKind, Expr, Loop, LoopKind, Rule, RuleId};
use super::build::Expected;
use super::builtins::Builtin;
use super::engine::{Budget, Engine, Running, STEPS_PER_RULE};
use super::matcher::Then;
use super::value::Value;
use crate::ir::{Id, Node};
use smallvec::SmallVec;
use std::sync::Arc;

/// How deeply expressions, clauses and spellings may nest while they run.
const MAX_DEPTH: u32 = 400;

impl<'a> Engine<'a> {
    /// Runs an identity on a node, or with no node a spelling on the current goal.
    pub(super) fn run(&mut self, rule_id: RuleId, node: Option<Id>) {
        if self.settings.without == Some(rule_id) {
            return;
        }
        match self.observer {
            None => self.apply(rule_id, node),
            Some(_) => self.apply_observed(rule_id, node),
        }
    }

    /// Calls `work` with the variables and the step budget of a rule.
    #[inline]
    pub(super) fn within<T>(
        &mut self,
        rule_id: RuleId,
        node: Option<Id>,
        work: impl FnOnce(&mut Self, &'a Rule) -> T,
    ) -> T {
        let (rule, frame) = (&self.rules.rules()[rule_id], self.stack.len());
        let inner = Running {
            rule: Some(rule_id),
            node,
            frame,
            steps: STEPS_PER_RULE,
            depth: self.running.depth + 4,
            first_new: self.notes.len(),
        };
        let outer = std::mem::replace(&mut self.running, inner);
        self.stack.resize(frame + rule.code().variables.len(), Value::None);
        let result = work(self, rule);
        self.stack.truncate(frame);
        self.running = outer;
        result
    }

    pub(super) fn apply(&mut self, rule_id: RuleId, node: Option<Id>) {
        self.within(rule_id, node, |engine, rule| {
            engine.match_rule(rule, &mut |engine| {
                engine.solve(&rule.code().body.clauses, &mut |engine| {
                    if let Some(observer) = &mut engine.observer {
                        observer.tally(rule_id).matches += 1;
                    }
                    engine.take_result(&rule.code().body.result, node);
                    false
                });
                // Another match could only bind other values.
                rule.code().pattern.as_ref().is_none_or(|pattern| !pattern.binds())
            })
        });
    }

    /// Calls `then` for each way in which the running rule's pattern matches its node.
    pub(super) fn match_rule(&mut self, rule: &Rule, then: Then<'_, 'a>) -> bool {
        match rule.code().pattern.as_ref().zip(self.running.node) {
            Some((pattern, id)) => {
                let node = self.shared_node(id);
                self.match_root(pattern, id, &node, then)
            }
            None => then(self),
        }
    }

    pub(super) fn shared_node(&mut self, id: Id) -> Arc<Node> {
        match &self.matched {
            Some((known, node)) if *known == id => node.clone(),
            _ => self.matched.insert((id, Arc::new(self.graph.id_to_node(id).clone()))).1.clone(),
        }
    }

    fn take_result(&mut self, result: &Expr, node: Option<Id>) -> Option<()> {
        let class = self.result_class(result, node)?;
        match node {
            Some(id) => self.conclude(id, class),
            None => self.reach_goal(class),
        }
    }

    /// The value of a rule's result, built for a node or for the current goal.
    pub(super) fn result_class(&mut self, result: &Expr, node: Option<Id>) -> Option<Id> {
        let expected = match node {
            Some(id) => Expected {
                ty: self.type_of(id).clone(),
                origin_known: self.graph[id].data.origin.is_some() && self.is_equality(),
            },
            None => self
                .goals
                .last()
                .map(|goal| Expected { ty: goal.ty.clone(), origin_known: goal.exact })?,
        };
        match self.eval(result, Some(&expected))? {
            Value::Int(number) => self.constant(&[number], expected.ty),
            value => value.class(),
        }
    }

    fn is_equality(&self) -> bool {
        self.running
            .rule
            .is_some_and(|rule| self.rules.rules()[rule].kind == super::RuleKind::Equality)
    }

    /// Spends one step; false if none is left.
    pub(super) fn step(&mut self) -> bool {
        self.spend(1)
    }

    pub(super) fn spend(&mut self, steps: usize) -> bool {
        self.running.steps =
            self.running.steps.saturating_sub(steps.try_into().unwrap_or(u32::MAX));
        if self.running.steps == 0 || self.running.depth >= MAX_DEPTH {
            self.running.steps = 0;
            self.stopped = Some(Budget::Steps);
        }
        self.running.steps > 0
    }

    /// Calls `then` for each way in which all clauses hold.
    pub(super) fn solve(&mut self, clauses: &[Clause], then: Then<'_, 'a>) -> bool {
        let mut rest = clauses;
        let clause = loop {
            let Some((clause, after)) = rest.split_first() else { return then(self) };
            rest = after;
            match clause.kind {
                ClauseKind::When if !self.holds(&clause.subject) => return false,
                ClauseKind::Unless if self.holds(&clause.subject) => return false,
                ClauseKind::When | ClauseKind::Unless => {}
                ClauseKind::Let(_) | ClauseKind::Each(_) => break clause,
            }
        };
        let Some(subject) = self.eval(&clause.subject, None) else { return false };
        let mut go_on = |engine: &mut Engine<'a>| engine.solve(rest, then);
        self.running.depth += 1;
        let done = match (&clause.kind, subject) {
            (ClauseKind::Let(pattern), value) => self.matches(pattern, &value, &mut go_on),
            (ClauseKind::Each(pattern), Value::List(items)) => {
                self.spend(items.len())
                    && items.iter().any(|item| self.matches(pattern, item, &mut go_on))
            }
            _ => false,
        };
        self.running.depth -= 1;
        done
    }

    /// The result for the first way in which the clauses hold and it has a value.
    fn first_result(&mut self, body: &Body, expected: Option<&Expected>) -> Option<Value> {
        let mut result = None;
        self.solve(&body.clauses, &mut |engine| {
            result = engine.eval(&body.result, expected);
            result.is_some()
        });
        result
    }

    /// `expected` is what the expression's value will stand for, where that is known.
    #[inline]
    pub(super) fn eval(&mut self, expr: &Expr, expected: Option<&Expected>) -> Option<Value> {
        match expr {
            Expr::Literal(value) => Some(value.clone()),
            Expr::Variable(slot) => Some(self.stack[self.running.frame + slot].clone()),
            _ => {
                self.step().then_some(())?;
                self.running.depth += 1;
                let value = match expr {
                    Expr::Builtin(builtin, arguments) => self.apply_builtin(builtin, arguments),
                    _ => self.eval_compound(expr, expected),
                };
                self.running.depth -= 1;
                // A test that failed for want of steps must not be taken as false.
                value.filter(|_| self.running.steps > 0)
            }
        }
    }

    /// Most calls have few arguments, which then need no list.
    #[inline(never)]
    fn apply_builtin(&mut self, builtin: &Builtin, arguments: &[Expr]) -> Option<Value> {
        match arguments {
            [] => (builtin.run)(self, &[]),
            [Expr::Literal(a)] => (builtin.run)(self, std::slice::from_ref(a)),
            [a] => {
                let values = [self.eval(a, None)?];
                (builtin.run)(self, &values)
            }
            [a, b] => {
                let values = [self.eval(a, None)?, self.eval(b, None)?];
                (builtin.run)(self, &values)
            }
            _ => {
                let values = self.eval_all(arguments)?;
                (builtin.run)(self, &values)
            }
        }
    }

    fn eval_all(&mut self, exprs: &[Expr]) -> Option<SmallVec<[Value; 4]>> {
        let mut values = SmallVec::new();
        for expr in exprs {
            values.push(self.eval(expr, None)?);
        }
        Some(values)
    }

    pub(super) fn holds(&mut self, test: &Expr) -> bool {
        self.eval(test, None).is_some_and(|value| value.is_true())
    }

    #[inline(never)]
    fn eval_compound(&mut self, expr: &Expr, expected: Option<&Expected>) -> Option<Value> {
        match expr {
            Expr::Literal(_) | Expr::Variable(_) | Expr::Builtin(..) => self.eval(expr, expected),
            Expr::This => match self.running.node {
                Some(id) => Some(Value::Node(id, self.shared_node(id))),
                None => Some(Value::Type(self.goals.last()?.ty.clone())),
            },
            Expr::Op(op, fields) => {
                let fields = self.eval_all(fields)?;
                self.build(*op, &fields, expected, None).map(Value::Class)
            }
            Expr::With(node, changes) => self.eval_with(node, changes, expected),
            Expr::Elementwise(parts) => {
                let [like, arguments] = &self.eval_all(&parts[..])?[..] else { return None };
                self.build_like(like.node()?, &arguments.classes()?, expected).map(Value::Class)
            }
            Expr::The(parts) => {
                let ty = self.eval(&parts[0], None)?;
                let expected = Expected { ty: self.as_type(&ty)?.clone(), origin_known: false };
                let class = match self.eval(&parts[1], Some(&expected))? {
                    Value::Int(number) => self.constant(&[number], expected.ty.clone())?,
                    value => value.class()?,
                };
                (*self.type_of(class) == expected.ty).then_some(Value::Class(class))
            }
            Expr::Call(definition, arguments) => self.call(*definition, arguments, expected),
            Expr::If(parts) => {
                let branch = if self.holds(&parts[0]) { &parts[1] } else { &parts[2] };
                self.eval(branch, expected)
            }
            Expr::And(tests) => Some(Value::Bool(tests.iter().all(|test| self.holds(test)))),
            Expr::Or(choices) => {
                let first = choices
                    .iter()
                    .find_map(|choice| self.eval(choice, expected).filter(Value::is_true));
                Some(first.unwrap_or(Value::Bool(false)))
            }
            Expr::Not(test) => Some(Value::Bool(!self.holds(test))),
            Expr::Do(body) => self.first_result(body, expected),
            Expr::Loop(looping) => self.eval_loop(looping),
        }
    }

    fn eval_with(
        &mut self,
        node: &Expr,
        changes: &[(String, Expr)],
        expected: Option<&Expected>,
    ) -> Option<Value> {
        let node = self.eval(node, None)?;
        let node = node.node()?;
        let mut fields: Vec<_> = (0..node.op().fields().len())
            .map(|field| super::matcher::field_value(node, field))
            .collect();
        for (name, value) in changes {
            fields[node.op().field(name)?] = self.eval(value, None)?;
        }
        self.build(node.op(), &fields, expected, Some(node.ty())).map(Value::Class)
    }

    fn call(
        &mut self,
        definition: usize,
        arguments: &[Expr],
        expected: Option<&Expected>,
    ) -> Option<Value> {
        let (definition, arguments) =
            (self.rules.definitions[definition].code(), self.eval_all(arguments)?);
        let (body, frame) = (&definition.body, self.stack.len());
        self.stack.extend(arguments);
        self.stack.resize(frame + definition.variables.len(), Value::None);
        let outer = std::mem::replace(&mut self.running.frame, frame);
        let result = self.first_result(body, expected);
        self.running.frame = outer;
        self.stack.truncate(frame);
        result
    }

    fn eval_loop(&mut self, looping: &Loop) -> Option<Value> {
        let mut total = match &looping.kind {
            LoopKind::Fold(_, first) => self.eval(first, None)?,
            _ => Value::None,
        };
        let (list, mut kept) = (self.eval(&looping.list, None)?, Vec::new());
        self.spend(list.list()?.len()).then_some(())?;
        for item in list.list()? {
            if let LoopKind::Fold(slot, _) = looping.kind {
                self.stack[self.running.frame + slot] = std::mem::take(&mut total);
            }
            let mut value = None;
            self.matches(&looping.item, item, &mut |engine| {
                value = engine.eval(&looping.body, None);
                value.as_ref().is_some_and(Value::is_true)
            });
            let holds = value.as_ref().is_some_and(Value::is_true);
            match looping.kind {
                LoopKind::For => kept.push(value?),
                LoopKind::Filter => kept.extend(holds.then(|| item.clone())),
                LoopKind::Fold(..) => total = value?,
                LoopKind::All if !holds => return Some(Value::Bool(false)),
                LoopKind::Any if holds => return value,
                LoopKind::All | LoopKind::Any => {}
            }
        }
        Some(match looping.kind {
            LoopKind::For | LoopKind::Filter => Value::List(kept.into()),
            LoopKind::Fold(..) => total,
            LoopKind::All => Value::Bool(true),
            LoopKind::Any => Value::Bool(false),
        })
    }
}
