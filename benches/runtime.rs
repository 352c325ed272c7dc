//! The run time of compiled kernels, after greedy rewriting and after shapesat as well.
//!
//! `cargo bench --bench runtime [-- NAME...]` prints Markdown tables. It needs MLIR and LLVM 22,
//! `cc`, and a CPU with AVX2.
//!
//! Invariant: the run fails if two versions of a kernel differ in one bit of their output.

mod support;

use shapesat::ir::{Scalar, Version};
use shapesat::{Optimizer, Options, Target, text};
use support::native::{self, Program, Run};
use support::tools::{output_of, project_path};
use support::{Filter, GREEDY, Table, duration};

/// Files of benches/kernels/, each with one function.
const VECTOR_KERNELS: [&str; 9] = [
    "complex_mul",
    "fft16",
    "layernorm",
    "mmt4d",
    "pack",
    "pixel_shuffle",
    "rgb_deinterleave",
    "softmax",
    "transpose8",
];
const TENSOR_MODELS: [&str; 2] = ["espcn", "swin"];
const TARGETS: [&str; 2] = ["cpu", "generic"];

/// Each time is the best of this many rounds, in which the versions take turns.
const ROUNDS: usize = 15;
const ROUND_SECONDS: f64 = 0.02;

/// Something of each version of a kernel: of greedy's, and then of each target's.
type Versions<T> = [T; 1 + TARGETS.len()];

fn main() {
    let filter = Filter::from_arguments();
    let optimizers = TARGETS.map(|target| {
        let mut options = Options::for_target(Target::built_in(target).unwrap());
        options.version = Some(Version::V22);
        Optimizer::new(options).unwrap()
    });
    let chosen = |names: &[&'static str]| -> Vec<_> {
        let wanted = names.iter().filter(|name| filter.wants(name));
        wanted.map(|&name| (name, versions(name, &optimizers))).collect()
    };
    let (kernels, models) = (chosen(&VECTOR_KERNELS), chosen(&TENSOR_MODELS));
    filter.assert_matched();
    compare("Run time of vector kernels", &kernels, times, duration);
    compare("Run time of tensor models", &models, times, duration);
    let copies = |_: &str, versions: &Versions<String>| versions.each_ref().map(|it| copied(it));
    compare("Bytes that tensor models copy or fill", &models, copies, |bytes| bytes.to_string());
}

/// The bufferized versions of a kernel.
fn versions(name: &str, optimizers: &[Optimizer; TARGETS.len()]) -> Versions<String> {
    let source = std::fs::read_to_string(project_path(&format!("benches/kernels/{name}.mlir")));
    let greedy = output_of("mlir-opt-22", &GREEDY, &source.unwrap());
    let [cpu, generic] = optimizers.each_ref().map(|it| it.optimize(&greedy).unwrap().text);
    [greedy, cpu, generic].map(|mlir| native::bufferize(&mlir))
}

/// Prints greedy's figure for each kernel, and each target's as a share of it.
fn compare(
    title: &str,
    kernels: &[(&str, Versions<String>)],
    measure: impl Fn(&str, &Versions<String>) -> Versions<f64>,
    show: impl Fn(f64) -> String,
) {
    let [cpu, generic] = TARGETS.map(|target| format!("`{target}` over greedy"));
    let mut table = Table::new(title, &["kernel", "greedy", &cpu, &generic]);
    let cells =
        |first, [cpu, generic]: [f64; 2]| [first, format!("{cpu:.2}"), format!("{generic:.2}")];
    let mut products = [1.0; TARGETS.len()];
    for (name, versions) in kernels {
        let [greedy, ours @ ..] = measure(name, versions);
        let ratios = ours.map(|figure| figure / greedy);
        table.row(name, cells(show(greedy), ratios));
        products.iter_mut().zip(ratios).for_each(|(product, ratio)| *product *= ratio);
    }
    if kernels.len() > 1 {
        let means = products.map(|product| product.powf(1.0 / kernels.len() as f64));
        table.row("geometric mean", cells(String::new(), means));
    }
}

/// The seconds of one call of each version.
fn times(name: &str, versions: &Versions<String>) -> Versions<f64> {
    let programs = versions.each_ref().map(|mlir| Program::compile(mlir));
    let calls = programs[0].calls_in(ROUND_SECONDS);
    let mut best = [f64::INFINITY; 1 + TARGETS.len()];
    for _ in 0..ROUNDS {
        let runs = programs.each_ref().map(|program| program.run(&calls).remove(0));
        let [greedy, ours @ ..] = &runs;
        assert!(is_finite(greedy), "{name} overflows, which could hide a difference");
        for (run, target) in ours.iter().zip(TARGETS) {
            assert!(run.outputs == greedy.outputs, "{name} gives other bits with `{target}`");
        }
        best.iter_mut().zip(&runs).for_each(|(best, run)| *best = run.seconds.min(*best));
    }
    best
}

fn is_finite(run: &Run) -> bool {
    let floats = run.outputs.iter().filter(|(ty, _)| ty.element_scalar() == Some(Scalar::F32));
    floats.flat_map(|(_, bytes)| bytes.as_chunks().0).all(|&it| f32::from_le_bytes(it).is_finite())
}

/// The bytes written by the ops of a bufferized module that compute nothing.
fn copied(mlir: &str) -> f64 {
    let flags = ["--linalg-generalize-named-ops", "--mlir-print-local-scope"];
    let generalized = output_of("mlir-opt-22", &flags, mlir);
    let lines: Vec<_> = generalized.lines().map(str::trim).collect();
    // A generic's line is followed by its block's label, and then by its first op.
    let copies = lines.windows(3).filter(|lines| {
        lines[0].starts_with("memref.copy ")
            || lines[0].starts_with("linalg.generic ") && lines[2].starts_with("linalg.yield ")
    });
    let destination_bytes = |lines: &[&str]| {
        let (_, destination) = lines[0].rsplit_once("memref<").unwrap();
        let shape = destination.split([',', '>']).next().unwrap();
        native::bytes(&text::parse_type(&format!("memref<{shape}>")).unwrap())
    };
    copies.map(destination_bytes).sum::<usize>() as f64
}
