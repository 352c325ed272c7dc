//! What each op that moves data does to positions, and the origin of its result.

use super::{Lane, Layout, MAX_TABLE_LANES, Origin, Table, gcd, has_table, row_major};
use super::{product, tracked_count, width};
use crate::ir::{DYNAMIC, Id, Ints, Op, Operator, Type};

/// Sources with more bits than this cannot be named by a lane.
const MAX_SOURCE_BITS: i64 = 1 << 31;
/// The most pieces in a table that bitcasts have split.
const MAX_PIECES: i64 = 8 * MAX_TABLE_LANES;

/// How a result is made from the elements of its operands.
pub(crate) enum Movement {
    /// These positions of the first operand.
    View(Layout),
    /// The second operand, with the first written over these positions.
    Overlay(Layout),
    /// These positions of all operands laid end to end; -1 is poison.
    Gather(Vec<i64>),
    /// The bits of the first operand.
    Bits,
}

/// A value and what is known of it.
#[derive(Clone, Copy)]
pub(crate) struct Held<'a> {
    pub id: Id,
    pub ty: &'a Type,
    /// None for a source.
    pub origin: Option<&'a Origin>,
}

impl Movement {
    /// The movement of an op whose positions and sizes are all static.
    pub fn of(operator: &Operator, operands: &[Held]) -> Option<Movement> {
        let (result, count) = (operator.ty().shape(), tracked_count(operator.ty())?);
        let first = operands.first()?.ty;
        let first_count = tracked_count(first)?;
        let (from, ints) = (first.shape(), |name| operator.ints(name));
        let dest = || operands.get(1).map(|dest| dest.ty.shape());
        let gathers = || has_table(operator.ty()).then_some(());
        Some(match operator.op() {
            Op::ShapeCast
            | Op::TensorCollapse
            | Op::TensorExpand
            | Op::TensorReshape
            | Op::TensorCast
            | Op::LinalgCopy => {
                (first_count == count).then(|| Movement::View(Layout::identity(count)))?
            }
            Op::Bitcast | Op::TensorBitcast => Movement::Bits,
            Op::Broadcast | Op::TensorSplat | Op::Fill => {
                let (strides, added) = (row_major(from), result.len() - from.len());
                let stride = |dim: usize| match dim.checked_sub(added) {
                    Some(own) if from[own] != 1 => strides[own],
                    _ => 0,
                };
                Movement::View(Layout::new(
                    0,
                    (0..result.len()).map(|dim| (result[dim], stride(dim))),
                ))
            }
            Op::LinalgBroadcast => {
                let mut strides = row_major(from).into_iter();
                let stride =
                    |dim| if ints("dims").contains(&dim) { 0 } else { strides.next().unwrap_or(0) };
                Movement::View(Layout::new(0, result.iter().copied().zip((0..).map(stride))))
            }
            Op::Transpose | Op::LinalgTranspose => {
                Movement::View(permuted(from, ints("permutation")))
            }
            Op::Extract => Movement::View(row(from, operator.attrs()[1].ints())?),
            Op::ExtractStridedSlice => Movement::View(window(from, ints("offsets"), result, &[])?),
            Op::ExtractSlice => {
                Movement::View(window(from, ints("offsets"), ints("sizes"), ints("strides"))?)
            }
            Op::Insert => Movement::Overlay(row(dest()?, operator.attrs()[2].ints())?),
            Op::InsertStridedSlice => {
                let ones = std::iter::repeat_n(1, result.len() - from.len());
                let sizes: Ints = ones.chain(from.iter().copied()).collect();
                Movement::Overlay(window(result, ints("offsets"), &sizes, &[])?)
            }
            Op::InsertSlice => {
                Movement::Overlay(window(result, ints("offsets"), ints("sizes"), ints("strides"))?)
            }
            Op::Pack => Movement::View(packing(operator, from)?),
            Op::Unpack => Movement::View(inverse(&packing(operator, result)?)),
            Op::Shuffle => {
                gathers()?;
                let row = count / result[0];
                let run = |&pick: &i64| {
                    (0..row).map(move |at| if pick < 0 { -1 } else { pick * row + at })
                };
                Movement::Gather(ints("mask").iter().flat_map(run).collect())
            }
            Op::Interleave => {
                gathers()?;
                Movement::Gather((0..count).map(|at| at / 2 + at % 2 * first_count).collect())
            }
            Op::Concat => {
                gathers()?;
                let along = operator.attr("dim").int()? as usize;
                Movement::Gather(side_by_side(operands, product(&result[..along]))?)
            }
            Op::FromElements | Op::TensorFromElements => {
                gathers().map(|()| Movement::Gather((0..count).collect()))?
            }
            _ => return None,
        })
    }

    /// The movement of result `number` of an op with several, which reads `source`.
    pub fn of_result(op: Op, number: i64, source: &Type) -> Option<Movement> {
        let count = tracked_count(source)?;
        match op {
            Op::ToElements => Some(Movement::View(Layout::new(number, []))),
            Op::Deinterleave => Some(Movement::View(Layout::new(number, [(count / 2, 2)]))),
            _ => None,
        }
    }

    /// The origin of a result of type `ty`. `type_of` gives the type of a source.
    pub fn origin<'a>(
        &self,
        ty: &Type,
        operands: &[Held],
        type_of: impl Fn(Id) -> &'a Type,
    ) -> Option<Origin> {
        let (first, bits) = (operands[0], width(ty));
        let table = match self {
            Movement::View(view) if !has_table(ty) => return Some(first.strided(view, type_of)),
            Movement::Overlay(view) if *view == Layout::identity(ty.count()?) => {
                return Movement::View(view.clone()).origin(ty, operands, type_of);
            }
            _ if !has_table(ty) => return None,
            Movement::View(view) => first.view(view)?,
            Movement::Overlay(view) => {
                let (value, dest) = (first.table()?, operands[1].table()?);
                let grain = gcd(value.grain.into(), dest.grain.into()) as u32;
                let (value, mut dest) = (value.split(grain), dest.split(grain));
                let pieces = (bits / grain) as usize;
                for (element, at) in value.lanes.chunks(pieces).zip(view.positions()) {
                    dest.lanes[at as usize * pieces..][..pieces].copy_from_slice(element);
                }
                Table { blurred: value.blurred || dest.blurred, ..dest }.fit(bits)
            }
            Movement::Gather(positions) => {
                let poison = Some(Table::new(bits, vec![Lane::POISON]));
                let tables = std::iter::once(poison).chain(operands.iter().map(Held::table));
                let all = Table::join(tables.collect::<Option<_>>()?, bits);
                all.pick(&positions.iter().map(|at| at + 1).collect::<Vec<_>>(), bits)
            }
            Movement::Bits => {
                let (from, to) = (first.ty.element_bits()?, ty.element_bits()?);
                let mut table = first.table()?;
                if ty.count()? * i64::from(to) / gcd(table.grain.into(), to.into()).max(1)
                    > MAX_PIECES
                {
                    return None;
                }
                let joined = || {
                    table.grain < from
                        || table
                            .sources()
                            .iter()
                            .any(|&source| !width(type_of(source)).is_multiple_of(from))
                };
                table.blurred |= !to.is_multiple_of(from) && joined();
                table.fit(to)
            }
        };
        Some(Origin::Table(table))
    }
}

impl Held<'_> {
    /// The table of all its elements.
    pub fn table(&self) -> Option<Table> {
        match self.origin {
            Some(Origin::Table(table)) => Some(table.clone()),
            _ => self.view(&Layout::identity(
                tracked_count(self.ty).filter(|&count| count <= MAX_TABLE_LANES)?,
            )),
        }
    }

    /// The table of a view of it. The common cases need no list of positions.
    fn view(&self, view: &Layout) -> Option<Table> {
        let bits = width(self.ty);
        match self.origin {
            Some(Origin::Table(table)) if table.grain == bits => {
                Some(Table { lanes: view.map_positions(|at| table.lanes[at as usize]), ..*table })
            }
            None if view.last() < MAX_SOURCE_BITS / i64::from(bits) => {
                Some(Table::new(bits, view.map_positions(|at| Lane::new(self.id, at as u32))))
            }
            _ => self.pick(&view.positions()),
        }
    }

    /// The table of its elements at `positions`.
    pub fn pick(&self, positions: &[i64]) -> Option<Table> {
        let bits = width(self.ty);
        let lane = |source, at: i64| {
            (at < MAX_SOURCE_BITS / i64::from(bits)).then(|| Lane::new(source, at as u32))
        };
        let mut lanes = Vec::new();
        match self.origin {
            Some(Origin::Table(table)) => return Some(table.pick(positions, bits)),
            _ => lanes.reserve_exact(positions.len()),
        }
        for &at in positions {
            lanes.push(match self.origin {
                Some(Origin::Strided(source, layout)) => lane(*source, layout.at(at))?,
                _ => lane(self.id, at)?,
            });
        }
        Some(Table::new(bits, lanes))
    }

    /// The origin of a large view of it. Where layouts do not compose, it becomes the source.
    pub fn strided<'a>(&self, view: &Layout, type_of: impl Fn(Id) -> &'a Type) -> Origin {
        let composed = || match self.origin? {
            Origin::Strided(source, layout) => Some(Origin::Strided(*source, layout.after(view)?)),
            origin @ Origin::Table(table) => {
                let [source] = table.sources()[..] else { return None };
                let whole =
                    table.grain == width(self.ty) && type_of(source).element() == self.ty.element();
                let positions: Vec<_> =
                    table.lanes.iter().map(|lane| lane.index().into()).collect();
                let layout = (whole && origin.is_exact()).then(|| Layout::infer(&positions))??;
                Some(Origin::Strided(source, layout.after(view)?))
            }
        };
        composed().unwrap_or_else(|| Origin::Strided(self.id, view.clone()))
    }
}

/// The positions that take the first of the `rows` of each operand, then the second, and so on.
fn side_by_side(operands: &[Held], rows: i64) -> Option<Vec<i64>> {
    let (mut runs, mut start) = (Vec::new(), 0);
    for operand in operands {
        let count = tracked_count(operand.ty)?;
        runs.push((start, count / rows));
        start += count;
    }
    let row = |row: i64| {
        runs.iter().flat_map(move |&(start, length)| (start + row * length..).take(length as usize))
    };
    Some((0..rows).flat_map(row).collect())
}

/// The dims of `shape` in the order `permutation`.
fn permuted(shape: &[i64], permutation: &[i64]) -> Layout {
    let strides = row_major(shape);
    Layout::new(0, permutation.iter().map(|&dim| (shape[dim as usize], strides[dim as usize])))
}

/// The block of `shape` whose leading indices are `position`.
fn row(shape: &[i64], position: &[i64]) -> Option<Layout> {
    let mut offset = 0;
    for (dim, &size) in shape.iter().enumerate() {
        offset =
            offset * size + Some(position.get(dim).map_or(0, |&at| at)).filter(|&at| at >= 0)?;
    }
    Some(Layout::new(offset, [(shape[position.len()..].iter().product(), 1)]))
}

/// A static window that lies inside `shape`. Missing strides are 1.
pub(crate) fn window(
    shape: &[i64],
    offsets: &[i64],
    sizes: &[i64],
    steps: &[i64],
) -> Option<Layout> {
    // A step that is never taken may be of any length.
    let longest = |dim: usize| if sizes[dim] == 1 { 1 } else { i64::MAX };
    let step = |dim: usize| steps.get(dim).map_or(1, |&step| step.min(longest(dim)));
    let strides = row_major(shape);
    for dim in 0..shape.len() {
        let last = sizes[dim].checked_sub(1)?.checked_mul(step(dim))?.checked_add(offsets[dim])?;
        if offsets[dim] < 0
            || sizes[dim] < 1
            || !(1..=shape[dim]).contains(&step(dim))
            || last >= shape[dim]
        {
            return None;
        }
    }
    let offset = offsets.iter().zip(&strides).map(|(offset, stride)| offset * stride).sum();
    Some(Layout::new(offset, (0..shape.len()).map(|dim| (sizes[dim], step(dim) * strides[dim]))))
}

/// Where a pack takes each element from, if its tiles divide the unpacked `shape` exactly.
fn packing(operator: &Operator, shape: &[i64]) -> Option<Layout> {
    let (dims, tiles, strides) = (operator.ints("dims"), operator.ints("tiles"), row_major(shape));
    let mut tile_of: Ints = smallvec::smallvec![1; shape.len()];
    for (&dim, &tile) in dims.iter().zip(tiles) {
        (tile != DYNAMIC && tile > 0 && shape[dim as usize] % tile == 0).then_some(())?;
        tile_of[dim as usize] = tile;
    }
    let outer = operator.ints("outer_permutation").iter().map(|&dim| dim as usize);
    let outer = outer.map(|dim| (shape[dim] / tile_of[dim], strides[dim] * tile_of[dim]));
    let inner = dims.iter().map(|&dim| (tile_of[dim as usize], strides[dim as usize]));
    Some(Layout::new(0, outer.chain(inner)))
        .filter(|layout| Some(layout.count()) == operator.ty().count())
}

/// The inverse of a layout that only reorders.
fn inverse(layout: &Layout) -> Layout {
    let sizes: Ints = layout.modes().iter().map(|mode| mode.size).collect();
    let mut order: Ints = (0..sizes.len() as i64).collect();
    order.sort_by_key(|&mode| -layout.modes()[mode as usize].stride);
    permuted(&sizes, &order)
}
