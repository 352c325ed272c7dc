//! Reading and making constants.

use super::{builtins, truth};
use crate::graph;
use crate::ir::{Family, Id, Node, Op, Scalar, Type, typing};
use crate::origin::{self, Origin, Table};
use crate::rules::engine::Engine;
use crate::rules::value::Value;
use crate::text;

builtins! {
    "apply-map" (_engine, map, point) => {
        // An index may have 32 bits or 64, so it must be a number that means the same in both.
        let (point, is_portable) = (point.ints()?, |value: &i64| i32::try_from(*value).is_ok());
        point.iter().all(is_portable).then_some(())?;
        typing::evaluate(map.map()?.results.first()?, &point).filter(is_portable).map(Value::Int)
    };
    "int" (engine, value) => engine.integer(value).map(Value::Int);
    "static" (engine, list) => Some(list.list()?.iter().map(|entry| engine.integer(entry).map_or_else(|| entry.clone(), Value::Int)).collect());
    "bits" (engine, value) => Some(Value::of_ints(bits(engine, value.class()?)?));
    "is-splat" (engine, value) => truth(bits(engine, value.class()?)?.len() == 1);
    "constant" (engine, ty, bits) => {
        let bits = bits.ints().or_else(|| Some(smallvec::smallvec![bits.int()?]))?;
        engine.constant(&bits, engine.as_type(ty)?.clone()).map(Value::Class)
    };
    "repeat-bits" (_, bits, from, to) => {
        let (bits, from, to) = (bits.int()?, from.index().filter(|&from| from > 0)?, to.index()?);
        (to <= 64 && to % from == 0).then(|| Value::Int((0..to).step_by(from).fold(0, |all, at| all | bits << at)))
    };
    "literal" (engine, ty, literal) => text::parse_literal(literal.text()?, engine.as_type(ty)?.element_scalar()?).map(Value::Int);
    "moved-constant" (engine, node) => moved_constant(engine, node.node()?).map(Value::Class);
    "computed-constant" (engine, node) => computed_constant(engine, node.node()?).map(Value::Class);
    "constant-lanes" (engine) => {
        let goal = engine.goals.last()?;
        goal.sources.iter().all(|&source| bits(engine, source).is_some()).then_some(())?;
        // The rule for shuffles of constants fills poison lanes as MLIR does, which lanes cannot tell.
        (goal.exact || !goal.class.is_some_and(|class| is_shuffle_of_constants(engine, class))).then_some(())?;
        let (ty, origin) = (goal.ty.clone(), goal.origin.clone());
        gather(engine, ty, &origin).map(Value::Class)
    };
}

fn bits<'e>(engine: &'e Engine, class: Id) -> Option<&'e [i64]> {
    Some(engine.graph[class].data.constant.as_ref()?.attrs()[0].ints())
}

fn is_shuffle_of_constants(engine: &Engine, class: Id) -> bool {
    let is_literal = |&operand: &Id| {
        engine.graph[operand].iter().any(|node| matches!(node.op(), Op::Constant | Op::Poison))
    };
    engine.graph[class]
        .iter()
        .any(|node| node.op() == Op::Shuffle && node.operands.iter().all(is_literal))
}

/// What an integer op without flags gives when its operands are constant.
fn computed_constant(engine: &mut Engine, node: &Node) -> Option<Id> {
    let (&first, &last) = (node.operands.first()?, node.operands.last()?);
    let (lhs, rhs) = (bits(engine, first)?, bits(engine, last)?);
    let scalar = engine
        .type_of(first)
        .element_scalar()
        .filter(|scalar| !scalar.is_float() && scalar.bits() <= 64)?;
    node.operator.attr("flags").text().is_none().then_some(())?;
    // An index may have 32 bits or 64, so it must be a number that means the same in both.
    let is_index = |ty: &Type| ty.element_scalar() == Some(Scalar::Index);
    let on_indices = is_index(engine.type_of(first)) || is_index(node.ty());
    let is_portable = |value: i64| !on_indices || i32::try_from(value).is_ok();
    let lane = |(&a, &b): (&i64, &i64)| {
        let result = compute(node, scalar, a, b)?;
        [scalar.sign_extend(a), scalar.sign_extend(b), result]
            .into_iter()
            .all(is_portable)
            .then_some(result)
    };
    // A splat has one value, and a tensor without elements may have none.
    let pairs = lhs.iter().cycle().zip(rhs.iter().cycle()).take(lhs.len().max(rhs.len()));
    let lanes: Vec<_> = pairs.map(lane).collect::<Option<_>>()?;
    engine.constant(&lanes, node.ty().clone())
}

/// One lane of an integer op, from zero-extended bits; none where it would be poison.
fn compute(node: &Node, scalar: Scalar, a: i64, b: i64) -> Option<i64> {
    let signed = (scalar.sign_extend(a), scalar.sign_extend(b));
    let unsigned = (a as u64, b as u64);
    let limit = if scalar == Scalar::Index { 32 } else { scalar.bits().into() };
    let shift = (unsigned.1 < limit).then_some(b);
    Some(match node.op() {
        Op::AddI => a.wrapping_add(b),
        Op::SubI => a.wrapping_sub(b),
        Op::MulI => a.wrapping_mul(b),
        Op::AndI => a & b,
        Op::OrI => a | b,
        Op::XorI => a ^ b,
        Op::ShlI => a << shift?,
        Op::ShrSI => signed.0 >> shift?,
        Op::ShrUI => (unsigned.0 >> shift?) as i64,
        Op::MinSI => signed.0.min(signed.1),
        Op::MaxSI => signed.0.max(signed.1),
        Op::MinUI => unsigned.0.min(unsigned.1) as i64,
        Op::MaxUI => unsigned.0.max(unsigned.1) as i64,
        Op::ExtSI | Op::IndexCast => signed.0,
        Op::ExtUI | Op::TruncI => a,
        Op::CmpI => {
            let predicate = node.operator.attr("predicate").text()?;
            let order = if predicate.starts_with('s') {
                signed.0.cmp(&signed.1)
            } else {
                unsigned.0.cmp(&unsigned.1)
            };
            i64::from(match predicate.trim_start_matches(['s', 'u']) {
                "eq" => order.is_eq(),
                "ne" => order.is_ne(),
                "lt" => order.is_lt(),
                "le" => order.is_le(),
                "gt" => order.is_gt(),
                "ge" => order.is_ge(),
                _ => return None,
            })
        }
        _ => return None,
    })
}

/// What an op that moves data gives when all that it moves is constant.
fn moved_constant(engine: &mut Engine, node: &Node) -> Option<Id> {
    let moved = &node.operands[..node.operands.len().min(1)];
    (node.op().family() == Family::Move
        && moved.iter().all(|&operand| bits(engine, operand).is_some()))
    .then_some(())?;
    gather(engine, node.ty().clone(), &graph::origin_of(&engine.graph, node, false)?)
}

/// The constant with this origin. A poison lane gets the value of the first lane that has one.
fn gather(engine: &mut Engine, ty: Type, origin: &Origin) -> Option<Id> {
    let values = match origin {
        Origin::Strided(source, _) => {
            bits(engine, *source).filter(|bits| bits.len() == 1)?.to_vec()
        }
        Origin::Table(table) => gather_table(engine, table, origin::width(&ty))?,
    };
    engine.constant(&values, ty)
}

fn gather_table(engine: &Engine, table: &Table, width: u32) -> Option<Vec<i64>> {
    let filler =
        *table.lanes.iter().find(|lane| lane.source().is_some()).filter(|_| width <= 64)?;
    // Bit `at` of a source, which is little-endian within and across its elements.
    let piece = |lane: origin::Lane| {
        let source = lane.source()?;
        let (values, own) =
            (bits(engine, source)?, u64::from(origin::width(engine.type_of(source))));
        let element = |at: u64| {
            values.get(if values.len() == 1 { 0 } else { at as usize }).map(|&bits| bits as u64)
        };
        if own == u64::from(table.grain) {
            return element(lane.index().into());
        }
        let first = u64::from(lane.index()) * u64::from(table.grain);
        (0..u64::from(table.grain)).try_fold(0, |piece, bit| {
            Some(piece | (element((first + bit) / own)? >> ((first + bit) % own) & 1) << bit)
        })
    };
    let element = |lanes: &[origin::Lane]| {
        let mut pieces = lanes
            .iter()
            .map(|&lane| piece(if lane.source().is_some() { lane } else { filler }))
            .zip(0..);
        pieces.try_fold(0, |element, (piece, at)| {
            Some(element | (piece? << (at * table.grain)) as i64)
        })
    };
    table.lanes.chunks((width / table.grain) as usize).map(element).collect()
}
