//! Measurements of the binary, with all the threads that it takes.

use crate::inputs::{self, SMALL, label};
use crate::process::{MLIR_OPT, Measured, Runner, cells};
use crate::support::tools::{output_of, project_path};
use crate::support::{Filter, Table};
use shapesat::explore::generate::Family;
use shapesat::{Optimizer, Options, Target};
use std::collections::BTreeSet;

const INPUT: &str = "input.mlir";
const OPTIMIZED: &str = "optimized.mlir";

/// `shapesat opt` and greedy rewriting, on the same files.
pub fn beside_mlir_opt(filter: &Filter, runner: &Runner) {
    let columns =
        ["input", "time", "MB", "ops left", "mlir-opt: time", "MB", "ops left", "times faster"];
    let mut table = Table::new("`shapesat opt` beside `mlir-opt --canonicalize --cse`", &columns);
    let mut row = |name: String, options: &[&str], input: &dyn Fn() -> String| {
        if !filter.wants(&name) {
            return;
        }
        runner.write(INPUT, &input());
        let ours = runner.shapesat(&[&["opt", INPUT], options].concat());
        let theirs = runner.mlir_opt(&[&[INPUT], options].concat());
        let gain = match (&ours, &theirs) {
            (Ok(ours), Ok(theirs)) => format!("{:.1}", theirs.seconds / ours.seconds),
            _ => "-".into(),
        };
        let figures = |measured| cells(measured).into_iter().chain([ops_left(measured)]);
        table.row(&name, figures(&ours).chain(figures(&theirs)).chain([gain]));
    };

    let kernels = std::fs::read_dir(project_path("benches/kernels")).unwrap();
    let kernels: BTreeSet<_> = kernels.map(|entry| entry.unwrap().path()).collect();
    for path in kernels {
        let name = format!("kernel/{}", path.file_stem().unwrap().display());
        row(name, &[], &|| std::fs::read_to_string(&path).unwrap());
    }
    let mut case = |kind: &str, size: usize, options: &[&str], input: &dyn Fn(usize) -> String| {
        row(format!("{kind}/{}", label(size)), options, &|| input(size));
    };
    case("small", SMALL, &[], &|ops| inputs::long_function(Family::Chain, ops));
    for family in Family::ALL {
        let sizes: &[_] = match family {
            Family::Chain | Family::Dag => &[2_000, 20_000, 200_000, 1_000_000],
            _ => &[2_000, 20_000],
        };
        let many = |ops| inputs::small_functions(&[family], ops).collect();
        let long = |ops| inputs::long_function(family, ops);
        for (shape, input) in [("many", &many as &dyn Fn(_) -> _), ("long", &long)] {
            let kind = format!("{shape}/{}", family.name());
            sizes.iter().for_each(|&ops| case(&kind, ops, &[], input));
        }
    }
    let pieces = |ops| Vec::from_iter(inputs::small_functions(&[Family::Chain], ops));
    let generic = |ops| output_of(MLIR_OPT, &["--mlir-print-op-generic"], &pieces(ops).concat());
    for ops in [2_000, 20_000] {
        case("split", ops, &["--split-input-file"], &|ops| pieces(ops).join("// -----\n"));
    }
    for ops in [20_000, 200_000] {
        case("unknown-ops", ops, &[], &inputs::unknown_ops);
    }
    for elements in [100_000, 1_000_000] {
        case("constants", elements, &[], &inputs::huge_constants);
    }
    for ops in [2_000, 20_000] {
        if runner.has_mlir_opt {
            case("generic-form", ops, &[], &generic);
        } else if filter.wants(&format!("generic-form/{}", label(ops))) {
            eprintln!("generic-form/{} is left out: {MLIR_OPT} has to write it", label(ops));
        }
    }
}

/// The ops of an output that give a value, constants aside. Both programs print one op a line.
fn ops_left(measured: &Measured) -> String {
    let Ok(usage) = measured else { return "-".into() };
    let is_counted = |line: &&str| {
        line.trim_start().starts_with('%')
            && !line.contains("arith.constant")
            && !line.contains("ub.poison")
    };
    usage.output.lines().filter(is_counted).count().to_string()
}

/// Each target and each subcommand, on small functions of all families.
pub fn subcommands(filter: &Filter, runner: &Runner) {
    let mut table = Table::new("Targets and subcommands", &["case", "time", "MB"]);
    let mut commands: Vec<(String, Vec<&str>)> = Target::built_in_names()
        .map(|target| (format!("target/{target}"), vec!["opt", INPUT, "--target", target]))
        .collect();
    let others: [(&str, &[&str]); 5] = [
        ("verify", &["verify", INPUT, OPTIMIZED]),
        ("explain", &["explain", INPUT]),
        ("compare", &["compare", INPUT]),
        ("graph", &["graph", INPUT]),
        ("html", &["opt", INPUT, "--report", "report.html"]),
    ];
    commands.extend(others.map(|(name, arguments)| (format!("command/{name}"), arguments.into())));
    let optimizer = Optimizer::new(Options::default()).unwrap();
    for (kind, arguments) in &commands {
        for ops in [SMALL, 500, 5_000] {
            let name = format!("{kind}/{}", label(ops));
            if filter.wants(&name) {
                let mlir: String = inputs::small_functions(&Family::ALL, ops).collect();
                runner.write(INPUT, &mlir);
                runner.write(OPTIMIZED, &optimizer.optimize(&mlir).unwrap().text);
                table.row(&name, cells(&runner.shapesat(arguments)));
            }
        }
    }
    for (name, options) in [("transpose", &["--only", "transpose"][..]), ("all", &[])] {
        let name = format!("command/rules-check/{name}");
        if filter.wants(&name) {
            table.row(&name, cells(&runner.shapesat(&[&["rules", "check"], options].concat())));
        }
    }
}
