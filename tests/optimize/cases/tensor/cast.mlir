// OPTIONS: --target ops --disable origins
// FIRES: tensor-cast-to-same-type
// OPS:
func.func @tensor_cast_to_same_type(%x: tensor<2x?xf32>) -> tensor<2x?xf32> {
  %cast = tensor.cast %x : tensor<2x?xf32> to tensor<2x?xf32>
  return %cast : tensor<2x?xf32>
}

// -----

// SILENT: tensor-cast-to-same-type
// UNCHANGED
func.func @negative_cast_forgets_a_size(%x: tensor<2x3xf32>) -> tensor<2x?xf32> {
  %cast = tensor.cast %x : tensor<2x3xf32> to tensor<2x?xf32>
  return %cast : tensor<2x?xf32>
}

// -----

// FIRES: tensor-cast-of-cast
// OPS: tensor.cast
func.func @tensor_cast_of_cast(%x: tensor<2x?xf32>) -> tensor<?x3xf32> {
  %cast = tensor.cast %x : tensor<2x?xf32> to tensor<?x?xf32>
  %cast2 = tensor.cast %cast : tensor<?x?xf32> to tensor<?x3xf32>
  return %cast2 : tensor<?x3xf32>
}

// -----

// SILENT: tensor-cast-of-cast
// UNCHANGED
func.func @negative_middle_type_asserts_a_size(%x: tensor<2x?xf32>) -> tensor<?x?xf32> {
  %cast = tensor.cast %x : tensor<2x?xf32> to tensor<?x5xf32>
  %cast2 = tensor.cast %cast : tensor<?x5xf32> to tensor<?x?xf32>
  return %cast2 : tensor<?x?xf32>
}

// -----

// FIRES: tensor-cast-of-cast
// OPS: tensor.cast
func.func @cast_through_unranked(%x: tensor<2x?xf32>) -> tensor<?x3xf32> {
  %cast = tensor.cast %x : tensor<2x?xf32> to tensor<*xf32>
  %cast2 = tensor.cast %cast : tensor<*xf32> to tensor<?x3xf32>
  return %cast2 : tensor<?x3xf32>
}

// -----

// SILENT: tensor-cast-of-cast
// UNCHANGED
func.func @negative_middle_type_asserts_a_rank(%x: tensor<*xf32>) -> tensor<*xf32> {
  %cast = tensor.cast %x : tensor<*xf32> to tensor<?x?xf32>
  %cast2 = tensor.cast %cast : tensor<?x?xf32> to tensor<*xf32>
  return %cast2 : tensor<*xf32>
}

// -----

// FIRES: tensor-bitcast-of-bitcast
// OPS:
func.func @tensor_bitcast_of_bitcast(%x: tensor<2x?xf32>) -> tensor<2x?xf32> {
  %bitcast = tensor.bitcast %x : tensor<2x?xf32> to tensor<2x?xi32>
  %bitcast2 = tensor.bitcast %bitcast : tensor<2x?xi32> to tensor<2x?xf32>
  return %bitcast2 : tensor<2x?xf32>
}

// -----

// SILENT: tensor-bitcast-of-bitcast
// UNCHANGED
func.func @negative_one_bitcast(%x: tensor<2x?xf32>) -> tensor<2x?xi32> {
  %bitcast = tensor.bitcast %x : tensor<2x?xf32> to tensor<2x?xi32>
  return %bitcast : tensor<2x?xi32>
}

// -----

// FIRES: query-of-tensor-cast
// OPS: tensor.dim tensor.extract
func.func @query_of_tensor_cast(%x: tensor<2x?xf32>, %n: index, %n2: index, %n3: index) -> (index, f32) {
  %cast = tensor.cast %x : tensor<2x?xf32> to tensor<?x?xf32>
  %dim = tensor.dim %cast, %n : tensor<?x?xf32>
  %element = tensor.extract %cast[%n2, %n3] : tensor<?x?xf32>
  return %dim, %element : index, f32
}

// -----

// SILENT: query-of-tensor-cast
// UNCHANGED
func.func @negative_extract_needs_a_rank(%x: tensor<*xf32>, %n: index, %n2: index) -> f32 {
  %cast = tensor.cast %x : tensor<*xf32> to tensor<?x?xf32>
  %element = tensor.extract %cast[%n, %n2] : tensor<?x?xf32>
  return %element : f32
}

// -----

// FIRES: extract-slice-of-cast
// OPS: tensor.extract_slice
func.func @extract_slice_of_cast(%x: tensor<4x6xf32>) -> tensor<2x3xf32> {
  %cast = tensor.cast %x : tensor<4x6xf32> to tensor<?x?xf32>
  %slice = tensor.extract_slice %cast[1, 2] [2, 3] [1, 1] : tensor<?x?xf32> to tensor<2x3xf32>
  return %slice : tensor<2x3xf32>
}

// -----

// SILENT: extract-slice-of-cast
// UNCHANGED
func.func @negative_cast_asserts_a_size(%x: tensor<?x6xf32>) -> tensor<2x3xf32> {
  %cast = tensor.cast %x : tensor<?x6xf32> to tensor<4x6xf32>
  %slice = tensor.extract_slice %cast[1, 2] [2, 3] [1, 1] : tensor<4x6xf32> to tensor<2x3xf32>
  return %slice : tensor<2x3xf32>
}

// -----

// SILENT: extract-slice-of-cast
// UNCHANGED
func.func @negative_window_outside_the_static_shape(%x: tensor<4x6xf32>) -> tensor<2x3xf32> {
  %cast = tensor.cast %x : tensor<4x6xf32> to tensor<?x?xf32>
  %slice = tensor.extract_slice %cast[3, 2] [2, 3] [1, 1] : tensor<?x?xf32> to tensor<2x3xf32>
  return %slice : tensor<2x3xf32>
}

// -----

// FIRES: reshape-or-pad-of-cast
// OPS: tensor.collapse_shape
func.func @collapse_of_cast(%x: tensor<2x3x5xf32>) -> tensor<6x5xf32> {
  %cast = tensor.cast %x : tensor<2x3x5xf32> to tensor<?x?x?xf32>
  %merged = tensor.collapse_shape %cast [[0, 1], [2]] : tensor<?x?x?xf32> into tensor<?x?xf32>
  %cast2 = tensor.cast %merged : tensor<?x?xf32> to tensor<6x5xf32>
  return %cast2 : tensor<6x5xf32>
}

// -----

// SILENT: reshape-or-pad-of-cast
// UNCHANGED
func.func @negative_collapse_of_asserting_cast(%x: tensor<?x3x5xf32>) -> tensor<6x5xf32> {
  %cast = tensor.cast %x : tensor<?x3x5xf32> to tensor<2x3x5xf32>
  %merged = tensor.collapse_shape %cast [[0, 1], [2]] : tensor<2x3x5xf32> into tensor<6x5xf32>
  return %merged : tensor<6x5xf32>
}

// -----

// FIRES: reshape-or-pad-of-cast
// OPS: tensor.pad
// CHECK: nofold
func.func @pad_of_cast(%x: tensor<2x3xf32>, %value: f32) -> tensor<5x4xf32> {
  %cast = tensor.cast %x : tensor<2x3xf32> to tensor<?x3xf32>
  %padded = tensor.pad %cast nofold low[1, 0] high[2, 1] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %value : f32
  } : tensor<?x3xf32> to tensor<?x4xf32>
  %cast2 = tensor.cast %padded : tensor<?x4xf32> to tensor<5x4xf32>
  return %cast2 : tensor<5x4xf32>
}

// -----

// FIRES: expand-with-constant-sizes
// OPS: tensor.expand_shape
func.func @expand_with_constant_sizes(%x: tensor<6x5xf32>) -> tensor<2x3x5xf32> {
  %cast = tensor.cast %x : tensor<6x5xf32> to tensor<?x5xf32>
  %c = arith.constant 2 : index
  %c2 = arith.constant 3 : index
  %split = tensor.expand_shape %cast [[0, 1], [2]] output_shape [%c, %c2, 5] : tensor<?x5xf32> into tensor<?x?x5xf32>
  %cast2 = tensor.cast %split : tensor<?x?x5xf32> to tensor<2x3x5xf32>
  return %cast2 : tensor<2x3x5xf32>
}

// -----

// SILENT: expand-with-constant-sizes
// UNCHANGED
func.func @negative_one_size_of_the_group_is_unknown(%x: tensor<6x5xf32>, %n: index) -> tensor<?x?x5xf32> {
  %cast = tensor.cast %x : tensor<6x5xf32> to tensor<?x5xf32>
  %c = arith.constant 2 : index
  %split = tensor.expand_shape %cast [[0, 1], [2]] output_shape [%c, %n, 5] : tensor<?x5xf32> into tensor<?x?x5xf32>
  return %split : tensor<?x?x5xf32>
}

// -----

// FIRES: destination-of-cast
// OPS: tensor.insert_slice
func.func @destination_of_cast(%x: tensor<2x3xf32>, %x2: tensor<4x6xf32>) -> tensor<4x6xf32> {
  %cast = tensor.cast %x2 : tensor<4x6xf32> to tensor<?x?xf32>
  %inserted = tensor.insert_slice %x into %cast[1, 2] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<?x?xf32>
  %cast2 = tensor.cast %inserted : tensor<?x?xf32> to tensor<4x6xf32>
  return %cast2 : tensor<4x6xf32>
}

// -----

// SILENT: destination-of-cast
// UNCHANGED
func.func @negative_destination_cast_asserts(%x: tensor<2x3xf32>, %x2: tensor<?x?xf32>) -> tensor<4x6xf32> {
  %cast = tensor.cast %x2 : tensor<?x?xf32> to tensor<4x6xf32>
  %inserted = tensor.insert_slice %x into %cast[1, 2] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<4x6xf32>
  return %inserted : tensor<4x6xf32>
}

// -----

// FIRES: linalg-move-of-casts
// OPS: linalg.transpose
func.func @linalg_move_of_casts(%x: tensor<2x3xf32>, %x2: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %cast = tensor.cast %x : tensor<2x3xf32> to tensor<?x3xf32>
  %cast2 = tensor.cast %x2 : tensor<3x2xf32> to tensor<3x?xf32>
  %turned = linalg.transpose ins(%cast : tensor<?x3xf32>) outs(%cast2 : tensor<3x?xf32>) permutation = [1, 0]
  %cast3 = tensor.cast %turned : tensor<3x?xf32> to tensor<3x2xf32>
  return %cast3 : tensor<3x2xf32>
}

// -----

// SILENT: linalg-move-of-casts
// UNCHANGED
func.func @negative_only_one_side_is_cast(%x: tensor<2x3xf32>, %x2: tensor<3x?xf32>) -> tensor<3x?xf32> {
  %cast = tensor.cast %x : tensor<2x3xf32> to tensor<?x3xf32>
  %turned = linalg.transpose ins(%cast : tensor<?x3xf32>) outs(%x2 : tensor<3x?xf32>) permutation = [1, 0]
  return %turned : tensor<3x?xf32>
}

// -----

// FIRES: linalg-of-casts
// OPS: linalg.named
func.func @linalg_of_casts(%x: tensor<2x3xf32>, %x2: tensor<3x5xf32>, %x3: tensor<2x5xf32>) -> tensor<2x5xf32> {
  %cast = tensor.cast %x : tensor<2x3xf32> to tensor<?x3xf32>
  %cast2 = tensor.cast %x3 : tensor<2x5xf32> to tensor<?x5xf32>
  %matmul = linalg.matmul ins(%cast, %x2 : tensor<?x3xf32>, tensor<3x5xf32>) outs(%cast2 : tensor<?x5xf32>) -> tensor<?x5xf32>
  %cast3 = tensor.cast %matmul : tensor<?x5xf32> to tensor<2x5xf32>
  return %cast3 : tensor<2x5xf32>
}

// -----

// SILENT: linalg-of-casts
// UNCHANGED
func.func @negative_input_cast_asserts(%x: tensor<?x3xf32>, %x2: tensor<3x5xf32>, %x3: tensor<2x5xf32>) -> tensor<2x5xf32> {
  %cast = tensor.cast %x : tensor<?x3xf32> to tensor<2x3xf32>
  %matmul = linalg.matmul ins(%cast, %x2 : tensor<2x3xf32>, tensor<3x5xf32>) outs(%x3 : tensor<2x5xf32>) -> tensor<2x5xf32>
  return %matmul : tensor<2x5xf32>
}

// -----

// FIRES: tensor-cast-of-empty
// OPS: tensor.empty
func.func @tensor_cast_of_empty(%n: index, %n2: index) -> tensor<2x?xf32> {
  %empty = tensor.empty(%n, %n2) : tensor<?x?xf32>
  %cast = tensor.cast %empty : tensor<?x?xf32> to tensor<2x?xf32>
  return %cast : tensor<2x?xf32>
}

// -----

// SILENT: tensor-cast-of-empty
// UNCHANGED
func.func @negative_cast_adds_an_encoding(%n: index, %n2: index) -> tensor<2x?xf32, "banked"> {
  %empty = tensor.empty(%n, %n2) : tensor<?x?xf32>
  %cast = tensor.cast %empty : tensor<?x?xf32> to tensor<2x?xf32, "banked">
  return %cast : tensor<2x?xf32, "banked">
}

// -----

// FIRES: tensor-cast-of-empty
// OPS: tensor.empty
// CHECK: tensor.empty() : tensor<2x3xf32, "banked">
func.func @cast_of_empty_keeps_the_encoding(%n: index) -> tensor<2x3xf32, "banked"> {
  %empty = tensor.empty(%n) : tensor<?x3xf32, "banked">
  %cast = tensor.cast %empty : tensor<?x3xf32, "banked"> to tensor<2x3xf32, "banked">
  return %cast : tensor<2x3xf32, "banked">
}

// -----

// FIRES: tensor-cast-of-extract-slice
// OPS: tensor.extract_slice
// CHECK: [1, 5, 3]
func.func @tensor_cast_of_extract_slice(%x: tensor<4x6x8xf32>, %n: index) -> tensor<5x3xf32> {
  %slice = tensor.extract_slice %x[1, 0, 2] [1, %n, 3] [1, 1, 1] : tensor<4x6x8xf32> to tensor<?x3xf32>
  %cast = tensor.cast %slice : tensor<?x3xf32> to tensor<5x3xf32>
  return %cast : tensor<5x3xf32>
}

// -----

// SILENT: tensor-cast-of-extract-slice
// UNCHANGED
func.func @negative_cast_of_slice_forgets(%x: tensor<4x6x8xf32>, %n: index) -> tensor<?x?xf32> {
  %slice = tensor.extract_slice %x[1, 0, 2] [1, %n, 3] [1, 1, 1] : tensor<4x6x8xf32> to tensor<?x3xf32>
  %cast = tensor.cast %slice : tensor<?x3xf32> to tensor<?x?xf32>
  return %cast : tensor<?x?xf32>
}

// -----

// FIRES: tensor-cast-of-pad
// OPS: tensor.pad
func.func @tensor_cast_of_pad(%x: tensor<?x3xf32>, %n: index, %value: f32) -> tensor<6x4xf32> {
  %padded = tensor.pad %x low[0, 1] high[%n, 0] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %value : f32
  } : tensor<?x3xf32> to tensor<?x4xf32>
  %cast = tensor.cast %padded : tensor<?x4xf32> to tensor<6x4xf32>
  return %cast : tensor<6x4xf32>
}

// -----

// SILENT: tensor-cast-of-pad
// UNCHANGED
func.func @negative_cast_of_pad_forgets(%x: tensor<?x3xf32>, %n: index, %value: f32) -> tensor<?x?xf32> {
  %padded = tensor.pad %x low[0, 1] high[%n, 0] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %value : f32
  } : tensor<?x3xf32> to tensor<?x4xf32>
  %cast = tensor.cast %padded : tensor<?x4xf32> to tensor<?x?xf32>
  return %cast : tensor<?x?xf32>
}

// -----

// FIRES: make-with-constant-sizes
// OPS: tensor.empty tensor.generate
func.func @make_with_constant_sizes(%n: index) -> (tensor<2x?xf32>, tensor<3xf32>) {
  %c = arith.constant 2 : index
  %empty = tensor.empty(%c, %n) : tensor<?x?xf32>
  %cast = tensor.cast %empty : tensor<?x?xf32> to tensor<2x?xf32>
  %c2 = arith.constant 3 : index
  %made = tensor.generate %c2 {
  ^bb0(%i0: index):
    %int = arith.index_cast %i0 : index to i32
    %float = arith.sitofp %int : i32 to f32
    tensor.yield %float : f32
  } : tensor<?xf32>
  %cast2 = tensor.cast %made : tensor<?xf32> to tensor<3xf32>
  return %cast, %cast2 : tensor<2x?xf32>, tensor<3xf32>
}

// -----

// SILENT: make-with-constant-sizes
// UNCHANGED
func.func @negative_negative_size(%n: index) -> tensor<?x?xf32> {
  %c = arith.constant -2 : index
  %empty = tensor.empty(%c, %n) : tensor<?x?xf32>
  return %empty : tensor<?x?xf32>
}

// -----

// FIRES: pad-with-constant-amounts
// OPS: tensor.pad
func.func @pad_with_constant_amounts(%x: tensor<2x3xf32>, %value: f32) -> tensor<3x5xf32> {
  %c = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %padded = tensor.pad %x low[%c, 0] high[0, %c2] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %value : f32
  } : tensor<2x3xf32> to tensor<?x?xf32>
  %cast = tensor.cast %padded : tensor<?x?xf32> to tensor<3x5xf32>
  return %cast : tensor<3x5xf32>
}

// -----

// SILENT: pad-with-constant-amounts
// UNCHANGED
func.func @negative_unknown_amount(%x: tensor<2x3xf32>, %n: index, %value: f32) -> tensor<?x5xf32> {
  %padded = tensor.pad %x low[%n, 0] high[0, 2] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %value : f32
  } : tensor<2x3xf32> to tensor<?x5xf32>
  return %padded : tensor<?x5xf32>
}

// -----

// FIRES: extract-slice-with-constants
// OPS: tensor.extract_slice
// CHECK: [1, 2, 1] [1, 3, 1]
func.func @extract_slice_with_constants(%x: tensor<2x7x6xf32>) -> tensor<1x3xf32> {
  %c = arith.constant 2 : index
  %slice = tensor.extract_slice %x[1, %c, 1] [1, 3, 1] [1, 1, 1] : tensor<2x7x6xf32> to tensor<1x3xf32>
  return %slice : tensor<1x3xf32>
}

// -----

// SILENT: extract-slice-with-constants
// UNCHANGED
func.func @negative_constant_window_is_outside(%x: tensor<2x7x6xf32>) -> tensor<1x3xf32> {
  %c = arith.constant 5 : index
  %slice = tensor.extract_slice %x[1, %c, 1] [1, 3, 1] [1, 1, 1] : tensor<2x7x6xf32> to tensor<1x3xf32>
  return %slice : tensor<1x3xf32>
}

// -----

// FIRES: insert-slice-with-constants
// OPS: tensor.insert_slice
// CHECK: [2, 3] [1, 1] : tensor<2x3xf32, "banked">
func.func @insert_slice_with_constants(%x: tensor<2x3xf32, "banked">, %x2: tensor<5x4xf32>) -> tensor<5x4xf32> {
  %cast = tensor.cast %x : tensor<2x3xf32, "banked"> to tensor<?x3xf32, "banked">
  %c = arith.constant 2 : index
  %inserted = tensor.insert_slice %cast into %x2[1, 1] [%c, 3] [1, 1] : tensor<?x3xf32, "banked"> into tensor<5x4xf32>
  return %inserted : tensor<5x4xf32>
}

// -----

// SILENT: insert-slice-with-constants
// UNCHANGED
func.func @negative_value_cast_asserts(%x: tensor<?x3xf32>, %x2: tensor<5x4xf32>, %n: index) -> tensor<5x4xf32> {
  %cast = tensor.cast %x : tensor<?x3xf32> to tensor<2x3xf32>
  %inserted = tensor.insert_slice %cast into %x2[1, %n] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<5x4xf32>
  return %inserted : tensor<5x4xf32>
}

// -----

// FIRES: insert-slice-with-constants
// OPS: tensor.parallel_insert_slice
// CHECK: [1, 5] [1, 1] : tensor<1x5xf32>
func.func @parallel_insert_slice_of_cast(%x: tensor<1x5xf32>, %x2: tensor<?x5xf32>, %n: index) -> tensor<?x5xf32> {
  %c = arith.constant 1 : index
  %all = scf.forall (%row) in (%n) shared_outs(%out = %x2) -> (tensor<?x5xf32>) {
    %loose = tensor.cast %x : tensor<1x5xf32> to tensor<?x5xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %loose into %out[%row, 0] [%c, 5] [1, 1] : tensor<?x5xf32> into tensor<?x5xf32>
    }
  }
  return %all : tensor<?x5xf32>
}

// -----

// FIRES: concat-with-static-sizes
// OPS: tensor.concat
func.func @concat_with_static_sizes(%x: tensor<2x3xf32>, %x2: tensor<4x3xf32>) -> tensor<6x3xf32> {
  %joined = tensor.concat dim(0) %x, %x2 : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<?x?xf32>
  %cast = tensor.cast %joined : tensor<?x?xf32> to tensor<6x3xf32>
  return %cast : tensor<6x3xf32>
}

// -----

// SILENT: concat-with-static-sizes
// UNCHANGED
func.func @negative_nothing_more_is_known(%x: tensor<2x?xf32>, %x2: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %joined = tensor.concat dim(0) %x, %x2 : (tensor<2x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  return %joined : tensor<?x?xf32>
}

// -----

// FIRES: concat-of-casts
// OPS: tensor.concat
func.func @concat_of_casts(%x: tensor<2x3xf32>, %x2: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %cast = tensor.cast %x : tensor<2x3xf32> to tensor<?x?xf32>
  %joined = tensor.concat dim(0) %cast, %x2 : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  return %joined : tensor<?x?xf32>
}

// -----

// SILENT: concat-of-casts
// UNCHANGED
func.func @negative_piece_cast_asserts(%x: tensor<?x3xf32>, %x2: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %cast = tensor.cast %x : tensor<?x3xf32> to tensor<2x3xf32>
  %joined = tensor.concat dim(0) %cast, %x2 : (tensor<2x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  return %joined : tensor<?x3xf32>
}

// -----

// FIRES: pack-of-casts
// OPS: linalg.pack
// CHECK: inner_tiles = [4]
func.func @pack_of_casts(%x: tensor<8x6xf32>, %x2: tensor<2x6x4xf32>) -> tensor<2x6x4xf32> {
  %cast = tensor.cast %x : tensor<8x6xf32> to tensor<?x6xf32>
  %cast2 = tensor.cast %x2 : tensor<2x6x4xf32> to tensor<?x6x?xf32>
  %c = arith.constant 4 : index
  %packed = linalg.pack %cast inner_dims_pos = [0] inner_tiles = [%c]
      into %cast2 : tensor<?x6xf32> -> tensor<?x6x?xf32>
  %cast3 = tensor.cast %packed : tensor<?x6x?xf32> to tensor<2x6x4xf32>
  return %cast3 : tensor<2x6x4xf32>
}

// -----

// SILENT: pack-of-casts
// UNCHANGED
func.func @negative_source_cast_asserts(%x: tensor<?x6xf32>, %x2: tensor<2x6x4xf32>) -> tensor<2x6x4xf32> {
  %cast = tensor.cast %x : tensor<?x6xf32> to tensor<8x6xf32>
  %packed = linalg.pack %cast inner_dims_pos = [0] inner_tiles = [4]
      into %x2 : tensor<8x6xf32> -> tensor<2x6x4xf32>
  return %packed : tensor<2x6x4xf32>
}

// -----

// FIRES: pack-with-static-sizes
// OPS: tensor.empty linalg.pack
func.func @pack_with_static_sizes(%x: tensor<8x6xf32>, %n: index) -> tensor<6x2x4xf32> {
  %empty = tensor.empty(%n) : tensor<?x2x4xf32>
  %packed = linalg.pack %x outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [4]
      into %empty : tensor<8x6xf32> -> tensor<?x2x4xf32>
  %cast = tensor.cast %packed : tensor<?x2x4xf32> to tensor<6x2x4xf32>
  return %cast : tensor<6x2x4xf32>
}

// -----

// SILENT: pack-with-static-sizes
// UNCHANGED
func.func @negative_only_the_tiled_dim_is_unknown(%x: tensor<?x6xf32>, %x2: tensor<6x2x4xf32>) -> tensor<6x2x4xf32> {
  %packed = linalg.pack %x outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [4]
      into %x2 : tensor<?x6xf32> -> tensor<6x2x4xf32>
  return %packed : tensor<6x2x4xf32>
}

// -----

// With the stride 2 on a unit dim, MLIR 22 crashes once the slice is bufferized.
// FIRES: extract-slice-with-constants
// CHECK: [5, 1, 1] [1, 1, 1] : tensor<6x1x1xf32> to tensor<5x1xf32>
func.func @unit_dims_lose_their_strides(%x: tensor<6x1x1xf32>) -> tensor<5x1xf32> {
  %c1 = arith.constant 1 : index
  %slice = tensor.extract_slice %x[1, 0, 0] [5, 1, %c1] [1, 2, 2] : tensor<6x1x1xf32> to tensor<5x?xf32>
  %cast = tensor.cast %slice : tensor<5x?xf32> to tensor<5x1xf32>
  return %cast : tensor<5x1xf32>
}

// -----

// SILENT: extract-slice-of-cast
// UNCHANGED
func.func @negative_no_slice_is_built_that_hides_its_dropped_dim(%x: tensor<6x1x1xf32>) -> tensor<5x1xf32> {
  %cast = tensor.cast %x : tensor<6x1x1xf32> to tensor<?x1x1xf32>
  %slice = tensor.extract_slice %cast[1, 0, 0] [5, 1, 1] [1, 2, 2] : tensor<?x1x1xf32> to tensor<5x1xf32>
  return %slice : tensor<5x1xf32>
}
