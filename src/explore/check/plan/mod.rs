//! Proposes the operand types and attributes with which an op could give a result type.
//!
//! A proposal is only a guess: the type rules have the last word. Ops that have no plan here, such
//! as `linalg.generic`, get their instances from generated programs and examples.

mod access;
mod shaped;
mod vector;

use super::dice::Dice;
use crate::ir::{Attr, DYNAMIC, Effect, Family, Ints, Kind, MemLayout, Op, Scalar, Type, typing};
use access::Access;

/// What to put into a field.
#[derive(Clone)]
pub(super) enum Planned {
    /// Operands of these types.
    Values(Vec<Type>),
    /// An operand that may be left out.
    Optional(Type),
    /// Operands of type `index`, best with these values.
    Indices(Ints),
    /// A mixed list, any entry of which may become an operand.
    Mixed(Ints),
    Attr(Attr),
}

/// Fields by name; the others are absent.
pub(super) type Plan = Vec<(&'static str, Planned)>;

pub(super) struct Planner<'a> {
    pub dice: &'a mut Dice,
    /// Most rules on two accesses need them to be alike, so the next tends to copy this one.
    last_access: Option<Access>,
}

impl<'a> Planner<'a> {
    pub fn new(dice: &'a mut Dice) -> Self {
        Planner { dice, last_access: None }
    }

    /// A type that the op may give; for one with several results, that of one of them. `innermost`
    /// is the op that its first operand comes from in the end.
    pub fn result_type(&mut self, op: Op, innermost: Op) -> Type {
        use Op::*;
        let element = match op {
            _ if matches!(innermost, ConstantMask | CreateMask) => Type::scalar(Scalar::Int(1)),
            CmpI | CmpF => Type::scalar(Scalar::Int(1)),
            Step => Type::index(),
            TensorDim | Dim | TensorRank | Rank | VScale => return Type::index(),
            _ if op.family() == Family::Elementwise => self.dice.any_element(),
            _ => self.dice.element(),
        };
        let kind = match op {
            Load | TensorExtract | ToElements | Reduction => return element,
            Extract | Contract | MultiReduction | ConversionCast if self.dice.flip() => {
                return element;
            }
            TransferWrite if self.dice.flip() => Kind::Tensor,
            _ if op.effect() == Effect::Writes => return Type::state(),
            _ if op.family() == Family::Elementwise && self.dice.corner() => Kind::Tensor,
            _ => kind_of(op),
        };
        self.dice.shaped(kind, &element)
    }

    pub fn plan(&mut self, op: Op, ty: &Type) -> Option<Plan> {
        match op {
            Op::Constant | Op::SpirvConstant => Some(vec![("bits", ints(self.bits(ty)?))]),
            Op::Poison | Op::Step | Op::VScale => Some(Vec::new()),
            Op::ConversionCast => {
                let other = match self.dice.pick(&[Scalar::Index, Scalar::Int(32)])? {
                    scalar if self.dice.corner() => ty.with_element(&Type::scalar(scalar)),
                    _ if ty.is_vector() => ty.element().clone(),
                    _ => Type::vector(&[1][self.dice.below(2)..], ty.element()),
                };
                Some(vec![("source", one(other))])
            }
            Op::Copy | Op::Dealloc => {
                let base = self.access(Op::Store, ty)?.base;
                Some(vec![("source", one(base.clone())), ("base", one(base))])
            }
            _ if op.family() == Family::Access => self.plan_access(op, ty),
            _ if op.family() == Family::Elementwise => self.plan_elementwise(op, ty),
            _ if kind_of(op) == Kind::Vector => self.plan_vector(op, ty),
            _ => self.plan_shaped(op, ty),
        }
    }

    /// A splat, or elements that differ.
    fn bits(&mut self, ty: &Type) -> Option<Ints> {
        let scalar = ty.element_scalar()?;
        let count = ty.count().filter(|&count| count > 1 && self.dice.flip()).unwrap_or(1);
        let first = self.dice.pick(&[1, 0, -1, 0x0102_0304])?;
        Some((0..count).map(|at| scalar.truncate(first + at)).collect())
    }

    fn plan_elementwise(&mut self, op: Op, ty: &Type) -> Option<Plan> {
        use Op::*;
        let operand = match op {
            CmpI | CmpF | ExtF | ExtSI | ExtUI | TruncF | TruncI | SIToFP | UIToFP | FPToSI
            | FPToUI | IndexCast | IndexCastUI | ScalarBitcast => {
                ty.with_element(&self.dice.any_element())
            }
            _ => ty.clone(),
        };
        let mut plan =
            Plan::from(["source", "lhs", "rhs", "acc"].map(|f| (f, one(operand.clone()))));
        let predicates: &[&str] = match op {
            CmpI => &["eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"],
            CmpF => &["oeq", "ult"],
            _ => &[],
        };
        plan.extend(self.dice.pick(predicates).map(|word| ("predicate", text(word))));
        if op == Select {
            let flag = Type::scalar(Scalar::Int(1));
            let condition = if self.dice.flip() { flag } else { ty.with_element(&flag) };
            plan.push(("condition", one(condition)));
        }
        Some(plan)
    }
}

/// The sort of shaped type that an op's dialect works on.
fn kind_of(op: Op) -> Kind {
    match op.name().split('.').next() {
        Some("tensor" | "linalg") => Kind::Tensor,
        Some("memref") => Kind::MemRef,
        _ => Kind::Vector,
    }
}

/// The type, or as a corner a memref with gaps between its rows and an unknown offset.
pub(super) fn laid_out(dice: &mut Dice, ty: Type) -> Type {
    let Some((strides, _)) = typing::strides_and_offset(&ty).filter(|_| dice.corner()) else {
        return ty;
    };
    let mut spread = |stride: i64| match dice.below(3) {
        0 => stride,
        1 => stride.checked_mul(2).unwrap_or(DYNAMIC),
        _ => DYNAMIC,
    };
    let strides = strides.into_iter().map(&mut spread).collect();
    ty.with_layout(MemLayout::Strided { strides, offset: spread(3) })
}

/// The list that `order` permutes into `list`.
fn unpermuted(list: &[i64], order: &[i64]) -> Ints {
    let mut before = Ints::from_slice(list);
    order.iter().zip(list).for_each(|(&from, &entry)| before[from as usize] = entry);
    before
}

fn elements(ty: &Type) -> Option<Planned> {
    Some(Planned::Values(vec![ty.element().clone(); ty.count()? as usize]))
}

fn mask(shape: &[i64]) -> Type {
    Type::vector(shape, &Type::scalar(Scalar::Int(1)))
}

fn one(ty: Type) -> Planned {
    Planned::Values(vec![ty])
}

fn ints(values: Ints) -> Planned {
    Planned::Attr(Attr::Ints(values))
}

fn text(word: &str) -> Planned {
    Planned::Attr(Attr::Text(word.into()))
}
