// OPS: memref.store
// CHECK-NOT: alloca_scope
// CHECK: return %x
func.func @scope_allocates_nothing(%m: memref<f32>, %x: f32) -> f32 {
  memref.alloca_scope {
    memref.store %x, %m[] : memref<f32>
  } loc("scope")
  %y = memref.load %m[] : memref<f32>
  return %y : f32
}

// -----

// OPS: memref.alloca
// CHECK-NOT: alloca_scope
func.func @last_in_its_function(%n: index) {
  memref.alloca_scope {
    %outer = memref.alloca(%n) : memref<?xf32>
    memref.alloca_scope {
      "test.use"(%outer) : (memref<?xf32>) -> ()
    }
  }
  return
}

// -----

// UNCHANGED
func.func @negative_frees_before_the_next_op(%n: index) {
  memref.alloca_scope {
    %a = memref.alloca(%n) : memref<?xf32>
    "test.use"(%a) : (memref<?xf32>) -> ()
  }
  "test.next"() : () -> ()
  return
}

// -----

// UNCHANGED
func.func @negative_frees_in_each_round(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    memref.alloca_scope {
      "test.may_allocate"() : () -> ()
    }
  }
  return
}

// -----

// UNCHANGED
func.func @negative_name_is_used_again(%m: memref<f32>, %x: f32) -> f32 {
  memref.alloca_scope {
    %y = arith.negf %x : f32
    memref.store %y, %m[] : memref<f32>
  }
  %y = arith.addf %x, %x : f32
  return %y : f32
}

// -----

// UNCHANGED
func.func @negative_scope_has_attributes(%m: memref<f32>, %x: f32) {
  memref.alloca_scope {
    memref.store %x, %m[] : memref<f32>
  } {test.mark}
  return
}
