// OPTIONS: --target cpu

// Four loads lie side by side.
// FIRES: merge-reads
// OPS: memref.collapse_shape vector.load vector.shuffle
func.func @adjacent_loads(%m: memref<8x2xf32>) -> vector<8xf32> {
  %c0 = arith.constant 0 : index
  %1 = vector.load %m[%c0, %c0] : memref<8x2xf32>, vector<2xf32>
  %c1 = arith.constant 1 : index
  %3 = vector.load %m[%c1, %c0] : memref<8x2xf32>, vector<2xf32>
  %c2 = arith.constant 2 : index
  %5 = vector.load %m[%c2, %c0] : memref<8x2xf32>, vector<2xf32>
  %c3 = arith.constant 3 : index
  %7 = vector.load %m[%c3, %c0] : memref<8x2xf32>, vector<2xf32>
  %8 = vector.extract %1[0] : f32 from vector<2xf32>
  %9 = vector.extract %3[0] : f32 from vector<2xf32>
  %10 = vector.extract %5[0] : f32 from vector<2xf32>
  %11 = vector.extract %7[0] : f32 from vector<2xf32>
  %12 = vector.extract %1[1] : f32 from vector<2xf32>
  %13 = vector.extract %3[1] : f32 from vector<2xf32>
  %14 = vector.extract %5[1] : f32 from vector<2xf32>
  %15 = vector.extract %7[1] : f32 from vector<2xf32>
  %16 = vector.from_elements %8, %9, %10, %11, %12, %13, %14, %15 : vector<8xf32>
  return %16 : vector<8xf32>
}

// -----

// A wide load would touch the rows between them.
// SILENT: merge-reads
// OPS: vector.load vector.load vector.load vector.load vector.shuffle
// OPS: vector.shuffle vector.shuffle
func.func @negative_gaps(%m: memref<8x2xf32>) -> vector<8xf32> {
  %c0 = arith.constant 0 : index
  %1 = vector.load %m[%c0, %c0] : memref<8x2xf32>, vector<2xf32>
  %c2 = arith.constant 2 : index
  %3 = vector.load %m[%c2, %c0] : memref<8x2xf32>, vector<2xf32>
  %c4 = arith.constant 4 : index
  %5 = vector.load %m[%c4, %c0] : memref<8x2xf32>, vector<2xf32>
  %c6 = arith.constant 6 : index
  %7 = vector.load %m[%c6, %c0] : memref<8x2xf32>, vector<2xf32>
  %8 = vector.extract %1[0] : f32 from vector<2xf32>
  %9 = vector.extract %3[0] : f32 from vector<2xf32>
  %10 = vector.extract %5[0] : f32 from vector<2xf32>
  %11 = vector.extract %7[0] : f32 from vector<2xf32>
  %12 = vector.extract %1[1] : f32 from vector<2xf32>
  %13 = vector.extract %3[1] : f32 from vector<2xf32>
  %14 = vector.extract %5[1] : f32 from vector<2xf32>
  %15 = vector.extract %7[1] : f32 from vector<2xf32>
  %16 = vector.from_elements %8, %9, %10, %11, %12, %13, %14, %15 : vector<8xf32>
  return %16 : vector<8xf32>
}

// -----

// The store may change what the later load sees.
// SILENT: merge-reads
// OPS: vector.load vector.store vector.load vector.shuffle
func.func @negative_store_between(%other: memref<8x2xf32>, %v: vector<2xf32>, %m: memref<8x2xf32>) -> vector<4xf32> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %2 = vector.load %m[%c1, %c0] : memref<8x2xf32>, vector<2xf32>
  vector.store %v, %other[%c1, %c0] : memref<8x2xf32>, vector<2xf32>
  %c2 = arith.constant 2 : index
  %5 = vector.load %m[%c2, %c0] : memref<8x2xf32>, vector<2xf32>
  %6 = vector.extract %2[0] : f32 from vector<2xf32>
  %7 = vector.extract %5[0] : f32 from vector<2xf32>
  %8 = vector.extract %2[1] : f32 from vector<2xf32>
  %9 = vector.extract %5[1] : f32 from vector<2xf32>
  %10 = vector.from_elements %6, %7, %8, %9 : vector<4xf32>
  return %10 : vector<4xf32>
}

// -----

// Four stores lie side by side.
// FIRES: merge-writes
// OPS: memref.collapse_shape vector.store
func.func @adjacent_stores(%m: memref<8x2xf32>, %v: vector<8xf32>) {
  %0 = vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [1]} : vector<8xf32> to vector<2xf32>
  %c0 = arith.constant 0 : index
  vector.store %0, %m[%c0, %c0] : memref<8x2xf32>, vector<2xf32>
  %3 = vector.extract_strided_slice %v {offsets = [2], sizes = [2], strides = [1]} : vector<8xf32> to vector<2xf32>
  %c1 = arith.constant 1 : index
  vector.store %3, %m[%c1, %c0] : memref<8x2xf32>, vector<2xf32>
  %6 = vector.extract_strided_slice %v {offsets = [4], sizes = [2], strides = [1]} : vector<8xf32> to vector<2xf32>
  %c2 = arith.constant 2 : index
  vector.store %6, %m[%c2, %c0] : memref<8x2xf32>, vector<2xf32>
  %9 = vector.extract_strided_slice %v {offsets = [6], sizes = [2], strides = [1]} : vector<8xf32> to vector<2xf32>
  %c3 = arith.constant 3 : index
  vector.store %9, %m[%c3, %c0] : memref<8x2xf32>, vector<2xf32>
  return
}

// -----

// A wide store would overwrite the rows between them.
// SILENT: merge-writes
// OPS: vector.extract_strided_slice vector.store vector.extract_strided_slice vector.store vector.extract_strided_slice
// OPS: vector.store vector.extract_strided_slice vector.store
func.func @negative_scattered_stores(%m: memref<8x2xf32>, %v: vector<8xf32>) {
  %0 = vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [1]} : vector<8xf32> to vector<2xf32>
  %c0 = arith.constant 0 : index
  vector.store %0, %m[%c0, %c0] : memref<8x2xf32>, vector<2xf32>
  %3 = vector.extract_strided_slice %v {offsets = [2], sizes = [2], strides = [1]} : vector<8xf32> to vector<2xf32>
  %c2 = arith.constant 2 : index
  vector.store %3, %m[%c2, %c0] : memref<8x2xf32>, vector<2xf32>
  %6 = vector.extract_strided_slice %v {offsets = [4], sizes = [2], strides = [1]} : vector<8xf32> to vector<2xf32>
  %c4 = arith.constant 4 : index
  vector.store %6, %m[%c4, %c0] : memref<8x2xf32>, vector<2xf32>
  %9 = vector.extract_strided_slice %v {offsets = [6], sizes = [2], strides = [1]} : vector<8xf32> to vector<2xf32>
  %c6 = arith.constant 6 : index
  vector.store %9, %m[%c6, %c0] : memref<8x2xf32>, vector<2xf32>
  return
}

// -----

// The rows follow each other in memory.
// FIRES: flatten-read flatten-write
// OPS: memref.collapse_shape vector.transfer_read arith.mulf memref.collapse_shape vector.transfer_write
func.func @narrow_rows(%from: memref<8x2xf32>, %to: memref<8x2xf32>) {
  %0 = ub.poison : f32
  %c0 = arith.constant 0 : index
  %2 = vector.transfer_read %from[%c0, %c0], %0 {in_bounds = [true, true]} : memref<8x2xf32>, vector<4x2xf32>
  %3 = arith.mulf %2, %2 : vector<4x2xf32>
  vector.transfer_write %3, %to[%c0, %c0] {in_bounds = [true, true]} : vector<4x2xf32>, memref<8x2xf32>
  return
}

// -----

// Here they do not.
// SILENT: flatten-read flatten-write
// OPS: vector.transfer_read arith.mulf vector.transfer_write
func.func @negative_rows_with_gaps(%from: memref<8x3xf32>, %to: memref<8x3xf32>) {
  %0 = ub.poison : f32
  %c0 = arith.constant 0 : index
  %2 = vector.transfer_read %from[%c0, %c0], %0 {in_bounds = [true, true]} : memref<8x3xf32>, vector<4x2xf32>
  %3 = arith.mulf %2, %2 : vector<4x2xf32>
  vector.transfer_write %3, %to[%c0, %c0] {in_bounds = [true, true]} : vector<4x2xf32>, memref<8x3xf32>
  return
}

// -----

// Short dot products side by side: each lane of the products is one multiplication for all.
// FIRES: reduce-side-by-side compute-in-place
// CHECK-NOT: vector<2xi32> into
// CHECK-NOT: muli %a, %b0
func.func @short_dots(%a: vector<2xi32>, %b: vector<8xi32>) -> vector<4xi32> {
  %b0 = vector.shuffle %b, %b [0, 1] : vector<8xi32>, vector<8xi32>
  %b1 = vector.shuffle %b, %b [2, 3] : vector<8xi32>, vector<8xi32>
  %b2 = vector.shuffle %b, %b [4, 5] : vector<8xi32>, vector<8xi32>
  %b3 = vector.shuffle %b, %b [6, 7] : vector<8xi32>, vector<8xi32>
  %p0 = arith.muli %a, %b0 : vector<2xi32>
  %p1 = arith.muli %a, %b1 : vector<2xi32>
  %p2 = arith.muli %a, %b2 : vector<2xi32>
  %p3 = arith.muli %a, %b3 : vector<2xi32>
  %s0 = vector.reduction <add>, %p0 : vector<2xi32> into i32
  %s1 = vector.reduction <add>, %p1 : vector<2xi32> into i32
  %s2 = vector.reduction <add>, %p2 : vector<2xi32> into i32
  %s3 = vector.reduction <add>, %p3 : vector<2xi32> into i32
  %all = vector.from_elements %s0, %s1, %s2, %s3 : vector<4xi32>
  return %all : vector<4xi32>
}

// -----

// Four columns share the first stage of the network.
// FIRES: transposing-network
// OPS: vector.shuffle vector.shuffle vector.shuffle vector.shuffle vector.shuffle
// OPS: vector.shuffle vector.shuffle vector.shuffle
func.func @square(%a: vector<4xf32>, %b: vector<4xf32>, %c: vector<4xf32>, %d: vector<4xf32>) -> (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>) {
  %0 = vector.extract %a[0] : f32 from vector<4xf32>
  %1 = vector.extract %b[0] : f32 from vector<4xf32>
  %2 = vector.extract %c[0] : f32 from vector<4xf32>
  %3 = vector.extract %d[0] : f32 from vector<4xf32>
  %4 = vector.from_elements %0, %1, %2, %3 : vector<4xf32>
  %5 = vector.extract %a[1] : f32 from vector<4xf32>
  %6 = vector.extract %b[1] : f32 from vector<4xf32>
  %7 = vector.extract %c[1] : f32 from vector<4xf32>
  %8 = vector.extract %d[1] : f32 from vector<4xf32>
  %9 = vector.from_elements %5, %6, %7, %8 : vector<4xf32>
  %10 = vector.extract %a[2] : f32 from vector<4xf32>
  %11 = vector.extract %b[2] : f32 from vector<4xf32>
  %12 = vector.extract %c[2] : f32 from vector<4xf32>
  %13 = vector.extract %d[2] : f32 from vector<4xf32>
  %14 = vector.from_elements %10, %11, %12, %13 : vector<4xf32>
  %15 = vector.extract %a[3] : f32 from vector<4xf32>
  %16 = vector.extract %b[3] : f32 from vector<4xf32>
  %17 = vector.extract %c[3] : f32 from vector<4xf32>
  %18 = vector.extract %d[3] : f32 from vector<4xf32>
  %19 = vector.from_elements %15, %16, %17, %18 : vector<4xf32>
  return %4, %9, %14, %19 : vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>
}

// -----

// Each lane adds up its row in the same order.
// FIRES: reduce-side-by-side
// OPS: vector.extract vector.extract vector.extract vector.extract vector.broadcast
// OPS: vector.shuffle vector.shuffle vector.shuffle arith.addf vector.shuffle
// OPS: arith.addf vector.shuffle vector.shuffle vector.shuffle arith.addf
// OPS: vector.shuffle arith.addf
func.func @row_sums(%x: vector<4x4xf32>, %acc: f32) -> vector<4xf32> {
  %0 = vector.extract %x[0] : vector<4xf32> from vector<4x4xf32>
  %1 = vector.reduction <add>, %0, %acc : vector<4xf32> into f32
  %2 = vector.extract %x[1] : vector<4xf32> from vector<4x4xf32>
  %3 = vector.reduction <add>, %2, %acc : vector<4xf32> into f32
  %4 = vector.extract %x[2] : vector<4xf32> from vector<4x4xf32>
  %5 = vector.reduction <add>, %4, %acc : vector<4xf32> into f32
  %6 = vector.extract %x[3] : vector<4xf32> from vector<4x4xf32>
  %7 = vector.reduction <add>, %6, %acc : vector<4xf32> into f32
  %8 = vector.from_elements %1, %3, %5, %7 : vector<4xf32>
  return %8 : vector<4xf32>
}

// -----

// The sum of negative zeros would keep its sign.
// SILENT: reduce-side-by-side
// OPS: vector.extract vector.reduction vector.extract vector.reduction vector.extract
// OPS: vector.reduction vector.extract vector.reduction vector.from_elements
func.func @negative_no_accumulator(%x: vector<4x4xf32>) -> vector<4xf32> {
  %0 = vector.extract %x[0] : vector<4xf32> from vector<4x4xf32>
  %1 = vector.reduction <add>, %0 : vector<4xf32> into f32
  %2 = vector.extract %x[1] : vector<4xf32> from vector<4x4xf32>
  %3 = vector.reduction <add>, %2 : vector<4xf32> into f32
  %4 = vector.extract %x[2] : vector<4xf32> from vector<4x4xf32>
  %5 = vector.reduction <add>, %4 : vector<4xf32> into f32
  %6 = vector.extract %x[3] : vector<4xf32> from vector<4x4xf32>
  %7 = vector.reduction <add>, %6 : vector<4xf32> into f32
  %8 = vector.from_elements %1, %3, %5, %7 : vector<4xf32>
  return %8 : vector<4xf32>
}

// -----

// OPTIONS: --target cpu --disable elementwise
// Four rows fill one register.
// FIRES: flatten-elementwise
// OPS: vector.extract vector.extract vector.shuffle vector.extract vector.extract
// OPS: vector.shuffle vector.shuffle arith.mulf arith.addf
func.func @rows_of_two(%a: vector<8xf32>, %b: vector<4x2xf32>) -> vector<8xf32> {
  %0 = vector.shape_cast %a : vector<8xf32> to vector<4x2xf32>
  %1 = arith.mulf %0, %b : vector<4x2xf32>
  %2 = arith.addf %1, %b : vector<4x2xf32>
  %3 = vector.shape_cast %2 : vector<4x2xf32> to vector<8xf32>
  return %3 : vector<8xf32>
}

// -----

// Each row fills a register already.
// SILENT: flatten-elementwise
// UNCHANGED
func.func @negative_full_rows(%a: vector<2x8xf32>) -> vector<2x8xf32> {
  %0 = arith.mulf %a, %a : vector<2x8xf32>
  return %0 : vector<2x8xf32>
}
