//! Reads ops that are only carried along: their uses, results and regions.

use super::blocks::Jump;
use super::dialects::{self, Purity, dialect, is_familiar, is_yield};
use super::reader::{Binding, Reader};
use super::tail::{Head, Piece, Tail, starts_with_results};
use crate::ir::{
    BlockId, Opaque, Operation, OperationId, OperationKind, Scope, Span, Type, ValueId, Version,
};
use crate::text::syntax::{Name, Parsed, Stop, span};
use crate::text::versions::Versions;
use smallvec::SmallVec;

/// An opaque op while it is being read.
struct Parts {
    id: OperationId,
    scope: Scope,
    operands: SmallVec<[(Span, ValueId); 4]>,
    regions: Vec<Vec<BlockId>>,
    results: Option<SmallVec<[Type; 2]>>,
    location: Span,
    mentions_memory: bool,
}

/// A name in a custom form that no visible value has.
struct Stranger<'t> {
    binding: Binding<'t>,
    /// Whether it stands as the variable of a loop does.
    is_variable: bool,
}

impl<'t> Reader<'t> {
    pub fn opaque(&mut self, head: &Head<'t>, jumps: &mut Vec<Jump<'t>>) -> Parsed<OperationId> {
        let (mut parts, purity) = self.start_opaque(head)?;
        match head.generic {
            true => self.generic_parts(head, &mut parts, jumps)?,
            false => self.custom_parts(head, &mut parts, jumps)?,
        }
        self.finish_opaque(head, &mut parts, purity)
    }

    /// Adds the op before it is read, as its blocks name it as their parent.
    fn start_opaque(&mut self, head: &Head<'t>) -> Parsed<(Box<Parts>, Purity)> {
        if self.names.hiding_from == 0 && self.place.depth > 1 || self.is_in_func_func() {
            head.require_dialect()?;
        }
        let name = head.name;
        let know = || {
            (name.into(), dialects::scope(name), dialects::purity(name), dialects::versions(name))
        };
        let (name, scope, purity, versions) = self.known.entry(name).or_insert_with(know).clone();
        self.parser.signs.note(versions);
        let id = self.function.add_operation(Operation {
            kind: OperationKind::Opaque(Box::new(Opaque {
                name,
                pure: false,
                regions: Vec::new(),
            })),
            operands: SmallVec::new(),
            results: SmallVec::new(),
            span: None,
            location: Span::default(),
            generic: head.generic,
        });
        let (operands, regions, location) = Default::default();
        Ok((
            Box::new(Parts {
                id,
                scope,
                operands,
                regions,
                results: None,
                location,
                mentions_memory: false,
            }),
            purity,
        ))
    }

    fn is_in_func_func(&self) -> bool {
        self.place.depth == 1 && self.parser.text[self.function.span.range()].starts_with("func.")
    }

    fn finish_opaque(
        &mut self,
        head: &Head<'t>,
        parts: &mut Parts,
        purity: Purity,
    ) -> Parsed<OperationId> {
        let results = self.define_results(head, parts.results.as_deref(), Some(parts.id))?;
        parts.operands.sort_by_key(|(span, _)| span.start);
        let operation = &mut self.function[parts.id];
        operation.operands = parts.operands.iter().map(|&(_, value)| value).collect();
        operation.results = results;
        operation.span = Some(span(head.start..self.parser.end));
        operation.location = parts.location;
        if let OperationKind::Opaque(opaque) = &mut operation.kind {
            // A region of several blocks may loop for ever.
            opaque.pure = parts.regions.iter().all(|blocks| blocks.len() == 1)
                && (purity == Purity::Pure || purity == Purity::OnValues && !parts.mentions_memory);
            opaque.regions = std::mem::take(&mut parts.regions);
        }
        Ok(parts.id)
    }

    fn inner_region(
        &mut self,
        head: &Head,
        parts: &mut Parts,
        bound: Vec<Binding<'t>>,
    ) -> Parsed<()> {
        let outer = (self.place.is_masked, self.names.hiding_from);
        self.place.is_masked = head.name == "vector.mask";
        if !head.generic && !is_familiar(head.name) {
            self.names.hiding_from = head.start;
        }
        parts.regions.push(self.region(Some(parts.id), parts.scope, bound)?);
        (self.place.is_masked, self.names.hiding_from) = outer;
        Ok(())
    }

    fn add_operand(&mut self, parts: &mut Parts, name: Name<'t>, is_sure: bool) -> Parsed<()> {
        parts.operands.push((name.span, self.use_value(name, is_sure)?));
        Ok(())
    }

    fn generic_parts(
        &mut self,
        head: &Head<'t>,
        parts: &mut Parts,
        jumps: &mut Vec<Jump<'t>>,
    ) -> Parsed<()> {
        self.generic_front(parts, jumps)?;
        if self.parser.eat("(") {
            while parts.regions.is_empty() || self.parser.eat(",") {
                self.inner_region(head, parts, Vec::new())?;
            }
            self.parser.expect(")")?;
        }
        self.generic_back(head, parts)
    }

    /// The operands, successors and properties.
    fn generic_front(&mut self, parts: &mut Parts, jumps: &mut Vec<Jump<'t>>) -> Parsed<()> {
        for name in self.generic_operands()? {
            self.add_operand(parts, name, true)?;
        }
        let (parser, block) = (&mut self.parser, self.place.block);
        if parser.eat("[") {
            parser.items("]", |parser| match parser.peek() {
                b'^' => parser.sigil_name().map(|label| jumps.push((block, label))),
                _ => Err(parser.expected("a block")),
            })?;
        }
        if parser.eat("<") {
            parser.signs.note(Versions::since(Version::V19));
            parser.skip_attribute()?;
            parser.expect(">")?;
        }
        Ok(())
    }

    /// The attributes, types and location.
    fn generic_back(&mut self, head: &Head, parts: &mut Parts) -> Parsed<()> {
        if self.parser.peek() == b'{' {
            self.parser.skip_brackets()?;
        }
        let [operands, results] = self.signature(head, parts.operands.len())?;
        for (&(place, value), ty) in parts.operands.iter().zip(&operands) {
            self.state_type(value, ty, place)?;
        }
        parts.mentions_memory = operands
            .iter()
            .any(|ty| ty.is_memref() || !ty.is_shaped() && ty.annotation().is_some());
        parts.results = Some(results);
        parts.location = self.parser.location()?;
        Ok(())
    }

    fn custom_parts(
        &mut self,
        head: &Head<'t>,
        parts: &mut Parts,
        jumps: &mut Vec<Jump<'t>>,
    ) -> Parsed<()> {
        if is_yield(head.name)
            && self.parser.peek() == b'%'
            && !starts_with_results(self.parser.cursor)
        {
            return self.yielded(head, parts);
        }
        let mut tail = Tail::new(head, &self.parser);
        while let Some(bound) = self.header(head, &mut tail, parts, jumps)? {
            self.inner_region(head, parts, bound)?;
        }
        (parts.location, parts.mentions_memory) = (tail.location, tail.mentions_memory);
        Ok(())
    }

    fn yielded(&mut self, head: &Head, parts: &mut Parts) -> Parsed<()> {
        for (name, ty) in self.typed_values(head)? {
            self.add_operand(parts, name, true)?;
            self.state_type(parts.operands[parts.operands.len() - 1].1, &ty, name.span)?;
        }
        parts.location = self.parser.location()?;
        Ok(())
    }

    /// Reads up to the next region and gives the values bound for it; none at the op's end.
    fn header(
        &mut self,
        head: &Head<'t>,
        tail: &mut Tail<'t>,
        parts: &mut Parts,
        jumps: &mut Vec<Jump<'t>>,
    ) -> Parsed<Option<Vec<Binding<'t>>>> {
        let is_familiar = is_familiar(head.name);
        let is_structure = matches!(dialect(head.name), "scf" | "affine");
        let mut strangers = Vec::new();
        let mut rebound = None;
        let has_region = loop {
            let name = match tail.next(&mut self.parser)? {
                Piece::Value(name) => name,
                Piece::Successor(label) => {
                    jumps.push((self.place.block, label));
                    continue;
                }
                Piece::Region => break true,
                Piece::End => break false,
            };
            let mut ahead = self.parser.cursor;
            let is_assigned = ahead.location().is_ok() && ahead.sees("=") && !ahead.sees("==");
            let has_variables = is_structure
                && (parts.scope == Scope::Loop && head.name != "scf.while"
                    || head.name == "scf.foreach_thread");
            let is_variable = is_assigned || has_variables && tail.is_in_first_bracket();
            if self.names.is_visible(name) && !(is_structure && is_variable) {
                if !is_familiar && (is_assigned || self.parser.touches(b':')) {
                    rebound = Some(name.span.start as usize);
                }
                self.add_operand(parts, name, true)?;
            } else {
                strangers.push(Stranger { binding: (name, self.parameter_type()), is_variable });
            }
        };
        let mut inside = self.parser.cursor;
        let binds = has_region && inside.eat("{") && inside.peek() != b'^';
        if let Some(at) = rebound.filter(|_| binds) {
            return Err(Stop::Uncertain(at, "this name may be used here or bound anew"));
        }
        let mut bound = Vec::new();
        for Stranger { binding, is_variable } in strangers {
            let name = binding.0;
            if !(binds && (is_variable || !is_structure)) {
                self.add_operand(parts, name, is_familiar && !dialects::is_function(head.name))?;
                continue;
            }
            if !is_variable {
                self.names.guessed.insert(name.text, name.span.start as usize);
            }
            bound.push(binding);
        }
        Ok(has_region.then_some(bound))
    }

    /// The `T` of `%name: T`, if the next thing after it is another such parameter or the end.
    fn parameter_type(&mut self) -> Option<Type> {
        let start = self.parser.cursor;
        let parser = &mut self.parser;
        let ty = (parser.touches(b':') && parser.eat(":")).then(|| parser.ty().ok()).flatten();
        let ty = ty.filter(|_| {
            parser.sees(")") || parser.sees("loc") || parser.eat(",") && parser.sees("%")
        });
        self.parser.cursor = start;
        ty
    }
}
