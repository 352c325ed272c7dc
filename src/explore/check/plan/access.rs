//! Plans for loads, stores and transfers.

use super::{Plan, Planned, Planner, ints, laid_out, mask, one, unpermuted};
use crate::ir::{AffineMap, Attr, Effect, Ints, Kind, Op, Type, typing};

/// What an access moves, and from or to where.
#[derive(Clone)]
pub(super) struct Access {
    pub base: Type,
    moved: Type,
    picks: Ints,
    indices: Ints,
}

impl Planner<'_> {
    pub(super) fn plan_access(&mut self, op: Op, ty: &Type) -> Option<Plan> {
        let Access { base, moved, picks, indices } = self.access(op, ty)?;
        let mut plan = vec![
            ("indices", Planned::Indices(indices)),
            ("padding", one(base.element().clone())),
            ("value", one(moved.clone())),
        ];
        if matches!(op, Op::TransferRead | Op::TransferWrite) {
            let map = AffineMap::projection(base.rank(), &picks);
            let mask = Planned::Optional(typing::transfer_mask_type(&moved, &map)?);
            let in_bounds = picks.iter().map(|&pick| i64::from(pick < 0 || self.dice.flip()));
            plan.extend([("mask", mask.clone()), ("in_bounds", ints(in_bounds.collect()))]);
            plan.extend([("region_mask", mask), ("map", Planned::Attr(Attr::Map(map.into())))]);
        } else {
            plan.extend([("mask", one(mask(moved.shape()))), ("passthru", one(moved.clone()))]);
            plan.push(("offsets", one(moved.with_element(&Type::index()))));
        }
        plan.push(("base", one(base)));
        Some(plan)
    }

    pub(super) fn access(&mut self, op: Op, ty: &Type) -> Option<Access> {
        let (dice, writes) = (&mut *self.dice, op.effect() == Effect::Writes);
        let (is_transfer, is_scalar) = (
            matches!(op, Op::TransferRead | Op::TransferWrite),
            matches!(op, Op::Load | Op::Store),
        );
        (writes || if is_scalar { !ty.is_shaped() } else { ty.is_vector() }).then_some(())?;
        let suits = |last: &Access| {
            last.moved.is_shaped() != is_scalar
                && match writes {
                    true => last.base == *ty || last.base.is_memref() && !ty.is_shaped(),
                    false => last.moved == *ty,
                }
        };
        let last = self.last_access.clone();
        if let Some(mut like) = last.clone().filter(|last| suits(last) && dice.below(4) < 3) {
            if let Some(index) = like.indices.last_mut().filter(|_| dice.flip()) {
                *index = dice.between(0, *index + like.moved.shape().last().map_or(1, |n| n.abs()));
            }
            if dice.flip() && is_transfer {
                let order = dice.permutation(like.picks.len());
                like.picks = unpermuted(&like.picks, &order);
                like.moved = like.moved.with_shape(&unpermuted(like.moved.shape(), &order));
            }
            return Some(like);
        }
        let element = match &last {
            _ if ty.kind() != Kind::State => ty.element().clone(),
            Some(last) => last.base.element().clone(),
            None => dice.element(),
        };
        let moved = match (writes, is_scalar) {
            (false, _) => ty.clone(),
            (true, true) => element.clone(),
            (true, false) => dice.shaped(Kind::Vector, &element),
        };
        let given = match last.filter(|last| last.base.is_memref() && dice.flip()) {
            _ if writes && ty.is_tensor() => Some(ty.clone()),
            last => last.map(|last| last.base),
        };
        let rank = given.as_ref().map_or_else(|| dice.rank(moved.rank()), Type::rank);
        let mut picks: Ints = (rank.checked_sub(moved.rank())? as i64..rank as i64).collect();
        if is_transfer && dice.flip() {
            picks = dice.distinct(moved.rank(), rank);
            picks.iter_mut().filter(|_| !writes && dice.corner()).for_each(|pick| *pick = -1);
        }
        let extent = |dim: i64| {
            picks.iter().position(|&pick| pick == dim).map_or(1, |at| moved.shape()[at].abs())
        };
        let base = given.unwrap_or_else(|| {
            let kind =
                if is_transfer && !writes && dice.flip() { Kind::Tensor } else { Kind::MemRef };
            let mut size = |dim| {
                let least = if dice.corner() { 1 } else { extent(dim) };
                dice.around(kind, least)
            };
            let shape: Ints = (0..rank as i64).map(&mut size).collect();
            laid_out(dice, Type::shaped(kind, &shape, &element))
        });
        let index = |(dim, &size)| dice.offset(extent(dim), size) + i64::from(dice.corner());
        let indices = (0..).zip(base.shape()).map(index).collect();
        self.last_access = Some(Access { base, moved, picks, indices });
        self.last_access.clone()
    }
}
