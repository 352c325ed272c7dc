// Valid ops that the random programs lack or seldom have. The tests also mutate each of them.
func.func @vectors(%x: vector<2x[4]xf32>, %row: vector<4xf32>, %unit: vector<1x4xi8>, %z: vector<f32>, %i: index, %m: vector<4xi1>) {
  %0 = vector.vscale
  %1 = vector.extract %row[1] : vector<1xf32> from vector<4xf32>
  %2 = vector.extract %row[%i] : f32 from vector<4xf32>
  %3 = vector.extract_strided_slice %x {offsets = [1], sizes = [1], strides = [1]} : vector<2x[4]xf32> to vector<1x[4]xf32>
  %4 = vector.insert_strided_slice %3, %x {offsets = [0, 0], strides = [1, 1]} : vector<1x[4]xf32> into vector<2x[4]xf32>
  %5 = vector.shape_cast %x : vector<2x[4]xf32> to vector<[8]xf32>
  %6 = vector.broadcast %unit : vector<1x4xi8> to vector<[2]x4xi8>
  %7 = vector.shuffle %z, %z [1, 0, -1] : vector<f32>, vector<f32>
  %8 = vector.constant_mask [1, 4] : vector<2x[4]xi1>
  %9 = vector.create_mask %i : vector<i1>
  %10 = vector.mask %m, %row { vector.yield %row : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %11 = vector.reduction <minnumf>, %row, %2 fastmath<fast> : vector<4xf32> into f32
  %12 = vector.outerproduct %row, %2 : vector<4xf32>, f32
  %13 = vector.bitcast %z : vector<f32> to vector<i32>
  return
}

func.func @accesses(%t: tensor<4x?xf32>, %m: memref<4x?xf32>, %i: index, %f: f32, %at: vector<3xi32>, %on: vector<3xi1>, %v: vector<3xf32>) {
  %0 = vector.gather %t[%i, %i] [%at], %on, %v : tensor<4x?xf32>, vector<3xi32>, vector<3xi1>, vector<3xf32> into vector<3xf32>
  %1 = vector.gather %m[%i, %i] [%at], %on, %v : memref<4x?xf32>, vector<3xi32>, vector<3xi1>, vector<3xf32> into vector<3xf32>
  vector.scatter %m[%i, %i] [%at], %on, %v : memref<4x?xf32>, vector<3xi32>, vector<3xi1>, vector<3xf32>
  %2 = vector.load %m[%i, %i] : memref<4x?xf32>, vector<f32>
  %3 = vector.mask %on, %v { vector.transfer_read %t[%i, %i], %f : tensor<4x?xf32>, vector<3xf32> } : vector<3xi1> -> vector<3xf32>
  return
}

func.func @tensors(%t: tensor<4x?xf32>, %s: tensor<2x3xf32>, %any: tensor<*xf32>, %shape: tensor<2xi32>, %at: tensor<5x1xindex>, %i: index, %f: f32) {
  %0 = tensor.cast %any : tensor<*xf32> to tensor<4x?xf32>
  %1 = tensor.bitcast %t : tensor<4x?xf32> to tensor<4x?xi32>
  %2 = tensor.rank %any : tensor<*xf32>
  %3 = tensor.reshape %s(%shape) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %4 = tensor.from_elements %f, %f : tensor<1x2xf32>
  %5 = tensor.splat %f[%i] : tensor<?x2xf32>
  %6 = tensor.gather %s[%at] gather_dims([1]) : (tensor<2x3xf32>, tensor<5x1xindex>) -> tensor<5x2xf32>
  %7 = tensor.generate %i {
  ^bb0(%a: index, %b: index):
    %sum = arith.addi %a, %i : index
    tensor.yield %sum : index
  } : tensor<?x3xindex>
  %8 = tensor.concat dim(0) %t, %s : (tensor<4x?xf32>, tensor<2x3xf32>) -> tensor<6x3xf32>
  %9 = tensor.extract_slice %t[1, 0] [1, 1] [1, 1] : tensor<4x?xf32> to tensor<1xf32>
  %10 = tensor.collapse_shape %9 [] : tensor<1xf32> into tensor<f32>
  %11 = tensor.empty() : tensor<3x3xf32>
  %12 = linalg.matmul ins(%3, %s : tensor<3x2xf32>, tensor<2x3xf32>) outs(%11 : tensor<3x3xf32>) -> tensor<3x3xf32>
  return
}

func.func @memrefs(%m: memref<4x1x6xf32, strided<[12, 7, 2], offset: 5>>, %plain: memref<?x6xf32>, %empty: memref<3x0x2xf32>, %bytes: memref<64xi8>, %shape: memref<2xindex>, %i: index) {
  %0 = memref.subview %m[1, 0, 2] [1, 1, 2] [1, 1, 3] : memref<4x1x6xf32, strided<[12, 7, 2], offset: 5>> to memref<1x2xf32, strided<[12, 6], offset: 21>>
  %1 = memref.collapse_shape %m [[0, 1, 2]] : memref<4x1x6xf32, strided<[12, 7, 2], offset: 5>> into memref<24xf32, strided<[2], offset: 5>>
  %2 = memref.expand_shape %1 [[0, 1]] output_shape [3, 8] : memref<24xf32, strided<[2], offset: 5>> into memref<3x8xf32, strided<[16, 2], offset: 5>>
  %3 = memref.expand_shape %plain [[0, 1], [2]] output_shape [%i, 2, 6] : memref<?x6xf32> into memref<?x2x6xf32>
  %4 = memref.transpose %empty (a, b, c) -> (c, a, b) : memref<3x0x2xf32> to memref<2x3x0xf32, strided<[1, ?, 2]>>
  %5 = memref.cast %plain : memref<?x6xf32> to memref<*xf32>
  %6 = memref.cast %plain : memref<?x6xf32> to memref<?x6xf32, affine_map<(d0, d1)[s0] -> (d0 * 6 + s0 + d1)>>
  %7 = memref.view %bytes[%i][%i] : memref<64xi8> to memref<?x2xf32>
  %8 = memref.reshape %plain(%shape) : (memref<?x6xf32>, memref<2xindex>) -> memref<3x?xf32>
  %9 = memref.memory_space_cast %plain : memref<?x6xf32> to memref<?x6xf32, 3>
  %10 = memref.assume_alignment %plain, 16 : memref<?x6xf32>
  %11:6 = memref.extract_strided_metadata %plain : memref<?x6xf32> -> memref<f32>, index, index, index, index, index
  %12 = memref.alloca(%i)[%i] : memref<?xf32, strided<[2], offset: ?>>
  %13 = memref.dim %plain, %i : memref<?x6xf32>
  %14 = memref.rank %5 : memref<*xf32>
  %15 = affine.apply affine_map<(d0)[s0] -> (d0 floordiv 2 + s0)>(%i)[%i]
  return
}

func.func @elementwise(%f: vector<4xf32>, %n: vector<4xi32>, %t: tensor<?xf32>, %i: index, %c: i1) {
  %0 = arith.extf %f : vector<4xf32> to vector<4xf64>
  %1 = arith.truncf %t : tensor<?xf32> to tensor<?xbf16>
  %2 = arith.trunci %n : vector<4xi32> to vector<4xi8>
  %3 = arith.extui %c : i1 to i32
  %4 = arith.fptosi %f : vector<4xf32> to vector<4xi32>
  %5 = arith.index_castui %i : index to i32
  %6 = arith.bitcast %f : vector<4xf32> to vector<4xi32>
  %7 = arith.addi %n, %n overflow<nsw, nuw> : vector<4xi32>
  %8 = arith.mulf %t, %t fastmath<nnan,ninf> : tensor<?xf32>
  %9 = arith.select %c, %f, %f : vector<4xf32>
  %10 = arith.cmpf ult, %t, %t : tensor<?xf32>
  %11 = arith.ceildivsi %i, %i : index
  %12 = math.fpowi %f, %n : vector<4xf32>, vector<4xi32>
  %13 = math.isnan %f : vector<4xf32>
  %14 = math.ctpop %n : vector<4xi32>
  %15 = math.fma %t, %t, %t : tensor<?xf32>
  %16 = math.tan %f : vector<4xf32>
  %17 = math.absi %3 : i32
  return
}
