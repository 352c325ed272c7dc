//! What the text says about a modelled op, in either form, before anything is looked up or checked.

use crate::ir::{Attr, Op, Type, ValueId};
use crate::text::spelling::Spelling;
use crate::text::syntax::Name;
use smallvec::SmallVec;

/// The fields of an op, filled in the order in which the text gives them.
pub struct Sheet<'t> {
    pub spelling: &'static Spelling,
    pub generic: bool,
    /// One for each field.
    pub attrs: SmallVec<[Attr; 3]>,
    pub operands: SmallVec<[Operand<'t>; 3]>,
    pub results: SmallVec<[Type; 2]>,
    /// The parts of the op's `flags`, `hints` or `attributes`, each with its place in their order.
    pub extras: Vec<(usize, String)>,
    /// How many operands each group has, if the generic form says so.
    pub segments: Option<Vec<i64>>,
    /// The values from outside that the op's region uses, and the field that they belong to.
    pub captures: Vec<(usize, ValueId)>,
    /// The type that a constant's value states.
    pub value_type: Option<Type>,
    /// The op inside a `vector.mask`.
    pub masked: Option<Box<Sheet<'t>>>,
}

pub struct Operand<'t> {
    pub field: usize,
    pub name: Name<'t>,
    pub ty: Option<Type>,
}

impl<'t> Sheet<'t> {
    pub fn new(spelling: &'static Spelling, generic: bool) -> Self {
        Sheet {
            spelling,
            generic,
            attrs: spelling.op.fields().iter().map(|_| Attr::None).collect(),
            operands: SmallVec::new(),
            results: SmallVec::new(),
            extras: Vec::new(),
            segments: None,
            captures: Vec::new(),
            value_type: None,
            masked: None,
        }
    }

    pub fn op(&self) -> Op {
        self.spelling.op
    }

    pub fn attr(&self, name: &str) -> &Attr {
        self.op().field(name).map_or(&Attr::None, |field| &self.attrs[field])
    }

    /// Sets the field called `name`, if the op has one.
    pub fn set(&mut self, name: &str, attr: Attr) {
        if let Some(field) = self.op().field(name) {
            self.attrs[field] = attr;
        }
    }

    pub fn push(&mut self, field: usize, name: Name<'t>) {
        self.operands.push(Operand { field, name, ty: None });
    }

    pub fn group(&mut self, field: usize) -> impl Iterator<Item = &mut Operand<'t>> {
        self.operands.iter_mut().filter(move |operand| operand.field == field)
    }

    /// The type of the first operand of a field, or with no field that of the first result.
    pub fn slot(&self, slot: Option<usize>) -> Option<&Type> {
        match slot {
            Some(field) => self.operands.iter().find(|operand| operand.field == field)?.ty.as_ref(),
            None => self.results.first(),
        }
    }

    /// The type of the first operand of the field called `name`.
    pub fn type_of(&self, name: &str) -> Option<&Type> {
        self.slot(Some(self.op().field(name)?))
    }

    /// The types of all operands and results that are known so far.
    pub fn types(&self) -> impl Iterator<Item = &Type> {
        self.operands.iter().filter_map(|operand| operand.ty.as_ref()).chain(&self.results)
    }
}
