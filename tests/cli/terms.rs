//! One-line terms: reading, writing, and their errors.

use crate::{TWICE, assert_has, output, refusal};
use shapesat::explore::generate::{Family, generate};
use shapesat::explore::term;
use shapesat::text::{ReadOptions, read};
use shapesat::verify::{Verdict, check_terms};

#[test]
fn a_printed_term_reads_back() {
    for (family, seed) in
        Family::ALL.into_iter().flat_map(|family| (0..20).map(move |seed| (family, seed)))
    {
        let program = generate(family, seed, 12);
        let line = term::print(&program);
        let parsed = term::parse(&line).unwrap_or_else(|error| panic!("{error}\nin {line}"));
        assert!(
            !line.contains('\n') && parsed.term.nodes().len() == program.nodes().len(),
            "{line}"
        );
        assert!(!matches!(check_terms(&program, &parsed.term), Verdict::Different(_)), "{line}");
        let ops = |term: &shapesat::ir::Term| {
            let mut ops: Vec<_> = term.nodes().iter().map(|node| node.operator.clone()).collect();
            ops.sort();
            ops
        };
        assert_eq!(ops(&parsed.term), ops(&program), "{line}");
        read(&parsed.to_mlir(), &ReadOptions::default()).unwrap();
    }
}

#[test]
fn each_form_means_what_it_says() {
    for (text, mlir) in [
        ("(arith.addf (?x f32) %x)", "arith.addf %x, %x : f32"),
        ("(the vector<2xf32> 1.5)", "dense<1.5"),
        ("(the vector<2xi8> (arith.constant (list -1 2)))", "dense<[-1, 2]> : vector<2xi8>"),
        ("(vector.extract (x vector<2x3xi8>) (list 1 (i index)))", "vector.extract %x[1, %i]"),
        ("(vector.deinterleave (x vector<4xi8>))", "-> (vector<2xi8>, vector<2xi8>)"),
        ("(list (a i8) (arg0 i1))", "return %a, %arg0 : i8, i1"),
        (
            "(memref.store (x f32) (m \"memref<4xf32, strided<[2]>>\") (list 3))",
            "memref.store %x, %m[%v0]",
        ),
    ] {
        assert_has(&term::parse(text).unwrap().to_mlir(), mlir);
    }
}

#[test]
fn a_mistake_has_its_column() {
    for (text, column, message) in [
        ("(vector.transpos (x f32))", 1, "did you mean `vector.transpose`?"),
        ("(arith.negf y)", 13, "`y` is not defined"),
        ("(arith.negf (x vector<2y))", 16, ""),
        ("(arith.negf (x f32)", 1, "never closed"),
        ("(arith.addf (x f32) (x f64))", 22, "defined already"),
        ("(arith.addf (x f32) (y f64))", 1, "`arith.addf`: "),
        ("(arith.addf (x f32))", 1, "has the fields (lhs rhs flags)"),
        ("(vector.shape_cast (x vector<4xf32>))", 1, "write (the TYPE (vector.shape_cast"),
        ("(vector.transpose (x vector<4xf32>) (list a))", 43, "expected an integer"),
        ("(the i8 (x f32))", 9, "this has the type f32, not i8"),
        ("(the i8 300)", 9, "expected an element of i8"),
        ("(arith.negf (v0 f32))", 13, "kept for the results"),
        ("(x f32) (y f32)", 9, "expected one term"),
        ("()", 1, "expected a value"),
    ] {
        let error = term::parse(text).unwrap_err();
        assert_eq!(error.diagnostic().unwrap().column, column, "{error}");
        assert_has(&error.to_string(), message);
    }
    assert_has(&refusal(&["explain", "(arith.negf y)"], ""), "<term>:1:13: error: ");
}

#[test]
fn a_damaged_term_is_an_error_or_valid_mlir() {
    let mut random = fastrand::Rng::with_seed(5);
    for (family, seed) in
        Family::ALL.into_iter().flat_map(|family| (0..5).map(move |seed| (family, seed)))
    {
        let line = term::print(&generate(family, seed, 4)).replace('(', " ( ").replace(')', " ) ");
        let words: Vec<&str> = line.split_whitespace().collect();
        for _ in 0..50 {
            let mut damaged = words.clone();
            damaged[random.usize(..words.len())] = words[random.usize(..words.len())];
            if let Ok(parsed) = term::parse(&damaged.join(" ")) {
                let mlir = parsed.to_mlir();
                read(&mlir, &ReadOptions::default())
                    .unwrap_or_else(|error| panic!("{error}\n{mlir}"));
            }
        }
    }
}

#[test]
fn a_term_can_be_an_argument_or_the_input() {
    assert_has(&output(&["opt", TWICE], ""), "vector.transpose %x, [1, 2, 0]");
    assert_eq!(output(&["opt"], TWICE), output(&["opt", TWICE], ""));
}
