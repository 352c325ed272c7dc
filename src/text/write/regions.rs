//! Prints sequences of ops: terms, the regions of modelled ops, and masks around ops.

use super::printer::{Application, Named, Printer};
use crate::ir::{Id, Op, Term, Type};
use crate::text::spelling::{result_types, terminator};

impl Printer<'_> {
    /// Prints the ops of `term`, each on a new line, and gives its outputs.
    pub fn nodes<'t>(
        &mut self,
        term: &'t Term,
        input: impl Fn(usize) -> String,
    ) -> Vec<(String, &'t Type)> {
        let mut names: Vec<String> = Vec::with_capacity(term.nodes().len());
        for node in term.nodes() {
            let name_of = |id: &Id| &names[usize::from(*id)];
            let number = node.operator.attr("number").int().unwrap_or(0) as usize;
            let name = match (node.op(), node.operands.first()) {
                (Op::Input, None) => input(number),
                (Op::Input | Op::Output | Op::Refine | Op::Observed, Some(same)) => {
                    name_of(same).clone()
                }
                (Op::Result, Some(tuple)) => format!("{}#{number}", name_of(tuple)),
                (Op::Barrier, _) => {
                    self.new_line();
                    self.put(format_args!(
                        "\"shapesat.barrier\"() {{number = {number}}} : () -> ()"
                    ));
                    String::new()
                }
                _ => {
                    self.new_line();
                    let name = self.result_group(result_types(&node.operator).len());
                    let operands: Vec<Named> = node
                        .operands
                        .iter()
                        .map(|id| (name_of(id).as_str(), term[*id].ty()))
                        .collect();
                    self.op(Application { operator: &node.operator, operands: &operands });
                    name
                }
            };
            names.push(name);
        }
        let outputs = term.outputs().map(|id| (names[usize::from(id)].clone(), term[id].ty()));
        outputs.filter(|(_, ty)| **ty != Type::state()).collect()
    }

    /// Prints `%name:count = ` with a fresh name, and gives that name.
    fn result_group(&mut self, count: usize) -> String {
        let name = if count == 0 { String::new() } else { self.fresh.name() };
        match count {
            0 => {}
            1 => self.put(format_args!("{name} = ")),
            _ => self.put(format_args!("{name}:{count} = ")),
        }
        name
    }

    pub fn terminator(&mut self, name: &str, operands: &[Named]) {
        if self.generic {
            self.generic_head(name, operands);
            return self.signature(operands, &[]);
        }
        self.out += name;
        if !operands.is_empty() {
            self.out.push(' ');
            self.names(operands);
            self.out += " : ";
            self.types(operands.iter().map(|(_, ty)| *ty));
        }
    }

    pub fn region(&mut self, op: Application) {
        let operator = op.operator;
        let types: Vec<Type> = match operator.op() {
            Op::Mask => {
                self.out += "{ ";
                self.terminator(terminator(Op::Mask), op.group("value"));
                return self.out += " }";
            }
            Op::Pad | Op::Generate => vec![Type::index(); operator.ty().rank()],
            _ => {
                let operands = &op.operands[..op.operands.len() - op.group("captures").len()];
                operands
                    .iter()
                    .map(|(_, ty)| if ty.is_tensor() { ty.element() } else { ty }.clone())
                    .collect()
            }
        };
        let mut inputs: Vec<String> = types.iter().map(|_| self.fresh.name()).collect();
        self.out.push('{');
        if !types.is_empty() {
            self.new_line();
            self.out += "^bb0(";
            self.commas(inputs.iter().zip(&types), |printer, (name, ty)| {
                printer.put(format_args!("{name}: "));
                printer.ty(ty);
            });
            self.out += "):";
        }
        self.line_break += "  ";
        inputs.extend(op.group("captures").iter().map(|(name, _)| name.to_string()));
        let yielded = match (operator.attr("body").body(), op.group("value")) {
            (Some(body), _) => self.nodes(body, |number| inputs[number].clone()),
            (None, [(name, ty)]) if operator.op() == Op::Pad => vec![(name.to_string(), *ty)],
            (None, _) => inputs.into_iter().zip(&types).take(1).collect(),
        };
        let yielded: Vec<Named> = yielded.iter().map(|(name, ty)| (name.as_str(), *ty)).collect();
        self.new_line();
        self.terminator(terminator(operator.op()), &yielded);
        self.line_break.truncate(self.line_break.len() - 2);
        self.new_line();
        self.out.push('}');
    }

    /// Prints an op inside the `vector.mask` that its `region_mask` stands for.
    pub fn masked(&mut self, op: Application) {
        let operands = [op.group("region_mask"), op.group("passthru")].concat();
        if self.generic {
            self.generic_head(Op::Mask.name(), &operands);
            self.out += " ({ ";
            let name = self.result_group(op.results().len());
            self.unmasked(op);
            self.out.push(' ');
            let yielded: Vec<Named> = op.results().iter().map(|ty| (name.as_str(), ty)).collect();
            self.terminator(terminator(Op::Mask), &yielded);
            self.out += " })";
            return self.signature(&operands, op.results());
        }
        self.out += "vector.mask ";
        self.names(&operands);
        self.out += " { ";
        self.unmasked(op);
        self.out += " } : ";
        self.ty(operands[0].1);
        if let [result] = op.results() {
            self.out += " -> ";
            self.ty(result);
        }
    }
}
