//! The e-graph: egg's `Language` for [`Node`], and the [`Origins`] analysis.
//!
//! Classes of equal type and origin merge as they are added. Of two merged classes the older
//! origin stays, and an origin is never recomputed: it remains true, as its sources keep their
//! meaning, and origins cannot come to depend on each other in a cycle.
//!
//! ```
//! use shapesat::graph::{EGraph, Origins};
//! use shapesat::ir::{Attr, Draft, Op, Scalar, Type};
//!
//! let square = Type::vector(&[3, 3], &Type::scalar(Scalar::F32));
//! let mut graph = EGraph::new(Origins::default());
//! let x = graph.add(Draft::new(Op::Input).attr(Attr::Int(0)).node(square.clone()));
//! let turn = |value| Draft::new(Op::Transpose).operand(value).ints(&[1, 0]).node(square.clone());
//! let once = graph.add(turn(x));
//! assert_eq!(graph.add(turn(once)), x);
//! ```

use crate::ir::{Family, Id, Node, Op, Operator, Type};
use crate::origin::linear::Definitions;
use crate::origin::{self, Held, Lane, Movement, Origin, Table};
use egg::{Analysis, DidMerge, Language};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

/// The reason that explanations give for a merge of classes with equal origins.
pub const SAME_ORIGIN: &str = "same-origin";

/// An e-graph of MLIR ops.
pub type EGraph = egg::EGraph<Node, Origins>;

impl Language for Node {
    type Discriminant = Op;

    fn discriminant(&self) -> Op {
        self.op()
    }

    fn matches(&self, other: &Node) -> bool {
        self.operator == other.operator
    }

    fn children(&self) -> &[Id] {
        &self.operands
    }

    fn children_mut(&mut self) -> &mut [Id] {
        &mut self.operands
    }
}

/// The analysis that gives each class its [`Facts`], and merges classes with equal origins.
#[derive(Clone, Debug, Default)]
pub struct Origins {
    /// Whether new classes get no origin.
    pub switched_off: bool,
    known: FxHashMap<Key, Id>,
    /// The class whose origin is still to be looked up.
    newest: Option<Id>,
    /// How many classes have merged by origin.
    pub(crate) merges: usize,
}

/// What is known of every member of a class.
#[derive(Clone, Debug)]
pub struct Facts {
    /// The type.
    pub ty: Type,
    /// Where its elements come from; none if the class is a source.
    pub origin: Option<Arc<Origin>>,
    /// The `arith.constant` that it equals.
    pub constant: Option<Operator>,
    /// The oldest node.
    pub first: Id,
    /// The fewest ops on the longest path from the inputs.
    pub depth: u32,
}

/// A type and an origin, hashed once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    hash: u64,
    pub ty: Type,
    pub origin: Arc<Origin>,
}

impl Key {
    pub fn new(ty: Type, origin: Arc<Origin>) -> Key {
        Key { hash: rustc_hash::FxBuildHasher.hash_one((&ty, &origin)), ty, origin }
    }
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

impl Analysis<Node> for Origins {
    type Data = Facts;

    fn make(graph: &mut EGraph, node: &Node, id: Id) -> Facts {
        let origin = if graph.analysis.switched_off { None } else { origin_of(graph, node, true) };
        graph.analysis.newest = origin.is_some().then_some(id);
        let depth = node.operands.iter().map(|&operand| graph[operand].data.depth + 1).max();
        Facts {
            ty: node.ty().clone(),
            origin: origin.map(Arc::new),
            constant: (node.op() == Op::Constant).then(|| node.operator.clone()),
            first: id,
            depth: depth.unwrap_or(0),
        }
    }

    fn merge(&mut self, kept: &mut Facts, mut other: Facts) -> DidMerge {
        if other.first < kept.first {
            std::mem::swap(kept, &mut other);
        }
        kept.depth = kept.depth.min(other.depth);
        kept.constant = kept.constant.take().or(other.constant);
        DidMerge(false, false)
    }

    fn modify(graph: &mut EGraph, _: Id) {
        let Some(id) = graph.analysis.newest.take() else { return };
        let facts = &graph[id].data;
        let Some(origin) = facts.origin.clone() else { return };
        if let Some(twin) = register(graph, Key::new(facts.ty.clone(), origin), id) {
            graph.analysis.merges += usize::from(unite(graph, twin, id, SAME_ORIGIN));
        }
    }
}

/// Merges two classes. The reason is interned only if explanations need it.
pub(crate) fn unite(graph: &mut EGraph, a: Id, b: Id, reason: &str) -> bool {
    if graph.are_explanations_enabled() {
        graph.union_trusted(a, b, reason)
    } else {
        graph.union(a, b)
    }
}

/// The class that has this type and origin, if there is one.
pub(crate) fn lookup(graph: &EGraph, key: &Key) -> Option<Id> {
    let source = key.origin.prefix_of().filter(|&source| graph[source].data.ty == key.ty);
    source.or_else(|| graph.analysis.known.get(key).copied())
}

/// Records that `class` has this type and origin, unless another class does: then that is returned.
pub(crate) fn register(graph: &mut EGraph, key: Key, class: Id) -> Option<Id> {
    if matches!(&*key.origin, Origin::Table(table) if table.blurred) {
        return None;
    }
    let twin = lookup(graph, &key);
    if twin.is_none() {
        graph.analysis.known.insert(key, class);
    }
    twin
}

/// A class as the origin arithmetic sees it.
pub(crate) fn held(graph: &EGraph, class: Id) -> Held<'_> {
    let facts = &graph[class].data;
    Held { id: facts.first, ty: &facts.ty, origin: facts.origin.as_deref() }
}

/// The origin of a node's result: from its operands' origins if `deep`, else from the operands.
pub(crate) fn origin_of(graph: &EGraph, node: &Node, deep: bool) -> Option<Origin> {
    let operand = |&class: &Id| {
        let held = held(graph, class);
        Held { origin: held.origin.filter(|_| deep), ..held }
    };
    let operands: SmallVec<[Held; 2]>;
    let movement = match node.op() {
        Op::Poison if origin::has_table(node.ty()) => {
            let lanes = vec![Lane::POISON; node.ty().count()? as usize];
            return Some(Origin::Table(Table::new(origin::width(node.ty()), lanes)));
        }
        Op::Result => {
            let tuple = graph.definition(node.operands[0]).1;
            operands = tuple.operands.iter().map(operand).collect();
            Movement::of_result(
                tuple.op(),
                node.operator.attr("number").int()?,
                operands.first()?.ty,
            )?
        }
        // A destination other than a fresh tensor says where the result is meant to live.
        Op::Fill
        | Op::LinalgCopy
        | Op::LinalgTranspose
        | Op::LinalgBroadcast
        | Op::Pack
        | Op::Unpack
            if !graph[node.operands[1]].iter().any(|dest| dest.op() == Op::Empty) =>
        {
            return None;
        }
        op if op.family() == Family::Move => {
            operands = node.operands.iter().map(operand).collect();
            Movement::of(&node.operator, &operands)?
        }
        _ => return None,
    };
    movement.origin(node.ty(), &operands, |source| &graph[source].data.ty)
}

impl Definitions for EGraph {
    fn definition(&self, value: Id) -> (Id, &Node) {
        let class = &self[value];
        let constant = class
            .data
            .constant
            .as_ref()
            .and_then(|_| class.iter().find(|node| node.op() == Op::Constant));
        (class.data.first, constant.unwrap_or_else(|| self.id_to_node(class.data.first)))
    }
}
