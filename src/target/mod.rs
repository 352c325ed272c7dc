//! Targets: what ops cost, which forms to avoid, and which rules to use, read from TOML files.
//!
//! A price orders by illegal ops, then by work, then by what is dynamic. docs/targets.md
//! describes the files.

mod environment;
mod features;
mod file;
mod forms;
mod lowering;
mod machine;
mod tensor_features;

use crate::Error;
use crate::ir::{DYNAMIC, Family, FieldKind, Function, MemLayout, Op, Operator, Type};
use features::{Feature, Shapes};
use forms::Form;
use std::collections::BTreeMap;

/// The name and text of each file in `rules/targets/`.
const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/targets.rs"));

/// Costs are kept in these parts of 1, so that they add up exactly.
const PARTS: f64 = 1000.0;
/// One part of work outweighs every tie-break in an island.
pub(crate) const WORK: i128 = 1 << 28;
/// One illegal op outweighs all work.
pub(crate) const ILLEGAL: i128 = 1 << 100;
/// The most parts that one op can cost.
const MAX_PARTS: f64 = 1e15;
/// The tie-break for one size, position or bound that is not static.
const NOT_STATIC: i128 = 64;

/// A cost model and a choice of rules.
#[derive(Clone, Debug)]
pub struct Target {
    name: String,
    families: Vec<String>,
    pub(crate) search: Search,
    parameters: BTreeMap<String, i64>,
    register_bits: f64,
    /// By op.
    costs: Vec<Vec<(Feature, f64)>>,
    forbidden: Vec<Form>,
    illegal: Vec<Form>,
    priced: Vec<Form>,
    environment: environment::Environment,
    /// The text of the file that [`Target::lowered`] adds.
    lowering: Option<&'static str>,
}

/// How hard to search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Search {
    pub nodes_per_op: usize,
    pub island_ops: usize,
    pub nearby: usize,
    pub thorough: bool,
    pub extraction_passes: usize,
    /// By how many percent a new op counts dearer than one that the input has.
    pub margin: u32,
    /// Whether saturation is joined by the greedy driver, unless the options say otherwise.
    pub greedy_starts: bool,
}

impl Target {
    /// The names of the built-in targets.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(name, _)| *name)
    }

    /// A built-in target.
    pub fn built_in(name: &str) -> Result<Target, Error> {
        Target::parse(
            &format!("rules/targets/{name}.toml"),
            file::built_in(name).map_err(Error::Option)?,
        )
    }

    /// Reads a target file. `path` names it in errors, and its stem is the target's name.
    pub fn parse(path: &str, text: &str) -> Result<Target, Error> {
        let mut target =
            file::load(text, None).map_err(|mistake| Error::Target(mistake).in_file(path))?;
        target.name =
            std::path::Path::new(path).file_stem().unwrap_or_default().to_string_lossy().into();
        Ok(target)
    }

    /// This target, going on to write the ops of its back end's own dialect.
    pub fn lowered(self) -> Result<Target, Error> {
        let missing = || Error::Option(format!("the target `{}` has no lowering", self.name));
        file::load(self.lowering.ok_or_else(missing)?, Some(self)).map_err(Error::Target)
    }

    /// The target's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The families of built-in rules that it uses.
    pub fn families(&self) -> impl Iterator<Item = &str> {
        self.families.iter().map(String::as_str)
    }

    /// The work that one op costs.
    pub fn cost(&self, operator: &Operator, operands: &[&Type]) -> f64 {
        self.parts(operator, operands) / PARTS
    }

    fn parts(&self, operator: &Operator, operands: &[&Type]) -> f64 {
        let has_it = |form: &&Form| form.matches(operator, operands, &forms::Widest::default());
        if let Some(cost) = self.priced.iter().find(has_it).and_then(|form| form.cost) {
            return (cost * PARTS).round();
        }
        let shapes = Shapes { operator, operands, register_bits: self.register_bits };
        let terms = self.costs[operator.op() as usize].iter();
        (terms.map(|&(feature, weight)| weight * shapes.measure(feature)).sum::<f64>() * PARTS)
            .min(MAX_PARTS)
            .round()
    }
}

/// A target as it applies to one function, given its environment and the forms that it has.
#[derive(Clone, Debug)]
pub(crate) struct Costs<'a> {
    pub target: &'a Target,
    /// The parameters that the function's environment sets.
    given: Vec<(&'a str, i64)>,
    forbidden: Vec<&'a Form>,
    illegal: Vec<&'a Form>,
    widest: forms::Widest,
}

impl<'a> Costs<'a> {
    /// For ops that have no environment.
    pub fn new(target: &'a Target) -> Self {
        Costs::with_parameters(target, Vec::new())
    }

    /// For a function of this text.
    pub fn for_function(target: &'a Target, text: &str, function: &Function) -> Self {
        Costs::with_parameters(target, target.environment.parameters(text, function))
    }

    fn with_parameters(target: &'a Target, given: Vec<(&'a str, i64)>) -> Self {
        let (forbidden, illegal, widest) = Default::default();
        let costs = Costs { target, given, forbidden, illegal, widest };
        let is_on = |name: &str| costs.parameter(name).is_some_and(|value| value != 0);
        let active = |forms: &'a [Form]| forms.iter().filter(|form| form.applies(is_on)).collect();
        Costs { forbidden: active(&target.forbidden), illegal: active(&target.illegal), ..costs }
    }

    /// Takes note of an op of the function.
    pub fn observe(&mut self, operator: &Operator, operands: &[&Type]) {
        operands.iter().copied().chain([operator.ty()]).for_each(|ty| self.widest.observe(ty));
        self.forbidden.retain(|form| {
            !(form.unless_in_input && form.matches(operator, operands, &self.widest))
        });
    }

    /// Whether rules may create such an op.
    pub fn admits(&self, operator: &Operator, operands: &[&Type]) -> bool {
        !self.forbidden.iter().any(|form| form.matches(operator, operands, &self.widest))
    }

    /// Whether any op is illegal.
    pub fn has_objections(&self) -> bool {
        !self.illegal.is_empty()
    }

    /// Why the target cannot hold this op, if it cannot.
    pub fn objection(&self, operator: &Operator, operands: &[&Type]) -> Option<&'a str> {
        self.first_objection(|form| form.matches(operator, operands, &self.widest))
    }

    /// The same for an op that is not modelled.
    pub fn objection_to_unknown(&self, name: &str) -> Option<&'a str> {
        self.first_objection(|form| form.matches_unknown(name))
    }

    fn first_objection(&self, has_it: impl Fn(&Form) -> bool) -> Option<&'a str> {
        let form = self.illegal.iter().find(|form| has_it(form))?;
        Some(form.reason.as_deref().unwrap_or("the target rules it out"))
    }

    pub fn parameter(&self, name: &str) -> Option<i64> {
        let given = self.given.iter().find(|(own, _)| *own == name);
        given.map(|&(_, value)| value).or_else(|| self.target.parameters.get(name).copied())
    }

    pub fn price(&self, operator: &Operator, operands: &[&Type]) -> i128 {
        if operator.op().family() == Family::Structure {
            // A size or stride is better known as a constant than as a result that is there anyway.
            return 2 * i128::from(operator.op() == Op::Result && *operator.ty() == Type::index());
        }
        let illegal = if self.objection(operator, operands).is_some() { ILLEGAL } else { 0 };
        // Even a free op is better gone.
        illegal
            + i128::from(self.target.parts(operator, operands) as i64) * WORK
            + NOT_STATIC * not_static(operator, operands) as i128
            + 1
    }
}

/// How many sizes, strides, positions and bounds of an op are known only at run time.
fn not_static(operator: &Operator, operands: &[&Type]) -> usize {
    let unknown = |values: &[i64]| values.iter().filter(|&&value| value == DYNAMIC).count();
    let in_type = |ty: &Type| match ty.layout() {
        MemLayout::Strided { strides, offset } => {
            unknown(ty.shape()) + unknown(strides) + unknown(&[*offset])
        }
        _ => unknown(ty.shape()) + 8 * usize::from(ty.is_unranked()),
    };
    let fields = operator.op().fields().iter().zip(operator.attrs());
    let in_fields = fields.map(|(field, attr)| match field.kind {
        FieldKind::Mixed => unknown(attr.ints()),
        FieldKind::Maybe if field.name != "state" => attr.int().unwrap_or(0) as usize,
        FieldKind::Ints if field.name == "in_bounds" => {
            attr.ints().iter().filter(|&&flag| flag == 0).count()
        }
        _ => 0,
    });
    // A cast is where what is not known gets confined, so it is not charged for it.
    let is_cast = matches!(operator.op(), Op::Cast | Op::TensorCast);
    let in_types =
        operands.iter().copied().chain([operator.ty()]).filter(|_| !is_cast).map(in_type);
    in_fields.chain(in_types).sum()
}
