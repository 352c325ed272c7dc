//! Writes MLIR: whole terms, single ops, and the changes to a file.

mod attributes;
mod fresh;
mod layout;
mod printer;
mod regions;
mod splice;

pub use splice::write;
pub(super) use splice::{File, assemble};

use crate::ir::{Id, Op, Operator, Term, Type, Version};
use fresh::{Fresh, Taken};
use printer::{Application, Printer};
use std::collections::BTreeMap;

/// A term as a whole `func.func` called `name`.
///
/// Its arguments are the inputs that have no definition, in the order of their numbers. A barrier
/// is written as an op of an unregistered dialect.
pub fn print_term(term: &Term, name: &str, version: Version) -> String {
    let number = |id: Id| term[id].operator.attr("number").int().unwrap_or(0);
    let is_argument = |id: &Id| term[*id].op() == Op::Input && term[*id].operands.is_empty();
    let arguments: BTreeMap<i64, &Type> = (term.iter().map(|(id, _)| id).filter(is_argument))
        .map(|id| (number(id), term[id].ty()))
        .filter(|(_, ty)| **ty != Type::state())
        .collect();
    let taken = Taken::default();
    let mut printer = Printer::new(version, Fresh::new([&taken, &taken]));
    printer.line_break = "\n  ".into();
    let outputs = printer.nodes(term, |number| format!("%arg{number}"));
    let outputs: Vec<_> = outputs.iter().map(|(name, ty)| (name.as_str(), *ty)).collect();
    printer.new_line();
    printer.terminator("return", &outputs);
    let body = std::mem::take(&mut printer.out);

    let is_bare = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "_$.".contains(c));
    printer.out =
        if is_bare { format!("func.func @{name}(") } else { format!("func.func @\"{name}\"(") };
    printer.commas(arguments, |printer, (number, ty)| {
        printer.put(format_args!("%arg{number}: "));
        printer.ty(ty);
    });
    printer.out.push(')');
    if !outputs.is_empty() {
        printer.out += " -> ";
        printer.type_group(outputs.iter().map(|(_, ty)| *ty));
    }
    format!("{} {{{body}\n}}\n", printer.out)
}

/// One op in custom form. Names include their `%`; an op that is not MLIR's is spelled alike.
///
/// # Panics
/// If `operands` are fewer than the operator has.
pub fn print_op(
    operator: &Operator,
    result_names: &[&str],
    operands: &[(&str, &Type)],
    version: Version,
) -> String {
    let names = result_names.iter().chain(operands.iter().map(|(name, _)| name));
    let taken = Taken::in_texts(names.copied());
    let mut printer = Printer::new(version, Fresh::new([&taken, &taken]));
    printer.results(result_names);
    printer.op(Application { operator, operands });
    printer.out
}
