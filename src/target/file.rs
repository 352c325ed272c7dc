//! Reads target files.

use super::environment::Environment;
use super::features::Feature;
use super::forms::{Form, OpSet};
use super::{BUILT_IN, Search, Target};
use crate::Diagnostic;
use crate::error::suggestion;
use crate::ir::Op;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::ops::Range;
use toml::Spanned;

/// The version of the format, which a file may state as `format`.
const FORMAT: u32 = 1;
/// Stands for the inherited families in `rules`. Without it they come first.
const INHERITED: &str = "...";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TargetFile {
    format: Option<Spanned<u32>>,
    extends: Option<Spanned<String>>,
    #[serde(default)]
    rules: Vec<String>,
    register_bits: Option<std::num::NonZeroU16>,
    #[serde(default)]
    search: SearchFile,
    #[serde(default)]
    parameters: BTreeMap<String, i64>,
    #[serde(default)]
    costs: BTreeMap<OpSet, BTreeMap<Feature, Spanned<f64>>>,
    environment: Option<Environment>,
    lowered: Option<Spanned<String>>,
    forbid: Option<Vec<Form>>,
    illegal: Option<Vec<Form>>,
    priced: Option<Vec<Spanned<Form>>>,
    /// Whether the lists of forms add to the inherited ones, and do not replace them.
    #[serde(default)]
    add_forms: bool,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct SearchFile {
    nodes_per_op: Option<u16>,
    island_ops: Option<std::num::NonZeroU16>,
    nearby: Option<u8>,
    thorough: Option<bool>,
    extraction_passes: Option<u8>,
    margin: Option<u16>,
    greedy_starts: Option<bool>,
}

pub(super) fn built_in(name: &str) -> Result<&'static str, String> {
    BUILT_IN.iter().find(|(known, _)| *known == name).map(|(_, text)| *text).ok_or_else(|| {
        let names: Vec<_> = Target::built_in_names().collect();
        format!(
            "there is no target `{name}` among {}{}",
            names.join(", "),
            suggestion(name, Target::built_in_names())
        )
    })
}

/// Reads a file as changes to `base`, or without one to the target that the file extends.
pub(super) fn load(text: &str, base: Option<Target>) -> Result<Target, Box<Diagnostic>> {
    let mistake =
        |span: Range<usize>, message: &str| Box::new(Diagnostic::error(text, span, message));
    let file: TargetFile = toml::from_str(text)
        .map_err(|error| mistake(error.span().unwrap_or(0..0), error.message()))?;
    if let Some(format) = file.format.filter(|format| *format.get_ref() != FORMAT) {
        return Err(mistake(
            format.span(),
            &format!("this release reads targets of format {FORMAT}"),
        ));
    }
    let named = |name: &Spanned<String>| {
        built_in(name.get_ref()).map_err(|message| mistake(name.span(), &message))
    };
    let mut target = match (base, &file.extends) {
        (Some(base), _) => base,
        (None, Some(name)) => load(named(name)?, None)?,
        (None, None) => blank(),
    };
    target.lowering = file.lowered.as_ref().map(named).transpose()?.or(target.lowering);
    target.environment = file.environment.unwrap_or(target.environment);
    let mut listed = file.rules;
    let place = listed.iter().position(|family| family == INHERITED);
    listed.splice(place.map_or(0..0, |at| at..at + 1), std::mem::take(&mut target.families));
    for family in listed {
        target.families.extend((!target.families.contains(&family)).then_some(family));
    }
    target.register_bits =
        file.register_bits.map_or(target.register_bits, |bits| bits.get().into());
    target.parameters.extend(file.parameters);
    target.parameters.insert("register_bits".into(), target.register_bits as i64);
    let has_own_cost = |form: &Form| form.cost.is_some_and(is_cost) && !form.depends_on_function();
    if let Some(form) = file.priced.iter().flatten().find(|form| !has_own_cost(form.get_ref())) {
        let message = "a priced form needs a cost between 0 and 1e9, and may depend only on the op";
        return Err(mistake(form.span(), message));
    }
    let priced = file.priced.map(|forms| forms.into_iter().map(Spanned::into_inner).collect());
    let lists = [&mut target.forbidden, &mut target.illegal, &mut target.priced];
    for (list, given) in lists.into_iter().zip([file.forbid, file.illegal, priced]) {
        if given.is_some() && !file.add_forms {
            list.clear();
        }
        list.extend(given.into_iter().flatten());
    }

    let (search, given) = (&mut target.search, file.search);
    search.nodes_per_op = given.nodes_per_op.map_or(search.nodes_per_op, usize::from);
    search.island_ops = given.island_ops.map_or(search.island_ops, |ops| ops.get().into());
    search.nearby = given.nearby.map_or(search.nearby, usize::from);
    search.thorough = given.thorough.unwrap_or(search.thorough);
    search.extraction_passes =
        given.extraction_passes.map_or(search.extraction_passes, usize::from);
    search.margin = given.margin.map_or(search.margin, u32::from);
    search.greedy_starts = given.greedy_starts.unwrap_or(search.greedy_starts);

    // Sets sort from the widest to single ops, so the most specific entry is applied last.
    for (ops, weights) in &file.costs {
        if let Some(weight) = weights.values().find(|weight| !is_cost(*weight.get_ref())) {
            return Err(mistake(weight.span(), "a cost must lie between 0 and 1e9"));
        }
        for &op in Op::ALL.iter().filter(|&&op| ops.contains(op)) {
            target.costs[op as usize] =
                weights.iter().map(|(&feature, weight)| (feature, *weight.get_ref())).collect();
        }
    }
    Ok(target)
}

fn is_cost(cost: f64) -> bool {
    (0.0..=1e9).contains(&cost)
}

fn blank() -> Target {
    Target {
        name: String::new(),
        families: Vec::new(),
        search: Search {
            nodes_per_op: 16,
            island_ops: 2048,
            nearby: 1,
            thorough: false,
            extraction_passes: 1,
            margin: 0,
            greedy_starts: false,
        },
        parameters: BTreeMap::new(),
        register_bits: 256.0,
        costs: vec![Vec::new(); Op::ALL.len()],
        forbidden: Vec::new(),
        illegal: Vec::new(),
        priced: Vec::new(),
        environment: Environment::default(),
        lowering: None,
    }
}
