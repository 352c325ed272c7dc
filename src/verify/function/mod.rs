//! Checks whole functions, by turning each into one term.
//!
//! The ops that are not modelled, with their blocks, are the *skeleton*, which must be the same on
//! both sides. What the skeleton defines becomes the inputs of the term, what it uses the outputs,
//! and where it may touch memory there is a barrier. If the terms agree, then by induction over
//! the steps of a run so do the functions, however often each block runs.

mod flatten;
mod outline;
mod spelling;

use super::check::Names;
use super::{Checker, Verdict};
use crate::ir::{Effect, Function, OperationId, ValueId};
use flatten::{Skeleton, flatten};
use outline::{Event, Outline};
use rustc_hash::FxHashMap;
use spelling::Source;
use std::collections::VecDeque;

/// Whether the function `after` refines `before`. Each comes with the text of its file.
///
/// Ops that are not modelled must be the same on both sides, in the same order, apart from value
/// names, locations, white space and aliases. Unused ones may be missing.
pub fn check_functions(before: (&str, &Function), after: (&str, &Function)) -> Verdict {
    let sources = [Source::new(before.0), Source::new(after.0)];
    Checker::default().check_pair(&sources, [before.1, after.1])
}

/// The verdict on each function of two files, by name, in the order of `before`.
///
/// Functions of one name pair up in order. One that only one file has is [`Verdict::Unknown`].
pub fn check_files(
    before: (&str, &[Function]),
    after: (&str, &[Function]),
) -> Vec<(String, Verdict)> {
    let (sources, mut checker) =
        ([Source::new(before.0), Source::new(after.0)], Checker::default());
    let mut unpaired: FxHashMap<&str, VecDeque<&Function>> = FxHashMap::default();
    after
        .1
        .iter()
        .for_each(|function| unpaired.entry(&function.name).or_default().push_back(function));
    let mut partner = |function: &Function| unpaired.get_mut(function.name.as_str())?.pop_front();
    let only = |file: &str| Verdict::Unknown(format!("only the {file} file has it"));
    let mut verdicts = Vec::new();
    for old in before.1 {
        let verdict = partner(old)
            .map_or_else(|| only("first"), |new| checker.check_pair(&sources, [old, new]));
        verdicts.push((old.name.clone(), verdict));
    }
    verdicts
        .extend(after.1.iter().filter_map(partner).map(|new| (new.name.clone(), only("second"))));
    verdicts
}

impl Checker {
    fn check_pair(&mut self, sources: &[Source; 2], functions: [&Function; 2]) -> Verdict {
        let outlines = [0, 1].map(|side| Outline::new(&sources[side], functions[side]));
        let terms = match_skeletons(&outlines).and_then(|skeleton| {
            require_no_speculation(&outlines)?;
            Ok((
                [flatten(&outlines[0], &skeleton, 0)?, flatten(&outlines[1], &skeleton, 1)?],
                skeleton,
            ))
        });
        let ([before, after], skeleton) = match terms {
            Ok(terms) => terms,
            Err(reason) => return Verdict::Unknown(reason),
        };
        // Names cost more than most checks, and only a failure needs them.
        self.names = Names::default();
        let verdict = self.check_terms(&before, &after);
        if verdict.is_equivalent() {
            return verdict;
        }
        self.names = names(&outlines[0], &skeleton);
        self.check_terms(&before, &after)
    }
}

/// Pairs up the skeletons, or says where they part.
fn match_skeletons(outlines: &[Outline; 2]) -> Result<Skeleton, String> {
    let mut skeleton = Skeleton::default();
    let mut events = [0, 1].map(|side| outlines[side].skeleton());
    let [old, new] = [0, 1].map(|side| outlines[side].function);
    loop {
        let pair = [events[0].next(), events[1].next()];
        let values: [&[ValueId]; 2] = match pair {
            [None, None] => break,
            [Some(Event::Block(a)), Some(Event::Block(b))] => {
                [&old[a].arguments, &new[b].arguments]
            }
            [Some(Event::Carried(a)), Some(Event::Carried(b))] if are_alike(outlines, [a, b]) => {
                [&old[a].results, &new[b].results]
            }
            [Some(Event::End(_)), Some(Event::End(_))] => [&[], &[]],
            _ => {
                let [old, new] = [0, 1].map(|side| outlines[side].describe(pair[side]));
                return Err(format!("the first file has {old} where the second has {new}"));
            }
        };
        let conflict = |(&a, &b): (&ValueId, &ValueId)| {
            old[a].ty.as_ref().zip(new[b].ty.as_ref()).is_some_and(|(a, b)| a != b)
        };
        if values[0].len() != values[1].len() || values[0].iter().zip(values[1]).any(conflict) {
            return Err(format!(
                "the values that {} defines have changed",
                outlines[0].describe(pair[0])
            ));
        }
        for (&a, &b) in values[0].iter().zip(values[1]) {
            skeleton.define(&[(0, a), (1, b)], old[a].ty.as_ref().or(new[b].ty.as_ref()));
        }
        let needs_barrier =
            |side: usize| pair[side].is_some_and(|event| outlines[side].needs_barrier(event));
        skeleton.barriers.push(needs_barrier(0) || needs_barrier(1));
    }
    // A constant that is not modelled may move, so it is known by its text alone.
    let mut constants: std::collections::BTreeMap<_, Vec<_>> = Default::default();
    for (side, outline) in outlines.iter().enumerate() {
        for id in outline.constants() {
            let text = outline.spelling(id).ok_or("a constant is too large to compare")?;
            constants.entry(text).or_default().push((side, outline.function[id].results[0]));
        }
    }
    skeleton.first_constant = skeleton.types.len();
    for values in constants.values() {
        let ty =
            values.iter().find_map(|&(side, value)| outlines[side].function[value].ty.as_ref());
        skeleton.define(values, ty);
    }
    Ok(skeleton)
}

fn are_alike(outlines: &[Outline; 2], pair: [OperationId; 2]) -> bool {
    let [old, new] = [0, 1].map(|side| &outlines[side].function[pair[side]]);
    let spelling = |side: usize| outlines[side].spelling(pair[side]);
    old.operands.len() == new.operands.len()
        && old.operator() == new.operator()
        && (old.operator().is_some() || spelling(0).is_some_and(|text| Some(text) == spelling(1)))
}

/// A term does not show which blocks run. So an op that may trap must have stayed in its block,
/// or moved into one that runs only if that one does.
fn require_no_speculation(outlines: &[Outline; 2]) -> Result<(), String> {
    let traps = |side: usize| {
        let outline = &outlines[side];
        let op = |id: OperationId| outline.function[id].operator().map(|operator| operator.op());
        let trap = move |(block, id)| {
            op(id).filter(|op| op.effect() == Effect::Traps).map(|op| (op, block, id))
        };
        outline.modelled().filter_map(trap)
    };
    let known: rustc_hash::FxHashSet<_> = traps(0).map(|(op, block, _)| (op, block)).collect();
    for (op, _, id) in traps(1) {
        let elsewhere = || known.iter().any(|&(other, _)| other == op);
        if !outlines[1].blocks_around(id).any(|block| known.contains(&(op, block))) && elsewhere() {
            let place = outlines[1].describe(Some(Event::Modelled(id)));
            return Err(format!("{place} of the second file may trap, and has left its block"));
        }
    }
    Ok(())
}

/// What the parts of the term are called in the first file.
fn names(outline: &Outline, skeleton: &Skeleton) -> Names {
    let function = outline.function;
    let mut names =
        Names { inputs: vec!["a constant".into(); skeleton.types.len()], ..Names::default() };
    for (&value, &number) in &skeleton.numbers[0] {
        let member = function[value].member.map_or(String::new(), |member| format!("#{member}"));
        names.inputs[number] =
            format!("{}{member}", &outline.source.text[function[value].name.range()]);
    }
    names.constants = skeleton.first_constant..skeleton.types.len();
    names.arguments = function.body.first().map(|&entry| function[entry].arguments.len());
    for (event, &is_barrier) in outline.skeleton().zip(&skeleton.barriers) {
        let place = outline.describe(Some(event));
        if let Event::Carried(id) = event {
            let returns = function[id].opaque().is_some_and(|op| op.name.ends_with(".return"));
            names.outputs.extend((0..function[id].operands.len()).map(|number| match returns {
                true => format!("result {number}"),
                false => format!("operand {number} of {place}"),
            }));
        }
        if is_barrier {
            names.harmless.push(!matches!(event, Event::Carried(id) if outline.is_impure(id)));
            names.barriers.push(place);
        }
    }
    names
}
