// OPTIONS: --target generic
// FIRES: overwritten-fill
// OPS: tensor.empty linalg.generic
func.func @overwritten_fill(%x: tensor<16x24xf32>, %value: f32) -> tensor<16x24xf32> {
  %empty = tensor.empty() : tensor<16x24xf32>
  %filled = linalg.fill ins(%value : f32) outs(%empty : tensor<16x24xf32>) -> tensor<16x24xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<16x24xf32>) outs(%filled : tensor<16x24xf32>) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.negf %a : f32
    linalg.yield %r : f32
  } -> tensor<16x24xf32>
  return %result : tensor<16x24xf32>
}

// -----

// SILENT: overwritten-fill
// UNCHANGED
func.func @negative_body_reads_the_fill(%x: tensor<16x24xf32>, %value: f32) -> tensor<16x24xf32> {
  %empty = tensor.empty() : tensor<16x24xf32>
  %filled = linalg.fill ins(%value : f32) outs(%empty : tensor<16x24xf32>) -> tensor<16x24xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<16x24xf32>) outs(%filled : tensor<16x24xf32>) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.addf %a, %out : f32
    linalg.yield %r : f32
  } -> tensor<16x24xf32>
  return %result : tensor<16x24xf32>
}

// -----

// SILENT: overwritten-fill
// UNCHANGED
func.func @negative_only_the_diagonal_is_written(%x: tensor<16xf32>, %value: f32) -> tensor<16x16xf32> {
  %empty = tensor.empty() : tensor<16x16xf32>
  %filled = linalg.fill ins(%value : f32) outs(%empty : tensor<16x16xf32>) -> tensor<16x16xf32>
  %result = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<16xf32>) outs(%filled : tensor<16x16xf32>) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.negf %a : f32
    linalg.yield %r : f32
  } -> tensor<16x16xf32>
  return %result : tensor<16x16xf32>
}

// -----

// FIRES: fill-under-insert-slices
// OPS: tensor.empty tensor.insert_slice tensor.insert_slice
func.func @fill_under_insert_slices(%x: tensor<16x14xf32>, %x2: tensor<16x10xf32>, %value: f32) -> tensor<16x24xf32> {
  %empty = tensor.empty() : tensor<16x24xf32>
  %filled = linalg.fill ins(%value : f32) outs(%empty : tensor<16x24xf32>) -> tensor<16x24xf32>
  %inserted = tensor.insert_slice %x2 into %filled[0, 0] [16, 10] [1, 1] : tensor<16x10xf32> into tensor<16x24xf32>
  %inserted2 = tensor.insert_slice %x into %inserted[0, 10] [16, 14] [1, 1] : tensor<16x14xf32> into tensor<16x24xf32>
  return %inserted2 : tensor<16x24xf32>
}

// -----

// SILENT: fill-under-insert-slices
// UNCHANGED
func.func @negative_a_column_is_left(%x: tensor<16x14xf32>, %x2: tensor<16x9xf32>, %value: f32) -> tensor<16x24xf32> {
  %empty = tensor.empty() : tensor<16x24xf32>
  %filled = linalg.fill ins(%value : f32) outs(%empty : tensor<16x24xf32>) -> tensor<16x24xf32>
  %inserted = tensor.insert_slice %x2 into %filled[0, 0] [16, 9] [1, 1] : tensor<16x9xf32> into tensor<16x24xf32>
  %inserted2 = tensor.insert_slice %x into %inserted[0, 10] [16, 14] [1, 1] : tensor<16x14xf32> into tensor<16x24xf32>
  return %inserted2 : tensor<16x24xf32>
}

// -----

// FIRES: insert-slice-in-place
// OPS: tensor.extract_slice linalg.fill linalg.named tensor.insert_slice
func.func @insert_slice_in_place(%x: tensor<8x24xf32>, %x2: tensor<24x16xf32>, %value: f32, %x3: tensor<20x30xf32>, %n: index) -> tensor<20x30xf32> {
  %empty = tensor.empty() : tensor<8x16xf32>
  %filled = linalg.fill ins(%value : f32) outs(%empty : tensor<8x16xf32>) -> tensor<8x16xf32>
  %matmul = linalg.matmul ins(%x, %x2 : tensor<8x24xf32>, tensor<24x16xf32>) outs(%filled : tensor<8x16xf32>) -> tensor<8x16xf32>
  %inserted = tensor.insert_slice %matmul into %x3[%n, 2] [8, 16] [1, 1] : tensor<8x16xf32> into tensor<20x30xf32>
  return %inserted : tensor<20x30xf32>
}

// -----

// SILENT: insert-slice-in-place
// UNCHANGED
func.func @negative_value_is_needed_as_well(%x: tensor<8x24xf32>, %x2: tensor<24x16xf32>, %value: f32, %x3: tensor<20x30xf32>, %n: index) -> (tensor<8x16xf32>, tensor<20x30xf32>) {
  %empty = tensor.empty() : tensor<8x16xf32>
  %filled = linalg.fill ins(%value : f32) outs(%empty : tensor<8x16xf32>) -> tensor<8x16xf32>
  %matmul = linalg.matmul ins(%x, %x2 : tensor<8x24xf32>, tensor<24x16xf32>) outs(%filled : tensor<8x16xf32>) -> tensor<8x16xf32>
  %inserted = tensor.insert_slice %matmul into %x3[%n, 2] [8, 16] [1, 1] : tensor<8x16xf32> into tensor<20x30xf32>
  return %matmul, %inserted : tensor<8x16xf32>, tensor<20x30xf32>
}

// -----

// FIRES: insert-slice-in-place
// OPS: tensor.extract_slice tensor.extract_slice linalg.transpose tensor.insert_slice
func.func @producer_reads_what_it_replaces(%x: tensor<20x30xf32>) -> tensor<20x30xf32> {
  %slice = tensor.extract_slice %x[0, 0] [16, 8] [1, 1] : tensor<20x30xf32> to tensor<16x8xf32>
  %empty = tensor.empty() : tensor<8x16xf32>
  %turned = linalg.transpose ins(%slice : tensor<16x8xf32>) outs(%empty : tensor<8x16xf32>) permutation = [1, 0]
  %inserted = tensor.insert_slice %turned into %x[1, 2] [8, 16] [1, 1] : tensor<8x16xf32> into tensor<20x30xf32>
  return %inserted : tensor<20x30xf32>
}

// -----

// FIRES: concat-as-insert-slices
// OPS: tensor.empty tensor.insert_slice tensor.extract_slice linalg.elementwise_named tensor.insert_slice
func.func @concat_as_insert_slices(%x: tensor<16x10xf32>, %x2: tensor<16x14xf32>) -> tensor<16x24xf32> {
  %empty = tensor.empty() : tensor<16x14xf32>
  %exp = linalg.exp ins(%x2 : tensor<16x14xf32>) outs(%empty : tensor<16x14xf32>) -> tensor<16x14xf32>
  %joined = tensor.concat dim(1) %x, %exp : (tensor<16x10xf32>, tensor<16x14xf32>) -> tensor<16x24xf32>
  return %joined : tensor<16x24xf32>
}

// -----

// SILENT: concat-as-insert-slices
// UNCHANGED
func.func @negative_no_piece_is_computed(%x: tensor<16x10xf32>, %x2: tensor<16x14xf32>) -> tensor<16x24xf32> {
  %joined = tensor.concat dim(1) %x, %x2 : (tensor<16x10xf32>, tensor<16x14xf32>) -> tensor<16x24xf32>
  return %joined : tensor<16x24xf32>
}

// -----

// FIRES: pad-as-insert-slices
// OPS: tensor.empty tensor.extract_slice linalg.elementwise_named tensor.insert_slice tensor.extract_slice linalg.fill tensor.insert_slice tensor.extract_slice linalg.fill tensor.insert_slice tensor.extract_slice linalg.fill tensor.insert_slice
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

// SILENT: pad-as-insert-slices
// UNCHANGED
func.func @negative_pad_asks_for_a_copy(%x: tensor<16x14xf32>, %value: f32) -> tensor<19x17xf32> {
  %empty = tensor.empty() : tensor<16x14xf32>
  %exp = linalg.exp ins(%x : tensor<16x14xf32>) outs(%empty : tensor<16x14xf32>) -> tensor<16x14xf32>
  %padded = tensor.pad %exp nofold low[1, 0] high[2, 3] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %value : f32
  } : tensor<16x14xf32> to tensor<19x17xf32>
  return %padded : tensor<19x17xf32>
}
