//! The options that choose a target and rules, which most subcommands share.

use crate::{Failure, files};
use shapesat::ir::Version;
use shapesat::{Optimizer, Options, Target};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Setup {
    /// What to minimize: generic, ops, cpu, spirv, or a TOML file
    #[arg(long, value_name = "NAME|FILE", default_value = "generic")]
    target: String,
    /// Go on to write the target's own dialect
    #[arg(long)]
    lower: bool,
    /// Also use the rules of this file
    #[arg(long, value_name = "FILE")]
    rules: Vec<PathBuf>,
    /// Switch off a rule, a family of rules, or `origins`
    #[arg(long, value_name = "RULE|FAMILY")]
    disable: Vec<String>,
    /// The MLIR version of the input: 15, 19, 22 or 24 [default: inferred]
    #[arg(long, value_name = "N")]
    mlir_version: Option<Version>,
    /// Treat the pieces between `// -----` lines as separate files
    #[arg(long)]
    split_input_file: bool,
}

impl Setup {
    pub fn optimizer(&self) -> Result<Optimizer, Failure> {
        Ok(Optimizer::new(self.options()?)?)
    }

    pub fn options(&self) -> Result<Options, Failure> {
        let mut options = Options::for_target(target(&self.target)?);
        if self.lower {
            options.target = options.target.lowered()?;
        }
        for path in &self.rules {
            let source = files::read(path)?;
            options.rule_files.push((source.name, source.text));
        }
        options.disabled.clone_from(&self.disable);
        options.version = self.mlir_version;
        options.split_input = self.split_input_file;
        Ok(options)
    }
}

/// A built-in target, or that of a file.
pub fn target(name: &str) -> Result<Target, Failure> {
    let is_built_in = Target::built_in_names().any(|known| known == name);
    Ok(match !is_built_in && (name.contains(['.', '/']) || Path::new(name).is_file()) {
        true => Target::parse(name, &files::read(Path::new(name))?.text)?,
        false => Target::built_in(name)?,
    })
}

/// The `mlir-opt` that the user named, which must run, or else any on the `PATH`.
pub fn mlir_opt(named: Option<PathBuf>) -> Result<Option<PathBuf>, Failure> {
    let Some(program) = named else { return Ok(crate::mlir_opt::find()) };
    let version = crate::mlir_opt::run(&program, &["--version"], "");
    version.map(|_| Some(program)).map_err(|complaint| Failure(format!("error: {complaint}")))
}
