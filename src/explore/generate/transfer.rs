//! The family of masks, transfers, contractions and reductions.

use super::builder::{Builder, mask_type, permuted, projection};
use super::movement;
use crate::ir::{AffineMap, Attr, Draft, Id, Ints, Kind, Op, Scalar, Type, typing};

pub(super) fn program(b: &mut Builder) {
    let shape: Ints = (0..b.between(1..=3)).map(|_| b.between(3..=6)).collect();
    let ty = Type::tensor(&shape, &b.word());
    let first = b.input(ty);
    let mut places = vec![Place::new(b, &shape)];
    while b.wants_more() {
        if b.one_in(4) {
            places.push(Place::new(b, &shape));
        }
        let place = b.pick(&places[places.len().saturating_sub(3)..]);
        let tensor = b.recent(|ty| ty.kind() == Kind::Tensor).unwrap_or(first);
        match (b.below(8), b.recent(Type::is_vector)) {
            (0..=1, _) => place.write(b, tensor),
            (2, Some(vector)) => movement::step(b, vector),
            (3..=4, Some(vector)) => reduce(b, vector),
            _ => place.read(b, tensor),
        };
    }
}

/// Where a transfer takes place. Several transfers share one, so that they meet.
#[derive(Clone)]
pub(super) struct Place {
    /// The sizes of the base at run time.
    sizes: Ints,
    start: Ints,
    indices: Vec<Id>,
    /// The dim of the base that each dim of the vector walks along.
    picks: Ints,
    shape: Ints,
}

impl Place {
    /// It starts within `sizes` and may run past their end.
    pub fn new(b: &mut Builder, sizes: &[i64]) -> Place {
        let (start, extents) = b.window(sizes);
        let mut picks = b.permutation(sizes.len());
        if !b.one_in(3) {
            picks.sort_unstable();
        }
        picks.drain(..b.below(sizes.len().max(1)));
        let mut shape = permuted(&extents, &picks);
        shape.iter_mut().for_each(|extent| *extent += i64::from(b.one_in(6)));
        Place { sizes: sizes.into(), indices: b.indices(&start), start, picks, shape }
    }

    pub fn read(&self, b: &mut Builder, base: Id) -> Option<Id> {
        let mut place = self.clone();
        if b.one_in(6) {
            let dim = b.below(place.picks.len() + 1);
            place.picks.insert(dim, -1);
            place.shape.insert(dim, b.between(1..=3));
        }
        let ty = Type::vector(&place.shape, b.ty(base).element());
        let (padding, [mask, around]) = (b.value(ty.element()), place.masks(b, &ty));
        let read = Draft::new(Op::TransferRead).operand(base).operands(self.indices.clone());
        let read = place.finish(b, read.operand(padding).operands(mask), around);
        b.typed(read, ty)
    }

    pub fn write(&self, b: &mut Builder, base: Id) -> Option<Id> {
        let ty = Type::vector(&self.shape, b.ty(base).element());
        let (value, [mask, around]) = (b.value(&ty), self.masks(b, &ty));
        let write = Draft::new(Op::TransferWrite).operand(value).operand(base);
        let write = self.finish(b, write.operands(self.indices.clone()).operands(mask), around);
        b.add(write)
    }

    /// A mask operand, a mask around the op, or neither.
    fn masks(&self, b: &mut Builder, vector: &Type) -> [Option<Id>; 2] {
        let mut masks = [None; 2];
        let map = AffineMap::projection(self.sizes.len(), &self.picks);
        if self.picks.iter().any(|&pick| pick >= 0) && b.one_in(3) {
            let ty = typing::transfer_mask_type(vector, &map);
            masks[b.below(2)] = ty.and_then(|ty| mask(b, ty.shape()));
        }
        masks
    }

    /// Fills the fields from `map` on. Not every dim that is in bounds says so.
    fn finish(&self, b: &mut Builder, draft: Draft<Id>, around: Option<Id>) -> Draft<Id> {
        let flag = |(&pick, extent): (&i64, &i64)| {
            let inside = |dim: usize| self.start[dim] + extent <= self.sizes[dim];
            i64::from(usize::try_from(pick).ok().is_none_or(inside) && !b.one_in(5))
        };
        let in_bounds: Ints = self.picks.iter().zip(&self.shape).map(flag).collect();
        let map = projection(self.sizes.len(), &self.picks);
        draft.attr(map).ints(&in_bounds).operands(None).operands(around)
    }
}

/// A mask with these fixed dims.
pub(super) fn mask(b: &mut Builder, shape: &[i64]) -> Option<Id> {
    let draft = match b.below(6) {
        0 => Draft::new(Op::ConstantMask).ints(shape),
        1 => {
            let some = i64::from(!b.one_in(4));
            let bounds: Ints = shape.iter().map(|&dim| some * b.between(1..=dim)).collect();
            Draft::new(Op::ConstantMask).ints(&bounds)
        }
        2 | 3 => {
            let bound = |&dim: &i64| match b.between(-1..=dim + 1) {
                _ if b.one_in(3) => b.unknown_below(dim + 2),
                bound => b.index(bound),
            };
            Draft::new(Op::CreateMask).operands(shape.iter().map(bound))
        }
        _ => return Some(b.value(&mask_type(shape))),
    };
    b.typed(draft, mask_type(shape))
}

/// A contraction, an outer product or a reduction of `vector`.
fn reduce(b: &mut Builder, vector: Id) -> Option<Id> {
    let (ty, shape) = (b.ty(vector), b.shape(vector));
    let last = shape.len().checked_sub(1)?;
    let kinds = match ty.element_scalar().is_some_and(Scalar::is_float) {
        true => ["add", "add", "mul", "maximumf"],
        false => ["add", "add", "xor", "maxsi"],
    };
    let kind = Attr::Text(b.pick(&kinds).into());
    let value = |b: &mut Builder, dims: &[i64]| match dims {
        [] => b.value(ty.element()),
        dims => b.value(&ty.with_shape(dims)),
    };
    let columns = b.between(1..=4);
    let (draft, space) = match b.below(4) {
        0 if last == 0 => {
            let acc = b.one_in(2).then(|| value(b, &[]));
            (
                Draft::new(Op::Reduction).operand(vector).operands(acc).attr(kind).attr(Attr::None),
                shape,
            )
        }
        1 if last == 0 => {
            let space = Ints::from_slice(&[shape[0], columns]);
            let (rhs, acc) = (value(b, &[columns]), b.one_in(2).then(|| value(b, &space)));
            (
                Draft::new(Op::OuterProduct).operand(vector).operand(rhs).operands(acc).attr(kind),
                space,
            )
        }
        0 | 1 => {
            let dim = b.below(shape.len());
            let acc = value(b, &[&shape[..dim], &shape[dim + 1..]].concat());
            let draft = Draft::new(Op::MultiReduction).operand(vector).operand(acc).attr(kind);
            (draft.ints(&[dim as i64]), shape)
        }
        _ => {
            // The iterators are the dims of `vector`, one of them reduced, and then the columns.
            let space: Ints = shape.iter().copied().chain([columns]).collect();
            let (reduced, column) = (b.below(shape.len()) as i64, shape.len() as i64);
            let lhs: Ints = (0..column).collect();
            let rhs = permuted(&[reduced, column], &b.permutation(2));
            let kept: Ints = (0..=column).filter(|&dim| dim != reduced).collect();
            let kept = permuted(&kept, &b.permutation(kept.len()));
            let reduces: Ints = (0..=column).map(|dim| i64::from(dim == reduced)).collect();
            let maps = [&lhs, &rhs, &kept].map(|picks| projection(space.len(), picks));
            let [rhs, acc] = [rhs, kept].map(|picks| value(b, &permuted(&space, &picks)));
            let draft = Draft::new(Op::Contract).operand(vector).operand(rhs).operand(acc);
            (draft.attr(Attr::List(maps.into())).ints(&reduces).attr(kind), space)
        }
    };
    let around = b.one_in(5).then(|| mask(b, &space)).flatten();
    b.add(draft.operands(around))
}
