//! An equality-saturation optimizer for the MLIR ops that move data.
//!
//! ```
//! let mlir = "func.func @f(%x: vector<2x3xf32>) -> vector<2x3xf32> {
//!   %a = vector.transpose %x, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
//!   %b = vector.transpose %a, [1, 0] : vector<3x2xf32> to vector<2x3xf32>
//!   return %b : vector<2x3xf32>
//! }";
//! let optimizer = shapesat::Optimizer::new(shapesat::Options::default())?;
//! let optimized = optimizer.optimize(mlir)?;
//! assert!(optimized.text.contains("return %x"));
//! assert_eq!((optimized.report.before.ops, optimized.report.after.ops), (2, 0));
//! # Ok::<(), shapesat::Error>(())
//! ```
//!
//! Terms can be built and inspected without going through text:
//!
//! ```
//! use shapesat::ir::{Draft, Op, Scalar, Term, Type};
//!
//! let vector = |shape: &[i64]| Type::vector(shape, &Type::scalar(Scalar::F32));
//! let mut term = Term::default();
//! let x = term.input(0, vector(&[6]));
//! let rows = term.add(Draft::new(Op::ShapeCast).operand(x).node(vector(&[2, 3])));
//! let flat = term.add(Draft::new(Op::ShapeCast).operand(rows).node(vector(&[6])));
//! term.output(flat);
//!
//! let better = shapesat::Optimizer::new(Default::default())?.optimize_term(&term)?;
//! assert!(better.outputs().all(|value| better[value].op() == Op::Input));
//! # Ok::<(), shapesat::Error>(())
//! ```
//!
//! [`graph`] has the egg `Language` and `Analysis`, for those who bring their own rewrites.

mod error;
pub mod explore;
pub mod graph;
pub mod ir;
mod island;
mod optimizer;
pub mod origin;
pub mod rules;
mod search;
mod target;
pub mod text;
pub mod verify;

pub use egg;
pub use error::{Diagnostic, Error};
pub use optimizer::{FunctionReport, Measure, Optimized, Optimizer, Options, Report};
pub use search::{Order, Strategy};
pub use target::Target;
