// FIRES: load-of-same-store
// OPS: memref.store
func.func @same_address(%m: memref<?xi1>, %i: index, %x: i1) -> i1 {
  memref.store %x, %m[%i] : memref<?xi1>
  %y = memref.load %m[%i] : memref<?xi1>
  return %y : i1
}

// -----

// UNCHANGED
func.func @negative_other_index(%m: memref<?xf32>, %i: index, %j: index, %x: f32) -> f32 {
  memref.store %x, %m[%i] : memref<?xf32>
  %y = memref.load %m[%j] : memref<?xf32>
  return %y : f32
}

// -----

// UNCHANGED
func.func @negative_arguments_may_overlap(%m: memref<4xf32>, %n: memref<4xf32>, %x: f32, %z: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %x, %m[%c0] : memref<4xf32>
  memref.store %z, %n[%c1] : memref<4xf32>
  %y = memref.load %m[%c0] : memref<4xf32>
  return %y : f32
}

// -----

// OPS: memref.alloc memref.store memref.store
// CHECK: return %x
func.func @allocation_overlaps_no_argument(%m: memref<4xf32>, %x: f32, %z: f32) -> (f32, memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %n = memref.alloc() : memref<4xf32>
  memref.store %x, %m[%c0] : memref<4xf32>
  memref.store %z, %n[%c0] : memref<4xf32>
  %y = memref.load %m[%c0] : memref<4xf32>
  return %y, %n : f32, memref<4xf32>
}

// -----

// UNCHANGED
func.func @negative_later_value_may_be_the_allocation(%x: f32, %z: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %n = memref.alloc() : memref<4xf32>
  %m = "test.view"(%n) : (memref<4xf32>) -> memref<4xf32>
  memref.store %x, %m[%c0] : memref<4xf32>
  memref.store %z, %n[%c0] : memref<4xf32>
  %y = memref.load %m[%c0] : memref<4xf32>
  return %y : f32
}

// -----

// FIRES: read-of-stored-cells
// CHECK: return %x
func.func @through_index_arithmetic(%m: memref<?xf32>, %i: index, %x: f32, %z: f32) -> f32 {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %a = arith.addi %i, %c2 : index
  %b = arith.addi %i, %c3 : index
  memref.store %x, %m[%a] : memref<?xf32>
  memref.store %z, %m[%b] : memref<?xf32>
  %c = affine.apply affine_map<(d0) -> (d0 - 1)>(%b)
  %y = memref.load %m[%c] : memref<?xf32>
  return %y : f32
}

// -----

// FIRES: read-of-stored-cells
// OPS: vector.transfer_write
func.func @through_a_view(%m: memref<10xf32>, %v: vector<4xf32>, %pad: f32) -> vector<4xf32> {
  %c1 = arith.constant 1 : index
  %head = memref.subview %m[0] [6] [1] : memref<10xf32> to memref<6xf32, strided<[1]>>
  vector.transfer_write %v, %m[%c1] {in_bounds = [true]} : vector<4xf32>, memref<10xf32>
  %y = vector.transfer_read %head[%c1], %pad {in_bounds = [true]} : memref<6xf32, strided<[1]>>, vector<4xf32>
  return %y : vector<4xf32>
}

// -----

// FIRES: read-of-stored-cells
// OPS: vector.store vector.extract
// CHECK: %v[2]
func.func @one_element(%m: memref<4x8xf32>, %v: vector<4xf32>) -> f32 {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  vector.store %v, %m[%c1, %c3] : memref<4x8xf32>, vector<4xf32>
  %y = memref.load %m[%c1, %c5] : memref<4x8xf32>
  return %y : f32
}

// -----

// FIRES: read-of-stored-cells
// OPS: vector.store vector.extract
// CHECK: %v[1]
func.func @one_row(%m: memref<4x8xf32>, %v: vector<2x4xf32>) -> vector<4xf32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  vector.store %v, %m[%c1, %c3] : memref<4x8xf32>, vector<2x4xf32>
  %y = vector.load %m[%c2, %c3] : memref<4x8xf32>, vector<4xf32>
  return %y : vector<4xf32>
}

// -----

// FIRES: read-of-stored-cells
// CHECK-NOT: vector.load
// CHECK-NOT: addi
func.func @a_slice(%m: memref<?xf32>, %i: index, %v: vector<8xf32>) -> vector<4xf32> {
  %c3 = arith.constant 3 : index
  vector.store %v, %m[%i] : memref<?xf32>, vector<8xf32>
  %j = arith.addi %i, %c3 : index
  %y = vector.load %m[%j] : memref<?xf32>, vector<4xf32>
  return %y : vector<4xf32>
}

// -----

// FIRES: read-of-stored-cells
// OPS: vector.store vector.store vector.shuffle
// CHECK: [1, 2, 4, 5]
func.func @two_stores(%m: memref<8xf32>, %v: vector<4xf32>, %w: vector<4xf32>) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  vector.store %v, %m[%c0] : memref<8xf32>, vector<4xf32>
  vector.store %w, %m[%c3] : memref<8xf32>, vector<4xf32>
  %y = vector.load %m[%c1] : memref<8xf32>, vector<4xf32>
  return %y : vector<4xf32>
}

// -----

// UNCHANGED
func.func @negative_one_lane_was_not_stored(%m: memref<8xf32>, %v: vector<4xf32>) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  vector.store %v, %m[%c0] : memref<8xf32>, vector<4xf32>
  %y = vector.load %m[%c1] : memref<8xf32>, vector<4xf32>
  return %y : vector<4xf32>
}

// -----

// UNCHANGED
func.func @negative_write_may_overhang(%m: memref<?xf32>, %v: vector<4xf32>, %pad: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  vector.transfer_write %v, %m[%c0] : vector<4xf32>, memref<?xf32>
  %y = vector.transfer_read %m[%c0], %pad : memref<?xf32>, vector<4xf32>
  return %y : vector<4xf32>
}

// -----

// UNCHANGED
func.func @negative_write_is_masked(%m: memref<8xf32>, %v: vector<4xf32>, %mask: vector<4xi1>) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  vector.maskedstore %m[%c0], %mask, %v : memref<8xf32>, vector<4xi1>, vector<4xf32>
  %y = vector.load %m[%c0] : memref<8xf32>, vector<4xf32>
  return %y : vector<4xf32>
}

// -----

// UNCHANGED
func.func @negative_scalars_are_not_packed(%m: memref<8xi4>, %v: vector<2xi4>) -> i4 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  vector.store %v, %m[%c0] : memref<8xi4>, vector<2xi4>
  %y = memref.load %m[%c1] : memref<8xi4>
  return %y : i4
}

// -----

// UNCHANGED
func.func @negative_scalars_are_padded(%m: memref<8xi24>, %v: vector<2xi24>) -> i24 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  vector.store %v, %m[%c0] : memref<8xi24>, vector<2xi24>
  %y = memref.load %m[%c1] : memref<8xi24>
  return %y : i24
}

// -----

// UNCHANGED
func.func @negative_scalable_store_may_reach_it(%m: memref<?xf32>, %x: f32, %v: vector<[4]xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  memref.store %x, %m[%c4] : memref<?xf32>
  vector.store %v, %m[%c0] : memref<?xf32>, vector<[4]xf32>
  %y = memref.load %m[%c4] : memref<?xf32>
  return %y : f32
}

// -----

// UNCHANGED
func.func @negative_bytes_of_another_view(%m: memref<16xi8>, %x: i8, %z: f32) -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %floats = memref.view %m[%c0][] : memref<16xi8> to memref<4xf32>
  memref.store %x, %m[%c5] : memref<16xi8>
  memref.store %z, %floats[%c1] : memref<4xf32>
  %y = memref.load %m[%c5] : memref<16xi8>
  return %y : i8
}

// -----

// FIRES: masked-load-of-masked-store
// OPS: vector.maskedstore arith.select
func.func @same_mask(%m: memref<?xf32>, %i: index, %v: vector<4xf32>, %w: vector<4xf32>, %mask: vector<4xi1>) -> vector<4xf32> {
  vector.maskedstore %m[%i], %mask, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
  %y = vector.maskedload %m[%i], %mask, %w : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %y : vector<4xf32>
}

// -----

// UNCHANGED
func.func @negative_rows_overlap(%m: memref<2x4xf32, strided<[2, 1]>>, %v: vector<2x4xf32>, %w: vector<2x4xf32>, %mask: vector<2x4xi1>) -> vector<2x4xf32> {
  %c0 = arith.constant 0 : index
  vector.maskedstore %m[%c0, %c0], %mask, %v : memref<2x4xf32, strided<[2, 1]>>, vector<2x4xi1>, vector<2x4xf32>
  %y = vector.maskedload %m[%c0, %c0], %mask, %w : memref<2x4xf32, strided<[2, 1]>>, vector<2x4xi1>, vector<2x4xf32> into vector<2x4xf32>
  return %y : vector<2x4xf32>
}

// -----

// UNCHANGED
func.func @negative_whole_rows_overlap(%m: memref<2x4xf32, strided<[2, 1]>>, %v: vector<2x4xf32>) -> vector<2x4xf32> {
  %c0 = arith.constant 0 : index
  vector.store %v, %m[%c0, %c0] : memref<2x4xf32, strided<[2, 1]>>, vector<2x4xf32>
  %y = vector.load %m[%c0, %c0] : memref<2x4xf32, strided<[2, 1]>>, vector<2x4xf32>
  return %y : vector<2x4xf32>
}

// -----

// UNCHANGED
func.func @negative_other_mask(%m: memref<?xf32>, %i: index, %v: vector<4xf32>, %mask: vector<4xi1>, %other: vector<4xi1>) -> vector<4xf32> {
  vector.maskedstore %m[%i], %mask, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
  %y = vector.maskedload %m[%i], %other, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %y : vector<4xf32>
}

// -----

// UNCHANGED
func.func @negative_unknown_op(%m: memref<4xf32>, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  memref.store %x, %m[%c0] : memref<4xf32>
  "test.anything"() : () -> ()
  %y = memref.load %m[%c0] : memref<4xf32>
  return %y : f32
}

// -----

// UNCHANGED
func.func @negative_loop_that_writes(%m: memref<4xf32>, %x: f32, %z: f32, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %x, %m[%c0] : memref<4xf32>
  scf.for %i = %c0 to %n step %c1 {
    %old = memref.load %m[%c0] : memref<4xf32>
    %new = arith.addf %old, %z : f32
    memref.store %new, %m[%c0] : memref<4xf32>
  }
  %y = memref.load %m[%c0] : memref<4xf32>
  return %y : f32
}

// -----

// CHECK-NOT: memref.load
func.func @loop_that_touches_no_memory(%m: memref<4xf32>, %x: f32, %n: index) -> (f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %x, %m[%c0] : memref<4xf32>
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> f32 {
    %b = arith.mulf %a, %a : f32
    scf.yield %b : f32
  }
  %y = memref.load %m[%c0] : memref<4xf32>
  return %y, %sum : f32, f32
}

// -----

// FIRES: read-of-read-cells
// CHECK: return %a, %a
func.func @repeated_load(%m: memref<?xf32>, %i: index, %x: f32, %pad: f32) -> (vector<4xf32>, vector<4xf32>) {
  %c1 = arith.constant 1 : index
  %j = arith.addi %i, %c1 : index
  %a = vector.load %m[%j] : memref<?xf32>, vector<4xf32>
  memref.store %x, %m[%i] : memref<?xf32>
  %k = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
  %b = vector.transfer_read %m[%k], %pad {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
  return %a, %b : vector<4xf32>, vector<4xf32>
}

// -----

// UNCHANGED
func.func @negative_store_between_loads(%m: memref<4xf32>, %n: memref<4xf32>, %x: f32) -> (f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.load %m[%c0] : memref<4xf32>
  memref.store %x, %n[%c1] : memref<4xf32>
  %b = memref.load %m[%c0] : memref<4xf32>
  return %a, %b : f32, f32
}
