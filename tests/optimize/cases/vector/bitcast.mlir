// OPTIONS: --target ops --disable origins

// FIRES: bitcast-to-same-type
// OPS:
func.func @bitcast_to_same_type(%a: vector<4xi32>) -> vector<4xi32> {
  %0 = vector.bitcast %a : vector<4xi32> to vector<4xi32>
  return %0 : vector<4xi32>
}

// -----

// SILENT: bitcast-to-same-type
// UNCHANGED
func.func @negative_bitcast_to_same_type_other_element(%a: vector<4xi32>) -> vector<4xf32> {
  %0 = vector.bitcast %a : vector<4xi32> to vector<4xf32>
  return %0 : vector<4xf32>
}

// -----

// FIRES: bitcast-of-bitcast
// OPS: vector.bitcast
func.func @bitcast_of_bitcast(%a: vector<2xi32>) -> vector<4xi16> {
  %0 = vector.bitcast %a : vector<2xi32> to vector<8xi8>
  %1 = vector.bitcast %0 : vector<8xi8> to vector<4xi16>
  return %1 : vector<4xi16>
}

// -----

// FIRES: bitcast-of-bitcast
// OPS:
func.func @bitcast_of_bitcast_and_back(%a: vector<2xi32>) -> vector<2xi32> {
  %0 = vector.bitcast %a : vector<2xi32> to vector<8xi8>
  %1 = vector.bitcast %0 : vector<8xi8> to vector<2xi32>
  return %1 : vector<2xi32>
}

// -----

// SILENT: bitcast-of-bitcast
func.func @negative_bitcast_of_bitcast_through_wider_lanes(%a: vector<8xi8>) -> vector<4xi16> {
  %0 = vector.bitcast %a : vector<8xi8> to vector<2xi32>
  %1 = vector.bitcast %0 : vector<2xi32> to vector<4xi16>
  return %1 : vector<4xi16>
}

// -----

// FIRES: bitcast-of-wider-bitcast
// OPS:
func.func @bitcast_of_wider_bitcast(%a: vector<8xi8>) -> vector<8xi8> {
  %0 = vector.bitcast %a : vector<8xi8> to vector<2xi32>
  %1 = vector.bitcast %0 : vector<2xi32> to vector<8xi8>
  return %1 : vector<8xi8>
}

// -----

// SILENT: bitcast-of-wider-bitcast
func.func @negative_bitcast_of_wider_bitcast_through_narrower_lanes(%a: vector<2xi32>) -> vector<2xi32> {
  %0 = vector.bitcast %a : vector<2xi32> to vector<8xi8>
  %1 = vector.bitcast %0 : vector<8xi8> to vector<2xi32>
  return %1 : vector<2xi32>
}

// -----

// FIRES: bitcast-of-reshaped-bitcast
// OPS: vector.shape_cast
func.func @bitcast_of_reshaped_bitcast(%a: vector<6x4xi4>) -> vector<2x12xi4> {
  %0 = vector.bitcast %a : vector<6x4xi4> to vector<6x2xi8>
  %1 = vector.shape_cast %0 : vector<6x2xi8> to vector<2x6xi8>
  %2 = vector.bitcast %1 : vector<2x6xi8> to vector<2x12xi4>
  return %2 : vector<2x12xi4>
}

// -----

// SILENT: bitcast-of-reshaped-bitcast
func.func @negative_bitcast_of_reshaped_bitcast_other_element(%a: vector<6x4xi4>) -> vector<2x3xi16> {
  %0 = vector.bitcast %a : vector<6x4xi4> to vector<6x2xi8>
  %1 = vector.shape_cast %0 : vector<6x2xi8> to vector<2x6xi8>
  %2 = vector.bitcast %1 : vector<2x6xi8> to vector<2x3xi16>
  return %2 : vector<2x3xi16>
}

// -----

// FIRES: bitcast-of-splat-constant
// OPS:
// CHECK: dense<303174162>
func.func @bitcast_of_splat_constant() -> vector<[2]xi32> {
  %0 = arith.constant dense<18> : vector<[8]xi8>
  %1 = vector.bitcast %0 : vector<[8]xi8> to vector<[2]xi32>
  return %1 : vector<[2]xi32>
}

// -----

// SILENT: bitcast-of-splat-constant
// UNCHANGED
func.func @negative_bitcast_of_splat_constant_narrower() -> vector<[4]xi8> {
  %0 = arith.constant dense<258> : vector<[2]xi16>
  %1 = vector.bitcast %0 : vector<[2]xi16> to vector<[4]xi8>
  return %1 : vector<[4]xi8>
}
