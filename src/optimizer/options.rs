//! What a user can choose.

use crate::ir::Version;
use crate::search::Strategy;
use crate::target::Target;

/// How an [`Optimizer`](super::Optimizer) works. Start from `Options::default()` and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// What to minimize.
    pub target: Target,
    /// More rules: the name and the text of each file.
    pub rule_files: Vec<(String, String)>,
    /// Rules and families to switch off, or [`Options::ORIGINS`].
    pub disabled: Vec<String>,
    /// The MLIR version of the input; by default it is inferred from the spellings.
    pub version: Option<Version>,
    /// Whether `// -----` separates independent pieces.
    pub split_input: bool,
    /// How rules are applied.
    pub strategy: Strategy,
    /// The threads for large inputs; 0 for one per core. The output does not depend on it.
    pub jobs: usize,
}

impl Options {
    /// The name in [`Options::disabled`] that switches off the origin analysis.
    pub const ORIGINS: &str = "origins";

    /// The default options with another target.
    pub fn for_target(target: Target) -> Options {
        Options {
            target,
            rule_files: Vec::new(),
            disabled: Vec::new(),
            version: None,
            split_input: false,
            strategy: Strategy::OfTarget,
            jobs: 0,
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Options::for_target(Target::built_in("generic").expect("the built-in targets are valid"))
    }
}
