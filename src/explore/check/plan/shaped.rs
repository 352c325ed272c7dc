//! Plans for the ops on tensors, and for views of memrefs.

use super::{Dice, Plan, Planned, Planner, elements, ints, kind_of, laid_out, one, unpermuted};
use crate::ir::{Attr, DYNAMIC, Ints, Op, Type};

impl Planner<'_> {
    pub(super) fn plan_shaped(&mut self, op: Op, ty: &Type) -> Option<Plan> {
        use Op::*;
        let (kind, shape, dice) = (kind_of(op), ty.shape(), &mut *self.dice);
        let shaped = |shape: &[i64]| Type::shaped(kind, shape, ty.element());
        let source = |ty: Type| ("source", one(ty));
        let (dest, scalar) = (("dest", one(ty.clone())), one(ty.element().clone()));
        let unknown = shape.iter().filter(|&&dim| dim == DYNAMIC);
        let sizes = ("sizes", Planned::Indices(unknown.map(|_| 2).collect()));
        let within = |dice: &mut Dice, shape: &[i64]| {
            ("indices", Planned::Indices(shape.iter().map(|&dim| dice.offset(1, dim)).collect()))
        };
        let gives_scalar = matches!(op, TensorDim | Dim | TensorRank | Rank | TensorExtract);
        (ty.kind() == kind || gives_scalar).then_some(())?;
        Some(match op {
            TensorDim | Dim | TensorRank | Rank => {
                let element = dice.element();
                let whole = dice.shaped(kind, &element);
                let index = Planned::Indices([dice.below(whole.rank()) as i64][..].into());
                vec![source(whole), ("index", index)]
            }
            TensorExtract => {
                let whole = dice.shaped(kind, ty.element());
                vec![within(dice, whole.shape()), source(whole)]
            }
            TensorInsert => vec![("value", scalar), dest, within(dice, shape)],
            Empty | Alloc | Alloca | TensorSplat => vec![("value", scalar), sizes],
            TensorFromElements => vec![("elements", elements(ty)?)],
            Fill => vec![("value", scalar), dest],
            LinalgCopy => vec![source(ty.clone()), dest],
            TensorCast | Cast => {
                let other = |&dim: &i64| match dim {
                    _ if !dice.flip() => dim,
                    DYNAMIC => dice.between(1, dice.size.dim),
                    _ => DYNAMIC,
                };
                vec![source(shaped(&shape.iter().map(other).collect::<Ints>()))]
            }
            LinalgTranspose | MemRefTranspose => {
                let order = dice.permutation(shape.len());
                vec![source(shaped(&unpermuted(shape, &order))), dest, ("permutation", ints(order))]
            }
            LinalgBroadcast => {
                let (added, kept): (Vec<_>, Vec<_>) = (0..).zip(shape).partition(|_| dice.flip());
                let kept: Ints = kept.into_iter().map(|(_, &dim)| dim).collect();
                let added = added.into_iter().map(|(at, _)| at).collect();
                vec![source(shaped(&kept)), dest, ("dims", ints(added))]
            }
            TensorCollapse | Collapse => {
                let (mut finer, mut groups) = (Ints::new(), Vec::new());
                for &dim in shape {
                    let (start, parts) = (finer.len() as i64, 1 + dice.below(2));
                    finer.extend(match dim {
                        DYNAMIC => dice.dims(kind, parts),
                        _ => dice.factors(dim, parts),
                    });
                    if dim == DYNAMIC {
                        finer[start as usize + dice.below(parts)] = DYNAMIC;
                    }
                    groups.push(Attr::Ints((start..finer.len() as i64).collect()));
                }
                finer.extend(shape.is_empty().then_some(1));
                vec![source(shaped(&finer)), ("groups", Planned::Attr(Attr::List(groups.into())))]
            }
            TensorExpand | Expand => {
                let dims: Ints = (0..shape.len() as i64).collect();
                let groups: Vec<&[i64]> = dims.chunk_by(|_, _| dice.flip()).collect();
                let merged = |group: &&[i64]| {
                    let sizes: Ints = group.iter().map(|&dim| shape[dim as usize]).collect();
                    if sizes.contains(&DYNAMIC) { DYNAMIC } else { sizes.iter().product() }
                };
                let coarser = shaped(&groups.iter().map(merged).collect::<Ints>());
                let groups = groups.iter().map(|&group| Attr::Ints(group.into())).collect();
                let groups = ("groups", Planned::Attr(Attr::List(groups)));
                vec![source(coarser), groups, ("sizes", Planned::Mixed(shape.into()))]
            }
            ExtractSlice | Subview => {
                let mut sizes = Ints::from_slice(shape);
                while sizes.len() < dice.size.rank && dice.flip() {
                    sizes.insert(dice.below(sizes.len() + 1), 1);
                }
                let whole: Ints = sizes.iter().map(|&size| dice.around(kind, size)).collect();
                let mut plan = window(dice, &sizes, &whole);
                plan.push(source(laid_out(dice, shaped(&whole))));
                plan
            }
            InsertSlice => {
                let size = |&dim: &i64| match dim {
                    DYNAMIC => dice.dim(kind),
                    _ => dice.between(1, dim),
                };
                let sizes: Ints = shape.iter().map(size).collect();
                let kept: Ints = sizes.iter().copied().filter(|&n| n != 1 || dice.flip()).collect();
                [window(dice, &sizes, shape), vec![("value", one(shaped(&kept))), dest]].concat()
            }
            Pad => {
                let (mut inner, mut low, mut high) = (Ints::new(), Ints::new(), Ints::new());
                for &dim in shape {
                    let room = if dim == DYNAMIC { 2 } else { dim - 1 };
                    let before = dice.between(0, room);
                    let after = dice.between(0, room - before);
                    inner.push(if dim == DYNAMIC { dim } else { dim - before - after });
                    low.push(before);
                    high.push(after);
                }
                let nofold = if dice.corner() { Attr::Int(1) } else { Attr::None };
                let mut plan = vec![source(shaped(&inner)), ("value", scalar)];
                plan.extend([("low", Planned::Mixed(low)), ("high", Planned::Mixed(high))]);
                plan.push(("nofold", Planned::Attr(nofold)));
                plan
            }
            Concat => {
                let along = dice.below(shape.len());
                let (mut left, mut parts) = (*shape.get(along)?, Vec::new());
                while left != 0 && parts.len() < 3 {
                    let size = if left == DYNAMIC { dice.dim(kind) } else { dice.between(1, left) };
                    parts.push(shaped(&[&shape[..along], &[size], &shape[along + 1..]].concat()));
                    left =
                        if left == DYNAMIC { left * i64::from(dice.flip()) } else { left - size };
                }
                let dim = Planned::Attr(Attr::Int(along as i64));
                vec![("inputs", Planned::Values(parts)), ("dim", dim)]
            }
            Pack => {
                let count = dice.between(1, shape.len() as i64 / 2) as usize;
                let (outer, tiles) = shape.split_at(shape.len().checked_sub(count)?);
                let (order, dims) =
                    (dice.permutation(outer.len()), dice.distinct(count, outer.len()));
                let (mut plain, is_padded) = (unpermuted(outer, &order), dice.flip());
                for (&dim, &tile) in dims.iter().zip(tiles) {
                    let size = &mut plain[dim as usize];
                    *size = match *size == DYNAMIC || tile == DYNAMIC {
                        true => DYNAMIC,
                        false => {
                            *size * tile - if is_padded { dice.between(0, tile - 1) } else { 0 }
                        }
                    };
                }
                let mut plan = tiling(shaped(&plain), ty, order, dims, tiles);
                plan.extend(
                    is_padded.then_some(("padding", Planned::Optional(ty.element().clone()))),
                );
                plan
            }
            Unpack => {
                let count = dice.between(1, shape.len() as i64) as usize;
                let (order, dims) =
                    (dice.permutation(shape.len()), dice.distinct(count, shape.len()));
                let (mut outer, tiles) = (Ints::from_slice(shape), dice.dims(kind, count));
                for (&dim, &tile) in dims.iter().zip(&tiles) {
                    let size = &mut outer[dim as usize];
                    let is_unknown = *size == DYNAMIC || tile == DYNAMIC;
                    *size = if is_unknown { DYNAMIC } else { (*size + tile - 1) / tile };
                }
                let outer = order.iter().map(|&dim| outer[dim as usize]);
                let packed = shaped(&outer.chain(tiles.clone()).collect::<Ints>());
                tiling(packed, ty, order, dims, &tiles)
            }
            _ => return None,
        })
    }
}

fn tiling(source: Type, dest: &Type, order: Ints, dims: Ints, tiles: &[i64]) -> Plan {
    vec![
        ("source", one(source)),
        ("dest", one(dest.clone())),
        ("outer_permutation", ints(order)),
        ("dims", ints(dims)),
        ("tiles", Planned::Mixed(tiles.into())),
    ]
}

fn window(dice: &mut Dice, sizes: &[i64], whole: &[i64]) -> Plan {
    let (mut offsets, mut strides) = (Ints::new(), Ints::new());
    for (&size, &dim) in sizes.iter().zip(whole) {
        let has_room = size == DYNAMIC || dim == DYNAMIC || 2 * size - 1 <= dim;
        let skips = has_room && (size != 1 && dice.flip() || dice.corner());
        offsets.push(dice.offset(if skips && size > 0 { 2 * size - 1 } else { size }, dim));
        strides.push(1 + i64::from(skips));
    }
    let lists = [("offsets", offsets), ("sizes", sizes.into()), ("strides", strides)];
    lists.map(|(name, list)| (name, Planned::Mixed(list))).into()
}
