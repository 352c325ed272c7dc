//! Spelling a goal from parts: other values that are asked for by their lanes.

use super::builtins;
use crate::ir::{Draft, Id, Ints, Op, Scalar, Type};
use crate::origin::route::row_mask;
use crate::origin::{self, Lane, Origin, Table, product, row_major};
use crate::rules::build::is_elementwise;
use crate::rules::engine::Engine;
use crate::rules::value::Value;
use std::sync::Arc;

/// The most pieces that one spelling inserts.
const MAX_INSERTS: usize = 128;

builtins! {
    "sources" (engine) => Some(Value::of_classes(&engine.goals.last()?.sources));
    "source-count" (engine) => Some(Value::Int(engine.goals.last()?.sources.len() as i64));
    "regrouped" (engine, ty) => {
        let (goal, ty) = (Lanes::of(engine)?, engine.as_type(ty)?.clone());
        let bits = |ty: &Type| ty.count()?.checked_mul(origin::width(ty).into());
        let same_bits = ty.element() == goal.ty.element() || ty.element_bits().is_some() && goal.ty.element_bits().is_some();
        (ty != goal.ty && same_bits && bits(&ty)? == bits(&goal.ty)?).then_some(())?;
        // Splitting a wider lane would spread poison to lanes that have none.
        let table = Table::new(goal.table().grain, goal.table().lanes.clone()).fit(origin::width(&ty));
        let wider = !origin::width(&goal.ty).is_multiple_of(origin::width(&ty));
        let is_whole = |&source: &Id| origin::width(engine.type_of(source)).is_multiple_of(origin::width(&ty));
        (!wider || table.grain == origin::width(&ty) && table.sources().iter().all(is_whole)).then_some(())?;
        engine.want_lanes(ty, table, goal.plain).map(Value::Class)
    };
    "moved-element" (engine) => {
        let (goal, sources) = (engine.goals.last()?, &engine.goals.last()?.sources);
        let (Origin::Table(table), own) = (&*goal.origin, engine.type_of(*sources.first()?).element()) else { return None };
        let whole = table.grain == origin::width(&goal.ty);
        (!whole || own != goal.ty.element()).then_some(())?;
        let bits = origin::width(own);
        let intact = table.grain.is_multiple_of(bits) || table.clone().fit(bits).grain == bits;
        (intact || !whole).then(|| Value::Type(if intact { own.clone() } else { Type::scalar(Scalar::Int(table.grain)) }))
    };
    "lanes-at" (engine, ty, positions) => {
        let (goal, ty, positions) = (Lanes::of(engine)?, engine.as_type(ty)?.clone(), positions.ints()?);
        let inside = positions.iter().all(|at| (0..goal.count() as i64).contains(at));
        (inside && ty.count()? == positions.len() as i64 && ty.element() == goal.ty.element()).then(|| goal.want(engine, ty, &positions))?
    };
    "unrepeated" (engine) => unrepeated(engine);
    "halves" (engine, unit) => halves(engine, unit.text()? == "rows");
    "overlays" (engine, depth) => overlays(engine, depth.index()?);
}

/// The current goal, if it has a lane table.
pub(super) struct Lanes {
    pub ty: Type,
    origin: Arc<Origin>,
    pub plain: bool,
}

impl Lanes {
    pub fn of(engine: &Engine) -> Option<Lanes> {
        let goal = engine.goals.last().filter(|goal| matches!(*goal.origin, Origin::Table(_)))?;
        Some(Lanes { ty: goal.ty.clone(), origin: goal.origin.clone(), plain: goal.plain })
    }

    /// The same, if each of its elements is one lane.
    pub fn of_elements(engine: &Engine) -> Option<Lanes> {
        Lanes::of(engine).filter(|goal| goal.table().grain == origin::width(&goal.ty))
    }

    /// The same, if it is also a vector.
    pub fn of_whole_elements(engine: &Engine) -> Option<Lanes> {
        Lanes::of_elements(engine).filter(|goal| goal.ty.is_vector())
    }

    pub fn table(&self) -> &Table {
        match &*self.origin {
            Origin::Table(table) => table,
            Origin::Strided(..) => unreachable!("`Lanes::of` takes only tables"),
        }
    }

    fn count(&self) -> usize {
        self.table().lanes.len() * self.table().grain as usize / origin::width(&self.ty) as usize
    }

    /// A value of type `ty` made of the goal's elements at `positions`.
    fn want(&self, engine: &mut Engine, ty: Type, positions: &[i64]) -> Option<Value> {
        let table =
            Table { blurred: false, ..self.table().pick(positions, origin::width(&self.ty)) };
        engine.want_lanes(ty, table, self.plain).map(Value::Class)
    }

    /// A vector of this shape, or for no dims a scalar, made of whole lanes.
    pub fn part(
        &self,
        engine: &mut Engine,
        shape: &[i64],
        lanes: Vec<Lane>,
        plain: bool,
    ) -> Option<Id> {
        let ty =
            if shape.is_empty() { self.ty.element().clone() } else { self.ty.with_shape(shape) };
        engine.want_lanes(ty, Table::new(self.table().grain, lanes), plain)
    }
}

/// The goal without the dims along which it only repeats itself.
fn unrepeated(engine: &mut Engine) -> Option<Value> {
    let goal = Lanes::of_whole_elements(engine)?;
    let (lanes, strides) = (&goal.table().lanes, row_major(goal.ty.shape()));
    let mut shape: Ints = Ints::from_slice(goal.ty.shape());
    for (size, &stride) in shape.iter_mut().zip(&strides) {
        let (stride, block) = (stride as usize, (stride * *size) as usize);
        if lanes.chunks(block).all(|block| block[stride..] == block[..block.len() - stride]) {
            *size = 1;
        }
    }
    (shape[..] != *goal.ty.shape()).then_some(())?;
    let positions = origin::Layout::new(0, shape.iter().copied().zip(strides)).positions();
    let shape = &shape[shape.iter().take_while(|&&size| size == 1).count()..];
    let part = goal.part(
        engine,
        shape,
        positions.iter().map(|&at| lanes[at as usize]).collect(),
        goal.plain,
    )?;
    // Putting the repeats together one by one would take more ops.
    engine.goals.last_mut()?.routed |= engine.settings.nearby == 0;
    Some(Value::Class(part))
}

/// Lanes that one value supplies: a source or a row of it, or all constants together.
#[derive(Clone, Copy, PartialEq)]
enum Supply {
    Constants,
    Run { first: Lane, length: u32 },
}

/// Ways to make the goal by one shuffle: lists of two operands and a mask.
///
/// The operands are whole sources, or with `by_rows` their innermost rows. If there are more than
/// two, each operand gathers the lanes of half of them.
fn halves(engine: &mut Engine, by_rows: bool) -> Option<Value> {
    let goal = Lanes::of_whole_elements(engine)?;
    let (row, table) = (goal.ty.shape().get(1..)?, goal.table());
    let row_size = product(row) as usize;
    let mut supplies: Vec<Supply> = Vec::new();
    let mut supply_of_row = Vec::new();
    for lanes in table.lanes.chunks(row_size) {
        let Some(&lane) = lanes.iter().find(|lane| lane.source().is_some()) else {
            supply_of_row.push(None);
            continue;
        };
        let supply = supply(engine, lane, table.grain, by_rows)?;
        let at = supplies.iter().rposition(|known| *known == supply).unwrap_or(supplies.len());
        supplies.extend((at == supplies.len()).then_some(supply));
        supply_of_row.push(Some(at));
    }
    let is_row = |source: &Id| engine.type_of(*source).rank() > 1;
    let worthwhile = if by_rows {
        row.is_empty() && table.sources().iter().any(is_row)
    } else {
        supplies.len() > 1
    };
    // A source of another rank takes an op of its own, which a lean search does not spend.
    let fits = |source: &Id| {
        engine.type_of(*source).rank() == goal.ty.rank() || supplies.len() <= 2 && row.is_empty()
    };
    let affordable = supplies.len() <= engine.goals.last()?.longest_route.saturating_add(1)
        && (by_rows || !engine.is_lean() || table.sources().iter().all(fits));
    (worthwhile && affordable && !supplies.is_empty() && supplies != [Supply::Constants])
        .then_some(())?;

    // Sources that one op could compute together stay together.
    let kind = |supply: &Supply| match supply {
        Supply::Run { first, .. } => engine.graph[first.source()?]
            .iter()
            .map(|node| node.op())
            .find(|&op| is_elementwise(op)),
        Supply::Constants => Some(Op::Constant),
    };
    let mut on_right: Vec<bool> =
        supplies.iter().map(|supply| kind(supply) != kind(&supplies[0])).collect();
    let mixed_kinds = on_right.contains(&true);
    if !mixed_kinds {
        on_right = (0..supplies.len())
            .map(|at| at >= supplies.len().next_power_of_two() / 2 && at > 0)
            .collect();
    }

    let mut sides: Vec<Vec<Lane>> = Vec::new();
    let mut positions = vec![-1; table.lanes.len()];
    for right in [false, true].into_iter().filter(|right| on_right.contains(right)) {
        let mut own = supplies
            .iter()
            .zip(&on_right)
            .filter(|(_, side)| **side == right)
            .map(|(supply, _)| *supply);
        let whole = match (own.next(), own.next()) {
            (Some(Supply::Run { first, length }), None) => Some((first, length)),
            _ => None,
        };
        let mut side: Vec<Lane> = whole.map_or(Vec::new(), |(first, length)| {
            (0..length).map(|at| first.at(first.index() + at)).collect()
        });
        let before = sides.first().map_or(0, Vec::len);
        let rows =
            table.lanes.chunks(row_size).zip(positions.chunks_mut(row_size)).zip(&supply_of_row);
        for ((lanes, positions), _) in
            rows.filter(|(_, supply)| supply.is_some_and(|at| on_right[at] == right))
        {
            let start = whole.is_none().then(|| {
                side.chunks(row_size).position(|known| known == lanes).map_or_else(
                    || {
                        side.extend(lanes);
                        side.len() - row_size
                    },
                    |at| at * row_size,
                )
            });
            for (at, (lane, position)) in lanes
                .iter()
                .zip(positions)
                .enumerate()
                .filter(|(_, (lane, _))| lane.source().is_some())
            {
                let own = start
                    .map(|start| start + at)
                    .or_else(|| lane.index().checked_sub(side[0].index()).map(|at| at as usize));
                *position = (before + own.filter(|&own| side.get(own) == Some(lane))?) as i64;
            }
        }
        side.len().is_multiple_of(row_size).then_some(())?;
        sides.push(side);
    }

    let mask = engine.usable_mask(&row_mask(&positions, row_size as i64)?, 1 + row.len());
    let plain = goal.plain || engine.is_lean() || !mixed_kinds && supplies.len() > 2;
    let operand = |engine: &mut Engine, lanes: &[Lane]| {
        let shape: Ints =
            std::iter::once((lanes.len() / row_size) as i64).chain(row.iter().copied()).collect();
        goal.part(engine, &shape, lanes.to_vec(), plain)
    };
    let (left, right) = (&sides[0], &sides[sides.len() - 1]);
    let (a, b) = (operand(engine, left)?, operand(engine, right)?);
    let mut ways = vec![Value::from([Value::Class(a), Value::Class(b), Value::of_ints(&mask)])];
    // Back ends have one instruction only for operands of equal length.
    if left.len() != right.len() && row.is_empty() {
        let (short, length) =
            (left.len().min(right.len()) as i64, left.len().max(right.len()) as i64);
        let padding: Ints = (0..length).map(|at| if at < short { at } else { -1 }).collect();
        let padding = engine.usable_mask(&padding, 1 + row.len());
        let narrow = if left.len() < right.len() { a } else { b };
        let widened = Draft::new(Op::Shuffle)
            .operand(narrow)
            .operand(narrow)
            .ints(&padding)
            .node(goal.ty.with_shape(&[length]));
        let wide = match if left.len() < right.len() { &left[..] } else { &right[..] } {
            &[lane] => operand(engine, &vec![lane; length as usize]),
            _ => engine.add(widened),
        };
        if let Some(wide) = wide {
            let (a, b, shift) =
                if left.len() < right.len() { (wide, b, length - short) } else { (a, wide, 0) };
            let mask = mask.iter().map(|&pick| {
                Value::Int(if pick >= left.len() as i64 { pick + shift } else { pick })
            });
            ways.push(Value::from([Value::Class(a), Value::Class(b), mask.collect()]));
        }
    }
    Some(Value::List(ways.into()))
}

fn supply(engine: &Engine, lane: Lane, grain: u32, by_rows: bool) -> Option<Supply> {
    let facts = &engine.graph[lane.source()?].data;
    if facts.constant.is_some() {
        return Some(Supply::Constants);
    }
    let elements =
        if by_rows { facts.ty.shape().last().map_or(1, |&size| size) } else { facts.ty.count()? };
    let bits = elements
        .checked_mul(origin::width(&facts.ty).into())
        .filter(|bits| bits % i64::from(grain) == 0)?;
    let length = u32::try_from(bits / i64::from(grain))
        .ok()
        .filter(|&length| i64::from(length) <= origin::MAX_TABLE_LANES)?;
    Some(Supply::Run { first: lane.at(lane.index() / length * length), length })
}

/// Ways to make the goal by inserts at positions with `depth` indices: lists of the value to
/// start from and of the pairs of a position and a piece.
fn overlays(engine: &mut Engine, depth: usize) -> Option<Value> {
    let goal = Lanes::of_whole_elements(engine)?;
    let (outer, inner) = goal.ty.shape().split_at_checked(depth).filter(|_| depth > 0)?;
    let pieces: Vec<&[Lane]> = goal.table().lanes.chunks(product(inner) as usize).collect();
    let is_defined = |piece: &[Lane]| piece.iter().any(|lane| lane.source().is_some());
    let first = *pieces.iter().find(|piece| is_defined(piece))?;

    // A source of the goal's type supplies the pieces that are already in their place.
    let in_place = |source: Id, at: usize| {
        let mut lanes = pieces[at].iter().zip(at * first.len()..);
        lanes.all(|(&lane, at)| lane == Lane::POISON || lane == Lane::new(source, at as u32))
    };
    let sources =
        goal.table().sources().into_iter().filter(|&source| *engine.type_of(source) == goal.ty);
    let kept = |source: Id| {
        (0..pieces.len()).filter(|&at| is_defined(pieces[at]) && in_place(source, at)).count()
    };
    let dest = sources.max_by_key(|&source| kept(source)).filter(|&source| kept(source) > 0);
    let missing: Vec<usize> = (0..pieces.len())
        .filter(|&at| is_defined(pieces[at]) && !dest.is_some_and(|dest| in_place(dest, at)))
        .collect();
    (missing.len() <= MAX_INSERTS).then_some(())?;

    let strides = row_major(outer);
    let mut inserts = Vec::new();
    for &at in &missing {
        let position = outer
            .iter()
            .zip(&strides)
            .map(|(size, stride)| Value::Int(at as i64 / stride % size))
            .collect();
        inserts.push((
            at,
            position,
            goal.part(engine, inner, pieces[at].to_vec(), goal.plain || engine.is_lean())?,
        ));
    }
    let way = |start: Id, skipped: &[Lane]| {
        let inserts = inserts.iter().filter(|(at, ..)| pieces[*at] != skipped);
        Value::from([
            Value::Class(start),
            inserts
                .map(|(_, position, piece)| {
                    Value::from([Value::clone(position), Value::Class(*piece)])
                })
                .collect(),
        ])
    };
    if let Some(dest) = dest {
        return Some(Value::from([way(dest, &[])]));
    }
    // A lean search builds only the shorter chain.
    let is_repeated = pieces.iter().filter(|&&piece| piece == first).count() > 1;
    let broadcast = Draft::new(Op::Broadcast).operand(inserts.first()?.2).node(goal.ty.clone());
    let repeated = (is_repeated || !engine.is_lean()).then(|| engine.add(broadcast)).flatten();
    let poison = (repeated.is_none() || !engine.is_lean()).then(|| {
        let poison = engine.add(Draft::new(Op::Poison).node(goal.ty.clone()));
        poison.or_else(|| engine.constant(&[0], goal.ty.clone()))
    });
    let poison = poison.flatten();
    Some(
        poison
            .map(|start| way(start, &[]))
            .into_iter()
            .chain(repeated.map(|start| way(start, first)))
            .collect(),
    )
}
