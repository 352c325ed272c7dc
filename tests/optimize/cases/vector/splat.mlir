// OPTIONS: --target ops --disable origins

// FIRES: broadcast-to-same-type
// OPS:
func.func @broadcast_to_same_type(%a: vector<3xi32>) -> vector<3xi32> {
  %0 = vector.broadcast %a : vector<3xi32> to vector<3xi32>
  return %0 : vector<3xi32>
}

// -----

// SILENT: broadcast-to-same-type
// UNCHANGED
func.func @negative_broadcast_to_same_type_scalar_to_rank_zero(%x: i32) -> vector<i32> {
  %0 = vector.broadcast %x : i32 to vector<i32>
  return %0 : vector<i32>
}

// -----

// FIRES: broadcast-of-broadcast
// OPS: vector.broadcast
func.func @broadcast_of_broadcast(%a: vector<3x1xi32>) -> vector<2x3x4xi32> {
  %0 = vector.broadcast %a : vector<3x1xi32> to vector<3x4xi32>
  %1 = vector.broadcast %0 : vector<3x4xi32> to vector<2x3x4xi32>
  return %1 : vector<2x3x4xi32>
}

// -----

// SILENT: broadcast-of-broadcast
// UNCHANGED
func.func @negative_broadcast_of_broadcast_transpose_between(%a: vector<3xi32>) -> vector<2x3x4xi32> {
  %0 = vector.broadcast %a : vector<3xi32> to vector<4x3xi32>
  %1 = vector.transpose %0, [1, 0] : vector<4x3xi32> to vector<3x4xi32>
  %2 = vector.broadcast %1 : vector<3x4xi32> to vector<2x3x4xi32>
  return %2 : vector<2x3x4xi32>
}

// -----

// FIRES: broadcast-of-shape-cast
// OPS: vector.broadcast
func.func @broadcast_of_shape_cast(%a: vector<3xi32>) -> vector<3x3xi32> {
  %0 = vector.shape_cast %a : vector<3xi32> to vector<1x3xi32>
  %1 = vector.broadcast %0 : vector<1x3xi32> to vector<3x3xi32>
  return %1 : vector<3x3xi32>
}

// -----

// SILENT: broadcast-of-shape-cast
// UNCHANGED
func.func @negative_broadcast_of_shape_cast_trailing_one(%a: vector<3xi32>) -> vector<3x3xi32> {
  %0 = vector.shape_cast %a : vector<3xi32> to vector<3x1xi32>
  %1 = vector.broadcast %0 : vector<3x1xi32> to vector<3x3xi32>
  return %1 : vector<3x3xi32>
}

// -----

// FIRES: broadcast-as-shape-cast
// OPS: vector.shape_cast
func.func @broadcast_as_shape_cast(%a: vector<6xi32>) -> vector<2x3xi32> {
  %0 = vector.broadcast %a : vector<6xi32> to vector<1x6xi32>
  %1 = vector.shape_cast %0 : vector<1x6xi32> to vector<2x3xi32>
  return %1 : vector<2x3xi32>
}

// -----

// SILENT: broadcast-as-shape-cast
// UNCHANGED
func.func @negative_broadcast_as_shape_cast_repeated(%a: vector<6xi32>) -> vector<12xi32> {
  %0 = vector.broadcast %a : vector<6xi32> to vector<2x6xi32>
  %1 = vector.shape_cast %0 : vector<2x6xi32> to vector<12xi32>
  return %1 : vector<12xi32>
}

// -----

// SILENT: broadcast-as-shape-cast
// UNCHANGED
func.func @negative_broadcast_as_shape_cast_scalable_one(%a: vector<6xi32>) -> vector<[1]x6xi32> {
  %0 = vector.broadcast %a : vector<6xi32> to vector<[1]x6xi32>
  return %0 : vector<[1]x6xi32>
}

// -----

// FIRES: shuffle-of-splats
// OPS: vector.broadcast
func.func @shuffle_of_splats(%x: i32) -> vector<4xi32> {
  %0 = vector.broadcast %x : i32 to vector<2xi32>
  %1 = vector.broadcast %x : i32 to vector<3xi32>
  %2 = vector.shuffle %0, %1 [4, 0, 1, 2] : vector<2xi32>, vector<3xi32>
  return %2 : vector<4xi32>
}

// -----

// SILENT: shuffle-of-splats
func.func @negative_shuffle_of_splats_two_scalars(%x: i32, %y: i32) -> vector<4xi32> {
  %0 = vector.broadcast %x : i32 to vector<2xi32>
  %1 = vector.broadcast %y : i32 to vector<3xi32>
  %2 = vector.shuffle %0, %1 [4, 0, 1, 2] : vector<2xi32>, vector<3xi32>
  return %2 : vector<4xi32>
}

// -----

// FIRES: partial-shuffle-of-splats
// OPS: vector.broadcast
func.func @partial_shuffle_of_splats(%x: i32) -> vector<4xi32> {
  %0 = vector.broadcast %x : i32 to vector<2xi32>
  %1 = vector.broadcast %x : i32 to vector<3xi32>
  %2 = vector.shuffle %0, %1 [4, -1, 1, 2] : vector<2xi32>, vector<3xi32>
  return %2 : vector<4xi32>
}

// -----

// SILENT: partial-shuffle-of-splats
func.func @negative_partial_shuffle_of_splats_of_rows(%a: vector<2xi32>) -> vector<3xi32> {
  %0 = vector.broadcast %a : vector<2xi32> to vector<2xi32>
  %1 = vector.broadcast %a : vector<2xi32> to vector<2xi32>
  %2 = vector.shuffle %0, %1 [1, -1, 2] : vector<2xi32>, vector<2xi32>
  return %2 : vector<3xi32>
}

// -----

// FIRES: insert-into-same-splat
// OPS: vector.broadcast
func.func @insert_into_same_splat(%x: i32) -> vector<2x3xi32> {
  %0 = vector.broadcast %x : i32 to vector<2x3xi32>
  %1 = vector.insert %x, %0[1, 2] : i32 into vector<2x3xi32>
  return %1 : vector<2x3xi32>
}

// -----

// FIRES: insert-into-same-splat
// OPS: vector.broadcast
func.func @insert_into_same_splat_slice(%x: i32) -> vector<2x3xi32> {
  %0 = vector.broadcast %x : i32 to vector<2xi32>
  %1 = vector.broadcast %x : i32 to vector<2x3xi32>
  %2 = vector.insert_strided_slice %0, %1 {offsets = [1, 1], strides = [1]} : vector<2xi32> into vector<2x3xi32>
  return %2 : vector<2x3xi32>
}

// -----

// SILENT: insert-into-same-splat
// UNCHANGED
func.func @negative_insert_into_same_splat_other_scalar(%x: i32, %y: i32) -> vector<2x3xi32> {
  %0 = vector.broadcast %x : i32 to vector<2x3xi32>
  %1 = vector.insert %y, %0[1, 2] : i32 into vector<2x3xi32>
  return %1 : vector<2x3xi32>
}

// -----

// FIRES: dynamic-insert-into-same-splat
// OPS: vector.broadcast
func.func @dynamic_insert_into_same_splat(%x: i32, %i: index) -> vector<2x3xi32> {
  %0 = vector.broadcast %x : i32 to vector<3xi32>
  %1 = vector.broadcast %x : i32 to vector<2x3xi32>
  %2 = vector.insert %0, %1[%i] : vector<3xi32> into vector<2x3xi32>
  return %2 : vector<2x3xi32>
}

// -----

// SILENT: dynamic-insert-into-same-splat
// UNCHANGED
func.func @negative_dynamic_insert_into_same_splat_other_scalar(%x: i32, %y: i32, %i: index) -> vector<2x3xi32> {
  %0 = vector.broadcast %y : i32 to vector<3xi32>
  %1 = vector.broadcast %x : i32 to vector<2x3xi32>
  %2 = vector.insert %0, %1[%i] : vector<3xi32> into vector<2x3xi32>
  return %2 : vector<2x3xi32>
}

// -----

// FIRES: from-elements-as-splat
// OPS: vector.broadcast
func.func @from_elements_as_splat(%x: i32) -> vector<3xi32> {
  %0 = vector.from_elements %x, %x, %x : vector<3xi32>
  return %0 : vector<3xi32>
}

// -----

// SILENT: from-elements-as-splat
func.func @negative_from_elements_as_splat_last_differs(%x: i32, %y: i32) -> vector<3xi32> {
  %0 = vector.from_elements %x, %x, %y : vector<3xi32>
  return %0 : vector<3xi32>
}

// -----

// FIRES: broadcast-of-only-element
// OPS: vector.broadcast
func.func @broadcast_of_only_element(%x: vector<1xf32>) -> vector<2x3xf32> {
  %0 = vector.extract %x[0] : f32 from vector<1xf32>
  %1 = vector.broadcast %0 : f32 to vector<2x3xf32>
  return %1 : vector<2x3xf32>
}

// -----

// SILENT: broadcast-of-only-element
// UNCHANGED
func.func @negative_one_element_of_several(%x: vector<3xf32>) -> vector<2x3xf32> {
  %0 = vector.extract %x[0] : f32 from vector<3xf32>
  %1 = vector.broadcast %0 : f32 to vector<2x3xf32>
  return %1 : vector<2x3xf32>
}
