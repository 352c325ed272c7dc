//! An op together with its result type and attributes: everything about it but its operands.
//!
//! Operands live beside the operator as one flat list, in field order. The operator knows how
//! many belong to each field, so the same accessors serve for ids, types and run-time values.

use super::{Attr, DYNAMIC, Effect, FieldKind, Ints, Kind, Mixed, Op, Type};
use smallvec::SmallVec;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

/// An op, its result type and its attributes. Cloning and hashing take constant time.
#[derive(Clone, Eq, PartialOrd, Ord)]
pub struct Operator(Arc<OperatorData>);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct OperatorData {
    op: Op,
    hash: u64,
    ty: Type,
    attrs: SmallVec<[Attr; 3]>,
}

impl Operator {
    /// The op.
    #[inline]
    pub fn op(&self) -> Op {
        self.0.op
    }

    /// The result type: a tuple for several results, the memory state for none.
    #[inline]
    pub fn ty(&self) -> &Type {
        &self.0.ty
    }

    /// One attribute for each field of the op.
    #[inline]
    pub fn attrs(&self) -> &[Attr] {
        &self.0.attrs
    }

    /// The field called `name`; `Attr::None` if the op has no such field.
    #[inline]
    pub fn attr(&self, name: &str) -> &Attr {
        self.op().field(name).map_or(&Attr::None, |field| &self.0.attrs[field])
    }

    /// The integers of the field called `name`.
    #[inline]
    pub fn ints(&self, name: &str) -> &[i64] {
        self.attr(name).ints()
    }

    /// The same op and attributes with another result type.
    pub fn with_type(&self, ty: Type) -> Operator {
        Operator::new(self.op(), ty, self.0.attrs.clone())
    }

    fn new(op: Op, ty: Type, attrs: SmallVec<[Attr; 3]>) -> Operator {
        let hash = rustc_hash::FxBuildHasher.hash_one((op, &ty, &attrs));
        Operator(Arc::new(OperatorData { op, hash, ty, attrs }))
    }

    /// How many operands the field at this position has.
    #[inline]
    pub fn arity(&self, field: usize) -> usize {
        let attr = &self.0.attrs[field];
        match self.op().fields()[field].kind {
            FieldKind::One => 1,
            FieldKind::Maybe | FieldKind::Many => attr.int().unwrap_or(0) as usize,
            FieldKind::Mixed => attr.ints().iter().filter(|&&entry| entry == DYNAMIC).count(),
            _ => 0,
        }
    }

    /// Where the operands of the field at this position lie in the flat list.
    #[inline]
    pub fn span(&self, field: usize) -> Range<usize> {
        let start = (0..field).map(|earlier| self.arity(earlier)).sum();
        start..start + self.arity(field)
    }

    /// The part of `operands` that belongs to the field called `name`.
    #[inline]
    pub fn group<'a, T>(&self, name: &str, operands: &'a [T]) -> &'a [T] {
        self.op().field(name).map_or(&[], |field| &operands[self.span(field)])
    }

    /// The operand of the field called `name`, if it is there.
    #[inline]
    pub fn operand<'a, T>(&self, name: &str, operands: &'a [T]) -> Option<&'a T> {
        self.group(name, operands).first()
    }

    /// The entries of the mixed list called `name`.
    pub fn mixed<'a, T>(
        &'a self,
        name: &str,
        operands: &'a [T],
    ) -> impl Iterator<Item = Mixed<&'a T>> + use<'a, T> {
        let mut dynamic = self.group(name, operands).iter();
        self.ints(name).iter().filter_map(move |&entry| match entry {
            DYNAMIC => dynamic.next().map(Mixed::Dynamic),
            value => Some(Mixed::Static(value)),
        })
    }

    /// Whether this op writes memory.
    pub fn writes(&self) -> bool {
        self.op().effect() == Effect::Writes && self.ty().kind() == Kind::State
    }
}

impl PartialEq for Operator {
    #[inline]
    fn eq(&self, other: &Operator) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || *self.0 == *other.0
    }
}

impl Hash for Operator {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl std::fmt::Debug for Operator {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} {:?} : {}", self.op().name(), self.attrs(), self.ty())
    }
}

/// Builds an operator and its operand list, one field after the other.
///
/// Fields left out at the end are absent or empty.
#[derive(Clone, Debug)]
pub struct Draft<T> {
    op: Op,
    attrs: SmallVec<[Attr; 3]>,
    operands: SmallVec<[T; 4]>,
}

impl<T> Draft<T> {
    /// Starts at the op's first field.
    #[inline]
    pub fn new(op: Op) -> Self {
        Draft { op, attrs: SmallVec::new(), operands: SmallVec::new() }
    }

    /// Fills the next field with one operand.
    #[inline]
    pub fn operand(mut self, operand: T) -> Self {
        self.operands.push(operand);
        self.attr(Attr::Int(1))
    }

    /// Fills the next field with operands. An `Option` serves for one that may be absent.
    pub fn operands(mut self, operands: impl IntoIterator<Item = T>) -> Self {
        let before = self.operands.len();
        self.operands.extend(operands);
        let count = self.operands.len() - before;
        self.attr(Attr::Int(count as i64))
    }

    /// Fills the next field with a mixed list.
    pub fn mixed(mut self, entries: impl IntoIterator<Item = Mixed<T>>) -> Self {
        let entry = |entry| match entry {
            Mixed::Static(value) => value,
            Mixed::Dynamic(operand) => {
                self.operands.push(operand);
                DYNAMIC
            }
        };
        let entries: Ints = entries.into_iter().map(entry).collect();
        self.attr(Attr::Ints(entries))
    }

    /// Fills the next field with integers; this serves for a mixed list with no operands too.
    pub fn ints(self, values: &[i64]) -> Self {
        self.attr(Attr::Ints(Ints::from_slice(values)))
    }

    /// Fills the next field with an attribute.
    #[inline]
    pub fn attr(mut self, attr: Attr) -> Self {
        self.attrs.push(attr);
        self
    }

    /// Fills the next field as another op has it.
    pub fn copy(mut self, from: &Operator, operands: &[T]) -> Self
    where
        T: Clone,
    {
        let field = self.attrs.len();
        self.operands.extend(operands[from.span(field)].iter().cloned());
        self.attr(from.attrs()[field].clone())
    }

    /// The operator, with this result type, and its operands.
    pub fn finish(mut self, ty: Type) -> (Operator, SmallVec<[T; 4]>) {
        for field in self.op.fields().iter().skip(self.attrs.len()) {
            self.attrs.push(match field.kind {
                FieldKind::One | FieldKind::Maybe | FieldKind::Many => Attr::Int(0),
                FieldKind::Mixed | FieldKind::Ints => Attr::Ints(Ints::new()),
                FieldKind::Maps | FieldKind::Groups => Attr::List(Arc::new([])),
                _ => Attr::None,
            });
        }
        if let (Op::Constant | Op::SpirvConstant, [Attr::Ints(bits)]) = (self.op, &mut *self.attrs)
            && bits.windows(2).all(|pair| pair[0] == pair[1])
        {
            bits.truncate(1);
        }
        (Operator::new(self.op, ty, self.attrs), self.operands)
    }
}
