//! Reads tokens straight from the bytes.
//!
//! Invariant: between calls the cursor stands at the start of a token, past blanks and comments.
//! It is `Copy`, which is all that looking ahead and starting over need.

use crate::ir::Span;
use crate::text::MAX_NESTING;
use crate::text::versions::Signs;
use crate::{Diagnostic, Error};
use std::ops::Range;

pub type Parsed<T> = Result<T, Stop>;

/// Why parsing did not go on.
#[derive(Debug)]
pub enum Stop {
    /// This token is missing.
    Token(usize, &'static str),
    /// What this describes is missing.
    Expected(usize, &'static str),
    /// Any other mistake in the text.
    Invalid(Box<(Range<usize>, String)>),
    /// The op may well be valid, but the op table cannot express it.
    Inexpressible,
    /// The function may well be valid, but there is more than one way to read it.
    Uncertain(usize, &'static str),
}

impl Stop {
    pub fn invalid(span: Range<usize>, message: impl Into<String>) -> Stop {
        Stop::Invalid(Box::new((span, message.into())))
    }

    pub fn into_error(self, text: &str) -> Error {
        let (span, message) = match self {
            Stop::Token(at, token) => (at..at, format!("expected `{token}`")),
            Stop::Expected(at, what) => (at..at, format!("expected {what}")),
            Stop::Invalid(mistake) => *mistake,
            Stop::Inexpressible => (0..text.len(), "this is too large to be represented".into()),
            Stop::Uncertain(at, why) => (at..at, why.into()),
        };
        Error::Input(Box::new(Diagnostic::error(text, span, message)))
    }
}

/// A mention of a value.
#[derive(Clone, Copy, Debug)]
pub struct Name<'t> {
    /// With the `%`.
    pub text: &'t str,
    /// The `n` of `#n`, or 0.
    pub member: u32,
    pub span: Span,
}

/// A place in a text.
#[derive(Clone, Copy)]
pub struct Cursor<'t> {
    pub text: &'t str,
    /// The start of the next token.
    pub at: usize,
    /// The end of the last token.
    pub end: usize,
    /// What the tokens so far say about the version.
    pub signs: Signs,
}

pub fn span(range: Range<usize>) -> Span {
    Span { start: range.start as u32, end: range.end as u32 }
}

/// The bytes that continue a bare word.
static IN_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.');
        byte += 1;
    }
    table
};

impl<'t> Cursor<'t> {
    pub fn new(text: &'t str, at: usize) -> Self {
        let mut cursor = Cursor { text, at, end: at, signs: Signs::default() };
        cursor.jump(at);
        cursor
    }

    /// The byte at `at`; 0 past the end.
    #[inline]
    pub fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(0)
    }

    #[inline]
    pub fn peek(&self) -> u8 {
        self.byte(self.at)
    }

    pub fn rest(&self) -> &'t [u8] {
        &self.text.as_bytes()[self.at..]
    }

    pub fn is_done(&self) -> bool {
        self.at >= self.text.len()
    }

    /// Takes everything before `end` as read.
    #[inline]
    pub fn jump(&mut self, end: usize) {
        self.end = end;
        let mut at = end;
        loop {
            match self.byte(at) {
                b' ' | b'\n' | b'\t' | b'\r' => at += 1,
                b'/' if self.byte(at + 1) == b'/' => at = self.line_end(at),
                _ => break,
            }
        }
        self.at = at;
    }

    pub fn line_end(&self, from: usize) -> usize {
        let rest = &self.text.as_bytes()[from..];
        from + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())
    }

    /// Takes one ASCII byte.
    #[inline]
    pub fn bump(&mut self) {
        self.jump(self.at + 1);
    }

    /// Whether a line ends between the last token and the next.
    pub fn starts_line(&self) -> bool {
        self.text.as_bytes()[self.end..self.at].iter().any(|byte| matches!(byte, b'\n' | b'\r'))
    }

    /// Whether `byte` follows the last token with no blank between.
    pub fn touches(&self, byte: u8) -> bool {
        self.byte(self.end) == byte
    }

    /// Whether this punctuation or this whole word is next.
    #[inline]
    pub fn sees(&self, token: &str) -> bool {
        let token = token.as_bytes();
        token.iter().enumerate().all(|(offset, &byte)| self.byte(self.at + offset) == byte)
            && !(IN_WORD[token[0] as usize] && IN_WORD[self.byte(self.at + token.len()) as usize])
    }

    #[inline]
    pub fn eat(&mut self, token: &str) -> bool {
        let seen = self.sees(token);
        if seen {
            self.jump(self.at + token.len());
        }
        seen
    }

    #[inline]
    pub fn expect(&mut self, token: &'static str) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { Err(Stop::Token(self.place_of_lack(), token)) }
    }

    pub fn expected(&self, what: &'static str) -> Stop {
        Stop::Expected(self.place_of_lack(), what)
    }

    /// Something that is missing at the end of a line is reported there, not on the next line.
    fn place_of_lack(&self) -> usize {
        if self.starts_line() { self.end } else { self.at }
    }

    pub fn too_deep(&self, what: &str) -> Stop {
        Stop::invalid(self.at..self.at, format!("{what} nest more than {MAX_NESTING} deep"))
    }

    /// The end of the run of bytes from `from` on that pass `test`.
    #[inline]
    pub fn run(&self, from: usize, test: impl Fn(u8) -> bool) -> usize {
        let rest = self.text.as_bytes().get(from..).unwrap_or_default();
        from + rest.iter().position(|&byte| !test(byte)).unwrap_or(rest.len())
    }

    #[inline]
    pub fn word_end(&self, from: usize) -> usize {
        self.run(from, |byte| IN_WORD[byte as usize])
    }

    /// Takes the text up to `end` as one token.
    #[inline]
    pub fn take(&mut self, end: usize) -> &'t str {
        let token = &self.text[self.at..end];
        self.jump(end);
        token
    }

    pub fn sees_word(&self) -> bool {
        self.peek().is_ascii_alphabetic() || self.peek() == b'_'
    }

    /// Takes a bare word; empty if none is next.
    #[inline]
    pub fn word(&mut self) -> &'t str {
        if self.sees_word() { self.take(self.word_end(self.at)) } else { "" }
    }

    /// Takes `%name`, `^name`, `#name`, `!name` or `@name`.
    #[inline]
    pub fn sigil_name(&mut self) -> Parsed<&'t str> {
        let start = self.at + 1;
        let end = match self.byte(start).is_ascii_digit() {
            true => self.run(start, |byte| byte.is_ascii_digit()),
            false => self.run(start, |byte| IN_WORD[byte as usize] || byte == b'-'),
        };
        if end == start { Err(Stop::Expected(start, "a name")) } else { Ok(self.take(end)) }
    }

    /// Takes `%name` or `%name#n`.
    #[inline]
    pub fn name(&mut self) -> Parsed<Name<'t>> {
        if self.peek() != b'%' {
            return Err(self.expected("a value"));
        }
        let start = self.at;
        let text = self.sigil_name()?;
        let mut member = 0;
        if self.peek() == b'#' && self.byte(self.at + 1).is_ascii_digit() {
            member = self.sigil_name()?[1..].parse().unwrap_or(u32::MAX);
        }
        Ok(Name { text, member, span: span(start..self.end) })
    }

    /// The position after the string whose opening quote is at `start`.
    pub fn string_end(&self, start: usize) -> Parsed<usize> {
        let mut at = start + 1;
        while let Some(rest) = self.text.as_bytes().get(at..)
            && let Some(offset) = memchr::memchr3(b'"', b'\\', b'\n', rest)
        {
            match rest[offset] {
                b'"' => return Ok(at + offset + 1),
                b'\\' => at += offset + 2,
                _ => break,
            }
        }
        Err(Stop::invalid(start..start + 1, "this string is never closed"))
    }

    /// Takes a string and gives what stands between its quotes.
    pub fn string(&mut self) -> Parsed<&'t str> {
        if self.peek() != b'"' {
            return Err(self.expected("a string"));
        }
        let quoted = self.take(self.string_end(self.at)?);
        Ok(&quoted[1..quoted.len() - 1])
    }

    /// Takes a word, bare or quoted.
    pub fn keyword(&mut self) -> Parsed<&'t str> {
        match self.word() {
            "" if self.peek() == b'"' => self.string(),
            "" => Err(self.expected("a name")),
            word => Ok(word),
        }
    }

    /// Takes a number without its sign, in any notation.
    pub fn digits(&mut self) -> &'t str {
        let digits = |from| self.run(from, |byte| byte.is_ascii_digit());
        if self.rest().starts_with(b"0x") && self.byte(self.at + 2).is_ascii_hexdigit() {
            return self.take(self.run(self.at + 2, |byte| byte.is_ascii_hexdigit()));
        }
        let mut end = digits(self.at);
        if end > self.at && self.byte(end) == b'.' {
            end = digits(end + 1);
            let exponent = end + 1 + usize::from(matches!(self.byte(end + 1), b'+' | b'-'));
            if matches!(self.byte(end), b'e' | b'E') && self.byte(exponent).is_ascii_digit() {
                end = digits(exponent);
            }
        }
        self.take(end)
    }

    pub fn integer(&mut self) -> Parsed<i64> {
        let start = self.at;
        let negative = self.eat("-");
        let magnitude = i128::from(magnitude(self.digits()).unwrap_or(u64::MAX));
        i64::try_from(if negative { -magnitude } else { magnitude })
            .map_err(|_| Stop::Expected(start, "an integer of at most 64 bits"))
    }
}

/// The value of decimal or hexadecimal digits.
pub fn magnitude(digits: &str) -> Option<u64> {
    match digits.strip_prefix("0x") {
        Some(hex) => u64::from_str_radix(hex, 16).ok(),
        None => digits.parse().ok(),
    }
}
