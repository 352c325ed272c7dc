// OPTIONS: --target ops --disable origins

// FIRES: insert-everything
// OPS: vector.shape_cast
func.func @insert_everything(%a: vector<6xi32>, %b: vector<1x6xi32>) -> vector<2x3xi32> {
  %0 = vector.insert %a, %b[0] : vector<6xi32> into vector<1x6xi32>
  %1 = vector.shape_cast %0 : vector<1x6xi32> to vector<2x3xi32>
  return %1 : vector<2x3xi32>
}

// -----

// FIRES: insert-everything
// OPS: vector.broadcast
func.func @insert_everything_scalar(%x: i32, %a: vector<1x1xi32>) -> vector<2x3xi32> {
  %0 = vector.insert %x, %a[0, 0] : i32 into vector<1x1xi32>
  %1 = vector.broadcast %0 : vector<1x1xi32> to vector<2x3xi32>
  return %1 : vector<2x3xi32>
}

// -----

// SILENT: insert-everything
// UNCHANGED
func.func @negative_insert_everything_scalable_one(%a: vector<3xi32>, %b: vector<[1]x3xi32>) -> vector<[1]x3xi32> {
  %0 = vector.insert %a, %b[0] : vector<3xi32> into vector<[1]x3xi32>
  return %0 : vector<[1]x3xi32>
}

// -----

// FIRES: dynamic-insert-everything
// OPS: vector.broadcast
func.func @dynamic_insert_everything(%x: i32, %a: vector<1xi32>, %i: index) -> vector<1xi32> {
  %0 = vector.insert %x, %a[%i] : i32 into vector<1xi32>
  return %0 : vector<1xi32>
}

// -----

// SILENT: dynamic-insert-everything
// UNCHANGED
func.func @negative_dynamic_insert_everything_two_lanes(%x: i32, %a: vector<2xi32>, %i: index) -> vector<2xi32> {
  %0 = vector.insert %x, %a[%i] : i32 into vector<2xi32>
  return %0 : vector<2xi32>
}

// -----

// FIRES: insert-over-insert
// OPS: vector.insert
func.func @insert_over_insert(%x: i32, %a: vector<3xi32>, %b: vector<2x3xi32>) -> vector<2x3xi32> {
  %0 = vector.insert %x, %b[1, 2] : i32 into vector<2x3xi32>
  %1 = vector.insert %a, %0[1] : vector<3xi32> into vector<2x3xi32>
  return %1 : vector<2x3xi32>
}

// -----

// FIRES: insert-over-insert
// OPS: vector.insert
func.func @insert_over_insert_dynamic(%x: i32, %y: i32, %i: index, %a: vector<3xi32>) -> vector<3xi32> {
  %0 = vector.insert %x, %a[%i] : i32 into vector<3xi32>
  %1 = vector.insert %y, %0[%i] : i32 into vector<3xi32>
  return %1 : vector<3xi32>
}

// -----

// SILENT: insert-over-insert
// UNCHANGED
func.func @negative_insert_over_insert_smaller(%x: i32, %a: vector<3xi32>, %b: vector<2x3xi32>) -> vector<2x3xi32> {
  %0 = vector.insert %a, %b[1] : vector<3xi32> into vector<2x3xi32>
  %1 = vector.insert %x, %0[1, 2] : i32 into vector<2x3xi32>
  return %1 : vector<2x3xi32>
}

// -----

// FIRES: insert-of-extract
// OPS:
func.func @insert_of_extract(%a: vector<2x3xi32>) -> vector<2x3xi32> {
  %0 = vector.extract %a[1] : vector<3xi32> from vector<2x3xi32>
  %1 = vector.insert %0, %a[1] : vector<3xi32> into vector<2x3xi32>
  return %1 : vector<2x3xi32>
}

// -----

// SILENT: insert-of-extract
func.func @negative_insert_of_extract_other_row(%a: vector<2x3xi32>) -> vector<2x3xi32> {
  %0 = vector.extract %a[0] : vector<3xi32> from vector<2x3xi32>
  %1 = vector.insert %0, %a[1] : vector<3xi32> into vector<2x3xi32>
  return %1 : vector<2x3xi32>
}

// -----

// FIRES: dynamic-insert-of-extract
// OPS:
func.func @dynamic_insert_of_extract(%i: index, %a: vector<2x3xi32>) -> vector<2x3xi32> {
  %0 = vector.extract %a[%i] : vector<3xi32> from vector<2x3xi32>
  %1 = vector.insert %0, %a[%i] : vector<3xi32> into vector<2x3xi32>
  return %1 : vector<2x3xi32>
}

// -----

// SILENT: dynamic-insert-of-extract
// UNCHANGED
func.func @negative_dynamic_insert_of_extract_other_row(%i: index, %a: vector<2x3xi32>, %j: index) -> vector<2x3xi32> {
  %0 = vector.extract %a[%i] : vector<3xi32> from vector<2x3xi32>
  %1 = vector.insert %0, %a[%j] : vector<3xi32> into vector<2x3xi32>
  return %1 : vector<2x3xi32>
}

// -----

// FIRES: insert-poison
// OPS:
func.func @insert_poison(%a: vector<2x3xi32>) -> vector<2x3xi32> {
  %0 = ub.poison : vector<3xi32>
  %1 = vector.insert %0, %a[1] : vector<3xi32> into vector<2x3xi32>
  return %1 : vector<2x3xi32>
}

// -----

// SILENT: insert-poison
// UNCHANGED
func.func @negative_insert_poison_into_poison(%a: vector<3xi32>) -> vector<2x3xi32> {
  %0 = ub.poison : vector<2x3xi32>
  %1 = vector.insert %a, %0[1] : vector<3xi32> into vector<2x3xi32>
  return %1 : vector<2x3xi32>
}

// -----

// FIRES: inserts-as-from-elements
func.func @inserts_as_from_elements(%x: i32, %y: i32, %z: i32, %a: vector<3xi32>) -> vector<3xi32> {
  %0 = vector.insert %z, %a[1] : i32 into vector<3xi32>
  %1 = vector.insert %x, %0[0] : i32 into vector<3xi32>
  %2 = vector.insert %z, %1[2] : i32 into vector<3xi32>
  %3 = vector.insert %y, %2[1] : i32 into vector<3xi32>
  return %3 : vector<3xi32>
}

// -----

// SILENT: inserts-as-from-elements
// UNCHANGED
func.func @negative_inserts_as_from_elements_lane_left(%x: i32, %y: i32, %a: vector<3xi32>) -> vector<3xi32> {
  %0 = vector.insert %x, %a[0] : i32 into vector<3xi32>
  %1 = vector.insert %y, %0[2] : i32 into vector<3xi32>
  return %1 : vector<3xi32>
}
