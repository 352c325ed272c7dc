//! The first pass: finds a file's aliases and functions, and passes over everything else.

use super::dialects::{is_function, versions};
use super::tail::{Head, Piece, Tail};
use crate::ir::{Span, Version};
use crate::text::MAX_NESTING;
use crate::text::syntax::{Aliases, Cursor, Parsed, Stop, span};
use crate::text::versions::Versions;
use memchr::memmem;
use smallvec::SmallVec;

/// Where a function stands.
pub struct Site<'t> {
    pub name: &'t str,
    pub span: Span,
    /// The `{` of its body.
    pub body: usize,
    pub headers: SmallVec<[Span; 2]>,
}

/// An op that has a region.
struct Holder {
    span: Span,
    /// From the first region's `{` to the last one's `}`.
    regions: Span,
    parent: Option<usize>,
    is_function: bool,
    generic: bool,
}

pub struct Outline<'t> {
    pub cursor: Cursor<'t>,
    pub aliases: Aliases<'t>,
    holders: Vec<Holder>,
}

impl<'t> Outline<'t> {
    pub fn new(cursor: Cursor<'t>) -> Self {
        Outline { cursor, aliases: Aliases::default(), holders: Vec::new() }
    }

    pub fn read(&mut self) -> Parsed<()> {
        while !self.cursor.is_done() {
            match self.cursor.peek() {
                b'#' | b'!' => self.alias()?,
                b'{' if self.cursor.sees("{-#") => self.cursor.skip_brackets()?,
                _ => self.op(None, 0)?,
            }
        }
        Ok(())
    }

    /// The functions that were found, even if reading failed.
    pub fn sites(&self) -> Vec<Site<'t>> {
        let site = |function: &Holder| {
            let around =
                std::iter::successors(Some(function), |inner| Some(&self.holders[inner.parent?]));
            let headers = around.flat_map(Holder::headers).collect();
            Site {
                name: self.name(function),
                span: function.span,
                body: function.regions.start as usize,
                headers,
            }
        };
        self.holders.iter().filter(|holder| holder.is_function).map(site).collect()
    }

    fn name(&self, function: &Holder) -> &'t str {
        let text = self.cursor.text;
        let name = |header: Span| {
            let find =
                |needle: &str| memmem::find(text[header.range()].as_bytes(), needle.as_bytes());
            let start = header.start as usize;
            if !function.generic {
                return Cursor::new(text, start + text[header.range()].find('@')?).symbol().ok();
            }
            let mut cursor = Cursor::new(text, start + find("sym_name")?);
            cursor.word();
            cursor.expect("=").and_then(|()| cursor.string()).ok()
        };
        function.headers().find_map(name).unwrap_or_default()
    }

    fn alias(&mut self) -> Parsed<()> {
        let cursor = &mut self.cursor;
        let at = cursor.at;
        let name = cursor.sigil_name()?;
        cursor.expect("=")?;
        let start = cursor.at;
        if name.starts_with('#') {
            cursor.skip_attribute()?
        } else {
            cursor.skip_type()?
        }
        match self.aliases.insert(name, start..cursor.end) {
            Some(first) => {
                self.aliases.insert(name, first);
                Err(Stop::invalid(at..at + name.len(), format!("`{name}` is defined twice")))
            }
            None => Ok(()),
        }
    }

    fn op(&mut self, parent: Option<usize>, depth: usize) -> Parsed<()> {
        let head = Head::read(&mut self.cursor)?;
        if parent.is_none() {
            head.require_dialect()?;
        }
        self.cursor.signs.note(versions(head.name));
        let is_function = is_function(head.name);
        let mut tail = Tail::new(&head, &self.cursor);
        let mut holder = None;
        loop {
            match tail.next(&mut self.cursor)? {
                Piece::Value(_) | Piece::Successor(_) => continue,
                Piece::End => break,
                Piece::Region => {}
            }
            let index = *holder.get_or_insert_with(|| {
                let end = self.cursor.text.len();
                let (span, regions) = (span(head.start..end), span(self.cursor.at..end));
                self.holders.push(Holder {
                    span,
                    regions,
                    parent,
                    is_function,
                    generic: head.generic,
                });
                self.holders.len() - 1
            });
            if is_function {
                self.cursor.skip_brackets()?
            } else {
                self.region(index, depth + 1)?
            }
            self.holders[index].regions.end = self.cursor.end as u32;
        }
        if let Some(holder) = holder.map(|index| &mut self.holders[index]) {
            holder.span.end = self.cursor.end as u32;
            if is_function && head.generic {
                let before = &self.cursor.text[head.start..holder.regions.start as usize];
                self.cursor.signs.note(match before.contains("<{") {
                    true => Versions::since(Version::V19),
                    false => Versions::until(Version::V15),
                });
            }
        }
        Ok(())
    }

    fn region(&mut self, holder: usize, depth: usize) -> Parsed<()> {
        if depth > MAX_NESTING {
            return Err(self.cursor.too_deep("regions"));
        }
        self.cursor.bump();
        while !self.cursor.is_done() && !self.cursor.sees("}") {
            if self.cursor.peek() == b'^' {
                self.cursor.sigil_name()?;
                if self.cursor.sees("(") {
                    self.cursor.skip_brackets()?;
                }
                self.cursor.expect(":")?;
            } else {
                self.op(Some(holder), depth)?;
            }
        }
        self.cursor.expect("}")
    }
}

impl Holder {
    /// The text before the regions and, in generic form, the text after them.
    fn headers(&self) -> impl Iterator<Item = Span> + use<> {
        let before = Span { start: self.span.start, end: self.regions.start };
        let after = Span { start: self.regions.end, end: self.span.end };
        std::iter::once(before).chain(self.generic.then_some(after))
    }
}
