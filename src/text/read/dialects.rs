//! What is known about ops that are not modelled, from their names alone.

use crate::ir::{Effect, Op, Scope, Version};
use crate::text::spelling::Spelling;
use crate::text::versions::{Versions, is_from_iree};

/// Whether an op touches memory itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purity {
    Pure,
    /// Pure unless it is given a memref.
    OnValues,
    Unknown,
}

/// The full name of an op that may be written without its dialect.
pub fn full_name(word: &str) -> Option<&'static str> {
    Some(match word {
        "return" => "func.return",
        "call" => "func.call",
        "call_indirect" => "func.call_indirect",
        "constant" => "func.constant",
        "module" => "builtin.module",
        "unrealized_conversion_cast" => "builtin.unrealized_conversion_cast",
        _ => return None,
    })
}

pub fn is_function(name: &str) -> bool {
    matches!(name, "func.func" | "gpu.func" | "util.func" | "llvm.func" | "spirv.func" | "spv.func")
}

/// Whether the custom form is `values : types`.
pub fn is_yield(name: &str) -> bool {
    matches!(
        name,
        "func.return"
            | "gpu.return"
            | "util.return"
            | "scf.yield"
            | "affine.yield"
            | "linalg.yield"
            | "tensor.yield"
            | "vector.yield"
            | "memref.alloca_scope.return"
    )
}

/// Whether the op's dialect is one whose custom forms hold no surprises: no op's name outside a
/// region, and no region that hides outer names.
pub fn is_familiar(name: &str) -> bool {
    is_function(name)
        || matches!(
            dialect(name),
            "affine"
                | "arith"
                | "bufferization"
                | "builtin"
                | "cf"
                | "func"
                | "index"
                | "linalg"
                | "math"
                | "memref"
                | "scf"
                | "tensor"
                | "ub"
                | "vector"
        )
}

pub fn dialect(name: &str) -> &str {
    name.split_once('.').map_or("", |(dialect, _)| dialect)
}

/// The scope of the op's blocks.
#[rustfmt::skip]
pub fn scope(name: &str) -> Scope {
    match name {
        "scf.if" | "scf.index_switch" | "scf.execute_region" | "affine.if" => Scope::Once,
        "scf.for" | "scf.while" | "scf.forall" | "scf.parallel" | "affine.for" | "affine.parallel" => Scope::Loop,
        "scf.forall.in_parallel" => Scope::Parallel,
        "linalg.generic" | "linalg.map" | "linalg.reduce" => Scope::Unknown,
        "vector.mask" | "memref.generic_atomic_rmw" | "scf.foreach_thread.perform_concurrently" => Scope::Frozen,
        // Many ops of these dialects prescribe what their regions hold.
        _ if matches!(dialect(name), "linalg" | "omp" | "acc" | "emitc" | "spirv" | "spv") => Scope::Frozen,
        _ => Scope::Unknown,
    }
}

#[rustfmt::skip]
pub fn purity(name: &str) -> Purity {
    let op = Spelling::named(name).first().map(|spelling| spelling.op);
    match name {
        // These may not return, or do more than their types show.
        "scf.while" | "vector.print" | "tensor.parallel_insert_slice" | "memref.assume_alignment"
        | "builtin.unrealized_conversion_cast" => Purity::Unknown,
        "affine.apply" | "affine.min" | "affine.max" | "affine.delinearize_index" | "affine.linearize_index"
        | "affine.for" | "affine.if" | "affine.parallel" | "cf.br" | "cf.cond_br" | "cf.switch"
        | "func.constant" | "ub.poison" | "vector.mask" | "vector.type_cast"
        | "memref.get_global" | "memref.extract_aligned_pointer_as_index"
        | "gpu.thread_id" | "gpu.block_id" | "gpu.block_dim" | "gpu.grid_dim" | "gpu.global_id"
        | "gpu.lane_id" | "gpu.subgroup_id" | "gpu.subgroup_size" | "gpu.num_subgroups"
        | "gpu.cluster_id" | "gpu.cluster_dim" | "amdgpu.mfma" | "amdgpu.wmma"
        | "hal.interface.workgroup.id" | "hal.interface.workgroup.count" | "hal.interface.workgroup.size" => Purity::Pure,
        _ if is_yield(name) => Purity::Pure,
        _ => match (dialect(name), op) {
            ("arith" | "math" | "index" | "complex" | "scf", _) => Purity::Pure,
            ("linalg" | "tensor" | "vector", _) => Purity::OnValues,
            (_, Some(op)) if op.effect() == Effect::Pure && !matches!(op, Op::Alloc | Op::Alloca) => Purity::Pure,
            _ => Purity::Unknown,
        },
    }
}

/// The versions that have an op of this name.
pub fn versions(name: &str) -> Versions {
    match name {
        _ if is_from_iree(name) => Versions::since(Version::V24),
        "vector.extract_map" | "vector.insert_map" | "scf.foreach_thread" => {
            Versions::until(Version::V15)
        }
        "vector.reshape" | "vector.flat_transpose" | "vector.matrix_multiply" => {
            Versions::until(Version::V19)
        }
        "scf.forall" | "scf.index_switch" | "linalg.map" | "linalg.reduce" => {
            Versions::since(Version::V19)
        }
        _ => (Spelling::named(name).iter().map(|spelling| spelling.versions))
            .reduce(Versions::or)
            .filter(|_| name != "memref.assume_alignment")
            .unwrap_or(Versions::ALL),
    }
}
