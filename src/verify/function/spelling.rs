//! Reduces the text of an op to what its meaning depends on.
//!
//! Value names, locations, comments and white space go, and aliases are replaced by what they
//! stand for, since two files may give one name to different things.

use crate::ir::Span;
use rustc_hash::FxHashMap;
use std::cell::OnceCell;

/// The most bytes by which aliases may lengthen one op.
const EXPANSION_LIMIT: usize = 1 << 22;

/// The text of a file.
pub struct Source<'a> {
    pub text: &'a str,
    /// Where each definition of each alias has its value, in text order.
    aliases: OnceCell<FxHashMap<String, Vec<usize>>>,
    line_ends: OnceCell<Vec<usize>>,
}

fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || "_$.".contains(c)
}

/// Cuts the next token off `text`, passing over white space and comments.
fn token<'a>(text: &mut &'a str) -> Option<&'a str> {
    *text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    while text.starts_with("//") {
        *text = text.find('\n').map_or("", |end| text[end..].trim_start());
    }
    let first = text.chars().next()?;
    let rest = &text[first.len_utf8()..];
    let run = |is_part: &dyn Fn(char) -> bool| rest.find(|c| !is_part(c)).unwrap_or(rest.len());
    let length = match first {
        '"' => {
            let mut escaped = false;
            let closes = |c: char| {
                let closes = c == '"' && !escaped;
                escaped = c == '\\' && !escaped;
                closes
            };
            rest.find(closes).map_or(rest.len(), |end| end + 1)
        }
        '%' | '^' => run(&|c| is_name_part(c) || c == '-' || c == '#'),
        '-' => usize::from(rest.starts_with('>')),
        '<' => usize::from(rest.starts_with('=')),
        _ if is_name_part(first) || "#!@".contains(first) => run(&is_name_part),
        _ => 0,
    };
    let (token, rest) = text.split_at(first.len_utf8() + length);
    *text = rest;
    Some(token)
}

/// Cuts tokens off `text` until all brackets are closed and `is_done` accepts what is left.
fn skip_balanced(text: &mut &str, is_done: impl Fn(&str) -> bool) {
    let mut open = Vec::new();
    while let Some(token) = token(text) {
        match token {
            "(" | "[" | "{" | "<" => open.push(token),
            // Inside other brackets, `>` may be a comparison.
            ">" if open.last() != Some(&"<") => {}
            ")" | "]" | "}" | ">" => _ = open.pop(),
            _ => {}
        }
        if open.is_empty() && is_done(text) {
            break;
        }
    }
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Self {
        Source { text, aliases: OnceCell::new(), line_ends: OnceCell::new() }
    }

    pub fn line(&self, span: Span) -> usize {
        let ends = self
            .line_ends
            .get_or_init(|| memchr::memchr_iter(b'\n', self.text.as_bytes()).collect());
        ends.partition_point(|&end| end < span.start as usize) + 1
    }

    /// What `name` stands for at `place`.
    fn alias(&self, name: &str, place: usize) -> Option<&'a str> {
        let aliases = self.aliases.get_or_init(|| {
            let (mut aliases, mut rest, mut previous) =
                (FxHashMap::<_, Vec<_>>::default(), self.text, "");
            while let Some(token) = token(&mut rest) {
                if token == "=" && previous.starts_with(['#', '!']) {
                    aliases
                        .entry(previous.to_string())
                        .or_default()
                        .push(self.text.len() - rest.len());
                }
                previous = token;
            }
            aliases
        });
        let starts = aliases.get(name)?;
        let start = starts[starts.partition_point(|&start| start < place).checked_sub(1)?];
        let mut rest = &self.text[start..];
        skip_balanced(&mut rest, |mut rest| {
            let ends_line = rest.trim_start_matches([' ', '\t']).starts_with(['\r', '\n', '/']);
            ends_line && !matches!(token(&mut rest), Some(":" | "->" | "<"))
        });
        Some(&self.text[start..self.text.len() - rest.len()])
    }

    /// The tokens of an op, without its result names and the `holes`, which are in text order.
    /// `successor` numbers the labels that it jumps to. There are none if aliases make it too long.
    pub fn canonical(
        &self,
        op: Span,
        holes: impl Iterator<Item = Span>,
        successor: impl Fn(&str) -> Option<usize>,
    ) -> Option<String> {
        let (mut pieces, mut start) = (Vec::new(), op.start as usize);
        for hole in holes.filter(|hole| hole.start < hole.end) {
            pieces.push(self.text.get(start..hole.start as usize)?);
            start = hole.end as usize;
        }
        pieces.push(self.text.get(start..op.end as usize)?);
        if pieces[0].starts_with('%') {
            while token(&mut pieces[0])? != "=" {}
        }
        pieces.reverse();
        let (mut canonical, mut budget) = (String::new(), EXPANSION_LIMIT);
        while let Some(piece) = pieces.last_mut() {
            let Some(token) = token(piece) else {
                pieces.pop();
                continue;
            };
            if token.starts_with(['#', '!'])
                && let Some(value) = self.alias(token, op.start as usize)
            {
                budget = budget.checked_sub(value.len())?;
                pieces.push(value);
                continue;
            }
            match token.as_bytes()[0] {
                b'%' => canonical.push('%'),
                b'^' if token.len() > 1 => canonical += &format!("^{}", successor(&token[1..])?),
                _ if token == "loc" && piece.trim_start().starts_with('(') => {
                    skip_balanced(piece, |_| true);
                    continue;
                }
                _ => canonical += token,
            }
            canonical.push(' ');
        }
        Some(canonical)
    }
}
