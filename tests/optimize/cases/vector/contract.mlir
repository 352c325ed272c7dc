// OPTIONS: --target ops

// FIRES: reduction-of-one-lane
// OPS: arith.addf
// CHECK: fastmath<nnan>
func.func @reduction_of_one_lane(%x: f32, %y: f32) -> f32 {
  %0 = vector.broadcast %x : f32 to vector<1xf32>
  %1 = vector.reduction <add>, %0, %y fastmath<nnan> : vector<1xf32> into f32
  return %1 : f32
}

// -----

// FIRES: reduction-of-one-lane
// CHECK-NOT: vector.
func.func @reduction_of_one_lane_integer_kinds(%x: i32, %y: i32) -> (i32, i32, i32, i32, i32, i32, i32, i32, i32) {
  %0 = vector.broadcast %x : i32 to vector<1xi32>
  %1 = vector.reduction <add>, %0, %y : vector<1xi32> into i32
  %2 = vector.reduction <mul>, %0, %y : vector<1xi32> into i32
  %3 = vector.reduction <minsi>, %0, %y : vector<1xi32> into i32
  %4 = vector.reduction <minui>, %0, %y : vector<1xi32> into i32
  %5 = vector.reduction <maxsi>, %0, %y : vector<1xi32> into i32
  %6 = vector.reduction <maxui>, %0, %y : vector<1xi32> into i32
  %7 = vector.reduction <and>, %0, %y : vector<1xi32> into i32
  %8 = vector.reduction <or>, %0, %y : vector<1xi32> into i32
  %9 = vector.reduction <xor>, %0, %y : vector<1xi32> into i32
  return %1, %2, %3, %4, %5, %6, %7, %8, %9 : i32, i32, i32, i32, i32, i32, i32, i32, i32
}

// -----

// FIRES: reduction-of-one-lane
// CHECK-NOT: vector.
func.func @reduction_of_one_lane_float_kinds(%x: f32, %y: f32) -> (f32, f32, f32, f32, f32) {
  %0 = vector.broadcast %x : f32 to vector<f32>
  %1 = vector.reduction <mul>, %0, %y : vector<f32> into f32
  %2 = vector.reduction <minimumf>, %0, %y : vector<f32> into f32
  %3 = vector.reduction <maximumf>, %0, %y : vector<f32> into f32
  %4 = vector.reduction <minnumf>, %0, %y : vector<f32> into f32
  %5 = vector.reduction <maxnumf>, %0, %y : vector<f32> into f32
  return %1, %2, %3, %4, %5 : f32, f32, f32, f32, f32
}

// -----

// FIRES: reduction-of-one-lane
// OPS: arith.addi arith.select
func.func @reduction_of_one_lane_masked(%x: i32, %y: i32, %on: i1) -> i32 {
  %0 = vector.broadcast %on : i1 to vector<1xi1>
  %1 = vector.broadcast %x : i32 to vector<1xi32>
  %2 = vector.mask %0 { vector.reduction <add>, %1, %y : vector<1xi32> into i32 } : vector<1xi1> -> i32
  return %2 : i32
}

// -----

// SILENT: reduction-of-one-lane
// UNCHANGED
func.func @negative_reduction_of_one_lane_scalable_one(%x: i32, %a: vector<[1]xi32>) -> i32 {
  %0 = vector.reduction <add>, %a, %x : vector<[1]xi32> into i32
  return %0 : i32
}

// -----

// FIRES: reduction-of-only-lane
// OPS:
func.func @reduction_of_only_lane(%x: f32) -> f32 {
  %0 = vector.broadcast %x : f32 to vector<1xf32>
  %1 = vector.reduction <maximumf>, %0 : vector<1xf32> into f32
  return %1 : f32
}

// -----

// FIRES: reduction-of-only-lane
// OPS: arith.addf
func.func @reduction_of_only_lane_sum_keeps_its_zero(%x: f32) -> f32 {
  %0 = vector.broadcast %x : f32 to vector<1xf32>
  %1 = vector.reduction <add>, %0 : vector<1xf32> into f32
  return %1 : f32
}

// -----

// FIRES: reduction-of-only-lane
// OPS:
func.func @reduction_of_only_lane_sum_without_signed_zeros(%x: f32) -> f32 {
  %0 = vector.broadcast %x : f32 to vector<1xf32>
  %1 = vector.reduction <add>, %0 fastmath<nsz> : vector<1xf32> into f32
  return %1 : f32
}

// -----

// SILENT: reduction-of-only-lane
// UNCHANGED
func.func @negative_reduction_of_only_lane_masked(%on: vector<1xi1>, %a: vector<1xi32>) -> i32 {
  %0 = vector.mask %on { vector.reduction <add>, %a : vector<1xi32> into i32 } : vector<1xi1> -> i32
  return %0 : i32
}

// -----

// FIRES: multi-reduction-of-unit-dims
// OPS: arith.mulf
func.func @multi_reduction_of_unit_dims(%a: vector<3xf32>, %b: vector<3xf32>) -> vector<3xf32> {
  %0 = vector.shape_cast %a : vector<3xf32> to vector<3x1xf32>
  %1 = vector.multi_reduction <mul>, %0, %b [1] : vector<3x1xf32> to vector<3xf32>
  return %1 : vector<3xf32>
}

// -----

// FIRES: multi-reduction-of-unit-dims
// OPS:
func.func @multi_reduction_of_unit_dims_none(%a: vector<3xi32>) -> vector<3xi32> {
  %0 = arith.constant dense<0> : vector<3xi32>
  %1 = vector.multi_reduction <add>, %a, %0 [] : vector<3xi32> to vector<3xi32>
  return %1 : vector<3xi32>
}

// -----

// FIRES: multi-reduction-of-unit-dims
func.func @multi_reduction_of_unit_dims_masked(%on: vector<1x3xi1>, %a: vector<1x3xi32>, %b: vector<3xi32>) -> vector<3xi32> {
  %0 = vector.mask %on { vector.multi_reduction <add>, %a, %b [0] : vector<1x3xi32> to vector<3xi32> } : vector<1x3xi1> -> vector<3xi32>
  return %0 : vector<3xi32>
}

// -----

// FIRES: multi-reduction-of-unit-dims
// OPS: arith.addi
func.func @multi_reduction_of_unit_dims_scalar(%x: i32, %y: i32) -> i32 {
  %0 = vector.broadcast %x : i32 to vector<1x1xi32>
  %1 = vector.multi_reduction <add>, %0, %y [0, 1] : vector<1x1xi32> to i32
  return %1 : i32
}

// -----

// SILENT: multi-reduction-of-unit-dims
// UNCHANGED
func.func @negative_multi_reduction_of_unit_dims_scalable_one(%a: vector<3x[1]xi32>, %b: vector<3xi32>) -> vector<3xi32> {
  %0 = vector.multi_reduction <add>, %a, %b [1] : vector<3x[1]xi32> to vector<3xi32>
  return %0 : vector<3xi32>
}

// -----

// FIRES: multi-reduction-of-transpose
// OPS: vector.multi_reduction
// CHECK: [1]
func.func @multi_reduction_of_transpose(%a: vector<2x3x4xf32>, %b: vector<2x4xf32>) -> vector<2x4xf32> {
  %0 = vector.transpose %a, [1, 0, 2] : vector<2x3x4xf32> to vector<3x2x4xf32>
  %1 = vector.multi_reduction <add>, %0, %b [0] : vector<3x2x4xf32> to vector<2x4xf32>
  return %1 : vector<2x4xf32>
}

// -----

// FIRES: multi-reduction-of-transpose
// OPS: vector.multi_reduction
func.func @multi_reduction_of_transpose_integers(%x: i32, %a: vector<2x3xi32>) -> i32 {
  %0 = vector.transpose %a, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  %1 = vector.multi_reduction <add>, %0, %x [0, 1] : vector<3x2xi32> to i32
  return %1 : i32
}

// -----

// SILENT: multi-reduction-of-transpose
// UNCHANGED
func.func @negative_multi_reduction_of_transpose_floats_regrouped(%x: f32, %a: vector<2x3xf32>) -> f32 {
  %0 = vector.transpose %a, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %1 = vector.multi_reduction <add>, %0, %x [0, 1] : vector<3x2xf32> to f32
  return %1 : f32
}

// -----

// SILENT: multi-reduction-of-transpose
// UNCHANGED
func.func @negative_multi_reduction_of_transpose_kept_dims_swap(%a: vector<2x3x2xi32>, %b: vector<2x2xi32>) -> vector<2x2xi32> {
  %0 = vector.transpose %a, [2, 1, 0] : vector<2x3x2xi32> to vector<2x3x2xi32>
  %1 = vector.multi_reduction <add>, %0, %b [1] : vector<2x3x2xi32> to vector<2x2xi32>
  return %1 : vector<2x2xi32>
}

// -----

// FIRES: add-to-contract
// OPS: vector.contract
func.func @add_to_contract(%a: vector<2x4xi32>, %b: vector<2x3xi32>, %c: vector<3x4xi32>) -> vector<2x4xi32> {
  %0 = arith.constant dense<0> : vector<2x4xi32>
  %1 = vector.contract {indexing_maps = [affine_map<(k, m, n) -> (m, k)>, affine_map<(k, m, n) -> (k, n)>, affine_map<(k, m, n) -> (m, n)>],
      iterator_types = ["reduction", "parallel", "parallel"], kind = #vector.kind<add>}
      %b, %c, %0 : vector<2x3xi32>, vector<3x4xi32> into vector<2x4xi32>
  %2 = arith.addi %a, %1 : vector<2x4xi32>
  return %2 : vector<2x4xi32>
}

// -----

// SILENT: add-to-contract
// UNCHANGED
func.func @negative_add_to_contract_maximum(%a: vector<2x4xi32>, %b: vector<2x3xi32>, %c: vector<3x4xi32>) -> vector<2x4xi32> {
  %0 = arith.constant dense<0> : vector<2x4xi32>
  %1 = vector.contract {indexing_maps = [affine_map<(k, m, n) -> (m, k)>, affine_map<(k, m, n) -> (k, n)>, affine_map<(k, m, n) -> (m, n)>],
      iterator_types = ["reduction", "parallel", "parallel"], kind = #vector.kind<maxsi>}
      %b, %c, %0 : vector<2x3xi32>, vector<3x4xi32> into vector<2x4xi32>
  %2 = arith.addi %a, %1 : vector<2x4xi32>
  return %2 : vector<2x4xi32>
}

// -----

// SILENT: add-to-contract
// UNCHANGED
func.func @negative_add_to_contract_starts_from_one(%a: vector<2x4xi32>, %b: vector<2x3xi32>, %c: vector<3x4xi32>) -> vector<2x4xi32> {
  %0 = arith.constant dense<1> : vector<2x4xi32>
  %1 = vector.contract {indexing_maps = [affine_map<(k, m, n) -> (m, k)>, affine_map<(k, m, n) -> (k, n)>, affine_map<(k, m, n) -> (m, n)>],
      iterator_types = ["reduction", "parallel", "parallel"], kind = #vector.kind<add>}
      %b, %c, %0 : vector<2x3xi32>, vector<3x4xi32> into vector<2x4xi32>
  %2 = arith.addi %a, %1 : vector<2x4xi32>
  return %2 : vector<2x4xi32>
}

// -----

// FIRES: add-to-float-contract
// OPS: vector.contract
func.func @add_to_float_contract(%a: vector<2x3xf32>, %b: vector<3x4xf32>, %c: vector<2x4xf32>) -> vector<2x4xf32> {
  %0 = arith.constant dense<0.0> : vector<2x4xf32>
  %1 = vector.contract {indexing_maps = [affine_map<(k, m, n) -> (m, k)>, affine_map<(k, m, n) -> (k, n)>, affine_map<(k, m, n) -> (m, n)>],
      iterator_types = ["reduction", "parallel", "parallel"], kind = #vector.kind<add>}
      %a, %b, %0 : vector<2x3xf32>, vector<3x4xf32> into vector<2x4xf32>
  %2 = arith.addf %1, %c fastmath<reassoc,nsz> : vector<2x4xf32>
  return %2 : vector<2x4xf32>
}

// -----

// SILENT: add-to-float-contract
// UNCHANGED
func.func @negative_add_to_float_contract_exact(%a: vector<2x3xf32>, %b: vector<3x4xf32>, %c: vector<2x4xf32>) -> vector<2x4xf32> {
  %0 = arith.constant dense<0.0> : vector<2x4xf32>
  %1 = vector.contract {indexing_maps = [affine_map<(k, m, n) -> (m, k)>, affine_map<(k, m, n) -> (k, n)>, affine_map<(k, m, n) -> (m, n)>],
      iterator_types = ["reduction", "parallel", "parallel"], kind = #vector.kind<add>}
      %a, %b, %0 : vector<2x3xf32>, vector<3x4xf32> into vector<2x4xf32>
  %2 = arith.addf %1, %c : vector<2x4xf32>
  return %2 : vector<2x4xf32>
}

// -----

// FIRES: contract-of-transpose
// OPS: vector.contract
func.func @contract_of_transpose(%a: vector<4x2x3xf32>, %b: vector<2x5x4xf32>, %c: vector<2x3x5xf32>) -> vector<2x3x5xf32> {
  %0 = vector.transpose %a, [1, 2, 0] : vector<4x2x3xf32> to vector<2x3x4xf32>
  %1 = vector.transpose %b, [0, 2, 1] : vector<2x5x4xf32> to vector<2x4x5xf32>
  %2 = vector.contract {indexing_maps = [affine_map<(b, k, m, n) -> (b, m, k)>, affine_map<(b, k, m, n) -> (b, k, n)>, affine_map<(b, k, m, n) -> (b, m, n)>],
      iterator_types = ["parallel", "reduction", "parallel", "parallel"], kind = #vector.kind<add>}
      %0, %1, %c : vector<2x3x4xf32>, vector<2x4x5xf32> into vector<2x3x5xf32>
  return %2 : vector<2x3x5xf32>
}

// -----

// SILENT: contract-of-transpose
// UNCHANGED
func.func @negative_contract_of_transpose_reshaped(%a: vector<3x2xi32>, %b: vector<3x4xi32>, %c: vector<2x4xi32>) -> vector<2x4xi32> {
  %0 = vector.shape_cast %a : vector<3x2xi32> to vector<2x3xi32>
  %1 = vector.contract {indexing_maps = [affine_map<(k, m, n) -> (m, k)>, affine_map<(k, m, n) -> (k, n)>, affine_map<(k, m, n) -> (m, n)>],
      iterator_types = ["reduction", "parallel", "parallel"], kind = #vector.kind<add>}
      %0, %b, %c : vector<2x3xi32>, vector<3x4xi32> into vector<2x4xi32>
  return %1 : vector<2x4xi32>
}

// -----

// FIRES: contract-of-broadcast
// OPS: vector.contract
func.func @contract_of_broadcast(%a: vector<3xi32>, %b: vector<2x3xi32>, %c: vector<2xi32>) -> vector<2xi32> {
  %0 = vector.broadcast %a : vector<3xi32> to vector<2x3xi32>
  %1 = vector.contract {indexing_maps = [affine_map<(k, m) -> (m, k)>, affine_map<(k, m) -> (m, k)>, affine_map<(k, m) -> (m)>],
      iterator_types = ["reduction", "parallel"], kind = #vector.kind<add>}
      %0, %b, %c : vector<2x3xi32>, vector<2x3xi32> into vector<2xi32>
  return %1 : vector<2xi32>
}

// -----

// SILENT: contract-of-broadcast
// UNCHANGED
func.func @negative_contract_of_broadcast_reduced_dim(%x: i32, %a: vector<3xi32>, %b: vector<2x3xi32>) -> i32 {
  %0 = vector.broadcast %a : vector<3xi32> to vector<2x3xi32>
  %1 = vector.contract {indexing_maps = [affine_map<(k, l) -> (k, l)>, affine_map<(k, l) -> (k, l)>, affine_map<(k, l) -> ()>],
      iterator_types = ["reduction", "reduction"], kind = #vector.kind<add>}
      %0, %b, %x : vector<2x3xi32>, vector<2x3xi32> into i32
  return %1 : i32
}

// -----

// SILENT: contract-of-broadcast
// UNCHANGED
func.func @negative_contract_of_broadcast_only_here(%a: vector<3xi32>, %b: vector<3x4xi32>, %c: vector<2x4xi32>) -> vector<2x4xi32> {
  %0 = vector.broadcast %a : vector<3xi32> to vector<2x3xi32>
  %1 = vector.contract {indexing_maps = [affine_map<(k, m, n) -> (m, k)>, affine_map<(k, m, n) -> (k, n)>, affine_map<(k, m, n) -> (m, n)>],
      iterator_types = ["reduction", "parallel", "parallel"], kind = #vector.kind<add>}
      %0, %b, %c : vector<2x3xi32>, vector<3x4xi32> into vector<2x4xi32>
  return %1 : vector<2x4xi32>
}

// -----

// FIRES: transpose-of-contract
// OPS: vector.contract
func.func @transpose_of_contract(%a: vector<2x3xf32>, %b: vector<3x4xf32>) -> vector<4x2xf32> {
  %0 = arith.constant dense<0.0> : vector<2x4xf32>
  %1 = vector.contract {indexing_maps = [affine_map<(k, m, n) -> (m, k)>, affine_map<(k, m, n) -> (k, n)>, affine_map<(k, m, n) -> (m, n)>],
      iterator_types = ["reduction", "parallel", "parallel"], kind = #vector.kind<add>}
      %a, %b, %0 : vector<2x3xf32>, vector<3x4xf32> into vector<2x4xf32>
  %2 = vector.transpose %1, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  return %2 : vector<4x2xf32>
}

// -----

// SILENT: transpose-of-contract
// UNCHANGED
func.func @negative_transpose_of_contract_reshaped(%a: vector<2x3xi32>, %b: vector<3x4xi32>) -> vector<4x2xi32> {
  %0 = arith.constant dense<0> : vector<2x4xi32>
  %1 = vector.contract {indexing_maps = [affine_map<(k, m, n) -> (m, k)>, affine_map<(k, m, n) -> (k, n)>, affine_map<(k, m, n) -> (m, n)>],
      iterator_types = ["reduction", "parallel", "parallel"], kind = #vector.kind<add>}
      %a, %b, %0 : vector<2x3xi32>, vector<3x4xi32> into vector<2x4xi32>
  %2 = vector.shape_cast %1 : vector<2x4xi32> to vector<4x2xi32>
  return %2 : vector<4x2xi32>
}
