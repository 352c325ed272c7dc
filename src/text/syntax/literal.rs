//! Numbers and dense constants, as bits.
//!
//! Invariant: reading what [`print_literal`] gives yields the same bits, for every NaN too.

use super::cursor::magnitude;
use super::{Cursor, Parsed, Parser, Stop};
use crate::ir::{Ints, Kind, Scalar, Type};
use crate::text::{MAX_CONSTANT_ELEMENTS, MAX_RANK};
use half::{bf16, f16};

/// The bits, zero-extended, of one element as MLIR writes it: `-3`, `true`, `1.5`, `0x7FC00000`.
pub fn parse_literal(text: &str, scalar: Scalar) -> Option<i64> {
    let mut cursor = Cursor::new(text, 0);
    element(&mut cursor, scalar).filter(|_| cursor.is_done())
}

/// One element as MLIR text that reads back as exactly these bits.
pub fn print_literal(bits: i64, scalar: Scalar) -> String {
    let bits = scalar.truncate(bits);
    let value = match scalar {
        Scalar::Int(1) => return (bits == 1).to_string(),
        Scalar::Int(_) | Scalar::Index => return scalar.sign_extend(bits).to_string(),
        Scalar::F16 => f16::from_bits(bits as u16).to_f64(),
        Scalar::BF16 => bf16::from_bits(bits as u16).to_f64(),
        Scalar::F32 => f32::from_bits(bits as u32).into(),
        Scalar::F64 => f64::from_bits(bits as u64),
    };
    let decimal = |precision: usize| {
        let text = format!("{value:.precision$e}");
        let (digits, exponent) = text.split_once('e')?;
        let text = format!("{digits}e{:+03}", exponent.parse::<i32>().ok()?);
        (parse_literal(&text, scalar) == Some(bits)).then_some(text)
    };
    let hex = || format!("0x{bits:0width$X}", width = scalar.bits() as usize / 4);
    [6, 8, 16].into_iter().find_map(decimal).unwrap_or_else(hex)
}

fn element(cursor: &mut Cursor, scalar: Scalar) -> Option<i64> {
    if cursor.sees_word() {
        let truth = cursor.word().parse::<bool>().ok();
        return truth.filter(|_| scalar == Scalar::Int(1)).map(i64::from);
    }
    let negative = cursor.eat("-");
    let digits = cursor.digits();
    if scalar.is_float() && digits.contains('.') {
        let value: f64 = digits.parse().ok()?;
        return Some(float_bits(if negative { -value } else { value }, scalar));
    }
    if scalar.is_float() && (negative || !digits.starts_with("0x")) {
        return None;
    }
    let width = Some(scalar.bits()).filter(|width| (1..=64).contains(width))?;
    let limit = if negative { 1 << (width - 1) } else { u64::MAX >> (64 - width) };
    let value = magnitude(digits).filter(|&value| value <= limit)? as i64;
    Some(scalar.truncate(if negative { value.wrapping_neg() } else { value }))
}

/// Like MLIR, this rounds the nearest `f64` once more.
fn float_bits(value: f64, scalar: Scalar) -> i64 {
    // Rounding to odd on the way through `f32` keeps the last rounding exact.
    let odd = || {
        let near = value as f32;
        let toward_zero = near.to_bits() - u32::from(f64::from(near).abs() > value.abs());
        f32::from_bits(toward_zero | u32::from(f64::from(near) != value))
    };
    match scalar {
        Scalar::F16 => f16::from_f32(odd()).to_bits().into(),
        Scalar::BF16 => bf16::from_f32(odd()).to_bits().into(),
        Scalar::F32 => (value as f32).to_bits().into(),
        _ => value.to_bits() as i64,
    }
}

impl Parser<'_> {
    /// The value of a constant op: its elements' bits and its type.
    pub fn constant(&mut self) -> Parsed<(Ints, Type)> {
        let is_dense = self.eat("dense");
        let mut value = self.cursor;
        if is_dense && self.sees_typed_elements() {
            return Err(Stop::Inexpressible);
        }
        let ty = match self.peek() {
            b'<' if is_dense => {
                self.skip_elements()?;
                self.expect(":")?;
                self.ty()?
            }
            _ if self.eat("true") || self.eat("false") => Type::scalar(Scalar::Int(1)),
            b'-' | b'0'..=b'9' => {
                self.eat("-");
                let is_float = self.digits().contains('.');
                match self.eat(":") {
                    true => self.ty()?,
                    false => Type::scalar(if is_float { Scalar::F64 } else { Scalar::Int(64) }),
                }
            }
            b'#' | b'[' | b'"' | b'a'..=b'z' if !self.sees("return") => {
                return Err(Stop::Inexpressible);
            }
            _ => return Err(self.expected("a constant")),
        };
        let scalar = ty.element_scalar().filter(|scalar| scalar.bits() <= 64);
        let scalar = scalar.filter(|_| !ty.is_memref() && ty.rank() <= MAX_RANK);
        let scalar = scalar.ok_or(Stop::Inexpressible)?;
        let is_sized =
            ty.is_vector() || ty.kind() == Kind::Tensor && ty.shape().iter().all(|&d| d >= 0);
        if is_dense != ty.is_shaped() || is_dense && !is_sized {
            return Err(Stop::invalid(value.at..self.end, format!("this is no value of `{ty}`")));
        }
        let mut bits = Ints::new();
        match is_dense {
            true => dense(&mut value, &ty, scalar, &mut bits)?,
            false => nest(&mut value, &[], scalar, &mut bits)?,
        }
        Ok((bits, ty))
    }
}

fn dense(cursor: &mut Cursor, ty: &Type, scalar: Scalar, bits: &mut Ints) -> Parsed<()> {
    cursor.bump();
    let count = ty.count().map(|count| count as usize).filter(|&n| n <= MAX_CONSTANT_ELEMENTS);
    match cursor.peek() {
        b'>' if count == Some(0) => {}
        b'"' => blob(cursor, count, scalar, bits)?,
        b'[' if count.is_none() => return Err(Stop::Inexpressible),
        b'[' => nest(cursor, ty.shape(), scalar, bits)?,
        _ => nest(cursor, &[], scalar, bits)?,
    }
    if count == Some(0) {
        bits.clear();
    }
    cursor.expect(">")
}

/// Lists that nest as `shape` does.
fn nest(cursor: &mut Cursor, shape: &[i64], scalar: Scalar, bits: &mut Ints) -> Parsed<()> {
    let start = cursor.at;
    let Some((&size, inner)) = shape.split_first() else {
        let wrong = || Stop::invalid(start..start, format!("expected a value of `{scalar}`"));
        bits.push(element(cursor, scalar).ok_or_else(wrong)?);
        return Ok(());
    };
    cursor.expect("[")?;
    let mut count = 0;
    while if count == 0 { !cursor.sees("]") } else { cursor.eat(",") } {
        nest(cursor, inner, scalar, bits)?;
        count += 1;
    }
    cursor.expect("]")?;
    if count != size {
        let message = format!("this list has {count} entries, but the type says {size}");
        return Err(Stop::invalid(start..cursor.end, message));
    }
    Ok(())
}

/// `"0x…"`: little-endian elements. `count` is absent if only a splat is small enough.
fn blob(cursor: &mut Cursor, count: Option<usize>, scalar: Scalar, bits: &mut Ints) -> Parsed<()> {
    let start = cursor.at;
    let wrong = || Stop::Expected(start, "hexadecimal data of the type's size");
    let hex = cursor.string()?.strip_prefix("0x").ok_or_else(wrong)?;
    let width = scalar.bits().div_ceil(8) as usize;
    if count.is_none() && hex.len() != 2 * width {
        return Err(Stop::Inexpressible);
    }
    let byte = |at| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok();
    let bytes: Vec<u8> =
        (0..hex.len()).step_by(2).map(byte).collect::<Option<_>>().ok_or_else(wrong)?;
    match count {
        Some(count) if scalar == Scalar::Int(1) && bytes.len() == count.div_ceil(8) => {
            bits.extend((0..count).map(|lane| i64::from(bytes[lane / 8] >> (lane % 8) & 1)));
        }
        _ if bytes.len() == width
            || count == Some(bytes.len() / width) && bytes.len().is_multiple_of(width) =>
        {
            let value =
                |bytes: &[u8]| bytes.iter().rfold(0, |high, &low| high << 8 | i64::from(low));
            bits.extend(bytes.chunks(width).map(|bytes| scalar.truncate(value(bytes))));
        }
        _ => return Err(wrong()),
    }
    Ok(())
}
