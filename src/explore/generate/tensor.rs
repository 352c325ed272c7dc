//! The family of tensor programs.
//!
//! Invariant: a step only cuts, splits or tiles dims whose size at run time it knows, which may be
//! more than the type says.

use super::builder::{Builder, MOST_ELEMENTS, permuted, projection, reassociation};
use crate::ir::{Attr, DYNAMIC, Draft, Id, Ints, Mixed, Op, Term, Type};

/// A tensor and its sizes at run time: [`DYNAMIC`] where the caller chooses, and else positive.
#[derive(Clone)]
struct Tensor {
    id: Id,
    sizes: Ints,
}

pub(super) fn program(b: &mut Builder) {
    let mut sizes = b.dims(1..=3);
    if b.one_in(4) {
        let dim = b.below(sizes.len());
        sizes[dim] = DYNAMIC;
    }
    let ty = Type::tensor(&sizes, &b.word());
    let mut tensors = vec![Tensor { id: b.input(ty), sizes }];
    while b.wants_more() {
        let tensor =
            if b.one_in(4) { b.pick_recent(&tensors) } else { tensors[tensors.len() - 1].clone() };
        let small = |next: &Tensor| known_count(&next.sizes) <= MOST_ELEMENTS;
        tensors.extend(step(b, &tensor).filter(small));
    }
}

fn known_count(sizes: &[i64]) -> i64 {
    sizes.iter().filter(|&&size| size != DYNAMIC).product()
}

fn step(b: &mut Builder, tensor: &Tensor) -> Option<Tensor> {
    let (id, sizes) = (tensor.id, &tensor.sizes);
    let known = !sizes.contains(&DYNAMIC);
    let (id, sizes) = match b.below(16) {
        0 => {
            let shape: Ints =
                sizes.iter().map(|&n| if b.one_in(2) { DYNAMIC } else { n }).collect();
            let ty = b.ty(id).with_shape(&shape);
            (b.typed(Draft::new(Op::TensorCast).operand(id), ty)?, sizes.clone())
        }
        1 | 2 => collapse(b, tensor)?,
        3 | 4 => expand(b, tensor)?,
        5 | 6 => {
            let order = b.permutation(sizes.len());
            let dest = empty(b, tensor, &order, &[])?;
            let draft = Draft::new(Op::LinalgTranspose).operand(id).operand(dest).ints(&order);
            (b.add(draft)?, permuted(sizes, &order))
        }
        7..=9 => slice(b, tensor)?,
        10 if known => pad(b, tensor)?,
        11 if known => {
            let dim = b.below(sizes.len().max(1));
            let mut sizes = sizes.clone();
            let other = like(b, tensor)?;
            *sizes.get_mut(dim)? *= 2;
            let draft = Draft::new(Op::Concat).operands([id, other]).attr(Attr::Int(dim as i64));
            (b.add(draft)?, sizes)
        }
        12 if known => pack(b, tensor)?,
        13 if sizes.len() < 4 => {
            let added = b.between(1..=3);
            let dest = empty(b, tensor, &identity(sizes.len()), &[added])?;
            let draft = Draft::new(Op::LinalgBroadcast).operand(id).operand(dest);
            let grown = sizes.iter().copied().chain([added]).collect();
            (b.add(draft.ints(&[sizes.len() as i64]))?, grown)
        }
        14 if known => {
            let [from, to] = [(); 2].map(|()| b.window(sizes).0).map(|at| b.indices(&at));
            let element = b.add(Draft::new(Op::TensorExtract).operand(id).operands(from))?;
            let insert = Draft::new(Op::TensorInsert).operand(element).operand(id).operands(to);
            (b.add(insert)?, sizes.clone())
        }
        _ => (compute(b, tensor)?, sizes.clone()),
    };
    Some(Tensor { id, sizes })
}

fn identity(rank: usize) -> Ints {
    (0..rank as i64).collect()
}

/// The size of a dim: a number if the type states it.
fn size(b: &mut Builder, tensor: Id, dim: i64) -> Option<Mixed<Id>> {
    Some(match b.shape(tensor)[dim as usize] {
        DYNAMIC => {
            let index = b.index(dim);
            Mixed::Dynamic(b.add(Draft::new(Op::TensorDim).operand(tensor).operand(index))?)
        }
        size => Mixed::Static(size),
    })
}

/// An empty tensor with the dims `picks` of `tensor`, and then `more`.
fn empty(b: &mut Builder, tensor: &Tensor, picks: &[i64], more: &[i64]) -> Option<Id> {
    let mut operands = Vec::new();
    for &dim in picks {
        if let Mixed::Dynamic(size) = size(b, tensor.id, dim)? {
            operands.push(size);
        }
    }
    let mut shape = permuted(&b.shape(tensor.id), picks);
    shape.extend_from_slice(more);
    b.typed(Draft::new(Op::Empty).operands(operands), b.ty(tensor.id).with_shape(&shape))
}

/// Another tensor of the same type and the same sizes.
fn like(b: &mut Builder, tensor: &Tensor) -> Option<Id> {
    let ty = b.ty(tensor.id);
    let fixed = ty.count().is_some();
    if fixed && !b.one_in(3) {
        return Some(b.value(&ty));
    }
    let value = b.value(ty.element());
    if fixed && b.one_in(2) {
        return b.typed(Draft::new(Op::TensorSplat).operand(value), ty);
    }
    let dest = empty(b, tensor, &identity(ty.rank()), &[])?;
    b.add(Draft::new(Op::Fill).operand(value).operand(dest))
}

fn collapse(b: &mut Builder, tensor: &Tensor) -> Option<(Id, Ints)> {
    let groups = b.groups(tensor.sizes.len());
    let merged = |group: &Ints| match permuted(&tensor.sizes, group) {
        sizes if sizes.contains(&DYNAMIC) => DYNAMIC,
        sizes => known_count(&sizes),
    };
    let sizes: Ints = groups.iter().map(merged).collect();
    let draft = Draft::new(Op::TensorCollapse).operand(tensor.id).attr(reassociation(&groups));
    (sizes.len() < tensor.sizes.len()).then(|| Some((b.add(draft)?, sizes)))?
}

fn expand(b: &mut Builder, tensor: &Tensor) -> Option<(Id, Ints)> {
    let (groups, sizes) = b.split(&tensor.sizes);
    if sizes.len() == groups.len() {
        return None;
    }
    let mut entries: Vec<_> = sizes.iter().map(|&size| Mixed::Static(size)).collect();
    for (dim, group) in groups.iter().enumerate() {
        let first = group[0] as usize;
        if b.shape(tensor.id)[dim] == DYNAMIC {
            entries[first] = match sizes[first] {
                DYNAMIC => size(b, tensor.id, dim as i64)?,
                known => Mixed::Dynamic(b.index(known)),
            };
        }
    }
    let draft = Draft::new(Op::TensorExpand).operand(tensor.id).attr(reassociation(&groups));
    Some((b.add(draft.mixed(entries))?, sizes))
}

/// Extracts a slice, and half of the time inserts it or something like it again.
fn slice(b: &mut Builder, tensor: &Tensor) -> Option<(Id, Ints)> {
    let (mut window, mut kept): ([Vec<Mixed<Id>>; 3], _) = (Default::default(), Ints::new());
    let mut shape = Ints::new();
    for (dim, &whole) in tensor.sizes.iter().enumerate() {
        let (entries, count) = if whole == DYNAMIC {
            (vec![Mixed::Static(0), size(b, tensor.id, dim as i64)?, Mixed::Static(1)], DYNAMIC)
        } else {
            let [offset, count, stride] = strided_range(b, whole);
            let mut entries = b.spelled(&[offset, count, stride]);
            if b.one_in(8) {
                entries[0] = Mixed::Dynamic(b.unknown_below(offset + 1));
            }
            (entries, count)
        };
        if entries[1] != Mixed::Static(1) || b.one_in(2) {
            kept.push(count);
            shape.push(if let Mixed::Static(count) = entries[1] { count } else { DYNAMIC });
        }
        window.iter_mut().zip(entries).for_each(|(list, entry)| list.push(entry));
    }
    let at = |draft| window.iter().cloned().fold(draft, Draft::mixed);
    let ty = b.ty(tensor.id).with_shape(&shape);
    let id = b.typed(at(Draft::new(Op::ExtractSlice).operand(tensor.id)), ty.clone())?;
    if b.one_in(2) {
        return Some((id, kept));
    }
    let part = if b.one_in(3) { id } else { compute(b, &Tensor { id, sizes: kept.clone() })? };
    let dest = if b.one_in(2) { tensor.id } else { like(b, tensor)? };
    let whole = b.add(at(Draft::new(Op::InsertSlice).operand(part).operand(dest)))?;
    if b.one_in(3) {
        return Some((b.typed(at(Draft::new(Op::ExtractSlice).operand(whole)), ty)?, kept));
    }
    Some((whole, tensor.sizes.clone()))
}

/// An offset, a size and a stride that stay within a dim.
pub(super) fn strided_range(b: &mut Builder, dim: i64) -> [i64; 3] {
    let (offsets, spans) = b.window(&[dim]);
    let stride = if b.one_in(6) { 2 } else { 1 };
    [offsets[0], (spans[0] + stride - 1) / stride, stride]
}

fn pad(b: &mut Builder, tensor: &Tensor) -> Option<(Id, Ints)> {
    let mut amounts = || tensor.sizes.iter().map(|_| b.pick(&[0, 0, 1, 2])).collect::<Ints>();
    let (low, high) = (amounts(), amounts());
    let sizes = (0..low.len()).map(|dim| low[dim] + tensor.sizes[dim] + high[dim]).collect();
    let value = b.value(b.ty(tensor.id).element());
    let draft = Draft::new(Op::Pad).operand(tensor.id).mixed(b.spelled(&low)).ints(&high);
    Some((b.add(draft.operand(value))?, sizes))
}

/// Packs some dims, and half of the time unpacks them again.
fn pack(b: &mut Builder, tensor: &Tensor) -> Option<(Id, Ints)> {
    let rank = Some(tensor.sizes.len()).filter(|rank| (1..=3).contains(rank))?;
    let (order, mut dims) = (b.permutation(rank), b.permutation(rank));
    dims.truncate(1 + b.below(2));
    let tiles: Ints = dims.iter().map(|_| b.between(1..=3)).collect();
    let (mut outer, mut ragged) = (tensor.sizes.clone(), false);
    for (&dim, &tile) in dims.iter().zip(&tiles) {
        let size = &mut outer[dim as usize];
        ragged |= *size % tile != 0;
        *size = (*size + tile - 1) / tile;
    }
    let mut sizes = permuted(&outer, &order);
    sizes.extend_from_slice(&tiles);
    let dest = empty(b, tensor, &[], &sizes)?;
    let padding = (ragged || b.one_in(4)).then(|| b.value(b.ty(tensor.id).element()));
    let tiled = |op, source, dest| {
        Draft::new(op).operand(source).operand(dest).ints(&order).ints(&dims).ints(&tiles)
    };
    let packed = b.add(tiled(Op::Pack, tensor.id, dest).operands(padding))?;
    if b.one_in(2) {
        return Some((packed, sizes));
    }
    let dest = empty(b, tensor, &identity(rank), &[])?;
    Some((b.add(tiled(Op::Unpack, packed, dest))?, tensor.sizes.clone()))
}

/// A tensor of the same type, computed element by element.
fn compute(b: &mut Builder, tensor: &Tensor) -> Option<Id> {
    let (ty, choice) = (b.ty(tensor.id), b.below(4));
    let dims = identity(ty.rank());
    if choice == 0 {
        let dest = empty(b, tensor, &dims, &[])?;
        return b.add(Draft::new(Op::LinalgCopy).operand(tensor.id).operand(dest));
    }
    let inputs = [tensor.id, like(b, tensor)?];
    if choice == 1 {
        return b.arithmetic(inputs[0], inputs[1]);
    }
    let dest = empty(b, tensor, &dims, &[])?;
    if choice == 2 {
        let name = Attr::Text(b.pick(&["add", "sub", "mul"]).into());
        return b.add(Draft::new(Op::LinalgElementwise).operands(inputs).operand(dest).attr(name));
    }
    let maps = Attr::List(vec![projection(dims.len(), &dims); 3].into());
    let body = Attr::Body(body(b.arithmetic_op(&ty), ty.element()).into());
    let generic = Draft::new(Op::Generic).operands(inputs).operand(dest).attr(maps);
    b.add(generic.ints(&vec![0; dims.len()]).attr(body))
}

/// The region of a `linalg.generic` that applies `op` to its two inputs.
fn body(op: Op, element: &Type) -> Term {
    let mut body = Term::default();
    let [lhs, rhs, _] = [0, 1, 2].map(|number| body.input(number, element.clone()));
    let result = body.add(Draft::new(op).operand(lhs).operand(rhs).node(element.clone()));
    body.output(result);
    body
}
