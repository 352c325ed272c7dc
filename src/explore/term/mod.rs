//! Programs on one line, in the S-expression form that rules use.
//!
//! | form | meaning |
//! |---|---|
//! | `(x vector<2x3xf32>)` | the input `x`; from then on `x` is enough |
//! | `(OP FIELD...)` | an op, with its fields as in a rule |
//! | `(the TYPE (OP FIELD...))` | an op whose type does not follow from its fields |
//! | `(list TERM...)` | several results |
//! | `(do STEP... TERM)` | steps in order, such as `(let NAME TERM)`, an input or a store |
//!
//! ```
//! use shapesat::explore::term;
//!
//! let text = "(vector.transpose (x vector<2x3xf32>) (list 1 0))";
//! let parsed = term::parse(text)?;
//! assert!(parsed.to_mlir().contains("vector.transpose %x, [1, 0]"));
//! assert_eq!(parsed.to_string(), text);
//! # Ok::<(), shapesat::Error>(())
//! ```

mod parse;
mod print;

pub use parse::parse;
pub(super) use parse::parse_pair;

use crate::ir::{Term, Version};
use crate::text;

/// A term whose inputs have names. It displays on one line, as [`parse()`] reads it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NamedTerm {
    /// The term.
    pub term: Term,
    /// The name of each input, by number. Those past the end are called `arg0`, `arg1` and so on.
    pub inputs: Vec<String>,
}

/// Whether a text starts as a term does, which MLIR never does.
pub fn is_term(text: &str) -> bool {
    text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}').starts_with(['(', ';'])
}

/// A term on one line, with inputs called `arg0`, `arg1` and so on.
pub fn print(term: &Term) -> String {
    NamedTerm { term: term.clone(), inputs: Vec::new() }.to_string()
}

impl NamedTerm {
    /// The term as the MLIR function `@term`.
    pub fn to_mlir(&self) -> String {
        let numbered = text::print_term(&self.term, "term", Version::default());
        let mut pieces = numbered.split("%arg");
        let start = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(start, |mlir, piece| {
            let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
            match piece[..piece.len() - rest.len()].parse() {
                Ok(number) => mlir + "%" + &self.input(number) + rest,
                Err(_) => mlir + "%arg" + piece,
            }
        })
    }

    /// The name of an input.
    pub fn input(&self, number: usize) -> String {
        self.inputs.get(number).cloned().unwrap_or_else(|| format!("arg{number}"))
    }
}

/// Whether a name is of the kind that printed terms and MLIR give to the results of ops.
fn is_result_name(name: &str) -> bool {
    name.strip_prefix('v').is_some_and(|number| number.parse::<u32>().is_ok())
}
