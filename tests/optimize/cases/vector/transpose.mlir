// OPTIONS: --target ops --disable origins

// FIRES: transpose-in-place
// OPS:
func.func @transpose_in_place(%a: vector<1x3x1xi32>) -> vector<1x3x1xi32> {
  %0 = vector.transpose %a, [2, 1, 0] : vector<1x3x1xi32> to vector<1x3x1xi32>
  return %0 : vector<1x3x1xi32>
}

// -----

// SILENT: transpose-in-place
// UNCHANGED
func.func @negative_transpose_in_place_square(%a: vector<3x3xi32>) -> vector<3x3xi32> {
  %0 = vector.transpose %a, [1, 0] : vector<3x3xi32> to vector<3x3xi32>
  return %0 : vector<3x3xi32>
}

// -----

// FIRES: transpose-of-transpose
// OPS: vector.transpose
// CHECK: [1, 2, 0]
func.func @transpose_of_transpose(%a: vector<2x3x4xi32>) -> vector<3x4x2xi32> {
  %0 = vector.transpose %a, [1, 0, 2] : vector<2x3x4xi32> to vector<3x2x4xi32>
  %1 = vector.transpose %0, [0, 2, 1] : vector<3x2x4xi32> to vector<3x4x2xi32>
  return %1 : vector<3x4x2xi32>
}

// -----

// FIRES: transpose-of-transpose
// OPS:
func.func @transpose_of_transpose_and_back(%a: vector<2x3x4xi32>) -> vector<2x3x4xi32> {
  %0 = vector.transpose %a, [1, 2, 0] : vector<2x3x4xi32> to vector<3x4x2xi32>
  %1 = vector.transpose %0, [2, 0, 1] : vector<3x4x2xi32> to vector<2x3x4xi32>
  return %1 : vector<2x3x4xi32>
}

// -----

// SILENT: transpose-of-transpose
// UNCHANGED
func.func @negative_transpose_of_transpose_reshape_between(%a: vector<2x6xi32>) -> vector<4x3xi32> {
  %0 = vector.transpose %a, [1, 0] : vector<2x6xi32> to vector<6x2xi32>
  %1 = vector.shape_cast %0 : vector<6x2xi32> to vector<3x4xi32>
  %2 = vector.transpose %1, [1, 0] : vector<3x4xi32> to vector<4x3xi32>
  return %2 : vector<4x3xi32>
}

// -----

// FIRES: transpose-as-shape-cast
// OPS: vector.shape_cast
func.func @transpose_as_shape_cast(%a: vector<2x1x3xi32>) -> vector<6xi32> {
  %0 = vector.transpose %a, [1, 0, 2] : vector<2x1x3xi32> to vector<1x2x3xi32>
  %1 = vector.shape_cast %0 : vector<1x2x3xi32> to vector<6xi32>
  return %1 : vector<6xi32>
}

// -----

// SILENT: transpose-as-shape-cast
// UNCHANGED
func.func @negative_transpose_as_shape_cast_reordered(%a: vector<2x1x3xi32>) -> vector<6xi32> {
  %0 = vector.transpose %a, [2, 1, 0] : vector<2x1x3xi32> to vector<3x1x2xi32>
  %1 = vector.shape_cast %0 : vector<3x1x2xi32> to vector<6xi32>
  return %1 : vector<6xi32>
}

// -----

// SILENT: transpose-as-shape-cast
// UNCHANGED
func.func @negative_transpose_as_shape_cast_scalable_one(%a: vector<3x[1]xi32>) -> vector<[3]xi32> {
  %0 = vector.transpose %a, [1, 0] : vector<3x[1]xi32> to vector<[1]x3xi32>
  %1 = vector.shape_cast %0 : vector<[1]x3xi32> to vector<[3]xi32>
  return %1 : vector<[3]xi32>
}

// -----

// FIRES: transpose-of-shape-cast
// OPS: vector.shape_cast
func.func @transpose_of_shape_cast(%a: vector<6xi32>) -> vector<1x2x3xi32> {
  %0 = vector.shape_cast %a : vector<6xi32> to vector<2x1x3xi32>
  %1 = vector.transpose %0, [1, 0, 2] : vector<2x1x3xi32> to vector<1x2x3xi32>
  return %1 : vector<1x2x3xi32>
}

// -----

// SILENT: transpose-of-shape-cast
// UNCHANGED
func.func @negative_transpose_of_shape_cast_square(%a: vector<3x1x3xi32>) -> vector<3x3xi32> {
  %0 = vector.shape_cast %a : vector<3x1x3xi32> to vector<3x3xi32>
  %1 = vector.transpose %0, [1, 0] : vector<3x3xi32> to vector<3x3xi32>
  return %1 : vector<3x3xi32>
}

// -----

// FIRES: transpose-of-broadcast
// OPS: vector.broadcast
func.func @transpose_of_broadcast(%a: vector<4xi32>) -> vector<3x2x4xi32> {
  %0 = vector.broadcast %a : vector<4xi32> to vector<2x3x4xi32>
  %1 = vector.transpose %0, [1, 0, 2] : vector<2x3x4xi32> to vector<3x2x4xi32>
  return %1 : vector<3x2x4xi32>
}

// -----

// SILENT: transpose-of-broadcast
// UNCHANGED
func.func @negative_transpose_of_broadcast_own_dim_moves(%a: vector<4xi32>) -> vector<4x3x4xi32> {
  %0 = vector.broadcast %a : vector<4xi32> to vector<4x3x4xi32>
  %1 = vector.transpose %0, [2, 1, 0] : vector<4x3x4xi32> to vector<4x3x4xi32>
  return %1 : vector<4x3x4xi32>
}

// -----

// FIRES: transpose-of-from-elements
// OPS: vector.from_elements
// CHECK: %x, %z, %y, %x, %z, %x
func.func @transpose_of_from_elements(%x: i32, %y: i32, %z: i32) -> vector<3x2xi32> {
  %0 = vector.from_elements %x, %y, %z, %z, %x, %x : vector<2x3xi32>
  %1 = vector.transpose %0, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  return %1 : vector<3x2xi32>
}

// -----

// SILENT: transpose-of-from-elements
// UNCHANGED
func.func @negative_transpose_of_from_elements_inserted_into(%x: i32, %a: vector<2x3xi32>) -> vector<3x2xi32> {
  %0 = vector.insert %x, %a[0, 1] : i32 into vector<2x3xi32>
  %1 = vector.transpose %0, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  return %1 : vector<3x2xi32>
}
