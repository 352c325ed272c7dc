// OPTIONS: --target ops

// Every lane that is kept is poison.
// FIRES: all-poison
// OPS:
func.func @only_poison_lanes(%x: vector<4xf32>) -> vector<2xf32> {
  %0 = vector.shuffle %x, %x [0, -1, -1, 3] : vector<4xf32>, vector<4xf32>
  %1 = vector.extract_strided_slice %0 {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return %1 : vector<2xf32>
}

// -----

// Every lane that is kept is constant.
// FIRES: all-constant
// OPS:
func.func @only_constant_lanes(%x: vector<3xi32>) -> vector<2xi32> {
  %0 = arith.constant dense<[7, 8, 9]> : vector<3xi32>
  %1 = vector.shuffle %x, %0 [0, 5, 3, 1] : vector<3xi32>, vector<3xi32>
  %2 = vector.extract_strided_slice %1 {offsets = [1], sizes = [2], strides = [1]} : vector<4xi32> to vector<2xi32>
  return %2 : vector<2xi32>
}

// -----

// The rows are all the same.
// FIRES: repeat-part
// OPS: vector.from_elements vector.broadcast
func.func @equal_rows(%a: f32, %b: f32) -> vector<3x2xf32> {
  %0 = vector.from_elements %a, %b, %a, %b, %a, %b : vector<3x2xf32>
  return %0 : vector<3x2xf32>
}

// -----

// Lanes of two vectors take one shuffle.
// FIRES: shuffle-sources
// OPS: vector.shuffle
func.func @two_sources(%a: vector<3xf32>, %b: vector<2xf32>) -> vector<3xf32> {
  %0 = vector.extract %b[1] : f32 from vector<2xf32>
  %1 = vector.extract %a[2] : f32 from vector<3xf32>
  %2 = vector.extract %a[0] : f32 from vector<3xf32>
  %3 = vector.from_elements %0, %1, %2 : vector<3xf32>
  return %3 : vector<3xf32>
}

// -----

// So do lanes of two rows.
// FIRES: shuffle-rows
// OPS: vector.shape_cast vector.shape_cast vector.shuffle
func.func @two_rows(%a: vector<5x3xf32>, %b: vector<2x3xf32>) -> vector<4xf32> {
  %0 = vector.extract %b[1, 2] : f32 from vector<2x3xf32>
  %1 = vector.extract %a[2, 1] : f32 from vector<5x3xf32>
  %2 = vector.extract %a[2, 0] : f32 from vector<5x3xf32>
  %3 = vector.extract %b[1, 0] : f32 from vector<2x3xf32>
  %4 = vector.from_elements %0, %1, %2, %3 : vector<4xf32>
  return %4 : vector<4xf32>
}

// -----

// The lanes are mixed flat and then reshaped.
// FIRES: reshape-flat
// OPS: vector.shuffle vector.shape_cast
func.func @mixed_in_two_dims(%a: vector<3xf32>, %b: vector<2xf32>) -> vector<2x2xf32> {
  %0 = vector.extract %b[1] : f32 from vector<2xf32>
  %1 = vector.extract %a[2] : f32 from vector<3xf32>
  %2 = vector.extract %a[0] : f32 from vector<3xf32>
  %3 = vector.extract %b[0] : f32 from vector<2xf32>
  %4 = vector.from_elements %0, %1, %2, %3 : vector<2x2xf32>
  return %4 : vector<2x2xf32>
}

// -----

// A row that is put in lane by lane goes in whole.
// FIRES: insert-window
// OPS: vector.insert
func.func @row_lane_by_lane(%dest: vector<5x3xf32>, %row: vector<3xf32>) -> vector<5x3xf32> {
  %0 = vector.extract %row[0] : f32 from vector<3xf32>
  %1 = vector.insert %0, %dest[2, 0] : f32 into vector<5x3xf32>
  %2 = vector.extract %row[1] : f32 from vector<3xf32>
  %3 = vector.insert %2, %1[2, 1] : f32 into vector<5x3xf32>
  %4 = vector.extract %row[2] : f32 from vector<3xf32>
  %5 = vector.insert %4, %3[2, 2] : f32 into vector<5x3xf32>
  return %5 : vector<5x3xf32>
}

// -----

// Only the last write to a lane counts.
// FIRES: insert-scalars
// OPS: vector.broadcast vector.shuffle
func.func @overwritten_lane(%dest: vector<5xf32>, %a: f32, %b: f32) -> vector<5xf32> {
  %0 = vector.insert %a, %dest[1] : f32 into vector<5xf32>
  %1 = vector.insert %b, %0[3] : f32 into vector<5xf32>
  %2 = vector.insert %b, %1[1] : f32 into vector<5xf32>
  return %2 : vector<5xf32>
}

// -----

// The scalars are listed in their final order.
// FIRES: list-scalars
// OPS: vector.from_elements
func.func @scalars_reordered(%a: f32, %b: f32, %c: f32) -> vector<3xf32> {
  %0 = vector.from_elements %a, %b, %c : vector<3xf32>
  %1 = vector.shuffle %0, %0 [2, 0, 1] : vector<3xf32>, vector<3xf32>
  return %1 : vector<3xf32>
}

// -----

// The operands change layout and the result changes back.
// FIRES: compute-in-place
// OPS: vector.transpose vector.shape_cast arith.subf arith.mulf
func.func @layouts_cancel(%a: vector<6xf32>, %b: vector<3x2xf32>) -> vector<6xf32> {
  %0 = vector.shape_cast %a : vector<6xf32> to vector<2x3xf32>
  %1 = vector.transpose %0, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %2 = arith.subf %1, %b : vector<3x2xf32>
  %3 = arith.mulf %2, %2 : vector<3x2xf32>
  %4 = vector.transpose %3, [1, 0] : vector<3x2xf32> to vector<2x3xf32>
  %5 = vector.shape_cast %4 : vector<2x3xf32> to vector<6xf32>
  return %5 : vector<6xf32>
}

// -----

// One vector op does the work of three scalar ones.
// FIRES: compute-in-place
// OPS: vector.shuffle arith.subf
func.func @scalar_ops_side_by_side(%a: vector<3xf32>, %b: vector<3xf32>) -> vector<3xf32> {
  %0 = vector.extract %a[0] : f32 from vector<3xf32>
  %1 = vector.extract %b[2] : f32 from vector<3xf32>
  %2 = arith.subf %0, %1 : f32
  %3 = vector.extract %a[1] : f32 from vector<3xf32>
  %4 = vector.extract %b[1] : f32 from vector<3xf32>
  %5 = arith.subf %3, %4 : f32
  %6 = vector.extract %a[2] : f32 from vector<3xf32>
  %7 = vector.extract %b[0] : f32 from vector<3xf32>
  %8 = arith.subf %6, %7 : f32
  %9 = vector.from_elements %2, %5, %8 : vector<3xf32>
  return %9 : vector<3xf32>
}

// -----

// The lanes are not computed alike.
// UNCHANGED
func.func @negative_different_ops(%a: f32, %b: f32) -> vector<2xf32> {
  %0 = arith.subf %a, %b : f32
  %1 = arith.mulf %a, %b : f32
  %2 = vector.from_elements %0, %1 : vector<2xf32>
  return %2 : vector<2xf32>
}

// -----

// Rows that lie apart fill no window.
// FIRES: insert-rows
// SILENT: insert-window
// CHECK-NOT: vector.extract
func.func @rows_lane_by_lane(%dest: vector<5x2xf32>, %row: vector<2xf32>) -> vector<5x2xf32> {
  %0 = vector.extract %row[0] : f32 from vector<2xf32>
  %1 = vector.extract %row[1] : f32 from vector<2xf32>
  %2 = vector.insert %0, %dest[1, 0] : f32 into vector<5x2xf32>
  %3 = vector.insert %1, %2[1, 1] : f32 into vector<5x2xf32>
  %4 = vector.insert %0, %3[4, 0] : f32 into vector<5x2xf32>
  %5 = vector.insert %1, %4[4, 1] : f32 into vector<5x2xf32>
  return %5 : vector<5x2xf32>
}

// -----

// FIRES: insert-window
// OPS: vector.insert_strided_slice
// CHECK: offsets = [1, 2]
func.func @block_row_by_row(%dest: vector<4x5xf32>, %block: vector<2x3xf32>) -> vector<4x5xf32> {
  %0 = vector.extract %block[0] : vector<3xf32> from vector<2x3xf32>
  %1 = vector.extract %block[1] : vector<3xf32> from vector<2x3xf32>
  %2 = vector.insert_strided_slice %0, %dest {offsets = [1, 2], strides = [1]} : vector<3xf32> into vector<4x5xf32>
  %3 = vector.insert_strided_slice %1, %2 {offsets = [2, 2], strides = [1]} : vector<3xf32> into vector<4x5xf32>
  return %3 : vector<4x5xf32>
}

// -----

// FIRES: interleave-sources
// OPS: vector.interleave
func.func @stacked_and_turned(%a: vector<2x3xf32>, %b: vector<2x3xf32>) -> vector<2x6xf32> {
  %0 = vector.shuffle %a, %b [0, 1, 2, 3] : vector<2x3xf32>, vector<2x3xf32>
  %1 = vector.shape_cast %0 : vector<4x3xf32> to vector<2x6xf32>
  %2 = vector.transpose %1, [1, 0] : vector<2x6xf32> to vector<6x2xf32>
  %3 = vector.shape_cast %2 : vector<6x2xf32> to vector<2x6xf32>
  return %3 : vector<2x6xf32>
}

// -----

// SILENT: interleave-sources
// UNCHANGED
func.func @negative_stacked_and_not_turned(%a: vector<2x3xf32>, %b: vector<2x3xf32>) -> vector<2x6xf32> {
  %0 = vector.shuffle %a, %b [0, 1, 2, 3] : vector<2x3xf32>, vector<2x3xf32>
  %1 = vector.shape_cast %0 : vector<4x3xf32> to vector<2x6xf32>
  return %1 : vector<2x6xf32>
}

// -----

// SILENT: interleave-sources
// UNCHANGED
func.func @negative_odd_lanes_out_of_order(%a: vector<3xf32>, %b: vector<3xf32>) -> vector<6xf32> {
  %0 = vector.shuffle %a, %b [0, 5, 1, 4, 2, 3] : vector<3xf32>, vector<3xf32>
  return %0 : vector<6xf32>
}

// -----

// FIRES: insert-tensor-window
// OPS: tensor.insert_slice
// CHECK: [1, 0] [1, 2] [1, 3]
func.func @strided_window_one_by_one(%dest: tensor<3x5xf32>, %pair: tensor<2xf32>) -> tensor<3x5xf32> {
  %0 = tensor.extract_slice %pair[0] [1] [1] : tensor<2xf32> to tensor<1xf32>
  %1 = tensor.extract_slice %pair[1] [1] [1] : tensor<2xf32> to tensor<1xf32>
  %2 = tensor.insert_slice %0 into %dest[1, 0] [1, 1] [1, 1] : tensor<1xf32> into tensor<3x5xf32>
  %3 = tensor.insert_slice %1 into %2[1, 3] [1, 1] [1, 1] : tensor<1xf32> into tensor<3x5xf32>
  return %3 : tensor<3x5xf32>
}

// -----

// FIRES: concat-blocks
// OPS: tensor.concat
// CHECK: dim(0) %x, %x
func.func @repeated_and_merged(%x: tensor<2x3xf32>) -> tensor<4x3xf32> {
  %empty = tensor.empty() : tensor<2x2x3xf32>
  %0 = linalg.broadcast ins(%x : tensor<2x3xf32>) outs(%empty : tensor<2x2x3xf32>) dimensions = [0]
  %1 = tensor.collapse_shape %0 [[0, 1], [2]] : tensor<2x2x3xf32> into tensor<4x3xf32>
  return %1 : tensor<4x3xf32>
}

// -----

// SILENT: concat-blocks
// UNCHANGED
func.func @negative_repeated_often(%x: tensor<2x3xf32>) -> tensor<10x3xf32> {
  %empty = tensor.empty() : tensor<5x2x3xf32>
  %0 = linalg.broadcast ins(%x : tensor<2x3xf32>) outs(%empty : tensor<5x2x3xf32>) dimensions = [0]
  %1 = tensor.collapse_shape %0 [[0, 1], [2]] : tensor<5x2x3xf32> into tensor<10x3xf32>
  return %1 : tensor<10x3xf32>
}
