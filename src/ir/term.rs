//! Terms: straight-line programs with sharing.
//!
//! Invariant: a node's operands come before it. Ops that touch memory run in the order of the
//! nodes and leave their `state` field empty; only an e-graph threads states through them.

use super::{Attr, Draft, Effect, Id, Op, Operator, Type};
use smallvec::SmallVec;

/// The operands of a node, in field order.
pub type Operands = SmallVec<[Id; 4]>;

/// One op applied to operands: a node of a [`Term`], and the e-node of an e-graph.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node {
    /// The op, its result type and its attributes.
    pub operator: Operator,
    /// Earlier nodes of the term, or classes of the e-graph.
    pub operands: Operands,
}

/// The derived one would copy the operands one by one.
impl Clone for Node {
    #[inline]
    fn clone(&self) -> Node {
        Node { operator: self.operator.clone(), operands: Operands::from_slice(&self.operands) }
    }
}

impl Node {
    pub(crate) fn form(&self) -> super::Form<'_, Id> {
        (&self.operator, &self.operands)
    }

    /// The op.
    #[inline]
    pub fn op(&self) -> Op {
        self.operator.op()
    }

    /// The result type.
    #[inline]
    pub fn ty(&self) -> &Type {
        self.operator.ty()
    }

    /// The operand of the field called `name`, if it is there.
    pub fn operand(&self, name: &str) -> Option<Id> {
        self.operator.operand(name, &self.operands).copied()
    }

    /// The operands of the field called `name`.
    pub fn group(&self, name: &str) -> &[Id] {
        self.operator.group(name, &self.operands)
    }

    /// The same operator on other operands.
    pub fn map(&self, mut operand: impl FnMut(Id) -> Id) -> Node {
        let mut node = self.clone();
        node.operands.iter_mut().for_each(|id| *id = operand(*id));
        node
    }

    /// A constant, from each element's bits or from the one value of them all.
    pub fn constant(bits: &[i64], ty: Type) -> Node {
        Draft::new(Op::Constant).ints(bits).node(ty)
    }
}

impl Draft<Id> {
    /// The finished node, with this result type.
    pub fn node(self, ty: Type) -> Node {
        let (operator, operands) = self.finish(ty);
        Node { operator, operands }
    }
}

/// A straight-line program: nodes in the order in which they run.
///
/// Its arguments are its [`Op::Input`] nodes and its results its [`Op::Output`] nodes. Two terms
/// stand for the same program when inputs of the same number are the same value, and the outputs
/// and barriers pair up in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term {
    nodes: Vec<Node>,
}

impl Term {
    /// Appends a node.
    ///
    /// # Panics
    /// If an operand is not a node of this term yet.
    pub fn add(&mut self, node: Node) -> Id {
        let id = Id::from(self.nodes.len());
        assert!(node.operands.iter().all(|&operand| operand < id), "operands must come first");
        self.nodes.push(node);
        id
    }

    /// Appends the argument with this number.
    pub fn input(&mut self, number: usize, ty: Type) -> Id {
        self.add(Draft::new(Op::Input).attr(Attr::Int(number as i64)).node(ty))
    }

    /// Appends `value` as the next result.
    pub fn output(&mut self, value: Id) -> Id {
        self.add(Draft::new(Op::Output).operand(value).node(self[value].ty().clone()))
    }

    /// The nodes, in order. A node's id is its position.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The types of a node's operands.
    pub fn operand_types(&self, node: &Node) -> Vec<&Type> {
        node.operands.iter().map(|&operand| self[operand].ty()).collect()
    }

    /// The nodes with their ids.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Id, &Node)> {
        self.nodes.iter().enumerate().map(|(position, node)| (Id::from(position), node))
    }

    /// The values of the results, in order.
    pub fn outputs(&self) -> impl Iterator<Item = Id> {
        self.nodes.iter().filter(|node| node.op() == Op::Output).map(|node| node.operands[0])
    }

    /// Whether `node`, whose operands are in this term, reads memory.
    pub fn reads(&self, node: &Node) -> bool {
        node.op() == Op::Copy
            || node.op().effect() == Effect::Reads
                && node.operand("base").is_some_and(|base| self[base].ty().is_memref())
    }
}

impl std::ops::Index<Id> for Term {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.nodes[usize::from(id)]
    }
}
