// Two transposes with a reshape between them.
func.func @reshapes(%x: vector<2x3x4xi32>) -> vector<4x6xi32> {
  %a = vector.transpose %x, [2, 0, 1] : vector<2x3x4xi32> to vector<4x2x3xi32>
  %r = vector.shape_cast %a : vector<4x2x3xi32> to vector<4x6xi32>
  return %r : vector<4x6xi32>
}
func.func @reshapes.proved(%x: vector<2x3x4xi32>) -> vector<4x6xi32> {
  %a = vector.shape_cast %x : vector<2x3x4xi32> to vector<6x4xi32>
  %r = vector.transpose %a, [1, 0] : vector<6x4xi32> to vector<4x6xi32>
  return %r : vector<4x6xi32>
}
func.func @reshapes.different(%x: vector<2x3x4xi32>) -> vector<4x6xi32> {
  %r = vector.shape_cast %x : vector<2x3x4xi32> to vector<4x6xi32>
  return %r : vector<4x6xi32>
}

// Interleaving, shuffling and listing the same lanes.
func.func @lanes(%x: vector<2xf32>, %y: vector<2xf32>) -> vector<4xf32> {
  %r = vector.interleave %x, %y : vector<2xf32> -> vector<4xf32>
  return %r : vector<4xf32>
}
func.func @lanes.proved(%x: vector<2xf32>, %y: vector<2xf32>) -> vector<4xf32> {
  %r = vector.shuffle %x, %y [0, 2, 1, 3] : vector<2xf32>, vector<2xf32>
  return %r : vector<4xf32>
}
func.func @lanes.proved_list(%x: vector<2xf32>, %y: vector<2xf32>) -> vector<4xf32> {
  %a:2 = vector.to_elements %x : vector<2xf32>
  %b:2 = vector.to_elements %y : vector<2xf32>
  %r = vector.from_elements %a#0, %b#0, %a#1, %b#1 : vector<4xf32>
  return %r : vector<4xf32>
}
func.func @lanes.proved_spirv(%x: vector<2xf32>, %y: vector<2xf32>) -> vector<4xf32> {
  %r = spirv.VectorShuffle [0 : i32, 2 : i32, 1 : i32, 3 : i32] %x, %y : vector<2xf32>, vector<2xf32> -> vector<4xf32>
  return %r : vector<4xf32>
}
func.func @lanes.different_poison(%x: vector<2xf32>, %y: vector<2xf32>) -> vector<4xf32> {
  %r = vector.shuffle %x, %y [0, 2, -1, 3] : vector<2xf32>, vector<2xf32>
  return %r : vector<4xf32>
}

// The second result of a deinterleave.
func.func @odd_lanes(%x: vector<4xi8>) -> vector<2xi8> {
  %e, %o = vector.deinterleave %x : vector<4xi8> -> vector<2xi8>
  return %o : vector<2xi8>
}
func.func @odd_lanes.proved(%x: vector<4xi8>) -> vector<2xi8> {
  %r = vector.shuffle %x, %x [1, 3] : vector<4xi8>, vector<4xi8>
  return %r : vector<2xi8>
}
func.func @odd_lanes.different(%x: vector<4xi8>) -> vector<2xi8> {
  %e, %o = vector.deinterleave %x : vector<4xi8> -> vector<2xi8>
  return %e : vector<2xi8>
}

// Poison may be filled in.
func.func @poison(%x: vector<2xi8>, %s: i8) -> vector<2xi8> {
  %p = ub.poison : vector<2xi8>
  %r = vector.insert %s, %p[1] : i8 into vector<2xi8>
  return %r : vector<2xi8>
}
func.func @poison.proved(%x: vector<2xi8>, %s: i8) -> vector<2xi8> {
  %r = vector.broadcast %s : i8 to vector<2xi8>
  return %r : vector<2xi8>
}
func.func @poison.different(%x: vector<2xi8>, %s: i8) -> vector<2xi8> {
  return %x : vector<2xi8>
}

// A slice of an inserted slice.
func.func @windows(%x: vector<3x5xi32>, %y: vector<3xi32>) -> vector<2xi32> {
  %a = vector.insert_strided_slice %y, %x {offsets = [2, 1], strides = [1]} : vector<3xi32> into vector<3x5xi32>
  %b = vector.extract %a[2] : vector<5xi32> from vector<3x5xi32>
  %r = vector.extract_strided_slice %b {offsets = [2], sizes = [2], strides = [1]} : vector<5xi32> to vector<2xi32>
  return %r : vector<2xi32>
}
func.func @windows.proved(%x: vector<3x5xi32>, %y: vector<3xi32>) -> vector<2xi32> {
  %r = vector.shuffle %y, %y [1, 2] : vector<3xi32>, vector<3xi32>
  return %r : vector<2xi32>
}
func.func @windows.different(%x: vector<3x5xi32>, %y: vector<3xi32>) -> vector<2xi32> {
  %r = vector.shuffle %y, %y [0, 1] : vector<3xi32>, vector<3xi32>
  return %r : vector<2xi32>
}

// A lane that was just inserted.
func.func @dynamic_lane(%x: vector<4xi32>, %s: i32, %i: index, %j: index) -> i32 {
  %a = vector.insert %s, %x[%i] : i32 into vector<4xi32>
  %r = vector.extract %a[%i] : i32 from vector<4xi32>
  return %r : i32
}
func.func @dynamic_lane.sampled(%x: vector<4xi32>, %s: i32, %i: index, %j: index) -> i32 {
  return %s : i32
}
func.func @dynamic_lane.different(%x: vector<4xi32>, %s: i32, %i: index, %j: index) -> i32 {
  %a = vector.insert %s, %x[%i] : i32 into vector<4xi32>
  %r = vector.extract %a[%j] : i32 from vector<4xi32>
  return %r : i32
}

// Poison spreads to the whole wider lane, so a round trip may go but not come.
func.func @round_trip(%x: vector<4xi8>) -> vector<4xi8> {
  %w = vector.bitcast %x : vector<4xi8> to vector<1xi32>
  %r = vector.bitcast %w : vector<1xi32> to vector<4xi8>
  return %r : vector<4xi8>
}
func.func @round_trip.proved(%x: vector<4xi8>) -> vector<4xi8> {
  return %x : vector<4xi8>
}

// The reverse of the case above.
func.func @no_round_trip(%x: vector<4xi8>) -> vector<4xi8> {
  return %x : vector<4xi8>
}
func.func @no_round_trip.different(%x: vector<4xi8>) -> vector<4xi8> {
  %w = vector.bitcast %x : vector<4xi8> to vector<1xi32>
  %r = vector.bitcast %w : vector<1xi32> to vector<4xi8>
  return %r : vector<4xi8>
}

// Lane 0 has the lowest bits.
func.func @bit_order(%x: vector<1xi32>) -> i8 {
  %a = vector.bitcast %x : vector<1xi32> to vector<4xi8>
  %r = vector.extract %a[0] : i8 from vector<4xi8>
  return %r : i8
}
func.func @bit_order.proved(%x: vector<1xi32>) -> i8 {
  %a = vector.extract %x[0] : i32 from vector<1xi32>
  %r = arith.trunci %a : i32 to i8
  return %r : i8
}
func.func @bit_order.different(%x: vector<1xi32>) -> i8 {
  %a = vector.bitcast %x : vector<1xi32> to vector<4xi8>
  %r = vector.extract %a[3] : i8 from vector<4xi8>
  return %r : i8
}

// Bounds are clamped.
func.func @masks() -> vector<2x3xi1> {
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %r = vector.create_mask %c1, %c7 : vector<2x3xi1>
  return %r : vector<2x3xi1>
}
func.func @masks.proved() -> vector<2x3xi1> {
  %r = vector.constant_mask [1, 3] : vector<2x3xi1>
  return %r : vector<2x3xi1>
}
func.func @masks.different() -> vector<2x3xi1> {
  %r = vector.constant_mask [2, 3] : vector<2x3xi1>
  return %r : vector<2x3xi1>
}

// A scalable mask is full only for the first vscale.
func.func @scalable() -> vector<[4]xi1> {
  %c4 = arith.constant 4 : index
  %v = vector.vscale
  %n = arith.muli %v, %c4 : index
  %r = vector.create_mask %n : vector<[4]xi1>
  return %r : vector<[4]xi1>
}
func.func @scalable.sampled() -> vector<[4]xi1> {
  %r = vector.constant_mask [4] : vector<[4]xi1>
  return %r : vector<[4]xi1>
}
func.func @scalable.different() -> vector<[4]xi1> {
  %c4 = arith.constant 4 : index
  %r = vector.create_mask %c4 : vector<[4]xi1>
  return %r : vector<[4]xi1>
}

// Counting lanes.
func.func @step() -> vector<3xindex> {
  %r = vector.step : vector<3xindex>
  return %r : vector<3xindex>
}
func.func @step.proved() -> vector<3xindex> {
  %r = arith.constant dense<[0, 1, 2]> : vector<3xindex>
  return %r : vector<3xindex>
}
func.func @step.different() -> vector<3xindex> {
  %r = arith.constant dense<[1, 2, 3]> : vector<3xindex>
  return %r : vector<3xindex>
}

// An empty mask region with a pass-through.
func.func @empty_mask(%m: vector<2xi1>, %x: vector<2xf32>, %y: vector<2xf32>) -> vector<2xf32> {
  %r = vector.mask %m, %y { vector.yield %x : vector<2xf32> } : vector<2xi1> -> vector<2xf32>
  return %r : vector<2xf32>
}
func.func @empty_mask.proved(%m: vector<2xi1>, %x: vector<2xf32>, %y: vector<2xf32>) -> vector<2xf32> {
  %r = arith.select %m, %x, %y : vector<2xi1>, vector<2xf32>
  return %r : vector<2xf32>
}
func.func @empty_mask.different(%m: vector<2xi1>, %x: vector<2xf32>, %y: vector<2xf32>) -> vector<2xf32> {
  return %x : vector<2xf32>
}

// The accumulator comes first.
func.func @ordered_sum(%x: vector<2xf32>, %s: f32) -> f32 {
  %r = vector.reduction <add>, %x, %s : vector<2xf32> into f32
  return %r : f32
}
func.func @ordered_sum.proved(%x: vector<2xf32>, %s: f32) -> f32 {
  %e:2 = vector.to_elements %x : vector<2xf32>
  %a = arith.addf %e#0, %s : f32
  %r = arith.addf %a, %e#1 : f32
  return %r : f32
}
func.func @ordered_sum.different(%x: vector<2xf32>, %s: f32) -> f32 {
  %e:2 = vector.to_elements %x : vector<2xf32>
  %a = arith.addf %e#0, %e#1 : f32
  %r = arith.addf %a, %s : f32
  return %r : f32
}
func.func @ordered_sum.unknown_flag(%x: vector<2xf32>, %s: f32) -> f32 {
  %r = vector.reduction <add>, %x, %s fastmath<reassoc> : vector<2xf32> into f32
  return %r : f32
}

// `reassoc` allows any order.
func.func @free_sum(%x: vector<2xf32>, %s: f32) -> f32 {
  %r = vector.reduction <add>, %x, %s fastmath<reassoc> : vector<2xf32> into f32
  return %r : f32
}
func.func @free_sum.sampled(%x: vector<2xf32>, %s: f32) -> f32 {
  %o = spirv.Constant dense<1.0> : vector<2xf32>
  %d = spirv.Dot %x, %o : vector<2xf32> -> f32
  %r = spirv.FAdd %d, %s : f32
  return %r : f32
}
func.func @free_sum.different(%x: vector<2xf32>, %s: f32) -> f32 {
  %e:2 = vector.to_elements %x : vector<2xf32>
  %r = arith.addf %e#0, %s : f32
  return %r : f32
}

// A sum starts from +0.0.
func.func @lone_lane(%x: vector<1xf32>) -> f32 {
  %r = vector.reduction <add>, %x : vector<1xf32> into f32
  return %r : f32
}
func.func @lone_lane.different(%x: vector<1xf32>) -> f32 {
  %r = vector.extract %x[0] : f32 from vector<1xf32>
  return %r : f32
}

// Random values would not notice a lost lane.
func.func @long_and(%x: vector<64xi1>) -> i1 {
  %r = vector.reduction <and>, %x : vector<64xi1> into i1
  return %r : i1
}
func.func @long_and.different(%x: vector<64xi1>) -> i1 {
  %a = vector.extract_strided_slice %x {offsets = [0], sizes = [63], strides = [1]} : vector<64xi1> to vector<63xi1>
  %r = vector.reduction <and>, %a : vector<63xi1> into i1
  return %r : i1
}

// A transpose folded into a map.
func.func @contraction(%x: vector<2x2xi32>, %y: vector<2xi32>, %z: vector<2xi32>) -> vector<2xi32> {
  %t = vector.transpose %x, [1, 0] : vector<2x2xi32> to vector<2x2xi32>
  %r = vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "reduction"]} %t, %y, %z : vector<2x2xi32>, vector<2xi32> into vector<2xi32>
  return %r : vector<2xi32>
}
func.func @contraction.proved(%x: vector<2x2xi32>, %y: vector<2xi32>, %z: vector<2xi32>) -> vector<2xi32> {
  %r = vector.contract {indexing_maps = [affine_map<(m, k) -> (k, m)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "reduction"]} %x, %y, %z : vector<2x2xi32>, vector<2xi32> into vector<2xi32>
  return %r : vector<2xi32>
}
func.func @contraction.different(%x: vector<2x2xi32>, %y: vector<2xi32>, %z: vector<2xi32>) -> vector<2xi32> {
  %r = vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "reduction"]} %x, %y, %z : vector<2x2xi32>, vector<2xi32> into vector<2xi32>
  return %r : vector<2xi32>
}

// An outer product.
func.func @outer(%x: vector<2xi32>, %y: vector<3xi32>, %z: vector<2x3xi32>) -> vector<2x3xi32> {
  %r = vector.outerproduct %x, %y, %z : vector<2xi32>, vector<3xi32>
  return %r : vector<2x3xi32>
}
func.func @outer.proved(%x: vector<2xi32>, %y: vector<3xi32>, %z: vector<2x3xi32>) -> vector<2x3xi32> {
  %a = vector.broadcast %y : vector<3xi32> to vector<2x3xi32>
  %b = vector.broadcast %x : vector<2xi32> to vector<3x2xi32>
  %c = vector.transpose %b, [1, 0] : vector<3x2xi32> to vector<2x3xi32>
  %p = arith.muli %a, %c : vector<2x3xi32>
  %r = arith.addi %z, %p : vector<2x3xi32>
  return %r : vector<2x3xi32>
}
func.func @outer.different(%x: vector<2xi32>, %y: vector<3xi32>, %z: vector<2x3xi32>) -> vector<2x3xi32> {
  %a = vector.broadcast %y : vector<3xi32> to vector<2x3xi32>
  %b = vector.broadcast %x : vector<2xi32> to vector<3x2xi32>
  %c = vector.transpose %b, [1, 0] : vector<3x2xi32> to vector<2x3xi32>
  %p = arith.muli %a, %c : vector<2x3xi32>
  return %p : vector<2x3xi32>
}

// Integers may be added in any order.
func.func @columns(%x: vector<2x3xi32>, %z: vector<3xi32>) -> vector<3xi32> {
  %r = vector.multi_reduction <add>, %x, %z [0] : vector<2x3xi32> to vector<3xi32>
  return %r : vector<3xi32>
}
func.func @columns.sampled(%x: vector<2x3xi32>, %z: vector<3xi32>) -> vector<3xi32> {
  %a = vector.extract %x[0] : vector<3xi32> from vector<2x3xi32>
  %b = vector.extract %x[1] : vector<3xi32> from vector<2x3xi32>
  %s = arith.addi %a, %b : vector<3xi32>
  %r = arith.addi %s, %z : vector<3xi32>
  return %r : vector<3xi32>
}
func.func @columns.different(%x: vector<2x3xi32>, %z: vector<3xi32>) -> vector<3xi32> {
  %a = vector.extract %x[0] : vector<3xi32> from vector<2x3xi32>
  %b = vector.extract %x[1] : vector<3xi32> from vector<2x3xi32>
  %s = arith.addi %a, %b : vector<3xi32>
  return %s : vector<3xi32>
}

// Dividing a lane that was dropped may trap.
func.func @division(%x: vector<2xi32>, %y: vector<2xi32>) -> i32 {
  %a = vector.extract %x[0] : i32 from vector<2xi32>
  %b = vector.extract %y[0] : i32 from vector<2xi32>
  %r = arith.divui %a, %b : i32
  return %r : i32
}
func.func @division.different(%x: vector<2xi32>, %y: vector<2xi32>) -> i32 {
  %q = arith.divui %x, %y : vector<2xi32>
  %r = vector.extract %q[0] : i32 from vector<2xi32>
  return %r : i32
}

// A flag may go but not change.
func.func @flags(%x: i8, %y: i8) -> i8 {
  %r = arith.addi %x, %y overflow<nsw> : i8
  return %r : i8
}
func.func @flags.sampled(%x: i8, %y: i8) -> i8 {
  %r = arith.addi %y, %x : i8
  return %r : i8
}
func.func @flags.different(%x: i8, %y: i8) -> i8 {
  %r = arith.addi %x, %y overflow<nuw> : i8
  return %r : i8
}

// Only sampled elements are followed.
func.func @huge(%x: vector<1000000x1000000xf32>) -> vector<1000000xf32> {
  %t = vector.transpose %x, [1, 0] : vector<1000000x1000000xf32> to vector<1000000x1000000xf32>
  %u = vector.transpose %t, [1, 0] : vector<1000000x1000000xf32> to vector<1000000x1000000xf32>
  %r = vector.extract %u[7] : vector<1000000xf32> from vector<1000000x1000000xf32>
  return %r : vector<1000000xf32>
}
func.func @huge.sampled(%x: vector<1000000x1000000xf32>) -> vector<1000000xf32> {
  %r = vector.extract %x[7] : vector<1000000xf32> from vector<1000000x1000000xf32>
  return %r : vector<1000000xf32>
}
func.func @huge.different(%x: vector<1000000x1000000xf32>) -> vector<1000000xf32> {
  %r = vector.extract %x[8] : vector<1000000xf32> from vector<1000000x1000000xf32>
  return %r : vector<1000000xf32>
}

// Arithmetic on a constant NaN may give any NaN.
func.func @constant_nan() -> f32 {
  %c = arith.constant dense<0xFFFFFFFF> : vector<1xf32>
  %r = vector.reduction <mul>, %c : vector<1xf32> into f32
  return %r : f32
}
func.func @constant_nan.sampled() -> f32 {
  %r = arith.constant 0xFFFFFFFF : f32
  return %r : f32
}

// A mask around nothing may go.
func.func @idle_mask(%m: vector<2xi1>) {
  vector.mask %m { vector.yield } : vector<2xi1>
  return
}
func.func @idle_mask.proved(%m: vector<2xi1>) {
  return
}

// The sample of the wide division misses lanes that the narrow one has.
func.func @wide_division(%a: vector<1000xi16>) -> vector<8x1000xi16> {
  %0 = vector.broadcast %a : vector<1000xi16> to vector<8x1000xi16>
  %1 = arith.divsi %0, %0 : vector<8x1000xi16>
  return %1 : vector<8x1000xi16>
}
func.func @wide_division.unknown(%a: vector<1000xi16>) -> vector<8x1000xi16> {
  %0 = arith.divsi %a, %a : vector<1000xi16>
  %1 = vector.broadcast %0 : vector<1000xi16> to vector<8x1000xi16>
  return %1 : vector<8x1000xi16>
}
