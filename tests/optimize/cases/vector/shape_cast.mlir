// OPTIONS: --target ops --disable origins

// FIRES: shape-cast-to-same-type
// OPS:
func.func @shape_cast_to_same_type(%a: vector<2x3xi32>) -> vector<2x3xi32> {
  %0 = vector.shape_cast %a : vector<2x3xi32> to vector<2x3xi32>
  return %0 : vector<2x3xi32>
}

// -----

// SILENT: shape-cast-to-same-type
// UNCHANGED
func.func @negative_shape_cast_to_same_type_other_shape(%a: vector<2x3xi32>) -> vector<3x2xi32> {
  %0 = vector.shape_cast %a : vector<2x3xi32> to vector<3x2xi32>
  return %0 : vector<3x2xi32>
}

// -----

// FIRES: shape-cast-of-shape-cast
// OPS: vector.shape_cast
func.func @shape_cast_of_shape_cast(%a: vector<2x6xi32>) -> vector<3x4xi32> {
  %0 = vector.shape_cast %a : vector<2x6xi32> to vector<12xi32>
  %1 = vector.shape_cast %0 : vector<12xi32> to vector<3x4xi32>
  return %1 : vector<3x4xi32>
}

// -----

// FIRES: shape-cast-of-shape-cast
// OPS:
func.func @shape_cast_of_shape_cast_and_back(%a: vector<2x[6]xi32>) -> vector<2x[6]xi32> {
  %0 = vector.shape_cast %a : vector<2x[6]xi32> to vector<[12]xi32>
  %1 = vector.shape_cast %0 : vector<[12]xi32> to vector<2x[6]xi32>
  return %1 : vector<2x[6]xi32>
}

// -----

// SILENT: shape-cast-of-shape-cast
// UNCHANGED
func.func @negative_shape_cast_of_shape_cast_transpose_between(%a: vector<12xi32>) -> vector<3x4xi32> {
  %0 = vector.shape_cast %a : vector<12xi32> to vector<2x6xi32>
  %1 = vector.transpose %0, [1, 0] : vector<2x6xi32> to vector<6x2xi32>
  %2 = vector.shape_cast %1 : vector<6x2xi32> to vector<3x4xi32>
  return %2 : vector<3x4xi32>
}

// -----

// FIRES: shape-cast-of-extract
// OPS: vector.extract
// CHECK: [%i, 0]
func.func @shape_cast_of_extract(%a: vector<4x1x1x3xi32>, %i: index) -> vector<1x3xi32> {
  %0 = vector.extract %a[%i] : vector<1x1x3xi32> from vector<4x1x1x3xi32>
  %1 = vector.shape_cast %0 : vector<1x1x3xi32> to vector<1x3xi32>
  return %1 : vector<1x3xi32>
}

// -----

// SILENT: shape-cast-of-extract
// UNCHANGED
func.func @negative_shape_cast_of_extract_inner_one(%a: vector<4x3x1xi32>, %i: index) -> vector<3xi32> {
  %0 = vector.extract %a[%i] : vector<3x1xi32> from vector<4x3x1xi32>
  %1 = vector.shape_cast %0 : vector<3x1xi32> to vector<3xi32>
  return %1 : vector<3xi32>
}

// -----

// FIRES: shape-cast-of-broadcast
// OPS: vector.broadcast
func.func @shape_cast_of_broadcast(%a: vector<3xi32>) -> vector<2x2x3xi32> {
  %0 = vector.broadcast %a : vector<3xi32> to vector<4x3xi32>
  %1 = vector.shape_cast %0 : vector<4x3xi32> to vector<2x2x3xi32>
  return %1 : vector<2x2x3xi32>
}

// -----

// FIRES: shape-cast-of-broadcast
// OPS: vector.broadcast
func.func @shape_cast_of_broadcast_scalar(%x: i32) -> vector<12xi32> {
  %0 = vector.broadcast %x : i32 to vector<4x3xi32>
  %1 = vector.shape_cast %0 : vector<4x3xi32> to vector<12xi32>
  return %1 : vector<12xi32>
}

// -----

// SILENT: shape-cast-of-broadcast
// UNCHANGED
func.func @negative_shape_cast_of_broadcast_stretched(%a: vector<2x1xi32>) -> vector<2x2x1xi32> {
  %0 = vector.broadcast %a : vector<2x1xi32> to vector<2x2xi32>
  %1 = vector.shape_cast %0 : vector<2x2xi32> to vector<2x2x1xi32>
  return %1 : vector<2x2x1xi32>
}

// -----

// FIRES: shape-cast-of-from-elements
// OPS: vector.from_elements
func.func @shape_cast_of_from_elements(%x: i32, %y: i32, %z: i32) -> vector<2x2xi32> {
  %0 = vector.from_elements %x, %y, %z, %y : vector<4xi32>
  %1 = vector.shape_cast %0 : vector<4xi32> to vector<2x2xi32>
  return %1 : vector<2x2xi32>
}

// -----

// SILENT: shape-cast-of-from-elements
func.func @negative_shape_cast_of_from_elements_shuffled(%x: i32, %y: i32, %a: vector<2xi32>) -> vector<2x2xi32> {
  %0 = vector.from_elements %x, %y : vector<2xi32>
  %1 = vector.shuffle %0, %a [1, 2, 0, 3] : vector<2xi32>, vector<2xi32>
  %2 = vector.shape_cast %1 : vector<4xi32> to vector<2x2xi32>
  return %2 : vector<2x2xi32>
}
