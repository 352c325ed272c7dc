// OPTIONS: --target generic

// A lane is repeated without leaving its register.
// FIRES: row-then-shuffle
// OPS: vector.extract vector.broadcast vector.extract vector.broadcast
func.func @lane_of_a_row_repeated(%x: vector<3x4xf32>) -> (vector<4xf32>, vector<4xf32>) {
  %0 = vector.extract %x[1, 2] : f32 from vector<3x4xf32>
  %1 = vector.broadcast %0 : f32 to vector<4xf32>
  %2 = vector.extract %x[1, 3] : f32 from vector<3x4xf32>
  %3 = vector.broadcast %2 : f32 to vector<4xf32>
  return %1, %3 : vector<4xf32>, vector<4xf32>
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
