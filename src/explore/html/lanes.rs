//! Draws where each lane of a small value comes from, as inline SVG.

use super::escaped;
use crate::explore::study::Study;
use crate::ir::{Id, Type};
use crate::optimizer::Visit;
use crate::origin::{self, Origin, Table};
use crate::{Optimizer, graph};
use std::fmt::Write;

/// The most nodes of an island that gets pictures.
const MAX_NODES: usize = 200;
/// The most pictures of one island.
const MAX_PER_ISLAND: usize = 2;
/// The most lanes of a result, and of all its sources together.
const MAX_LANES: usize = 64;
/// The side of a lane's box, in pixels.
const CELL: usize = 24;
/// The least width of a source, which leaves room for its label.
const LABEL_WIDTH: usize = 200;
/// The top of the sources' boxes, and of the result's.
const ROWS: [usize; 2] = [20, 130];

/// Figures for the last values of an island that only move lanes.
pub(super) fn pictures(
    optimizer: &Optimizer,
    visit: &Visit,
    mlir: &str,
    function: &str,
) -> Vec<String> {
    if visit.term.nodes().len() > MAX_NODES {
        return Vec::new();
    }
    let (study, needed) = Study::held(optimizer, visit, &visit.names_in(mlir));
    let graph = &study.engine.graph;
    let figure = |&id: &Id| {
        let Origin::Table(table) = graph::origin_of(graph, graph.id_to_node(id), true)? else {
            return None;
        };
        let svg = svg(&study, id, &table).filter(|_| table.lanes.len() > 1)?;
        let caption = escaped(&format!("@{function}: each box is {} bits", table.grain));
        Some(format!("<figure>\n{svg}<figcaption><code>{caption}</code></figcaption>\n</figure>\n"))
    };
    needed.iter().rev().filter_map(figure).take(MAX_PER_ISLAND).collect()
}

fn svg(study: &Study, result: Id, table: &Table) -> Option<String> {
    let lanes =
        |ty: &Type| Some(ty.count()? as usize * origin::width(ty) as usize / table.grain as usize);
    let sources = table.sources();
    let counts: Vec<usize> =
        sources.iter().map(|&id| lanes(study.engine.type_of(id))).collect::<Option<_>>()?;
    let total: usize = counts.iter().sum();
    ((1..=MAX_LANES).contains(&total) && table.lanes.len() <= MAX_LANES).then_some(())?;
    let label = |id: Id, x: usize, y: usize| {
        let text = escaped(&format!("{} : {}", study.name(id), study.engine.type_of(id)));
        format!("<text class=\"label\" x=\"{x}\" y=\"{y}\">{text}</text>\n")
    };
    let colour = |nth: usize| format!("hsl({}, 70%, 75%)", 300 * nth / total);

    // For each source, its left edge and how many lanes come before it.
    let (mut shapes, mut starts, mut next) = (String::new(), Vec::new(), (1, 0));
    for (&source, &count) in sources.iter().zip(&counts) {
        shapes += &label(source, next.0, ROWS[0] - 6);
        shapes.extend(
            (0..count).map(|at| cell(next.0 + at * CELL, ROWS[0], &colour(next.1 + at), &at)),
        );
        starts.push(next);
        next = (next.0 + (count * CELL).max(LABEL_WIDTH) + CELL, next.1 + count);
    }
    for (at, lane) in table.lanes.iter().enumerate() {
        let x = 1 + at * CELL;
        let Some(source) = sources.iter().position(|&source| Some(source) == lane.source()) else {
            shapes += &cell(x, ROWS[1], "#ddd", &'?');
            continue;
        };
        let ((left, earlier), index) = (starts[source], lane.index() as usize);
        let (colour, from, to) =
            (colour(earlier + index), left + index * CELL + CELL / 2, x + CELL / 2);
        let (top, bottom) = (ROWS[0] + CELL, ROWS[1]);
        _ = writeln!(
            shapes,
            "<line x1=\"{from}\" y1=\"{top}\" x2=\"{to}\" y2=\"{bottom}\" stroke=\"{colour}\"/>"
        );
        shapes += &cell(x, bottom, &colour, &index);
    }
    shapes += &label(result, 1, ROWS[1] + CELL + 16);
    let (width, height) = (next.0.max(table.lanes.len() * CELL + 2), ROWS[1] + CELL + 22);
    Some(format!(
        "<svg role=\"img\" width=\"{width}\" viewBox=\"0 0 {width} {height}\">\n{shapes}</svg>\n"
    ))
}

fn cell(x: usize, y: usize, fill: &str, text: &dyn std::fmt::Display) -> String {
    format!(
        "<rect x=\"{x}\" y=\"{y}\" width=\"{CELL}\" height=\"{CELL}\" fill=\"{fill}\"/>\
         <text class=\"lane\" x=\"{}\" y=\"{}\">{text}</text>\n",
        x + CELL / 2,
        y + 2 * CELL / 3,
    )
}
