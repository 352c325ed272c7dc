//! Taking vectors apart into pieces that a target can hold, and putting pieces together.

use super::builtins;
use super::lanes::Lanes;
use crate::graph;
use crate::ir::{Draft, Id, Ints, Op, Scalar, Type};
use crate::origin::{self, Lane, Origin, Table};
use crate::rules::engine::Engine;
use crate::rules::value::Value;

builtins! {
    "lanes-of" (engine, value, ty, positions) => {
        let (held, ty, positions) = (graph::held(&engine.graph, value.class()?), engine.as_type(ty)?.clone(), positions.ints()?);
        let count = held.ty.count()?;
        let fits = ty.element() == held.ty.element() && ty.count()? == positions.len() as i64;
        (fits && positions.iter().all(|at| (0..count).contains(at))).then_some(())?;
        let table = held.pick(&positions)?;
        engine.want_lanes(ty, table, true).map(Value::Class)
    };
    "source-positions" (engine, value) => {
        let Some(class) = value.class() else {
            return engine.goals.last().and_then(|goal| source_positions(engine, &goal.ty, &goal.origin));
        };
        source_positions(engine, engine.type_of(class), engine.graph[class].data.origin.as_deref()?)
    };
    "assembled" (engine, ty, positions, pieces) => {
        assembled(engine, &engine.as_type(ty)?.clone(), &positions.ints()?, pieces.classes()?).map(Value::Class)
    };
    "enclosing-words" (engine, most) => enclosing_words(engine, most.index()?.try_into().ok()?);
}

/// If a value has each lane of its sources once: for each source, where its lanes lie in the value.
fn source_positions(engine: &Engine, ty: &Type, origin: &Origin) -> Option<Value> {
    let Origin::Table(table) = origin else { return None };
    (table.grain == origin::width(ty)).then_some(())?;
    let mut lanes: Vec<(Lane, i64)> = table.lanes.iter().copied().zip(0..).collect();
    lanes.sort_unstable();
    let of_source = |run: &[(Lane, i64)]| {
        let ty = engine.type_of(run[0].0.source()?);
        let is_whole = ty.count()? == run.len() as i64
            && origin::width(ty) == table.grain
            && run.iter().zip(0..).all(|(lane, index)| lane.0.index() == index);
        is_whole.then(|| run.iter().map(|lane| Value::Int(lane.1)).collect::<Value>())
    };
    lanes.chunk_by(|a, b| a.0.source() == b.0.source()).map(of_source).collect()
}

/// The vector in which the lanes of the 1-D `pieces`, one after the other, lie at `positions`.
fn assembled(engine: &mut Engine, ty: &Type, positions: &[i64], mut pieces: Vec<Id>) -> Option<Id> {
    let shuffle = |engine: &mut Engine, a: Id, b: Id, mask: &[i64]| {
        let ty = Type::vector(&[mask.len() as i64], ty.element());
        engine.add(Draft::new(Op::Shuffle).operand(a).operand(b).ints(mask).node(ty))
    };
    // A balanced tree keeps the lane tables of its nodes small.
    while pieces.len() > 2 {
        let join = |pair: &[Id]| {
            let &[a, b] = pair else { return Some(pair[0]) };
            let count = engine.type_of(a).count()?.checked_add(engine.type_of(b).count()?)?;
            engine.spend(count as usize).then_some(())?;
            shuffle(engine, a, b, &(0..count).collect::<Ints>())
        };
        pieces = pieces.chunks(2).map(join).collect::<Option<_>>()?;
    }
    let mut mask: Ints = (0..positions.len() as i64).collect();
    mask.sort_by_key(|&lane| positions[lane as usize]);
    let flat = shuffle(engine, *pieces.first()?, *pieces.last()?, &mask)?;
    if engine.type_of(flat) == ty {
        return Some(flat);
    }
    engine.add(Draft::new(Op::ShapeCast).operand(flat).node(ty.clone()))
}

/// If the goal's lanes are parts of wider elements, in at most two words of up to `most` lanes:
/// those words as vectors of such lanes, and the mask of the shuffle that picks the goal from them.
fn enclosing_words(engine: &mut Engine, most: u32) -> Option<Value> {
    let goal = Lanes::of(engine)?;
    let (table, bits) = (goal.table(), goal.ty.element_bits().filter(|&bits| bits >= 8)?);
    (table.grain == bits && goal.ty.rank() <= 1).then_some(())?;
    let source = engine.type_of(table.lanes.iter().find_map(|lane| lane.source())?).clone();
    let size = (source.element_bits()? / bits).min(most);
    let has_words =
        |&source: &Id| origin::width(engine.type_of(source)).is_multiple_of(size * bits);
    (size > 1 && table.sources().iter().all(has_words)).then_some(())?;

    let (mut words, mut mask) = (Vec::new(), Ints::new());
    for lane in &table.lanes {
        let word = lane.source().map(|_| lane.at(lane.index() / size))?;
        words.extend((!words.contains(&word)).then_some(word));
        let number = words.iter().position(|&own| own == word).filter(|&number| number < 2)?;
        mask.push((number as u32 * size + lane.index() % size).into());
    }
    let element = match source.element_bits() == Some(size * bits) {
        true => source.element().clone(),
        false => Type::scalar(Scalar::Int(size * bits)),
    };
    let mut split = |word: Lane| {
        let table = Table::new(size * bits, vec![word]);
        let word = engine.want_lanes(Type::vector(&[1], &element), table, true)?;
        let ty = Type::vector(&[size.into()], goal.ty.element());
        engine.add(Draft::new(Op::Bitcast).operand(word).node(ty)).map(Value::Class)
    };
    Some(Value::from([split(*words.first()?)?, split(*words.last()?)?, Value::of_ints(&mask)]))
}
