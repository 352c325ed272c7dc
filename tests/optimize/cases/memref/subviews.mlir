// FIRES: subview-of-everything
// OPS:
func.func @everything(%m: memref<?x3xf32, strided<[?, 1], offset: ?>>) -> memref<?x3xf32, strided<[?, 1], offset: ?>> {
  %c0 = arith.constant 0 : index
  %n = memref.dim %m, %c0 : memref<?x3xf32, strided<[?, 1], offset: ?>>
  %s = memref.subview %m[0, 0] [%n, 3] [1, 1] : memref<?x3xf32, strided<[?, 1], offset: ?>> to memref<?x3xf32, strided<[?, 1], offset: ?>>
  return %s : memref<?x3xf32, strided<[?, 1], offset: ?>>
}

// -----

// UNCHANGED
func.func @negative_same_type_other_offset(%m: memref<2x3xf32, strided<[?, 1], offset: ?>>, %i: index) -> memref<2x3xf32, strided<[?, 1], offset: ?>> {
  %s = memref.subview %m[%i, 0] [2, 3] [1, 1] : memref<2x3xf32, strided<[?, 1], offset: ?>> to memref<2x3xf32, strided<[?, 1], offset: ?>>
  return %s : memref<2x3xf32, strided<[?, 1], offset: ?>>
}

// -----

// UNCHANGED
func.func @negative_same_type_other_size(%m: memref<?xf32>, %n: index) -> memref<?xf32> {
  %s = memref.subview %m[0] [%n] [1] : memref<?xf32> to memref<?xf32>
  return %s : memref<?xf32>
}

// -----

// FIRES: subview-of-same-static-type
// OPS:
func.func @same_static_type(%m: memref<1x3xf32, strided<[0, 1]>>, %i: index) -> memref<1x3xf32, strided<[0, 1]>> {
  %s = memref.subview %m[%i, 0] [1, 3] [1, 1] : memref<1x3xf32, strided<[0, 1]>> to memref<1x3xf32, strided<[0, 1]>>
  return %s : memref<1x3xf32, strided<[0, 1]>>
}

// -----

// FIRES: subview-of-constants
// OPS: memref.subview
// CHECK: %m[1, 2, 0] [3, 1, 4] [1, 1, 2]
func.func @constants(%m: memref<5x6x7xf32, 2>) -> memref<3x4xf32, strided<[42, 2], offset: 56>, 2> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %s = memref.subview %m[%c1, %c2, 0] [3, 1, %c4] [1, 1, %c2] : memref<5x6x7xf32, 2> to memref<3x?xf32, strided<[42, ?], offset: ?>, 2>
  %t = memref.cast %s : memref<3x?xf32, strided<[42, ?], offset: ?>, 2> to memref<3x4xf32, strided<[42, 2], offset: 56>, 2>
  return %t : memref<3x4xf32, strided<[42, 2], offset: 56>, 2>
}

// -----

// SILENT: subview-of-constants
// UNCHANGED
func.func @negative_constant_out_of_bounds(%m: memref<5xf32>) -> memref<?xf32, strided<[1], offset: 2>> {
  %c4 = arith.constant 4 : index
  %s = memref.subview %m[2] [%c4] [1] : memref<5xf32> to memref<?xf32, strided<[1], offset: 2>>
  return %s : memref<?xf32, strided<[1], offset: 2>>
}

// -----

// FIRES: subview-of-memref-cast
// OPS: memref.subview
func.func @of_cast(%m: memref<5x6xf32>) -> memref<4xf32, strided<[1], offset: 13>> {
  %a = memref.cast %m : memref<5x6xf32> to memref<?x6xf32>
  %s = memref.subview %a[2, 1] [1, 4] [1, 1] : memref<?x6xf32> to memref<4xf32, strided<[1], offset: 13>>
  return %s : memref<4xf32, strided<[1], offset: 13>>
}

// -----

// UNCHANGED
func.func @negative_of_asserting_cast(%m: memref<?x6xf32>) -> memref<4xf32, strided<[1], offset: 13>> {
  %a = memref.cast %m : memref<?x6xf32> to memref<5x6xf32>
  %s = memref.subview %a[2, 1] [1, 4] [1, 1] : memref<5x6xf32> to memref<4xf32, strided<[1], offset: 13>>
  return %s : memref<4xf32, strided<[1], offset: 13>>
}

// -----

// FIRES: subview-of-subview
// OPS: memref.subview
// CHECK: %m[5, 3, 5] [1, 1, 2] [2, 1, 6]
func.func @of_subview(%m: memref<8x9x20xf32>) -> memref<2xf32, strided<[6], offset: 965>> {
  %a = memref.subview %m[1, 3, 2] [3, 1, 5] [2, 1, 3] : memref<8x9x20xf32> to memref<3x5xf32, strided<[360, 3], offset: 242>>
  %b = memref.subview %a[2, 1] [1, 2] [1, 2] : memref<3x5xf32, strided<[360, 3], offset: 242>> to memref<2xf32, strided<[6], offset: 965>>
  return %b : memref<2xf32, strided<[6], offset: 965>>
}

// -----

// With a step of -1, the offset of the empty window would be negative.
// SILENT: subview-of-subview
// UNCHANGED
func.func @negative_empty_window_after_unknown_step(%m: memref<4xf32>, %step: index, %at: index, %n: index) -> memref<?xf32, strided<[?], offset: ?>> {
  %a = memref.subview %m[0] [1] [%step] : memref<4xf32> to memref<1xf32, strided<[?]>>
  %b = memref.subview %a[%at] [%n] [1] : memref<1xf32, strided<[?]>> to memref<?xf32, strided<[?], offset: ?>>
  return %b : memref<?xf32, strided<[?], offset: ?>>
}

// -----

// UNCHANGED
func.func @negative_composing_needs_more_arithmetic(%m: memref<?x?xf32>, %i: index, %j: index) -> memref<2x2xf32, strided<[?, 1], offset: ?>> {
  %a = memref.subview %m[%i, %j] [4, 4] [1, 1] : memref<?x?xf32> to memref<4x4xf32, strided<[?, 1], offset: ?>>
  %b = memref.subview %a[%i, %j] [2, 2] [1, 1] : memref<4x4xf32, strided<[?, 1], offset: ?>> to memref<2x2xf32, strided<[?, 1], offset: ?>>
  return %b : memref<2x2xf32, strided<[?, 1], offset: ?>>
}

// -----

// FIRES: scalar-access-of-subview
// OPS: memref.load
// CHECK: constant 8
func.func @scalar_load(%m: memref<8x9xf32>) -> f32 {
  %c2 = arith.constant 2 : index
  %a = memref.subview %m[3, 2] [1, 3] [1, 3] : memref<8x9xf32> to memref<3xf32, strided<[3], offset: 29>>
  %x = memref.load %a[%c2] : memref<3xf32, strided<[3], offset: 29>>
  return %x : f32
}

// -----

// SILENT: scalar-access-of-subview
// UNCHANGED
func.func @negative_many_dynamic_loads(%m: memref<8x9xf32>, %i: index, %j: index) -> (f32, f32) {
  %a = memref.subview %m[3, 2] [1, 3] [1, 3] : memref<8x9xf32> to memref<3xf32, strided<[3], offset: 29>>
  %x = memref.load %a[%i] : memref<3xf32, strided<[3], offset: 29>>
  %y = memref.load %a[%j] : memref<3xf32, strided<[3], offset: 29>>
  return %x, %y : f32, f32
}

// -----

// FIRES: vector-access-of-subview
// OPS: vector.store
// CHECK: %m[%i,
func.func @vector_store(%m: memref<8x9xf32>, %i: index, %v: vector<4xf32>) {
  %c1 = arith.constant 1 : index
  %a = memref.subview %m[%i, 2] [1, 6] [1, 1] : memref<8x9xf32> to memref<6xf32, strided<[1], offset: ?>>
  vector.store %v, %a[%c1] : memref<6xf32, strided<[1], offset: ?>>, vector<4xf32>
  return
}

// -----

// UNCHANGED
func.func @negative_rows_are_thinned_out(%m: memref<8x9xf32>) -> vector<2x4xf32> {
  %c0 = arith.constant 0 : index
  %a = memref.subview %m[0, 0] [3, 4] [2, 1] : memref<8x9xf32> to memref<3x4xf32, strided<[18, 1]>>
  %v = vector.load %a[%c0, %c0] : memref<3x4xf32, strided<[18, 1]>>, vector<2x4xf32>
  return %v : vector<2x4xf32>
}

// -----

// SILENT: transfer-of-subview
func.func @negative_transfer_of_packed_lanes(%m: memref<3x1xi1>, %pad: i1) -> vector<2xi1> {
  %c0 = arith.constant 0 : index
  %a = memref.subview %m[0, 0] [2, 1] [1, 1] : memref<3x1xi1> to memref<2xi1, strided<[1]>>
  %v = vector.transfer_read %a[%c0], %pad {in_bounds = [true]} : memref<2xi1, strided<[1]>>, vector<2xi1>
  return %v : vector<2xi1>
}

// -----

// FIRES: transfer-of-subview
// OPS: vector.transfer_read
// CHECK: memref<5x6x7xf32>, vector<2x4xf32>
func.func @transfer(%m: memref<5x6x7xf32>, %pad: f32) -> vector<2x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.subview %m[1, 2, 3] [1, 3, 4] [1, 1, 1] : memref<5x6x7xf32> to memref<3x4xf32, strided<[7, 1], offset: 59>>
  %v = vector.transfer_read %a[%c1, %c0], %pad {in_bounds = [true, true]} : memref<3x4xf32, strided<[7, 1], offset: 59>>, vector<2x4xf32>
  return %v : vector<2x4xf32>
}

// -----

// UNCHANGED
func.func @negative_transfer_overhangs_the_view(%m: memref<9xf32>, %pad: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %a = memref.subview %m[1] [3] [1] : memref<9xf32> to memref<3xf32, strided<[1], offset: 1>>
  %v = vector.transfer_read %a[%c0], %pad : memref<3xf32, strided<[1], offset: 1>>, vector<4xf32>
  return %v : vector<4xf32>
}
