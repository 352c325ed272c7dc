// OPTIONS: --target ops

// Wrong: turning a constant dynamic position into a static one without a range check.
// A dynamic 9 is legal and gives poison; a static 9 does not verify.
// UNCHANGED
func.func @constant_index_out_of_range(%v: vector<5xi32>, %other: i32, %use: i1) -> i32 {
  %c9 = arith.constant 9 : index
  %lane = vector.extract %v[%c9] : i32 from vector<5xi32>
  %out = arith.select %use, %lane, %other : i32
  return %out : i32
}

// -----

// Wrong: turning the 2-D write into one 1-D write because it covers the whole view.
// The rows of the view are 5 apart in memory, not 3.
// CHECK: vector<2x3xi32>, memref
func.func @flattened_write_to_gapped_rows(%buf: memref<4x5xi32>, %v: vector<6xi32>) {
  %c0 = arith.constant 0 : index
  %win = memref.subview %buf[1, 1] [2, 3] [1, 1] : memref<4x5xi32> to memref<2x3xi32, strided<[5, 1], offset: 6>>
  %tile = vector.shape_cast %v : vector<6xi32> to vector<2x3xi32>
  vector.transfer_write %tile, %win[%c0, %c0] {in_bounds = [true, true]} : vector<2x3xi32>, memref<2x3xi32, strided<[5, 1], offset: 6>>
  return
}

// -----

// Wrong: writing a full read of %src over %dst -> %src.
// The read is masked, so the switched-off lanes carry the padding instead of the source.
// UNCHANGED
func.func @masked_read_written_back(%src: tensor<6xi32>, %dst: tensor<6xi32>, %on: vector<6xi1>) -> tensor<6xi32> {
  %c0 = arith.constant 0 : index
  %fill = arith.constant -9 : i32
  %v = vector.transfer_read %src[%c0], %fill, %on {in_bounds = [true]} : tensor<6xi32>, vector<6xi32>
  %out = vector.transfer_write %v, %dst[%c0] {in_bounds = [true]} : vector<6xi32>, tensor<6xi32>
  return %out : tensor<6xi32>
}

// -----

// Wrong: read(write(v)) at the same place -> v.
// The last three lanes fall off the end: they are not stored and come back as padding.
// UNCHANGED
func.func @overhanging_write_then_read(%v: vector<5xi32>, %t: tensor<6xi32>) -> vector<5xi32> {
  %c4 = arith.constant 4 : index
  %fill = arith.constant -9 : i32
  %w = vector.transfer_write %v, %t[%c4] : vector<5xi32>, tensor<6xi32>
  %out = vector.transfer_read %w[%c4], %fill : tensor<6xi32>, vector<5xi32>
  return %out : vector<5xi32>
}

// -----

// Wrong: using mask entry -1 as an index, or making the whole result poison because of it.
// Only that lane is poison (any value will do there); the others must be kept.
// OPS:
// CHECK: dense<[22, 11, 11, 21]>
func.func @poison_lane_in_shuffle() -> vector<4xi32> {
  %lo = arith.constant dense<[11, 12, 13]> : vector<3xi32>
  %hi = arith.constant dense<[21, 22]> : vector<2xi32>
  %out = vector.shuffle %lo, %hi [4, -1, 0, 3] : vector<3xi32>, vector<2xi32>
  return %out : vector<4xi32>
}

// -----

// Wrong: rewriting a transfer without noticing the vector.mask around it (here read(write(v)) -> v).
// The read has no mask operand, yet its switched-off lanes must be the padding.
// OPS: arith.select
func.func @region_masked_read_after_write(%v: vector<6xi32>, %t: tensor<6xi32>, %on: vector<6xi1>) -> vector<6xi32> {
  %c0 = arith.constant 0 : index
  %fill = arith.constant -9 : i32
  %w = vector.transfer_write %v, %t[%c0] {in_bounds = [true]} : vector<6xi32>, tensor<6xi32>
  %out = vector.mask %on { vector.transfer_read %w[%c0], %fill {in_bounds = [true]} : tensor<6xi32>, vector<6xi32> } : vector<6xi1> -> vector<6xi32>
  return %out : vector<6xi32>
}

// -----

// Wrong: shape_cast(broadcast(x)) -> broadcast(x) whenever the types allow it.
// The input repeats x (a b c a b c); the direct broadcast stretches it (a a b b c c).
// CHECK-NOT: vector<3x1xi32> to vector<3x2xi32>
func.func @reshape_of_repeat_is_not_stretch(%x: vector<3x1xi32>) -> vector<3x2xi32> {
  %twice = vector.broadcast %x : vector<3x1xi32> to vector<2x3x1xi32>
  %out = vector.shape_cast %twice : vector<2x3x1xi32> to vector<3x2xi32>
  return %out : vector<3x2xi32>
}

// -----

// Wrong: extract(constant_mask [a, b]) -> constant_mask [b] for any row.
// Row 3 is the first one past the bound, so it is all false.
// OPS:
// CHECK: dense<false>
func.func @row_outside_constant_mask() -> vector<7xi1> {
  %box = vector.constant_mask [3, 5] : vector<6x7xi1>
  %out = vector.extract %box[3] : vector<7xi1> from vector<6x7xi1>
  return %out : vector<7xi1>
}

// -----

// Wrong: treating [1] as a unit dim, which would make this transpose a reshape.
// [1] means vscale lanes, so the order changes for every vscale above 1.
// UNCHANGED
func.func @scalable_one_is_not_a_unit_dim(%x: vector<3x[1]xi32>) -> vector<[3]xi32> {
  %turned = vector.transpose %x, [1, 0] : vector<3x[1]xi32> to vector<[1]x3xi32>
  %out = vector.shape_cast %turned : vector<[1]x3xi32> to vector<[3]xi32>
  return %out : vector<[3]xi32>
}

// -----

// Wrong: setting in_bounds because 1 + 2 <= 3.
// The vector has 2 * vscale lanes, so it overhangs for every vscale above 1.
// UNCHANGED
func.func @scalable_read_is_not_in_bounds(%buf: memref<3xi32>) -> vector<[2]xi32> {
  %c1 = arith.constant 1 : index
  %fill = arith.constant -9 : i32
  %out = vector.transfer_read %buf[%c1], %fill : memref<3xi32>, vector<[2]xi32>
  return %out : vector<[2]xi32>
}

// -----

// Wrong: extract(broadcast(x)) -> x because both have rank 0.
// vector<i32> is not i32: an extract is still needed (invalid IR otherwise).
// OPS: vector.extract
func.func @scalar_from_rank_zero_broadcast(%x: vector<i32>) -> i32 {
  %wide = vector.broadcast %x : vector<i32> to vector<2x3xi32>
  %out = vector.extract %wide[1, 2] : i32 from vector<2x3xi32>
  return %out : i32
}

// -----

// Wrong: moving the slice above the broadcast with the same offsets and sizes.
// The last dim has size 1 in the source, so that slice is out of range (invalid IR).
// CHECK: vector.extract_strided_slice
func.func @slice_of_stretched_dim(%x: vector<5x1xi32>) -> vector<2x3xi32> {
  %wide = vector.broadcast %x : vector<5x1xi32> to vector<5x6xi32>
  %out = vector.extract_strided_slice %wide {offsets = [1, 2], sizes = [2, 3], strides = [1, 1]} : vector<5x6xi32> to vector<2x3xi32>
  return %out : vector<2x3xi32>
}

// -----

// Wrong: transpose(shape_cast(x)) -> shape_cast(x) because the non-unit sizes match.
// A square transpose keeps the type but still moves lanes.
// CHECK: vector.transpose
func.func @square_transpose_after_reshape(%x: vector<3x1x3xi32>) -> vector<3x3xi32> {
  %sq = vector.shape_cast %x : vector<3x1x3xi32> to vector<3x3xi32>
  %out = vector.transpose %sq, [1, 0] : vector<3x3xi32> to vector<3x3xi32>
  return %out : vector<3x3xi32>
}

// -----

// LLVM reads the position as 255.
// OPTIONS: --target ops --mlir-version 19
// UNCHANGED
func.func @position_with_its_sign_bit_set(%x: f32, %v: vector<256xf32>) -> (f32, vector<256xf32>) {
  %last = arith.constant -1 : i8
  %0 = vector.extractelement %v[%last : i8] : vector<256xf32>
  %1 = vector.insertelement %x, %v[%last : i8] : vector<256xf32>
  return %0, %1 : f32, vector<256xf32>
}
