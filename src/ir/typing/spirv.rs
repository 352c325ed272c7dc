//! Type rules of the SPIR-V ops that vector ops are lowered to.

use super::site::{Site, is_index, same, same_element};
use super::structure::check_constant;
use super::{Checked, Rules};
use crate::ir::{Op, Scalar, Type, Version};

pub(super) static RULES: Rules = Rules { check, infer, exists_in };

fn check(site: Site) -> Checked {
    let (op, ty, operands) = (site.op(), site.ty(), site.operands);
    if op == Op::ConversionCast {
        return check_conversion(operands[0], ty);
    }
    for ty in operands.iter().chain([&ty]) {
        ensure!(is_spirv_type(ty), "SPIR-V has no type {ty}");
    }
    match op {
        Op::SpirvConstant => return check_constant(site),
        Op::SpirvUndef => return Ok(()),
        Op::SpirvConstruct => {
            operands.iter().try_for_each(|part| same_element(part, ty))?;
            let fits =
                ty.is_vector() && operands.iter().map(|ty| lanes(ty)).sum::<i64>() == lanes(ty);
            ensure!(fits, "the parts do not fill {ty}");
            return Ok(());
        }
        Op::SpirvBitcast => {
            let bits =
                |ty: &Type| ty.element_bits().filter(|&n| n > 1).map(|n| n as i64 * lanes(ty));
            let fits = operands[0] != ty && bits(ty).is_some() && bits(operands[0]) == bits(ty);
            ensure!(fits, "{} and {ty} must be different numbers of one width", operands[0]);
            return Ok(());
        }
        Op::SpirvExtract | Op::SpirvExtractDynamic => check_lane(site, operands[0])?,
        Op::SpirvInsert | Op::SpirvInsertDynamic => {
            check_lane(site, operands[1])?;
            same("the value", operands[0], operands[1].element())?;
        }
        Op::SpirvShuffle => {
            ensure!(operands.iter().all(|ty| ty.is_vector()), "works on vectors");
            same_element(operands[0], operands[1])?;
            let end = lanes(operands[0]) + lanes(operands[1]);
            let inside = site.ints("mask").iter().all(|pick| (-1..end).contains(pick));
            ensure!(inside, "a mask entry is outside the operands' {end} lanes");
        }
        _ => check_arithmetic(site)?,
    }
    site.gives(&infer(site).ok_or("has no result type")?)
}

fn infer(site: Site) -> Option<Type> {
    let first = *site.operands.first()?;
    match site.op() {
        Op::SpirvConstruct | Op::SpirvBitcast | Op::ConversionCast => None,
        Op::SpirvExtract | Op::SpirvExtractDynamic | Op::SpirvDot => Some(first.element().clone()),
        Op::SpirvInsert | Op::SpirvInsertDynamic => Some(site.operands[1].clone()),
        Op::SpirvShuffle => Some(Type::vector(&[site.ints("mask").len() as i64], first.element())),
        _ => Some(first.clone()),
    }
}

/// `bf16` came with MLIR 22, and not for arithmetic.
fn exists_in(site: Site, version: Version) -> bool {
    let computes = site.op().field("rhs").is_some() && site.op() != Op::SpirvShuffle;
    let mut types = site.operands.iter().copied().chain([site.ty()]);
    site.op() == Op::ConversionCast
        || (version >= Version::V22 && !computes)
        || types.all(|ty| ty.element_scalar() != Some(Scalar::BF16))
}

fn is_spirv_type(ty: &Type) -> bool {
    matches!(ty.element_bits(), Some(1 | 8 | 16 | 32 | 64))
        && (!ty.is_shaped() || ty.is_vector() && matches!(ty.shape(), [2 | 3 | 4 | 8 | 16]))
}

fn lanes(ty: &Type) -> i64 {
    ty.shape().first().copied().unwrap_or(1)
}

fn check_lane(site: Site, vector: &Type) -> Checked {
    ensure!(vector.is_vector(), "works on a vector, not on {vector}");
    let valid = match site.maybe("lane") {
        Some(lane) => !lane.is_shaped() && matches!(lane.element_scalar(), Some(Scalar::Int(8..))),
        None => site.attr("lane").int().is_some_and(|lane| (0..lanes(vector)).contains(&lane)),
    };
    ensure!(valid, "needs an integer that is a lane of {vector}");
    Ok(())
}

fn check_arithmetic(site: Site) -> Checked {
    use Op::*;
    let first = site.operands[0];
    let suits = match site.op() {
        SpirvGlFma | SpirvClFma | SpirvDot | SpirvFAdd | SpirvFMul | SpirvGlFMin | SpirvGlFMax
        | SpirvClFMin | SpirvClFMax => first.element_scalar().is_some_and(Scalar::is_float),
        _ => matches!(first.element_scalar(), Some(Scalar::Int(8..))),
    };
    ensure!(suits && (site.op() != SpirvDot || first.is_vector()), "does not work on {first}");
    site.operands.iter().try_for_each(|other| same("each operand", other, first))
}

fn check_conversion(from: &Type, to: &Type) -> Checked {
    let single = |ty: &Type| !ty.is_shaped() || ty.is_vector() && ty.count() == Some(1);
    let shapes = single(from) && single(to)
        || from.is_vector() && to.is_vector() && from.shape() == to.shape();
    let narrows =
        |a: &Type, b: &Type| is_index(a.element()) && b.element_scalar() == Some(Scalar::Int(32));
    let elements = from.element() == to.element() || narrows(from, to) || narrows(to, from);
    ensure!(shapes && elements, "{from} and {to} are not one type in SPIR-V");
    Ok(())
}
