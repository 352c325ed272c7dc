// OPTIONS: --target ops

// Integers keep their values, and a float its bits.
// OPS:
// CHECK: dense<[-3, 7, 1065353216]>
// CHECK-NOT: llvm.
func.func @llvm_constants() -> vector<3xi32> {
  %0 = llvm.mlir.constant(-3 : i8) : i32
  %1 = llvm.mlir.constant(7 : index) : i32
  %2 = llvm.mlir.constant(1.0 : f32) : i32
  %3 = vector.from_elements %0, %1, %2 : vector<3xi32>
  return %3 : vector<3xi32>
}

// -----

// Versions of MLIR differ on whether this is 1 or -1.
// CHECK: llvm.mlir.constant(true)
func.func @wide_llvm_true() -> i8 {
  %0 = llvm.mlir.constant(true) : i8
  %1 = arith.constant 1 : i8
  %2 = arith.addi %0, %1 : i8
  return %2 : i8
}

// -----

// A constant that stays is not respelled.
// OPS:
// CHECK: llvm.mlir.constant(5 : i32)
// CHECK-NOT: arith.
func.func @kept_llvm_constant() -> i32 {
  %0 = llvm.mlir.constant(5 : i32) : i32
  %1 = vector.broadcast %0 : i32 to vector<3xi32>
  %2 = vector.extract %1[1] : i32 from vector<3xi32>
  return %2 : i32
}

// -----

// Only from MLIR 19 on can the mask have this shape.
// OPS: vector.transfer_read
func.func @mask_in_order_of_base(%pad: i32, %t: tensor<8x8xi32>, %on: vector<3x2xi1>) -> vector<3x2xi32> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %t[%c0, %c1], %pad, %on {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<8x8xi32>, vector<2x3xi32>
  %1 = vector.transpose %0, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  return %1 : vector<3x2xi32>
}

// -----

// A square mask means different things in MLIR 15 and 19.
// UNCHANGED
func.func @mask_in_unknown_order(%pad: i32, %t: tensor<8x8xi32>, %on: vector<3x3xi1>) -> vector<3x3xi32> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %t[%c0, %c1], %pad, %on {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<8x8xi32>, vector<3x3xi32>
  %1 = vector.transpose %0, [1, 0] : vector<3x3xi32> to vector<3x3xi32>
  return %1 : vector<3x3xi32>
}
