//! Moving lanes through elementwise ops, in both directions.

use super::{builtins, truth};
use crate::graph;
use crate::ir::{Id, Node, Type};
use crate::origin::{self, Lane, Layout, Origin, Table};
use crate::rules::build::{arguments, is_elementwise};
use crate::rules::engine::{Engine, Price};
use crate::rules::value::Value;
use std::sync::Arc;

/// How many times dearer a lean search lets an op become in another shape.
const MAX_MARKUP: Price = 3;

builtins! {
    "lanewise" (engine) => lanewise(engine);
    "is-computed" (engine) => {
        let goal = engine.goals.last()?;
        truth(!goal.plain && engine.graph[*goal.sources.first()?].iter().any(|node| is_elementwise(node.op())))
    };
    "covers-sources" (engine) => {
        let goal = engine.goals.last()?;
        let all = goal.sources.iter().try_fold(0i64, |all, &source| all.checked_add(engine.type_of(source).count()?))?;
        truth(distinct_elements(&goal.origin, all) == all)
    };
    "in-shape" (engine, value, shape) => {
        let (value, shape) = (value.class()?, shape.shape()?);
        let held = graph::held(&engine.graph, value);
        let (ty, table) = (held.ty.is_vector().then(|| held.ty.with_shape(&shape))?, held.table());
        let spelled = table.filter(|_| ty.count() == held.ty.count() && engine.settings.origins);
        let spelled = spelled.and_then(|table| engine.want_lanes(ty.clone(), table, false));
        spelled.or_else(|| super::plan::reshape(engine, value, &ty)).map(Value::Class)
    };
    "unmoved" (engine, values) => unmoved(engine, &values.classes()?);
    "moved-like" (engine, value, model) => {
        let (value, model) = (value.class()?, graph::held(&engine.graph, model.class()?));
        let ty = model.ty.with_element(engine.type_of(value).element());
        let (held, bits) = (graph::held(&engine.graph, value), origin::width(&ty));
        (engine.type_of(model.origin?.first_source()?).shape() == held.ty.shape()).then_some(())?;
        let origin = match model.origin? {
            Origin::Table(table) => Origin::Table(held.pick(&positions(table, origin::width(model.ty))?)?.fit(bits)),
            Origin::Strided(_, layout) => held.strided(layout, |source| engine.type_of(source)),
        };
        engine.want(ty, origin, true).map(Value::Class)
    };
}

/// How many different elements an origin picks; any smaller number if that is less than `all`.
fn distinct_elements(origin: &Origin, all: i64) -> i64 {
    match origin {
        Origin::Table(table) if (table.lanes.len() as i64) < all => 0,
        Origin::Table(table) => {
            let mut lanes = table.lanes.clone();
            lanes.sort_unstable();
            lanes.dedup();
            lanes.len() as i64
        }
        Origin::Strided(_, layout) => {
            layout.modes().iter().filter(|mode| mode.stride != 0).map(|mode| mode.size).product()
        }
    }
}

/// The positions of a table of whole elements of one source.
fn positions(table: &Table, width: u32) -> Option<Vec<i64>> {
    let source =
        table.lanes.first()?.source().filter(|_| table.grain == width && !table.blurred)?;
    table
        .lanes
        .iter()
        .map(|lane| (lane.source() == Some(source)).then(|| lane.index().into()))
        .collect()
}

/// If one elementwise op computes all the goal's sources: that op, and its arguments with their
/// lanes moved as the goal's are.
fn lanewise(engine: &mut Engine) -> Option<Value> {
    let goal = engine.goals.last()?;
    let (ty, origin, first) = (goal.ty.clone(), goal.origin.clone(), *goal.sources.first()?);
    let like = engine.graph[first].iter().find(|node| is_elementwise(node.op()))?.clone();
    (like.ty().element() == ty.element() && like.ty().is_tensor() == ty.is_tensor())
        .then_some(())?;
    // The moves that a lean search can save pay for one much dearer op, but not for a chain.
    let is_argument = matches!(&engine.goals[..], [.., user, _] if user.ty.shape() == ty.shape());
    if engine.is_lean() && is_argument && ty.is_vector() {
        let types: Vec<Type> =
            engine.types(&like.operands).iter().map(|own| ty.with_element(own.element())).collect();
        let price = engine
            .market
            .price(&like.operator.with_type(ty.clone()), &types.iter().collect::<Vec<_>>());
        let before = engine.market.price(&like.operator, &engine.types(&like.operands));
        (price <= MAX_MARKUP * before).then_some(())?;
    }
    let element_types = |node: &Node| {
        arguments(node)
            .iter()
            .map(|&argument| engine.type_of(argument).element())
            .collect::<Vec<_>>()
    };
    let same_op = |node: &&Node| {
        node.op() == like.op()
            && node.operator.attrs() == like.operator.attrs()
            && node.ty().element() == ty.element()
            && element_types(node) == element_types(&like)
    };
    let nodes = goal
        .sources
        .iter()
        .map(|&source| Some((source, engine.graph[source].iter().find(same_op)?.clone())));
    let mut nodes: Vec<(Id, Node)> = nodes.collect::<Option<_>>()?;
    nodes.sort_by_key(|(source, _)| *source);

    let mut moved = Vec::new();
    for (at, &argument) in arguments(&like).iter().enumerate() {
        let own = engine.type_of(argument);
        // A select may take one condition for all lanes.
        if ty.is_shaped() && like.ty().is_shaped() && !own.is_shaped() && nodes.len() == 1 {
            moved.push(Value::Class(argument));
            continue;
        }
        let wanted = ty.with_element(own.element());
        let origin = match &*origin {
            Origin::Strided(_, layout) => graph::held(&engine.graph, argument)
                .strided(layout, |source| engine.type_of(source)),
            Origin::Table(table) if table.grain == origin::width(&ty) => {
                Origin::Table(argument_lanes(engine, table, &nodes, at, &wanted)?)
            }
            Origin::Table(_) => return None,
        };
        moved.push(Value::Class(engine.want(wanted, origin, false)?));
    }
    Some(Value::from([Value::Node(first, Arc::new(like)), Value::List(moved.into())]))
}

/// For each lane of `table`, the lane of argument `at` that its source's op computed it from.
fn argument_lanes(
    engine: &Engine,
    table: &Table,
    nodes: &[(Id, Node)],
    at: usize,
    ty: &Type,
) -> Option<Table> {
    let mut runs = Vec::new();
    for run in table.lanes.chunk_by(|a, b| a.source() == b.source()) {
        let node =
            &nodes[nodes.binary_search_by_key(&run[0].source()?, |(source, _)| *source).ok()?].1;
        let held = graph::held(&engine.graph, arguments(node)[at]);
        let position = |lane: &Lane| if held.ty.is_shaped() { lane.index().into() } else { 0 };
        runs.push(held.pick(&run.iter().map(position).collect::<Vec<_>>())?);
    }
    Some(Table::join(runs, origin::width(ty)))
}

/// Which elements of its source a value has: listed, or as a layout.
type Pattern<'a> = Result<Vec<i64>, &'a Layout>;

/// If all values that are not splats move all elements of equally shaped sources in one way: those
/// sources, with the splats in their shape, and one of the moved values.
fn unmoved(engine: &mut Engine, values: &[Id]) -> Option<Value> {
    let is_splat = |value: Id| {
        engine.graph[value]
            .data
            .constant
            .as_ref()
            .is_some_and(|constant| constant.attrs()[0].ints().len() == 1)
    };
    let mut model: Option<(Id, &Type, Pattern)> = None;
    let mut sources = Vec::new();
    for &value in values {
        if is_splat(value) {
            sources.push(None);
            continue;
        }
        let facts = &engine.graph[value].data;
        let origin = facts.origin.as_deref()?;
        let source = origin.first_source()?;
        let ty = engine.type_of(source);
        (ty.element() == facts.ty.element()
            && ty.is_tensor() == facts.ty.is_tensor()
            && ty.count() <= facts.ty.count())
        .then_some(())?;
        let pattern = match origin {
            Origin::Table(table) => Ok(positions(table, origin::width(ty))?),
            Origin::Strided(_, layout) => Err(layout),
        };
        match &model {
            Some((_, like, known)) => (like.shape() == ty.shape()
                && like.is_shaped() == ty.is_shaped()
                && *known == pattern)
                .then_some(())?,
            None => {
                model = (Some(distinct_elements(origin, ty.count()?)) == ty.count())
                    .then_some((value, ty, pattern))
            }
        }
        model.as_ref()?;
        sources.push(Some(source));
    }
    let (model, like) = model.map(|(model, like, _)| (model, like.clone()))?;
    let mut unmoved = Vec::new();
    for (&value, source) in values.iter().zip(sources) {
        unmoved.push(source.or_else(|| {
            let constant = engine.graph[value].data.constant.clone()?;
            engine.constant(constant.attrs()[0].ints(), like.with_element(constant.ty().element()))
        })?);
    }
    Some(Value::from([Value::of_classes(&unmoved), Value::Class(model)]))
}
