// Both operands change layout, meet in a product, and the result changes back.
func.func @scale(%a: vector<4x6xf32>, %b: vector<24xf32>) -> vector<4x6xf32> {
  %0 = vector.shape_cast %a : vector<4x6xf32> to vector<2x3x4xf32>
  %1 = vector.transpose %0, [2, 0, 1] : vector<2x3x4xf32> to vector<4x2x3xf32>
  %2 = vector.shape_cast %b : vector<24xf32> to vector<6x4xf32>
  %3 = vector.transpose %2, [1, 0] : vector<6x4xf32> to vector<4x6xf32>
  %4 = vector.shape_cast %3 : vector<4x6xf32> to vector<4x2x3xf32>
  %5 = arith.mulf %1, %4 : vector<4x2x3xf32>
  %6 = vector.transpose %5, [1, 2, 0] : vector<4x2x3xf32> to vector<2x3x4xf32>
  %7 = vector.shape_cast %6 : vector<2x3x4xf32> to vector<4x6xf32>
  return %7 : vector<4x6xf32>
}
