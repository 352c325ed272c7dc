//! Ties the names of values to their definitions.
//!
//! A name that is used before it is defined gets its value at once; the definition fills it in.

use super::reader::Reader;
use super::tail::Head;
use crate::ir::{Kind, MemLayout, OperationId, Scope, Span, Type, Use, Value, ValueId};
use crate::text::syntax::{Name, Parsed, Stop};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// How many more values than bytes a function may have, as `%r:1000000` is short.
const SPARE_VALUES: usize = 4096;

type Key<'t> = (&'t str, u32);

#[derive(Default)]
pub struct Names<'t> {
    visible: FxHashMap<Key<'t>, ValueId>,
    /// The visible names that are defined in nested regions, in order.
    nested: Vec<Key<'t>>,
    forward: FxHashMap<Key<'t>, Forward>,
    /// Names in the headers of unfamiliar ops that were taken to be bound there, and where.
    pub guessed: FxHashMap<&'t str, usize>,
    /// The start of the innermost open region that may hide outer names.
    pub hiding_from: usize,
}

/// A value that is used but not defined yet.
struct Forward {
    value: ValueId,
    first: Span,
    last: Span,
    /// Whether some mention of it is surely a use.
    is_sure: bool,
}

impl<'t> Names<'t> {
    pub fn reset(&mut self) {
        // Clearing takes as long as the map is large, so a large one is not kept.
        let mut visible = std::mem::take(&mut self.visible);
        visible.clear();
        visible.shrink_to(256);
        *self = Names { visible, ..Names::default() };
    }

    pub fn get(&self, name: Name) -> Option<ValueId> {
        self.visible.get(&(name.text, name.member)).copied()
    }

    pub fn is_visible(&self, name: Name) -> bool {
        self.visible.contains_key(&(name.text, 0))
    }

    /// A mark to [`close`](Names::close) a region with.
    pub fn open(&self) -> usize {
        self.nested.len()
    }

    pub fn close(&mut self, mark: usize) {
        for key in self.nested.drain(mark..) {
            self.visible.remove(&key);
        }
    }

    pub fn require_all_defined(&self) -> Parsed<()> {
        let doubtful =
            |name, forward: &Forward| !forward.is_sure || self.guessed.contains_key(name);
        let first = self
            .forward
            .iter()
            .min_by_key(|((name, _), forward)| (!doubtful(name, forward), forward.first.start));
        match first {
            None => Ok(()),
            Some(((name, _), forward)) if doubtful(name, forward) => Err(Stop::Uncertain(
                forward.first.start as usize,
                "no definition of this value was found",
            )),
            Some(((name, _), forward)) => {
                Err(Stop::invalid(forward.first.range(), format!("undefined value `{name}`")))
            }
        }
    }
}

impl<'t> Reader<'t> {
    /// Records a use of `name`. `is_sure` unless the mention might be something other than a use.
    pub fn use_value(&mut self, name: Name<'t>, is_sure: bool) -> Parsed<ValueId> {
        let value = match self.names.get(name) {
            Some(value) => value,
            None => self.use_ahead(name, is_sure)?,
        };
        self.function.uses.push(Use { span: name.span, value });
        Ok(value)
    }

    /// Records a use by a modelled op, whose text says that the value has the type `ty`.
    pub fn typed_use(&mut self, name: Name<'t>, ty: &Type) -> Parsed<ValueId> {
        let value = self.use_value(name, true)?;
        if self.state_type(value, ty, name.span)? { Ok(value) } else { Err(Stop::Inexpressible) }
    }

    fn use_ahead(&mut self, name: Name<'t>, is_sure: bool) -> Parsed<ValueId> {
        if self.names.is_visible(name) {
            let message = format!("`{}` has no result #{}", name.text, name.member);
            return Err(Stop::invalid(name.span.range(), message));
        }
        if self.place.is_in_body {
            return Err(Stop::Inexpressible);
        }
        let blank = self.blank_value();
        let forward =
            self.names.forward.entry((name.text, name.member)).or_insert_with(|| Forward {
                value: self.function.add_value(blank),
                first: name.span,
                last: name.span,
                is_sure,
            });
        forward.last = name.span;
        forward.is_sure |= is_sure;
        Ok(forward.value)
    }

    fn blank_value(&self) -> Value {
        Value {
            ty: None,
            definition: None,
            block: self.place.block,
            name: Span::default(),
            member: None,
            replacement: None,
        }
    }

    /// Records that the text at `place` gives `value` the type `ty`.
    ///
    /// The answer is false if it has another type that may be a different spelling of the same.
    pub fn state_type(&mut self, value: ValueId, ty: &Type, place: Span) -> Parsed<bool> {
        let known = self.function[value].ty.get_or_insert_with(|| ty.clone());
        if known == ty {
            return Ok(true);
        }
        if known.shape() == ty.shape()
            && known.kind() == ty.kind()
            && (has_free_text(known) || has_free_text(ty))
        {
            return Ok(false);
        }
        let name = &self.parser.text[place.range()];
        Err(Stop::invalid(place.range(), format!("`{name}` has the type `{known}`, not `{ty}`")))
    }

    /// Defines a value in the current block.
    pub fn define(
        &mut self,
        name: Name<'t>,
        member: Option<u32>,
        ty: Option<&Type>,
        definition: Option<OperationId>,
    ) -> Parsed<ValueId> {
        let key = (name.text, member.unwrap_or(0));
        let mut value = Value { definition, name: name.span, member, ..self.blank_value() };
        let forward =
            if self.names.forward.is_empty() { None } else { self.names.forward.remove(&key) };
        let id = match forward {
            Some(_) if self.place.is_in_body => return Err(misplaced(name.span)),
            Some(forward) if (forward.first.start as usize) < self.place.region_start => {
                return Err(misplaced(forward.first));
            }
            Some(forward) => {
                if forward.last.start as usize >= self.place.block_start {
                    self.function[self.place.block].scope = Scope::Frozen;
                }
                if let Some(ty) = ty {
                    let used_as = self.function[forward.value].ty.replace(ty.clone());
                    if let Some(used_as) = used_as
                        && !self.state_type(forward.value, &used_as, forward.first)?
                    {
                        return Err(Stop::Uncertain(
                            forward.first.start as usize,
                            "this value's type is spelled in two ways",
                        ));
                    }
                }
                value.ty = self.function[forward.value].ty.take();
                self.function[forward.value] = value;
                forward.value
            }
            None => self.function.add_value(Value { ty: ty.cloned(), ..value }),
        };
        if !self.names.guessed.is_empty() {
            self.doubt_guess(name)?;
        }
        if let Some(earlier) = self.names.visible.insert(key, id) {
            self.names.visible.insert(key, earlier);
            return Err(
                match (self.function[earlier].name.start as usize) < self.names.hiding_from {
                    true => {
                        Stop::Uncertain(name.span.start as usize, "this name hides an outer one")
                    }
                    false => Stop::invalid(
                        name.span.range(),
                        format!("`{}` is defined twice", name.text),
                    ),
                },
            );
        }
        if self.place.depth > 1 {
            self.names.nested.push(key);
        }
        Ok(id)
    }

    /// A name that was taken to be bound in a header may have been a use of this definition.
    fn doubt_guess(&self, name: Name) -> Parsed<()> {
        let may_be_graph =
            matches!(self.function[self.place.block].scope, Scope::Unknown | Scope::Frozen);
        match self.names.guessed.get(name.text) {
            Some(&at)
                if at > self.place.region_start
                    && (at < self.place.block_start || may_be_graph) =>
            {
                Err(Stop::Uncertain(at, "this name may be bound here or defined later"))
            }
            _ => Ok(()),
        }
    }

    /// Defines the results of an op, whose types may be unknown.
    pub fn define_results(
        &mut self,
        head: &Head<'t>,
        types: Option<&[Type]>,
        definition: Option<OperationId>,
    ) -> Parsed<SmallVec<[ValueId; 2]>> {
        let named = head.count();
        let count = types.map_or(named, <[Type]>::len);
        if named != count && named != 0 {
            return Err(head.invalid(format_args!(
                "the numbers of results ({count}) and of their names ({named}) differ"
            )));
        }
        if self.function.values.len() + count > self.function.span.range().len() + SPARE_VALUES {
            return Err(Stop::Uncertain(head.start, "this op has too many results"));
        }
        let mut results = SmallVec::new();
        for &(name, group) in &head.results {
            for member in 0..group.unwrap_or(1) {
                let ty = types.map(|types| &types[results.len()]);
                results.push(self.define(name, group.map(|_| member), ty, definition)?);
            }
        }
        for ty in types.unwrap_or_default().iter().skip(named) {
            let value = Value { ty: Some(ty.clone()), definition, ..self.blank_value() };
            results.push(self.function.add_value(value));
        }
        Ok(results)
    }
}

fn misplaced(name: Span) -> Stop {
    Stop::Uncertain(name.start as usize, "this value is used outside the region that defines it")
}

/// Whether part of the type is known only as it was written, so that equal types may differ here.
pub fn has_free_text(ty: &Type) -> bool {
    ty.annotation().is_some()
        || ty.element().kind() == Kind::Other
        || ty.element().element().kind() == Kind::Other
        || matches!(ty.layout(), MemLayout::Map(_) | MemLayout::Other(_))
}
