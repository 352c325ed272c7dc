// FIRES: rank-of-ranked-memref
// OPS:
// CHECK: constant 2
func.func @rank(%m: memref<?x3xf32>) -> index {
  %a = memref.cast %m : memref<?x3xf32> to memref<*xf32>
  %r = memref.rank %a : memref<*xf32>
  return %r : index
}

// -----

// UNCHANGED
func.func @negative_rank(%m: memref<*xf32>) -> index {
  %r = memref.rank %m : memref<*xf32>
  return %r : index
}

// -----

// FIRES: dim-of-static-memref dim-of-memref-cast
// OPS:
// CHECK: constant 3
func.func @dim_through_cast(%m: memref<?x3xf32>) -> index {
  %c1 = arith.constant 1 : index
  %a = memref.cast %m : memref<?x3xf32> to memref<?x?xf32>
  %r = memref.dim %a, %c1 : memref<?x?xf32>
  return %r : index
}

// -----

// UNCHANGED
func.func @negative_dynamic_dim(%m: memref<?x3xf32>, %k: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %r = memref.dim %m, %c0 : memref<?x3xf32>
  %s = memref.dim %m, %k : memref<?x3xf32>
  return %r, %s : index, index
}

// -----

// FIRES: dim-of-sized-memref
// OPS:
// CHECK: return %b
func.func @dim_of_allocation(%a: index, %b: index) -> index {
  %c2 = arith.constant 2 : index
  %m = memref.alloc(%a, %b) : memref<?x3x?xf32>
  %r = memref.dim %m, %c2 : memref<?x3x?xf32>
  return %r : index
}

// -----

// FIRES: dim-of-sized-memref
// OPS:
// CHECK: return %b
func.func @dim_counts_past_dropped_dims(%m: memref<9x9x9xf32>, %a: index, %b: index) -> index {
  %c1 = arith.constant 1 : index
  %s = memref.subview %m[0, 0, 0] [1, %a, %b] [1, 1, 1] : memref<9x9x9xf32> to memref<?x?xf32, strided<[9, 1]>>
  %r = memref.dim %s, %c1 : memref<?x?xf32, strided<[9, 1]>>
  return %r : index
}

// -----

// FIRES: dim-of-sized-memref
// OPS:
// CHECK: return %a
func.func @dim_of_view(%m: memref<?xi8>, %shift: index, %a: index) -> index {
  %c1 = arith.constant 1 : index
  %s = memref.view %m[%shift][%a] : memref<?xi8> to memref<2x?xf32>
  %r = memref.dim %s, %c1 : memref<2x?xf32>
  return %r : index
}

// -----

// FIRES: dim-of-rearranged-memref
// OPS: memref.dim
// CHECK: constant 0
func.func @dim_of_transpose(%m: memref<?x3xf32>) -> index {
  %c1 = arith.constant 1 : index
  %t = memref.transpose %m (i, j) -> (j, i) : memref<?x3xf32> to memref<3x?xf32, strided<[1, 3]>>
  %r = memref.dim %t, %c1 : memref<3x?xf32, strided<[1, 3]>>
  return %r : index
}

// -----

// UNCHANGED
func.func @negative_dim_of_joined_dims(%m: memref<?x3xf32>) -> index {
  %c0 = arith.constant 0 : index
  %t = memref.collapse_shape %m [[0, 1]] : memref<?x3xf32> into memref<?xf32>
  %r = memref.dim %t, %c0 : memref<?xf32>
  return %r : index
}

// -----

// The load must come before the store that overwrites the shape.
// FIRES: dim-of-memref-reshape
// OPS: memref.load memref.store
func.func @dim_of_reshape(%m: memref<?xf32>, %shape: memref<2xindex>, %x: index) -> index {
  %c1 = arith.constant 1 : index
  %t = memref.reshape %m(%shape) : (memref<?xf32>, memref<2xindex>) -> memref<?x?xf32>
  memref.store %x, %shape[%c1] : memref<2xindex>
  %r = memref.dim %t, %c1 : memref<?x?xf32>
  return %r : index
}

// -----

// UNCHANGED
func.func @negative_index_comes_after_the_shape_changed(%m: memref<?xf32>, %shape: memref<2xindex>) -> index {
  %t = memref.reshape %m(%shape) : (memref<?xf32>, memref<2xindex>) -> memref<?x?xf32>
  %k = "test.overwrite"(%shape) : (memref<2xindex>) -> index
  %r = memref.dim %t, %k : memref<?x?xf32>
  return %r : index
}

// -----

// FIRES: allocation-of-constant-size
// OPS: memref.alloc memref.store memref.load
// CHECK: {alignment = 64} : memref<?x4xf32, 3>
func.func @static_allocation(%n: index, %i: index, %j: index, %x: f32) -> f32 {
  %c4 = arith.constant 4 : index
  %m = memref.alloc(%n, %c4) {alignment = 64 : i64} : memref<?x?xf32, 3>
  memref.store %x, %m[%i, %j] : memref<?x?xf32, 3>
  %r = memref.load %m[%j, %i] : memref<?x?xf32, 3>
  return %r : f32
}

// -----

// Some users could take the static form and one cannot. There is still one buffer.
// FIRES: allocation-of-constant-size
// OPS: memref.alloc memref.store memref.load
func.func @allocation_has_one_form(%i: index, %j: index, %x: f32) -> (f32, memref<?xf32>) {
  %c4 = arith.constant 4 : index
  %m = memref.alloc(%c4) : memref<?xf32>
  memref.store %x, %m[%i] : memref<?xf32>
  %r = memref.load %m[%j] : memref<?xf32>
  return %r, %m : f32, memref<?xf32>
}

// -----

// UNCHANGED
func.func @negative_size() -> memref<?xf32> {
  %c-4 = arith.constant -4 : index
  %m = memref.alloc(%c-4) : memref<?xf32>
  return %m : memref<?xf32>
}

// -----

// UNCHANGED
func.func @negative_two_allocations_are_not_one() -> (memref<4xf32>, memref<4xf32>) {
  %m = memref.alloc() : memref<4xf32>
  %n = memref.alloc() : memref<4xf32>
  return %m, %n : memref<4xf32>, memref<4xf32>
}

// -----

// OPS:
func.func @allocation_that_nothing_reads(%x: f32, %n: index, %from: memref<2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<4xf32>
  %k = memref.alloca() : memref<2xf32>
  %s = memref.subview %m[1] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1], offset: 1>>
  memref.copy %from, %k : memref<2xf32> to memref<2xf32>
  memref.copy %k, %s : memref<2xf32> to memref<2xf32, strided<[1], offset: 1>>
  scf.for %i = %c0 to %n step %c1 {
    memref.store %x, %m[%i] : memref<4xf32>
  }
  memref.dealloc %m : memref<4xf32>
  return
}

// -----

// UNCHANGED
func.func @negative_allocation_is_the_stored_value(%x: f32, %box: memref<memref<4xf32>>) {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<4xf32>
  memref.store %x, %m[%c0] : memref<4xf32>
  memref.store %m, %box[] : memref<memref<4xf32>>
  return
}

// -----

// UNCHANGED
func.func @negative_unknown_op_sees_a_view(%x: f32) {
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<4xf32>
  %s = memref.subview %m[1] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1], offset: 1>>
  memref.store %x, %m[%c1] : memref<4xf32>
  "test.use"(%s) : (memref<2xf32, strided<[1], offset: 1>>) -> ()
  return
}
