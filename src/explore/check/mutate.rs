//! Changes one thing in a term, and lets the types of later ops follow.
//!
//! Invariant: every node of the result passes its type rule.

use super::dice::Dice;
use super::edit::{fit, pruned};
use super::plan::laid_out;
use crate::ir::{
    AffineMap, Attr, DYNAMIC, Draft, Field, FieldKind, Id, Ints, Kind, Node, Op, Scalar, Term,
    Type, typing,
};

/// The fields whose entries are sizes, and so change with the dims.
const SIZES: [&str; 3] = ["sizes", "bounds", "tiles"];
/// Words that can stand for each other.
const WORDS: [&[&str]; 3] = [
    &["add", "mul", "minsi", "maxui", "and", "xor", "maxnumf", "minimumf"],
    &["eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"],
    &["sub", "div", "max", "min"],
];
/// No dim grows beyond this.
const MAX_DIM: i64 = 64;

/// A term that differs in a dim, an element type, an attribute or an operand, if that is valid.
pub(super) fn mutate(term: &Term, dice: &mut Dice) -> Option<Term> {
    let candidates = term.iter().filter(|(_, node)| node.op() != Op::Output);
    let (chosen, node) = dice.pick(&candidates.collect::<Vec<_>>())?;
    let ty = node.ty();
    let change = dice.below(10);
    if change < 3 {
        let at = dice.below(ty.rank());
        let from = *ty.shape().get(at)?;
        let to = other_dim(dice, ty.kind(), from);
        // Equal dims often have to stay equal; those that are as far from the end, more often.
        let place = dice.flip().then_some(ty.rank() - at);
        return rebuilt(term, |_, _, node| Some(resized(node, from, to, place)));
    }
    if change == 3 {
        let (from, to) = (ty.element(), dice.any_element());
        let retyped = |node: Node| match node.ty().element() == from {
            true => retyped(&node, node.ty().with_element(&to)),
            false => node,
        };
        return rebuilt(term, |_, _, node| Some(retyped(node)));
    }
    let fresh = term.nodes().iter().filter_map(|node| node.operator.attr("number").int()).max();
    let mut mutator = Mutator { dice, fresh: fresh.map_or(0, |last| last as usize + 1) };
    rebuilt(term, |new, id, node| match change {
        _ if id != chosen => Some(node),
        _ if node.op() == Op::Input || change == 4 => mutator.change_type(&node),
        5 | 6 => mutator.change_operand(new, node),
        _ => mutator.change_field(new, &node),
    })
}

/// The term with each node passed through `change`, which may add nodes before it.
fn rebuilt(
    term: &Term,
    mut change: impl FnMut(&mut Term, Id, Node) -> Option<Node>,
) -> Option<Term> {
    let (mut new, mut moved) = (Term::default(), Vec::new());
    for (id, node) in term.iter() {
        let node = change(&mut new, id, node.map(|operand| moved[usize::from(operand)]))?;
        moved.push(new.add(fit(&new, node)?));
    }
    Some(pruned(&new))
}

fn other_dim(dice: &mut Dice, kind: Kind, dim: i64) -> i64 {
    let size = dim.checked_abs().unwrap_or(2).min(MAX_DIM / 2);
    match dice.below(6) {
        0 if kind == Kind::Vector => -dim.signum() * size,
        0 => DYNAMIC,
        1 => size + 1,
        2 => size * 2,
        3 => (size / 2).max((kind == Kind::Vector).into()),
        _ => dice.between(1, 4),
    }
}

/// The node with `to` for each dim `from`, or for those at `place` from the end.
fn resized(node: Node, from: i64, to: i64, place: Option<usize>) -> Node {
    let resize = |dims: &[i64], to: i64| -> Ints {
        let changes = |at: usize| dims[at] == from && place.is_none_or(|n| n == dims.len() - at);
        (0..dims.len()).map(|at| if changes(at) { to } else { dims[at] }).collect()
    };
    let ty = node.ty();
    let to_in_type = match (ty.is_vector(), to) {
        (true, DYNAMIC) => from,
        (false, ..0) if to != DYNAMIC => -to,
        _ => to,
    };
    let ty =
        if ty.rank() > 0 { ty.with_shape(&resize(ty.shape(), to_in_type)) } else { ty.clone() };
    let attr = |(field, attr): (&crate::ir::Field, &Attr)| match attr {
        Attr::Ints(sizes) if SIZES.contains(&field.name) && ![from, to].contains(&DYNAMIC) => {
            Attr::Ints(resize(sizes, to.abs()))
        }
        _ => attr.clone(),
    };
    let attrs = node.op().fields().iter().zip(node.operator.attrs()).map(attr);
    let operator = attrs.fold(Draft::<Id>::new(node.op()), Draft::attr).finish(ty.clone()).0;
    retyped(&Node { operator, operands: node.operands }, ty)
}

/// The node with another type. A constant gets elements to fill it.
fn retyped(node: &Node, ty: Type) -> Node {
    let (bits, scalar) = (node.operator.ints("bits"), ty.element_scalar());
    let Some(scalar) = scalar.filter(|_| !bits.is_empty()) else {
        return Node { operator: node.operator.with_type(ty), operands: node.operands.clone() };
    };
    let count = ty.count().filter(|_| bits.len() > 1).unwrap_or(1).min(MAX_DIM * MAX_DIM);
    let bits = bits.iter().cycle().take(count as usize).map(|&bits| scalar.truncate(bits));
    Draft::new(node.op()).ints(&bits.collect::<Ints>()).node(ty)
}

struct Mutator<'a> {
    dice: &'a mut Dice,
    /// A number that no input has.
    fresh: usize,
}

impl Mutator<'_> {
    fn change_type(&mut self, node: &Node) -> Option<Node> {
        let (ty, dice) = (node.ty(), &mut *self.dice);
        let mut shape = Ints::from_slice(ty.shape());
        let [a, b] = [(); 2].map(|()| dice.below(shape.len()));
        let dim = *shape.get(a)?;
        match dice.below(6) {
            0 if ty.is_memref() => return Some(retyped(node, laid_out(dice, ty.clone()))),
            1 => shape.swap(a, b),
            2 => shape.insert(a, 1),
            3 if dim == 1 => _ = shape.remove(a),
            _ => shape[a] = other_dim(dice, ty.kind(), dim),
        }
        Some(retyped(node, ty.with_shape(&shape)))
    }

    fn change_operand(&mut self, term: &mut Term, mut node: Node) -> Option<Node> {
        let at = self.dice.below(node.operands.len());
        let ty = term[*node.operands.get(at)?].ty().clone();
        node.operands[at] = self.value(term, &ty)?;
        Some(node)
    }

    /// An input, a constant, poison, or a value that the term has.
    fn value(&mut self, term: &mut Term, ty: &Type) -> Option<Id> {
        (ty.kind() != Kind::Tuple).then_some(())?;
        let node = match self.dice.below(6) {
            0 | 1 => return Some(term.input(self.fresh, ty.clone())),
            2 | 3 => {
                let is_alike = |node: &Node| node.ty() == ty && node.op() != Op::Output;
                let alike = term.iter().filter(|(_, node)| is_alike(node)).map(|(id, _)| id);
                return self.dice.pick(&alike.collect::<Vec<_>>());
            }
            _ if ty.is_memref() => return None,
            4 if ty.is_shaped() => Draft::new(Op::Poison).node(ty.clone()),
            _ => Node::constant(
                &[ty.element_scalar()?.truncate(self.dice.between(-1, 4))],
                ty.clone(),
            ),
        };
        Some(term.add(fit(term, node)?))
    }

    fn change_field(&mut self, term: &mut Term, node: &Node) -> Option<Node> {
        let can_change = |(_, field): &(usize, &Field)| {
            !matches!(field.name, "state" | "site")
                && !matches!(field.kind, FieldKind::One | FieldKind::Many | FieldKind::Body)
        };
        let fields: Vec<_> = node.op().fields().iter().enumerate().filter(can_change).collect();
        let (chosen, field) = self.dice.pick(&fields)?;
        let attr = &node.operator.attrs()[chosen];
        let copy = |draft: Draft<Id>| draft.copy(&node.operator, &node.operands);
        let draft = (0..chosen).fold(Draft::new(node.op()), |draft, _| copy(draft));
        let draft = match field.kind {
            FieldKind::Maybe if attr.int() == Some(1) => draft.operands(None),
            FieldKind::Maybe => {
                let ty = optional_type(term, node, field.name)?;
                draft.operand(self.value(term, &ty)?)
            }
            FieldKind::Mixed => {
                use crate::ir::Mixed::{Dynamic, Static};
                let entries = node.operator.mixed(field.name, &node.operands);
                let owned = |entry| match entry {
                    Static(number) => Static(number),
                    Dynamic(&value) => Dynamic(value),
                };
                let mut entries: Vec<_> = entries.map(owned).collect();
                let at = self.dice.below(entries.len());
                entries[at] = match (*entries.get(at)?, self.dice.below(4)) {
                    (Static(number), 0) => {
                        Dynamic(term.add(Node::constant(&[number], Type::index())))
                    }
                    (_, 1) => Dynamic(self.value(term, &Type::index())?),
                    (Static(number), _) => Static(self.near(number)),
                    (Dynamic(_), _) => Static(self.dice.between(0, 3)),
                };
                draft.mixed(entries)
            }
            _ => draft.attr(self.attr(attr)?),
        };
        let rest = chosen + 1..node.op().fields().len();
        Some(rest.fold(draft, |draft, _| copy(draft)).node(node.ty().clone()))
    }

    fn attr(&mut self, attr: &Attr) -> Option<Attr> {
        Some(match attr {
            Attr::None => Attr::Int(1),
            Attr::Int(number) => Attr::Int(self.near(*number)),
            Attr::Ints(list) => Attr::Ints(self.list(list.clone())?),
            Attr::Map(map) => {
                Attr::Map(AffineMap::projection(map.dims, &self.list(map.picks()?)?).into())
            }
            Attr::Text(word) => {
                let words = WORDS.iter().find(|words| words.contains(&&**word))?;
                Attr::Text(self.dice.pick(words)?.into())
            }
            Attr::List(items) => {
                let (mut items, at) = (items.to_vec(), self.dice.below(items.len()));
                if let [Attr::Ints(first), Attr::Ints(second), ..] = items.get_mut(at..)? {
                    // The border between two groups of a reassociation moves.
                    match self.dice.flip() {
                        true => second.insert(0, first.pop()?),
                        false => first.push((!second.is_empty()).then(|| second.remove(0))?),
                    }
                } else {
                    items[at] = self.attr(items.get(at)?)?;
                }
                Attr::List(items.into())
            }
            Attr::Body(_) => return None,
        })
    }

    fn list(&mut self, mut list: Ints) -> Option<Ints> {
        let [a, b] = [(); 2].map(|()| self.dice.below(list.len()));
        let entry = *list.get(a)?;
        match a != b && self.dice.flip() {
            true => list.swap(a, b),
            false => list[a] = self.near(entry),
        }
        Some(list)
    }

    fn near(&mut self, number: i64) -> i64 {
        let near = [number.saturating_add(1), number.saturating_sub(1), 0, 1, -1];
        near[self.dice.below(near.len())]
    }
}

/// The type that an absent operand would have.
fn optional_type(term: &Term, node: &Node, name: &str) -> Option<Type> {
    let moved = node.operand("value").or(node.operand("source"));
    let moved = moved.map_or(node.ty(), |value| term[value].ty());
    match (name, node.operator.attr("map").map()) {
        ("mask" | "region_mask", Some(map)) => typing::transfer_mask_type(moved, map),
        ("mask" | "region_mask", None) => Some(moved.with_element(&Type::scalar(Scalar::Int(1)))),
        ("padding", _) => Some(node.ty().element().clone()),
        _ => Some(node.ty().clone()),
    }
}
