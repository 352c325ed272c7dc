// Lanes taken apart and put together.
func.func @composites(%x: vector<2xi32>, %s: i32) -> vector<2xi32> {
  %a = vector.extract %x[1] : i32 from vector<2xi32>
  %r = vector.from_elements %a, %s : vector<2xi32>
  return %r : vector<2xi32>
}
func.func @composites.proved(%x: vector<2xi32>, %s: i32) -> vector<2xi32> {
  %a = spirv.CompositeExtract %x[1 : i32] : vector<2xi32>
  %r = spirv.CompositeConstruct %a, %s : (i32, i32) -> vector<2xi32>
  return %r : vector<2xi32>
}
func.func @composites.proved_insert(%x: vector<2xi32>, %s: i32) -> vector<2xi32> {
  %a = spirv.CompositeExtract %x[1 : i32] : vector<2xi32>
  %u = spirv.Undef : vector<2xi32>
  %b = spirv.CompositeInsert %a, %u[0 : i32] : i32 into vector<2xi32>
  %r = spirv.CompositeInsert %s, %b[1 : i32] : i32 into vector<2xi32>
  return %r : vector<2xi32>
}
func.func @composites.different(%x: vector<2xi32>, %s: i32) -> vector<2xi32> {
  %a = spirv.CompositeExtract %x[1 : i32] : vector<2xi32>
  %r = spirv.CompositeConstruct %s, %a : (i32, i32) -> vector<2xi32>
  return %r : vector<2xi32>
}

// Positions become `i32`.
func.func @dynamic(%x: vector<4xf32>, %y: vector<4xf32>, %i: index) -> vector<4xf32> {
  %a = vector.extract %x[%i] : f32 from vector<4xf32>
  %r = vector.insert %a, %y[%i] : f32 into vector<4xf32>
  return %r : vector<4xf32>
}
func.func @dynamic.sampled(%x: vector<4xf32>, %y: vector<4xf32>, %i: index) -> vector<4xf32> {
  %k = builtin.unrealized_conversion_cast %i : index to i32
  %a = spirv.VectorExtractDynamic %x[%k] : vector<4xf32>, i32
  %r = spirv.VectorInsertDynamic %a, %y[%k] : vector<4xf32>, i32
  return %r : vector<4xf32>
}
func.func @dynamic.different(%x: vector<4xf32>, %y: vector<4xf32>, %i: index) -> vector<4xf32> {
  return %y : vector<4xf32>
}

// One lane is a scalar.
func.func @one_lane(%x: vector<1xi32>) -> vector<2xi16> {
  %r = vector.bitcast %x : vector<1xi32> to vector<2xi16>
  return %r : vector<2xi16>
}
func.func @one_lane.proved(%x: vector<1xi32>) -> vector<2xi16> {
  %a = builtin.unrealized_conversion_cast %x : vector<1xi32> to i32
  %r = spirv.Bitcast %a : i32 to vector<2xi16>
  return %r : vector<2xi16>
}

// A fused multiply-add rounds once.
func.func @fma(%x: vector<2xf32>, %y: vector<2xf32>, %z: vector<2xf32>) -> vector<2xf32> {
  %r = vector.fma %x, %y, %z : vector<2xf32>
  return %r : vector<2xf32>
}
func.func @fma.proved_shader(%x: vector<2xf32>, %y: vector<2xf32>, %z: vector<2xf32>) -> vector<2xf32> {
  %r = spirv.GL.Fma %x, %y, %z : vector<2xf32>
  return %r : vector<2xf32>
}
func.func @fma.proved_kernel(%x: vector<2xf32>, %y: vector<2xf32>, %z: vector<2xf32>) -> vector<2xf32> {
  %r = spirv.CL.fma %x, %y, %z : vector<2xf32>
  return %r : vector<2xf32>
}
func.func @fma.different(%x: vector<2xf32>, %y: vector<2xf32>, %z: vector<2xf32>) -> vector<2xf32> {
  %p = spirv.FMul %x, %y : vector<2xf32>
  %r = spirv.FAdd %p, %z : vector<2xf32>
  return %r : vector<2xf32>
}

// Each op has its counterpart.
func.func @integers(%x: i32, %y: i32) -> i32 {
  %v0 = arith.addi %x, %y : i32
  %v1 = arith.muli %v0, %x : i32
  %v2 = arith.andi %v1, %y : i32
  %v3 = arith.ori %v2, %x : i32
  %v4 = arith.xori %v3, %y : i32
  return %v4 : i32
}
func.func @integers.proved(%x: i32, %y: i32) -> i32 {
  %v0 = spirv.IAdd %x, %y : i32
  %v1 = spirv.IMul %v0, %x : i32
  %v2 = spirv.BitwiseAnd %v1, %y : i32
  %v3 = spirv.BitwiseOr %v2, %x : i32
  %v4 = spirv.BitwiseXor %v3, %y : i32
  return %v4 : i32
}
func.func @integers.different(%x: i32, %y: i32) -> i32 {
  %v0 = spirv.BitwiseXor %x, %y : i32
  %v1 = spirv.BitwiseOr %v0, %x : i32
  %v2 = spirv.BitwiseAnd %v1, %y : i32
  %v3 = spirv.IMul %v2, %x : i32
  %v4 = spirv.IAdd %v3, %y : i32
  return %v4 : i32
}

// So have the minima and maxima.
func.func @extremes(%x: i32, %y: i32) -> i32 {
  %v0 = arith.minsi %x, %y : i32
  %v1 = arith.maxui %v0, %x : i32
  %v2 = arith.minui %v1, %y : i32
  %v3 = arith.maxsi %v2, %x : i32
  return %v3 : i32
}
func.func @extremes.proved_shader(%x: i32, %y: i32) -> i32 {
  %v0 = spirv.GL.SMin %x, %y : i32
  %v1 = spirv.GL.UMax %v0, %x : i32
  %v2 = spirv.GL.UMin %v1, %y : i32
  %v3 = spirv.GL.SMax %v2, %x : i32
  return %v3 : i32
}
func.func @extremes.proved_kernel(%x: i32, %y: i32) -> i32 {
  %v0 = spirv.CL.s_min %x, %y : i32
  %v1 = spirv.CL.u_max %v0, %x : i32
  %v2 = spirv.CL.u_min %v1, %y : i32
  %v3 = spirv.CL.s_max %v2, %x : i32
  return %v3 : i32
}

// A shader may give anything for a NaN.
func.func @nan(%x: f32, %y: f32) -> f32 {
  %v0 = arith.minnumf %x, %y : f32
  %v1 = arith.maxnumf %v0, %x : f32
  return %v1 : f32
}
func.func @nan.proved(%x: f32, %y: f32) -> f32 {
  %v0 = spirv.CL.fmin %x, %y : f32
  %v1 = spirv.CL.fmax %v0, %x : f32
  return %v1 : f32
}
func.func @nan.different(%x: f32, %y: f32) -> f32 {
  %v0 = spirv.GL.FMin %x, %y : f32
  %v1 = spirv.GL.FMax %v0, %x : f32
  return %v1 : f32
}

// Under `nnan` and `ninf`, a minimum must not start from a value that they rule out.
func.func @finite_minimum(%x: vector<2xf32>) -> f32 {
  %r = vector.reduction <minnumf>, %x fastmath<nnan, ninf> : vector<2xf32> into f32
  return %r : f32
}
func.func @finite_minimum.sampled(%x: vector<2xf32>) -> f32 {
  %e:2 = vector.to_elements %x : vector<2xf32>
  %r = spirv.GL.FMin %e#0, %e#1 : f32
  return %r : f32
}
func.func @finite_minimum.different(%x: vector<2xf32>) -> f32 {
  %e:2 = vector.to_elements %x : vector<2xf32>
  return %e#0 : f32
}
