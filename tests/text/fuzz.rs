//! Mutates the samples. Nothing may panic, and whatever is read must be written and read again.
//!
//! `FUZZ_ROUNDS` sets the number of mutants.

use crate::cases::SEPARATOR;
use crate::edits::renew_all;
use crate::spellings::samples;
use fastrand::Rng;
use shapesat::ir::Version;
use shapesat::text::{ReadOptions, read, write};

const FRAGMENTS: &[&str] = &[
    "{",
    "}",
    "(",
    ")",
    "[",
    "]",
    "<",
    ">",
    "\"",
    "\\",
    "%",
    "^",
    "#",
    "!",
    "@",
    ",",
    ":",
    "=",
    "-",
    "?",
    "*",
    "x",
    "0",
    "1",
    "-1",
    "é",
    "\0",
    "\n",
    "\r",
    "//",
    "->",
    "loc(",
    "%r",
    "^bb0:",
    "{-#",
    "9223372036854775807",
    "-9223372036854775808",
    "// -----",
];

/// Words, and single other characters.
fn tokens(text: &str) -> Vec<&str> {
    let mut rest = text;
    std::iter::from_fn(|| {
        let first = rest.chars().next()?;
        let is_alike = |c: char| {
            c.is_alphabetic() && first.is_alphabetic() || c.is_numeric() && first.is_numeric()
        };
        let length = rest.find(|c| !is_alike(c)).unwrap_or(rest.len()).max(first.len_utf8());
        let token;
        (token, rest) = rest.split_at(length);
        Some(token)
    })
    .collect()
}

fn mutant(seeds: &[Vec<&str>], random: &mut Rng) -> String {
    let mut tokens = random.choice(seeds).unwrap().clone();
    for _ in 0..random.usize(1..3) {
        let at = random.usize(..tokens.len());
        let donor = random.choice(seeds).unwrap();
        let from = random.usize(..donor.len());
        match random.u8(..6) {
            0 => drop(tokens.drain(at..(at + random.usize(1..5)).min(tokens.len()))),
            1 => tokens.insert(at, random.choice(FRAGMENTS).unwrap()),
            2 => tokens[at] = random.choice(FRAGMENTS).unwrap(),
            3 => tokens[at] = donor[from],
            4 => tokens.truncate(at + 9),
            _ => {
                drop(tokens.splice(at..at, donor[from..].iter().copied().take(random.usize(1..12))))
            }
        }
    }
    tokens.concat()
}

#[test]
fn mutants_are_refused_or_survive_a_round_trip() {
    let mut texts: Vec<String> =
        Version::ALL.into_iter().flat_map(|version| samples(version, false)).collect();
    for text in texts.clone() {
        let mut functions = read(&text, &ReadOptions::default()).unwrap().functions;
        renew_all(&mut functions[0], Some(true));
        texts.push(write(&text, &functions));
    }
    let cases = include_str!("data/structure.mlir")
        .split(SEPARATOR)
        .map(|case| case.split("//>").next().unwrap());
    let seeds =
        [texts.iter().map(|text| tokens(text)).collect::<Vec<_>>(), cases.map(tokens).collect()];
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(10_000, |rounds| rounds.parse().unwrap());
    let mut accepted = 0;
    for round in 0..rounds {
        let mut random = Rng::with_seed(round);
        let text = mutant(&seeds[usize::from(round % 4 == 0)], &mut random);
        let options = ReadOptions { version: None, split: random.bool() };
        let survives = std::panic::catch_unwind(|| {
            let mut functions = read(&text, &options).ok()?.functions;
            assert_eq!(write(&text, &functions), text);
            functions.iter_mut().for_each(|function| renew_all(function, Some(round % 3 == 0)));
            let written = write(&text, &functions);
            read(&written, &options).unwrap_or_else(|error| panic!("{error}\n{written}"));
            Some(())
        });
        accepted +=
            u64::from(survives.unwrap_or_else(|_| panic!("in round {round}:\n{text}")).is_some());
    }
    assert!(accepted > rounds / 20, "only {accepted} mutants were read");
}
