//! Measures whole processes: wall time and peak memory.
//!
//! Invariant: a process that fails or overruns gives no figure, and if it is shapesat, the
//! benchmark fails once all tables are printed.

use crate::support::{self, best_time, duration, timed};
use std::cell::Cell;
use std::fs::File;
use std::process::{Command, Stdio};
use tempfile::TempDir;

pub const SHAPESAT: &str = env!("CARGO_BIN_EXE_shapesat");
pub const MLIR_OPT: &str = "mlir-opt-22";

/// The seconds after which a process is stopped.
const LIMIT: u32 = 120;
/// The exit status of `timeout` when it stops one.
const OVERRAN: i32 = 124;
/// From this many seconds on, one run is enough, and the wrappers' share of it does not show.
const LONG: f64 = 0.2;

/// Runs programs in a folder of its own.
pub struct Runner {
    folder: TempDir,
    pub has_mlir_opt: bool,
    failures: Cell<usize>,
}

/// What a process took, and what it printed.
pub struct Usage {
    pub seconds: f64,
    megabytes: f64,
    pub output: String,
}

/// The usage of a process, or why there is none.
pub type Measured = Result<Usage, String>;

/// The cells for time and memory.
pub fn cells(measured: &Measured) -> [String; 2] {
    match measured {
        Ok(usage) => [duration(usage.seconds), format!("{:.0}", usage.megabytes)],
        Err(reason) => [reason.clone(), "-".into()],
    }
}

impl Runner {
    pub fn new() -> Runner {
        let has_mlir_opt = Command::new(MLIR_OPT).arg("--version").output().is_ok();
        Runner { folder: TempDir::new().unwrap(), has_mlir_opt, failures: Cell::new(0) }
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.folder.path().join(name), text).unwrap();
    }

    pub fn shapesat(&self, arguments: &[&str]) -> Measured {
        let failed = |_: &String| self.failures.set(self.failures.get() + 1);
        self.measure(SHAPESAT, arguments).inspect_err(failed)
    }

    /// Greedy rewriting.
    pub fn mlir_opt(&self, arguments: &[&str]) -> Measured {
        if !self.has_mlir_opt {
            return Err(format!("{MLIR_OPT} is absent"));
        }
        let options = [&support::GREEDY[..], &["--allow-unregistered-dialect"], arguments];
        self.measure(MLIR_OPT, &options.concat())
    }

    pub fn assert_succeeded(&self) {
        assert!(self.failures.get() == 0, "shapesat failed in {} cases", self.failures.get());
    }

    fn measure(&self, program: &str, arguments: &[&str]) -> Measured {
        let path = |name| self.folder.path().join(name);
        let command = |words: &[&str]| {
            let mut command = Command::new(words[0]);
            command.args(&words[1..]).args(arguments).current_dir(&self.folder);
            command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
            command
        };
        let limit = LIMIT.to_string();
        let mut watched =
            command(&["time", "--format=%M", "--output=peak", "timeout", &limit, program]);
        watched.stdout(File::create(path("stdout")).unwrap());
        watched.stderr(File::create(path("stderr")).unwrap());
        let (status, mut seconds) = timed(|| watched.status().expect("cannot run GNU time"));
        let read = |name| std::fs::read_to_string(path(name)).unwrap();
        match status.code() {
            Some(0) => {}
            Some(OVERRAN) => return Err(format!("over {LIMIT} s")),
            _ => {
                eprintln!(
                    "{program} {arguments:?}: {}",
                    read("stderr").lines().next().unwrap_or("")
                );
                return Err(status.to_string());
            }
        }
        if seconds < LONG {
            let mut bare = command(&[program]);
            seconds = best_time(|| assert!(bare.status().unwrap().success(), "{bare:?} failed"));
        }
        let megabytes = read("peak").trim().parse::<f64>().unwrap() / 1024.0;
        Ok(Usage { seconds, megabytes, output: read("stdout") })
    }
}
