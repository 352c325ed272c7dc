// OPTIONS: --target spirv
// OPS: vector.shuffle vector.shuffle vector.shuffle vector.shuffle vector.shuffle vector.shuffle vector.shuffle vector.shuffle
func.func @transposed_square(%a: vector<4xf32>, %b: vector<4xf32>, %c: vector<4xf32>, %d: vector<4xf32>) -> (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>) {
  %0 = vector.broadcast %a : vector<4xf32> to vector<4x4xf32>
  %1 = vector.insert %b, %0[1] : vector<4xf32> into vector<4x4xf32>
  %2 = vector.insert %c, %1[2] : vector<4xf32> into vector<4x4xf32>
  %3 = vector.insert %d, %2[3] : vector<4xf32> into vector<4x4xf32>
  %t = vector.transpose %3, [1, 0] : vector<4x4xf32> to vector<4x4xf32>
  %w = vector.extract %t[0] : vector<4xf32> from vector<4x4xf32>
  %x = vector.extract %t[1] : vector<4xf32> from vector<4x4xf32>
  %y = vector.extract %t[2] : vector<4xf32> from vector<4x4xf32>
  %z = vector.extract %t[3] : vector<4xf32> from vector<4x4xf32>
  return %w, %x, %y, %z : vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>
}

// -----

// FIRES: small-transposing-network
// CHECK-NOT: vector<4x4xf32>
func.func @square_plus_its_transpose(%a: vector<4xf32>, %b: vector<4xf32>, %c: vector<4xf32>, %d: vector<4xf32>) -> vector<4xf32> {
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

// FIRES: elementwise-in-pieces
// OPS: arith.mulf arith.mulf vector.shuffle vector.shuffle
func.func @wide_arithmetic(%a: vector<4xf32>, %b: vector<3xf32>) -> (vector<3xf32>, vector<4xf32>) {
  %wide = vector.shuffle %a, %b [6, 0, 5, 1, 4, 2, 3] : vector<4xf32>, vector<3xf32>
  %square = arith.mulf %wide, %wide : vector<7xf32>
  %x = vector.extract_strided_slice %square {offsets = [0], sizes = [3], strides = [1]} : vector<7xf32> to vector<3xf32>
  %y = vector.extract_strided_slice %square {offsets = [3], sizes = [4], strides = [1]} : vector<7xf32> to vector<4xf32>
  return %x, %y : vector<3xf32>, vector<4xf32>
}

// -----

// SILENT: elementwise-in-pieces
// UNCHANGED
func.func @negative_small_arithmetic(%a: vector<4xf32>) -> vector<4xf32> {
  %square = arith.mulf %a, %a : vector<4xf32>
  return %square : vector<4xf32>
}

// -----

// CHECK-NOT: vector<8xf32>
func.func @negative_legal_ops_stay_legal(%a: vector<4xf32>, %b: vector<4xf32>) -> (vector<4xf32>, vector<4xf32>) {
  %x = vector.shuffle %a, %b [0, 4, 1, 5] : vector<4xf32>, vector<4xf32>
  %y = vector.shuffle %a, %b [2, 6, 3, 7] : vector<4xf32>, vector<4xf32>
  return %x, %y : vector<4xf32>, vector<4xf32>
}

// -----

// UNCHANGED
func.func @illegal_argument(%m: vector<2x4xf32>) -> (vector<4xf32>, vector<2x4xf32>) {
  %square = arith.mulf %m, %m : vector<2x4xf32>
  %x = vector.extract %square[1] : vector<4xf32> from vector<2x4xf32>
  return %x, %square : vector<4xf32>, vector<2x4xf32>
}

// -----

// UNCHANGED
func.func @illegal_scalable(%a: vector<[4]xf32>) -> vector<[4]xf32> {
  %x = arith.addf %a, %a : vector<[4]xf32>
  return %x : vector<[4]xf32>
}

// -----

// FIRES: reduction-in-pieces
// OPS: vector.reduction vector.reduction
// CHECK: %b :
func.func @eight_lanes(%a: vector<4xf32>, %b: vector<4xf32>) -> f32 {
  %wide = vector.shuffle %a, %b [4, 5, 6, 7, 0, 1, 2, 3] : vector<4xf32>, vector<4xf32>
  %sum = vector.reduction <add>, %wide : vector<8xf32> into f32
  return %sum : f32
}

// -----

// SILENT: reduction-in-pieces
// UNCHANGED
#env = #spirv.target_env<#spirv.vce<v1.0, [Kernel, Vector16], []>, #spirv.resource_limits<>>
module attributes {spirv.target_env = #env} {
func.func @negative_device_has_eight_lanes(%a: vector<8xf32>) -> f32 {
  %sum = vector.reduction <add>, %a : vector<8xf32> into f32
  return %sum : f32
}
}

// -----

// UNCHANGED
func.func @illegal_eight_lanes(%a: vector<8xf32>) -> f32 {
  %sum = vector.reduction <add>, %a : vector<8xf32> into f32
  return %sum : f32
}

// -----

// FIRES: reduction-in-scalars
// CHECK-NOT: vector.reduction
func.func @bitwise_reduction(%a: vector<3xi32>) -> i32 {
  %all = vector.reduction <xor>, %a : vector<3xi32> into i32
  return %all : i32
}

// -----

// UNCHANGED
func.func @negative_integer_sum(%a: vector<4xi32>) -> i32 {
  %all = vector.reduction <add>, %a : vector<4xi32> into i32
  return %all : i32
}

// -----

// FIRES: multi-reduction-in-pieces
// OPS: arith.addf arith.addf
// CHECK: %acc, %a
// CHECK: %b
func.func @column_sums(%a: vector<3xf32>, %b: vector<3xf32>, %acc: vector<3xf32>) -> vector<3xf32> {
  %0 = vector.broadcast %a : vector<3xf32> to vector<2x3xf32>
  %1 = vector.insert %b, %0[1] : vector<3xf32> into vector<2x3xf32>
  %sum = vector.multi_reduction <add>, %1, %acc [0] : vector<2x3xf32> to vector<3xf32>
  return %sum : vector<3xf32>
}

// -----

// CHECK-NOT: multi_reduction
func.func @total(%a: vector<2xf32>, %b: vector<2xf32>, %acc: f32) -> f32 {
  %0 = vector.broadcast %a : vector<2xf32> to vector<2x2xf32>
  %1 = vector.insert %b, %0[1] : vector<2xf32> into vector<2x2xf32>
  %sum = vector.multi_reduction <mul>, %1, %acc [0, 1] : vector<2x2xf32> to f32
  return %sum : f32
}

// -----

// FIRES: integer-contract-in-pieces
// CHECK-NOT: vector.contract
#of_matrix = affine_map<(i, k) -> (k, i)>
#of_vector = affine_map<(i, k) -> (k)>
#of_result = affine_map<(i, k) -> (i)>
func.func @integer_product(%a: vector<3xi32>, %b: vector<3xi32>, %x: vector<2xi32>, %acc: vector<3xi32>) -> vector<3xi32> {
  %0 = vector.broadcast %a : vector<3xi32> to vector<2x3xi32>
  %1 = vector.insert %b, %0[1] : vector<3xi32> into vector<2x3xi32>
  %y = vector.contract {indexing_maps = [#of_matrix, #of_vector, #of_result], iterator_types = ["parallel", "reduction"]} %1, %x, %acc : vector<2x3xi32>, vector<2xi32> into vector<3xi32>
  return %y : vector<3xi32>
}

// -----

// UNCHANGED
#each = affine_map<(k) -> (k)>
#one = affine_map<(k) -> ()>
func.func @illegal_float_product(%a: vector<3xf32>, %b: vector<3xf32>, %acc: f32) -> f32 {
  %y = vector.contract {indexing_maps = [#each, #each, #one], iterator_types = ["reduction"]} %a, %b, %acc : vector<3xf32>, vector<3xf32> into f32
  return %y : f32
}

// -----

// FIRES: outer-product-in-pieces
// OPS: vector.shuffle vector.fma
func.func @outer_product(%a: vector<2xf32>, %b: vector<3xf32>, %c: vector<3xf32>) -> vector<3xf32> {
  %acc = vector.broadcast %c : vector<3xf32> to vector<2x3xf32>
  %m = vector.outerproduct %a, %b, %acc : vector<2xf32>, vector<3xf32>
  %row = vector.extract %m[1] : vector<3xf32> from vector<2x3xf32>
  return %row : vector<3xf32>
}

// -----

// FIRES: constant-mask-as-constant create-mask-in-pieces
// OPS: vector.broadcast arith.cmpi
// CHECK: [true, true, false]
func.func @masks(%n: index) -> (vector<3xi1>, vector<4xi1>) {
  %fixed = vector.constant_mask [2] : vector<3xi1>
  %open = vector.create_mask %n : vector<4xi1>
  return %fixed, %open : vector<3xi1>, vector<4xi1>
}

// -----

// UNCHANGED
func.func @illegal_scalable_mask(%n: index) -> vector<[4]xi1> {
  %open = vector.create_mask %n : vector<[4]xi1>
  return %open : vector<[4]xi1>
}

// -----

// FIRES: read-in-pieces write-in-pieces
// OPS: vector.load arith.negf vector.load arith.negf vector.store vector.store
!buffer = memref<4x8xf32, #spirv.storage_class<Workgroup>>
func.func @wide_accesses(%from: !buffer, %to: !buffer, %i: index, %pad: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %row = vector.transfer_read %from[%i, %c0], %pad {in_bounds = [true]} : !buffer, vector<8xf32>
  %negated = arith.negf %row : vector<8xf32>
  %tile = vector.shape_cast %negated : vector<8xf32> to vector<2x4xf32>
  vector.store %tile, %to[%c1, %i] : !buffer, vector<2x4xf32>
  return
}

// -----

// UNCHANGED
!buffer = memref<?xf32, #spirv.storage_class<Workgroup>>
func.func @illegal_overhanging_transfers(%from: !buffer, %to: !buffer, %i: index, %pad: f32) {
  %row = vector.transfer_read %from[%i], %pad : !buffer, vector<4xf32>
  vector.transfer_write %row, %to[%i] : vector<4xf32>, !buffer
  return
}

// -----

// FIRES: list-lanes
// OPS: vector.extract vector.from_elements
func.func @scalars(%a: f32, %b: f32, %v: vector<4xf32>) -> vector<3xf32> {
  %0 = vector.broadcast %v : vector<4xf32> to vector<2x4xf32>
  %1 = vector.insert %a, %0[1, 0] : f32 into vector<2x4xf32>
  %2 = vector.insert %b, %1[1, 2] : f32 into vector<2x4xf32>
  %x = vector.extract %2[1] : vector<4xf32> from vector<2x4xf32>
  %y = vector.extract_strided_slice %x {offsets = [0], sizes = [3], strides = [1]} : vector<4xf32> to vector<3xf32>
  return %y : vector<3xf32>
}

// -----

// FIRES: split-words join-small-halves
// CHECK-NOT: 16xi8
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader, Int8], []>, #spirv.resource_limits<>>} {
func.func @bytes_of_words(%a: vector<4xi32>) -> vector<4xi8> {
  %bytes = vector.bitcast %a : vector<4xi32> to vector<16xi8>
  %low = vector.shuffle %bytes, %bytes [1, 4, 10, 15] : vector<16xi8>, vector<16xi8>
  return %low : vector<4xi8>
}
}

// -----

// UNCHANGED
func.func @illegal_bytes(%a: vector<1xi32>) -> vector<4xi8> {
  %bytes = vector.bitcast %a : vector<1xi32> to vector<4xi8>
  return %bytes : vector<4xi8>
}

// -----

// FIRES: join-into-word
// CHECK-NOT: 8xi8
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader, Int8], []>, #spirv.resource_limits<>>} {
func.func @words_of_bytes(%a: vector<4xi8>, %b: vector<4xi8>) -> vector<2xi32> {
  %bytes = vector.interleave %a, %b : vector<4xi8> -> vector<8xi8>
  %words = vector.bitcast %bytes : vector<8xi8> to vector<2xi32>
  return %words : vector<2xi32>
}
}

// -----

// FIRES: join-into-half-words
// CHECK-NOT: 8xi8
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader, Int8, Int64], []>, #spirv.resource_limits<>>} {
func.func @long_word_of_bytes(%a: vector<4xi8>, %b: vector<4xi8>) -> vector<1xi64> {
  %bytes = vector.interleave %a, %b : vector<4xi8> -> vector<8xi8>
  %word = vector.bitcast %bytes : vector<8xi8> to vector<1xi64>
  return %word : vector<1xi64>
}
}

// -----

// UNCHANGED
func.func @illegal_doubles(%a: vector<2xf64>) -> f64 {
  %x = vector.extract %a[1] : f64 from vector<2xf64>
  return %x : f64
}

// -----

// UNCHANGED
func.func @illegal_unknown_op(%a: vector<4xf32>) {
  vector.print %a : vector<4xf32>
  return
}
