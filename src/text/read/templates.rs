//! Remembers modelled ops by their text, less the names of their values.
//!
//! Compiler output repeats a few lines with other names over and over. A line that was seen before
//! is neither parsed nor checked again, and all its copies share one operator.
//!
//! Invariant: a template gives exactly what parsing the line would.

use super::sheet::Sheet;
use super::tail::Head;
use crate::ir::{Op, Operator, Type};
use crate::text::syntax::{Cursor, Name};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// Longer lines are not looked at, so that many ops on one line take linear time.
const MAX_LINE: usize = 1024;

/// The table starts afresh at this size, which bounds its memory when the text never repeats.
const MAX_TEMPLATES: usize = 100_000;

/// A checked op.
pub struct Template {
    pub operator: Operator,
    /// In field order: which of the line's names each operand is, and its type.
    pub operands: SmallVec<[(usize, Type); 2]>,
}

#[derive(Default)]
pub struct Templates<'t> {
    known: FxHashMap<Box<[u8]>, Template>,
    /// The current line from the op's name on, without names and location; empty if it is unfit.
    key: Vec<u8>,
    /// The names that were taken out of it.
    pub names: Vec<Name<'t>>,
    /// Where it ends.
    pub end: usize,
}

impl<'t> Templates<'t> {
    /// Makes the line of `head` the current one.
    pub fn scan(&mut self, head: &Head, cursor: Cursor<'t>) {
        if self.try_scan(head.name_start, cursor).is_none() {
            self.key.clear();
        }
    }

    fn try_scan(&mut self, start: usize, mut cursor: Cursor<'t>) -> Option<()> {
        self.key.clear();
        self.names.clear();
        let bytes = cursor.text.as_bytes();
        let window = &bytes[start..bytes.len().min(start + MAX_LINE)];
        let mut line = window[..memchr::memchr(b'\n', window)?].trim_ascii_end();
        if line.ends_with(b")") {
            line = &line[..line.windows(5).position(|five| five == b" loc(").unwrap_or(line.len())];
        }
        self.end = start + line.len();
        let mut done = start;
        for at in memchr::memchr_iter(b'%', line).map(|offset| start + offset) {
            self.key.extend_from_slice(bytes.get(done..=at)?);
            cursor.at = at;
            self.names.push(cursor.name().ok()?);
            done = cursor.end;
        }
        self.key.extend_from_slice(bytes.get(done..self.end)?);
        // Punctuation on the next line could continue the op.
        cursor.jump(self.end);
        (cursor.sees_word() || b"%\"}^".contains(&cursor.peek())).then_some(())
    }

    /// The template for the current line.
    pub fn get(&self) -> Option<&Template> {
        self.known.get(&self.key[..])
    }

    /// Keeps the op that was read up to `end`, if it is just the current line.
    pub fn remember(&mut self, operator: &Operator, sheet: &mut Sheet, end: usize) {
        // The text of these ops does not say all about them.
        let needs_context = matches!(sheet.op(), Op::Alloc | Op::Alloca | Op::AssumeAlignment);
        if self.key.is_empty()
            || end != self.end
            || self.names.len() != sheet.operands.len()
            || needs_context
        {
            return;
        }
        let operands = sheet.operands.drain(..).map(|operand| {
            let position =
                self.names.binary_search_by_key(&operand.name.span.start, |name| name.span.start);
            position.ok().zip(operand.ty)
        });
        if let Some(operands) = operands.collect() {
            if self.known.len() == MAX_TEMPLATES {
                self.known.clear();
            }
            self.known
                .insert(self.key[..].into(), Template { operator: operator.clone(), operands });
        }
    }
}
