// OPTIONS: --target generic
// FIRES: generic-of-rearranged
// OPS: tensor.empty linalg.generic
// CHECK: -> (d1)>
func.func @broadcast_into_named_op(%x: tensor<16x24xf32>, %x2: tensor<24xf32>) -> tensor<16x24xf32> {
  %empty = tensor.empty() : tensor<16x24xf32>
  %spread = linalg.broadcast ins(%x2 : tensor<24xf32>) outs(%empty : tensor<16x24xf32>) dimensions = [0]
  %empty2 = tensor.empty() : tensor<16x24xf32>
  %sub = linalg.sub ins(%x, %spread : tensor<16x24xf32>, tensor<16x24xf32>) outs(%empty2 : tensor<16x24xf32>) -> tensor<16x24xf32>
  return %sub : tensor<16x24xf32>
}

// -----

// SILENT: generic-of-rearranged
// UNCHANGED
func.func @negative_input_is_a_view(%x: tensor<16x24xf32>, %x2: tensor<20x30xf32>) -> tensor<16x24xf32> {
  %slice = tensor.extract_slice %x2[1, 2] [16, 24] [1, 1] : tensor<20x30xf32> to tensor<16x24xf32>
  %empty = tensor.empty() : tensor<16x24xf32>
  %sub = linalg.sub ins(%x, %slice : tensor<16x24xf32>, tensor<16x24xf32>) outs(%empty : tensor<16x24xf32>) -> tensor<16x24xf32>
  return %sub : tensor<16x24xf32>
}

// -----

// FIRES: generic-of-rearranged
// OPS: tensor.empty tensor.expand_shape linalg.generic tensor.collapse_shape
func.func @loops_are_split(%x: tensor<24x16xf32>, %x2: tensor<4x6x16xf32>) -> tensor<24x16xf32> {
  %empty = tensor.empty() : tensor<6x4x16xf32>
  %turned = linalg.transpose ins(%x2 : tensor<4x6x16xf32>) outs(%empty : tensor<6x4x16xf32>) permutation = [1, 0, 2]
  %merged = tensor.collapse_shape %turned [[0, 1], [2]] : tensor<6x4x16xf32> into tensor<24x16xf32>
  %empty2 = tensor.empty() : tensor<24x16xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %merged : tensor<24x16xf32>, tensor<24x16xf32>) outs(%empty2 : tensor<24x16xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %r = arith.subf %a, %b : f32
    linalg.yield %r : f32
  } -> tensor<24x16xf32>
  return %result : tensor<24x16xf32>
}

// -----

// SILENT: generic-of-rearranged
// UNCHANGED
func.func @negative_body_asks_for_its_position(%x: tensor<4x6x16xf32>) -> tensor<24x16xf32> {
  %empty = tensor.empty() : tensor<6x4x16xf32>
  %turned = linalg.transpose ins(%x : tensor<4x6x16xf32>) outs(%empty : tensor<6x4x16xf32>) permutation = [1, 0, 2]
  %merged = tensor.collapse_shape %turned [[0, 1], [2]] : tensor<6x4x16xf32> into tensor<24x16xf32>
  %empty2 = tensor.empty() : tensor<24x16xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%merged : tensor<24x16xf32>) outs(%empty2 : tensor<24x16xf32>) {
  ^bb0(%a: f32, %out: f32):
    %at = linalg.index 0 : index
    %int = arith.index_cast %at : index to i32
    %f = arith.sitofp %int : i32 to f32
    %r = arith.addf %a, %f : f32
    linalg.yield %r : f32
  } -> tensor<24x16xf32>
  return %result : tensor<24x16xf32>
}

// -----

// FIRES: generic-of-rearranged
// OPS: linalg.generic
func.func @reduction_is_split_in_order(%x: tensor<4x6x16xf32>, %x2: tensor<16xf32>) -> tensor<16xf32> {
  %empty = tensor.empty() : tensor<6x4x16xf32>
  %turned = linalg.transpose ins(%x : tensor<4x6x16xf32>) outs(%empty : tensor<6x4x16xf32>) permutation = [1, 0, 2]
  %merged = tensor.collapse_shape %turned [[0, 1], [2]] : tensor<6x4x16xf32> into tensor<24x16xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>], iterator_types = ["reduction", "parallel"]}
      ins(%merged : tensor<24x16xf32>) outs(%x2 : tensor<16xf32>) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.addf %a, %out : f32
    linalg.yield %r : f32
  } -> tensor<16xf32>
  return %result : tensor<16xf32>
}

// -----

// FIRES: generic-of-rearranged
// UNCHANGED
func.func @strides_of_a_contraction_would_be_worse(%x: tensor<48x16xf32>, %x2: tensor<32x48xf32>, %x3: tensor<16x32xf32>) -> tensor<16x32xf32> {
  %empty = tensor.empty() : tensor<16x48xf32>
  %turned = linalg.transpose ins(%x : tensor<48x16xf32>) outs(%empty : tensor<16x48xf32>) permutation = [1, 0]
  %result = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%turned, %x2 : tensor<16x48xf32>, tensor<32x48xf32>) outs(%x3 : tensor<16x32xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %p = arith.mulf %a, %b : f32
    %r = arith.addf %p, %out : f32
    linalg.yield %r : f32
  } -> tensor<16x32xf32>
  return %result : tensor<16x32xf32>
}

// -----

// FIRES: generic-of-rearranged
// OPS: linalg.generic
func.func @strides_of_a_contraction_get_better(%x: tensor<16x48xf32>, %x2: tensor<32x48xf32>, %x3: tensor<16x32xf32>) -> tensor<16x32xf32> {
  %empty = tensor.empty() : tensor<48x32xf32>
  %turned = linalg.transpose ins(%x2 : tensor<32x48xf32>) outs(%empty : tensor<48x32xf32>) permutation = [1, 0]
  %result = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %turned : tensor<16x48xf32>, tensor<48x32xf32>) outs(%x3 : tensor<16x32xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %p = arith.mulf %a, %b : f32
    %r = arith.addf %p, %out : f32
    linalg.yield %r : f32
  } -> tensor<16x32xf32>
  return %result : tensor<16x32xf32>
}

// -----

// FIRES: generic-of-rearranged
// UNCHANGED
func.func @short_reduction_keeps_its_rows_of_results(%x: tensor<16x24xf32>, %x2: tensor<32x24xf32>, %x3: tensor<16x32xf32>) -> tensor<16x32xf32> {
  %empty = tensor.empty() : tensor<24x32xf32>
  %turned = linalg.transpose ins(%x2 : tensor<32x24xf32>) outs(%empty : tensor<24x32xf32>) permutation = [1, 0]
  %result = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %turned : tensor<16x24xf32>, tensor<24x32xf32>) outs(%x3 : tensor<16x32xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %p = arith.mulf %a, %b : f32
    %r = arith.addf %p, %out : f32
    linalg.yield %r : f32
  } -> tensor<16x32xf32>
  return %result : tensor<16x32xf32>
}

// -----

// FIRES: generic-of-transpose-or-broadcast
// OPS: tensor.dim tensor.empty linalg.generic
func.func @generic_of_transpose_or_broadcast(%x: tensor<?x24xf32>, %x2: tensor<24xf32>) -> tensor<?x24xf32> {
  %c = arith.constant 0 : index
  %dim = tensor.dim %x, %c : tensor<?x24xf32>
  %empty = tensor.empty(%dim) : tensor<?x24xf32>
  %spread = linalg.broadcast ins(%x2 : tensor<24xf32>) outs(%empty : tensor<?x24xf32>) dimensions = [0]
  %sub = linalg.sub ins(%x, %spread : tensor<?x24xf32>, tensor<?x24xf32>) outs(%empty : tensor<?x24xf32>) -> tensor<?x24xf32>
  return %sub : tensor<?x24xf32>
}

// -----

// SILENT: generic-of-transpose-or-broadcast
// UNCHANGED
func.func @negative_dynamic_body_asks_for_its_position(%x: tensor<24x?xf32>, %n: index, %x2: tensor<?x24xf32>) -> tensor<?x24xf32> {
  %empty = tensor.empty(%n) : tensor<?x24xf32>
  %turned = linalg.transpose ins(%x : tensor<24x?xf32>) outs(%empty : tensor<?x24xf32>) permutation = [1, 0]
  %result = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%turned : tensor<?x24xf32>) outs(%x2 : tensor<?x24xf32>) {
  ^bb0(%a: f32, %out: f32):
    %at = linalg.index 0 : index
    %int = arith.index_cast %at : index to i32
    %f = arith.sitofp %int : i32 to f32
    %r = arith.addf %a, %f : f32
    linalg.yield %r : f32
  } -> tensor<?x24xf32>
  return %result : tensor<?x24xf32>
}

// -----

// FIRES: generic-in-order
// OPS: tensor.empty linalg.generic linalg.generic
func.func @transposes_cancel_across_generics(%x: tensor<4x6x10xf32>, %x2: tensor<10xf32>) -> tensor<4x6x10xf32> {
  %empty = tensor.empty() : tensor<6x10x4xf32>
  %turned = linalg.transpose ins(%x : tensor<4x6x10xf32>) outs(%empty : tensor<6x10x4xf32>) permutation = [1, 2, 0]
  %empty2 = tensor.empty() : tensor<6x10x4xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%turned : tensor<6x10x4xf32>) outs(%empty2 : tensor<6x10x4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.negf %a : f32
    linalg.yield %r : f32
  } -> tensor<6x10x4xf32>
  %result2 = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (j)>, affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%result, %x2 : tensor<6x10x4xf32>, tensor<10xf32>) outs(%empty2 : tensor<6x10x4xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %r = arith.subf %a, %b : f32
    linalg.yield %r : f32
  } -> tensor<6x10x4xf32>
  %empty3 = tensor.empty() : tensor<4x6x10xf32>
  %turned2 = linalg.transpose ins(%result2 : tensor<6x10x4xf32>) outs(%empty3 : tensor<4x6x10xf32>) permutation = [2, 0, 1]
  return %turned2 : tensor<4x6x10xf32>
}

// -----

// SILENT: generic-in-order
// UNCHANGED
func.func @negative_result_is_only_sliced(%x: tensor<16x24xf32>) -> tensor<16x12xf32> {
  %empty = tensor.empty() : tensor<16x24xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<16x24xf32>) outs(%empty : tensor<16x24xf32>) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.negf %a : f32
    linalg.yield %r : f32
  } -> tensor<16x24xf32>
  %slice = tensor.extract_slice %result[0, 1] [16, 12] [1, 1] : tensor<16x24xf32> to tensor<16x12xf32>
  return %slice : tensor<16x12xf32>
}

// -----

// FIRES: generic-in-order
// UNCHANGED
func.func @reduction_writes_transposed(%x: tensor<6x16x24xf32>, %value: f32) -> tensor<16x6xf32> {
  %empty = tensor.empty() : tensor<6x16xf32>
  %filled = linalg.fill ins(%value : f32) outs(%empty : tensor<6x16xf32>) -> tensor<6x16xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x : tensor<6x16x24xf32>) outs(%filled : tensor<6x16xf32>) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.addf %a, %out : f32
    linalg.yield %r : f32
  } -> tensor<6x16xf32>
  %empty2 = tensor.empty() : tensor<16x6xf32>
  %turned = linalg.transpose ins(%result : tensor<6x16xf32>) outs(%empty2 : tensor<16x6xf32>) permutation = [1, 0]
  return %turned : tensor<16x6xf32>
}

// -----

// SILENT: generic-in-order
// UNCHANGED
func.func @negative_reduction_starts_from_a_given_tensor(%x: tensor<6x16x24xf32>, %x2: tensor<6x16xf32>) -> tensor<16x6xf32> {
  %result = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x : tensor<6x16x24xf32>) outs(%x2 : tensor<6x16xf32>) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.addf %a, %out : f32
    linalg.yield %r : f32
  } -> tensor<6x16xf32>
  %empty = tensor.empty() : tensor<16x6xf32>
  %turned = linalg.transpose ins(%result : tensor<6x16xf32>) outs(%empty : tensor<16x6xf32>) permutation = [1, 0]
  return %turned : tensor<16x6xf32>
}

// -----

// FIRES: generic-in-order
// UNCHANGED
func.func @arithmetic_is_not_repeated(%x: tensor<16x24xf32>) -> (tensor<16x24xf32>, tensor<24x16xf32>) {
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

// FIRES: transpose-of-generic
// OPS: tensor.empty linalg.generic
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

// SILENT: transpose-of-generic
// UNCHANGED
func.func @negative_result_is_needed_as_well(%x: tensor<?x6x10xf32>, %n: index) -> (tensor<?x6x10xf32>, tensor<10x?x6xf32>) {
  %empty = tensor.empty(%n) : tensor<?x6x10xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x : tensor<?x6x10xf32>) outs(%empty : tensor<?x6x10xf32>) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.negf %a : f32
    linalg.yield %r : f32
  } -> tensor<?x6x10xf32>
  %empty2 = tensor.empty(%n) : tensor<10x?x6xf32>
  %turned = linalg.transpose ins(%result : tensor<?x6x10xf32>) outs(%empty2 : tensor<10x?x6xf32>) permutation = [2, 0, 1]
  return %result, %turned : tensor<?x6x10xf32>, tensor<10x?x6xf32>
}

// -----

// FIRES: matmul-of-transposed
// OPS: linalg.named
// CHECK: linalg.matmul indexing_maps
func.func @matmul_of_transposed(%x: tensor<8x48xf32>, %x2: tensor<16x48xf32>, %x3: tensor<8x16xf32>) -> tensor<8x16xf32> {
  %empty = tensor.empty() : tensor<48x16xf32>
  %turned = linalg.transpose ins(%x2 : tensor<16x48xf32>) outs(%empty : tensor<48x16xf32>) permutation = [1, 0]
  %matmul = linalg.matmul ins(%x, %turned : tensor<8x48xf32>, tensor<48x16xf32>) outs(%x3 : tensor<8x16xf32>) -> tensor<8x16xf32>
  return %matmul : tensor<8x16xf32>
}

// -----

// FIRES: batch-matmul-of-repeated
// CHECK: tensor<2x15x8xf32>, tensor<2x8x16xf32>
// CHECK-NOT: linalg.broadcast
func.func @heads_share_their_keys(%a: tensor<6x5x8xf32>, %b: tensor<2x8x16xf32>, %c: tensor<6x5x16xf32>) -> tensor<6x5x16xf32> {
  %empty = tensor.empty() : tensor<2x3x8x16xf32>
  %spread = linalg.broadcast ins(%b : tensor<2x8x16xf32>) outs(%empty : tensor<2x3x8x16xf32>) dimensions = [1]
  %merged = tensor.collapse_shape %spread [[0, 1], [2], [3]] : tensor<2x3x8x16xf32> into tensor<6x8x16xf32>
  %product = linalg.batch_matmul ins(%a, %merged : tensor<6x5x8xf32>, tensor<6x8x16xf32>) outs(%c : tensor<6x5x16xf32>) -> tensor<6x5x16xf32>
  return %product : tensor<6x5x16xf32>
}

// -----

// SILENT: batch-matmul-of-repeated
// UNCHANGED
func.func @negative_heads_take_turns(%a: tensor<6x5x8xf32>, %b: tensor<2x8x16xf32>, %c: tensor<6x5x16xf32>) -> tensor<6x5x16xf32> {
  %empty = tensor.empty() : tensor<3x2x8x16xf32>
  %spread = linalg.broadcast ins(%b : tensor<2x8x16xf32>) outs(%empty : tensor<3x2x8x16xf32>) dimensions = [0]
  %merged = tensor.collapse_shape %spread [[0, 1], [2], [3]] : tensor<3x2x8x16xf32> into tensor<6x8x16xf32>
  %product = linalg.batch_matmul ins(%a, %merged : tensor<6x5x8xf32>, tensor<6x8x16xf32>) outs(%c : tensor<6x5x16xf32>) -> tensor<6x5x16xf32>
  return %product : tensor<6x5x16xf32>
}

// -----

// SILENT: matmul-of-transposed
// UNCHANGED
func.func @negative_left_operand_is_transposed(%x: tensor<48x8xf32>, %x2: tensor<48x16xf32>, %x3: tensor<8x16xf32>) -> tensor<8x16xf32> {
  %empty = tensor.empty() : tensor<8x48xf32>
  %turned = linalg.transpose ins(%x : tensor<48x8xf32>) outs(%empty : tensor<8x48xf32>) permutation = [1, 0]
  %matmul = linalg.matmul ins(%turned, %x2 : tensor<8x48xf32>, tensor<48x16xf32>) outs(%x3 : tensor<8x16xf32>) -> tensor<8x16xf32>
  return %matmul : tensor<8x16xf32>
}

// -----

// FIRES: matmul-of-transposed
// OPS: tensor.collapse_shape linalg.named
func.func @dynamic_batch_matmul(%x: tensor<6x1x8xf32>, %x2: tensor<2x3x?x8xf32>, %n: index, %x3: tensor<6x1x?xf32>) -> tensor<6x1x?xf32> {
  %empty = tensor.empty(%n) : tensor<2x3x8x?xf32>
  %turned = linalg.transpose ins(%x2 : tensor<2x3x?x8xf32>) outs(%empty : tensor<2x3x8x?xf32>) permutation = [0, 1, 3, 2]
  %merged = tensor.collapse_shape %turned [[0, 1], [2], [3]] : tensor<2x3x8x?xf32> into tensor<6x8x?xf32>
  %batch_matmul = linalg.batch_matmul ins(%x, %merged : tensor<6x1x8xf32>, tensor<6x8x?xf32>) outs(%x3 : tensor<6x1x?xf32>) -> tensor<6x1x?xf32>
  return %batch_matmul : tensor<6x1x?xf32>
}

// -----

// SILENT: matmul-of-transposed
// UNCHANGED
func.func @negative_batch_dim_is_moved(%x: tensor<6x1x8xf32>, %x2: tensor<8x6x?xf32>, %n: index, %x3: tensor<6x1x?xf32>) -> tensor<6x1x?xf32> {
  %empty = tensor.empty(%n) : tensor<6x8x?xf32>
  %turned = linalg.transpose ins(%x2 : tensor<8x6x?xf32>) outs(%empty : tensor<6x8x?xf32>) permutation = [1, 0, 2]
  %batch_matmul = linalg.batch_matmul ins(%x, %turned : tensor<6x1x8xf32>, tensor<6x8x?xf32>) outs(%x3 : tensor<6x1x?xf32>) -> tensor<6x1x?xf32>
  return %batch_matmul : tensor<6x1x?xf32>
}

// -----

// SILENT: matmul-of-transposed
// UNCHANGED
func.func @negative_reduction_is_short(%x: tensor<8x32xf32>, %x2: tensor<16x32xf32>, %x3: tensor<8x16xf32>) -> tensor<8x16xf32> {
  %empty = tensor.empty() : tensor<32x16xf32>
  %turned = linalg.transpose ins(%x2 : tensor<16x32xf32>) outs(%empty : tensor<32x16xf32>) permutation = [1, 0]
  %matmul = linalg.matmul ins(%x, %turned : tensor<8x32xf32>, tensor<32x16xf32>) outs(%x3 : tensor<8x16xf32>) -> tensor<8x16xf32>
  return %matmul : tensor<8x16xf32>
}

// -----

// FIRES: vecmat-of-transposed
// OPS: tensor.expand_shape tensor.expand_shape linalg.named tensor.collapse_shape
func.func @vecmat_of_transposed(%x: tensor<48xf32>, %x2: tensor<16x48xf32>, %x3: tensor<16xf32>) -> tensor<16xf32> {
  %empty = tensor.empty() : tensor<48x16xf32>
  %turned = linalg.transpose ins(%x2 : tensor<16x48xf32>) outs(%empty : tensor<48x16xf32>) permutation = [1, 0]
  %vecmat = linalg.vecmat ins(%x, %turned : tensor<48xf32>, tensor<48x16xf32>) outs(%x3 : tensor<16xf32>) -> tensor<16xf32>
  return %vecmat : tensor<16xf32>
}

// -----

// SILENT: vecmat-of-transposed
// UNCHANGED
func.func @negative_matrix_is_given(%x: tensor<48xf32>, %x2: tensor<48x16xf32>, %x3: tensor<16xf32>) -> tensor<16xf32> {
  %vecmat = linalg.vecmat ins(%x, %x2 : tensor<48xf32>, tensor<48x16xf32>) outs(%x3 : tensor<16xf32>) -> tensor<16xf32>
  return %vecmat : tensor<16xf32>
}

// -----

// OPTIONS: --target generic --mlir-version 19
// FIRES: matmul-of-transposed
// OPS: linalg.named
// CHECK: linalg.matmul_transpose_b
func.func @swap_in_the_name(%x: tensor<8x48xf32>, %x2: tensor<16x48xf32>, %x3: tensor<8x16xf32>) -> tensor<8x16xf32> {
  %empty = tensor.empty() : tensor<48x16xf32>
  %turned = linalg.transpose ins(%x2 : tensor<16x48xf32>) outs(%empty : tensor<48x16xf32>) permutation = [1, 0]
  %matmul = linalg.matmul ins(%x, %turned : tensor<8x48xf32>, tensor<48x16xf32>) outs(%x3 : tensor<8x16xf32>) -> tensor<8x16xf32>
  return %matmul : tensor<8x16xf32>
}
