//! The options that choose a target and rules, which most subcommands share.

use crate::{Failure, files};
use shapesat::ir::Version;
use shapesat::{Optimizer, Options, Order, Strategy, Target};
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

#[derive(clap::Args)]
pub struct StrategyChoice {
    /// How rules are applied [default: saturation; for the target generic, saturation-alone]
    #[arg(long, value_enum)]
    strategy: Option<StrategyName>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum StrategyName {
    /// Pick the cheapest program in an e-graph, starting from a greedy result where that pays
    Saturation,
    /// The e-graph alone: several times faster, and now and then costlier
    SaturationAlone,
    /// Commit each rewrite that lowers the cost, from the first op to the last
    Greedy,
    /// The same, from the last op to the first
    GreedyBottomUp,
}

impl StrategyChoice {
    pub fn get(&self) -> Strategy {
        match self.strategy {
            None => Strategy::OfTarget,
            Some(StrategyName::Saturation) => Strategy::Saturation,
            Some(StrategyName::SaturationAlone) => Strategy::SaturationAlone,
            Some(StrategyName::Greedy) => Strategy::Greedy(Order::TopDown),
            Some(StrategyName::GreedyBottomUp) => Strategy::Greedy(Order::BottomUp),
        }
    }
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
