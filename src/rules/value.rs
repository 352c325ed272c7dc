//! The values that rules compute with, and their conversion to and from attributes.

use crate::ir::{AffineMap, Attr, DYNAMIC, Id, Ints, Node, Term, Type};
use std::sync::Arc;

/// A value of the rule language.
///
/// Scalable and dynamic dims are not integers, so arithmetic on them fails instead of misleading.
#[derive(Clone, Debug, Default)]
pub(crate) enum Value {
    #[default]
    None,
    Bool(bool),
    Int(i64),
    /// The dim `[n]`.
    Scalable(i64),
    /// The dim or stride `?`.
    Dynamic,
    /// An SSA value.
    Class(Id),
    /// An SSA value and the op that a pattern found for it.
    Node(Id, Arc<Node>),
    Type(Type),
    Text(Arc<str>),
    Map(Arc<AffineMap>),
    Body(Arc<Term>),
    List(Arc<[Value]>),
}

impl Value {
    pub fn is_true(&self) -> bool {
        !matches!(self, Value::Bool(false) | Value::None)
    }

    pub fn int(&self) -> Option<i64> {
        if let Value::Int(value) = self { Some(*value) } else { None }
    }

    pub fn index(&self) -> Option<usize> {
        self.int()?.try_into().ok()
    }

    pub fn class(&self) -> Option<Id> {
        if let Value::Class(class) | Value::Node(class, _) = self { Some(*class) } else { None }
    }

    pub fn node(&self) -> Option<&Node> {
        if let Value::Node(_, node) = self { Some(node) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = self { Some(text) } else { None }
    }

    pub fn map(&self) -> Option<&AffineMap> {
        if let Value::Map(map) = self { Some(map) } else { None }
    }

    pub fn list(&self) -> Option<&[Value]> {
        if let Value::List(items) = self { Some(items) } else { None }
    }

    pub fn ints(&self) -> Option<Ints> {
        self.list()?.iter().map(Value::int).collect()
    }

    pub fn classes(&self) -> Option<Vec<Id>> {
        self.list()?.iter().map(Value::class).collect()
    }

    /// A list of dims, as types store them.
    pub fn shape(&self) -> Option<Ints> {
        let dim = |dim: &Value| match *dim {
            Value::Int(size) => (size >= 0).then_some(size),
            Value::Scalable(size) => Some(-size),
            Value::Dynamic => Some(DYNAMIC),
            _ => None,
        };
        self.list()?.iter().map(dim).collect()
    }

    pub fn of_shape(shape: &[i64]) -> Value {
        let dim = |&dim: &i64| match dim {
            DYNAMIC => Value::Dynamic,
            0.. => Value::Int(dim),
            _ => Value::Scalable(-dim),
        };
        shape.iter().map(dim).collect()
    }

    pub fn of_ints(values: &[i64]) -> Value {
        values.iter().copied().map(Value::Int).collect()
    }

    pub fn of_classes(classes: &[Id]) -> Value {
        classes.iter().copied().map(Value::Class).collect()
    }

    pub fn of_attr(attr: &Attr) -> Value {
        match attr {
            Attr::None => Value::None,
            Attr::Int(value) => Value::Int(*value),
            Attr::Ints(values) => Value::of_ints(values),
            Attr::Text(text) => Value::Text(text.clone()),
            Attr::Map(map) => Value::Map(map.clone()),
            Attr::List(items) => items.iter().map(Value::of_attr).collect(),
            Attr::Body(body) => Value::Body(body.clone()),
        }
    }
}

impl FromIterator<Value> for Value {
    fn from_iter<T: IntoIterator<Item = Value>>(items: T) -> Value {
        Value::List(items.into_iter().collect())
    }
}

impl<const N: usize> From<[Value; N]> for Value {
    fn from(items: [Value; N]) -> Value {
        Value::List(Arc::new(items))
    }
}
