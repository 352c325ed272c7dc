//! Fits the weights of the `cpu` target to the run time of compiled code.
//!
//! `cargo bench --bench fit [-- NAME...]` times seeded loops of loads, shuffles, arithmetic,
//! reductions and stores, and prints Markdown tables. A kernel is named after its vectors, as in
//! `f32x8_17`. It needs MLIR and LLVM 22, `cc`, and a CPU with AVX2.
//!
//! Invariant: the weights are judged on kernels that they were not fitted to.

mod support;

use fastrand::Rng;
use shapesat::Target;
use shapesat::ir::Function;
use support::native::Program;
use support::{Filter, Table, duration};

const CPU: &str = include_str!("../rules/targets/cpu.toml");
/// The features to weigh. The first is the unit of the others.
const FEATURES: [&str; 4] = ["register", "shuffle", "access", "reduced"];

const KERNELS: u64 = 400;
/// Each time is the best of this many rounds over all kernels.
const ROUNDS: usize = 25;
const ROUND_SECONDS: f64 = 0.0005;

/// Each element type, with its bytes and the lengths of its vectors.
const ELEMENTS: [(&str, usize, &[usize]); 4] = [
    ("f32", 4, &[2, 3, 4, 8, 16]),
    ("i32", 4, &[2, 4, 8, 16]),
    ("i16", 2, &[4, 8, 16, 32]),
    ("i8", 1, &[3, 8, 16, 32, 64]),
];
/// A loop's trips, each on one row of its buffers. All rows stay in the first-level cache.
const TRIPS: usize = 16;
/// An odd number of cache lines, so that rows do not compete for the same sets.
const ROW_BYTES: usize = 9 * 64;
/// The most vectors that a kernel loads, keeps and stores.
const MAX_VECTORS: usize = 8;

/// The amount of each feature, and last a 1 for the loop and the call.
type Amounts = [f64; FEATURES.len() + 1];

struct Sample {
    amounts: Amounts,
    shipped_cost: f64,
    /// Of one trip.
    seconds: f64,
}

fn main() {
    let filter = Filter::from_arguments();
    let kernels = (0..KERNELS).map(kernel).filter(|(name, _)| filter.wants(name));
    let module: String = kernels.map(|(_, mlir)| mlir).collect();
    filter.assert_matched();
    let functions = support::functions(&module);
    let counters = FEATURES.map(|feature| one_feature(feature, |_| 1.0));
    let shipped = Target::built_in("cpu").unwrap();
    let sample = |(function, seconds)| Sample {
        amounts: std::array::from_fn(|k| counters.get(k).map_or(1.0, |it| cost(it, function))),
        shipped_cost: cost(&shipped, function),
        seconds,
    };
    let samples: Vec<_> = functions.iter().zip(trip_times(&module)).map(sample).collect();
    let (training, held_out) = samples.split_at(samples.len() / 2);
    let weights = least_squares(training);

    let title = format!("Weights, fitted to {} kernels", training.len());
    let mut table = Table::new(&title, &["feature", "time", "fitted", "shipped"]);
    let total = |target: &Target| functions.iter().map(|it| cost(target, it)).sum::<f64>();
    // A feature may have another weight for each op, so take the mean over the kernels.
    let mean_weight = |k: usize| total(&one_feature(FEATURES[k], |it| it)) / total(&counters[k]);
    for (k, feature) in FEATURES.iter().enumerate() {
        let relative = [weights[k] / weights[0], mean_weight(k) / mean_weight(0)];
        let relative = relative.map(|weight| format!("{weight:.2}"));
        table.row(&format!("`{feature}`"), [duration(weights[k])].into_iter().chain(relative));
    }

    let title = format!("Correlation of predicted and measured time, on {} others", held_out.len());
    let mut table = Table::new(&title, &["weights", "of the times", "of their logarithms"]);
    let mut judge = |name, predict: &dyn Fn(&Sample) -> f64| {
        let on_scale = |scale: fn(f64) -> f64| {
            let pairs = held_out.iter().map(|it| [predict(it), it.seconds].map(scale));
            format!("{:.2}", correlation(&Vec::from_iter(pairs)))
        };
        table.row(name, [on_scale(|it| it), on_scale(f64::ln)]);
    };
    judge("fitted", &|sample| sample.amounts.iter().zip(weights).map(|(a, b)| a * b).sum());
    judge("shipped", &|sample| sample.shipped_cost);
}

/// The seconds of one trip of each function's loop.
fn trip_times(module: &str) -> Vec<f64> {
    let program = Program::compile(module);
    let calls = program.calls_in(ROUND_SECONDS);
    let mut best = vec![f64::INFINITY; calls.len()];
    for _ in 0..ROUNDS {
        for (best, run) in best.iter_mut().zip(program.run(&calls)) {
            *best = best.min(run.seconds / TRIPS as f64);
        }
    }
    best
}

/// The `cpu` target with no cost but one feature's, whose weights are changed by `weigh`.
fn one_feature(feature: &str, weigh: fn(f64) -> f64) -> Target {
    let cpu: toml::Table = toml::from_str(CPU).unwrap();
    let entry = |(ops, weights): (&String, &toml::Value)| {
        let weight = weights.get(feature).map(|weight| weight.clone().try_into().unwrap());
        format!("\"{ops}\" = {{ {feature} = {} }}\n", weight.map_or(0.0, weigh))
    };
    let costs: String = cpu["costs"].as_table().unwrap().iter().map(entry).collect();
    Target::parse(feature, &format!("extends = \"cpu\"\n[costs]\n{costs}")).unwrap()
}

/// The cost of a function's ops, each counted once.
fn cost(target: &Target, function: &Function) -> f64 {
    let costs = function.operations.iter().filter_map(|operation| {
        let operator = operation.operator()?;
        let types = operation.operands.iter().map(|&value| function[value].ty.as_ref().unwrap());
        Some(target.cost(operator, &Vec::from_iter(types)))
    });
    costs.sum()
}

/// The seconds for each amount that give the least sum of squared relative errors.
fn least_squares(samples: &[Sample]) -> Amounts {
    const UNKNOWNS: usize = FEATURES.len() + 1;
    // The normal equations, each with its right side last.
    let mut equations = [[0.0; UNKNOWNS + 1]; UNKNOWNS];
    for sample in samples {
        let row = sample.amounts.map(|amount| amount / sample.seconds);
        for (equation, factor) in equations.iter_mut().zip(row) {
            equation
                .iter_mut()
                .zip(row.iter().chain(&[1.0]))
                .for_each(|(sum, it)| *sum += factor * it);
        }
    }
    // The matrix is positive definite, so elimination needs no pivoting.
    let diagonal: Amounts = std::array::from_fn(|k| equations[k][k]);
    for k in 0..UNKNOWNS {
        assert!(equations[k][k] > 1e-9 * diagonal[k], "these kernels do not determine the weights");
        let pivot = equations[k].map(|it| it / equations[k][k]);
        for equation in &mut equations {
            let factor = equation[k];
            equation.iter_mut().zip(pivot).for_each(|(it, pivot)| *it -= factor * pivot);
        }
        equations[k] = pivot;
    }
    equations.map(|equation| equation[UNKNOWNS])
}

/// Pearson's coefficient.
fn correlation(pairs: &[[f64; 2]]) -> f64 {
    let mean = [0, 1].map(|side| pairs.iter().map(|it| it[side]).sum::<f64>() / pairs.len() as f64);
    let covariance = |a: usize, b: usize| {
        pairs.iter().map(|it| (it[a] - mean[a]) * (it[b] - mean[b])).sum::<f64>()
    };
    covariance(0, 1) / (covariance(0, 0) * covariance(1, 1)).sqrt()
}

/// The name and the text of a kernel. Each has its own mix of ops, so that the features vary apart.
fn kernel(seed: u64) -> (String, String) {
    let mut random = Rng::with_seed(seed);
    let (element, element_bytes, lengths) = random.choice(ELEMENTS).unwrap();
    let lanes = *random.choice(lengths).unwrap();
    let name = format!("{element}x{lanes}_{seed}");
    let vector = format!("vector<{lanes}x{element}>");
    let buffer = format!("memref<{TRIPS}x{}x{element}>", ROW_BYTES / element_bytes);
    let arithmetic: &[_] =
        if element == "f32" { &["addf", "subf", "mulf"] } else { &["addi", "maxsi", "xori"] };

    let count = random.usize(2..=MAX_VECTORS);
    let mut live: Vec<_> = (0..count).map(|k| format!("%loaded{k}")).collect();
    let (mut columns, mut body) = (String::new(), String::new());
    for (k, value) in live.iter().enumerate() {
        columns +=
            &format!("%column{k} = arith.constant {} : index\n", k * lanes.next_power_of_two());
        body += &format!("{value} = vector.load %in[%row, %column{k}] : {buffer}, {vector}\n");
    }
    let shuffle_share = random.f64();
    for step in 0..random.usize(0..=4 * count) {
        // A step takes the place of its first operand, so that no value is dead.
        let first = random.usize(..count);
        let operands =
            format!("{}, {}", live[first], live[(first + random.usize(1..count)) % count]);
        live[first] = format!("%step{step}");
        let op = match random.f64() < shuffle_share {
            true => format!("vector.shuffle {operands} {:?} : {vector},", mask(lanes, &mut random)),
            false => format!("arith.{} {operands} :", random.choice(arithmetic).unwrap()),
        };
        body += &format!("{} = {op} {vector}\n", live[first]);
    }
    let reductions = if random.u8(..4) == 0 { random.usize(1..=count) } else { 0 };
    for (k, value) in live.iter().enumerate() {
        let place = format!("%out[%row, %column{k}] : {buffer}");
        body += &match k < reductions {
            true => format!(
                "%sum{k} = vector.reduction <add>, {value} : {vector} into {element}
                memref.store %sum{k}, {place}\n"
            ),
            false => format!("vector.store {value}, {place}, {vector}\n"),
        };
    }
    let mlir = format!(
        "func.func @{name}(%in: {buffer}, %out: {buffer}) {{
          %zero = arith.constant 0 : index
          %one = arith.constant 1 : index
          %trips = arith.constant {TRIPS} : index
          {columns}
          scf.for %row = %zero to %trips step %one {{
            {body}
          }}
          return
        }}\n"
    );
    (name, mlir)
}

/// A mask on two vectors: one of the patterns that kernels use, or any.
fn mask(lanes: usize, random: &mut Rng) -> Vec<usize> {
    let (pattern, shift) = (random.u8(..7), random.usize(1..lanes));
    let source = |lane: usize| match pattern {
        0 => lane / 2 + lane % 2 * lanes,
        1 => 2 * lane + shift % 2,
        2 => lane + shift,
        3 => lane + lane % 2 * lanes,
        4 => lanes - 1 - lane,
        5 => random.usize(..lanes),
        _ => random.usize(..2 * lanes),
    };
    (0..lanes).map(source).collect()
}
