//! Runs optimized programs with the real MLIR, and compares with what their inputs mean.

use crate::flaws::mlir;
use crate::support::compiled::{Case, compare, functions, small_arguments, term_of};
use shapesat::ir::{Term, Version};

/// What became of some programs.
#[derive(Default)]
pub struct Runs {
    /// The result gave every bit that the input defines.
    pub agreed: usize,
    /// The harness cannot run the input: it is scalable, or has too many elements to print.
    pub unsuited: usize,
    /// MLIR cannot lower the input either, or miscompiles it too.
    pub spoiled: usize,
    /// A report on each result that MLIR refuses, cannot lower, or runs to other values.
    pub failures: Vec<String>,
}

impl Runs {
    /// Runs pairs of a program and the text that the optimizer made of it.
    pub fn add(&mut self, pairs: &[(&Term, String)]) {
        let texts: Vec<String> = pairs.iter().map(|(_, text)| text.clone()).collect();
        let complaints = crate::support::complaints(Version::V22, &texts);
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for ((program, text), complaint) in pairs.iter().zip(complaints) {
            let arguments = small_arguments(program, &mut fastrand::Rng::with_seed(0));
            let term = term_of(&functions(text)[0]).expect("every op is modelled");
            let cases =
                Case::new((*program).clone(), arguments.clone()).zip(Case::new(term, arguments));
            match (complaint, cases) {
                (Some(complaint), _) => self.failures.push(format!("{text}{complaint}")),
                (None, None) => self.unsuited += 1,
                (None, Some((old, new))) => {
                    after.push(Case { expected: old.expected.clone(), ..new });
                    before.push(old);
                }
            }
        }
        let failed = failures(&after);
        self.agreed += after.len() - failed.len();
        for (number, report) in failed {
            match failures(&before[number..=number]).is_empty() {
                true => {
                    self.failures.push(format!("{}became\n{report}", mlir(&before[number].term)))
                }
                false => self.spoiled += 1,
            }
        }
    }
}

/// The cases that differ or that a tool refuses. One refusal stops a whole batch, so that is halved.
fn failures(cases: &[Case]) -> Vec<(usize, String)> {
    compare(cases, 0.0).unwrap_or_else(|complaint| {
        if let [case] = cases {
            let gist = complaint.lines().next().unwrap_or_default();
            return vec![(0, format!("{}{gist}", mlir(&case.term)))];
        }
        assert!(!cases.is_empty(), "{complaint}");
        let (front, back) = cases.split_at(cases.len() / 2);
        let later =
            failures(back).into_iter().map(|(number, report)| (front.len() + number, report));
        failures(front).into_iter().chain(later).collect()
    })
}
