//! Deep, wide and long inputs. Tests run on threads with 2 MiB of stack.

use crate::edits::renew_all;
use crate::functions;
use shapesat::text::{MAX_CONSTANT_ELEMENTS, MAX_NESTING, MAX_RANK, ReadOptions, read, write};

fn function(body: &str) -> String {
    format!("func.func @f(%x: f32, %c: i1) {{\n{body}\nreturn\n}}\n")
}

fn nest(open: &str, inner: &str, close: &str, depth: usize) -> String {
    format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
}

fn is_modelled(op: &str) -> bool {
    functions(&function(op))[0].operations[0].operator().is_some()
}

#[test]
fn nesting_is_read_up_to_the_limit_and_refused_past_it() {
    let text = |depth| {
        let ty = nest("tensor<", "f32", ">", depth);
        let innermost = format!("\"test.op\"() : () -> {ty}");
        [
            function(&nest("scf.if %c {\n", &innermost, "}\n", depth)),
            function(&nest("\"test.op\"() ({\n", &innermost, "}) : () -> ()\n", depth)),
            function(&nest(
                "tensor.generate {\n",
                "",
                "tensor.yield %x : f32 } : tensor<f32>\n",
                depth,
            )),
            function(&format!("affine.apply affine_map<() -> ({})>()", nest("(", "1", ")", depth))),
            nest("module {\n", "", "}\n", depth),
        ]
    };
    text(MAX_NESTING - 1).iter().for_each(|text| drop(functions(text)));
    for text in text(10_000) {
        let error = read(&text, &ReadOptions::default()).unwrap_err();
        assert!(error.to_string().contains("nest more than 256 deep"), "{error}");
    }
}

#[test]
fn what_is_too_large_is_passed_through() {
    let constant = |count: usize| {
        format!("arith.constant dense<[{}0]> : tensor<{count}xi8>", "1, ".repeat(count - 1))
    };
    assert!(is_modelled(&constant(MAX_CONSTANT_ELEMENTS)));
    assert!(!is_modelled(&constant(MAX_CONSTANT_ELEMENTS + 1)));
    let splat = |rank| format!("vector.broadcast %x : f32 to vector<{}f32>", "1x".repeat(rank));
    assert!(is_modelled(&splat(MAX_RANK)));
    assert!(!is_modelled(&splat(MAX_RANK + 1)));
    assert!(is_modelled("arith.constant dense<1> : vector<4000000000x4000000000x4000000000xi8>"));
    assert!(!is_modelled(&format!(
        "affine.apply affine_map<() -> (1{})>()",
        " + 1".repeat(100_000)
    )));
}

#[test]
fn a_huge_result_count_takes_no_memory() {
    let document = read(&function("%r:4000000000 = test.many"), &ReadOptions::default()).unwrap();
    assert_eq!((document.functions.len(), document.warnings.len()), (0, 1));
}

#[test]
fn threads_change_nothing() {
    let one = |n| {
        function(&format!(
            "%y = vector.broadcast %x : f32 to vector<{n}xf32>\n{}",
            "// padding\n".repeat(20)
        ))
    };
    let text: String = (1..1500).map(one).chain([function("math.abs %x : f32")]).collect();
    let run = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let mut found = functions(&text);
            found.iter_mut().for_each(|function| renew_all(function, Some(true)));
            let error =
                read(&text.replace("00xf32", "00xf16"), &ReadOptions::default()).unwrap_err();
            (format!("{found:?}"), write(&text, &found), error.to_string())
        })
    };
    assert!(run(1) == run(3));
}
