//! Saturated e-graphs as data, as Graphviz DOT and as egraph-serialize JSON.

use super::study::Study;
use crate::ir::Id;
use crate::{Error, Optimizer};
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt::Write;

/// The e-graphs of some islands, side by side.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Graph {
    /// The classes, by island and then by age.
    pub classes: Vec<Class>,
}

/// The forms of one value.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Class {
    /// The name of its function.
    pub function: String,
    /// The value's name.
    pub name: String,
    /// The value's type.
    pub ty: String,
    /// Whether it is needed outside its island.
    pub is_root: bool,
    /// Its e-nodes, oldest first.
    pub forms: Vec<Form>,
}

/// One e-node.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Form {
    /// The op, in MLIR's syntax.
    pub op: String,
    /// The positions of its operands in [`Graph::classes`].
    pub operands: Vec<usize>,
    /// The target's cost of this op alone.
    pub cost: f64,
    /// The rule that made it; none if the input has it.
    pub rule: Option<String>,
    /// Whether the cheapest program has it.
    pub chosen: bool,
}

impl Graph {
    /// Saturates each island of each function of a text, or of one function.
    pub fn new(optimizer: &Optimizer, mlir: &str, function: Option<&str>) -> Result<Graph, Error> {
        let (trace, mut graph) = (optimizer.trace(mlir, function)?, Graph::default());
        for visit in trace.visits.iter().filter(|visit| visit.round == 0) {
            let name = &trace.optimized.report.functions[visit.function].name;
            graph.add(optimizer, &Study::new(optimizer, visit, mlir), name);
        }
        Ok(graph)
    }

    pub(super) fn add(&mut self, optimizer: &Optimizer, study: &Study, function: &str) {
        let (graph, mut best) = (&study.engine.graph, study.survey(0).best);
        best.sort_unstable();
        let mut members: BTreeMap<Id, Vec<Id>> = BTreeMap::new();
        for id in study.forms(&best) {
            members.entry(graph[id].data.first).or_default().push(id);
        }
        let (firsts, start): (Vec<Id>, _) = (members.keys().copied().collect(), self.classes.len());
        let position =
            |&id: &Id| start + firsts.partition_point(|&first| first < graph[id].data.first);
        let form = |&id: &Id| Form {
            op: study.class_line(id),
            operands: graph.id_to_node(id).operands.iter().map(position).collect(),
            cost: study.cost(id),
            rule: study.maker(optimizer, id).map(String::from),
            chosen: best.binary_search(&id).is_ok(),
        };
        self.classes.extend(members.iter().map(|(&first, members)| Class {
            function: function.into(),
            name: study.class_name(first),
            ty: study.engine.type_of(first).to_string(),
            is_root: false,
            forms: members.iter().map(form).collect(),
        }));
        study.loaded.roots.iter().for_each(|root| self.classes[position(root)].is_root = true);
    }

    /// For Graphviz. A class is a cluster, a root has a solid border, and chosen nodes are filled.
    pub fn to_dot(&self) -> String {
        let mut dot = String::from(
            "digraph egraph {\n  compound=true\n  node [shape=box, fontname=monospace, fontsize=10]\n",
        );
        let mut edges = String::new();
        for (at, class) in self.classes.iter().enumerate() {
            let label = quoted(&format!("@{} {}", class.function, class.name));
            let style = if class.is_root { "solid" } else { "dashed" };
            _ = writeln!(dot, "  subgraph cluster_{at} {{\n    label={label}\n    style={style}");
            for (number, form) in class.forms.iter().enumerate() {
                let rule = form.rule.as_deref().unwrap_or("input");
                let label = quoted(&format!("{}\n{rule}, cost {}", form.op, form.cost));
                let fill = if form.chosen { ", style=filled, fillcolor=palegreen" } else { "" };
                _ = writeln!(dot, "    n{at}_{number} [label={label}{fill}]");
                let colour = if form.chosen { "black" } else { "gray" };
                for &operand in &form.operands {
                    // Graphviz cannot point at a cluster from inside it.
                    let head = (operand != at).then(|| format!(", lhead=cluster_{operand}"));
                    let head = head.unwrap_or_default();
                    _ = writeln!(edges, "  n{at}_{number} -> n{operand}_0 [color={colour}{head}]");
                }
            }
            dot += "  }\n";
        }
        dot + &edges + "}\n"
    }

    /// The graph as the `egraph-serialize` crate has it, ready for `serde_json`. Nodes also have
    /// `chosen` and `rule`, and the data of a class names its chosen node.
    pub fn serialized(&self) -> impl Serialize {
        let mut graph = Serialized::default();
        for (at, class) in self.classes.iter().enumerate() {
            let facts = [("type", &class.ty), ("name", &class.name), ("function", &class.function)];
            let mut facts = BTreeMap::from(facts.map(|(key, value)| (key, value.clone())));
            for (number, form) in class.forms.iter().enumerate() {
                let id = format!("{at}.{number}");
                facts.extend(form.chosen.then(|| ("chosen", id.clone())));
                let node = SerializedNode {
                    op: &form.op,
                    children: form.operands.iter().map(|class| format!("{class}.0")).collect(),
                    eclass: at.to_string(),
                    cost: form.cost,
                    chosen: form.chosen,
                    rule: form.rule.as_deref(),
                };
                graph.nodes.insert(id, node);
            }
            graph.class_data.insert(at, facts);
            graph.root_eclasses.extend(class.is_root.then(|| at.to_string()));
        }
        graph
    }
}

#[derive(Default, Serialize)]
struct Serialized<'a> {
    nodes: BTreeMap<String, SerializedNode<'a>>,
    root_eclasses: Vec<String>,
    class_data: BTreeMap<usize, BTreeMap<&'static str, String>>,
}

#[derive(Serialize)]
struct SerializedNode<'a> {
    op: &'a str,
    /// Any node of each operand's class.
    children: Vec<String>,
    eclass: String,
    cost: f64,
    chosen: bool,
    rule: Option<&'a str>,
}

/// A DOT string. Graphviz reads entities in labels, so `&` is escaped too.
fn quoted(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", escaped.replace('\n', "\\n").replace(char::is_control, " "))
}
