// Each function is refused, with a message that contains the comment above it.

// must have the same number of elements
func.func @f(%x: vector<2x3xf32>) { %0 = vector.shape_cast %x : vector<2x3xf32> to vector<5xf32> return }
// must have the same number of elements
func.func @f(%x: vector<[4]xf32>) { %0 = vector.shape_cast %x : vector<[4]xf32> to vector<4xf32> return }
// must have the same number of bits
func.func @f(%x: vector<3xi8>) { %0 = vector.bitcast %x : vector<3xi8> to vector<1xi32> return }
// cannot be broadcast
func.func @f(%x: vector<2x3xf32>) { %0 = vector.broadcast %x : vector<2x3xf32> to vector<2x3x2xf32> return }
// the result must have the type vector<4x2x3xf32>
func.func @f(%x: vector<2x3x4xf32>) { %0 = vector.transpose %x, [2, 0, 1] : vector<2x3x4xf32> to vector<3x4x2xf32> return }
// position 4 is outside
func.func @f(%x: vector<4xf32>) { %0 = vector.extract %x[4] : f32 from vector<4xf32> return }
// do not fit in a dim of size 4
func.func @f(%x: vector<4xf32>) { %0 = vector.extract_strided_slice %x {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32> return }
// mask entry 8 is outside
func.func @f(%x: vector<4xf32>) { %0 = vector.shuffle %x, %x [0, 8] : vector<4xf32>, vector<4xf32> return }
// if one bound is 0, all must be
func.func @f() { %0 = vector.constant_mask [0, 2] : vector<2x3xi1> return }
// must have stride 1
func.func @f(%m: memref<8xf32, strided<[2]>>, %i: index) { %0 = vector.load %m[%i] : memref<8xf32, strided<[2]>>, vector<2xf32> return }
// a write cannot broadcast
func.func @f(%m: memref<8xf32>, %v: vector<2xf32>, %i: index) { vector.transfer_write %v, %m[%i] {permutation_map = affine_map<(d0) -> (0)>} : vector<2xf32>, memref<8xf32> return }
// `xor` cannot combine f32
func.func @f(%x: vector<4xf32>) { %0 = vector.reduction <xor>, %x : vector<4xf32> into f32 return }
// do not match
func.func @f(%t: tensor<4x?xf32>) { %0 = tensor.cast %t : tensor<4x?xf32> to tensor<3x?xf32> return }
// nor that less some unit dims
func.func @f(%t: tensor<4x4xf32>) { %0 = tensor.extract_slice %t[0, 0] [2, 1] [1, 1] : tensor<4x4xf32> to tensor<1x2xf32> return }
// the groups do not multiply
func.func @f(%t: tensor<6xf32>) { %0 = tensor.expand_shape %t [[0, 1]] output_shape [2, 4] : tensor<6xf32> into tensor<2x4xf32> return }
// needs a padding value
func.func @f(%t: tensor<5xf32>, %d: tensor<3x2xf32>) { %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<5xf32> -> tensor<3x2xf32> return }
// strided<[8, 2], offset: 9>
func.func @f(%m: memref<4x8xf32>) { %0 = memref.subview %m[1, 1] [2, 2] [1, 2] : memref<4x8xf32> to memref<2x2xf32, strided<[8, 1], offset: 9>> return }
// are not contiguous
func.func @f(%m: memref<2x3xf32, strided<[4, 1]>>) { %0 = memref.collapse_shape %m [[0, 1]] : memref<2x3xf32, strided<[4, 1]>> into memref<6xf32, strided<[1]>> return }
// the layouts of
func.func @f(%m: memref<4xf32>) { %0 = memref.cast %m : memref<4xf32> to memref<4xf32, strided<[1], offset: 2>> return }
// works on signless integers
func.func @f(%x: f32) { %0 = arith.addi %x, %x : f32 return }
// cannot convert i32 to i16
func.func @f(%x: i32) { %0 = arith.extsi %x : i32 to i16 return }
