// OPTIONS: --target generic

// All lanes lie in one row, which is shuffled as it is.
// FIRES: row-then-shuffle
// OPS: vector.extract vector.shuffle
func.func @pattern_of_a_row(%x: vector<2x3x5xf32>) -> vector<6xf32> {
  %0 = vector.extract %x[1] : vector<3x5xf32> from vector<2x3x5xf32>
  %1 = vector.extract_strided_slice %0 {offsets = [1, 0], sizes = [1, 4], strides = [1, 1]} : vector<3x5xf32> to vector<1x4xf32>
  %2 = vector.shape_cast %1 : vector<1x4xf32> to vector<4xf32>
  %3 = vector.shuffle %2, %2 [0, 2, 0, 2, 0, 2] : vector<4xf32>, vector<4xf32>
  return %3 : vector<6xf32>
}

// -----

// The function has been lowered, so its rows stay shuffles.
// OPS: vector.extract vector.extract vector.extract vector.extract vector.extract
// OPS: vector.extract vector.from_elements
func.func @negative_no_new_transpose(%x: vector<2x3xf32>) -> vector<3x2xf32> {
  %0 = ub.poison : vector<3x2xf32>
  %1 = vector.extract %x[0, 0] : f32 from vector<2x3xf32>
  %2 = vector.insert %1, %0[0, 0] : f32 into vector<3x2xf32>
  %3 = vector.extract %x[0, 1] : f32 from vector<2x3xf32>
  %4 = vector.insert %3, %2[1, 0] : f32 into vector<3x2xf32>
  %5 = vector.extract %x[0, 2] : f32 from vector<2x3xf32>
  %6 = vector.insert %5, %4[2, 0] : f32 into vector<3x2xf32>
  %7 = vector.extract %x[1, 0] : f32 from vector<2x3xf32>
  %8 = vector.insert %7, %6[0, 1] : f32 into vector<3x2xf32>
  %9 = vector.extract %x[1, 1] : f32 from vector<2x3xf32>
  %10 = vector.insert %9, %8[1, 1] : f32 into vector<3x2xf32>
  %11 = vector.extract %x[1, 2] : f32 from vector<2x3xf32>
  %12 = vector.insert %11, %10[2, 1] : f32 into vector<3x2xf32>
  return %12 : vector<3x2xf32>
}

// -----

// Joining the two sums would need a wider vector than there is.
// UNCHANGED
func.func @negative_no_wider_vector(%a: vector<4xf32>, %b: vector<4xf32>) -> (vector<4xf32>, vector<4xf32>) {
  %0 = arith.addf %a, %a : vector<4xf32>
  %1 = arith.addf %b, %b : vector<4xf32>
  return %0, %1 : vector<4xf32>, vector<4xf32>
}

// -----

// The columns of a square share their first shuffles.
// FIRES: transposing-network
// OPS: vector.shuffle vector.shuffle vector.shuffle vector.shuffle
func.func @two_columns(%a: vector<4xf32>, %b: vector<4xf32>, %c: vector<4xf32>, %d: vector<4xf32>) -> (vector<4xf32>, vector<4xf32>) {
  %a0, %a1, %a2, %a3 = vector.to_elements %a : vector<4xf32>
  %b0, %b1, %b2, %b3 = vector.to_elements %b : vector<4xf32>
  %c0, %c1, %c2, %c3 = vector.to_elements %c : vector<4xf32>
  %d0, %d1, %d2, %d3 = vector.to_elements %d : vector<4xf32>
  %0 = vector.from_elements %a0, %b0, %c0, %d0 : vector<4xf32>
  %1 = vector.from_elements %a1, %b1, %c1, %d1 : vector<4xf32>
  return %0, %1 : vector<4xf32>, vector<4xf32>
}

// -----

// The read skips a dim but keeps their order, and so must any new one.
// UNCHANGED
func.func @negative_no_reordering_transfer(%t: tensor<4x3x8xf32>, %i: index, %pad: f32) -> vector<8x4xf32> {
  %0 = vector.transfer_read %t[%i, %i, %i], %pad {permutation_map = affine_map<(a, b, c) -> (a, c)>} : tensor<4x3x8xf32>, vector<4x8xf32>
  %1 = vector.transpose %0, [1, 0] : vector<4x8xf32> to vector<8x4xf32>
  return %1 : vector<8x4xf32>
}

// -----

// The transposes merge although no route leads past the reshapes to the slice.
// OPS: tensor.empty linalg.transpose tensor.collapse_shape tensor.expand_shape tensor.extract_slice
func.func @copies_before_a_slice(%x: tensor<24x8x8x16xf32>) -> tensor<16x16x48xf32> {
  %e0 = tensor.empty() : tensor<8x24x8x16xf32>
  %0 = linalg.transpose ins(%x : tensor<24x8x8x16xf32>) outs(%e0 : tensor<8x24x8x16xf32>) permutation = [1, 0, 2, 3]
  %e1 = tensor.empty() : tensor<24x8x16x8xf32>
  %1 = linalg.transpose ins(%0 : tensor<8x24x8x16xf32>) outs(%e1 : tensor<24x8x16x8xf32>) permutation = [1, 2, 3, 0]
  %2 = tensor.collapse_shape %1 [[0, 1, 2, 3]] : tensor<24x8x16x8xf32> into tensor<24576xf32>
  %3 = tensor.expand_shape %2 [[0, 1, 2]] output_shape [16, 16, 96] : tensor<24576xf32> into tensor<16x16x96xf32>
  %4 = tensor.extract_slice %3[0, 0, 0] [16, 16, 48] [1, 1, 1] : tensor<16x16x96xf32> to tensor<16x16x48xf32>
  return %4 : tensor<16x16x48xf32>
}

// -----

// The sum has a destination of its own, so inserting it would copy as much as the concat does.
// UNCHANGED
func.func @negative_never_costlier(%a: tensor<4x2xi32>, %b: tensor<4x2xi32>, %c: tensor<1x4x1x2xi32>) -> tensor<1x4x2x2xi32> {
  %0 = linalg.sub ins(%a, %a : tensor<4x2xi32>, tensor<4x2xi32>) outs(%b : tensor<4x2xi32>) -> tensor<4x2xi32>
  %1 = tensor.expand_shape %0 [[0, 1], [2, 3]] output_shape [1, 4, 1, 2] : tensor<4x2xi32> into tensor<1x4x1x2xi32>
  %2 = tensor.concat dim(2) %1, %c : (tensor<1x4x1x2xi32>, tensor<1x4x1x2xi32>) -> tensor<1x4x2x2xi32>
  return %2 : tensor<1x4x2x2xi32>
}

// -----

// MLIR cannot lower a shuffle with poison rows, so they get some row.
// OPS: vector.shuffle
// CHECK-NOT: -1
func.func @poison_rows(%x: vector<2x3xi64>) -> vector<4x3xi64> {
  %poison = ub.poison : vector<2x3xi64>
  %0 = vector.shuffle %x, %poison [2, 1, 0] : vector<2x3xi64>, vector<2x3xi64>
  %1 = vector.shuffle %0, %poison [2, 0, 4, 1] : vector<3x3xi64>, vector<2x3xi64>
  return %1 : vector<4x3xi64>
}

// -----
// The route to the result is dearer than the chain, whose links must then be folded.
// OPS: vector.shape_cast vector.transpose vector.bitcast vector.shape_cast
func.func @route_that_does_not_pay(%x: vector<16x2x1xi8>) -> vector<1x4x2x1xf32> {
  %a = vector.shape_cast %x : vector<16x2x1xi8> to vector<2x8x2xi8>
  %b = vector.shape_cast %a : vector<2x8x2xi8> to vector<2x4x4xi8>
  %c = vector.transpose %b, [0, 2, 1] : vector<2x4x4xi8> to vector<2x4x4xi8>
  %d = vector.transpose %c, [1, 2, 0] : vector<2x4x4xi8> to vector<4x4x2xi8>
  %e = vector.transpose %d, [0, 2, 1] : vector<4x4x2xi8> to vector<4x2x4xi8>
  %f = vector.bitcast %e : vector<4x2x4xi8> to vector<4x2x1xf32>
  %g = vector.shape_cast %f : vector<4x2x1xf32> to vector<1x4x2x1xf32>
  return %g : vector<1x4x2x1xf32>
}

// -----
// OPS: arith.extf arith.extf
func.func @rows_joined_only_for_an_op(%x: vector<8xf16>, %y: vector<8xf16>) -> (vector<8xf32>, vector<8xf32>) {
  %none = ub.poison : vector<2x8xf16>
  %a = vector.insert %x, %none [0] : vector<8xf16> into vector<2x8xf16>
  %b = vector.insert %y, %a [1] : vector<8xf16> into vector<2x8xf16>
  %wide = arith.extf %b : vector<2x8xf16> to vector<2x8xf32>
  %first = vector.extract %wide[0] : vector<8xf32> from vector<2x8xf32>
  %second = vector.extract %wide[1] : vector<8xf32> from vector<2x8xf32>
  return %first, %second : vector<8xf32>, vector<8xf32>
}

// -----
// CHECK: arith.constant dense<[2, 4]> : vector<2xi32>
// CHECK-NOT: vector.deinterleave
func.func @one_half_of_a_constant() -> vector<2xi32> {
  %all = arith.constant dense<[1, 2, 3, 4]> : vector<4xi32>
  %even, %odd = vector.deinterleave %all : vector<4xi32> -> vector<2xi32>
  return %odd : vector<2xi32>
}

// -----
// Origins end at the cast, so its operand is spelled.
// OPS: tensor.expand_shape tensor.cast
func.func @pack_before_a_cast(%x: tensor<4xi32>) -> tensor<?x2xi32> {
  %empty = tensor.empty() : tensor<2x2xi32>
  %packed = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %empty : tensor<4xi32> -> tensor<2x2xi32>
  %cast = tensor.cast %packed : tensor<2x2xi32> to tensor<?x2xi32>
  return %cast : tensor<?x2xi32>
}

// -----

// Of two ops, the one that drops lanes comes first.
// OPS: vector.extract_strided_slice vector.transpose
func.func @slice_of_transpose(%x: vector<8x16xf32>) -> vector<2x3xf32> {
  %0 = vector.transpose %x, [1, 0] : vector<8x16xf32> to vector<16x8xf32>
  %1 = vector.extract_strided_slice %0 {offsets = [5, 1], sizes = [2, 3], strides = [1, 1]} : vector<16x8xf32> to vector<2x3xf32>
  return %1 : vector<2x3xf32>
}

// -----

// OPS: vector.shuffle
// CHECK: %b, %a [1, 6]
func.func @slice_of_shuffle(%a: vector<6xf32>, %b: vector<3xf32>) -> vector<2xf32> {
  %0 = vector.shuffle %a, %b [0, 7, 3, 8] : vector<6xf32>, vector<3xf32>
  %1 = vector.extract_strided_slice %0 {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return %1 : vector<2xf32>
}

// -----

// The slice drops the unit dim, so one reshape is enough.
// OPS: tensor.extract_slice tensor.expand_shape
func.func @row_turned_into_column(%x: tensor<40x300xf32>) -> tensor<200x1xf32> {
  %0 = tensor.extract_slice %x[7, 10] [1, 200] [1, 1] : tensor<40x300xf32> to tensor<1x200xf32>
  %empty = tensor.empty() : tensor<200x1xf32>
  %1 = linalg.transpose ins(%0 : tensor<1x200xf32>) outs(%empty : tensor<200x1xf32>) permutation = [1, 0]
  return %1 : tensor<200x1xf32>
}

// -----

// The broadcast keeps the unit dim that its source has.
// OPS: tensor.empty linalg.broadcast
func.func @broadcast_of_unit_dim(%x: tensor<1x50xf32>) -> tensor<1x7x50xf32> {
  %0 = tensor.collapse_shape %x [[0, 1]] : tensor<1x50xf32> into tensor<50xf32>
  %empty = tensor.empty() : tensor<1x7x50xf32>
  %1 = linalg.broadcast ins(%0 : tensor<50xf32>) outs(%empty : tensor<1x7x50xf32>) dimensions = [0, 1]
  return %1 : tensor<1x7x50xf32>
}

// -----

// A concat makes one copy for each input, so it does not replace a broadcast.
// UNCHANGED
func.func @negative_repeats_as_concat(%x: tensor<2x3xf32>) -> tensor<4x3xf32> {
  %empty = tensor.empty() : tensor<2x2x3xf32>
  %0 = linalg.broadcast ins(%x : tensor<2x3xf32>) outs(%empty : tensor<2x2x3xf32>) dimensions = [0]
  %1 = tensor.collapse_shape %0 [[0, 1], [2]] : tensor<2x2x3xf32> into tensor<4x3xf32>
  return %1 : tensor<4x3xf32>
}

// -----

// The rows were taken from the matrix, and now the matrix is built from the rows.
// CHECK-NOT: f32 into
func.func @ladder_used_whole_and_in_rows(%a: vector<4xf32>, %b: vector<4xf32>, %c: vector<4xf32>, %d: vector<4xf32>) -> (vector<4x4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>) {
  %m = ub.poison : vector<4x4xf32>
  %a0 = vector.extract %a[0] : f32 from vector<4xf32>
  %m00 = vector.insert %a0, %m [0, 0] : f32 into vector<4x4xf32>
  %a1 = vector.extract %a[1] : f32 from vector<4xf32>
  %m10 = vector.insert %a1, %m00 [1, 0] : f32 into vector<4x4xf32>
  %a2 = vector.extract %a[2] : f32 from vector<4xf32>
  %m20 = vector.insert %a2, %m10 [2, 0] : f32 into vector<4x4xf32>
  %a3 = vector.extract %a[3] : f32 from vector<4xf32>
  %m30 = vector.insert %a3, %m20 [3, 0] : f32 into vector<4x4xf32>
  %b0 = vector.extract %b[0] : f32 from vector<4xf32>
  %m01 = vector.insert %b0, %m30 [0, 1] : f32 into vector<4x4xf32>
  %b1 = vector.extract %b[1] : f32 from vector<4xf32>
  %m11 = vector.insert %b1, %m01 [1, 1] : f32 into vector<4x4xf32>
  %b2 = vector.extract %b[2] : f32 from vector<4xf32>
  %m21 = vector.insert %b2, %m11 [2, 1] : f32 into vector<4x4xf32>
  %b3 = vector.extract %b[3] : f32 from vector<4xf32>
  %m31 = vector.insert %b3, %m21 [3, 1] : f32 into vector<4x4xf32>
  %c0 = vector.extract %c[0] : f32 from vector<4xf32>
  %m02 = vector.insert %c0, %m31 [0, 2] : f32 into vector<4x4xf32>
  %c1 = vector.extract %c[1] : f32 from vector<4xf32>
  %m12 = vector.insert %c1, %m02 [1, 2] : f32 into vector<4x4xf32>
  %c2 = vector.extract %c[2] : f32 from vector<4xf32>
  %m22 = vector.insert %c2, %m12 [2, 2] : f32 into vector<4x4xf32>
  %c3 = vector.extract %c[3] : f32 from vector<4xf32>
  %m32 = vector.insert %c3, %m22 [3, 2] : f32 into vector<4x4xf32>
  %d0 = vector.extract %d[0] : f32 from vector<4xf32>
  %m03 = vector.insert %d0, %m32 [0, 3] : f32 into vector<4x4xf32>
  %d1 = vector.extract %d[1] : f32 from vector<4xf32>
  %m13 = vector.insert %d1, %m03 [1, 3] : f32 into vector<4x4xf32>
  %d2 = vector.extract %d[2] : f32 from vector<4xf32>
  %m23 = vector.insert %d2, %m13 [2, 3] : f32 into vector<4x4xf32>
  %d3 = vector.extract %d[3] : f32 from vector<4xf32>
  %m33 = vector.insert %d3, %m23 [3, 3] : f32 into vector<4x4xf32>
  %r0 = vector.extract %m33[0] : vector<4xf32> from vector<4x4xf32>
  %r1 = vector.extract %m33[1] : vector<4xf32> from vector<4x4xf32>
  %r2 = vector.extract %m33[2] : vector<4xf32> from vector<4x4xf32>
  %r3 = vector.extract %m33[3] : vector<4xf32> from vector<4x4xf32>
  return %m33, %r0, %r1, %r2, %r3 : vector<4x4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>
}

// -----

// Writing one row of the buffer into %a would give the same value, in another buffer.
// UNCHANGED
func.func @negative_stays_in_its_destination(%a: tensor<8x8xf32>, %buffer: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %0 = tensor.extract_slice %a[0, 0] [7, 8] [1, 1] : tensor<8x8xf32> to tensor<7x8xf32>
  %1 = tensor.insert_slice %0 into %buffer[0, 0] [7, 8] [1, 1] : tensor<7x8xf32> into tensor<8x8xf32>
  return %1 : tensor<8x8xf32>
}

// -----

// A concat would be shorter, but would leave the buffer.
// SILENT: concat-blocks
// CHECK: into %buffer
func.func @negative_covered_destination(%a: tensor<2xf32>, %b: tensor<3xf32>, %buffer: tensor<5xf32>) -> tensor<5xf32> {
  %0 = tensor.insert_slice %b into %buffer[0] [3] [1] : tensor<3xf32> into tensor<5xf32>
  %1 = tensor.insert_slice %a into %0[0] [2] [1] : tensor<2xf32> into tensor<5xf32>
  %2 = tensor.insert_slice %b into %1[2] [3] [1] : tensor<3xf32> into tensor<5xf32>
  return %2 : tensor<5xf32>
}

// -----

// A window slides over a queue, so only its last entries are joined.
// OPS: tensor.extract_slice tensor.concat
func.func @sliding_window(%queue: tensor<4x50xf32>, %a: tensor<1x50xf32>, %b: tensor<1x50xf32>) -> tensor<4x50xf32> {
  %0 = tensor.extract_slice %queue[1, 0] [3, 50] [1, 1] : tensor<4x50xf32> to tensor<3x50xf32>
  %1 = tensor.concat dim(0) %0, %a : (tensor<3x50xf32>, tensor<1x50xf32>) -> tensor<4x50xf32>
  %2 = tensor.extract_slice %1[1, 0] [3, 50] [1, 1] : tensor<4x50xf32> to tensor<3x50xf32>
  %3 = tensor.concat dim(0) %2, %b : (tensor<3x50xf32>, tensor<1x50xf32>) -> tensor<4x50xf32>
  return %3 : tensor<4x50xf32>
}
