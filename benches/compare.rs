//! Saturation against the same rules run greedily, and against `mlir-opt`.
//!
//! `cargo bench --bench compare [-- TARGET...]` prints a Markdown table for each target, and draws
//! the costs in docs/compare-TARGET.svg. The inputs are seeded programs and benches/kernels/.
//! Run by `cargo test --benches`, it makes only a short trial and leaves docs/ alone.

#[path = "../src/cli/mlir_opt.rs"]
mod mlir_opt;

use shapesat::explore::generate::{Family, generate};
use shapesat::explore::{Comparison, Contender, Contest, MlirOpt, Verified};
use shapesat::ir::Version;
use shapesat::{Optimizer, Options, Order, Strategy, Target, text};
use std::cmp::Ordering;
use std::error::Error;
use std::fmt::Write;
use std::path::Path;

/// The programs of each family, which have the seeds from 0 on.
const PROGRAMS: u64 = 100;
/// The least number of ops in each.
const LENGTH: usize = 20;
/// Each time is the best of this many.
const REPEATS: usize = 3;
/// The plotted contenders and their colours.
const PLOTTED: [(Contender, &str); 5] = [
    (Contender::MlirOpt, "#999999"),
    (Contender::GreedyBottomUp, "#f0c674"),
    (Contender::Greedy, "#e08214"),
    (Contender::SaturationAlone, "#92c5de"),
    (Contender::Saturation, "#2166ac"),
];

/// The results on one input.
struct Row {
    name: String,
    contests: Vec<Contest>,
    /// On how many functions the e-graph alone is cheaper, and costlier, than the better greedy order.
    won_and_lost: [usize; 2],
}

fn main() -> Result<(), Box<dyn Error>> {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut targets: Vec<_> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    if targets.is_empty() {
        targets = vec!["ops".into(), "generic".into()];
    }
    let theirs = mlir_opt::find()
        .map(|program| move |flags: &[&str], text: &str| mlir_opt::run(&program, flags, text));
    let is_trial = !std::env::args().any(|argument| argument == "--bench");
    let (inputs, repeats, plots) = match is_trial {
        true => (families(2), 1, env!("CARGO_TARGET_TMPDIR").into()),
        false => {
            let kernels = kernels(&project.join("benches/kernels"))?;
            ([families(PROGRAMS), kernels].concat(), REPEATS, project.join("docs"))
        }
    };
    for target in targets {
        let mut options = Options::for_target(Target::built_in(&target)?);
        (options.version, options.jobs) = (Some(Version::V22), 1);
        let (comparison, mut rows) = (Comparison::new(&options)?, Vec::new());
        for (name, mlir) in &inputs {
            let contests =
                comparison.run(mlir, theirs.as_ref().map(|run| run as MlirOpt), repeats)?;
            let won_and_lost = won_and_lost(&options, mlir)?;
            rows.push(Row { name: name.clone(), contests, won_and_lost });
        }
        println!("### Target `{target}`\n\n{}", table(&rows));
        std::fs::write(plots.join(format!("compare-{target}.svg")), plot(&target, &rows))?;
    }
    Ok(())
}

/// The name of each family, and the MLIR of this many of its programs.
fn families(programs: u64) -> Vec<(String, String)> {
    let of_family = |family: Family| {
        let function = |seed| {
            text::print_term(&generate(family, seed, LENGTH), &format!("f{seed}"), Version::V22)
        };
        (family.name().to_owned(), (0..programs).map(function).collect())
    };
    Family::ALL.map(of_family).into()
}

/// The name and the MLIR of each file.
fn kernels(folder: &Path) -> std::io::Result<Vec<(String, String)>> {
    let read = |entry: std::io::Result<std::fs::DirEntry>| {
        let entry = entry?;
        Ok((entry.file_name().to_string_lossy().into(), std::fs::read_to_string(entry.path())?))
    };
    let mut kernels = folder.read_dir()?.map(read).collect::<std::io::Result<Vec<_>>>()?;
    kernels.sort();
    Ok(kernels)
}

fn won_and_lost(options: &Options, mlir: &str) -> Result<[usize; 2], shapesat::Error> {
    let costs = |strategy| -> Result<Vec<i64>, shapesat::Error> {
        let mut options = options.clone();
        options.strategy = strategy;
        let functions = Optimizer::new(options)?.optimize(mlir)?.report.functions;
        Ok(functions.iter().map(|function| (1e3 * function.after.cost).round() as i64).collect())
    };
    let (down, up) =
        (costs(Strategy::Greedy(Order::TopDown))?, costs(Strategy::Greedy(Order::BottomUp))?);
    let greedy = down.iter().zip(&up).map(|(down, up)| down.min(up));
    let orders: Vec<_> = costs(Strategy::SaturationAlone)?
        .iter()
        .zip(greedy)
        .map(|(alone, greedy)| alone.cmp(greedy))
        .collect();
    Ok([Ordering::Less, Ordering::Greater]
        .map(|kind| orders.iter().filter(|&&it| it == kind).count()))
}

impl Row {
    fn of(&self, contender: Contender) -> Option<&Contest> {
        self.contests.iter().find(|contest| contest.optimizer == contender)
    }

    fn cost(&self, contender: Contender) -> Option<f64> {
        Some(self.of(contender)?.measure?.cost)
    }

    /// The cost after the e-graph alone over that after the better greedy order.
    fn gain(&self) -> Option<f64> {
        let greedy = self.cost(Contender::Greedy)?.min(self.cost(Contender::GreedyBottomUp)?);
        Some(self.cost(Contender::SaturationAlone)? / greedy).filter(|ratio| ratio.is_finite())
    }
}

fn table(rows: &[Row]) -> String {
    let mut table = String::from(
        "| input | cost | mlir-opt | greedy, bottom-up | greedy, top-down | e-graph alone | saturation \
         | alone over the better greedy | functions won : lost \
         | ms: mlir-opt | greedy, top-down | e-graph alone | saturation |\n\
         |---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n",
    );
    let mut notes = String::new();
    let cell =
        |value: Option<f64>, digits: usize| value.map_or("-".into(), |it| format!("{it:.digits$}"));
    for row in rows {
        let mut cells = vec![row.name.clone(), cell(row.cost(Contender::Input), 0)];
        cells.extend(PLOTTED.map(|(contender, _)| cell(row.cost(contender), 0)));
        cells.push(cell(row.gain(), 2));
        cells.push(format!("{} : {}", row.won_and_lost[0], row.won_and_lost[1]));
        for contender in [
            Contender::MlirOpt,
            Contender::Greedy,
            Contender::SaturationAlone,
            Contender::Saturation,
        ] {
            cells.push(cell(row.of(contender).and_then(|it| it.seconds).map(|it| 1e3 * it), 1));
        }
        _ = writeln!(table, "| {} |", cells.join(" | "));
        for contest in &row.contests {
            let note = match contest.verified {
                Some(Verified::No) => Some("some function's result differs from its input"),
                Some(Verified::Undecided) => Some("some function's result could not be verified"),
                _ => contest.note.as_deref(),
            };
            notes.extend(
                note.map(|note| format!("- {}, {}: {note}\n", row.name, contest.optimizer.name())),
            );
        }
    }
    format!("{table}\n{}", if notes.is_empty() { "Every result verifies.\n" } else { &notes })
}

/// A group of bars for each input: the cost of each result as a share of the input's.
fn plot(target: &str, rows: &[Row]) -> String {
    const LEFT: f64 = 190.0;
    const WHOLE: f64 = 440.0;
    const TOP: usize = 60;
    const BAR: usize = 9;
    const GROUP: usize = (PLOTTED.len() + 1) * BAR + 2;
    let bottom = TOP + GROUP * rows.len();
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 760 {}\" font-family=\"sans-serif\" font-size=\"12\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n\
         <text x=\"{LEFT}\" y=\"18\" font-weight=\"bold\">Cost over the input's, target {target}; lower is better</text>\n",
        bottom + 24,
    );
    for ((contender, colour), x) in
        PLOTTED.into_iter().zip([0.0, 80.0, 220.0, 295.0, 430.0].map(|x| x + LEFT))
    {
        _ = writeln!(
            svg,
            "<rect x=\"{x}\" y=\"32\" width=\"10\" height=\"10\" fill=\"{colour}\"/>"
        );
        _ = writeln!(svg, "<text x=\"{}\" y=\"41\">{}</text>", x + 14.0, contender.name());
    }
    for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
        let x = LEFT + WHOLE * share;
        _ = writeln!(svg, "<path d=\"M{x} {}V{bottom}\" stroke=\"#ddd\"/>", TOP - 6);
        _ = writeln!(
            svg,
            "<text x=\"{x}\" y=\"{}\" text-anchor=\"middle\">{share}</text>",
            bottom + 14
        );
    }
    for (row, top) in rows.iter().zip((TOP..).step_by(GROUP)) {
        let (x, y) = (LEFT - 8.0, top + 2 * BAR + 4);
        _ = writeln!(svg, "<text x=\"{x}\" y=\"{y}\" text-anchor=\"end\">{}</text>", row.name);
        for ((contender, colour), y) in PLOTTED.into_iter().zip((top..).step_by(BAR)) {
            let Some((cost, input)) = row.cost(contender).zip(row.cost(Contender::Input)) else {
                continue;
            };
            // A bar that would leave the picture is cut off; its label still tells its length.
            let (share, height) = (cost / input, BAR - 1);
            let width = (WHOLE * share.min(1.2)).round();
            _ = writeln!(
                svg,
                "<rect x=\"{LEFT}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"{colour}\"/>"
            );
            _ = writeln!(
                svg,
                "<text x=\"{}\" y=\"{}\" font-size=\"9\">{share:.2}</text>",
                LEFT + width + 3.0,
                y + height
            );
        }
    }
    svg + "</svg>\n"
}
