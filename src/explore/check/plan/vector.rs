//! Plans for the vector ops that work on registers.

use super::{Dice, Plan, Planned, Planner, elements, ints, mask, one, text, unpermuted};
use crate::ir::{AffineMap, Attr, Ints, Kind, Op, Type};

impl Planner<'_> {
    pub(super) fn plan_vector(&mut self, op: Op, ty: &Type) -> Option<Plan> {
        let (dice, shape) = (&mut *self.dice, ty.shape());
        let vector = |shape: &[i64]| Type::vector(shape, ty.element());
        let with_last = |last: i64| vector(&[&shape[..shape.len().max(1) - 1], &[last]].concat());
        let source = |ty: Type| ("source", one(ty));
        let gives_scalar = matches!(
            op,
            Op::Extract | Op::ToElements | Op::Reduction | Op::MultiReduction | Op::Contract
        );
        (ty.is_vector() || gives_scalar && !ty.is_shaped()).then_some(())?;
        Some(match op {
            Op::ConstantMask => {
                let bounds = at_least_1d(shape).iter().map(|dim| dice.between(0, dim.abs()));
                vec![("bounds", ints(bounds.collect()))]
            }
            Op::CreateMask => {
                let bounds = at_least_1d(shape).iter().map(|dim| dice.between(-1, dim.abs() + 1));
                vec![("bounds", Planned::Indices(bounds.collect()))]
            }
            Op::ShapeCast => {
                let rank = dice.rank(0);
                let mut dims = dice.factors(shape.iter().map(|dim| dim.abs()).product(), rank);
                for dim in dice.distinct(shape.iter().filter(|&&dim| dim < 0).count(), rank) {
                    dims[dim as usize] *= -1;
                }
                vec![source(vector(&dims))]
            }
            Op::Bitcast => {
                let (element, to) = (dice.any_element(), i64::from(ty.element_bits()?));
                let last = shape.last().unwrap_or(&1) * to / i64::from(element.element_bits()?);
                let from = if shape.is_empty() { ty.clone() } else { with_last(last) };
                vec![source(from.with_element(&element))]
            }
            Op::Broadcast if dice.flip() => vec![source(ty.element().clone())],
            Op::Broadcast => {
                let kept = &shape[dice.below(shape.len() + 1)..];
                let own = kept.iter().map(|&dim| if dim != 1 && dice.flip() { 1 } else { dim });
                vec![source(vector(&own.collect::<Ints>()))]
            }
            Op::Transpose => {
                let order = dice.permutation(shape.len());
                vec![source(vector(&unpermuted(shape, &order))), ("permutation", ints(order))]
            }
            Op::Extract => {
                let depth = dice.between(0, (dice.size.rank as i64 - shape.len() as i64).max(1));
                let outer = dice.dims(Kind::Vector, depth as usize);
                vec![source(vector(&[&outer, shape].concat())), position(dice, &outer)]
            }
            Op::Insert => {
                let (outer, inner) = shape.split_at(dice.below(shape.len() + 1));
                let value = if inner.is_empty() { ty.element().clone() } else { vector(inner) };
                vec![("value", one(value)), ("dest", one(ty.clone())), position(dice, outer)]
            }
            Op::ExtractStridedSlice => {
                let whole: Ints = shape.iter().map(|&dim| dice.around(Kind::Vector, dim)).collect();
                let offsets = shape.iter().zip(&whole).map(|(&part, &dim)| dice.offset(part, dim));
                let sizes = ints(shape.iter().map(|dim| dim.abs()).collect());
                vec![source(vector(&whole)), ("offsets", ints(offsets.collect())), ("sizes", sizes)]
            }
            Op::InsertStridedSlice => {
                let added = dice.below(shape.len());
                let size = |(at, &dim): (usize, &i64)| match dim {
                    _ if at < added => 1,
                    ..0 => dim,
                    _ => dice.between(1, dim),
                };
                let part: Ints = shape.iter().enumerate().map(size).collect();
                let offsets = part.iter().zip(shape).map(|(&part, &dim)| dice.offset(part, dim));
                let (value, offsets) = (vector(&part[added..]), ints(offsets.collect()));
                vec![("value", one(value)), ("dest", one(ty.clone())), ("offsets", offsets)]
            }
            Op::Shuffle => {
                let (&length, row) = shape.split_first()?;
                let is_0d = row.is_empty() && dice.corner();
                let rows = [(); 2].map(|()| dice.between(1, if is_0d { 1 } else { dice.size.dim }));
                let [lhs, rhs] = rows.map(|rows| match is_0d {
                    true => one(vector(&[])),
                    false => one(vector(&[&[rows], row].concat())),
                });
                let pick =
                    |_| if dice.corner() { -1 } else { dice.between(0, rows[0] + rows[1] - 1) };
                vec![("lhs", lhs), ("rhs", rhs), ("mask", ints((0..length).map(pick).collect()))]
            }
            Op::Interleave => {
                let is_0d = shape == [2] && dice.flip();
                let half = if is_0d { vector(&[]) } else { with_last(shape.last()? / 2) };
                vec![("lhs", one(half.clone())), ("rhs", one(half))]
            }
            Op::Deinterleave => vec![source(with_last(shape.last()? * 2))],
            Op::FromElements => vec![("elements", elements(ty)?)],
            Op::ToElements => vec![source(dice.shaped(Kind::Vector, ty.element()))],
            Op::Reduction => {
                let lanes = dice.dims(Kind::Vector, 1);
                let mut plan = vec![source(vector(&lanes)), ("acc", Planned::Optional(ty.clone()))];
                plan.push(("region_mask", Planned::Optional(mask(&lanes))));
                plan.push(("kind", text(dice.pick(&["add", "mul"])?)));
                plan
            }
            Op::MultiReduction => {
                let (mut whole, count) = (Ints::from_slice(shape), 1 + dice.below(2));
                let mut dims = dice.distinct(count, shape.len() + count);
                dims.sort_unstable();
                dims.iter().for_each(|&dim| whole.insert(dim as usize, dice.dim(Kind::Vector)));
                let mut plan = vec![source(vector(&whole)), ("acc", one(ty.clone()))];
                plan.extend([
                    ("dims", ints(dims)),
                    ("region_mask", Planned::Optional(mask(&whole))),
                ]);
                plan.push(("kind", text(dice.pick(&["add", "mul"])?)));
                plan
            }
            Op::Contract => contraction(dice, ty),
            Op::Mask => {
                let passthru = ("passthru", Planned::Optional(ty.clone()));
                vec![("mask", one(mask(shape))), ("value", one(ty.clone())), passthru]
            }
            _ => return None,
        })
    }
}

/// The iterators are the result's dims, each on one side or both, and then those that are summed.
fn contraction(dice: &mut Dice, ty: &Type) -> Plan {
    let summed = 1 + dice.below(2);
    let space = [ty.shape(), &dice.dims(Kind::Vector, summed)].concat();
    let mut sides = [Ints::new(), Ints::new()];
    for dim in 0..space.len() {
        let skipped = if dim < ty.rank() { dice.below(3) } else { 2 };
        for (_, picks) in sides.iter_mut().enumerate().filter(|&(side, _)| side != skipped) {
            picks.insert(dice.below(picks.len() + 1), dim as i64);
        }
    }
    let [lhs, rhs] = sides.each_ref().map(|picks| {
        let shape: Ints = picks.iter().map(|&dim| space[dim as usize]).collect();
        one(Type::vector(&shape, ty.element()))
    });
    let map = |picks: Ints| Attr::Map(AffineMap::projection(space.len(), &picks).into());
    let maps = sides.into_iter().chain([(0..ty.rank() as i64).collect()]).map(map).collect();
    vec![
        ("lhs", lhs),
        ("rhs", rhs),
        ("acc", one(ty.clone())),
        ("maps", Planned::Attr(Attr::List(maps))),
        ("reduces", ints((0..space.len()).map(|dim| i64::from(dim >= ty.rank())).collect())),
        ("kind", text(if dice.corner() { "mul" } else { "add" })),
        ("region_mask", Planned::Optional(mask(&space))),
    ]
}

fn position(dice: &mut Dice, dims: &[i64]) -> (&'static str, Planned) {
    let index = |&dim: &i64| if dice.corner() { -1 } else { dice.offset(1, dim) };
    ("position", Planned::Mixed(dims.iter().map(index).collect()))
}

fn at_least_1d(shape: &[i64]) -> &[i64] {
    if shape.is_empty() { &[1] } else { shape }
}
