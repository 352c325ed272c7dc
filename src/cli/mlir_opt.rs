//! Finding and running the real `mlir-opt`. The benchmarks use this file too.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Its names on the `PATH`: upstream's, and Debian's from the newest version down.
const NAMES: [&str; 4] = ["mlir-opt", "mlir-opt-22", "mlir-opt-19", "mlir-opt-15"];

/// The first `mlir-opt` on the `PATH`.
pub fn find() -> Option<PathBuf> {
    NAMES.iter().map(PathBuf::from).find(|name| run(name, &["--version"], "").is_ok())
}

/// The output of the program for a text, or the first line of its complaint.
pub fn run(program: &Path, flags: &[&str], input: &str) -> Result<String, String> {
    let cannot_run = |error| format!("cannot run {}: {error}", program.display());
    let mut child = Command::new(program)
        .arg("--allow-unregistered-dialect")
        .args(flags)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .map_err(cannot_run)?;
    let stdin = child.stdin.take();
    let output = std::thread::scope(|scope| {
        // If it stops reading, its exit status says why.
        scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
        child.wait_with_output().map_err(cannot_run)
    })?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into());
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    let complaint = complaint.lines().next().map_or(output.status.to_string(), String::from);
    Err(format!("{} failed: {complaint}", program.display()))
}
