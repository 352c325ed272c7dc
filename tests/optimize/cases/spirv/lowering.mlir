// OPTIONS: --target spirv-lowered
// FIRES: lower-shuffle
// OPS: spirv.VectorShuffle
func.func @shuffle(%a: vector<4xf32>, %b: vector<2xf32>) -> vector<3xf32> {
  %x = vector.shuffle %a, %b [5, 0, 2] : vector<4xf32>, vector<2xf32>
  return %x : vector<3xf32>
}

// -----

// FIRES: lower-broadcast conversion-of-conversion
// OPS: spirv.CompositeConstruct
func.func @appended_lane(%a: vector<3xf32>, %b: f32) -> vector<4xf32> {
  %one = vector.broadcast %b : f32 to vector<1xf32>
  %x = vector.shuffle %a, %one [0, 1, 2, 3] : vector<3xf32>, vector<1xf32>
  return %x : vector<4xf32>
}

// -----

// OPS: spirv.CompositeConstruct
// CHECK: %b, %b, %b
func.func @splat(%b: f32) -> vector<3xf32> {
  %x = vector.broadcast %b : f32 to vector<3xf32>
  return %x : vector<3xf32>
}

// -----

// FIRES: lower-from-elements
// OPS: spirv.CompositeConstruct
func.func @elements(%a: f32, %b: f32) -> vector<3xf32> {
  %x = vector.from_elements %a, %b, %a : vector<3xf32>
  return %x : vector<3xf32>
}

// -----

// FIRES: lower-extract lower-insert
// OPS: spirv.CompositeExtract arith.mulf spirv.CompositeInsert
func.func @lanes(%a: vector<4xf32>, %b: vector<4xf32>, %c: f32) -> vector<4xf32> {
  %x = vector.extract %a[2] : f32 from vector<4xf32>
  %y = arith.mulf %x, %c : f32
  %z = vector.insert %y, %b[1] : f32 into vector<4xf32>
  return %z : vector<4xf32>
}

// -----

// FIRES: lower-to-elements
// OPS: spirv.CompositeExtract spirv.CompositeExtract arith.divf
func.func @all_lanes(%a: vector<2xf32>) -> f32 {
  %x:2 = vector.to_elements %a : vector<2xf32>
  %y = arith.divf %x#1, %x#0 : f32
  return %y : f32
}

// -----

// FIRES: lower-dynamic-extract lower-dynamic-insert
// CHECK: BitwiseAnd
// CHECK: VectorExtractDynamic
// CHECK: GL.UMin
// CHECK: VectorInsertDynamic
func.func @dynamic_lanes(%a: vector<4xf32>, %b: vector<3xf32>, %i: index) -> vector<3xf32> {
  %x = vector.extract %a[%i] : f32 from vector<4xf32>
  %y = vector.insert %x, %b[%i] : f32 into vector<3xf32>
  return %y : vector<3xf32>
}

// -----

// FIRES: lower-extract-slice lower-insert-slice
// OPS: spirv.VectorShuffle
func.func @slices(%a: vector<4xf32>, %b: vector<4xf32>) -> vector<4xf32> {
  %x = vector.extract_strided_slice %a {offsets = [2], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  %y = vector.insert_strided_slice %x, %b {offsets = [1], strides = [1]} : vector<2xf32> into vector<4xf32>
  return %y : vector<4xf32>
}

// -----

// FIRES: lower-interleave lower-deinterleave
// CHECK-NOT: vector.
func.func @interleaving(%a: vector<4xf32>) -> vector<4xf32> {
  %even, %odd = vector.deinterleave %a : vector<4xf32> -> vector<2xf32>
  %x = arith.subf %even, %odd : vector<2xf32>
  %y = vector.interleave %x, %even : vector<2xf32> -> vector<4xf32>
  return %y : vector<4xf32>
}

// -----

// FIRES: lower-bitcast
// OPS: spirv.Bitcast
func.func @bits(%a: vector<2xf32>) -> vector<2xi32> {
  %x = vector.bitcast %a : vector<2xf32> to vector<2xi32>
  return %x : vector<2xi32>
}

// -----

// FIRES: lower-one-lane-elementwise lower-shape-cast conversion-of-constant
// CHECK: arith.addf
// CHECK: : f32
// CHECK-NOT: vector.
func.func @one_lane_is_a_scalar(%a: vector<1xf32>) -> vector<f32> {
  %two = arith.constant dense<2.0> : vector<1xf32>
  %x = arith.addf %a, %two : vector<1xf32>
  %y = vector.shape_cast %x : vector<1xf32> to vector<f32>
  return %y : vector<f32>
}

// -----

// FIRES: lower-step
// CHECK-NOT: vector.step
func.func @step(%a: vector<3xindex>) -> vector<3xindex> {
  %x = vector.step : vector<3xindex>
  %y = arith.addi %x, %a : vector<3xindex>
  return %y : vector<3xindex>
}

// -----

// FIRES: lower-fma
// OPS: spirv.GL.Fma
func.func @fma(%a: vector<4xf32>, %b: vector<4xf32>, %c: vector<4xf32>) -> vector<4xf32> {
  %x = vector.fma %a, %b, %c : vector<4xf32>
  return %x : vector<4xf32>
}

// -----

// CHECK: spirv.CL.fma
// CHECK: spirv.CL.fmin
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel, Addresses, Vector16], []>, #spirv.resource_limits<>>} {
func.func @kernel(%a: vector<8xf32>, %b: vector<8xf32>, %c: vector<8xf32>) -> f32 {
  %x = vector.fma %a, %b, %c : vector<8xf32>
  %y = vector.reduction <minnumf>, %x : vector<8xf32> into f32
  return %y : f32
}
}

// -----

// FIRES: lower-reduction
// SILENT: lower-sum-to-dot
// CHECK: spirv.FAdd %acc
func.func @accumulator_comes_first(%a: vector<2xf32>, %acc: f32) -> f32 {
  %x = vector.reduction <add>, %a, %acc : vector<2xf32> into f32
  return %x : f32
}

// -----

// CHECK: spirv.Constant 0.0
// CHECK-NOT: Dot
func.func @sum_starts_from_zero(%a: vector<2xf32>) -> f32 {
  %x = vector.reduction <add>, %a : vector<2xf32> into f32
  return %x : f32
}

// -----

// OPS: spirv.CompositeExtract spirv.CompositeExtract spirv.FMul spirv.CompositeExtract spirv.FMul
func.func @product(%a: vector<3xf32>) -> f32 {
  %x = vector.reduction <mul>, %a : vector<3xf32> into f32
  return %x : f32
}

// -----

// CHECK-NOT: vector.
func.func @integer_maximum(%a: vector<2xi32>) -> i32 {
  %x = vector.reduction <maxui>, %a : vector<2xi32> into i32
  return %x : i32
}

// -----

// FIRES: lower-sum-to-dot
// OPS: spirv.Dot spirv.FAdd
func.func @dot(%a: vector<4xf32>, %b: vector<4xf32>, %acc: f32) -> f32 {
  %x = arith.mulf %a, %b fastmath<reassoc> : vector<4xf32>
  %y = vector.reduction <add>, %x, %acc fastmath<reassoc> : vector<4xf32> into f32
  return %y : f32
}

// -----

// OPS: arith.mulf spirv.Dot
func.func @negative_product_must_be_rounded(%a: vector<4xf32>, %b: vector<4xf32>) -> f32 {
  %x = arith.mulf %a, %b : vector<4xf32>
  %y = vector.reduction <add>, %x fastmath<reassoc> : vector<4xf32> into f32
  return %y : f32
}

// -----

// CHECK: spirv.GL.FMin
func.func @minimum_without_nan(%a: vector<2xf32>) -> f32 {
  %x = vector.reduction <minnumf>, %a fastmath<nnan> : vector<2xf32> into f32
  return %x : f32
}

// -----

// CHECK: spirv.GL.FMax
func.func @maximum_of_plain_numbers(%a: vector<2xf32>) -> f32 {
  %x = vector.reduction <maximumf>, %a fastmath<nnan,nsz> : vector<2xf32> into f32
  return %x : f32
}

// -----

// UNCHANGED
func.func @illegal_minimum_with_nan(%a: vector<2xf32>) -> f32 {
  %x = vector.reduction <minimumf>, %a : vector<2xf32> into f32
  return %x : f32
}

// -----

// UNCHANGED
func.func @illegal_device_has_no_halves(%a: vector<2xf16>) -> f16 {
  %x = vector.extract %a[1] : f16 from vector<2xf16>
  return %x : f16
}

// -----

// UNCHANGED
func.func @illegal_scalable(%a: vector<[4]xf32>) -> f32 {
  %x = vector.extract %a[1] : f32 from vector<[4]xf32>
  return %x : f32
}

// -----

// CHECK-NOT: vector.
func.func @wide_values_between(%a: vector<4xf32>, %b: vector<4xf32>) -> vector<4xf32> {
  %x = vector.interleave %a, %b : vector<4xf32> -> vector<8xf32>
  %y = arith.mulf %x, %x : vector<8xf32>
  %z = vector.shape_cast %y : vector<8xf32> to vector<2x4xf32>
  %w = vector.extract %z[1] : vector<4xf32> from vector<2x4xf32>
  return %w : vector<4xf32>
}
