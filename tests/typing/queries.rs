//! The questions about types that rules and the address analysis ask.

use crate::ops_in;
use crate::sample::Sample;
use shapesat::ir::{AffineMap, DYNAMIC, Type, Version, typing};

/// The one op in a function with these arguments.
fn op(arguments: &str, text: &str) -> Sample {
    ops_in(&format!("func.func @f({arguments}) {{\n%r = {text}\nreturn\n}}")).remove(0)
}

fn ty(text: &str) -> Type {
    op(&format!("%c: i1, %x: {text}"), &format!("arith.select %c, %x, %x : {text}"))
        .operands
        .remove(1)
}

#[test]
fn layouts_become_strides() {
    let strides =
        |text| typing::strides_and_offset(&ty(text)).map(|(s, offset)| (s.to_vec(), offset));
    assert_eq!(strides("memref<2x?x3x4xf32>"), Some((vec![DYNAMIC, 12, 4, 1], 0)));
    assert_eq!(strides("memref<2x0x3xf32>"), Some((vec![DYNAMIC, 3, 1], 0)));
    assert_eq!(strides("memref<2x4294967296x4294967296xi8>"), Some((vec![DYNAMIC, 1 << 32, 1], 0)));
    let scaled = "memref<2x3xf32, affine_map<(i, j)[s] -> ((i * 4 + 1) * 2 + j * s + 3)>>";
    assert_eq!(strides(scaled), Some((vec![8, DYNAMIC], 5)));
    assert_eq!(strides("memref<4xf32, affine_map<(i) -> (i mod 2)>>"), None);
    assert_eq!(strides("tensor<4xf32>"), None);
}

#[test]
fn contiguity_ignores_unit_dims_and_doubts_unknown_ones() {
    let dims = |text| typing::contiguous_trailing_dims(&ty(text));
    assert_eq!(dims("memref<?x?xf32>"), 2);
    assert_eq!(dims("memref<2x1x3xf32, strided<[3, 7, 1], offset: 9>>"), 3);
    assert_eq!(dims("memref<2x3xf32, strided<[4, 1]>>"), 1);
    assert_eq!(dims("memref<2x?xf32, strided<[?, 1]>>"), 1);
    assert_eq!(dims("memref<2x3xf32, strided<[6, 2]>>"), 0);
}

#[test]
fn a_cast_forgets_only_if_it_adds_nothing() {
    let forgets = |from, to| typing::only_forgets(&ty(from), &ty(to));
    assert!(forgets("tensor<2x3xf32>", "tensor<?x3xf32>"));
    assert!(!forgets("tensor<2x?xf32>", "tensor<?x3xf32>"));
    assert!(!forgets("tensor<2xf32, \"packed\">", "tensor<?xf32>"));
    assert!(!forgets("tensor<f32>", "tensor<*xf32>"));
    assert!(forgets("memref<2x3xf32>", "memref<?x3xf32, strided<[?, 1], offset: ?>>"));
    assert!(!forgets("memref<3xf32, strided<[1], offset: ?>>", "memref<?xf32>"));
}

#[test]
fn strides_decide_which_unit_dim_a_subview_drops() {
    let dropped = |stride: i64| {
        let result = format!("memref<1x4xf32, strided<[{stride}, 1]>>");
        let text = format!(
            "memref.subview %m[0, 0, 0] [1, 1, 4] [1, 1, 1] : memref<2x3x4xf32> to {result}"
        );
        let view = op("%m: memref<2x3x4xf32>", &text);
        typing::dropped_dims(&view.operator, &view.types()).unwrap().to_vec()
    };
    assert_eq!((dropped(4), dropped(12)), (vec![0], vec![1]));
}

#[test]
fn a_mask_follows_the_dims_of_the_source() {
    let map = AffineMap::projection(4, &[3, -1, 0, 2]);
    let mask = typing::transfer_mask_type(&ty("vector<2x3x4x[5]xf32>"), &map);
    assert_eq!(mask, Some(ty("vector<4x[5]x2xi1>")));
}

#[test]
fn lane_counts_are_compared_beyond_64_bits() {
    let (from, to) = ("vector<4294967296x4294967296x6xi8>", "vector<8589934592x12884901888xi8>");
    let mut cast = op(&format!("%x: {from}"), &format!("vector.shape_cast %x : {from} to {to}"));
    assert_eq!(cast.check(), Ok(()));
    cast.operands[0] = ty("vector<4294967296x4294967296x5xi8>");
    assert!(cast.check().is_err());
}

#[test]
fn new_ops_respect_the_version() {
    let first_version = |text| {
        let sample = op("%x: vector<2x3x4xf32>, %i: index", text);
        Version::ALL.into_iter().find(|&version| sample.exists_in(version)).map(Version::number)
    };
    let cases = [
        ("vector.shape_cast %x : vector<2x3x4xf32> to vector<6x4xf32>", Some(15)),
        ("vector.shape_cast %x : vector<2x3x4xf32> to vector<4x6xf32>", Some(22)),
        ("vector.extract %x[%i] : vector<3x4xf32> from vector<2x3x4xf32>", Some(19)),
        ("vector.extract %x[-1] : vector<3x4xf32> from vector<2x3x4xf32>", Some(22)),
        ("vector.extract %x[0, 0, 0] : vector<1xf32> from vector<2x3x4xf32>", None),
    ];
    for (text, expected) in cases {
        assert_eq!(first_version(text), expected, "{text}");
    }
}
