// OPTIONS: --target ops --disable origins
// FIRES: extract-slice-of-all
// OPS:
func.func @extract_slice_of_all(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %c = arith.constant 0 : index
  %dim = tensor.dim %x, %c : tensor<?x3xf32>
  %slice = tensor.extract_slice %x[0, 0] [%dim, 3] [1, 1] : tensor<?x3xf32> to tensor<?x3xf32>
  return %slice : tensor<?x3xf32>
}

// -----

// SILENT: extract-slice-of-all
// UNCHANGED
func.func @negative_size_may_be_smaller(%x: tensor<?x3xf32>, %n: index) -> tensor<?x3xf32> {
  %slice = tensor.extract_slice %x[0, 0] [%n, 3] [1, 1] : tensor<?x3xf32> to tensor<?x3xf32>
  return %slice : tensor<?x3xf32>
}

// -----

// FIRES: insert-slice-over-all
// OPS:
func.func @insert_slice_over_all(%x: tensor<2x3xf32>, %x2: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %inserted = tensor.insert_slice %x into %x2[0, 0] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<2x3xf32>
  return %inserted : tensor<2x3xf32>
}

// -----

// SILENT: insert-slice-over-all
// UNCHANGED
func.func @negative_a_row_is_left(%x: tensor<2x3xf32>, %x2: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %inserted = tensor.insert_slice %x into %x2[0, 0] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<3x3xf32>
  return %inserted : tensor<3x3xf32>
}

// -----

// FIRES: insert-slice-restores-unit-dims
// OPS: tensor.extract_slice
func.func @insert_slice_restores_unit_dims(%x: tensor<4x3x5xf32>, %x2: tensor<3x1x5xf32>) -> tensor<3x1x5xf32> {
  %slice = tensor.extract_slice %x[1, 2, 0] [3, 1, 5] [1, 1, 1] : tensor<4x3x5xf32> to tensor<3x5xf32>
  %inserted = tensor.insert_slice %slice into %x2[0, 0, 0] [3, 1, 5] [1, 1, 1] : tensor<3x5xf32> into tensor<3x1x5xf32>
  return %inserted : tensor<3x1x5xf32>
}

// -----

// SILENT: insert-slice-restores-unit-dims
// UNCHANGED
func.func @negative_a_plane_is_left(%x: tensor<4x3x5xf32>, %x2: tensor<3x2x5xf32>) -> tensor<3x2x5xf32> {
  %slice = tensor.extract_slice %x[1, 2, 0] [3, 1, 5] [1, 1, 1] : tensor<4x3x5xf32> to tensor<3x5xf32>
  %inserted = tensor.insert_slice %slice into %x2[0, 0, 0] [3, 1, 5] [1, 1, 1] : tensor<3x5xf32> into tensor<3x2x5xf32>
  return %inserted : tensor<3x2x5xf32>
}

// -----

// FIRES: extract-slice-of-insert-slice
// OPS:
func.func @extract_slice_of_insert_slice(%x: tensor<2x3xf32>, %x2: tensor<?x6xf32>, %n: index) -> tensor<2x3xf32> {
  %inserted = tensor.insert_slice %x into %x2[%n, 1] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<?x6xf32>
  %slice = tensor.extract_slice %inserted[%n, 1] [2, 3] [1, 1] : tensor<?x6xf32> to tensor<2x3xf32>
  return %slice : tensor<2x3xf32>
}

// -----

// SILENT: extract-slice-of-insert-slice
// UNCHANGED
func.func @negative_another_stride(%x: tensor<2x3xf32>, %x2: tensor<?x6xf32>, %n: index) -> tensor<2x3xf32> {
  %inserted = tensor.insert_slice %x into %x2[%n, 1] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<?x6xf32>
  %slice = tensor.extract_slice %inserted[%n, 1] [2, 3] [1, 2] : tensor<?x6xf32> to tensor<2x3xf32>
  return %slice : tensor<2x3xf32>
}

// -----

// FIRES: extract-slice-inside-insert-slice
// OPS: tensor.extract_slice
// CHECK: %x[1, 1] [2, 2] [1, 2]
func.func @extract_slice_inside_insert_slice(%x: tensor<4x5xf32>, %x2: tensor<9x8xf32>) -> tensor<2x2xf32> {
  %inserted = tensor.insert_slice %x into %x2[2, 1] [4, 5] [1, 1] : tensor<4x5xf32> into tensor<9x8xf32>
  %slice = tensor.extract_slice %inserted[3, 2] [2, 2] [1, 2] : tensor<9x8xf32> to tensor<2x2xf32>
  return %slice : tensor<2x2xf32>
}

// -----

// SILENT: extract-slice-inside-insert-slice
// UNCHANGED
func.func @negative_window_sticks_out(%x: tensor<4x5xf32>, %x2: tensor<9x8xf32>) -> tensor<2x3xf32> {
  %inserted = tensor.insert_slice %x into %x2[2, 1] [4, 5] [1, 1] : tensor<4x5xf32> into tensor<9x8xf32>
  %slice = tensor.extract_slice %inserted[3, 2] [2, 3] [1, 2] : tensor<9x8xf32> to tensor<2x3xf32>
  return %slice : tensor<2x3xf32>
}

// -----

// SILENT: extract-slice-inside-insert-slice
// UNCHANGED
func.func @negative_window_starts_before(%x: tensor<4x5xf32>, %x2: tensor<9x8xf32>) -> tensor<2x2xf32> {
  %inserted = tensor.insert_slice %x into %x2[2, 1] [4, 5] [1, 1] : tensor<4x5xf32> into tensor<9x8xf32>
  %slice = tensor.extract_slice %inserted[1, 2] [2, 2] [1, 1] : tensor<9x8xf32> to tensor<2x2xf32>
  return %slice : tensor<2x2xf32>
}

// -----

// FIRES: insert-slice-of-insert-slice
// OPS: tensor.insert_slice
func.func @insert_slice_of_insert_slice(%x: tensor<2xf32>, %x2: tensor<2xf32>, %x3: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %inserted = tensor.insert_slice %x2 into %x3[%n] [2] [1] : tensor<2xf32> into tensor<?xf32>
  %inserted2 = tensor.insert_slice %x into %inserted[%n] [2] [1] : tensor<2xf32> into tensor<?xf32>
  return %inserted2 : tensor<?xf32>
}

// -----

// SILENT: insert-slice-of-insert-slice
// UNCHANGED
func.func @negative_another_offset(%x: tensor<2xf32>, %x2: tensor<2xf32>, %x3: tensor<?xf32>, %n: index, %n2: index) -> tensor<?xf32> {
  %inserted = tensor.insert_slice %x2 into %x3[%n] [2] [1] : tensor<2xf32> into tensor<?xf32>
  %inserted2 = tensor.insert_slice %x into %inserted[%n2] [2] [1] : tensor<2xf32> into tensor<?xf32>
  return %inserted2 : tensor<?xf32>
}

// -----

// FIRES: insert-slice-of-extract-slice
// OPS:
func.func @insert_slice_of_extract_slice(%x: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %slice = tensor.extract_slice %x[%n] [2] [1] : tensor<?xf32> to tensor<2xf32>
  %inserted = tensor.insert_slice %slice into %x[%n] [2] [1] : tensor<2xf32> into tensor<?xf32>
  return %inserted : tensor<?xf32>
}

// -----

// SILENT: insert-slice-of-extract-slice
// UNCHANGED
func.func @negative_another_tensor(%x: tensor<?xf32>, %n: index, %x2: tensor<?xf32>) -> tensor<?xf32> {
  %slice = tensor.extract_slice %x[%n] [2] [1] : tensor<?xf32> to tensor<2xf32>
  %inserted = tensor.insert_slice %slice into %x2[%n] [2] [1] : tensor<2xf32> into tensor<?xf32>
  return %inserted : tensor<?xf32>
}

// -----

// FIRES: insert-slice-of-nothing
// OPS:
func.func @insert_slice_of_nothing(%x: tensor<0x3xf32>, %x2: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %inserted = tensor.insert_slice %x into %x2[1, 0] [0, 3] [1, 1] : tensor<0x3xf32> into tensor<4x3xf32>
  return %inserted : tensor<4x3xf32>
}

// -----

// SILENT: insert-slice-of-nothing
// UNCHANGED
func.func @negative_one_row(%x: tensor<1x3xf32>, %x2: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %inserted = tensor.insert_slice %x into %x2[1, 0] [1, 3] [1, 1] : tensor<1x3xf32> into tensor<4x3xf32>
  return %inserted : tensor<4x3xf32>
}

// -----

// FIRES: extract-slice-of-extract-slice
// OPS: tensor.extract_slice
// CHECK: [%n, 2, 6] [1, 2, 3] [1, 2, 4]
func.func @extract_slice_of_extract_slice(%x: tensor<5x?x20xf32>, %n: index) -> tensor<2x3xf32> {
  %slice = tensor.extract_slice %x[%n, 1, 2] [1, 6, 8] [1, 1, 2] : tensor<5x?x20xf32> to tensor<6x8xf32>
  %slice2 = tensor.extract_slice %slice[1, 2] [2, 3] [2, 2] : tensor<6x8xf32> to tensor<2x3xf32>
  return %slice2 : tensor<2x3xf32>
}

// -----

// SILENT: extract-slice-of-extract-slice
// UNCHANGED
func.func @negative_reshape_between_slices(%x: tensor<?x20xf32>) -> tensor<7xf32> {
  %slice = tensor.extract_slice %x[1, 2] [6, 8] [1, 1] : tensor<?x20xf32> to tensor<6x8xf32>
  %merged = tensor.collapse_shape %slice [[0, 1]] : tensor<6x8xf32> into tensor<48xf32>
  %slice2 = tensor.extract_slice %merged[5] [7] [1] : tensor<48xf32> to tensor<7xf32>
  return %slice2 : tensor<7xf32>
}

// -----

// FIRES: insert-slice-of-whole-insert-slice
// OPS: tensor.insert_slice
func.func @insert_slice_of_whole_insert_slice(%x: tensor<3xf32>, %x2: tensor<1x3xf32>, %x3: tensor<4x?xf32>, %n: index) -> tensor<4x?xf32> {
  %inserted = tensor.insert_slice %x into %x2[0, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<1x3xf32>
  %inserted2 = tensor.insert_slice %inserted into %x3[%n, 1] [1, 3] [1, 1] : tensor<1x3xf32> into tensor<4x?xf32>
  return %inserted2 : tensor<4x?xf32>
}

// -----

// SILENT: insert-slice-of-whole-insert-slice
// UNCHANGED
func.func @negative_middle_is_not_covered(%x: tensor<3xf32>, %x2: tensor<1x4xf32>, %x3: tensor<4x?xf32>, %n: index) -> tensor<4x?xf32> {
  %inserted = tensor.insert_slice %x into %x2[0, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<1x4xf32>
  %inserted2 = tensor.insert_slice %inserted into %x3[%n, 1] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<4x?xf32>
  return %inserted2 : tensor<4x?xf32>
}

// -----

// FIRES: extract-slice-of-empty
// OPS: tensor.empty
func.func @extract_slice_of_empty(%n: index) -> tensor<?x3xf32> {
  %empty = tensor.empty() : tensor<8x9xf32>
  %slice = tensor.extract_slice %empty[1, 2] [%n, 3] [1, 1] : tensor<8x9xf32> to tensor<?x3xf32>
  return %slice : tensor<?x3xf32>
}

// -----

// FIRES: concat-of-one
// OPS:
func.func @concat_of_one(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %joined = tensor.concat dim(0) %x : (tensor<?x3xf32>) -> tensor<?x3xf32>
  return %joined : tensor<?x3xf32>
}

// -----

// SILENT: concat-of-one
// UNCHANGED
func.func @negative_two_pieces(%x: tensor<?x3xf32>, %x2: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %joined = tensor.concat dim(0) %x, %x2 : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  return %joined : tensor<?x3xf32>
}

// -----

// FIRES: concat-of-nothing
// OPS:
func.func @concat_of_nothing(%x: tensor<2x3xf32>, %x2: tensor<0x3xf32>) -> tensor<2x3xf32> {
  %joined = tensor.concat dim(0) %x, %x2 : (tensor<2x3xf32>, tensor<0x3xf32>) -> tensor<2x3xf32>
  return %joined : tensor<2x3xf32>
}

// -----

// SILENT: concat-of-nothing
// UNCHANGED
func.func @negative_zero_in_another_dim(%x: tensor<2x0xf32>, %x2: tensor<3x0xf32>) -> tensor<5x0xf32> {
  %joined = tensor.concat dim(0) %x, %x2 : (tensor<2x0xf32>, tensor<3x0xf32>) -> tensor<5x0xf32>
  return %joined : tensor<5x0xf32>
}

// -----

// FIRES: concat-of-concat
// OPS: tensor.concat
func.func @concat_of_concat(%x: tensor<2x3xf32>, %x2: tensor<1x3xf32>, %x3: tensor<4x3xf32>) -> tensor<7x3xf32> {
  %joined = tensor.concat dim(0) %x, %x2 : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<3x3xf32>
  %joined2 = tensor.concat dim(0) %joined, %x3 : (tensor<3x3xf32>, tensor<4x3xf32>) -> tensor<7x3xf32>
  return %joined2 : tensor<7x3xf32>
}

// -----

// SILENT: concat-of-concat
// UNCHANGED
func.func @negative_along_another_dim(%x: tensor<3x2xf32>, %x2: tensor<3x1xf32>, %x3: tensor<4x3xf32>) -> tensor<7x3xf32> {
  %joined = tensor.concat dim(1) %x, %x2 : (tensor<3x2xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  %joined2 = tensor.concat dim(0) %joined, %x3 : (tensor<3x3xf32>, tensor<4x3xf32>) -> tensor<7x3xf32>
  return %joined2 : tensor<7x3xf32>
}

// -----

// OPTIONS: --target generic
// SILENT: extract-slice-of-empty
// UNCHANGED
func.func @negative_target_writes_in_place(%n: index) -> tensor<?x3xf32> {
  %empty = tensor.empty() : tensor<8x9xf32>
  %slice = tensor.extract_slice %empty[1, 2] [%n, 3] [1, 1] : tensor<8x9xf32> to tensor<?x3xf32>
  return %slice : tensor<?x3xf32>
}

// -----

// FIRES: extract-slice-of-insert-slice
// OPS:
func.func @large_static_window(%x: tensor<20x30xf32>, %x2: tensor<50x60xf32>) -> tensor<20x30xf32> {
  %inserted = tensor.insert_slice %x into %x2[3, 1] [20, 30] [1, 1] : tensor<20x30xf32> into tensor<50x60xf32>
  %slice = tensor.extract_slice %inserted[3, 1] [20, 30] [1, 1] : tensor<50x60xf32> to tensor<20x30xf32>
  return %slice : tensor<20x30xf32>
}

// -----

// OPS: tensor.extract_slice
// CHECK: [15] [5] [1]
func.func @row_of_expansion(%x: tensor<21xf32>) -> tensor<5xf32> {
  %split = tensor.expand_shape %x [[0, 1]] output_shape [3, 7] : tensor<21xf32> into tensor<3x7xf32>
  %slice = tensor.extract_slice %split[2, 1] [1, 5] [1, 1] : tensor<3x7xf32> to tensor<5xf32>
  return %slice : tensor<5xf32>
}

// -----

// OPS: tensor.extract_slice
// CHECK: [3, 3] [2, 3] [2, 3]
func.func @slices_compose(%x: tensor<9x12xf32>) -> tensor<2x3xf32> {
  %slice = tensor.extract_slice %x[2, 1] [6, 10] [1, 1] : tensor<9x12xf32> to tensor<6x10xf32>
  %slice2 = tensor.extract_slice %slice[1, 2] [2, 3] [2, 3] : tensor<6x10xf32> to tensor<2x3xf32>
  return %slice2 : tensor<2x3xf32>
}

// -----

// OPS: tensor.extract_slice
func.func @insert_only_restores_a_unit_dim(%x: tensor<4x3x5xf32>, %x2: tensor<3x1x5xf32>) -> tensor<3x1x5xf32> {
  %slice = tensor.extract_slice %x[1, 2, 0] [3, 1, 5] [1, 1, 1] : tensor<4x3x5xf32> to tensor<3x5xf32>
  %inserted = tensor.insert_slice %slice into %x2[0, 0, 0] [3, 1, 5] [1, 1, 1] : tensor<3x5xf32> into tensor<3x1x5xf32>
  return %inserted : tensor<3x1x5xf32>
}

// -----

// With a step of -1, the offset of the empty window would be negative.
// SILENT: extract-slice-of-extract-slice
// UNCHANGED
func.func @negative_empty_window_after_unknown_step(%x: tensor<4xf32>, %step: index, %at: index, %n: index) -> tensor<?xf32> {
  %slice = tensor.extract_slice %x[0] [1] [%step] : tensor<4xf32> to tensor<1xf32>
  %slice2 = tensor.extract_slice %slice[%at] [%n] [1] : tensor<1xf32> to tensor<?xf32>
  return %slice2 : tensor<?xf32>
}

// -----

// OPTIONS: --target generic --disable origins
// FIRES: reshape-of-extract-slice
// OPS: tensor.extract_slice
func.func @reshape_of_extract_slice(%x: tensor<?x9xf32>, %i: index, %n: index) -> tensor<?xf32> {
  %0 = tensor.extract_slice %x[0, %i] [%n, 1] [1, 1] : tensor<?x9xf32> to tensor<?x1xf32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<?x1xf32> into tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// SILENT: reshape-of-extract-slice
// UNCHANGED
func.func @negative_reshape_merges_dims(%x: tensor<?x9xf32>, %i: index, %n: index) -> tensor<?xf32> {
  %0 = tensor.extract_slice %x[0, %i] [%n, 2] [1, 1] : tensor<?x9xf32> to tensor<?x2xf32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<?x2xf32> into tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// FIRES: insert-slice-of-reshape
// OPS: tensor.insert_slice
func.func @insert_slice_of_reshape(%row: tensor<6xf32>, %dest: tensor<?x9xf32>, %i: index) -> tensor<?x9xf32> {
  %0 = tensor.expand_shape %row [[0, 1]] output_shape [1, 6] : tensor<6xf32> into tensor<1x6xf32>
  %1 = tensor.insert_slice %0 into %dest[%i, 2] [1, 6] [1, 1] : tensor<1x6xf32> into tensor<?x9xf32>
  return %1 : tensor<?x9xf32>
}

// -----

// SILENT: insert-slice-of-reshape
// UNCHANGED
func.func @negative_reshape_splits_dim(%row: tensor<6xf32>, %dest: tensor<?x9xf32>, %i: index) -> tensor<?x9xf32> {
  %0 = tensor.expand_shape %row [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %1 = tensor.insert_slice %0 into %dest[%i, 2] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<?x9xf32>
  return %1 : tensor<?x9xf32>
}

// -----

// FIRES: extract-slice-of-concat
// OPS:
// CHECK: return %b
func.func @slice_is_one_input(%a: tensor<30x5xf32>, %b: tensor<30x7xf32>, %c: tensor<30x?xf32>) -> tensor<30x7xf32> {
  %0 = tensor.concat dim(1) %a, %b, %c : (tensor<30x5xf32>, tensor<30x7xf32>, tensor<30x?xf32>) -> tensor<30x?xf32>
  %1 = tensor.extract_slice %0[0, 5] [30, 7] [1, 1] : tensor<30x?xf32> to tensor<30x7xf32>
  return %1 : tensor<30x7xf32>
}

// -----

// SILENT: extract-slice-of-concat
// UNCHANGED
func.func @negative_earlier_input_is_dynamic(%a: tensor<30x?xf32>, %b: tensor<30x7xf32>) -> tensor<30x7xf32> {
  %0 = tensor.concat dim(1) %a, %b : (tensor<30x?xf32>, tensor<30x7xf32>) -> tensor<30x?xf32>
  %1 = tensor.extract_slice %0[0, 5] [30, 7] [1, 1] : tensor<30x?xf32> to tensor<30x7xf32>
  return %1 : tensor<30x7xf32>
}

// -----

// The window takes 1 and 4 of the first input, nothing of the second, and 0, 3 and 6 of the third.
// FIRES: extract-slice-of-concat
// OPS: tensor.extract_slice tensor.extract_slice tensor.concat
// CHECK: %a[%i, 1] [1, 2] [1, 3]
// CHECK: %c[%i, 0] [1, 3] [1, 3]
// CHECK: dim(0)
func.func @strided_slice_meets_two_inputs(%a: tensor<30x5xf32>, %b: tensor<30x2xf32>, %c: tensor<30x8xf32>, %i: index) -> tensor<5xf32> {
  %0 = tensor.concat dim(1) %a, %b, %c : (tensor<30x5xf32>, tensor<30x2xf32>, tensor<30x8xf32>) -> tensor<30x15xf32>
  %1 = tensor.extract_slice %0[%i, 1] [1, 5] [1, 3] : tensor<30x15xf32> to tensor<5xf32>
  return %1 : tensor<5xf32>
}

// -----

// FIRES: concat-of-extract-slices
// OPS: tensor.extract_slice
// CHECK: %x[1, 2] [30, 12] [1, 1]
func.func @concat_of_extract_slices(%x: tensor<40x20xf32>) -> tensor<30x12xf32> {
  %0 = tensor.extract_slice %x[1, 2] [30, 5] [1, 1] : tensor<40x20xf32> to tensor<30x5xf32>
  %1 = tensor.extract_slice %x[1, 7] [30, 7] [1, 1] : tensor<40x20xf32> to tensor<30x7xf32>
  %2 = tensor.concat dim(1) %0, %1 : (tensor<30x5xf32>, tensor<30x7xf32>) -> tensor<30x12xf32>
  return %2 : tensor<30x12xf32>
}

// -----

// SILENT: concat-of-extract-slices
// UNCHANGED
func.func @negative_windows_leave_a_gap(%x: tensor<40x20xf32>) -> tensor<30x12xf32> {
  %0 = tensor.extract_slice %x[1, 2] [30, 5] [1, 1] : tensor<40x20xf32> to tensor<30x5xf32>
  %1 = tensor.extract_slice %x[1, 8] [30, 7] [1, 1] : tensor<40x20xf32> to tensor<30x7xf32>
  %2 = tensor.concat dim(1) %0, %1 : (tensor<30x5xf32>, tensor<30x7xf32>) -> tensor<30x12xf32>
  return %2 : tensor<30x12xf32>
}
