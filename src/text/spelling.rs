//! How each modelled op is written, in each version. See [`format`](super::format) for the notation.
//!
//! Where several spellings share a name, the reader takes the first that fits.

use super::format::Format;
use super::versions::Versions;
use crate::ir::Version::{V15, V19, V22, V24};
use crate::ir::{Family, Kind, Op, Operator, Type};
use rustc_hash::FxHashMap;
use std::sync::{LazyLock, OnceLock};

/// One way to write an op.
#[derive(Debug)]
pub(super) struct Spelling {
    pub op: Op,
    pub name: &'static str,
    pub versions: Versions,
    description: &'static str,
    format: OnceLock<Format>,
}

impl Spelling {
    /// The spellings of `op`, the usual one first.
    pub fn of(op: Op) -> &'static [Spelling] {
        static TABLE: LazyLock<Vec<Vec<Spelling>>> =
            LazyLock::new(|| Op::ALL.iter().map(|&op| spellings(op)).collect());
        &TABLE[op as usize]
    }

    /// The spellings that start with this name.
    pub fn named(name: &str) -> &'static [Spelling] {
        static TABLE: LazyLock<FxHashMap<&str, &[Spelling]>> = LazyLock::new(|| {
            let ops = Op::ALL.iter().filter(|op| op.field("name").is_none());
            let alike = ops.flat_map(|&op| Spelling::of(op).chunk_by(|a, b| a.name == b.name));
            alike.map(|spellings| (spellings[0].name, spellings)).collect()
        });
        let linalg = || name.strip_prefix("linalg.").and_then(linalg_family).map(Spelling::of);
        TABLE.get(name).copied().or_else(linalg).unwrap_or_default()
    }

    pub fn format(&self) -> &Format {
        self.format.get_or_init(|| Format::compile(self.op, self.description))
    }
}

/// The op of the table that stands for the named linalg op `name`.
fn linalg_family(name: &str) -> Option<Op> {
    const ELEMENTWISE: &[&str] = &[
        "abs",
        "add",
        "ceil",
        "div",
        "div_unsigned",
        "erf",
        "exp",
        "floor",
        "log",
        "max",
        "min",
        "mul",
        "negf",
        "powf",
        "reciprocal",
        "round",
        "rsqrt",
        "sqrt",
        "square",
        "sub",
        "tanh",
    ];
    const NAMED: [&str; 7] = ["matmul", "matvec", "vecmat", "mmt4d", "dot", "conv_", "pooling_"];
    if ELEMENTWISE.contains(&name) {
        return Some(Op::LinalgElementwise);
    }
    NAMED.iter().any(|part| name.contains(part)).then_some(Op::LinalgNamed)
}

/// Whether only the generic form of `op` shows its region.
pub(super) fn hides_region(op: Op) -> bool {
    use Op::*;
    matches!(
        op,
        LinalgTranspose | LinalgBroadcast | LinalgCopy | Fill | LinalgElementwise | LinalgNamed
    )
}

/// The op that ends the region of `op`.
pub(super) fn terminator(op: Op) -> &'static str {
    match op {
        Op::Mask => "vector.yield",
        Op::Pad | Op::Generate => "tensor.yield",
        _ => "linalg.yield",
    }
}

/// The types of the results that the op has in MLIR.
pub(super) fn result_types(operator: &Operator) -> &[Type] {
    match operator.ty().kind() {
        Kind::State => &[],
        Kind::Tuple => operator.ty().members(),
        _ => std::slice::from_ref(operator.ty()),
    }
}

const UNARY: &str = " $source# : @ | source=same";
const BINARY: &str = " $lhs, $rhs# : @ | lhs=same rhs=same";
const CAST: &str = " $source# : @source to @";

#[rustfmt::skip]
fn spellings(op: Op) -> Vec<Spelling> {
    let spell = |name, versions, description| Spelling { op, name, versions, description, format: OnceLock::new() };
    let (all, since, until) = (Versions::ALL, Versions::since, Versions::until);
    let name = op.name();
    let usual = |versions| spell(name, versions, description(op));
    match op {
        _ if op.family() == Family::Structure => vec![],
        Op::Broadcast => vec![usual(all), spell("vector.splat", until(V19), " $source# : @ | source=element")],
        Op::Extract => vec![
            usual(since(V19)),
            spell(name, until(V15), " $source$position# : @source | @=computed"),
            spell("vector.extractelement", until(V19), " $source[{%position : @position}]# : @source | @=element.source"),
        ],
        Op::Insert => vec![
            usual(all),
            spell("vector.insertelement", until(V19), " $value, $dest[{%position : @position}]# : @ | dest=same value=element"),
        ],
        Op::ExtractStridedSlice => vec![
            spell(name, since(V24), " $source offsets = $offsets, sizes = $sizes, strides = $strides# : @source to @"),
            usual(until(V22)),
        ],
        Op::InsertStridedSlice => vec![
            spell(name, since(V24), " $value, $dest offsets = $offsets, strides = $strides# : @value into @ | dest=same"),
            usual(until(V22)),
        ],
        Op::Empty => vec![usual(since(V19)), spell("linalg.init_tensor", until(V15), " ~sizes# : @")],
        Op::TensorExpand | Op::Expand => vec![usual(since(V19)), spell(name, until(V15), description(Op::Collapse))],
        Op::Pack => vec![usual(since(V22)), spell("tensor.pack", until(V19), description(op))],
        Op::Unpack => vec![usual(since(V22)), spell("tensor.unpack", until(V19), description(op))],
        Op::MaximumF => vec![usual(since(V19)), spell("arith.maxf", until(V15), BINARY)],
        Op::MinimumF => vec![usual(since(V19)), spell("arith.minf", until(V15), BINARY)],
        Op::AbsF => vec![usual(since(V19)), spell("math.abs", until(V15), UNARY)],
        Op::Select => vec![
            spell(name, all, " $condition, $lhs, $rhs# : @condition, @ | lhs=same rhs=same"),
            usual(all),
        ],
        // MLIR 15 has these too, so they say nothing about the version.
        Op::ParallelInsertSlice | Op::ConversionCast => vec![usual(all)],
        _ => vec![usual(since(op.since()))],
    }
}

/// The custom form of `op` in MLIR 22.
#[rustfmt::skip]
fn description(op: Op) -> &'static str {
    use Op::*;
    match op {
        Constant => "# $bits",
        Poison => "#{ <!} : @",
        Step | SpirvUndef => "# : @",
        VScale => "# | @=index",
        ConstantMask => " $bounds# : @",
        CreateMask => "{ $bounds}# : @",
        Transpose => " $source, $permutation# : @source to @",
        Extract => " $source$position# : @ from @source",
        Insert => " $value, $dest $position# : @value into @ | dest=same",
        InsertStridedSlice => " $value, $dest# : @value into @ | dest=same",
        Shuffle => " $lhs, $rhs $mask# : @lhs, @rhs | @=computed",
        Interleave => " $lhs, $rhs# : @lhs -> @ | rhs=same.lhs",
        Deinterleave => " $source# : @source -> @ | @=computed",
        FromElements | TensorFromElements => "{ $elements}# : @ | elements=element",
        ToElements => " $source# : @source | @=computed",

        TransferRead => " $base[$indices], $padding{, $mask}# : @base, @ | padding=element.base",
        TransferWrite => " $value, $base[$indices]{, $mask}# : @value, @base | @=tensor.base",
        VectorLoad => " $base[$indices]# : @base, @",
        Load => " $base[$indices]# : @base | @=element.base",
        VectorStore => " $value, $base[$indices]# : @base, @value",
        Store => " $value, $base[$indices]# : @base | value=element.base",
        MaskedLoad | ExpandLoad => " $base[$indices], $mask, $passthru# : @base, @mask, @passthru into @",
        MaskedStore | CompressStore => " $base[$indices], $mask, $value# : @base, @mask, @value",
        Gather => " $base[$indices] [$offsets], $mask, $passthru# : @base, @offsets, @mask, @passthru into @",
        Scatter => " $base[$indices] [$offsets], $mask, $value# : @base, @offsets, @mask, @value{ -> @}",
        Mask => " $mask{, $passthru} ^# : @mask{ -> @@} | passthru=same",
        Contract => "# $lhs, $rhs, $acc{, !}# : @lhs, @rhs into @ | acc=same",
        OuterProduct => " $lhs, $rhs{, $acc}# : @lhs, @rhs | @=computed acc=same",
        Reduction => " $kind, $source{, $acc}# : @source into @ | acc=same",
        MultiReduction => " $kind, $source, $acc# $dims# : @source to @ | acc=same",

        TensorDim | Dim => "# $source, $index : @source | @=index",
        TensorRank | Rank => " $source# : @source | @=index",
        Empty => "($sizes)# : @",
        TensorCollapse | Collapse => " $source $groups# : @source into @",
        TensorExpand | Expand => " $source $groups output_shape $sizes# : @source into @",
        TensorReshape => " $source($shape)# : (@source, @shape) -> @",
        TensorExtract => " $source[$indices]# : @source | @=element.source",
        TensorInsert => " $value into $dest[$indices]# : @ | dest=same value=element",
        ExtractSlice | Subview => " $source$offsets $sizes $strides# : @source to @",
        InsertSlice => " $value into $dest$offsets $sizes $strides# : @value into @ | dest=same",
        ParallelInsertSlice => " $value into $base$offsets $sizes $strides# : @value into @base",
        Pad => " $source{ $nofold} low$low high$high ^# : @source to @",
        Concat => " dim($dim) $inputs# : (@inputs) -> @",
        TensorSplat => " $value{[$sizes]}# : @ | value=element",
        Generate => "{ $sizes} ^# : @",
        TensorGather => " $source[$indices] gather_dims($dims){ $unique}# : (@source, @indices) -> @",
        Pack => " $source{ padding_value($padding : @padding)}{ outer_dims_perm = $outer_permutation} \
            inner_dims_pos = $dims inner_tiles = $tiles into $dest# : @source -> @ | dest=same",
        Unpack => " $source{ outer_dims_perm = $outer_permutation} \
            inner_dims_pos = $dims inner_tiles = $tiles into $dest# : @source -> @ | dest=same",
        LinalgTranspose => "# ins(%source : @source) outs(%dest : @dest) permutation = $permutation# | @=tensor.dest",
        LinalgBroadcast => "# ins(%source : @source) outs(%dest : @dest) dimensions = $dims# | @=tensor.dest",
        LinalgCopy => "# ins(%source : @source) outs(%dest : @dest)#{ -> @@}",
        Fill => "# ins(%value : @value) outs(%dest : @dest)#{ -> @@}",
        Generic => "#{ ins($inputs : @inputs)}{ outs(%dest : @dest)}{ attrs !} ^{ -> @@}",
        LinalgElementwise => "# ins($inputs : @inputs) outs(%dest : @dest)#{ -> @@}",
        LinalgNamed => "{ indexing_maps = $maps}# ins($inputs : @inputs) outs(%dest : @dest)#{ -> @@}",
        LinalgIndex => " $dim# : @",

        Alloc | Alloca => "($sizes){[$symbols]}# : @",
        Dealloc => " $base# : @base",
        Copy => " $source, $base# : @source to @base",
        AssumeAlignment => " $source, $alignment# : @ | source=same",
        ReinterpretCast => " $source to offset: $offsets, sizes: $sizes, strides: $strides# : @source to @",
        Reshape => " $source($base)# : (@source, @base) -> @",
        View => " $source[$shift][$sizes]# : @source to @",
        MemRefTranspose => " $source $permutation# : @source to @",
        StridedMetadata => " $source : @source -> @@#",
        AffineApply => " $map&operands# | @=index",

        ShapeCast | Bitcast | Broadcast | ExtractStridedSlice | TensorCast | TensorBitcast | Cast
        | MemorySpaceCast | ExtF | ExtSI | ExtUI | TruncF | TruncI | SIToFP | UIToFP | FPToSI
        | FPToUI | IndexCast | IndexCastUI | ScalarBitcast | SpirvBitcast => CAST,
        FPowI => " $lhs, $rhs# : @, @rhs | lhs=same",
        CmpI | CmpF => " $predicate, $lhs, $rhs# : @lhs | rhs=same.lhs @=mask.lhs",
        Select => " $condition, $lhs, $rhs# : @ | condition=bit lhs=same rhs=same",
        VectorFma | Fma | SpirvGlFma | SpirvClFma => " $lhs, $rhs, $acc# : @ | lhs=same rhs=same acc=same",
        IsFinite | IsInf | IsNan | IsNormal => " $source# : @source | @=mask.source",

        SpirvConstant => " $bits{ : !}",
        SpirvConstruct => " $parts# : (@parts) -> @",
        SpirvExtract => " $source$lane# : @source | @=element.source",
        SpirvInsert => " $value, $dest$lane# : @value into @ | dest=same",
        SpirvShuffle => "# $mask $lhs, $rhs : @lhs, @rhs -> @",
        SpirvExtractDynamic => " $source[$lane]# : @source, @lane | @=element.source",
        SpirvInsertDynamic => " $value, $dest[$lane]# : @, @lane | dest=same value=element",
        SpirvDot => " $lhs, $rhs# : @lhs -> @ | rhs=same.lhs",
        ConversionCast => "{ %source : @source} to @@#",
        _ if op.field("rhs").is_some() => BINARY,
        _ => UNARY,
    }
}
