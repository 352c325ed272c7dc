//! `shapesat rules check`: tests each rule alone on small instances.

use crate::output::{self, BAD};
use crate::{Failure, files};
use rayon::prelude::*;
use shapesat::explore::check::{Checked, Effort, Outcome, RuleChecker};
use shapesat::rules::{Rule, RuleSet};
use std::path::PathBuf;
use std::process::ExitCode;

/// Test each rule alone on small instances, and print the smallest counterexample
#[derive(clap::Args)]
#[command(after_help = "Exit status:
  0  every rule fired and was confirmed
  1  a rule is wrong, never fired, or could not be judged
  2  bad input

Examples:
  shapesat rules check
  shapesat rules check mine.rules --examples mine.mlir
  shapesat rules check --only transpose --instances 20000")]
pub struct Arguments {
    /// Check the rules of these files [default: the built-in rules]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Check only this rule or family
    #[arg(long, value_name = "RULE|FAMILY")]
    only: Vec<String>,
    /// Also mutate the functions of this file, for guards that random instances never meet
    #[arg(long, value_name = "FILE")]
    examples: Vec<PathBuf>,
    /// Also try the rules with this target, besides the built-in ones
    #[arg(long, value_name = "FILE")]
    target: Option<PathBuf>,
    /// About how many instances each rule should fire on
    #[arg(long, value_name = "N", default_value_t = Effort::default().instances as u32)]
    instances: u32,
    /// The seed of the instances that are sampled
    #[arg(long, value_name = "N", default_value_t = Effort::default().seed)]
    seed: u64,
    /// Print a line for each rule that passes too
    #[arg(long, short)]
    verbose: bool,
    /// Print the outcomes as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<ExitCode, Failure> {
    let sources: Vec<_> =
        arguments.files.iter().map(|path| files::read(path)).collect::<Result<_, _>>()?;
    // A file with the name of a built-in family is a new draft of it.
    let is_drafted = |family: &&str| {
        arguments.files.iter().any(|path| path.file_stem().is_some_and(|stem| stem == *family))
    };
    let mut rules = RuleSet::built_in(RuleSet::built_in_families().filter(|it| !is_drafted(it)))?;
    let first = if sources.is_empty() { 0 } else { rules.rules().len() };
    for source in &sources {
        rules.add(&source.name, &source.text)?;
    }
    let chosen = choose(&rules, first, &arguments.only)?;

    let mut checker = RuleChecker::new(&rules)?;
    checker.effort = Effort { instances: arguments.instances as usize, seed: arguments.seed };
    for path in &arguments.examples {
        let source = files::read(path)?;
        checker.add_examples(&source.text).map_err(|error| error.in_file(&source.name))?;
    }
    if let Some(path) = &arguments.target {
        let source = files::read(path)?;
        checker.add_target(shapesat::Target::parse(&source.name, &source.text)?);
    }
    let bar = output::progress(chosen.len(), "rules");
    let checked = chosen.par_iter().map(|rule| checker.check(rule));
    let checked: Vec<Checked> = checked.inspect(|_| bar.inc(1)).collect();
    drop(bar);

    let failed = checked.iter().filter(|rule| !matches!(rule.outcome, Outcome::Passed)).count();
    output::show(&match arguments.json {
        true => output::to_json(&checked)?,
        false => {
            let lines: String =
                checked.iter().map(|rule| describe(rule, arguments.verbose)).collect();
            let confirmed: usize = checked.iter().map(|rule| rule.confirmed).sum();
            let passed = checked.len() - failed;
            format!("{lines}{passed} passed, {failed} failed; {confirmed} results confirmed\n")
        }
    })?;
    Ok(ExitCode::from(u8::from(failed > 0)))
}

/// The rules and families with these names, or else all rules from the `first` on.
fn choose<'a>(set: &'a RuleSet, first: usize, names: &[String]) -> Result<Vec<&'a Rule>, Failure> {
    let mut chosen: Vec<_> = set.rules()[first..].iter().filter(|_| names.is_empty()).collect();
    for name in names {
        chosen.extend(set.family(name).or_else(|_| set.named(name).map(|rule| vec![rule]))?);
    }
    if chosen.is_empty() {
        return Err(Failure("error: there is no rule to check".into()));
    }
    Ok(chosen)
}

fn describe(checked: &Checked, verbose: bool) -> String {
    let Checked { rule, tried, confirmed, undecided, .. } = checked;
    let is_right = matches!(checked.outcome, Outcome::Passed);
    let rule = if is_right { rule.clone() } else { format!("{BAD}{rule}{BAD:#}") };
    match &checked.outcome {
        Outcome::Passed if verbose => {
            let all = checked.exhausted.map_or(String::new(), |size| format!("; all up to {size}"));
            format!("{rule}: {confirmed} confirmed, {undecided} undecided, {tried} tried{all}\n")
        }
        Outcome::Passed => String::new(),
        Outcome::NeverFired => {
            format!("{rule}: never fired on {tried} instances; give it one with --examples\n\n")
        }
        Outcome::Unconfirmed(reason) => format!("{rule}: no result could be judged: {reason}\n\n"),
        Outcome::Wrong(wrong) => {
            let (claim, order) = match wrong.only_refines {
                true => ("is no equality, but may be a `refinement`", "from @after to @before, "),
                false => ("is wrong", ""),
            };
            let setting = format!("target {}, MLIR {}", wrong.target, wrong.version);
            let (before, after, difference) = (&wrong.before, &wrong.after, &wrong.difference);
            format!("{rule}: {claim} ({setting})\n{before}{after}{order}{difference}\n\n")
        }
    }
}
