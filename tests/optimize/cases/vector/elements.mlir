// OPTIONS: --target ops --disable origins

// FIRES: to-elements-of-from-elements
// OPS:
// CHECK: return %z, %y, %x
func.func @to_elements_of_from_elements(%x: i32, %y: i32, %z: i32) -> (i32, i32, i32) {
  %0 = vector.from_elements %x, %y, %z : vector<3xi32>
  %1:3 = vector.to_elements %0 : vector<3xi32>
  return %1#2, %1#1, %1#0 : i32, i32, i32
}

// -----

// SILENT: to-elements-of-from-elements
func.func @negative_to_elements_of_from_elements_shuffled(%x: i32, %y: i32, %a: vector<2xi32>) -> (i32, i32) {
  %0 = vector.from_elements %x, %y : vector<2xi32>
  %1 = vector.shuffle %0, %a [1, 2] : vector<2xi32>, vector<2xi32>
  %2:2 = vector.to_elements %1 : vector<2xi32>
  return %2#0, %2#1 : i32, i32
}

// -----

// FIRES: to-elements-of-shape-cast
// OPS: vector.to_elements
func.func @to_elements_of_shape_cast(%a: vector<2x2xi32>) -> (i32, i32, i32, i32) {
  %0 = vector.shape_cast %a : vector<2x2xi32> to vector<4xi32>
  %1:4 = vector.to_elements %0 : vector<4xi32>
  return %1#0, %1#1, %1#2, %1#3 : i32, i32, i32, i32
}

// -----

// SILENT: to-elements-of-shape-cast
func.func @negative_to_elements_of_shape_cast_transpose(%a: vector<2x2xi32>) -> (i32, i32, i32, i32) {
  %0 = vector.transpose %a, [1, 0] : vector<2x2xi32> to vector<2x2xi32>
  %1:4 = vector.to_elements %0 : vector<2x2xi32>
  return %1#0, %1#1, %1#2, %1#3 : i32, i32, i32, i32
}

// -----

// FIRES: to-elements-of-broadcast
// OPS: vector.to_elements
func.func @to_elements_of_broadcast(%a: vector<2x1xi32>) -> (i32, i32, i32, i32) {
  %0 = vector.broadcast %a : vector<2x1xi32> to vector<2x2xi32>
  %1:4 = vector.to_elements %0 : vector<2x2xi32>
  return %1#0, %1#1, %1#2, %1#3 : i32, i32, i32, i32
}

// -----

// FIRES: to-elements-of-broadcast
// OPS:
func.func @to_elements_of_broadcast_scalar(%x: i32) -> (i32, i32) {
  %0 = vector.broadcast %x : i32 to vector<2xi32>
  %1:2 = vector.to_elements %0 : vector<2xi32>
  return %1#0, %1#1 : i32, i32
}

// -----

// SILENT: to-elements-of-broadcast
func.func @negative_to_elements_of_broadcast_transpose_between(%a: vector<2xi32>) -> (i32, i32, i32, i32) {
  %0 = vector.broadcast %a : vector<2xi32> to vector<2x2xi32>
  %1 = vector.transpose %0, [1, 0] : vector<2x2xi32> to vector<2x2xi32>
  %2:4 = vector.to_elements %1 : vector<2x2xi32>
  return %2#0, %2#1, %2#2, %2#3 : i32, i32, i32, i32
}

// -----

// FIRES: from-elements-of-block
// OPS: vector.extract
func.func @from_elements_of_block(%a: vector<2x3xi32>) -> vector<3xi32> {
  %0 = vector.extract %a[1, 0] : i32 from vector<2x3xi32>
  %1 = vector.extract %a[1, 1] : i32 from vector<2x3xi32>
  %2 = vector.extract %a[1, 2] : i32 from vector<2x3xi32>
  %3 = vector.from_elements %0, %1, %2 : vector<3xi32>
  return %3 : vector<3xi32>
}

// -----

// FIRES: from-elements-of-block
// OPS:
func.func @from_elements_of_block_whole(%a: vector<2x3xi32>) -> vector<2x3xi32> {
  %0:6 = vector.to_elements %a : vector<2x3xi32>
  %1 = vector.from_elements %0#0, %0#1, %0#2, %0#3, %0#4, %0#5 : vector<2x3xi32>
  return %1 : vector<2x3xi32>
}

// -----

// SILENT: from-elements-of-block
func.func @negative_from_elements_of_block_across_rows(%a: vector<2x3xi32>) -> vector<3xi32> {
  %0:6 = vector.to_elements %a : vector<2x3xi32>
  %1 = vector.from_elements %0#1, %0#2, %0#3 : vector<3xi32>
  return %1 : vector<3xi32>
}

// -----

// SILENT: from-elements-of-block
func.func @negative_from_elements_of_block_dynamic(%i: index, %a: vector<2x3xi32>) -> vector<3xi32> {
  %0 = vector.extract %a[%i, 0] : i32 from vector<2x3xi32>
  %1 = vector.extract %a[%i, 1] : i32 from vector<2x3xi32>
  %2 = vector.extract %a[%i, 2] : i32 from vector<2x3xi32>
  %3 = vector.from_elements %0, %1, %2 : vector<3xi32>
  return %3 : vector<3xi32>
}
