//! Tools for those who write rules: generating programs, and explaining, checking and comparing.

pub mod check;
pub mod generate;
pub mod term;
