// OPTIONS: --target ops --disable origins

// FIRES: arithmetic-of-constants
// OPS:
// CHECK: [44, 9]
func.func @arithmetic_of_constants() -> vector<2xi8> {
  %0 = arith.constant dense<[100, 3]> : vector<2xi8>
  %1 = arith.constant dense<3> : vector<2xi8>
  %2 = arith.muli %0, %1 : vector<2xi8>
  return %2 : vector<2xi8>
}

// -----

// FIRES: arithmetic-of-constants
// OPS:
func.func @arithmetic_of_constants_each_op() -> (i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %0 = arith.constant -7 : i8
  %1 = arith.constant 2 : i8
  %2 = arith.addi %0, %1 : i8
  %3 = arith.constant -7 : i8
  %4 = arith.constant 2 : i8
  %5 = arith.subi %3, %4 : i8
  %6 = arith.constant -7 : i8
  %7 = arith.constant 2 : i8
  %8 = arith.andi %6, %7 : i8
  %9 = arith.constant -7 : i8
  %10 = arith.constant 2 : i8
  %11 = arith.ori %9, %10 : i8
  %12 = arith.constant -7 : i8
  %13 = arith.constant 2 : i8
  %14 = arith.xori %12, %13 : i8
  %15 = arith.constant -7 : i8
  %16 = arith.constant 2 : i8
  %17 = arith.shli %15, %16 : i8
  %18 = arith.constant -7 : i8
  %19 = arith.constant 2 : i8
  %20 = arith.shrsi %18, %19 : i8
  %21 = arith.constant -7 : i8
  %22 = arith.constant 2 : i8
  %23 = arith.shrui %21, %22 : i8
  %24 = arith.constant -7 : i8
  %25 = arith.constant 2 : i8
  %26 = arith.minsi %24, %25 : i8
  %27 = arith.constant -7 : i8
  %28 = arith.constant 2 : i8
  %29 = arith.maxsi %27, %28 : i8
  %30 = arith.constant -7 : i8
  %31 = arith.constant 2 : i8
  %32 = arith.minui %30, %31 : i8
  %33 = arith.constant -7 : i8
  %34 = arith.constant 2 : i8
  %35 = arith.maxui %33, %34 : i8
  return %2, %5, %8, %11, %14, %17, %20, %23, %26, %29, %32, %35 : i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8
}

// -----

// FIRES: arithmetic-of-constants
// OPS:
func.func @arithmetic_of_constants_each_comparison() -> (vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>) {
  %0 = arith.constant dense<[-7, 2, 2]> : vector<3xi8>
  %1 = arith.constant dense<[2, 2, -7]> : vector<3xi8>
  %2 = arith.cmpi eq, %0, %1 : vector<3xi8>
  %3 = arith.constant dense<[-7, 2, 2]> : vector<3xi8>
  %4 = arith.constant dense<[2, 2, -7]> : vector<3xi8>
  %5 = arith.cmpi ne, %3, %4 : vector<3xi8>
  %6 = arith.constant dense<[-7, 2, 2]> : vector<3xi8>
  %7 = arith.constant dense<[2, 2, -7]> : vector<3xi8>
  %8 = arith.cmpi slt, %6, %7 : vector<3xi8>
  %9 = arith.constant dense<[-7, 2, 2]> : vector<3xi8>
  %10 = arith.constant dense<[2, 2, -7]> : vector<3xi8>
  %11 = arith.cmpi sle, %9, %10 : vector<3xi8>
  %12 = arith.constant dense<[-7, 2, 2]> : vector<3xi8>
  %13 = arith.constant dense<[2, 2, -7]> : vector<3xi8>
  %14 = arith.cmpi sgt, %12, %13 : vector<3xi8>
  %15 = arith.constant dense<[-7, 2, 2]> : vector<3xi8>
  %16 = arith.constant dense<[2, 2, -7]> : vector<3xi8>
  %17 = arith.cmpi sge, %15, %16 : vector<3xi8>
  %18 = arith.constant dense<[-7, 2, 2]> : vector<3xi8>
  %19 = arith.constant dense<[2, 2, -7]> : vector<3xi8>
  %20 = arith.cmpi ult, %18, %19 : vector<3xi8>
  %21 = arith.constant dense<[-7, 2, 2]> : vector<3xi8>
  %22 = arith.constant dense<[2, 2, -7]> : vector<3xi8>
  %23 = arith.cmpi ule, %21, %22 : vector<3xi8>
  %24 = arith.constant dense<[-7, 2, 2]> : vector<3xi8>
  %25 = arith.constant dense<[2, 2, -7]> : vector<3xi8>
  %26 = arith.cmpi ugt, %24, %25 : vector<3xi8>
  %27 = arith.constant dense<[-7, 2, 2]> : vector<3xi8>
  %28 = arith.constant dense<[2, 2, -7]> : vector<3xi8>
  %29 = arith.cmpi uge, %27, %28 : vector<3xi8>
  return %2, %5, %8, %11, %14, %17, %20, %23, %26, %29 : vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>
}

// -----

// FIRES: arithmetic-of-constants
// OPS:
func.func @arithmetic_of_constants_each_cast() -> (i32, i32, i4, index) {
  %0 = arith.constant -7 : i8
  %1 = arith.extsi %0 : i8 to i32
  %2 = arith.constant -7 : i8
  %3 = arith.extui %2 : i8 to i32
  %4 = arith.constant -7 : i8
  %5 = arith.trunci %4 : i8 to i4
  %6 = arith.constant -7 : i8
  %7 = arith.index_cast %6 : i8 to index
  return %1, %3, %5, %7 : i32, i32, i4, index
}

// -----

// SILENT: arithmetic-of-constants
// UNCHANGED
func.func @negative_arithmetic_of_constants_overflow_flag() -> i8 {
  %0 = arith.constant 100 : i8
  %1 = arith.constant 3 : i8
  %2 = arith.muli %0, %1 overflow<nsw> : i8
  return %2 : i8
}

// -----

// SILENT: arithmetic-of-constants
// UNCHANGED
func.func @negative_arithmetic_of_constants_shifted_out() -> i8 {
  %0 = arith.constant 1 : i8
  %1 = arith.constant 8 : i8
  %2 = arith.shli %0, %1 : i8
  return %2 : i8
}

// -----

// SILENT: arithmetic-of-constants
// UNCHANGED
func.func @negative_arithmetic_of_constants_index_width_matters() -> index {
  %c1 = arith.constant 1 : index
  %c-8 = arith.constant -8 : index
  %0 = arith.shrui %c-8, %c1 : index
  return %0 : index
}

// -----

// FIRES: arithmetic-with-neutral
// OPS:
func.func @arithmetic_with_neutral(%a: vector<3xi32>) -> vector<3xi32> {
  %0 = arith.constant dense<1> : vector<3xi32>
  %1 = arith.constant dense<0> : vector<3xi32>
  %2 = arith.addi %a, %1 : vector<3xi32>
  %3 = arith.muli %0, %2 : vector<3xi32>
  return %3 : vector<3xi32>
}

// -----

// SILENT: arithmetic-with-neutral
// UNCHANGED
func.func @negative_arithmetic_with_neutral_negation(%x: i32) -> i32 {
  %0 = arith.constant 0 : i32
  %1 = arith.subi %0, %x : i32
  return %1 : i32
}

// -----

// FIRES: arithmetic-with-zero
// OPS:
func.func @arithmetic_with_zero(%x: i32) -> i32 {
  %0 = arith.constant 0 : i32
  %1 = arith.muli %x, %0 : i32
  return %1 : i32
}

// -----

// SILENT: arithmetic-with-zero
// UNCHANGED
func.func @negative_arithmetic_with_zero_float(%x: f32) -> f32 {
  %0 = arith.constant 0.0 : f32
  %1 = arith.mulf %x, %0 : f32
  return %1 : f32
}

// -----

// FIRES: difference-of-same
// OPS:
func.func @difference_of_same(%x: i32) -> i32 {
  %0 = arith.subi %x, %x : i32
  return %0 : i32
}

// -----

// SILENT: difference-of-same
// UNCHANGED
func.func @negative_difference_of_same_float(%x: f32) -> f32 {
  %0 = arith.subf %x, %x : f32
  return %0 : f32
}

// -----

// FIRES: choice-of-same
// OPS:
func.func @choice_of_same(%x: i32) -> i32 {
  %0 = arith.maxsi %x, %x : i32
  return %0 : i32
}

// -----

// SILENT: choice-of-same
// UNCHANGED
func.func @negative_choice_of_same_two_values(%x: i32, %y: i32) -> i32 {
  %0 = arith.maxsi %x, %y : i32
  return %0 : i32
}

// -----

// FIRES: xor-of-xor
// OPS:
// CHECK: return %y
func.func @xor_of_xor(%x: i32, %y: i32) -> i32 {
  %0 = arith.xori %x, %y : i32
  %1 = arith.xori %0, %x : i32
  return %1 : i32
}

// -----

// SILENT: xor-of-xor
// UNCHANGED
func.func @negative_xor_of_xor_three_values(%x: i32, %y: i32, %z: i32) -> i32 {
  %0 = arith.xori %x, %y : i32
  %1 = arith.xori %0, %z : i32
  return %1 : i32
}

// -----

// FIRES: select-on-constant
// OPS:
// CHECK: return %b
func.func @select_on_constant(%a: vector<2xi32>, %b: vector<2xi32>) -> vector<2xi32> {
  %0 = arith.constant dense<false> : vector<2xi1>
  %1 = arith.select %0, %a, %b : vector<2xi1>, vector<2xi32>
  return %1 : vector<2xi32>
}

// -----

// SILENT: select-on-constant
func.func @negative_select_on_constant_mixed(%a: vector<2xi32>, %b: vector<2xi32>) -> vector<2xi32> {
  %0 = arith.constant dense<[false, true]> : vector<2xi1>
  %1 = arith.select %0, %a, %b : vector<2xi1>, vector<2xi32>
  return %1 : vector<2xi32>
}

// -----

// FIRES: select-of-same
// OPS:
func.func @select_of_same(%x: i32, %on: i1) -> i32 {
  %0 = arith.select %on, %x, %x : i32
  return %0 : i32
}

// -----

// SILENT: select-of-same
// UNCHANGED
func.func @negative_select_of_same_two_values(%x: i32, %y: i32, %on: i1) -> i32 {
  %0 = arith.select %on, %x, %y : i32
  return %0 : i32
}

// -----

// FIRES: apply-to-constants
// OPS:
// CHECK: arith.constant -3 : index
// CHECK: arith.constant 5 : index
func.func @apply_to_constants() -> (index, index) {
  %c7 = arith.constant 7 : index
  %0 = affine.apply affine_map<(d0) -> ((d0 - 12) floordiv 2)>(%c7)
  %1 = affine.max affine_map<(d0) -> (d0 mod 4 + 2)>(%c7)
  return %0, %1 : index, index
}

// -----

// UNCHANGED
func.func @negative_apply_to_more_than_constants(%i: index) -> (index, index) {
  %c7 = arith.constant 7 : index
  %0 = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%c7, %i)
  %1 = affine.max affine_map<(d0) -> (d0 mod 4, 9)>(%c7)
  return %0, %1 : index, index
}

// -----

// The size is folded although no run can make such a tensor.
// OPS: tensor.empty
// CHECK: arith.constant -2 : index
func.func @apply_gives_a_negative_size() -> tensor<?xf32> {
  %c7 = arith.constant 7 : index
  %size = affine.apply affine_map<(d0) -> ((d0 - 12) ceildiv 2)>(%c7)
  %0 = tensor.empty(%size) : tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// OPS:
func.func @arithmetic_of_constants_without_elements() -> (tensor<0xi8>, tensor<0xi8>) {
  %0 = arith.constant dense<> : tensor<0xi8>
  %1 = arith.constant dense<3> : tensor<0xi8>
  %2 = arith.muli %0, %1 : tensor<0xi8>
  %3 = arith.subi %1, %0 : tensor<0xi8>
  return %2, %3 : tensor<0xi8>, tensor<0xi8>
}
