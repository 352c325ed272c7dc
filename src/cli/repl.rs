//! `shapesat repl`: grows an e-graph by hand.

use crate::output::{self, GOOD, HEAD, cost, indented};
use crate::setup::{self, Setup};
use crate::{BAD_INPUT, Failure, files};
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{CompletionType, Config, Context, Editor};
use serde::Serialize;
use serde_json::json;
use shapesat::Target;
use shapesat::explore::{Class, Equality, Extracted, Growth, Listing, Session};
use shapesat::ir::Op;
use shapesat::verify::Verdict;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Each command's name, its arguments and what it does.
const COMMANDS: [[&str; 3]; 11] = [
    ["load", "FILE [@FUNCTION]", "start from the largest island of a file; or just type a term"],
    ["rules", "FILE", "add the rules of a file; or just type (rule ...)"],
    ["step", "[RULE]", "run every rule, or one, once on each node"],
    ["saturate", "", "step until nothing changes"],
    ["forms", "[VALUE]", "list the forms of a value, or of all; * marks the chosen"],
    ["extract", "[TARGET]", "show the cheapest program, and check it"],
    ["equal", "TERM TERM", "ask the rules and the interpreter whether two terms are equal"],
    ["show", "", "show the input"],
    ["undo", "", "take back the last load, rule or step"],
    ["help", "", "list the commands"],
    ["quit", "", "leave"],
];
/// The forms that start a rule file.
const RULE_HEADS: [&str; 4] = ["rule", "refinement", "spelling", "define"];

/// Grow an e-graph by hand: step rules, list forms, extract, undo
#[derive(clap::Args)]
#[command(after_help = "Examples:
  shapesat repl kernel.mlir --disable origins
  printf 'step\\nextract\\n' | shapesat repl '(vector.transpose (x vector<4xf32>) (list 0))'")]
pub struct Arguments {
    /// A file or a term to start from
    file: Option<PathBuf>,
    /// Keep the history in this file [default: ~/.shapesat_history]
    #[arg(long, value_name = "FILE")]
    history: Option<PathBuf>,
    #[command(flatten)]
    setup: Setup,
    /// Answer each command with one line of JSON
    #[arg(long)]
    json: bool,
}

struct Repl {
    session: Session,
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<ExitCode, Failure> {
    let mut repl =
        Repl { session: Session::new(arguments.setup.options()?)?, json: arguments.json };
    if let Some(file) = &arguments.file {
        repl.load(file, None)?;
    }
    let broken = |error: ReadlineError| Failure(format!("error: cannot read a command: {error}"));
    let config = Config::builder().completion_type(CompletionType::List);
    let mut editor: Editor<Words, FileHistory> =
        Editor::with_config(config.build()).map_err(broken)?;
    let is_interactive = std::io::stdin().is_terminal();
    let default = || {
        std::env::home_dir().filter(|_| is_interactive).map(|home| home.join(".shapesat_history"))
    };
    let history = arguments.history.or_else(default);
    // There is no history yet on the first run.
    history.iter().for_each(|path| _ = editor.load_history(path));
    if is_interactive {
        files::tell(&"Type a term, or `help`.");
    }
    let mut failed = false;
    loop {
        editor.set_helper(Some(Words::of(&repl.session)));
        match editor.readline(if is_interactive { "> " } else { "" }) {
            Ok(line) if line.trim() == "quit" => break,
            Ok(line) => {
                editor.add_history_entry(&line).map_err(broken)?;
                let outcome = repl.execute(line.trim());
                failed |= outcome.inspect_err(|Failure(message)| files::tell(message)).is_err();
            }
            Err(ReadlineError::Interrupted) => {}
            Err(ReadlineError::Eof) => break,
            Err(error) => return Err(broken(error)),
        }
    }
    if let Some(Err(error)) = history.map(|path| editor.append_history(&path)) {
        files::tell(&format!("warning: cannot save the history: {error}"));
    }
    Ok(if failed && !is_interactive { BAD_INPUT.into() } else { ExitCode::SUCCESS })
}

impl Repl {
    fn execute(&mut self, line: &str) -> Result<(), Failure> {
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let argument = Some(rest.trim()).filter(|rest| !rest.is_empty());
        match (command, argument) {
            _ if line.is_empty() || line.starts_with(';') => Ok(()),
            _ if command.strip_prefix('(').is_some_and(|head| RULE_HEADS.contains(&head)) => {
                self.add_rules("repl", line)
            }
            _ if line.starts_with('(') => self.load(Path::new(line), None),
            ("load", Some(place)) => match place.rsplit_once(" @") {
                Some((file, function)) => self.load(Path::new(file.trim()), Some(function)),
                None => self.load(Path::new(place), None),
            },
            ("rules", Some(file)) => self.add_rules(file, &files::read(Path::new(file))?.text),
            ("step", rule) => self.session.step(rule).map(|it| self.answer(&it, growth))?,
            ("saturate", None) => self.session.saturate().map(|it| self.answer(&it, growth))?,
            ("forms", Some(value)) => {
                self.answer(&vec![self.session.class(value)?], |it| forms(it))
            }
            ("forms", None) => self.answer(&self.session.graph()?.classes, |it| forms(it)),
            ("extract", target) => {
                let target = target.map(setup::target).transpose()?;
                self.answer(&self.session.extract(target.as_ref())?, extracted)
            }
            ("equal", Some(terms)) => self.answer(
                &self.session.equal(terms).map_err(|error| error.in_file("<terms>"))?,
                equality,
            ),
            ("show", None) => self.answer(&self.session.input()?, listing),
            ("undo", None) => match self.session.undo() {
                true => self.answer(&json!({"undone": true}), |_| "undone\n".into()),
                false => Err(Failure("error: there is nothing to undo".into())),
            },
            ("help", _) => self.answer(&COMMANDS, |commands| {
                let line = |[name, arguments, help]: &[&str; 3]| {
                    format!("{:22} {help}\n", format!("{name} {arguments}"))
                };
                commands.iter().map(line).collect()
            }),
            _ => {
                let distance = |[name, ..]: &&[&str; 3]| strsim::damerau_levenshtein(command, name);
                let closest =
                    COMMANDS.iter().min_by_key(distance).filter(|entry| distance(entry) <= 2);
                let hint = closest
                    .map_or("help".into(), |[name, arguments, _]| format!("{name} {arguments}"));
                Err(Failure(format!("error: this is no command; try `{}`", hint.trim_end())))
            }
        }
    }

    fn load(&mut self, argument: &Path, function: Option<&str>) -> Result<(), Failure> {
        let source = files::read_program(argument)?;
        let input =
            self.session.load(&source.text, function).map_err(|error| source.error(error))?;
        self.answer(&input, listing)
    }

    fn add_rules(&mut self, name: &str, text: &str) -> Result<(), Failure> {
        let added = self.session.add_rules(name, text)?;
        self.answer(&json!({"added": added}), |_| format!("added {}\n", added.join(", ")))
    }

    fn answer<T: Serialize>(&self, value: &T, text: impl Fn(&T) -> String) -> Result<(), Failure> {
        if self.json {
            files::print(&format!("{}\n", json!(value)))
        } else {
            output::show(&text(value))
        }
    }
}

fn listing(listing: &Listing) -> String {
    format!("{}cost {}\n", indented("  ", &listing.lines.join("\n")), cost(listing.cost))
}

fn extracted(extracted: &Extracted) -> String {
    let verdict = extracted
        .verdict
        .as_ref()
        .map_or("nothing is cheaper than the input".into(), Verdict::to_string);
    format!("{}{verdict}\n", listing(&extracted.listing))
}

fn growth(growth: &Growth) -> String {
    let rules: Vec<&str> = growth.rules.keys().map(String::as_str).collect();
    let fired = if rules.is_empty() { "nothing new".into() } else { rules.join(", ") };
    let limit = if growth.stopped { "; a budget ran out" } else { "" };
    format!("{fired}: {} nodes in {} classes{limit}\n", growth.nodes, growth.classes)
}

fn forms(classes: &[Class]) -> String {
    let mut text = String::new();
    for class in classes {
        text += &format!("{HEAD}{}{HEAD:#} : {}\n", class.name, class.ty);
        for form in &class.forms {
            let mark = if form.chosen { format!("{GOOD}*{GOOD:#}") } else { " ".into() };
            let rule = form.rule.as_deref().unwrap_or("input");
            text += &format!("{mark} {} // {rule}, cost {}\n", form.op, cost(form.cost));
        }
    }
    text
}

fn equality(equality: &Equality) -> String {
    let meaning = match (&equality.forwards, &equality.backwards) {
        (Verdict::Equivalent(_), Verdict::Different(_)) => {
            "the second is defined in more lanes".into()
        }
        (Verdict::Different(_), Verdict::Equivalent(_)) => {
            "the first is defined in more lanes".into()
        }
        (Verdict::Equivalent(_), other) | (other, _) => other.to_string(),
    };
    let rules = if equality.by_rules { "equal" } else { "not shown to be equal" };
    format!("rules: {rules}\ninterpreter: {meaning}\n")
}

/// Completes the names that a command can take, and lets an open list go on in the next line.
struct Words {
    rules: Vec<String>,
}

impl Words {
    fn of(session: &Session) -> Words {
        let rules = session.optimizer().rules().rules();
        Words { rules: rules.iter().map(|rule| rule.name().into()).collect() }
    }
}

impl Completer for Words {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        at: usize,
        context: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let start = line[..at].rfind([' ', '(', '\n']).map_or(0, |before| before + 1);
        let words: Vec<&str> = match line[..start].trim() {
            "" => COMMANDS.iter().map(|[name, ..]| *name).collect(),
            "load" | "rules" => return FilenameCompleter::new().complete(line, at, context),
            "step" => self.rules.iter().map(String::as_str).collect(),
            "extract" => Target::built_in_names().collect(),
            _ => Op::ALL.iter().map(|op| op.name()).filter(|name| name.contains('.')).collect(),
        };
        let fitting = words.into_iter().filter(|word| word.starts_with(&line[start..at]));
        Ok((
            start,
            fitting.map(|word| Pair { display: word.into(), replacement: word.into() }).collect(),
        ))
    }
}

impl Validator for Words {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        let code = || context.input().lines().filter_map(|line| line.split(';').next());
        let count = |bracket: char| code().map(|line| line.matches(bracket).count()).sum::<usize>();
        Ok(if count('(') > count(')') {
            ValidationResult::Incomplete
        } else {
            ValidationResult::Valid(None)
        })
    }
}

impl rustyline::hint::Hinter for Words {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Words {}

impl rustyline::Helper for Words {}
