//! Numbers, dense constants, types and maps.

use crate::functions;
use shapesat::ir::Scalar::{BF16, F16, F32, F64, Index, Int};
use shapesat::text::{parse_literal, parse_map, parse_type, print_literal};

#[test]
fn printed_literals_read_back_bit_for_bit() {
    let mut random = fastrand::Rng::with_seed(1);
    for scalar in [F16, BF16, F32, F64, Index, Int(1), Int(4), Int(64)] {
        for bits in (0..3000).map(|_| random.i64(..)).chain([0, 1, -1, i64::MIN]) {
            let text = print_literal(bits, scalar);
            assert_eq!(parse_literal(&text, scalar), Some(scalar.truncate(bits)), "{text}");
        }
    }
}

#[test]
fn literals_mean_what_they_do_in_mlir() {
    let cases = [
        ("255", Int(8), Some(255)),
        ("-1", Int(8), Some(255)),
        ("256", Int(8), None),
        ("-129", Int(8), None),
        ("true", Int(1), Some(1)),
        ("true", Int(8), None),
        ("-0.0", F32, Some(0x8000_0000)),
        ("1.0e50", F32, Some(0x7F80_0000)),
        ("1.0e50", F16, Some(0x7C00)),
        ("1", F32, None),
        ("1e3", F32, None),
        ("inf", F32, None),
        // Just above a tie, by less than an `f32` can tell.
        ("1.00048828125001", F16, Some(0x3C01)),
        ("1.00048828125", F16, Some(0x3C00)),
    ];
    for (text, scalar, bits) in cases {
        assert_eq!(parse_literal(text, scalar), bits, "{text} : {scalar}");
    }
}

#[test]
fn blobs_are_little_endian() {
    let cases: [(&str, &[i64]); 5] = [
        (r#"dense<"0x01020304"> : vector<2xi16>"#, &[0x0201, 0x0403]),
        (r#"dense<"0x0102"> : tensor<9999xi16>"#, &[0x0201]),
        (r#"dense<"0x010F"> : vector<2xi4>"#, &[1, 15]),
        (r#"dense<"0x4101"> : vector<9xi1>"#, &[1, 0, 0, 0, 0, 0, 1, 0, 1]),
        (r#"dense<"0xFF"> : vector<99xi1>"#, &[1]),
    ];
    for (value, bits) in cases {
        let function = &functions(&format!("func.func @f() {{ %c = arith.constant {value} }}"))[0];
        assert_eq!(function.operations[0].operator().unwrap().ints("bits"), bits, "{value}");
    }
}

#[test]
fn equal_types_have_one_spelling() {
    let cases = [
        ("tensor<0x4 x ? x f32>", "tensor<0x4x?xf32>"),
        ("tensor<0xf32>", "tensor<0xf32>"),
        ("vector<2x[4x8]xi1>", "vector<2x[4]x[8]xi1>"),
        ("memref<4xf32, affine_map<(i) -> (i)>, 0>", "memref<4xf32>"),
        ("memref<4xf32, strided<[1], offset: 0>, 3 : i64>", "memref<4xf32, strided<[1]>, 3>"),
        ("memref<4xf32, offset: ?, strides: [-2]>", "memref<4xf32, strided<[-2], offset: ?>>"),
        (
            "memref<*xcomplex<f32>, #gpu.address_space<global>>",
            "memref<*xcomplex<f32>, #gpu.address_space<global>>",
        ),
    ];
    for (text, expected) in cases {
        assert_eq!(parse_type(text).unwrap().to_string(), expected);
    }
    for text in
        ["", "f32 f32", "vector<?xf32>", "tensor<[4]xf32>", "memref<4xf32, strided<[1, 1]>>"]
    {
        assert!(parse_type(text).is_err(), "{text}");
    }
}

#[test]
fn maps_keep_their_precedence() {
    let map = parse_map("affine_map<(i, j)[n] -> (i - j * 2 mod 3, -(i + n), -4)>").unwrap();
    assert_eq!(
        map.to_string(),
        "affine_map<(d0, d1)[s0] -> (d0 + ((d1 * 2) mod 3) * -1, (d0 + s0) * -1, -4)>"
    );
    assert!(parse_map("affine_map<(i) -> (j)>").is_err());
}
