//! Spelling a goal from one value that holds all its elements.

use super::builtins;
use crate::ir::{Attr, Draft, Family, Id, Ints, Node, Op, Type, Version};
use crate::origin::route::{Gap, Hop, Step, Via, shuffle_hops};
use crate::origin::{self, Lane, Layout, Origin, Table};
use crate::rules::engine::{Engine, Price};
use crate::rules::value::Value;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// How far up a chain of ops the value is looked for that first gathered a goal's sources.
const MAX_ANCESTORS: usize = 16;

/// A value that holds all the elements of a goal.
pub(in crate::rules) struct Holder {
    class: Id,
    /// Where it holds each element, if the goal is small; -1 for poison.
    positions: Vec<i64>,
    layout: Option<Layout>,
    /// The routes that have been priced, and the best price.
    tried: Vec<Vec<Hop>>,
    best: Price,
}

builtins! {
    "route" (engine, holder, first, last) => route(engine, holder.class()?, &vias(first)?, &vias(last)?, false);
    "shuffle-route" (engine, holder, first, last) => route(engine, holder.class()?, &vias(first)?, &vias(last)?, true);
    "holders" (engine) => {
        (engine.goals.last()?.longest_route > 0).then_some(())?;
        if engine.goals.last()?.holders.is_none() {
            let holders = find_holders(engine).unwrap_or_default();
            let goal = engine.goals.last_mut()?;
            goal.holder_list = holders.iter().map(|holder| Value::Class(holder.class)).collect();
            goal.holders = Some(holders);
        }
        let goal = engine.goals.last()?;
        (!goal.holders.as_ref()?.is_empty()).then(|| goal.holder_list.clone())
    };
    "may-spend" (engine, ops) => super::truth(ops.index()? <= engine.goals.last()?.longest_route);
    "is-routed" (engine) => super::truth(engine.goals.last()?.routed && !engine.settings.thorough);
    "reshape" (engine, value, ty) => reshape(engine, value.class()?, &engine.as_type(ty)?.clone()).map(Value::Class);
}

fn vias(names: &Value) -> Option<SmallVec<[Via; 4]>> {
    names.list()?.iter().map(|name| Via::named(name.text()?)).collect()
}

fn find_holders(engine: &mut Engine) -> Option<Vec<Holder>> {
    let goal = engine.goals.last()?;
    let (ty, origin, class) = (goal.ty.clone(), goal.origin.clone(), goal.class);
    let first = *goal.sources.first()?;
    let holder = |class, positions: Vec<i64>, layout: Option<Layout>| {
        let layout = layout.or_else(|| strided_despite_poison(&positions));
        Holder { class, positions, layout, tried: Vec::new(), best: Price::MAX }
    };
    let mut holders = Vec::new();
    let (live, reach) =
        (engine.live.get(&first).map_or(&[][..], |live| live), engine.settings.nearby);
    let place = class
        .and_then(|class| live.binary_search(&engine.graph[class].data.first).ok())
        .unwrap_or(live.len());
    let mut nearby: Vec<Id> = live[place.saturating_sub(reach)..live.len().min(place + 1 + reach)]
        .iter()
        .rev()
        .copied()
        .collect();
    match &*origin {
        Origin::Strided(source, layout) => {
            holders.push(holder(*source, Vec::new(), Some(layout.clone())))
        }
        Origin::Table(table) if goal.sources.len() > 1 || table.grain != origin::width(&ty) => {
            nearby.extend(class.and_then(|class| start_of_chain(engine, class)));
        }
        Origin::Table(table) => {
            let positions = table
                .lanes
                .iter()
                .map(|lane| lane.source().map_or(-1, |_| lane.index().into()))
                .collect();
            holders.extend(
                reinterpret(engine, first, ty.element())
                    .map(|source| holder(source, positions, None)),
            );
        }
    }
    for other in nearby {
        let keeps_rows = |held: &Type| {
            Some(
                held.shape().last()? * i64::from(held.element_bits()?)
                    % i64::from(ty.element_bits()?)
                    == 0,
            )
        };
        let other = match keeps_rows(engine.type_of(other)) {
            Some(true) if ty.is_vector() => {
                reinterpret(engine, other, ty.element()).unwrap_or(other)
            }
            _ => other,
        };
        let facts = &engine.graph[other].data;
        let itself =
            class.is_some_and(|class| engine.graph.find(class) == engine.graph.find(other));
        if itself
            || facts.ty.element() != ty.element()
            || holders.iter().any(|holder| holder.class == other)
        {
            continue;
        }
        match (&*origin, facts.origin.as_deref()) {
            (Origin::Table(wanted), Some(Origin::Table(held))) => {
                holders.extend(
                    locate(wanted, held, origin::width(&ty))
                        .map(|positions| holder(other, positions, None)),
                );
            }
            (wanted @ Origin::Strided(..), Some(held)) if wanted == held => {
                holders.push(holder(other, Vec::new(), ty.count().map(Layout::identity)));
            }
            _ => {}
        }
    }
    holders.retain(|holder| {
        let held = engine.type_of(holder.class);
        held.is_tensor() == ty.is_tensor() || !held.is_shaped()
    });
    Some(holders)
}

/// The value at the start of the ops with one operand that lead to `class`.
fn start_of_chain(engine: &Engine, class: Id) -> Option<Id> {
    let operand = |&class: &Id| {
        let node = engine.graph.id_to_node(engine.graph[class].data.first);
        let unary = node.op().family() == Family::Move
            && node.operands.len() == 1
            && node.op() != Op::Bitcast;
        unary.then(|| node.operands[0])
    };
    std::iter::successors(operand(&class), operand).take(MAX_ANCESTORS).last()
}

/// Where each element of `wanted` lies in `held`.
fn locate(wanted: &Table, held: &Table, width: u32) -> Option<Vec<i64>> {
    (wanted.grain == held.grain && !held.blurred).then_some(())?;
    let pieces = (width / wanted.grain) as usize;
    let mut places: FxHashMap<&[Lane], i64> = FxHashMap::default();
    let mut next = 0;
    let place = |element: &[Lane]| {
        if element.iter().all(|&lane| lane == Lane::POISON) {
            return Some(-1);
        }
        // Going on in order keeps runs together where `held` has an element twice.
        if held.lanes.get(next as usize * pieces..(next as usize + 1) * pieces) != Some(element) {
            if places.is_empty() {
                places.extend(
                    held.lanes.chunks(pieces).enumerate().rev().map(|(at, own)| (own, at as i64)),
                );
            }
            next = *places.get(element)?;
        }
        next += 1;
        Some(next - 1)
    };
    wanted.lanes.chunks(pieces).map(place).collect()
}

/// A layout that gives the positions that are not poison.
fn strided_despite_poison(positions: &[i64]) -> Option<Layout> {
    Layout::infer(positions).or_else(|| {
        let (&known, at) = positions.iter().zip(0..).find(|(known, _)| **known >= 0)?;
        let fits = |layout: &Layout| {
            layout.offset >= 0
                && positions.iter().zip(0..).all(|(&known, at)| known < 0 || known == layout.at(at))
        };
        let run = |stride| Layout::new(known - at * stride, [(positions.len() as i64, stride)]);
        positions.contains(&-1).then(|| [run(1), run(0)].into_iter().find(fits))?
    })
}

/// The bits of `value` as elements of another type.
pub(super) fn reinterpret(engine: &mut Engine, mut value: Id, element: &Type) -> Option<Id> {
    let ty = engine.type_of(value).clone();
    if ty.element() == element {
        return Some(value);
    }
    let (from, to) = (i64::from(ty.element_bits()?), i64::from(element.element_bits()?));
    let mut shape: Ints = Ints::from_slice(ty.shape());
    if shape.last()? * from % to != 0 {
        shape = smallvec::smallvec![ty.count()?];
        value = reshape(engine, value, &ty.with_shape(&shape))?;
    }
    *shape.last_mut()? = shape.last()? * from / to;
    engine.add(Draft::new(Op::Bitcast).operand(value).node(Type::vector(&shape, element)))
}

/// The same elements in another fixed shape.
pub(super) fn reshape(engine: &mut Engine, value: Id, ty: &Type) -> Option<Id> {
    (engine.type_of(value).count()? == ty.count()?).then_some(())?;
    let mut plan = Plan::new(engine, value);
    plan.reshape(ty)?;
    plan.price()?;
    add(engine, value, plan.ops, true)
}

fn route(
    engine: &mut Engine,
    class: Id,
    first: &[Via],
    last: &[Via],
    shuffles: bool,
) -> Option<Value> {
    let goal = engine.goals.last()?;
    let at = goal.holders.as_ref()?.iter().position(|holder| holder.class == class)?;
    let (holder, from) = (&goal.holders.as_ref()?[at], engine.type_of(class));
    let mut routes: SmallVec<[Vec<Hop>; 3]> = SmallVec::new();
    let mut finish = |first: &[Hop], middle: &[Hop], shape: &[i64], last: &[Hop]| {
        let reshape = [Hop { step: Step::Reshape, shape: Ints::from_slice(shape) }];
        let hops = first.iter().chain(middle).chain(&reshape).chain(last);
        if op_count(from, hops.clone()) <= goal.longest_route {
            routes.push(hops.cloned().collect());
        }
    };
    if holder.layout.is_none() && !(shuffles && first.is_empty() && last.is_empty()) {
        return None;
    }
    let gap = |layout: &Layout| Gap {
        from: Ints::from_slice(from.shape()),
        layout: layout.clone(),
        to: Ints::from_slice(goal.ty.shape()),
    };
    let count = from.count()?;
    let ends = holder
        .layout
        .as_ref()
        .filter(|layout| layout.last() < count)
        .map(|layout| gap(layout).narrow(first, last));
    if !shuffles {
        let ends = ends.filter(|ends| ends.gap.is_closed())?;
        finish(&ends.first, &[], &ends.gap.to, &ends.last);
    } else if goal.ty.is_vector() && from.is_vector() && !holder.positions.is_empty() {
        let (positions, from, to, first, last) = match &ends {
            _ if first.is_empty() && last.is_empty() => {
                (holder.positions.clone(), from.shape(), goal.ty.shape(), &[][..], &[][..])
            }
            Some(ends) if ends.first.len() + ends.last.len() > 0 && !ends.gap.is_closed() => (
                ends.gap.layout.positions(),
                &ends.gap.from[..],
                &ends.gap.to[..],
                &ends.first[..],
                &ends.last[..],
            ),
            _ => return None,
        };
        for row in [from.get(1..), to.get(1..), Some(&[][..])].into_iter().flatten() {
            if let Some(middle) = shuffle_hops(from, &positions, row) {
                finish(first, &middle, to, last);
            }
        }
    }

    let (ty, exact) = (goal.ty.clone(), goal.exact);
    let mut best = None;
    for hops in routes {
        let holder = &engine.goals.last()?.holders.as_ref()?[at];
        if holder.tried.contains(&hops) {
            continue;
        }
        let (limit, mut plan) = (holder.best, Plan::new(engine, class));
        let price = plan
            .follow(&hops, &ty)
            .and_then(|()| plan.price())
            .filter(|&price| price < limit || price == limit && !engine.is_lean());
        let ops = plan.ops;
        let holder = &mut engine.goals.last_mut()?.holders.as_mut()?[at];
        holder.tried.push(hops);
        if let Some(price) = price {
            (holder.best, best) = (price, Some(ops));
        }
    }
    let length = best.as_ref()?.iter().filter(|op| op.op() != Op::Empty).count();
    let result = add(engine, class, best?, !exact)?;
    let is_lean = engine.is_lean();
    let goal = engine.goals.last_mut()?;
    goal.routed = true;
    // What a tensor op costs has little to do with how many there are.
    if is_lean && !ty.is_tensor() {
        goal.longest_route = length.saturating_sub(1);
    }
    Some(Value::Class(result))
}

/// The fewest ops that hops from a value of type `from` can come to.
fn op_count<'h>(from: &'h Type, hops: impl Iterator<Item = &'h Hop>) -> usize {
    let mut shape = from.shape();
    let is_op = |hop: &&'h Hop| {
        let reshapes = std::mem::replace(&mut shape, &hop.shape) != &hop.shape[..];
        hop.step != Step::Reshape || reshapes && from.is_vector()
    };
    hops.filter(is_op).count()
}

/// Adds planned ops. The origin of the last is worked out only if `tracked`.
fn add(engine: &mut Engine, mut value: Id, ops: Vec<Node>, tracked: bool) -> Option<Id> {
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
                    // A slice can drop unit dims by itself.
                    let after = hops.get(at + 1).filter(|hop| {
                        hop.step == Step::Reshape && drops_only_ones(shape, &hop.shape)
                    });
                    self.push(
                        Op::ExtractSlice,
                        shaped(after.map_or(shape, |hop| &hop.shape)),
                        |op| op.ints(offsets).ints(shape).ints(strides),
                    );
                }
                Step::Slice { offsets, strides } => {
                    strides.iter().all(|&stride| stride == 1).then_some(())?;
                    self.push(Op::ExtractStridedSlice, shaped(shape), |op| {
                        op.ints(offsets).ints(shape)
                    });
                }
                Step::Shuffle(mask) => {
                    let least = if self.engine.settings.version < Version::V22 { 0 } else { -1 };
                    let mask: Ints = mask.iter().map(|&pick| pick.max(least)).collect();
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
        let dims: Ints = (0..ty.rank()).filter(|&dim| is_new(dim)).map(|dim| dim as i64).collect();
        let kept: Ints =
            (0..ty.rank()).filter(|&dim| !is_new(dim)).map(|dim| ty.shape()[dim]).collect();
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
            if common != from {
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
