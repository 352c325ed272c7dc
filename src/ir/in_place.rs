//! Recognizes an `insert_slice` that moves nothing, in a function, a term or an e-graph alike.

use super::{Op, Operator};

/// How many ops may write one after the other into a window that is found.
const MAX_WRITERS: usize = 16;

/// An op and its operands.
pub(crate) type Form<'a, Value> = (&'a Operator, &'a [Value]);

/// The op whose cost `op` has: itself, or for an `insert_slice` of a value that was computed in
/// that very window of that very tensor, the `extract_slice` of the window.
///
/// `forms` gives the ops that define a value, the one to follow first.
pub(crate) fn priced_as<'a, Value: Copy, Forms: Iterator<Item = Form<'a, Value>>>(
    op @ (insert, operands): Form<'a, Value>,
    forms: impl Fn(Value) -> Forms,
    same: impl Fn(Value, Value) -> bool,
) -> Form<'a, Value> {
    if insert.op() != Op::InsertSlice {
        return op;
    }
    let is_window = |(slice, own): &Form<Value>| {
        slice.op() == Op::ExtractSlice
            && slice.attrs()[1..] == insert.attrs()[2..]
            && own.iter().zip(&operands[1..]).all(|(&a, &b)| same(a, b))
    };
    let dest = |&value: &Value| {
        let (writer, operands) = forms(value).next()?;
        writer.operand("dest", operands).copied()
    };
    let mut dests = std::iter::successors(dest(&operands[0]), dest).take(MAX_WRITERS);
    dests.find_map(|dest| forms(dest).find(is_window)).unwrap_or(op)
}
