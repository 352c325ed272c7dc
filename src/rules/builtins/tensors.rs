//! Tensor sizes, casts, slices and regions.

use super::{builtins, truth};
use crate::ir::{DYNAMIC, Draft, Id, Ints, Kind, Node, Op, Term, Type, typing};
use crate::rules::engine::Engine;
use crate::rules::value::Value;

builtins! {
    "dropped-dims" (engine, node) => {
        let node = node.node()?;
        Some(Value::of_ints(&typing::dropped_dims(&node.operator, &engine.types(&node.operands))?))
    };
    "tensor-cast" (engine, value, ty) => {
        let (value, ty) = (value.class()?, engine.as_type(ty)?.clone());
        let own = engine.type_of(value);
        (own.annotation() == ty.annotation()).then_some(())?;
        if *own == ty { Some(value) } else { engine.add(Draft::new(Op::TensorCast).operand(value).node(ty)) }.map(Value::Class)
    };
    "uncast" (engine, value) => {
        let (value, graph) = (value.class()?, &engine.graph);
        let sources = graph[value].iter().filter(|node| node.op() == Op::TensorCast).map(|node| node.operands[0]);
        let tighter = sources.filter(|&source| typing::only_forgets(engine.type_of(source), engine.type_of(value)));
        let unknown = |&class: &Id| engine.type_of(class).shape().iter().filter(|&&size| size == DYNAMIC).count();
        std::iter::once(value).chain(tighter).min_by_key(unknown).map(Value::Class)
    };
    "tensor-sizes" (engine, value) => sizes(engine, value.class()?);
    "sized" (engine, ty, sizes) => sized(engine, engine.as_type(ty)?, sizes.list()?).map(Value::Type);
    "tensor-empty" (engine, like, sizes) => {
        let ty = sized(engine, engine.as_type(like)?, sizes.list()?)?;
        let unknown = sizes.list()?.iter().filter(|size| engine.integer(size).is_none());
        let empty = Draft::new(Op::Empty).operands(unknown.map(Value::class).collect::<Option<Vec<_>>>()?);
        engine.add(empty.node(ty)).map(Value::Class)
    };
    "only-forgets" (engine, from, to) => truth(typing::only_forgets(engine.as_type(from)?, engine.as_type(to)?));
    "uses-argument" (_, body, number) => truth(uses_argument(term(body)?, number.int()?));
    "yielded" (engine, body, arguments) => {
        let body = term(body)?;
        let result = &body[body.outputs().next()?];
        match result.op() {
            Op::Input => arguments.list()?.get(argument_number(result)?).cloned(),
            Op::Constant => engine.add(result.clone()).map(Value::Class),
            _ => None,
        }
    };
    "inline" (engine, body, arguments) => inline(engine, term(body)?, arguments.list()?).map(Value::Class);
}

/// Each size of a tensor: an integer, the operand that its op was given for it, or a `tensor.dim`.
fn sizes(engine: &mut Engine, value: Id) -> Option<Value> {
    let ty = Some(engine.type_of(value).clone()).filter(|ty| ty.kind() == Kind::Tensor)?;
    let is_maker = |node: &&Node| matches!(node.op(), Op::Empty | Op::Generate | Op::TensorSplat);
    let maker = engine.graph[value].iter().find(is_maker).cloned();
    let mut given = maker.iter().flat_map(|node| node.group("sizes"));
    let size = |(&size, dim): (&i64, i64)| match size {
        DYNAMIC => given
            .next()
            .copied()
            .or_else(|| {
                engine.build(Op::TensorDim, &[Value::Class(value), Value::Int(dim)], None, None)
            })
            .map(Value::Class),
        _ => Some(Value::Int(size)),
    };
    ty.shape().iter().zip(0..).map(size).collect()
}

/// A tensor type like `ty` with these sizes, of which those that are constants are static.
fn sized(engine: &Engine, ty: &Type, sizes: &[Value]) -> Option<Type> {
    let dim = |size| engine.integer(size).map_or(Some(DYNAMIC), |size| (size >= 0).then_some(size));
    let shape: Ints = sizes.iter().map(dim).collect::<Option<_>>()?;
    (ty.kind() == Kind::Tensor).then(|| ty.with_shape(&shape))
}

fn term(body: &Value) -> Option<&Term> {
    if let Value::Body(term) = body { Some(term) } else { None }
}

fn argument_number(node: &Node) -> Option<usize> {
    node.operator.attr("number").int()?.try_into().ok()
}

/// Whether a region reads the argument with this number.
pub(super) fn uses_argument(body: &Term, number: i64) -> bool {
    let is_it =
        |node: &Node| node.op() == Op::Input && node.operator.attr("number").int() == Some(number);
    body.nodes().iter().flat_map(|node| &node.operands).any(|&operand| is_it(&body[operand]))
}

/// Adds the ops of a region, and gives what it yields.
fn inline(engine: &mut Engine, body: &Term, arguments: &[Value]) -> Option<Id> {
    engine.spend(body.nodes().len()).then_some(())?;
    let mut classes: Vec<Id> = Vec::new();
    for node in body.nodes() {
        let class = match node.op() {
            Op::Input => engine.operand(arguments.get(argument_number(node)?)?)?,
            Op::Output => return Some(classes[usize::from(node.operands[0])]),
            Op::LinalgIndex => return None,
            _ => engine.add(node.map(|operand| classes[usize::from(operand)]))?,
        };
        classes.push(class);
    }
    None
}
