//! Box-shaped parts of a goal: the window that differs from a source, and blocks along one dim.

use super::builtins;
use super::lanes::Lanes;
use crate::ir::{Id, Ints, Op};
use crate::origin::{Lane, Layout, gcd, row_major, window};
use crate::rules::engine::Engine;
use crate::rules::value::Value;

/// How many inserts and reshapes are followed to a destination.
const MAX_WRITES: usize = 64;

builtins! {
    "changed-windows" (engine) => {
        let goal = engine.goals.last()?;
        let dests = || goal.sources.iter().filter(|&&source| *engine.type_of(source) == goal.ty);
        let lanes = dests().next().and_then(|_| Lanes::of_elements(engine))?;
        Some(dests().filter_map(|&dest| changed_window(&lanes, dest)).collect())
    };
    "destination" (engine) => destination(engine).map(Value::Class);
    "blocks" (engine, along) => blocks(&Lanes::of_elements(engine)?, along.index()?);
}

/// The tensor that the input's inserts write the goal into, unless that is a fresh one.
fn destination(engine: &Engine) -> Option<Id> {
    let oldest = |value: Id| engine.graph.id_to_node(engine.graph[value].data.first);
    let (mut value, mut dest) = (engine.goals.last()?.class?, None);
    for _ in 0..MAX_WRITES {
        let node = oldest(value);
        match node.op() {
            Op::InsertSlice => (value, dest) = (node.operands[1], Some(node.operands[1])),
            Op::TensorCollapse | Op::TensorExpand => value = node.operands[0],
            _ => break,
        }
    }
    dest.filter(|&dest| oldest(dest).op() != Op::Empty)
}

/// The smallest window outside of which the goal is `dest`, if one source fills it: `dest`, the
/// offsets, sizes and strides, and the positions inside.
fn changed_window(goal: &Lanes, dest: Id) -> Option<Value> {
    let (shape, lanes) = (goal.ty.shape(), &goal.table().lanes);
    let is_changed =
        |&at: &i64| ![Lane::POISON, Lane::new(dest, at as u32)].contains(&lanes[at as usize]);
    let changed: Vec<i64> = (0..lanes.len() as i64).filter(is_changed).collect();
    (changed.len() < lanes.len()).then_some(())?;

    let (mut offsets, mut sizes, mut strides) = (Ints::new(), Ints::new(), Ints::new());
    for (size, unit) in shape.iter().zip(row_major(shape)) {
        let indices = changed.iter().map(|at| at / unit % size);
        let (first, last) = (indices.clone().min()?, indices.clone().max()?);
        // Only the windows of tensors have strides.
        let gaps = indices.map(|index| index - first).filter(|_| goal.ty.is_tensor());
        let stride = gaps.fold(0, gcd).max(1);
        offsets.push(first);
        sizes.push((last - first) / stride + 1);
        strides.push(stride);
    }
    let positions = window(shape, &offsets, &sizes, &strides)?.positions();
    (positions.len() < lanes.len() && has_one_source(lanes, &positions)).then_some(())?;
    let lists = [&offsets[..], &sizes, &strides, &positions].map(Value::of_ints);
    Some([Value::Class(dest)].into_iter().chain(lists).collect())
}

/// The goal, cut along a dim wherever it turns to another source or back within one, if each block
/// then has one source: the shape and the positions of each.
fn blocks(goal: &Lanes, along: usize) -> Option<Value> {
    let (shape, lanes) = (goal.ty.shape(), &goal.table().lanes);
    let units = row_major(shape);
    let starts: Vec<i64> = (0..*shape.get(along)?).map(|index| index * units[along]).collect();
    let goes_on = |&before: &i64, &after: &i64| {
        let (before, after) = (lanes[before as usize], lanes[after as usize]);
        before.source() == after.source() && before < after
    };
    let block = |starts: &[i64]| {
        let mut sizes = Ints::from_slice(shape);
        sizes[along] = starts.len() as i64;
        let dims = sizes.iter().copied().zip(units.iter().copied());
        let positions = Layout::new(starts[0], dims).positions();
        has_one_source(lanes, &positions)
            .then(|| Value::from([Value::of_ints(&sizes), Value::of_ints(&positions)]))
    };
    starts.chunk_by(goes_on).map(block).collect()
}

fn has_one_source(lanes: &[Lane], positions: &[i64]) -> bool {
    let mut sources = positions.iter().filter_map(|&at| lanes[at as usize].source());
    sources.next().is_some_and(|first| sources.all(|source| source == first))
}
