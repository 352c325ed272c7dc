// OPTIONS: --target ops --disable origins
// FIRES: tensor-dim-of-static
// OPS:
// CHECK: constant 3
func.func @tensor_dim_of_static(%x: tensor<?x3xf32>) -> index {
  %c = arith.constant 1 : index
  %dim = tensor.dim %x, %c : tensor<?x3xf32>
  return %dim : index
}

// -----

// SILENT: tensor-dim-of-static
// UNCHANGED
func.func @negative_dim_is_dynamic(%x: tensor<?x3xf32>) -> index {
  %c = arith.constant 0 : index
  %dim = tensor.dim %x, %c : tensor<?x3xf32>
  return %dim : index
}

// -----

// SILENT: tensor-dim-of-static
// UNCHANGED
func.func @negative_dim_is_out_of_range(%x: tensor<?x3xf32>) -> index {
  %c = arith.constant 2 : index
  %dim = tensor.dim %x, %c : tensor<?x3xf32>
  return %dim : index
}

// -----

// FIRES: tensor-rank-of-ranked
// OPS:
// CHECK: constant 2
func.func @tensor_rank_of_ranked(%x: tensor<?x3xf32>) -> index {
  %rank = tensor.rank %x : tensor<?x3xf32>
  return %rank : index
}

// -----

// SILENT: tensor-rank-of-ranked
// UNCHANGED
func.func @negative_unranked(%x: tensor<*xf32>) -> index {
  %rank = tensor.rank %x : tensor<*xf32>
  return %rank : index
}

// -----

// FIRES: tensor-dim-of-made
// OPS:
// CHECK: return %n2
func.func @tensor_dim_of_made(%n: index, %n2: index) -> index {
  %empty = tensor.empty(%n, %n2) : tensor<?x3x?xf32>
  %c = arith.constant 2 : index
  %dim = tensor.dim %empty, %c : tensor<?x3x?xf32>
  return %dim : index
}

// -----

// SILENT: tensor-dim-of-made
// UNCHANGED
func.func @negative_which_dim_is_unknown(%n: index, %n2: index, %n3: index) -> index {
  %empty = tensor.empty(%n, %n2) : tensor<?x3x?xf32>
  %dim = tensor.dim %empty, %n3 : tensor<?x3x?xf32>
  return %dim : index
}

// -----

// FIRES: tensor-dim-of-extract-slice
// OPS:
// CHECK: return %n2
func.func @tensor_dim_of_extract_slice(%x: tensor<4x?x?xf32>, %n: index, %n2: index) -> index {
  %slice = tensor.extract_slice %x[1, 0, 0] [1, %n, %n2] [1, 1, 1] : tensor<4x?x?xf32> to tensor<?x?xf32>
  %c = arith.constant 1 : index
  %dim = tensor.dim %slice, %c : tensor<?x?xf32>
  return %dim : index
}

// -----

// SILENT: tensor-dim-of-extract-slice
// UNCHANGED
func.func @negative_which_dim_of_the_slice_is_unknown(%x: tensor<4x?x?xf32>, %n: index, %n2: index, %n3: index) -> index {
  %slice = tensor.extract_slice %x[1, 0, 0] [1, %n, %n2] [1, 1, 1] : tensor<4x?x?xf32> to tensor<?x?xf32>
  %dim = tensor.dim %slice, %n3 : tensor<?x?xf32>
  return %dim : index
}

// -----

// FIRES: tensor-dim-of-result
// OPS: tensor.dim
func.func @tensor_dim_of_result(%value: f32, %x: tensor<?x3xf32>) -> index {
  %filled = linalg.fill ins(%value : f32) outs(%x : tensor<?x3xf32>) -> tensor<?x3xf32>
  %c = arith.constant 0 : index
  %dim = tensor.dim %filled, %c : tensor<?x3xf32>
  return %dim : index
}

// -----

// SILENT: tensor-dim-of-result
// UNCHANGED
func.func @negative_pad_has_no_destination(%x: tensor<?x3xf32>, %value: f32) -> index {
  %padded = tensor.pad %x low[1, 0] high[0, 0] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %value : f32
  } : tensor<?x3xf32> to tensor<?x3xf32>
  %c = arith.constant 0 : index
  %dim = tensor.dim %padded, %c : tensor<?x3xf32>
  return %dim : index
}

// -----

// FIRES: tensor-dim-of-reshape
// OPS: tensor.extract
func.func @tensor_dim_of_reshape(%x: tensor<?xf32>, %x2: tensor<2xindex>) -> index {
  %reshaped = tensor.reshape %x(%x2) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %c = arith.constant 1 : index
  %dim = tensor.dim %reshaped, %c : tensor<?x?xf32>
  return %dim : index
}

// -----

// SILENT: tensor-dim-of-reshape
// UNCHANGED
func.func @negative_dim_of_the_source(%x: tensor<?xf32>, %x2: tensor<2xindex>) -> (tensor<?x?xf32>, index) {
  %reshaped = tensor.reshape %x(%x2) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %c = arith.constant 0 : index
  %dim = tensor.dim %x, %c : tensor<?xf32>
  return %reshaped, %dim : tensor<?x?xf32>, index
}

// -----

// FIRES: tensor-dim-of-expand
// OPS:
func.func @tensor_dim_of_expand(%x: tensor<?xf32>, %n: index) -> index {
  %split = tensor.expand_shape %x [[0, 1]] output_shape [3, %n] : tensor<?xf32> into tensor<3x?xf32>
  %c = arith.constant 1 : index
  %dim = tensor.dim %split, %c : tensor<3x?xf32>
  return %dim : index
}

// -----

// SILENT: tensor-dim-of-expand
// UNCHANGED
func.func @negative_which_dim_of_the_expansion_is_unknown(%x: tensor<?xf32>, %n: index, %n2: index) -> index {
  %split = tensor.expand_shape %x [[0, 1]] output_shape [3, %n] : tensor<?xf32> into tensor<3x?xf32>
  %dim = tensor.dim %split, %n2 : tensor<3x?xf32>
  return %dim : index
}

// -----

// FIRES: tensor-dim-of-collapse
// OPS: tensor.dim
func.func @tensor_dim_of_collapse(%x: tensor<2x3x?xf32>) -> index {
  %merged = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x?xf32> into tensor<6x?xf32>
  %c = arith.constant 1 : index
  %dim = tensor.dim %merged, %c : tensor<6x?xf32>
  return %dim : index
}

// -----

// SILENT: tensor-dim-of-collapse
// UNCHANGED
func.func @negative_no_such_group(%x: tensor<2x3x?xf32>) -> index {
  %merged = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x?xf32> into tensor<6x?xf32>
  %c = arith.constant 2 : index
  %dim = tensor.dim %merged, %c : tensor<6x?xf32>
  return %dim : index
}

// -----

// FIRES: reshape-to-same-rank
// OPS:
func.func @reshape_to_same_rank(%x: tensor<2x?xf32>) -> tensor<2x?xf32> {
  %merged = tensor.collapse_shape %x [[0], [1]] : tensor<2x?xf32> into tensor<2x?xf32>
  return %merged : tensor<2x?xf32>
}

// -----

// SILENT: reshape-to-same-rank
// UNCHANGED
func.func @negative_dims_are_merged(%x: tensor<2x?xf32>) -> tensor<?xf32> {
  %merged = tensor.collapse_shape %x [[0, 1]] : tensor<2x?xf32> into tensor<?xf32>
  return %merged : tensor<?xf32>
}

// -----

// FIRES: collapse-of-collapse
// OPS: tensor.collapse_shape
// CHECK: [[0, 1, 2], [3]]
func.func @collapse_of_collapse(%x: tensor<2x?x3x5xf32>) -> tensor<?x5xf32> {
  %merged = tensor.collapse_shape %x [[0], [1, 2], [3]] : tensor<2x?x3x5xf32> into tensor<2x?x5xf32>
  %merged2 = tensor.collapse_shape %merged [[0, 1], [2]] : tensor<2x?x5xf32> into tensor<?x5xf32>
  return %merged2 : tensor<?x5xf32>
}

// -----

// SILENT: collapse-of-collapse
// UNCHANGED
func.func @negative_slice_between_collapses(%x: tensor<2x?x3x5xf32>) -> tensor<6x2xf32> {
  %merged = tensor.collapse_shape %x [[0], [1, 2], [3]] : tensor<2x?x3x5xf32> into tensor<2x?x5xf32>
  %slice = tensor.extract_slice %merged[0, 0, 1] [2, 3, 2] [1, 1, 1] : tensor<2x?x5xf32> to tensor<2x3x2xf32>
  %merged2 = tensor.collapse_shape %slice [[0, 1], [2]] : tensor<2x3x2xf32> into tensor<6x2xf32>
  return %merged2 : tensor<6x2xf32>
}

// -----

// FIRES: expand-of-expand
// OPS: tensor.expand_shape
func.func @expand_of_expand(%x: tensor<?x30xf32>, %n: index) -> tensor<?x2x3x5xf32> {
  %split = tensor.expand_shape %x [[0], [1, 2]] output_shape [%n, 6, 5] : tensor<?x30xf32> into tensor<?x6x5xf32>
  %split2 = tensor.expand_shape %split [[0], [1, 2], [3]] output_shape [%n, 2, 3, 5] : tensor<?x6x5xf32> into tensor<?x2x3x5xf32>
  return %split2 : tensor<?x2x3x5xf32>
}

// -----

// SILENT: expand-of-expand
// UNCHANGED
func.func @negative_slice_between_expands(%x: tensor<30xf32>) -> tensor<2x3x2xf32> {
  %split = tensor.expand_shape %x [[0, 1]] output_shape [6, 5] : tensor<30xf32> into tensor<6x5xf32>
  %slice = tensor.extract_slice %split[0, 1] [6, 2] [1, 1] : tensor<6x5xf32> to tensor<6x2xf32>
  %split2 = tensor.expand_shape %slice [[0, 1], [2]] output_shape [2, 3, 2] : tensor<6x2xf32> into tensor<2x3x2xf32>
  return %split2 : tensor<2x3x2xf32>
}

// -----

// FIRES: collapse-of-expand
// OPS: tensor.collapse_shape
func.func @collapse_of_expand(%x: tensor<?x6x5xf32>, %n: index) -> tensor<?x5xf32> {
  %split = tensor.expand_shape %x [[0], [1, 2], [3]] output_shape [%n, 2, 3, 5] : tensor<?x6x5xf32> into tensor<?x2x3x5xf32>
  %merged = tensor.collapse_shape %split [[0, 1, 2], [3]] : tensor<?x2x3x5xf32> into tensor<?x5xf32>
  return %merged : tensor<?x5xf32>
}

// -----

// SILENT: collapse-of-expand
// UNCHANGED
func.func @negative_groups_cross(%x: tensor<?x6xf32>, %n: index) -> tensor<?x3xf32> {
  %split = tensor.expand_shape %x [[0], [1, 2]] output_shape [%n, 2, 3] : tensor<?x6xf32> into tensor<?x2x3xf32>
  %merged = tensor.collapse_shape %split [[0, 1], [2]] : tensor<?x2x3xf32> into tensor<?x3xf32>
  return %merged : tensor<?x3xf32>
}

// -----

// FIRES: collapse-of-expand
// OPS: tensor.expand_shape
func.func @collapse_of_expand_is_an_expand(%x: tensor<?xf32>, %n: index) -> tensor<?x6xf32> {
  %split = tensor.expand_shape %x [[0, 1, 2]] output_shape [%n, 2, 3] : tensor<?xf32> into tensor<?x2x3xf32>
  %merged = tensor.collapse_shape %split [[0], [1, 2]] : tensor<?x2x3xf32> into tensor<?x6xf32>
  return %merged : tensor<?x6xf32>
}

// -----

// FIRES: expand-of-collapse
// OPS: tensor.collapse_shape
func.func @expand_of_collapse(%x: tensor<?x4x3x2xf32>, %n: index) -> tensor<?x4x6xf32> {
  %merged = tensor.collapse_shape %x [[0, 1, 2, 3]] : tensor<?x4x3x2xf32> into tensor<?xf32>
  %split = tensor.expand_shape %merged [[0, 1, 2]] output_shape [%n, 4, 6] : tensor<?xf32> into tensor<?x4x6xf32>
  return %split : tensor<?x4x6xf32>
}

// -----

// SILENT: expand-of-collapse
// UNCHANGED
func.func @negative_two_unknown_sizes_in_a_group(%x: tensor<?x?xf32>, %n: index, %n2: index) -> tensor<?x?xf32> {
  %merged = tensor.collapse_shape %x [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %split = tensor.expand_shape %merged [[0, 1]] output_shape [%n, %n2] : tensor<?xf32> into tensor<?x?xf32>
  return %split : tensor<?x?xf32>
}

// -----

// SILENT: expand-of-collapse
// UNCHANGED
func.func @negative_zero_size_hides_the_others(%x: tensor<?x0xf32>, %n: index) -> tensor<?x0xf32> {
  %merged = tensor.collapse_shape %x [[0, 1]] : tensor<?x0xf32> into tensor<?xf32>
  %split = tensor.expand_shape %merged [[0, 1]] output_shape [%n, 0] : tensor<?xf32> into tensor<?x0xf32>
  return %split : tensor<?x0xf32>
}

// -----

// FIRES: expand-of-collapse
// OPS:
func.func @expand_to_the_sizes_of_the_source(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %merged = tensor.collapse_shape %x [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %c = arith.constant 0 : index
  %dim = tensor.dim %x, %c : tensor<?x?xf32>
  %c2 = arith.constant 1 : index
  %dim2 = tensor.dim %x, %c2 : tensor<?x?xf32>
  %split = tensor.expand_shape %merged [[0, 1]] output_shape [%dim, %dim2] : tensor<?xf32> into tensor<?x?xf32>
  return %split : tensor<?x?xf32>
}

// -----

// SILENT: expand-of-collapse
// UNCHANGED
func.func @negative_sizes_are_swapped(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %merged = tensor.collapse_shape %x [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %c = arith.constant 1 : index
  %dim = tensor.dim %x, %c : tensor<?x?xf32>
  %c2 = arith.constant 0 : index
  %dim2 = tensor.dim %x, %c2 : tensor<?x?xf32>
  %split = tensor.expand_shape %merged [[0, 1]] output_shape [%dim, %dim2] : tensor<?xf32> into tensor<?x?xf32>
  return %split : tensor<?x?xf32>
}

// -----

// FIRES: tensor-reshape-of-reshape
// OPS: tensor.reshape
func.func @tensor_reshape_of_reshape(%x: tensor<?xf32>, %x2: tensor<2xindex>, %x3: tensor<3xindex>) -> tensor<?x?x?xf32> {
  %reshaped = tensor.reshape %x(%x2) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %reshaped2 = tensor.reshape %reshaped(%x3) : (tensor<?x?xf32>, tensor<3xindex>) -> tensor<?x?x?xf32>
  return %reshaped2 : tensor<?x?x?xf32>
}

// -----

// SILENT: tensor-reshape-of-reshape
// UNCHANGED
func.func @negative_transpose_between_reshapes(%x: tensor<6xf32>, %x2: tensor<2xindex>, %x3: tensor<3xindex>) -> tensor<?x?x?xf32> {
  %reshaped = tensor.reshape %x(%x2) : (tensor<6xf32>, tensor<2xindex>) -> tensor<2x3xf32>
  %empty = tensor.empty() : tensor<3x2xf32>
  %turned = linalg.transpose ins(%reshaped : tensor<2x3xf32>) outs(%empty : tensor<3x2xf32>) permutation = [1, 0]
  %reshaped2 = tensor.reshape %turned(%x3) : (tensor<3x2xf32>, tensor<3xindex>) -> tensor<?x?x?xf32>
  return %reshaped2 : tensor<?x?x?xf32>
}

// -----

// FIRES: tensor-reshape-to-same-shape
// OPS:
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

// SILENT: tensor-reshape-to-same-shape
// UNCHANGED
func.func @negative_reshape_swaps_the_sizes(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c = arith.constant 1 : index
  %dim = tensor.dim %x, %c : tensor<?x?xf32>
  %c2 = arith.constant 0 : index
  %dim2 = tensor.dim %x, %c2 : tensor<?x?xf32>
  %listed = tensor.from_elements %dim, %dim2 : tensor<2xindex>
  %reshaped = tensor.reshape %x(%listed) : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  return %reshaped : tensor<?x?xf32>
}

// -----

// FIRES: reshape-of-empty
// OPS: tensor.empty
func.func @reshape_of_empty(%n: index, %n2: index) -> tensor<?x2x3xf32> {
  %empty = tensor.empty(%n) : tensor<?x6xf32>
  %split = tensor.expand_shape %empty [[0], [1, 2]] output_shape [%n2, 2, 3] : tensor<?x6xf32> into tensor<?x2x3xf32>
  return %split : tensor<?x2x3xf32>
}

// -----

// SILENT: reshape-of-empty
// UNCHANGED
func.func @negative_source_is_not_empty(%x: tensor<?x6xf32>, %n: index) -> tensor<?x2x3xf32> {
  %split = tensor.expand_shape %x [[0], [1, 2]] output_shape [%n, 2, 3] : tensor<?x6xf32> into tensor<?x2x3xf32>
  return %split : tensor<?x2x3xf32>
}

// -----

// FIRES: reshape-of-elements
// OPS: tensor.splat tensor.from_elements
func.func @reshape_of_elements(%value: f32, %value2: f32, %value3: f32) -> (tensor<6xf32>, tensor<2x1xf32>) {
  %splat = tensor.splat %value : tensor<2x3xf32>
  %merged = tensor.collapse_shape %splat [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %listed = tensor.from_elements %value2, %value3 : tensor<2xf32>
  %split = tensor.expand_shape %listed [[0, 1]] output_shape [2, 1] : tensor<2xf32> into tensor<2x1xf32>
  return %merged, %split : tensor<6xf32>, tensor<2x1xf32>
}

// -----

// SILENT: reshape-of-elements
// UNCHANGED
func.func @negative_splat_is_dynamic(%value: f32, %n: index) -> tensor<?xf32> {
  %splat = tensor.splat %value[%n] : tensor<?x3xf32>
  %merged = tensor.collapse_shape %splat [[0, 1]] : tensor<?x3xf32> into tensor<?xf32>
  return %merged : tensor<?xf32>
}

// -----

// FIRES: reshape-of-constant
// OPS:
func.func @reshape_of_constant() -> tensor<4xf32> {
  %cst = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %merged = tensor.collapse_shape %cst [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  return %merged : tensor<4xf32>
}

// -----

// SILENT: reshape-of-constant
// UNCHANGED
func.func @negative_result_is_dynamic() -> tensor<?x2xf32> {
  %cst = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %cast = tensor.cast %cst : tensor<2x2xf32> to tensor<?x2xf32>
  return %cast : tensor<?x2xf32>
}

// -----

// FIRES: move-splat-tensor
// OPS:
func.func @move_splat_tensor(%n: index) -> tensor<20x30xf32> {
  %cst = arith.constant dense<2.0> : tensor<40x60xf32>
  %slice = tensor.extract_slice %cst[%n, 1] [20, 30] [1, 1] : tensor<40x60xf32> to tensor<20x30xf32>
  return %slice : tensor<20x30xf32>
}

// -----

// SILENT: move-splat-tensor
// UNCHANGED
func.func @negative_slice_is_dynamic(%n: index) -> tensor<?x30xf32> {
  %cst = arith.constant dense<2.0> : tensor<40x60xf32>
  %slice = tensor.extract_slice %cst[0, 1] [%n, 30] [1, 1] : tensor<40x60xf32> to tensor<?x30xf32>
  return %slice : tensor<?x30xf32>
}

// -----

// FIRES: move-constant-tensor
// OPS:
// CHECK: dense<[16, 25]>
func.func @move_constant_tensor() -> tensor<2xi32> {
  %cst = arith.constant dense<[4, 9, 16, 25, 36]> : tensor<5xi32>
  %slice = tensor.extract_slice %cst[2] [2] [1] : tensor<5xi32> to tensor<2xi32>
  return %slice : tensor<2xi32>
}

// -----

// SILENT: move-constant-tensor
// UNCHANGED
func.func @negative_offset_is_unknown(%n: index) -> tensor<2xi32> {
  %cst = arith.constant dense<[4, 9, 16, 25, 36]> : tensor<5xi32>
  %slice = tensor.extract_slice %cst[%n] [2] [1] : tensor<5xi32> to tensor<2xi32>
  return %slice : tensor<2xi32>
}

// -----

// FIRES: tensor-of-constants
// OPS:
func.func @tensor_of_constants() -> (tensor<2xf32>, tensor<2x3xf32>) {
  %cst = arith.constant 1.0 : f32
  %cst2 = arith.constant 2.0 : f32
  %listed = tensor.from_elements %cst, %cst2 : tensor<2xf32>
  %cst3 = arith.constant 3.0 : f32
  %splat = tensor.splat %cst3 : tensor<2x3xf32>
  return %listed, %splat : tensor<2xf32>, tensor<2x3xf32>
}

// -----

// SILENT: tensor-of-constants
// UNCHANGED
func.func @negative_one_element_is_unknown(%value: f32) -> tensor<2xf32> {
  %cst = arith.constant 1.0 : f32
  %listed = tensor.from_elements %cst, %value : tensor<2xf32>
  return %listed : tensor<2xf32>
}

// -----

// FIRES: tensor-of-poison
// OPS:
func.func @tensor_of_poison() -> tensor<2xf32> {
  %poison = ub.poison : f32
  %listed = tensor.from_elements %poison, %poison : tensor<2xf32>
  return %listed : tensor<2xf32>
}

// -----

// SILENT: tensor-of-poison
// UNCHANGED
func.func @negative_one_element_is_defined(%value: f32) -> tensor<2xf32> {
  %poison = ub.poison : f32
  %listed = tensor.from_elements %poison, %value : tensor<2xf32>
  return %listed : tensor<2xf32>
}

// -----

// FIRES: tensor-extract-of-constant
// OPS:
// CHECK: constant 4 : i32
func.func @tensor_extract_of_constant() -> i32 {
  %cst = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %c = arith.constant 1 : index
  %c2 = arith.constant 0 : index
  %element = tensor.extract %cst[%c, %c2] : tensor<2x3xi32>
  return %element : i32
}

// -----

// SILENT: tensor-extract-of-constant
// UNCHANGED
func.func @negative_index_is_out_of_range() -> i32 {
  %cst = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %c = arith.constant 0 : index
  %c2 = arith.constant 3 : index
  %element = tensor.extract %cst[%c, %c2] : tensor<2x3xi32>
  return %element : i32
}

// -----

// FIRES: tensor-extract-of-from-elements
// OPS:
// CHECK: return %value2
func.func @tensor_extract_of_from_elements(%value: f32, %value2: f32) -> f32 {
  %listed = tensor.from_elements %value, %value2 : tensor<2xf32>
  %c = arith.constant 1 : index
  %element = tensor.extract %listed[%c] : tensor<2xf32>
  return %element : f32
}

// -----

// SILENT: tensor-extract-of-from-elements
// UNCHANGED
func.func @negative_index_is_negative(%value: f32, %value2: f32) -> f32 {
  %listed = tensor.from_elements %value, %value2 : tensor<2xf32>
  %c = arith.constant -1 : index
  %element = tensor.extract %listed[%c] : tensor<2xf32>
  return %element : f32
}

// -----

// FIRES: tensor-extract-of-splat
// OPS:
func.func @tensor_extract_of_splat(%value: f32, %n: index, %n2: index) -> f32 {
  %splat = tensor.splat %value[%n] : tensor<?xf32>
  %element = tensor.extract %splat[%n2] : tensor<?xf32>
  return %element : f32
}

// -----

// SILENT: tensor-extract-of-splat
// UNCHANGED
func.func @negative_an_element_was_replaced(%value: f32, %value2: f32, %n: index, %n2: index) -> f32 {
  %splat = tensor.splat %value2 : tensor<4xf32>
  %written = tensor.insert %value into %splat[%n] : tensor<4xf32>
  %element = tensor.extract %written[%n2] : tensor<4xf32>
  return %element : f32
}

// -----

// FIRES: tensor-extract-of-generate
// OPS: arith.index_cast arith.sitofp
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

// SILENT: tensor-extract-of-generate
// UNCHANGED
func.func @negative_generated_tensor_was_changed(%value: f32, %n: index, %n2: index) -> f32 {
  %made = tensor.generate {
  ^bb0(%i0: index):
    %int = arith.index_cast %i0 : index to i32
    %float = arith.sitofp %int : i32 to f32
    tensor.yield %float : f32
  } : tensor<4xf32>
  %written = tensor.insert %value into %made[%n] : tensor<4xf32>
  %element = tensor.extract %written[%n2] : tensor<4xf32>
  return %element : f32
}

// -----

// FIRES: tensor-extract-of-index-cast
// UNCHANGED
func.func @tensor_extract_of_index_cast(%x: tensor<4xi32>, %n: index) -> index {
  %index_cast = arith.index_cast %x : tensor<4xi32> to tensor<4xindex>
  %element = tensor.extract %index_cast[%n] : tensor<4xindex>
  return %element : index
}

// -----

// SILENT: tensor-extract-of-index-cast
// UNCHANGED
func.func @negative_another_conversion(%x: tensor<4xi32>, %n: index) -> f32 {
  %sitofp = arith.sitofp %x : tensor<4xi32> to tensor<4xf32>
  %element = tensor.extract %sitofp[%n] : tensor<4xf32>
  return %element : f32
}

// -----

// FIRES: tensor-extract-of-insert
// OPS:
func.func @tensor_extract_of_insert(%value: f32, %x: tensor<?xf32>, %n: index) -> f32 {
  %written = tensor.insert %value into %x[%n] : tensor<?xf32>
  %element = tensor.extract %written[%n] : tensor<?xf32>
  return %element : f32
}

// -----

// SILENT: tensor-extract-of-insert
// UNCHANGED
func.func @negative_another_index(%value: f32, %x: tensor<?xf32>, %n: index, %n2: index) -> f32 {
  %written = tensor.insert %value into %x[%n] : tensor<?xf32>
  %element = tensor.extract %written[%n2] : tensor<?xf32>
  return %element : f32
}

// -----

// FIRES: tensor-insert-into-splat
// OPS:
func.func @tensor_insert_into_splat(%n: index) -> tensor<4xf32> {
  %cst = arith.constant 0.0 : f32
  %cst2 = arith.constant dense<0.0> : tensor<4xf32>
  %written = tensor.insert %cst into %cst2[%n] : tensor<4xf32>
  return %written : tensor<4xf32>
}

// -----

// SILENT: tensor-insert-into-splat
// UNCHANGED
func.func @negative_zero_of_another_sign(%n: index) -> tensor<4xf32> {
  %cst = arith.constant -0.0 : f32
  %cst2 = arith.constant dense<0.0> : tensor<4xf32>
  %written = tensor.insert %cst into %cst2[%n] : tensor<4xf32>
  return %written : tensor<4xf32>
}
