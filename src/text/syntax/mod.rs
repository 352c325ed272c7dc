//! The parts of MLIR's grammar that are the same in every op: tokens, types, maps and literals.

mod affine;
mod cursor;
mod literal;
mod skip;
mod types;

pub(super) use cursor::{Cursor, Name, Parsed, Stop, span};
pub use literal::{parse_literal, print_literal};

use super::MAX_NESTING;
use super::versions::Signs;
use crate::Error;
use crate::ir::{AffineMap, Type};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::ops::{Deref, DerefMut, Range};
use std::sync::Arc;

/// Where the value of each `#name` and `!name` stands. It is parsed only when it is used.
pub(super) type Aliases<'t> = FxHashMap<&'t str, Range<usize>>;

/// A cursor that knows the file's aliases and remembers the types and maps that it has read.
pub(super) struct Parser<'t> {
    pub cursor: Cursor<'t>,
    aliases: &'t Aliases<'t>,
    /// The keys are copies, as the text that they came from soon leaves the CPU's cache.
    types: FxHashMap<SmallVec<[u8; 32]>, (Type, Signs)>,
    maps: FxHashMap<&'t str, Arc<AffineMap>>,
    depth: usize,
}

impl<'t> Parser<'t> {
    pub fn new(cursor: Cursor<'t>, aliases: &'t Aliases<'t>) -> Self {
        Parser {
            cursor,
            aliases,
            types: FxHashMap::default(),
            maps: FxHashMap::default(),
            depth: 0,
        }
    }

    /// Parses one level deeper in a type or an attribute.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_NESTING {
            return Err(self.too_deep("types and attributes"));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// Parses what stands here or, if that is an alias, what it stands for.
    pub fn unaliased<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let mut resume = None;
        for _ in 0..MAX_NESTING {
            let Some(definition) = self.alias()? else {
                let parsed = parse(self)?;
                if let Some(resume) = resume {
                    self.cursor = Cursor { signs: self.signs, ..resume };
                }
                return Ok(parsed);
            };
            resume.get_or_insert(self.cursor);
            self.jump(definition);
        }
        Err(self.too_deep("aliases"))
    }

    /// Takes an alias, if one stands here, and gives the start of its value.
    fn alias(&mut self) -> Parsed<Option<usize>> {
        if !matches!(self.peek(), b'#' | b'!') {
            return Ok(None);
        }
        let mut ahead = self.cursor;
        let name = ahead.sigil_name()?;
        if name.contains('.') || ahead.touches(b'<') {
            return Ok(None);
        }
        match self.aliases.get(name).filter(|value| value.end <= self.at) {
            Some(value) => {
                self.cursor = ahead;
                Ok(Some(value.start))
            }
            None => Err(Stop::invalid(self.at..ahead.end, format!("undefined alias `{name}`"))),
        }
    }

    /// The text of an attribute, on one line.
    pub fn attribute_text(&mut self) -> Parsed<String> {
        self.unaliased(|parser| {
            let start = parser.at;
            parser.skip_attribute()?;
            Ok(parser.one_line(start))
        })
    }

    /// Calls `item` for each item of a list, from after its opening bracket through `close`.
    pub fn items(
        &mut self,
        close: &'static str,
        mut item: impl FnMut(&mut Self) -> Parsed<()>,
    ) -> Parsed<()> {
        let mut more = !self.sees(close);
        while more {
            item(self)?;
            more = self.eat(",");
        }
        self.expect(close)
    }
}

impl<'t> Deref for Parser<'t> {
    type Target = Cursor<'t>;

    fn deref(&self) -> &Cursor<'t> {
        &self.cursor
    }
}

impl DerefMut for Parser<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.cursor
    }
}

/// Reads one type, such as `vector<2x[4]xf32>`.
pub fn parse_type(text: &str) -> Result<Type, Error> {
    parse_whole(text, |parser| parser.ty())
}

/// Reads one `affine_map<…>`.
pub fn parse_map(text: &str) -> Result<AffineMap, Error> {
    parse_whole(text, |parser| parser.map()).map(Arc::unwrap_or_clone)
}

fn parse_whole<T>(text: &str, parse: impl FnOnce(&mut Parser) -> Parsed<T>) -> Result<T, Error> {
    let aliases = Aliases::default();
    let mut parser = Parser::new(Cursor::new(text, 0), &aliases);
    let parsed = parse(&mut parser).and_then(|parsed| match parser.is_done() {
        true => Ok(parsed),
        false => Err(parser.expected("nothing more")),
    });
    parsed.map_err(|stop| stop.into_error(text))
}
