//! Seeded random programs, for property tests, benchmarks and rule checking.
//!
//! Each step proposes an op and keeps it only if the type rules accept it for MLIR 22.
//!
//! Invariant: a program has no undefined behaviour, whatever its arguments are and however its
//! memref arguments overlap. It depends on nothing but its family, seed and length.

mod builder;
mod memory;
mod mixed;
mod movement;
mod tensor;
mod transfer;

use crate::ir::Term;
use builder::Builder;

/// A kind of random program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Family {
    /// One vector passed through reshapes, transposes, broadcasts, slices and shuffles.
    Chain,
    /// Elementwise ops, each between a change of layout and the change back.
    Sandwich,
    /// Moves and additions that share their operands and have several results.
    Dag,
    /// Vectors cut into tiles and put together again, as unrolling leaves them.
    Ladder,
    /// Every vector op on registers, with poison, 0-D and scalable vectors and odd element types.
    Mixed,
    /// Masks, transfers on tensors, contractions and reductions.
    Transfer,
    /// Slices, reshapes, pads, concats, packs, casts and linalg ops, with dynamic sizes.
    Tensor,
    /// Views, loads, stores and copies, on arguments that may overlap.
    Memory,
}

impl Family {
    /// Every family.
    pub const ALL: [Family; 8] = [
        Family::Chain,
        Family::Sandwich,
        Family::Dag,
        Family::Ladder,
        Family::Mixed,
        Family::Transfer,
        Family::Tensor,
        Family::Memory,
    ];

    /// The name that `FromStr` reads.
    pub fn name(self) -> &'static str {
        match self {
            Family::Chain => "chain",
            Family::Sandwich => "sandwich",
            Family::Dag => "dag",
            Family::Ladder => "ladder",
            Family::Mixed => "mixed",
            Family::Transfer => "transfer",
            Family::Tensor => "tensor",
            Family::Memory => "memory",
        }
    }
}

impl std::str::FromStr for Family {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        (Family::ALL.into_iter().find(|family| family.name() == text))
            .ok_or_else(|| format!("the families are {}", Family::ALL.map(Family::name).join(", ")))
    }
}

/// A program that is valid in MLIR 22, with its inputs first and its outputs last.
///
/// It has at least `length` ops. The step that gets there is finished, so it may have more.
///
/// ```
/// use shapesat::explore::generate::{Family, generate};
///
/// let program = generate(Family::Chain, 7, 10);
/// assert_eq!(program.outputs().count(), 1);
/// assert_eq!(program, generate(Family::Chain, 7, 10));
/// ```
pub fn generate(family: Family, seed: u64, length: usize) -> Term {
    let mut builder = Builder::new(seed, length);
    match family {
        Family::Chain => movement::chain(&mut builder),
        Family::Sandwich => movement::sandwich(&mut builder),
        Family::Dag => movement::dag(&mut builder),
        Family::Ladder => movement::ladder(&mut builder),
        Family::Mixed => mixed::program(&mut builder),
        Family::Transfer => transfer::program(&mut builder),
        Family::Tensor => tensor::program(&mut builder),
        Family::Memory => memory::program(&mut builder),
    }
    builder.finish()
}

/// The smallest term found, by cutting ops out of `term`, for which `holds` is still true.
pub fn shrink(term: &Term, holds: impl FnMut(&Term) -> bool) -> Term {
    crate::optimizer::shrink(term, holds)
}
