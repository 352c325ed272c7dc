//! What loads and stores touch, and what memory is known to hold.
//!
//! Invariant: no search goes past a barrier, and a write that some read may see is never dropped.

use super::{builtins, truth};
use crate::graph::{self, EGraph};
use crate::ir::{Effect, Id, Node, Op, Type};
use crate::origin::address::{Access, Cells};
use crate::origin::linear::Linear;
use crate::origin::{self, MAX_TABLE_LANES, Table};
use crate::rules::engine::Engine;
use crate::rules::value::Value;
use std::sync::Arc;

/// How many earlier writes, or reads of one state, an access is compared with.
const LOOK_BACK: usize = 24;

builtins! {
    "may-alias" (engine, a, b) => truth(engine.access(a.node()?).may_alias(&engine.access(b.node()?)));
    "stored-value" (engine, read) => stored_value(engine, read.node()?).map(Value::Class);
    "earlier-read" (engine, read) => earlier_read(engine, read.class()?, read.node()?).map(Value::Class);
    "without-overwritten" (engine, write) => without_overwritten(engine, write.node()?);
    "changes-nothing" (engine, write) => changes_nothing(engine, write.node()?).and_then(truth);
}

impl Engine<'_> {
    /// What an op touches through its `base`. Merges can make it less sharp than it could be, but
    /// never wrong, so it is worked out once.
    fn access(&self, node: &Node) -> Arc<Access> {
        let known = self.accesses.borrow().get(node).cloned();
        known.unwrap_or_else(|| {
            let access = Arc::new(Access::of(&self.graph, node, "base"));
            self.accesses.borrow_mut().insert(node.clone(), access.clone());
            access
        })
    }

    fn read_by(&self, node: &Node) -> Arc<Access> {
        match node.op() {
            Op::Copy => Access::read_by(&self.graph, node).into(),
            _ => self.access(node),
        }
    }
}

/// The states of memory from `state` backwards, each with the write or `observed` that made it.
/// The last is a barrier or the first state, and has no node.
fn history(graph: &EGraph, state: Id) -> impl Iterator<Item = (Id, Option<&Node>)> {
    let step = move |state: Id| {
        let (class, before) = (&graph[state], |node: &Node| node.operand("state"));
        let is_start = class.iter().any(|node| matches!(node.op(), Op::Barrier | Op::Input));
        // Of several histories, the one with the fewest writes.
        let length = |node: &&Node| {
            before(node).map(|before| (graph[before].data.depth, std::cmp::Reverse(before)))
        };
        let makers = class.iter().filter(|node| {
            !is_start && before(node).is_some_and(|before| graph.find(before) != class.id)
        });
        (class.id, makers.min_by_key(length))
    };
    std::iter::successors(Some(step(state)), move |(_, node)| (*node)?.operand("state").map(step))
        .take(2 * LOOK_BACK)
}

/// The type of what an access reads or writes.
fn moved<'g>(graph: &'g EGraph, access: &'g Node) -> &'g Type {
    access.operand("value").map_or(access.ty(), |value| &graph[value].data.ty)
}

/// Whether two accesses are written alike, so that each lane of both goes to one place or to none.
/// This holds whatever the masks, the bounds and the size of an element.
fn are_alike(graph: &EGraph, a: &Node, b: &Node) -> bool {
    let kind = |node: &Node| match node.op() {
        Op::Load | Op::Store => Some(Op::Load),
        Op::VectorLoad | Op::VectorStore => Some(Op::VectorLoad),
        Op::MaskedLoad | Op::MaskedStore => Some(Op::MaskedLoad),
        Op::ExpandLoad | Op::CompressStore => Some(Op::ExpandLoad),
        Op::TransferRead | Op::TransferWrite => Some(Op::TransferRead),
        _ => None,
    };
    let classes = |node: &'_ Node, field| -> crate::ir::Operands {
        node.group(field).iter().map(|&operand| graph.find(operand)).collect()
    };
    kind(a).is_some_and(|own| Some(own) == kind(b))
        && ["indices", "base", "mask", "region_mask"]
            .into_iter()
            .all(|field| classes(a, field) == classes(b, field))
        && a.operator.attr("map") == b.operator.attr("map")
        && moved(graph, a) == moved(graph, b)
}

/// The cells of an access that is sure to touch them all.
fn sure_cells(access: &Access) -> Option<&Cells> {
    access.cells.as_ref().filter(|cells| cells.certain)
}

fn have_same_cells(a: &Access, b: &Access) -> bool {
    sure_cells(a).is_some_and(|cells| Some(cells) == sure_cells(b))
}

/// What a read gives, if the writes before it supply every lane.
fn stored_value(engine: &mut Engine, read: &Node) -> Option<Id> {
    let (graph, ty) = (&engine.graph, read.ty());
    let makers = history(graph, read.operand("state")?).map_while(|(_, node)| node);
    let mut writes = makers.filter(|node| node.op() != Op::Observed).peekable();
    let last = *writes.peek()?;
    let access = engine.read_by(read);
    let cells = sure_cells(&access)?;
    if moved(graph, last) == ty && have_same_cells(&access, &engine.access(last)) {
        return last.operand("value").filter(|_| cells.are_distinct());
    }

    origin::has_table(ty).then_some(())?;
    let wanted = cells.layout.positions();
    let mut found: Vec<Option<(Id, i64)>> = vec![None; wanted.len()];
    while found.contains(&None) {
        let write = writes.next()?;
        let written = engine.access(write);
        if !written.may_alias(&access) {
            continue;
        }
        let theirs = sure_cells(&written).filter(|own| own.layout.count() <= MAX_TABLE_LANES)?;
        // Of two lanes that go to one cell, either may come last.
        theirs.are_distinct().then_some(())?;
        let (value, distance) = (write.operand("value")?, theirs.distance_to(cells)?);
        let mut lanes: Vec<(i64, i64)> = theirs.layout.positions().into_iter().zip(0..).collect();
        lanes.sort_unstable();
        for (found, cell) in found.iter_mut().zip(&wanted).filter(|(found, _)| found.is_none()) {
            let at = lanes.binary_search_by_key(&(cell + distance), |lane| lane.0);
            *found = at.ok().map(|at| (value, lanes[at].1));
        }
    }
    drop(writes);
    let found: Vec<(Id, i64)> = found.into_iter().flatten().collect();
    let table = pieced_together(graph, &found)?;
    engine.want_lanes(ty.clone(), table, false)
}

/// The table of these elements, each given by a value and a position in it.
fn pieced_together(graph: &EGraph, elements: &[(Id, i64)]) -> Option<Table> {
    let run = |run: &[(Id, i64)]| {
        graph::held(graph, run[0].0).pick(&run.iter().map(|element| element.1).collect::<Vec<_>>())
    };
    let runs = elements.chunk_by(|a, b| a.0 == b.0).map(run).collect::<Option<_>>()?;
    Some(Table::join(runs, origin::width(&graph[elements.first()?.0].data.ty)))
}

/// A quick test for accesses of one type that start in different places of one memref, as most
/// neighbours in unrolled code do. It spares working out their cells.
fn starts_elsewhere<'g>(graph: &'g EGraph, access: &'g Node) -> impl Fn(&Node) -> bool + 'g {
    let base = |node: &Node| node.operand("base").map(|base| graph.find(base));
    let last_index = |node: &Node| node.group("indices").last().map(|&at| Linear::of(graph, at));
    let (own_base, own_index) = (base(access), last_index(access));
    move |other| {
        base(other) == own_base
            && moved(graph, other) == moved(graph, access)
            && last_index(other) != own_index
    }
}

/// Another read of the same cells in the same state of memory.
fn earlier_read(engine: &Engine, id: Id, read: &Node) -> Option<Id> {
    let graph = &engine.graph;
    let readers = graph[read.operand("state")?].parents();
    let (skipped, class) = (readers.len().saturating_sub(LOOK_BACK), graph.find(id));
    let (starts_elsewhere, mut access) = (starts_elsewhere(graph, read), None);
    readers.skip(skipped).find(|&reader| {
        let other = graph.id_to_node(reader);
        other.ty() == read.ty()
            && graph.find(reader) != class
            && !starts_elsewhere(other)
            && other.operator.attr("hints") == read.operator.attr("hints")
            && have_same_cells(
                access.get_or_insert_with(|| engine.read_by(read)),
                &engine.read_by(other),
            )
    })
}

/// If `write` covers writes that no read sees: the state before the first of them, and the other
/// writes since then, in order.
fn without_overwritten(engine: &Engine, write: &Node) -> Option<Value> {
    let graph = &engine.graph;
    let is_unseen = |node: &&Node| !matches!(node.op(), Op::Observed | Op::Dealloc);
    let unseen = history(graph, write.operand("state")?)
        .map_while(|(state, node)| Some((state, node.filter(is_unseen)?)));
    let (mut access, mut kept, mut oldest_dead) = (None, Vec::new(), None);
    let starts_elsewhere = starts_elsewhere(graph, write);
    for (state, earlier) in unseen.take(LOOK_BACK) {
        let is_dead = !starts_elsewhere(earlier) && {
            let own = access.get_or_insert_with(|| engine.access(write));
            let theirs = engine.access(earlier);
            match (write.op(), sure_cells(own), &theirs.cells) {
                (Op::Dealloc, ..) => own.has_buffer_of(&theirs),
                (_, Some(mine), Some(theirs)) => mine.covers(theirs),
                _ => are_alike(graph, write, earlier),
            }
        };
        match is_dead {
            true => oldest_dead = Some((earlier.operand("state")?, kept.len())),
            false => kept.push((state, earlier)),
        }
    }
    let (start, since) = oldest_dead?;
    let writes = kept[..since].iter().rev();
    let writes = writes.map(|&(state, node)| Value::Node(state, Arc::new(node.clone())));
    Some(Value::from([Value::Class(start), writes.collect()]))
}

/// Whether memory is known to hold already what `write` puts there.
fn changes_nothing(engine: &Engine, write: &Node) -> Option<bool> {
    let graph = &engine.graph;
    let Some(value) = write.operand("value").map(|value| &graph[value]) else {
        return Some(have_same_cells(&engine.read_by(write), &engine.access(write)));
    };
    let is_read = |node: &&Node| node.op().effect() == Effect::Reads;
    if !value.iter().any(|node| is_read(&node)) && value.parents().len() < 2 {
        return Some(false);
    }
    let access = engine.access(write);
    let goes_there = |other: &Node, theirs: &Access| {
        have_same_cells(&access, theirs) || are_alike(graph, write, other)
    };
    let mut reads = value.iter().filter(is_read);
    let read = reads.find(|read| goes_there(read, &engine.read_by(read)));
    let read_in = read.and_then(|read| read.operand("state")).map(|state| graph.find(state));
    for (state, node) in history(graph, write.operand("state")?) {
        if Some(state) == read_in {
            return Some(true);
        }
        let Some(node) = Some(node?).filter(|node| node.op() != Op::Observed) else { continue };
        let theirs = engine.access(node);
        if theirs.may_alias(&access) {
            let stores_it = node.operand("value").is_some_and(|own| graph.find(own) == value.id);
            return Some(stores_it && goes_there(node, &theirs));
        }
    }
    Some(false)
}
