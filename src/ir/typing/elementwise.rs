//! Type rules of the elementwise ops of arith and math, and of `vector.fma`.

use super::shape::compatible;
use super::site::{Site, boolean, is_bool_like, is_float_like, is_index, is_int_like, same, width};
use super::versions::has_0d_vector;
use super::{Checked, Rules};
use crate::ir::{Op, Type, Version};

pub(super) static RULES: Rules = Rules { check, infer, exists_in };

/// How the result's element follows from the operands'.
#[derive(Clone, Copy, PartialEq)]
enum Signature {
    Integer,
    Float,
    /// Gives `i1`.
    Test,
    Select,
    Conversion,
}

fn signature(op: Op) -> Signature {
    use Op::*;
    match op {
        AddI | SubI | MulI | AndI | OrI | XorI | ShlI | ShrSI | ShrUI | MaxSI | MaxUI | MinSI
        | MinUI | DivSI | DivUI | RemSI | RemUI | CeilDivSI | CeilDivUI | FloorDivSI | IPowI
        | AbsI | Ctlz | Ctpop | Cttz => Signature::Integer,
        CmpI | CmpF | IsFinite | IsInf | IsNan | IsNormal => Signature::Test,
        Select => Signature::Select,
        ExtF | ExtSI | ExtUI | TruncF | TruncI | SIToFP | UIToFP | FPToSI | FPToUI | IndexCast
        | IndexCastUI | ScalarBitcast => Signature::Conversion,
        _ => Signature::Float,
    }
}

fn check(site: Site) -> Checked {
    let (op, ty, first) = (site.op(), site.ty(), site.operands[0]);
    let signature = signature(op);
    match signature {
        Signature::Conversion => return check_conversion(op, first, ty),
        Signature::Select => {
            let fits = is_bool_like(first) && (!first.is_shaped() || same_container(first, ty));
            ensure!(fits && !first.is_memref(), "{first} cannot select between values of {ty}");
            return site.operands[1..].iter().try_for_each(|value| site.gives(value));
        }
        _ => {}
    }
    let on_integers = signature == Signature::Integer || op == Op::CmpI;
    let suits = if on_integers { is_int_like(first) } else { is_float_like(first) };
    let noun = if on_integers { "signless integers" } else { "floats" };
    ensure!(suits && !first.is_memref(), "works on {noun}, not on {first}");
    ensure!(op != Op::VectorFma || first.is_vector(), "works on vectors, not on {first}");
    for &other in &site.operands[1..] {
        if op == Op::FPowI {
            let fits = is_int_like(other) && same_container(first, other);
            ensure!(fits, "{other} cannot be the exponent of {first}");
        } else {
            same("each operand", other, first)?;
        }
    }
    if signature != Signature::Test {
        return site.gives(first);
    }
    let predicate = site.attr("predicate").text().unwrap_or_default();
    ensure!(has_predicate(op, predicate), "`{predicate}` is no predicate of this comparison");
    if is_bool_like(ty) && same_container(first, ty) {
        return Ok(());
    }
    site.gives(&first.with_element(&boolean()))
}

fn infer(site: Site) -> Option<Type> {
    match signature(site.op()) {
        Signature::Integer | Signature::Float => Some(site.operands[0].clone()),
        Signature::Test => Some(site.operands[0].with_element(&boolean())),
        Signature::Select => Some(site.operands[1].clone()),
        Signature::Conversion => None,
    }
}

fn exists_in(site: Site, version: Version) -> bool {
    use Op::{CmpF, CmpI, Select};
    let (op, ty, first) = (site.op(), site.ty(), site.operands[0]);
    let oldest = version == Version::V15;
    site.attr("flags").text().is_none_or(|flags| has_flags(site, flags, version))
        && !(oldest && has_0d_vector(site))
        && !(oldest && matches!(op, CmpI | CmpF | Select) && ty.annotation().is_some())
        && (signature(op) != Signature::Conversion || same_container(first, ty))
}

/// Whether the two types are the same but for their elements.
fn same_container(a: &Type, b: &Type) -> bool {
    if !a.is_shaped() && !b.is_shaped() {
        return true;
    }
    a.kind() == b.kind() && a.shape() == b.shape() && a.annotation() == b.annotation()
}

fn has_predicate(op: Op, predicate: &str) -> bool {
    let relation = |rest: &str| matches!(rest, "lt" | "le" | "gt" | "ge");
    match op {
        Op::CmpI => {
            matches!(predicate, "eq" | "ne")
                || predicate.strip_prefix(['s', 'u']).is_some_and(relation)
        }
        Op::CmpF => {
            matches!(predicate, "false" | "true" | "ord" | "uno" | "oeq" | "one" | "ueq" | "une")
                || predicate.strip_prefix(['o', 'u']).is_some_and(relation)
        }
        _ => true,
    }
}

fn check_conversion(op: Op, from: &Type, to: &Type) -> Checked {
    let on_memrefs = matches!(op, Op::IndexCast | Op::IndexCastUI | Op::ScalarBitcast);
    let alike = from.is_shaped() == to.is_shaped()
        && (from.is_vector(), from.is_memref()) == (to.is_vector(), to.is_memref())
        && (on_memrefs || !from.is_memref());
    let integer = |ty: &Type| is_int_like(ty) && !is_index(ty.element());
    let number = |ty: &Type| integer(ty) || is_float_like(ty);
    let both = |is: &dyn Fn(&Type) -> bool| is(from) && is(to);
    let converts = match op {
        Op::ExtF => both(&is_float_like) && width(from) < width(to),
        Op::TruncF => both(&is_float_like) && width(from) > width(to),
        Op::ExtSI | Op::ExtUI => both(&integer) && width(from) < width(to),
        Op::TruncI => both(&integer) && width(from) > width(to),
        Op::SIToFP | Op::UIToFP => integer(from) && is_float_like(to),
        Op::FPToSI | Op::FPToUI => is_float_like(from) && integer(to),
        Op::ScalarBitcast => both(&number) && width(from) == width(to),
        _ => both(&is_int_like) && integer(from) != integer(to),
    };
    ensure!(alike && converts, "cannot convert {from} to {to}");
    compatible(from, to)
}

/// Whether the op takes each of these flags in this version.
fn has_flags(site: Site, flags: &str, version: Version) -> bool {
    use Op::*;
    let op = site.op();
    let since = |word: &str| match (word.split('<').next().unwrap_or(word), op) {
        ("overflow", AddI | SubI | MulI | ShlI) => Some(Version::V19),
        ("overflow", TruncI) | ("exact", DivSI | DivUI | ShrSI | ShrUI) => Some(Version::V22),
        ("fastmath", VectorFma | FPToSI | FPToUI | ScalarBitcast) => None,
        ("fastmath", _) => is_float_like(site.operands[0]).then_some(Version::V19),
        ("to_nearest_even" | "downward" | "upward" | "toward_zero" | "to_nearest_away", _) => {
            Some(if op == TruncF { Version::V19 } else { Version::V24 })
        }
        _ => Some(Version::V24),
    };
    // A space may also follow a comma between angle brackets.
    let mut words =
        flags.split(' ').filter(|word| word.contains('<') || !word.ends_with([',', '>']));
    words.all(|word| since(word).is_some_and(|since| since <= version))
}
