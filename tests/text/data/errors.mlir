func.func @f(%a: f32, %v: vector<2x4xf32>) {
  %r = arith.addf %a, %nowhere : f32
  return
}
//> 2:23: error: undefined value `%nowhere`

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  %a = arith.negf %a : f32
  return
}
//> 2:3: error: `%a` is defined twice

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  %r = arith.negf %a : f16
  return
}
//> 2:19: error: `%a` has the type `f32`, not `f16`

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  "test.use"(%a) : (i32) -> ()
  return
}
//> 2:14: error: `%a` has the type `f32`, not `i32`

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  %r = arith.negf %a#1 : f32
  return
}
//> 2:19: error: `%a` has no result #1

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  %r:2 = arith.negf %a : f32
  return
}
//> 2:10: error: arith.negf: the numbers of results (1) and of their names (2) differ

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  %r = arith.addf %a %a : f32
  return
}
//> 2:22: error: expected `,`

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  %r = arith.negf %a f32
  return
}
//> 2:22: error: expected `:`

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  %r = arith.negf %a :
  return
}
//> 3:3: error: expected a type

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  %r = vector.transpose %v, [0, 0] : vector<2x4xf32> to vector<2x2xf32>
  return
}
//> 2:8: error: vector.transpose: [0, 0] is not a permutation of 2 dims

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  %r = vector.shape_cast %v : vector<2x4xf32> to vector<9xf32>
  return
}
//> 2:8: error: vector.shape_cast: vector<2x4xf32> and vector<9xf32> must have the same number of elements

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  %r = vector.extract %v[0] : vector<4xf32> from
  return
}
//> 3:3: error: expected a type

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  %r = vector.broadcast %a : f32 to vector<0xf32>
  return
}
//> 2:44: error: expected a size above 0

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  %r = vector.broadcast %a : f32 to vector<99999999999999999999xf32>
  return
}
//> 2:44: error: expected a size of at most 63 bits

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  %r = vector.broadcast %a : f32 to !missing
  return
}
//> 2:37: error: undefined alias `!missing`

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  %r = vector.extract_strided_slice %v {offsets = [0], sizes = [1], strides = [2]} : vector<2x4xf32> to vector<1x4xf32>
  return
}
//> 2:79: error: expected strides of 1

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  %r = "vector.transpose"(%v) : (vector<2x4xf32>) -> vector<4x2xf32>
  return
}
//> 2:8: error: vector.transpose: its `permutation` is missing

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  %r = "arith.addf"(%a) : (f32) -> f32
  return
}
//> 2:8: error: arith.addf: it has the wrong number of operands

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  %r = "arith.negf"(%a) : () -> f32
  return
}
//> 2:8: error: arith.negf: the numbers of operands (1) and of their types (0) differ

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  %r = arith.cmpf less, %a, %a : f32
  return
}
//> 2:19: error: expected a predicate

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  %r = arith.constant 256 : i8
  return
}
//> 2:23: error: expected a value of `i8`

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  %r = arith.constant 1 : f32
  return
}
//> 2:23: error: expected a value of `f32`

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  %r = arith.constant dense<[1, 2, 3]> : vector<2xi32>
  return
}
//> 2:29: error: this list has 3 entries, but the type says 2

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  %r = arith.constant dense<"0x0102"> : vector<3xi8>
  return
}
//> 2:29: error: expected hexadecimal data of the type's size

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  %r = arith.constant dense<1> : tensor<?xi32>
  return
}
//> 2:28: error: this is no value of `tensor<?xi32>`

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  %r = negf %a : f32
  return
}
//> 2:8: error: negf: unknown op; an op's name starts with its dialect

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  test.op "open
  return
}
//> 2:11: error: this string is never closed

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  test.op (%a]
  return
}
//> 2:14: error: expected `)`

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  test.op é
  return
}
//> 2:11: error: unexpected character

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  cf.br ^nowhere
  return
}
//> 2:9: error: undefined block `^nowhere`

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  scf.for %i = %lost to %lost step %lost { }
  return
}
//> 2:16: error: undefined value `%lost`

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  scf.execute_region { %inner = arith.negf %a : f32 } %r = arith.negf %inner : f32
  return
}
//> 2:71: error: undefined value `%inner`

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  return %a : i32
}
//> 2:10: error: `%a` has the type `f32`, not `i32`

// -----
func.func @f(%a: f32, %v: vector<2x4xf32>) {
  return
//> 2:9: error: expected `}`

// -----
}
//> 1:1: error: expected an op

// -----
hello world
//> 1:1: error: hello: unknown op; an op's name starts with its dialect

// -----
#a = 1
#a = 2
//> 2:1: error: `#a` is defined twice

// -----
!t = !t
func.func @f(%a: !t) { return }
//> 1:6: error: undefined alias `!t`

// -----
func.func @f(%a: !late) { return }
!late = f32
//> 1:18: error: undefined alias `!late`
