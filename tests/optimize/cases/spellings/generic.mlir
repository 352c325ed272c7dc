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
