// A slice of a slice, at unknown offsets.
func.func @slices(%x: tensor<?x8xi32>, %i: index) -> tensor<2xi32> {
  %a = tensor.extract_slice %x[%i, 1] [3, 3] [1, 2] : tensor<?x8xi32> to tensor<3x3xi32>
  %r = tensor.extract_slice %a[2, 1] [1, 2] [1, 1] : tensor<3x3xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}
func.func @slices.sampled(%x: tensor<?x8xi32>, %i: index) -> tensor<2xi32> {
  %j = affine.apply affine_map<(i) -> (i + 2)>(%i)
  %r = tensor.extract_slice %x[%j, 3] [1, 2] [1, 2] : tensor<?x8xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}
func.func @slices.different(%x: tensor<?x8xi32>, %i: index) -> tensor<2xi32> {
  %r = tensor.extract_slice %x[%i, 3] [1, 2] [1, 2] : tensor<?x8xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}

// Two `?` need not be one size.
func.func @sizes(%x: tensor<?x?xf32>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %u = tensor.cast %x : tensor<?x?xf32> to tensor<*xf32>
  %d = tensor.dim %u, %c0 : tensor<*xf32>
  %n = tensor.rank %u : tensor<*xf32>
  return %d, %n : index, index
}
func.func @sizes.sampled(%x: tensor<?x?xf32>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %d = tensor.dim %x, %c0 : tensor<?x?xf32>
  return %d, %c2 : index, index
}
func.func @sizes.different(%x: tensor<?x?xf32>) -> (index, index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %d = tensor.dim %x, %c1 : tensor<?x?xf32>
  return %d, %c2 : index, index
}

// Collapsing and expanding keep the order.
func.func @regroup(%x: tensor<2x6xi32>) -> tensor<4x3xi32> {
  %a = tensor.collapse_shape %x [[0, 1]] : tensor<2x6xi32> into tensor<12xi32>
  %r = tensor.expand_shape %a [[0, 1]] output_shape [4, 3] : tensor<12xi32> into tensor<4x3xi32>
  return %r : tensor<4x3xi32>
}
func.func @regroup.proved(%x: tensor<2x6xi32>) -> tensor<4x3xi32> {
  %s = arith.constant dense<[4, 3]> : tensor<2xindex>
  %r = tensor.reshape %x(%s) : (tensor<2x6xi32>, tensor<2xindex>) -> tensor<4x3xi32>
  return %r : tensor<4x3xi32>
}
func.func @regroup.different(%x: tensor<2x6xi32>) -> tensor<4x3xi32> {
  %r = tensor.empty() : tensor<4x3xi32>
  return %r : tensor<4x3xi32>
}

// Padding as a fill and an insertion, or as a concatenation.
func.func @pad(%x: tensor<3xf32>, %s: f32) -> tensor<5xf32> {
  %r = tensor.pad %x low[2] high[0] {
  ^bb0(%i: index):
    tensor.yield %s : f32
  } : tensor<3xf32> to tensor<5xf32>
  return %r : tensor<5xf32>
}
func.func @pad.proved(%x: tensor<3xf32>, %s: f32) -> tensor<5xf32> {
  %e = tensor.empty() : tensor<5xf32>
  %f = linalg.fill ins(%s : f32) outs(%e : tensor<5xf32>) -> tensor<5xf32>
  %r = tensor.insert_slice %x into %f[2] [3] [1] : tensor<3xf32> into tensor<5xf32>
  return %r : tensor<5xf32>
}
func.func @pad.proved_concat(%x: tensor<3xf32>, %s: f32) -> tensor<5xf32> {
  %a = tensor.splat %s : tensor<2xf32>
  %r = tensor.concat dim(0) %a, %x : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}
func.func @pad.different(%x: tensor<3xf32>, %s: f32) -> tensor<5xf32> {
  %e = tensor.empty() : tensor<5xf32>
  %f = linalg.fill ins(%s : f32) outs(%e : tensor<5xf32>) -> tensor<5xf32>
  %r = tensor.insert_slice %x into %f[0] [3] [1] : tensor<3xf32> into tensor<5xf32>
  return %r : tensor<5xf32>
}

// Single elements.
func.func @elements(%x: tensor<2xf32>, %s: i32) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %b = tensor.bitcast %x : tensor<2xf32> to tensor<2xi32>
  %r = tensor.insert %s into %b[%c0] : tensor<2xi32>
  return %r : tensor<2xi32>
}
func.func @elements.proved(%x: tensor<2xf32>, %s: i32) -> tensor<2xi32> {
  %c1 = arith.constant 1 : index
  %a = tensor.extract %x[%c1] : tensor<2xf32>
  %b = arith.bitcast %a : f32 to i32
  %r = tensor.from_elements %s, %b : tensor<2xi32>
  return %r : tensor<2xi32>
}
func.func @elements.different(%x: tensor<2xf32>, %s: i32) -> tensor<2xi32> {
  %r = tensor.from_elements %s, %s : tensor<2xi32>
  return %r : tensor<2xi32>
}

// A body sees the index.
func.func @generate() -> tensor<3xindex> {
  %r = tensor.generate {
  ^bb0(%i: index):
    %a = arith.muli %i, %i : index
    tensor.yield %a : index
  } : tensor<3xindex>
  return %r : tensor<3xindex>
}
func.func @generate.proved() -> tensor<3xindex> {
  %e = tensor.empty() : tensor<3xindex>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%e : tensor<3xindex>) {
  ^bb0(%o: index):
    %i = linalg.index 0 : index
    %a = arith.muli %i, %i : index
    linalg.yield %a : index
  } -> tensor<3xindex>
  return %r : tensor<3xindex>
}
func.func @generate.different() -> tensor<3xindex> {
  %r = arith.constant dense<[0, 1, 2]> : tensor<3xindex>
  return %r : tensor<3xindex>
}

// Rows by their numbers.
func.func @gather(%x: tensor<3x2xi32>) -> tensor<1x2xi32> {
  %k = arith.constant dense<2> : tensor<1x1xindex>
  %r = tensor.gather %x[%k] gather_dims([0]) : (tensor<3x2xi32>, tensor<1x1xindex>) -> tensor<1x2xi32>
  return %r : tensor<1x2xi32>
}
func.func @gather.proved(%x: tensor<3x2xi32>) -> tensor<1x2xi32> {
  %r = tensor.extract_slice %x[2, 0] [1, 2] [1, 1] : tensor<3x2xi32> to tensor<1x2xi32>
  return %r : tensor<1x2xi32>
}
func.func @gather.different(%x: tensor<3x2xi32>) -> tensor<1x2xi32> {
  %r = tensor.extract_slice %x[1, 0] [1, 2] [1, 1] : tensor<3x2xi32> to tensor<1x2xi32>
  return %r : tensor<1x2xi32>
}

// A pack is a reshape and a transpose.
func.func @pack(%x: tensor<2x4xi32>, %d: tensor<2x2x2xi32>) -> tensor<2x2x2xi32> {
  %r = linalg.pack %x outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %d : tensor<2x4xi32> -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}
func.func @pack.proved(%x: tensor<2x4xi32>, %d: tensor<2x2x2xi32>) -> tensor<2x2x2xi32> {
  %a = tensor.expand_shape %x [[0], [1, 2]] output_shape [2, 2, 2] : tensor<2x4xi32> into tensor<2x2x2xi32>
  %r = linalg.transpose ins(%a : tensor<2x2x2xi32>) outs(%d : tensor<2x2x2xi32>) permutation = [1, 0, 2]
  return %r : tensor<2x2x2xi32>
}
func.func @pack.different(%x: tensor<2x4xi32>, %d: tensor<2x2x2xi32>) -> tensor<2x2x2xi32> {
  %a = tensor.expand_shape %x [[0], [1, 2]] output_shape [2, 2, 2] : tensor<2x4xi32> into tensor<2x2x2xi32>
  %r = linalg.transpose ins(%a : tensor<2x2x2xi32>) outs(%d : tensor<2x2x2xi32>) permutation = [2, 0, 1]
  return %r : tensor<2x2x2xi32>
}

// Unpacking drops the padding.
func.func @unpack(%x: tensor<5xi32>, %s: i32, %d: tensor<2x3xi32>, %e: tensor<5xi32>) -> tensor<5xi32> {
  %p = linalg.pack %x padding_value(%s : i32) inner_dims_pos = [0] inner_tiles = [3] into %d : tensor<5xi32> -> tensor<2x3xi32>
  %r = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [3] into %e : tensor<2x3xi32> -> tensor<5xi32>
  return %r : tensor<5xi32>
}
func.func @unpack.proved(%x: tensor<5xi32>, %s: i32, %d: tensor<2x3xi32>, %e: tensor<5xi32>) -> tensor<5xi32> {
  %r = linalg.copy ins(%x : tensor<5xi32>) outs(%e : tensor<5xi32>) -> tensor<5xi32>
  return %r : tensor<5xi32>
}
func.func @unpack.different(%x: tensor<5xi32>, %s: i32, %d: tensor<2x3xi32>, %e: tensor<5xi32>) -> tensor<5xi32> {
  return %e : tensor<5xi32>
}

// A broadcast folded into the map of an elementwise op.
func.func @named(%x: tensor<3xf32>, %y: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %b = linalg.broadcast ins(%x : tensor<3xf32>) outs(%y : tensor<3x3xf32>) dimensions = [0]
  %r = linalg.sub ins(%b, %y : tensor<3x3xf32>, tensor<3x3xf32>) outs(%y : tensor<3x3xf32>) -> tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}
func.func @named.proved(%x: tensor<3xf32>, %y: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%x, %y : tensor<3xf32>, tensor<3x3xf32>) outs(%y : tensor<3x3xf32>) {
  ^bb0(%a: f32, %b: f32, %o: f32):
    %s = arith.subf %a, %b : f32
    linalg.yield %s : f32
  } -> tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}
func.func @named.different(%x: tensor<3xf32>, %y: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%x, %y : tensor<3xf32>, tensor<3x3xf32>) outs(%y : tensor<3x3xf32>) {
  ^bb0(%a: f32, %b: f32, %o: f32):
    %s = arith.subf %a, %b : f32
    linalg.yield %s : f32
  } -> tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}

// Stacked matmuls are followed through one term each.
func.func @large_matmuls(%x: tensor<4096x4096xf32>, %w: tensor<4096x4096xf32>, %z: tensor<4096x4096xf32>) -> tensor<4096x4096xf32> {
  %t = linalg.transpose ins(%w : tensor<4096x4096xf32>) outs(%z : tensor<4096x4096xf32>) permutation = [1, 0]
  %m0 = linalg.matmul ins(%x, %t : tensor<4096x4096xf32>, tensor<4096x4096xf32>) outs(%z : tensor<4096x4096xf32>) -> tensor<4096x4096xf32>
  %m1 = linalg.matmul ins(%m0, %t : tensor<4096x4096xf32>, tensor<4096x4096xf32>) outs(%z : tensor<4096x4096xf32>) -> tensor<4096x4096xf32>
  %m2 = linalg.matmul ins(%m1, %t : tensor<4096x4096xf32>, tensor<4096x4096xf32>) outs(%z : tensor<4096x4096xf32>) -> tensor<4096x4096xf32>
  return %m2 : tensor<4096x4096xf32>
}
func.func @large_matmuls.sampled(%x: tensor<4096x4096xf32>, %w: tensor<4096x4096xf32>, %z: tensor<4096x4096xf32>) -> tensor<4096x4096xf32> {
  %m0 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>] ins(%x, %w : tensor<4096x4096xf32>, tensor<4096x4096xf32>) outs(%z : tensor<4096x4096xf32>) -> tensor<4096x4096xf32>
  %m1 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>] ins(%m0, %w : tensor<4096x4096xf32>, tensor<4096x4096xf32>) outs(%z : tensor<4096x4096xf32>) -> tensor<4096x4096xf32>
  %m2 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>] ins(%m1, %w : tensor<4096x4096xf32>, tensor<4096x4096xf32>) outs(%z : tensor<4096x4096xf32>) -> tensor<4096x4096xf32>
  return %m2 : tensor<4096x4096xf32>
}

// A counterexample needs the whole sums.
func.func @matmuls(%x: tensor<20x20xf32>, %w: tensor<20x20xf32>, %z: tensor<20x20xf32>) -> tensor<20x20xf32> {
  %t = linalg.transpose ins(%w : tensor<20x20xf32>) outs(%z : tensor<20x20xf32>) permutation = [1, 0]
  %m0 = linalg.matmul ins(%x, %t : tensor<20x20xf32>, tensor<20x20xf32>) outs(%z : tensor<20x20xf32>) -> tensor<20x20xf32>
  %m1 = linalg.matmul ins(%m0, %t : tensor<20x20xf32>, tensor<20x20xf32>) outs(%z : tensor<20x20xf32>) -> tensor<20x20xf32>
  %m2 = linalg.matmul ins(%m1, %t : tensor<20x20xf32>, tensor<20x20xf32>) outs(%z : tensor<20x20xf32>) -> tensor<20x20xf32>
  return %m2 : tensor<20x20xf32>
}
func.func @matmuls.sampled(%x: tensor<20x20xf32>, %w: tensor<20x20xf32>, %z: tensor<20x20xf32>) -> tensor<20x20xf32> {
  %m0 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>] ins(%x, %w : tensor<20x20xf32>, tensor<20x20xf32>) outs(%z : tensor<20x20xf32>) -> tensor<20x20xf32>
  %m1 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>] ins(%m0, %w : tensor<20x20xf32>, tensor<20x20xf32>) outs(%z : tensor<20x20xf32>) -> tensor<20x20xf32>
  %m2 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>] ins(%m1, %w : tensor<20x20xf32>, tensor<20x20xf32>) outs(%z : tensor<20x20xf32>) -> tensor<20x20xf32>
  return %m2 : tensor<20x20xf32>
}
func.func @matmuls.different(%x: tensor<20x20xf32>, %w: tensor<20x20xf32>, %z: tensor<20x20xf32>) -> tensor<20x20xf32> {
  %m0 = linalg.matmul ins(%x, %w : tensor<20x20xf32>, tensor<20x20xf32>) outs(%z : tensor<20x20xf32>) -> tensor<20x20xf32>
  %m1 = linalg.matmul ins(%m0, %w : tensor<20x20xf32>, tensor<20x20xf32>) outs(%z : tensor<20x20xf32>) -> tensor<20x20xf32>
  %m2 = linalg.matmul ins(%m1, %w : tensor<20x20xf32>, tensor<20x20xf32>) outs(%z : tensor<20x20xf32>) -> tensor<20x20xf32>
  return %m2 : tensor<20x20xf32>
}

// A convolution is an unknown function of its operands.
func.func @convolution(%x: tensor<4xf32>, %y: tensor<4xf32>, %w: tensor<2xf32>, %z: tensor<3xf32>) -> tensor<3xf32> {
  %c = linalg.copy ins(%x : tensor<4xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.conv_1d ins(%c, %w : tensor<4xf32>, tensor<2xf32>) outs(%z : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}
func.func @convolution.proved(%x: tensor<4xf32>, %y: tensor<4xf32>, %w: tensor<2xf32>, %z: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.conv_1d ins(%x, %w : tensor<4xf32>, tensor<2xf32>) outs(%z : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}
func.func @convolution.unknown(%x: tensor<4xf32>, %y: tensor<4xf32>, %w: tensor<2xf32>, %z: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.conv_1d ins(%y, %w : tensor<4xf32>, tensor<2xf32>) outs(%z : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// A small window in a large tensor is found.
func.func @needle(%x: tensor<4096x4096x64xf32>, %y: tensor<2xf32>) -> tensor<4096x4096x64xf32> {
  %a = tensor.insert_slice %y into %x[100, 200, 3] [1, 1, 2] [1, 1, 1] : tensor<2xf32> into tensor<4096x4096x64xf32>
  %r = linalg.transpose ins(%a : tensor<4096x4096x64xf32>) outs(%x : tensor<4096x4096x64xf32>) permutation = [1, 0, 2]
  return %r : tensor<4096x4096x64xf32>
}
func.func @needle.sampled(%x: tensor<4096x4096x64xf32>, %y: tensor<2xf32>) -> tensor<4096x4096x64xf32> {
  %a = linalg.transpose ins(%x : tensor<4096x4096x64xf32>) outs(%x : tensor<4096x4096x64xf32>) permutation = [1, 0, 2]
  %r = tensor.insert_slice %y into %a[200, 100, 3] [1, 1, 2] [1, 1, 1] : tensor<2xf32> into tensor<4096x4096x64xf32>
  return %r : tensor<4096x4096x64xf32>
}
func.func @needle.different(%x: tensor<4096x4096x64xf32>, %y: tensor<2xf32>) -> tensor<4096x4096x64xf32> {
  %a = tensor.insert_slice %y into %x[100, 201, 3] [1, 1, 2] [1, 1, 1] : tensor<2xf32> into tensor<4096x4096x64xf32>
  %r = linalg.transpose ins(%a : tensor<4096x4096x64xf32>) outs(%x : tensor<4096x4096x64xf32>) permutation = [1, 0, 2]
  return %r : tensor<4096x4096x64xf32>
}

// No instance is defined, so nothing was checked.
func.func @never_defined(%x: tensor<3xi32>, %s: i32) -> i32 {
  %c5 = arith.constant 5 : index
  %r = tensor.extract %x[%c5] : tensor<3xi32>
  return %r : i32
}
func.func @never_defined.unknown(%x: tensor<3xi32>, %s: i32) -> i32 {
  return %s : i32
}

// A transposed read, whose overhang is padded.
func.func @transfer(%x: tensor<3x4xi32>, %i: index, %s: i32) -> vector<2x2xi32> {
  %r = vector.transfer_read %x[%i, %i], %s {permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<3x4xi32>, vector<2x2xi32>
  return %r : vector<2x2xi32>
}
func.func @transfer.sampled(%x: tensor<3x4xi32>, %i: index, %s: i32) -> vector<2x2xi32> {
  %r = vector.transfer_read %x[%i, %i], %s {permutation_map = affine_map<(i, j) -> (i, j)>} : tensor<3x4xi32>, vector<2x2xi32>
  %t = vector.transpose %r, [1, 0] : vector<2x2xi32> to vector<2x2xi32>
  return %t : vector<2x2xi32>
}
func.func @transfer.different(%x: tensor<3x4xi32>, %i: index, %s: i32) -> vector<2x2xi32> {
  %r = vector.transfer_read %x[%i, %i], %s {permutation_map = affine_map<(i, j) -> (i, j)>} : tensor<3x4xi32>, vector<2x2xi32>
  return %r : vector<2x2xi32>
}
func.func @transfer.different_promise(%x: tensor<3x4xi32>, %i: index, %s: i32) -> vector<2x2xi32> {
  %r = vector.transfer_read %x[%i, %i], %s {in_bounds = [true, false], permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<3x4xi32>, vector<2x2xi32>
  return %r : vector<2x2xi32>
}

// Masked lanes keep what was there.
func.func @masked_write(%x: tensor<4xi32>, %v: vector<4xi32>, %m: vector<4xi1>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_write %v, %x[%c0], %m {in_bounds = [true]} : vector<4xi32>, tensor<4xi32>
  return %r : tensor<4xi32>
}
func.func @masked_write.sampled(%x: tensor<4xi32>, %v: vector<4xi32>, %m: vector<4xi1>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %r = vector.mask %m { vector.transfer_write %v, %x[%c0] : vector<4xi32>, tensor<4xi32> } : vector<4xi1> -> tensor<4xi32>
  return %r : tensor<4xi32>
}
func.func @masked_write.different(%x: tensor<4xi32>, %v: vector<4xi32>, %m: vector<4xi1>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_write %v, %x[%c0] : vector<4xi32>, tensor<4xi32>
  return %r : tensor<4xi32>
}

// A small product is proved, with its factors in either order.
func.func @matvec(%x: tensor<2x3xi32>, %y: tensor<3xi32>, %z: tensor<2xi32>) -> (tensor<2xi32>, index) {
  %r = linalg.matvec ins(%x, %y : tensor<2x3xi32>, tensor<3xi32>) outs(%z : tensor<2xi32>) -> tensor<2xi32>
  %n = tensor.rank %r : tensor<2xi32>
  return %r, %n : tensor<2xi32>, index
}
func.func @matvec.proved(%x: tensor<2x3xi32>, %y: tensor<3xi32>, %z: tensor<2xi32>) -> (tensor<2xi32>, index) {
  %e = tensor.empty() : tensor<3x2xi32>
  %t = linalg.transpose ins(%x : tensor<2x3xi32>) outs(%e : tensor<3x2xi32>) permutation = [1, 0]
  %r = linalg.vecmat ins(%y, %t : tensor<3xi32>, tensor<3x2xi32>) outs(%z : tensor<2xi32>) -> tensor<2xi32>
  %n = arith.constant 1 : index
  return %r, %n : tensor<2xi32>, index
}
