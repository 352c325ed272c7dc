//! What must hold for every program and every rule, tested on seeded ones.

mod flaws;
mod fuzz;
mod limits;
mod programs;
mod real;
mod rules;
#[path = "../support/mod.rs"]
mod support;

use shapesat::{Optimizer, Options, Target};

/// An optimizer for each built-in target.
fn optimizers() -> Vec<Optimizer> {
    let options = |name| Options::for_target(Target::built_in(name).unwrap());
    Target::built_in_names().map(|name| Optimizer::new(options(name)).unwrap()).collect()
}

/// An optimizer for a target that has no rules but those of `text`.
fn with_only(text: &str) -> Result<Optimizer, shapesat::Error> {
    let target = "format = 1\nrules = []\n[costs]\ndefault = { each = 1 }\n";
    let mut options = Options::for_target(Target::parse("bare.toml", target)?);
    options.rule_files.push(("mine.rules".into(), text.into()));
    Optimizer::new(options)
}
