//! Types, affine maps and the fields of nodes. Where a type is asked for, a value stands for its type.

use super::{builtins, truth};
use crate::ir::{AffineMap, Kind, Scalar, Type};
use crate::rules::matcher::field_value;
use crate::rules::value::Value;

/// The highest rank of a map that a rule may make.
const MAX_DIMS: usize = 64;

builtins! {
    "type" (engine, value) => engine.as_type(value).cloned().map(Value::Type);
    "shape" (engine, value) => engine.as_type(value).filter(|ty| !ty.is_unranked()).map(|ty| Value::of_shape(ty.shape()));
    "rank" (engine, value) => engine.as_type(value).filter(|ty| !ty.is_unranked()).map(|ty| Value::Int(ty.rank() as i64));
    "count" (engine, value) => engine.as_type(value)?.count().map(Value::Int);
    "element" (engine, value) => Some(Value::Type(engine.as_type(value)?.element().clone()));
    "width" (engine, value) => engine.as_type(value)?.element_bits().map(|bits| Value::Int(bits.into()));
    "annotation" (engine, value) => Some(engine.as_type(value)?.annotation().cloned().map_or(Value::None, Value::Text));
    "is-vector" (engine, value) => truth(engine.as_type(value)?.is_vector());
    "is-tensor" (engine, value) => truth(engine.as_type(value)?.is_tensor());
    "is-memref" (engine, value) => truth(engine.as_type(value)?.is_memref());
    "is-scalar" (engine, value) => truth(!engine.as_type(value)?.is_shaped());
    "is-float" (engine, value) => truth(engine.as_type(value)?.element_scalar()?.is_float());
    "is-scalable" (engine, value) => truth(matches!(value, Value::Scalable(_)) || engine.as_type(value)?.is_scalable());
    "base-size" (_, dim) => if let Value::Scalable(size) = dim { Some(Value::Int(*size)) } else { dim.int().map(Value::Int) };
    "scalable" (_, size) => size.int().filter(|&size| size > 0).map(Value::Scalable);
    "vector" (engine, shape, element) => Some(Value::Type(Type::vector(&shape.shape()?, engine.as_type(element)?.element())));
    "tensor" (engine, shape, element) => Some(Value::Type(Type::tensor(&shape.shape()?, engine.as_type(element)?.element())));
    "integer-type" (_, bits) => Some(Value::Type(Type::scalar(Scalar::Int(bits.int()?.try_into().ok()?))));
    "with-shape" (engine, value, shape) => {
        let ranked = |ty: &&Type| matches!(ty.kind(), Kind::Vector | Kind::Tensor | Kind::MemRef);
        Some(Value::Type(engine.as_type(value).filter(ranked)?.with_shape(&shape.shape()?)))
    };
    "with-element" (engine, value, element) => Some(Value::Type(engine.as_type(value)?.with_element(engine.as_type(element)?.element())));
    "tuple" (engine, members) => {
        let members = members.list()?.iter().map(|member| engine.as_type(member).filter(|ty| ty.kind() != Kind::Tuple).cloned());
        Some(Value::Type(Type::tuple(members.collect::<Option<_>>()?)))
    };
    "picks" (_, map) => Some(Value::of_ints(&map.map()?.picks()?));
    "map-dims" (_, map) => Some(Value::Int(map.map()?.dims as i64));
    "projection" (_, dims, picks) => {
        let (dims, picks) = (dims.index().filter(|&dims| dims <= MAX_DIMS)?, picks.ints()?);
        let valid = picks.iter().all(|pick| (-1..dims as i64).contains(pick));
        valid.then(|| Value::Map(AffineMap::projection(dims, &picks).into()))
    };
    "field" (_, node, name) => Some(field_value(node.node()?, node.node()?.op().field(name.text()?)?));
    "op-name" (_, node) => Some(Value::Text(node.node()?.op().name().into()));
    "may-trap" (_, node) => truth(node.node()?.op().effect() == crate::ir::Effect::Traps);
    "has-flag" (_, flags, name) => {
        let name = name.text()?;
        let mut words = flags.text()?.split(|c: char| !c.is_alphanumeric());
        truth(words.any(|word| word == name || word == "fast"))
    };
    "uses" (engine, value) => {
        let uses = engine.uses.get(&engine.graph[value.class()?].data.first);
        Some(Value::Int(uses.map_or(0, |&uses| uses.into())))
    };
}
