//! Puts one program through the optimizer and says what is wrong with the result.

use shapesat::explore::generate::shrink;
use shapesat::ir::{Term, Version};
use shapesat::text::{ReadOptions, print_term, read};
use shapesat::verify::{Verdict, check_files};
use shapesat::{Optimized, Optimizer};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// What can go wrong, the worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    Panicked,
    /// The input or the result could not be read.
    Unreadable,
    /// The result differs from the input.
    Different,
    /// The optimizer dropped a wrong replacement.
    Refuted,
    Costlier,
    /// A second run changed a result that had saturated.
    NotIdempotent,
    /// The optimizer's own check, or that of the whole function, could not decide.
    Undecided,
}

/// A flaw, and what shows it.
pub type Flawed = (Flaw, String);

/// The result of optimizing a text, if it has no flaw.
pub fn examine(optimizer: &Optimizer, input: &str) -> Result<Optimized, Flawed> {
    let outcome = catch_unwind(AssertUnwindSafe(|| examine_or_panic(optimizer, input)));
    outcome.unwrap_or_else(|payload| {
        let message = payload.downcast_ref::<&str>().map(|message| message.to_string());
        Err((
            Flaw::Panicked,
            message.or(payload.downcast().ok().map(|text| *text)).unwrap_or_default(),
        ))
    })
}

fn examine_or_panic(optimizer: &Optimizer, input: &str) -> Result<Optimized, Flawed> {
    let optimize =
        |text| optimizer.optimize(text).map_err(|error| (Flaw::Unreadable, error.to_string()));
    let result = optimize(input)?;
    let (text, report) = (&result.text, &result.report);
    let require = |holds: bool, flaw, evidence: &dyn Fn() -> String| {
        if holds { Ok(()) } else { Err((flaw, evidence())) }
    };
    require(!report.functions.is_empty(), Flaw::Unreadable, &|| format!("{:?}", report.warnings))?;
    let verdict = (text != input).then(|| verdict(input, text)).transpose()?;
    let judged = || format!("{text}{}", verdict.as_ref().map_or(String::new(), Verdict::to_string));
    require(!matches!(verdict, Some(Verdict::Different(_))), Flaw::Different, &judged)?;
    let warnings = || report.warnings.iter().map(|warning| &*warning.message).collect();
    require(report.functions.iter().all(|it| it.refuted == 0), Flaw::Refuted, &warnings)?;
    let [before, after] = [report.before, report.after].map(|it| (it.illegal, it.cost));
    let costs = || format!("{text}{before:?} became {after:?}");
    // Costs are sums of floats, in another order.
    require((after.0, after.1 * (1.0 - 1e-9)) <= before, Flaw::Costlier, &costs)?;
    if text != input && report.functions.iter().all(|function| function.saturated) {
        let again = optimize(text)?.text;
        require(again == *text, Flaw::NotIdempotent, &|| format!("{text}and then\n{again}"))?;
    }
    let is_decided = report.functions.iter().all(|function| function.undecided == 0);
    require(
        is_decided && verdict.as_ref().is_none_or(Verdict::is_equivalent),
        Flaw::Undecided,
        &judged,
    )?;
    Ok(result)
}

/// The verdict on the first function of two texts.
pub fn verdict(before: &str, after: &str) -> Result<Verdict, Flawed> {
    let functions = |text| {
        let document = read(text, &ReadOptions::default());
        document.map(|it| it.functions).map_err(|error| (Flaw::Unreadable, error.to_string()))
    };
    let verdicts = check_files((before, &functions(before)?), (after, &functions(after)?));
    let first = verdicts.into_iter().next().map(|(_, verdict)| verdict);
    first.ok_or((Flaw::Unreadable, "there is no function".into()))
}

pub fn mlir(term: &Term) -> String {
    print_term(term, "f", Version::V22)
}

/// The smallest part of a program that still has this flaw, and what shows it.
pub fn reproducer(optimizer: &Optimizer, term: &Term, flaw: Flaw) -> String {
    let evidence = |term: &Term| examine(optimizer, &mlir(term)).err().filter(|it| it.0 == flaw);
    let small = shrink(term, |term| evidence(term).is_some());
    let (target, evidence) = (optimizer.target().name(), evidence(&small).map(|it| it.1));
    format!("{flaw:?} for the target {target}:\n{}{}\n", mlir(&small), evidence.unwrap_or_default())
}
