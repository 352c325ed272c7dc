//! S-expressions with comments and source positions, on top of `symbolic_expressions`.
//!
//! That crate keeps no positions and knows no comments, so a first pass blanks the comments and
//! notes the span of each atom and list in the order in which the parser will meet them.

use crate::Diagnostic;
use std::ops::Range;
use symbolic_expressions::Sexp;

/// How deeply lists may nest in a rule file or a term.
pub const MAX_LIST_DEPTH: usize = 64;

/// An atom or a list, and where it stands.
#[derive(Debug)]
pub(crate) struct Form {
    pub span: Range<usize>,
    pub shape: Shape,
}

#[derive(Debug)]
pub(crate) enum Shape {
    Atom(String),
    Quoted(String),
    List(Vec<Form>),
}

impl Form {
    pub fn atom(&self) -> Option<&str> {
        if let Shape::Atom(atom) = &self.shape { Some(atom) } else { None }
    }

    pub fn list(&self) -> Option<&[Form]> {
        if let Shape::List(items) = &self.shape { Some(items) } else { None }
    }

    /// The first word of a list, and the rest.
    pub fn call(&self) -> Option<(&str, &[Form])> {
        let (head, rest) = self.list()?.split_first()?;
        Some((head.atom()?, rest))
    }
}

/// The top-level forms of `text`. A `;` starts a comment.
pub(crate) fn parse(text: &str) -> Result<Vec<Form>, Box<Diagnostic>> {
    parse_part(text, text.len() - text.trim_start_matches('\u{feff}').len()..text.len())
}

/// The forms in a part of `text`.
pub(crate) fn parse_part(text: &str, part: Range<usize>) -> Result<Vec<Form>, Box<Diagnostic>> {
    let error = |at: usize, message: &str| Box::new(Diagnostic::error(text, at..at + 1, message));
    let (bytes, mut spans, mut open) = (&text.as_bytes()[..part.end], Vec::new(), Vec::new());
    let mut plain = String::with_capacity(part.len() + 2);
    plain.push('(');
    let mut at = part.start;
    while let Some(&byte) = bytes.get(at) {
        let length = |from: usize, ends: fn(&u8) -> bool| {
            bytes[from..].iter().position(ends).map(|n| from + n)
        };
        let end = match byte {
            b';' => length(at, |&b| b == b'\n').unwrap_or(bytes.len()),
            b'"' => {
                1 + length(at + 1, |&b| b == b'"')
                    .ok_or_else(|| error(at, "this string is never closed"))?
            }
            b'(' | b')' | b' ' | b'\t' | b'\r' | b'\n' => at + 1,
            _ => length(at, |b| b"(); \t\r\n\"".contains(b)).unwrap_or(bytes.len()),
        };
        match byte {
            b';' | b' ' | b'\t' | b'\r' | b'\n' => {}
            b')' => {
                let list: usize = open.pop().ok_or_else(|| error(at, "this `)` closes nothing"))?;
                spans[list] = Range { end, ..Range::clone(&spans[list]) };
                plain.push(')');
            }
            b'(' if open.len() == MAX_LIST_DEPTH => {
                return Err(error(at, &format!("lists may nest at most {MAX_LIST_DEPTH} deep")));
            }
            b'"' if text[at..end].contains('\\') => {
                return Err(error(at, "a string may not hold `\\`"));
            }
            _ => {
                open.extend((byte == b'(').then_some(spans.len()));
                spans.push(at..end);
                plain.push_str(&text[at..end]);
                plain.push(' ');
            }
        }
        at = end;
    }
    if let Some(list) = open.pop() {
        return Err(error(spans[list].start, "this `(` is never closed"));
    }
    plain.push(')');
    match symbolic_expressions::parser::parse_str(&plain) {
        Ok(Sexp::List(forms)) => Ok(locate(forms, text, &mut spans.into_iter())),
        _ => Err(error(0, "this is not a list of S-expressions")),
    }
}

fn locate(
    items: Vec<Sexp>,
    text: &str,
    spans: &mut impl Iterator<Item = Range<usize>>,
) -> Vec<Form> {
    let form = |item| {
        let span = spans.next().unwrap_or_default();
        let shape = match item {
            Sexp::List(items) => Shape::List(locate(items, text, spans)),
            Sexp::String(quoted) if text.as_bytes()[span.start] == b'"' => Shape::Quoted(quoted),
            Sexp::String(atom) => Shape::Atom(atom),
            Sexp::Empty => Shape::List(Vec::new()),
        };
        Form { span, shape }
    };
    items.into_iter().map(form).collect()
}
