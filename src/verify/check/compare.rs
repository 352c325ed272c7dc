//! Compares what the two sides did in one run.

use super::Attempt;
use crate::ir::{Id, Op, Scalar};
use crate::verify::Counterexample;
use crate::verify::graph::{AFTER, BEFORE};
use crate::verify::machine::{Cell, Depth, Machine, Result, TABLE_LANES};
use crate::verify::symbolic::{Expr, scalar_of};
use rustc_hash::FxHashSet;

/// A tensor of up to this many elements is compared in full even where others are sampled.
const SAMPLED_ABOVE: i64 = 16;

/// How one run ended.
pub enum Outcome {
    Agree,
    Differ(Box<Counterexample>),
    Doubt(String),
}

/// Something that both sides give.
#[derive(Clone, Copy)]
pub enum Place {
    /// An output, its node in `before`, and a position in it.
    Output(usize, Id, i64),
    /// The same for the tensor that a `tensor.parallel_insert_slice` writes.
    Insertion(usize, Id, i64),
    Memory(Cell),
    /// An op of `after` that must not trap.
    Trap,
}

/// An element whose two expressions do not look alike.
#[derive(Clone, Copy)]
pub struct Mismatch {
    pub place: Place,
    pub elements: [Expr; 2],
    pub scalar: Scalar,
}

impl Attempt<'_> {
    pub(super) fn compare(&mut self) -> Result<Outcome> {
        let graph = self.machine.graph;
        if let Some(id) = self.machine.state.conduct[AFTER].fault {
            let fault = format!("undefined behaviour in `{}`", graph[id].op().name());
            return Ok(self.differ("the behaviour".into(), ["defined".into(), fault]));
        }
        let mut mismatches = Vec::new();
        for (number, pair) in graph.output_pairs().chain(graph.stored_pairs()).enumerate() {
            let place = |position| Place::Output(number, pair[BEFORE], position);
            if pair[BEFORE] != pair[AFTER]
                && let Some(outcome) = self.compare_values(pair, place, &mut mismatches)?
            {
                return Ok(outcome);
            }
        }
        if let Some(outcome) = self
            .compare_insertions(&mut mismatches)?
            .or_else(|| self.compare_memory(&mut mismatches))
        {
            return Ok(outcome);
        }
        let [before, after] = &self.machine.state.conduct;
        let known: FxHashSet<Expr> = before.traps.iter().copied().collect();
        let may_trap = |trap: &&Expr| {
            !known.contains(trap) && self.machine.state.exprs.constant(**trap).is_none()
        };
        let mismatch = |&trap| Mismatch {
            place: Place::Trap,
            elements: [Expr::POISON, trap],
            scalar: Scalar::Index,
        };
        mismatches.extend(after.traps.iter().filter(may_trap).map(mismatch));
        Ok(if mismatches.is_empty() { Outcome::Agree } else { self.try_values(mismatches) })
    }

    /// Notes the elements that differ in form. Gives an outcome if the shapes or views differ.
    fn compare_values(
        &mut self,
        pair: [Id; 2],
        place: impl Fn(i64) -> Place,
        mismatches: &mut Vec<Mismatch>,
    ) -> Result<Option<Outcome>> {
        let (graph, machine) = (self.machine.graph, &mut self.machine);
        let ty = graph[pair[BEFORE]].ty();
        if ty.is_memref() {
            let views =
                [machine.view_signature(pair[BEFORE])?, machine.view_signature(pair[AFTER])?];
            if views[BEFORE] == views[AFTER]
                || views[BEFORE].1 == views[AFTER].1 && views[BEFORE].1.contains(&0)
            {
                return Ok(None);
            }
            let texts = views.map(|(root, sizes, place)| {
                let (name, strides) = (self.name_of_buffer(root), &place[2..]);
                format!(
                    "{name} from byte {}, offset {}, sizes {sizes:?}, strides {strides:?}",
                    place[0], place[1]
                )
            });
            return Ok(Some(self.differ(self.name_of_place(place(0)), texts)));
        }
        if !ty.members().is_empty() {
            return Ok(Some(Outcome::Doubt("an output is a tuple".into())));
        }
        if machine.slot(pair[BEFORE]).dims != machine.slot(pair[AFTER]).dims {
            let shapes = pair.map(|id| format!("shape {:?}", machine.slot(id).dims));
            return Ok(Some(self.differ(self.name_of_place(place(0)), shapes)));
        }
        if machine.are_written_out_alike(pair) {
            return Ok(None);
        }
        let scalar = scalar_of(ty);
        // SPIR-V holds an `index` in 32 bits.
        let is_narrow = scalar == Scalar::Index
            && graph.nodes().iter().any(|node| node.op() == Op::ConversionCast);
        let limit = match machine.depth {
            Depth::Cuts | Depth::Summaries if !ty.is_vector() => SAMPLED_ABOVE,
            _ if !machine.state.pinned.is_empty() => TABLE_LANES,
            _ => 4 * TABLE_LANES,
        };
        for (nth, position) in machine.positions(pair, limit).into_iter().enumerate() {
            let mut elements = machine.element_pair(pair, position, nth)?;
            if is_narrow {
                elements = elements.map(|element| machine.narrowed(element));
            }
            if !machine.refines(elements) {
                mismatches.push(Mismatch { place: place(position), elements, scalar });
            }
        }
        Ok(None)
    }

    fn compare_insertions(&mut self, mismatches: &mut Vec<Mismatch>) -> Result<Option<Outcome>> {
        let [before, after] =
            [BEFORE, AFTER].map(|side| self.machine.state.conduct[side].insertions.clone());
        if before.len() != after.len() {
            return Ok(Some(Outcome::Doubt(
                "the number of `tensor.parallel_insert_slice` ops changed".into(),
            )));
        }
        for (number, (before, after)) in before.into_iter().zip(after).enumerate() {
            let place = |position| Place::Insertion(number, before.0, position);
            if before.1 != after.1 {
                let windows = [before.1, after.1]
                    .map(|window| format!("offsets, sizes and strides {window:?}"));
                return Ok(Some(self.differ(self.name_of_place(place(0)), windows)));
            }
            if let Some(outcome) = self.compare_values([before.0, after.0], place, mismatches)? {
                return Ok(Some(outcome));
            }
        }
        Ok(None)
    }

    /// Notes the cells that differ in form. Gives an outcome if `after` goes where `before` does not.
    fn compare_memory(&mut self, mismatches: &mut Vec<Mismatch>) -> Option<Outcome> {
        let memories = [BEFORE, AFTER].map(|side| &self.machine.state.conduct[side].memory);
        let freed = memories.map(|memory| {
            let shared = memory.freed.iter().filter(|(buffer, _)| !buffer.is_private());
            let mut freed: Vec<_> = shared.map(|(buffer, epoch)| (*epoch, buffer.root)).collect();
            freed.sort_unstable();
            freed
        });
        if freed[BEFORE] != freed[AFTER] {
            let list = |freed: Vec<(u32, Id)>| {
                let names: Vec<_> =
                    freed.iter().map(|&(epoch, root)| self.name_of_region(root, epoch)).collect();
                format!("[{}]", names.join(", "))
            };
            return Some(self.differ("the buffers that are freed".into(), freed.map(list)));
        }
        let (mut written, mut seen, mut trespass) = (Vec::new(), FxHashSet::default(), None);
        for (side, memory) in memories.into_iter().enumerate() {
            for touch in memory
                .touches
                .iter()
                .filter(|touch| !touch.buffer.is_private() && (touch.writes || side == AFTER))
            {
                let first = |&address: &i64| self.machine.cell(touch.buffer, touch.epoch, address);
                for cell in touch
                    .addresses
                    .iter()
                    .flat_map(|address| Machine::cells(first(address), touch.width))
                {
                    let before = memories[BEFORE];
                    if side == AFTER
                        && !if touch.writes {
                            before.has_written(cell)
                        } else {
                            before.has_touched(cell)
                        }
                    {
                        trespass.get_or_insert((cell, touch.writes));
                    }
                    if touch.writes && !before.is_freed(cell) && seen.insert(cell) {
                        written.push(cell);
                    }
                }
            }
        }
        for cell in written {
            let elements = [BEFORE, AFTER].map(|side| self.machine.contents(side, cell));
            if !self.machine.refines(elements) {
                mismatches.push(Mismatch {
                    place: Place::Memory(cell),
                    elements,
                    scalar: cell.buffer.cell,
                });
            }
        }
        let (cell, writes) = trespass?;
        // A wrong value says more than a stray access does.
        if !mismatches.is_empty()
            && let outcome @ Outcome::Differ(_) = self.try_values(mismatches.clone())
        {
            return Some(outcome);
        }
        let verb = if writes { "written" } else { "read" };
        Some(
            self.differ(
                self.name_of_place(Place::Memory(cell)),
                [format!("not {verb}"), verb.into()],
            ),
        )
    }
}
