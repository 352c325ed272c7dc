//! Compiles MLIR for x86-64 with AVX2, with MLIR and LLVM 22, and runs and times its functions.
//!
//! A driver, compiled apart so that no call is inlined, goes through the functions in order. For
//! each it reads a number of calls and the arguments, calls it once and writes the results and the
//! memref arguments, and then writes the CPU time that this number of further calls take.
//!
//! Invariant: the arguments depend only on the signatures, so two versions of a module get the same.

use super::tools::output_of;
use shapesat::ir::{Function, MemLayout, Scalar, Type};
use std::fs::File;
use std::process::Command;
use tempfile::TempDir;

const BUFFERIZE: [&str; 5] = [
    "--convert-elementwise-to-linalg",
    "--eliminate-empty-tensors",
    "--one-shot-bufferize=bufferize-function-boundaries \
     function-boundary-type-conversion=identity-layout-map",
    "--cse",
    "--canonicalize",
];
const LOWER: [&str; 13] = [
    "--convert-bufferization-to-memref",
    "--convert-linalg-to-loops",
    "--lower-vector-multi-reduction",
    "--lower-vector-mask",
    "--convert-vector-to-scf=full-unroll=true",
    "--expand-strided-metadata",
    "--lower-affine",
    "--convert-vector-to-llvm=vector-contract-lowering=outerproduct",
    "--convert-scf-to-cf",
    "--convert-math-to-llvm",
    "--convert-math-to-libm",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
];
const MACHINE: [&str; 3] = ["-O3", "-mtriple=x86_64-linux-gnu", "-mcpu=haswell"];

/// The module with memrefs for its tensors.
pub fn bufferize(mlir: &str) -> String {
    // The clean-up after bufferization would also rewrite a module that has no tensors.
    if mlir.contains("tensor<") { output_of("mlir-opt-22", &BUFFERIZE, mlir) } else { mlir.into() }
}

/// A compiled module.
pub struct Program {
    folder: TempDir,
    signatures: Vec<Signature>,
}

/// What one function did.
pub struct Run {
    /// The type and the bytes of each result and each memref argument, after one call.
    pub outputs: Vec<(Type, Vec<u8>)>,
    /// The time of one call.
    pub seconds: f64,
}

impl Program {
    /// Compiles a module whose functions take and give vectors and contiguous, static memrefs.
    pub fn compile(mlir: &str) -> Program {
        let folder = TempDir::new().unwrap();
        let path = |name| folder.path().join(name).display().to_string();
        let signatures: Vec<_> = super::functions(mlir).iter().map(Signature::of).collect();
        let kernels = output_of("opt-22", &[&MACHINE[..], &["-S"]].concat(), &unaliased(mlir));
        for (llvm_ir, object) in [(kernels, "kernels.o"), (lower(&driver(&signatures)), "driver.o")]
        {
            let output = ["-relocation-model=pic", "-filetype=obj", "-o", &path(object)];
            output_of("llc-22", &[&MACHINE[..], &output].concat(), &llvm_ir);
        }
        let libraries = output_of("llvm-config-22", &["--libdir"], "");
        let libraries = libraries.trim();
        let link = [
            &path("kernels.o"),
            &path("driver.o"),
            &format!("-o{}", path("program")),
            &format!("-L{libraries}"),
            &format!("-Wl,-rpath,{libraries},--wrap=malloc,--wrap=calloc"),
            "-lmlir_c_runner_utils",
            "-lm",
        ];
        output_of("cc", &link, "");
        Program { folder, signatures }
    }

    /// For each function, about how many calls take this long.
    pub fn calls_in(&self, seconds: f64) -> Vec<u64> {
        let scale = |calls: Vec<u64>| {
            let enough = |run: &Run| (seconds / run.seconds).ceil() as u64;
            self.run(&calls).iter().map(enough).collect()
        };
        // The first estimate is mostly of the clock.
        scale(scale(vec![1; self.signatures.len()]))
    }

    /// Runs each function, and times so many calls of it.
    pub fn run(&self, calls: &[u64]) -> Vec<Run> {
        let (mut random, mut input) = (fastrand::Rng::with_seed(1), Vec::new());
        for (signature, calls) in self.signatures.iter().zip(calls) {
            input.extend(calls.to_le_bytes());
            signature.arguments.iter().for_each(|ty| draw(ty, &mut random, &mut input));
        }
        let path = |name| self.folder.path().join(name);
        std::fs::write(path("input"), input).unwrap();
        let stdin = File::open(path("input")).unwrap();
        let output = Command::new(path("program")).stdin(stdin).output().unwrap();
        assert!(output.status.success(), "the compiled program failed: {}", output.status);

        let mut rest = &output.stdout[..];
        let mut take = |count| rest.split_off(..count).expect("the output is too short");
        let run = |(signature, &calls): (&Signature, &u64)| {
            let outputs = signature.outputs().map(|(_, ty)| (ty.clone(), take(bytes(ty)).into()));
            let outputs = outputs.collect();
            let nanoseconds = u64::from_le_bytes(take(8).try_into().unwrap());
            Run { outputs, seconds: 1e-9 * nanoseconds.max(1) as f64 / calls as f64 }
        };
        self.signatures.iter().zip(calls).map(run).collect()
    }
}

/// The size of a static type's elements.
pub fn bytes(ty: &Type) -> usize {
    let bits = ty.count().zip(ty.element_bits()).map(|(count, bits)| count * i64::from(bits));
    bits.unwrap_or_else(|| panic!("{ty} has no static size")) as usize / 8
}

/// Appends a value: floats between -1 and 1 whose sums round, or any integers.
fn draw(ty: &Type, random: &mut fastrand::Rng, input: &mut Vec<u8>) {
    match ty.element_scalar() {
        Some(Scalar::F32) => {
            input.extend((0..bytes(ty) / 4).flat_map(|_| (2.0 * random.f32() - 1.0).to_le_bytes()))
        }
        Some(Scalar::Int(8 | 16 | 32 | 64)) => input.extend((0..bytes(ty)).map(|_| random.u8(..))),
        _ => panic!("cannot draw a value of {ty}"),
    }
}

fn lower(mlir: &str) -> String {
    output_of("mlir-translate-22", &["--mlir-to-llvmir"], &output_of("mlir-opt-22", &LOWER, mlir))
}

/// LLVM IR with the promise that kernel compilers make: arguments do not overlap.
fn unaliased(mlir: &str) -> String {
    let promise = |line: &str| match line.starts_with("define ") {
        true => line.replace("ptr %", "ptr noalias %"),
        false => line.into(),
    };
    lower(mlir).split_inclusive('\n').map(promise).collect()
}

struct Signature {
    name: String,
    arguments: Vec<Type>,
    results: Vec<Type>,
}

impl Signature {
    fn of(function: &Function) -> Signature {
        let block = &function[function.body[0]];
        let returned = &function[*block.operations.last().unwrap()].operands;
        let [arguments, results] = [&block.arguments[..], returned].map(|values| {
            let types = values.iter().map(|&value| function[value].ty.clone());
            types.collect::<Option<Vec<_>>>().expect("a type of the signature is unknown")
        });
        for ty in arguments.iter().chain(&results) {
            assert!(*ty.layout() == MemLayout::Identity, "{ty} may not be contiguous");
        }
        Signature { name: function.name.clone(), arguments, results }
    }

    /// The driver's name for each value that a call may write, and its type.
    fn outputs(&self) -> impl Iterator<Item = (String, &Type)> {
        let buffers = named("argument", &self.arguments).filter(|(_, ty)| ty.is_memref());
        named("result", &self.results).chain(buffers)
    }

    /// The function that runs and times this one.
    fn driver(&self) -> String {
        let name = &self.name;
        let [arguments, results] = [&self.arguments, &self.results]
            .map(|types| types.iter().map(Type::to_string).collect::<Vec<_>>().join(", "));
        let signature = format!("({arguments}) -> ({results})");
        let names = |stem, types| Vec::from_iter(named(stem, types).map(|it| it.0)).join(", ");
        let call =
            format!("func.call @{name}({}) : {signature}", names("argument", &self.arguments));
        let assign = if self.results.is_empty() { "" } else { "=" };
        let results = names("result", &self.results);
        let counter = Type::scalar(Scalar::Int(64));
        let (receive_calls, send_time) = (receive("%calls", &counter), send("%time", &counter));
        let receive_arguments: String =
            named("argument", &self.arguments).map(|(name, ty)| receive(&name, ty)).collect();
        let send_outputs: String = self.outputs().map(|(name, ty)| send(&name, ty)).collect();
        format!(
            "func.func private @{name}{signature}
            func.func @drive_{name}() {{
              {receive_calls}
              {receive_arguments}
              %used = memref.get_global @used : memref<i64>
              %mark = memref.load %used[] : memref<i64>
              {results} {assign} {call}
              {send_outputs}
              %zero = arith.constant 0 : i64
              %one = arith.constant 1 : i64
              %start = call @nanoseconds() : () -> i64
              scf.for %i = %zero to %calls step %one : i64 {{
                memref.store %mark, %used[] : memref<i64>
                {call}
              }}
              %end = call @nanoseconds() : () -> i64
              %time = arith.subi %end, %start : i64
              {send_time}
              return
            }}\n"
        )
    }
}

fn named<'a>(stem: &'a str, types: &'a [Type]) -> impl Iterator<Item = (String, &'a Type)> {
    types.iter().enumerate().map(move |(position, ty)| (format!("%{stem}{position}"), ty))
}

fn driver(signatures: &[Signature]) -> String {
    let drivers: String = signatures.iter().map(Signature::driver).collect();
    let call = |signature: &Signature| format!("call @drive_{}() : () -> ()\n", signature.name);
    let calls: String = signatures.iter().map(call).collect();
    format!(
        "{}{drivers}
        func.func @main() -> i32 {{
          call @soil_arena() : () -> ()
          {calls}
          %success = arith.constant 0 : i32
          return %success : i32
        }}",
        include_str!("driver.mlir")
    )
}

/// Ops that define a value from standard input. One that is no memref goes through a cell.
fn receive(value: &str, ty: &Type) -> String {
    if ty.is_memref() {
        let read = transfer("receive", value, &ty.to_string(), bytes(ty));
        return format!("{value} = memref.alloc() {{alignment = 64}} : {ty}\n{read}");
    }
    let (cell, cell_type) = (format!("{value}_cell"), format!("memref<{ty}>"));
    let read = transfer("receive", &cell, &cell_type, bytes(ty));
    format!(
        "{cell} = memref.alloca() : {cell_type}\n{read}{value} = memref.load {cell}[] : {cell_type}\n"
    )
}

/// Ops that write a value to standard output.
fn send(value: &str, ty: &Type) -> String {
    if ty.is_memref() {
        return transfer("send", value, &ty.to_string(), bytes(ty));
    }
    let (cell, cell_type) = (format!("{value}_cell"), format!("memref<{ty}>"));
    let write = transfer("send", &cell, &cell_type, bytes(ty));
    format!(
        "{cell} = memref.alloca() : {cell_type}\nmemref.store {value}, {cell}[] : {cell_type}\n{write}"
    )
}

fn transfer(verb: &str, buffer: &str, ty: &str, bytes: usize) -> String {
    let (at, size) = (format!("{buffer}_{verb}_at"), format!("{buffer}_{verb}_size"));
    format!(
        "{at} = memref.extract_aligned_pointer_as_index {buffer} : {ty} -> index
        {size} = arith.constant {bytes} : i64
        call @{verb}({at}, {size}) : (index, i64) -> ()\n"
    )
}
