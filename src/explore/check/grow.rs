//! Grows a term that has the form of a pattern, from its result back to its inputs.
//!
//! Invariant: every node passes its type rule. The pattern need not match in the end: literals and
//! lengths of lists are met only by chance.

use super::dice::Dice;
use super::edit::{fit, with_outputs};
use super::plan::{Planned, Planner};
use crate::ir::{
    Attr, DYNAMIC, Draft, FieldKind, Id, Kind, MemLayout, Node, Op, Term, Type, typing,
};
use crate::rules::Value;
use crate::rules::trial::{OpPattern, Pattern, PatternKind};
use rustc_hash::FxHashMap;

/// The ops that stand for any elementwise op: one of each form.
const ELEMENTWISE: [Op; 7] =
    [Op::AddF, Op::SubI, Op::NegF, Op::Select, Op::CmpI, Op::DivSI, Op::ExtSI];
/// How many ops may be put where a pattern accepts any value.
const MAX_EXTRAS: usize = 4;
/// No value of an instance has more elements.
const MAX_ELEMENTS: i64 = 512;

/// The attribute and the operands of a field.
type Filled = (Attr, Vec<Id>);

struct Grower<'a> {
    planner: Planner<'a>,
    term: Term,
    inputs: usize,
    bound: FxHashMap<usize, Filled>,
    extras: &'a [Op],
    extras_left: usize,
}

/// An instance of a pattern, or of one of `extras` if there is no pattern. Seeded dice also put
/// `extras` where any value would do, since clauses may look for them there.
pub(in crate::explore) fn grow(
    pattern: Option<&Pattern>,
    extras: &[Op],
    dice: &mut Dice,
) -> Option<Term> {
    let extras_left = if dice.is_seeded() { dice.below(MAX_EXTRAS + 1) } else { 0 };
    let (planner, term) = (Planner::new(dice), Term::default());
    let mut grower =
        Grower { planner, term, inputs: 0, bound: FxHashMap::default(), extras, extras_left };
    let root = match pattern {
        Some(pattern) => grower.value(Some(pattern), None)?,
        None => {
            let op = grower.planner.dice.pick(extras)?;
            grower.free_op(op, None)?
        }
    };
    Some(with_outputs(grower.term, root))
}

impl Grower<'_> {
    /// A value for a pattern, if possible of the type `wish`.
    fn value(&mut self, pattern: Option<&Pattern>, wish: Option<&Type>) -> Option<Id> {
        match pattern.map(|pattern| &pattern.kind) {
            Some(PatternKind::Or(choices)) => {
                let choice = self.planner.dice.below(choices.len());
                self.value(choices.get(choice), wish)
            }
            Some(PatternKind::Op(pattern)) => {
                let op = pattern.op.or_else(|| self.planner.dice.pick(&ELEMENTWISE))?;
                self.op(op, pattern, wish)
            }
            Some(PatternKind::Literal(Value::Int(number))) => self.constant(*number, wish?),
            _ => self.any_value(wish?),
        }
    }

    fn any_value(&mut self, ty: &Type) -> Option<Id> {
        let dice = &mut *self.planner.dice;
        if self.extras_left > 0 && dice.flip() {
            let op = dice.pick(self.extras);
            self.extras_left -= 1;
            let (term, inputs) = (self.term.clone(), self.inputs);
            match op.and_then(|op| self.free_op(op, Some(ty))) {
                Some(value) if self.term[value].ty().kind() == ty.kind() => return Some(value),
                _ => (self.term, self.inputs) = (term, inputs),
            }
        }
        let dice = &mut *self.planner.dice;
        let alike = self.term.iter().filter(|(_, node)| node.ty() == ty);
        let alike: Vec<Id> = alike.map(|(id, _)| id).collect();
        if !alike.is_empty() && dice.flip() {
            return dice.pick(&alike[alike.len().saturating_sub(3)..]);
        }
        if !ty.is_memref() && dice.corner() {
            let op = dice.pick(&[Op::Poison, Op::Constant])?;
            return self.free_op(op, Some(ty));
        }
        self.inputs += 1;
        Some(self.term.input(self.inputs - 1, ty.clone()))
    }

    /// An operand of type `index`: the constant `number`, or an input.
    fn index(&mut self, number: i64) -> Option<Id> {
        let dice = &mut *self.planner.dice;
        match number == DYNAMIC || dice.is_seeded() && dice.below(3) == 0 || dice.corner() {
            true => self.any_value(&Type::index()),
            false => self.constant(number, &Type::index()),
        }
    }

    fn constant(&mut self, number: i64, ty: &Type) -> Option<Id> {
        self.add(Node::constant(&[ty.element_scalar()?.truncate(number)], ty.clone()))
    }

    fn free_op(&mut self, op: Op, wish: Option<&Type>) -> Option<Id> {
        let pattern =
            OpPattern { op: Some(op), fields: Vec::new(), absent_from: usize::MAX, name: None };
        let value = self.op(op, &pattern, wish)?;
        self.member_of(value)
    }

    fn member_of(&mut self, tuple: Id) -> Option<Id> {
        let members = self.term[tuple].ty().members().to_vec();
        let number = self.planner.dice.below(members.len());
        let Some(ty) = members.get(number) else { return Some(tuple) };
        self.add(
            Draft::new(Op::Result).operand(tuple).attr(Attr::Int(number as i64)).node(ty.clone()),
        )
    }

    fn op(&mut self, op: Op, pattern: &OpPattern, wish: Option<&Type>) -> Option<Id> {
        let of_field = |field: usize| {
            let fields = pattern.fields.iter().filter(|_| pattern.op.is_some());
            fields.into_iter().find(|(at, _)| *at == field).map(|(_, pattern)| pattern)
        };
        if matches!(op, Op::Result | Op::Observed) {
            let inner = self.value(of_field(0), wish)?;
            return self.member_of(inner);
        }
        let ty =
            wish.cloned().unwrap_or_else(|| self.planner.result_type(op, innermost(op, pattern)));
        let plan = self.planner.plan(op, &ty)?;
        // Variables first, so that the nested ops can fit them.
        let mut order: Vec<usize> = (0..op.fields().len()).collect();
        order.sort_by_key(|&field| of_field(field).is_some_and(|found| !found.tops().is_empty()));
        let mut filled: Vec<Option<Filled>> = vec![None; order.len()];
        for at in order {
            let (field, inner) = (op.fields()[at], of_field(at));
            let planned = plan.iter().find(|(name, _)| *name == field.name).map(|(_, what)| what);
            if field.name == "state" {
                // A term has no states: the write only has to come first.
                if inner.is_some_and(|inner| !inner.tops().is_empty()) {
                    self.value(inner, Some(&Type::state()))?;
                }
            } else if let Some(planned) = planned {
                let is_absent = pattern.op.is_some() && at >= pattern.absent_from;
                filled[at] = Some(self.field(field.kind, planned, inner, is_absent)?);
            } else if field.name == "site" {
                filled[at] = Some((Attr::Int(self.term.nodes().len() as i64), Vec::new()));
            }
        }
        let (absent, mut draft) = (Draft::<Id>::new(op).finish(ty.clone()).0, Draft::new(op));
        let mut operands = Vec::new();
        for (field, absent) in filled.into_iter().zip(absent.attrs()) {
            let (attr, values) = field.unwrap_or_else(|| (absent.clone(), Vec::new()));
            draft = draft.attr(attr);
            operands.extend(values);
        }
        let mut node = Node { operands: operands.into(), ..draft.node(ty) };
        if op == Op::Subview {
            node.operator = node.operator.with_type(self.subview_type(&node)?);
        }
        self.add(node)
    }

    fn field(
        &mut self,
        kind: FieldKind,
        planned: &Planned,
        pattern: Option<&Pattern>,
        is_absent: bool,
    ) -> Option<Filled> {
        let variable = pattern.and_then(|pattern| match pattern.kind {
            PatternKind::Bind(slot) | PatternKind::Same(slot) => Some(slot),
            _ => None,
        });
        if let Some(known) = variable.and_then(|slot| self.bound.get(&slot)) {
            return Some(known.clone());
        }
        let item = |at: usize| match pattern.map(|pattern| &pattern.kind) {
            Some(PatternKind::List(items)) => items.get(at),
            _ => pattern.filter(|_| kind != FieldKind::Many),
        };
        let counted = |values: Vec<Id>| (Attr::Int(values.len() as i64), values);
        let nests = pattern.is_some_and(|pattern| !pattern.tops().is_empty());
        let literal = pattern.and_then(|pattern| match &pattern.kind {
            PatternKind::Literal(literal) => Some(literal),
            _ => None,
        });
        let is_absent = is_absent || matches!(literal, Some(Value::None));
        let filled = match planned {
            Planned::Optional(_) if is_absent || !nests && self.planner.dice.below(3) < 2 => {
                counted(Vec::new())
            }
            Planned::Optional(ty) => counted(vec![self.value(pattern, Some(ty))?]),
            Planned::Values(types) => {
                let value = |(at, ty)| self.value(item(at), Some(ty));
                counted(types.iter().enumerate().map(value).collect::<Option<_>>()?)
            }
            Planned::Indices(numbers) => {
                counted(numbers.iter().map(|&number| self.index(number)).collect::<Option<_>>()?)
            }
            Planned::Mixed(numbers) => {
                let (mut entries, mut values) = (numbers.clone(), Vec::new());
                for entry in &mut entries {
                    if *entry == DYNAMIC || self.planner.dice.corner() {
                        values.push(self.index(std::mem::replace(entry, DYNAMIC))?);
                    }
                }
                (Attr::Ints(entries), values)
            }
            Planned::Attr(attr) => match literal {
                Some(Value::Text(text)) => (Attr::Text(text.clone()), Vec::new()),
                _ => (attr.clone(), Vec::new()),
            },
        };
        self.bound.extend(variable.map(|slot| (slot, filled.clone())));
        Some(filled)
    }

    /// The layout that a subview has once it has dropped the dims that its wished type lacks.
    fn subview_type(&self, node: &Node) -> Option<Type> {
        let types: Vec<_> = node
            .operands
            .iter()
            .map(|&id| Some(self.term.nodes().get(usize::from(id))?.ty()))
            .collect::<Option<_>>()?;
        let full = typing::infer(&node.operator, &types)?;
        let (strides, offset) = typing::strides_and_offset(&full)?;
        let mut spare = full.rank().checked_sub(node.ty().rank())?;
        let keeps = |&(&size, _): &(&i64, i64)| {
            let drops = size == 1 && spare > 0;
            spare -= usize::from(drops);
            !drops
        };
        let (shape, strides): (Vec<i64>, _) =
            full.shape().iter().zip(strides).filter(keeps).unzip();
        Some(full.with_shape(&shape).with_layout(MemLayout::Strided { strides, offset }))
    }

    fn add(&mut self, node: Node) -> Option<Id> {
        let node = fit(&self.term, node)?;
        let lanes = node.ty().shape().iter().filter_map(|dim| dim.checked_abs()).product::<i64>();
        (lanes <= MAX_ELEMENTS || node.ty().kind() == Kind::MemRef).then(|| self.term.add(node))
    }
}

/// The last op that a pattern nests in first fields.
fn innermost(op: Op, pattern: &OpPattern) -> Op {
    let first = pattern.fields.iter().find(|(field, _)| *field == 0);
    let inner = first.and_then(|(_, inner)| inner.tops().first().copied());
    inner.and_then(|inner| Some(innermost(inner.op?, inner))).unwrap_or(op)
}
