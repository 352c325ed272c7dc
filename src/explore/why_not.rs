//! Why a rule did not rewrite an op: the pattern part or guard that stopped it, and on what values.
//!
//! The rule is tried on the saturated e-graph, so it sees every form of each operand.

use super::study::Study;
use crate::ir::{Id, Op, typing};
use crate::rules::{Evidence, Finding, Value};
use crate::{Error, Optimizer};
use serde::Serialize;

/// The nodes that a rule may add while it is examined.
const SPARE_NODES: usize = 1000;

/// How far a rule gets on each op that it could be for.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WhyNot {
    /// The rule's name.
    pub rule: String,
    /// Whether it is switched on. If not, it is not tried.
    pub enabled: bool,
    /// The ops that its pattern starts with; none for a spelling.
    pub roots: Vec<&'static str>,
    /// The input's ops of those kinds; for an island that has none, those that rules made.
    pub attempts: Vec<Attempt>,
}

/// One rule on one op.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Attempt {
    /// The name of the op's function.
    pub function: String,
    /// The op.
    pub op: String,
    /// How far the rule got.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// The variables and expressions of the part that failed, each with its value.
    pub values: Vec<(String, String)>,
    /// Why an op that this part builds is not allowed.
    pub refusal: Option<String>,
}

/// Where a rule ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "outcome", rename_all = "snake_case")]
pub enum Outcome {
    /// A part of the pattern does not match.
    Pattern {
        /// The part, as written.
        part: String,
        /// What it was matched against.
        found: String,
    },
    /// A clause does not hold.
    Guard {
        /// The clause; of an `and`, only the test that fails.
        part: String,
    },
    /// The result cannot be built.
    Result {
        /// The result, as written.
        part: String,
    },
    /// The rule applies.
    Applies {
        /// What it gives.
        gives: Vec<String>,
        /// Whether the search had this form. It skips rules where a spelling did their work.
        found: bool,
        /// Whether the cheapest program has it.
        chosen: bool,
    },
}

/// Tries the rule of this name on each function of a text, or on one.
pub fn why_not(
    optimizer: &Optimizer,
    mlir: &str,
    function: Option<&str>,
    rule: &str,
) -> Result<WhyNot, Error> {
    let position = optimizer.rules().position(rule)?;
    let (rule, trace) = (&optimizer.rules().rules()[position], optimizer.trace(mlir, function)?);
    let tops = rule.code().pattern.iter().flat_map(|pattern| pattern.tops());
    let mut roots: Vec<Op> = tops.flat_map(|top| top.ops()).collect();
    roots.sort_unstable();
    roots.dedup();
    let (enabled, mut attempts) = (optimizer.rules().is_enabled(rule), Vec::new());
    for visit in trace.visits.iter().filter(|visit| enabled && visit.round == 0) {
        let mut study = Study::new(optimizer, visit, mlir);
        study.engine.graph.rebuild();
        let (best, searched) = (study.survey(0).best, study.engine.notes.len());
        let is_root =
            |id: &Id| roots.is_empty() || roots.contains(&study.engine.graph.id_to_node(*id).op());
        let mut sites: Vec<Id> = study.given().into_iter().filter(is_root).collect();
        if sites.is_empty() {
            sites.extend(study.forms(&[]).into_iter().filter(is_root));
        }
        for id in sites {
            study.engine.node_limit = study.engine.notes.len() + SPARE_NODES;
            let Some(finding) = study.engine.diagnose(position, id) else { continue };
            let (outcome, evidence) = match finding {
                Finding::Pattern(part, found, evidence) => {
                    (Outcome::Pattern { part, found: with_forms(&study, &found) }, evidence)
                }
                Finding::Clause(part, evidence) => (Outcome::Guard { part }, evidence),
                Finding::Result(part, evidence) => (Outcome::Result { part }, evidence),
                Finding::Gives(new) => {
                    (applies(&study, [id, new], &best, searched), Evidence::default())
                }
            };
            let value = |value: &Option<Value>| {
                value.as_ref().map_or("no value".into(), |value| study.value(value))
            };
            attempts.push(Attempt {
                function: trace.optimized.report.functions[visit.function].name.clone(),
                op: study.own_line(id),
                outcome,
                values: evidence.values.iter().map(|(it, of)| (it.clone(), value(of))).collect(),
                refusal: refusal(&study, &evidence),
            });
        }
    }
    let roots = roots.into_iter().map(Op::name).collect();
    Ok(WhyNot { rule: rule.name().into(), enabled, roots, attempts })
}

/// A value, and the ops that are known to compute it.
fn with_forms(study: &Study, value: &Value) -> String {
    let Value::Class(class) = value else { return study.value(value) };
    let mut ops: Vec<_> = study.engine.graph[*class].iter().map(|node| node.op().name()).collect();
    ops.dedup();
    format!("{} ({})", study.value(value), ops.join(", "))
}

/// The first `searched` nodes are those of the search, and `best` is its choice among them.
fn applies(study: &Study, [old, new]: [Id; 2], best: &[Id], searched: usize) -> Outcome {
    let graph = &study.engine.graph;
    let form = |id: Id| graph.id_to_node(id).map(|class| graph.find(class));
    let stands_in = |node: &crate::ir::Node| {
        node.op() == Op::Refine && graph.find(node.operands[0]) == graph.find(new)
    };
    let is_equal = graph.find(old) == graph.find(new) || graph[old].iter().any(stands_in);
    let found = usize::from(new) < searched && is_equal;
    Outcome::Applies {
        gives: study.new_lines(new, &study.name(old)),
        found,
        chosen: found && best.iter().any(|&id| form(id) == form(new)),
    }
}

fn refusal(study: &Study, evidence: &Evidence) -> Option<String> {
    let (operator, types) = evidence.refused.as_ref()?;
    let (types, version): (Vec<_>, _) = (types.iter().collect(), study.visit.settings.version);
    let reason = match typing::check(operator, &types) {
        Err(mistake) => mistake,
        Ok(()) if typing::exists_in(operator, &types, version) => "the target forbids it".into(),
        Ok(()) => format!("MLIR {} does not have it", version.number()),
    };
    Some(format!("{} to {}: {reason}", operator.op().name(), operator.ty()))
}
