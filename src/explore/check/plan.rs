//! Proposes the operand types and attributes with which an op could give a result type.
//!
//! A proposal is only a guess: the type rules have the last word. Ops that have no plan here, such
//! as contractions, get their instances from generated programs and examples.

use super::dice::Dice;
use crate::ir::{
    AffineMap, Attr, DYNAMIC, Effect, Family, Ints, Kind, MemLayout, Op, Scalar, Type, typing,
};

/// What to put into a field.
#[derive(Clone)]
pub(super) enum Planned {
    /// Operands of these types.
    Values(Vec<Type>),
    /// An operand that may be left out.
    Optional(Type),
    /// Operands of type `index`, best with these values.
    Indices(Ints),
    /// A mixed list, any entry of which may become an operand.
    Mixed(Ints),
    Attr(Attr),
}

/// Fields by name; the others are absent.
pub(super) type Plan = Vec<(&'static str, Planned)>;

pub(super) struct Planner<'a> {
    pub dice: &'a mut Dice,
    /// Most rules on two accesses need them to be alike, so the next tends to copy this one.
    last_access: Option<Access>,
}

#[derive(Clone)]
struct Access {
    base: Type,
    moved: Type,
    picks: Ints,
    indices: Ints,
}

impl<'a> Planner<'a> {
    pub fn new(dice: &'a mut Dice) -> Self {
        Planner { dice, last_access: None }
    }

    /// A type that the op may give; for one with several results, that of one of them.
    pub fn result_type(&mut self, op: Op) -> Type {
        use Op::*;
        let element = match op {
            ConstantMask | CreateMask | CmpI | CmpF => Type::scalar(Scalar::Int(1)),
            Step => Type::index(),
            TensorDim | Dim | TensorRank | Rank | VScale => return Type::index(),
            _ if op.family() == Family::Elementwise => self.dice.any_element(),
            _ => self.dice.element(),
        };
        let kind = match op {
            Load | TensorExtract | ToElements | Reduction => return element,
            Extract if self.dice.flip() => return element,
            TransferWrite if self.dice.flip() => Kind::Tensor,
            _ if op.effect() == Effect::Writes => return Type::state(),
            _ if op.family() == Family::Elementwise && self.dice.corner() => Kind::Tensor,
            _ => kind_of(op),
        };
        self.dice.shaped(kind, &element)
    }

    pub fn plan(&mut self, op: Op, ty: &Type) -> Option<Plan> {
        match op {
            Op::Constant | Op::SpirvConstant => Some(vec![("bits", ints(self.bits(ty)?))]),
            Op::Poison | Op::Step | Op::VScale => Some(Vec::new()),
            Op::Copy | Op::Dealloc => {
                let base = self.access(Op::Store, ty)?.base;
                Some(vec![("source", one(base.clone())), ("base", one(base))])
            }
            _ if op.family() == Family::Access => self.plan_access(op, ty),
            _ if op.family() == Family::Elementwise => self.plan_elementwise(op, ty),
            _ if kind_of(op) == Kind::Vector => self.plan_vector(op, ty),
            _ => self.plan_shaped(op, ty),
        }
    }

    /// A splat, or elements that differ.
    fn bits(&mut self, ty: &Type) -> Option<Ints> {
        let scalar = ty.element_scalar()?;
        let count = ty.count().filter(|&count| count > 1 && self.dice.flip()).unwrap_or(1);
        let first = self.dice.pick(&[1, 0, -1, 0x0102_0304])?;
        Some((0..count).map(|at| scalar.truncate(first + at)).collect())
    }

    fn plan_elementwise(&mut self, op: Op, ty: &Type) -> Option<Plan> {
        use Op::*;
        let operand = match op {
            CmpI | CmpF | ExtF | ExtSI | ExtUI | TruncF | TruncI | SIToFP | UIToFP | FPToSI
            | FPToUI | IndexCast | IndexCastUI | ScalarBitcast => {
                ty.with_element(&self.dice.any_element())
            }
            _ => ty.clone(),
        };
        let mut plan =
            Plan::from(["source", "lhs", "rhs", "acc"].map(|f| (f, one(operand.clone()))));
        let predicates: &[&str] = match op {
            CmpI => &["eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"],
            CmpF => &["oeq", "ult"],
            _ => &[],
        };
        plan.extend(self.dice.pick(predicates).map(|word| ("predicate", text(word))));
        if op == Select {
            let flag = Type::scalar(Scalar::Int(1));
            let condition = if self.dice.flip() { flag } else { ty.with_element(&flag) };
            plan.push(("condition", one(condition)));
        }
        Some(plan)
    }

    fn plan_vector(&mut self, op: Op, ty: &Type) -> Option<Plan> {
        let (dice, shape) = (&mut *self.dice, ty.shape());
        let vector = |shape: &[i64]| Type::vector(shape, ty.element());
        let with_last = |last: i64| vector(&[&shape[..shape.len().max(1) - 1], &[last]].concat());
        let source = |ty: Type| ("source", one(ty));
        let gives_scalar = matches!(op, Op::Extract | Op::ToElements | Op::Reduction);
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
            _ => return None,
        })
    }

    /// An op on tensors or on memrefs.
    fn plan_shaped(&mut self, op: Op, ty: &Type) -> Option<Plan> {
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
            _ => return None,
        })
    }

    fn plan_access(&mut self, op: Op, ty: &Type) -> Option<Plan> {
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

    fn access(&mut self, op: Op, ty: &Type) -> Option<Access> {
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

/// The sort of shaped type that an op's dialect works on.
fn kind_of(op: Op) -> Kind {
    match op.name().split('.').next() {
        Some("tensor" | "linalg") => Kind::Tensor,
        Some("memref") => Kind::MemRef,
        _ => Kind::Vector,
    }
}

/// The type, or as a corner a memref with gaps between its rows and an unknown offset.
pub(super) fn laid_out(dice: &mut Dice, ty: Type) -> Type {
    let Some((strides, _)) = typing::strides_and_offset(&ty).filter(|_| dice.corner()) else {
        return ty;
    };
    let mut spread = |stride: i64| match dice.below(3) {
        0 => stride,
        1 => stride.checked_mul(2).unwrap_or(DYNAMIC),
        _ => DYNAMIC,
    };
    let strides = strides.into_iter().map(&mut spread).collect();
    ty.with_layout(MemLayout::Strided { strides, offset: spread(3) })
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

fn position(dice: &mut Dice, dims: &[i64]) -> (&'static str, Planned) {
    let index = |&dim: &i64| if dice.corner() { -1 } else { dice.offset(1, dim) };
    ("position", Planned::Mixed(dims.iter().map(index).collect()))
}

/// The list that `order` permutes into `list`.
fn unpermuted(list: &[i64], order: &[i64]) -> Ints {
    let mut before = Ints::from_slice(list);
    order.iter().zip(list).for_each(|(&from, &entry)| before[from as usize] = entry);
    before
}

fn at_least_1d(shape: &[i64]) -> &[i64] {
    if shape.is_empty() { &[1] } else { shape }
}

fn elements(ty: &Type) -> Option<Planned> {
    Some(Planned::Values(vec![ty.element().clone(); ty.count()? as usize]))
}

fn mask(shape: &[i64]) -> Type {
    Type::vector(shape, &Type::scalar(Scalar::Int(1)))
}

fn one(ty: Type) -> Planned {
    Planned::Values(vec![ty])
}

fn ints(values: Ints) -> Planned {
    Planned::Attr(Attr::Ints(values))
}

fn text(word: &str) -> Planned {
    Planned::Attr(Attr::Text(word.into()))
}
