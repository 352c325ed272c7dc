func.func @sum(%x: vector<4xi32>) -> i32 {
  %turned = vector.shuffle %x, %x [3, 2, 1, 0] : vector<4xi32>, vector<4xi32>
  %sum = vector.reduction <add>, %turned : vector<4xi32> into i32
  return %sum : i32
}
