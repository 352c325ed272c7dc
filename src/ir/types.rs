//! MLIR types.
//!
//! A dim is an `i64`: a size, [`DYNAMIC`] for `?`, or `-n` for the scalable `[n]`. So `[1]` never
//! equals 1, and permuting a shape carries its scalable flags along.

use super::{AffineMap, Ints};
use std::fmt::{self, Display};
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Arc, LazyLock};

/// Stands for `?` in shapes and strides, and for an operand in a mixed list.
pub const DYNAMIC: i64 = i64::MIN;

/// An MLIR type. Cloning, hashing and most comparisons take constant time.
#[derive(Clone, Eq, PartialOrd, Ord)]
pub struct Type(Arc<TypeData>);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct TypeData {
    hash: u64,
    kind: Kind,
    shape: Ints,
    /// The element of a shaped type.
    element: Option<Type>,
    rare: Option<Box<Rare>>,
}

/// What most types lack, kept apart so that they stay small.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Rare {
    layout: MemLayout,
    text: Option<Arc<str>>,
    members: Vec<Type>,
}

impl Rare {
    fn is_empty(&self) -> bool {
        matches!(self.layout, MemLayout::Identity) && self.text.is_none() && self.members.is_empty()
    }
}

/// What sort of type a [`Type`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// An integer, index or float.
    Scalar(Scalar),
    /// `vector<…>`.
    Vector,
    /// `tensor<…>` with a rank.
    Tensor,
    /// `memref<…>` with a rank.
    MemRef,
    /// `tensor<*x…>`.
    UnrankedTensor,
    /// `memref<*x…>`.
    UnrankedMemRef,
    /// The results of an op that has several.
    Tuple,
    /// The contents of memory: the result of an op that writes it.
    State,
    /// Any other type, known only by its text.
    Other,
}

/// A scalar type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Scalar {
    /// A signless integer of this many bits.
    Int(u32),
    /// `index`, whose width depends on the target.
    Index,
    /// `f16`.
    F16,
    /// `bf16`.
    BF16,
    /// `f32`.
    F32,
    /// `f64`.
    F64,
}

/// How a memref's elements lie in memory.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum MemLayout {
    /// Row-major at offset 0.
    #[default]
    Identity,
    /// `strided<[…], offset: …>`; entries may be [`DYNAMIC`].
    Strided {
        /// The step of each dim, in elements.
        strides: Ints,
        /// The position of the first element.
        offset: i64,
    },
    /// An affine map other than the identity.
    Map(Arc<AffineMap>),
    /// Any other layout attribute, known only by its text.
    Other(Arc<str>),
}

impl Type {
    fn new(kind: Kind, shape: &[i64], element: Option<&Type>, rare: Rare) -> Type {
        let mut data = TypeData {
            hash: 0,
            kind,
            shape: Ints::from_slice(shape),
            element: element.cloned(),
            rare: (!rare.is_empty()).then(|| Box::new(rare)),
        };
        data.hash = rustc_hash::FxBuildHasher.hash_one(&data);
        Type(Arc::new(data))
    }

    fn rare(&self) -> Rare {
        self.0.rare.as_deref().cloned().unwrap_or_default()
    }

    /// A scalar type.
    pub fn scalar(scalar: Scalar) -> Type {
        Type::new(Kind::Scalar(scalar), &[], None, Rare::default())
    }

    /// `index`.
    pub fn index() -> Type {
        static INDEX: LazyLock<Type> = LazyLock::new(|| Type::scalar(Scalar::Index));
        INDEX.clone()
    }

    /// The type of memory states.
    pub fn state() -> Type {
        static STATE: LazyLock<Type> =
            LazyLock::new(|| Type::new(Kind::State, &[], None, Rare::default()));
        STATE.clone()
    }

    /// A vector, tensor or memref with no encoding, layout or memory space.
    pub fn shaped(kind: Kind, shape: &[i64], element: &Type) -> Type {
        Type::new(kind, shape, Some(element), Rare::default())
    }

    /// `vector<shape x element>`.
    pub fn vector(shape: &[i64], element: &Type) -> Type {
        Type::shaped(Kind::Vector, shape, element)
    }

    /// `tensor<shape x element>`.
    pub fn tensor(shape: &[i64], element: &Type) -> Type {
        Type::shaped(Kind::Tensor, shape, element)
    }

    /// The type of an op with these results.
    pub fn tuple(members: Vec<Type>) -> Type {
        Type::new(Kind::Tuple, &[], None, Rare { members, ..Rare::default() })
    }

    /// A type that is known only by its text.
    pub fn other(text: &str) -> Type {
        Type::new(Kind::Other, &[], None, Rare { text: Some(text.into()), ..Rare::default() })
    }

    /// This shaped type with other dims.
    pub fn with_shape(&self, shape: &[i64]) -> Type {
        Type::new(self.kind(), shape, self.0.element.as_ref(), self.rare())
    }

    /// This type with another element type; for a type that is not shaped, `element` itself.
    pub fn with_element(&self, element: &Type) -> Type {
        match self.0.element {
            Some(_) => Type::new(self.kind(), self.shape(), Some(element), self.rare()),
            None => element.clone(),
        }
    }

    /// This memref type with another layout.
    pub fn with_layout(&self, layout: MemLayout) -> Type {
        Type::new(
            self.kind(),
            self.shape(),
            self.0.element.as_ref(),
            Rare { layout, ..self.rare() },
        )
    }

    /// This tensor type with another encoding, or this memref type with another memory space.
    pub fn with_annotation(&self, text: Option<Arc<str>>) -> Type {
        Type::new(self.kind(), self.shape(), self.0.element.as_ref(), Rare { text, ..self.rare() })
    }

    /// What sort of type this is.
    #[inline]
    pub fn kind(&self) -> Kind {
        self.0.kind
    }

    /// Whether this is a vector, a tensor or a memref.
    pub fn is_shaped(&self) -> bool {
        self.0.element.is_some()
    }

    /// Whether this is a vector.
    pub fn is_vector(&self) -> bool {
        self.kind() == Kind::Vector
    }

    /// Whether this is a tensor, ranked or not.
    pub fn is_tensor(&self) -> bool {
        matches!(self.kind(), Kind::Tensor | Kind::UnrankedTensor)
    }

    /// Whether this is a memref, ranked or not.
    pub fn is_memref(&self) -> bool {
        matches!(self.kind(), Kind::MemRef | Kind::UnrankedMemRef)
    }

    /// Whether this is an unranked tensor or memref.
    pub fn is_unranked(&self) -> bool {
        matches!(self.kind(), Kind::UnrankedTensor | Kind::UnrankedMemRef)
    }

    /// The dims; none for a scalar or an unranked type.
    #[inline]
    pub fn shape(&self) -> &[i64] {
        &self.0.shape
    }

    /// The number of dims.
    pub fn rank(&self) -> usize {
        self.0.shape.len()
    }

    /// The element of a shaped type; any other type is its own element.
    pub fn element(&self) -> &Type {
        self.0.element.as_ref().unwrap_or(self)
    }

    /// The element, if it is a scalar.
    pub fn element_scalar(&self) -> Option<Scalar> {
        match self.element().kind() {
            Kind::Scalar(scalar) => Some(scalar),
            _ => None,
        }
    }

    /// The width of an element, where it does not depend on the target.
    pub fn element_bits(&self) -> Option<u32> {
        self.element_scalar().filter(|scalar| *scalar != Scalar::Index).map(Scalar::bits)
    }

    /// Whether some dim is scalable.
    pub fn is_scalable(&self) -> bool {
        self.shape().iter().any(|&dim| dim < 0 && dim != DYNAMIC)
    }

    /// The number of elements, if it is fixed and fits in 63 bits. A scalar has one.
    pub fn count(&self) -> Option<i64> {
        if self.is_unranked() {
            return None;
        }
        (self.shape().iter())
            .try_fold(1i64, |count, &dim| count.checked_mul(dim).filter(|_| dim >= 0))
    }

    /// A memref's layout.
    pub fn layout(&self) -> &MemLayout {
        self.0.rare.as_ref().map_or(&MemLayout::Identity, |rare| &rare.layout)
    }

    /// A tensor's encoding, a memref's memory space, or the text of a [`Kind::Other`].
    pub fn annotation(&self) -> Option<&Arc<str>> {
        self.0.rare.as_ref()?.text.as_ref()
    }

    /// The members of a tuple.
    pub fn members(&self) -> &[Type] {
        self.0.rare.as_ref().map_or(&[], |rare| &rare.members)
    }
}

impl Scalar {
    /// The width, taking `index` as 64 bits.
    pub fn bits(self) -> u32 {
        match self {
            Scalar::Int(bits) => bits,
            Scalar::F16 | Scalar::BF16 => 16,
            Scalar::F32 => 32,
            Scalar::Index | Scalar::F64 => 64,
        }
    }

    /// Whether this is a floating-point type.
    pub fn is_float(self) -> bool {
        !matches!(self, Scalar::Int(_) | Scalar::Index)
    }

    /// The low bits of `value` that this type holds, as a constant stores them.
    pub fn truncate(self, value: i64) -> i64 {
        let spare = 64 - self.bits().clamp(1, 64);
        ((value as u64) << spare >> spare) as i64
    }

    /// A constant's bits read as a signed integer.
    pub fn sign_extend(self, bits: i64) -> i64 {
        let spare = 64 - self.bits().clamp(1, 64);
        bits << spare >> spare
    }
}

impl PartialEq for Type {
    #[inline]
    fn eq(&self, other: &Type) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || *self.0 == *other.0
    }
}

impl Hash for Type {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Scalar::Int(bits) => write!(f, "i{bits}"),
            Scalar::Index => f.write_str("index"),
            Scalar::BF16 => f.write_str("bf16"),
            float => write!(f, "f{}", float.bits()),
        }
    }
}

/// A size, stride or offset that may be [`DYNAMIC`].
struct Extent(i64);

impl Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.0 == DYNAMIC { f.write_str("?") } else { self.0.fmt(f) }
    }
}

/// MLIR 22's spelling.
impl Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self.kind() {
            Kind::Scalar(scalar) => return scalar.fmt(f),
            Kind::State => return f.write_str("state"),
            Kind::Other => return f.write_str(self.annotation().map_or("", |text| text)),
            Kind::Tuple => {
                let members: Vec<_> = self.members().iter().map(Type::to_string).collect();
                return write!(f, "({})", members.join(", "));
            }
            Kind::Vector => "vector<",
            Kind::Tensor => "tensor<",
            Kind::MemRef => "memref<",
            Kind::UnrankedTensor => "tensor<*x",
            Kind::UnrankedMemRef => "memref<*x",
        })?;
        for &dim in self.shape() {
            match dim {
                DYNAMIC | 0.. => write!(f, "{}x", Extent(dim))?,
                _ => write!(f, "[{}]x", -dim)?,
            }
        }
        self.element().fmt(f)?;
        match self.layout() {
            MemLayout::Identity => {}
            MemLayout::Strided { strides, offset } => {
                let strides: Vec<_> = strides.iter().map(|&s| Extent(s).to_string()).collect();
                write!(f, ", strided<[{}]", strides.join(", "))?;
                if *offset != 0 {
                    write!(f, ", offset: {}", Extent(*offset))?;
                }
                f.write_str(">")?;
            }
            MemLayout::Map(map) => write!(f, ", {map}")?,
            MemLayout::Other(text) => write!(f, ", {text}")?,
        }
        if let Some(text) = self.annotation() {
            write!(f, ", {text}")?;
        }
        f.write_str(">")
    }
}

impl fmt::Debug for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}
