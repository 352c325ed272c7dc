// OPTIONS: --target ops --disable origins
// FIRES: unpack-of-pack
// OPS:
func.func @unpack_of_pack(%x: tensor<?x6xf32>, %n: index) -> tensor<?x6xf32> {
  %empty = tensor.empty(%n) : tensor<?x6x4xf32>
  %packed = linalg.pack %x inner_dims_pos = [0] inner_tiles = [4]
      into %empty : tensor<?x6xf32> -> tensor<?x6x4xf32>
  %unpacked = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [4]
      into %x : tensor<?x6x4xf32> -> tensor<?x6xf32>
  return %unpacked : tensor<?x6xf32>
}

// -----

// SILENT: unpack-of-pack
// UNCHANGED
func.func @negative_unpack_may_cut_the_last_tile(%x: tensor<?x6xf32>, %n: index, %x2: tensor<?x6xf32>) -> tensor<?x6xf32> {
  %empty = tensor.empty(%n) : tensor<?x6x4xf32>
  %packed = linalg.pack %x inner_dims_pos = [0] inner_tiles = [4]
      into %empty : tensor<?x6xf32> -> tensor<?x6x4xf32>
  %unpacked = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [4]
      into %x2 : tensor<?x6x4xf32> -> tensor<?x6xf32>
  return %unpacked : tensor<?x6xf32>
}

// -----

// FIRES: pack-of-unpack
// OPS:
func.func @pack_of_unpack(%x: tensor<2x6x4xf32>) -> tensor<2x6x4xf32> {
  %empty = tensor.empty() : tensor<8x6xf32>
  %unpacked = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4]
      into %empty : tensor<2x6x4xf32> -> tensor<8x6xf32>
  %empty2 = tensor.empty() : tensor<2x6x4xf32>
  %packed = linalg.pack %unpacked inner_dims_pos = [0] inner_tiles = [4]
      into %empty2 : tensor<8x6xf32> -> tensor<2x6x4xf32>
  return %packed : tensor<2x6x4xf32>
}

// -----

// SILENT: pack-of-unpack
// UNCHANGED
func.func @negative_padding_replaces_what_was_cut(%x: tensor<2x6x4xf32>, %value: f32) -> tensor<2x6x4xf32> {
  %empty = tensor.empty() : tensor<7x6xf32>
  %unpacked = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4]
      into %empty : tensor<2x6x4xf32> -> tensor<7x6xf32>
  %empty2 = tensor.empty() : tensor<2x6x4xf32>
  %packed = linalg.pack %unpacked padding_value(%value : f32) inner_dims_pos = [0] inner_tiles = [4]
      into %empty2 : tensor<7x6xf32> -> tensor<2x6x4xf32>
  return %packed : tensor<2x6x4xf32>
}

// -----

// SILENT: pack-without-padding
func.func @negative_pack_with_a_spare_tile(%x: tensor<4xf32>, %dest: tensor<2x?xf32>, %value: f32) -> tensor<2x?xf32> {
  %c4 = arith.constant 4 : index
  %packed = linalg.pack %x padding_value(%value : f32) inner_dims_pos = [0] inner_tiles = [%c4]
      into %dest : tensor<4xf32> -> tensor<2x?xf32>
  return %packed : tensor<2x?xf32>
}

// -----

// FIRES: pack-without-padding
// OPS: tensor.empty linalg.pack
func.func @pack_without_padding(%x: tensor<8x?xf32>, %value: f32, %n: index) -> tensor<2x?x4xf32> {
  %empty = tensor.empty(%n) : tensor<2x?x4xf32>
  %packed = linalg.pack %x padding_value(%value : f32) inner_dims_pos = [0] inner_tiles = [4]
      into %empty : tensor<8x?xf32> -> tensor<2x?x4xf32>
  return %packed : tensor<2x?x4xf32>
}

// -----

// SILENT: pack-without-padding
// UNCHANGED
func.func @negative_tiled_size_is_unknown(%x: tensor<?x6xf32>, %value: f32) -> tensor<2x6x4xf32> {
  %empty = tensor.empty() : tensor<2x6x4xf32>
  %packed = linalg.pack %x padding_value(%value : f32) inner_dims_pos = [0] inner_tiles = [4]
      into %empty : tensor<?x6xf32> -> tensor<2x6x4xf32>
  return %packed : tensor<2x6x4xf32>
}

// -----

// FIRES: pack-of-splat-constant
// OPS:
func.func @pack_of_splat_constant() -> tensor<2x6x4xf32> {
  %cst = arith.constant dense<1.0> : tensor<7x6xf32>
  %cst2 = arith.constant 1.0 : f32
  %empty = tensor.empty() : tensor<2x6x4xf32>
  %packed = linalg.pack %cst padding_value(%cst2 : f32) inner_dims_pos = [0] inner_tiles = [4]
      into %empty : tensor<7x6xf32> -> tensor<2x6x4xf32>
  return %packed : tensor<2x6x4xf32>
}

// -----

// SILENT: pack-of-splat-constant
// UNCHANGED
func.func @negative_another_padding() -> tensor<2x6x4xf32> {
  %cst = arith.constant dense<1.0> : tensor<7x6xf32>
  %cst2 = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<2x6x4xf32>
  %packed = linalg.pack %cst padding_value(%cst2 : f32) inner_dims_pos = [0] inner_tiles = [4]
      into %empty : tensor<7x6xf32> -> tensor<2x6x4xf32>
  return %packed : tensor<2x6x4xf32>
}

// -----

// FIRES: pack-of-transpose
// OPS: tensor.empty linalg.pack
// CHECK: outer_dims_perm = [2, 1, 0] inner_dims_pos = [1]
func.func @pack_of_transpose(%x: tensor<3x7x5xf32>, %value: f32) -> tensor<5x2x3x4xf32> {
  %empty = tensor.empty() : tensor<7x5x3xf32>
  %turned = linalg.transpose ins(%x : tensor<3x7x5xf32>) outs(%empty : tensor<7x5x3xf32>) permutation = [1, 2, 0]
  %empty2 = tensor.empty() : tensor<5x2x3x4xf32>
  %packed = linalg.pack %turned padding_value(%value : f32) outer_dims_perm = [1, 0, 2] inner_dims_pos = [0] inner_tiles = [4]
      into %empty2 : tensor<7x5x3xf32> -> tensor<5x2x3x4xf32>
  return %packed : tensor<5x2x3x4xf32>
}

// -----

// SILENT: pack-of-transpose
// UNCHANGED
func.func @negative_reshape_before_pack(%x: tensor<3x7x5xf32>, %value: f32) -> tensor<2x15x4xf32> {
  %empty = tensor.empty() : tensor<7x5x3xf32>
  %turned = linalg.transpose ins(%x : tensor<3x7x5xf32>) outs(%empty : tensor<7x5x3xf32>) permutation = [1, 2, 0]
  %merged = tensor.collapse_shape %turned [[0], [1, 2]] : tensor<7x5x3xf32> into tensor<7x15xf32>
  %empty2 = tensor.empty() : tensor<2x15x4xf32>
  %packed = linalg.pack %merged padding_value(%value : f32) inner_dims_pos = [0] inner_tiles = [4]
      into %empty2 : tensor<7x15xf32> -> tensor<2x15x4xf32>
  return %packed : tensor<2x15x4xf32>
}

// -----

// FIRES: transpose-of-unpack
// OPS: tensor.empty linalg.unpack
func.func @transpose_of_unpack(%x: tensor<5x2x3x4xf32>) -> tensor<3x7x5xf32> {
  %empty = tensor.empty() : tensor<7x5x3xf32>
  %unpacked = linalg.unpack %x outer_dims_perm = [1, 0, 2] inner_dims_pos = [0] inner_tiles = [4]
      into %empty : tensor<5x2x3x4xf32> -> tensor<7x5x3xf32>
  %empty2 = tensor.empty() : tensor<3x7x5xf32>
  %turned = linalg.transpose ins(%unpacked : tensor<7x5x3xf32>) outs(%empty2 : tensor<3x7x5xf32>) permutation = [2, 0, 1]
  return %turned : tensor<3x7x5xf32>
}

// -----

// SILENT: transpose-of-unpack
// UNCHANGED
func.func @negative_reshape_after_unpack(%x: tensor<5x2x3x4xf32>) -> tensor<15x7xf32> {
  %empty = tensor.empty() : tensor<7x5x3xf32>
  %unpacked = linalg.unpack %x outer_dims_perm = [1, 0, 2] inner_dims_pos = [0] inner_tiles = [4]
      into %empty : tensor<5x2x3x4xf32> -> tensor<7x5x3xf32>
  %merged = tensor.collapse_shape %unpacked [[0], [1, 2]] : tensor<7x5x3xf32> into tensor<7x15xf32>
  %empty2 = tensor.empty() : tensor<15x7xf32>
  %turned = linalg.transpose ins(%merged : tensor<7x15xf32>) outs(%empty2 : tensor<15x7xf32>) permutation = [1, 0]
  return %turned : tensor<15x7xf32>
}

// -----

// FIRES: transpose-of-pack
// OPS: tensor.empty linalg.pack
func.func @transpose_of_pack(%x: tensor<7x15xf32>, %value: f32) -> tensor<3x2x5x4xf32> {
  %empty = tensor.empty() : tensor<2x3x4x5xf32>
  %packed = linalg.pack %x padding_value(%value : f32) inner_dims_pos = [0, 1] inner_tiles = [4, 5]
      into %empty : tensor<7x15xf32> -> tensor<2x3x4x5xf32>
  %empty2 = tensor.empty() : tensor<3x2x5x4xf32>
  %turned = linalg.transpose ins(%packed : tensor<2x3x4x5xf32>) outs(%empty2 : tensor<3x2x5x4xf32>) permutation = [1, 0, 3, 2]
  return %turned : tensor<3x2x5x4xf32>
}

// -----

// SILENT: transpose-of-pack
// UNCHANGED
func.func @negative_outer_and_inner_dims_mix(%x: tensor<7x15xf32>, %value: f32) -> tensor<2x4x3x5xf32> {
  %empty = tensor.empty() : tensor<2x3x4x5xf32>
  %packed = linalg.pack %x padding_value(%value : f32) inner_dims_pos = [0, 1] inner_tiles = [4, 5]
      into %empty : tensor<7x15xf32> -> tensor<2x3x4x5xf32>
  %empty2 = tensor.empty() : tensor<2x4x3x5xf32>
  %turned = linalg.transpose ins(%packed : tensor<2x3x4x5xf32>) outs(%empty2 : tensor<2x4x3x5xf32>) permutation = [0, 2, 1, 3]
  return %turned : tensor<2x4x3x5xf32>
}

// -----

// FIRES: unpack-of-transpose
// OPS: tensor.empty linalg.unpack
func.func @unpack_of_transpose(%x: tensor<3x2x5x4xf32>) -> tensor<7x5x3xf32> {
  %empty = tensor.empty() : tensor<2x5x3x4xf32>
  %turned = linalg.transpose ins(%x : tensor<3x2x5x4xf32>) outs(%empty : tensor<2x5x3x4xf32>) permutation = [1, 2, 0, 3]
  %empty2 = tensor.empty() : tensor<7x5x3xf32>
  %unpacked = linalg.unpack %turned inner_dims_pos = [0] inner_tiles = [4]
      into %empty2 : tensor<2x5x3x4xf32> -> tensor<7x5x3xf32>
  return %unpacked : tensor<7x5x3xf32>
}

// -----

// SILENT: unpack-of-transpose
// UNCHANGED
func.func @negative_inner_dim_was_outer(%x: tensor<4x2x5x3xf32>) -> tensor<7x5x3xf32> {
  %empty = tensor.empty() : tensor<2x5x3x4xf32>
  %turned = linalg.transpose ins(%x : tensor<4x2x5x3xf32>) outs(%empty : tensor<2x5x3x4xf32>) permutation = [1, 2, 3, 0]
  %empty2 = tensor.empty() : tensor<7x5x3xf32>
  %unpacked = linalg.unpack %turned inner_dims_pos = [0] inner_tiles = [4]
      into %empty2 : tensor<2x5x3x4xf32> -> tensor<7x5x3xf32>
  return %unpacked : tensor<7x5x3xf32>
}

// -----

// FIRES: pack-of-pad
// OPS: tensor.empty linalg.pack
func.func @pack_of_pad(%x: tensor<7x6xf32>, %value: f32) -> tensor<2x6x4xf32> {
  %padded = tensor.pad %x low[0, 0] high[1, 0] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %value : f32
  } : tensor<7x6xf32> to tensor<8x6xf32>
  %empty = tensor.empty() : tensor<2x6x4xf32>
  %packed = linalg.pack %padded inner_dims_pos = [0] inner_tiles = [4]
      into %empty : tensor<8x6xf32> -> tensor<2x6x4xf32>
  return %packed : tensor<2x6x4xf32>
}

// -----

// SILENT: pack-of-pad
// UNCHANGED
func.func @negative_pad_adds_a_whole_tile(%x: tensor<7x6xf32>, %value: f32) -> tensor<3x6x4xf32> {
  %padded = tensor.pad %x low[0, 0] high[5, 0] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %value : f32
  } : tensor<7x6xf32> to tensor<12x6xf32>
  %empty = tensor.empty() : tensor<3x6x4xf32>
  %packed = linalg.pack %padded inner_dims_pos = [0] inner_tiles = [4]
      into %empty : tensor<12x6xf32> -> tensor<3x6x4xf32>
  return %packed : tensor<3x6x4xf32>
}

// -----

// FIRES: extract-slice-of-unpack
// OPS: tensor.empty linalg.unpack
func.func @extract_slice_of_unpack(%x: tensor<2x6x4xf32>) -> tensor<7x6xf32> {
  %empty = tensor.empty() : tensor<8x6xf32>
  %unpacked = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4]
      into %empty : tensor<2x6x4xf32> -> tensor<8x6xf32>
  %slice = tensor.extract_slice %unpacked[0, 0] [7, 6] [1, 1] : tensor<8x6xf32> to tensor<7x6xf32>
  return %slice : tensor<7x6xf32>
}

// -----

// SILENT: extract-slice-of-unpack
// UNCHANGED
func.func @negative_slice_drops_a_whole_tile(%x: tensor<2x6x4xf32>) -> tensor<3x6xf32> {
  %empty = tensor.empty() : tensor<8x6xf32>
  %unpacked = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4]
      into %empty : tensor<2x6x4xf32> -> tensor<8x6xf32>
  %slice = tensor.extract_slice %unpacked[0, 0] [3, 6] [1, 1] : tensor<8x6xf32> to tensor<3x6xf32>
  return %slice : tensor<3x6xf32>
}

// -----

// OPTIONS: --target generic
// FIRES: pack-as-pad-and-pack
// OPS: tensor.empty tensor.empty tensor.extract_slice linalg.elementwise_named tensor.insert_slice tensor.extract_slice linalg.fill tensor.insert_slice tensor.expand_shape linalg.generic
func.func @pack_as_pad_and_pack(%x: tensor<30x16xf32>, %value: f32) -> tensor<4x16x8xf32> {
  %empty = tensor.empty() : tensor<30x16xf32>
  %exp = linalg.exp ins(%x : tensor<30x16xf32>) outs(%empty : tensor<30x16xf32>) -> tensor<30x16xf32>
  %empty2 = tensor.empty() : tensor<4x16x8xf32>
  %packed = linalg.pack %exp padding_value(%value : f32) inner_dims_pos = [0] inner_tiles = [8]
      into %empty2 : tensor<30x16xf32> -> tensor<4x16x8xf32>
  %empty3 = tensor.empty() : tensor<4x16x8xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%packed : tensor<4x16x8xf32>) outs(%empty3 : tensor<4x16x8xf32>) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.negf %a : f32
    linalg.yield %r : f32
  } -> tensor<4x16x8xf32>
  return %result : tensor<4x16x8xf32>
}

// -----

// SILENT: pack-as-pad-and-pack
// UNCHANGED
func.func @negative_size_is_unknown(%x: tensor<?x16xf32>, %value: f32) -> tensor<4x16x8xf32> {
  %empty = tensor.empty() : tensor<4x16x8xf32>
  %packed = linalg.pack %x padding_value(%value : f32) inner_dims_pos = [0] inner_tiles = [8]
      into %empty : tensor<?x16xf32> -> tensor<4x16x8xf32>
  return %packed : tensor<4x16x8xf32>
}

// -----

// FIRES: unpack-as-unpack-and-slice
// OPS: tensor.empty linalg.generic tensor.collapse_shape tensor.extract_slice
func.func @unpack_as_unpack_and_slice(%x: tensor<4x2x8x8xf32>) -> tensor<30x16xf32> {
  %empty = tensor.empty() : tensor<4x2x8x8xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(i, j, k, l) -> (i, j, k, l)>, affine_map<(i, j, k, l) -> (i, j, k, l)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%x : tensor<4x2x8x8xf32>) outs(%empty : tensor<4x2x8x8xf32>) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.negf %a : f32
    linalg.yield %r : f32
  } -> tensor<4x2x8x8xf32>
  %empty2 = tensor.empty() : tensor<30x16xf32>
  %unpacked = linalg.unpack %result inner_dims_pos = [0, 1] inner_tiles = [8, 8]
      into %empty2 : tensor<4x2x8x8xf32> -> tensor<30x16xf32>
  return %unpacked : tensor<30x16xf32>
}

// -----

// SILENT: unpack-as-unpack-and-slice
// UNCHANGED
func.func @negative_tiles_are_full(%x: tensor<4x2x8x8xf32>) -> tensor<32x16xf32> {
  %empty = tensor.empty() : tensor<32x16xf32>
  %unpacked = linalg.unpack %x inner_dims_pos = [0, 1] inner_tiles = [8, 8]
      into %empty : tensor<4x2x8x8xf32> -> tensor<32x16xf32>
  return %unpacked : tensor<32x16xf32>
}

// -----

// FIRES: pack-of-transpose
// OPS: tensor.empty linalg.pack
func.func @copies_merge_into_a_pack(%x: tensor<24x16xf32>) -> tensor<3x2x8x8xf32> {
  %empty = tensor.empty() : tensor<16x24xf32>
  %turned = linalg.transpose ins(%x : tensor<24x16xf32>) outs(%empty : tensor<16x24xf32>) permutation = [1, 0]
  %empty2 = tensor.empty() : tensor<3x2x8x8xf32>
  %packed = linalg.pack %turned outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [8, 8]
      into %empty2 : tensor<16x24xf32> -> tensor<3x2x8x8xf32>
  return %packed : tensor<3x2x8x8xf32>
}
