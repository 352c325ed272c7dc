//! The boxes that transfers touch, and searches through chains of writes to a tensor.
//!
//! Invariant: a search goes only to older classes and looks at a bounded number of writes, so
//! unrolled code takes linear time.

use super::{builtins, truth};
use crate::graph::EGraph;
use crate::ir::{Id, Ints, Node, Op, typing};
use crate::origin::linear::Linear;
use crate::rules::value::Value;
use smallvec::{SmallVec, smallvec};
use std::sync::Arc;

/// How many writes a read looks back over.
const READ_REACH: usize = 64;
/// How many writes a write looks back over. Those in between have to be built anew.
const WRITE_REACH: usize = 16;

builtins! {
    "extents" (engine, transfer) => Some(Value::of_shape(&Footprint::of(&engine.graph, transfer.node()?)?.extents));
    "offsets-within" (engine, inner, outer) => {
        let footprint = |transfer: &Value| Footprint::of(&engine.graph, transfer.node()?);
        Some(Value::of_ints(&footprint(inner)?.offsets_within(&footprint(outer)?)?))
    };
    "before-apart-writes" (engine, read) => before_apart_writes(&engine.graph, read.node()?).map(Value::Class);
    "writes-within" (engine, read) => writes_within(&engine.graph, read.node()?);
    "writes-since-overwritten" (engine, write) => writes_since_overwritten(&engine.graph, write.node()?);
    "has-unit-stride" (engine, memref) => truth(typing::has_unit_stride(engine.as_type(memref)?));
}

/// The box of its base that a transfer may touch, whatever its mask and the base's bounds.
#[derive(PartialEq)]
struct Footprint {
    starts: SmallVec<[Linear; 4]>,
    /// For each dim of the base, as in a shape: negative if scalable, and 1 if the map omits it.
    extents: Ints,
}

impl Footprint {
    /// None unless the node is a transfer whose vector has the elements of its base.
    fn of(graph: &EGraph, transfer: &Node) -> Option<Footprint> {
        let picks = transfer.operator.attr("map").map()?.picks()?;
        let base = &graph[transfer.operand("base")?].data.ty;
        let vector = transfer.operand("value").map_or(transfer.ty(), |value| &graph[value].data.ty);
        (base.element() == vector.element()).then_some(())?;
        let mut extents: Ints = smallvec![1; base.rank()];
        for (&pick, &size) in picks.iter().zip(vector.shape()).filter(|(pick, _)| **pick >= 0) {
            extents[pick as usize] = size;
        }
        let starts = transfer.group("indices").iter().map(|&index| Linear::of(graph, index));
        Some(Footprint { starts: starts.collect(), extents })
    }

    /// How far this box starts after `other` in one dim, if that is known.
    fn distance(&self, other: &Footprint, dim: usize) -> Option<i64> {
        self.starts[dim].minus(&other.starts[dim])
    }

    fn is_apart_from(&self, other: &Footprint) -> bool {
        let follows = |later: &Footprint, earlier: &Footprint, dim: usize| {
            let extent = earlier.extents[dim];
            extent > 0 && later.distance(earlier, dim).is_some_and(|distance| distance >= extent)
        };
        (0..self.extents.len()).any(|dim| follows(self, other, dim) || follows(other, self, dim))
    }

    /// Where this box starts in `outer`, if it lies inside it at every vscale.
    fn offsets_within(&self, outer: &Footprint) -> Option<Ints> {
        let offset = |dim| {
            let offset = self.distance(outer, dim).filter(|&offset| offset >= 0)?;
            let (own, room): (i64, i64) = (self.extents[dim], outer.extents[dim]);
            (offset.checked_add(own.abs())? <= room.abs() && (own > 0 || room < 0))
                .then_some(offset)
        };
        (self.extents.len() == outer.extents.len())
            .then(|| (0..self.extents.len()).map(offset).collect())?
    }

    fn volume(&self) -> Option<i64> {
        self.extents
            .iter()
            .try_fold(1i64, |all, &extent| all.checked_mul(extent).filter(|_| extent > 0))
    }
}

/// A `vector.transfer_write` to a tensor.
struct Write<'g> {
    class: Id,
    node: &'g Node,
    base: Id,
    footprint: Footprint,
}

impl<'g> Write<'g> {
    /// The write that makes `tensor` from the oldest other tensor.
    fn of(graph: &'g EGraph, tensor: Id) -> Option<Self> {
        let age = |class: Id| graph[class].data.first;
        let writes = graph[tensor].iter().filter(|node| node.op() == Op::TransferWrite);
        let (base, node) = writes
            .filter_map(|node| Some((node.operand("base")?, node)))
            .min_by_key(|&(base, _)| age(base))?;
        (age(base) < age(tensor)).then_some(())?;
        Some(Write { class: tensor, node, base, footprint: Footprint::of(graph, node)? })
    }

    fn value(&self) -> Value {
        Value::Node(self.class, Arc::new(self.node.clone()))
    }
}

/// The writes that made the base of a transfer, newest first.
fn earlier_writes<'g>(graph: &'g EGraph, transfer: &Node) -> impl Iterator<Item = Write<'g>> {
    let newest = transfer.operand("base").and_then(|base| Write::of(graph, base));
    std::iter::successors(newest, |write| Write::of(graph, write.base))
}

fn masks(graph: &EGraph, transfer: &Node) -> [Option<Id>; 2] {
    ["mask", "region_mask"].map(|name| transfer.operand(name).map(|mask| graph.find(mask)))
}

/// The tensor before the last writes, if they all miss the read.
fn before_apart_writes(graph: &EGraph, read: &Node) -> Option<Id> {
    let footprint = Footprint::of(graph, read)?;
    let writes = earlier_writes(graph, read).take(READ_REACH);
    Some(writes.take_while(|write| write.footprint.is_apart_from(&footprint)).last()?.base)
}

/// The last unmasked writes that lie inside a read, oldest first, and the tensor that holds the
/// rest of what it reads: none if they leave nothing.
fn writes_within(graph: &EGraph, read: &Node) -> Option<Value> {
    let footprint = Footprint::of(graph, read)?;
    let (mut inside, mut rest, mut unwritten) = (Vec::<Write>::new(), None, footprint.volume()?);
    for write in earlier_writes(graph, read).take(READ_REACH) {
        if write.footprint.is_apart_from(&footprint) {
            continue;
        }
        if write.footprint.offsets_within(&footprint).is_none()
            || masks(graph, write.node) != [None; 2]
        {
            break;
        }
        if inside.iter().all(|later| later.footprint.is_apart_from(&write.footprint)) {
            unwritten -= write.footprint.volume()?;
        }
        rest = (unwritten > 0).then_some(write.base);
        inside.push(write);
        if rest.is_none() {
            break;
        }
    }
    let writes = inside.iter().rev().map(Write::value).collect();
    (!inside.is_empty()).then(|| Value::from([writes, rest.map_or(Value::None, Value::Class)]))
}

/// The last write of which `write` leaves nothing, and then those that follow it.
fn writes_since_overwritten(graph: &EGraph, write: &Node) -> Option<Value> {
    let (footprint, own_masks) = (Footprint::of(graph, write)?, masks(graph, write));
    let is_overwritten = |earlier: &Write| match own_masks {
        [None, None] => earlier.footprint.offsets_within(&footprint).is_some(),
        _ => {
            earlier.footprint == footprint
                && masks(graph, earlier.node) == own_masks
                && earlier.node.operator.attr("map") == write.operator.attr("map")
        }
    };
    let back = earlier_writes(graph, write)
        .take(WRITE_REACH)
        .position(|earlier| is_overwritten(&earlier))?;
    let writes: Vec<_> = earlier_writes(graph, write).take(back + 1).collect();
    Some(writes.iter().rev().map(Write::value).collect())
}
