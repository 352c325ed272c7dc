//! The reference interpreter.
//!
//! A run has concrete sizes, indices and masks, which together make an *instance*, and symbolic
//! elements. Stepping over a node works out its shape, notes the conditions under which it is
//! defined, and gives it a [`Form`]: the rule for finding any one element. Small values are then
//! written out; the elements of large ones are followed back on demand.
//!
//! Invariant: a run goes on after undefined behaviour, so that all conditions are found, but its
//! values then mean nothing.

mod access;
mod elementwise;
mod form;
mod index;
mod inputs;
mod loops;
mod matching;
mod memory;
mod overlap;
mod sampling;
mod tensor;
mod vector;
mod view;

pub(super) use form::unravel;
pub(super) use index::Num;
pub(super) use memory::{Cell, Overlap};
pub(super) use overlap::Collision;
pub(super) use view::pitch;

use super::graph::{BEFORE, Graph};
use super::recycle;
use super::symbolic::{Bounds, Expr, Exprs, Poisoners, Role, Valuation};
use crate::ir::{Effect, Family, Id, Ints, Op};
use form::Form;
use index::Nums;
use memory::Memory;
use rustc_hash::{FxHashMap, FxHashSet};

/// Values of up to this many elements are written out.
pub const TABLE_LANES: i64 = 1024;
/// No more values are written out once they hold this many elements together.
const ALL_TABLE_LANES: usize = 1 << 24;
/// How many steps along elements a run may take, and how many more for each node.
const FUEL: u64 = 4_000_000;
const FUEL_PER_NODE: u64 = 2_000;

/// How far elements of large values are followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Like `Summaries`, but only up to computed tensors on which both sides agree.
    Cuts,
    /// Through one term of each large reduction.
    Summaries,
    Exact,
}

/// Why a run cannot go on.
#[derive(Clone, Copy, Debug)]
pub enum Stop {
    Unsupported(Id, &'static str),
    Exhausted,
    /// The sizes of this instance give a value more elements than can be counted.
    TooLarge(Id),
    /// This element has to be found first, from a shallower stack.
    Deep(Id, i64),
}

pub type Result<T> = std::result::Result<T, Stop>;

/// A node's value in a run.
#[derive(Default)]
pub struct Slot {
    form: Form,
    pub dims: Ints,
    /// The dims as expressions, if the type does not fix them all.
    sizes: Option<Box<[Num]>>,
    pub count: i64,
    /// Where its elements are written out.
    table: Option<usize>,
    /// The node whose unknown elements stand for this one's.
    cut: Option<Id>,
    stepped: bool,
}

/// What one side did in a run.
#[derive(Default)]
pub struct Conduct {
    /// The conditions under which it is defined.
    pub bounds: Bounds,
    /// The first node whose behaviour was undefined.
    pub fault: Option<Id>,
    /// The elements of its ops that may trap.
    pub traps: Vec<Expr>,
    /// Whether such an op has too many elements to list them all.
    pub has_more_traps: bool,
    /// Each `tensor.parallel_insert_slice`, with its offsets, sizes and strides.
    pub insertions: Vec<(Id, Vec<i64>)>,
    pub memory: Memory,
}

/// Everything in a [`Machine`] that is worth keeping for the next one.
#[derive(Default)]
pub struct State {
    pub exprs: Exprs,
    pub valuation: Valuation,
    poisoners: Poisoners,
    pub conduct: [Conduct; 2],
    /// Conditions that make a run tell more, such as that a padded read finds some data.
    pub wishes: Bounds,
    /// The expressions whose values the run depends on, with all their parts.
    pub pinned: FxHashSet<Expr>,
    /// The buffer and the number of barriers that each owner of [`Role::Cell`] unknowns stands for.
    pub regions: Vec<(Id, u32)>,
    region_numbers: FxHashMap<(Id, u32), u32>,
    slots: Vec<Slot>,
    lanes: Vec<Expr>,
    computed: FxHashMap<(Id, i64, u8), Expr>,
    matching: matching::Matching,
}

/// Runs the sides of a graph.
pub struct Machine<'a> {
    pub graph: &'a Graph,
    pub state: &'a mut State,
    pub depth: Depth,
    /// The two buffers that share memory in this run.
    pub overlap: Option<Overlap>,
    /// Whether some element or term of a reduction was passed over.
    pub sampled: bool,
    side: usize,
    current: Id,
    /// Picks the term that stands for each large reduction.
    round: u8,
    nesting: u32,
    fuel: u64,
}

impl<'a> Machine<'a> {
    pub fn new(graph: &'a Graph, state: &'a mut State, depth: Depth) -> Self {
        state.exprs.reset();
        state.poisoners = Poisoners::default();
        state.regions.clear();
        recycle(&mut state.region_numbers);
        let (overlap, sampled, current) = (None, false, Id::from(0));
        let (side, round, nesting, fuel) = (BEFORE, 0, 0, 0);
        Machine { graph, state, depth, overlap, sampled, side, current, round, nesting, fuel }
    }

    /// Forgets the last run. Expressions and the valuation stay.
    pub fn restart(&mut self) {
        let state = &mut *self.state;
        for conduct in &mut state.conduct {
            conduct.bounds.clear();
            conduct.fault = None;
            conduct.traps.clear();
            conduct.has_more_traps = false;
            conduct.insertions.clear();
            conduct.memory = Memory::default();
        }
        state.wishes.clear();
        state.pinned = FxHashSet::default();
        state.slots.clear();
        state.slots.resize_with(self.graph.nodes().len(), Slot::default);
        state.lanes.clear();
        recycle(&mut state.computed);
        state.matching = Default::default();
        self.fuel = FUEL + FUEL_PER_NODE * self.graph.nodes().len() as u64;
        (self.side, self.round) = (BEFORE, 0);
    }

    /// Runs one node of a side, unless the other side has already found its value.
    pub fn step(&mut self, side: usize, id: Id) -> Result<()> {
        if self.slot(id).stepped && !self.graph.touches_memory(id) {
            return Ok(());
        }
        (self.side, self.current) = (side, id);
        let (node, facts) = (&self.graph[id], self.graph.facts(id));
        let ty = node.ty();
        if ty.is_tensor() && ty.element().is_shaped() || ty.element().is_memref() && ty.is_shaped()
        {
            return self.unsupported("has elements that are not scalars");
        }
        self.slot_mut(id).stepped = true;
        self.slot_mut(id).table = None;
        if ty.count().is_some() {
            self.set_dims(ty.shape().into())?;
        } else if ty.is_vector() {
            self.scale_vector()?;
        }
        self.slot_mut(id).form = match node.op().family() {
            _ if facts.hidden => self.unknowns(Role::Hidden),
            _ if node.op() == Op::Input => self.input()?,
            Family::Elementwise => self.elementwise()?,
            Family::Access => self.access()?,
            Family::View => self.view_op()?,
            _ => self.vector_op()?,
        };
        if self.depth == Depth::Cuts && ty.is_tensor() {
            self.find_twin()?;
        }
        let is_small =
            self.slot(id).count <= TABLE_LANES && self.state.lanes.len() < ALL_TABLE_LANES;
        let is_followed = ty.is_tensor() && self.depth != Depth::Exact;
        if facts.wanted && is_small && !is_followed && self.conduct().fault.is_none() {
            self.tabulate()?;
        }
        if facts.wanted && node.op().effect() == Effect::Traps && node.op() != Op::TensorExtract {
            self.conduct().has_more_traps |= self.slot(id).count > TABLE_LANES;
            for position in self.positions([id, id], TABLE_LANES) {
                let element = self.element(id, position)?;
                self.conduct().traps.push(element);
            }
        }
        Ok(())
    }

    /// Whether their forms show that the second element refines the first.
    pub fn refines(&mut self, elements: [Expr; 2]) -> bool {
        self.state.poisoners.show_refinement(&self.state.exprs, elements)
    }

    pub fn slot(&self, id: Id) -> &Slot {
        &self.state.slots[usize::from(id)]
    }

    fn slot_mut(&mut self, id: Id) -> &mut Slot {
        &mut self.state.slots[usize::from(id)]
    }

    /// The node that is being stepped over.
    fn node(&self) -> &'a crate::ir::Node {
        &self.graph[self.current]
    }

    /// The operand in the field `name` of the current node, which has one if it is well-typed.
    fn operand(&self, name: &str) -> Result<Id> {
        self.node().operand(name).ok_or(Stop::Unsupported(self.current, "lacks an operand"))
    }

    fn dims(&self, id: Id) -> Ints {
        Ints::from_slice(&self.slot(id).dims)
    }

    fn sizes(&self, id: Id) -> Nums {
        match &self.slot(id).sizes {
            Some(sizes) => sizes.iter().copied().collect(),
            None => self.slot(id).dims.iter().map(|&dim| Num::from(dim)).collect(),
        }
    }

    fn set_dims(&mut self, dims: Ints) -> Result<()> {
        let count = dims.iter().try_fold(1i64, |count, &dim| count.checked_mul(dim.max(1)));
        let Some(count) = count else { return Err(Stop::TooLarge(self.current)) };
        let slot = self.slot_mut(self.current);
        slot.count = if dims.contains(&0) { 0 } else { count };
        slot.dims = dims;
        Ok(())
    }

    /// Gives the current node these sizes, which must be those that its type states.
    fn set_sizes(&mut self, sizes: &[Num]) -> Result<()> {
        let ty = self.node().ty();
        let mut sizes: Box<[Num]> = sizes.into();
        if !ty.is_unranked() && ty.rank() != sizes.len() {
            self.fault();
            sizes = vec![Num::from(1); ty.rank()].into();
        }
        for (size, &dim) in sizes.iter_mut().zip(ty.shape()).filter(|(_, dim)| **dim >= 0) {
            self.require_equal(*size, dim.into());
            *size = dim.into();
        }
        sizes.iter().for_each(|&size| self.require_at_most(0.into(), size));
        let dims = sizes.iter().map(|&size| self.value(size).max(0)).collect();
        self.slot_mut(self.current).sizes = Some(sizes);
        self.set_dims(dims)
    }

    /// Gives the current node the shape of another, where its type does not say all.
    fn copy_shape(&mut self, from: Id) -> Result<()> {
        let is_fixed = self.node().ty().count().is_some() && self.slot(from).sizes.is_none();
        if is_fixed && self.slot(from).dims == self.slot(self.current).dims {
            return Ok(());
        }
        self.set_sizes(&self.sizes(from))
    }

    fn conduct(&mut self) -> &mut Conduct {
        &mut self.state.conduct[self.side]
    }

    /// Notes that the current node has undefined behaviour.
    fn fault(&mut self) {
        let current = self.current;
        self.conduct().fault.get_or_insert(current);
    }

    fn unsupported<T>(&self, why: &'static str) -> Result<T> {
        Err(Stop::Unsupported(self.current, why))
    }

    fn burn(&mut self, fuel: u64) -> Result<()> {
        self.fuel = self.fuel.checked_sub(fuel).ok_or(Stop::Exhausted)?;
        Ok(())
    }
}

impl Stop {
    pub fn explain(self, graph: &Graph) -> String {
        match self {
            Stop::Unsupported(id, why) => {
                format!("a `{}` of type {} {why}", graph[id].op().name(), graph[id].ty())
            }
            Stop::TooLarge(id) => Stop::Unsupported(id, "has too many elements").explain(graph),
            Stop::Exhausted | Stop::Deep(..) => {
                "following the elements takes too many steps".into()
            }
        }
    }
}
