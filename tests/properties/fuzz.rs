//! Mutates rules, targets and terms, and runs those that still load. Nothing may panic, and no
//! mutant may make the optimizer give a wrong result.
//!
//! `FUZZ_ROUNDS` multiplies the number of mutants.

use crate::flaws::{Flaw, examine, mlir};
use crate::support::data_files;
use fastrand::Rng;
use rayon::prelude::*;
use shapesat::explore::check::{Effort, RuleChecker};
use shapesat::explore::generate::{Family, generate};
use shapesat::explore::term;
use shapesat::ir::Version;
use shapesat::rules::RuleSet;
use shapesat::{Optimizer, Options, Target};
use std::panic::{AssertUnwindSafe, catch_unwind};

const NUMBERS: [&str; 10] = [
    "0",
    "1",
    "-1",
    "2",
    "-2",
    "64",
    "1000000",
    "4294967296",
    "9223372036854775807",
    "-9223372036854775808",
];
const FRAGMENTS: [&str; 20] = [
    "(", ")", "[", "]", "{", "\"", ";", "#", "?", "_", "...", "=", "é", "\0", "\r\n", "\u{feff}",
    "none", "dynamic", "(list)", "nan",
];

fn rounds(usual: u64) -> u64 {
    usual * std::env::var("FUZZ_ROUNDS").map_or(1, |factor| factor.parse().unwrap())
}

/// Words, and the single characters between them.
fn tokens(text: &str) -> Vec<&str> {
    let is_break = |c: char| c.is_whitespace() || "()[]{},\"".contains(c);
    let pieces = text.split_inclusive(is_break);
    let halves = pieces.map(|piece| piece.split_at(piece.trim_end_matches(is_break).len()));
    halves.flat_map(<[&str; 2]>::from).filter(|token| !token.is_empty()).collect()
}

/// Most changes put a word in the place of one of its sort, so that the text still loads.
fn mutant(text: &str, donors: &[&str], rng: &mut Rng) -> String {
    let (own, mut tokens) = (tokens(text), tokens(text));
    let is_variable = |token: &&&str| token.starts_with('?');
    for _ in 0..rng.usize(1..3) {
        let words = (0..tokens.len()).filter(|&at| tokens[at].contains(char::is_alphanumeric));
        let Some(at) = rng.choice(words.collect::<Vec<_>>()) else { break };
        let is_head = at > 0 && tokens[at - 1] == "(";
        match rng.u8(..12) {
            0 => drop(tokens.drain(at..(at + rng.usize(1..5)).min(tokens.len()))),
            1 => tokens.insert(at, rng.choice(FRAGMENTS).unwrap()),
            2 => tokens[at] = rng.choice(FRAGMENTS).unwrap(),
            _ if tokens[at].parse::<f64>().is_ok() => tokens[at] = rng.choice(NUMBERS).unwrap(),
            3 | 4 if !is_head => tokens[at] = rng.choice(NUMBERS).unwrap(),
            _ if tokens[at].starts_with('?') => {
                let earlier: Vec<_> = own.iter().take(at + 1).filter(is_variable).collect();
                tokens[at] = rng.choice(earlier).unwrap_or(&"?self");
            }
            _ => tokens[at] = rng.choice(donors).unwrap(),
        }
    }
    tokens.concat()
}

/// The words that start lists.
fn heads(text: &str) -> Vec<&str> {
    tokens(text).windows(2).filter(|pair| pair[0] == "(").map(|pair| pair[1]).collect()
}

/// Runs `accepts` on each seed, and requires that it accepts a part of its mutants.
fn fuzz(rounds: u64, accepts: impl Fn(&mut Rng, &mut String) -> bool + Sync) {
    let outcome = |seed| {
        let mut text = String::new();
        let outcome =
            catch_unwind(AssertUnwindSafe(|| accepts(&mut Rng::with_seed(seed), &mut text)));
        outcome.map_err(|_| format!("in round {seed}:\n{text}\n"))
    };
    let outcomes: Vec<_> = (0..rounds).into_par_iter().map(outcome).collect();
    let failures: String = outcomes.iter().filter_map(|it| it.as_ref().err().cloned()).collect();
    assert!(failures.is_empty(), "{failures}");
    let accepted = outcomes.iter().filter(|outcome| **outcome == Ok(true)).count();
    assert!((outcomes.len() / 20..outcomes.len()).contains(&accepted), "{accepted} were accepted");
}

fn survives(optimizer: &Optimizer, program: &str) {
    if let Err((flaw @ (Flaw::Panicked | Flaw::Different), evidence)) = examine(optimizer, program)
    {
        panic!("{flaw:?} on\n{program}{evidence}");
    }
}

#[test]
fn mutated_rules_are_refused_or_run() {
    let rules = RuleSet::built_in(RuleSet::built_in_families()).unwrap();
    let files = data_files("rules", "rules");
    let texts: Vec<_> = files.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let donors: Vec<_> = texts.iter().flat_map(|text| heads(text)).collect();
    let mut checker = RuleChecker::new(&rules).unwrap();
    checker.effort = Effort { instances: 2, seed: 0 };
    let programs: Vec<_> = rules.rules().iter().map(|_| std::sync::OnceLock::new()).collect();
    fuzz(rounds(150), |rng, shown| {
        let number = rng.usize(..rules.rules().len());
        let rule = &rules.rules()[number];
        let file = texts.iter().find(|text| text.contains(rule.text())).unwrap();
        *shown = mutant(rule.text(), &donors, rng);
        let Ok(optimizer) = crate::with_only(&file.replace(rule.text(), shown)) else {
            return false;
        };
        let instances: &Vec<_> = programs[number].get_or_init(|| checker.instances(rule));
        let current = instances.iter().rev().filter(|(_, version)| *version == Version::V22);
        current.take(3).for_each(|(term, _)| survives(&optimizer, &mlir(term)));
        true
    });
}

#[test]
fn mutated_targets_are_refused_or_run() {
    let files = data_files("rules/targets", "toml");
    let texts: Vec<_> = files.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let settings = |text: &String| {
        text.lines().filter(|line| !line.starts_with('#')).map(|line| format!("{line}\n")).collect()
    };
    let texts: Vec<String> = texts.iter().map(settings).collect();
    let donors: Vec<_> = texts.iter().flat_map(|text| tokens(text)).collect();
    fuzz(rounds(100), |rng, text| {
        *text = mutant(rng.choice(&texts).unwrap(), &donors, rng);
        let target = Target::parse("mutant.toml", text);
        let Ok(optimizer) = target.and_then(|it| Optimizer::new(Options::for_target(it))) else {
            return false;
        };
        survives(&optimizer, &mlir(&generate(rng.choice(Family::ALL).unwrap(), rng.u64(..), 4)));
        true
    });
}

#[test]
fn mutated_terms_are_refused_or_survive_a_round_trip() {
    let programs = (0..20).flat_map(|seed| Family::ALL.map(|family| generate(family, seed, 2)));
    let texts: Vec<_> = programs.map(|program| term::print(&program)).collect();
    let donors: Vec<_> = texts.iter().flat_map(|text| tokens(text)).collect();
    let optimizer = Optimizer::new(Options::default()).unwrap();
    fuzz(rounds(1000), |rng, text| {
        *text = mutant(rng.choice(&texts).unwrap(), &donors, rng);
        let Ok(parsed) = term::parse(text) else { return false };
        assert_eq!(term::parse(&parsed.to_string()).unwrap().to_string(), parsed.to_string());
        survives(&optimizer, &parsed.to_mlir());
        true
    });
}
