//! Moving layout into and through the indexing maps of linalg ops.

use super::nest::{self, Nest};
use super::plan::reshape;
use super::tensors::uses_argument;
use super::{builtins, truth};
use crate::graph;
use crate::ir::{AffineMap, Attr, Draft, Id, Ints, Node, Op, Term, Type};
use crate::origin::{self, Held, Layout, Movement, Origin, row_major};
use crate::rules::engine::{Engine, Price};
use crate::rules::value::Value;
use std::sync::Arc;

builtins! {
    "has-origin" (engine, value) => truth(engine.graph[value.class()?].data.origin.is_some());
    "is-rearranged" (engine, value) => truth(rearrangement(engine, value.class()?).is_some());
    "transposed" (engine, value, permutation) => {
        let (value, order) = (value.class()?, permutation.ints()?);
        let ty = engine.type_of(value);
        let mut sorted = order.clone();
        sorted.sort_unstable();
        (origin::tracked_count(ty).is_some() && sorted.into_iter().eq(0..ty.rank() as i64)).then_some(())?;
        let pick = |list: &[i64]| order.iter().map(|&dim| list[dim as usize]).collect::<Ints>();
        let (shape, strides) = (pick(ty.shape()), pick(&row_major(ty.shape())));
        view(engine, value, &Layout::new(0, shape.iter().copied().zip(strides)), ty.with_shape(&shape)).map(Value::Class)
    };
    "unrepeated-batch" (engine, value) => unrepeated_batch(engine, value.class()?);
    "body-of" (engine, node) => body(engine, node.node()?).map(Value::Body);
    "reading-source" (engine, node, input) => reading_source(engine, node.node()?, input.index()?).map(Value::Class);
    "reading-sources" (engine, node) => Some(reading_sources(engine, node.class()?, node.node()?));
    "computed-in-order" (engine) => computed_in_order(engine).map(Value::Class);
}

/// The source of a value, and where in it each element lies.
fn strided(engine: &Engine, held: Held) -> Option<(Id, Layout)> {
    held.origin?;
    let all = Layout::identity(origin::tracked_count(held.ty)?);
    match held.strided(&all, |source| engine.type_of(source)) {
        Origin::Strided(source, layout) if source != held.id => Some((source, layout)),
        _ => None,
    }
}

/// As `strided`, for a tensor that reorders or repeats elements, and so is no view.
fn rearrangement(engine: &Engine, value: Id) -> Option<(Id, Layout)> {
    let held = graph::held(&engine.graph, value);
    strided(engine, held).filter(|(source, layout)| {
        held.ty.is_tensor()
            && !engine.type_of(*source).is_vector()
            && (layout.modes().iter().any(|mode| mode.stride == 0)
                || !layout.modes().is_sorted_by(|outer, inner| outer.stride > inner.stride))
    })
}

/// How many times in a row a tensor has each of its outermost slices, and the tensor that has each once.
fn unrepeated_batch(engine: &mut Engine, value: Id) -> Option<Value> {
    let (ty, (_, layout)) = (engine.type_of(value), rearrangement(engine, value)?);
    let times = layout.by_dim(ty.shape())?.first()?.last().filter(|mode| mode.stride == 0)?.size;
    let mut shape = Ints::from_slice(ty.shape());
    let slice = ty.count()? / shape[0];
    shape[0] /= times;
    let firsts = Layout::new(0, [(shape[0], times * slice), (slice, 1)]);
    let once = view(engine, value, &firsts, ty.with_shape(&shape))?;
    Some(Value::from([Value::Int(times), Value::Class(once)]))
}

/// The elements of `value` that `layout` picks.
fn view(engine: &mut Engine, value: Id, layout: &Layout, ty: Type) -> Option<Id> {
    let held = [graph::held(&engine.graph, value)];
    let origin =
        Movement::View(layout.clone()).origin(&ty, &held, |source| engine.type_of(source))?;
    engine.want(ty, origin, false)
}

fn is_empty(engine: &Engine, value: Id) -> bool {
    engine.graph[value].iter().any(|node| node.op() == Op::Empty)
}

/// The region of a generic, or the one that a named elementwise op implies. A region that asks for
/// its position is tied to its loops, and is not given.
fn body(engine: &Engine, node: &Node) -> Option<Arc<Term>> {
    if let (Op::Generic, Attr::Body(body)) = (node.op(), node.operator.attr("body")) {
        return body.nodes().iter().all(|node| node.op() != Op::LinalgIndex).then(|| body.clone());
    }
    let element = node.ty().element();
    let scalar = element.element_scalar().filter(|scalar| scalar.bits() > 1)?;
    let by_type = |float, integer| if scalar.is_float() { float } else { integer };
    let name = node.operator.attr("name").text().filter(|_| node.op() == Op::LinalgElementwise)?;
    let op = match name {
        "add" => by_type(Op::AddF, Op::AddI),
        "sub" => by_type(Op::SubF, Op::SubI),
        "mul" | "square" => by_type(Op::MulF, Op::MulI),
        "div" => by_type(Op::DivF, Op::DivSI),
        "max" => by_type(Op::MaximumF, Op::MaxSI),
        "min" => by_type(Op::MinimumF, Op::MinSI),
        "div_unsigned" => Op::DivUI,
        "abs" => Op::AbsF,
        "negf" => Op::NegF,
        "select" => Op::Select,
        _ => Op::named(&format!("math.{name}"))?,
    };
    let mut body = Term::default();
    let types = engine.types(&node.operands).into_iter().enumerate();
    let mut arguments: Vec<Id> =
        types.map(|(number, ty)| body.input(number, ty.element().clone())).collect();
    arguments.pop();
    arguments.extend((name == "square").then(|| arguments[0]));
    let result =
        body.add(arguments.into_iter().fold(Draft::new(op), Draft::operand).node(element.clone()));
    body.output(result);
    Some(Arc::new(body))
}

/// The loops of a generic or of a named elementwise op.
fn nest(engine: &Engine, node: &Node) -> Option<Nest> {
    let rank = node.ty().rank() as i64;
    let operand = |(at, &value): (usize, &Id)| {
        let ty = engine.type_of(value);
        origin::tracked_count(ty).filter(|_| !ty.is_vector())?;
        let picks = match node.operator.attr("maps").list().get(at) {
            Some(map) => map.map()?.picks()?,
            None => (0..rank).collect(),
        };
        Some((value, ty.shape(), picks))
    };
    let operands = node.operands[..=node.group("inputs").len()].iter().enumerate();
    let operands: Vec<_> = operands.map(operand).collect::<Option<_>>()?;
    match node.op() {
        Op::Generic => Nest::new(node.operator.ints("reduces"), &operands),
        _ => Nest::new(&vec![0; rank as usize], &operands),
    }
}

/// The forms of the op in which one input is read from its source.
///
/// A lean search stops at one that is no dearer: the other inputs get their turn in that form.
fn reading_sources(engine: &mut Engine, id: Id, node: &Node) -> Value {
    let (mut forms, price) = (Vec::new(), engine.notes[usize::from(id)].price);
    for input in 0..node.group("inputs").len() {
        let known = engine.notes.len();
        let Some(form) = reading_source(engine, node, input) else { continue };
        forms.push(Value::Class(form));
        let added: Price = engine.notes[known..].iter().map(|note| note.price).sum();
        if engine.is_lean() && (1..=price).contains(&added) {
            break;
        }
    }
    Value::List(forms.into())
}

/// The op, with one input read straight from the value that it rearranges.
fn reading_source(engine: &mut Engine, node: &Node, input: usize) -> Option<Id> {
    let (source, layout) = rearrangement(engine, *node.group("inputs").get(input)?)?;
    let (body, mut nest) = (body(engine, node)?, nest(engine, node)?);
    nest.redirect(input, source, &layout)?;
    let (dest, written) = (node.operand("dest")?, nest.dest());
    let dest = match nest.type_like(written, node.ty()) {
        _ if nest.fits(written, node.ty()) => dest,
        ty if !nest.fits(written, &ty) || ty.count() != node.ty().count() => return None,
        ty if is_empty(engine, dest) => engine.add(Draft::new(Op::Empty).node(ty))?,
        ty => reshape(engine, dest, &ty)?,
    };
    let result = rebuild(engine, node, body, &nest, dest)?;
    reshape(engine, result, node.ty())
}

/// A goal that reorders the result of a generic: that generic, computing in the goal's order.
fn computed_in_order(engine: &mut Engine) -> Option<Id> {
    let goal = engine.goals.last()?;
    let (ty, &[source]) = (goal.ty.clone(), &goal.sources[..]) else { return None };
    let node = engine.graph[source].iter().find(|node| node.op() == Op::Generic)?.clone();
    // Only the origin counts, so any id but the source's will do for the goal.
    let held = Held { id: node.operand("dest")?, ty: &ty, origin: Some(&goal.origin) };
    let (_, layout) = strided(engine, held).filter(|(_, layout)| !layout.is_contiguous())?;
    let (old_dest, back) = (held.id, nest::inverse(&layout, node.ty().count()?)?);
    let (body, mut nest) = (body(engine, &node)?, nest(engine, &node)?);
    let written = nest.dest();
    nest.redirect(written, old_dest, &back)?;

    if nest.is_pointwise() && !uses_argument(&body, written as i64) {
        is_empty(engine, old_dest).then_some(())?;
        let mut inputs = Vec::new();
        for (walk, &input) in node.group("inputs").iter().enumerate() {
            let wanted = ty.with_element(engine.type_of(input).element());
            inputs.push(view(engine, input, &nest.visited(walk, written), wanted)?);
        }
        let rank = ty.rank();
        let maps =
            vec![AffineMap::projection(rank, &(0..rank as i64).collect::<Ints>()); written + 1];
        let dest = engine.add(Draft::new(Op::Empty).node(ty))?;
        return generic(engine, &node, body, &inputs, dest, (maps, smallvec::smallvec![0; rank]));
    }
    // Any other start than a fill or a broadcast would have to be copied instead.
    rearrangement(engine, old_dest)?;
    let own = nest.type_like(written, &ty);
    let dest = view(engine, old_dest, &layout, own)?;
    let result = rebuild(engine, &node, body, &nest, dest)?;
    reshape(engine, result, &ty)
}

/// A generic with the loops of `nest`, on views of its inputs that have one dim for each loop.
fn rebuild(engine: &mut Engine, like: &Node, body: Arc<Term>, nest: &Nest, dest: Id) -> Option<Id> {
    let mut inputs = Vec::new();
    for walk in 0..nest.dest() {
        let (value, layout) = (nest.walks[walk].value, nest.visited(walk, walk));
        let own = engine.type_of(value);
        let ty = nest.type_like(walk, own);
        inputs.push(match own.count()? {
            _ if nest.fits(walk, own) => value,
            count if layout == Layout::identity(count) => reshape(engine, value, &ty)?,
            _ => view(engine, value, &layout, ty)?,
        });
    }
    let shapes: Vec<_> =
        inputs.iter().chain([&dest]).map(|&value| engine.type_of(value).shape()).collect();
    let loops = nest.maps(&shapes);
    generic(engine, like, body, &inputs, dest, loops)
}

fn generic(
    engine: &mut Engine,
    like: &Node,
    body: Arc<Term>,
    inputs: &[Id],
    dest: Id,
    (maps, reduces): (Vec<AffineMap>, Ints),
) -> Option<Id> {
    let draft = Draft::new(Op::Generic)
        .operands(inputs.iter().copied())
        .operand(dest)
        .attr(Attr::List(maps.into_iter().map(|map| Attr::Map(map.into())).collect()))
        .ints(&reduces)
        .attr(Attr::Body(body))
        .operands(like.group("captures").iter().copied());
    engine.add(draft.node(engine.type_of(dest).clone()))
}
