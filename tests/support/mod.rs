//! What the test binaries share: running the real MLIR tools, and finding data files.
//!
//! Include it with `#[path = "../support/mod.rs"] mod support;`.
//!
//! Invariant: a missing tool or an empty folder fails the test. Nothing is skipped.

// Each test binary uses only some of these.
#![allow(dead_code)]

pub mod compiled;

use shapesat::ir::Version;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

/// The versions whose `mlir-opt` Debian packages.
pub const PACKAGED: [Version; 3] = [Version::V15, Version::V19, Version::V22];

/// What a tool did.
#[derive(Debug)]
pub struct Outcome {
    /// The exit status; none if a signal ended the tool.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    /// The standard output if the tool succeeded, and else its standard error.
    pub fn result(self) -> Result<String, String> {
        if self.status == Some(0) { Ok(self.stdout) } else { Err(self.stderr) }
    }
}

/// Runs `tool` with `input` as its standard input.
pub fn run(tool: &str, arguments: &[&str], input: &str) -> Outcome {
    // Unlike a pipe, a file cannot fill up while the tool waits for its output to be read.
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_bytes()).unwrap();
    stdin.rewind().unwrap();
    let mut command = Command::new(tool);
    // Naming the frames of a crash takes LLVM a second.
    command.env("LLVM_DISABLE_SYMBOLIZATION", "1");
    let output = (command.args(arguments).stdin(stdin).output())
        .unwrap_or_else(|error| panic!("cannot run {tool}, which .ci/run installs: {error}"));
    Outcome {
        status: output.status.code(),
        stdout: String::from_utf8_lossy(&output.stdout).into(),
        stderr: String::from_utf8_lossy(&output.stderr).into(),
    }
}

/// The standard output of a tool that has to succeed.
#[track_caller]
pub fn output_of(tool: &str, arguments: &[&str], input: &str) -> String {
    match run(tool, arguments, input).result() {
        Ok(stdout) => stdout,
        Err(stderr) => panic!("{tool} {arguments:?} failed:\n{stderr}\non this input:\n{input}"),
    }
}

/// What this version's `mlir-opt` prints for `input`, or its complaint.
pub fn mlir_opt(version: Version, arguments: &[&str], input: &str) -> Result<String, String> {
    run(&format!("mlir-opt-{}", version.number()), arguments, input).result()
}

/// For each piece, what this version's `mlir-opt` has against it. Runs one process for all.
pub fn complaints(version: Version, pieces: &[String]) -> Vec<Option<String>> {
    let tool = format!("mlir-opt-{}", version.number());
    let arguments = ["--split-input-file", "--allow-unregistered-dialect", "-o", "/dev/null"];
    let outcome = run(&tool, &arguments, &pieces.join("\n// -----\n"));
    let errors = outcome.stderr.lines().filter_map(|line| line.split_once(" error: "));
    let line = |place: &str| {
        let (_, rest) = place.split_once("<stdin>:")?;
        rest.split(|c: char| !c.is_ascii_digit()).next()?.parse::<usize>().ok()
    };
    let placed: Option<Vec<_>> = errors.map(|(place, text)| Some((line(place)?, text))).collect();
    // A crash, or an error that has no location, may be due to any piece, so narrow it down.
    let Some(placed) = placed.filter(|_| outcome.status.is_some()) else {
        if pieces.len() == 1 {
            return vec![Some(outcome.stderr.lines().next().unwrap_or("crashed").to_string())];
        }
        let (front, back) = pieces.split_at(pieces.len() / 2);
        return [complaints(version, front), complaints(version, back)].concat();
    };
    // MLIR names a piece by the line of the marker before it, and the first piece by line 1.
    let mut next = 0;
    let mut marker = |piece: &String| {
        let line = next;
        next += piece.matches('\n').count() + 2;
        line.max(1)
    };
    let markers: Vec<usize> = pieces.iter().map(&mut marker).collect();
    let mut found = vec![None; pieces.len()];
    for (line, message) in placed {
        let piece = markers.partition_point(|&marker| marker <= line) - 1;
        found[piece].get_or_insert_with(|| message.to_string());
    }
    let accepted = found.iter().all(Option::is_none);
    assert_eq!(accepted, outcome.status == Some(0), "{tool}: {}", outcome.stderr);
    found
}

/// Runs `@main` of a program in the LLVM dialect, and gives what it prints, or its complaint.
#[track_caller]
pub fn mlir_runner(lowered: &str) -> Result<String, String> {
    let folder = output_of("llvm-config-22", &["--libdir"], "");
    let library = |name| format!("--shared-libs={}/libmlir_{name}.so", folder.trim());
    let (c_utils, utils) = (library("c_runner_utils"), library("runner_utils"));
    run("mlir-runner-22", &["--entry-point-result=void", &c_utils, &utils], lowered).result()
}

/// A path below the root of the project.
pub fn project_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The files with this extension at any depth of a folder of the project, sorted.
#[track_caller]
pub fn data_files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let (mut folders, mut files) = (vec![project_path(folder)], Vec::new());
    while let Some(folder) = folders.pop() {
        for entry in folder.read_dir().unwrap_or_else(|error| panic!("{folder:?}: {error}")) {
            let path = entry.unwrap().path();
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|found| found == extension) {
                files.push(path);
            }
        }
    }
    assert!(!files.is_empty(), "{folder} has no .{extension} file");
    files.sort();
    files
}
