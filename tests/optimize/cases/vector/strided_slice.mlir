// OPTIONS: --target ops --disable origins

// FIRES: slice-everything
// OPS:
func.func @slice_everything(%a: vector<2x3xi32>) -> vector<2x3xi32> {
  %0 = vector.extract_strided_slice %a {offsets = [0], sizes = [2], strides = [1]} : vector<2x3xi32> to vector<2x3xi32>
  return %0 : vector<2x3xi32>
}

// -----

// FIRES: slice-everything
// OPS:
func.func @slice_everything_inserted(%a: vector<2x3xi32>, %b: vector<2x3xi32>) -> vector<2x3xi32> {
  %0 = vector.insert_strided_slice %a, %b {offsets = [0, 0], strides = [1, 1]} : vector<2x3xi32> into vector<2x3xi32>
  return %0 : vector<2x3xi32>
}

// -----

// SILENT: slice-everything
// UNCHANGED
func.func @negative_slice_everything_part(%a: vector<3x3xi32>) -> vector<2x3xi32> {
  %0 = vector.extract_strided_slice %a {offsets = [0], sizes = [2], strides = [1]} : vector<3x3xi32> to vector<2x3xi32>
  return %0 : vector<2x3xi32>
}

// -----

// FIRES: slice-of-slice
// OPS: vector.extract_strided_slice
// CHECK: offsets = [3, 3]
func.func @slice_of_slice(%a: vector<6x7xi32>) -> vector<2x2xi32> {
  %0 = vector.extract_strided_slice %a {offsets = [1], sizes = [4], strides = [1]} : vector<6x7xi32> to vector<4x7xi32>
  %1 = vector.extract_strided_slice %0 {offsets = [2, 3], sizes = [2, 2], strides = [1, 1]} : vector<4x7xi32> to vector<2x2xi32>
  return %1 : vector<2x2xi32>
}

// -----

// SILENT: slice-of-slice
// UNCHANGED
func.func @negative_slice_of_slice_transpose_between(%a: vector<6x7xi32>) -> vector<2x2xi32> {
  %0 = vector.extract_strided_slice %a {offsets = [1], sizes = [4], strides = [1]} : vector<6x7xi32> to vector<4x7xi32>
  %1 = vector.transpose %0, [1, 0] : vector<4x7xi32> to vector<7x4xi32>
  %2 = vector.extract_strided_slice %1 {offsets = [2, 1], sizes = [2, 2], strides = [1, 1]} : vector<7x4xi32> to vector<2x2xi32>
  return %2 : vector<2x2xi32>
}

// -----

// FIRES: insert-slice-of-slice
// OPS:
func.func @insert_slice_of_slice(%a: vector<6x7xi32>) -> vector<6x7xi32> {
  %0 = vector.extract_strided_slice %a {offsets = [1, 2], sizes = [2, 3], strides = [1, 1]} : vector<6x7xi32> to vector<2x3xi32>
  %1 = vector.insert_strided_slice %0, %a {offsets = [1, 2], strides = [1, 1]} : vector<2x3xi32> into vector<6x7xi32>
  return %1 : vector<6x7xi32>
}

// -----

// SILENT: insert-slice-of-slice
// UNCHANGED
func.func @negative_insert_slice_of_slice_elsewhere(%a: vector<6x7xi32>) -> vector<6x7xi32> {
  %0 = vector.extract_strided_slice %a {offsets = [1, 2], sizes = [2, 3], strides = [1, 1]} : vector<6x7xi32> to vector<2x3xi32>
  %1 = vector.insert_strided_slice %0, %a {offsets = [2, 1], strides = [1, 1]} : vector<2x3xi32> into vector<6x7xi32>
  return %1 : vector<6x7xi32>
}

// -----

// FIRES: insert-slice-over-insert-slice
// OPS: vector.insert_strided_slice
func.func @insert_slice_over_insert_slice(%a: vector<3xi32>, %b: vector<3xi32>, %c: vector<6xi32>) -> vector<6xi32> {
  %0 = vector.insert_strided_slice %b, %c {offsets = [1], strides = [1]} : vector<3xi32> into vector<6xi32>
  %1 = vector.insert_strided_slice %a, %0 {offsets = [1], strides = [1]} : vector<3xi32> into vector<6xi32>
  return %1 : vector<6xi32>
}

// -----

// SILENT: insert-slice-over-insert-slice
// UNCHANGED
func.func @negative_insert_slice_over_insert_slice_shorter(%a: vector<2xi32>, %b: vector<3xi32>, %c: vector<6xi32>) -> vector<6xi32> {
  %0 = vector.insert_strided_slice %b, %c {offsets = [1], strides = [1]} : vector<3xi32> into vector<6xi32>
  %1 = vector.insert_strided_slice %a, %0 {offsets = [1], strides = [1]} : vector<2xi32> into vector<6xi32>
  return %1 : vector<6xi32>
}

// -----

// FIRES: slice-of-inserted-slice
// OPS: vector.extract_strided_slice
// CHECK: offsets = [1]
func.func @slice_of_inserted_slice(%a: vector<4xi32>, %b: vector<8xi32>) -> vector<3xi32> {
  %0 = vector.insert_strided_slice %a, %b {offsets = [2], strides = [1]} : vector<4xi32> into vector<8xi32>
  %1 = vector.extract_strided_slice %0 {offsets = [3], sizes = [3], strides = [1]} : vector<8xi32> to vector<3xi32>
  return %1 : vector<3xi32>
}

// -----

// SILENT: slice-of-inserted-slice
// UNCHANGED
func.func @negative_slice_of_inserted_slice_overhangs(%a: vector<4xi32>, %b: vector<8xi32>) -> vector<3xi32> {
  %0 = vector.insert_strided_slice %a, %b {offsets = [2], strides = [1]} : vector<4xi32> into vector<8xi32>
  %1 = vector.extract_strided_slice %0 {offsets = [4], sizes = [3], strides = [1]} : vector<8xi32> to vector<3xi32>
  return %1 : vector<3xi32>
}

// -----

// FIRES: slice-past-inserted-slice
// OPS: vector.extract_strided_slice
func.func @slice_past_inserted_slice(%a: vector<2xi32>, %b: vector<8xi32>) -> vector<3xi32> {
  %0 = vector.insert_strided_slice %a, %b {offsets = [3], strides = [1]} : vector<2xi32> into vector<8xi32>
  %1 = vector.extract_strided_slice %0 {offsets = [0], sizes = [3], strides = [1]} : vector<8xi32> to vector<3xi32>
  return %1 : vector<3xi32>
}

// -----

// SILENT: slice-past-inserted-slice
// UNCHANGED
func.func @negative_slice_past_inserted_slice_runs_into_it(%a: vector<2xi32>, %b: vector<8xi32>) -> vector<3xi32> {
  %0 = vector.insert_strided_slice %a, %b {offsets = [2], strides = [1]} : vector<2xi32> into vector<8xi32>
  %1 = vector.extract_strided_slice %0 {offsets = [0], sizes = [3], strides = [1]} : vector<8xi32> to vector<3xi32>
  return %1 : vector<3xi32>
}

// -----

// FIRES: slice-of-broadcast
// OPS: vector.broadcast
func.func @slice_of_broadcast(%a: vector<5x1xi32>) -> vector<5x3xi32> {
  %0 = vector.broadcast %a : vector<5x1xi32> to vector<5x6xi32>
  %1 = vector.extract_strided_slice %0 {offsets = [0, 2], sizes = [5, 3], strides = [1, 1]} : vector<5x6xi32> to vector<5x3xi32>
  return %1 : vector<5x3xi32>
}

// -----

// FIRES: slice-of-broadcast
func.func @slice_of_broadcast_own_dim(%a: vector<5x1xi32>) -> vector<2x3xi32> {
  %0 = vector.broadcast %a : vector<5x1xi32> to vector<5x6xi32>
  %1 = vector.extract_strided_slice %0 {offsets = [1, 2], sizes = [2, 3], strides = [1, 1]} : vector<5x6xi32> to vector<2x3xi32>
  return %1 : vector<2x3xi32>
}

// -----

// SILENT: slice-of-broadcast
// UNCHANGED
func.func @negative_slice_of_broadcast_transpose_between(%a: vector<5xi32>) -> vector<2x3xi32> {
  %0 = vector.broadcast %a : vector<5xi32> to vector<6x5xi32>
  %1 = vector.transpose %0, [1, 0] : vector<6x5xi32> to vector<5x6xi32>
  %2 = vector.extract_strided_slice %1 {offsets = [1, 2], sizes = [2, 3], strides = [1, 1]} : vector<5x6xi32> to vector<2x3xi32>
  return %2 : vector<2x3xi32>
}

// -----

// FIRES: slice-as-extract
// OPS: vector.extract
// CHECK: [2, 1]
func.func @slice_as_extract(%a: vector<4x3x5xi32>) -> vector<5xi32> {
  %0 = vector.extract_strided_slice %a {offsets = [2, 1], sizes = [1, 1], strides = [1, 1]} : vector<4x3x5xi32> to vector<1x1x5xi32>
  %1 = vector.shape_cast %0 : vector<1x1x5xi32> to vector<5xi32>
  return %1 : vector<5xi32>
}

// -----

// FIRES: slice-as-extract
// OPS: vector.extract
func.func @slice_as_extract_unit_dims_kept(%a: vector<4x3x1x1x5xi32>) -> vector<1x5xi32> {
  %0 = vector.extract_strided_slice %a {offsets = [2, 1], sizes = [1, 1], strides = [1, 1]} : vector<4x3x1x1x5xi32> to vector<1x1x1x1x5xi32>
  %1 = vector.shape_cast %0 : vector<1x1x1x1x5xi32> to vector<1x5xi32>
  return %1 : vector<1x5xi32>
}

// -----

// SILENT: slice-as-extract
// UNCHANGED
func.func @negative_slice_as_extract_row_is_cut(%a: vector<4x5xi32>) -> vector<3xi32> {
  %0 = vector.extract_strided_slice %a {offsets = [2, 1], sizes = [1, 3], strides = [1, 1]} : vector<4x5xi32> to vector<1x3xi32>
  %1 = vector.shape_cast %0 : vector<1x3xi32> to vector<3xi32>
  return %1 : vector<3xi32>
}
