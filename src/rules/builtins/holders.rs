//! Finds the values that hold all elements of a goal, and where they hold each.

use super::plan::reshape;
use crate::ir::{Draft, Family, Id, Ints, Op, Type};
use crate::origin::route::Hop;
use crate::origin::{self, Lane, Layout, Origin, Table};
use crate::rules::engine::{Engine, Price};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// How far up a chain of ops the value is looked for that first gathered a goal's sources.
const MAX_ANCESTORS: usize = 16;

/// A value that holds all the elements of a goal.
pub(in crate::rules) struct Holder {
    pub class: Id,
    /// Where it holds each element, if the goal is small; -1 for poison.
    pub positions: Vec<i64>,
    pub layout: Option<Layout>,
    /// The routes that have been priced, and the best price.
    pub tried: Vec<Vec<Hop>>,
    pub best: Price,
}

pub(super) fn find_holders(engine: &mut Engine) -> Option<Vec<Holder>> {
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
                let width = origin::width(&ty);
                let Some(positions) = locate(wanted, held, width) else { continue };
                let spread =
                    over_repeats(&positions, held, width).map(|it| holder(other, it, None));
                let spread = spread.filter(|spread| spread.layout.is_some());
                holders.push(spread.unwrap_or_else(|| holder(other, positions, None)));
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
        let is_copy = matches!(node.op(), Op::LinalgTranspose | Op::LinalgBroadcast);
        let unary = node.op().family() == Family::Move
            && (node.operands.len() == 1 || is_copy)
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

/// Other positions of the same elements, which go through the copies that `held` has of each in
/// turn. A route can then move those copies instead of making its own.
fn over_repeats(positions: &[i64], held: &Table, width: u32) -> Option<Vec<i64>> {
    let elements: Vec<&[Lane]> = held.lanes.chunks((width / held.grain) as usize).collect();
    let mut copies: FxHashMap<&[Lane], VecDeque<i64>> = FxHashMap::default();
    elements
        .iter()
        .zip(0..)
        .for_each(|(element, at)| copies.entry(element).or_default().push_back(at));
    (copies.len() < elements.len()).then_some(())?;
    let next_copy = |&at: &i64| {
        let copies = copies.get_mut(elements.get(usize::try_from(at).ok()?)?)?;
        copies.rotate_left(1);
        copies.back().copied()
    };
    positions.iter().map(next_copy).collect()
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
fn reinterpret(engine: &mut Engine, mut value: Id, element: &Type) -> Option<Id> {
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
