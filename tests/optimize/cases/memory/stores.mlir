// FIRES: write-over-unseen-write
// CHECK: store %y, %n
// CHECK: store %z, %m
// CHECK-NOT: store %x
func.func @overwritten(%m: memref<?xf32>, %n: memref<?xf32>, %i: index, %x: f32, %y: f32, %z: f32) {
  memref.store %x, %m[%i] : memref<?xf32>
  memref.store %y, %n[%i] : memref<?xf32>
  memref.store %z, %m[%i] : memref<?xf32>
  return
}

// -----

// UNCHANGED
func.func @negative_read_through_other_argument(%m: memref<?xf32>, %n: memref<?xf32>, %i: index, %x: f32, %z: f32) -> f32 {
  %c0 = arith.constant 0 : index
  memref.store %x, %m[%i] : memref<?xf32>
  %y = memref.load %n[%c0] : memref<?xf32>
  memref.store %z, %m[%i] : memref<?xf32>
  return %y : f32
}

// -----

// UNCHANGED
func.func @negative_copy_reads_it(%m: memref<4xf32>, %n: memref<4xf32>, %x: f32, %z: f32) {
  %c0 = arith.constant 0 : index
  memref.store %x, %m[%c0] : memref<4xf32>
  memref.copy %m, %n : memref<4xf32> to memref<4xf32>
  memref.store %z, %m[%c0] : memref<4xf32>
  return
}

// -----

// UNCHANGED
func.func @negative_source_of_the_copy_may_overlap(%m: memref<4xf32>, %n: memref<4xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  memref.store %x, %m[%c0] : memref<4xf32>
  memref.copy %n, %m : memref<4xf32> to memref<4xf32>
  return
}

// -----

// UNCHANGED
func.func @negative_unknown_op_may_read_it(%m: memref<4xf32>, %x: f32, %z: f32) {
  %c0 = arith.constant 0 : index
  memref.store %x, %m[%c0] : memref<4xf32>
  "test.anything"() : () -> ()
  memref.store %z, %m[%c0] : memref<4xf32>
  return
}

// -----

// FIRES: write-over-unseen-write
// OPS: vector.transfer_write
func.func @covered_by_a_wider_write(%m: memref<4x8xf32>, %x: f32, %v: vector<2xf32>, %w: vector<2x4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  memref.store %x, %m[%c2, %c3] : memref<4x8xf32>
  vector.store %v, %m[%c1, %c1] : memref<4x8xf32>, vector<2xf32>
  vector.transfer_write %w, %m[%c1, %c0] {in_bounds = [true, true]} : vector<2x4xf32>, memref<4x8xf32>
  return
}

// -----

// UNCHANGED
func.func @negative_in_the_gap_between_rows(%m: memref<4x8xf32>, %x: f32, %w: vector<2x4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  memref.store %x, %m[%c1, %c5] : memref<4x8xf32>
  vector.transfer_write %w, %m[%c1, %c0] {in_bounds = [true, true]} : vector<2x4xf32>, memref<4x8xf32>
  return
}

// -----

// FIRES: write-over-unseen-write
// OPS: vector.transfer_write
// CHECK: write %w
func.func @same_mask(%m: memref<?xf32>, %i: index, %v: vector<4xf32>, %w: vector<4xf32>, %mask: vector<4xi1>) {
  vector.transfer_write %v, %m[%i], %mask : vector<4xf32>, memref<?xf32>
  vector.transfer_write %w, %m[%i], %mask : vector<4xf32>, memref<?xf32>
  return
}

// -----

// UNCHANGED
func.func @negative_only_the_later_write_is_masked(%m: memref<?xf32>, %i: index, %v: vector<4xf32>, %w: vector<4xf32>, %mask: vector<4xi1>) {
  vector.transfer_write %v, %m[%i] {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
  vector.transfer_write %w, %m[%i], %mask {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
  return
}

// -----

// FIRES: write-over-unseen-write
// OPS: memref.dealloc
func.func @freed(%m: memref<4xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  memref.store %x, %m[%c0] : memref<4xf32>
  memref.dealloc %m : memref<4xf32>
  return
}

// -----

// UNCHANGED
func.func @negative_other_buffer_is_freed(%m: memref<4xf32>, %n: memref<4xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  memref.store %x, %m[%c0] : memref<4xf32>
  memref.dealloc %n : memref<4xf32>
  return
}

// -----

// OPS: memref.load arith.addf memref.load arith.addf arith.mulf arith.mulf memref.store memref.store
func.func @updated_in_place(%m: memref<2xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.load %m[%c0] : memref<2xf32>
  %b = arith.addf %a, %x : f32
  memref.store %b, %m[%c0] : memref<2xf32>
  %c = memref.load %m[%c1] : memref<2xf32>
  %d = arith.addf %c, %x : f32
  memref.store %d, %m[%c1] : memref<2xf32>
  %e = memref.load %m[%c0] : memref<2xf32>
  %f = arith.mulf %e, %x : f32
  memref.store %f, %m[%c0] : memref<2xf32>
  %g = memref.load %m[%c1] : memref<2xf32>
  %h = arith.mulf %g, %x : f32
  memref.store %h, %m[%c1] : memref<2xf32>
  return
}

// -----

// FIRES: write-of-present-value
// OPS:
func.func @written_back(%m: memref<?xf32>, %i: index, %pad: f32) {
  %v = vector.transfer_read %m[%i], %pad : memref<?xf32>, vector<4xf32>
  vector.transfer_write %v, %m[%i] : vector<4xf32>, memref<?xf32>
  return
}

// -----

// FIRES: write-of-present-value
// OPS: memref.store
func.func @written_back_past_other_cells(%m: memref<8xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %v = vector.load %m[%c0] : memref<8xf32>, vector<4xf32>
  memref.store %x, %m[%c4] : memref<8xf32>
  vector.store %v, %m[%c0] : memref<8xf32>, vector<4xf32>
  return
}

// -----

// UNCHANGED
func.func @negative_written_back_past_other_argument(%m: memref<8xf32>, %n: memref<8xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %v = vector.load %m[%c0] : memref<8xf32>, vector<4xf32>
  memref.store %x, %n[%c4] : memref<8xf32>
  vector.store %v, %m[%c0] : memref<8xf32>, vector<4xf32>
  return
}

// -----

// UNCHANGED
func.func @negative_padding_is_written_back(%m: memref<8xf32>, %pad: f32, %mask: vector<4xi1>) {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %m[%c0], %pad, %mask {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
  vector.transfer_write %v, %m[%c0] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
  return
}

// -----

// FIRES: write-of-present-value
// OPS: memref.store memref.load
func.func @stored_again(%m: memref<4xf32>, %n: memref<4xf32>, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  memref.store %x, %m[%c0] : memref<4xf32>
  %y = memref.load %n[%c0] : memref<4xf32>
  memref.store %x, %m[%c0] : memref<4xf32>
  return %y : f32
}

// -----

// Each store makes the other needless, but one has to stay.
// OPS: memref.store
func.func @stored_twice(%m: memref<4xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  memref.store %x, %m[%c0] : memref<4xf32>
  memref.store %x, %m[%c0] : memref<4xf32>
  return
}

// -----

// FIRES: write-of-present-value
// OPS:
func.func @copy_between_equal_views(%m: memref<5x7xf32>) {
  %rows = memref.subview %m[1, 0] [4, 7] [1, 1] : memref<5x7xf32> to memref<4x7xf32, strided<[7, 1], offset: 7>>
  %flat = memref.collapse_shape %m [[0, 1]] : memref<5x7xf32> into memref<35xf32>
  %from = memref.subview %rows[0, 2] [1, 3] [1, 1] : memref<4x7xf32, strided<[7, 1], offset: 7>> to memref<3xf32, strided<[1], offset: 9>>
  %to = memref.subview %flat[9] [3] [1] : memref<35xf32> to memref<3xf32, strided<[1], offset: 9>>
  memref.copy %from, %to : memref<3xf32, strided<[1], offset: 9>> to memref<3xf32, strided<[1], offset: 9>>
  return
}

// -----

// UNCHANGED
func.func @negative_copy_between_other_views(%m: memref<35xf32>) {
  %from = memref.subview %m[2] [3] [1] : memref<35xf32> to memref<3xf32, strided<[1], offset: 2>>
  %to = memref.subview %m[9] [3] [1] : memref<35xf32> to memref<3xf32, strided<[1], offset: 9>>
  memref.copy %from, %to : memref<3xf32, strided<[1], offset: 2>> to memref<3xf32, strided<[1], offset: 9>>
  return
}

// -----

// CHECK: vector.transfer_write %tile
func.func @negative_rows_have_gaps(%m: memref<4x5xf32>, %v: vector<6xf32>) {
  %c0 = arith.constant 0 : index
  %window = memref.subview %m[1, 1] [2, 3] [1, 1] : memref<4x5xf32> to memref<2x3xf32, strided<[5, 1], offset: 6>>
  %tile = vector.shape_cast %v : vector<6xf32> to vector<2x3xf32>
  vector.transfer_write %tile, %window[%c0, %c0] {in_bounds = [true, true]} : vector<2x3xf32>, memref<2x3xf32, strided<[5, 1], offset: 6>>
  return
}

// -----

// UNCHANGED
func.func @negative_scalable_read_may_overhang(%m: memref<3xf32>, %pad: f32) -> vector<[2]xf32> {
  %c1 = arith.constant 1 : index
  %v = vector.transfer_read %m[%c1], %pad : memref<3xf32>, vector<[2]xf32>
  return %v : vector<[2]xf32>
}

// -----
// OPTIONS: --target generic
// OPS: vector.store
func.func @dropped_write_before_another(%a: memref<4xi32>, %b: memref<4xi32>, %v: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %none = vector.constant_mask [0] : vector<4xi1>
  vector.maskedstore %a[%c0], %none, %v : memref<4xi32>, vector<4xi1>, vector<4xi32>
  vector.store %v, %b[%c0] : memref<4xi32>, vector<4xi32>
  return
}
