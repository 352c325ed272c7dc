//! Finding narrow memory accesses that lie side by side.

use super::builtins;
use super::lanes::Lanes;
use crate::graph;
use crate::ir::{Id, Node, Op, Type, typing};
use crate::origin::linear::Linear;
use crate::origin::{self, Lane, Table};
use crate::rules::engine::Engine;
use crate::rules::value::Value;
use std::sync::Arc;

/// The most writes that are merged at once.
const MAX_WRITES: usize = 64;

builtins! {
    "contiguous-dims" (engine, value) => Some(Value::Int(contiguous_dims(engine.as_type(value)?) as i64));
    "adjacent-reads" (engine, narrow_bits) => adjacent_reads(engine, narrow_bits.int()?);
    "adjacent-writes" (engine, node, bits) => adjacent_writes(engine, node.node()?, bits.int()?);
    "with-sources" (engine, wholes) => with_sources(engine, wholes.list()?);
}

/// How many trailing dims of a memref or tensor are static and lie in memory without gaps.
fn contiguous_dims(ty: &Type) -> usize {
    let fixed = ty.shape().iter().rev().take_while(|&&size| size > 0).count();
    if ty.is_memref() { fixed.min(typing::contiguous_trailing_dims(ty)) } else { fixed }
}

/// An unmasked access to one run of elements along the last dim.
struct Run {
    class: Id,
    node: Node,
    indices: Vec<Linear>,
    length: i64,
}

impl Run {
    fn of(engine: &Engine, class: Id, node: &Node) -> Option<Run> {
        let (operator, base) = (&node.operator, engine.type_of(node.operand("base")?));
        let value = node.operand("value").map_or(node.ty(), |value| engine.type_of(value));
        let is_plain = match node.op() {
            Op::Load | Op::Store | Op::VectorLoad | Op::VectorStore => {
                operator.attr("hints").text().is_none()
            }
            Op::TransferRead | Op::TransferWrite => {
                operator.attr("map").map()?.picks()?[..] == [base.rank() as i64 - 1]
                    && operator.ints("in_bounds") == [1]
                    && node.operand("mask").or(node.operand("region_mask")).is_none()
            }
            _ => false,
        };
        let is_packed =
            value.element() == base.element() && value.element_bits()?.is_multiple_of(8);
        (is_plain
            && is_packed
            && value.rank() <= 1
            && base.is_memref()
            && typing::has_unit_stride(base))
        .then_some(())?;
        let indices =
            node.group("indices").iter().map(|&index| Linear::of(&engine.graph, index)).collect();
        Some(Run { class, node: node.clone(), indices, length: value.count()? })
    }

    /// How many elements after `other` it starts, and how many trailing dims that spans.
    fn after(&self, engine: &Engine, other: &Run) -> Option<(i64, usize)> {
        let base = self.node.operand("base")?;
        (engine.graph.find(base) == engine.graph.find(other.node.operand("base")?)).then_some(())?;
        let steps: Vec<i64> = self
            .indices
            .iter()
            .zip(&other.indices)
            .map(|(own, other)| own.minus(other))
            .collect::<Option<_>>()?;
        let (ty, same) =
            (engine.type_of(base), steps.iter().take_while(|&&step| step == 0).count());
        let spanned = (steps.len() - same).max(1);
        (spanned == 1 || spanned <= contiguous_dims(ty)).then_some(())?;
        let mut dims = steps.iter().zip(ty.shape()).skip(same);
        Some((
            dims.try_fold(0i64, |sum, (&step, &size)| {
                sum.checked_mul(size.max(0))?.checked_add(step)
            })?,
            spanned,
        ))
    }

    fn value(&self) -> Value {
        Value::Node(self.class, Arc::new(self.node.clone()))
    }
}

/// Runs in address order, if together they cover one range exactly; and the dims that it spans.
fn in_one_range<'r>(engine: &Engine, runs: &'r [Run]) -> Option<(Vec<&'r Run>, usize)> {
    let mut placed: Vec<_> =
        runs.iter().map(|run| Some((run.after(engine, &runs[0])?, run))).collect::<Option<_>>()?;
    placed.sort_by_key(|((start, _), _)| *start);
    placed.windows(2).all(|pair| pair[0].0.0 + pair[0].1.length == pair[1].0.0).then_some(())?;
    let spanned = placed.iter().map(|((_, spanned), _)| *spanned).max()?;
    Some((placed.into_iter().map(|(_, run)| run).collect(), spanned))
}

/// The goal's sources that are narrow reads, in groups that lie side by side: for each, the reads
/// in address order and how many trailing dims they span.
fn adjacent_reads(engine: &mut Engine, narrow_bits: i64) -> Option<Value> {
    let mut groups: Vec<Vec<Run>> = Vec::new();
    for &source in &engine.goals.last()?.sources {
        let is_narrow =
            |run: &Run| run.length * i64::from(origin::width(run.node.ty())) < narrow_bits;
        let Some(run) = engine.graph[source]
            .iter()
            .find_map(|node| Run::of(engine, source, node))
            .filter(is_narrow)
        else {
            continue;
        };
        let state = |run: &Run| run.node.operand("state").map(|state| engine.graph.find(state));
        match groups
            .iter_mut()
            .find(|group| state(&group[0]) == state(&run) && run.after(engine, &group[0]).is_some())
        {
            Some(group) => group.push(run),
            None => groups.push(vec![run]),
        }
    }
    let mut found = Vec::new();
    for mut group in groups {
        let starts: Vec<i64> =
            group.iter().map(|run| Some(run.after(engine, &group[0])?.0)).collect::<Option<_>>()?;
        let mut placed: Vec<_> = starts.into_iter().zip(group.drain(..)).collect();
        placed.sort_by_key(|(start, _)| *start);
        let lengths: Vec<_> =
            placed.chunk_by(|a, b| a.0 + a.1.length == b.0).map(<[_]>::len).collect();
        let mut runs = placed.into_iter().map(|(_, run)| run);
        for range in
            lengths.into_iter().map(|length| runs.by_ref().take(length).collect::<Vec<_>>())
        {
            let Some((reads, spanned)) = in_one_range(engine, &range).filter(|_| range.len() > 1)
            else {
                continue;
            };
            found.push(Value::from([
                reads.iter().map(|run| run.value()).collect(),
                Value::Int(spanned as i64),
            ]));
        }
    }
    (!found.is_empty()).then(|| Value::List(found.into()))
}

/// If `last` and the writes just before it store exactly `bits` side by side: the first write in
/// address order, the dims that they span, all their values as one vector, and the earlier state.
fn adjacent_writes(engine: &mut Engine, last: &Node, bits: i64) -> Option<Value> {
    let (mut runs, mut state) =
        (vec![Run::of(engine, last.operand("state")?, last)?], last.operand("state")?);
    let element = engine.type_of(last.operands[0]).element().clone();
    let length = bits / i64::from(origin::width(&element));
    while runs.iter().map(|run| run.length).sum::<i64>() < length && runs.len() < MAX_WRITES {
        let earlier = engine.graph.id_to_node(engine.graph[state].data.first);
        runs.push(Run::of(engine, state, earlier).filter(|_| earlier.operator.writes())?);
        state = earlier.operand("state")?;
    }
    (runs.len() > 1 && runs.iter().map(|run| run.length).sum::<i64>() == length).then_some(())?;
    let (writes, spanned) = in_one_range(engine, &runs)?;
    let tables = writes.iter().map(|run| graph::held(&engine.graph, run.node.operands[0]).table());
    let table = Table::join(tables.collect::<Option<_>>()?, origin::width(&element));
    let value = engine.want_lanes(Type::vector(&[length], &element), table, false)?;
    Some(Value::from([
        writes[0].value(),
        Value::Int(spanned as i64),
        Value::Class(value),
        Value::Class(state),
    ]))
}

/// The goal with some sources replaced: each item lists a value and the sources that it holds end to end.
fn with_sources(engine: &mut Engine, wholes: &[Value]) -> Option<Value> {
    let goal = Lanes::of(engine)?;
    let mut table = goal.table().clone();
    for whole in wholes {
        let [whole, parts] = whole.list()? else { return None };
        let (whole, mut start) = (graph::held(&engine.graph, whole.class()?), 0);
        let lanes: Vec<Lane> = whole
            .table()
            .filter(|own| own.grain.is_multiple_of(table.grain))?
            .split(table.grain)
            .lanes;
        for part in parts.classes()? {
            for lane in table.lanes.iter_mut().filter(|lane| lane.source() == Some(part)) {
                *lane = *lanes.get(start + lane.index() as usize)?;
            }
            start += engine.type_of(part).count()? as usize
                * origin::width(engine.type_of(part)) as usize
                / table.grain as usize;
        }
    }
    engine.want_lanes(goal.ty.clone(), table, goal.plain).map(Value::Class)
}
