// Two arguments may overlap at any distance.
func.func @may_alias(%a: memref<32xf32>, %b: memref<32xf32>, %s: f32) -> f32 {
  %c5 = arith.constant 5 : index
  %c17 = arith.constant 17 : index
  memref.store %s, %b[%c17] : memref<32xf32>
  %r = memref.load %a[%c5] : memref<32xf32>
  return %r : f32
}
func.func @may_alias.different(%a: memref<32xf32>, %b: memref<32xf32>, %s: f32) -> f32 {
  %c5 = arith.constant 5 : index
  %c17 = arith.constant 17 : index
  %r = memref.load %a[%c5] : memref<32xf32>
  memref.store %s, %b[%c17] : memref<32xf32>
  return %r : f32
}

// Two unknown indices may meet.
func.func @may_meet(%a: memref<999xf32>, %i: index, %j: index, %s: f32) -> f32 {
  %k = affine.apply affine_map<(i) -> (i + 300)>(%i)
  memref.store %s, %a[%k] : memref<999xf32>
  %r = memref.load %a[%j] : memref<999xf32>
  return %r : f32
}
func.func @may_meet.different(%a: memref<999xf32>, %i: index, %j: index, %s: f32) -> f32 {
  %r = memref.load %a[%j] : memref<999xf32>
  %k = affine.apply affine_map<(i) -> (i + 300)>(%i)
  memref.store %s, %a[%k] : memref<999xf32>
  return %r : f32
}

// A load after a store, through a view.
func.func @forward(%a: memref<4x4xi32>, %i: index, %s: i32) -> i32 {
  %c2 = arith.constant 2 : index
  %w = memref.subview %a[%i, 0] [1, 4] [1, 1] : memref<4x4xi32> to memref<4xi32, strided<[1], offset: ?>>
  memref.store %s, %a[%i, %c2] : memref<4x4xi32>
  %r = memref.load %w[%c2] : memref<4xi32, strided<[1], offset: ?>>
  return %r : i32
}
func.func @forward.sampled(%a: memref<4x4xi32>, %i: index, %s: i32) -> i32 {
  %c2 = arith.constant 2 : index
  memref.store %s, %a[%i, %c2] : memref<4x4xi32>
  return %s : i32
}
func.func @forward.different(%a: memref<4x4xi32>, %i: index, %s: i32) -> i32 {
  return %s : i32
}

// Loads may merge, but touch nothing new.
func.func @wide_load(%a: memref<3x2xi32>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = vector.load %a[%c0, %c0] : memref<3x2xi32>, vector<2xi32>
  %y = vector.load %a[%c1, %c0] : memref<3x2xi32>, vector<2xi32>
  %r = vector.interleave %x, %y : vector<2xi32> -> vector<4xi32>
  return %r : vector<4xi32>
}
func.func @wide_load.proved(%a: memref<3x2xi32>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %f = memref.collapse_shape %a [[0, 1]] : memref<3x2xi32> into memref<6xi32>
  %w = vector.load %f[%c0] : memref<6xi32>, vector<4xi32>
  %r = vector.shuffle %w, %w [0, 2, 1, 3] : vector<4xi32>, vector<4xi32>
  return %r : vector<4xi32>
}
func.func @wide_load.different(%a: memref<3x2xi32>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %f = memref.collapse_shape %a [[0, 1]] : memref<3x2xi32> into memref<6xi32>
  %w = vector.load %f[%c0] : memref<6xi32>, vector<6xi32>
  %r = vector.shuffle %w, %w [0, 2, 1, 3] : vector<6xi32>, vector<6xi32>
  return %r : vector<4xi32>
}

// Stores may merge.
func.func @wide_store(%a: memref<4xi8>, %x: vector<2xi8>, %y: vector<2xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %e = memref.expand_shape %a [[0, 1]] output_shape [2, 2] : memref<4xi8> into memref<2x2xi8>
  vector.store %y, %e[%c1, %c0] : memref<2x2xi8>, vector<2xi8>
  vector.store %x, %e[%c0, %c0] : memref<2x2xi8>, vector<2xi8>
  return
}
func.func @wide_store.proved(%a: memref<4xi8>, %x: vector<2xi8>, %y: vector<2xi8>) {
  %c0 = arith.constant 0 : index
  %w = vector.shuffle %x, %y [0, 1, 2, 3] : vector<2xi8>, vector<2xi8>
  vector.store %w, %a[%c0] : memref<4xi8>, vector<4xi8>
  return
}
func.func @wide_store.different(%a: memref<4xi8>, %x: vector<2xi8>, %y: vector<2xi8>) {
  %c0 = arith.constant 0 : index
  %w = vector.shuffle %x, %y [2, 3, 0, 1] : vector<2xi8>, vector<2xi8>
  vector.store %w, %a[%c0] : memref<4xi8>, vector<4xi8>
  return
}

// Gathering neighbours is loading; expanding is not.
func.func @masked_load(%a: memref<8xi32>, %m: vector<3xi1>, %x: vector<3xi32>) -> vector<3xi32> {
  %c2 = arith.constant 2 : index
  %r = vector.maskedload %a[%c2], %m, %x : memref<8xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  return %r : vector<3xi32>
}
func.func @masked_load.sampled(%a: memref<8xi32>, %m: vector<3xi1>, %x: vector<3xi32>) -> vector<3xi32> {
  %c2 = arith.constant 2 : index
  %o = arith.constant dense<[0, 1, 2]> : vector<3xindex>
  %r = vector.gather %a[%c2] [%o], %m, %x : memref<8xi32>, vector<3xindex>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  return %r : vector<3xi32>
}
func.func @masked_load.different(%a: memref<8xi32>, %m: vector<3xi1>, %x: vector<3xi32>) -> vector<3xi32> {
  %c2 = arith.constant 2 : index
  %r = vector.expandload %a[%c2], %m, %x : memref<8xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  return %r : vector<3xi32>
}

// The same for stores.
func.func @masked_store(%a: memref<8xi32>, %m: vector<3xi1>, %x: vector<3xi32>) {
  %c2 = arith.constant 2 : index
  vector.maskedstore %a[%c2], %m, %x : memref<8xi32>, vector<3xi1>, vector<3xi32>
  return
}
func.func @masked_store.sampled(%a: memref<8xi32>, %m: vector<3xi1>, %x: vector<3xi32>) {
  %c2 = arith.constant 2 : index
  %o = arith.constant dense<[0, 1, 2]> : vector<3xindex>
  vector.scatter %a[%c2] [%o], %m, %x : memref<8xi32>, vector<3xindex>, vector<3xi1>, vector<3xi32>
  return
}
func.func @masked_store.different(%a: memref<8xi32>, %m: vector<3xi1>, %x: vector<3xi32>) {
  %c2 = arith.constant 2 : index
  vector.compressstore %a[%c2], %m, %x : memref<8xi32>, vector<3xi1>, vector<3xi32>
  return
}

// Scalar stores do not pack narrow elements, and vector loads do.
func.func @nibbles(%a: memref<2xi4>, %s: i4) -> vector<2xi4> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %s, %a[%c0] : memref<2xi4>
  memref.store %s, %a[%c1] : memref<2xi4>
  %r = vector.load %a[%c0] : memref<2xi4>, vector<2xi4>
  return %r : vector<2xi4>
}
func.func @nibbles.different(%a: memref<2xi4>, %s: i4) -> vector<2xi4> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %s, %a[%c0] : memref<2xi4>
  memref.store %s, %a[%c1] : memref<2xi4>
  %r = vector.broadcast %s : i4 to vector<2xi4>
  return %r : vector<2xi4>
}

// A memref result must be the same view.
func.func @views(%x: memref<2x3xi32>) -> (memref<3x2xi32, strided<[?, ?], offset: ?>>) {
  %a = memref.transpose %x (i, j) -> (j, i) : memref<2x3xi32> to memref<3x2xi32, strided<[1, 3]>>
  %r = memref.cast %a : memref<3x2xi32, strided<[1, 3]>> to memref<3x2xi32, strided<[?, ?], offset: ?>>
  return %r : memref<3x2xi32, strided<[?, ?], offset: ?>>
}
func.func @views.proved(%x: memref<2x3xi32>) -> (memref<3x2xi32, strided<[?, ?], offset: ?>>) {
  %a = memref.reinterpret_cast %x to offset: [0], sizes: [3, 2], strides: [1, 3] : memref<2x3xi32> to memref<3x2xi32, strided<[1, 3]>>
  %r = memref.cast %a : memref<3x2xi32, strided<[1, 3]>> to memref<3x2xi32, strided<[?, ?], offset: ?>>
  return %r : memref<3x2xi32, strided<[?, ?], offset: ?>>
}
func.func @views.different(%x: memref<2x3xi32>) -> (memref<3x2xi32, strided<[?, ?], offset: ?>>) {
  %a = memref.reinterpret_cast %x to offset: [0], sizes: [3, 2], strides: [2, 1] : memref<2x3xi32> to memref<3x2xi32, strided<[2, 1]>>
  %r = memref.cast %a : memref<3x2xi32, strided<[2, 1]>> to memref<3x2xi32, strided<[?, ?], offset: ?>>
  return %r : memref<3x2xi32, strided<[?, ?], offset: ?>>
}

// Sizes and strides.
func.func @metadata(%x: memref<?x?xi32>) -> (index, index) {
  %y = memref.assume_alignment %x, 16 : memref<?x?xi32>
  %z = memref.memory_space_cast %y : memref<?x?xi32> to memref<?x?xi32, 1>
  %b, %o, %n:2, %s:2 = memref.extract_strided_metadata %z : memref<?x?xi32, 1> -> memref<i32, 1>, index, index, index, index, index
  return %s#0, %s#1 : index, index
}
func.func @metadata.sampled(%x: memref<?x?xi32>) -> (index, index) {
  %c1 = arith.constant 1 : index
  %d = memref.dim %x, %c1 : memref<?x?xi32>
  return %d, %c1 : index, index
}
func.func @metadata.different(%x: memref<?x?xi32>) -> (index, index) {
  %c1 = arith.constant 1 : index
  %d = memref.dim %x, %c1 : memref<?x?xi32>
  %n = memref.rank %x : memref<?x?xi32>
  return %d, %n : index, index
}

// A view of bytes.
func.func @bytes(%x: memref<16xi8>) -> i32 {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %w = memref.view %x[%c4][] : memref<16xi8> to memref<3xi32>
  %r = memref.load %w[%c1] : memref<3xi32>
  return %r : i32
}
func.func @bytes.proved(%x: memref<16xi8>) -> i32 {
  %c8 = arith.constant 8 : index
  %w = vector.load %x[%c8] : memref<16xi8>, vector<4xi8>
  %b = vector.bitcast %w : vector<4xi8> to vector<1xi32>
  %r = vector.extract %b[0] : i32 from vector<1xi32>
  return %r : i32
}
func.func @bytes.different(%x: memref<16xi8>) -> i32 {
  %c4 = arith.constant 4 : index
  %w = vector.load %x[%c4] : memref<16xi8>, vector<4xi8>
  %b = vector.bitcast %w : vector<4xi8> to vector<1xi32>
  %r = vector.extract %b[0] : i32 from vector<1xi32>
  return %r : i32
}

// The shape is read from memory.
func.func @reshape(%x: memref<2x3xi32>) -> memref<6xi32> {
  %c0 = arith.constant 0 : index
  %c6 = arith.constant 6 : index
  %s = memref.alloca() : memref<1xindex>
  memref.store %c6, %s[%c0] : memref<1xindex>
  %r = memref.reshape %x(%s) : (memref<2x3xi32>, memref<1xindex>) -> memref<6xi32>
  return %r : memref<6xi32>
}
func.func @reshape.proved(%x: memref<2x3xi32>) -> memref<6xi32> {
  %r = memref.collapse_shape %x [[0, 1]] : memref<2x3xi32> into memref<6xi32>
  return %r : memref<6xi32>
}

// A copy through a buffer that nothing else sees.
func.func @large_copy(%x: memref<512x512xf32>, %y: memref<512x512xf32>) {
  %t = memref.alloc() : memref<512x512xf32>
  memref.copy %x, %t : memref<512x512xf32> to memref<512x512xf32>
  memref.copy %t, %y : memref<512x512xf32> to memref<512x512xf32>
  memref.dealloc %t : memref<512x512xf32>
  return
}
func.func @large_copy.sampled(%x: memref<512x512xf32>, %y: memref<512x512xf32>) {
  memref.copy %x, %y : memref<512x512xf32> to memref<512x512xf32>
  return
}
func.func @large_copy.different(%x: memref<512x512xf32>, %y: memref<512x512xf32>) {
  memref.copy %y, %x : memref<512x512xf32> to memref<512x512xf32>
  return
}

// An argument must still be freed.
func.func @free(%x: memref<4xf32>) {
  memref.dealloc %x : memref<4xf32>
  return
}
func.func @free.different(%x: memref<4xf32>) {
  return
}

// The offset and the strides of a view.
func.func @fixed_metadata(%x: memref<4x6xi32>) -> (index, index) {
  %y = memref.assume_alignment %x, 16 : memref<4x6xi32>
  %w = memref.subview %y[1, 2] [2, 1] [2, 1] : memref<4x6xi32> to memref<2xi32, strided<[12], offset: 8>>
  %b, %o, %n, %s = memref.extract_strided_metadata %w : memref<2xi32, strided<[12], offset: 8>> -> memref<i32>, index, index, index
  return %o, %s : index, index
}
func.func @fixed_metadata.proved(%x: memref<4x6xi32>) -> (index, index) {
  %o = arith.constant 8 : index
  %s = arith.constant 12 : index
  return %o, %s : index, index
}

// A load that runs past a memref of rank 0 is no broadcast.
func.func @past_rank_zero(%a: memref<i32>) -> vector<2xi32> {
  %s = memref.load %a[] : memref<i32>
  %r = vector.broadcast %s : i32 to vector<2xi32>
  return %r : vector<2xi32>
}
func.func @past_rank_zero.unknown(%a: memref<i32>) -> vector<2xi32> {
  %m = vector.constant_mask [2] : vector<2xi1>
  %p = ub.poison : vector<2xi32>
  %r = vector.maskedload %a[], %m, %p : memref<i32>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  return %r : vector<2xi32>
}

// A full mask changes nothing about what `in_bounds` promises.
func.func @full_mask(%a: memref<2x2xi32>, %i: index, %j: index, %s: i32) -> vector<1x1xi32> {
  %m = arith.constant dense<true> : vector<1x1xi1>
  %r = vector.transfer_read %a[%i, %j], %s, %m {in_bounds = [false, true]} : memref<2x2xi32>, vector<1x1xi32>
  return %r : vector<1x1xi32>
}
func.func @full_mask.sampled(%a: memref<2x2xi32>, %i: index, %j: index, %s: i32) -> vector<1x1xi32> {
  %r = vector.transfer_read %a[%i, %j], %s {in_bounds = [false, true]} : memref<2x2xi32>, vector<1x1xi32>
  return %r : vector<1x1xi32>
}

// Rows do not run into each other, whichever of size and stride is dynamic.
func.func @rows_apart(%m: memref<2x?xi32, strided<[4, 1]>>, %n: memref<2x3x1xi32, strided<[?, 1, 2]>>, %j: index, %x: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = memref.load %m[%c1, %c0] : memref<2x?xi32, strided<[4, 1]>>
  memref.store %x, %m[%c0, %j] : memref<2x?xi32, strided<[4, 1]>>
  %1 = memref.load %n[%c1, %c0, %c0] : memref<2x3x1xi32, strided<[?, 1, 2]>>
  memref.store %x, %n[%c0, %c2, %c0] : memref<2x3x1xi32, strided<[?, 1, 2]>>
  return %0, %1 : i32, i32
}
func.func @rows_apart.sampled(%m: memref<2x?xi32, strided<[4, 1]>>, %n: memref<2x3x1xi32, strided<[?, 1, 2]>>, %j: index, %x: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  memref.store %x, %m[%c0, %j] : memref<2x?xi32, strided<[4, 1]>>
  %0 = memref.load %m[%c1, %c0] : memref<2x?xi32, strided<[4, 1]>>
  memref.store %x, %n[%c0, %c2, %c0] : memref<2x3x1xi32, strided<[?, 1, 2]>>
  %1 = memref.load %n[%c1, %c0, %c0] : memref<2x3x1xi32, strided<[?, 1, 2]>>
  return %0, %1 : i32, i32
}
