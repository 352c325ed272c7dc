// Work may leave a loop.
func.func @loop(%x: vector<2x2xf32>, %n: index) -> vector<2x2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> vector<2x2xf32> {
    %t = vector.transpose %x, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
    %b = arith.addf %a, %t : vector<2x2xf32>
    scf.yield %b : vector<2x2xf32>
  }
  return %r : vector<2x2xf32>
}
func.func @loop.proved(%x: vector<2x2xf32>, %n: index) -> vector<2x2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = vector.transpose %x, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> vector<2x2xf32> {
    %b = arith.addf %a, %t : vector<2x2xf32>
    scf.yield %b : vector<2x2xf32>
  }
  return %r : vector<2x2xf32>
}
func.func @loop.different(%x: vector<2x2xf32>, %n: index) -> vector<2x2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> vector<2x2xf32> {
    %b = arith.addf %a, %x : vector<2x2xf32>
    scf.yield %b : vector<2x2xf32>
  }
  return %r : vector<2x2xf32>
}
func.func @loop.different_bound(%x: vector<2x2xf32>, %n: index) -> vector<2x2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = vector.transpose %x, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  %r = scf.for %i = %c0 to %c1 step %c1 iter_args(%a = %x) -> vector<2x2xf32> {
    %b = arith.addf %a, %t : vector<2x2xf32>
    scf.yield %b : vector<2x2xf32>
  }
  return %r : vector<2x2xf32>
}
func.func @loop.unknown(%x: vector<2x2xf32>, %n: index) -> vector<2x2xf32> {
  %t = vector.transpose %x, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  return %t : vector<2x2xf32>
}

// An unknown op may write any memory, and must stay as it is.
func.func @unknown_op(%a: memref<f32>) -> f32 {
  "test.effect"() {n = 1} : () -> ()
  %r = memref.load %a[] : memref<f32>
  return %r : f32
}
func.func @unknown_op.proved(%a: memref<f32>) -> f32 {
  %unused = affine.min affine_map<() -> (1, 2)>()
  "test.effect" ( ) { n=1 } : ()->() loc("elsewhere":1:2)
  %r = memref.load %a[] : memref<f32>
  return %r : f32
}
func.func @unknown_op.different(%a: memref<f32>) -> f32 {
  %r = memref.load %a[] : memref<f32>
  "test.effect"() {n = 1} : () -> ()
  return %r : f32
}
func.func @unknown_op.unknown(%a: memref<f32>) -> f32 {
  "test.effect"() {n = 2} : () -> ()
  %r = memref.load %a[] : memref<f32>
  return %r : f32
}

// An allocation carries values from one round of a loop to the next.
func.func @carried_in_memory(%s: i32, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = memref.alloca() : memref<i32>
  memref.store %s, %t[] : memref<i32>
  scf.for %i = %c0 to %n step %c1 {
    %v = memref.load %t[] : memref<i32>
    %w = arith.addi %v, %s : i32
    memref.store %w, %t[] : memref<i32>
  }
  %r = memref.load %t[] : memref<i32>
  return %r : i32
}
func.func @carried_in_memory.proved(%s: i32, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = memref.alloca() : memref<i32>
  memref.store %s, %t[] : memref<i32>
  scf.for %i = %c0 to %n step %c1 {
    %v = memref.load %t[] : memref<i32>
    %w = arith.addi %s, %v : i32
    memref.store %w, %t[] : memref<i32>
  }
  %r = memref.load %t[] : memref<i32>
  return %r : i32
}
func.func @carried_in_memory.different(%s: i32, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = memref.alloca() : memref<i32>
  memref.store %s, %t[] : memref<i32>
  scf.for %i = %c0 to %n step %c1 {
    %v = memref.load %t[] : memref<i32>
    %w = arith.subi %v, %s : i32
    memref.store %w, %t[] : memref<i32>
  }
  %r = memref.load %t[] : memref<i32>
  return %r : i32
}

// An allocation that nothing reads may go.
func.func @write_only(%s: i32) -> i32 {
  %t = memref.alloc() : memref<i32>
  memref.store %s, %t[] : memref<i32>
  memref.dealloc %t : memref<i32>
  return %s : i32
}
func.func @write_only.proved(%s: i32) -> i32 {
  return %s : i32
}

// A division must not leave its guard.
func.func @guarded(%c: i1, %x: i32, %y: i32) -> i32 {
  %r = scf.if %c -> i32 {
    %q = arith.divsi %x, %y : i32
    scf.yield %q : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}
func.func @guarded.unknown(%c: i1, %x: i32, %y: i32) -> i32 {
  %q = arith.divsi %x, %y : i32
  %r = scf.if %c -> i32 {
    scf.yield %q : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}

// A parallel insertion keeps its value and its window.
func.func @parallel(%x: tensor<4xi32>, %y: tensor<2xi32>) -> tensor<4xi32> {
  %z = tensor.cast %y : tensor<2xi32> to tensor<2xi32>
  %r = scf.forall (%i) in (2) shared_outs(%d = %x) -> tensor<4xi32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %z into %d[%i] [2] [2] : tensor<2xi32> into tensor<4xi32>
    }
  }
  return %r : tensor<4xi32>
}
func.func @parallel.proved(%x: tensor<4xi32>, %y: tensor<2xi32>) -> tensor<4xi32> {
  %r = scf.forall (%i) in (2) shared_outs(%d = %x) -> tensor<4xi32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %y into %d[%i] [2] [2] : tensor<2xi32> into tensor<4xi32>
    }
  }
  return %r : tensor<4xi32>
}
func.func @parallel.different(%x: tensor<4xi32>, %y: tensor<2xi32>) -> tensor<4xi32> {
  %z = tensor.extract_slice %x[0] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %r = scf.forall (%i) in (2) shared_outs(%d = %x) -> tensor<4xi32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %z into %d[%i] [2] [2] : tensor<2xi32> into tensor<4xi32>
    }
  }
  return %r : tensor<4xi32>
}
func.func @parallel.unknown(%x: tensor<4xi32>, %y: tensor<2xi32>) -> tensor<4xi32> {
  %r = scf.forall (%i) in (2) shared_outs(%d = %x) -> tensor<4xi32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %y into %d[%i] [2] [1] : tensor<2xi32> into tensor<4xi32>
    }
  }
  return %r : tensor<4xi32>
}

// Successors count by their place.
func.func @branches(%c: i1, %x: i32, %y: i32) -> i32 {
  %u = arith.addi %x, %y : i32
  cf.cond_br %c, ^yes, ^no
^yes:
  return %u : i32
^no:
  return %x : i32
}
func.func @branches.proved(%c: i1, %x: i32, %y: i32) -> i32 {
  %u = arith.addi %x, %y : i32
  cf.cond_br %c, ^bb1, ^bb2
^bb1:
  return %u : i32
^bb2:
  return %x : i32
}
func.func @branches.different(%c: i1, %x: i32, %y: i32) -> i32 {
  %u = arith.addi %x, %x : i32
  cf.cond_br %c, ^yes, ^no
^yes:
  return %u : i32
^no:
  return %x : i32
}
func.func @branches.unknown(%c: i1, %x: i32, %y: i32) -> i32 {
  %u = arith.addi %x, %y : i32
  cf.cond_br %c, ^no, ^yes
^yes:
  return %u : i32
^no:
  return %x : i32
}

// A scope without results may be inlined.
func.func @scope(%a: memref<i32>, %s: i32) {
  memref.alloca_scope {
    memref.store %s, %a[] : memref<i32>
    "test.effect"() : () -> ()
  }
  return
}
func.func @scope.proved(%a: memref<i32>, %s: i32) {
  memref.store %s, %a[] : memref<i32>
  "test.effect"() : () -> ()
  return
}
func.func @scope.different(%a: memref<i32>, %s: i32) {
  "test.effect"() : () -> ()
  return
}
