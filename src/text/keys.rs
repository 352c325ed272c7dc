//! The attributes of modelled ops: under which key, and in which notation, each field is written.

use crate::ir::{Op, Version};

/// One entry of an op's attribute dictionary.
#[derive(Debug)]
pub(super) struct Key {
    /// The op's field that holds it, or a name for formats to use if no field does.
    pub field: &'static str,
    pub name: &'static str,
    /// Its name in MLIR 15.
    pub old_name: &'static str,
    pub notation: Notation,
}

/// How an attribute's value is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notation {
    /// `array<i64: 1, 2>` from this version on; `[1, 2]` before, and in custom form.
    Array(Version),
    /// As `Array(V19)`, but MLIR 15 marks an operand with -1.
    Sizes,
    /// As `Sizes`, and implied by the result type.
    Shape,
    /// `[1, 2]`.
    List,
    /// `[1, 1]`, implied by a rank.
    UnitStrides,
    /// `[1 : i32, 2 : i32]`.
    Lanes,
    /// `[1 : i32]`, for an `Int` field.
    Lane,
    /// `[true, false]`.
    Bools,
    /// `[[0, 1], [2]]`.
    Groups,
    /// An integer of this type.
    Int(&'static str),
    /// The key alone.
    Unit,
    Map,
    Maps,
    /// A map, for a field that holds the dims it picks.
    Permutation,
    /// `#vector.kind<add>`.
    Combiner,
    /// `["parallel", "reduction"]`, or enum attributes of this dialect.
    Iterators(&'static str),
    /// One of these words, or its number.
    Predicate(&'static [&'static str]),
    /// A constant with its type.
    Value,
    /// `#ub.poison`.
    Poison,
}

const INTEGER_PREDICATES: &[&str] =
    &["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];

const FLOAT_PREDICATES: &[&str] = &[
    "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule",
    "une", "uno", "true",
];

/// The rounding modes, by their number.
pub(super) const ROUNDINGS: [&str; 5] =
    ["to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"];

/// A part of the field `flags`.
pub(super) struct Flag {
    pub keyword: &'static str,
    pub key: &'static str,
    /// The words that may stand in its `<…>`, in MLIR's order; none if the keyword stands alone.
    pub options: &'static [&'static str],
    pub separator: &'static str,
    pub since: Version,
}

/// In the order of the custom form, where they follow any rounding mode.
pub(super) const FLAGS: [Flag; 4] = [
    Flag { keyword: "exact", key: "isExact", options: &[], separator: "", since: Version::V22 },
    Flag { keyword: "nneg", key: "nonNeg", options: &[], separator: "", since: Version::V24 },
    Flag {
        keyword: "overflow",
        key: "overflowFlags",
        options: &["nsw", "nuw"],
        separator: ", ",
        since: Version::V19,
    },
    Flag {
        keyword: "fastmath",
        key: "fastmath",
        options: &["fast", "reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"],
        separator: ",",
        since: Version::V19,
    },
];

macro_rules! keys {
    ($($field:ident $name:literal $(or $old:literal)? => $notation:expr),*) => {
        const { &[$(Key {
            field: stringify!($field),
            name: $name,
            old_name: [$($old,)? $name][0],
            notation: $notation,
        }),*] }
    };
}

/// The attributes of `op`, apart from its flags, hints and operand counts.
#[rustfmt::skip]
pub(super) fn keys(op: Op) -> &'static [Key] {
    use Notation::*;
    use Version::{V19, V22};
    match op {
        Op::Constant | Op::SpirvConstant => keys![bits "value" => Value],
        Op::Poison => keys![poison "value" => Poison],
        Op::ConstantMask => keys![bounds "mask_dim_sizes" => Array(V22)],
        Op::Transpose => keys![permutation "permutation" or "transp" => Array(V19)],
        Op::Extract | Op::Insert => keys![position "static_position" or "position" => Array(V19)],
        Op::ExtractStridedSlice => keys![offsets "offsets" => List, sizes "sizes" => List, strides "strides" => UnitStrides],
        Op::InsertStridedSlice => keys![offsets "offsets" => List, strides "strides" => UnitStrides],
        Op::Shuffle => keys![mask "mask" => Array(V22)],
        Op::TransferRead | Op::TransferWrite => keys![in_bounds "in_bounds" => Bools, map "permutation_map" => Map],
        Op::Contract => keys![maps "indexing_maps" => Maps, reduces "iterator_types" => Iterators("vector"), kind "kind" => Combiner],
        Op::OuterProduct | Op::Reduction => keys![kind "kind" => Combiner],
        Op::MultiReduction => keys![kind "kind" => Combiner, dims "reduction_dims" => Array(V22)],
        Op::Empty => keys![shape "static_sizes" => Shape],
        Op::TensorCollapse | Op::Collapse => keys![groups "reassociation" => Groups],
        Op::TensorExpand | Op::Expand => keys![groups "reassociation" => Groups, sizes "static_output_shape" => Sizes],
        Op::ExtractSlice | Op::InsertSlice | Op::ParallelInsertSlice | Op::Subview | Op::ReinterpretCast => {
            keys![offsets "static_offsets" => Array(V19), sizes "static_sizes" => Sizes, strides "static_strides" => Array(V19)]
        }
        Op::Pad => keys![nofold "nofold" => Unit, high "static_high" => Sizes, low "static_low" => Sizes],
        Op::Concat | Op::LinalgIndex => keys![dim "dim" => Int("i64")],
        Op::TensorGather => keys![dims "gather_dims" => Array(V19), unique "unique" => Unit],
        Op::Pack | Op::Unpack => {
            keys![dims "inner_dims_pos" => Array(V19), outer_permutation "outer_dims_perm" => Array(V19), tiles "static_inner_tiles" => Sizes]
        }
        Op::LinalgTranspose => keys![permutation "permutation" => Array(V19)],
        Op::LinalgBroadcast => keys![dims "dimensions" => Array(V19)],
        Op::Generic => keys![maps "indexing_maps" => Maps, reduces "iterator_types" => Iterators("linalg")],
        Op::LinalgNamed => keys![maps "indexing_maps" => Maps],
        Op::AssumeAlignment => keys![alignment "alignment" => Int("i32")],
        Op::MemRefTranspose => keys![permutation "permutation" => Permutation],
        Op::AffineApply => keys![map "map" => Map],
        Op::CmpI => keys![predicate "predicate" => Predicate(INTEGER_PREDICATES)],
        Op::CmpF => keys![predicate "predicate" => Predicate(FLOAT_PREDICATES)],
        Op::SpirvExtract | Op::SpirvInsert => keys![lane "indices" => Lane],
        Op::SpirvShuffle => keys![mask "components" => Lanes],
        _ => &[],
    }
}
