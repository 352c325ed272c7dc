//! Reads the regions of modelled ops: the body of a pad, a generate or a linalg op, and a mask's.
//!
//! Invariant: such a region holds no op with a region. So when it turns out to be inexpressible
//! and is read again as opaque, no text is read more than twice.

use super::dialects::is_yield;
use super::reader::{Place, Reader};
use super::sheet::{Operand, Sheet};
use super::tail::Head;
use crate::ir::{Attr, Effect, Id, Node, Op, Operator, Term, Type, ValueId};
use crate::text::spelling::{hides_region, terminator};
use crate::text::syntax::{Name, Parsed, Stop};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::sync::Arc;

/// A region in terms of the function's values, of which its own are the last.
struct Region {
    arguments: Vec<ValueId>,
    ops: Vec<(Operator, SmallVec<[ValueId; 4]>, ValueId)>,
    yielded: ValueId,
}

impl<'t> Reader<'t> {
    pub fn modelled_region(&mut self, head: &Head<'t>, sheet: &mut Sheet<'t>) -> Parsed<()> {
        if self.place.is_in_body {
            return Err(Stop::Inexpressible);
        }
        let (outer, mark) = (self.place, self.names.open());
        let (values, uses) = (self.function.values.len(), self.function.uses.len());
        self.place = Place {
            depth: outer.depth + 1,
            is_in_body: true,
            region_start: self.parser.at,
            ..outer
        };
        let outcome = self.parser.expect("{").and_then(|()| match sheet.op() {
            Op::Mask => self.mask_region(head, sheet),
            _ => self.body(sheet, values),
        });
        self.place = outer;
        self.names.close(mark);
        self.function.values.truncate(values);
        let inner_uses = self.function.uses.split_off(uses);
        self.function
            .uses
            .extend(inner_uses.into_iter().filter(|used| used.value.index() < values));
        outcome?;
        // More blocks would follow here.
        if self.parser.eat("}") { Ok(()) } else { Err(Stop::Inexpressible) }
    }

    fn body(&mut self, sheet: &mut Sheet<'t>, first_own: usize) -> Parsed<()> {
        let op = sheet.op();
        let region = self.pure_ops(op)?;
        let is_outer = |value: &ValueId| value.index() < first_own;
        let field = |name| op.field(name).ok_or(Stop::Inexpressible);
        if op == Op::Pad && region.ops.is_empty() && is_outer(&region.yielded) {
            sheet.captures.push((field("value")?, region.yielded));
            return Ok(());
        }
        let mut term = Term::default();
        let mut ids = FxHashMap::<ValueId, Id>::default();
        let used = region.ops.iter().flat_map(|(_, operands, _)| operands).chain([&region.yielded]);
        for &value in region.arguments.iter().chain(used.filter(|value| is_outer(value))) {
            if !ids.contains_key(&value) {
                let ty = self.function[value].ty.clone().ok_or(Stop::Inexpressible)?;
                ids.insert(value, term.input(ids.len(), ty));
                if is_outer(&value) {
                    sheet.captures.push((field("captures")?, value));
                }
            }
        }
        if !hides_region(op) {
            for (operator, operands, result) in region.ops {
                let operands = operands.iter().map(|operand| ids[operand]).collect();
                ids.insert(result, term.add(Node { operator, operands }));
            }
            term.output(ids[&region.yielded]);
            sheet.set("body", Attr::Body(Arc::new(term)));
        }
        Ok(())
    }

    /// Reads a block of ops that have one result each and touch no memory.
    fn pure_ops(&mut self, owner: Op) -> Parsed<Region> {
        let mut bound = Vec::new();
        self.label(&mut bound)?;
        let arguments = self.define_arguments(&bound)?;
        let mut ops = Vec::new();
        loop {
            let head = self.inner_head()?;
            if is_yield(head.name) {
                let [(name, ty)] = &self.yield_of(owner, &head)?[..] else {
                    return Err(Stop::Inexpressible);
                };
                return Ok(Region { arguments, ops, yielded: self.typed_use(*name, ty)? });
            }
            let mut sheet = self.sheet(&head)?;
            let op = sheet.op();
            let (operator, operands) = self.complete(&mut sheet, &head)?;
            let is_pure =
                matches!(op.effect(), Effect::Pure | Effect::Traps) && op.field("site").is_none();
            let is_stray = op == Op::LinalgIndex && owner != Op::Generic;
            if !is_pure || is_stray || sheet.results.first() != Some(operator.ty()) {
                return Err(Stop::Inexpressible);
            }
            self.parser.location()?;
            ops.push((
                operator,
                operands,
                self.define_results(&head, Some(&sheet.results), None)?[0],
            ));
        }
    }

    fn inner_head(&mut self) -> Parsed<Head<'t>> {
        match self.parser.peek() {
            b'}' | b'^' => Err(Stop::Inexpressible),
            _ => Head::read(&mut self.parser),
        }
    }

    /// Reads the rest of the op that ends a region of `owner`.
    fn yield_of(&mut self, owner: Op, head: &Head) -> Parsed<Vec<(Name<'t>, Type)>> {
        let mut yielded = Vec::new();
        if head.name != terminator(owner) {
            return Err(Stop::Inexpressible);
        } else if head.generic {
            let names = self.generic_operands()?;
            if !self.parser.sees(":") {
                return Err(Stop::Inexpressible);
            }
            let [types, _] = self.signature(head, names.len())?;
            yielded.extend(names.into_iter().zip(types));
        } else if self.parser.peek() == b'%' {
            yielded.extend(self.typed_values(head)?);
        }
        self.parser.location()?;
        Ok(yielded)
    }

    fn mask_region(&mut self, mask: &Head, sheet: &mut Sheet<'t>) -> Parsed<()> {
        let head = self.inner_head()?;
        if is_yield(head.name) {
            let [(name, ty)] = &self.yield_of(Op::Mask, &head)?[..] else {
                return Err(Stop::Inexpressible);
            };
            let field = Op::Mask.field("value").ok_or(Stop::Inexpressible)?;
            sheet.operands.push(Operand { field, name: *name, ty: Some(ty.clone()) });
            return Ok(());
        }
        let inner = self.sheet(&head)?;
        inner.op().field("region_mask").ok_or(Stop::Inexpressible)?;
        self.parser.location()?;
        if mask.generic || !self.parser.sees("}") {
            let end = self.inner_head()?;
            let yielded = self.yield_of(Op::Mask, &end)?;
            if !yielded
                .iter()
                .map(|(name, _)| name.text)
                .eq(head.results.iter().map(|(name, _)| name.text))
            {
                return Err(Stop::Inexpressible);
            }
        }
        sheet.masked = Some(Box::new(inner));
        Ok(())
    }
}
