// OPTIONS: --target ops --disable origins

// FIRES: move-splat-constant
// OPS:
// CHECK: dense<7> : vector<[3]x2xi32>
func.func @move_splat_constant() -> vector<[3]x2xi32> {
  %0 = arith.constant dense<7> : vector<[3]xi32>
  %1 = vector.broadcast %0 : vector<[3]xi32> to vector<2x[3]xi32>
  %2 = vector.transpose %1, [1, 0] : vector<2x[3]xi32> to vector<[3]x2xi32>
  return %2 : vector<[3]x2xi32>
}

// -----

// SILENT: move-splat-constant
// UNCHANGED
func.func @negative_move_splat_constant_two_values() -> vector<[3]x2xi32> {
  %0 = arith.constant dense<[7, 8]> : vector<2xi32>
  %1 = vector.broadcast %0 : vector<2xi32> to vector<[3]x2xi32>
  return %1 : vector<[3]x2xi32>
}

// -----

// FIRES: dynamic-extract-of-splat-constant
// OPS:
func.func @dynamic_extract_of_splat_constant(%i: index) -> i32 {
  %0 = arith.constant dense<7> : vector<3xi32>
  %1 = vector.extract %0[%i] : i32 from vector<3xi32>
  return %1 : i32
}

// -----

// SILENT: dynamic-extract-of-splat-constant
// UNCHANGED
func.func @negative_dynamic_extract_of_splat_constant_two_values(%i: index) -> i32 {
  %0 = arith.constant dense<[7, 8, 7]> : vector<3xi32>
  %1 = vector.extract %0[%i] : i32 from vector<3xi32>
  return %1 : i32
}

// -----

// FIRES: move-constant
// OPS:
// CHECK: [[1, 4], [2, 5], [3, 6]]
func.func @move_constant() -> vector<3x2xi32> {
  %0 = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %1 = vector.transpose %0, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  return %1 : vector<3x2xi32>
}

// -----

// FIRES: move-constant
// OPS:
// CHECK: [1, 8, 9, 4]
func.func @move_constant_inserted() -> vector<4xi32> {
  %0 = arith.constant dense<[8, 9]> : vector<2xi32>
  %1 = arith.constant dense<[1, 2, 3, 4]> : vector<4xi32>
  %2 = vector.insert_strided_slice %0, %1 {offsets = [1], strides = [1]} : vector<2xi32> into vector<4xi32>
  return %2 : vector<4xi32>
}

// -----

// FIRES: move-constant
// OPS:
// CHECK: 67305985
func.func @move_constant_bits() -> vector<1xi32> {
  %0 = arith.constant dense<[1, 2, 3, 4]> : vector<4xi8>
  %1 = vector.bitcast %0 : vector<4xi8> to vector<1xi32>
  return %1 : vector<1xi32>
}

// -----

// SILENT: move-constant
// UNCHANGED
func.func @negative_move_constant_dynamic(%i: index) -> vector<3xi32> {
  %0 = arith.constant 8 : i32
  %1 = arith.constant dense<[1, 2, 3]> : vector<3xi32>
  %2 = vector.insert %0, %1[%i] : i32 into vector<3xi32>
  return %2 : vector<3xi32>
}

// -----

// FIRES: from-elements-of-constants
// OPS:
func.func @from_elements_of_constants() -> vector<2xf32> {
  %0 = arith.constant 0.0 : f32
  %1 = arith.constant -0.0 : f32
  %2 = vector.from_elements %0, %1 : vector<2xf32>
  return %2 : vector<2xf32>
}

// -----

// SILENT: from-elements-of-constants
func.func @negative_from_elements_of_constants_one_unknown(%x: i32) -> vector<2xi32> {
  %0 = arith.constant 1 : i32
  %1 = vector.from_elements %0, %x : vector<2xi32>
  return %1 : vector<2xi32>
}

// -----

// FIRES: partial-shuffle-of-constants
// OPS:
func.func @partial_shuffle_of_constants() -> vector<3xi32> {
  %0 = arith.constant dense<[1, 2]> : vector<2xi32>
  %1 = arith.constant dense<[3, 4]> : vector<2xi32>
  %2 = vector.shuffle %0, %1 [3, -1, 0] : vector<2xi32>, vector<2xi32>
  return %2 : vector<3xi32>
}

// -----

// SILENT: partial-shuffle-of-constants
// UNCHANGED
func.func @negative_partial_shuffle_of_constants_one_unknown(%a: vector<2xi32>) -> vector<3xi32> {
  %0 = arith.constant dense<[1, 2]> : vector<2xi32>
  %1 = vector.shuffle %0, %a [3, -1, 0] : vector<2xi32>, vector<2xi32>
  return %1 : vector<3xi32>
}

// -----

// FIRES: move-poison
// OPS:
// CHECK: ub.poison : vector<3x2xi32>
func.func @move_poison() -> vector<3x2xi32> {
  %0 = ub.poison : vector<6xi32>
  %1 = vector.shape_cast %0 : vector<6xi32> to vector<2x3xi32>
  %2 = vector.transpose %1, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  return %2 : vector<3x2xi32>
}

// -----

// SILENT: move-poison
func.func @negative_move_poison_one_operand(%a: vector<2xi32>) -> vector<2xi32> {
  %0 = ub.poison : vector<2xi32>
  %1 = vector.shuffle %0, %a [0, 3] : vector<2xi32>, vector<2xi32>
  return %1 : vector<2xi32>
}

// -----

// FIRES: poison-position
// OPS:
// CHECK: ub.poison
func.func @poison_position(%x: i32, %a: vector<2x3xi32>) -> vector<2x3xi32> {
  %0 = vector.insert %x, %a[1, -1] : i32 into vector<2x3xi32>
  return %0 : vector<2x3xi32>
}

// -----

// FIRES: poison-position
// OPS:
// CHECK: ub.poison
func.func @poison_position_extract(%a: vector<2x3xi32>, %i: index) -> i32 {
  %0 = vector.extract %a[%i, -1] : i32 from vector<2x3xi32>
  return %0 : i32
}

// -----

// SILENT: poison-position
// UNCHANGED
func.func @negative_poison_position_first(%x: i32, %a: vector<2x3xi32>) -> vector<2x3xi32> {
  %0 = vector.insert %x, %a[1, 0] : i32 into vector<2x3xi32>
  return %0 : vector<2x3xi32>
}

// -----

// FIRES: step-as-constant
// OPS:
// CHECK: arith.constant 2
func.func @step_as_constant() -> index {
  %0 = vector.step : vector<4xindex>
  %1 = vector.extract %0[2] : index from vector<4xindex>
  return %1 : index
}

// -----

// SILENT: step-as-constant
// UNCHANGED
func.func @negative_step_as_constant_scalable() -> index {
  %0 = vector.step : vector<[4]xindex>
  %1 = vector.extract %0[2] : index from vector<[4]xindex>
  return %1 : index
}

// -----

// FIRES: compare-step
// OPS:
// CHECK: dense<true>
func.func @compare_step() -> vector<2000xi1> {
  %0 = vector.step : vector<2000xindex>
  %1 = arith.constant dense<2000> : vector<2000xindex>
  %2 = arith.cmpi ult, %0, %1 : vector<2000xindex>
  return %2 : vector<2000xi1>
}

// -----

// FIRES: compare-step
// OPS:
// CHECK: dense<false>
func.func @compare_step_mirrored() -> vector<2000xi1> {
  %0 = arith.constant dense<1999> : vector<2000xindex>
  %1 = vector.step : vector<2000xindex>
  %2 = arith.cmpi ult, %0, %1 : vector<2000xindex>
  return %2 : vector<2000xi1>
}

// -----

// SILENT: compare-step
// UNCHANGED
func.func @negative_compare_step_last_lane() -> vector<2000xi1> {
  %0 = vector.step : vector<2000xindex>
  %1 = arith.constant dense<1999> : vector<2000xindex>
  %2 = arith.cmpi ult, %0, %1 : vector<2000xindex>
  return %2 : vector<2000xi1>
}

// -----

// SILENT: compare-step
// UNCHANGED
func.func @negative_compare_step_scalable() -> vector<[4]xi1> {
  %0 = vector.step : vector<[4]xindex>
  %1 = arith.constant dense<4> : vector<[4]xindex>
  %2 = arith.cmpi ult, %0, %1 : vector<[4]xindex>
  return %2 : vector<[4]xi1>
}
