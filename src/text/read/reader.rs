//! The state in which functions are read, and the reading of one function.

use super::dialects::Purity;
use super::names::Names;
use super::outline::Site;
use super::tail::{Head, Piece, Tail};
use super::templates::Templates;
use crate::ir::{BlockId, Function, Scope, Type};
use crate::text::syntax::{Aliases, Cursor, Name, Parsed, Parser};
use crate::text::versions::Versions;
use rustc_hash::FxHashMap;

use std::mem;
use std::sync::Arc;

/// A value that an op's header binds for its region, with its type if that is stated.
pub type Binding<'t> = (Name<'t>, Option<Type>);

/// Reads functions one after the other, keeping its caches between them.
pub struct Reader<'t> {
    pub parser: Parser<'t>,
    /// Whether the file is known not to be for MLIR 15.
    pub is_after_15: bool,
    /// Whether not knowing that has left an op opaque.
    pub needs_version: bool,
    /// Taken out while it is in use.
    pub templates: Option<Box<Templates<'t>>>,
    /// What is known of each opaque op that was seen.
    pub known: FxHashMap<&'t str, (Arc<str>, Scope, Purity, Versions)>,
    pub function: Function,
    pub names: Names<'t>,
    pub place: Place,
    /// The number of allocations in the function so far.
    pub sites: i64,
}

/// Where in the function the reader is.
#[derive(Clone, Copy)]
pub struct Place {
    pub block: BlockId,
    pub block_start: usize,
    pub region_start: usize,
    pub depth: usize,
    /// Inside the region of an op that is being read as a modelled one.
    pub is_in_body: bool,
    /// Inside an opaque `vector.mask`, where ops do not have their usual meaning.
    pub is_masked: bool,
}

impl Place {
    const OUTSIDE: Place = Place {
        block: BlockId(0),
        block_start: 0,
        region_start: 0,
        depth: 0,
        is_in_body: false,
        is_masked: false,
    };
}

impl<'t> Reader<'t> {
    pub fn new(text: &'t str, aliases: &'t Aliases<'t>, is_after_15: bool) -> Self {
        Reader {
            parser: Parser::new(Cursor::new(text, text.len()), aliases),
            is_after_15,
            needs_version: false,
            templates: None,
            known: FxHashMap::default(),
            function: Function::default(),
            names: Names::default(),
            place: Place::OUTSIDE,
            sites: 0,
        }
    }

    pub fn function(&mut self, site: &Site) -> Parsed<Function> {
        // Sized for typical lines, but a huge constant must not reserve much.
        let ops = (site.span.range().len() / 64).min(1 << 12);
        self.function = Function {
            name: site.name.into(),
            span: site.span,
            headers: site.headers.clone(),
            blocks: Vec::with_capacity(1),
            operations: Vec::with_capacity(ops),
            values: Vec::with_capacity(ops + 2),
            uses: Vec::with_capacity(ops + 2),
            ..Function::default()
        };
        self.names.reset();
        (self.place, self.sites) = (Place::OUTSIDE, 0);
        self.parser.jump(site.span.start as usize);
        let arguments = self.arguments()?;
        self.parser.jump(site.body);
        self.function.body = self.region(None, Scope::Once, arguments)?;
        self.names.require_all_defined()?;
        self.freeze_nested();
        self.function.uses.sort_by_key(|used| used.span.start);
        Ok(mem::take(&mut self.function))
    }

    fn arguments(&mut self) -> Parsed<Vec<Binding<'t>>> {
        let head = Head::read(&mut self.parser)?;
        let mut tail = Tail::new(&head, &self.parser);
        let mut arguments: Vec<Binding> = Vec::new();
        while let Piece::Value(name) = tail.next(&mut self.parser)? {
            // A result that is tied to an argument repeats its name.
            if self.parser.sees(":") || head.name != "util.func" {
                self.parser.expect(":")?;
                arguments.push((name, Some(self.parser.ty()?)));
            }
        }
        Ok(arguments)
    }
}
