// The two sums are equal, but only the apply is a valid index of an affine op.
// CHECK: %k = affine.apply
// CHECK: affine.load %m[%k]
func.func @negative_affine_index_keeps_its_producer(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    %j = arith.addi %i, %n : index
    "test.use"(%j) : (index) -> ()
    %k = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%i)[%n]
    %x = affine.load %m[%k] : memref<?xf32>
    "test.use"(%x) : (f32) -> ()
  }
  return
}

// -----

// The size equals a load, which is no symbol inside a loop.
// UNCHANGED
func.func @negative_affine_bound_stays_a_dim(%m: memref<?xf32>, %shape: memref<1xindex>) {
  %c0 = arith.constant 0 : index
  %t = memref.reshape %m(%shape) : (memref<?xf32>, memref<1xindex>) -> memref<?xf32>
  affine.for %i = 0 to 8 {
    %n = memref.dim %t, %c0 : memref<?xf32>
    affine.for %j = 0 to %n {
      "test.use"(%j) : (index) -> ()
    }
  }
  return
}

// -----

// UNCHANGED
func.func @negative_division_stays_under_its_guard(%a: vector<4xi32>, %b: vector<4xi32>, %flag: i1) -> i32 {
  %r = scf.if %flag -> i32 {
    %q = arith.divsi %a, %b : vector<4xi32>
    %s = vector.reduction <add>, %q : vector<4xi32> into i32
    scf.yield %s : i32
  } else {
    %zero = arith.constant 0 : i32
    scf.yield %zero : i32
  }
  return %r : i32
}

// -----

// The unknown op may not return, so the division must not run before it.
// CHECK: test.check
// CHECK: arith.divsi
func.func @division_stays_after_unknown_op(%a: vector<4xi32>, %b: vector<4xi32>) -> vector<4xi32> {
  %x = vector.shuffle %a, %a [3, 2, 1, 0] : vector<4xi32>, vector<4xi32>
  %y = vector.shuffle %b, %b [3, 2, 1, 0] : vector<4xi32>, vector<4xi32>
  "test.check"(%b) : (vector<4xi32>) -> ()
  %q = arith.divsi %x, %y : vector<4xi32>
  %r = vector.shuffle %q, %q [3, 2, 1, 0] : vector<4xi32>, vector<4xi32>
  return %r : vector<4xi32>
}

// -----

// UNCHANGED
func.func @negative_unknown_ops_are_neither_merged_nor_removed(%v: vector<4xf32>) -> (vector<4xf32>, vector<4xf32>) {
  %a = "test.op"(%v) : (vector<4xf32>) -> vector<4xf32>
  %b = "test.op"(%v) : (vector<4xf32>) -> vector<4xf32>
  %unused = "test.op"(%v) : (vector<4xf32>) -> vector<4xf32>
  return %a, %b : vector<4xf32>, vector<4xf32>
}

// -----

// UNCHANGED
func.func @negative_load_does_not_enter_or_leave_a_region(%m: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %a = memref.load %m[%c0] : memref<4xf32>
  "test.repeat"() ({
    %b = memref.load %m[%c0] : memref<4xf32>
    "test.use"(%a, %b) : (f32, f32) -> ()
  }) : () -> ()
  return
}

// -----

// UNCHANGED
func.func @negative_unknown_attribute_makes_an_op_unknown(%m: memref<4xf32>, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  memref.store %x, %m[%c0] {test.volatile} : memref<4xf32>
  %y = memref.load %m[%c0] : memref<4xf32>
  return %y : f32
}

// -----

// UNCHANGED
func.func @negative_unknown_op_keeps_its_operand_type(%m: memref<4xf32>) {
  %a = memref.cast %m : memref<4xf32> to memref<?xf32>
  "test.use"(%a) : (memref<?xf32>) -> ()
  return
}

// -----

// CHECK-NOT: vector.mask
func.func @mask_around_nothing(%mask: vector<8xi1>) {
  vector.mask %mask { } : vector<8xi1>
  return
}

// -----

// UNCHANGED
func.func @negative_mask_around_an_unknown_write(%mask: vector<4xi1>, %m: memref<4xf32>, %v: vector<4xf32>) {
  %c0 = arith.constant 0 : index
  vector.mask %mask { vector.transfer_write %v, %m[%c0] {test.volatile} : vector<4xf32>, memref<4xf32> } : vector<4xi1>
  return
}
