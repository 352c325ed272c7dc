//! Finds the overlaps of memory that could tell the two sides apart.
//!
//! Two accesses are *strangers* if their distance is not a known constant: they go to different
//! buffers, or through different unknown indices. Chance seldom makes strangers meet. So each
//! element that is accessed is labelled with the number of strangers written before it. Where the
//! sides' labels differ, an access has crossed a write, and a run in which those two meet is due.

use super::memory::{Overlap, Touch};
use super::{Machine, Num};
use crate::ir::Id;
use crate::verify::symbolic::{Bound, Expr};
use rustc_hash::{FxHashMap, FxHashSet};

/// What makes two accesses meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collision {
    Buffers(Overlap),
    Indices(Bound),
}

/// An element's buffer, epoch and address, whether it is written, and the strangers before it.
type Label = (Id, u32, i64, bool, usize);

/// An access that comes after the writes of strangers.
struct Crossing {
    touch: usize,
    strangers: usize,
    /// The last few of those writes that it might meet.
    suspects: Vec<usize>,
}

/// How many writes back the search for an access's suspects goes.
const LOOK_BACK: usize = 64;
const SUSPECTS: usize = 2;

fn family(touch: &Touch) -> (Id, Expr) {
    (touch.buffer.root, touch.start.0.variable)
}

fn crossings(touches: &[Touch]) -> Vec<Crossing> {
    let (mut found, mut writes, mut total) = (Vec::new(), Vec::<usize>::new(), 0);
    let mut written: FxHashMap<_, usize> = FxHashMap::default();
    for (position, touch) in touches.iter().enumerate() {
        if position > 0 && touches[position - 1].epoch != touch.epoch {
            (writes, written, total) = Default::default();
        }
        let strangers = total - written.get(&family(touch)).unwrap_or(&0);
        if strangers > 0 {
            let may_meet = |&write: &usize| {
                let other = &touches[write];
                family(other) != family(touch)
                    && (other.buffer == touch.buffer || other.buffer.may_overlap(&touch.buffer))
            };
            let mut suspects: Vec<usize> = writes
                .iter()
                .rev()
                .copied()
                .take(LOOK_BACK)
                .filter(may_meet)
                .take(SUSPECTS)
                .collect();
            suspects
                .extend(writes.first().copied().filter(may_meet).filter(|_| suspects.is_empty()));
            found.push(Crossing { touch: position, strangers, suspects });
        }
        if touch.writes {
            let weight = touch.addresses.len().max(1);
            writes.push(position);
            total += weight;
            *written.entry(family(touch)).or_default() += weight;
        }
    }
    found
}

fn labels<'a>(touches: &'a [Touch], crossing: &Crossing) -> impl Iterator<Item = Label> + use<'a> {
    let (touch, strangers) = (&touches[crossing.touch], crossing.strangers);
    addresses(touch)
        .iter()
        .map(move |&address| (touch.buffer.root, touch.epoch, address, touch.writes, strangers))
}

/// The addresses of an access. One that has none, as freeing has, counts as at its start.
fn addresses(touch: &Touch) -> &[i64] {
    if touch.addresses.is_empty() { std::slice::from_ref(&touch.start.1) } else { &touch.addresses }
}

impl Machine<'_> {
    /// Up to `limit` collisions of accesses whose order differs between the sides of the last run.
    pub fn collisions(&mut self, limit: usize) -> Vec<Collision> {
        let touches = [0, 1].map(|side| &self.state.conduct[side].memory.touches[..]);
        let crossings = touches.map(crossings);
        let known = [0, 1].map(|side| {
            let labels =
                crossings[side].iter().flat_map(|crossing| labels(touches[side], crossing));
            labels.collect::<FxHashSet<Label>>()
        });
        let mut rng = fastrand::Rng::with_seed(0);
        // The nearest suspects of all accesses come before the second nearest.
        let mut meetings: [Vec<_>; SUSPECTS] = Default::default();
        for side in [0, 1] {
            for crossing in &crossings[side] {
                let moved = labels(touches[side], crossing)
                    .filter(|label| !known[1 - side].contains(label));
                let Some(label) = rng.choice(moved.collect::<Vec<_>>()) else { continue };
                for (meetings, &suspect) in meetings.iter_mut().zip(&crossing.suspects) {
                    let (touch, write) = (&touches[side][crossing.touch], &touches[side][suspect]);
                    let written = addresses(write)[rng.usize(..addresses(write).len())];
                    let place = |touch: &Touch, address: i64| {
                        (
                            touch.buffer,
                            touch.start.0.plus(address.wrapping_sub(touch.start.1)),
                            address,
                        )
                    };
                    meetings.push([place(touch, label.2), place(write, written)]);
                }
            }
        }
        meetings.iter_mut().for_each(|meetings| rng.shuffle(meetings));
        let mut found = Vec::new();
        for [(moved, here, address), (onto, there, written)] in meetings.into_iter().flatten() {
            let collision = if moved == onto {
                let distance: Num = self.subtract(here, there);
                Collision::Indices(Self::bound(distance, true))
            } else {
                Collision::Buffers(Overlap {
                    moved,
                    onto,
                    shift: written.wrapping_sub(address) / 8 * 8,
                })
            };
            if !found.contains(&collision) {
                found.push(collision);
            }
            if found.len() == limit {
                break;
            }
        }
        found
    }
}
