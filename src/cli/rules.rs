//! `shapesat rules`: lists and shows rules, and leads to the other commands about them.

use crate::Failure;
use crate::output::{self, HEAD};
use crate::setup::Setup;
use shapesat::explore::check::{Example, RuleChecker};
use shapesat::rules::{Rule, RuleKind, RuleSet};
use std::process::ExitCode;

/// List, show, profile, check and discover rules
#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    List(List),
    Show(Show),
    Check(crate::check::Arguments),
    Profile(crate::profile::Arguments),
    Discover(crate::discover::Arguments),
}

/// List the rules of a target
#[derive(clap::Args)]
#[command(after_help = "Examples:
  shapesat rules list
  shapesat rules list transpose --json")]
struct List {
    /// Only the rules of this family
    family: Option<String>,
    #[command(flatten)]
    setup: Setup,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// Show a rule's text, its reason and an example
#[derive(clap::Args)]
#[command(after_help = "Example:
  shapesat rules show transpose-of-transpose")]
struct Show {
    /// The rule's name
    rule: String,
    #[command(flatten)]
    setup: Setup,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Entry<'a> {
    name: &'a str,
    family: &'a str,
    kind: RuleKind,
    enabled: bool,
    reason: String,
    text: &'a str,
}

#[derive(serde::Serialize)]
struct Shown<'a> {
    #[serde(flatten)]
    entry: Entry<'a>,
    example: Option<Example>,
}

pub fn run(arguments: Arguments) -> Result<ExitCode, Failure> {
    match arguments.command {
        Command::List(arguments) => list(arguments),
        Command::Show(arguments) => show(arguments),
        Command::Check(arguments) => crate::check::run(arguments),
        Command::Profile(arguments) => crate::profile::run(arguments),
        Command::Discover(arguments) => crate::discover::run(arguments),
    }
}

fn list(arguments: List) -> Result<ExitCode, Failure> {
    let optimizer = arguments.setup.optimizer()?;
    let set = optimizer.rules();
    let rules = match &arguments.family {
        Some(family) => set.family(family)?,
        None => set.rules().iter().collect(),
    };
    let entries: Vec<_> = rules.into_iter().map(|rule| Entry::new(set, rule)).collect();
    let row = |entry: &Entry| vec![entry.name.into(), entry.family.into(), entry.kind()];
    let heading = ["rule", "family", "kind"].map(String::from).into();
    let rows: Vec<_> = std::iter::once(heading).chain(entries.iter().map(row)).collect();
    if arguments.json { output::json(&entries) } else { output::show(&output::table(&rows)) }?;
    Ok(ExitCode::SUCCESS)
}

fn show(arguments: Show) -> Result<ExitCode, Failure> {
    let optimizer = arguments.setup.optimizer()?;
    let rule = optimizer.rules().named(&arguments.rule)?;
    let mut checker = RuleChecker::new(optimizer.rules())?;
    checker.add_target(optimizer.target().clone());
    let shown =
        Shown { entry: Entry::new(optimizer.rules(), rule), example: checker.example(rule) };
    if arguments.json { output::json(&shown) } else { output::show(&shown.text()) }?;
    Ok(ExitCode::SUCCESS)
}

impl Shown<'_> {
    fn text(&self) -> String {
        let Entry { name, family, reason, text, .. } = &self.entry;
        let example = match &self.example {
            Some(example) => format!("{}{}", example.before, example.after),
            None => "no small example makes it fire\n".into(),
        };
        format!(
            "{HEAD}{name}{HEAD:#} ({family}, {})\n{reason}\n\n{text}\n\n{example}",
            self.entry.kind()
        )
    }
}

impl<'a> Entry<'a> {
    fn new(set: &RuleSet, rule: &'a Rule) -> Self {
        Entry {
            name: rule.name(),
            family: rule.family(),
            kind: rule.kind(),
            enabled: set.is_enabled(rule),
            reason: rule.reason(),
            text: rule.text(),
        }
    }

    fn kind(&self) -> String {
        format!("{:?}{}", self.kind, if self.enabled { "" } else { ", disabled" }).to_lowercase()
    }
}
