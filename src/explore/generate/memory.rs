//! The family of programs on memory.
//!
//! Invariant: an allocation is filled before it is read, and one side of each copy is an
//! allocation that the other is no view of, so the two never overlap.

use super::builder::{Builder, permuted, reassociation};
use super::tensor::strided_range;
use super::transfer::{Place, mask};
use crate::ir::{Attr, DYNAMIC, Draft, Id, Ints, MemLayout, Mixed, Op, Type, typing};

/// A memref and its sizes at run time, all positive.
#[derive(Clone)]
struct View {
    id: Id,
    sizes: Ints,
}

pub(super) fn program(b: &mut Builder) {
    let mut sizes = b.dims(0..=2);
    sizes.push(b.pick(&[4, 6]));
    let ty = Type::shaped(crate::ir::Kind::MemRef, &sizes, &b.word());
    let arguments = [(); 2].map(|()| View { id: b.input(ty.clone()), sizes: sizes.clone() });
    let mut views = arguments.to_vec();
    // Each allocation, with the view that it was filled from.
    let mut copies: Vec<(Id, Id)> = Vec::new();
    while b.wants_more() {
        let view = if b.one_in(3) { b.pick(&arguments) } else { b.pick_recent(&views) };
        match b.below(12) {
            0..=2 => views.extend(derive(b, &view)),
            3 => views.extend(flatten(b, &arguments)),
            4 => {
                let id = duplicate(b, &view, copies.len() as i64);
                copies.extend(id.map(|id| (id, view.id)));
                views.extend(id.map(|id| View { id, ..view }));
            }
            5 if !copies.is_empty() => {
                let (copy, original) = b.pick_recent(&copies);
                b.add(Draft::new(Op::Copy).operand(copy).operand(original));
            }
            _ => {
                accesses(b, &view);
            }
        }
    }
    for (copy, _) in copies {
        b.add(Draft::new(Op::Dealloc).operand(copy));
    }
}

/// A new allocation that holds what `view` holds.
fn duplicate(b: &mut Builder, view: &View, site: i64) -> Option<Id> {
    let ty = b.ty(view.id).with_layout(MemLayout::Identity).with_shape(&view.sizes);
    let alloc = Draft::new(Op::Alloc).operands([]).operands([]).attr(Attr::Int(site));
    let copy = b.typed(alloc, ty)?;
    b.add(Draft::new(Op::Copy).operand(view.id).operand(copy))?;
    Some(copy)
}

/// A run of elements of an argument.
fn flatten(b: &mut Builder, arguments: &[View]) -> Option<View> {
    let argument = b.pick(arguments);
    let (offsets, sizes) = b.window(&[argument.sizes.iter().product()]);
    let cast = Draft::new(Op::ReinterpretCast).operand(argument.id);
    Some(View { id: b.add(cast.ints(&offsets).ints(&sizes).ints(&[1]))?, sizes })
}

fn derive(b: &mut Builder, view: &View) -> Option<View> {
    let (ty, rank) = (b.ty(view.id), view.sizes.len());
    let on = |op| Draft::new(op).operand(view.id);
    let (draft, sizes) = match b.below(7) {
        0 => {
            let order = b.permutation(rank);
            (on(Op::MemRefTranspose).ints(&order), permuted(&view.sizes, &order))
        }
        // With a dynamic stride, the types would not show that the dims are contiguous.
        1 if typing::is_contiguous(&ty) => {
            let groups = b.groups(rank);
            let merged = |group: &Ints| permuted(&view.sizes, group).iter().product();
            (on(Op::Collapse).attr(reassociation(&groups)), groups.iter().map(merged).collect())
        }
        2 => {
            let (groups, sizes) = b.split(&view.sizes);
            (on(Op::Expand).attr(reassociation(&groups)).ints(&sizes), sizes)
        }
        3 => {
            let mut forget = |&known: &i64| if b.one_in(3) { DYNAMIC } else { known };
            let (strides, offset) = typing::strides_and_offset(&ty)?;
            let (offset, strides) = (forget(&offset), strides.iter().map(&mut forget).collect());
            let shape: Ints = view.sizes.iter().map(forget).collect();
            let ty = ty.with_shape(&shape).with_layout(MemLayout::Strided { strides, offset });
            return Some(View { id: b.typed(on(Op::Cast), ty)?, sizes: view.sizes.clone() });
        }
        _ => return subview(b, view),
    };
    Some(View { id: b.add(draft)?, sizes })
}

fn subview(b: &mut Builder, view: &View) -> Option<View> {
    let ranges: Vec<_> = view.sizes.iter().map(|&dim| strided_range(b, dim)).collect();
    let [offsets, sizes, strides] =
        [0, 1, 2].map(|k| ranges.iter().map(|r| r[k]).collect::<Ints>());
    let mut starts = b.spelled(&offsets);
    if b.one_in(4) {
        starts[0] = Mixed::Dynamic(b.unknown_below(offsets[0] + 1));
    }
    let draft = Draft::new(Op::Subview).operand(view.id).mixed(starts).ints(&sizes).ints(&strides);
    let full = b.implied(&draft)?;
    let (strides, offset) = typing::strides_and_offset(&full)?;
    let last = sizes.len() as i64 - 1;
    let keeps = |&dim: &i64| dim == last || sizes[dim as usize] > 1 || b.one_in(2);
    let kept: Ints = (0..=last).filter(keeps).collect();
    let (sizes, strides) = (permuted(&sizes, &kept), permuted(&strides, &kept));
    let ty = full.with_shape(&sizes).with_layout(MemLayout::Strided { strides, offset });
    Some(View { id: b.typed(draft, ty)?, sizes })
}

/// A few reads and writes of one place.
fn accesses(b: &mut Builder, view: &View) -> Option<()> {
    if b.one_in(4) {
        let place = Place::new(b, &view.sizes);
        for _ in 0..b.between(1..=2) {
            if b.one_in(2) { place.read(b, view.id) } else { place.write(b, view.id) }?;
        }
        return Some(());
    }
    let (start, extents) = b.window(&view.sizes);
    let mut indices = b.indices(&start[1..]);
    indices.insert(0, if b.one_in(4) { b.unknown_below(start[0] + 1) } else { b.index(start[0]) });
    let base = b.ty(view.id);
    let row = Type::vector(&extents[extents.len() - 1..], base.element());
    for _ in 0..b.between(1..=3) {
        let wide = typing::has_unit_stride(&base) && !b.one_in(3);
        let ty = if wide { &row } else { base.element() };
        let mask = (wide && b.one_in(4)).then(|| mask(b, row.shape())).flatten();
        let (load, store) = match mask {
            Some(_) => {
                b.pick(&[(Op::MaskedLoad, Op::MaskedStore), (Op::ExpandLoad, Op::CompressStore)])
            }
            None if wide => (Op::VectorLoad, Op::VectorStore),
            None => (Op::Load, Op::Store),
        };
        let at = |draft: Draft<Id>| {
            mask.into_iter().fold(draft.operand(view.id).operands(indices.clone()), Draft::operand)
        };
        if b.one_in(2) {
            let value = b.value(ty);
            b.add(at(Draft::new(store).operand(value)))?;
        } else {
            let passthru = mask.map(|_| b.value(ty));
            b.typed(passthru.into_iter().fold(at(Draft::new(load)), Draft::operand), ty.clone())?;
        }
    }
    Some(())
}
