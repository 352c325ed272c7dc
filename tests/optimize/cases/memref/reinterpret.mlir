// FIRES: reinterpret-of-view
// OPS: memref.reinterpret_cast
func.func @of_views(%m: memref<?xf32>, %n: index) -> memref<2x2xf32, strided<[3, 1], offset: 2>> {
  %a = memref.subview %m[0] [%n] [1] : memref<?xf32> to memref<?xf32, strided<[1]>>
  %b = memref.cast %a : memref<?xf32, strided<[1]>> to memref<8xf32, strided<[1]>>
  %c = memref.reinterpret_cast %b to offset: [1], sizes: [6], strides: [1] : memref<8xf32, strided<[1]>> to memref<6xf32, strided<[1], offset: 1>>
  %d = memref.reinterpret_cast %c to offset: [2], sizes: [2, 2], strides: [3, 1] : memref<6xf32, strided<[1], offset: 1>> to memref<2x2xf32, strided<[3, 1], offset: 2>>
  return %d : memref<2x2xf32, strided<[3, 1], offset: 2>>
}

// -----

// UNCHANGED
func.func @negative_subview_with_offset(%m: memref<16xf32>) -> memref<2xf32, strided<[3], offset: 2>> {
  %a = memref.subview %m[4] [8] [1] : memref<16xf32> to memref<8xf32, strided<[1], offset: 4>>
  %d = memref.reinterpret_cast %a to offset: [2], sizes: [2], strides: [3] : memref<8xf32, strided<[1], offset: 4>> to memref<2xf32, strided<[3], offset: 2>>
  return %d : memref<2xf32, strided<[3], offset: 2>>
}

// -----

// FIRES: reinterpret-of-constants
// CHECK: offset: [2], sizes: [4], strides: [3]
func.func @constants(%m: memref<16xf32>, %i: index) -> f32 {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %d = memref.reinterpret_cast %m to offset: [%c2], sizes: [%c4], strides: [%c3] : memref<16xf32> to memref<?xf32, strided<[?], offset: ?>>
  %x = memref.load %d[%i] : memref<?xf32, strided<[?], offset: ?>>
  return %x : f32
}

// -----

// UNCHANGED
func.func @negative_size(%m: memref<16xf32>) -> memref<?xf32, strided<[3], offset: ?>> {
  %c-4 = arith.constant -4 : index
  %c2 = arith.constant 2 : index
  %d = memref.reinterpret_cast %m to offset: [%c2], sizes: [%c-4], strides: [3] : memref<16xf32> to memref<?xf32, strided<[3], offset: ?>>
  return %d : memref<?xf32, strided<[3], offset: ?>>
}

// -----

// FIRES: reinterpret-as-it-is
// OPS:
func.func @own_metadata(%m: memref<?x3xf32, strided<[?, 1], offset: ?>>) -> memref<?x3xf32, strided<[?, 1], offset: ?>> {
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m : memref<?x3xf32, strided<[?, 1], offset: ?>> -> memref<f32>, index, index, index, index, index
  %d = memref.reinterpret_cast %base to offset: [%offset], sizes: [%sizes#0, 3], strides: [%strides#0, 1] : memref<f32> to memref<?x3xf32, strided<[?, 1], offset: ?>>
  return %d : memref<?x3xf32, strided<[?, 1], offset: ?>>
}

// -----

// UNCHANGED
func.func @negative_same_type_other_stride(%m: memref<2x3xf32, strided<[?, 1]>>, %stride: index) -> memref<2x3xf32, strided<[?, 1]>> {
  %d = memref.reinterpret_cast %m to offset: [0], sizes: [2, 3], strides: [%stride, 1] : memref<2x3xf32, strided<[?, 1]>> to memref<2x3xf32, strided<[?, 1]>>
  return %d : memref<2x3xf32, strided<[?, 1]>>
}

// -----

// FIRES: metadata-of-static-memref metadata-of-memref-cast
// OPS: memref.extract_strided_metadata
// CHECK: constant 3
func.func @metadata_of_cast(%m: memref<?x3xf32>) -> (index, index) {
  %a = memref.cast %m : memref<?x3xf32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %a : memref<?x?xf32, strided<[?, ?], offset: ?>> -> memref<f32>, index, index, index, index, index
  return %sizes#0, %strides#0 : index, index
}

// -----

// UNCHANGED
func.func @negative_metadata_of_unranked(%m: memref<*xf32>) -> (index, index) {
  %a = memref.cast %m : memref<*xf32> to memref<?xf32, strided<[?], offset: ?>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %a : memref<?xf32, strided<[?], offset: ?>> -> memref<f32>, index, index, index
  return %size, %stride : index, index
}

// -----

// FIRES: view-of-everything
// OPS:
func.func @all_bytes(%m: memref<16xi8>) -> memref<16xi8> {
  %c0 = arith.constant 0 : index
  %a = memref.view %m[%c0][] : memref<16xi8> to memref<16xi8>
  return %a : memref<16xi8>
}

// -----

// UNCHANGED
func.func @negative_shifted_bytes(%m: memref<16xi8>, %shift: index) -> memref<16xi8> {
  %a = memref.view %m[%shift][] : memref<16xi8> to memref<16xi8>
  return %a : memref<16xi8>
}

// -----

// FIRES: view-of-memref-cast view-of-constant-size
// OPS: memref.view memref.load
// CHECK: memref<64xi8> to memref<3x2xf32>
func.func @view_of_cast(%m: memref<64xi8>, %shift: index, %i: index) -> f32 {
  %c3 = arith.constant 3 : index
  %a = memref.cast %m : memref<64xi8> to memref<?xi8>
  %b = memref.view %a[%shift][%c3] : memref<?xi8> to memref<?x2xf32>
  %x = memref.load %b[%i, %i] : memref<?x2xf32>
  return %x : f32
}

// -----

// UNCHANGED
func.func @negative_view_size(%m: memref<64xi8>, %shift: index) -> memref<?x2xf32> {
  %c-3 = arith.constant -3 : index
  %b = memref.view %m[%shift][%c-3] : memref<64xi8> to memref<?x2xf32>
  return %b : memref<?x2xf32>
}
