// FIRES: memref-cast-to-same-type
// OPS:
func.func @same_type(%m: memref<?xf32>) -> memref<?xf32> {
  %a = memref.cast %m : memref<?xf32> to memref<?xf32>
  %b = memref.memory_space_cast %a : memref<?xf32> to memref<?xf32>
  return %b : memref<?xf32>
}

// -----

// UNCHANGED
func.func @negative_other_space(%m: memref<?xf32>) -> memref<?xf32, 1> {
  %b = memref.memory_space_cast %m : memref<?xf32> to memref<?xf32, 1>
  return %b : memref<?xf32, 1>
}

// -----

// FIRES: memref-cast-of-cast
// OPS: memref.cast
func.func @cast_of_cast(%m: memref<4x6xf32>) -> memref<4x?xf32> {
  %a = memref.cast %m : memref<4x6xf32> to memref<?x?xf32>
  %b = memref.cast %a : memref<?x?xf32> to memref<4x?xf32>
  return %b : memref<4x?xf32>
}

// -----

// UNCHANGED
func.func @negative_middle_asserts_a_size(%m: memref<?x6xf32>) -> memref<?x?xf32> {
  %a = memref.cast %m : memref<?x6xf32> to memref<4x6xf32>
  %b = memref.cast %a : memref<4x6xf32> to memref<?x?xf32>
  return %b : memref<?x?xf32>
}

// -----

// FIRES: memref-cast-of-view
// OPS: memref.subview
func.func @cast_respells_layout(%m: memref<8xf32>) -> memref<4xf32> {
  %a = memref.subview %m[0] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1]>>
  %b = memref.cast %a : memref<4xf32, strided<[1]>> to memref<4xf32>
  return %b : memref<4xf32>
}

// -----

// UNCHANGED
func.func @negative_cast_forgets_offset(%m: memref<8xf32>) -> memref<4xf32, strided<[1], offset: ?>> {
  %a = memref.subview %m[2] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 2>>
  %b = memref.cast %a : memref<4xf32, strided<[1], offset: 2>> to memref<4xf32, strided<[1], offset: ?>>
  return %b : memref<4xf32, strided<[1], offset: ?>>
}

// -----

// FIRES: space-cast-of-space-cast
// OPS: memref.memory_space_cast
func.func @spaces(%m: memref<?xf32>) -> memref<?xf32, 5> {
  %a = memref.memory_space_cast %m : memref<?xf32> to memref<?xf32, 3>
  %b = memref.memory_space_cast %a : memref<?xf32, 3> to memref<?xf32, 5>
  return %b : memref<?xf32, 5>
}

// -----

// FIRES: alignment-assumed-again
// OPS: memref.assume_alignment
// CHECK: %m, 32
func.func @weaker_alignment(%m: memref<8xf32>) -> memref<8xf32> {
  %a = memref.assume_alignment %m, 32 : memref<8xf32>
  %b = memref.assume_alignment %a, 8 : memref<8xf32>
  return %b : memref<8xf32>
}

// -----

// UNCHANGED
func.func @negative_stronger_alignment(%m: memref<8xf32>) -> memref<8xf32> {
  %a = memref.assume_alignment %m, 8 : memref<8xf32>
  %b = memref.assume_alignment %a, 32 : memref<8xf32>
  return %b : memref<8xf32>
}

// -----

// FIRES: access-of-memref-cast
// OPS: memref.load vector.store vector.transfer_read memref.dealloc
// CHECK-NOT: ?
func.func @accesses(%m: memref<4x8xf32, 3>, %i: index, %j: index, %v: vector<4xf32>, %pad: f32) -> (f32, vector<2xf32>) {
  %a = memref.cast %m : memref<4x8xf32, 3> to memref<?x?xf32, 3>
  %x = memref.load %a[%i, %j] : memref<?x?xf32, 3>
  vector.store %v, %a[%j, %i] : memref<?x?xf32, 3>, vector<4xf32>
  %y = vector.transfer_read %a[%i, %i], %pad : memref<?x?xf32, 3>, vector<2xf32>
  memref.dealloc %a : memref<?x?xf32, 3>
  return %x, %y : f32, vector<2xf32>
}

// -----

// UNCHANGED
func.func @negative_access_of_asserting_cast(%m: memref<?xf32>, %i: index, %pad: f32) -> vector<2xf32> {
  %a = memref.cast %m : memref<?xf32> to memref<8xf32>
  %y = vector.transfer_read %a[%i], %pad : memref<8xf32>, vector<2xf32>
  return %y : vector<2xf32>
}

// -----

// UNCHANGED
func.func @negative_cast_is_the_stored_value(%m: memref<8xf32>, %box: memref<memref<?xf32>>) {
  %a = memref.cast %m : memref<8xf32> to memref<?xf32>
  memref.store %a, %box[] : memref<memref<?xf32>>
  return
}

// -----

// FIRES: copy-of-memref-cast access-of-memref-cast
// OPS: memref.copy
func.func @copies(%m: memref<8xf32>, %n: memref<8xf32>) {
  %a = memref.cast %m : memref<8xf32> to memref<8xf32, strided<[?], offset: ?>>
  %b = memref.cast %n : memref<8xf32> to memref<*xf32>
  memref.copy %a, %b : memref<8xf32, strided<[?], offset: ?>> to memref<*xf32>
  return
}

// -----

// UNCHANGED
func.func @negative_copy_from_unranked(%m: memref<*xf32>, %n: memref<8xf32>) {
  %a = memref.cast %m : memref<*xf32> to memref<8xf32>
  memref.copy %a, %n : memref<8xf32> to memref<8xf32>
  return
}

// -----

// FIRES: copy-to-itself
// OPS:
func.func @copy_to_itself(%m: memref<?x3xf32>) {
  memref.copy %m, %m : memref<?x3xf32> to memref<?x3xf32>
  return
}

// -----

// FIRES: copy-of-nothing
// OPS:
func.func @copy_of_nothing(%m: memref<?x3xf32>, %n: memref<0x3xf32>) {
  memref.copy %m, %n : memref<?x3xf32> to memref<0x3xf32>
  return
}

// -----

// UNCHANGED
func.func @negative_copy(%m: memref<?x3xf32>, %n: memref<1x3xf32>) {
  memref.copy %m, %n : memref<?x3xf32> to memref<1x3xf32>
  return
}
