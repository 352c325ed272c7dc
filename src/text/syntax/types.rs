//! Reads types.
//!
//! Invariant: spellings that MLIR takes for one builtin type give equal [`Type`]s. What belongs to
//! a dialect is kept as text, so two spellings of it may differ.

use super::{Parsed, Parser, Stop};
use crate::ir::{AffineExpr, DYNAMIC, Ints, Kind, MemLayout, Scalar, Type, Version};
use crate::text::versions::Versions;
use smallvec::SmallVec;
use std::mem;

impl Parser<'_> {
    pub fn ty(&mut self) -> Parsed<Type> {
        // The end of a plain vector type is quick to find.
        let start = self.cursor;
        match self
            .rest()
            .starts_with(b"vector<")
            .then(|| self.run(self.at + 7, |byte| byte.is_ascii_alphanumeric()))
        {
            Some(end) if self.byte(end) == b'>' => self.jump(end + 1),
            _ => self.skip_type()?,
        }
        let text = &start.text.as_bytes()[start.at..self.end];
        if let Some((ty, signs)) = self.types.get(text) {
            self.cursor.signs.merge(*signs);
            return Ok(ty.clone());
        }
        let mut after = mem::replace(&mut self.cursor, start);
        self.signs = Default::default();
        let ty = self.unaliased(|parser| parser.nested(Self::new_type))?;
        self.types.insert(text.into(), (ty.clone(), self.signs));
        after.signs.merge(self.signs);
        self.cursor = after;
        Ok(ty)
    }

    /// One type or more, with commas between.
    pub fn types(&mut self) -> Parsed<SmallVec<[Type; 2]>> {
        let mut types = SmallVec::new();
        while types.is_empty() || self.eat(",") {
            types.push(self.ty()?);
        }
        Ok(types)
    }

    /// One type, or any number in parentheses.
    pub fn type_group(&mut self) -> Parsed<SmallVec<[Type; 2]>> {
        let mut types = SmallVec::new();
        match self.eat("(") {
            true => self.items(")", |parser| parser.ty().map(|ty| types.push(ty)))?,
            false => types.push(self.ty()?),
        }
        Ok(types)
    }

    fn new_type(&mut self) -> Parsed<Type> {
        let start = self.cursor;
        let word = self.word();
        let width = |prefix| word.strip_prefix(prefix).and_then(|bits| bits.parse::<u32>().ok());
        let scalar = match word {
            "vector" => return self.shaped(Kind::Vector),
            "tensor" => return self.shaped(Kind::Tensor),
            "memref" => return self.shaped(Kind::MemRef),
            "index" => Some(Scalar::Index),
            "f16" => Some(Scalar::F16),
            "bf16" => Some(Scalar::BF16),
            "f32" => Some(Scalar::F32),
            "f64" => Some(Scalar::F64),
            "" | "complex" | "tuple" | "none" | "token" | "tf32" | "f80" | "f128" => None,
            _ if width("si").or(width("ui")).is_some() || word == "i0" => None,
            _ if matches!(word.as_bytes(), [b'f', b'0'..=b'9', b'E', ..]) => None,
            _ => Some(Scalar::Int(width("i").ok_or(Stop::Expected(start.at, "a type"))?)),
        };
        if let Some(scalar) = scalar {
            return Ok(Type::scalar(scalar));
        }
        self.cursor = start;
        self.skip_type()?;
        Ok(Type::other(&self.one_line(start.at)))
    }

    fn shaped(&mut self, mut kind: Kind) -> Parsed<Type> {
        self.expect("<")?;
        let mut shape = Ints::new();
        if kind != Kind::Vector && self.eat("*") {
            kind = if kind == Kind::Tensor { Kind::UnrankedTensor } else { Kind::UnrankedMemRef };
            self.times()?;
        } else {
            self.dims(kind, &mut shape)?;
        }
        let mut ty = Type::shaped(kind, &shape, &self.ty()?);
        while kind != Kind::Vector && self.eat(",") {
            ty = self.annotated(&ty)?;
        }
        self.expect(">")?;
        Ok(ty)
    }

    fn times(&mut self) -> Parsed<()> {
        if self.peek() != b'x' {
            return Err(Stop::Token(self.at, "x"));
        }
        self.bump();
        Ok(())
    }

    fn dims(&mut self, kind: Kind, shape: &mut Ints) -> Parsed<()> {
        loop {
            match self.peek() {
                b'?' if kind != Kind::Vector => {
                    self.bump();
                    shape.push(DYNAMIC);
                }
                b'[' if kind == Kind::Vector => self.scalable_dims(shape)?,
                b'0'..=b'9' => shape.push(self.size(kind)?),
                _ => return Ok(()),
            }
            self.times()?;
        }
    }

    fn scalable_dims(&mut self, shape: &mut Ints) -> Parsed<()> {
        self.bump();
        shape.push(-self.size(Kind::Vector)?);
        while self.times().is_ok() {
            self.signs.note(Versions::until(Version::V15));
            shape.push(-self.size(Kind::Vector)?);
        }
        self.expect("]")
    }

    /// Always decimal: `0x4xf32` starts with the size 0.
    fn size(&mut self, kind: Kind) -> Parsed<i64> {
        let start = self.at;
        let end = self.run(start, |byte| byte.is_ascii_digit());
        match self.take(end).parse() {
            Ok(0) if kind == Kind::Vector => Err(Stop::Expected(start, "a size above 0")),
            Ok(size) => Ok(size),
            Err(_) => Err(Stop::Expected(start, "a size of at most 63 bits")),
        }
    }

    /// `ty` with the encoding, layout or memory space that stands here.
    fn annotated(&mut self, ty: &Type) -> Parsed<Type> {
        let start = self.at;
        if ty.kind() == Kind::MemRef
            && let Some(layout) = self.unaliased(Self::layout)?
        {
            let rank = match &layout {
                MemLayout::Strided { strides, .. } => strides.len(),
                MemLayout::Map(map) => map.dims,
                _ => ty.rank(),
            };
            if rank != ty.rank() {
                return Err(Stop::invalid(start..self.end, "the layout has the wrong rank"));
            }
            return Ok(ty.with_layout(layout));
        }
        self.jump(start);
        let text = self.attribute_text()?;
        let text = text.strip_suffix(" : i64").unwrap_or(&text);
        let is_default_space = ty.is_memref() && text.split([' ', ':']).next() == Some("0");
        Ok(match ty.annotation() {
            // Of two attributes, the first was a layout.
            Some(first) => ty.with_layout(MemLayout::Other(first.clone())),
            None => ty.clone(),
        }
        .with_annotation((!is_default_space).then(|| text.into())))
    }

    fn layout(&mut self) -> Parsed<Option<MemLayout>> {
        if self.sees("affine_map") {
            let map = self.map()?;
            let is_identity = map.results.iter().cloned().eq((0..map.dims).map(AffineExpr::Dim));
            return Ok(Some(if is_identity { MemLayout::Identity } else { MemLayout::Map(map) }));
        }
        let (strides, mut offset);
        if self.eat("strided") {
            self.signs.note(Versions::since(Version::V19));
            self.expect("<")?;
            (strides, offset) = (self.strides()?, 0);
            if self.eat(",") {
                offset = self.offset()?;
            }
            self.expect(">")?;
        } else if self.sees("offset") {
            self.signs.note(Versions::until(Version::V15));
            offset = self.offset()?;
            [",", "strides", ":"].into_iter().try_for_each(|token| self.expect(token))?;
            strides = self.strides()?;
            // This notation stands for an affine map, and the identity map vanishes.
            if offset == 0 && strides[..] == [1] {
                return Ok(Some(MemLayout::Identity));
            }
        } else {
            return Ok(None);
        }
        Ok(Some(MemLayout::Strided { strides, offset }))
    }

    fn offset(&mut self) -> Parsed<i64> {
        self.expect("offset")?;
        self.expect(":")?;
        self.extent()
    }

    fn strides(&mut self) -> Parsed<Ints> {
        let mut strides = Ints::new();
        self.expect("[")?;
        self.items("]", |parser| parser.extent().map(|stride| strides.push(stride)))?;
        Ok(strides)
    }

    fn extent(&mut self) -> Parsed<i64> {
        if self.eat("?") { Ok(DYNAMIC) } else { self.integer() }
    }
}
