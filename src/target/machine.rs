//! About how many machine instructions are left of an op once a back end has tidied up.
//!
//! Each row of a vector fills whole registers of its own. Picking or placing rows is only a
//! renaming; what costs is lanes that change their place in a register.

use super::features::{Shapes, bits, lanes, row_lanes, rows};
use crate::ir::{Family, Op, Type};
use crate::origin::{Held, MAX_TABLE_LANES, Movement};
use smallvec::SmallVec;

/// Most shuffles cannot move a lane out of its domain of this many bits.
const DOMAIN_BITS: f64 = 128.0;

/// The loads or stores of a memory access. An odd number of bytes takes several.
pub(super) fn accesses(op: &Shapes) -> f64 {
    let (value, operator) = (op.value(), op.operator);
    if operator.op().family() != Family::Access {
        return 0.0;
    }
    let walks_last_dim = operator.attr("map").map().is_none_or(|map| {
        let last = map.picks().and_then(|picks| picks.last().copied());
        last.is_none_or(|dim| dim < 0 || dim == map.dims as i64 - 1)
    });
    if !walks_last_dim {
        return 2.0 * lanes(value);
    }
    let (bytes, register) = (
        (row_lanes(value) * bits(value) / 8.0).ceil() as u64,
        (op.register_bits / 8.0).max(1.0) as u64,
    );
    rows(value)
        * ((bytes / register) as f64
            + f64::from((2 * (bytes % register).count_ones()).saturating_sub(1)))
}

/// The shuffles, blends, inserts and extracts of an op that moves lanes.
pub(super) fn shuffles(op: &Shapes) -> f64 {
    let (operator, value) = (op.operator, op.value());
    match operator.op() {
        Op::ToElements => lanes(value) - rows(value),
        Op::Deinterleave => 2.0 * op.registers(value),
        Op::Bitcast => 0.0,
        _ if operator.op().family() != Family::Move
            || !value.is_vector() && operator.op() != Op::Extract =>
        {
            0.0
        }
        _ => moved(op).unwrap_or_else(|| op.registers(value)),
    }
}

/// Where a lane is: the operand, the register, and the place in it.
type Place = (usize, i64, i64);

fn moved(op: &Shapes) -> Option<f64> {
    let (ty, per_register) =
        (op.operator.ty(), (op.register_bits / bits(op.operator.ty())).max(1.0) as i64);
    let count = ty.count().filter(|&count| count <= MAX_TABLE_LANES)?;
    let operands: SmallVec<[Held; 2]> =
        op.operands.iter().map(|&ty| Held { id: 0.into(), ty, origin: None }).collect();
    let place = |operand: usize, at: i64| {
        let row = row_lanes(op.operands[operand]) as i64;
        (operand, at / row * row + at % row / per_register, at % row % per_register)
    };
    let places: Vec<Option<Place>> = match Movement::of(op.operator, &operands)? {
        Movement::View(view) => view.positions().into_iter().map(|at| Some(place(0, at))).collect(),
        Movement::Overlay(_) if row_lanes(op.operands[0]) == row_lanes(ty) => return Some(0.0),
        Movement::Overlay(_) => {
            return Some(
                op.registers(op.operands[0])
                    * if (row_lanes(op.operands[0]) as i64) % per_register == 0 {
                        0.0
                    } else {
                        1.5
                    },
            );
        }
        Movement::Gather(_) if op.operator.op() == Op::FromElements => {
            return Some(1.5 * (count as f64 - rows(ty)));
        }
        Movement::Gather(positions) => {
            let first = op.operands[0].count()?;
            positions
                .into_iter()
                .map(|at| {
                    (at >= 0).then(|| if at < first { place(0, at) } else { place(1, at - first) })
                })
                .collect()
        }
        Movement::Bits => return Some(0.0),
    };
    let mut registers: Vec<_> = places
        .chunks(row_lanes(ty) as usize)
        .flat_map(|row| row.chunks(per_register as usize))
        .collect();
    registers.sort_unstable();
    registers.dedup();
    Some(registers.into_iter().map(|register| assembled(register, ty)).sum())
}

/// The instructions that fill one register with lanes from these places.
fn assembled(register: &[Option<Place>], ty: &Type) -> f64 {
    let domain = (DOMAIN_BITS / bits(ty)).max(1.0) as i64;
    let lanes = || register.iter().zip(0..).filter_map(|(place, at)| Some(((*place)?, at)));
    let mut sources: SmallVec<[(usize, i64); 8]> =
        lanes().map(|(place, _)| (place.0, place.1)).collect();
    sources.sort_unstable();
    sources.dedup();
    // Whether each lane has the source that its neighbour within `block` lanes has, one place on.
    let moves_blocks = |block: i64| {
        let follows = |((before, at), (place, next)): ((Place, i64), (Place, i64))| {
            at / block != next / block || place == (before.0, before.1, before.2 + next - at)
        };
        lanes().all(|(place, at)| place.2 % block == at % block)
            && lanes().zip(lanes().skip(1)).all(follows)
    };
    let stays_in_domain = lanes().all(|(place, at)| place.2 / domain == at / domain);
    let is_unpack = || {
        (0..domain.ilog2()).map(|level| 1 << level).any(|block| {
            let first = lanes().next().map(|(place, _)| place);
            lanes().all(|(place, at)| {
                let first = first.unwrap_or(place);
                ((place.0, place.1) == (first.0, first.1)) == (at / block % 2 == 0)
                    && (2 * block == domain
                        || place.2 % (domain / 2) == at % domain / (2 * block) * block + at % block)
            })
        })
    };
    let per_source = if stays_in_domain
        || bits(ty) >= 32.0
        || register.len() == 1
        || lanes().all(|(place, _)| place.2 == 0)
    {
        1.0
    } else {
        2.0
    };
    let moved_sources = sources
        .iter()
        .filter(|&&source| lanes().any(|(place, at)| (place.0, place.1) == source && place.2 != at))
        .count() as f64;
    match sources.len() {
        0 => 0.0,
        1 => moved_sources * if moves_blocks(domain) { 1.0 } else { per_source },
        2 if moves_blocks(domain) || stays_in_domain && is_unpack() => 1.0,
        many => (moved_sources * per_source + (many - 1) as f64)
            .min(1.5 * lanes().count() as f64 + moved_sources.min(lanes().count() as f64)),
    }
}
