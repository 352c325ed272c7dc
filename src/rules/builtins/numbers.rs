//! Arithmetic and comparison, on integers and on `index` values.

use super::{builtins, truth};
use crate::ir::{Op, Type};
use crate::origin::linear::Linear;
use crate::rules::engine::Engine;
use crate::rules::value::Value;

builtins! {
    "=" (engine, a, b) => truth(engine.equal(a, b));
    "<" (engine, a, b) => truth(engine.integer(a)? < engine.integer(b)?);
    "<=" (engine, a, b) => truth(engine.integer(a)? <= engine.integer(b)?);
    "+" (engine, a, b) => arithmetic(engine, Op::AddI, a, b);
    "-" (engine, a, b) => arithmetic(engine, Op::SubI, a, b);
    "*" (engine, a, b) => arithmetic(engine, Op::MulI, a, b);
    "/" (engine, a, b) => engine.integer(a)?.checked_div_euclid(engine.integer(b)?).map(Value::Int);
    "mod" (engine, a, b) => engine.integer(a)?.checked_rem_euclid(engine.integer(b)?).map(Value::Int);
    "min" (engine, a, b) => Some(Value::Int(engine.integer(a)?.min(engine.integer(b)?)));
    "max" (engine, a, b) => Some(Value::Int(engine.integer(a)?.max(engine.integer(b)?)));
    "product" (_, list) => list.ints()?.iter().try_fold(1i64, |all, &n| all.checked_mul(n)).map(Value::Int);
    "sum" (_, list) => list.ints()?.iter().try_fold(0i64, |all, &n| all.checked_add(n)).map(Value::Int);
    "is-int" (_, value) => truth(value.int().is_some());
    "is-static" (_, list) => truth(list.list()?.iter().all(|entry| entry.int().is_some()));
    "difference" (engine, a, b) => linear(engine, a)?.minus(&linear(engine, b)?).map(Value::Int);
    "linearize" (_, index, shape) => {
        let (index, shape) = (index.ints()?, shape.list()?);
        let step = |sum: i64, (dim, size): (usize, &Value)| match (sum, index.get(dim).copied().unwrap_or(0)) {
            (_, ..0) => None,
            (0, at) => Some(at),
            (_, at) => sum.checked_mul(size.int()?)?.checked_add(at),
        };
        shape.iter().enumerate().try_fold(0, step).filter(|_| index.len() <= shape.len()).map(Value::Int)
    };
    "delinearize" (_, position, shape) => {
        let (mut rest, mut index) = (position.int()?, shape.ints()?);
        for size in index.iter_mut().rev() {
            (rest, *size) = (rest.checked_div(*size)?, rest.checked_rem(*size)?);
        }
        (rest == 0).then(|| Value::of_ints(&index))
    };
    "parameter" (engine, name) => engine.market.parameter(name.text()?).map(Value::Int);
    "version" (engine) => Some(Value::Int(engine.settings.version.number().into()));
}

fn linear(engine: &Engine, value: &Value) -> Option<Linear> {
    value.int().map(Linear::constant).or_else(|| Some(Linear::of(&engine.graph, value.class()?)))
}

/// Computes with integers and constants, and adds an op for other `index` values.
fn arithmetic(engine: &mut Engine, op: Op, a: &Value, b: &Value) -> Option<Value> {
    let neutral = Some(i64::from(op == Op::MulI));
    match (engine.integer(a), engine.integer(b)) {
        (Some(a), Some(b)) => match op {
            Op::AddI => a.checked_add(b),
            Op::SubI => a.checked_sub(b),
            _ => a.checked_mul(b),
        }
        .map(Value::Int),
        (_, right) if right == neutral => Some(a.clone()),
        (left, _) if left == neutral && op != Op::SubI => Some(b.clone()),
        (Some(0), _) | (_, Some(0)) if op == Op::MulI => Some(Value::Int(0)),
        (left, _) => {
            let operands = if left.is_some() && op != Op::SubI {
                [b.clone(), a.clone()]
            } else {
                [a.clone(), b.clone()]
            };
            engine.build(op, &operands, None, Some(&Type::index())).map(Value::Class)
        }
    }
}
