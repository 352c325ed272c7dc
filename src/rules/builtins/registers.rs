//! Spellings that fill registers: shuffle networks, and reductions side by side.

use super::builtins;
use super::lanes::Lanes;
use crate::graph;
use crate::ir::{Draft, Id, Ints, Node, Op};
use crate::origin::{self, Lane, Table};
use crate::rules::engine::Engine;
use crate::rules::value::Value;
use std::sync::Arc;

/// The longest rows that are reduced side by side.
const MAX_COLUMNS: i64 = 64;

builtins! {
    "network" (engine, domain_bits) => network(engine, domain_bits.index()?).map(Value::Class);
    "reduced-columns" (engine) => reduced_columns(engine);
}

/// If the goal is one column of a square of rows: the shuffles that transpose the square, as far
/// as that column needs them. The other columns ask for the same first stages and share them.
///
/// Each stage interleaves blocks twice as long as the last. Blocks shorter than `domain_bits` stay
/// within domains of that size, as the cheap shuffles of wide registers do.
fn network(engine: &mut Engine, domain_bits: usize) -> Option<Id> {
    let goal = Lanes::of_whole_elements(engine)?;
    let lanes = &goal.table().lanes;
    let (count, column) = (lanes.len(), lanes[0].index() as usize % lanes.len());
    let in_column = |lane: &Lane| {
        lane.source().is_some_and(|source| {
            engine.type_of(source).count().is_some_and(|all| (all as usize).is_multiple_of(count))
        }) && lane.index() as usize % count == column
    };
    let is_square =
        goal.ty.rank() == 1 && count >= 4 && count.is_power_of_two() && lanes[0] != lanes[1];
    let domain = (domain_bits / goal.table().grain as usize).min(count);
    (is_square && domain.is_power_of_two() && lanes.iter().all(in_column)).then_some(())?;

    let row = |lane: &Lane| {
        (0..count).map(|at| lane.at(lane.index() - column as u32 + at as u32)).collect()
    };
    let mut stage: Vec<Id> = lanes
        .iter()
        .map(|lane| goal.part(engine, &[count as i64], row(lane), true))
        .collect::<Option<_>>()?;
    for block in (0..count.ilog2()).map(|level| 1 << level) {
        let (span, place) =
            if block < domain { (domain, column % domain) } else { (count, column / domain) };
        let half = place / (span / (2 * block)) % 2 * span / 2;
        let pick = |at: usize| {
            let (blocks, within) = (at % span / block, at % block);
            (blocks % 2 * count + at / span * span + half + blocks / 2 * block + within) as i64
        };
        let mask: Ints = (0..count).map(pick).collect();
        let shuffle = |pair: &[Id]| {
            Draft::new(Op::Shuffle)
                .operand(pair[0])
                .operand(pair[1])
                .ints(&mask)
                .node(goal.ty.clone())
        };
        stage = stage.chunks(2).map(|pair| engine.add(shuffle(pair))).collect::<Option<_>>()?;
    }
    // A tree of shuffles for this column alone would be as long, and share nothing.
    if engine.is_lean() {
        engine.goals.last_mut()?.longest_route = 0;
    }
    stage.first().copied()
}

/// If each lane of the goal is the same reduction of a row of its own: one of the reductions, a
/// vector of their accumulators or `none`, and a vector for each column of the rows.
fn reduced_columns(engine: &mut Engine) -> Option<Value> {
    let goal = Lanes::of_whole_elements(engine)?;
    let reduction = |lane: &Lane| {
        let mut nodes = engine.graph[lane.source()?].iter();
        nodes
            .find(|node| node.op() == Op::Reduction && node.operand("region_mask").is_none())
            .cloned()
    };
    let reductions: Vec<Node> = goal.table().lanes.iter().map(reduction).collect::<Option<_>>()?;
    let (first, row) = (&reductions[0], engine.type_of(reductions[0].operands[0]));
    let alike =
        |node: &Node| node.operator == first.operator && engine.type_of(node.operands[0]) == row;
    let length = row
        .count()
        .filter(|&length| length <= MAX_COLUMNS && row.element() == goal.ty.element())?;
    (reductions.iter().all(alike) && reductions.windows(2).all(|pair| pair[0] != pair[1]))
        .then_some(())?;

    let mut gather = |operand: usize, at: i64| {
        let picks = reductions
            .iter()
            .map(|node| graph::held(&engine.graph, node.operands[operand]).pick(&[at]));
        let table = Table::join(picks.collect::<Option<_>>()?, origin::width(&goal.ty));
        engine.want_lanes(goal.ty.clone(), table, false).map(Value::Class)
    };
    let accumulators = if first.operand("acc").is_some() { gather(1, 0)? } else { Value::None };
    let columns = (0..length).map(|at| gather(0, at)).collect::<Option<_>>()?;
    Some(Value::from([
        Value::Node(goal.table().lanes[0].source()?, Arc::new(first.clone())),
        accumulators,
        columns,
    ]))
}
