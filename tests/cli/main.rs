//! The command line, and the library calls of `explore` on which it rests.

mod commands;
mod docs;
mod explain;
mod greedy;
mod hostile;
mod opt;
mod peers;
mod repl;
#[path = "../support/mod.rs"]
mod support;
mod terms;

use shapesat::explore::generate::{Family, generate};
use shapesat::ir::Version;
use shapesat::{Options, Target};
use support::Outcome;

const BINARY: &str = env!("CARGO_BIN_EXE_shapesat");

/// Two transposes that are one.
const TWICE: &str =
    "(vector.transpose (vector.transpose (x vector<2x3x4xf32>) (list 1 0 2)) (list 0 2 1))";

/// Two transposes that are none.
const ROUND_TRIP: &str = "func.func @f(%x: vector<2x3xf32>) -> vector<2x3xf32> {
  %a = vector.transpose %x, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %b = vector.transpose %a, [1, 0] : vector<3x2xf32> to vector<2x3xf32>
  return %b : vector<2x3xf32>
}
";

fn shapesat(arguments: &[&str], input: &str) -> Outcome {
    support::run(BINARY, arguments, input)
}

/// The standard output of a command that has to succeed.
#[track_caller]
fn output(arguments: &[&str], input: &str) -> String {
    support::output_of(BINARY, arguments, input)
}

#[track_caller]
fn json(arguments: &[&str], input: &str) -> serde_json::Value {
    serde_json::from_str(&output(&[arguments, &["--json"]].concat(), input)).unwrap()
}

/// The standard error of a command that has to refuse its input and print nothing else.
#[track_caller]
fn refusal(arguments: &[&str], input: &str) -> String {
    let outcome = shapesat(arguments, input);
    assert_eq!((outcome.status, &*outcome.stdout), (Some(2), ""), "{}", outcome.stderr);
    outcome.stderr
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}

fn options(target: &str) -> Options {
    Options::for_target(Target::built_in(target).unwrap())
}

/// A few seeded functions of each family, each with a label.
fn programs(seeds: u64, length: usize) -> impl Iterator<Item = (String, String)> {
    Family::ALL.into_iter().flat_map(move |family| {
        (0..seeds).map(move |seed| {
            let mlir =
                shapesat::text::print_term(&generate(family, seed, length), "f", Version::V22);
            (format!("{} {seed}", family.name()), mlir)
        })
    })
}

/// A folder that lasts as long as a test.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    /// Writes a file, and gives its path.
    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }
}
