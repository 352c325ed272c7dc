//! Long, deep, wide and huge inputs, and rules that never end, on a stack of 2 MiB.
//!
//! A chain here is long enough that recursion on it would overflow that stack.

use crate::{optimizers, with_only};
use shapesat::rules::Budget;
use shapesat::{Error, Optimized, Optimizer, Options};

const CHAIN: usize = 10_000;

fn on_small_stack(optimizer: &Optimizer, text: &str) -> Result<Optimized, Error> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(2 << 20);
        thread.spawn_scoped(scope, || optimizer.optimize(text)).unwrap().join().unwrap()
    })
}

/// The result for the default target. No replacement may be wrong.
fn optimized(text: &str) -> Optimized {
    let result = on_small_stack(&Optimizer::new(Options::default()).unwrap(), text).unwrap();
    assert_eq!(result.report.warnings, []);
    result
}

/// A function in which `step` makes each `%vN` from the one before it.
fn chain(ty: &str, length: usize, step: impl Fn(usize, String) -> String) -> String {
    let line = |n| format!("%v{} = {}\n", n + 1, step(n, format!("%v{n}")));
    let body: String = (0..length).map(line).collect();
    format!(
        "func.func @f(%v0: {ty}, %i: index, %x: f32) -> {ty} {{\n{body}return %v{length} : {ty}\n}}"
    )
}

#[test]
fn a_long_chain_of_moves_folds() {
    let text = chain("vector<2x3xf32>", CHAIN, |n, last| match n % 2 {
        0 => format!("vector.transpose {last}, [1, 0] : vector<2x3xf32> to vector<3x2xf32>"),
        _ => format!("vector.shape_cast {last} : vector<3x2xf32> to vector<2x3xf32>"),
    });
    assert!(optimized(&text).report.after.ops < CHAIN as u64 / 100);
}

#[test]
fn long_chains_that_do_not_fold_stay() {
    let sums = chain("index", CHAIN, |_, last| format!("arith.addi {last}, %i : index"));
    let slices = chain("tensor<?xf32>", CHAIN / 10, |_, last| {
        format!("tensor.extract_slice {last}[%i] [%i] [1] : tensor<?xf32> to tensor<?xf32>")
    });
    for text in [sums, slices] {
        let report = optimized(&text).report;
        assert!((1..=report.before.ops).contains(&report.after.ops));
    }
}

#[test]
fn regions_are_optimized_up_to_the_limit_and_refused_past_it() {
    let text = |depth| {
        let (open, close) = ("scf.if %c {\n".repeat(depth), "}\n".repeat(depth));
        let inner = "%y = vector.shape_cast %x : vector<2xf32> to vector<2xf32>
            vector.print %y : vector<2xf32>\n";
        format!("func.func @f(%x: vector<2xf32>, %c: i1) {{\n{open}{inner}{close}return\n}}")
    };
    assert!(optimized(&text(shapesat::text::MAX_NESTING - 1)).text.contains("vector.print %x"));
    let error = on_small_stack(&optimizers()[0], &text(10_000)).unwrap_err();
    assert!(error.to_string().contains("nest more than"), "{error}");
}

#[test]
fn huge_and_overflowing_shapes_are_never_enumerated() {
    let vector = "func.func @f(%x: vector<S>, %s: f32) -> (f32, vector<S>) {
      %a = vector.transpose %x, [1, 0] : vector<S> to vector<S>
      %b = vector.transpose %a, [1, 0] : vector<S> to vector<S>
      %c = vector.insert %s, %b[5, 7] : f32 into vector<S>
      %e = vector.extract %c[7, 5] : f32 from vector<S>
      %k = arith.constant dense<1.0> : vector<S>
      %t = vector.transpose %k, [1, 0] : vector<S> to vector<S>
      %q = arith.addf %b, %t : vector<S>
      return %e, %q : f32, vector<S>\n}";
    let tensor = "func.func @f(%x: tensor<S>) -> tensor<2x2xf32> {
      %e = tensor.empty() : tensor<S>
      %a = linalg.transpose ins(%x : tensor<S>) outs(%e : tensor<S>) permutation = [1, 0]
      %b = tensor.extract_slice %a[999997, 3] [2, 2] [1, 1] : tensor<S> to tensor<2x2xf32>
      return %b : tensor<2x2xf32>\n}";
    let memref = "func.func @f(%m: memref<S>, %i: index) -> f32 {
      %a = memref.transpose %m (a, b) -> (a, b) : memref<S> to memref<S>
      %x = memref.load %a[%i, %i] : memref<S>
      memref.store %x, %m[%i, %i] : memref<S>
      return %x : f32\n}";
    for optimizer in optimizers() {
        for size in [1_000_000, 5_000_000_000, i64::MAX] {
            for text in [vector, tensor, memref] {
                let text = text.replace("<S>", &format!("<{size}x{size}xf32>"));
                let report = on_small_stack(&optimizer, &text).unwrap().report;
                assert!(report.functions[0].refuted == 0 && report.before.ops > 0, "{text}");
            }
        }
    }
}

#[test]
fn a_huge_constant_is_passed_through() {
    let (count, ty) = (1 << 19, "tensor<524288xf32>");
    let constant = format!("dense<\"0x{}00000000\"> : {ty}", "0000803F".repeat(count - 1));
    let text = format!(
        "func.func @f() -> {ty} {{\n%k = arith.constant {constant}
         %r = tensor.cast %k : {ty} to {ty}\nreturn %r : {ty}\n}}"
    );
    let result = optimized(&text).text;
    assert!(result.contains(&constant) && result.contains("return %k"));
}

#[test]
fn ten_thousand_elements_are_listed_and_folded() {
    let (ty, elements) = ("vector<10000xf32>", (0..10_000).map(|n| format!("%e#{n}")));
    let text = format!(
        "func.func @f(%x: {ty}) -> {ty} {{\n%e:10000 = vector.to_elements %x : {ty}
         %r = vector.from_elements {} : {ty}\nreturn %r : {ty}\n}}",
        elements.collect::<Vec<_>>().join(", ")
    );
    assert!(optimized(&text).text.contains("return %x"));
}

#[test]
fn rules_that_never_end_are_stopped() {
    let text = chain("vector<4xf32>", 3, |_, last| format!("arith.negf {last} : vector<4xf32>"));
    let rule = |result: &str| format!("(rule r (arith.negf ?x) {result})");
    let wrapped = "(arith.negf (math.copysign ?x ?x))";
    let endless = [
        (rule(wrapped), Budget::Nodes),
        (rule("(f ?x)") + "(define (f ?x) (f ?x))", Budget::Steps),
        (rule("(f ?x)") + "(define (f ?x) (or (f ?x) (f ?x)))", Budget::Steps),
        (
            rule("(f ?x)")
                + "(define (f ?x) (each ?y (list ?x)) (let (list ?z) (for _ (list 1) (f ?y))) ?z)",
            Budget::Steps,
        ),
        (rule("(f (list ?x))") + "(define (f ?l) (f (append ?l ?l)))", Budget::Steps),
        (
            rule(
                "(each _ (range 0 999)) (each _ (range 0 999)) (each _ (range 0 999)) (when false) ?x",
            ),
            Budget::Steps,
        ),
    ];
    for (rules, budget) in endless {
        let result = on_small_stack(&with_only(&rules).unwrap(), &text).unwrap();
        assert_eq!(result.report.functions[0].stopped_by, Some(budget), "{rules}");
        assert_eq!(result.text, text);
    }
}

#[test]
fn rules_that_build_huge_values_are_stopped() {
    let text = chain("vector<4xf32>", 1, |_, last| format!("arith.negf {last} : vector<4xf32>"));
    let deep = "(fold ?l (list) _ (range 0 30000) (list ?l))";
    let doubled = "(fold ?l (list) _ (range 0 60) (list ?l ?l))";
    let tests = [
        "(range 0 9223372036854775807)".to_string(),
        "(repeat 1 4000000000)".into(),
        format!("(= {deep} {deep})"),
        format!("(= {doubled} {doubled})"),
        format!("(distinct (list {doubled} {doubled}))"),
        format!("(flatten {deep})"),
    ];
    for test in tests {
        let rules = format!("(rule r (arith.negf ?x) (when {test}) (arith.negf ?x))");
        assert_eq!(on_small_stack(&with_only(&rules).unwrap(), &text).unwrap().text, text);
    }
}
