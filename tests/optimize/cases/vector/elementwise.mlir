// OPTIONS: --target ops --disable origins

// FIRES: elementwise-of-broadcasts
// OPS: arith.subi vector.broadcast
func.func @elementwise_of_broadcasts(%x: i32, %y: i32) -> vector<4xi32> {
  %0 = vector.broadcast %x : i32 to vector<4xi32>
  %1 = vector.broadcast %y : i32 to vector<4xi32>
  %2 = arith.subi %0, %1 : vector<4xi32>
  return %2 : vector<4xi32>
}

// -----

// FIRES: elementwise-of-broadcasts
// OPS: arith.subi
func.func @elementwise_of_broadcasts_and_splat(%x: i32, %i: index) -> i32 {
  %0 = arith.constant dense<3> : vector<4xi32>
  %1 = vector.broadcast %x : i32 to vector<4xi32>
  %2 = arith.subi %0, %1 : vector<4xi32>
  %3 = vector.extract %2[%i] : i32 from vector<4xi32>
  return %3 : i32
}

// -----

// SILENT: elementwise-of-broadcasts
// UNCHANGED
func.func @negative_elementwise_of_broadcasts_other_shapes(%a: vector<3xi32>, %b: vector<3x1xi32>) -> vector<3x3xi32> {
  %0 = vector.broadcast %a : vector<3xi32> to vector<3x3xi32>
  %1 = vector.broadcast %b : vector<3x1xi32> to vector<3x3xi32>
  %2 = arith.subi %0, %1 : vector<3x3xi32>
  return %2 : vector<3x3xi32>
}

// -----

// FIRES: elementwise-of-transposes
// OPS: arith.subi
func.func @elementwise_of_transposes(%a: vector<2x3xi32>, %b: vector<2x3xi32>) -> vector<2x3xi32> {
  %0 = vector.transpose %a, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  %1 = vector.transpose %b, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  %2 = arith.subi %0, %1 : vector<3x2xi32>
  %3 = vector.transpose %2, [1, 0] : vector<3x2xi32> to vector<2x3xi32>
  return %3 : vector<2x3xi32>
}

// -----

// SILENT: elementwise-of-transposes
// UNCHANGED
func.func @negative_elementwise_of_transposes_other_orders(%a: vector<2x2x2xi32>, %b: vector<2x2x2xi32>) -> vector<2x2x2xi32> {
  %0 = vector.transpose %a, [1, 0, 2] : vector<2x2x2xi32> to vector<2x2x2xi32>
  %1 = vector.transpose %b, [0, 2, 1] : vector<2x2x2xi32> to vector<2x2x2xi32>
  %2 = arith.subi %0, %1 : vector<2x2x2xi32>
  return %2 : vector<2x2x2xi32>
}

// -----

// FIRES: extract-of-elementwise
// OPS: arith.subi
func.func @extract_of_elementwise(%x: i32, %y: i32, %a: vector<3xi32>, %b: vector<3xi32>) -> i32 {
  %0 = vector.insert %x, %a[1] : i32 into vector<3xi32>
  %1 = vector.insert %y, %b[1] : i32 into vector<3xi32>
  %2 = arith.subi %0, %1 : vector<3xi32>
  %3 = vector.extract %2[1] : i32 from vector<3xi32>
  return %3 : i32
}

// -----

// SILENT: extract-of-elementwise
// UNCHANGED
func.func @negative_extract_of_elementwise_used_whole(%a: vector<3xi32>, %b: vector<3xi32>) -> (i32, vector<3xi32>) {
  %0 = arith.subi %a, %b : vector<3xi32>
  %1 = vector.extract %0[1] : i32 from vector<3xi32>
  return %1, %0 : i32, vector<3xi32>
}

// -----

// OPTIONS: --target ops

// FIRES: elementwise-of-moved
// OPS: arith.subi vector.shape_cast
func.func @elementwise_of_moved(%a: vector<6xi32>, %b: vector<6xi32>) -> vector<2x3xi32> {
  %0 = vector.shape_cast %a : vector<6xi32> to vector<2x3xi32>
  %1 = vector.shape_cast %b : vector<6xi32> to vector<2x3xi32>
  %2 = arith.subi %0, %1 : vector<2x3xi32>
  return %2 : vector<2x3xi32>
}

// -----

// SILENT: elementwise-of-moved
// UNCHANGED
func.func @negative_elementwise_of_moved_moved_differently(%a: vector<3x2xi32>, %b: vector<3x2xi32>) -> vector<2x3xi32> {
  %0 = vector.shape_cast %a : vector<3x2xi32> to vector<2x3xi32>
  %1 = vector.transpose %b, [1, 0] : vector<3x2xi32> to vector<2x3xi32>
  %2 = arith.subi %0, %1 : vector<2x3xi32>
  return %2 : vector<2x3xi32>
}
