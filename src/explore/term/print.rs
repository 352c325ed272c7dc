//! Writes a term on one line.
//!
//! Invariant: the text grows with the number of nodes, as what is shared or deep gets a name.

use super::NamedTerm;
use crate::ir::{Attr, Effect, FieldKind, Id, Kind, Mixed, Node, Op, Term, Type, typing};
use crate::text;
use std::fmt::{self, Display};

/// How many ops may nest before one gets a name.
const MAX_NESTED_OPS: usize = 8;

impl Display for NamedTerm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let term = &self.term;
        let mut uses = vec![0; term.nodes().len()];
        let operands = term.nodes().iter().flat_map(|node| &node.operands);
        operands.for_each(|&operand| uses[usize::from(operand)] += 1);
        let is_argument = |node: &Node| node.op() == Op::Input && node.operands.is_empty();
        let has_one_argument = term.nodes().iter().filter(|node| is_argument(node)).count() == 1;

        let (mut steps, mut results) = (Vec::new(), Vec::new());
        let mut written: Vec<(String, usize)> = Vec::new();
        let mut arguments = Vec::new();
        for (id, node) in term.iter() {
            let uses = uses[usize::from(id)];
            let of = |operand: Id| &written[usize::from(operand)];
            let depth = node.operands.iter().map(|&operand| of(operand).1 + 1).max().unwrap_or(0);
            let (text, depth) = if is_argument(node) {
                let number = node.operator.attr("number").int().unwrap_or(0) as usize;
                let declared = format!("({} {})", self.input(number), word(&node.ty().to_string()));
                if has_one_argument && uses == 1 {
                    (declared, 0)
                } else {
                    arguments.push((number, declared));
                    (self.input(number), 0)
                }
            } else if node.op() == Op::Output {
                results.push(of(node.operands[0]).0.clone());
                (String::new(), 0)
            } else {
                let text = match node.op() {
                    Op::Input => of(node.operands[0]).0.clone(),
                    _ => op(term, node, |operand| &of(operand).0),
                };
                let is_pure = node.op().effect() == Effect::Pure;
                if uses == 1 && is_pure && depth < MAX_NESTED_OPS {
                    (text, depth)
                } else {
                    let name = format!("v{}", steps.len());
                    steps.push(if uses == 0 { text } else { format!("(let {name} {text})") });
                    (name, 0)
                }
            };
            written.push((text, depth));
        }
        arguments.sort();
        let result = if results.len() == 1 { results.remove(0) } else { list(results) };
        let steps: Vec<_> = arguments.into_iter().map(|(_, text)| text).chain(steps).collect();
        match steps.is_empty() {
            true => f.write_str(&result),
            false => write!(f, "(do {} {result})", steps.join(" ")),
        }
    }
}

fn op<'w>(term: &Term, node: &Node, written: impl Fn(Id) -> &'w str) -> String {
    let (operator, ty) = (&node.operator, node.ty());
    let element = |&bits: &i64| Some(text::print_literal(bits, ty.element_scalar()?));
    if let (Op::Constant, [only]) = (node.op(), operator.ints("bits"))
        && let Some(literal) = element(only).filter(|text| !matches!(&**text, "true" | "false"))
    {
        return format!("(the {} {literal})", word(&ty.to_string()));
    }
    let field = |(field, attr): (&crate::ir::Field, &Attr)| {
        let mut operands = node.group(field.name).iter().map(|&operand| written(operand).into());
        match field.kind {
            FieldKind::One | FieldKind::Maybe => operands.next().unwrap_or("none".into()),
            FieldKind::Many => list(operands),
            FieldKind::Mixed => {
                list(operator.mixed(field.name, &node.operands).map(|entry| match entry {
                    Mixed::Static(number) => number.to_string(),
                    Mixed::Dynamic(&operand) => written(operand).into(),
                }))
            }
            _ if field.name == "bits" => list(attr.ints().iter().filter_map(element)),
            _ => attribute(attr),
        }
    };
    let mut parts = vec![node.op().name().to_owned()];
    parts.extend(node.op().fields().iter().zip(operator.attrs()).map(field));
    while parts.pop_if(|last| last == "none").is_some() {}
    let text = format!("({})", parts.join(" "));
    let types = term.operand_types(node);
    let inferred = typing::infer(&operator.with_type(Type::state()), &types);
    match inferred.as_ref() == Some(ty) || matches!(ty.kind(), Kind::State | Kind::Tuple) {
        true => text,
        false => format!("(the {} {text})", word(&ty.to_string())),
    }
}

fn attribute(attr: &Attr) -> String {
    match attr {
        Attr::None => "none".into(),
        Attr::Int(number) => number.to_string(),
        Attr::Ints(numbers) => list(numbers.iter().map(i64::to_string)),
        Attr::Text(text) => word(text),
        Attr::Map(map) => word(&map.to_string()),
        Attr::List(items) => list(items.iter().map(attribute)),
        Attr::Body(body) => super::print(body),
    }
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().fold("(list".to_owned(), |list, item| list + " " + &item) + ")"
}

fn word(text: &str) -> String {
    let needs_quotes = text.is_empty() || text == "none" || text.contains([' ', '(', ')', ';']);
    if needs_quotes { format!("\"{text}\"") } else { text.into() }
}
