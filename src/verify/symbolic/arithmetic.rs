//! What each scalar op computes, on concrete bits.
//!
//! Invariant: bits above a value's width are zero.

use crate::ir::{Kind, Op, Operator, Scalar, Type};
use half::{bf16, f16};
use std::hash::BuildHasher;

/// The outcome of a concrete computation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Datum {
    Bits(u64),
    Poison,
    /// This op has undefined behaviour, as a division by zero has.
    Undefined(Op),
}

impl Datum {
    pub fn is_undefined(self) -> bool {
        matches!(self, Datum::Undefined(_))
    }
}

/// A scalar op at given types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Function {
    pub op: Op,
    /// The type of the first operand.
    pub from: Scalar,
    pub to: Scalar,
    /// For a comparison, the orderings for which it holds, and whether it is signed.
    predicate: u8,
    flags: u8,
    /// Nonzero where the meaning is not known; it then tells such functions apart.
    unknown: u64,
}

const LESS: u8 = 1;
const EQUAL: u8 = 2;
const GREATER: u8 = 4;
const UNORDERED: u8 = 8;
const SIGNED: u8 = 16;

const NO_SIGNED_WRAP: u8 = 1;
const NO_UNSIGNED_WRAP: u8 = 2;
const NO_NAN: u8 = 4;
const NO_INFINITY: u8 = 8;
const EXACT: u8 = 16;
const NON_NEGATIVE: u8 = 32;
/// The program allows other roundings: `reassoc`, `contract`, `arcp`, `afn` or `nsz`.
const RELAXED: u8 = 64;
/// MLIR does not fix the order of this op among its neighbours.
const ANY_ORDER: u8 = 128;

/// The scalar that holds an element of `ty`. Types that `ir` knows only by name become integers.
pub fn scalar_of(ty: &Type) -> Scalar {
    ty.element_scalar().unwrap_or_else(|| {
        let name = ty.element().annotation().map_or("", |text| text);
        let digits = name.trim_start_matches(['f', 's', 'u', 'i']);
        let width = digits.split(|c: char| !c.is_ascii_digit()).next().and_then(|n| n.parse().ok());
        Scalar::Int(width.filter(|&bits| bits > 0).unwrap_or(64))
    })
}

impl Function {
    /// `op` without flags, from and to the same type.
    pub fn plain(op: Op, scalar: Scalar) -> Function {
        Function::converting(op, scalar, scalar)
    }

    pub fn converting(op: Op, from: Scalar, to: Scalar) -> Function {
        let unknown = u64::from(from.bits().max(to.bits()) > 64);
        Function { op, from, to, predicate: 0, flags: 0, unknown }
    }

    /// Signed `<` on indices.
    pub fn index_less() -> Function {
        let compare = Function::converting(Op::CmpI, Scalar::Index, Scalar::Int(1));
        Function { predicate: LESS | SIGNED, ..compare }
    }

    /// A function of which nothing is known but that equal operands give equal results.
    pub fn uninterpreted(op: Op, scalar: Scalar, identity: u64) -> Function {
        Function { unknown: identity | 1, ..Function::plain(op, scalar) }
    }

    /// `op` between the elements of these types.
    pub fn between(op: Op, from: &Type, to: &Type) -> Function {
        let function = Function::converting(op, scalar_of(from), scalar_of(to));
        let types = (from.element(), to.element());
        match (types.0.kind(), types.1.kind()) {
            (Kind::Scalar(_), Kind::Scalar(_)) => function,
            _ => Function { unknown: rustc_hash::FxBuildHasher.hash_one(types) | 1, ..function },
        }
    }

    /// The same function with the predicate and the flags that `operator` states.
    pub fn configured(mut self, operator: &Operator) -> Function {
        if operator.attrs().iter().all(|attr| attr.text().is_none()) {
            return self;
        }
        let mut foreign = Vec::new();
        if let Some(predicate) = operator.attr("predicate").text() {
            match orderings(self.op, predicate) {
                Some(orderings) => self.predicate = orderings,
                None => foreign.push(predicate),
            }
        }
        let flags = operator.attr("flags").text().unwrap_or("");
        for word in flags.split(|c: char| !c.is_ascii_alphanumeric() && c != '_') {
            match word {
                "" | "none" | "overflow" | "fastmath" | "to_nearest_even" => {}
                "nsw" => self.flags |= NO_SIGNED_WRAP,
                "nuw" => self.flags |= NO_UNSIGNED_WRAP,
                "nnan" => self.flags |= NO_NAN,
                "ninf" => self.flags |= NO_INFINITY,
                "exact" => self.flags |= EXACT,
                "nneg" => self.flags |= NON_NEGATIVE,
                "reassoc" | "contract" | "arcp" | "afn" | "nsz" => self.flags |= RELAXED,
                "fast" => self.flags |= NO_NAN | NO_INFINITY | RELAXED,
                _ => foreign.push(word),
            }
        }
        if !foreign.is_empty() {
            self.unknown = rustc_hash::FxBuildHasher.hash_one((self.unknown, foreign)) | 1;
        }
        self
    }

    /// The same function as a step of a contraction, whose order of evaluation MLIR leaves open.
    pub fn in_any_order(mut self) -> Function {
        self.flags |= if self.to.is_float() { ANY_ORDER } else { 0 };
        self
    }

    /// The same function, giving poison where it meets a NaN.
    pub fn without_nan(self) -> Function {
        Function { flags: self.flags | NO_NAN, ..self }
    }

    /// The same function, free to be rounded in other ways.
    pub fn relaxed(self) -> Function {
        Function { flags: self.flags | RELAXED, ..self }
    }

    pub fn is_known(&self) -> bool {
        self.unknown == 0
    }

    /// Whether no flag can make the result poison or change its rounding.
    pub fn is_plain(&self) -> bool {
        self.flags & !ANY_ORDER == 0 && self.is_known()
    }

    /// Whether it is known to give poison only for operands that are poison.
    pub fn is_total(&self) -> bool {
        use Op::*;
        let is_common = matches!(self.op, SubI | SubF | DivF | NegF | ExtSI | ExtUI | ExtF);
        self.is_plain() && (self.commutes() || is_common)
    }

    /// Whether the program allows this op to be rounded in other ways.
    pub fn is_relaxed(&self) -> bool {
        self.flags & RELAXED != 0
    }

    /// Whether a correct compiler may round this op otherwise than [`Function::call`] does.
    pub fn is_approximate(&self) -> bool {
        self.flags & ANY_ORDER != 0 || library_function(self.op).is_some()
    }

    /// Whether the first two operands may change places.
    pub fn commutes(&self) -> bool {
        use Op::*;
        matches!(self.op, AddI | MulI | AndI | OrI | XorI | MaxSI | MaxUI | MinSI | MinUI)
            || matches!(self.op, AddF | MulF | MaximumF | MinimumF | MaxNumF | MinNumF | Fma)
    }

    /// The operand that leaves the other one unchanged.
    pub fn neutral(&self) -> Option<u64> {
        use Op::*;
        if !self.is_known() {
            return None;
        }
        let ones = self.to.truncate(-1) as u64;
        // Under `ninf` an infinity would be poison, so the number next to it serves.
        let extreme =
            |infinity| float_bits(self.to, infinity) - u64::from(self.flags & NO_INFINITY != 0);
        Some(match self.op {
            AddI | OrI | XorI | MaxUI => 0,
            MulI => 1,
            AndI | MinUI => ones,
            MinSI => ones >> 1,
            MaxSI => (ones >> 1) + 1,
            AddF => float_bits(self.to, -0.0),
            MulF => float_bits(self.to, 1.0),
            MaxNumF | MinNumF if self.flags & NO_NAN == 0 => float_bits(self.to, f64::NAN),
            MaximumF | MaxNumF => extreme(f64::NEG_INFINITY),
            MinimumF | MinNumF => extreme(f64::INFINITY),
            _ => return None,
        })
    }

    /// The result on operands that are not poison. Unused operands are ignored.
    pub fn call(&self, operands: [u64; 3]) -> Datum {
        let result = if !self.is_known() {
            let hash = operands.iter().fold(self.unknown, |hash, &bits| super::mix(hash, bits));
            Datum::Bits(super::mix(hash, self.op as u64))
        } else if self.from.is_float() {
            self.call_on_floats(operands).map_or(Datum::Poison, Datum::Bits)
        } else {
            self.call_on_integers(operands[0], operands[1])
        };
        match result {
            Datum::Bits(bits) => Datum::Bits(self.to.truncate(bits as i64) as u64),
            other => other,
        }
    }

    fn holds(&self, ordering: Option<std::cmp::Ordering>) -> bool {
        let bit = ordering.map_or(UNORDERED, |ordering| 1 << (ordering as i8 + 1));
        self.predicate & bit != 0
    }

    fn call_on_integers(&self, left: u64, right: u64) -> Datum {
        use Op::*;
        let signed = |bits: u64| i128::from(self.from.sign_extend(bits as i64));
        let (a, b, x, y) = (signed(left), signed(right), i128::from(left), i128::from(right));
        let width = self.from.bits();
        let fits_signed = |value: i128| i128::from(self.to.sign_extend(value as i64)) == value;
        let fits_unsigned = |value: i128| value >> self.to.bits() == 0;
        let wrapping = |signed: i128, unsigned: i128| {
            let overflows = self.flags & NO_SIGNED_WRAP != 0 && !fits_signed(signed)
                || self.flags & NO_UNSIGNED_WRAP != 0 && !fits_unsigned(unsigned);
            (!overflows).then_some(signed)
        };
        let exact =
            |quotient: i128, rest: i128| (self.flags & EXACT == 0 || rest == 0).then_some(quotient);
        let result = match self.op {
            DivSI | DivUI | RemSI | RemUI | CeilDivSI | CeilDivUI | FloorDivSI if y == 0 => {
                return Datum::Undefined(self.op);
            }
            DivSI | CeilDivSI | FloorDivSI if !fits_signed(a / b) => {
                return Datum::Undefined(self.op);
            }
            IPowI if a == 0 && b < 0 => return Datum::Undefined(self.op),
            ShlI | ShrSI | ShrUI if y >= i128::from(width) => None,
            ExtUI | UIToFP | IndexCastUI if self.flags & NON_NEGATIVE != 0 && a < 0 => None,
            AddI => wrapping(a + b, x + y),
            SubI => wrapping(a - b, x - y),
            MulI => wrapping(a * b, x.checked_mul(y).unwrap_or(-1)),
            ShlI => wrapping(a << y, x << y),
            TruncI => wrapping(a, x),
            ShrSI => exact(a >> y, x % (1 << y)),
            ShrUI => exact(x >> y, x % (1 << y)),
            DivSI => exact(a / b, a % b),
            DivUI => exact(x / y, x % y),
            RemSI => Some(a % b),
            RemUI => Some(x % y),
            FloorDivSI => Some((a * b.signum()).div_euclid(b.abs())),
            CeilDivSI => Some(-(-a * b.signum()).div_euclid(b.abs())),
            CeilDivUI => Some((x + y - 1) / y),
            AndI => Some(x & y),
            OrI => Some(x | y),
            XorI => Some(x ^ y),
            MaxSI => Some(a.max(b)),
            MinSI => Some(a.min(b)),
            MaxUI => Some(x.max(y)),
            MinUI => Some(x.min(y)),
            IPowI if b < 0 && a.abs() != 1 => Some(0),
            IPowI => Some(power(a as u64, b.unsigned_abs() as u64).into()),
            CmpI if self.predicate & SIGNED != 0 => Some(self.holds(Some(a.cmp(&b))).into()),
            CmpI => Some(self.holds(Some(x.cmp(&y))).into()),
            ExtSI | IndexCast => Some(a),
            ExtUI | IndexCastUI => Some(x),
            SIToFP => Some(integer_to_float(self.to, a).into()),
            UIToFP => Some(integer_to_float(self.to, x).into()),
            AbsI => Some(a.abs()),
            Ctlz => Some((left.leading_zeros() - (64 - width)).into()),
            Cttz => Some(left.trailing_zeros().min(width).into()),
            Ctpop => Some(left.count_ones().into()),
            _ => None,
        };
        result.map_or(Datum::Poison, |value| Datum::Bits(value as u64))
    }

    /// Computes in `f64`, which has over twice the digits of the narrower types. So rounding
    /// twice does no harm to `+`, `-`, `*`, `/` and `sqrt`.
    fn call_on_floats(&self, operands: [u64; 3]) -> Option<u64> {
        use Op::*;
        let [a, b, c] = operands.map(|bits| float_value(self.from, bits));
        let ruled_out = |value: f64| {
            self.flags & NO_NAN != 0 && value.is_nan()
                || self.flags & NO_INFINITY != 0 && value.is_infinite()
        };
        if ruled_out(a) || self.op != FPowI && (ruled_out(b) || ruled_out(c)) {
            return None;
        }
        let sign = 1 << (self.from.bits() - 1);
        let larger = if a.total_cmp(&b).is_gt() { a } else { b };
        let smaller = if a.total_cmp(&b).is_gt() { b } else { a };
        let result = match self.op {
            NegF => return Some(operands[0] ^ sign),
            AbsF => return Some(operands[0] & !sign),
            CopySign => return Some(operands[0] & !sign | operands[1] & sign),
            CmpF => return Some(self.holds(a.partial_cmp(&b)).into()),
            IsFinite => return Some(a.is_finite().into()),
            IsInf => return Some(a.is_infinite().into()),
            IsNan => return Some(a.is_nan().into()),
            IsNormal => {
                let least = float_value(self.from, 1 << fraction_bits(self.from));
                return Some((a.is_finite() && a.abs() >= least).into());
            }
            FPToSI | FPToUI => {
                let (whole, limit) = (a as i128, 1i128 << self.to.bits());
                let range = if self.op == FPToSI { -limit / 2..limit / 2 } else { 0..limit };
                return (!a.is_nan() && range.contains(&whole)).then_some(whole as u64);
            }
            AddF => a + b,
            SubF => a - b,
            MulF => a * b,
            DivF => a / b,
            RemF => a % b,
            Fma if self.to == Scalar::F32 => (a as f32).mul_add(b as f32, c as f32).into(),
            Fma => a.mul_add(b, c),
            MaximumF | MinimumF if a.is_nan() || b.is_nan() => f64::NAN,
            MaxNumF | MinNumF if a.is_nan() => b,
            MaxNumF | MinNumF if b.is_nan() => a,
            MaximumF | MaxNumF => larger,
            MinimumF | MinNumF => smaller,
            ExtF | TruncF => a,
            Sqrt => a.sqrt(),
            Ceil => a.ceil(),
            Floor => a.floor(),
            Round => a.round(),
            RoundEven => a.round_ties_even(),
            Trunc => a.trunc(),
            FPowI => a.powf(operands[1] as i64 as f64),
            op => library_function(op)?(a, b),
        };
        let bits = float_bits(self.to, result);
        (!ruled_out(float_value(self.to, bits))).then_some(bits)
    }
}

fn orderings(op: Op, predicate: &str) -> Option<u8> {
    let (modifier, relation) = match (op, predicate.split_at_checked(1)?) {
        (Op::CmpI, ("s", relation)) => (SIGNED, relation),
        (Op::CmpI, ("u", relation)) | (Op::CmpF, ("o", relation)) => (0, relation),
        (Op::CmpF, ("u", relation)) => (UNORDERED, relation),
        _ => (0, predicate),
    };
    let orderings = match relation {
        "false" | "no" => 0,
        "lt" => LESS,
        "le" => LESS | EQUAL,
        "eq" => EQUAL,
        "ne" => LESS | GREATER,
        "ge" => EQUAL | GREATER,
        "gt" => GREATER,
        "rd" => LESS | EQUAL | GREATER,
        "true" => LESS | EQUAL | GREATER | UNORDERED,
        _ => return None,
    };
    Some(modifier | orderings)
}

/// The ops whose last digits depend on the math library.
fn library_function(op: Op) -> Option<fn(f64, f64) -> f64> {
    Some(match op {
        Op::Atan2 => f64::atan2,
        Op::PowF | Op::FPowI => f64::powf,
        Op::Acos => |a, _| a.acos(),
        Op::Acosh => |a, _| a.acosh(),
        Op::Asin => |a, _| a.asin(),
        Op::Asinh => |a, _| a.asinh(),
        Op::Atan => |a, _| a.atan(),
        Op::Atanh => |a, _| a.atanh(),
        Op::Cbrt => |a, _| a.cbrt(),
        Op::Cos => |a, _| a.cos(),
        Op::Cosh => |a, _| a.cosh(),
        Op::Erf => |a, _| erf(a),
        Op::Erfc => |a, _| 1.0 - erf(a),
        Op::Exp => |a, _| a.exp(),
        Op::Exp2 => |a, _| a.exp2(),
        Op::ExpM1 => |a, _| a.exp_m1(),
        Op::Log => |a, _| a.ln(),
        Op::Log10 => |a, _| a.log10(),
        Op::Log1p => |a, _| a.ln_1p(),
        Op::Log2 => |a, _| a.log2(),
        Op::Rsqrt => |a, _| 1.0 / a.sqrt(),
        Op::Sin => |a, _| a.sin(),
        Op::Sinh => |a, _| a.sinh(),
        Op::Tan => |a, _| a.tan(),
        Op::Tanh => |a, _| a.tanh(),
        _ => return None,
    })
}

/// The series `2/√π · exp(-x²) · Σ 2ⁿ x²ⁿ⁺¹ / (2n+1)!!`, whose terms never cancel.
fn erf(x: f64) -> f64 {
    if x.abs() > 6.0 {
        return x.signum();
    }
    let next = |term: &mut f64, n: i32| {
        *term *= 2.0 * x * x / f64::from(2 * n + 1);
        Some(*term)
    };
    let sum = x + (1..150).scan(x, next).sum::<f64>();
    std::f64::consts::FRAC_2_SQRT_PI * (-x * x).exp() * sum
}

fn power(base: u64, exponent: u64) -> u64 {
    (0..64).rev().fold(1u64, |result, bit| {
        result.wrapping_mul(result).wrapping_mul(if exponent >> bit & 1 == 1 { base } else { 1 })
    })
}

fn integer_to_float(scalar: Scalar, value: i128) -> u64 {
    float_bits(scalar, if scalar == Scalar::F64 { value as f64 } else { sticky(value) })
}

/// `value` cut to 53 digits, the last of which says whether any were lost. A later rounding to
/// fewer digits then gives what rounding `value` itself would.
fn sticky(value: i128) -> f64 {
    let size = value.unsigned_abs();
    let lost = (128 - size.leading_zeros()).saturating_sub(53);
    let kept = (size >> lost | u128::from(size.trailing_zeros() < lost)) << lost;
    (kept as f64).copysign(value.signum() as f64)
}

fn fraction_bits(scalar: Scalar) -> u32 {
    match scalar {
        Scalar::BF16 => 7,
        Scalar::F16 => 10,
        Scalar::F32 => 23,
        _ => 52,
    }
}

/// The number that these bits of a float type stand for.
pub fn float_value(scalar: Scalar, bits: u64) -> f64 {
    match scalar {
        Scalar::F16 => f16::from_bits(bits as u16).into(),
        Scalar::BF16 => bf16::from_bits(bits as u16).into(),
        Scalar::F32 => f32::from_bits(bits as u32).into(),
        _ => f64::from_bits(bits),
    }
}

/// `value` rounded to a float type. Every NaN becomes the same one.
pub fn float_bits(scalar: Scalar, value: f64) -> u64 {
    let value = if value.is_nan() { f64::NAN } else { value };
    match scalar {
        Scalar::F16 => f16::from_f64(value).to_bits().into(),
        Scalar::BF16 => bf16::from_f64(value).to_bits().into(),
        Scalar::F32 => (value as f32).to_bits().into(),
        _ => value.to_bits(),
    }
}
