// FIRES: memref-transpose-of-transpose
// OPS: memref.transpose
// CHECK: -> (d1, d2, d0)
func.func @transposes(%m: memref<2x3x4xf32>) -> memref<3x4x2xf32, strided<[4, 1, 12]>> {
  %a = memref.transpose %m (i, j, k) -> (j, i, k) : memref<2x3x4xf32> to memref<3x2x4xf32, strided<[4, 12, 1]>>
  %b = memref.transpose %a (i, j, k) -> (i, k, j) : memref<3x2x4xf32, strided<[4, 12, 1]>> to memref<3x4x2xf32, strided<[4, 1, 12]>>
  return %b : memref<3x4x2xf32, strided<[4, 1, 12]>>
}

// -----

// FIRES: memref-transpose-in-place
// OPS:
func.func @transposes_cancel(%m: memref<2x3xf32>) -> memref<2x3xf32> {
  %a = memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
  %b = memref.transpose %a (i, j) -> (j, i) : memref<3x2xf32, strided<[1, 3]>> to memref<2x3xf32>
  return %b : memref<2x3xf32>
}

// -----

// UNCHANGED
func.func @negative_same_type_transpose(%m: memref<3x3xf32, strided<[?, ?]>>) -> memref<3x3xf32, strided<[?, ?]>> {
  %a = memref.transpose %m (i, j) -> (j, i) : memref<3x3xf32, strided<[?, ?]>> to memref<3x3xf32, strided<[?, ?]>>
  return %a : memref<3x3xf32, strided<[?, ?]>>
}

// -----

// FIRES: memref-transpose-of-cast
// OPS: memref.transpose
func.func @transpose_of_cast(%m: memref<2x5xf32>) -> memref<5x2xf32, strided<[1, 5]>> {
  %a = memref.cast %m : memref<2x5xf32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  %b = memref.transpose %a (i, j) -> (j, i) : memref<?x?xf32, strided<[?, ?], offset: ?>> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  %c = memref.cast %b : memref<?x?xf32, strided<[?, ?], offset: ?>> to memref<5x2xf32, strided<[1, 5]>>
  return %c : memref<5x2xf32, strided<[1, 5]>>
}

// -----

// The transpose's type comes from its operand, so the cast cannot just be left out.
// OPS: memref.transpose memref.cast
func.func @negative_transpose_keeps_its_type(%m: memref<2x5xf32>) -> memref<?x?xf32, strided<[?, ?], offset: ?>> {
  %a = memref.cast %m : memref<2x5xf32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  %b = memref.transpose %a (i, j) -> (j, i) : memref<?x?xf32, strided<[?, ?], offset: ?>> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  return %b : memref<?x?xf32, strided<[?, ?], offset: ?>>
}

// -----

// FIRES: scalar-access-of-transpose
// OPS: memref.load
// CHECK: %m[%k, %i, %j]
func.func @load_of_transpose(%m: memref<2x3x4xf32>, %i: index, %j: index, %k: index) -> f32 {
  %a = memref.transpose %m (i, j, k) -> (j, k, i) : memref<2x3x4xf32> to memref<3x4x2xf32, strided<[4, 1, 12]>>
  %x = memref.load %a[%i, %j, %k] : memref<3x4x2xf32, strided<[4, 1, 12]>>
  return %x : f32
}

// -----

// FIRES: memref-reshape-to-same-rank
// OPS:
func.func @same_rank(%m: memref<?x3xf32>) -> memref<?x3xf32> {
  %a = memref.collapse_shape %m [[0], [1]] : memref<?x3xf32> into memref<?x3xf32>
  return %a : memref<?x3xf32>
}

// -----

// FIRES: memref-collapse-of-collapse
// OPS: memref.collapse_shape
// CHECK: [[0], [1, 2, 3]]
func.func @collapses(%m: memref<2x?x4x5xf32>) -> memref<2x?xf32> {
  %a = memref.collapse_shape %m [[0], [1, 2], [3]] : memref<2x?x4x5xf32> into memref<2x?x5xf32>
  %b = memref.collapse_shape %a [[0], [1, 2]] : memref<2x?x5xf32> into memref<2x?xf32>
  return %b : memref<2x?xf32>
}

// -----

// FIRES: memref-expand-of-expand
// OPS: memref.expand_shape
func.func @expansions(%m: memref<24xf32, strided<[2], offset: 1>, 3>) -> memref<2x3x4xf32, strided<[24, 8, 2], offset: 1>, 3> {
  %a = memref.expand_shape %m [[0, 1]] output_shape [2, 12] : memref<24xf32, strided<[2], offset: 1>, 3> into memref<2x12xf32, strided<[24, 2], offset: 1>, 3>
  %b = memref.expand_shape %a [[0], [1, 2]] output_shape [2, 3, 4] : memref<2x12xf32, strided<[24, 2], offset: 1>, 3> into memref<2x3x4xf32, strided<[24, 8, 2], offset: 1>, 3>
  return %b : memref<2x3x4xf32, strided<[24, 8, 2], offset: 1>, 3>
}

// -----

// FIRES: memref-collapse-of-expand
// OPS: memref.expand_shape
// CHECK: [%n, 6]
func.func @collapse_of_expand(%m: memref<?xf32>, %n: index) -> memref<?x6xf32> {
  %a = memref.expand_shape %m [[0, 1, 2]] output_shape [%n, 2, 3] : memref<?xf32> into memref<?x2x3xf32>
  %b = memref.collapse_shape %a [[0], [1, 2]] : memref<?x2x3xf32> into memref<?x6xf32>
  return %b : memref<?x6xf32>
}

// -----

// UNCHANGED
func.func @negative_groups_cross(%m: memref<6x4xf32>) -> memref<2x12xf32> {
  %a = memref.expand_shape %m [[0, 1], [2]] output_shape [2, 3, 4] : memref<6x4xf32> into memref<2x3x4xf32>
  %b = memref.collapse_shape %a [[0], [1, 2]] : memref<2x3x4xf32> into memref<2x12xf32>
  return %b : memref<2x12xf32>
}

// -----

// FIRES: memref-expand-of-collapse
// OPS: memref.collapse_shape
// CHECK: [[0], [1, 2]]
func.func @expand_of_collapse(%m: memref<?x2x3xf32>, %n: index) -> memref<?x6xf32> {
  %a = memref.collapse_shape %m [[0, 1, 2]] : memref<?x2x3xf32> into memref<?xf32>
  %b = memref.expand_shape %a [[0, 1]] output_shape [%n, 6] : memref<?xf32> into memref<?x6xf32>
  return %b : memref<?x6xf32>
}

// -----

// UNCHANGED
func.func @negative_two_unknown_sizes(%m: memref<?x?xf32>, %i: index, %j: index) -> memref<?x?xf32> {
  %a = memref.collapse_shape %m [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  %b = memref.expand_shape %a [[0, 1]] output_shape [%i, %j] : memref<?xf32> into memref<?x?xf32>
  return %b : memref<?x?xf32>
}

// -----

// FIRES: memref-collapse-of-cast
// OPS: memref.collapse_shape
func.func @collapse_of_cast(%m: memref<?x3xf32>) -> memref<?xf32> {
  %a = memref.cast %m : memref<?x3xf32> to memref<?x?xf32>
  %b = memref.collapse_shape %a [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  return %b : memref<?xf32>
}

// -----

// UNCHANGED
func.func @negative_collapse_of_asserting_cast(%m: memref<?x3xf32>) -> memref<6xf32> {
  %a = memref.cast %m : memref<?x3xf32> to memref<2x3xf32>
  %b = memref.collapse_shape %a [[0, 1]] : memref<2x3xf32> into memref<6xf32>
  return %b : memref<6xf32>
}

// -----

// FIRES: memref-expand-of-cast
// OPS: memref.expand_shape
// CHECK: [4, 3]
func.func @expand_of_cast(%m: memref<12xf32>, %n: index) -> memref<4x3xf32> {
  %a = memref.cast %m : memref<12xf32> to memref<?xf32>
  %b = memref.expand_shape %a [[0, 1]] output_shape [%n, 3] : memref<?xf32> into memref<?x3xf32>
  %c = memref.cast %b : memref<?x3xf32> to memref<4x3xf32>
  return %c : memref<4x3xf32>
}

// -----

// UNCHANGED
func.func @negative_static_dim_has_no_dynamic_parts(%m: memref<12xf32>, %i: index, %j: index) -> memref<?x?xf32> {
  %a = memref.cast %m : memref<12xf32> to memref<?xf32>
  %b = memref.expand_shape %a [[0, 1]] output_shape [%i, %j] : memref<?xf32> into memref<?x?xf32>
  return %b : memref<?x?xf32>
}

// -----

// FIRES: scalar-access-of-expand
// OPS: memref.store
// CHECK: constant 7
func.func @store_to_expand(%m: memref<12xf32>, %x: f32) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = memref.expand_shape %m [[0, 1]] output_shape [4, 3] : memref<12xf32> into memref<4x3xf32>
  memref.store %x, %a[%c2, %c1] : memref<4x3xf32>
  return
}

// -----

// UNCHANGED
func.func @negative_dynamic_store_to_expand(%m: memref<12xf32>, %x: f32, %i: index, %j: index) {
  %a = memref.expand_shape %m [[0, 1]] output_shape [4, 3] : memref<12xf32> into memref<4x3xf32>
  memref.store %x, %a[%i, %j] : memref<4x3xf32>
  return
}

// -----

// FIRES: scalar-access-of-collapse
// OPS: memref.load
func.func @load_of_collapse(%m: memref<4x3x1x?xf32>, %i: index) -> f32 {
  %c7 = arith.constant 7 : index
  %a = memref.collapse_shape %m [[0, 1], [2, 3]] : memref<4x3x1x?xf32> into memref<12x?xf32>
  %x = memref.load %a[%c7, %i] : memref<12x?xf32>
  return %x : f32
}

// -----

// UNCHANGED
func.func @negative_dynamic_load_of_collapse(%m: memref<4x3xf32>, %i: index) -> f32 {
  %a = memref.collapse_shape %m [[0, 1]] : memref<4x3xf32> into memref<12xf32>
  %x = memref.load %a[%i] : memref<12xf32>
  return %x : f32
}
