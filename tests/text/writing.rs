//! What edits do to the text, and how terms are printed.

use crate::edits::renew_all;
use crate::functions;
use shapesat::ir::{
    Attr, BlockId, Draft, Function, Op, Operation, OperationId, Term, Value, ValueId, Version,
};
use shapesat::text::{parse_type, print_op, print_term, write};

/// `body` as a function of `%x: f32`, after `edit`.
fn edited(body: &str, edit: impl FnOnce(&mut Function, &dyn Fn(&str) -> ValueId)) -> String {
    let header = "func.func @f(%x: f32) {";
    let text = format!("{header}{body}");
    let mut function = functions(&text).remove(0);
    let values = function.values.clone();
    let named = |name: &str| {
        ValueId(values.iter().position(|value| text[value.name.range()] == *name).unwrap() as u32)
    };
    edit(&mut function, &named);
    write(&text, &[function])[header.len()..].into()
}

/// Drops the op that defines `old`, whose uses then mean `new`.
fn replace(function: &mut Function, old: ValueId, new: ValueId) {
    let Value { block, definition, .. } = function[old];
    function[block].operations.retain(|&op| Some(op) != definition);
    function[old].replacement = Some(new);
}

/// Lists a copy of `op`, with a new result, at `position` of the entry block.
fn insert_copy(function: &mut Function, op: u32, position: usize) -> ValueId {
    let old = function[OperationId(op)].clone();
    let definition = Some(OperationId(function.operations.len() as u32));
    let value = function.add_value(Value {
        definition,
        name: Default::default(),
        ..function[old.results[0]].clone()
    });
    let new = function.add_operation(Operation { span: None, results: [value][..].into(), ..old });
    function[BlockId(0)].operations.insert(position, new);
    value
}

#[test]
fn texts_without_functions_are_unchanged() {
    for text in ["", "\u{feff}", "// только комментарий", "module {}", "{-# a: {} #-}"]
    {
        assert_eq!(write(text, &functions(text)), text);
    }
}

#[test]
fn dropped_ops_take_their_lines_and_leave_comments() {
    let body = "\n  // above\n  %a = arith.negf %x\n    : f32\n  %b = arith.negf %a : f32 // beside\n  \
        %c = arith.negf %b : f32 %d = arith.negf %c : f32\n  test.use %d %e = arith.negf %d : f32\n  return\n}";
    let found = edited(body, |function, named| {
        ["%a", "%b", "%c", "%d", "%e"]
            .into_iter()
            .for_each(|name| replace(function, named(name), named("%x")));
    });
    assert_eq!(found, "\n  // above\n  // beside\n  test.use %x\n  return\n}");
}

#[test]
fn new_ops_follow_the_layout_and_avoid_every_name() {
    let body = "\r\n\t%a = arith.negf %x : f32 loc(#l)\r\n\ttest.region { %v0 = test.use %a }\r\n\treturn\r\n}\r\n%v1 = test.top";
    let found = edited(body, |function, named| {
        let new = insert_copy(function, 0, 1);
        replace(function, named("%a"), new);
    });
    assert_eq!(found, body.replace("%a", "%v2"));
}

#[test]
fn new_ops_find_the_end_of_a_block() {
    let bodies = [
        "\n  test.region {\n    test.first // note\n    %a = arith.negf %x : f32\n  }\n}",
        "\n  test.region { // note\n    %a = arith.negf %x : f32\n  }\n}",
        "\n  test.region {\n  ^bb0(%y: f32):\n    %a = arith.negf %y : f32\n  }\n}",
    ];
    for body in bodies {
        assert_eq!(edited(body, |function, _| renew_all(function, None)), body);
    }
    let found =
        edited("test.region {%a = arith.negf %x : f32}}", |function, _| renew_all(function, None));
    assert_eq!(found, "test.region { %a = arith.negf %x : f32}}");
}

#[test]
fn uses_are_patched_inside_modelled_regions() {
    let generate =
        "%t = tensor.generate { ^bb0(%i: index): tensor.yield %a : f32 } : tensor<2xf32> return }";
    let body = format!(" %a = arith.negf %x : f32 {generate}");
    let found = edited(&body, |function, named| replace(function, named("%a"), named("%x")));
    assert_eq!(found, format!(" {}", generate.replace("%a", "%x")));
}

#[test]
fn an_unnamed_result_is_named_when_it_gains_a_use() {
    let found = edited(
        " arith.negf %x : f32 %a = arith.negf %x : f32 return %a : f32 }",
        |function, named| {
            insert_copy(function, 0, 0);
            replace(function, named("%a"), named(""));
        },
    );
    assert_eq!(found, " %v0 = arith.negf %x : f32 %v1 = arith.negf %x : f32 return %v1 : f32 }");
}

#[test]
fn a_name_does_not_move_above_a_region_that_reuses_it() {
    let found = edited(
        " test.region { %a = test.inner } %a = arith.negf %x : f32 return %a : f32 }",
        |function, _| {
            renew_all(function, None);
            function[BlockId(0)].operations.swap(0, 1);
        },
    );
    assert_eq!(
        found,
        " %v0 = arith.negf %x : f32 test.region { %a = test.inner } return %v0 : f32 }"
    );
}

#[test]
fn affine_subscripts_get_no_group_members() {
    let body = " %m, %r:2 = test.three %a = test.index\n test.use %a affine.store %x, %m[%r, %a] : memref<2x2xf32> }";
    let found =
        edited(body, |function, named| replace(function, named("%a"), ValueId(named("%r").0 + 1)));
    assert_eq!(
        found,
        " %v0, %v1, %v2 = test.three\n test.use %v2 affine.store %x, %v0[%v1, %v2] : memref<2x2xf32> }"
    );
}

#[test]
fn terms_print_as_functions() {
    let [whole, half] = ["vector<4xf32>", "vector<2xf32>"].map(|text| parse_type(text).unwrap());
    let mut term = Term::default();
    let input = term.input(0, whole.clone());
    let alias = term.add(Draft::new(Op::Input).attr(Attr::Int(1)).operand(input).node(whole));
    let pair = shapesat::ir::Type::tuple(vec![half.clone(); 2]);
    let pair = term.add(Draft::new(Op::Deinterleave).operand(alias).node(pair));
    term.add(Draft::new(Op::Barrier).attr(Attr::Int(0)).node(shapesat::ir::Type::state()));
    let odd = term.add(Draft::new(Op::Result).operand(pair).attr(Attr::Int(1)).node(half));
    term.output(odd);
    let text = print_term(&term, "odd lanes", Version::V22);
    let expected = r#"func.func @"odd lanes"(%arg0: vector<4xf32>) -> vector<2xf32> {
  %v0:2 = vector.deinterleave %arg0 : vector<4xf32> -> vector<2xf32>
  "shapesat.barrier"() {number = 0} : () -> ()
  return %v0#1 : vector<2xf32>
}
"#;
    assert_eq!(text, expected);
    assert_eq!(functions(&text)[0].name, "odd lanes");
    let line =
        print_op(&term[odd].operator, &["%odd"], &[("%pair", term[pair].ty())], Version::V22);
    assert_eq!(line, "%odd = result %pair, 1 : vector<2xf32>");
}
