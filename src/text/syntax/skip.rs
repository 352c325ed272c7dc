//! Passes over types, attributes and whole regions without understanding them.
//!
//! Nothing here recurses, so any depth of nesting is safe.

use super::{Cursor, Parsed, Stop, span};
use crate::ir::{Span, Version};
use crate::text::versions::{Versions, is_from_iree};

impl<'t> Cursor<'t> {
    fn unclosed(&self, at: usize) -> Stop {
        Stop::invalid(at..at + 1, format!("this `{}` is never closed", self.byte(at) as char))
    }

    /// Passes over `<…>`, inside which only brackets and strings mean anything.
    pub fn skip_angles(&mut self) -> Parsed<()> {
        let (mut angles, mut others, mut at) = (0usize, 0usize, self.at);
        while at < self.text.len() {
            match self.byte(at) {
                b'"' => at = self.string_end(at)? - 1,
                b'(' | b'[' | b'{' => others += 1,
                b')' | b']' | b'}' if others == 0 => break,
                b')' | b']' | b'}' => others -= 1,
                b'<' if others == 0 => angles += 1,
                b'>' if others == 0 && self.byte(at - 1) != b'-' => {
                    angles -= 1;
                    if angles == 0 {
                        self.jump(at + 1);
                        return Ok(());
                    }
                }
                _ => {}
            }
            at += 1;
        }
        Err(self.unclosed(self.at))
    }

    /// Whether the `<…>` of `dense` is next, and starts with its type.
    pub fn sees_typed_elements(&self) -> bool {
        self.peek() == b'<'
            && matches!(Cursor::new(self.text, self.at + 1).word(), "tensor" | "vector" | "memref")
    }

    /// Passes over the `<…>` of `dense`, which can be huge.
    pub fn skip_elements(&mut self) -> Parsed<()> {
        let mut at = self.at + 1;
        if self.sees_typed_elements() {
            return self.skip_angles();
        }
        while let Some(offset) = memchr::memchr3(b'>', b'"', b'/', &self.text.as_bytes()[at..]) {
            at += offset;
            match self.byte(at) {
                b'"' => at = self.string_end(at)?,
                b'/' => at = self.line_end(at),
                _ => {
                    self.jump(at + 1);
                    return Ok(());
                }
            }
        }
        Err(self.unclosed(self.at))
    }

    /// Passes over `#name` or `!name` and any `<…>` that belongs to it.
    pub fn skip_dialect_item(&mut self) -> Parsed<()> {
        let name = self.sigil_name()?;
        if is_from_iree(&name[1..]) && name.contains('.') {
            self.signs.note(Versions::since(Version::V24));
        }
        if self.touches(b'<') { self.skip_angles() } else { Ok(()) }
    }

    /// Passes over the bracket that opens here, through the one that closes it.
    pub fn skip_brackets(&mut self) -> Parsed<()> {
        let start = self.at;
        let open = self.peek();
        let close = if open == b'(' { b')' } else { open + 2 };
        let bytes = self.text.as_bytes();
        let (mut depth, mut at) = (0usize, start);
        // Two searches cover the six bytes that matter; each result is kept until it is passed.
        let (mut bracket, mut other) = (start, start);
        let mut horizon = start;
        loop {
            if bracket < at {
                let found = memchr::memchr3(open, close, b'"', &bytes[at..]);
                bracket = at + found.ok_or_else(|| self.unclosed(start))?;
            }
            if other < at || other == horizon {
                horizon = bracket;
                let found = memchr::memchr3(b'/', b'#', b'!', &bytes[at..horizon]);
                other = found.map_or(horizon, |offset| at + offset);
            }
            at = other.min(bracket);
            at = match bytes[at] {
                b'"' => self.string_end(at)?,
                b'/' if self.byte(at + 1) == b'/' => self.line_end(at),
                b'#' | b'!' if self.byte(at + 1).is_ascii_alphabetic() => {
                    self.at = at;
                    self.skip_dialect_item()?;
                    self.end
                }
                byte if byte == close && depth == 1 => {
                    self.jump(at + 1);
                    return Ok(());
                }
                byte => {
                    depth = depth + usize::from(byte == open) - usize::from(byte == close);
                    at + 1
                }
            };
        }
    }

    pub fn skip_type(&mut self) -> Parsed<()> {
        if self.peek() == b'(' {
            self.skip_brackets()?;
            self.expect("->")?;
        }
        match self.peek() {
            b'(' => self.skip_brackets(),
            b'!' => self.skip_dialect_item(),
            _ if self.word().is_empty() => Err(self.expected("a type")),
            _ if self.peek() == b'<' => self.skip_angles(),
            _ => Ok(()),
        }
    }

    pub fn skip_attribute(&mut self) -> Parsed<()> {
        match self.peek() {
            b'[' | b'{' => return self.skip_brackets(),
            b'(' | b'!' => return self.skip_type(),
            b'#' => self.skip_dialect_item()?,
            b'"' => _ = self.string()?,
            b'@' => {
                self.symbol()?;
                while self.eat("::") {
                    self.symbol()?;
                }
            }
            b'-' | b'0'..=b'9' => {
                self.eat("-");
                self.digits();
            }
            _ => match (self.word(), self.peek()) {
                ("", _) => return Err(self.expected("an attribute")),
                ("loc", b'(') => self.skip_brackets()?,
                ("distinct", b'[') => {
                    self.skip_brackets()?;
                    if self.peek() == b'<' {
                        self.skip_angles()?;
                    }
                }
                ("dense", b'<') => self.skip_elements()?,
                (_, b'<') => self.skip_angles()?,
                _ => {}
            },
        }
        if self.eat(":") { self.skip_type() } else { Ok(()) }
    }

    /// Takes `loc(…)` if it is next; the span is empty if not.
    #[inline]
    pub fn location(&mut self) -> Parsed<Span> {
        let start = self.at;
        if !self.eat("loc") {
            return Ok(Span::default());
        }
        if self.peek() != b'(' {
            return Err(Stop::Token(self.at, "("));
        }
        self.skip_brackets()?;
        Ok(span(start..self.end))
    }

    /// The text from `start` through the last token, with line breaks and their comments removed.
    pub fn one_line(&self, start: usize) -> String {
        let text = &self.text[start..self.end];
        if !text.contains(['\n', '\r']) {
            return text.into();
        }
        let mut line = String::new();
        let mut tokens = Cursor::new(&self.text[..self.end], start);
        while let Some(first) = tokens.text[tokens.at..].chars().next() {
            if tokens.at > tokens.end {
                line.push(' ');
            }
            let string = (first == '"').then(|| tokens.string_end(tokens.at).ok()).flatten();
            line += tokens.take(string.unwrap_or(tokens.at + first.len_utf8()));
        }
        line
    }

    /// Takes `@name` or `@"name"` and gives the name.
    pub fn symbol(&mut self) -> Parsed<&'t str> {
        self.expect("@")?;
        self.keyword()
    }
}
