//! Makes nodes from the values that a rule gives for their fields.

use super::engine::Engine;
use super::value::Value;
use crate::ir::{
    Attr, DYNAMIC, Draft, Family, FieldKind, Id, Mixed, Node, Op, Operands, Type, typing,
};
use smallvec::SmallVec;

/// What a new node will stand for.
pub(super) struct Expected {
    pub ty: Type,
    /// Whether the class that it joins has an origin, so that the node needs none.
    pub origin_known: bool,
}

/// Whether the `elementwise` pattern matches this op.
pub(super) fn is_elementwise(op: Op) -> bool {
    op.family() == Family::Elementwise || op == Op::LinalgElementwise
}

/// The operands whose elements an elementwise op combines.
pub(super) fn arguments(node: &Node) -> &[Id] {
    if node.op() == Op::LinalgElementwise { node.group("inputs") } else { &node.operands }
}

impl Engine<'_> {
    /// Adds an op. Its type is the expected one, or else inferred, or else `fallback`.
    pub(super) fn build(
        &mut self,
        op: Op,
        fields: &[Value],
        expected: Option<&Expected>,
        fallback: Option<&Type>,
    ) -> Option<Id> {
        let mut draft = Draft::new(op);
        for (field, value) in op.fields().iter().zip(fields) {
            draft = match (field.kind, value) {
                (FieldKind::Maybe, Value::None) => draft.operands(None),
                (FieldKind::One | FieldKind::Maybe, _) => draft.operand(self.operand(value)?),
                (FieldKind::Many, _) => draft.operands(
                    value
                        .list()?
                        .iter()
                        .map(|item| self.operand(item))
                        .collect::<Option<Operands>>()?,
                ),
                (FieldKind::Mixed, _) => {
                    let entry = |entry: &Value| {
                        entry
                            .int()
                            .filter(|&n| n != DYNAMIC)
                            .map(Mixed::Static)
                            .or(entry.class().map(Mixed::Dynamic))
                    };
                    draft.mixed(
                        value.list()?.iter().map(entry).collect::<Option<SmallVec<[_; 4]>>>()?,
                    )
                }
                (kind, _) => draft.attr(attr(kind, value)?),
            };
        }
        let Some(expected) = expected else {
            let node = draft.node(fallback.map_or_else(Type::index, Type::clone));
            let inferred = typing::infer(&node.operator, &self.types(&node.operands));
            let kept = fallback
                .filter(|_| typing::check(&node.operator, &self.types(&node.operands)).is_ok());
            let ty = kept.cloned().or(inferred)?;
            return self.add(Node { operator: node.operator.with_type(ty), ..node });
        };
        self.add_as(draft.node(expected.ty.clone()), expected)
    }

    fn add_as(&mut self, node: Node, expected: &Expected) -> Option<Id> {
        self.allows(&node.operator, &self.types(&node.operands)).then_some(())?;
        self.add_allowed(node, !expected.origin_known)
    }

    /// Adds the elementwise op of `like`, applied to other arguments of any one shape.
    pub(super) fn build_like(
        &mut self,
        like: &Node,
        arguments: &[Id],
        expected: Option<&Expected>,
    ) -> Option<Id> {
        (is_elementwise(like.op()) && arguments.len() == self::arguments(like).len())
            .then_some(())?;
        let ty = self.type_of(*arguments.last()?).with_element(like.ty().element());
        let mut operands: Operands = arguments.into();
        if like.op() == Op::LinalgElementwise {
            operands.push(self.add(Draft::new(Op::Empty).node(ty.clone()))?);
        }
        let node = Node { operator: like.operator.with_type(ty), operands };
        match expected {
            Some(expected) => (expected.ty == *node.ty()).then(|| self.add_as(node, expected))?,
            None => self.add(node),
        }
    }

    /// A value as an operand: an integer becomes an `index` constant.
    pub(super) fn operand(&mut self, value: &Value) -> Option<Id> {
        value.class().or_else(|| self.constant(&[value.int()?], Type::index()))
    }

    /// Adds a constant, from each element's bits or from the one value of them all.
    pub(super) fn constant(&mut self, values: &[i64], ty: Type) -> Option<Id> {
        let scalar = ty.element_scalar().filter(|scalar| scalar.bits() <= 64)?;
        let bits: Vec<_> = values.iter().map(|&value| scalar.truncate(value)).collect();
        self.add(Node::constant(&bits, ty))
    }

    /// The type that a value is, or has.
    pub(super) fn as_type<'v>(&'v self, value: &'v Value) -> Option<&'v Type> {
        if let Value::Type(ty) = value { Some(ty) } else { Some(self.type_of(value.class()?)) }
    }
}

fn attr(kind: FieldKind, value: &Value) -> Option<Attr> {
    let list = |kind| {
        value.list()?.iter().map(|item| attr(kind, item)).collect::<Option<_>>().map(Attr::List)
    };
    match (kind, value) {
        (FieldKind::Int | FieldKind::Text | FieldKind::Body, Value::None) => Some(Attr::None),
        (FieldKind::Int, Value::Int(number)) => Some(Attr::Int(*number)),
        // Sizes of slices and bounds of masks give a scalable dim by its base size.
        (FieldKind::Ints, Value::List(items)) => {
            let int = |item: &Value| {
                if let Value::Scalable(size) = item { Some(*size) } else { item.int() }
            };
            items.iter().map(int).collect::<Option<_>>().map(Attr::Ints)
        }
        (FieldKind::Text, Value::Text(text)) => Some(Attr::Text(text.clone())),
        (FieldKind::Map, Value::Map(map)) => Some(Attr::Map(map.clone())),
        (FieldKind::Body, Value::Body(body)) => Some(Attr::Body(body.clone())),
        (FieldKind::Maps, _) => list(FieldKind::Map),
        (FieldKind::Groups, _) => list(FieldKind::Ints),
        _ => None,
    }
}
