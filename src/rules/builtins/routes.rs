//! Spelling a goal from one value that holds all its elements.

use super::builtins;
use super::holders::find_holders;
use super::plan::{add, plan, reshape};
use crate::ir::{Id, Ints, Op, Type};
use crate::origin::Layout;
use crate::origin::route::{Gap, Hop, Step, Via, fewest_ops, shuffle_hops};
use crate::rules::engine::Engine;
use crate::rules::value::Value;
use smallvec::SmallVec;
use std::borrow::Cow;

builtins! {
    "route" (engine, holder, first, last) => route(engine, holder.class()?, &vias(first)?, &vias(last)?, false);
    "shuffle-route" (engine, holder, first, last) => route(engine, holder.class()?, &vias(first)?, &vias(last)?, true);
    "holders" (engine) => {
        (engine.goals.last()?.longest_route > 0).then_some(())?;
        if engine.goals.last()?.holders.is_none() {
            let holders = find_holders(engine).unwrap_or_default();
            let is_flat = |ty: &Type| ty.is_vector() && ty.rank() == 1;
            let takes_one_op = engine.is_lean() && holders.iter().any(|it| is_flat(engine.type_of(it.class)));
            let goal = engine.goals.last_mut()?;
            // A shuffle leads from one flat vector to any other.
            if takes_one_op && is_flat(&goal.ty) {
                goal.longest_route = 1;
            }
            goal.holder_list = holders.iter().map(|holder| Value::Class(holder.class)).collect();
            goal.holders = Some(holders);
        }
        let goal = engine.goals.last()?;
        (!goal.holders.as_ref()?.is_empty()).then(|| goal.holder_list.clone())
    };
    "may-spend" (engine, ops) => super::truth(ops.index()? <= engine.goals.last()?.longest_route);
    "is-lean" (engine) => super::truth(engine.is_lean());
    "is-routed" (engine) => super::truth(engine.goals.last()?.routed && !engine.settings.thorough);
    "reshape" (engine, value, ty) => reshape(engine, value.class()?, &engine.as_type(ty)?.clone()).map(Value::Class);
}

fn vias(names: &Value) -> Option<SmallVec<[Via; 4]>> {
    names.list()?.iter().map(|name| Via::named(name.text()?)).collect()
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
    if !shuffles {
        let (layout, vias) = (holder.layout.as_ref()?, first.iter().chain(last));
        (fewest_ops(from.shape(), layout, goal.ty.shape(), vias)? <= goal.longest_route)
            .then_some(())?;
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
                (Cow::from(&holder.positions), from.shape(), goal.ty.shape(), &[][..], &[][..])
            }
            Some(ends) if ends.first.len() + ends.last.len() > 0 && !ends.gap.is_closed() => (
                ends.gap.layout.positions().into(),
                &ends.gap.from[..],
                &ends.gap.to[..],
                &ends.first[..],
                &ends.last[..],
            ),
            _ => return None,
        };
        let rows = [from.get(1..), to.get(1..), Some(&[][..])];
        for (at, row) in rows.iter().enumerate() {
            let reshapes = rows[..2].iter().filter(|own| *own != row).count();
            let may_pay = first.len() + last.len() + reshapes < goal.longest_route
                && !rows[..at].contains(row);
            if let Some(middle) =
                row.filter(|_| may_pay).and_then(|row| shuffle_hops(from, &positions, row))
            {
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
        let limit = holder.best;
        let planned = plan(engine, class, &hops, &ty)
            .filter(|&(_, price)| price < limit || price == limit && !engine.is_lean());
        let holder = &mut engine.goals.last_mut()?.holders.as_mut()?[at];
        holder.tried.push(hops);
        if let Some((ops, price)) = planned {
            (holder.best, best) = (price, Some(ops));
        }
    }
    let length = best.as_ref()?.iter().filter(|op| op.op() != Op::Empty).count();
    // A copy comes with a `tensor.empty`, so a lone op is a view.
    let is_one_view = best.as_ref()?.len() <= 1;
    let result = add(engine, class, best?, !exact)?;
    let is_lean = engine.is_lean();
    let goal = engine.goals.last_mut()?;
    // A holder that gathers several sources took an op of its own.
    let is_gathered = goal.sources.len() > 1;
    let length = length + usize::from(is_gathered);
    goal.routed |= !is_gathered || is_lean && !ty.is_tensor();
    // What a tensor op costs has little to do with how many there are.
    if is_lean && !ty.is_tensor() {
        goal.longest_route = goal.longest_route.min(length.saturating_sub(1));
    } else if is_lean && is_one_view {
        goal.holders = Some(Vec::new());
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
