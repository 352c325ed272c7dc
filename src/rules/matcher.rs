//! Matches patterns against values, backtracking over the nodes of a class.

use super::ast::{OpPattern, Pattern, PatternKind};
use super::build::{arguments, is_elementwise};
use super::engine::Engine;
use super::value::Value;
use crate::ir::{Attr, DYNAMIC, Family, FieldKind, Id, Node};
use smallvec::SmallVec;
use std::sync::Arc;

/// How many nodes of one op in one class a nested pattern tries.
const MAX_CHOICES: usize = 4;

/// What to do with a match. True ends the search.
pub(super) type Then<'k, 'a> = &'k mut dyn FnMut(&mut Engine<'a>) -> bool;

impl<'a> Engine<'a> {
    /// Calls `then` for each way in which `value` matches, until it returns true.
    pub(super) fn matches(&mut self, pattern: &Pattern, value: &Value, then: Then<'_, 'a>) -> bool {
        match &pattern.kind {
            PatternKind::Any => then(self),
            PatternKind::Bind(slot) => {
                self.stack[self.running.frame + slot] = value.clone();
                then(self)
            }
            PatternKind::Same(slot) => {
                self.equal(&self.stack[self.running.frame + slot], value) && then(self)
            }
            PatternKind::Literal(literal) => self.equal(literal, value) && then(self),
            PatternKind::List(items) => value.list().is_some_and(|values| {
                values.len() == items.len() && self.match_items(items, values, then)
            }),
            PatternKind::Or(choices) => {
                choices.iter().any(|choice| self.matches(choice, value, then))
            }
            PatternKind::Op(pattern) => match value {
                Value::Class(class) => (self.candidates(pattern, *class).iter())
                    .any(|node| self.match_node(pattern, *class, node, then)),
                Value::Node(class, node) => self.match_node(pattern, *class, node, then),
                _ => false,
            },
        }
    }

    /// Matches a rule's whole pattern against one node.
    pub(super) fn match_root(
        &mut self,
        pattern: &Pattern,
        id: Id,
        node: &Node,
        then: Then<'_, 'a>,
    ) -> bool {
        match &pattern.kind {
            PatternKind::Op(top) => self.match_node(top, id, node, then),
            PatternKind::Or(choices) => {
                choices.iter().any(|choice| self.match_root(choice, id, node, then))
            }
            _ => false,
        }
    }

    /// The nodes of `class` worth trying: of several that move one operand, only the shortest.
    pub(super) fn candidates(&self, pattern: &OpPattern, class: Id) -> SmallVec<[Node; 2]> {
        let mut fitting = self.graph[class].iter().filter(|node| pattern.admits(node)).peekable();
        match fitting.peek() {
            Some(node)
                if node.operands.len() == 1
                    && matches!(node.op().family(), Family::Move | Family::View) =>
            {
                fitting
                    .min_by_key(|node| self.graph[node.operands[0]].data.depth)
                    .into_iter()
                    .cloned()
                    .collect()
            }
            _ => fitting.take(MAX_CHOICES).cloned().collect(),
        }
    }

    fn match_node(
        &mut self,
        pattern: &OpPattern,
        class: Id,
        node: &Node,
        then: Then<'_, 'a>,
    ) -> bool {
        if !pattern.admits(node) || !self.step() {
            return false;
        }
        if let Some(slot) = pattern.name {
            self.stack[self.running.frame + slot] = Value::Node(class, Arc::new(node.clone()));
        }
        match (pattern.op, &pattern.fields[..]) {
            (None, [(_, list)]) => self.matches(list, &Value::of_classes(arguments(node)), then),
            (_, fields) => self.match_fields(fields, node, then),
        }
    }

    fn match_fields(
        &mut self,
        fields: &[(usize, Pattern)],
        node: &Node,
        then: Then<'_, 'a>,
    ) -> bool {
        match fields {
            [] => then(self),
            [(field, last)] => self.matches(last, &field_value(node, *field), then),
            [(field, first), rest @ ..] => {
                self.matches(first, &field_value(node, *field), &mut |engine| {
                    engine.match_fields(rest, node, then)
                })
            }
        }
    }

    fn match_items(&mut self, items: &[Pattern], values: &[Value], then: Then<'_, 'a>) -> bool {
        match items.split_first() {
            None => then(self),
            Some((first, rest)) => self.matches(first, &values[0], &mut |engine| {
                engine.match_items(rest, &values[1..], then)
            }),
        }
    }

    /// Whether two values are known to be the same. An integer equals a constant of its value.
    pub(super) fn equal(&self, a: &Value, b: &Value) -> bool {
        match (a, b) {
            (Value::None, Value::None) | (Value::Dynamic, Value::Dynamic) => true,
            (Value::Bool(a), Value::Bool(b)) => a == b,
            (Value::Int(a), Value::Int(b)) | (Value::Scalable(a), Value::Scalable(b)) => a == b,
            (Value::Type(a), Value::Type(b)) => a == b,
            (Value::Text(a), Value::Text(b)) => a == b,
            (Value::Map(a), Value::Map(b)) => a == b,
            (Value::Body(a), Value::Body(b)) => a == b,
            (Value::List(a), Value::List(b)) => {
                a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| self.equal(a, b))
            }
            (Value::Int(number), other) | (other, Value::Int(number)) => {
                self.integer(other) == Some(*number)
            }
            _ => a
                .class()
                .zip(b.class())
                .is_some_and(|(a, b)| self.graph.find(a) == self.graph.find(b)),
        }
    }

    /// The value of an integer, or of an integer constant whose elements are all equal.
    pub(super) fn integer(&self, value: &Value) -> Option<i64> {
        value.int().or_else(|| {
            let constant = self.graph[value.class()?].data.constant.as_ref()?;
            let scalar = constant.ty().element_scalar().filter(|scalar| !scalar.is_float())?;
            let &[bits] = constant.attrs()[0].ints() else { return None };
            Some(if scalar.bits() == 1 { bits } else { scalar.sign_extend(bits) })
        })
    }
}

impl OpPattern {
    pub(super) fn admits(&self, node: &Node) -> bool {
        let absent = |field: usize| match node.op().fields()[field].kind {
            FieldKind::Maybe | FieldKind::Many => node.operator.arity(field) == 0,
            FieldKind::One => false,
            _ => match &node.operator.attrs()[field] {
                Attr::Ints(values) => values.is_empty(),
                Attr::List(items) => items.is_empty(),
                attr => *attr == Attr::None,
            },
        };
        self.op.map_or(is_elementwise(node.op()), |op| op == node.op())
            && (self.absent_from..node.op().fields().len()).all(absent)
    }
}

/// The field at this position, as rules see it.
pub(super) fn field_value(node: &Node, field: usize) -> Value {
    let operands = || &node.operands[node.operator.span(field)];
    let attr = &node.operator.attrs()[field];
    match node.op().fields()[field].kind {
        FieldKind::One | FieldKind::Maybe => {
            operands().first().map_or(Value::None, |&class| Value::Class(class))
        }
        FieldKind::Many => Value::of_classes(operands()),
        FieldKind::Mixed => {
            let mut dynamic = operands().iter();
            let entry = |&entry: &i64| match entry {
                DYNAMIC => dynamic.next().map_or(Value::None, |&class| Value::Class(class)),
                value => Value::Int(value),
            };
            attr.ints().iter().map(entry).collect()
        }
        _ => Value::of_attr(attr),
    }
}
