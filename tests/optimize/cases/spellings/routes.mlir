// OPTIONS: --target ops

// A run of neighbours is a row of the source.
// FIRES: reshape-or-extract
// OPS: vector.extract
func.func @row_of_reshape(%x: vector<3x4xf32>) -> vector<4xf32> {
  %0 = vector.shape_cast %x : vector<3x4xf32> to vector<12xf32>
  %1 = vector.extract_strided_slice %0 {offsets = [4], sizes = [4], strides = [1]} : vector<12xf32> to vector<4xf32>
  return %1 : vector<4xf32>
}

// -----

// Three perfect shuffles of eight lanes restore their order.
// FIRES: same-origin
// OPS:
func.func @eight_ops_that_do_nothing(%x: vector<2x4xf32>) -> vector<2x4xf32> {
  %0 = vector.transpose %x, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %1 = vector.shape_cast %0 : vector<4x2xf32> to vector<2x4xf32>
  %2 = vector.transpose %1, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %3 = vector.shape_cast %2 : vector<4x2xf32> to vector<2x4xf32>
  %4 = vector.transpose %3, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %5 = vector.shape_cast %4 : vector<4x2xf32> to vector<2x4xf32>
  return %5 : vector<2x4xf32>
}

// -----

// The elements fill a box in the source.
// FIRES: slice-then-transpose
// OPS: vector.extract_strided_slice
func.func @box_between_transposes(%x: vector<3x5xf32>) -> vector<2x3xf32> {
  %0 = vector.transpose %x, [1, 0] : vector<3x5xf32> to vector<5x3xf32>
  %1 = vector.extract_strided_slice %0 {offsets = [1, 0], sizes = [3, 2], strides = [1, 1]} : vector<5x3xf32> to vector<3x2xf32>
  %2 = vector.transpose %1, [1, 0] : vector<3x2xf32> to vector<2x3xf32>
  return %2 : vector<2x3xf32>
}

// -----

// The dims of the result are in another order than the elements.
// FIRES: reshape-then-transpose
// OPS: vector.shape_cast vector.transpose
func.func @split_and_turned(%x: vector<30xf32>) -> vector<5x3x2xf32> {
  %0 = vector.shape_cast %x : vector<30xf32> to vector<2x15xf32>
  %1 = vector.transpose %0, [1, 0] : vector<2x15xf32> to vector<15x2xf32>
  %2 = vector.shape_cast %1 : vector<15x2xf32> to vector<3x5x2xf32>
  %3 = vector.transpose %2, [1, 0, 2] : vector<3x5x2xf32> to vector<5x3x2xf32>
  return %3 : vector<5x3x2xf32>
}

// -----

// Two transposes with a reshape between them are one.
// FIRES: reshape-transpose-reshape
// OPS: vector.shape_cast vector.transpose vector.shape_cast
func.func @too_large_for_a_shuffle(%x: vector<64x2048xf32>) -> vector<4096x32xf32> {
  %0 = vector.shape_cast %x : vector<64x2048xf32> to vector<64x16x128xf32>
  %1 = vector.transpose %0, [1, 0, 2] : vector<64x16x128xf32> to vector<16x64x128xf32>
  %2 = vector.shape_cast %1 : vector<16x64x128xf32> to vector<32x32x128xf32>
  %3 = vector.transpose %2, [2, 0, 1] : vector<32x32x128xf32> to vector<128x32x32xf32>
  %4 = vector.shape_cast %3 : vector<128x32x32xf32> to vector<4096x32xf32>
  return %4 : vector<4096x32xf32>
}

// -----

// Any pattern of one flat vector is one shuffle.
// FIRES: one-shuffle
// OPS: vector.shuffle
func.func @shuffle_of_shuffles(%x: vector<6xf32>) -> vector<6xf32> {
  %0 = vector.shuffle %x, %x [5, 0, 0, 3, 2, 1] : vector<6xf32>, vector<6xf32>
  %1 = vector.shape_cast %0 : vector<6xf32> to vector<2x3xf32>
  %2 = vector.transpose %1, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %3 = vector.shape_cast %2 : vector<3x2xf32> to vector<6xf32>
  return %3 : vector<6xf32>
}

// -----

// The bytes stay together, so they are moved as words.
// FIRES: move-then-bitcast
// OPS: vector.transpose vector.bitcast
func.func @move_wide_lanes(%x: vector<2x3xi32>) -> vector<3x8xi8> {
  %0 = vector.bitcast %x : vector<2x3xi32> to vector<2x12xi8>
  %1 = vector.shape_cast %0 : vector<2x12xi8> to vector<2x3x4xi8>
  %2 = vector.transpose %1, [1, 0, 2] : vector<2x3x4xi8> to vector<3x2x4xi8>
  %3 = vector.shape_cast %2 : vector<3x2x4xi8> to vector<3x8xi8>
  return %3 : vector<3x8xi8>
}

// -----

// There is no shorter way.
// UNCHANGED
func.func @negative_one_transpose(%x: vector<2x3x5xf32>) -> vector<5x2x3xf32> {
  %0 = vector.transpose %x, [2, 0, 1] : vector<2x3x5xf32> to vector<5x2x3xf32>
  return %0 : vector<5x2x3xf32>
}
