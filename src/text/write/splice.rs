//! Turns the changes to functions into splices of the text that they were read from.
//!
//! Invariant: a byte changes only if it belongs to a dropped op or names a value that changed.

use super::fresh::{Fresh, Taken};
use super::layout::{self, Gap};
use super::printer::{Application, Named, Printer};
use crate::ir::{Block, BlockId, Function, Operation, OperationId, Span, Type, ValueId};
use crate::text::syntax::Cursor;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::borrow::Cow;
use std::ops::Range;

/// `text`, which `functions` were read from, with the changes that were made to them.
///
/// Ops that no block lists any more are deleted, listed ops without a span are printed, and uses
/// of replaced values are renamed. The functions must be in text order; some may be left out.
///
/// # Panics
/// If the functions were read from another text, or a new op has an operand of unknown type.
pub fn write(text: &str, functions: &[Function]) -> String {
    let spans: Vec<Span> = functions.iter().map(|function| function.span).collect();
    let file = File::new(text, 0..text.len(), &spans);
    let rewritten: Vec<_> = functions.iter().map(|function| file.rewrite(function)).collect();
    assemble(text, spans.into_iter().zip(rewritten.iter().map(|it| &**it)))
}

/// `text` with each span, in text order, replaced.
pub fn assemble<'t>(text: &'t str, parts: impl Iterator<Item = (Span, &'t str)>) -> String {
    let mut done = 0;
    let with_gap = |(span, part): (Span, _)| {
        [&text[std::mem::replace(&mut done, span.end as usize)..span.start as usize], part]
    };
    let mut all: Vec<&str> = parts.flat_map(with_gap).collect();
    all.push(&text[done..]);
    all.concat()
}

/// What the writing of a function has to know of the text around it.
pub struct File<'t> {
    text: &'t str,
    /// The names outside the functions.
    around: Taken,
    ending: &'static str,
}

/// New ops that stand together.
struct Run<'t> {
    block: BlockId,
    ops: &'t [OperationId],
    gap: Gap<'t>,
    /// The text between the kept ops on either side.
    slot: Range<u32>,
}

/// Replaces some bytes of the text by some of the printer's output.
struct Splice {
    old: Range<usize>,
    new: Range<usize>,
}

impl<'t> File<'t> {
    /// For the piece of `text` that has these functions.
    pub fn new(text: &'t str, piece: Range<usize>, functions: &[Span]) -> Self {
        let ends = std::iter::once(piece.start).chain(functions.iter().map(|it| it.end as usize));
        let starts = functions.iter().map(|it| it.start as usize).chain([piece.end]);
        let between = ends.zip(starts).map(|(end, start)| &text[end..start]);
        File { text, around: Taken::in_texts(between), ending: layout::line_ending(&text[piece]) }
    }

    /// The text of a function with its changes.
    pub fn rewrite(&self, function: &Function) -> Cow<'t, str> {
        let original = &self.text[function.span.range()];
        let (runs, dropped) = changes(self.text, function);
        if runs.is_empty()
            && dropped.is_empty()
            && function.values.iter().all(|value| value.replacement.is_none())
        {
            return original.into();
        }
        let taken = Taken::in_texts([original]);
        let mut editor = Editor {
            file: self,
            function,
            printer: Printer::new(function.version, Fresh::new([&self.around, &taken])),
            renamed: FxHashMap::default(),
            splices: Vec::new(),
        };
        editor.name_results(&runs);
        editor.name_affine_operands();
        runs.iter().for_each(|run| editor.insert(run));
        let deletions = layout::deletions(self.text, &dropped);
        editor.patch_uses(&deletions);
        editor.splices.extend(deletions.into_iter().map(|old| Splice { old, new: 0..0 }));
        editor.finish().into()
    }
}

/// The new ops of a function, and the spans of its dropped ones in text order.
fn changes<'t>(text: &'t str, function: &'t Function) -> (Vec<Run<'t>>, Vec<Span>) {
    let mut runs = Vec::new();
    let mut is_listed = vec![false; function.operations.len()];
    for (index, Block { operations, parent, label, .. }) in function.blocks.iter().enumerate() {
        if parent.is_some_and(|parent| !is_listed[parent.index()]) {
            continue;
        }
        let block = BlockId(index as u32);
        let (mut first_new, mut last_kept) = (0, None);
        let slot = |last_kept: Option<Span>, end| last_kept.unwrap_or(*label).end..end;
        for (position, &op) in operations.iter().enumerate() {
            is_listed[op.index()] = true;
            let Some(span) = function[op].span else { continue };
            if let ops @ [_, ..] = &operations[first_new..position] {
                runs.push(Run {
                    block,
                    ops,
                    gap: layout::before(text, span),
                    slot: slot(last_kept, span.start),
                });
            }
            (first_new, last_kept) = (position + 1, Some(span));
        }
        if let ops @ [_, ..] = &operations[first_new..] {
            let gap = last_kept
                .map_or_else(|| layout::at_start(text, *label), |span| layout::after(text, span));
            runs.push(Run { block, ops, gap, slot: slot(last_kept, function.span.end) });
        }
    }
    let unlisted = function.operations.iter().zip(is_listed).filter(|(_, is_listed)| !is_listed);
    let mut dropped: Vec<Span> = unlisted.filter_map(|(op, _)| op.span).collect();
    dropped.extend(&function.erased);
    dropped.sort_by_key(|span| span.start);
    (runs, dropped)
}

struct Editor<'a> {
    file: &'a File<'a>,
    function: &'a Function,
    printer: Printer<'a>,
    /// The values that do not go by the name they had in the text.
    renamed: FxHashMap<ValueId, String>,
    splices: Vec<Splice>,
}

impl<'a> Editor<'a> {
    /// Gives a fresh name to each result of a new op that cannot keep an old one.
    fn name_results(&mut self, runs: &[Run]) {
        let (function, text) = (self.function, self.file.text);
        // Only with several blocks can a name be defined twice.
        let mut is_reused = FxHashMap::<&str, bool>::default();
        if function.blocks.len() > 1 && !runs.is_empty() {
            for value in &function.values {
                is_reused
                    .entry(&text[value.name.range()])
                    .and_modify(|twice| *twice = true)
                    .or_default();
            }
        }
        for run in runs {
            for &result in run.ops.iter().flat_map(|&op| &function[op].results) {
                let value = &function[result];
                let name = &text[value.name.range()];
                // A name that moves could become visible in a region that has its own.
                let moves = value.block != run.block || !run.slot.contains(&value.name.start);
                if name.is_empty()
                    || value.member.is_some()
                    || moves && is_reused.get(name) == Some(&true)
                {
                    self.renamed.insert(result, self.printer.fresh.name());
                }
            }
        }
    }

    /// MLIR cannot parse `%r#1` twice in an affine subscript, so such a value gets a plain name.
    fn name_affine_operands(&mut self) {
        let function = self.function;
        let replaced = function.values.iter().filter_map(|value| value.replacement);
        let members: FxHashSet<_> =
            replaced.filter(|&value| function[value].member.is_some()).collect();
        let is_affine =
            |op: &&Operation| op.opaque().is_some_and(|op| op.name.starts_with("affine."));
        for op in function.operations.iter().filter(|op| !members.is_empty() && is_affine(op)) {
            for value in op.operands.iter().map(|&value| function.resolve(value)) {
                if members.contains(&value) && !self.renamed.contains_key(&value) {
                    self.rename_kept(value);
                }
            }
        }
    }

    fn name(&mut self, value: ValueId) -> Cow<'a, str> {
        if let Some(name) = self.renamed.get(&value) {
            return name.clone().into();
        }
        let (function, text) = (self.function, self.file.text);
        match (&text[function[value].name.range()], function[value].member) {
            ("", _) => {
                self.rename_kept(value);
                self.renamed[&value].clone().into()
            }
            (name, Some(member)) => format!("{name}#{member}").into(),
            (name, None) => name.into(),
        }
    }

    /// Gives a fresh name to each result of the kept op that defines `value`.
    fn rename_kept(&mut self, value: ValueId) {
        let (function, text) = (self.function, self.file.text);
        let definition = &function[function[value].definition.expect("arguments have plain names")];
        let at = definition.span.expect("a used value's op is listed").start as usize;
        let names: Vec<String> =
            definition.results.iter().map(|_| self.printer.fresh.name()).collect();
        let mut head = Cursor::new(text, at);
        if head.peek() == b'%' {
            while !head.eat("=") {
                head.bump();
            }
        }
        // The first byte of the op's name goes along, so that new ops before it stay before it.
        let start = self.printer.out.len();
        self.printer.results(&names);
        self.printer.out += &text[head.at..=head.at];
        self.splices.push(Splice { old: at..head.at + 1, new: start..self.printer.out.len() });
        self.renamed.extend(definition.results.iter().copied().zip(names));
    }

    fn insert(&mut self, run: &Run) {
        let function = self.function;
        self.printer.line_break.clear();
        match run.gap.indent {
            Some(indent) => self.printer.line_break.extend([self.file.ending, indent]),
            None => self.printer.line_break.push(' '),
        }
        for &op in run.ops {
            let op = &function[op];
            let results: SmallVec<[_; 2]> =
                op.results.iter().map(|&value| self.name(value)).collect();
            let values = op.operands.iter().map(|&value| function.resolve(value));
            let names: SmallVec<[_; 4]> = values.clone().map(|value| self.name(value)).collect();
            let ty = |(resolved, &stated): (ValueId, &ValueId)| -> &Type {
                function[resolved]
                    .ty
                    .as_ref()
                    .or(function[stated].ty.as_ref())
                    .expect("operands of new ops have types")
            };
            let types = values.zip(&op.operands).map(ty);
            let operands: SmallVec<[Named; 4]> =
                names.iter().map(|name| &**name).zip(types).collect();

            let printer = &mut self.printer;
            let start = printer.out.len();
            if !run.gap.leads {
                printer.new_line();
            }
            printer.generic = op.generic;
            printer.results(&results);
            printer.op(Application {
                operator: op.operator().expect("new ops are modelled"),
                operands: &operands,
            });
            if op.location.start < op.location.end {
                printer.out.extend([" ", &self.file.text[op.location.range()]]);
            }
            if run.gap.leads {
                printer.new_line();
            }
            self.splices
                .push(Splice { old: run.gap.at..run.gap.at, new: start..printer.out.len() });
        }
    }

    fn patch_uses(&mut self, deletions: &[Range<usize>]) {
        let mut deletions = deletions.iter().peekable();
        for used in &self.function.uses {
            let old = used.span.range();
            while deletions.next_if(|deleted| deleted.end <= old.start).is_some() {}
            if deletions.peek().is_some_and(|deleted| deleted.start <= old.start) {
                continue;
            }
            let value = self.function.resolve(used.value);
            if value != used.value || self.renamed.contains_key(&value) {
                let name = self.name(value);
                let start = self.printer.out.len();
                self.printer.out += &name;
                self.splices.push(Splice { old, new: start..self.printer.out.len() });
            }
        }
    }

    fn finish(mut self) -> String {
        let (text, whole) = (self.file.text, self.function.span.range());
        self.splices.sort_by_key(|splice| (splice.old.start, splice.old.end));
        let mut out = String::with_capacity(whole.len() + self.printer.out.len());
        let mut done = whole.start;
        for Splice { old, new } in self.splices {
            out += &text[done..old.start.max(done)];
            out += &self.printer.out[new];
            done = done.max(old.end);
        }
        out + &text[done..whole.end]
    }
}
