// OPTIONS: --target ops --mlir-version 22

// FIRES: transfer-in-bounds
// OPS: vector.transfer_read
// CHECK: in_bounds = [true, false]
func.func @transfer_in_bounds(%pad: i32, %buffer: memref<6x?xi32>) -> vector<4x2xi32> {
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %buffer[%c2, %c0], %pad : memref<6x?xi32>, vector<4x2xi32>
  return %0 : vector<4x2xi32>
}

// -----

// FIRES: transfer-in-bounds
// OPS: vector.transfer_write
// CHECK: [true, true]
func.func @transfer_in_bounds_write(%a: vector<2x4xi32>, %t: tensor<6x3xi32>) -> tensor<6x3xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = vector.transfer_write %a, %t[%c2, %c1] {permutation_map = affine_map<(i, j) -> (j, i)>} : vector<2x4xi32>, tensor<6x3xi32>
  return %0 : tensor<6x3xi32>
}

// -----

// FIRES: transfer-in-bounds
// OPS: vector.transfer_read
// CHECK: [true, true]
func.func @transfer_in_bounds_repeated_dim(%pad: i32, %t: tensor<6xi32>) -> vector<3x4xi32> {
  %c2 = arith.constant 2 : index
  %0 = vector.transfer_read %t[%c2], %pad {permutation_map = affine_map<(i) -> (0, i)>} : tensor<6xi32>, vector<3x4xi32>
  return %0 : vector<3x4xi32>
}

// -----

// SILENT: transfer-in-bounds
// UNCHANGED
func.func @negative_transfer_in_bounds_overhangs(%pad: i32, %buffer: memref<6xi32>) -> vector<4xi32> {
  %c3 = arith.constant 3 : index
  %0 = vector.transfer_read %buffer[%c3], %pad : memref<6xi32>, vector<4xi32>
  return %0 : vector<4xi32>
}

// -----

// SILENT: transfer-in-bounds
// UNCHANGED
func.func @negative_transfer_in_bounds_before_the_start(%pad: i32, %buffer: memref<6xi32>) -> vector<4xi32> {
  %c-1 = arith.constant -1 : index
  %0 = vector.transfer_read %buffer[%c-1], %pad : memref<6xi32>, vector<4xi32>
  return %0 : vector<4xi32>
}

// -----

// SILENT: transfer-in-bounds
// UNCHANGED
func.func @negative_transfer_in_bounds_scalable(%pad: i32, %t: tensor<4xi32>) -> vector<[4]xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %t[%c0], %pad : tensor<4xi32>, vector<[4]xi32>
  return %0 : vector<[4]xi32>
}

// -----

// FIRES: read-of-cast
// OPS: vector.transfer_read
// CHECK: [true]
func.func @read_of_cast(%pad: i32, %t: tensor<8xi32>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.cast %t : tensor<8xi32> to tensor<?xi32>
  %1 = vector.transfer_read %0[%c1], %pad : tensor<?xi32>, vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

// SILENT: read-of-cast
func.func @negative_read_of_cast_adds_a_size(%pad: i32, %t: tensor<?xi32>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.cast %t : tensor<?xi32> to tensor<8xi32>
  %1 = vector.transfer_read %0[%c1], %pad {in_bounds = [true]} : tensor<8xi32>, vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

// FIRES: write-to-cast
// OPS: vector.transfer_write
func.func @write_to_cast(%a: vector<4xi32>, %t: tensor<8xi32>) -> tensor<8xi32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.cast %t : tensor<8xi32> to tensor<?xi32>
  %1 = vector.transfer_write %a, %0[%c1] : vector<4xi32>, tensor<?xi32>
  %2 = tensor.cast %1 : tensor<?xi32> to tensor<8xi32>
  return %2 : tensor<8xi32>
}

// -----

// SILENT: write-to-cast
func.func @negative_write_to_cast_adds_a_size(%a: vector<4xi32>, %t: tensor<?xi32>) -> tensor<8xi32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.cast %t : tensor<?xi32> to tensor<8xi32>
  %1 = vector.transfer_write %a, %0[%c1] {in_bounds = [true]} : vector<4xi32>, tensor<8xi32>
  return %1 : tensor<8xi32>
}

// -----

// FIRES: read-of-write
// OPS:
func.func @read_of_write(%pad: i32, %a: vector<4xi32>, %i: index, %t: tensor<?xi32>) -> vector<4xi32> {
  %0 = vector.transfer_write %a, %t[%i] {in_bounds = [true]} : vector<4xi32>, tensor<?xi32>
  %1 = vector.transfer_read %0[%i], %pad : tensor<?xi32>, vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

// FIRES: read-of-write
// OPS: vector.transpose
func.func @read_of_write_transposed(%pad: i32, %a: vector<2x3x4xi32>, %t: tensor<8x8x8xi32>) -> vector<3x2x4xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %a, %t[%c0, %c1, %c2] {in_bounds = [true, true, true], permutation_map = affine_map<(i, j, k) -> (j, k, i)>} : vector<2x3x4xi32>, tensor<8x8x8xi32>
  %1 = vector.transfer_read %0[%c0, %c1, %c2], %pad {in_bounds = [true, true, true], permutation_map = affine_map<(i, j, k) -> (k, j, i)>} : tensor<8x8x8xi32>, vector<3x2x4xi32>
  return %1 : vector<3x2x4xi32>
}

// -----

// FIRES: read-of-write
// OPS: vector.broadcast
func.func @read_of_write_repeated(%pad: i32, %i: index, %a: vector<2x3xi32>, %t: tensor<8x8xi32>) -> vector<5x2x3xi32> {
  %c1 = arith.constant 1 : index
  %0 = vector.transfer_write %a, %t[%i, %c1] {in_bounds = [true, true]} : vector<2x3xi32>, tensor<8x8xi32>
  %1 = vector.transfer_read %0[%i, %c1], %pad {in_bounds = [true, true, true], permutation_map = affine_map<(i, j) -> (0, i, j)>} : tensor<8x8xi32>, vector<5x2x3xi32>
  return %1 : vector<5x2x3xi32>
}

// -----

// FIRES: read-of-write
// OPS: vector.extract
// CHECK: [2]
func.func @read_of_write_row(%pad: i32, %a: vector<3x4xi32>, %t: tensor<8x8xi32>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %0 = vector.transfer_write %a, %t[%c1, %c2] {in_bounds = [true, true]} : vector<3x4xi32>, tensor<8x8xi32>
  %1 = vector.transfer_read %0[%c3, %c2], %pad {in_bounds = [true]} : tensor<8x8xi32>, vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

// FIRES: read-of-write
// CHECK-NOT: transfer_
func.func @read_of_write_column(%pad: i32, %a: vector<3x4xi32>, %t: tensor<8x8xi32>) -> vector<3xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %0 = vector.transfer_write %a, %t[%c1, %c2] {in_bounds = [true, true]} : vector<3x4xi32>, tensor<8x8xi32>
  %1 = vector.transfer_read %0[%c1, %c3], %pad {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>} : tensor<8x8xi32>, vector<3xi32>
  return %1 : vector<3xi32>
}

// -----

// FIRES: read-of-write
// CHECK-NOT: transfer_
func.func @read_of_write_part(%pad: i32, %i: index, %t: tensor<?xi32>, %a: vector<6xi32>) -> vector<3xi32> {
  %c2 = arith.constant 2 : index
  %0 = vector.transfer_write %a, %t[%i] {in_bounds = [true]} : vector<6xi32>, tensor<?xi32>
  %1 = arith.addi %i, %c2 : index
  %2 = vector.transfer_read %0[%1], %pad {in_bounds = [true]} : tensor<?xi32>, vector<3xi32>
  return %2 : vector<3xi32>
}

// -----

// FIRES: read-of-write
// OPS:
func.func @read_of_write_scalable(%pad: i32, %i: index, %t: tensor<?xi32>, %a: vector<[4]xi32>) -> vector<[4]xi32> {
  %0 = vector.transfer_write %a, %t[%i] {in_bounds = [true]} : vector<[4]xi32>, tensor<?xi32>
  %1 = vector.transfer_read %0[%i], %pad {in_bounds = [true]} : tensor<?xi32>, vector<[4]xi32>
  return %1 : vector<[4]xi32>
}

// -----

// FIRES: read-of-write
// OPS:
func.func @read_of_write_rank_zero(%pad: i32, %a: vector<i32>, %t: tensor<i32>) -> vector<i32> {
  %0 = vector.transfer_write %a, %t[] : vector<i32>, tensor<i32>
  %1 = vector.transfer_read %0[], %pad : tensor<i32>, vector<i32>
  return %1 : vector<i32>
}

// -----

// FIRES: read-of-write
// OPS: vector.transpose arith.select
func.func @read_of_write_masked(%a: vector<2x3xi32>, %t: tensor<8x8xi32>, %on: vector<3x2xi1>) -> vector<2x3xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = vector.transfer_write %a, %t[%c1, %c2] {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>} : vector<2x3xi32>, tensor<8x8xi32>
  %1 = arith.constant 9 : i32
  %2 = vector.transfer_read %0[%c1, %c2], %1, %on {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<8x8xi32>, vector<2x3xi32>
  return %2 : vector<2x3xi32>
}

// -----

// FIRES: read-of-write
// OPS:
func.func @read_of_write_masked_splat(%i: index, %t: tensor<?xi32>, %on: vector<4xi1>) -> vector<4xi32> {
  %0 = arith.constant dense<9> : vector<4xi32>
  %1 = vector.transfer_write %0, %t[%i] {in_bounds = [true]} : vector<4xi32>, tensor<?xi32>
  %2 = arith.constant 9 : i32
  %3 = vector.transfer_read %1[%i], %2, %on {in_bounds = [true]} : tensor<?xi32>, vector<4xi32>
  return %3 : vector<4xi32>
}

// -----

// FIRES: read-of-write
// OPS: arith.select
func.func @read_of_write_in_a_mask_region(%pad: i32, %a: vector<4xi32>, %i: index, %t: tensor<?xi32>, %on: vector<4xi1>, %b: vector<4xi32>) -> vector<4xi32> {
  %0 = vector.transfer_write %a, %t[%i] {in_bounds = [true]} : vector<4xi32>, tensor<?xi32>
  %1 = vector.mask %on, %b { vector.transfer_read %0[%i], %pad {in_bounds = [true]} : tensor<?xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

// SILENT: read-of-write
// UNCHANGED
func.func @negative_read_of_write_may_overhang(%pad: i32, %a: vector<4xi32>, %i: index, %t: tensor<?xi32>) -> vector<4xi32> {
  %0 = vector.transfer_write %a, %t[%i] : vector<4xi32>, tensor<?xi32>
  %1 = vector.transfer_read %0[%i], %pad : tensor<?xi32>, vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

// SILENT: read-of-write
// UNCHANGED
func.func @negative_read_of_write_unknown_distance(%pad: i32, %a: vector<4xi32>, %i: index, %t: tensor<?xi32>, %j: index) -> vector<4xi32> {
  %0 = vector.transfer_write %a, %t[%i] {in_bounds = [true]} : vector<4xi32>, tensor<?xi32>
  %1 = vector.transfer_read %0[%j], %pad {in_bounds = [true]} : tensor<?xi32>, vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

// SILENT: read-of-write
// UNCHANGED
func.func @negative_read_of_write_longer_when_scaled(%pad: i32, %t: tensor<?xi32>, %a: vector<8xi32>) -> vector<[4]xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %a, %t[%c0] {in_bounds = [true]} : vector<8xi32>, tensor<?xi32>
  %1 = vector.transfer_read %0[%c0], %pad {in_bounds = [true]} : tensor<?xi32>, vector<[4]xi32>
  return %1 : vector<[4]xi32>
}

// -----

// FIRES: read-of-masked-write
// OPS: arith.select
func.func @read_of_masked_write(%a: vector<4xi32>, %i: index, %t: tensor<?xi32>, %on: vector<4xi1>) -> vector<4xi32> {
  %0 = vector.transfer_write %a, %t[%i], %on {in_bounds = [true]} : vector<4xi32>, tensor<?xi32>
  %1 = arith.constant 9 : i32
  %2 = vector.transfer_read %0[%i], %1, %on {in_bounds = [true]} : tensor<?xi32>, vector<4xi32>
  return %2 : vector<4xi32>
}

// -----

// FIRES: read-of-masked-write
func.func @read_of_masked_write_unmasked(%pad: i32, %a: vector<4xi32>, %i: index, %t: tensor<?xi32>, %on: vector<4xi1>) -> vector<4xi32> {
  %0 = vector.mask %on { vector.transfer_write %a, %t[%i] {in_bounds = [true]} : vector<4xi32>, tensor<?xi32> } : vector<4xi1> -> tensor<?xi32>
  %1 = vector.transfer_read %0[%i], %pad {in_bounds = [true]} : tensor<?xi32>, vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

// SILENT: read-of-masked-write
// UNCHANGED
func.func @negative_read_of_masked_write_other_mask(%pad: i32, %a: vector<4xi32>, %i: index, %t: tensor<?xi32>, %on: vector<4xi1>, %on2: vector<4xi1>) -> vector<4xi32> {
  %0 = vector.transfer_write %a, %t[%i], %on {in_bounds = [true]} : vector<4xi32>, tensor<?xi32>
  %1 = vector.transfer_read %0[%i], %pad, %on2 {in_bounds = [true]} : tensor<?xi32>, vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

// SILENT: read-of-masked-write
// UNCHANGED
func.func @negative_read_of_masked_write_shifted(%pad: i32, %a: vector<4xi32>, %on: vector<4xi1>, %t: tensor<8xi32>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = vector.transfer_write %a, %t[%c1], %on {in_bounds = [true]} : vector<4xi32>, tensor<8xi32>
  %1 = vector.transfer_read %0[%c2], %pad, %on {in_bounds = [true]} : tensor<8xi32>, vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

// FIRES: read-past-writes
// OPS:
// CHECK: return %a
func.func @read_past_writes(%pad: i32, %a: vector<4xi32>, %b: vector<4xi32>, %c: vector<4xi32>, %t: tensor<16xi32>) -> vector<4xi32> {
  %c8 = arith.constant 8 : index
  %c4 = arith.constant 4 : index
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %a, %t[%c4] {in_bounds = [true]} : vector<4xi32>, tensor<16xi32>
  %1 = vector.transfer_write %c, %0[%c0] {in_bounds = [true]} : vector<4xi32>, tensor<16xi32>
  %2 = vector.transfer_write %b, %1[%c8] {in_bounds = [true]} : vector<4xi32>, tensor<16xi32>
  %3 = vector.transfer_read %2[%c4], %pad {in_bounds = [true]} : tensor<16xi32>, vector<4xi32>
  return %3 : vector<4xi32>
}

// -----

// FIRES: read-past-writes
// OPS: vector.transfer_read
func.func @read_past_writes_dynamic(%pad: i32, %a: vector<4xi32>, %i: index, %t: tensor<?xi32>) -> vector<4xi32> {
  %c4 = arith.constant 4 : index
  %0 = arith.addi %i, %c4 : index
  %1 = vector.transfer_write %a, %t[%0] {in_bounds = [true]} : vector<4xi32>, tensor<?xi32>
  %2 = vector.transfer_read %1[%i], %pad {in_bounds = [true]} : tensor<?xi32>, vector<4xi32>
  return %2 : vector<4xi32>
}

// -----

// SILENT: read-past-writes
// UNCHANGED
func.func @negative_read_past_writes_one_lane_shared(%pad: i32, %a: vector<4xi32>, %t: tensor<16xi32>) -> vector<4xi32> {
  %c4 = arith.constant 4 : index
  %c7 = arith.constant 7 : index
  %0 = vector.transfer_write %a, %t[%c4] {in_bounds = [true]} : vector<4xi32>, tensor<16xi32>
  %1 = vector.transfer_read %0[%c7], %pad {in_bounds = [true]} : tensor<16xi32>, vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

// SILENT: read-past-writes
func.func @negative_read_past_writes_transposed(%pad: i32, %a: vector<1x4xi32>, %t: tensor<8x8xi32>) -> vector<1x4xi32> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %a, %t[%c1, %c0] {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>} : vector<1x4xi32>, tensor<8x8xi32>
  %1 = vector.transfer_read %0[%c0, %c0], %pad {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<8x8xi32>, vector<1x4xi32>
  return %1 : vector<1x4xi32>
}

// -----

// SILENT: read-past-writes
// UNCHANGED
func.func @negative_read_past_writes_scalable(%pad: i32, %t: tensor<?xi32>, %a: vector<[4]xi32>) -> vector<[4]xi32> {
  %c4 = arith.constant 4 : index
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %a, %t[%c0] {in_bounds = [true]} : vector<[4]xi32>, tensor<?xi32>
  %1 = vector.transfer_read %0[%c4], %pad {in_bounds = [true]} : tensor<?xi32>, vector<[4]xi32>
  return %1 : vector<[4]xi32>
}

// -----

// FIRES: read-of-smaller-writes
// OPS:
// CHECK: return %a
func.func @read_of_smaller_writes(%pad: i32, %a: vector<3x4xi32>, %t: tensor<8x8xi32>) -> vector<3x4xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %0 = vector.extract %a[2] : vector<4xi32> from vector<3x4xi32>
  %1 = vector.transfer_write %0, %t[%c3, %c2] {in_bounds = [true]} : vector<4xi32>, tensor<8x8xi32>
  %2 = vector.extract %a[0] : vector<4xi32> from vector<3x4xi32>
  %3 = vector.transfer_write %2, %1[%c1, %c2] {in_bounds = [true]} : vector<4xi32>, tensor<8x8xi32>
  %4 = vector.extract %a[1] : vector<4xi32> from vector<3x4xi32>
  %5 = vector.transfer_write %4, %3[%c2, %c2] {in_bounds = [true]} : vector<4xi32>, tensor<8x8xi32>
  %6 = vector.transfer_read %5[%c1, %c2], %pad {in_bounds = [true, true]} : tensor<8x8xi32>, vector<3x4xi32>
  return %6 : vector<3x4xi32>
}

// -----

// FIRES: read-of-smaller-writes
// OPS: vector.shuffle
func.func @read_of_smaller_writes_halves(%pad: i32, %a: vector<2xi32>, %b: vector<2xi32>, %t: tensor<8xi32>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0 = vector.transfer_write %b, %t[%c1] {in_bounds = [true]} : vector<2xi32>, tensor<8xi32>
  %1 = vector.transfer_write %a, %0[%c3] {in_bounds = [true]} : vector<2xi32>, tensor<8xi32>
  %2 = vector.transfer_read %1[%c1], %pad {in_bounds = [true]} : tensor<8xi32>, vector<4xi32>
  return %2 : vector<4xi32>
}

// -----

// FIRES: read-of-smaller-writes
func.func @read_of_smaller_writes_overlapping(%pad: i32, %a: vector<2xi32>, %b: vector<2xi32>, %t: tensor<8xi32>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = vector.transfer_write %b, %t[%c1] {in_bounds = [true]} : vector<2xi32>, tensor<8xi32>
  %1 = vector.transfer_write %a, %0[%c2] {in_bounds = [true]} : vector<2xi32>, tensor<8xi32>
  %2 = vector.transfer_read %1[%c1], %pad {in_bounds = [true]} : tensor<8xi32>, vector<4xi32>
  return %2 : vector<4xi32>
}

// -----

// FIRES: read-of-smaller-writes
// CHECK-NOT: transfer_
func.func @read_of_smaller_writes_columns(%pad: i32, %a: vector<3xi32>, %b: vector<3xi32>, %t: tensor<8x8xi32>) -> vector<3x2xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %0 = vector.transfer_write %b, %t[%c1, %c2] {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>} : vector<3xi32>, tensor<8x8xi32>
  %1 = vector.transfer_write %a, %0[%c1, %c3] {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>} : vector<3xi32>, tensor<8x8xi32>
  %2 = vector.transfer_read %1[%c1, %c2], %pad {in_bounds = [true, true]} : tensor<8x8xi32>, vector<3x2xi32>
  return %2 : vector<3x2xi32>
}

// -----

// SILENT: read-of-smaller-writes
// UNCHANGED
func.func @negative_read_of_smaller_writes_masked(%pad: i32, %a: vector<2xi32>, %b: vector<2xi32>, %t: tensor<8xi32>, %on: vector<2xi1>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0 = vector.transfer_write %b, %t[%c1] {in_bounds = [true]} : vector<2xi32>, tensor<8xi32>
  %1 = vector.transfer_write %a, %0[%c3], %on {in_bounds = [true]} : vector<2xi32>, tensor<8xi32>
  %2 = vector.transfer_read %1[%c1], %pad {in_bounds = [true]} : tensor<8xi32>, vector<4xi32>
  return %2 : vector<4xi32>
}

// -----

// SILENT: read-of-smaller-writes
// UNCHANGED
func.func @negative_read_of_smaller_writes_may_overhang(%pad: i32, %t: tensor<?xi32>, %a: vector<2xi32>, %b: vector<2xi32>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0 = vector.transfer_write %b, %t[%c1] : vector<2xi32>, tensor<?xi32>
  %1 = vector.transfer_write %a, %0[%c3] : vector<2xi32>, tensor<?xi32>
  %2 = vector.transfer_read %1[%c1], %pad : tensor<?xi32>, vector<4xi32>
  return %2 : vector<4xi32>
}

// -----

// FIRES: write-of-read
// OPS:
func.func @write_of_read(%pad: i32, %i: index, %t: tensor<?xi32>) -> tensor<?xi32> {
  %0 = vector.transfer_read %t[%i], %pad : tensor<?xi32>, vector<4xi32>
  %1 = vector.transfer_write %0, %t[%i] : vector<4xi32>, tensor<?xi32>
  return %1 : tensor<?xi32>
}

// -----

// FIRES: write-of-read
// OPS:
func.func @write_of_read_same_mask(%pad: i32, %i: index, %t: tensor<?xi32>, %on: vector<4xi1>) -> tensor<?xi32> {
  %0 = vector.transfer_read %t[%i], %pad, %on {in_bounds = [true]} : tensor<?xi32>, vector<4xi32>
  %1 = vector.transfer_write %0, %t[%i], %on {in_bounds = [true]} : vector<4xi32>, tensor<?xi32>
  return %1 : tensor<?xi32>
}

// -----

// SILENT: write-of-read
// UNCHANGED
func.func @negative_write_of_read_padding_is_written(%pad: i32, %i: index, %t: tensor<?xi32>, %on: vector<4xi1>) -> tensor<?xi32> {
  %0 = vector.transfer_read %t[%i], %pad, %on {in_bounds = [true]} : tensor<?xi32>, vector<4xi32>
  %1 = vector.transfer_write %0, %t[%i] {in_bounds = [true]} : vector<4xi32>, tensor<?xi32>
  return %1 : tensor<?xi32>
}

// -----

// SILENT: write-of-read
func.func @negative_write_of_read_transposed(%pad: i32, %t: tensor<4x4xi32>) -> tensor<4x4xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %t[%c0, %c0], %pad {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<4x4xi32>, vector<4x4xi32>
  %1 = vector.transfer_write %0, %t[%c0, %c0] {in_bounds = [true, true]} : vector<4x4xi32>, tensor<4x4xi32>
  return %1 : tensor<4x4xi32>
}

// -----

// FIRES: write-of-whole-read
// OPS:
// CHECK: return %t
func.func @write_of_whole_read(%pad: i32, %t: tensor<2x3xi32>, %u: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %t[%c0, %c0], %pad {in_bounds = [true, true]} : tensor<2x3xi32>, vector<2x3xi32>
  %1 = vector.transfer_write %0, %u[%c0, %c0] {in_bounds = [true, true]} : vector<2x3xi32>, tensor<2x3xi32>
  return %1 : tensor<2x3xi32>
}

// -----

// SILENT: write-of-whole-read
// UNCHANGED
func.func @negative_write_of_whole_read_masked_write(%pad: i32, %on: vector<4xi1>, %t: tensor<4xi32>, %u: tensor<4xi32>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %t[%c0], %pad {in_bounds = [true]} : tensor<4xi32>, vector<4xi32>
  %1 = vector.transfer_write %0, %u[%c0], %on {in_bounds = [true]} : vector<4xi32>, tensor<4xi32>
  return %1 : tensor<4xi32>
}

// -----

// SILENT: write-of-whole-read
// UNCHANGED
func.func @negative_write_of_whole_read_part(%pad: i32, %t: tensor<5xi32>, %u: tensor<5xi32>) -> tensor<5xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %t[%c0], %pad {in_bounds = [true]} : tensor<5xi32>, vector<4xi32>
  %1 = vector.transfer_write %0, %u[%c0] {in_bounds = [true]} : vector<4xi32>, tensor<5xi32>
  return %1 : tensor<5xi32>
}

// -----

// FIRES: write-over-write
// OPS: vector.transfer_write
func.func @write_over_write(%a: vector<4xi32>, %i: index, %t: tensor<?xi32>, %b: vector<4xi32>) -> tensor<?xi32> {
  %0 = vector.transfer_write %a, %t[%i] {in_bounds = [true]} : vector<4xi32>, tensor<?xi32>
  %1 = vector.transfer_write %b, %0[%i] {in_bounds = [true]} : vector<4xi32>, tensor<?xi32>
  return %1 : tensor<?xi32>
}

// -----

// FIRES: write-over-write
// OPS: vector.transfer_write vector.transfer_write
func.func @write_over_write_another_between(%i: index, %a: vector<4xi32>, %b: vector<3xi32>, %c: vector<2xi32>, %t: tensor<16xi32>) -> tensor<16xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = vector.transfer_write %c, %t[%c2] {in_bounds = [true]} : vector<2xi32>, tensor<16xi32>
  %1 = vector.transfer_write %b, %0[%i] {in_bounds = [true]} : vector<3xi32>, tensor<16xi32>
  %2 = vector.transfer_write %a, %1[%c1] {in_bounds = [true]} : vector<4xi32>, tensor<16xi32>
  return %2 : tensor<16xi32>
}

// -----

// FIRES: write-over-write
// OPS: vector.transfer_write
func.func @write_over_write_same_mask(%a: vector<4xi32>, %i: index, %t: tensor<?xi32>, %on: vector<4xi1>, %b: vector<4xi32>) -> tensor<?xi32> {
  %0 = vector.transfer_write %a, %t[%i], %on {in_bounds = [true]} : vector<4xi32>, tensor<?xi32>
  %1 = vector.transfer_write %b, %0[%i], %on {in_bounds = [true]} : vector<4xi32>, tensor<?xi32>
  return %1 : tensor<?xi32>
}

// -----

// SILENT: write-over-write
// UNCHANGED
func.func @negative_write_over_write_in_a_mask_region(%a: vector<4xi32>, %i: index, %t: tensor<?xi32>, %on: vector<4xi1>, %b: vector<4xi32>) -> tensor<?xi32> {
  %0 = vector.transfer_write %a, %t[%i] {in_bounds = [true]} : vector<4xi32>, tensor<?xi32>
  %1 = vector.mask %on { vector.transfer_write %b, %0[%i] {in_bounds = [true]} : vector<4xi32>, tensor<?xi32> } : vector<4xi1> -> tensor<?xi32>
  return %1 : tensor<?xi32>
}

// -----

// SILENT: write-over-write
// UNCHANGED
func.func @negative_write_over_write_shifted(%a: vector<4xi32>, %b: vector<4xi32>, %t: tensor<8xi32>) -> tensor<8xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = vector.transfer_write %a, %t[%c1] {in_bounds = [true]} : vector<4xi32>, tensor<8xi32>
  %1 = vector.transfer_write %b, %0[%c2] {in_bounds = [true]} : vector<4xi32>, tensor<8xi32>
  return %1 : tensor<8xi32>
}

// -----

// FIRES: write-into-write
// OPS: vector.transfer_write
// CHECK: [0, 1, 1, 0]
func.func @write_into_write(%t: tensor<8xi32>) -> tensor<8xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = arith.constant dense<1> : vector<2xi32>
  %1 = arith.constant dense<0> : vector<4xi32>
  %2 = vector.transfer_write %1, %t[%c1] {in_bounds = [true]} : vector<4xi32>, tensor<8xi32>
  %3 = vector.transfer_write %0, %2[%c2] {in_bounds = [true]} : vector<2xi32>, tensor<8xi32>
  return %3 : tensor<8xi32>
}

// -----

// SILENT: write-into-write
// UNCHANGED
func.func @negative_write_into_write_overhangs(%t: tensor<8xi32>) -> tensor<8xi32> {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %0 = arith.constant dense<1> : vector<2xi32>
  %1 = arith.constant dense<0> : vector<4xi32>
  %2 = vector.transfer_write %1, %t[%c1] {in_bounds = [true]} : vector<4xi32>, tensor<8xi32>
  %3 = vector.transfer_write %0, %2[%c4] {in_bounds = [true]} : vector<2xi32>, tensor<8xi32>
  return %3 : tensor<8xi32>
}

// -----

// FIRES: read-of-slice
// OPS: vector.transfer_read
// CHECK: (d0, d2)
func.func @read_of_slice(%pad: i32, %i: index, %t: tensor<8x9x10xi32>) -> vector<2x3xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = tensor.extract_slice %t[1, %i, 2] [4, 1, 6] [1, 1, 1] : tensor<8x9x10xi32> to tensor<4x6xi32>
  %1 = vector.transfer_read %0[%c1, %c2], %pad {in_bounds = [true, true]} : tensor<4x6xi32>, vector<2x3xi32>
  return %1 : vector<2x3xi32>
}

// -----

// SILENT: read-of-slice
// UNCHANGED
func.func @negative_read_of_slice_padded_at_its_end(%pad: i32, %t: tensor<9xi32>) -> vector<4xi32> {
  %c2 = arith.constant 2 : index
  %0 = tensor.extract_slice %t[1] [4] [1] : tensor<9xi32> to tensor<4xi32>
  %1 = vector.transfer_read %0[%c2], %pad : tensor<4xi32>, vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

// SILENT: read-of-slice
// UNCHANGED
func.func @negative_read_of_slice_strided(%pad: i32, %t: tensor<9xi32>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %0 = tensor.extract_slice %t[1] [4] [2] : tensor<9xi32> to tensor<4xi32>
  %1 = vector.transfer_read %0[%c0], %pad {in_bounds = [true]} : tensor<4xi32>, vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

// FIRES: insert-slice-of-write
// OPS: vector.transfer_write
func.func @insert_slice_of_write(%i: index, %a: vector<2x3xi32>, %t: tensor<2x3xi32>, %u: tensor<8x9x10xi32>) -> tensor<8x9x10xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %a, %t[%c0, %c0] {in_bounds = [true, true]} : vector<2x3xi32>, tensor<2x3xi32>
  %1 = tensor.insert_slice %0 into %u[1, %i, 2] [2, 1, 3] [1, 1, 1] : tensor<2x3xi32> into tensor<8x9x10xi32>
  return %1 : tensor<8x9x10xi32>
}

// -----

// SILENT: insert-slice-of-write
// UNCHANGED
func.func @negative_insert_slice_of_write_partly_written(%a: vector<3xi32>, %t: tensor<4xi32>, %u: tensor<9xi32>) -> tensor<9xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %a, %t[%c0] {in_bounds = [true]} : vector<3xi32>, tensor<4xi32>
  %1 = tensor.insert_slice %0 into %u[1] [4] [1] : tensor<4xi32> into tensor<9xi32>
  return %1 : tensor<9xi32>
}

// -----

// SILENT: insert-slice-of-write
// UNCHANGED
func.func @negative_insert_slice_of_write_strided(%a: vector<4xi32>, %t: tensor<4xi32>, %u: tensor<9xi32>) -> tensor<9xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %a, %t[%c0] {in_bounds = [true]} : vector<4xi32>, tensor<4xi32>
  %1 = tensor.insert_slice %0 into %u[1] [4] [2] : tensor<4xi32> into tensor<9xi32>
  return %1 : tensor<9xi32>
}

// -----

// FIRES: insert-slice-of-cut-write
func.func @insert_slice_of_cut_write(%i: index, %j: index, %a: vector<8xi32>, %t: tensor<8xi32>, %u: tensor<20xi32>) -> tensor<20xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %a, %t[%c0] {in_bounds = [true]} : vector<8xi32>, tensor<8xi32>
  %1 = tensor.extract_slice %0[0] [%j] [1] : tensor<8xi32> to tensor<?xi32>
  %2 = tensor.insert_slice %1 into %u[%i] [%j] [1] : tensor<?xi32> into tensor<20xi32>
  return %2 : tensor<20xi32>
}

// -----

// SILENT: insert-slice-of-cut-write
// UNCHANGED
func.func @negative_insert_slice_of_cut_write_cut_from_the_middle(%i: index, %j: index, %a: vector<8xi32>, %t: tensor<8xi32>, %u: tensor<20xi32>) -> tensor<20xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %a, %t[%c0] {in_bounds = [true]} : vector<8xi32>, tensor<8xi32>
  %1 = tensor.extract_slice %0[1] [%j] [1] : tensor<8xi32> to tensor<?xi32>
  %2 = tensor.insert_slice %1 into %u[%i] [%j] [1] : tensor<?xi32> into tensor<20xi32>
  return %2 : tensor<20xi32>
}

// -----

// FIRES: transpose-of-read
// OPS: vector.transfer_read
// CHECK: [false, false, true]
// CHECK: (d1, d2, d0)
func.func @transpose_of_read(%pad: i32, %buffer: memref<?x?x?xi32>, %on: vector<2x3x4xi1>) -> vector<3x4x2xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %buffer[%c0, %c1, %c2], %pad, %on {in_bounds = [true, false, false]} : memref<?x?x?xi32>, vector<2x3x4xi32>
  %1 = vector.transpose %0, [1, 2, 0] : vector<2x3x4xi32> to vector<3x4x2xi32>
  return %1 : vector<3x4x2xi32>
}

// -----

// SILENT: transpose-of-read
// UNCHANGED
func.func @negative_transpose_of_read_passed_through(%pad: i32, %on: vector<2x3xi1>, %t: tensor<8x8xi32>, %a: vector<2x3xi32>) -> vector<3x2xi32> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = vector.mask %on, %a { vector.transfer_read %t[%c0, %c1], %pad {in_bounds = [true, true]} : tensor<8x8xi32>, vector<2x3xi32> } : vector<2x3xi1> -> vector<2x3xi32>
  %1 = vector.transpose %0, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  return %1 : vector<3x2xi32>
}

// -----

// FIRES: write-of-transpose
// OPS: vector.transfer_write
// CHECK: [false, true, false]
// CHECK: (d2, d0, d1)
func.func @write_of_transpose(%a: vector<2x3x4xi32>, %buffer: memref<?x?x?xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %0 = vector.transpose %a, [1, 2, 0] : vector<2x3x4xi32> to vector<3x4x2xi32>
  vector.transfer_write %0, %buffer[%c0, %c1, %c2] {in_bounds = [true, false, false]} : vector<3x4x2xi32>, memref<?x?x?xi32>
  return
}

// -----

// SILENT: write-of-transpose
// UNCHANGED
func.func @negative_write_of_transpose_reshaped(%a: vector<2x3xi32>, %t: tensor<8x8xi32>) -> tensor<8x8xi32> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = vector.shape_cast %a : vector<2x3xi32> to vector<3x2xi32>
  %1 = vector.transfer_write %0, %t[%c0, %c1] {in_bounds = [true, true]} : vector<3x2xi32>, tensor<8x8xi32>
  return %1 : tensor<8x8xi32>
}

// -----

// FIRES: broadcast-of-read
// OPS: vector.transfer_read
// CHECK: (0, d0)
func.func @broadcast_of_read(%pad: i32, %i: index, %t: tensor<?xi32>) -> vector<3x4xi32> {
  %0 = vector.transfer_read %t[%i], %pad : tensor<?xi32>, vector<4xi32>
  %1 = vector.broadcast %0 : vector<4xi32> to vector<3x4xi32>
  return %1 : vector<3x4xi32>
}

// -----

// SILENT: broadcast-of-read
// UNCHANGED
func.func @negative_broadcast_of_read_stretched(%pad: i32, %i: index, %t: tensor<?xi32>) -> vector<4xi32> {
  %0 = vector.transfer_read %t[%i], %pad : tensor<?xi32>, vector<1xi32>
  %1 = vector.broadcast %0 : vector<1xi32> to vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

// FIRES: read-in-order
// OPS:
func.func @read_in_order(%pad: i32, %t: tensor<8x8xi32>) -> vector<2x3xi32> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %t[%c0, %c1], %pad {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<8x8xi32>, vector<2x3xi32>
  %1 = vector.transfer_read %t[%c0, %c1], %pad {in_bounds = [true, true]} : tensor<8x8xi32>, vector<3x2xi32>
  %2 = vector.transpose %1, [1, 0] : vector<3x2xi32> to vector<2x3xi32>
  %3 = arith.subi %0, %2 : vector<2x3xi32>
  return %3 : vector<2x3xi32>
}

// -----

// FIRES: read-in-order
// OPS: vector.transfer_read
func.func @read_in_order_repeated(%pad: i32, %t: tensor<8x8xi32>, %i: index) -> vector<3xi32> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %t[%c0, %c1], %pad {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (0, j)>} : tensor<8x8xi32>, vector<2x3xi32>
  %1 = vector.extract %0[%i] : vector<3xi32> from vector<2x3xi32>
  return %1 : vector<3xi32>
}

// -----

// SILENT: read-in-order
// UNCHANGED
func.func @negative_read_in_order_in_order_already(%pad: i32, %t: tensor<8x8xi32>) -> vector<2xi32> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %t[%c0, %c1], %pad {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>} : tensor<8x8xi32>, vector<2xi32>
  return %0 : vector<2xi32>
}

// -----

// FIRES: write-in-order
func.func @write_in_order(%a: vector<2x3x4xi32>, %t: tensor<?x?x?xi32>) -> tensor<?x?x?xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %a, %t[%c0, %c1, %c2] {in_bounds = [true, false, false], permutation_map = affine_map<(i, j, k) -> (k, i, j)>} : vector<2x3x4xi32>, tensor<?x?x?xi32>
  return %0 : tensor<?x?x?xi32>
}

// -----

// SILENT: write-in-order
// UNCHANGED
func.func @negative_write_in_order_in_order_already(%t: tensor<8x8xi32>, %a: vector<2xi32>) -> tensor<8x8xi32> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %a, %t[%c0, %c1] {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>} : vector<2xi32>, tensor<8x8xi32>
  return %0 : tensor<8x8xi32>
}

// -----

// FIRES: extract-of-load
// OPS: vector.load
func.func @extract_of_load(%buffer: memref<8x8xi32>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = vector.load %buffer[%c1, %c2] : memref<8x8xi32>, vector<3x4xi32>
  %1 = vector.extract %0[2] : vector<4xi32> from vector<3x4xi32>
  return %1 : vector<4xi32>
}

// -----

// FIRES: extract-of-load
// OPS: memref.load
func.func @extract_of_load_lane(%buffer: memref<8x8xi32>) -> i32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = vector.load %buffer[%c1, %c2] : memref<8x8xi32>, vector<4xi32>
  %1 = vector.extract %0[3] : i32 from vector<4xi32>
  return %1 : i32
}

// -----

// SILENT: extract-of-load
// UNCHANGED
func.func @negative_extract_of_load_packed(%buffer: memref<8xi4>) -> i4 {
  %c0 = arith.constant 0 : index
  %0 = vector.load %buffer[%c0] : memref<8xi4>, vector<4xi4>
  %1 = vector.extract %0[3] : i4 from vector<4xi4>
  return %1 : i4
}

// -----

// SILENT: extract-of-load
// UNCHANGED
func.func @negative_extract_of_load_used_whole(%buffer: memref<8xi32>) -> (i32, vector<4xi32>) {
  %c1 = arith.constant 1 : index
  %0 = vector.load %buffer[%c1] : memref<8xi32>, vector<4xi32>
  %1 = vector.extract %0[3] : i32 from vector<4xi32>
  return %1, %0 : i32, vector<4xi32>
}

// -----

// FIRES: extract-of-read
// OPS: vector.transfer_read
func.func @extract_of_read(%pad: i32, %buffer: memref<?x?xi32>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = vector.transfer_read %buffer[%c1, %c2], %pad {in_bounds = [true, false], permutation_map = affine_map<(i, j) -> (j, i)>} : memref<?x?xi32>, vector<3x4xi32>
  %1 = vector.extract %0[2] : vector<4xi32> from vector<3x4xi32>
  return %1 : vector<4xi32>
}

// -----

// FIRES: extract-of-read
// OPS: tensor.extract
func.func @extract_of_read_lane(%pad: i32, %t: tensor<8x8xi32>) -> i32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = vector.transfer_read %t[%c1, %c2], %pad {in_bounds = [true, true]} : tensor<8x8xi32>, vector<3x4xi32>
  %1 = vector.extract %0[2, 1] : i32 from vector<3x4xi32>
  return %1 : i32
}

// -----

// SILENT: extract-of-read
// UNCHANGED
func.func @negative_extract_of_read_may_be_padding(%pad: i32, %buffer: memref<?x?xi32>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = vector.transfer_read %buffer[%c1, %c2], %pad {in_bounds = [false, true]} : memref<?x?xi32>, vector<3x4xi32>
  %1 = vector.extract %0[2] : vector<4xi32> from vector<3x4xi32>
  return %1 : vector<4xi32>
}

// -----

// FIRES: slice-of-read
// OPS: vector.transfer_read
func.func @slice_of_read(%pad: i32, %t: tensor<?xi32>) -> vector<3xi32> {
  %c1 = arith.constant 1 : index
  %0 = vector.transfer_read %t[%c1], %pad {in_bounds = [true]} : tensor<?xi32>, vector<8xi32>
  %1 = vector.extract_strided_slice %0 {offsets = [2], sizes = [3], strides = [1]} : vector<8xi32> to vector<3xi32>
  return %1 : vector<3xi32>
}

// -----

// SILENT: slice-of-read
// UNCHANGED
func.func @negative_slice_of_read_masked(%pad: i32, %t: tensor<?xi32>, %on: vector<8xi1>) -> vector<3xi32> {
  %c1 = arith.constant 1 : index
  %0 = vector.transfer_read %t[%c1], %pad, %on {in_bounds = [true]} : tensor<?xi32>, vector<8xi32>
  %1 = vector.extract_strided_slice %0 {offsets = [2], sizes = [3], strides = [1]} : vector<8xi32> to vector<3xi32>
  return %1 : vector<3xi32>
}
