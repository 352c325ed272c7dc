//! Measurements through the library, with the default target and on one thread.

use crate::inputs::{self, SMALL, label};
use crate::support::{Filter, Table, best_time, duration};
use shapesat::explore::generate::Family;
use shapesat::text::{self, ReadOptions};
use shapesat::verify::Checker;
use shapesat::{Optimizer, Options};

/// How many different inputs a time for small ones is the mean of.
const SMALL_INPUTS: usize = 200;

fn optimizer() -> Optimizer {
    let mut options = Options::default();
    options.jobs = 1;
    Optimizer::new(options).unwrap()
}

/// Whether an optimizer that is kept grows with the inputs that it has seen.
pub fn resident_memory(filter: &Filter) {
    let mut table = Table::new("Memory after many small inputs", &["inputs", "resident MB"]);
    let (optimizer, mut done) = (optimizer(), 0);
    let mut functions = inputs::small_functions(&Family::ALL, usize::MAX);
    for count in [1_000, 10_000, 30_000, 100_000, 1_000_000] {
        let name = format!("memory/{}", label(count));
        if filter.wants(&name) {
            for mlir in functions.by_ref().take(count - done) {
                optimizer.optimize(&mlir).unwrap();
            }
            done = count;
            table.row(&name, [format!("{:.1}", resident_kilobytes() / 1024.0)]);
        }
    }
}

fn resident_kilobytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let (_, rest) = status.split_once("VmRSS:").unwrap();
    rest.split_whitespace().next().unwrap().parse().unwrap()
}

/// Preparing an optimizer, and then giving it files of one small function.
pub fn small_files(filter: &Filter) {
    let mut table = Table::new("Ten-op files through a prepared `Optimizer`", &["case", "time"]);
    if filter.wants("prepared/new") {
        table.row("prepared/new", [duration(best_time(optimizer))]);
    }
    let optimizer = optimizer();
    for family in Family::ALL {
        let name = format!("prepared/{}", family.name());
        if filter.wants(&name) {
            let files = Vec::from_iter(inputs::small_functions(&[family], SMALL_INPUTS * SMALL));
            let all = || files.iter().for_each(|mlir| drop(optimizer.optimize(mlir).unwrap()));
            table.row(&name, [duration(best_time(all) / files.len() as f64)]);
        }
    }
}

/// Each stage alone, on a file of small functions and on their terms.
pub fn stages(filter: &Filter) {
    let columns = ["case", "read", "optimize and verify", "verify alone", "write", "whole"];
    let mut table = Table::new("Stages, per ten-op function", &columns);
    let (optimizer, mut checker) = (optimizer(), Checker::default());
    // The reader takes the threads of the pool that it is called in.
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for family in Family::ALL {
        let name = format!("stages/{}", family.name());
        if !filter.wants(&name) {
            continue;
        }
        let terms = Vec::from_iter(inputs::small_terms(&[family], SMALL_INPUTS * SMALL));
        let write = |terms: &[_]| -> String {
            terms.iter().enumerate().map(|(number, term)| inputs::print(number, term)).collect()
        };
        let optimize =
            || Vec::from_iter(terms.iter().map(|it| optimizer.optimize_term(it).unwrap()));
        let (mlir, optimized) = (write(&terms), optimize());
        let verify = || {
            // As in the optimizer, only what changed is checked.
            for (before, after) in terms.iter().zip(&optimized).filter(|(old, new)| old != new) {
                std::hint::black_box(checker.check_terms(before, after));
            }
        };
        let times = [
            one_thread
                .install(|| best_time(|| text::read(&mlir, &ReadOptions::default()).unwrap())),
            best_time(optimize),
            best_time(verify),
            best_time(|| write(&optimized)),
            best_time(|| optimizer.optimize(&mlir).unwrap()),
        ];
        table.row(&name, times.map(|seconds| duration(seconds / terms.len() as f64)));
    }
}
