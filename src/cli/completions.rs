//! `shapesat completions`: prints a completion script for a shell.

use crate::{Failure, files};
use clap::CommandFactory;
use std::process::ExitCode;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(shapesat completions bash)
  shapesat completions fish > ~/.config/fish/completions/shapesat.fish")]
pub struct Arguments {
    /// The shell
    shell: clap_complete::Shell,
}

pub fn run(arguments: Arguments) -> Result<ExitCode, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(
        arguments.shell,
        &mut crate::Arguments::command(),
        "shapesat",
        &mut script,
    );
    files::print(&String::from_utf8_lossy(&script))?;
    Ok(ExitCode::SUCCESS)
}
