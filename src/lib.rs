//! An equality-saturation optimizer for the MLIR ops that move data.

mod error;
pub mod ir;
pub mod text;
pub mod verify;

pub use error::{Diagnostic, Error};
