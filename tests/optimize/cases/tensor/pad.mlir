// OPTIONS: --target ops --disable origins
// FIRES: pad-with-constant-region
// OPS: tensor.pad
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

// SILENT: pad-with-constant-region
// UNCHANGED
func.func @negative_value_depends_on_the_position(%x: tensor<3xf32>) -> tensor<4xf32> {
  %padded = tensor.pad %x low[1] high[0] {
  ^bb0(%i0: index):
    %int = arith.index_cast %i0 : index to i32
    %float = arith.sitofp %int : i32 to f32
    tensor.yield %float : f32
  } : tensor<3xf32> to tensor<4xf32>
  return %padded : tensor<4xf32>
}

// -----

// FIRES: pad-by-nothing
// OPS:
func.func @pad_by_nothing(%x: tensor<5x?xf32>, %n: index, %value: f32) -> tensor<5x?xf32> {
  %padded = tensor.pad %x low[%n, 0] high[0, 0] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %value : f32
  } : tensor<5x?xf32> to tensor<5x?xf32>
  return %padded : tensor<5x?xf32>
}

// -----

// SILENT: pad-by-nothing
// UNCHANGED
func.func @negative_amounts_cancel(%x: tensor<5x?xf32>, %value: f32) -> tensor<5x?xf32> {
  %padded = tensor.pad %x low[1, 0] high[-1, 0] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %value : f32
  } : tensor<5x?xf32> to tensor<5x?xf32>
  return %padded : tensor<5x?xf32>
}

// -----

// SILENT: pad-by-nothing
// UNCHANGED
func.func @negative_nofold(%x: tensor<5xf32>, %value: f32) -> tensor<5xf32> {
  %padded = tensor.pad %x nofold low[0] high[0] {
  ^bb0(%i0: index):
    tensor.yield %value : f32
  } : tensor<5xf32> to tensor<5xf32>
  return %padded : tensor<5xf32>
}

// -----

// FIRES: pad-of-pad
// OPS: arith.addi tensor.pad
// CHECK: low[3]
func.func @pad_of_pad(%x: tensor<3xf32>, %value: f32, %n: index) -> tensor<?xf32> {
  %padded = tensor.pad %x low[1] high[2] {
  ^bb0(%i0: index):
    tensor.yield %value : f32
  } : tensor<3xf32> to tensor<6xf32>
  %padded2 = tensor.pad %padded low[2] high[%n] {
  ^bb0(%i0: index):
    tensor.yield %value : f32
  } : tensor<6xf32> to tensor<?xf32>
  return %padded2 : tensor<?xf32>
}

// -----

// SILENT: pad-of-pad
// UNCHANGED
func.func @negative_different_values(%x: tensor<3xf32>) -> tensor<9xf32> {
  %cst = arith.constant -1.0 : f32
  %padded = tensor.pad %x low[1] high[2] {
  ^bb0(%i0: index):
    tensor.yield %cst : f32
  } : tensor<3xf32> to tensor<6xf32>
  %cst2 = arith.constant -2.0 : f32
  %padded2 = tensor.pad %padded low[2] high[1] {
  ^bb0(%i0: index):
    tensor.yield %cst2 : f32
  } : tensor<6xf32> to tensor<9xf32>
  return %padded2 : tensor<9xf32>
}

// -----

// SILENT: pad-of-pad
// UNCHANGED
func.func @negative_inner_pad_crops(%x: tensor<3xf32>, %value: f32) -> tensor<7xf32> {
  %padded = tensor.pad %x low[-1] high[2] {
  ^bb0(%i0: index):
    tensor.yield %value : f32
  } : tensor<3xf32> to tensor<4xf32>
  %padded2 = tensor.pad %padded low[2] high[1] {
  ^bb0(%i0: index):
    tensor.yield %value : f32
  } : tensor<4xf32> to tensor<7xf32>
  return %padded2 : tensor<7xf32>
}

// -----

// SILENT: pad-of-pad
// UNCHANGED
func.func @negative_inner_nofold(%x: tensor<3xf32>, %value: f32) -> tensor<9xf32> {
  %padded = tensor.pad %x nofold low[1] high[2] {
  ^bb0(%i0: index):
    tensor.yield %value : f32
  } : tensor<3xf32> to tensor<6xf32>
  %padded2 = tensor.pad %padded low[2] high[1] {
  ^bb0(%i0: index):
    tensor.yield %value : f32
  } : tensor<6xf32> to tensor<9xf32>
  return %padded2 : tensor<9xf32>
}

// -----

// FIRES: pad-of-sliced-pad
// OPS: tensor.extract_slice tensor.pad
// CHECK: [2, 5] [5, 3]
// CHECK: high[3, 2]
func.func @pad_of_sliced_pad(%x: tensor<16x12xf32>, %value: f32) -> tensor<8x5xf32> {
  %slice = tensor.extract_slice %x[2, 1] [5, 10] [1, 1] : tensor<16x12xf32> to tensor<5x10xf32>
  %padded = tensor.pad %slice low[0, 0] high[3, 0] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %value : f32
  } : tensor<5x10xf32> to tensor<8x10xf32>
  %slice2 = tensor.extract_slice %padded[0, 4] [8, 3] [1, 1] : tensor<8x10xf32> to tensor<8x3xf32>
  %padded2 = tensor.pad %slice2 low[0, 0] high[0, 2] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %value : f32
  } : tensor<8x3xf32> to tensor<8x5xf32>
  return %padded2 : tensor<8x5xf32>
}

// -----

// SILENT: pad-of-sliced-pad
// UNCHANGED
func.func @negative_padded_dim_is_cut(%x: tensor<16x12xf32>, %value: f32) -> tensor<7x5xf32> {
  %slice = tensor.extract_slice %x[2, 1] [5, 10] [1, 1] : tensor<16x12xf32> to tensor<5x10xf32>
  %padded = tensor.pad %slice low[0, 0] high[3, 0] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %value : f32
  } : tensor<5x10xf32> to tensor<8x10xf32>
  %slice2 = tensor.extract_slice %padded[1, 4] [7, 3] [1, 1] : tensor<8x10xf32> to tensor<7x3xf32>
  %padded2 = tensor.pad %slice2 low[0, 0] high[0, 2] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %value : f32
  } : tensor<7x3xf32> to tensor<7x5xf32>
  return %padded2 : tensor<7x5xf32>
}

// -----

// FIRES: transpose-of-pad
// OPS: tensor.pad
// CHECK: low[0, 1, 0] high[0, 0, 2]
func.func @transpose_of_pad(%x: tensor<2x3x5xf32>, %value: f32) -> tensor<2x4x7xf32> {
  %empty = tensor.empty() : tensor<3x5x2xf32>
  %turned = linalg.transpose ins(%x : tensor<2x3x5xf32>) outs(%empty : tensor<3x5x2xf32>) permutation = [1, 2, 0]
  %padded = tensor.pad %turned low[1, 0, 0] high[0, 2, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index):
    tensor.yield %value : f32
  } : tensor<3x5x2xf32> to tensor<4x7x2xf32>
  %empty2 = tensor.empty() : tensor<2x4x7xf32>
  %turned2 = linalg.transpose ins(%padded : tensor<4x7x2xf32>) outs(%empty2 : tensor<2x4x7xf32>) permutation = [2, 0, 1]
  return %turned2 : tensor<2x4x7xf32>
}

// -----

// SILENT: transpose-of-pad
// UNCHANGED
func.func @negative_pad_must_stay(%x: tensor<2x3x5xf32>, %value: f32) -> tensor<2x4x7xf32> {
  %empty = tensor.empty() : tensor<3x5x2xf32>
  %turned = linalg.transpose ins(%x : tensor<2x3x5xf32>) outs(%empty : tensor<3x5x2xf32>) permutation = [1, 2, 0]
  %padded = tensor.pad %turned nofold low[1, 0, 0] high[0, 2, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index):
    tensor.yield %value : f32
  } : tensor<3x5x2xf32> to tensor<4x7x2xf32>
  %empty2 = tensor.empty() : tensor<2x4x7xf32>
  %turned2 = linalg.transpose ins(%padded : tensor<4x7x2xf32>) outs(%empty2 : tensor<2x4x7xf32>) permutation = [2, 0, 1]
  return %turned2 : tensor<2x4x7xf32>
}

// -----

// OPTIONS: --target generic
// FIRES: transpose-of-pad
// OPS: tensor.pad
func.func @large_transposes_cancel_across_a_pad(%x: tensor<20x30x50xf32>, %value: f32) -> tensor<20x31x52xf32> {
  %empty = tensor.empty() : tensor<30x50x20xf32>
  %turned = linalg.transpose ins(%x : tensor<20x30x50xf32>) outs(%empty : tensor<30x50x20xf32>) permutation = [1, 2, 0]
  %padded = tensor.pad %turned low[1, 0, 0] high[0, 2, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index):
    tensor.yield %value : f32
  } : tensor<30x50x20xf32> to tensor<31x52x20xf32>
  %empty2 = tensor.empty() : tensor<20x31x52xf32>
  %turned2 = linalg.transpose ins(%padded : tensor<31x52x20xf32>) outs(%empty2 : tensor<20x31x52xf32>) permutation = [2, 0, 1]
  return %turned2 : tensor<20x31x52xf32>
}
