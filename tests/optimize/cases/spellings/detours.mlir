// OPTIONS: --target ops --disable routes

// One row of the source, turned.
// FIRES: extract-then-transpose
// OPS: vector.transpose vector.extract
func.func @turned_row(%x: vector<2x3x2x5xf32>) -> vector<5x2x3xf32> {
  %0 = vector.transpose %x, [3, 2, 1, 0] : vector<2x3x2x5xf32> to vector<5x2x3x2xf32>
  %1 = vector.extract_strided_slice %0 {offsets = [0, 0, 0, 1], sizes = [5, 2, 3, 1], strides = [1, 1, 1, 1]} : vector<5x2x3x2xf32> to vector<5x2x3x1xf32>
  %2 = vector.shape_cast %1 : vector<5x2x3x1xf32> to vector<5x2x3xf32>
  return %2 : vector<5x2x3xf32>
}

// -----

// The repeats lie where no broadcast puts them.
// FIRES: broadcast-then-transpose
// OPS: vector.shape_cast vector.broadcast
func.func @repeat_in_the_middle(%x: vector<3x5xf32>) -> vector<3x2x5xf32> {
  %0 = vector.shape_cast %x : vector<3x5xf32> to vector<1x3x1x5xf32>
  %1 = vector.broadcast %0 : vector<1x3x1x5xf32> to vector<1x3x2x5xf32>
  %2 = vector.shape_cast %1 : vector<1x3x2x5xf32> to vector<3x2x5xf32>
  return %2 : vector<3x2x5xf32>
}

// -----

// The repeats are merged with other dims.
// FIRES: broadcast-then-reshape
// OPS: vector.broadcast vector.shape_cast
func.func @repeat_merged(%x: vector<3x5xf32>) -> vector<5x6xf32> {
  %0 = vector.shape_cast %x : vector<3x5xf32> to vector<15xf32>
  %1 = vector.broadcast %0 : vector<15xf32> to vector<2x15xf32>
  %2 = vector.shape_cast %1 : vector<2x15xf32> to vector<5x6xf32>
  return %2 : vector<5x6xf32>
}

// -----

// In another shape of the source, the elements fill a box.
// FIRES: reshape-then-slice
// OPS: vector.shape_cast vector.extract_strided_slice
func.func @box_in_another_shape(%x: vector<4x6xf32>) -> vector<2x5xf32> {
  %0 = vector.shape_cast %x : vector<4x6xf32> to vector<3x8xf32>
  %1 = vector.transpose %0, [1, 0] : vector<3x8xf32> to vector<8x3xf32>
  %2 = vector.extract_strided_slice %1 {offsets = [1, 0], sizes = [5, 2], strides = [1, 1]} : vector<8x3xf32> to vector<5x2xf32>
  %3 = vector.transpose %2, [1, 0] : vector<5x2xf32> to vector<2x5xf32>
  return %3 : vector<2x5xf32>
}

// -----

// In another shape of the source, they fill a row.
// FIRES: reshape-then-extract
// OPS: vector.shape_cast vector.extract_strided_slice
func.func @row_in_another_shape(%x: vector<3x8xf32>) -> vector<2x3xf32> {
  %0 = vector.shape_cast %x : vector<3x8xf32> to vector<24xf32>
  %1 = vector.extract_strided_slice %0 {offsets = [6], sizes = [6], strides = [1]} : vector<24xf32> to vector<6xf32>
  %2 = vector.shape_cast %1 : vector<6xf32> to vector<2x3xf32>
  return %2 : vector<2x3xf32>
}

// -----

// They fill a row once the source is turned.
// FIRES: transpose-then-extract
// OPS: vector.transpose vector.extract
func.func @column(%x: vector<3x5x2xf32>) -> vector<3x5xf32> {
  %0 = vector.shape_cast %x : vector<3x5x2xf32> to vector<15x2xf32>
  %1 = vector.extract_strided_slice %0 {offsets = [0, 1], sizes = [15, 1], strides = [1, 1]} : vector<15x2xf32> to vector<15x1xf32>
  %2 = vector.shape_cast %1 : vector<15x1xf32> to vector<3x5xf32>
  return %2 : vector<3x5xf32>
}

// -----

// What repeats is shuffled only once.
// OPTIONS: --target ops --disable routes --disable shuffle --disable splat
// FIRES: extract-then-shuffle
// OPS: vector.extract vector.shuffle vector.broadcast
func.func @pattern_of_a_row_repeated(%x: vector<2x6xf32>) -> vector<4x6xf32> {
  %0 = vector.shape_cast %x : vector<2x6xf32> to vector<2x2x3xf32>
  %1 = vector.extract %0[1] : vector<2x3xf32> from vector<2x2x3xf32>
  %2 = vector.transpose %1, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %3 = vector.broadcast %2 : vector<3x2xf32> to vector<4x3x2xf32>
  %4 = vector.shape_cast %3 : vector<4x3x2xf32> to vector<4x6xf32>
  return %4 : vector<4x6xf32>
}

// -----

// The repeats that one result needs serve the other too.
// OPTIONS: --target ops
// FIRES: step-from-any-value
// OPS: vector.broadcast vector.shape_cast vector.transpose
func.func @shared_repeats(%x: vector<1x4x4x1xi16>) -> (vector<2x4x4x1xi16>, vector<2x2x4x2xi16>) {
  %0 = vector.shape_cast %x : vector<1x4x4x1xi16> to vector<2x2x4xi16>
  %1 = vector.transpose %0, [1, 2, 0] : vector<2x2x4xi16> to vector<2x4x2xi16>
  %2 = vector.broadcast %x : vector<1x4x4x1xi16> to vector<2x4x4x1xi16>
  %3 = vector.broadcast %1 : vector<2x4x2xi16> to vector<2x2x4x2xi16>
  return %2, %3 : vector<2x4x4x1xi16>, vector<2x2x4x2xi16>
}
