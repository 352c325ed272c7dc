//! Errors and warnings that point at a place in a text.

use std::fmt::{self, Display};
use std::ops::Range;

/// The most characters of a source line that a message quotes.
const EXCERPT_WIDTH: usize = 120;

/// Why an input was refused.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// MLIR or a term that is malformed, ill-typed or past a limit.
    #[error("{0}")]
    Input(Box<Diagnostic>),
    /// A mistake in a rule file.
    #[error("{0}")]
    Rules(Box<Diagnostic>),
    /// A mistake in a target file.
    #[error("{0}")]
    Target(Box<Diagnostic>),
    /// An option that names something unknown.
    #[error("error: {0}")]
    Option(String),
}

impl Error {
    /// The message and its place, for errors that have one.
    pub fn diagnostic(&self) -> Option<&Diagnostic> {
        match self {
            Error::Input(found) | Error::Rules(found) | Error::Target(found) => Some(found),
            Error::Option(_) => None,
        }
    }

    /// Names the file that the text came from.
    pub fn in_file(mut self, file: &str) -> Error {
        if let Error::Input(found) | Error::Rules(found) | Error::Target(found) = &mut self {
            found.file = file.into();
        }
        self
    }
}

/// A message about a place in a text. It prints as compilers do, with the line and a caret.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Diagnostic {
    /// The name of the file; `<input>` until one is given.
    pub file: String,
    /// The bytes that the message is about.
    pub span: Range<usize>,
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// Whether the work went on in spite of it.
    pub is_warning: bool,
    /// What is the matter.
    pub message: String,
    #[serde(skip)]
    excerpt: String,
}

impl Diagnostic {
    /// An error about `span` of `text`.
    pub fn error(text: &str, span: Range<usize>, message: impl Into<String>) -> Diagnostic {
        let start = (0..=span.start.min(text.len())).rfind(|&at| text.is_char_boundary(at));
        let (before, after) = text.split_at(start.unwrap_or(0));
        let head = before.rsplit('\n').next().unwrap_or("").trim_start_matches('\u{feff}');
        let column = head.chars().count() + 1;
        let shown = head.chars().skip(column.saturating_sub(EXCERPT_WIDTH / 2 + 1));
        let tail = after.chars().take_while(|c| !matches!(c, '\r' | '\n')).take(EXCERPT_WIDTH / 2);
        let printable = |c: char| if c.is_control() && c != '\t' { '\u{fffd}' } else { c };
        let quoted: String = shown.clone().chain(tail).map(printable).collect();
        let indent: String = shown.map(|c| if c == '\t' { c } else { ' ' }).collect();
        Diagnostic {
            file: "<input>".into(),
            span,
            line: memchr::memchr_iter(b'\n', before.as_bytes()).count() + 1,
            column,
            is_warning: false,
            message: message.into(),
            excerpt: format!("{quoted}\n{indent}^"),
        }
    }

    /// A warning about `span` of `text`.
    pub fn warning(text: &str, span: Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic { is_warning: true, ..Diagnostic::error(text, span, message) }
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Diagnostic { file, line, column, message, excerpt, .. } = self;
        let severity = if self.is_warning { "warning" } else { "error" };
        write!(f, "{file}:{line}:{column}: {severity}: {message}\n{excerpt}")
    }
}

/// `"; did you mean …?"` if one of `known` is close to `name`, and else nothing.
pub(crate) fn suggestion<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    (known.into_iter())
        .map(|candidate| (strsim::damerau_levenshtein(name, candidate), candidate))
        .min()
        .filter(|(distance, _)| *distance <= 1 + name.len() / 4)
        .map_or(String::new(), |(_, closest)| format!("; did you mean `{closest}`?"))
}
