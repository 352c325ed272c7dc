//! The functions that rules can call. Each fails, and so stops the rule, on values it is not for.

mod blocks;
mod constants;
mod holders;
mod lanes;
mod lanewise;
mod linalg;
mod lists;
mod memory;
mod nest;
mod numbers;
mod pieces;
mod plan;
mod registers;
mod routes;
mod steps;
mod tensors;
mod transfers;
mod types;
mod views;
mod wide;

pub(super) use holders::Holder;
pub(super) use plan::Plans;

use super::engine::Engine;
use super::value::Value;
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// A function of the rule language.
#[derive(Debug)]
pub(crate) struct Builtin {
    pub name: &'static str,
    /// The names of its parameters; `rest` stands for any number.
    pub parameters: &'static [&'static str],
    pub run: fn(&mut Engine, &[Value]) -> Option<Value>,
}

impl Builtin {
    pub fn arity(&self) -> Option<usize> {
        (self.parameters != ["rest"]).then_some(self.parameters.len())
    }
}

/// Defines `ALL` from entries of the form `"name" (engine, parameters) => body;`.
macro_rules! builtins {
    ($($name:literal ($engine:pat_param $(, $parameter:ident)*) => $body:expr;)+) => {
        pub(super) const ALL: &[super::Builtin] = &[$(super::Builtin {
            name: $name,
            parameters: &[$(stringify!($parameter)),*],
            run: |$engine, arguments| {
                super::builtins!(@bind arguments $($parameter)*);
                $body
            },
        }),+];
    };
    (@bind $arguments:ident $($parameter:ident)*) => {
        let [$($parameter),*] = $arguments else { return None };
    };
}
use builtins;

pub(super) fn all() -> impl Iterator<Item = &'static Builtin> {
    let tables = [
        lists::VARIADIC,
        lists::ALL,
        numbers::ALL,
        types::ALL,
        constants::ALL,
        memory::ALL,
        views::ALL,
        pieces::ALL,
        routes::ALL,
        steps::ALL,
        lanes::ALL,
        blocks::ALL,
        lanewise::ALL,
        registers::ALL,
        wide::ALL,
        transfers::ALL,
        tensors::ALL,
        linalg::ALL,
    ];
    tables.into_iter().flatten()
}

pub(super) fn named(name: &str) -> Option<&'static Builtin> {
    static BY_NAME: LazyLock<FxHashMap<&str, &Builtin>> =
        LazyLock::new(|| all().map(|builtin| (builtin.name, builtin)).collect());
    BY_NAME.get(name).copied()
}

fn truth(holds: bool) -> Option<Value> {
    Some(Value::Bool(holds))
}

#[cfg(test)]
mod tests {
    use crate::ir::{Family, Op};

    #[test]
    fn the_manual_lists_every_function_and_op() {
        let functions = include_str!("../../../docs/functions.md");
        for builtin in super::all() {
            let call = [&[builtin.name], builtin.parameters].concat().join(" ");
            assert!(functions.contains(&format!("`({call})`")), "({call})");
        }
        let ops = include_str!("../../../docs/ops.md").replace(['?', '*'], "");
        for op in Op::ALL.iter().filter(|op| op.family() != Family::Structure) {
            let fields: Vec<_> = op.fields().iter().map(|field| field.name).collect();
            let (name, fields) = (format!("`{}`", op.name()), format!("| {} |", fields.join(" ")));
            assert!(ops.lines().any(|row| row.contains(&name) && row.ends_with(&fields)), "{name}");
        }
    }
}
