//! Turns the hops of a route into vector or tensor ops, and prices them before any is added.

use crate::ir::{Attr, Draft, Id, Ints, Node, Op, Type, Version};
use crate::origin::route::{Hop, Step};
use crate::rules::engine::{Engine, Price};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// The same elements in another fixed shape.
pub(super) fn reshape(engine: &mut Engine, value: Id, ty: &Type) -> Option<Id> {
    (engine.type_of(value).count()? == ty.count()?).then_some(())?;
    let hop = Hop { step: Step::Reshape, shape: Ints::from_slice(ty.shape()) };
    let (ops, _) = plan(engine, value, &[hop], ty)?;
    add(engine, value, ops, true)
}

/// The plans for tensors, by their two types and their hops. The layers of a model repeat them.
pub(in crate::rules) type Plans = FxHashMap<(Type, Vec<Hop>, Type), Option<(Vec<Node>, Price)>>;

/// The ops that take these hops from `start` to `goal`, and their price, if all are allowed.
pub(super) fn plan(
    engine: &mut Engine,
    start: Id,
    hops: &[Hop],
    goal: &Type,
) -> Option<(Vec<Node>, Price)> {
    let make = |engine: &Engine| {
        let mut plan = Plan::new(engine, start);
        plan.follow(hops, goal)?;
        plan.price().map(|price| (plan.ops, price))
    };
    if !goal.is_tensor() {
        return make(engine);
    }
    let key = (engine.type_of(start).clone(), hops.to_vec(), goal.clone());
    engine.plans.get(&key).cloned().unwrap_or_else(|| {
        let made = make(engine);
        engine.plans.insert(key, made.clone());
        made
    })
}

/// Adds planned ops. The origin of the last is worked out only if `tracked`.
pub(super) fn add(engine: &mut Engine, mut value: Id, ops: Vec<Node>, tracked: bool) -> Option<Id> {
    let (count, mut empty) = (ops.len(), value);
    for (at, op) in ops.into_iter().enumerate() {
        let is_empty = op.op() == Op::Empty;
        let id = engine.add_allowed(
            op.map(|operand| if operand == PREVIOUS.into() { value } else { empty }),
            tracked || at + 1 < count,
        )?;
        *(if is_empty { &mut empty } else { &mut value }) = id;
    }
    Some(value)
}

/// In a plan, the operand that stands for the op before.
const PREVIOUS: usize = 0;
/// In a plan, the operand that stands for the last `tensor.empty`.
const EMPTY: usize = 1;

/// Ops that are priced before any of them is added.
struct Plan<'e, 'a> {
    engine: &'e Engine<'a>,
    start: Type,
    /// The type of the value so far.
    ty: Type,
    ops: Vec<Node>,
}

impl<'e, 'a> Plan<'e, 'a> {
    fn new(engine: &'e Engine<'a>, start: Id) -> Self {
        let ty = engine.type_of(start).clone();
        Plan { engine, start: ty.clone(), ty, ops: Vec::new() }
    }

    /// The price of the ops, if all are allowed.
    fn price(&self) -> Option<Price> {
        let (mut value, mut price) = (&self.start, 0);
        for op in &self.ops {
            let types: SmallVec<[_; 2]> = op
                .operands
                .iter()
                .map(|&id| if id == PREVIOUS.into() { value } else { op.ty() })
                .collect();
            price += self
                .engine
                .allows(&op.operator, &types)
                .then(|| self.engine.market.price(&op.operator, &types))?;
            value = if op.op() == Op::Empty { value } else { op.ty() };
        }
        Some(price)
    }

    fn push(&mut self, op: Op, ty: Type, fields: impl FnOnce(Draft<Id>) -> Draft<Id>) {
        let mut draft = Draft::new(op).operand(PREVIOUS.into());
        if op.field("dest").is_some() {
            self.ops.push(Draft::new(Op::Empty).node(ty.clone()));
            draft = draft.operand(EMPTY.into());
        }
        self.ops.push(fields(draft).node(ty.clone()));
        self.ty = ty;
    }

    fn follow(&mut self, hops: &[Hop], goal: &Type) -> Option<()> {
        let tensor = goal.is_tensor();
        let shaped = |shape: &[i64]| match goal.is_shaped() {
            true if goal.shape() == shape => goal.clone(),
            true => goal.with_shape(shape),
            false => Type::vector(shape, goal),
        };
        for (at, Hop { step, shape }) in hops.iter().enumerate() {
            let next = hops.get(at + 1).map(|hop| &hop.step);
            match step {
                Step::Reshape if next.is_none() => self.reshape(goal)?,
                // The broadcast sees to its operand's shape.
                Step::Reshape
                    if next == Some(&Step::Broadcast) && (tensor || !self.ty.is_shaped()) => {}
                Step::Reshape => self.reshape(&shaped(shape))?,
                Step::Broadcast if tensor => self.broadcast_tensor(
                    shaped(shape),
                    at.checked_sub(1).map(|at| &hops[at].shape[..]),
                )?,
                Step::Broadcast => self.push(Op::Broadcast, shaped(shape), |op| op),
                // The slice before it can drop the unit dims, and a view puts them back.
                Step::Transpose(order)
                    if tensor && at > 0 && moves_only_ones(self.ty.shape(), order) =>
                {
                    self.reshape(&shaped(shape))?
                }
                Step::Transpose(order) => self.push(
                    if tensor { Op::LinalgTranspose } else { Op::Transpose },
                    shaped(shape),
                    |op| op.ints(order),
                ),
                Step::Extract(position) if tensor => {
                    let sizes: Ints =
                        position.iter().map(|_| 1).chain(shape.iter().copied()).collect();
                    let offsets: Ints =
                        position.iter().copied().chain(shape.iter().map(|_| 0)).collect();
                    self.push(Op::ExtractSlice, shaped(shape), |op| {
                        op.ints(&offsets).ints(&sizes).ints(&vec![1; sizes.len()])
                    });
                }
                Step::Extract(position) => {
                    let ty = if shape.is_empty() { goal.element().clone() } else { shaped(shape) };
                    self.push(Op::Extract, ty, |op| op.ints(position));
                }
                Step::Slice { offsets, strides } if tensor => {
                    self.push(Op::ExtractSlice, shaped(shape), |op| {
                        op.ints(offsets).ints(shape).ints(strides)
                    });
                }
                Step::Slice { offsets, strides } => {
                    strides.iter().all(|&stride| stride == 1).then_some(())?;
                    self.push(Op::ExtractStridedSlice, shaped(shape), |op| {
                        op.ints(offsets).ints(shape)
                    });
                }
                Step::Shuffle(mask) => {
                    let mask = self.engine.usable_mask(mask, shape.len());
                    self.push(Op::Shuffle, shaped(shape), |op| {
                        op.operand(PREVIOUS.into()).ints(&mask)
                    });
                }
            }
        }
        (self.ty == *goal).then_some(())
    }

    /// `narrow` is the operand's shape as a vector broadcast would take it.
    fn broadcast_tensor(&mut self, ty: Type, narrow: Option<&[i64]>) -> Option<()> {
        if !self.ty.is_shaped() {
            self.push(Op::Fill, ty, |op| op);
            return Some(());
        }
        let narrow: Ints = narrow.unwrap_or(self.ty.shape()).into();
        let added = ty.rank().checked_sub(narrow.len())?;
        let is_new = |dim: usize| dim < added || narrow[dim - added] != ty.shape()[dim];
        // A unit dim may count as new or not, which can spare the operand a reshape.
        let mut own = self.ty.shape().iter().peekable();
        let mut is_own = |dim: usize| match ty.shape()[dim] {
            1 => own.next_if_eq(&&1).is_some(),
            size if !is_new(dim) => {
                while own.next_if_eq(&&1).is_some() {}
                own.next_if_eq(&&size);
                true
            }
            _ => false,
        };
        let (kept, dims): (Ints, Ints) =
            (0..ty.rank() as i64).partition(|&dim| is_own(dim as usize));
        let kept: Ints = kept.iter().map(|&dim| ty.shape()[dim as usize]).collect();
        self.reshape(&ty.with_shape(&kept))?;
        self.push(Op::LinalgBroadcast, ty, |op| op.ints(&dims));
        Some(())
    }

    fn reshape(&mut self, ty: &Type) -> Option<()> {
        let from: Ints = Ints::from_slice(self.ty.shape());
        if self.ty == *ty {
        } else if !self.ty.is_shaped() {
            self.push(if ty.is_tensor() { Op::Fill } else { Op::Broadcast }, ty.clone(), |op| op);
        } else if !ty.is_shaped() {
            self.push(Op::Extract, ty.clone(), |op| op.ints(&vec![0; from.len()]));
        } else if ty.is_vector() && self.engine.settings.version >= Version::V22 {
            self.push(Op::ShapeCast, ty.clone(), |op| op);
        } else {
            let (common, merged, split) = regroup(&from, ty.shape())?;
            let vector = ty.is_vector();
            let slice = self.ops.last_mut().filter(|op| op.op() == Op::ExtractSlice);
            // A slice can drop unit dims by itself.
            if let Some(slice) = slice.filter(|_| drops_only_ones(&from, &common)) {
                self.ty = ty.with_shape(&common);
                slice.operator = slice.operator.with_type(self.ty.clone());
            } else if common != from {
                self.push(
                    if vector { Op::ShapeCast } else { Op::TensorCollapse },
                    ty.with_shape(&common),
                    |op| if vector { op } else { op.attr(merged) },
                );
            }
            if common[..] != *ty.shape() {
                self.push(
                    if vector { Op::ShapeCast } else { Op::TensorExpand },
                    ty.clone(),
                    |op| if vector { op } else { op.attr(split).ints(ty.shape()) },
                );
            }
        }
        (self.ty == *ty).then_some(())
    }
}

fn moves_only_ones(shape: &[i64], order: &[i64]) -> bool {
    order.iter().filter(|&&dim| shape[dim as usize] != 1).is_sorted()
}

/// Whether `to` is `from` without some of its unit dims.
fn drops_only_ones(from: &[i64], to: &[i64]) -> bool {
    let mut kept = to.iter().peekable();
    from.iter().all(|size| kept.next_if_eq(&size).is_some() || *size == 1) && kept.next().is_none()
}

/// The finest shape that both shapes split, and how each of them groups into it.
fn regroup(a: &[i64], b: &[i64]) -> Option<(Ints, Attr, Attr)> {
    let (mut common, mut ends) = (Ints::new(), Vec::new());
    let (mut in_a, mut in_b) = (0, 0);
    while in_a < a.len() && in_b < b.len() {
        let (mut size_a, mut size_b) = (a[in_a], b[in_b]);
        (in_a, in_b) = (in_a + 1, in_b + 1);
        while size_a != size_b {
            let (shape, next, size) = if size_a < size_b {
                (a, &mut in_a, &mut size_a)
            } else {
                (b, &mut in_b, &mut size_b)
            };
            *size = size.checked_mul(*shape.get(*next)?)?;
            *next += 1;
        }
        common.push(size_a);
        ends.push([in_a, in_b]);
    }
    // Whatever is left are unit dims, which join the last group.
    if let Some(last) = ends.last_mut() {
        *last = [a.len(), b.len()];
    }
    let groups = |side: usize| {
        let starts = std::iter::once(0).chain(ends.iter().map(|end| end[side]));
        Attr::List(
            starts
                .zip(&ends)
                .map(|(start, end)| Attr::Ints((start as i64..end[side] as i64).collect()))
                .collect(),
        )
    };
    Some((common, groups(0), groups(1)))
}
