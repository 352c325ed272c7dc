//! Type rules of the tensor ops, other than slices, expansions and collapses.

use super::shape::{add, agree, compatible, forgets, pairwise, same_product, without};
use super::site::{Site, expect, is_float_like, is_index, is_int_like, same, same_element, width};
use super::{Checked, Rules};
use crate::ir::{DYNAMIC, Ints, Kind, Op, Type, Version};

pub(super) static RULES: Rules = Rules { check, infer, exists_in };

fn check(site: Site) -> Checked {
    let (op, ty) = (site.op(), site.ty());
    match op {
        Op::TensorDim | Op::TensorRank => check_query(site, any_tensor(site.operands[0])?),
        Op::TensorCast => {
            same_element(any_tensor(site.operands[0])?, any_tensor(ty)?)?;
            compatible(site.operands[0], ty)
        }
        Op::TensorBitcast => {
            let source = any_tensor(site.operands[0])?;
            let numbers = !is_index(source.element()) && !is_index(ty.element());
            let fits = numbers && width(source) == width(any_tensor(ty)?);
            ensure!(fits, "the elements of {source} and {ty} must be numbers of one width");
            compatible(source, ty)
        }
        Op::TensorReshape => {
            let (source, shape) = (any_tensor(site.operands[0])?, site.operands[1]);
            same_element(source, any_tensor(ty)?)?;
            check_shape_operand(expect(Kind::Tensor, "the shape", shape)?, ty)?;
            let sized = |ty: &Type| !ty.is_unranked() && !ty.shape().contains(&DYNAMIC);
            let fits = !sized(source) || !sized(ty) || same_product(source.shape(), ty.shape());
            ensure!(fits, "{source} and {ty} must have the same number of elements");
            Ok(())
        }
        Op::TensorExtract | Op::TensorInsert => {
            let whole = any_tensor(indexed(site))?;
            // MLIR 15 takes any number of indices into an unranked tensor.
            if !whole.is_unranked() {
                site.indexes(whole)?;
            }
            if op == Op::TensorExtract {
                return site.gives(whole.element());
            }
            same("the value", site.operands[0], whole.element())?;
            site.gives(whole)
        }
        _ => check_ranked(site, expect(Kind::Tensor, "the result", ty)?),
    }
}

/// The ops whose result is a ranked tensor.
fn check_ranked(site: Site, ty: &Type) -> Checked {
    let index = Type::index();
    let check_body = || site.check_body(vec![&index; ty.rank()], ty.element());
    match site.op() {
        Op::Empty => site.sizes_result(),
        Op::Generate => site.sizes_result().and_then(|()| check_body()),
        Op::TensorSplat => {
            same("the value", site.operands[0], ty.element())?;
            site.sizes_result()
        }
        Op::TensorFromElements => {
            let count = site.operands.len();
            ensure!(ty.count() == Some(count as i64), "{ty} does not have {count} elements");
            site.operands.iter().try_for_each(|value| same("each element", value, ty.element()))
        }
        Op::Pad => {
            check_result(site, &padded(site)?, |expected, stated| forgets(stated, expected))?;
            ensure!(matches!(site.attr("nofold").int(), None | Some(1)), "`nofold` is malformed");
            let Some(value) = site.maybe("value") else { return check_body() };
            let plain = site.attr("body").body().is_none() && site.group("captures").is_empty();
            ensure!(plain, "cannot have both a padding value and a region");
            same("the padding", value, ty.element())
        }
        Op::Concat => check_result(site, &joined(site)?, agree),
        _ => {
            let [full, reduced] = gathered(site)?;
            check_result(site, if ty.rank() == full.len() { &full } else { &reduced }, |a, b| {
                a == b
            })
        }
    }
}

/// Requires the element of the first operand, and dims that are related to the expected ones.
fn check_result(site: Site, expected: &[i64], related: fn(i64, i64) -> bool) -> Checked {
    let (source, ty) = (site.operands[0], site.ty());
    if ty.element() == source.element() && pairwise(expected, ty.shape(), related) {
        return Ok(());
    }
    site.gives(&source.with_shape(expected))
}

fn infer(site: Site) -> Option<Type> {
    let shape = match site.op() {
        Op::TensorDim | Op::TensorRank => return Some(Type::index()),
        Op::TensorExtract => return Some(indexed(site).element().clone()),
        Op::TensorInsert => return Some(indexed(site).clone()),
        Op::Pad => padded(site),
        Op::Concat => joined(site),
        Op::TensorGather => gathered(site).map(|[full, _]| full),
        _ => return None,
    };
    shape.ok().map(|shape| site.operands[0].with_shape(&shape))
}

fn exists_in(site: Site, version: Version) -> bool {
    let ty = site.ty();
    match site.op() {
        Op::TensorExtract | Op::TensorInsert => !indexed(site).is_unranked(),
        Op::TensorBitcast => width(ty).is_some(),
        Op::Empty => version > Version::V15 || ty.annotation().is_none(),
        Op::TensorSplat => {
            (version > Version::V15 || site.operands.len() == 1)
                && (version >= Version::V22 || is_int_like(ty) || is_float_like(ty))
        }
        Op::TensorGather => site.operands[0].annotation() == ty.annotation(),
        _ => true,
    }
}

fn any_tensor(ty: &Type) -> Checked<&Type> {
    ensure!(ty.is_tensor(), "expected a tensor, not {ty}");
    Ok(ty)
}

fn indexed(site: Site<'_>) -> &Type {
    site.operands[usize::from(site.op() == Op::TensorInsert)]
}

/// Checks a `dim` or a `rank`, of a tensor or a memref.
pub(super) fn check_query(site: Site, source: &Type) -> Checked {
    let has_dims = source.is_unranked() || source.rank() > 0;
    ensure!(has_dims || site.operands.len() == 1, "{source} has no dims");
    site.gives(&Type::index())
}

/// Checks the operand that holds the sizes of a `reshape`, of a tensor or a memref.
pub(super) fn check_shape_operand(shape: &Type, result: &Type) -> Checked {
    ensure!(shape.rank() == 1 && is_int_like(shape), "{shape} is not a list of integers");
    let fits = result.is_unranked() || shape.shape() == [result.rank() as i64];
    ensure!(fits, "{shape} must hold one size for each dim of {result}");
    Ok(())
}

fn padded(site: Site) -> Checked<Ints> {
    let source = expect(Kind::Tensor, "the source", site.operands[0])?;
    let (low, high) = (site.per_dim("low", source.rank())?, site.per_dim("high", source.rank())?);
    let size = |dim: usize| add(source.shape()[dim], add(low[dim], high[dim]));
    let shape: Ints = (0..source.rank()).map(size).collect();
    ensure!(shape.iter().all(|&dim| dim >= 0 || dim == DYNAMIC), "a padded size is negative");
    Ok(shape)
}

fn joined(site: Site) -> Checked<Ints> {
    let (first, rest) = site.operands.split_first().ok_or("needs an operand")?;
    let mut shape = Ints::from_slice(expect(Kind::Tensor, "each operand", first)?.shape());
    let along = (site.attr("dim").int())
        .and_then(|dim| usize::try_from(dim).ok())
        .filter(|&dim| dim < shape.len())
        .ok_or_else(|| format!("`dim` must be a dim of {first}"))?;
    for input in rest {
        same_element(first, expect(Kind::Tensor, "each operand", input)?)?;
        ensure!(input.rank() == shape.len(), "{first} and {input} must have the same rank");
        for (dim, (known, &size)) in shape.iter_mut().zip(input.shape()).enumerate() {
            ensure!(dim == along || agree(*known, size), "the operands differ in dim {dim}");
            *known = if dim == along { add(*known, size) } else { size.max(*known) };
        }
    }
    Ok(shape)
}

/// The dims of a gather's result: with size 1 for each gathered dim, and without those.
fn gathered(site: Site) -> Checked<[Ints; 2]> {
    let source = expect(Kind::Tensor, "the source", site.operands[0])?;
    let (indices, dims) = (expect(Kind::Tensor, "`indices`", site.operands[1])?, site.ints("dims"));
    let rest = without(source.shape(), dims)?;
    ensure!(!dims.is_empty() && dims.is_sorted(), "the gathered dims must be some, in order");
    let batch = (indices.shape().strip_suffix(&[dims.len() as i64]))
        .filter(|_| is_int_like(indices))
        .ok_or_else(|| format!("{indices} must end in one integer for each gathered dim"))?;
    let mut units = Ints::from_slice(source.shape());
    dims.iter().for_each(|&dim| units[dim as usize] = 1);
    Ok([units, rest].map(|inner| batch.iter().copied().chain(inner).collect()))
}
