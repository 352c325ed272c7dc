// OPTIONS: --target ops --disable origins

// FIRES: extract-everything
// OPS:
func.func @extract_everything(%a: vector<3xi32>) -> vector<3xi32> {
  %0 = vector.extract %a[] : vector<3xi32> from vector<3xi32>
  return %0 : vector<3xi32>
}

// -----

// SILENT: extract-everything
// UNCHANGED
func.func @negative_extract_everything_rank_zero(%a: vector<i32>) -> i32 {
  %0 = vector.extract %a[] : i32 from vector<i32>
  return %0 : i32
}

// -----

// FIRES: extract-at-constant
// OPS: vector.extract
// CHECK: [1, %i]
func.func @extract_at_constant(%a: vector<2x3xi32>, %i: index) -> i32 {
  %c1 = arith.constant 1 : index
  %0 = vector.extract %a[%c1, %i] : i32 from vector<2x3xi32>
  return %0 : i32
}

// -----

// SILENT: extract-at-constant
// UNCHANGED
func.func @negative_extract_at_constant_out_of_range(%a: vector<2x3xi32>, %i: index) -> i32 {
  %c2 = arith.constant 2 : index
  %0 = vector.extract %a[%c2, %i] : i32 from vector<2x3xi32>
  return %0 : i32
}

// -----

// FIRES: insert-at-constant
// OPS: vector.insert
// CHECK: [%i, 2]
func.func @insert_at_constant(%x: i32, %a: vector<2x3xi32>, %i: index) -> vector<2x3xi32> {
  %c2 = arith.constant 2 : index
  %0 = vector.insert %x, %a[%i, %c2] : i32 into vector<2x3xi32>
  return %0 : vector<2x3xi32>
}

// -----

// SILENT: insert-at-constant
// UNCHANGED
func.func @negative_insert_at_constant_out_of_range(%x: i32, %a: vector<2x3xi32>, %i: index) -> vector<2x3xi32> {
  %c3 = arith.constant 3 : index
  %0 = vector.insert %x, %a[%i, %c3] : i32 into vector<2x3xi32>
  return %0 : vector<2x3xi32>
}

// -----

// FIRES: extract-of-extract
// OPS: vector.extract
// CHECK: [1, %i, 3]
func.func @extract_of_extract(%a: vector<2x3x4xi32>, %i: index) -> i32 {
  %0 = vector.extract %a[1] : vector<3x4xi32> from vector<2x3x4xi32>
  %1 = vector.extract %0[%i, 3] : i32 from vector<3x4xi32>
  return %1 : i32
}

// -----

// SILENT: extract-of-extract
// UNCHANGED
func.func @negative_extract_of_extract_transpose_between(%a: vector<2x3x4xi32>) -> vector<3xi32> {
  %0 = vector.extract %a[1] : vector<3x4xi32> from vector<2x3x4xi32>
  %1 = vector.transpose %0, [1, 0] : vector<3x4xi32> to vector<4x3xi32>
  %2 = vector.extract %1[2] : vector<3xi32> from vector<4x3xi32>
  return %2 : vector<3xi32>
}

// -----

// FIRES: extract-as-shape-cast
// OPS: vector.shape_cast
func.func @extract_as_shape_cast(%a: vector<1x6xi32>) -> vector<2x3xi32> {
  %0 = vector.extract %a[0] : vector<6xi32> from vector<1x6xi32>
  %1 = vector.shape_cast %0 : vector<6xi32> to vector<2x3xi32>
  return %1 : vector<2x3xi32>
}

// -----

// SILENT: extract-as-shape-cast
// UNCHANGED
func.func @negative_extract_as_shape_cast_two_rows(%a: vector<2x6xi32>) -> vector<2x3xi32> {
  %0 = vector.extract %a[0] : vector<6xi32> from vector<2x6xi32>
  %1 = vector.shape_cast %0 : vector<6xi32> to vector<2x3xi32>
  return %1 : vector<2x3xi32>
}

// -----

// FIRES: extract-of-transpose
// OPS: vector.extract
// CHECK: [1, 2, 3]
func.func @extract_of_transpose(%a: vector<2x3x4x5xi32>) -> vector<5xi32> {
  %0 = vector.transpose %a, [2, 0, 1, 3] : vector<2x3x4x5xi32> to vector<4x2x3x5xi32>
  %1 = vector.extract %0[3, 1, 2] : vector<5xi32> from vector<4x2x3x5xi32>
  return %1 : vector<5xi32>
}

// -----

// SILENT: extract-of-transpose
// UNCHANGED
func.func @negative_extract_of_transpose_kept_dim_moves(%a: vector<2x3x3xi32>) -> vector<3x3xi32> {
  %0 = vector.transpose %a, [0, 2, 1] : vector<2x3x3xi32> to vector<2x3x3xi32>
  %1 = vector.extract %0[1] : vector<3x3xi32> from vector<2x3x3xi32>
  return %1 : vector<3x3xi32>
}

// -----

// FIRES: extract-of-insert
// OPS: vector.extract
// CHECK: %a[3]
func.func @extract_of_insert(%a: vector<4xi32>, %b: vector<2x3x4xi32>) -> i32 {
  %0 = vector.insert %a, %b[1, 2] : vector<4xi32> into vector<2x3x4xi32>
  %1 = vector.extract %0[1, 2, 3] : i32 from vector<2x3x4xi32>
  return %1 : i32
}

// -----

// FIRES: extract-of-insert
// OPS:
func.func @extract_of_insert_whole(%x: i32, %a: vector<3xi32>) -> i32 {
  %0 = vector.insert %x, %a[1] : i32 into vector<3xi32>
  %1 = vector.extract %0[1] : i32 from vector<3xi32>
  return %1 : i32
}

// -----

// SILENT: extract-of-insert
func.func @negative_extract_of_insert_other_row(%a: vector<4xi32>, %b: vector<2x3x4xi32>) -> i32 {
  %0 = vector.insert %a, %b[1, 2] : vector<4xi32> into vector<2x3x4xi32>
  %1 = vector.extract %0[1, 1, 3] : i32 from vector<2x3x4xi32>
  return %1 : i32
}

// -----

// FIRES: extract-of-dynamic-insert
// OPS:
func.func @extract_of_dynamic_insert(%x: i32, %i: index, %a: vector<3xi32>) -> i32 {
  %0 = vector.insert %x, %a[%i] : i32 into vector<3xi32>
  %1 = vector.extract %0[%i] : i32 from vector<3xi32>
  return %1 : i32
}

// -----

// SILENT: extract-of-dynamic-insert
// UNCHANGED
func.func @negative_extract_of_dynamic_insert_other_position(%x: i32, %i: index, %a: vector<3xi32>, %j: index) -> i32 {
  %0 = vector.insert %x, %a[%i] : i32 into vector<3xi32>
  %1 = vector.extract %0[%j] : i32 from vector<3xi32>
  return %1 : i32
}

// -----

// FIRES: extract-around-insert
// OPS: vector.broadcast
func.func @extract_around_insert(%x: i32, %a: vector<5x1x1xi32>) -> vector<1x1xi32> {
  %0 = vector.insert %x, %a[2, 0, 0] : i32 into vector<5x1x1xi32>
  %1 = vector.extract %0[2] : vector<1x1xi32> from vector<5x1x1xi32>
  return %1 : vector<1x1xi32>
}

// -----

// SILENT: extract-around-insert
func.func @negative_extract_around_insert_other_row(%x: i32, %a: vector<5x1x1xi32>) -> vector<1x1xi32> {
  %0 = vector.insert %x, %a[2, 0, 0] : i32 into vector<5x1x1xi32>
  %1 = vector.extract %0[3] : vector<1x1xi32> from vector<5x1x1xi32>
  return %1 : vector<1x1xi32>
}

// -----

// SILENT: extract-around-insert
// UNCHANGED
func.func @negative_extract_around_insert_dynamic(%x: i32, %i: index, %a: vector<5x1x1xi32>) -> vector<1x1xi32> {
  %0 = vector.insert %x, %a[%i, 0, 0] : i32 into vector<5x1x1xi32>
  %1 = vector.extract %0[%i] : vector<1x1xi32> from vector<5x1x1xi32>
  return %1 : vector<1x1xi32>
}

// -----

// FIRES: extract-past-insert
// OPS: vector.extract
func.func @extract_past_insert(%x: i32, %a: vector<2x3xi32>) -> vector<3xi32> {
  %0 = vector.insert %x, %a[1, 2] : i32 into vector<2x3xi32>
  %1 = vector.extract %0[0] : vector<3xi32> from vector<2x3xi32>
  return %1 : vector<3xi32>
}

// -----

// SILENT: extract-past-insert
// UNCHANGED
func.func @negative_extract_past_insert_dynamic(%x: i32, %a: vector<2x3xi32>, %i: index) -> vector<3xi32> {
  %0 = vector.insert %x, %a[%i, 2] : i32 into vector<2x3xi32>
  %1 = vector.extract %0[0] : vector<3xi32> from vector<2x3xi32>
  return %1 : vector<3xi32>
}

// -----

// SILENT: extract-past-insert
func.func @negative_extract_past_insert_same_row(%x: i32, %a: vector<2x3xi32>) -> vector<3xi32> {
  %0 = vector.insert %x, %a[1, 2] : i32 into vector<2x3xi32>
  %1 = vector.extract %0[1] : vector<3xi32> from vector<2x3xi32>
  return %1 : vector<3xi32>
}

// -----

// FIRES: extract-of-broadcast
// OPS: vector.extract
// CHECK: [0, 3]
func.func @extract_of_broadcast(%a: vector<1x4xi32>) -> i32 {
  %0 = vector.broadcast %a : vector<1x4xi32> to vector<2x3x4xi32>
  %1 = vector.extract %0[1, 2, 3] : i32 from vector<2x3x4xi32>
  return %1 : i32
}

// -----

// FIRES: extract-of-broadcast
// OPS: vector.broadcast
func.func @extract_of_broadcast_stays_wide(%a: vector<4xi32>) -> vector<3x4xi32> {
  %0 = vector.broadcast %a : vector<4xi32> to vector<2x3x4xi32>
  %1 = vector.extract %0[1] : vector<3x4xi32> from vector<2x3x4xi32>
  return %1 : vector<3x4xi32>
}

// -----

// FIRES: extract-of-broadcast
// OPS: vector.extract
func.func @extract_of_broadcast_rank_zero(%a: vector<i32>) -> i32 {
  %0 = vector.broadcast %a : vector<i32> to vector<2x3xi32>
  %1 = vector.extract %0[1, 2] : i32 from vector<2x3xi32>
  return %1 : i32
}

// -----

// SILENT: extract-of-broadcast
// OPS:
// CHECK: ub.poison
func.func @negative_extract_of_broadcast_poison(%x: i32) -> i32 {
  %0 = vector.broadcast %x : i32 to vector<3xi32>
  %1 = vector.extract %0[-1] : i32 from vector<3xi32>
  return %1 : i32
}

// -----

// FIRES: dynamic-extract-of-broadcast
// OPS:
func.func @dynamic_extract_of_broadcast(%x: i32, %i: index) -> i32 {
  %0 = vector.broadcast %x : i32 to vector<3xi32>
  %1 = vector.extract %0[%i] : i32 from vector<3xi32>
  return %1 : i32
}

// -----

// FIRES: dynamic-extract-of-broadcast
// OPS: vector.extract
func.func @dynamic_extract_of_broadcast_leading_ones(%a: vector<3xi32>, %i: index) -> i32 {
  %0 = vector.shape_cast %a : vector<3xi32> to vector<1x3xi32>
  %1 = vector.extract %0[0, %i] : i32 from vector<1x3xi32>
  return %1 : i32
}

// -----

// SILENT: dynamic-extract-of-broadcast
// UNCHANGED
func.func @negative_dynamic_extract_of_broadcast_trailing_ones(%a: vector<3xi32>, %i: index) -> i32 {
  %0 = vector.shape_cast %a : vector<3xi32> to vector<3x1xi32>
  %1 = vector.extract %0[%i, 0] : i32 from vector<3x1xi32>
  return %1 : i32
}

// -----

// FIRES: extract-of-shape-cast
// OPS: vector.extract
// CHECK: [1, 1]
func.func @extract_of_shape_cast(%a: vector<2x3x4xi32>) -> vector<4xi32> {
  %0 = vector.shape_cast %a : vector<2x3x4xi32> to vector<6x4xi32>
  %1 = vector.extract %0[4] : vector<4xi32> from vector<6x4xi32>
  return %1 : vector<4xi32>
}

// -----

// SILENT: extract-of-shape-cast
// UNCHANGED
func.func @negative_extract_of_shape_cast_other_rows(%a: vector<2x3x4xi32>) -> vector<6xi32> {
  %0 = vector.shape_cast %a : vector<2x3x4xi32> to vector<4x6xi32>
  %1 = vector.extract %0[1] : vector<6xi32> from vector<4x6xi32>
  return %1 : vector<6xi32>
}

// -----

// SILENT: extract-of-shape-cast
// UNCHANGED
func.func @negative_extract_of_shape_cast_scalable(%a: vector<2x[2]xi32>) -> i32 {
  %0 = vector.shape_cast %a : vector<2x[2]xi32> to vector<[4]xi32>
  %1 = vector.extract %0[2] : i32 from vector<[4]xi32>
  return %1 : i32
}

// -----

// FIRES: extract-all-of-shape-cast
// OPS: vector.shape_cast
func.func @extract_all_of_shape_cast(%a: vector<6xi32>) -> vector<2x3xi32> {
  %0 = vector.shape_cast %a : vector<6xi32> to vector<1x2x3xi32>
  %1 = vector.extract %0[0] : vector<2x3xi32> from vector<1x2x3xi32>
  return %1 : vector<2x3xi32>
}

// -----

// SILENT: extract-all-of-shape-cast
// UNCHANGED
func.func @negative_extract_all_of_shape_cast_half(%a: vector<12xi32>) -> vector<2x3xi32> {
  %0 = vector.shape_cast %a : vector<12xi32> to vector<2x2x3xi32>
  %1 = vector.extract %0[0] : vector<2x3xi32> from vector<2x2x3xi32>
  return %1 : vector<2x3xi32>
}

// -----

// FIRES: extract-of-slice
// OPS: vector.extract
// CHECK: [3]
func.func @extract_of_slice(%a: vector<5x4xi32>) -> vector<4xi32> {
  %0 = vector.extract_strided_slice %a {offsets = [2], sizes = [2], strides = [1]} : vector<5x4xi32> to vector<2x4xi32>
  %1 = vector.extract %0[1] : vector<4xi32> from vector<2x4xi32>
  return %1 : vector<4xi32>
}

// -----

// SILENT: extract-of-slice
// UNCHANGED
func.func @negative_extract_of_slice_kept_dim_is_cut(%a: vector<5x4xi32>) -> vector<2xi32> {
  %0 = vector.extract_strided_slice %a {offsets = [2, 1], sizes = [2, 2], strides = [1, 1]} : vector<5x4xi32> to vector<2x2xi32>
  %1 = vector.extract %0[1] : vector<2xi32> from vector<2x2xi32>
  return %1 : vector<2xi32>
}

// -----

// FIRES: extract-of-inserted-slice
// OPS: vector.extract
// CHECK: %a[1]
func.func @extract_of_inserted_slice(%a: vector<2x4xi32>, %b: vector<3x5x4xi32>) -> vector<4xi32> {
  %0 = vector.insert_strided_slice %a, %b {offsets = [1, 2, 0], strides = [1, 1]} : vector<2x4xi32> into vector<3x5x4xi32>
  %1 = vector.extract %0[1, 3] : vector<4xi32> from vector<3x5x4xi32>
  return %1 : vector<4xi32>
}

// -----

// SILENT: extract-of-inserted-slice
// UNCHANGED
func.func @negative_extract_of_inserted_slice_narrower(%a: vector<2x3xi32>, %b: vector<3x5x4xi32>) -> vector<4xi32> {
  %0 = vector.insert_strided_slice %a, %b {offsets = [1, 2, 0], strides = [1, 1]} : vector<2x3xi32> into vector<3x5x4xi32>
  %1 = vector.extract %0[1, 3] : vector<4xi32> from vector<3x5x4xi32>
  return %1 : vector<4xi32>
}

// -----

// FIRES: extract-past-inserted-slice
// OPS: vector.extract
// CHECK: %b[3]
func.func @extract_past_inserted_slice(%a: vector<2x3xi32>, %b: vector<5x4xi32>) -> vector<4xi32> {
  %0 = vector.insert_strided_slice %a, %b {offsets = [1, 0], strides = [1, 1]} : vector<2x3xi32> into vector<5x4xi32>
  %1 = vector.extract %0[3] : vector<4xi32> from vector<5x4xi32>
  return %1 : vector<4xi32>
}

// -----

// SILENT: extract-past-inserted-slice
// UNCHANGED
func.func @negative_extract_past_inserted_slice_last_row(%a: vector<2x3xi32>, %b: vector<5x4xi32>) -> vector<4xi32> {
  %0 = vector.insert_strided_slice %a, %b {offsets = [1, 0], strides = [1, 1]} : vector<2x3xi32> into vector<5x4xi32>
  %1 = vector.extract %0[2] : vector<4xi32> from vector<5x4xi32>
  return %1 : vector<4xi32>
}

// -----

// FIRES: extract-of-shuffle
// OPS: vector.extract
// CHECK: %b[2]
func.func @extract_of_shuffle(%a: vector<2xi32>, %b: vector<3xi32>) -> i32 {
  %0 = vector.shuffle %a, %b [0, 4, 1] : vector<2xi32>, vector<3xi32>
  %1 = vector.extract %0[1] : i32 from vector<3xi32>
  return %1 : i32
}

// -----

// FIRES: extract-of-shuffle
// OPS:
// CHECK: ub.poison
func.func @extract_of_shuffle_poison_lane(%a: vector<2xi32>, %b: vector<3xi32>) -> i32 {
  %0 = vector.shuffle %a, %b [0, -1, 4] : vector<2xi32>, vector<3xi32>
  %1 = vector.extract %0[1] : i32 from vector<3xi32>
  return %1 : i32
}

// -----

// SILENT: extract-of-shuffle
// UNCHANGED
func.func @negative_extract_of_shuffle_dynamic(%a: vector<2xi32>, %b: vector<3xi32>, %i: index) -> i32 {
  %0 = vector.shuffle %a, %b [0, 4, 1] : vector<2xi32>, vector<3xi32>
  %1 = vector.extract %0[%i] : i32 from vector<3xi32>
  return %1 : i32
}

// -----

// FIRES: extract-of-from-elements
// OPS:
// CHECK: return %z
func.func @extract_of_from_elements(%x: i32, %y: i32, %z: i32) -> i32 {
  %0 = vector.from_elements %x, %y, %z, %x : vector<2x2xi32>
  %1 = vector.extract %0[1, 0] : i32 from vector<2x2xi32>
  return %1 : i32
}

// -----

// FIRES: extract-of-from-elements
// OPS: vector.from_elements
// CHECK: %z, %x
func.func @extract_of_from_elements_row(%x: i32, %y: i32, %z: i32) -> vector<2xi32> {
  %0 = vector.from_elements %x, %y, %z, %x : vector<2x2xi32>
  %1 = vector.extract %0[1] : vector<2xi32> from vector<2x2xi32>
  return %1 : vector<2xi32>
}

// -----

// SILENT: extract-of-from-elements
// UNCHANGED
func.func @negative_extract_of_from_elements_dynamic(%x: i32, %y: i32, %z: i32, %i: index) -> i32 {
  %0 = vector.from_elements %x, %y, %z : vector<3xi32>
  %1 = vector.extract %0[%i] : i32 from vector<3xi32>
  return %1 : i32
}

// -----

// OPTIONS: --target generic --disable origins
// FIRES: extract-before-transpose
// OPS: vector.extract vector.transpose
// CHECK: %x[1, 2]
func.func @extract_before_transpose(%x: vector<2x3x4x5xf32>) -> vector<5x4xf32> {
  %0 = vector.transpose %x, [1, 0, 3, 2] : vector<2x3x4x5xf32> to vector<3x2x5x4xf32>
  %1 = vector.extract %0[2, 1] : vector<5x4xf32> from vector<3x2x5x4xf32>
  return %1 : vector<5x4xf32>
}

// -----

// SILENT: extract-before-transpose
// UNCHANGED
func.func @negative_indexed_dim_comes_from_behind(%x: vector<2x3x4x5xf32>) -> vector<2x4xf32> {
  %0 = vector.transpose %x, [1, 3, 0, 2] : vector<2x3x4x5xf32> to vector<3x5x2x4xf32>
  %1 = vector.extract %0[2, 1] : vector<2x4xf32> from vector<3x5x2x4xf32>
  return %1 : vector<2x4xf32>
}

// -----

// FIRES: extract-before-slice
// OPS: vector.extract vector.extract_strided_slice
// CHECK: %x[3]
// CHECK: offsets = [2]
func.func @extract_before_slice(%x: vector<5x7xf32>) -> vector<4xf32> {
  %0 = vector.extract_strided_slice %x {offsets = [1, 2], sizes = [3, 4], strides = [1, 1]} : vector<5x7xf32> to vector<3x4xf32>
  %1 = vector.extract %0[2] : vector<4xf32> from vector<3x4xf32>
  return %1 : vector<4xf32>
}

// -----

// SILENT: extract-before-slice
// UNCHANGED
func.func @negative_row_of_slice_may_be_poison(%x: vector<5x7xf32>, %i: index) -> vector<4xf32> {
  %0 = vector.extract_strided_slice %x {offsets = [1, 2], sizes = [3, 4], strides = [1, 1]} : vector<5x7xf32> to vector<3x4xf32>
  %1 = vector.extract %0[%i] : vector<4xf32> from vector<3x4xf32>
  return %1 : vector<4xf32>
}
