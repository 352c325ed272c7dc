//! Reads, changes and writes the functions of a file, a few at a time.

use super::read::{ReadOptions, read_each};
use super::write::{File, assemble};
use crate::ir::Function;
use crate::{Diagnostic, Error};

/// A changed text.
pub(crate) struct Edited<T> {
    pub text: String,
    /// What the change gave for each function, in text order.
    pub outcomes: Vec<T>,
    /// About the functions that could not be read.
    pub warnings: Vec<Diagnostic>,
}

/// Applies `change` to every function. It also says whether its result is to be written. It may be
/// called again for a function, and only its last call counts.
pub(crate) fn edit<T: Send>(
    text: &str,
    options: &ReadOptions,
    change: impl Fn(&mut Function) -> (T, bool) + Sync,
) -> Result<Edited<T>, Error> {
    let change = &change;
    let (functions, warnings) = read_each(text, options, |piece, spans| {
        let file = File::new(text, piece, spans);
        move |mut function| {
            let (outcome, is_wanted) = change(&mut function);
            let original = &text[function.span.range()];
            (
                function.span,
                if is_wanted { file.rewrite(&function) } else { original.into() },
                outcome,
            )
        }
    })?;
    let text = assemble(text, functions.iter().map(|(span, written, _)| (*span, &**written)));
    let outcomes = functions.into_iter().map(|(_, _, outcome)| outcome).collect();
    Ok(Edited { text, outcomes, warnings })
}
