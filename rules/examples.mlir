// Instances for `shapesat rules check`, for the rules whose guards random instances seldom meet.

// -----

func.func @compare_step() -> vector<2000xi1> {
  %0 = vector.step : vector<2000xindex>
  %1 = arith.constant dense<2000> : vector<2000xindex>
  %2 = arith.cmpi ult, %0, %1 : vector<2000xindex>
  return %2 : vector<2000xi1>
}

// -----

func.func @add_to_float_contract(%a: vector<2x3xf32>, %b: vector<3x4xf32>, %c: vector<2x4xf32>) -> vector<2x4xf32> {
  %0 = arith.constant dense<0.0> : vector<2x4xf32>
  %1 = vector.contract {indexing_maps = [affine_map<(k, m, n) -> (m, k)>, affine_map<(k, m, n) -> (k, n)>, affine_map<(k, m, n) -> (m, n)>],
      iterator_types = ["reduction", "parallel", "parallel"], kind = #vector.kind<add>}
      %a, %b, %0 : vector<2x3xf32>, vector<3x4xf32> into vector<2x4xf32>
  %2 = arith.addf %1, %c fastmath<reassoc,nsz> : vector<2x4xf32>
  return %2 : vector<2x4xf32>
}

// -----

func.func @list_scalars(%a: f32, %b: f32, %c: f32) -> vector<3xf32> {
  %0 = vector.from_elements %a, %b, %c : vector<3xf32>
  %1 = vector.shuffle %0, %0 [2, 0, 1] : vector<3xf32>, vector<3xf32>
  return %1 : vector<3xf32>
}

// -----

func.func @read_of_read_cells(%m: memref<?xf32>, %i: index, %x: f32, %pad: f32) -> (vector<4xf32>, vector<4xf32>) {
  %c1 = arith.constant 1 : index
  %j = arith.addi %i, %c1 : index
  %a = vector.load %m[%j] : memref<?xf32>, vector<4xf32>
  memref.store %x, %m[%i] : memref<?xf32>
  %k = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
  %b = vector.transfer_read %m[%k], %pad {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
  return %a, %b : vector<4xf32>, vector<4xf32>
}

// -----

func.func @space_cast_of_space_cast(%m: memref<?xf32>) -> memref<?xf32, 5> {
  %a = memref.memory_space_cast %m : memref<?xf32> to memref<?xf32, 3>
  %b = memref.memory_space_cast %a : memref<?xf32, 3> to memref<?xf32, 5>
  return %b : memref<?xf32, 5>
}

// -----

func.func @alignment_assumed_again(%m: memref<8xf32>) -> memref<8xf32> {
  %a = memref.assume_alignment %m, 32 : memref<8xf32>
  %b = memref.assume_alignment %a, 8 : memref<8xf32>
  return %b : memref<8xf32>
}

// -----

func.func @copy_of_nothing(%m: memref<?x3xf32>, %n: memref<0x3xf32>) {
  memref.copy %m, %n : memref<?x3xf32> to memref<0x3xf32>
  return
}

// -----

func.func @dim_of_sized_memref(%a: index, %b: index) -> index {
  %c2 = arith.constant 2 : index
  %m = memref.alloc(%a, %b) : memref<?x3x?xf32>
  %r = memref.dim %m, %c2 : memref<?x3x?xf32>
  return %r : index
}

// -----

func.func @dim_of_memref_reshape(%m: memref<?xf32>, %shape: memref<2xindex>, %x: index) -> index {
  %c1 = arith.constant 1 : index
  %t = memref.reshape %m(%shape) : (memref<?xf32>, memref<2xindex>) -> memref<?x?xf32>
  memref.store %x, %shape[%c1] : memref<2xindex>
  %r = memref.dim %t, %c1 : memref<?x?xf32>
  return %r : index
}

// -----

func.func @reinterpret_of_view(%m: memref<?xf32>, %n: index) -> memref<2x2xf32, strided<[3, 1], offset: 2>> {
  %a = memref.subview %m[0] [%n] [1] : memref<?xf32> to memref<?xf32, strided<[1]>>
  %b = memref.cast %a : memref<?xf32, strided<[1]>> to memref<8xf32, strided<[1]>>
  %c = memref.reinterpret_cast %b to offset: [1], sizes: [6], strides: [1] : memref<8xf32, strided<[1]>> to memref<6xf32, strided<[1], offset: 1>>
  %d = memref.reinterpret_cast %c to offset: [2], sizes: [2, 2], strides: [3, 1] : memref<6xf32, strided<[1], offset: 1>> to memref<2x2xf32, strided<[3, 1], offset: 2>>
  return %d : memref<2x2xf32, strided<[3, 1], offset: 2>>
}

// -----

func.func @reinterpret_of_constants(%m: memref<16xf32>, %i: index) -> f32 {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %d = memref.reinterpret_cast %m to offset: [%c2], sizes: [%c4], strides: [%c3] : memref<16xf32> to memref<?xf32, strided<[?], offset: ?>>
  %x = memref.load %d[%i] : memref<?xf32, strided<[?], offset: ?>>
  return %x : f32
}

// -----

func.func @reinterpret_as_it_is(%m: memref<?x3xf32, strided<[?, 1], offset: ?>>) -> memref<?x3xf32, strided<[?, 1], offset: ?>> {
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m : memref<?x3xf32, strided<[?, 1], offset: ?>> -> memref<f32>, index, index, index, index, index
  %d = memref.reinterpret_cast %base to offset: [%offset], sizes: [%sizes#0, 3], strides: [%strides#0, 1] : memref<f32> to memref<?x3xf32, strided<[?, 1], offset: ?>>
  return %d : memref<?x3xf32, strided<[?, 1], offset: ?>>
}

// -----

func.func @metadata_of_static_memref(%m: memref<?x3xf32>) -> (index, index) {
  %a = memref.cast %m : memref<?x3xf32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %a : memref<?x?xf32, strided<[?, ?], offset: ?>> -> memref<f32>, index, index, index, index, index
  return %sizes#0, %strides#0 : index, index
}

// -----

func.func @view_of_everything(%m: memref<16xi8>) -> memref<16xi8> {
  %c0 = arith.constant 0 : index
  %a = memref.view %m[%c0][] : memref<16xi8> to memref<16xi8>
  return %a : memref<16xi8>
}

// -----

func.func @view_of_memref_cast(%m: memref<64xi8>, %shift: index, %i: index) -> f32 {
  %c3 = arith.constant 3 : index
  %a = memref.cast %m : memref<64xi8> to memref<?xi8>
  %b = memref.view %a[%shift][%c3] : memref<?xi8> to memref<?x2xf32>
  %x = memref.load %b[%i, %i] : memref<?x2xf32>
  return %x : f32
}

// -----

func.func @reduction_in_pieces(%a: vector<4xf32>, %b: vector<4xf32>) -> f32 {
  %wide = vector.shuffle %a, %b [4, 5, 6, 7, 0, 1, 2, 3] : vector<4xf32>, vector<4xf32>
  %sum = vector.reduction <add>, %wide : vector<8xf32> into f32
  return %sum : f32
}

// -----

func.func @small_transposing_network(%a: vector<4xf32>, %b: vector<4xf32>, %c: vector<4xf32>, %d: vector<4xf32>) -> vector<4xf32> {
  %0 = vector.broadcast %a : vector<4xf32> to vector<4x4xf32>
  %1 = vector.insert %b, %0[1] : vector<4xf32> into vector<4x4xf32>
  %2 = vector.insert %c, %1[2] : vector<4xf32> into vector<4x4xf32>
  %3 = vector.insert %d, %2[3] : vector<4xf32> into vector<4x4xf32>
  %t = vector.transpose %3, [1, 0] : vector<4x4xf32> to vector<4x4xf32>
  %sum = arith.addf %3, %t : vector<4x4xf32>
  %x = vector.extract %sum[1] : vector<4xf32> from vector<4x4xf32>
  return %x : vector<4xf32>
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader, Int8, Int64], []>, #spirv.resource_limits<>>} {
func.func @join_into_half_words(%a: vector<4xi8>, %b: vector<4xi8>) -> vector<1xi64> {
  %bytes = vector.interleave %a, %b : vector<4xi8> -> vector<8xi8>
  %word = vector.bitcast %bytes : vector<8xi8> to vector<1xi64>
  return %word : vector<1xi64>
}
}

// -----

func.func @transposing_network(%a: vector<4xf32>, %b: vector<4xf32>, %c: vector<4xf32>, %d: vector<4xf32>) -> (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>) {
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

func.func @join_halves(%a: vector<2xf64>, %b: vector<2xf64>, %c: vector<2xf64>, %d: vector<2xf64>) -> vector<8xf64> {
  %0 = vector.extract %a[0] : f64 from vector<2xf64>
  %1 = vector.extract %b[0] : f64 from vector<2xf64>
  %2 = vector.extract %a[1] : f64 from vector<2xf64>
  %3 = vector.extract %b[1] : f64 from vector<2xf64>
  %4 = vector.extract %c[0] : f64 from vector<2xf64>
  %5 = vector.extract %d[0] : f64 from vector<2xf64>
  %6 = vector.extract %c[1] : f64 from vector<2xf64>
  %7 = vector.extract %d[1] : f64 from vector<2xf64>
  %8 = vector.from_elements %0, %1, %2, %3, %4, %5, %6, %7 : vector<8xf64>
  return %8 : vector<8xf64>
}

// -----

func.func @reduce_side_by_side(%x: vector<4x4xf32>, %acc: f32) -> vector<4xf32> {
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

func.func @lower_sum_to_dot(%a: vector<4xf32>, %b: vector<4xf32>, %acc: f32) -> f32 {
  %x = arith.mulf %a, %b fastmath<reassoc> : vector<4xf32>
  %y = vector.reduction <add>, %x, %acc fastmath<reassoc> : vector<4xf32> into f32
  return %y : f32
}

// -----

func.func @read_of_masked_write(%a: vector<4xi32>, %i: index, %t: tensor<?xi32>, %on: vector<4xi1>) -> vector<4xi32> {
  %0 = vector.transfer_write %a, %t[%i], %on {in_bounds = [true]} : vector<4xi32>, tensor<?xi32>
  %1 = arith.constant 9 : i32
  %2 = vector.transfer_read %0[%i], %1, %on {in_bounds = [true]} : tensor<?xi32>, vector<4xi32>
  return %2 : vector<4xi32>
}

// -----

func.func @read_past_writes(%pad: i32, %a: vector<4xi32>, %i: index, %t: tensor<?xi32>) -> vector<4xi32> {
  %c4 = arith.constant 4 : index
  %0 = arith.addi %i, %c4 : index
  %1 = vector.transfer_write %a, %t[%0] {in_bounds = [true]} : vector<4xi32>, tensor<?xi32>
  %2 = vector.transfer_read %1[%i], %pad {in_bounds = [true]} : tensor<?xi32>, vector<4xi32>
  return %2 : vector<4xi32>
}

// -----

func.func @read_of_smaller_writes(%pad: i32, %a: vector<2xi32>, %b: vector<2xi32>, %t: tensor<8xi32>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0 = vector.transfer_write %b, %t[%c1] {in_bounds = [true]} : vector<2xi32>, tensor<8xi32>
  %1 = vector.transfer_write %a, %0[%c3] {in_bounds = [true]} : vector<2xi32>, tensor<8xi32>
  %2 = vector.transfer_read %1[%c1], %pad {in_bounds = [true]} : tensor<8xi32>, vector<4xi32>
  return %2 : vector<4xi32>
}

// -----

func.func @write_into_write(%t: tensor<8xi32>) -> tensor<8xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = arith.constant dense<1> : vector<2xi32>
  %1 = arith.constant dense<0> : vector<4xi32>
  %2 = vector.transfer_write %1, %t[%c1] {in_bounds = [true]} : vector<4xi32>, tensor<8xi32>
  %3 = vector.transfer_write %0, %2[%c2] {in_bounds = [true]} : vector<2xi32>, tensor<8xi32>
  return %3 : tensor<8xi32>
}

// -----

func.func @merge_reads(%m: memref<8x2xf32>) -> vector<8xf32> {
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

func.func @merge_writes(%m: memref<8x2xf32>, %v: vector<8xf32>) {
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

func.func @flatten_read(%from: memref<8x2xf32>, %to: memref<8x2xf32>) {
  %0 = ub.poison : f32
  %c0 = arith.constant 0 : index
  %2 = vector.transfer_read %from[%c0, %c0], %0 {in_bounds = [true, true]} : memref<8x2xf32>, vector<4x2xf32>
  %3 = arith.mulf %2, %2 : vector<4x2xf32>
  vector.transfer_write %3, %to[%c0, %c0] {in_bounds = [true, true]} : vector<4x2xf32>, memref<8x2xf32>
  return
}

// -----

func.func @join_into_word(%a: vector<4xi8>, %b: vector<4xi8>) -> i32 {
  %bytes = vector.interleave %a, %b : vector<4xi8> -> vector<8xi8>
  %words = vector.bitcast %bytes : vector<8xi8> to vector<2xi32>
  %word = vector.extract %words[1] : i32 from vector<2xi32>
  return %word : i32
}
