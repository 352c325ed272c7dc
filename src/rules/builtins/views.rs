//! The layouts and shapes of views.

use super::builtins;
use crate::ir::{DYNAMIC, Draft, Ints, MemLayout, Mixed, Op, Type, typing};
use crate::rules::value::Value;

builtins! {
    "memref-strides" (engine, memref) => Some(typing::strides_and_offset(engine.as_type(memref)?)?.0.into_iter().map(entry).collect());
    "memref-offset" (engine, memref) => Some(entry(typing::strides_and_offset(engine.as_type(memref)?)?.1));
    "subview-type" (engine, source, offsets, sizes, strides, kept) => {
        subview_type(engine.as_type(source)?, [offsets, sizes, strides], &kept.ints()?).map(Value::Type)
    };
    "run-lengths" (_, fine, coarse) => Some(Value::of_ints(&run_lengths(&fine.shape()?, &coarse.shape()?)?));
}

/// How many dims of `fine` make up each dim of `coarse`. A `?` is made of a `?` and unit dims.
fn run_lengths(fine: &[i64], coarse: &[i64]) -> Option<Ints> {
    let (mut rest, mut lengths) = (fine, Ints::new());
    for &size in coarse {
        let mut products = rest.iter().scan(1, |product: &mut i64, &part| {
            *product = match (*product, part) {
                (1, other) | (other, 1) => other,
                (DYNAMIC, _) | (_, DYNAMIC) => return None,
                (so_far, _) => so_far.checked_mul(part)?,
            };
            Some(*product)
        });
        let length = 1 + products.position(|product| product == size)?;
        lengths.push(length as i64);
        rest = &rest[length..];
    }
    *lengths.last_mut()? += rest.len() as i64;
    rest.iter().all(|&size| size == 1).then_some(lengths)
}

fn entry(number: i64) -> Value {
    if number == DYNAMIC { Value::Dynamic } else { Value::Int(number) }
}

/// The type of the subview of `source` with this window that has only the dims `kept`.
fn subview_type(source: &Type, window: [&Value; 3], kept: &[i64]) -> Option<Type> {
    let index = Type::index();
    let mut draft = Draft::new(Op::Subview).operand(source);
    for list in window {
        let entries = list.list()?.iter().map(|entry| match entry.int() {
            Some(number) => Mixed::Static(number),
            None => Mixed::Dynamic(&index),
        });
        draft = draft.mixed(entries);
    }
    let (operator, operands) = draft.finish(source.clone());
    let full = typing::infer(&operator, &operands)?;
    let (strides, offset) = typing::strides_and_offset(&full)?;
    let keep = |list: &[i64]| -> Option<Ints> {
        kept.iter().map(|&dim| list.get(usize::try_from(dim).ok()?).copied()).collect()
    };
    let layout = MemLayout::Strided { strides: keep(&strides)?, offset };
    Some(full.with_shape(&keep(full.shape())?).with_layout(layout))
}
