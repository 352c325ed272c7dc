// OPTIONS: --target ops --mlir-version 22

// FIRES: create-mask-of-constants
// OPS:
// CHECK: constant_mask [2, 3]
func.func @create_mask_of_constants() -> vector<4x3xi1> {
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  %0 = vector.create_mask %c2, %c9 : vector<4x3xi1>
  return %0 : vector<4x3xi1>
}

// -----

// FIRES: create-mask-of-constants
// OPS:
// CHECK: constant_mask [2, 8]
func.func @create_mask_of_constants_vscale() -> vector<4x[8]xi1> {
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %0 = vector.vscale
  %1 = arith.muli %0, %c8 : index
  %2 = vector.create_mask %c2, %1 : vector<4x[8]xi1>
  return %2 : vector<4x[8]xi1>
}

// -----

// SILENT: create-mask-of-constants
// UNCHANGED
func.func @negative_create_mask_of_constants_scalable() -> vector<[4]xi1> {
  %c4 = arith.constant 4 : index
  %0 = vector.create_mask %c4 : vector<[4]xi1>
  return %0 : vector<[4]xi1>
}

// -----

// SILENT: create-mask-of-constants
// UNCHANGED
func.func @negative_create_mask_of_constants_half_of_scalable() -> vector<[8]xi1> {
  %c4 = arith.constant 4 : index
  %0 = vector.vscale
  %1 = arith.muli %0, %c4 : index
  %2 = vector.create_mask %1 : vector<[8]xi1>
  return %2 : vector<[8]xi1>
}

// -----

// FIRES: create-mask-of-nothing
// OPS:
// CHECK: dense<false>
func.func @create_mask_of_nothing(%i: index) -> vector<4x[3]xi1> {
  %c-2 = arith.constant -2 : index
  %0 = vector.create_mask %i, %c-2 : vector<4x[3]xi1>
  return %0 : vector<4x[3]xi1>
}

// -----

// SILENT: create-mask-of-nothing
// UNCHANGED
func.func @negative_create_mask_of_nothing_one_lane(%i: index) -> vector<4x[3]xi1> {
  %c1 = arith.constant 1 : index
  %0 = vector.create_mask %i, %c1 : vector<4x[3]xi1>
  return %0 : vector<4x[3]xi1>
}

// -----

// FIRES: constant-mask-as-splat
// OPS:
// CHECK: return %a
func.func @constant_mask_as_splat(%a: vector<4x[3]xi32>, %b: vector<4x[3]xi32>) -> vector<4x[3]xi32> {
  %0 = vector.constant_mask [4, 3] : vector<4x[3]xi1>
  %1 = arith.select %0, %a, %b : vector<4x[3]xi1>, vector<4x[3]xi32>
  return %1 : vector<4x[3]xi32>
}

// -----

// FIRES: constant-mask-as-splat
// OPS:
// CHECK: return %b
func.func @constant_mask_as_splat_empty(%a: vector<4xi32>, %b: vector<4xi32>) -> vector<4xi32> {
  %0 = vector.constant_mask [0] : vector<4xi1>
  %1 = arith.select %0, %a, %b : vector<4xi1>, vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

// SILENT: constant-mask-as-splat
// UNCHANGED
func.func @negative_constant_mask_as_splat_partial() -> vector<4x3xi1> {
  %0 = vector.constant_mask [4, 2] : vector<4x3xi1>
  return %0 : vector<4x3xi1>
}

// -----

// FIRES: transpose-of-mask
// OPS: vector.create_mask
// CHECK: %k, %i, %j
func.func @transpose_of_mask(%i: index, %j: index, %k: index) -> vector<4x2x3xi1> {
  %0 = vector.create_mask %i, %j, %k : vector<2x3x4xi1>
  %1 = vector.transpose %0, [2, 0, 1] : vector<2x3x4xi1> to vector<4x2x3xi1>
  return %1 : vector<4x2x3xi1>
}

// -----

// FIRES: transpose-of-mask
// OPS:
// CHECK: constant_mask [2, 1]
func.func @transpose_of_mask_constant() -> vector<3x2xi1> {
  %0 = vector.constant_mask [1, 2] : vector<2x3xi1>
  %1 = vector.transpose %0, [1, 0] : vector<2x3xi1> to vector<3x2xi1>
  return %1 : vector<3x2xi1>
}

// -----

// SILENT: transpose-of-mask
// UNCHANGED
func.func @negative_transpose_of_mask_any_mask(%on: vector<2x3xi1>) -> vector<3x2xi1> {
  %0 = vector.transpose %on, [1, 0] : vector<2x3xi1> to vector<3x2xi1>
  return %0 : vector<3x2xi1>
}

// -----

// FIRES: shape-cast-of-mask
// OPS: vector.create_mask
func.func @shape_cast_of_mask(%i: index) -> vector<[4]xi1> {
  %c1 = arith.constant 1 : index
  %0 = vector.create_mask %i, %c1 : vector<[4]x1xi1>
  %1 = vector.shape_cast %0 : vector<[4]x1xi1> to vector<[4]xi1>
  return %1 : vector<[4]xi1>
}

// -----

// FIRES: shape-cast-of-mask
// OPS:
// CHECK: [1, 2, 1]
func.func @shape_cast_of_mask_constant() -> vector<1x4x3xi1> {
  %0 = vector.constant_mask [2, 1, 1] : vector<4x1x3xi1>
  %1 = vector.shape_cast %0 : vector<4x1x3xi1> to vector<1x4x3xi1>
  return %1 : vector<1x4x3xi1>
}

// -----

// SILENT: shape-cast-of-mask
// UNCHANGED
func.func @negative_shape_cast_of_mask_unit_dim_may_be_off(%i: index, %j: index) -> vector<4xi1> {
  %0 = vector.create_mask %i, %j : vector<4x1xi1>
  %1 = vector.shape_cast %0 : vector<4x1xi1> to vector<4xi1>
  return %1 : vector<4xi1>
}

// -----

// SILENT: shape-cast-of-mask
func.func @negative_shape_cast_of_mask_merged_dims() -> vector<6xi1> {
  %0 = vector.constant_mask [2, 2] : vector<2x3xi1>
  %1 = vector.shape_cast %0 : vector<2x3xi1> to vector<6xi1>
  return %1 : vector<6xi1>
}

// -----

// FIRES: extract-of-constant-mask
// OPS:
// CHECK: constant_mask [5]
func.func @extract_of_constant_mask() -> vector<7xi1> {
  %0 = vector.constant_mask [3, 5] : vector<6x7xi1>
  %1 = vector.extract %0[2] : vector<7xi1> from vector<6x7xi1>
  return %1 : vector<7xi1>
}

// -----

// FIRES: extract-of-constant-mask
// OPS:
// CHECK: dense<false>
func.func @extract_of_constant_mask_outside() -> vector<7xi1> {
  %0 = vector.constant_mask [3, 5] : vector<6x7xi1>
  %1 = vector.extract %0[3] : vector<7xi1> from vector<6x7xi1>
  return %1 : vector<7xi1>
}

// -----

// FIRES: extract-of-constant-mask
// OPS:
// CHECK: true
func.func @extract_of_constant_mask_lane() -> i1 {
  %0 = vector.constant_mask [3, 5] : vector<6x7xi1>
  %1 = vector.extract %0[2, 4] : i1 from vector<6x7xi1>
  return %1 : i1
}

// -----

// SILENT: extract-of-constant-mask
// UNCHANGED
func.func @negative_extract_of_constant_mask_dynamic(%i: index) -> vector<7xi1> {
  %0 = vector.constant_mask [3, 5] : vector<6x7xi1>
  %1 = vector.extract %0[%i] : vector<7xi1> from vector<6x7xi1>
  return %1 : vector<7xi1>
}

// -----

// SILENT: extract-of-constant-mask
// OPS:
// CHECK: false
func.func @negative_extract_of_constant_mask_rank_zero() -> i1 {
  %0 = vector.constant_mask [0] : vector<i1>
  %1 = vector.extract %0[] : i1 from vector<i1>
  return %1 : i1
}

// -----

// FIRES: dynamic-extract-of-mask
// OPS: vector.create_mask
func.func @dynamic_extract_of_mask(%i: index) -> vector<7xi1> {
  %c3 = arith.constant 3 : index
  %0 = vector.create_mask %c3, %i : vector<6x7xi1>
  %1 = vector.extract %0[2] : vector<7xi1> from vector<6x7xi1>
  return %1 : vector<7xi1>
}

// -----

// FIRES: dynamic-extract-of-mask
// OPS: vector.create_mask
func.func @dynamic_extract_of_mask_any_row(%i: index, %j: index) -> vector<7xi1> {
  %c6 = arith.constant 6 : index
  %0 = vector.create_mask %c6, %i : vector<6x7xi1>
  %1 = vector.extract %0[%j] : vector<7xi1> from vector<6x7xi1>
  return %1 : vector<7xi1>
}

// -----

// FIRES: dynamic-extract-of-mask
// OPS:
// CHECK: dense<false>
func.func @dynamic_extract_of_mask_outside(%i: index) -> vector<7xi1> {
  %c3 = arith.constant 3 : index
  %0 = vector.create_mask %c3, %i : vector<6x7xi1>
  %1 = vector.extract %0[3] : vector<7xi1> from vector<6x7xi1>
  return %1 : vector<7xi1>
}

// -----

// SILENT: dynamic-extract-of-mask
// UNCHANGED
func.func @negative_dynamic_extract_of_mask_rank_zero(%i: index) -> i1 {
  %0 = vector.create_mask %i : vector<i1>
  %1 = vector.extract %0[] : i1 from vector<i1>
  return %1 : i1
}

// -----

// SILENT: dynamic-extract-of-mask
// UNCHANGED
func.func @negative_dynamic_extract_of_mask_unknown_bound(%i: index) -> vector<7xi1> {
  %c3 = arith.constant 3 : index
  %0 = vector.create_mask %i, %c3 : vector<6x7xi1>
  %1 = vector.extract %0[2] : vector<7xi1> from vector<6x7xi1>
  return %1 : vector<7xi1>
}

// -----

// SILENT: dynamic-extract-of-mask
// UNCHANGED
func.func @negative_dynamic_extract_of_mask_scalable(%i: index, %j: index) -> vector<7xi1> {
  %c6 = arith.constant 6 : index
  %0 = vector.create_mask %c6, %i : vector<[6]x7xi1>
  %1 = vector.extract %0[%j] : vector<7xi1> from vector<[6]x7xi1>
  return %1 : vector<7xi1>
}

// -----

// FIRES: slice-of-constant-mask
// OPS:
// CHECK: constant_mask [2, 2]
func.func @slice_of_constant_mask() -> vector<4x2xi1> {
  %0 = vector.constant_mask [3, 5] : vector<6x7xi1>
  %1 = vector.extract_strided_slice %0 {offsets = [1, 1], sizes = [4, 2], strides = [1, 1]} : vector<6x7xi1> to vector<4x2xi1>
  return %1 : vector<4x2xi1>
}

// -----

// FIRES: slice-of-constant-mask
// OPS:
// CHECK: dense<false>
func.func @slice_of_constant_mask_outside() -> vector<2x2xi1> {
  %0 = vector.constant_mask [3, 5] : vector<6x7xi1>
  %1 = vector.extract_strided_slice %0 {offsets = [3, 1], sizes = [2, 2], strides = [1, 1]} : vector<6x7xi1> to vector<2x2xi1>
  return %1 : vector<2x2xi1>
}

// -----

// SILENT: slice-of-constant-mask
// UNCHANGED
func.func @negative_slice_of_constant_mask_any_mask(%on: vector<6x7xi1>) -> vector<4x2xi1> {
  %0 = vector.extract_strided_slice %on {offsets = [1, 1], sizes = [4, 2], strides = [1, 1]} : vector<6x7xi1> to vector<4x2xi1>
  return %0 : vector<4x2xi1>
}

// -----

// FIRES: slice-of-create-mask
// OPS: vector.create_mask
// CHECK: arith.constant 2 :
func.func @slice_of_create_mask(%i: index) -> vector<4x2xi1> {
  %c3 = arith.constant 3 : index
  %0 = vector.create_mask %c3, %i : vector<6x7xi1>
  %1 = vector.extract_strided_slice %0 {offsets = [1, 0], sizes = [4, 2], strides = [1, 1]} : vector<6x7xi1> to vector<4x2xi1>
  return %1 : vector<4x2xi1>
}

// -----

// FIRES: slice-of-create-mask
// UNCHANGED
func.func @slice_of_create_mask_shifted(%i: index) -> vector<3xi1> {
  %0 = vector.create_mask %i : vector<6xi1>
  %1 = vector.extract_strided_slice %0 {offsets = [2], sizes = [3], strides = [1]} : vector<6xi1> to vector<3xi1>
  return %1 : vector<3xi1>
}

// -----

// SILENT: slice-of-create-mask
// UNCHANGED
func.func @negative_slice_of_create_mask_any_mask(%on: vector<6xi1>) -> vector<3xi1> {
  %0 = vector.extract_strided_slice %on {offsets = [2], sizes = [3], strides = [1]} : vector<6xi1> to vector<3xi1>
  return %0 : vector<3xi1>
}

// -----

// FIRES: transfer-under-full-mask
// OPS: vector.transfer_read
// CHECK: %pad : memref
func.func @transfer_under_full_mask(%buffer: memref<?xi32>, %i: index, %pad: i32) -> vector<4xi32> {
  %0 = vector.constant_mask [4] : vector<4xi1>
  %1 = vector.transfer_read %buffer[%i], %pad, %0 : memref<?xi32>, vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

// FIRES: transfer-under-full-mask
// OPS: vector.transfer_write
// CHECK: [%i] : vector
func.func @transfer_under_full_mask_write(%a: vector<4xi32>, %t: tensor<?xi32>, %i: index) -> tensor<?xi32> {
  %0 = arith.constant dense<true> : vector<4xi1>
  %1 = vector.transfer_write %a, %t[%i], %0 : vector<4xi32>, tensor<?xi32>
  return %1 : tensor<?xi32>
}

// -----

// SILENT: transfer-under-full-mask
// UNCHANGED
func.func @negative_transfer_under_full_mask_one_lane_off(%pad: i32, %buffer: memref<?xi32>, %i: index) -> vector<4xi32> {
  %0 = vector.constant_mask [3] : vector<4xi1>
  %1 = vector.transfer_read %buffer[%i], %pad, %0 : memref<?xi32>, vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

// FIRES: op-under-full-mask
// OPS: vector.reduction
// CHECK-NOT: vector.mask
func.func @op_under_full_mask(%a: vector<4xi32>) -> i32 {
  %0 = arith.constant dense<true> : vector<4xi1>
  %1 = vector.mask %0 { vector.reduction <add>, %a : vector<4xi32> into i32 } : vector<4xi1> -> i32
  return %1 : i32
}

// -----

// FIRES: op-under-full-mask
// OPS: vector.transfer_write
// CHECK-NOT: vector.mask
func.func @op_under_full_mask_write(%a: vector<4xi32>, %buffer: memref<8xi32>) {
  %c1 = arith.constant 1 : index
  %0 = arith.constant dense<true> : vector<4xi1>
  vector.mask %0 { vector.transfer_write %a, %buffer[%c1] {in_bounds = [true]} : vector<4xi32>, memref<8xi32> } : vector<4xi1>
  return
}

// -----

// FIRES: op-under-full-mask
// OPS: vector.contract
// CHECK-NOT: vector.mask
func.func @op_under_full_mask_contract(%x: i32, %a: vector<4xi32>, %b: vector<4xi32>) -> i32 {
  %0 = arith.constant dense<true> : vector<4xi1>
  %1 = vector.mask %0 { vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"], kind = #vector.kind<add>}
      %a, %b, %x : vector<4xi32>, vector<4xi32> into i32 } : vector<4xi1> -> i32
  return %1 : i32
}

// -----

// SILENT: op-under-full-mask
// UNCHANGED
func.func @negative_op_under_full_mask_one_lane_off(%a: vector<4xi32>) -> i32 {
  %0 = vector.constant_mask [3] : vector<4xi1>
  %1 = vector.mask %0 { vector.reduction <add>, %a : vector<4xi32> into i32 } : vector<4xi1> -> i32
  return %1 : i32
}

// -----

// FIRES: read-under-full-mask
// OPS: vector.transfer_read
// CHECK-NOT: vector.mask
func.func @read_under_full_mask(%pad: i32, %t: tensor<8xi32>, %a: vector<4xi32>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %0 = arith.constant dense<true> : vector<4xi1>
  %1 = vector.mask %0, %a { vector.transfer_read %t[%c1], %pad {in_bounds = [true]} : tensor<8xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

// SILENT: read-under-full-mask
// UNCHANGED
func.func @negative_read_under_full_mask_one_lane_off(%pad: i32, %t: tensor<8xi32>, %a: vector<4xi32>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %0 = vector.constant_mask [3] : vector<4xi1>
  %1 = vector.mask %0, %a { vector.transfer_read %t[%c1], %pad {in_bounds = [true]} : tensor<8xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

// FIRES: read-under-empty-mask
// OPS:
// CHECK: dense<9>
func.func @read_under_empty_mask(%t: tensor<8xi32>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %0 = arith.constant dense<false> : vector<4xi1>
  %1 = arith.constant 9 : i32
  %2 = vector.transfer_read %t[%c1], %1, %0 {in_bounds = [true]} : tensor<8xi32>, vector<4xi32>
  return %2 : vector<4xi32>
}

// -----

// FIRES: read-under-empty-mask
// OPS:
func.func @read_under_empty_mask_passed_through(%pad: i32, %t: tensor<8xi32>, %a: vector<4xi32>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %0 = arith.constant dense<false> : vector<4xi1>
  %1 = vector.mask %0, %a { vector.transfer_read %t[%c1], %pad {in_bounds = [true]} : tensor<8xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

// SILENT: read-under-empty-mask
// UNCHANGED
func.func @negative_read_under_empty_mask_one_lane_on(%pad: i32, %t: tensor<8xi32>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %0 = vector.constant_mask [1] : vector<4xi1>
  %1 = vector.transfer_read %t[%c1], %pad, %0 {in_bounds = [true]} : tensor<8xi32>, vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

// FIRES: load-under-empty-mask
// OPS:
func.func @load_under_empty_mask(%buffer: memref<8xi32>, %a: vector<4xi32>, %b: vector<4xi32>, %c: vector<4xi32>, %d: vector<4xi32>) -> (vector<4xi32>, vector<4xi32>, vector<4xi32>) {
  %c1 = arith.constant 1 : index
  %0 = arith.constant dense<false> : vector<4xi1>
  %1 = vector.maskedload %buffer[%c1], %0, %a : memref<8xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  %2 = arith.constant dense<false> : vector<4xi1>
  %3 = vector.expandload %buffer[%c1], %2, %b : memref<8xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  %4 = arith.constant dense<false> : vector<4xi1>
  %5 = vector.gather %buffer[%c1] [%c], %4, %d : memref<8xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return %1, %3, %5 : vector<4xi32>, vector<4xi32>, vector<4xi32>
}

// -----

// SILENT: load-under-empty-mask
// UNCHANGED
func.func @negative_load_under_empty_mask_one_lane_on(%buffer: memref<8xi32>, %a: vector<4xi32>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %0 = vector.constant_mask [1] : vector<4xi1>
  %1 = vector.maskedload %buffer[%c1], %0, %a : memref<8xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

// FIRES: write-under-empty-mask
// OPS:
func.func @write_under_empty_mask(%buffer: memref<8xi32>, %a: vector<4xi32>, %b: vector<4xi32>) {
  %c1 = arith.constant 1 : index
  %0 = arith.constant dense<false> : vector<4xi1>
  vector.maskedstore %buffer[%c1], %0, %a : memref<8xi32>, vector<4xi1>, vector<4xi32>
  %1 = arith.constant dense<false> : vector<4xi1>
  vector.compressstore %buffer[%c1], %1, %a : memref<8xi32>, vector<4xi1>, vector<4xi32>
  %2 = arith.constant dense<false> : vector<4xi1>
  vector.scatter %buffer[%c1] [%b], %2, %a : memref<8xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32>
  %3 = arith.constant dense<false> : vector<4xi1>
  vector.transfer_write %a, %buffer[%c1], %3 {in_bounds = [true]} : vector<4xi32>, memref<8xi32>
  return
}

// -----

// FIRES: write-under-empty-mask
// OPS:
func.func @write_under_empty_mask_tensor(%a: vector<4xi32>, %t: tensor<8xi32>) -> tensor<8xi32> {
  %c1 = arith.constant 1 : index
  %0 = arith.constant dense<false> : vector<4xi1>
  %1 = vector.mask %0 { vector.transfer_write %a, %t[%c1] {in_bounds = [true]} : vector<4xi32>, tensor<8xi32> } : vector<4xi1> -> tensor<8xi32>
  return %1 : tensor<8xi32>
}

// -----

// SILENT: write-under-empty-mask
// UNCHANGED
func.func @negative_write_under_empty_mask_one_lane_on(%buffer: memref<8xi32>, %a: vector<4xi32>) {
  %c1 = arith.constant 1 : index
  %0 = vector.constant_mask [1] : vector<4xi1>
  vector.maskedstore %buffer[%c1], %0, %a : memref<8xi32>, vector<4xi1>, vector<4xi32>
  return
}

// -----

// FIRES: load-under-full-mask
// OPS: vector.load
func.func @load_under_full_mask(%buffer: memref<8xi32>, %a: vector<4xi32>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %0 = arith.constant dense<true> : vector<4xi1>
  %1 = vector.maskedload %buffer[%c1], %0, %a : memref<8xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

// FIRES: load-under-full-mask
// OPS: vector.load
func.func @load_under_full_mask_expanding(%buffer: memref<8xi32>, %a: vector<4xi32>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %0 = arith.constant dense<true> : vector<4xi1>
  %1 = vector.expandload %buffer[%c1], %0, %a : memref<8xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

// SILENT: load-under-full-mask
// UNCHANGED
func.func @negative_load_under_full_mask_expanding_rows(%buffer: memref<4x8xi32>, %a: vector<2x4xi32>) -> vector<2x4xi32> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = arith.constant dense<true> : vector<2x4xi1>
  %1 = vector.expandload %buffer[%c0, %c1], %0, %a : memref<4x8xi32>, vector<2x4xi1>, vector<2x4xi32> into vector<2x4xi32>
  return %1 : vector<2x4xi32>
}

// -----

// FIRES: store-under-full-mask
// OPS: vector.store
func.func @store_under_full_mask(%buffer: memref<8xi32>, %a: vector<4xi32>) {
  %c1 = arith.constant 1 : index
  %0 = arith.constant dense<true> : vector<4xi1>
  vector.maskedstore %buffer[%c1], %0, %a : memref<8xi32>, vector<4xi1>, vector<4xi32>
  return
}

// -----

// FIRES: store-under-full-mask
// OPS: vector.store
func.func @store_under_full_mask_compressing(%buffer: memref<8xi32>, %a: vector<4xi32>) {
  %c1 = arith.constant 1 : index
  %0 = arith.constant dense<true> : vector<4xi1>
  vector.compressstore %buffer[%c1], %0, %a : memref<8xi32>, vector<4xi1>, vector<4xi32>
  return
}

// -----

// SILENT: store-under-full-mask
// UNCHANGED
func.func @negative_store_under_full_mask_one_lane_off(%buffer: memref<8xi32>, %a: vector<4xi32>) {
  %c1 = arith.constant 1 : index
  %0 = vector.constant_mask [3] : vector<4xi1>
  vector.compressstore %buffer[%c1], %0, %a : memref<8xi32>, vector<4xi1>, vector<4xi32>
  return
}

// -----

// FIRES: gather-of-neighbours
// OPS: vector.load
func.func @gather_of_neighbours(%buffer: memref<8xi32>, %a: vector<4xi32>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %0 = arith.constant dense<[0, 1, 2, 3]> : vector<4xi32>
  %1 = arith.constant dense<true> : vector<4xi1>
  %2 = vector.gather %buffer[%c1] [%0], %1, %a : memref<8xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return %2 : vector<4xi32>
}

// -----

// FIRES: gather-of-neighbours
func.func @gather_of_neighbours_step(%buffer: memref<8xi32>, %a: vector<4xi32>, %on: vector<4xi1>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %0 = vector.step : vector<4xindex>
  %1 = vector.gather %buffer[%c1] [%0], %on, %a : memref<8xi32>, vector<4xindex>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

// SILENT: gather-of-neighbours
// UNCHANGED
func.func @negative_gather_of_neighbours_gap(%buffer: memref<8xi32>, %a: vector<4xi32>, %on: vector<4xi1>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %0 = arith.constant dense<[0, 1, 2, 4]> : vector<4xi32>
  %1 = vector.gather %buffer[%c1] [%0], %on, %a : memref<8xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

// SILENT: gather-of-neighbours
// UNCHANGED
func.func @negative_gather_of_neighbours_strided(%a: vector<4xi32>, %buffer: memref<8xi32, strided<[2]>>, %on: vector<4xi1>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %0 = arith.constant dense<[0, 1, 2, 3]> : vector<4xi32>
  %1 = vector.gather %buffer[%c1] [%0], %on, %a : memref<8xi32, strided<[2]>>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

// SILENT: gather-of-neighbours
// UNCHANGED
func.func @negative_gather_of_neighbours_tensor(%a: vector<4xi32>, %t: tensor<8xi32>, %on: vector<4xi1>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %0 = arith.constant dense<[0, 1, 2, 3]> : vector<4xi32>
  %1 = vector.gather %t[%c1] [%0], %on, %a : tensor<8xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

// FIRES: scatter-to-neighbours
// OPS: vector.store
func.func @scatter_to_neighbours(%buffer: memref<8xi32>, %a: vector<4xi32>) {
  %c1 = arith.constant 1 : index
  %0 = arith.constant dense<[0, 1, 2, 3]> : vector<4xi32>
  %1 = arith.constant dense<true> : vector<4xi1>
  vector.scatter %buffer[%c1] [%0], %1, %a : memref<8xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32>
  return
}

// -----

// SILENT: scatter-to-neighbours
// UNCHANGED
func.func @negative_scatter_to_neighbours_negative_offsets(%buffer: memref<8xi32>, %a: vector<4xi32>, %on: vector<4xi1>) {
  %c4 = arith.constant 4 : index
  %0 = arith.constant dense<[0, 1, -2, -1]> : vector<4xi2>
  vector.scatter %buffer[%c4] [%0], %on, %a : memref<8xi32>, vector<4xi2>, vector<4xi1>, vector<4xi32>
  return
}

// -----

// FIRES: mask-of-value
// OPS:
func.func @mask_of_value(%a: vector<4xi32>, %on: vector<4xi1>) -> vector<4xi32> {
  %0 = vector.mask %on { vector.yield %a : vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return %0 : vector<4xi32>
}

// -----

// SILENT: mask-of-value
func.func @negative_mask_of_value_passed_through(%a: vector<4xi32>, %on: vector<4xi1>, %b: vector<4xi32>) -> vector<4xi32> {
  %0 = vector.mask %on, %b { vector.yield %a : vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return %0 : vector<4xi32>
}

// -----

// FIRES: mask-as-select
// OPS:
// CHECK: return %a
func.func @mask_as_select(%a: vector<4xi32>, %b: vector<4xi32>) -> vector<4xi32> {
  %0 = arith.constant dense<true> : vector<4xi1>
  %1 = vector.mask %0, %b { vector.yield %a : vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return %1 : vector<4xi32>
}

// -----

// SILENT: mask-as-select
func.func @negative_mask_as_select_nothing_passed_through(%a: vector<4xi32>, %on: vector<4xi1>) -> vector<4xi32> {
  %0 = vector.mask %on { vector.yield %a : vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return %0 : vector<4xi32>
}
