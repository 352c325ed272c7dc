//! Puts the chosen nodes in an order in which they can run.
//!
//! Each value is computed where the input computed it, and a new helper just before its first
//! user. A choice that cannot be placed safely gives no schedule, and the input is kept.

use super::Loaded;
use super::choices::Choices;
use super::memory::with_state;
use super::selection::Selection;
use crate::ir::{Effect, Id, Node, Op, Place, Revision};
use crate::origin::address::Access;
use crate::rules::Engine;

struct Scheduler<'a> {
    engine: &'a Engine<'a>,
    choices: &'a Choices,
    selection: &'a Selection<'a>,
    schedule: Revision,
    /// The node of the new term for each class that has been placed.
    placed: Vec<Option<Id>>,
    /// The class of the present state of memory.
    state: Option<u32>,
    /// New reads that have not been placed.
    reads: Vec<u32>,
    /// The allocations of the input that have not been placed, by site.
    sites: Vec<i64>,
    /// Whether the input runs an op that may trap before the next barrier.
    may_trap: bool,
}

pub(super) fn schedule(
    engine: &Engine,
    loaded: &Loaded,
    choices: &Choices,
    selection: &Selection,
) -> Option<Revision> {
    let (input, context) = (loaded.problem.term, loaded.problem.context);
    let class_of = |id: Id| choices.class_of[usize::from(id)];
    let mut scheduler = Scheduler {
        engine,
        choices,
        selection,
        schedule: Revision::default(),
        placed: vec![None; choices.classes()],
        state: loaded.marks.first().map(|&(state, _)| class_of(state)),
        reads: Vec::new(),
        sites: input.nodes()[context..]
            .iter()
            .filter(|node| is_allocation(node))
            .filter_map(|node| node.operator.attr("site").int())
            .collect(),
        may_trap: false,
    };
    if let Some(state) = scheduler.state {
        scheduler.placed[state as usize] = Some(Id::from(0));
        let state_read = |choice: u32| {
            let node = engine.graph.id_to_node(choices.nodes[choice as usize].id);
            node.operand("state").filter(|_| node.op().effect() == Effect::Reads).map(class_of)
        };
        // A read that takes the place of one of the same state is in time there.
        let is_new_read = |&class: &u32| {
            let state = state_read(selection.chosen[class as usize]);
            state.is_some() && state != choices.given[class as usize].and_then(state_read)
        };
        let live = (0..choices.classes() as u32).filter(|&class| selection.is_live(class));
        scheduler.reads = live.filter(is_new_read).collect();
    }

    for ((at, node), &id) in input.iter().zip(&loaded.nodes) {
        let (class, position) = (class_of(id), usize::from(at));
        if position == context
            || position > context && input.nodes()[position - 1].op() == Op::Barrier
        {
            let mut epoch =
                input.nodes()[position..].iter().take_while(|node| node.op() != Op::Barrier);
            scheduler.may_trap |= epoch.any(|node| node.op().effect() == Effect::Traps);
        }
        let is_chosen = selection.is_live(class)
            && choices.nodes[selection.chosen[class as usize] as usize].id == id;
        if position < context || node.op() == Op::Input {
            let copy = scheduler.push(node.clone(), Place::Kept(at));
            if is_chosen && node.op() == Op::Input {
                scheduler.placed[class as usize] = Some(copy);
            }
        } else if node.op() == Op::Output {
            let value = scheduler.place(class, at)?;
            scheduler.push(node.map(|_| value), Place::Kept(at));
        } else if selection.is_live(class) && scheduler.placed[class as usize].is_none() {
            let first_new = scheduler.schedule.places.len();
            let value = usize::from(scheduler.place(class, at)?);
            if value >= first_new {
                scheduler.schedule.places[value] =
                    if is_chosen { Place::Kept(at) } else { Place::Heir(at) };
            }
        }
    }
    let mut schedule = scheduler.schedule;
    schedule.values =
        loaded.nodes.iter().map(|&id| scheduler.placed[class_of(id) as usize]).collect();
    Some(schedule)
}

fn is_allocation(node: &Node) -> bool {
    matches!(node.op(), Op::Alloc | Op::Alloca)
}

impl<'a> Scheduler<'a> {
    fn node(&self, class: u32) -> &'a Node {
        self.engine
            .graph
            .id_to_node(self.choices.nodes[self.selection.chosen[class as usize] as usize].id)
    }

    fn class(&self, id: Id) -> u32 {
        self.choices.class_of[usize::from(id)]
    }

    /// The class that is computed in the place of this one.
    fn refined(&self, mut class: u32) -> u32 {
        while self.node(class).op() == Op::Refine {
            class = self.class(self.node(class).operands[0]);
        }
        class
    }

    fn push(&mut self, node: Node, place: Place) -> Id {
        self.schedule.places.push(place);
        self.schedule.term.add(node)
    }

    /// Places a class, and before it all that it needs.
    fn place(&mut self, root: u32, at: Id) -> Option<Id> {
        let mut pending = vec![root];
        while let Some(&class) = pending.last() {
            let (node, waiting) = (self.node(class), pending.len());
            if self.placed[class as usize].is_some() {
                pending.pop();
                continue;
            }
            let operands = node.operands.iter().rev().map(|&operand| self.class(operand));
            pending.extend(operands.filter(|&operand| self.placed[operand as usize].is_none()));
            if pending.len() == waiting && node.operator.writes() {
                pending.extend(self.reads_due_before(node));
            }
            if pending.len() == waiting {
                self.placed[class as usize] = Some(self.emit(class, node, at)?);
            }
        }
        self.placed[root as usize]
    }

    /// Takes the new reads of the present memory that `write` could disturb.
    fn reads_due_before(&mut self, write: &Node) -> Vec<u32> {
        let (graph, mut reads) = (&self.engine.graph, std::mem::take(&mut self.reads));
        reads.retain(|&read| self.placed[read as usize].is_none());
        let written = (write.op() != Op::Barrier && !reads.is_empty())
            .then(|| Access::of(graph, write, "base"));
        let is_due = |read: &mut u32| {
            let read = self.node(*read);
            let started = read
                .operand("state")
                .is_some_and(|state| self.placed[self.class(state) as usize].is_some());
            started
                && written
                    .as_ref()
                    .is_none_or(|written| written.may_alias(&Access::read_by(graph, read)))
        };
        let due = reads.extract_if(.., is_due).collect();
        self.reads = reads;
        due
    }

    fn emit(&mut self, class: u32, node: &Node, at: Id) -> Option<Id> {
        let state = node.operand("state").map(|state| self.class(state));
        if node.operator.writes() || node.op() == Op::Observed {
            // Memory has one history.
            (self.state.replace(class) == state.map(|state| self.refined(state))).then_some(())?;
        }
        if is_allocation(node) {
            let site = self
                .sites
                .iter()
                .position(|&site| Some(site) == node.operator.attr("site").int())?;
            self.sites.swap_remove(site);
        }
        match node.op() {
            Op::Input => None,
            Op::Refine | Op::Observed => self.placed[self.class(node.operands[0]) as usize],
            op if op.effect() == Effect::Traps && op != Op::TensorExtract && !self.may_trap => None,
            _ => {
                let stateless = state.map(|_| with_state(node, None));
                let node = stateless.as_ref().unwrap_or(node);
                let node = node
                    .map(|operand| self.placed[self.class(operand) as usize].unwrap_or(operand));
                Some(self.push(node, Place::Helper(at)))
            }
        }
    }
}
