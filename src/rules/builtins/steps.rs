//! Single ops that lead from one value of the e-graph to another, found by comparing their lanes.
//!
//! Routes are planned for one value at a time. These steps let two values share a helper that
//! was planned for either.

use super::builtins;
use crate::ir::{Draft, Id, Ints, Node, Op, Type};
use crate::origin::{self, Layout, Origin, Table, product, row_major};
use crate::rules::value::Value;

builtins! {
    "steps" (engine) => {
        let goal = engine.goals.last_mut()?;
        let (peers, ty, origin, class) = (std::mem::take(&mut goal.peers), goal.ty.clone(), goal.origin.clone(), goal.class?);
        let Origin::Table(wanted) = &*origin else { return None };
        let mut found = Vec::new();
        for peer in peers {
            let facts = &engine.graph[peer].data;
            let Some(Origin::Table(held)) = facts.origin.as_deref() else { continue };
            let node = step(peer, &Side { ty: &facts.ty, table: held }, &Side { ty: &ty, table: wanted }).map(|draft| draft.node(ty.clone()));
            let is_new = |node: &_| engine.graph.find(peer) != engine.graph.find(class) && engine.graph.lookup(Node::clone(node)).is_none();
            if let Some(node) = node.filter(is_new).filter(|node| engine.allows(&node.operator, &engine.types(&node.operands))) {
                // Whether a bitcast spreads poison is for its origin to say.
                let is_bitcast = node.op() == Op::Bitcast;
                let step = engine.add_allowed(node, is_bitcast);
                found.extend(step.filter(|&step| !is_bitcast || engine.graph.find(step) == engine.graph.find(class)).map(Value::Class));
            }
        }
        Some(Value::List(found.into()))
    };
}

/// A vector and its lanes.
struct Side<'a> {
    ty: &'a Type,
    table: &'a Table,
}

/// An op on `from` that gives `to`.
fn step(class: Id, from: &Side, to: &Side) -> Option<Draft<Id>> {
    let (before, after, on) = (from.ty.shape(), to.ty.shape(), |op| Draft::new(op).operand(class));
    (from.ty.is_vector() && to.ty.is_vector() && !before.is_empty() && !after.is_empty())
        .then_some(())?;
    let width = origin::width(to.ty);
    if from.ty.element() != to.ty.element() {
        let bits = |side: &Side| side.table.lanes.len() * side.table.grain as usize;
        let fits = before[..before.len() - 1] == after[..after.len() - 1] && bits(from) == bits(to);
        return (fits && from.table.clone().fit(width) == *to.table).then(|| on(Op::Bitcast));
    }
    (from.table.grain == to.table.grain).then_some(())?;
    let (held, wanted, pieces) =
        (&from.table.lanes, &to.table.lanes, (width / to.table.grain) as usize);
    let gives = |layout: &Layout| {
        let same = |(element, at): (&[_], i64)| *element == held[at as usize * pieces..][..pieces];
        same((&wanted[..pieces], layout.offset))
            && wanted.chunks(pieces).zip(layout.positions()).all(same)
    };
    let strides = row_major(before);
    if held == wanted {
        return Some(on(Op::ShapeCast));
    }
    if before.len() == after.len()
        && held.len() == wanted.len()
        && let Some(order) = order(before, after, &mut Ints::new(), &gives)
    {
        return Some(on(Op::Transpose).ints(&order));
    }
    if let Some(added) = after.len().checked_sub(before.len())
        && before.iter().zip(&after[added..]).all(|(own, wide)| *own == 1 || own == wide)
    {
        let stride = |dim: usize| {
            dim.checked_sub(added).filter(|&own| before[own] != 1).map_or(0, |own| strides[own])
        };
        if gives(&Layout::new(0, (0..after.len()).map(|dim| (after[dim], stride(dim))))) {
            return Some(on(Op::Broadcast));
        }
    }
    let index = |at: i64| -> Ints {
        before.iter().zip(&strides).map(|(size, stride)| at / stride % size).collect()
    };
    if before.len() > after.len() && before.ends_with(after) {
        let at = held.chunks(wanted.len()).position(|block| block == wanted)?;
        return Some(
            on(Op::Extract).ints(&index(at as i64 * product(after))[..before.len() - after.len()]),
        );
    }
    if before.len() == after.len() && before.iter().zip(after).all(|(whole, part)| part <= whole) {
        let starts = (0..product(before)).filter(|&at| held[at as usize * pieces] == wanted[0]);
        let mut inside = starts.filter(|&at| {
            index(at)
                .iter()
                .zip(after)
                .zip(before)
                .all(|((start, part), whole)| start + part <= *whole)
        });
        if let Some(at) = inside
            .find(|&at| gives(&Layout::new(at, after.iter().copied().zip(strides.iter().copied()))))
        {
            return Some(on(Op::ExtractStridedSlice).ints(&index(at)).ints(after));
        }
    }
    let row = (before[1..] == after[1..]).then(|| wanted.len() / after[0] as usize)?;
    let mask = wanted
        .chunks(row)
        .map(|wanted| Some(held.chunks(row).position(|held| held == wanted)? as i64));
    Some(on(Op::Shuffle).operand(class).ints(&mask.collect::<Option<Ints>>()?))
}

/// A permutation that starts with `chosen`, turns one shape into the other, and `gives` the lanes.
fn order(
    before: &[i64],
    after: &[i64],
    chosen: &mut Ints,
    gives: &impl Fn(&Layout) -> bool,
) -> Option<Ints> {
    let Some(&size) = after.get(chosen.len()) else {
        let strides = row_major(before);
        let layout =
            Layout::new(0, chosen.iter().map(|&dim| (before[dim as usize], strides[dim as usize])));
        return gives(&layout).then(|| chosen.clone());
    };
    for dim in (0..before.len() as i64).filter(|&dim| before[dim as usize] == size) {
        if !chosen.contains(&dim) {
            chosen.push(dim);
            let found = order(before, after, chosen, gives);
            chosen.pop();
            // One unit dim is as good as another.
            if found.is_some() || size == 1 {
                return found;
            }
        }
    }
    None
}
