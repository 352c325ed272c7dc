//! The SPIR-V target: what it calls legal is what MLIR converts, and what it lowers is valid.
//!
//! Of the cases under `tests/optimize/cases/spirv`, exactly the functions named `illegal_…` must
//! keep an illegal op.

#[path = "../support/mod.rs"]
mod support;

mod files;
mod programs;

use shapesat::ir::Version;
use shapesat::{Optimized, Optimizer, Options, Target};

const CONVERSIONS: [&str; 3] =
    ["--convert-vector-to-spirv", "--convert-arith-to-spirv", "--convert-ub-to-spirv"];

fn optimizer(target: Target) -> Optimizer {
    Optimizer::new(Options::for_target(target)).unwrap()
}

fn spirv() -> Target {
    Target::built_in("spirv").unwrap()
}

/// The result for each case of a file.
fn optimized_cases(file: &str, target: Target) -> Vec<Optimized> {
    let path = support::project_path(&format!("tests/optimize/cases/spirv/{file}.mlir"));
    let (text, optimizer) = (std::fs::read_to_string(path).unwrap(), optimizer(target));
    text.split("// -----").map(|case| optimizer.optimize(case).unwrap()).collect()
}

/// Whether MLIR's conversions leave no op of the dialects that they convert.
fn converts(text: &str) -> bool {
    let converted = support::mlir_opt(Version::V22, &CONVERSIONS, text);
    converted.is_ok_and(|text| ["vector.", "arith.", "ub."].iter().all(|name| !text.contains(name)))
}

#[test]
fn only_the_illegal_cases_keep_an_illegal_op() {
    let lowered = optimized_cases("lowering", spirv().lowered().unwrap());
    for result in optimized_cases("pieces", spirv()).iter().chain(&lowered) {
        let (report, text) = (&result.report, &result.text);
        let is_expected = report.functions[0].name.starts_with("illegal_");
        assert_eq!(report.after.illegal > 0, is_expected, "{text}\n{:?}", report.warnings);
        assert_eq!(report.warnings.len() as u64, report.after.illegal, "{text}");
    }
}

#[test]
fn an_illegal_op_that_is_not_modelled_counts_before_and_after() {
    let text = "func.func @f(%a: vector<4xf32>) {
      vector.print %a : vector<4xf32>
      return
    }";
    let report = optimizer(spirv()).optimize(text).unwrap().report;
    assert_eq!([report.before.illegal, report.after.illegal], [1, 1]);
}

#[test]
fn a_warning_gives_the_line_and_the_reason() {
    let text = "func.func @f(%a: vector<2x4xf32>) -> f32 {
  %row = vector.extract %a[1] : vector<4xf32> from vector<2x4xf32>
  %sum = vector.reduction <add>, %row : vector<4xf32> into f32
  return %sum : f32
}";
    let warnings = optimizer(spirv()).optimize(text).unwrap().report.warnings;
    let found: Vec<_> = warnings.iter().map(|warning| (warning.line, &*warning.message)).collect();
    assert_eq!(found, [(2, "`vector.extract` stays illegal: SPIR-V has only 1-D vectors")]);
}

#[test]
fn the_innermost_environment_counts() {
    let illegal = |outer: &str, inner: &str| {
        let environment = |capabilities: &str| match capabilities {
            "" => String::new(),
            _ => format!(
                "attributes {{spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, \
                 [{capabilities}], []>, #spirv.resource_limits<>>, other = \"Vector16\"}}"
            ),
        };
        let text = format!(
            "module {} {{ func.func @f(%a: vector<8xf32>) -> f32 {} {{
               %x = vector.extract %a[1] : f32 from vector<8xf32>
               return %x : f32
             }} }}",
            environment(outer),
            environment(inner)
        );
        optimizer(spirv()).optimize(&text).unwrap().report.after.illegal
    };
    let pairs =
        [("", ""), ("Vector16", ""), ("Shader", ""), ("Vector16", "Shader"), ("", "Vector16")];
    assert_eq!(pairs.map(|(outer, inner)| illegal(outer, inner)), [1, 0, 1, 1, 0]);
}

#[test]
fn random_programs_with_small_arguments_and_results_become_legal() {
    for optimizer in [optimizer(spirv()), optimizer(spirv().lowered().unwrap())] {
        for text in (0..30).map(programs::small_at_both_ends) {
            let report = optimizer.optimize(&text).unwrap().report;
            assert!(report.before.illegal > 0, "{text}");
            assert_eq!(report.after.illegal, 0, "{text}\n{:#?}", report.functions[0]);
        }
    }
}

#[test]
#[ignore = "needs mlir-opt 22"]
fn mlir_converts_what_is_called_legal() {
    let optimizer = optimizer(spirv());
    let random =
        (30..70).map(|seed| optimizer.optimize(&programs::small_at_both_ends(seed)).unwrap());
    for Optimized { text, report, .. } in
        optimized_cases("pieces", spirv()).into_iter().chain(random)
    {
        let code: Vec<_> = text.lines().filter(|line| !line.starts_with("//")).collect();
        // MLIR takes a scalable vector for a fixed one.
        let is_scalable = text.contains("vector<[");
        assert!(is_scalable || converts(&code.join("\n")) == (report.after.illegal == 0), "{text}");
    }
}

#[test]
#[ignore = "needs mlir-opt 22, mlir-translate 22 and spirv-val"]
fn lowered_functions_make_a_valid_binary() {
    let results = optimized_cases("lowering", spirv().lowered().unwrap());
    let legal: Vec<_> = results.iter().filter(|result| result.report.after.illegal == 0).collect();
    assert!(legal.len() >= 20);
    for Optimized { text, .. } in legal {
        let passes =
            [&CONVERSIONS[1..], &["--convert-func-to-spirv", "--reconcile-unrealized-casts"]];
        let converted = support::mlir_opt(Version::V22, &passes.concat(), text).unwrap();
        let lines: Vec<_> = converted.trim().lines().collect();
        let model = match text.contains("Kernel") {
            true => {
                "Physical64 OpenCL requires #spirv.vce<v1.0, [Kernel, Addresses, Vector16, Linkage], []>"
            }
            false => "Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []>",
        };
        let module = format!("spirv.module {model} {{\n{}", lines[1..].join("\n"));
        let binary = tempfile::NamedTempFile::new().unwrap();
        let path = binary.path().to_str().unwrap();
        let arguments = ["--no-implicit-module", "--serialize-spirv", "-o", path];
        support::output_of("mlir-translate-22", &arguments, &module);
        support::output_of("spirv-val", &[path], &module);
    }
}
