//! `shapesat explain`: the steps to the result, or why a rule takes none.

use crate::output::{self, BAD, HEAD, change, cost, indented};
use crate::setup::{Setup, StrategyChoice};
use crate::{Failure, files};
use shapesat::Optimizer;
use shapesat::explore::{self, Attempt, Explanation, IslandExplanation, Outcome, WhyNot};
use std::path::PathBuf;
use std::process::ExitCode;

/// How many ops are listed of an island that stays as it is.
const UNCHANGED_OPS: usize = 8;

/// Show the rules that lead to the result, or why one does not fire
#[derive(clap::Args)]
#[command(after_help = "Examples:
  shapesat explain kernel.mlir --function matmul
  shapesat explain '(vector.transpose (x vector<2x3xf32>) (list 1 0))' --why-not transpose-in-place")]
pub struct Arguments {
    /// A file, a term, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Show the pattern part or guard that stops this rule
    #[arg(long, value_name = "RULE")]
    why_not: Option<String>,
    /// Only this function
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    strategy: StrategyChoice,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<ExitCode, Failure> {
    let mut options = arguments.setup.options()?;
    options.strategy = arguments.strategy.get();
    let (optimizer, source) = (Optimizer::new(options)?, files::read_program(&arguments.file)?);
    let (function, in_file) = (arguments.function.as_deref(), |error| source.error(error));
    if let Some(rule) = &arguments.why_not {
        let answer = explore::why_not(&optimizer, &source.text, function, rule).map_err(in_file)?;
        if arguments.json { output::json(&answer) } else { output::show(&why_not(&answer)) }?;
    } else {
        let answer = explore::explain(&optimizer, &source.text, function).map_err(in_file)?;
        if arguments.json { output::json(&answer) } else { output::show(&explanations(&answer)) }?;
    }
    Ok(ExitCode::SUCCESS)
}

fn explanations(functions: &[Explanation]) -> String {
    let of_function = |Explanation { function, before, after, islands, .. }: &Explanation| {
        let costs = format!("cost {} -> {}", cost(before.cost), cost(after.cost));
        let heading =
            format!("{HEAD}@{function}{HEAD:#}: ops {} -> {}, {costs}\n", before.ops, after.ops);
        islands.iter().fold(heading, |text, each| text + "\n" + &island(each))
    };
    match functions {
        [] => "there is no op that rules know\n".into(),
        _ => functions.iter().map(of_function).collect::<Vec<_>>().join("\n"),
    }
}

fn island(island: &IslandExplanation) -> String {
    let title = if island.round == 1 { "input".into() } else { format!("round {}", island.round) };
    let driver = if island.greedy { ", by the greedy driver" } else { "" };
    let mut text = format!("{HEAD}{title}{HEAD:#}, cost {}{driver}\n", cost(island.input.cost));
    let lines = &island.input.lines;
    let shown = if island.result.is_some() { lines.len() } else { lines.len().min(UNCHANGED_OPS) };
    text += &indented("  ", &lines[..shown].join("\n"));
    text.extend((shown < lines.len()).then(|| format!("  ... and {} more\n", lines.len() - shown)));
    for (step, number) in island.steps.iter().flatten().zip(1..) {
        let direction = if step.backwards { ", backwards" } else { "" };
        text += &format!("{HEAD}step {number}{HEAD:#}: {}{direction}\n", step.rule);
        text += &change("  ", std::slice::from_ref(&step.before), &step.after);
    }
    if island.steps.is_none() {
        text += "the island is too large to list its steps\n";
    }
    match &island.result {
        Some(result) => {
            text += &format!("{HEAD}result{HEAD:#}, cost {}\n", cost(result.cost));
            text += &indented("  ", &result.lines.join("\n"));
        }
        None => text += "nothing is cheaper\n",
    }
    if let Some(verdict) = &island.dropped {
        text += &format!("{BAD}dropped{BAD:#}, as the check says {verdict}\n");
    }
    for other in &island.runners_up {
        text += &format!("{HEAD}runner-up{HEAD:#}, cost {}\n", cost(other.cost));
        text += &change("  ", &other.without, &other.with);
    }
    text
}

fn why_not(answer: &WhyNot) -> String {
    let rule = &answer.rule;
    match (&answer.attempts[..], &answer.roots[..]) {
        _ if !answer.enabled => format!("`{rule}` is disabled\n"),
        ([], []) => format!("`{rule}` is a spelling, and no value here only moves elements\n"),
        ([], [.., _, _, _, _, _]) => format!("there is no op that `{rule}` starts with\n"),
        ([], roots) => format!("there is no {}, which `{rule}` starts with\n", roots.join(" or ")),
        (attempts, _) => attempts.iter().map(attempt).collect(),
    }
}

fn attempt(attempt: &Attempt) -> String {
    let one_line = |part: &str| part.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut text = match &attempt.outcome {
        Outcome::Pattern { part, found } => {
            format!("the pattern {BAD}{}{BAD:#} does not match {found}\n", one_line(part))
        }
        Outcome::Guard { part } => format!("the guard {BAD}{}{BAD:#} fails\n", one_line(part)),
        Outcome::Result { part } => format!("the result {BAD}{}{BAD:#} fails\n", one_line(part)),
        Outcome::Applies { gives, found, chosen } => {
            let fate = match (found, chosen) {
                (_, true) => "and its form is chosen",
                (true, _) => "but the cheapest program does without its form",
                _ => "but the search skipped it: a spelling came first, or a budget ran out",
            };
            format!("it applies, {fate}\n{}", change("  ", &[], gives))
        }
    };
    text.extend(
        attempt.values.iter().map(|(name, value)| format!("  {} = {value}\n", one_line(name))),
    );
    text.extend(attempt.refusal.iter().map(|refusal| format!("  cannot build {refusal}\n")));
    format!("{HEAD}@{}{HEAD:#}: {}\n{}", attempt.function, attempt.op, indented("  ", &text))
}
