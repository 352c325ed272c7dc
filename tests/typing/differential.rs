//! The type rules against MLIR's verifiers, on ops that are valid or nearly so.

use crate::sample::{SMALL, Sample, samples};
use crate::support::{PACKAGED, complaints};
use fastrand::Rng;
use shapesat::ir::Version;
use shapesat::text::{ReadOptions, print_term, read};
use std::collections::{BTreeMap, BTreeSet};

/// For each op, samples with up to three changes, of which `keep` approves.
fn mutants(per_op: usize, keep: impl Fn(&Sample) -> bool) -> BTreeSet<Sample> {
    let (mut rng, mut mutants) = (Rng::with_seed(3), BTreeSet::new());
    for group in samples() {
        let mutant = |_| {
            let sample = rng.choice(&group).unwrap().clone();
            (0..rng.u8(..4)).fold(sample, |sample, _| sample.mutated(&mut rng, &SMALL))
        };
        mutants.extend((0..per_op).map(mutant).filter(&keep));
    }
    mutants
}

/// The ops whose verifier in this version takes nonsense that MLIR 22 and the reader refuse.
fn holes(version: Version) -> &'static [&'static str] {
    match version {
        Version::V15 => &["linalg.matmul", "memref.subview", "tensor.pad", "vector.shape_cast"],
        Version::V19 => &["tensor.gather", "vector.mask:", "vector.shape_cast"],
        _ => &[],
    }
}

/// Fails with the shortest example of each kind of fault.
fn assert_none(faults: Vec<(String, String)>) {
    let mut kinds = BTreeMap::new();
    for (message, text) in faults {
        let kind: String = message.chars().filter(char::is_ascii_alphanumeric).take(40).collect();
        let example = format!("{message}\n{text}");
        let shortest = kinds.entry(kind).or_insert_with(|| example.clone());
        if example.len() < shortest.len() {
            *shortest = example;
        }
    }
    assert!(kinds.is_empty(), "{}", Vec::from_iter(kinds.into_values()).join("\n"));
}

#[test]
#[ignore = "needs mlir-opt-15, -19 and -22"]
fn mlir_accepts_every_op_that_may_be_written() {
    let (mutants, mut faults) = (mutants(300, |sample| sample.check().is_ok()), Vec::new());
    for version in PACKAGED {
        let writable = mutants.iter().filter(|sample| sample.exists_in(version));
        let texts: Vec<_> =
            writable.map(|sample| print_term(&sample.term(), "f", version)).collect();
        assert!(texts.len() > 1000);
        for (complaint, text) in complaints(version, &texts).into_iter().zip(texts) {
            faults.extend(complaint.map(|complaint| (format!("{version:?}: {complaint}"), text)));
        }
    }
    assert_none(faults);
}

#[test]
#[ignore = "needs mlir-opt-15, -19 and -22"]
fn the_reader_takes_every_op_that_mlir_accepts() {
    let (mutants, mut faults) = (mutants(100, |sample| sample.check().is_err()), Vec::new());
    for version in PACKAGED {
        // The writer is made for valid ops. It need not find a spelling for these.
        let print = |sample: &Sample| {
            std::panic::catch_unwind(|| print_term(&sample.term(), "f", version)).ok()
        };
        let options = ReadOptions { version: Some(version), split: false };
        let refusal =
            |text: String| Some((read(&text, &options).err()?.diagnostic()?.message.clone(), text));
        let (messages, texts): (Vec<_>, Vec<_>) =
            mutants.iter().filter_map(print).filter_map(refusal).unzip();
        assert!(texts.len() > 1000);
        for ((complaint, message), text) in
            complaints(version, &texts).iter().zip(messages).zip(texts)
        {
            let excused = holes(version).iter().any(|op| message.starts_with(op));
            if complaint.is_none() && !excused {
                faults.push((format!("{version:?}: {message}"), text));
            }
        }
    }
    assert_none(faults);
}

#[test]
#[ignore = "needs mlir-opt-22"]
fn mlir_agrees_on_the_examples() {
    let invalid = crate::invalid_functions().into_iter().map(|(function, _)| function);
    let texts: Vec<_> =
        [include_str!("valid.mlir")].into_iter().chain(invalid).map(String::from).collect();
    for (number, complaint) in complaints(Version::V22, &texts).iter().enumerate() {
        assert_eq!(complaint.is_none(), number == 0, "{complaint:?} for {}", texts[number]);
    }
}
