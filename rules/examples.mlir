// Instances for `shapesat rules check`, for the rules whose guards random instances seldom meet.
// Each function has the name of its rule, with `_` for `-`.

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
  %0 = vector.shuffle %a, %b [1, 5] : vector<4xf32>, vector<4xf32>
  %1 = vector.shuffle %c, %d [1, 5] : vector<4xf32>, vector<4xf32>
  %2 = vector.shuffle %0, %1 [0, 1, 2, 3] : vector<2xf32>, vector<2xf32>
  return %2 : vector<4xf32>
}

// -----

func.func @split_words(%a: vector<4xi64>) -> vector<2xi32> {
  %halves = vector.bitcast %a : vector<4xi64> to vector<8xi32>
  %picked = vector.shuffle %halves, %halves [1, 6] : vector<8xi32>, vector<8xi32>
  return %picked : vector<2xi32>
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

// -----

func.func @fill_under_insert_slices(%x: tensor<16x14xf32>, %x2: tensor<16x10xf32>, %value: f32) -> tensor<16x24xf32> {
  %empty = tensor.empty() : tensor<16x24xf32>
  %filled = linalg.fill ins(%value : f32) outs(%empty : tensor<16x24xf32>) -> tensor<16x24xf32>
  %inserted = tensor.insert_slice %x2 into %filled[0, 0] [16, 10] [1, 1] : tensor<16x10xf32> into tensor<16x24xf32>
  %inserted2 = tensor.insert_slice %x into %inserted[0, 10] [16, 14] [1, 1] : tensor<16x14xf32> into tensor<16x24xf32>
  return %inserted2 : tensor<16x24xf32>
}

// -----

func.func @insert_slice_in_place(%x: tensor<20x30xf32>) -> tensor<20x30xf32> {
  %slice = tensor.extract_slice %x[0, 0] [16, 8] [1, 1] : tensor<20x30xf32> to tensor<16x8xf32>
  %empty = tensor.empty() : tensor<8x16xf32>
  %turned = linalg.transpose ins(%slice : tensor<16x8xf32>) outs(%empty : tensor<8x16xf32>) permutation = [1, 0]
  %inserted = tensor.insert_slice %turned into %x[1, 2] [8, 16] [1, 1] : tensor<8x16xf32> into tensor<20x30xf32>
  return %inserted : tensor<20x30xf32>
}

// -----

func.func @pad_as_insert_slices(%x: tensor<16x14xf32>, %value: f32) -> tensor<19x17xf32> {
  %empty = tensor.empty() : tensor<16x14xf32>
  %exp = linalg.exp ins(%x : tensor<16x14xf32>) outs(%empty : tensor<16x14xf32>) -> tensor<16x14xf32>
  %padded = tensor.pad %exp low[1, 0] high[2, 3] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %value : f32
  } : tensor<16x14xf32> to tensor<19x17xf32>
  return %padded : tensor<19x17xf32>
}

// -----

func.func @elementwise_of_moved(%a: vector<6xi32>, %b: vector<6xi32>) -> vector<2x3xi32> {
  %0 = vector.shape_cast %a : vector<6xi32> to vector<2x3xi32>
  %1 = vector.shape_cast %b : vector<6xi32> to vector<2x3xi32>
  %2 = arith.subi %0, %1 : vector<2x3xi32>
  return %2 : vector<2x3xi32>
}

// -----

func.func @generic_as_move(%value: f32, %n: index, %n2: index) -> f32 {
  %empty = tensor.empty() : tensor<2x3xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%empty : tensor<2x3xf32>) {
  ^bb0(%out: f32):
    linalg.yield %value : f32
  } -> tensor<2x3xf32>
  %element = tensor.extract %result[%n, %n2] : tensor<2x3xf32>
  return %element : f32
}

// -----

func.func @generic_of_rearranged(%x: tensor<16x24xf32>, %x2: tensor<24xf32>) -> tensor<16x24xf32> {
  %empty = tensor.empty() : tensor<16x24xf32>
  %spread = linalg.broadcast ins(%x2 : tensor<24xf32>) outs(%empty : tensor<16x24xf32>) dimensions = [0]
  %empty2 = tensor.empty() : tensor<16x24xf32>
  %sub = linalg.sub ins(%x, %spread : tensor<16x24xf32>, tensor<16x24xf32>) outs(%empty2 : tensor<16x24xf32>) -> tensor<16x24xf32>
  return %sub : tensor<16x24xf32>
}

// -----

func.func @generic_of_transpose_or_broadcast(%x: tensor<?x24xf32>, %row: tensor<24xf32>) -> tensor<?x24xf32> {
  %c0 = arith.constant 0 : index
  %dim = tensor.dim %x, %c0 : tensor<?x24xf32>
  %empty = tensor.empty(%dim) : tensor<?x24xf32>
  %spread = linalg.broadcast ins(%row : tensor<24xf32>) outs(%empty : tensor<?x24xf32>) dimensions = [0]
  %sub = linalg.sub ins(%x, %spread : tensor<?x24xf32>, tensor<?x24xf32>) outs(%empty : tensor<?x24xf32>) -> tensor<?x24xf32>
  return %sub : tensor<?x24xf32>
}

// -----

func.func @generic_in_order(%x: tensor<16x24xf32>) -> (tensor<16x24xf32>, tensor<24x16xf32>) {
  %empty = tensor.empty() : tensor<16x24xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<16x24xf32>) outs(%empty : tensor<16x24xf32>) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.negf %a : f32
    linalg.yield %r : f32
  } -> tensor<16x24xf32>
  %empty2 = tensor.empty() : tensor<24x16xf32>
  %turned = linalg.transpose ins(%result : tensor<16x24xf32>) outs(%empty2 : tensor<24x16xf32>) permutation = [1, 0]
  return %result, %turned : tensor<16x24xf32>, tensor<24x16xf32>
}

// -----

func.func @transpose_of_generic(%x: tensor<?x6x10xf32>, %n: index) -> tensor<10x?x6xf32> {
  %empty = tensor.empty(%n) : tensor<?x6x10xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x : tensor<?x6x10xf32>) outs(%empty : tensor<?x6x10xf32>) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.negf %a : f32
    linalg.yield %r : f32
  } -> tensor<?x6x10xf32>
  %empty2 = tensor.empty(%n) : tensor<10x?x6xf32>
  %turned = linalg.transpose ins(%result : tensor<?x6x10xf32>) outs(%empty2 : tensor<10x?x6xf32>) permutation = [2, 0, 1]
  return %turned : tensor<10x?x6xf32>
}

// -----

func.func @matmul_of_transposed(%x: tensor<8x40xf32>, %x2: tensor<16x40xf32>, %x3: tensor<8x16xf32>) -> tensor<8x16xf32> {
  %empty = tensor.empty() : tensor<40x16xf32>
  %turned = linalg.transpose ins(%x2 : tensor<16x40xf32>) outs(%empty : tensor<40x16xf32>) permutation = [1, 0]
  %matmul = linalg.matmul ins(%x, %turned : tensor<8x40xf32>, tensor<40x16xf32>) outs(%x3 : tensor<8x16xf32>) -> tensor<8x16xf32>
  return %matmul : tensor<8x16xf32>
}

// -----

func.func @vecmat_of_transposed(%x: tensor<24xf32>, %x2: tensor<16x24xf32>, %x3: tensor<16xf32>) -> tensor<16xf32> {
  %empty = tensor.empty() : tensor<24x16xf32>
  %turned = linalg.transpose ins(%x2 : tensor<16x24xf32>) outs(%empty : tensor<24x16xf32>) permutation = [1, 0]
  %vecmat = linalg.vecmat ins(%x, %turned : tensor<24xf32>, tensor<24x16xf32>) outs(%x3 : tensor<16xf32>) -> tensor<16xf32>
  return %vecmat : tensor<16xf32>
}

// -----

func.func @conversion_of_conversion(%a: vector<3xf32>, %b: f32) -> vector<4xf32> {
  %one = vector.broadcast %b : f32 to vector<1xf32>
  %x = vector.shuffle %a, %one [0, 1, 2, 3] : vector<3xf32>, vector<1xf32>
  return %x : vector<4xf32>
}

// -----

func.func @conversion_of_constant(%a: vector<1xf32>) -> vector<f32> {
  %two = arith.constant dense<2.0> : vector<1xf32>
  %x = arith.addf %a, %two : vector<1xf32>
  %y = vector.shape_cast %x : vector<1xf32> to vector<f32>
  return %y : vector<f32>
}

// -----

func.func @tensor_bitcast_of_bitcast(%x: tensor<2x?xf32>) -> tensor<2x?xf32> {
  %bitcast = tensor.bitcast %x : tensor<2x?xf32> to tensor<2x?xi32>
  %bitcast2 = tensor.bitcast %bitcast : tensor<2x?xi32> to tensor<2x?xf32>
  return %bitcast2 : tensor<2x?xf32>
}

// -----

func.func @linalg_of_casts(%x: tensor<2x3xf32>, %x2: tensor<3x5xf32>, %x3: tensor<2x5xf32>) -> tensor<2x5xf32> {
  %cast = tensor.cast %x : tensor<2x3xf32> to tensor<?x3xf32>
  %cast2 = tensor.cast %x3 : tensor<2x5xf32> to tensor<?x5xf32>
  %matmul = linalg.matmul ins(%cast, %x2 : tensor<?x3xf32>, tensor<3x5xf32>) outs(%cast2 : tensor<?x5xf32>) -> tensor<?x5xf32>
  %cast3 = tensor.cast %matmul : tensor<?x5xf32> to tensor<2x5xf32>
  return %cast3 : tensor<2x5xf32>
}

// -----

func.func @concat_of_casts(%x: tensor<2x3xf32>, %x2: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %cast = tensor.cast %x : tensor<2x3xf32> to tensor<?x?xf32>
  %joined = tensor.concat dim(0) %cast, %x2 : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  return %joined : tensor<?x?xf32>
}

// -----

func.func @pack_with_static_sizes(%x: tensor<8x6xf32>, %n: index) -> tensor<6x2x4xf32> {
  %empty = tensor.empty(%n) : tensor<?x2x4xf32>
  %packed = linalg.pack %x outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [4]
      into %empty : tensor<8x6xf32> -> tensor<?x2x4xf32>
  %cast = tensor.cast %packed : tensor<?x2x4xf32> to tensor<6x2x4xf32>
  return %cast : tensor<6x2x4xf32>
}

// -----

func.func @pad_with_constant_region(%x: tensor<3xf32>) -> tensor<6xf32> {
  %padded = tensor.pad %x low[1] high[0] {
  ^bb0(%i0: index):
    %zero = arith.constant 0.0 : f32
    tensor.yield %zero : f32
  } : tensor<3xf32> to tensor<4xf32>
  %cst = arith.constant 0.0 : f32
  %padded2 = tensor.pad %padded low[0] high[2] {
  ^bb0(%i0: index):
    tensor.yield %cst : f32
  } : tensor<4xf32> to tensor<6xf32>
  return %padded2 : tensor<6xf32>
}

// -----

func.func @tensor_dim_of_reshape(%x: tensor<?xf32>, %x2: tensor<2xindex>) -> index {
  %reshaped = tensor.reshape %x(%x2) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %c = arith.constant 1 : index
  %dim = tensor.dim %reshaped, %c : tensor<?x?xf32>
  return %dim : index
}

// -----

func.func @tensor_reshape_of_reshape(%x: tensor<?xf32>, %x2: tensor<2xindex>, %x3: tensor<3xindex>) -> tensor<?x?x?xf32> {
  %reshaped = tensor.reshape %x(%x2) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %reshaped2 = tensor.reshape %reshaped(%x3) : (tensor<?x?xf32>, tensor<3xindex>) -> tensor<?x?x?xf32>
  return %reshaped2 : tensor<?x?x?xf32>
}

// -----

func.func @tensor_reshape_to_same_shape(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c = arith.constant 0 : index
  %dim = tensor.dim %x, %c : tensor<?x?xf32>
  %c2 = arith.constant 1 : index
  %dim2 = tensor.dim %x, %c2 : tensor<?x?xf32>
  %listed = tensor.from_elements %dim, %dim2 : tensor<2xindex>
  %reshaped = tensor.reshape %x(%listed) : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  return %reshaped : tensor<?x?xf32>
}

// -----

func.func @tensor_extract_of_generate(%n: index, %n2: index) -> f32 {
  %made = tensor.generate %n {
  ^bb0(%i0: index):
    %int = arith.index_cast %i0 : index to i32
    %float = arith.sitofp %int : i32 to f32
    tensor.yield %float : f32
  } : tensor<?xf32>
  %element = tensor.extract %made[%n2] : tensor<?xf32>
  return %element : f32
}

// -----

func.func @insert_slice_of_nothing(%x: tensor<0x3xf32>, %x2: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %inserted = tensor.insert_slice %x into %x2[1, 0] [0, 3] [1, 1] : tensor<0x3xf32> into tensor<4x3xf32>
  return %inserted : tensor<4x3xf32>
}

// -----

func.func @concat_of_nothing(%x: tensor<2x3xf32>, %x2: tensor<0x3xf32>) -> tensor<2x3xf32> {
  %joined = tensor.concat dim(0) %x, %x2 : (tensor<2x3xf32>, tensor<0x3xf32>) -> tensor<2x3xf32>
  return %joined : tensor<2x3xf32>
}

// -----

func.func @metadata_of_memref_cast(%m: memref<?x3xf32>) -> (index, index) {
  %a = memref.cast %m : memref<?x3xf32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %a : memref<?x?xf32, strided<[?, ?], offset: ?>> -> memref<f32>, index, index, index, index, index
  return %sizes#0, %strides#0 : index, index
}

// -----

func.func @view_of_constant_size(%m: memref<64xi8>, %shift: index, %i: index) -> f32 {
  %c3 = arith.constant 3 : index
  %a = memref.cast %m : memref<64xi8> to memref<?xi8>
  %b = memref.view %a[%shift][%c3] : memref<?xi8> to memref<?x2xf32>
  %x = memref.load %b[%i, %i] : memref<?x2xf32>
  return %x : f32
}

// -----

func.func @flatten_write(%from: memref<8x2xf32>, %to: memref<8x2xf32>) {
  %0 = ub.poison : f32
  %c0 = arith.constant 0 : index
  %2 = vector.transfer_read %from[%c0, %c0], %0 {in_bounds = [true, true]} : memref<8x2xf32>, vector<4x2xf32>
  %3 = arith.mulf %2, %2 : vector<4x2xf32>
  vector.transfer_write %3, %to[%c0, %c0] {in_bounds = [true, true]} : vector<4x2xf32>, memref<8x2xf32>
  return
}

// -----

func.func @linalg_move_of_casts(%x: tensor<2x3xf32>, %x2: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %cast = tensor.cast %x : tensor<2x3xf32> to tensor<?x3xf32>
  %cast2 = tensor.cast %x2 : tensor<3x2xf32> to tensor<3x?xf32>
  %turned = linalg.transpose ins(%cast : tensor<?x3xf32>) outs(%cast2 : tensor<3x?xf32>) permutation = [1, 0]
  %cast3 = tensor.cast %turned : tensor<3x?xf32> to tensor<3x2xf32>
  return %cast3 : tensor<3x2xf32>
}

// -----

func.func @apply_to_constants() -> index {
  %c7 = arith.constant 7 : index
  %0 = affine.apply affine_map<(d0) -> ((d0 - 12) floordiv 2 + d0 mod 4)>(%c7)
  return %0 : index
}

// -----

func.func @batch_matmul_of_repeated(%a: tensor<6x5x8xf32>, %b: tensor<2x8x16xf32>, %c: tensor<6x5x16xf32>) -> tensor<6x5x16xf32> {
  %empty = tensor.empty() : tensor<2x3x8x16xf32>
  %spread = linalg.broadcast ins(%b : tensor<2x8x16xf32>) outs(%empty : tensor<2x3x8x16xf32>) dimensions = [1]
  %merged = tensor.collapse_shape %spread [[0, 1], [2], [3]] : tensor<2x3x8x16xf32> into tensor<6x8x16xf32>
  %product = linalg.batch_matmul ins(%a, %merged : tensor<6x5x8xf32>, tensor<6x8x16xf32>) outs(%c : tensor<6x5x16xf32>) -> tensor<6x5x16xf32>
  return %product : tensor<6x5x16xf32>
}

// -----

func.func @outer_product_in_pieces(%a: vector<2xf32>, %b: vector<4xf32>, %c: vector<2x4xf32>) -> vector<2x4xf32> {
  %0 = vector.outerproduct %a, %b, %c : vector<2xf32>, vector<4xf32>
  return %0 : vector<2x4xf32>
}

// -----

func.func @interleave_of_deinterleave(%a: vector<8xf32>) -> vector<8xf32> {
  %even, %odd = vector.deinterleave %a : vector<8xf32> -> vector<4xf32>
  %0 = vector.interleave %even, %odd : vector<4xf32> -> vector<8xf32>
  return %0 : vector<8xf32>
}

// -----

func.func @from_elements_of_block(%a: vector<2x2xf32>) -> vector<2xf32> {
  %0:4 = vector.to_elements %a : vector<2x2xf32>
  %1 = vector.from_elements %0#2, %0#3 : vector<2xf32>
  return %1 : vector<2xf32>
}

// -----

func.func @concat_as_insert_slices(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>) -> tensor<2x7xf32> {
  %0 = tensor.empty() : tensor<2x4xf32>
  %1 = linalg.negf ins(%b : tensor<2x4xf32>) outs(%0 : tensor<2x4xf32>) -> tensor<2x4xf32>
  %2 = tensor.concat dim(1) %a, %1 : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<2x7xf32>
  return %2 : tensor<2x7xf32>
}

// -----

func.func @interleave_sources(%a: vector<3xf32>, %b: vector<3xf32>) -> vector<6xf32> {
  %0 = vector.shuffle %a, %b [0, 3, 1, 4, 2, 5] : vector<3xf32>, vector<3xf32>
  return %0 : vector<6xf32>
}
