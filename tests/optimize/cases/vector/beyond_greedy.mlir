// OPTIONS: --target ops

// Nibbles are packed to bytes, reshaped and unpacked: the two bitcasts cancel and one reshape is left.
// OPS: vector.shape_cast
func.func @bitcasts_cancel_across_reshape(%q: vector<6x4xi4>) -> vector<2x12xi4> {
  %bytes = vector.bitcast %q : vector<6x4xi4> to vector<6x2xi8>
  %moved = vector.shape_cast %bytes : vector<6x2xi8> to vector<2x6xi8>
  %out = vector.bitcast %moved : vector<2x6xi8> to vector<2x12xi4>
  return %out : vector<2x12xi4>
}

// -----

// Taking two vectors apart and rebuilding from their lanes is one shuffle.
// OPS: vector.shuffle
func.func @element_lists_are_one_shuffle(%a: vector<3xi32>, %b: vector<3xi32>) -> vector<5xi32> {
  %p:3 = vector.to_elements %a : vector<3xi32>
  %q:3 = vector.to_elements %b : vector<3xi32>
  %out = vector.from_elements %q#2, %p#0, %p#2, %q#0, %p#0 : vector<5xi32>
  return %out : vector<5xi32>
}

// -----

// Splitting into even and odd lanes and zipping them again is the identity.
// OPS:
func.func @interleave_undoes_deinterleave(%v: vector<3x10xi8>) -> vector<3x10xi8> {
  %even, %odd = vector.deinterleave %v : vector<3x10xi8> -> vector<3x5xi8>
  %out = vector.interleave %even, %odd : vector<3x5xi8> -> vector<3x10xi8>
  return %out : vector<3x10xi8>
}

// -----

// Reading back under the mask that was used to write needs no tensor: select between the value and the padding.
// OPS: arith.select
func.func @masked_write_then_same_masked_read(%v: vector<6xi32>, %scratch: tensor<9xi32>, %on: vector<6xi1>) -> vector<6xi32> {
  %c2 = arith.constant 2 : index
  %fill = arith.constant -7 : i32
  %t = vector.transfer_write %v, %scratch[%c2], %on {in_bounds = [true]} : vector<6xi32>, tensor<9xi32>
  %out = vector.transfer_read %t[%c2], %fill, %on {in_bounds = [true]} : tensor<9xi32>, vector<6xi32>
  return %out : vector<6xi32>
}

// -----

// Three whole-row inserts fill a vector. Turning the chain into from_elements would take every row apart.
// CHECK-NOT: _elements
// CHECK-NOT: ub.poison
func.func @row_inserts_must_not_be_scalarized(%r0: vector<8xi32>, %r1: vector<8xi32>, %r2: vector<8xi32>) -> vector<3x8xi32> {
  %init = ub.poison : vector<3x8xi32>
  %s0 = vector.insert %r0, %init[0] : vector<8xi32> into vector<3x8xi32>
  %s1 = vector.insert %r1, %s0[1] : vector<8xi32> into vector<3x8xi32>
  %out = vector.insert %r2, %s1[2] : vector<8xi32> into vector<3x8xi32>
  return %out : vector<3x8xi32>
}

// -----

// A row inside the set region of a constant mask is a smaller constant mask.
// OPS:
// CHECK: constant_mask [5]
func.func @row_inside_constant_mask() -> vector<7xi1> {
  %box = vector.constant_mask [3, 5] : vector<6x7xi1>
  %out = vector.extract %box[1] : vector<7xi1> from vector<6x7xi1>
  return %out : vector<7xi1>
}

// -----

// One row of a transposed, repeated iota holds a single known number.
// OPS:
// CHECK: dense<3>
func.func @row_of_transposed_step_broadcast() -> vector<6xindex> {
  %iota = vector.step : vector<5xindex>
  %rep = vector.broadcast %iota : vector<5xindex> to vector<6x5xindex>
  %turned = vector.transpose %rep, [1, 0] : vector<6x5xindex> to vector<5x6xindex>
  %out = vector.extract %turned[3] : vector<6xindex> from vector<5x6xindex>
  return %out : vector<6xindex>
}

// -----

// Both operands are transposed and the result is transposed back; the subtraction does not care about layout.
// OPS: arith.subi
func.func @transposes_cancel_across_elementwise(%a: vector<3x5xi32>, %b: vector<3x5xi32>) -> vector<3x5xi32> {
  %ta = vector.transpose %a, [1, 0] : vector<3x5xi32> to vector<5x3xi32>
  %tb = vector.transpose %b, [1, 0] : vector<3x5xi32> to vector<5x3xi32>
  %diff = arith.subi %ta, %tb : vector<5x3xi32>
  %out = vector.transpose %diff, [1, 0] : vector<5x3xi32> to vector<3x5xi32>
  return %out : vector<3x5xi32>
}

// -----

// A tile goes through a tensor only to be read back with its dims swapped: that is a register transpose.
// OPS: vector.transpose
func.func @transposing_read_of_fresh_write(%v: vector<2x5xi32>, %scratch: tensor<2x5xi32>) -> vector<5x2xi32> {
  %c0 = arith.constant 0 : index
  %fill = arith.constant 0 : i32
  %t = vector.transfer_write %v, %scratch[%c0, %c0] {in_bounds = [true, true]} : vector<2x5xi32>, tensor<2x5xi32>
  %out = vector.transfer_read %t[%c0, %c0], %fill {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<2x5xi32>, vector<5x2xi32>
  return %out : vector<5x2xi32>
}

// -----

// The extracted piece has one lane and that lane was just overwritten, so the big vector is not needed.
// OPS: vector.broadcast
func.func @unit_row_of_scalar_insert(%acc: vector<5x1x1xi64>, %s: i64) -> vector<1x1xi64> {
  %set = vector.insert %s, %acc[2, 0, 0] : i64 into vector<5x1x1xi64>
  %out = vector.extract %set[2] : vector<1x1xi64> from vector<5x1x1xi64>
  return %out : vector<1x1xi64>
}

// -----

// OPTIONS: --target cpu

// Transposing a repeated row moves every lane, which only a cost model sees.
// CHECK-NOT: vector.transpose
func.func @transpose_of_repeated_row(%row: vector<3xi16>) -> vector<3x10xi16> {
  %rep = vector.broadcast %row : vector<3xi16> to vector<10x3xi16>
  %out = vector.transpose %rep, [1, 0] : vector<10x3xi16> to vector<3x10xi16>
  return %out : vector<3x10xi16>
}
