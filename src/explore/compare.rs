//! Saturation against greedy rewriting: our own driver with the same rules, and MLIR's.

use crate::text::{self, ReadOptions};
use crate::verify::{Verdict, check_files};
use crate::{Error, Measure, Optimizer, Options, Order, Strategy};
use serde::Serialize;
use std::time::Instant;

/// Runs `mlir-opt` with some flags on a text, and gives its output or its complaint.
pub type MlirOpt<'a> = &'a dyn Fn(&[&str], &str) -> Result<String, String>;

/// The flags of MLIR's greedy clean-up.
pub(super) const CANONICALIZE: &[&str] = &["--canonicalize", "--cse"];

/// The optimizers that are compared.
///
/// ```
/// use shapesat::explore::{Comparison, term};
///
/// let mlir = term::parse("(vector.transpose (x vector<4xf32>) (list 0))")?.to_mlir();
/// let results = Comparison::new(&Default::default())?.run(&mlir, None, 1)?;
/// let ops: Vec<_> = results.iter().map(|result| result.measure.map(|it| it.ops)).collect();
/// assert_eq!(ops, [Some(1), Some(0), Some(0), Some(0), Some(0), None]);
/// # Ok::<(), shapesat::Error>(())
/// ```
#[derive(Debug)]
pub struct Comparison {
    ours: Vec<(Contender, Optimizer)>,
}

/// Who made a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Contender {
    /// Nobody: it is the input.
    Input,
    /// Our greedy driver, top-down.
    Greedy,
    /// Our greedy driver, bottom-up.
    GreedyBottomUp,
    /// Equality saturation without the greedy driver.
    SaturationAlone,
    /// Equality saturation, from a greedy result where that pays.
    Saturation,
    /// `mlir-opt --canonicalize --cse`.
    MlirOpt,
}

/// What one contender made of one text.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Contest {
    /// Who it is.
    pub optimizer: Contender,
    /// Whether it is the target's default strategy.
    pub is_default: bool,
    /// The ops and the cost of its result, if it gave one.
    #[serde(flatten)]
    pub measure: Option<Measure>,
    /// The best time from text to text. Ours includes checking each rewrite; MLIR's, starting up.
    pub seconds: Option<f64>,
    /// The worst verdict on any function of the result, checked against the input.
    pub verified: Option<Verified>,
    /// Why there is no result.
    pub note: Option<String>,
}

/// Whether a result computes what the input does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verified {
    /// Every function does.
    Yes,
    /// For some function it cannot be told, as when an unmodelled op was changed.
    Undecided,
    /// Some function does not.
    No,
}

impl Contender {
    /// Its name, as JSON has it.
    pub fn name(self) -> &'static str {
        match self {
            Contender::Input => "input",
            Contender::Greedy => "greedy",
            Contender::GreedyBottomUp => "greedy-bottom-up",
            Contender::SaturationAlone => "saturation-alone",
            Contender::Saturation => "saturation",
            Contender::MlirOpt => "mlir-opt",
        }
    }
}

impl Comparison {
    /// Our optimizers, with these options but each its own strategy.
    pub fn new(options: &Options) -> Result<Comparison, Error> {
        let strategies = [
            (Contender::Greedy, Strategy::Greedy(Order::TopDown)),
            (Contender::GreedyBottomUp, Strategy::Greedy(Order::BottomUp)),
            (Contender::SaturationAlone, Strategy::SaturationAlone),
            (Contender::Saturation, Strategy::Saturation),
        ];
        let build = |(contender, strategy)| {
            Ok((contender, Optimizer::new(Options { strategy, ..options.clone() })?))
        };
        Ok(Comparison { ours: strategies.into_iter().map(build).collect::<Result<_, Error>>()? })
    }

    /// One entry for each [`Contender`], in their order. Each is timed `repeats` times.
    pub fn run(
        &self,
        mlir: &str,
        mlir_opt: Option<MlirOpt>,
        repeats: usize,
    ) -> Result<Vec<Contest>, Error> {
        let measure = Some(self.ours[0].1.measure(mlir)?);
        let mut contests = vec![Contest { measure, ..Contest::empty(Contender::Input, None) }];
        for (contender, optimizer) in &self.ours {
            let (optimized, seconds) = timed(repeats, || optimizer.optimize(mlir));
            let search = optimizer.target().search;
            let is_default =
                optimizer.options().strategy.drivers(search) == Strategy::OfTarget.drivers(search);
            let contest = self.judge(*contender, mlir, &optimized?.text, seconds)?;
            contests.push(Contest { is_default, ..contest });
        }
        let theirs = mlir_opt.ok_or_else(|| "mlir-opt was not found".to_owned()).and_then(|run| {
            let split = self.ours[0].1.options().split_input.then_some("--split-input-file");
            let flags = [CANONICALIZE, split.as_slice()].concat();
            let (output, seconds) = timed(repeats, || run(&flags, mlir));
            let contest = self.judge(Contender::MlirOpt, mlir, &output?, seconds);
            contest.map_err(|error| format!("its output cannot be read: {error}"))
        });
        contests.push(theirs.unwrap_or_else(|note| Contest::empty(Contender::MlirOpt, Some(note))));
        Ok(contests)
    }

    fn judge(
        &self,
        optimizer: Contender,
        input: &str,
        output: &str,
        seconds: f64,
    ) -> Result<Contest, Error> {
        let verified = |(_, verdict): &(String, Verdict)| match verdict {
            Verdict::Equivalent(_) => Verified::Yes,
            Verdict::Unknown(_) => Verified::Undecided,
            Verdict::Different(_) => Verified::No,
        };
        let ours = &self.ours[0].1;
        let worst = verdicts(ours, input, output)?.iter().map(verified).max();
        Ok(Contest {
            measure: Some(ours.measure(output)?),
            seconds: Some(seconds),
            verified: Some(worst.unwrap_or(Verified::Undecided)),
            ..Contest::empty(optimizer, None)
        })
    }
}

impl Contest {
    fn empty(optimizer: Contender, note: Option<String>) -> Contest {
        Contest { optimizer, is_default: false, measure: None, seconds: None, verified: None, note }
    }
}

/// The verdict on each function of `after`, in the order of `before`.
pub(super) fn verdicts(
    optimizer: &Optimizer,
    before: &str,
    after: &str,
) -> Result<Vec<(String, Verdict)>, Error> {
    let reading: ReadOptions = optimizer.reading();
    let (old, new) = (text::read(before, &reading)?, text::read(after, &reading)?);
    Ok(check_files((before, &old.functions), (after, &new.functions)))
}

fn timed<T>(repeats: usize, work: impl Fn() -> T) -> (T, f64) {
    let once = || {
        let start = Instant::now();
        (work(), start.elapsed().as_secs_f64())
    };
    let (result, first) = once();
    (result, (1..repeats).map(|_| once().1).fold(first, f64::min))
}
