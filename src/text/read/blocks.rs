//! Reads regions, their blocks and their ops.

use super::flow::irregular_blocks;
use super::llvm;
use super::reader::{Binding, Place, Reader};
use super::tail::Head;
use super::templates::Templates;
use crate::ir::{
    Block, BlockId, Op, Operation, OperationId, OperationKind, Operator, Scope, Span, ValueId,
};
use crate::text::MAX_NESTING;
use crate::text::spelling::{Spelling, result_types};
use crate::text::syntax::{Parsed, Stop, span};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// A block and a label that one of its ops may jump to.
pub type Jump<'t> = (BlockId, &'t str);

impl<'t> Reader<'t> {
    /// Reads `{…}`. The entry block's arguments are `bound`, or else follow its label.
    pub fn region(
        &mut self,
        parent: Option<OperationId>,
        scope: Scope,
        bound: Vec<Binding<'t>>,
    ) -> Parsed<Vec<BlockId>> {
        if self.place.depth == MAX_NESTING {
            return Err(self.parser.too_deep("regions"));
        }
        let (outer, mark) = (self.place, self.names.open());
        self.place = Place { region_start: self.parser.at, depth: outer.depth + 1, ..outer };
        self.parser.expect("{")?;
        let mut blocks = vec![self.start_block(parent, scope, bound)?];
        let mut jumps = Vec::new();
        while !self.parser.is_done() && self.parser.peek() != b'}' {
            if self.parser.peek() == b'^' {
                blocks.push(self.start_block(parent, scope, Vec::new())?);
                continue;
            }
            let operation = self.operation(&mut jumps)?;
            self.function[self.place.block].operations.push(operation);
        }
        self.parser.expect("}")?;
        if blocks.len() > 1 || !jumps.is_empty() {
            self.freeze_irregular(&blocks, &jumps)?;
        }
        self.names.close(mark);
        self.place = outer;
        Ok(blocks)
    }

    fn start_block(
        &mut self,
        parent: Option<OperationId>,
        scope: Scope,
        mut bound: Vec<Binding<'t>>,
    ) -> Parsed<BlockId> {
        // An absent label is an empty span after the `{`, which tells the writer where the block is.
        let start = self.parser.end;
        let label = self.label(&mut bound)?.unwrap_or(span(start..start));
        let block = Block { label, arguments: Vec::new(), operations: Vec::new(), parent, scope };
        let block = self.function.add_block(block);
        (self.place.block, self.place.block_start) = (block, start);
        self.function[block].arguments = self.define_arguments(&bound)?;
        Ok(block)
    }

    pub fn define_arguments(&mut self, bound: &[Binding<'t>]) -> Parsed<Vec<ValueId>> {
        bound.iter().map(|(name, ty)| self.define(*name, None, ty.as_ref(), None)).collect()
    }

    /// Reads `^label(arguments):` if it is next.
    pub fn label(&mut self, arguments: &mut Vec<Binding<'t>>) -> Parsed<Option<Span>> {
        let parser = &mut self.parser;
        if parser.peek() != b'^' {
            return Ok(None);
        }
        let start = parser.at + 1;
        parser.sigil_name()?;
        let label = span(start..parser.end);
        if parser.eat("(") {
            parser.items(")", |parser| {
                let name = parser.name()?;
                parser.expect(":")?;
                arguments.push((name, Some(parser.ty()?)));
                parser.location().map(drop)
            })?;
        }
        parser.expect(":")?;
        Ok(Some(label))
    }

    fn operation(&mut self, jumps: &mut Vec<Jump<'t>>) -> Parsed<OperationId> {
        let head = Head::read(&mut self.parser)?;
        let (start, uses) = (self.parser.cursor, self.function.uses.len());
        let outcome = match self.picks_from_one(&head) {
            true => self.modelled(&Head {
                name: Op::AffineApply.name(),
                results: head.results.clone(),
                ..head
            }),
            false => self.modelled(&head),
        };
        match outcome {
            Err(Stop::Inexpressible) => {
                self.parser.cursor = start;
                self.function.uses.truncate(uses);
                self.opaque(&head, jumps)
            }
            outcome => outcome,
        }
    }

    /// Whether the op is the least or the greatest of one term, and so an `affine.apply`. That is
    /// stricter about its symbols, so there must be none.
    fn picks_from_one(&mut self, head: &Head) -> bool {
        let start = self.parser.cursor;
        let is_one = matches!(head.name, "affine.min" | "affine.max")
            && !head.generic
            && self.parser.map().is_ok_and(|map| map.results.len() == 1 && map.symbols == 0);
        self.parser.cursor = start;
        is_one
    }

    fn modelled(&mut self, head: &Head<'t>) -> Parsed<OperationId> {
        let (operator, operands) = match head.name {
            _ if self.place.is_masked => return Err(Stop::Inexpressible),
            llvm::CONSTANT if !head.generic => {
                (llvm::constant(&mut self.parser).ok_or(Stop::Inexpressible)?, SmallVec::new())
            }
            name if Spelling::named(name).is_empty() => return Err(Stop::Inexpressible),
            _ => {
                let mut templates = self.templates.take().unwrap_or_default();
                let found = self.operator_and_operands(head, &mut templates);
                self.templates = Some(templates);
                found?
            }
        };
        let location = self.parser.location()?;
        let id = OperationId(self.function.operations.len() as u32);
        let results = self.define_results(head, Some(result_types(&operator)), Some(id))?;
        Ok(self.function.add_operation(Operation {
            kind: OperationKind::Modelled(operator),
            operands,
            results,
            span: Some(span(head.start..self.parser.end)),
            location,
            generic: head.generic,
        }))
    }

    fn operator_and_operands(
        &mut self,
        head: &Head<'t>,
        templates: &mut Templates<'t>,
    ) -> Parsed<(Operator, SmallVec<[ValueId; 4]>)> {
        templates.scan(head, self.parser.cursor);
        let Some(template) = templates.get() else {
            let mut sheet = self.sheet(head)?;
            let (operator, operands) = self.complete(&mut sheet, head)?;
            templates.remember(&operator, &mut sheet, self.parser.end);
            return Ok((operator, operands));
        };
        self.parser.jump(templates.end);
        let mut operands = SmallVec::new();
        for (position, ty) in &template.operands {
            operands.push(self.typed_use(templates.names[*position], ty)?);
        }
        Ok((template.operator.clone(), operands))
    }

    fn freeze_irregular(&mut self, blocks: &[BlockId], jumps: &[Jump]) -> Parsed<()> {
        let text = self.parser.text;
        let mut positions = FxHashMap::default();
        for (position, &block) in blocks.iter().enumerate() {
            let label = self.function[block].label.range();
            if positions.insert(&text[label.clone()], position).is_some() {
                return Err(Stop::invalid(
                    label.clone(),
                    format!("`^{}` is defined twice", &text[label]),
                ));
            }
        }
        let mut successors = vec![Vec::new(); blocks.len()];
        for &(block, label) in jumps {
            let Some(&target) = positions.get(&label[1..]) else {
                let at = label.as_ptr().addr() - text.as_ptr().addr();
                return Err(Stop::invalid(
                    at..at + label.len(),
                    format!("undefined block `{label}`"),
                ));
            };
            successors[blocks.partition_point(|&earlier| earlier < block)].push(target);
        }
        for position in irregular_blocks(&successors) {
            self.function[blocks[position]].scope = Scope::Frozen;
        }
        Ok(())
    }

    /// Freezes every block that lies inside a restricted one.
    pub fn freeze_nested(&mut self) {
        let function = &mut self.function;
        for index in 0..function.blocks.len() {
            let block = &function.blocks[index];
            if matches!(block.scope, Scope::Frozen | Scope::Parallel) {
                let inner: Vec<_> =
                    block.operations.iter().flat_map(|&op| function[op].blocks()).collect();
                inner.into_iter().for_each(|block| function[block].scope = Scope::Frozen);
            }
        }
    }
}
