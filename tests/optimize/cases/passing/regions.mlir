// An unknown op may be isolated from above, so its region builds its own constant.
// CHECK: test.isolated
// CHECK: arith.constant 4.0
// CHECK: test.use
// CHECK-NOT: vector.extract
func.func @unknown_region_gets_no_outer_value() {
  %four = arith.constant 4.0 : f32
  "test.use"(%four) : (f32) -> ()
  "test.isolated"() ({
    %pair = arith.constant dense<[3.0, 4.0]> : vector<2xf32>
    %x = vector.extract %pair[1] : f32 from vector<2xf32>
    "test.use"(%x) : (f32) -> ()
  }) : () -> ()
  return
}

// -----

// UNCHANGED
func.func @negative_unknown_region_does_not_look_through_outer_ops(%v: vector<2x3xf32>) {
  %t = vector.transpose %v, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  "test.region"() ({
    %u = vector.transpose %t, [1, 0] : vector<3x2xf32> to vector<2x3xf32>
    "test.use"(%u) : (vector<2x3xf32>) -> ()
  }) : () -> ()
  return
}

// -----

// OPS:
// CHECK: "test.use"(%v)
func.func @known_region_does(%v: vector<2x3xf32>, %flag: i1) {
  %t = vector.transpose %v, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  scf.if %flag {
    %u = vector.transpose %t, [1, 0] : vector<3x2xf32> to vector<2x3xf32>
    "test.use"(%u) : (vector<2x3xf32>) -> ()
  }
  return
}

// -----

// UNCHANGED
func.func @negative_nothing_is_added_to_an_atomic_region(%m: memref<4xf32>, %i: index) -> f32 {
  %old = memref.generic_atomic_rmw %m[%i] : memref<4xf32> {
  ^bb0(%now: f32):
    %pair = vector.broadcast %now : f32 to vector<2xf32>
    %x = vector.extract %pair[1] : f32 from vector<2xf32>
    memref.atomic_yield %x : f32
  }
  return %old : f32
}

// -----

// CHECK: vector.transfer_write
// CHECK: %mask
// CHECK-NOT: return %v
func.func @negative_masked_read_is_not_a_plain_one(%m: memref<4xf32>, %v: vector<4xf32>, %pad: f32, %mask: vector<4xi1>) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  vector.transfer_write %v, %m[%c0] {in_bounds = [true]} : vector<4xf32>, memref<4xf32>
  %r = vector.mask %mask { vector.transfer_read %m[%c0], %pad {in_bounds = [true]} : memref<4xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %r : vector<4xf32>
}

// -----

// The cast that the static slice needs must not be put into the parallel region.
// CHECK: scf.forall.in_parallel
func.func @parallel_region_holds_only_inserts(%t: tensor<8xf32>, %part: tensor<?xf32>) -> tensor<8xf32> {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r = scf.forall (%i) in (2) shared_outs(%out = %t) -> tensor<8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [%c4] [%c1] : tensor<?xf32> into tensor<8xf32>
    }
  }
  return %r : tensor<8xf32>
}

// -----

// UNCHANGED
func.func @negative_graph_region_has_a_cycle(%v: vector<4xf32>) {
  "test.graph"() ({
    %a = vector.shuffle %b, %b [1, 0, 3, 2] : vector<4xf32>, vector<4xf32>
    %b = vector.shuffle %a, %a [1, 0, 3, 2] : vector<4xf32>, vector<4xf32>
    "test.use"(%b) : (vector<4xf32>) -> ()
  }) : () -> ()
  return
}

// -----

// UNCHANGED
func.func @negative_sibling_blocks_share_nothing(%v: vector<4xf32>, %flag: i1) -> f32 {
  cf.cond_br %flag, ^left, ^right
^left:
  %a = vector.extract %v[1] : f32 from vector<4xf32>
  return %a : f32
^right:
  %b = vector.extract %v[1] : f32 from vector<4xf32>
  return %b : f32
}

// -----

// OPS: memref.store
// CHECK: ^use
// CHECK: return %x
// CHECK: ^define
func.func @text_order_is_not_dominance(%x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  cf.br ^define
^use:
  memref.store %x, %buffer[%c0] : memref<4xf32>
  %y = memref.load %buffer[%c0] : memref<4xf32>
  return %y : f32
^define:
  %buffer = "test.buffer"() : () -> memref<4xf32>
  cf.br ^use
}

// -----

// UNCHANGED
func.func @negative_store_does_not_reach_the_next_round(%m: memref<4xf32>, %x: f32, %flag: i1) {
  %c0 = arith.constant 0 : index
  memref.store %x, %m[%c0] : memref<4xf32>
  cf.br ^loop
^loop:
  %a = memref.load %m[%c0] : memref<4xf32>
  %b = arith.addf %a, %a : f32
  memref.store %b, %m[%c0] : memref<4xf32>
  cf.cond_br %flag, ^loop, ^done
^done:
  return
}

// -----

// New names must avoid those of the enclosing and the nested regions.
// OPS: memref.load memref.load
func.func @names_are_reused(%m: memref<8x9xf32>, %flag: i1) -> (f32, f32) {
  %c2 = arith.constant 2 : index
  %0 = memref.subview %m[3, 2] [1, 3] [1, 3] : memref<8x9xf32> to memref<3xf32, strided<[3], offset: 29>>
  %1 = memref.load %0[%c2] : memref<3xf32, strided<[3], offset: 29>>
  %2 = scf.if %flag -> f32 {
    %c3 = arith.constant 1 : index
    %2 = memref.load %m[%c3, %c3] : memref<8x9xf32>
    scf.yield %2 : f32
  } else {
    %c8 = arith.constant 1.0 : f32
    scf.yield %c8 : f32
  }
  return %1, %2 : f32, f32
}
