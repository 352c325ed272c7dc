// OPTIONS: --target ops --disable origins

// FIRES: shuffle-in-order
// OPS:
// CHECK: return %b
func.func @shuffle_in_order(%a: vector<2xi32>, %b: vector<3xi32>) -> vector<3xi32> {
  %0 = vector.shuffle %a, %b [2, 3, 4] : vector<2xi32>, vector<3xi32>
  return %0 : vector<3xi32>
}

// -----

// FIRES: shuffle-in-order
func.func @shuffle_in_order_rank_zero(%a: vector<i32>, %b: vector<i32>) -> vector<1xi32> {
  %0 = vector.shuffle %a, %b [1] : vector<i32>, vector<i32>
  return %0 : vector<1xi32>
}

// -----

// SILENT: shuffle-in-order
func.func @negative_shuffle_in_order_too_short(%a: vector<2xi32>, %b: vector<3xi32>) -> vector<2xi32> {
  %0 = vector.shuffle %a, %b [2, 3] : vector<2xi32>, vector<3xi32>
  return %0 : vector<2xi32>
}

// -----

// FIRES: shuffle-as-interleave
// OPS:
func.func @shuffle_as_interleave(%a: vector<2xi32>, %b: vector<2xi32>) -> (vector<2xi32>, vector<2xi32>) {
  %0 = vector.shuffle %a, %b [0, 2, 1, 3] : vector<2xi32>, vector<2xi32>
  %1:2 = vector.deinterleave %0 : vector<4xi32> -> vector<2xi32>
  return %1#0, %1#1 : vector<2xi32>, vector<2xi32>
}

// -----

// SILENT: shuffle-as-interleave
// UNCHANGED
func.func @negative_shuffle_as_interleave_last_two_swapped(%a: vector<2xi32>, %b: vector<2xi32>) -> vector<4xi32> {
  %0 = vector.shuffle %a, %b [0, 2, 3, 1] : vector<2xi32>, vector<2xi32>
  return %0 : vector<4xi32>
}

// -----

// FIRES: shuffle-of-nothing
// OPS:
// CHECK: ub.poison
func.func @shuffle_of_nothing(%a: vector<2xi32>, %b: vector<2xi32>) -> vector<2xi32> {
  %0 = vector.shuffle %a, %b [-1, -1] : vector<2xi32>, vector<2xi32>
  return %0 : vector<2xi32>
}

// -----

// SILENT: shuffle-of-nothing
func.func @negative_shuffle_of_nothing_one_lane(%a: vector<2xi32>, %b: vector<2xi32>) -> vector<2xi32> {
  %0 = vector.shuffle %a, %b [-1, 0] : vector<2xi32>, vector<2xi32>
  return %0 : vector<2xi32>
}

// -----

// FIRES: shuffle-of-poison
// OPS:
func.func @shuffle_of_poison() -> vector<3xi32> {
  %0 = ub.poison : vector<2xi32>
  %1 = arith.constant dense<[5, 6]> : vector<2xi32>
  %2 = vector.shuffle %0, %1 [3, 0, 2] : vector<2xi32>, vector<2xi32>
  return %2 : vector<3xi32>
}

// -----

// FIRES: shuffle-of-poison
// OPS:
func.func @shuffle_of_poison_second() -> vector<3xi32> {
  %0 = arith.constant dense<[5, 6]> : vector<2xi32>
  %1 = ub.poison : vector<2xi32>
  %2 = vector.shuffle %0, %1 [3, 0, 2] : vector<2xi32>, vector<2xi32>
  return %2 : vector<3xi32>
}

// -----

// SILENT: shuffle-of-poison
// UNCHANGED
func.func @negative_shuffle_of_poison_no_poison(%a: vector<2xi32>) -> vector<3xi32> {
  %0 = arith.constant dense<[5, 6]> : vector<2xi32>
  %1 = vector.shuffle %a, %0 [3, 0, 2] : vector<2xi32>, vector<2xi32>
  return %1 : vector<3xi32>
}

// -----

// FIRES: shuffle-of-one-operand
// OPS: vector.shuffle
// CHECK: [2, -1, 0]
func.func @shuffle_of_one_operand(%a: vector<2xi32>, %b: vector<2xi32>, %c: vector<3xi32>) -> vector<3xi32> {
  %0 = arith.addi %a, %b : vector<2xi32>
  %1 = vector.shuffle %0, %c [4, -1, 2] : vector<2xi32>, vector<3xi32>
  return %1 : vector<3xi32>
}

// -----

// SILENT: shuffle-of-one-operand
// UNCHANGED
func.func @negative_shuffle_of_one_operand_both_used(%a: vector<2xi32>, %b: vector<3xi32>) -> vector<3xi32> {
  %0 = vector.shuffle %a, %b [4, 1, 2] : vector<2xi32>, vector<3xi32>
  return %0 : vector<3xi32>
}

// -----

// FIRES: shuffle-of-shuffle
// OPS: vector.shuffle
func.func @shuffle_of_shuffle(%a: vector<2xi32>, %b: vector<3xi32>) -> vector<3xi32> {
  %0 = vector.shuffle %a, %b [4, 0, 2] : vector<2xi32>, vector<3xi32>
  %1 = vector.shuffle %0, %b [1, 4, 0] : vector<3xi32>, vector<3xi32>
  return %1 : vector<3xi32>
}

// -----

// SILENT: shuffle-of-shuffle
// UNCHANGED
func.func @negative_shuffle_of_shuffle_three_sources(%a: vector<2xi32>, %b: vector<3xi32>, %c: vector<3xi32>) -> vector<3xi32> {
  %0 = vector.shuffle %a, %b [4, 0, 2] : vector<2xi32>, vector<3xi32>
  %1 = vector.shuffle %0, %c [1, 4, 0] : vector<3xi32>, vector<3xi32>
  return %1 : vector<3xi32>
}

// -----

// FIRES: interleave-of-deinterleave
// OPS:
func.func @interleave_of_deinterleave(%a: vector<3x4xi32>) -> vector<3x4xi32> {
  %0:2 = vector.deinterleave %a : vector<3x4xi32> -> vector<3x2xi32>
  %1 = vector.interleave %0#0, %0#1 : vector<3x2xi32> -> vector<3x4xi32>
  return %1 : vector<3x4xi32>
}

// -----

// SILENT: interleave-of-deinterleave
// UNCHANGED
func.func @negative_interleave_of_deinterleave_swapped(%a: vector<3x4xi32>) -> vector<3x4xi32> {
  %0:2 = vector.deinterleave %a : vector<3x4xi32> -> vector<3x2xi32>
  %1 = vector.interleave %0#1, %0#0 : vector<3x2xi32> -> vector<3x4xi32>
  return %1 : vector<3x4xi32>
}

// -----

// FIRES: deinterleave-of-interleave
// OPS:
// CHECK: return %b, %a
func.func @deinterleave_of_interleave(%a: vector<2x3xi32>, %b: vector<2x3xi32>) -> (vector<2x3xi32>, vector<2x3xi32>) {
  %0 = vector.interleave %a, %b : vector<2x3xi32> -> vector<2x6xi32>
  %1:2 = vector.deinterleave %0 : vector<2x6xi32> -> vector<2x3xi32>
  return %1#1, %1#0 : vector<2x3xi32>, vector<2x3xi32>
}

// -----

// SILENT: deinterleave-of-interleave
func.func @negative_deinterleave_of_interleave_rank_zero(%a: vector<i32>, %b: vector<i32>) -> (vector<1xi32>, vector<1xi32>) {
  %0 = vector.interleave %a, %b : vector<i32> -> vector<2xi32>
  %1:2 = vector.deinterleave %0 : vector<2xi32> -> vector<1xi32>
  return %1#0, %1#1 : vector<1xi32>, vector<1xi32>
}
