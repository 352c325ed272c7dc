// The fixed part of the program that native.rs builds round kernels: I/O, a clock and an arena.
//
// Kernels do not free what they allocate. The linker therefore sends their `malloc` to an arena,
// which the driver rewinds after each call.

llvm.func @read(i32, i64, i64) -> i64
llvm.func @write(i32, i64, i64) -> i64
llvm.func @memset(i64, i32, i64) -> i64
llvm.func @clock_gettime(i32, i64) -> i32

memref.global "private" @arena : memref<16777216xi8> = uninitialized {alignment = 4096}
memref.global "private" @used : memref<i64> = dense<0>

func.func @__wrap_malloc(%bytes: i64) -> i64 {
  %arena = memref.get_global @arena : memref<16777216xi8>
  %used = memref.get_global @used : memref<i64>
  %start = memref.load %used[] : memref<i64>
  %c63 = arith.constant 63 : i64
  %whole_lines = arith.constant -64 : i64
  %last = arith.addi %start, %bytes : i64
  %padded = arith.addi %last, %c63 : i64
  %end = arith.andi %padded, %whole_lines : i64
  %size = arith.constant 16777216 : i64
  %fits = arith.cmpi ule, %end, %size : i64
  cf.assert %fits, "the arena is full"
  memref.store %end, %used[] : memref<i64>
  %index = memref.extract_aligned_pointer_as_index %arena : memref<16777216xi8> -> index
  %base = arith.index_cast %index : index to i64
  %address = arith.addi %base, %start : i64
  return %address : i64
}

// LLVM turns a `malloc` that is then cleared into this.
func.func @__wrap_calloc(%count: i64, %size: i64) -> i64 {
  %bytes = arith.muli %count, %size : i64
  %address = call @__wrap_malloc(%bytes) : (i64) -> i64
  %zero = arith.constant 0 : i32
  %cleared = llvm.call @memset(%address, %zero, %bytes) : (i64, i32, i64) -> i64
  return %cleared : i64
}

// Fresh memory is not zero, so that a fill that went missing shows in the output.
func.func @soil_arena() {
  %size = arith.constant 16777216 : i64
  %pattern = arith.constant 90 : i32
  %address = call @__wrap_malloc(%size) : (i64) -> i64
  %soiled = llvm.call @memset(%address, %pattern, %size) : (i64, i32, i64) -> i64
  %used = memref.get_global @used : memref<i64>
  %zero = arith.constant 0 : i64
  memref.store %zero, %used[] : memref<i64>
  return
}

func.func @receive(%at: index, %bytes: i64) {
  %stdin = arith.constant 0 : i32
  %address = arith.index_cast %at : index to i64
  %count = llvm.call @read(%stdin, %address, %bytes) : (i32, i64, i64) -> i64
  %complete = arith.cmpi eq, %count, %bytes : i64
  cf.assert %complete, "the input is too short"
  return
}

func.func @send(%at: index, %bytes: i64) {
  %stdout = arith.constant 1 : i32
  %address = arith.index_cast %at : index to i64
  %count = llvm.call @write(%stdout, %address, %bytes) : (i32, i64, i64) -> i64
  return
}

// The thread's CPU time, which leaves out the time given to other processes.
func.func @nanoseconds() -> i64 {
  %time = memref.alloca() : memref<2xi64>
  %index = memref.extract_aligned_pointer_as_index %time : memref<2xi64> -> index
  %address = arith.index_cast %index : index to i64
  %thread_clock = arith.constant 3 : i32
  %status = llvm.call @clock_gettime(%thread_clock, %address) : (i32, i64) -> i32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %seconds = memref.load %time[%c0] : memref<2xi64>
  %rest = memref.load %time[%c1] : memref<2xi64>
  %billion = arith.constant 1000000000 : i64
  %whole = arith.muli %seconds, %billion : i64
  %sum = arith.addi %whole, %rest : i64
  return %sum : i64
}
