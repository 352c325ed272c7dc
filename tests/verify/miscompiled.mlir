// The window starts before the second insertion and runs into it.
func.func @window_runs_into_insert(%d: vector<6xi32>, %x: vector<4xi32>, %y: vector<2xi32>) -> vector<3xi32> {
  %a = vector.insert_strided_slice %x, %d {offsets = [0], strides = [1]} : vector<4xi32> into vector<6xi32>
  %b = vector.insert_strided_slice %y, %a {offsets = [2], strides = [1]} : vector<2xi32> into vector<6xi32>
  %r = vector.extract_strided_slice %b {offsets = [0], sizes = [3], strides = [1]} : vector<6xi32> to vector<3xi32>
  return %r : vector<3xi32>
}

// A stretch becomes a repeat.
func.func @stretch_then_reshape(%x: vector<2x1xi32>) -> vector<2x2x1xi32> {
  %a = vector.broadcast %x : vector<2x1xi32> to vector<2x2xi32>
  %r = vector.shape_cast %a : vector<2x2xi32> to vector<2x2x1xi32>
  return %r : vector<2x2x1xi32>
}

// The writes are taken to be apart.
func.func @transposed_writes_overlap(%t: tensor<8x8xi32>, %x: vector<1x4xi32>, %y: vector<1x4xi32>, %s: i32) -> vector<1x4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = vector.transfer_write %x, %t[%c0, %c0] {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>} : vector<1x4xi32>, tensor<8x8xi32>
  %b = vector.transfer_write %y, %a[%c1, %c0] {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>} : vector<1x4xi32>, tensor<8x8xi32>
  %r = vector.transfer_read %b[%c0, %c0], %s {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<8x8xi32>, vector<1x4xi32>
  return %r : vector<1x4xi32>
}

// So are these, as if vscale were 1.
func.func @scalable_writes_overlap(%t: tensor<?xi32>, %x: vector<[4]xi32>, %y: vector<[4]xi32>, %s: i32) -> vector<[4]xi32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %a = vector.transfer_write %x, %t[%c0] {in_bounds = [true]} : vector<[4]xi32>, tensor<?xi32>
  %b = vector.transfer_write %y, %a[%c4] {in_bounds = [true]} : vector<[4]xi32>, tensor<?xi32>
  %r = vector.transfer_read %b[%c0], %s {in_bounds = [true]} : tensor<?xi32>, vector<[4]xi32>
  return %r : vector<[4]xi32>
}

// The mask of the write is ignored.
func.func @masked_write_of_read(%t: tensor<4xi32>, %u: tensor<4xi32>, %m: vector<4xi1>, %s: i32) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %x = vector.transfer_read %t[%c0], %s {in_bounds = [true]} : tensor<4xi32>, vector<4xi32>
  %r = vector.transfer_write %x, %u[%c0], %m {in_bounds = [true]} : vector<4xi32>, tensor<4xi32>
  return %r : tensor<4xi32>
}

// The region mask of the read is ignored.
func.func @read_in_mask_region(%t: tensor<4xi32>, %x: vector<4xi32>, %m: vector<4xi1>, %s: i32) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %a = vector.transfer_write %x, %t[%c0] {in_bounds = [true]} : vector<4xi32>, tensor<4xi32>
  %r = vector.mask %m { vector.transfer_read %a[%c0], %s {in_bounds = [true]} : tensor<4xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return %r : vector<4xi32>
}

// The first write is taken to be dead.
func.func @write_in_mask_region(%t: tensor<4xi32>, %x: vector<4xi32>, %y: vector<4xi32>, %m: vector<4xi1>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %a = vector.transfer_write %x, %t[%c0] {in_bounds = [true]} : vector<4xi32>, tensor<4xi32>
  %r = vector.mask %m { vector.transfer_write %y, %a[%c0] {in_bounds = [true]} : vector<4xi32>, tensor<4xi32> } : vector<4xi1> -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// The addend becomes the accumulator of a maximum.
func.func @addend_into_maximum(%x: vector<2x3xi32>, %y: vector<3xi32>, %z: vector<2xi32>) -> vector<2xi32> {
  %o = arith.constant dense<0> : vector<2xi32>
  %a = vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<maxsi>} %x, %y, %o : vector<2x3xi32>, vector<3xi32> into vector<2xi32>
  %r = arith.addi %a, %z : vector<2xi32>
  return %r : vector<2xi32>
}

// A reduction over no dim loses its accumulator.
func.func @lost_accumulator(%x: vector<3xi32>, %z: vector<3xi32>) -> vector<3xi32> {
  %r = vector.multi_reduction <add>, %x, %z [] : vector<3xi32> to vector<3xi32>
  return %r : vector<3xi32>
}

// Masked lanes take the source and not the accumulator.
func.func @masked_unit_reduction(%x: vector<3x1xi32>, %z: vector<3xi32>, %m: vector<3x1xi1>) -> vector<3xi32> {
  %r = vector.mask %m { vector.multi_reduction <add>, %x, %z [1] : vector<3x1xi32> to vector<3xi32> } : vector<3x1xi1> -> vector<3xi32>
  return %r : vector<3xi32>
}

// A read at -1 is marked as in bounds.
func.func @negative_index(%t: tensor<8xi32>, %s: i32) -> vector<4xi32> {
  %i = arith.constant -1 : index
  %r = vector.transfer_read %t[%i], %s : tensor<8xi32>, vector<4xi32>
  return %r : vector<4xi32>
}

// So is a scalable read.
func.func @scalable_read(%t: tensor<4xi32>, %s: i32) -> vector<[4]xi32> {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_read %t[%c0], %s : tensor<4xi32>, vector<[4]xi32>
  return %r : vector<[4]xi32>
}

// The comparison is folded as if vscale were 1.
func.func @scalable_step() -> vector<[4]xi1> {
  %a = vector.step : vector<[4]xindex>
  %n = arith.constant dense<4> : vector<[4]xindex>
  %r = arith.cmpi ult, %a, %n : vector<[4]xindex>
  return %r : vector<[4]xi1>
}

// So is the extract.
func.func @scalable_reshape(%x: vector<2x[2]xi32>) -> i32 {
  %a = vector.shape_cast %x : vector<2x[2]xi32> to vector<[4]xi32>
  %r = vector.extract %a[2] : i32 from vector<[4]xi32>
  return %r : i32
}

// The cast is dropped because its type is that of its source.
func.func @same_type_other_view(%x: memref<4xi32, strided<[?]>>, %s: index) -> memref<4xi32, strided<[?]>> {
  %r = memref.reinterpret_cast %x to offset: [0], sizes: [4], strides: [%s] : memref<4xi32, strided<[?]>> to memref<4xi32, strided<[?]>>
  return %r : memref<4xi32, strided<[?]>>
}

// A pad that shifts is dropped for the same reason.
func.func @shifting_pad(%x: tensor<4xi32>, %s: i32) -> tensor<4xi32> {
  %r = tensor.pad %x low[1] high[-1] {
  ^bb0(%i: index):
    tensor.yield %s : i32
  } : tensor<4xi32> to tensor<4xi32>
  return %r : tensor<4xi32>
}

// The slice comes to walk along another dim.
func.func @later_unit_dim(%x: tensor<4x5x6xi32>) -> tensor<1x3xi32> {
  %c1 = arith.constant 1 : index
  %r = tensor.extract_slice %x[%c1, 0, 2] [1, 3, 1] [1, 1, 1] : tensor<4x5x6xi32> to tensor<1x3xi32>
  return %r : tensor<1x3xi32>
}
