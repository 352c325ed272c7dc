//! `shapesat verify`.

use crate::Failure;
use std::process::ExitCode;

/// Check that two files compute the same.
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments) -> Result<ExitCode, Failure> {
    Err(Failure("error: not implemented".into()))
}
