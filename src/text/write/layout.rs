//! Lines and indentation: where text can be removed or added so that the rest looks as it did.

use crate::ir::Span;
use crate::text::syntax::Cursor;
use std::ops::Range;

const BLANKS: [char; 2] = [' ', '\t'];

/// A place for new ops.
pub struct Gap<'t> {
    pub at: usize,
    /// The indentation of new lines; none if the ops must share a line with others.
    pub indent: Option<&'t str>,
    /// Whether the ops lead the text at `at`, rather than follow the text before it.
    pub leads: bool,
}

/// The blanks before `at`, if nothing else stands before it on its line.
fn indentation(text: &str, at: usize) -> Option<&str> {
    let before = text[..at].trim_end_matches(BLANKS);
    before.ends_with('\n').then(|| &text[before.len()..at])
}

fn skip_blanks(text: &str, at: usize) -> usize {
    text.len() - text[at..].trim_start_matches(BLANKS).len()
}

/// The end of the line, if only blanks and a comment stand between `at` and it.
fn free_line_end(text: &str, at: usize) -> Option<usize> {
    let at = skip_blanks(text, at);
    let is_free = ["//", "\n", "\r\n"].iter().any(|start| text[at..].starts_with(start));
    is_free.then(|| Cursor::new(text, at).line_end(at))
}

/// What to delete for the ops in `spans`, which are sorted: whole lines where they fill them.
pub fn deletions(text: &str, spans: &[Span]) -> Vec<Range<usize>> {
    let mut ranges: Vec<Range<usize>> = Vec::new();
    for span in spans {
        let range = span.start as usize..skip_blanks(text, span.end as usize);
        match ranges.last_mut() {
            Some(last) if range.start <= last.end => last.end = last.end.max(range.end),
            _ => ranges.push(range),
        }
    }
    for range in &mut ranges {
        let ending =
            ["\n", "\r\n"].into_iter().find(|ending| text[range.end..].starts_with(ending));
        if let Some(ending) = ending {
            let has_line = indentation(text, range.start).is_some();
            range.start = text[..range.start].trim_end_matches(BLANKS).len();
            range.end += if has_line { ending.len() } else { 0 };
        }
    }
    ranges
}

pub fn before(text: &str, op: Span) -> Gap<'_> {
    let at = op.start as usize;
    Gap { at, indent: indentation(text, at), leads: true }
}

pub fn after(text: &str, op: Span) -> Gap<'_> {
    following(text, op.end as usize, indentation(text, op.start as usize))
}

/// The start of the block that has this label.
pub fn at_start(text: &str, label: Span) -> Gap<'_> {
    let mut cursor = Cursor::new(text, label.end as usize);
    if label.start < label.end {
        if cursor.sees("(") {
            // The reader has passed these brackets, so they are balanced.
            _ = cursor.skip_brackets();
        }
        cursor.eat(":");
    }
    following(text, cursor.end, indentation(text, cursor.at))
}

fn following<'t>(text: &str, at: usize, indent: Option<&'t str>) -> Gap<'t> {
    match indent.and(free_line_end(text, at)) {
        Some(at) => Gap { at, indent, leads: false },
        None => Gap { at, indent: None, leads: false },
    }
}

/// The ending of the text's first line.
pub fn line_ending(text: &str) -> &'static str {
    let is_crlf = text.find('\n').is_some_and(|at| text[..at].ends_with('\r'));
    if is_crlf { "\r\n" } else { "\n" }
}
