// OPTIONS: --target ops --disable origins
// FIRES: generic-as-move
// OPS:
func.func @generic_as_transpose(%x: tensor<2x3x5xf32>) -> tensor<2x3x5xf32> {
  %empty = tensor.empty() : tensor<3x5x2xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (k, i, j)>, affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x : tensor<2x3x5xf32>) outs(%empty : tensor<3x5x2xf32>) {
  ^bb0(%a: f32, %out: f32):
    linalg.yield %a : f32
  } -> tensor<3x5x2xf32>
  %empty2 = tensor.empty() : tensor<2x3x5xf32>
  %turned = linalg.transpose ins(%result : tensor<3x5x2xf32>) outs(%empty2 : tensor<2x3x5xf32>) permutation = [2, 0, 1]
  return %turned : tensor<2x3x5xf32>
}

// -----

// SILENT: generic-as-move
// UNCHANGED
func.func @negative_body_computes(%x: tensor<2x3x5xf32>) -> tensor<3x5x2xf32> {
  %empty = tensor.empty() : tensor<3x5x2xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (k, i, j)>, affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x : tensor<2x3x5xf32>) outs(%empty : tensor<3x5x2xf32>) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.negf %a : f32
    linalg.yield %r : f32
  } -> tensor<3x5x2xf32>
  return %result : tensor<3x5x2xf32>
}

// -----

// FIRES: generic-as-move
// OPS: tensor.empty linalg.broadcast
func.func @generic_as_broadcast(%x: tensor<?xf32>, %n: index, %n2: index) -> tensor<?x3x5xf32> {
  %empty = tensor.empty(%n) : tensor<?x3xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<?xf32>) outs(%empty : tensor<?x3xf32>) {
  ^bb0(%a: f32, %out: f32):
    linalg.yield %a : f32
  } -> tensor<?x3xf32>
  %empty2 = tensor.empty(%n2) : tensor<?x3x5xf32>
  %spread = linalg.broadcast ins(%result : tensor<?x3xf32>) outs(%empty2 : tensor<?x3x5xf32>) dimensions = [2]
  return %spread : tensor<?x3x5xf32>
}

// -----

// SILENT: generic-as-move
// UNCHANGED
func.func @negative_last_write_wins(%x: tensor<2x3xf32>, %x2: tensor<2xf32>) -> tensor<2xf32> {
  %result = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%x2 : tensor<2xf32>) {
  ^bb0(%a: f32, %out: f32):
    linalg.yield %a : f32
  } -> tensor<2xf32>
  return %result : tensor<2xf32>
}

// -----

// FIRES: generic-as-move
// OPS:
func.func @generic_as_copy(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %empty = tensor.empty() : tensor<2x3xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x3xf32>) outs(%empty : tensor<2x3xf32>) {
  ^bb0(%a: f32, %out: f32):
    linalg.yield %a : f32
  } -> tensor<2x3xf32>
  return %result : tensor<2x3xf32>
}

// -----

// SILENT: generic-as-move
// UNCHANGED
func.func @negative_diagonal(%x: tensor<3x3xf32>) -> tensor<3xf32> {
  %empty = tensor.empty() : tensor<3xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<3x3xf32>) outs(%empty : tensor<3xf32>) {
  ^bb0(%a: f32, %out: f32):
    linalg.yield %a : f32
  } -> tensor<3xf32>
  return %result : tensor<3xf32>
}

// -----

// FIRES: generic-as-move
// OPS:
func.func @generic_as_fill(%value: f32, %n: index, %n2: index) -> f32 {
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

// FIRES: generic-as-move
// UNCHANGED
func.func @generic_reads_one_plane(%x: tensor<3x2x2xf32>) -> tensor<2x4x3xf32> {
  %empty = tensor.empty() : tensor<2x4x3xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (k, 0, i)>, affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x : tensor<3x2x2xf32>) outs(%empty : tensor<2x4x3xf32>) {
  ^bb0(%a: f32, %out: f32):
    linalg.yield %a : f32
  } -> tensor<2x4x3xf32>
  return %result : tensor<2x4x3xf32>
}

// -----

// FIRES: copy-into-empty
// OPS:
func.func @copy_into_empty(%x: tensor<?x3xf32>, %n: index) -> tensor<?x3xf32> {
  %empty = tensor.empty(%n) : tensor<?x3xf32>
  %copied = linalg.copy ins(%x : tensor<?x3xf32>) outs(%empty : tensor<?x3xf32>) -> tensor<?x3xf32>
  return %copied : tensor<?x3xf32>
}

// -----

// SILENT: copy-into-empty
// UNCHANGED
func.func @negative_destination_is_given(%x: tensor<?x3xf32>, %x2: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %copied = linalg.copy ins(%x : tensor<?x3xf32>) outs(%x2 : tensor<?x3xf32>) -> tensor<?x3xf32>
  return %copied : tensor<?x3xf32>
}

// -----

// FIRES: linalg-transpose-in-place
// OPS:
func.func @linalg_transpose_in_place(%x: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %empty = tensor.empty() : tensor<3x3xf32>
  %turned = linalg.transpose ins(%x : tensor<3x3xf32>) outs(%empty : tensor<3x3xf32>) permutation = [0, 1]
  return %turned : tensor<3x3xf32>
}

// -----

// SILENT: linalg-transpose-in-place
// UNCHANGED
func.func @negative_square_transpose(%x: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %empty = tensor.empty() : tensor<3x3xf32>
  %turned = linalg.transpose ins(%x : tensor<3x3xf32>) outs(%empty : tensor<3x3xf32>) permutation = [1, 0]
  return %turned : tensor<3x3xf32>
}

// -----

// FIRES: linalg-transpose-of-transpose
// OPS: tensor.empty linalg.transpose
// CHECK: permutation = [1, 0, 2]
func.func @linalg_transpose_of_transpose(%x: tensor<2x?x5xf32>, %n: index, %n2: index) -> tensor<?x2x5xf32> {
  %empty = tensor.empty(%n) : tensor<?x5x2xf32>
  %turned = linalg.transpose ins(%x : tensor<2x?x5xf32>) outs(%empty : tensor<?x5x2xf32>) permutation = [1, 2, 0]
  %empty2 = tensor.empty(%n2) : tensor<?x2x5xf32>
  %turned2 = linalg.transpose ins(%turned : tensor<?x5x2xf32>) outs(%empty2 : tensor<?x2x5xf32>) permutation = [0, 2, 1]
  return %turned2 : tensor<?x2x5xf32>
}

// -----

// SILENT: linalg-transpose-of-transpose
// UNCHANGED
func.func @negative_slice_between_transposes(%x: tensor<2x3x5xf32>) -> tensor<3x2x2xf32> {
  %empty = tensor.empty() : tensor<3x5x2xf32>
  %turned = linalg.transpose ins(%x : tensor<2x3x5xf32>) outs(%empty : tensor<3x5x2xf32>) permutation = [1, 2, 0]
  %slice = tensor.extract_slice %turned[0, 1, 0] [3, 2, 2] [1, 1, 1] : tensor<3x5x2xf32> to tensor<3x2x2xf32>
  %empty2 = tensor.empty() : tensor<3x2x2xf32>
  %turned2 = linalg.transpose ins(%slice : tensor<3x2x2xf32>) outs(%empty2 : tensor<3x2x2xf32>) permutation = [0, 2, 1]
  return %turned2 : tensor<3x2x2xf32>
}

// -----

// FIRES: linalg-transpose-of-broadcast
// OPS: tensor.empty linalg.broadcast
func.func @linalg_transpose_of_broadcast(%x: tensor<2x3xf32>) -> tensor<5x2x3xf32> {
  %empty = tensor.empty() : tensor<2x3x5xf32>
  %spread = linalg.broadcast ins(%x : tensor<2x3xf32>) outs(%empty : tensor<2x3x5xf32>) dimensions = [2]
  %empty2 = tensor.empty() : tensor<5x2x3xf32>
  %turned = linalg.transpose ins(%spread : tensor<2x3x5xf32>) outs(%empty2 : tensor<5x2x3xf32>) permutation = [2, 0, 1]
  return %turned : tensor<5x2x3xf32>
}

// -----

// SILENT: linalg-transpose-of-broadcast
// UNCHANGED
func.func @negative_own_dims_are_swapped(%x: tensor<2x3xf32>) -> tensor<5x3x2xf32> {
  %empty = tensor.empty() : tensor<2x3x5xf32>
  %spread = linalg.broadcast ins(%x : tensor<2x3xf32>) outs(%empty : tensor<2x3x5xf32>) dimensions = [2]
  %empty2 = tensor.empty() : tensor<5x3x2xf32>
  %turned = linalg.transpose ins(%spread : tensor<2x3x5xf32>) outs(%empty2 : tensor<5x3x2xf32>) permutation = [2, 1, 0]
  return %turned : tensor<5x3x2xf32>
}

// -----

// FIRES: linalg-broadcast-of-broadcast
// OPS: tensor.empty linalg.broadcast
// CHECK: dimensions = [0, 2]
func.func @linalg_broadcast_of_broadcast(%x: tensor<3xf32>) -> tensor<5x3x2xf32> {
  %empty = tensor.empty() : tensor<3x2xf32>
  %spread = linalg.broadcast ins(%x : tensor<3xf32>) outs(%empty : tensor<3x2xf32>) dimensions = [1]
  %empty2 = tensor.empty() : tensor<5x3x2xf32>
  %spread2 = linalg.broadcast ins(%spread : tensor<3x2xf32>) outs(%empty2 : tensor<5x3x2xf32>) dimensions = [0]
  return %spread2 : tensor<5x3x2xf32>
}

// -----

// SILENT: linalg-broadcast-of-broadcast
// UNCHANGED
func.func @negative_reshape_between_broadcasts(%x: tensor<3xf32>) -> tensor<5x6xf32> {
  %empty = tensor.empty() : tensor<3x2xf32>
  %spread = linalg.broadcast ins(%x : tensor<3xf32>) outs(%empty : tensor<3x2xf32>) dimensions = [1]
  %merged = tensor.collapse_shape %spread [[0, 1]] : tensor<3x2xf32> into tensor<6xf32>
  %empty2 = tensor.empty() : tensor<5x6xf32>
  %spread2 = linalg.broadcast ins(%merged : tensor<6xf32>) outs(%empty2 : tensor<5x6xf32>) dimensions = [0]
  return %spread2 : tensor<5x6xf32>
}

// -----

// FIRES: move-of-fill
// OPS: tensor.empty linalg.fill
func.func @move_of_fill(%value: f32) -> tensor<2x6x4xf32> {
  %empty = tensor.empty() : tensor<7x6xf32>
  %filled = linalg.fill ins(%value : f32) outs(%empty : tensor<7x6xf32>) -> tensor<7x6xf32>
  %empty2 = tensor.empty() : tensor<2x6x4xf32>
  %packed = linalg.pack %filled padding_value(%value : f32) inner_dims_pos = [0] inner_tiles = [4]
      into %empty2 : tensor<7x6xf32> -> tensor<2x6x4xf32>
  return %packed : tensor<2x6x4xf32>
}

// -----

// SILENT: move-of-fill
// UNCHANGED
func.func @negative_padding_differs(%value: f32, %value2: f32) -> tensor<2x6x4xf32> {
  %empty = tensor.empty() : tensor<7x6xf32>
  %filled = linalg.fill ins(%value : f32) outs(%empty : tensor<7x6xf32>) -> tensor<7x6xf32>
  %empty2 = tensor.empty() : tensor<2x6x4xf32>
  %packed = linalg.pack %filled padding_value(%value2 : f32) inner_dims_pos = [0] inner_tiles = [4]
      into %empty2 : tensor<7x6xf32> -> tensor<2x6x4xf32>
  return %packed : tensor<2x6x4xf32>
}

// -----

// OPTIONS: --target generic
// OPS: tensor.expand_shape
func.func @copies_merge_across_reshapes(%x: tensor<4096x2048x64xf32>) -> tensor<64x64x2048x64xf32> {
  %empty = tensor.empty() : tensor<2048x4096x64xf32>
  %turned = linalg.transpose ins(%x : tensor<4096x2048x64xf32>) outs(%empty : tensor<2048x4096x64xf32>) permutation = [1, 0, 2]
  %merged = tensor.collapse_shape %turned [[0, 1], [2]] : tensor<2048x4096x64xf32> into tensor<8388608x64xf32>
  %split = tensor.expand_shape %merged [[0, 1, 2], [3]] output_shape [2048, 64, 64, 64] : tensor<8388608x64xf32> into tensor<2048x64x64x64xf32>
  %empty2 = tensor.empty() : tensor<64x64x2048x64xf32>
  %turned2 = linalg.transpose ins(%split : tensor<2048x64x64x64xf32>) outs(%empty2 : tensor<64x64x2048x64xf32>) permutation = [1, 2, 0, 3]
  return %turned2 : tensor<64x64x2048x64xf32>
}
