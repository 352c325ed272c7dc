//! Walks through an op whose grammar is unknown, to find its values, its regions and its end.
//!
//! An op ends where something stands that can only start the next one. In doubt the walk goes on:
//! two ops taken for one are merely passed through together, but one op taken for two could have
//! new text put into its middle.

use super::dialects::{Purity, full_name, is_familiar, is_function, purity, scope};
use crate::ir::{Scope, Span};
use crate::text::MAX_NESTING;
use crate::text::syntax::{Cursor, Name, Parsed, Stop};
use smallvec::SmallVec;

/// What the walk stops for.
pub enum Piece<'t> {
    Value(Name<'t>),
    Successor(&'t str),
    /// The cursor stands at the `{`, and the caller must pass the region.
    Region,
    End,
}

/// The text of an op after its name.
pub struct Tail<'t> {
    name: &'t str,
    generic: bool,
    start: usize,
    /// Where each open bracket stands.
    open: SmallVec<[usize; 2]>,
    /// Whether a type that may be a memref was seen.
    pub mentions_memory: bool,
    pub location: Span,
}

impl<'t> Tail<'t> {
    pub fn new(head: &Head<'t>, cursor: &Cursor) -> Self {
        Tail {
            name: head.name,
            generic: head.generic,
            start: cursor.at,
            open: SmallVec::new(),
            mentions_memory: false,
            location: Span::default(),
        }
    }

    /// Whether the walk is inside a bracket that follows the op's name directly.
    pub fn is_in_first_bracket(&self) -> bool {
        self.open.first() == Some(&self.start)
    }

    pub fn next(&mut self, cursor: &mut Cursor<'t>) -> Parsed<Piece<'t>> {
        loop {
            if self.open.is_empty() {
                self.location = cursor.location()?;
                // A location that the op goes on after is that of a value bound in its header.
                let goes_on = b"=,{".contains(&cursor.peek());
                if self.location != Span::default() && !goes_on || self.ends(*cursor) {
                    return Ok(Piece::End);
                }
            }
            match cursor.peek() {
                b'%' => return cursor.name().map(Piece::Value),
                b'^' => return cursor.sigil_name().map(Piece::Successor),
                b'{' if self.opens_region(*cursor) => return Ok(Piece::Region),
                b'(' | b'[' | b'{' if self.open.len() == MAX_NESTING => {
                    return Err(cursor.too_deep("brackets"));
                }
                b'(' | b'[' | b'{' => {
                    self.open.push(cursor.at);
                    cursor.bump();
                }
                b'"' => _ = cursor.string()?,
                b'@' => _ = cursor.symbol()?,
                sigil @ (b'#' | b'!')
                    if !cursor.byte(cursor.at + 1).is_ascii_whitespace()
                        && cursor.byte(cursor.at + 1) != b'=' =>
                {
                    self.mentions_memory |= sigil == b'!';
                    cursor.skip_dialect_item()?;
                }
                b'0'..=b'9' => _ = cursor.take(cursor.word_end(cursor.at)),
                _ if cursor.sees_word() => self.word(cursor)?,
                byte if byte.is_ascii_graphic() && !b")]}".contains(&byte) => cursor.bump(),
                _ => self.close(cursor)?,
            }
        }
    }

    fn word(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        let word = cursor.word();
        self.mentions_memory |= word == "memref";
        match (word, cursor.peek()) {
            ("dense", b'<') => cursor.skip_elements(),
            ("vector" | "tensor" | "memref" | "affine_map" | "affine_set" | "sparse", b'<') => {
                cursor.skip_angles()
            }
            _ => Ok(()),
        }
    }

    fn close(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        match self.open.pop().map(|at| cursor.byte(at)) {
            Some(b'(') => cursor.expect(")"),
            Some(b'[') => cursor.expect("]"),
            Some(_) => cursor.expect("}"),
            None => Err(Stop::invalid(cursor.at..cursor.at, "unexpected character")),
        }
    }

    /// Whether the op is over, given that no bracket is open.
    fn ends(&self, mut ahead: Cursor) -> bool {
        if ahead.is_done() || ahead.peek() == b'}' || ahead.sees("{-#") {
            return true;
        }
        let before = &ahead.text.as_bytes()[..ahead.end];
        if matches!(before, [.., b',' | b'=' | b':' | b'<'] | [.., b'-', b'>']) {
            return false;
        }
        let starts_line = ahead.starts_line();
        let is_first = ahead.at == self.start;
        // A pure op may be dropped, so it must never swallow the next.
        let starts_op = |name: &str| {
            starts_line
                || self.generic
                || purity(self.name) == Purity::Pure
                || is_familiar(self.name)
                || is_familiar(name)
        };
        match ahead.peek() {
            b'%' => starts_with_results(ahead),
            b'^' => starts_with_label(ahead),
            b'#' | b'!' => starts_line && ahead.sigil_name().is_ok() && ahead.sees("="),
            // `emitc.call_opaque "f"(%x)` shows that a string after the name is no op.
            b'"' if is_first && !starts_line && !is_familiar(self.name) => false,
            b'"' => ahead.string().is_ok_and(|name| ahead.sees("(") && starts_op(name)),
            _ => match ahead.word() {
                word if word.contains('.') => starts_op(word),
                "constant" => false,
                "return" => !ahead.sees("(") && !ahead.sees("="),
                "call" | "module" if ahead.sees("@") => starts_op(""),
                word => full_name(word).is_some() && starts_line && !ahead.sees("="),
            },
        }
    }

    /// Whether the `{` at the cursor holds ops, rather than attributes or operands.
    fn opens_region(&self, mut ahead: Cursor) -> bool {
        if ahead.text[..ahead.end].ends_with("attributes") {
            return false;
        }
        if is_function(self.name) && !self.generic {
            return self.open.is_empty();
        }
        if matches!(self.name, "linalg.map" | "linalg.reduce") && ahead.at == self.start {
            return false;
        }
        // An op of known structure has its dictionary only after its regions.
        let is_due = matches!(scope(self.name), Scope::Once | Scope::Loop | Scope::Parallel)
            && !ahead.text[..ahead.end].ends_with('}');
        ahead.bump();
        match ahead.peek() {
            b'}' => is_due,
            b'^' => true,
            b'%' => starts_with_results(ahead),
            b'"' => ahead.string().is_ok() && ahead.sees("("),
            _ => match (ahead.word(), ahead.peek()) {
                ("", _) | (_, b'=' | b',') => false,
                (word, b'}') => {
                    is_due
                        || [".yield", "return", ".terminator"].iter().any(|end| word.ends_with(end))
                }
                (word, _) => {
                    word.contains('.')
                        || full_name(word).is_some()
                        || ahead.sees("%")
                        || ahead.sees("@")
                }
            },
        }
    }
}

/// Whether `%a, %b:2 =` and an op's name are next, rather than operands or a loop's `%i = 0`.
pub fn starts_with_results(mut ahead: Cursor) -> bool {
    let starts_line = ahead.starts_line();
    loop {
        if ahead.name().is_err() || ahead.eat(":") && ahead.integer().is_err() {
            return false;
        }
        if !ahead.eat(",") {
            break;
        }
    }
    if !ahead.eat("=") {
        return false;
    }
    match ahead.word() {
        "" => ahead.string().is_ok() && ahead.sees("("),
        "affine_map" | "max" | "min" => false,
        word => starts_line || word.contains('.') || full_name(word).is_some(),
    }
}

/// Whether `^name(…):` is next, rather than a successor.
fn starts_with_label(mut ahead: Cursor) -> bool {
    let is_named = ahead.sigil_name().is_ok();
    if !is_named || ahead.sees("(") && ahead.skip_brackets().is_err() || !ahead.eat(":") {
        return false;
    }
    // After a successor, a colon leads to a type.
    let word = ahead.word();
    word.contains('.')
        || full_name(word).is_some()
        || word.is_empty() && b"%\"^}".contains(&ahead.peek())
}

/// The start of an op: the names of its results, and its own.
pub struct Head<'t> {
    pub start: usize,
    /// Each name, with its `:n` if it has one.
    pub results: SmallVec<[(Name<'t>, Option<u32>); 1]>,
    /// The full name.
    pub name: &'t str,
    pub name_start: usize,
    pub generic: bool,
}

impl<'t> Head<'t> {
    pub fn read(cursor: &mut Cursor<'t>) -> Parsed<Self> {
        let start = cursor.at;
        let mut results = SmallVec::new();
        while if results.is_empty() { cursor.peek() == b'%' } else { cursor.eat(",") } {
            let name = cursor.name()?;
            if name.span.range().len() != name.text.len() {
                return Err(Stop::invalid(name.span.range(), "a result's name cannot have a `#`"));
            }
            let mut count = None;
            if cursor.eat(":") {
                let at = cursor.at;
                let stated = u32::try_from(cursor.integer()?).ok().filter(|&count| count > 0);
                count = Some(stated.ok_or(Stop::Expected(at, "a number of results"))?);
            }
            results.push((name, count));
        }
        if !results.is_empty() {
            cursor.expect("=")?;
        }
        let name_start = cursor.at;
        let generic = cursor.peek() == b'"';
        let name = if generic { cursor.string()? } else { cursor.word() };
        if name.is_empty() {
            return Err(Stop::Expected(name_start, "an op"));
        }
        Ok(Head { start, results, name: full_name(name).unwrap_or(name), name_start, generic })
    }

    /// How many results are named.
    pub fn count(&self) -> usize {
        self.results.iter().map(|(_, count)| count.unwrap_or(1) as usize).sum()
    }

    /// An error at the op's name.
    pub fn invalid(&self, message: impl std::fmt::Display) -> Stop {
        Stop::invalid(self.name_start..self.name_start, format!("{}: {message}", self.name))
    }

    /// Refuses a name that has no dialect, where no dialect but `func` is the default.
    pub fn require_dialect(&self) -> Parsed<()> {
        match self.generic || self.name.contains('.') {
            true => Ok(()),
            false => Err(self.invalid("unknown op; an op's name starts with its dialect")),
        }
    }
}
