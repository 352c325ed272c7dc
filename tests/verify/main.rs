//! Tests of the reference interpreter and the equivalence check.

mod command;
mod pairs;
mod properties;
mod runner;
#[path = "../support/mod.rs"]
mod support;

use shapesat::ir::{Attr, Draft, Function, Id, Kind, Node, Op, Term, Type, Version};
use shapesat::text::{ReadOptions, read};
use shapesat::verify::Array;
use std::collections::HashMap;

#[track_caller]
fn functions(text: &str) -> Vec<Function> {
    let options = ReadOptions { version: Some(Version::V22), split: false };
    let document = read(text, &options).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(document.warnings, []);
    document.functions
}

/// The term of a function that has only modelled ops and a `return`.
fn term_of(function: &Function) -> Option<Term> {
    let (mut term, mut nodes, block) = (Term::default(), HashMap::new(), &function.blocks[0]);
    for (number, &argument) in block.arguments.iter().enumerate() {
        nodes.insert(argument, term.input(number, function[argument].ty.clone()?));
    }
    for operation in block.operations.iter().map(|&id| &function[id]) {
        let operands = operation.operands.iter().map(|operand| nodes[operand]);
        let Some(operator) = operation.operator() else {
            operands.for_each(|value| _ = term.output(value));
            return (&*operation.opaque()?.name == "func.return").then_some(term);
        };
        let whole = term.add(Node { operator: operator.clone(), operands: operands.collect() });
        for (number, &result) in (0..).zip(&operation.results) {
            let member = Draft::new(Op::Result).operand(whole).attr(Attr::Int(number));
            let is_member = operator.ty().kind() == Kind::Tuple;
            nodes.insert(
                result,
                if is_member { term.add(member.node(function[result].ty.clone()?)) } else { whole },
            );
        }
    }
    None
}

fn inputs(term: &Term) -> impl Iterator<Item = (Id, &Type)> {
    term.iter().filter(|(_, node)| node.op() == Op::Input).map(|(id, node)| (id, node.ty()))
}

/// Small numbers for each input, on which float sums are exact and most indices in range.
fn small_arguments(term: &Term, rng: &mut fastrand::Rng) -> Vec<Array> {
    let array = |(_, ty): (Id, &Type)| {
        let size = |&dim: &i64| if dim == shapesat::ir::DYNAMIC { 4 } else { dim.abs() };
        let (shape, scalar): (Vec<i64>, _) =
            (ty.shape().iter().map(size).collect(), ty.element_scalar().unwrap());
        let element = |_| match scalar {
            shapesat::ir::Scalar::Index => Some(rng.u64(..3)),
            _ => Some(bits_of(scalar, rng.i32(-9..=9).into())),
        };
        Array { elements: (0..shape.iter().product()).map(element).collect(), shape }
    };
    inputs(term).map(array).collect()
}

fn bits_of(scalar: shapesat::ir::Scalar, value: f64) -> u64 {
    use shapesat::ir::Scalar::*;
    match scalar {
        F16 => half::f16::from_f64(value).to_bits().into(),
        BF16 => half::bf16::from_f64(value).to_bits().into(),
        F32 => (value as f32).to_bits().into(),
        F64 => value.to_bits(),
        Int(_) | Index => scalar.truncate(value as i64) as u64,
    }
}
