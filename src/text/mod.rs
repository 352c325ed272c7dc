//! MLIR in and out, with source spans, and the S-expression form of terms.
//!
//! [`read`] finds the functions of a file. [`write()`] splices what was changed in them into the
//! same text, so that everything else survives byte for byte.
//!
//! ```
//! use shapesat::text::{ReadOptions, read, write};
//!
//! let text = "func.func @f(%x: f32) {\n  %y = arith.negf %x : f32 // unused\n  return\n}\n";
//! let mut functions = read(text, &ReadOptions::default())?.functions;
//! functions[0].blocks[0].operations.remove(0);
//! assert_eq!(write(text, &functions), "func.func @f(%x: f32) {\n  // unused\n  return\n}\n");
//! # Ok::<(), shapesat::Error>(())
//! ```

mod edit;
mod format;
mod keys;
mod read;
pub(crate) mod sexp;
mod spelling;
mod syntax;
mod versions;
mod write;

pub(crate) use edit::{Edited, edit};
pub use read::{Document, ReadOptions, read};
pub use syntax::{parse_literal, parse_map, parse_type, print_literal};
pub use write::{print_op, print_term, write};

/// How deep regions may nest, and how deep types and attributes may. Deeper is an error.
pub const MAX_NESTING: usize = 256;

/// The size of the largest text that is read.
pub const MAX_FILE_BYTES: usize = u32::MAX as usize;

/// The highest rank in a modelled op. An op on a higher one is passed through.
pub const MAX_RANK: usize = 64;

/// The most elements of a modelled constant that is no splat. A larger one is passed through.
pub const MAX_CONSTANT_ELEMENTS: usize = 4096;

/// Below this many bytes, starting threads costs more than it saves.
pub(crate) const PARALLEL_BYTES: usize = 12 << 10;
