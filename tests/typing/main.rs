//! The type rules and the random programs, on their own and against MLIR's verifiers.

mod differential;
mod garbage;
mod programs;
mod queries;
mod sample;
#[path = "../support/mod.rs"]
mod support;

use sample::Sample;
use shapesat::text::{ReadOptions, read};

/// The modelled ops of a valid file.
fn ops_in(text: &str) -> Vec<Sample> {
    let document = read(text, &ReadOptions::default()).unwrap_or_else(|error| panic!("{error}"));
    let mut ops = Vec::new();
    for function in &document.functions {
        for operation in &function.operations {
            let operands = operation.operands.iter().map(|&value| function[value].ty.clone());
            ops.extend(operation.operator().map(|operator| Sample {
                operator: operator.clone(),
                operands: operands.map(Option::unwrap).collect(),
            }));
        }
    }
    ops
}

/// The functions of `invalid.mlir`, each with a part of the message that refuses it.
fn invalid_functions() -> Vec<(&'static str, &'static str)> {
    let lines: Vec<&str> = include_str!("invalid.mlir").lines().skip(2).collect();
    lines.chunks(2).map(|pair| (pair[1], pair[0].strip_prefix("// ").unwrap())).collect()
}

#[test]
fn valid_ops_are_modelled_and_imply_their_own_type() {
    let text = include_str!("valid.mlir");
    for function in read(text, &ReadOptions::default()).unwrap().functions {
        let opaque = function.operations.iter().filter_map(|operation| operation.opaque());
        assert_eq!(Vec::from_iter(opaque.map(|opaque| &*opaque.name)), ["func.return"]);
    }
    for sample in sample::samples().concat() {
        // These have several valid result types.
        use shapesat::ir::Op::{Concat, Extract, ExtractSlice, Subview, TensorGather};
        if !matches!(sample.operator.op(), Concat | Extract | ExtractSlice | Subview | TensorGather)
        {
            assert!(sample.infer().is_none_or(|ty| ty == *sample.operator.ty()), "{sample:?}");
        }
    }
}

#[test]
fn invalid_ops_are_refused_with_the_reason() {
    for (function, reason) in invalid_functions() {
        let message = read(function, &ReadOptions::default()).expect_err(function).to_string();
        assert!(message.contains(reason), "{function}\n{message}");
    }
}
