//! The parts of the target format that the SPIR-V targets rest on, in files of a user's own.

use crate::optimizer;
use shapesat::Target;

const EIGHT_LANES: &str = "func.func @f(%a: vector<8xf32>) -> f32 {
  %x = vector.extract %a[1] : f32 from vector<8xf32>
  return %x : f32
}";

fn target(text: &str) -> Target {
    Target::parse("mine.toml", text).unwrap()
}

fn reasons(target: Target) -> Vec<String> {
    let warnings = optimizer(target).optimize(EIGHT_LANES).unwrap().report.warnings;
    warnings.iter().map(|warning| warning.message.split_once(": ").unwrap().1.into()).collect()
}

#[test]
fn lowering_keeps_the_parameters_of_a_file() {
    let lowered = target("extends = 'spirv'\nparameters.Vector16 = 1").lowered().unwrap();
    let result = optimizer(lowered).optimize(EIGHT_LANES).unwrap();
    assert!(result.text.contains("spirv.CompositeExtract"), "{}", result.text);
}

#[test]
fn a_target_without_a_lowering_says_so() {
    let error = Target::built_in("ops").unwrap().lowered().unwrap_err();
    assert_eq!(error.to_string(), "error: the target `ops` has no lowering");
}

#[test]
fn forms_replace_the_inherited_ones_unless_they_are_added() {
    let form = "[[illegal]]\nelements = ['f32']\nreason = 'no floats'";
    assert_eq!(reasons(target(&format!("extends = 'spirv'\n{form}"))), ["no floats"]);
    let added = target(&format!("extends = 'spirv'\nadd_forms = true\n{form}"));
    assert_eq!(reasons(added), ["8 and 16 lanes need the Vector16 capability"]);
    assert!(reasons(target("extends = 'spirv'\nillegal = []")).is_empty());
}

#[test]
fn the_first_priced_form_gives_the_cost() {
    let forms = "priced = [{ lanes = [4], cost = 1 }, { lanes = [8], cost = 7 }, { cost = 2 }]";
    assert_eq!(optimizer(target(forms)).optimize(EIGHT_LANES).unwrap().report.before.cost, 7.0);
}

#[test]
fn a_permuting_transfer_is_a_form() {
    let optimizer = optimizer(target("[[illegal]]\npermutes = true"));
    let illegal = |results: &str| {
        let text = format!(
            "func.func @f(%m: memref<?x?xf32>, %i: index, %pad: f32) -> vector<2x3xf32> {{
               %x = vector.transfer_read %m[%i, %i], %pad
                 {{permutation_map = affine_map<(a, b) -> ({results})>}} : memref<?x?xf32>, vector<2x3xf32>
               return %x : vector<2x3xf32>
             }}"
        );
        optimizer.optimize(&text).unwrap().report.after.illegal
    };
    assert_eq!(["a, b", "0, b", "b, a", "0, a"].map(illegal), [0, 0, 1, 1]);
}

#[test]
fn mistakes_are_reported_with_their_line() {
    let mistakes = [
        ("\n[[illegal]]\nelements = ['float']", 3, "`float` is not a scalar type"),
        ("\n[[priced]]\nlanes = [1]", 2, "needs a cost"),
        ("\n[[priced]]\ncost = 1\nwhen = 'Kernel'", 2, "may depend only on the op"),
        ("lowered = 'spriv'", 1, "there is no target `spriv`"),
    ];
    for (text, line, message) in mistakes {
        let error = Target::parse("mine.toml", text).unwrap_err();
        let found = error.diagnostic().unwrap();
        assert!(found.line == line && found.message.contains(message), "{error}");
    }
}
