//! The op table: each modelled op's name, fields and effect.
//!
//! An op's fields are its operands and attributes, in the one order that terms and rules use.
//! Fields that are usually absent come last, so that a rule can leave them out.

use super::Version;

/// What a field holds, and so which [`Attr`](super::Attr) an operator stores for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldKind {
    /// One operand. Stored as `Int(1)`.
    One,
    /// An operand that may be absent. Stored as `Int(0)` or `Int(1)`.
    Maybe,
    /// Any number of operands. Stored as their count.
    Many,
    /// Integers and operands. Stored as `Ints`, with `DYNAMIC` for each operand.
    Mixed,
    /// `Int`, or `None`.
    Int,
    /// `Ints`.
    Ints,
    /// `Text`, or `None`.
    Text,
    /// `Map`.
    Map,
    /// A `List` of `Map`s.
    Maps,
    /// A `List` of `Ints`: a reassociation.
    Groups,
    /// `Body`, or `None`.
    Body,
}

/// One operand group or attribute of an op.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// Its name.
    pub name: &'static str,
    /// What it holds.
    pub kind: FieldKind,
}

/// Ops that are alike in what they do with elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Not an MLIR op: the scaffolding of terms and e-graphs.
    Structure,
    /// Has no operands and no cost at run time.
    Constant,
    /// Each result element is an element of an operand, or bits of them.
    Move,
    /// Result element `i` is a function of element `i` of each shaped operand.
    Elementwise,
    /// Reads or writes elements of a memref or a tensor at indices.
    Access,
    /// A memref over the memory of its operand.
    View,
    /// Anything else.
    Compute,
}

/// What an op does besides giving its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Nothing.
    Pure,
    /// May have undefined behaviour, so it must not run where the input did not run it.
    Traps,
    /// Reads memory if its `base` is a memref.
    Reads,
    /// Writes memory if its type is the memory state; on a tensor it is pure.
    Writes,
}

struct Entry {
    name: &'static str,
    family: Family,
    effect: Effect,
    since: Version,
    fields: &'static [Field],
}

macro_rules! ops {
    ($($family:ident $effect:ident $since:ident $fields:tt { $($(#[$doc:meta])* $op:ident $name:literal)+ })+) => {
        /// A modelled op.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Op {
            $($(#[doc = concat!("`", $name, "`.")] $(#[$doc])* $op,)+)+
        }

        impl Op {
            /// Every op, in the order of their discriminants.
            pub const ALL: &[Op] = &[$($(Op::$op,)+)+];

            /// The op with this name in MLIR 22.
            pub fn named(name: &str) -> Option<Op> {
                match name {
                    $($($name => Some(Op::$op),)+)+
                    _ => None,
                }
            }
        }

        static TABLE: &[Entry] = &[$($(Entry {
            name: $name,
            family: Family::$family,
            effect: Effect::$effect,
            since: Version::$since,
            fields: fields!$fields,
        },)+)+];
    };
}

macro_rules! fields {
    ($($name:ident: $kind:ident),*) => {
        &[$(Field { name: stringify!($name), kind: FieldKind::$kind }),*]
    };
}

ops! {
    Structure Pure V15 (number: Int, definition: Maybe) {
        /// A value from outside the term, available from this point on at no cost. With a
        /// `definition`, it is known to equal that.
        Input "input"
    }
    Structure Pure V15 (value: One) {
        /// A value that the outside needs at this point.
        Output "output"
    }
    Structure Writes V15 (number: Int, state: Maybe) {
        /// An op outside the term that may read and write any memory.
        Barrier "barrier"
    }
    Structure Pure V15 (state: One) {
        /// The same memory, marked as seen by a load: stores are never merged across it.
        Observed "observed"
    }
    Structure Pure V15 (value: One, number: Int) {
        /// Stands in for a value that has poison where `value` has none. `number` keeps the
        /// stand-ins for different values apart.
        Refine "refine"
    }
    Structure Pure V15 (tuple: One, number: Int) {
        /// One result of an op that has several.
        Result "result"
    }

    Constant Pure V15 (bits: Ints) {
        /// Each element's bits, zero-extended, in row-major order. Equal elements are stored once.
        Constant "arith.constant"
    }
    Constant Pure V19 () { Poison "ub.poison" Step "vector.step" }
    Constant Pure V15 () { VScale "vector.vscale" }
    Constant Pure V15 (bounds: Ints) { ConstantMask "vector.constant_mask" }
    Compute Pure V15 (bounds: Many) { CreateMask "vector.create_mask" }

    Move Pure V15 (source: One) {
        ShapeCast "vector.shape_cast"
        Bitcast "vector.bitcast"
        /// Also `vector.splat`.
        Broadcast "vector.broadcast"
    }
    Move Pure V15 (source: One, permutation: Ints) { Transpose "vector.transpose" }
    Move Pure V15 (source: One, position: Mixed) {
        /// Also `vector.extractelement`, whose position may have any integer type.
        Extract "vector.extract"
    }
    Move Pure V15 (value: One, dest: One, position: Mixed) {
        /// Also `vector.insertelement`.
        Insert "vector.insert"
    }
    Move Pure V15 (source: One, offsets: Ints, sizes: Ints) {
        /// Both lists are filled up to the rank, and strides are always 1.
        ExtractStridedSlice "vector.extract_strided_slice"
    }
    Move Pure V15 (value: One, dest: One, offsets: Ints) { InsertStridedSlice "vector.insert_strided_slice" }
    Move Pure V15 (lhs: One, rhs: One, mask: Ints) { Shuffle "vector.shuffle" }
    Move Pure V19 (lhs: One, rhs: One) { Interleave "vector.interleave" }
    Move Pure V19 (source: One) { Deinterleave "vector.deinterleave" }
    Move Pure V19 (elements: Many) { FromElements "vector.from_elements" }
    Move Pure V22 (source: One) {
        /// Its type is a tuple, even of one element.
        ToElements "vector.to_elements"
    }

    Access Reads V15 (base: One, indices: Many, padding: One, mask: Maybe, map: Map, in_bounds: Ints, state: Maybe, region_mask: Maybe, passthru: Maybe) {
        /// `region_mask` and `passthru` are those of a `vector.mask` around the op.
        TransferRead "vector.transfer_read"
    }
    Access Writes V15 (value: One, base: One, indices: Many, mask: Maybe, map: Map, in_bounds: Ints, state: Maybe, region_mask: Maybe) { TransferWrite "vector.transfer_write" }
    Access Reads V15 (base: One, indices: Many, state: Maybe, hints: Text) {
        /// `hints` holds the entries `alignment` and `nontemporal`, as MLIR text.
        VectorLoad "vector.load"
        Load "memref.load"
    }
    Access Writes V15 (value: One, base: One, indices: Many, state: Maybe, hints: Text) { VectorStore "vector.store" Store "memref.store" }
    Access Reads V15 (base: One, indices: Many, mask: One, passthru: One, state: Maybe, hints: Text) { MaskedLoad "vector.maskedload" ExpandLoad "vector.expandload" }
    Access Writes V15 (value: One, base: One, indices: Many, mask: One, state: Maybe, hints: Text) { MaskedStore "vector.maskedstore" CompressStore "vector.compressstore" }
    Access Reads V15 (base: One, indices: Many, offsets: One, mask: One, passthru: One, state: Maybe, hints: Text) { Gather "vector.gather" }
    Access Writes V15 (value: One, base: One, indices: Many, offsets: One, mask: One, state: Maybe, hints: Text) { Scatter "vector.scatter" }
    Compute Pure V19 (mask: One, value: One, passthru: Maybe) {
        /// Only the form whose region holds nothing but a yield.
        Mask "vector.mask"
    }
    Compute Pure V15 (lhs: One, rhs: One, acc: One, maps: Maps, reduces: Ints, kind: Text, region_mask: Maybe) {
        /// `reduces` has 1 for each reduction iterator and 0 for each parallel one.
        Contract "vector.contract"
    }
    Compute Pure V15 (lhs: One, rhs: One, acc: Maybe, kind: Text, region_mask: Maybe) { OuterProduct "vector.outerproduct" }
    Compute Pure V15 (source: One, acc: Maybe, kind: Text, flags: Text, region_mask: Maybe) { Reduction "vector.reduction" }
    Compute Pure V15 (source: One, acc: One, kind: Text, dims: Ints, region_mask: Maybe) { MultiReduction "vector.multi_reduction" }

    Move Pure V15 (source: One) { TensorCast "tensor.cast" }
    Move Pure V19 (source: One) { TensorBitcast "tensor.bitcast" }
    Compute Pure V15 (source: One, index: One) { TensorDim "tensor.dim" Dim "memref.dim" }
    Compute Pure V15 (source: One) { TensorRank "tensor.rank" Rank "memref.rank" }
    Compute Pure V15 (sizes: Many) {
        /// Also `linalg.init_tensor`.
        Empty "tensor.empty"
    }
    Move Pure V15 (source: One, groups: Groups) { TensorCollapse "tensor.collapse_shape" }
    Move Pure V15 (source: One, groups: Groups, sizes: Mixed) { TensorExpand "tensor.expand_shape" }
    Move Pure V15 (source: One, shape: One) { TensorReshape "tensor.reshape" }
    Move Traps V15 (source: One, indices: Many) { TensorExtract "tensor.extract" }
    Move Pure V15 (value: One, dest: One, indices: Many) { TensorInsert "tensor.insert" }
    Move Pure V15 (source: One, offsets: Mixed, sizes: Mixed, strides: Mixed) { ExtractSlice "tensor.extract_slice" }
    Move Pure V15 (value: One, dest: One, offsets: Mixed, sizes: Mixed, strides: Mixed) { InsertSlice "tensor.insert_slice" }
    Access Writes V19 (value: One, base: One, offsets: Mixed, sizes: Mixed, strides: Mixed, state: Maybe) {
        /// It has no result, so it counts as a write.
        ParallelInsertSlice "tensor.parallel_insert_slice"
    }
    Move Pure V15 (source: One, low: Mixed, high: Mixed, value: Maybe, nofold: Int, body: Body, captures: Many) {
        /// It has `value` if its region only yields a value from outside, and else `body`.
        /// `nofold` is 1 or absent.
        Pad "tensor.pad"
    }
    Move Pure V19 (inputs: Many, dim: Int) { Concat "tensor.concat" }
    Move Pure V15 (value: One, sizes: Many) { TensorSplat "tensor.splat" }
    Move Pure V15 (elements: Many) { TensorFromElements "tensor.from_elements" }
    Compute Pure V15 (sizes: Many, body: Body, captures: Many) { Generate "tensor.generate" }
    Move Pure V19 (source: One, indices: One, dims: Ints, unique: Int) { TensorGather "tensor.gather" }
    Move Pure V19 (source: One, dest: One, outer_permutation: Ints, dims: Ints, tiles: Mixed, padding: Maybe) {
        /// Also `tensor.pack`. `outer_permutation` is filled in when it is the identity.
        Pack "linalg.pack"
    }
    Move Pure V19 (source: One, dest: One, outer_permutation: Ints, dims: Ints, tiles: Mixed) { Unpack "linalg.unpack" }
    Move Pure V19 (source: One, dest: One, permutation: Ints) {
        /// Like every linalg op here, only on tensors and with one result.
        LinalgTranspose "linalg.transpose"
    }
    Move Pure V19 (source: One, dest: One, dims: Ints) { LinalgBroadcast "linalg.broadcast" }
    Move Pure V15 (source: One, dest: One) {
        /// Like `linalg.fill`, only where it converts no element.
        LinalgCopy "linalg.copy"
    }
    Move Pure V15 (value: One, dest: One) { Fill "linalg.fill" }
    Compute Pure V15 (inputs: Many, dest: One, maps: Maps, reduces: Ints, body: Body, captures: Many) { Generic "linalg.generic" }
    Compute Pure V19 (inputs: Many, dest: One, name: Text) {
        /// Any named elementwise op on tensors of one type: `linalg.add` has the name `add`.
        LinalgElementwise "linalg.elementwise_named"
    }
    Compute Pure V15 (inputs: Many, dest: One, name: Text, maps: Maps, attributes: Text) {
        /// A matmul, convolution or pooling op. `maps` is empty unless it states indexing maps;
        /// `attributes` holds its other dictionary entries, as MLIR text.
        LinalgNamed "linalg.named"
    }
    Compute Pure V15 (dim: Int) {
        /// Only in the body of a `linalg.generic`.
        LinalgIndex "linalg.index"
    }

    Compute Pure V15 (sizes: Many, symbols: Many, site: Int, hints: Text) {
        /// `site` differs for each allocation of a function, so that no two are equal.
        Alloc "memref.alloc"
        Alloca "memref.alloca"
    }
    Access Writes V15 (base: One, state: Maybe) { Dealloc "memref.dealloc" }
    Access Writes V15 (source: One, base: One, state: Maybe) { Copy "memref.copy" }
    View Pure V15 (source: One) { Cast "memref.cast" }
    View Pure V19 (source: One) { MemorySpaceCast "memref.memory_space_cast" }
    View Pure V22 (source: One, alignment: Int) {
        /// Only the form that has a result.
        AssumeAlignment "memref.assume_alignment"
    }
    View Pure V15 (source: One, offsets: Mixed, sizes: Mixed, strides: Mixed) { Subview "memref.subview" ReinterpretCast "memref.reinterpret_cast" }
    View Pure V15 (source: One, groups: Groups) { Collapse "memref.collapse_shape" }
    View Pure V15 (source: One, groups: Groups, sizes: Mixed) { Expand "memref.expand_shape" }
    View Reads V15 (source: One, base: One, state: Maybe) {
        /// `base` is the buffer that it reads the shape from.
        Reshape "memref.reshape"
    }
    View Pure V15 (source: One, shift: One, sizes: Many) { View "memref.view" }
    View Pure V15 (source: One, permutation: Ints) { MemRefTranspose "memref.transpose" }
    View Pure V19 (source: One) { StridedMetadata "memref.extract_strided_metadata" }
    Compute Pure V15 (operands: Many, map: Map) { AffineApply "affine.apply" }

    Elementwise Pure V15 (lhs: One, rhs: One, flags: Text) {
        /// `flags` is MLIR text such as `overflow<nsw>` or `fastmath<fast>`, absent for none.
        AddI "arith.addi"
        SubI "arith.subi" MulI "arith.muli" AndI "arith.andi" OrI "arith.ori" XorI "arith.xori"
        ShlI "arith.shli" ShrSI "arith.shrsi" ShrUI "arith.shrui"
        MaxSI "arith.maxsi" MaxUI "arith.maxui" MinSI "arith.minsi" MinUI "arith.minui"
        AddF "arith.addf" SubF "arith.subf" MulF "arith.mulf" DivF "arith.divf" RemF "arith.remf"
        /// Also `arith.maxf`.
        MaximumF "arith.maximumf"
        /// Also `arith.minf`.
        MinimumF "arith.minimumf"
        Atan2 "math.atan2" CopySign "math.copysign" PowF "math.powf"
    }
    Elementwise Pure V19 (lhs: One, rhs: One, flags: Text) {
        MaxNumF "arith.maxnumf" MinNumF "arith.minnumf" FPowI "math.fpowi"
    }
    Elementwise Traps V15 (lhs: One, rhs: One, flags: Text) {
        DivSI "arith.divsi" DivUI "arith.divui" RemSI "arith.remsi" RemUI "arith.remui"
        CeilDivSI "arith.ceildivsi" CeilDivUI "arith.ceildivui" FloorDivSI "arith.floordivsi"
    }
    Elementwise Traps V19 (lhs: One, rhs: One, flags: Text) { IPowI "math.ipowi" }
    Elementwise Pure V15 (lhs: One, rhs: One, predicate: Text, flags: Text) { CmpI "arith.cmpi" CmpF "arith.cmpf" }
    Elementwise Pure V15 (condition: One, lhs: One, rhs: One) { Select "arith.select" }
    Elementwise Pure V15 (lhs: One, rhs: One, acc: One, flags: Text) { VectorFma "vector.fma" Fma "math.fma" }
    Elementwise Pure V15 (source: One, flags: Text) {
        NegF "arith.negf" ExtF "arith.extf" ExtSI "arith.extsi" ExtUI "arith.extui"
        TruncF "arith.truncf" TruncI "arith.trunci" SIToFP "arith.sitofp" UIToFP "arith.uitofp"
        FPToSI "arith.fptosi" FPToUI "arith.fptoui" IndexCast "arith.index_cast"
        ScalarBitcast "arith.bitcast"
        /// Also `math.abs`.
        AbsF "math.absf"
        Atan "math.atan" Ceil "math.ceil" Cos "math.cos" Ctlz "math.ctlz" Ctpop "math.ctpop"
        Cttz "math.cttz" Erf "math.erf" Exp "math.exp" Exp2 "math.exp2" ExpM1 "math.expm1"
        Floor "math.floor" Log "math.log" Log10 "math.log10" Log1p "math.log1p" Log2 "math.log2"
        Round "math.round" Rsqrt "math.rsqrt" Sin "math.sin" Sqrt "math.sqrt" Tan "math.tan"
        Tanh "math.tanh"
    }
    Elementwise Pure V19 (source: One, flags: Text) {
        IndexCastUI "arith.index_castui" AbsI "math.absi" Acos "math.acos" Acosh "math.acosh"
        Asin "math.asin" Asinh "math.asinh" Atanh "math.atanh" Cbrt "math.cbrt" Cosh "math.cosh"
        RoundEven "math.roundeven" Sinh "math.sinh" Trunc "math.trunc"
    }
    Elementwise Pure V22 (source: One, flags: Text) {
        Erfc "math.erfc" IsFinite "math.isfinite" IsInf "math.isinf" IsNan "math.isnan"
        IsNormal "math.isnormal"
    }

    Constant Pure V19 (bits: Ints) { SpirvConstant "spirv.Constant" }
    Constant Pure V19 () { SpirvUndef "spirv.Undef" }
    Compute Pure V19 (parts: Many) { SpirvConstruct "spirv.CompositeConstruct" }
    Compute Pure V19 (source: One, lane: Int) { SpirvExtract "spirv.CompositeExtract" }
    Compute Pure V19 (value: One, dest: One, lane: Int) { SpirvInsert "spirv.CompositeInsert" }
    Compute Pure V19 (lhs: One, rhs: One, mask: Ints) { SpirvShuffle "spirv.VectorShuffle" }
    Compute Pure V19 (source: One, lane: One) { SpirvExtractDynamic "spirv.VectorExtractDynamic" }
    Compute Pure V19 (value: One, dest: One, lane: One) { SpirvInsertDynamic "spirv.VectorInsertDynamic" }
    Compute Pure V19 (source: One) {
        SpirvBitcast "spirv.Bitcast"
        /// Only between a one-lane vector and its scalar, or between `index` and `i32`.
        ConversionCast "builtin.unrealized_conversion_cast"
    }
    Compute Pure V19 (lhs: One, rhs: One, acc: One) { SpirvGlFma "spirv.GL.Fma" SpirvClFma "spirv.CL.fma" }
    Compute Pure V19 (lhs: One, rhs: One) {
        SpirvDot "spirv.Dot" SpirvIAdd "spirv.IAdd" SpirvIMul "spirv.IMul" SpirvFAdd "spirv.FAdd"
        SpirvFMul "spirv.FMul" SpirvAnd "spirv.BitwiseAnd" SpirvOr "spirv.BitwiseOr"
        SpirvXor "spirv.BitwiseXor" SpirvGlSMin "spirv.GL.SMin" SpirvGlSMax "spirv.GL.SMax"
        SpirvGlUMin "spirv.GL.UMin" SpirvGlUMax "spirv.GL.UMax" SpirvGlFMin "spirv.GL.FMin"
        SpirvGlFMax "spirv.GL.FMax" SpirvClSMin "spirv.CL.s_min" SpirvClSMax "spirv.CL.s_max"
        SpirvClUMin "spirv.CL.u_min" SpirvClUMax "spirv.CL.u_max" SpirvClFMin "spirv.CL.fmin"
        SpirvClFMax "spirv.CL.fmax"
    }
}

impl Op {
    /// The op's name in MLIR 22.
    pub fn name(self) -> &'static str {
        TABLE[self as usize].name
    }

    /// What the op does with elements.
    pub fn family(self) -> Family {
        TABLE[self as usize].family
    }

    /// What the op may do besides giving its result.
    pub fn effect(self) -> Effect {
        TABLE[self as usize].effect
    }

    /// The first version that has the op, under any name.
    pub fn since(self) -> Version {
        TABLE[self as usize].since
    }

    /// The op's operand groups and attributes.
    pub fn fields(self) -> &'static [Field] {
        TABLE[self as usize].fields
    }

    /// The position of the field called `name`.
    #[inline]
    pub fn field(self, name: &str) -> Option<usize> {
        self.fields().iter().position(|field| field.name == name)
    }
}
