//! A function as it stands in a file: blocks of operations, modelled or opaque, with their spans.
//!
//! Editing never touches text. It changes which operations a block lists, appends new
//! operations and values, and marks values as replaced; the writer turns that into splices.
//!
//! Invariant: the operations of a block that came from the text stay in their order.

use super::{Operator, Type, Version};
use smallvec::SmallVec;
use std::ops::{Index, IndexMut, Range};
use std::sync::Arc;

/// A range of bytes in the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// The first byte.
    pub start: u32,
    /// One past the last byte.
    pub end: u32,
}

impl Span {
    /// The span as an index into the text.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A function with a body: `func.func`, or its like in another dialect.
#[derive(Clone, Debug, Default)]
pub struct Function {
    /// The symbol's name, without `@`.
    pub name: String,
    /// The whole op.
    pub span: Span,
    /// The text that holds its attributes and those of the ops around it, innermost first.
    pub headers: SmallVec<[Span; 2]>,
    /// The version that new ops are written for.
    pub version: Version,
    /// The blocks of the body; the first is the entry.
    pub body: Vec<BlockId>,
    /// Every block, at any depth. A block comes after the block that holds it.
    pub blocks: Vec<Block>,
    /// Every operation, including those that no block lists any more.
    pub operations: Vec<Operation>,
    /// Every value.
    pub values: Vec<Value>,
    /// Every place where the text uses a value, in text order.
    pub uses: Vec<Use>,
    /// Text to delete that is no whole op: what stood around a region whose ops have moved out.
    pub erased: Vec<Span>,
}

/// A list of operations.
#[derive(Clone, Debug)]
pub struct Block {
    /// Its label, without `^`; empty if it has none.
    pub label: Span,
    /// Its arguments, including those bound in the header of its op.
    pub arguments: Vec<ValueId>,
    /// Its operations, in order.
    pub operations: Vec<OperationId>,
    /// The operation that holds it; none for a block of the body.
    pub parent: Option<OperationId>,
    /// What may be done in it.
    pub scope: Scope,
}

/// What a block may see and hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Of a function, or of a known op that runs it at most once. It may use any outer value.
    Once,
    /// Of a known loop. It may use any outer value.
    Loop,
    /// Of an unknown op. It may use only the outer values that it uses already.
    Unknown,
    /// Of `scf.forall.in_parallel`. It may hold nothing but `tensor.parallel_insert_slice`.
    Parallel,
    /// Nothing may be added or removed: the op restricts its region, or uses precede definitions.
    Frozen,
}

/// One op in a block.
#[derive(Clone, Debug)]
pub struct Operation {
    /// What it is.
    pub kind: OperationKind,
    /// For a modelled op, its operands in field order. For an opaque op, every value that its
    /// text uses outside its regions, in text order.
    pub operands: SmallVec<[ValueId; 4]>,
    /// Its results. Unnamed results of an opaque op in custom form cannot be known.
    pub results: SmallVec<[ValueId; 2]>,
    /// Its text, from the result names to the location; none if it is new.
    pub span: Option<Span>,
    /// The text of its `loc(…)`, which a new op takes from what it replaces; empty if none.
    pub location: Span,
    /// Whether it is written in generic form.
    pub generic: bool,
}

/// Whether the meaning of an operation is known.
#[derive(Clone, Debug)]
pub enum OperationKind {
    /// An op of the table. Any region it has is part of the operator.
    Modelled(Operator),
    /// Any other op.
    Opaque(Box<Opaque>),
}

/// An operation that is only carried along.
#[derive(Clone, Debug)]
pub struct Opaque {
    /// Its full name.
    pub name: Arc<str>,
    /// Whether it is known to touch no memory, apart from what its regions do.
    pub pure: bool,
    /// The blocks of each of its regions.
    pub regions: Vec<Vec<BlockId>>,
}

/// An SSA value.
#[derive(Clone, Debug)]
pub struct Value {
    /// Its type, if the text states it or a modelled op uses it.
    pub ty: Option<Type>,
    /// The operation that gives it; none for a block argument.
    pub definition: Option<OperationId>,
    /// The block in which it is defined.
    pub block: BlockId,
    /// Its name with the `%` and without any `#n`; empty if it is new or unnamed.
    pub name: Span,
    /// Its number in a group `%name:n`.
    pub member: Option<u32>,
    /// The value that its uses now mean.
    pub replacement: Option<ValueId>,
}

/// A place where the text uses a value.
#[derive(Clone, Copy, Debug)]
pub struct Use {
    /// The name, with any `#n`.
    pub span: Span,
    /// The value that it named when it was read.
    pub value: ValueId,
}

macro_rules! arena {
    ($(#[$doc:meta])* $id:ident, $item:ident, $field:ident, $add:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub u32);

        impl $id {
            /// The position in the function's list.
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Index<$id> for Function {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$field[id.index()]
            }
        }

        impl IndexMut<$id> for Function {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id.index()]
            }
        }

        impl Function {
            #[doc = concat!("Appends to [`Function::", stringify!($field), "`].")]
            pub fn $add(&mut self, item: $item) -> $id {
                self.$field.push(item);
                $id(self.$field.len() as u32 - 1)
            }
        }
    };
}

arena!(/** A block of a function. */ BlockId, Block, blocks, add_block);
arena!(/** An operation of a function. */ OperationId, Operation, operations, add_operation);
arena!(/** A value of a function. */ ValueId, Value, values, add_value);

impl Function {
    /// The value that a use of `value` now means.
    pub fn resolve(&self, mut value: ValueId) -> ValueId {
        while let Some(replacement) = self[value].replacement {
            value = replacement;
        }
        value
    }
}

impl Operation {
    /// The operator, if the op is modelled.
    pub fn operator(&self) -> Option<&Operator> {
        match &self.kind {
            OperationKind::Modelled(operator) => Some(operator),
            OperationKind::Opaque(_) => None,
        }
    }

    /// What is known of the op, if it is not modelled.
    pub fn opaque(&self) -> Option<&Opaque> {
        match &self.kind {
            OperationKind::Modelled(_) => None,
            OperationKind::Opaque(opaque) => Some(opaque),
        }
    }

    /// The blocks of all its regions.
    pub fn blocks(&self) -> impl Iterator<Item = BlockId> {
        self.opaque().into_iter().flat_map(|opaque| opaque.regions.iter().flatten().copied())
    }
}
