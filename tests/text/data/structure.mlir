// Line breaks mean nothing, and an op may end in a bare word.
func.func @ends(%a: f32) {
  %t = gpu.thread_id x gpu.barrier %b = arith.negf
    %a
    :
    f32 gpu.barrier
  gpu.barrier %c = test.thing %a,
    %b
    to nowhere
  emitc.call_opaque "a.b"(%c) : (f32) -> () return
}
//> @ends V22
//> Once(%a)
//>   ?gpu.thread_id() -> (%t)
//>   ?!gpu.barrier()
//>   arith.negf(%a) -> (%b)
//>   ?!gpu.barrier()
//>   ?!gpu.barrier()
//>   ?!test.thing(%a %b) -> (%c)
//>   ?!emitc.call_opaque(%c)
//>   ?func.return()

// -----
// Clauses follow closed regions.
func.func @clauses(%c: i1, %i: index) {
  %r = scf.if %c -> (index) { scf.yield %i : index } else { scf.yield %i : index } {test.unit}
  scf.while (%x = %i) : (index) -> index {
    scf.condition(%c) %x : index
  } do {
  ^bb0(%y: index):
    scf.yield %y : index
  } attributes {test.unit}
  scf.index_switch %i
  case 1 { scf.yield }
  default { }
  scf.if %c { gpu.barrier }
  return
}
//> @clauses V22
//> Once(%c %i)
//>   ?scf.if(%c) -> (%r)
//>     Once()
//>       ?scf.yield(%i)
//>     Once()
//>       ?scf.yield(%i)
//>   ?!scf.while(%i)
//>     Loop(%x)
//>       ?scf.condition(%c %x)
//>     Loop(%y)
//>       ?scf.yield(%y)
//>   ?scf.index_switch(%i)
//>     Once()
//>       ?scf.yield()
//>     Once()
//>   ?scf.if(%c)
//>     Once()
//>       ?!gpu.barrier()
//>   ?func.return()

// -----
// Names without a dot, and functions at any depth and of any dialect.
module @outer attributes {gpu.container_module} {
  func.func private @declared(%unused: i32) -> i32
  func.func @calls(%a: i32) -> (i32 {test.x}) attributes {test.y} {
    call @declared(%a) : (i32) -> i32
    %r = call @declared(%a) : (i32) -> i32
    return %r : i32
  }
  gpu.module @inner {
    gpu.func @"a kernel"(%a: f32) workgroup(%w : memref<4xf32, 3>) kernel { gpu.return }
  }
  llvm.func @low(%a: i32) { llvm.return }
}
%top = arith.constant 0 : index
"func.func"() <{function_type = (f32) -> (), sym_name = "generic"}> ({
^bb0(%a: f32):
  "func.return"() : () -> ()
}) : () -> ()
//> @calls V22
//> Once(%a)
//>   ?!func.call(%a)
//>   ?!func.call(%a) -> (%r)
//>   ?func.return(%r)
//> @a kernel V22
//> Once(%a %w)
//>   ?gpu.return()
//> @low V22
//> Once(%a)
//>   ?!llvm.return()
//> @generic V22
//> Once(%a)
//>   ?func.return()

// -----
// Braces that open no region, brackets that do not pair, and text that only looks like values.
func.func @braces(%t: tensor<4xf32>, %i: index) {
  %m = linalg.map { arith.addf } ins(%t, %t : tensor<4xf32>, tensor<4xf32>) outs(%t : tensor<4xf32>)
  %n = linalg.map ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) (%in: f32, %out: f32) {
    linalg.yield %in : f32
  }
  affine.if affine_set<(d) : (d >= 0, d <= 3)>(%i) { }
  "test.op"() {s = "} %i \" // {", a = #test.a<%i // {}>, f = (i1) -> i1} : () -> !test.t<%t>
  %d = test.sized %t : tensor<?xf32>{%i} // } %t
  return
}
//> @braces V22
//> Once(%t %i)
//>   ?linalg.map(%t %t %t) -> (%m)
//>   ?linalg.map(%t %t) -> (%n)
//>     Unknown(%in %out)
//>       ?linalg.yield(%in)
//>   ?affine.if(%i)
//>     Once()
//>   ?!test.op() -> ()
//>   ?!test.sized(%t %i) -> (%d)
//>   ?func.return()

// -----
// Results in groups, mixed, and unnamed.
func.func @results(%v: vector<4xf32>) {
  %p, %q:2 = "test.three"() : () -> (f32, f32, f32)
  %c-1 = arith.addf %q, %q #1 : f32
  %0:2 = vector.deinterleave %v : vector<4xf32> -> vector<2xf32>
  arith.negf %c-1 : f32
  test.use %0#1, %p
  return
}
//> @results V22
//> Once(%v)
//>   ?!test.three() -> (%p %q#0 %q#1)
//>   arith.addf(%q#0 %q#1) -> (%c-1)
//>   vector.deinterleave(%v) -> (%0#0 %0#1)
//>   arith.negf(%c-1) -> ()
//>   ?!test.use(%0#1 %p)
//>   ?func.return()

// -----
// Values bound in headers, and names that are free again.
func.func @headers(%n: index, %t: tensor<4xf32>) {
  %r = scf.for %i = %n to %n step %n iter_args(%x = %n) -> index {
    %r = arith.addi %i, %x : index
    scf.yield %r : index
  }
  %s = scf.forall (%i, %j) in (%n, 2) shared_outs(%o = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %o[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    }
  }
  affine.for %i loc("f":1:2) = 0 to %n { %x = arith.constant 1.0 : f32 } loc("f":1:1)
  scf.parallel (%i) = (%n) to (%n) step (%n) { scf.reduce }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    %i = arith.addi %bx, %sz : index
    gpu.terminator
  }
  return
}
//> @headers V22
//> Once(%n %t)
//>   ?scf.for(%n %n %n %n) -> (%r)
//>     Loop(%i %x)
//>       arith.addi(%i %x) -> (%r)
//>       ?scf.yield(%r)
//>   ?scf.forall(%n %t) -> (%s)
//>     Loop(%i %j %o)
//>       ?scf.forall.in_parallel()
//>         Parallel()
//>           tensor.parallel_insert_slice(%t %o)
//>   ?affine.for(%n)
//>     Loop(%i)
//>       arith.constant() -> (%x)
//>   ?scf.parallel(%n %n %n)
//>     Loop(%i)
//>       ?scf.reduce()
//>   ?!gpu.launch(%n %n %n %n %n %n)
//>     Unknown(%bx %by %bz %gx %gy %gz %tx %ty %tz %sx %sy %sz)
//>       arith.addi(%bx %sz) -> (%i)
//>       ?!gpu.terminator()
//>   ?func.return()

// -----
// An unknown op's region may be isolated, or a graph.
func.func @graphs(%a: i32) {
  "test.isolated"() ({ %b = arith.addi %a, %a : i32 }) : () -> ()
  "test.graph"() ({
    %b = arith.addi %a, %b : i32
    "test.inner"() ({ "test.use"(%b) : (i32) -> () }) : () -> ()
  }) : () -> ()
  return
}
//> @graphs V22
//> Once(%a)
//>   ?!test.isolated()
//>     Unknown()
//>       arith.addi(%a %a) -> (%b)
//>   ?!test.graph()
//>     Frozen()
//>       arith.addi(%a %b) -> (%b)
//>       ?!test.inner()
//>         Frozen()
//>           ?!test.use(%b)
//>   ?func.return()

// -----
// Text order is not the order of dominance.
func.func @blocks(%c: i1) {
  cf.br ^define
^use(%x: i32):
  %sum = arith.addi %late, %x : i32
  cf.br ^loop
^define:
  %late = arith.constant 1 : i32
  "test.jump"(%late)[^use] : (i32) -> ()
^loop:
  cf.cond_br %c, ^loop, ^exit
^unreachable: cf.br ^use(%late : i32) ^exit: return
}
//> @blocks V22
//> Once(%c)
//>   ?cf.br()
//> Once(%x)
//>   arith.addi(%late %x) -> (%sum)
//>   ?cf.br()
//> Once()
//>   arith.constant() -> (%late)
//>   ?!test.jump(%late)
//> Frozen()
//>   ?cf.cond_br(%c)
//> Frozen()
//>   ?cf.br(%late)
//> Once()
//>   ?func.return()

// -----
// Restricted and hidden regions.
func.func @restricted(%k: vector<4xi1>, %v: vector<4xf32>, %m: memref<4xf32>, %i: index, %f: f32) {
  %a = vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %b = vector.mask %k { vector.reduction <add>, %v {test.x} : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %c = vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } {test.x} : vector<4xi1> -> f32
  %d = memref.generic_atomic_rmw %m[%i] : memref<4xf32> {
  ^bb0(%old: f32):
    scf.execute_region { scf.yield }
    memref.atomic_yield %old : f32
  }
  omp.wsloop { omp.loop_nest (%j) : index = (%i) to (%i) step (%i) { omp.yield } }
  "linalg.fill"(%f, %m) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%in: f32, %out: f32):
    "linalg.yield"(%in) : (f32) -> ()
  }) : (f32, memref<4xf32>) -> ()
  return
}
//> @restricted V22
//> Once(%k %v %m %i %f)
//>   vector.reduction(%v %k) -> (%a)
//>   ?vector.mask(%k) -> (%b)
//>     Frozen()
//>       ?vector.reduction(%v)
//>   ?vector.mask(%k) -> (%c)
//>     Frozen()
//>       ?vector.reduction(%v)
//>   ?!memref.generic_atomic_rmw(%m %i) -> (%d)
//>     Frozen(%old)
//>       ?scf.execute_region()
//>         Frozen()
//>           ?scf.yield()
//>       ?!memref.atomic_yield(%old)
//>   ?!omp.wsloop()
//>     Frozen()
//>       ?!omp.loop_nest(%i %i %i)
//>         Frozen(%j)
//>           ?!omp.yield()
//>   ?!linalg.fill(%f %m)
//>     Frozen(%in %out)
//>       ?linalg.yield(%in)
//>   ?func.return()

// -----
// Valid ops that the table cannot express.
func.func @inexpressible(%f: f32, %m: memref<?xi8>, %byte: i8, %i: index, %t: tensor<4xf32>, %b: memref<4xf32>) {
  %extra = arith.addf %f, %f {test.note = 1} : f32
  %blob = arith.constant dense_resource<blob> : tensor<2xf32>
  %sparse = arith.constant sparse<[[0]], [1.0]> : tensor<2xf32>
  %wide = arith.constant 1 : i128
  %tiny = arith.constant 1.0 : f8E4M3FN
  %bytes = vector.transfer_read %m[%i], %byte : memref<?xi8>, vector<4xf32>
  %convert = linalg.fill ins(%i : index) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  linalg.generic {indexing_maps = [affine_map<(d) -> (d)>], iterator_types = ["parallel"]} outs(%b : memref<4xf32>) {
  ^bb0(%o: f32):
    %n = arith.negf %f : f32
    linalg.yield %n : f32
  }
  %loads = tensor.generate {
  ^bb0(%j: index):
    %x = memref.load %b[%j] : memref<4xf32>
    tensor.yield %x : f32
  } : tensor<4xf32>
  return
}
{-# dialect_resources: { builtin: { blob: "0x040000000000803F00000040" } } #-}
//> @inexpressible V22
//> Once(%f %m %byte %i %t %b)
//>   ?arith.addf(%f %f) -> (%extra)
//>   ?arith.constant() -> (%blob)
//>   ?arith.constant() -> (%sparse)
//>   ?arith.constant() -> (%wide)
//>   ?arith.constant() -> (%tiny)
//>   ?!vector.transfer_read(%m %i %byte) -> (%bytes)
//>   ?linalg.fill(%i %t) -> (%convert)
//>   ?!linalg.generic(%b)
//>     Unknown(%o)
//>       arith.negf(%f) -> (%n)
//>       ?linalg.yield(%n)
//>   ?tensor.generate() -> (%loads)
//>     Unknown(%j)
//>       memref.load(%b %j) -> (%x)
//>       ?tensor.yield(%x)
//>   ?func.return()

// -----
// Aliases of types, maps and constants; locations that are defined later.
#map = affine_map<(d) -> (d + 1)>
#ones = dense<1.0> : vector<4xf32>
!element = f32
!vector = vector<4x!element>
func.func @aliases(%i: index loc(#here), %m: memref<4 x f32, affine_map<(d) -> (d)>, 0>) {
  %c = arith.constant #ones loc(#here)
  %d = arith.negf %c : !vector loc(fused["a", "b"])
  %j = affine.apply #map(%i)
  vector.store %d, %m[%j] : memref<4xf32>, vector<4xf32>
  return
} loc(#here)
#here = loc("f":1:2 to 3:4)
//> @aliases V22
//> Once(%i %m)
//>   arith.constant() -> (%c)
//>   arith.negf(%c) -> (%d)
//>   affine.apply(%i) -> (%j)
//>   vector.store(%d %m %j)
//>   ?func.return()

// -----
// Without a sign of the version, the mask of a transposed transfer has two meanings.
func.func @unsure(%m: memref<2x2xf32>, %i: index, %f: f32, %k: vector<2x2xi1>) {
  %r = vector.transfer_read %m[%i, %i], %f, %k {permutation_map = affine_map<(a, b) -> (b, a)>} : memref<2x2xf32>, vector<2x2xf32>
  return
}
//> @unsure V22
//> Once(%m %i %f %k)
//>   ?!vector.transfer_read(%m %i %i %f %k) -> (%r)
//>   ?func.return()

// -----
func.func @sure(%m: memref<2x2xf32>, %i: index, %f: f32, %k: vector<2x2xi1>) {
  %r = vector.transfer_read %m[%i, %i], %f, %k {permutation_map = affine_map<(a, b) -> (b, a)>} : memref<2x2xf32>, vector<2x2xf32>
  %sign = ub.poison : f32
  return
}
//> @sure V22
//> Once(%m %i %f %k)
//>   vector.transfer_read(%m %i %i %f %k) -> (%r)
//>   ub.poison() -> (%sign)
//>   ?func.return()

// -----
// IREE's dialects give its version away, and its results may be tied to arguments.
util.func public @tied(%a: tensor<4xf32>) -> %a {
  util.return %a : tensor<4xf32>
}
//> @tied V24
//> Once(%a)
//>   ?util.return(%a)

// -----
// Two spellings of a dialect's type may be one type.
func.func @spellings(%t: tensor<4xf32, #test.e<1,2>>) {
  %r = arith.negf %t : tensor<4xf32, #test.e<1, 2>>
  return
}
//> @spellings V22
//> Once(%t)
//>   ?arith.negf(%t) -> (%r)
//>   ?func.return()

// -----
// Functions that can be read in more than one way are left out; their neighbours are not.
func.func @hidden(%a: i32) {
  test.region (%a: f32) { test.use %a }
  return
}
func.func @bound_or_used() {
  cf.br ^define
^use:
  test.region %late { test.use %late }
  return
^define:
  %late = test.value
  cf.br ^use
}
func.func @never_defined() {
  test.declare %name
  return
}
func.func @certain() { return }
//> 3:16: warning: @hidden is left as it is: this name may be used here or bound anew
//> 9:15: warning: @bound_or_used is left as it is: this name may be bound here or defined later
//> 16:16: warning: @never_defined is left as it is: no definition of this value was found
//> @certain V22
//> Once()
//>   ?func.return()

// -----
// A line that was seen before may go on differently.
func.func @repeats(%x: f32) {
  %a = arith.constant 1
  %b = arith.constant 1
    : i8
  %c = arith.addi %b, %b : i8
  %d = arith.addi %c, %b : i8 loc("f":1:1)
  %e = arith.addi %b, %d : i8
  test.loops %i loc("f":1:1), %j loc("f":1:2) { test.use %i, %j }
  return
}
//> @repeats V22
//> Once(%x)
//>   arith.constant() -> (%a)
//>   arith.constant() -> (%b)
//>   arith.addi(%b %b) -> (%c)
//>   arith.addi(%c %b) -> (%d)
//>   arith.addi(%b %d) -> (%e)
//>   ?!test.loops()
//>     Unknown(%i %j)
//>       ?!test.use(%i %j)
//>   ?func.return()
