//! Type rules of the scaffolding of terms, of constants and of `affine.apply`.

use super::layout::evaluate;
use super::site::{Site, is_value};
use super::{Checked, Rules};
use crate::ir::{DYNAMIC, Op, Type, Version};

pub(super) static RULES: Rules = Rules { check, infer, exists_in };

fn check(site: Site) -> Checked {
    match site.op() {
        Op::Constant => return check_constant(site),
        Op::Poison => {
            ensure!(is_value(site.ty()), "the result must be a single value");
            return Ok(());
        }
        Op::Input if site.operands.is_empty() => return Ok(()),
        Op::AffineApply => {
            let map = site.attr("map").map().ok_or("needs a map")?;
            let count = site.operands.len();
            let fits = map.dims.checked_add(map.symbols) == Some(count);
            ensure!(fits, "needs one operand for each dim and symbol of its map, not {count}");
            let [result] = &map.results[..] else { return Err("the map needs one result".into()) };
            evaluate(result, &vec![0; map.dims]).ok_or("the map uses a dim that it lacks")?;
        }
        _ => {}
    }
    site.gives(&infer(site).ok_or("the operand has no result of this number")?)
}

fn infer(site: Site) -> Option<Type> {
    match site.op() {
        Op::Barrier => Some(Type::state()),
        Op::AffineApply => Some(Type::index()),
        Op::Result => {
            let number = usize::try_from(site.attr("number").int()?).ok()?;
            site.operands[0].members().get(number).cloned()
        }
        _ => site.operands.first().copied().cloned(),
    }
}

fn exists_in(site: Site, version: Version) -> bool {
    !(version == Version::V15 && site.op() == Op::Constant && site.ty().is_memref())
}

pub(super) fn check_constant(site: Site) -> Checked {
    let (ty, bits) = (site.ty(), site.operator.attrs()[0].ints());
    let scalar = ty.element_scalar().ok_or_else(|| format!("{ty} holds no plain numbers"))?;
    let sized = !ty.is_unranked() && !ty.shape().contains(&DYNAMIC);
    ensure!(sized, "a constant needs a static shape, unlike {ty}");
    let count = bits.len();
    ensure!(count == 1 || ty.count() == Some(count as i64), "{ty} cannot hold {count} elements");
    ensure!(bits.iter().all(|&bits| scalar.truncate(bits) == bits), "a value exceeds {scalar}");
    Ok(())
}
