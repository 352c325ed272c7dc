//! Puts many generated programs through the optimizer, and counts what goes wrong.
//!
//!     cargo run --profile soak --example soak -- 1000000
//!
//! Program `n` has the seed `n`. Families, lengths and built-in targets take turns.

#[path = "../tests/properties/flaws.rs"]
mod flaws;
#[path = "../tests/properties/real.rs"]
mod real;
#[path = "../tests/support/mod.rs"]
mod support;

use clap::Parser;
use flaws::{Flaw, examine, mlir, reproducer};
use rayon::prelude::*;
use shapesat::explore::check::{Effort, RuleChecker};
use shapesat::explore::generate::{Family, generate};
use shapesat::ir::{Term, Version};
use shapesat::rules::RuleSet;
use shapesat::{Error, Optimizer, Options, Target};
use std::collections::BTreeMap;
use std::process::ExitCode;

/// How many programs are in memory at once.
const BATCH: u64 = 4096;
/// How many go into one process of MLIR.
const MLIR_BATCH: usize = 16;

#[derive(Parser)]
struct Arguments {
    /// How many programs
    programs: u64,
    /// The seed of the first
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Use only these targets
    #[arg(long)]
    target: Vec<String>,
    /// Use only these families
    #[arg(long)]
    family: Vec<Family>,
    /// The most ops that a program is asked to have
    #[arg(long, default_value_t = 24, value_parser = clap::value_parser!(u64).range(1..))]
    length: u64,
    /// Take the programs from the instances of `rules check` instead, corner cases and all
    #[arg(long)]
    from_rules: bool,
    /// Also run this many of the changed programs with mlir-opt-22 and mlir-runner-22
    #[arg(long, value_name = "N", default_value_t = 0)]
    mlir: usize,
    /// How many reproducers to print for each kind of flaw
    #[arg(long, default_value_t = 3)]
    show: usize,
}

#[derive(Default)]
struct Tally {
    programs: u64,
    changed: u64,
    unsaturated: u64,
    flaws: BTreeMap<Flaw, usize>,
}

fn main() -> Result<ExitCode, Error> {
    let mut arguments = Arguments::parse();
    if arguments.target.is_empty() {
        arguments.target.extend(Target::built_in_names().map(String::from));
    }
    if arguments.family.is_empty() {
        arguments.family.extend(Family::ALL);
    }
    let optimizer = |name: &String| Optimizer::new(Options::for_target(Target::built_in(name)?));
    let optimizers: Vec<_> = arguments.target.iter().map(optimizer).collect::<Result<_, _>>()?;
    let instances = if arguments.from_rules { instances(&arguments)? } else { Vec::new() };
    let job = |seed: u64| {
        let (families, mut rng) = (&arguments.family, fastrand::Rng::with_seed(seed));
        let (turn, length) = (seed as usize, rng.u64(1..=arguments.length) as usize);
        let program = match arguments.from_rules {
            true => instances[turn % instances.len()].clone(),
            false => generate(families[turn % families.len()], seed, length),
        };
        (&optimizers[turn / families.len() % optimizers.len()], program)
    };

    let (mut tally, end) = (Tally::default(), arguments.seed + arguments.programs);
    let (mut runs, mut runs_left) = (real::Runs::default(), arguments.mlir);
    for start in (arguments.seed..end).step_by(BATCH as usize) {
        let jobs: Vec<_> = (start..end.min(start + BATCH)).into_par_iter().map(job).collect();
        let run = |(optimizer, program): &(&Optimizer, Term)| {
            let text = mlir(program);
            examine(optimizer, &text).map(|result| (result.text != text, result))
        };
        let outcomes: Vec<_> = jobs.par_iter().map(run).collect();
        let mut to_run = Vec::new();
        for ((seed, (optimizer, program)), outcome) in (start..).zip(&jobs).zip(outcomes) {
            tally.programs += 1;
            match outcome {
                Ok((changed, result)) => {
                    tally.changed += u64::from(changed);
                    tally.unsaturated += u64::from(!result.report.functions[0].saturated);
                    if changed && to_run.len() < runs_left {
                        to_run.push((program, result.text));
                    }
                }
                Err((flaw, _)) => {
                    let count = tally.flaws.entry(flaw).or_default();
                    *count += 1;
                    if *count <= arguments.show {
                        println!("seed {seed}: {}", reproducer(optimizer, program, flaw));
                    }
                }
            }
        }
        runs_left -= to_run.len();
        to_run.chunks(MLIR_BATCH).for_each(|pairs| runs.add(pairs));
    }
    let real::Runs { agreed, unsuited, spoiled, failures } = &runs;
    failures.iter().take(arguments.show).for_each(|report| println!("{report}\n"));
    let Tally { programs, changed, unsaturated, flaws } = &tally;
    println!("{programs} programs: {changed} changed, {unsaturated} stopped by a budget");
    println!("flaws: {flaws:?}");
    if arguments.mlir > 0 {
        let others = format!("{spoiled} failed as their input does, {unsuited} cannot be run");
        println!("with MLIR: {agreed} agreed, {} failed, {others}", failures.len());
    }
    let is_flawed = flaws.keys().any(|&flaw| flaw != Flaw::Undecided) || !failures.is_empty();
    Ok(ExitCode::from(u8::from(is_flawed)))
}

/// About as many instances of the built-in rules as there are to be programs.
fn instances(arguments: &Arguments) -> Result<Vec<Term>, Error> {
    let rules = RuleSet::built_in(RuleSet::built_in_families())?;
    let mut checker = RuleChecker::new(&rules)?;
    let instances = (arguments.programs as usize).div_ceil(rules.rules().len()).max(1);
    checker.effort = Effort { instances, seed: arguments.seed };
    let all = rules.rules().par_iter().flat_map_iter(|rule| checker.instances(rule));
    Ok(all.filter(|(_, version)| *version == Version::V22).map(|(term, _)| term).collect())
}
