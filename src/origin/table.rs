//! Lane tables: the source of each lane of a small value.

use super::gcd;
use crate::ir::Id;
use smallvec::SmallVec;

/// The pieces of a value's bits, lowest first, each a piece of some source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    /// The bits in a piece: a whole element, unless a bitcast joined pieces that lie apart.
    pub grain: u32,
    /// Whether a wider lane in between may have spread poison to bits that the sources define.
    pub blurred: bool,
    /// The pieces.
    pub lanes: Vec<Lane>,
}

/// A piece of a source, counted in the table's grain; or poison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lane(u64);

impl Lane {
    /// A lane that may hold anything.
    pub const POISON: Lane = Lane(u64::MAX);

    /// Piece `index` of `source`.
    #[inline]
    pub fn new(source: Id, index: u32) -> Lane {
        Lane((usize::from(source) as u64) << 32 | u64::from(index))
    }

    /// The source; none for poison.
    #[inline]
    pub fn source(self) -> Option<Id> {
        (self != Lane::POISON).then(|| Id::from((self.0 >> 32) as usize))
    }

    /// The position in the source.
    #[inline]
    pub fn index(self) -> u32 {
        self.0 as u32
    }

    /// Another piece of the same source. Poison stays poison.
    #[inline]
    pub(crate) fn at(self, index: u32) -> Lane {
        self.source().map_or(self, |source| Lane::new(source, index))
    }
}

/// Needs no multiplication for each lane, as a hasher would.
impl std::hash::Hash for Table {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        let (mut sum, mut weighted) = (0u64, 0u64);
        for lane in &self.lanes {
            sum = sum.wrapping_add(lane.0);
            weighted = weighted.rotate_left(5) ^ sum;
        }
        (self.grain, sum, weighted).hash(state);
    }
}

impl Table {
    /// A table whose lanes have no more poison than their sources.
    pub fn new(grain: u32, lanes: Vec<Lane>) -> Table {
        Table { grain, blurred: false, lanes }
    }

    /// Tables laid end to end, for elements of `width` bits.
    pub(crate) fn join(tables: Vec<Table>, width: u32) -> Table {
        let grain = tables.iter().fold(width.into(), |grain, table| gcd(grain, table.grain.into()));
        let mut all = Table::new(grain as u32, Vec::new());
        for table in tables {
            all.blurred |= table.blurred;
            all.lanes.extend(table.split(all.grain).lanes);
        }
        all.fit(width)
    }

    /// The sources, in the order in which they first occur.
    pub fn sources(&self) -> SmallVec<[Id; 8]> {
        let mut sources = SmallVec::new();
        let runs = self.lanes.chunk_by(|a, b| a.0 >> 32 == b.0 >> 32);
        for source in runs.filter_map(|run| run[0].source()) {
            if !sources.iter().rev().any(|&seen| seen == source) {
                sources.push(source);
            }
        }
        sources
    }

    /// The elements at `positions`, for elements of `width` bits.
    pub(crate) fn pick(&self, positions: &[i64], width: u32) -> Table {
        let pieces = (width / self.grain) as usize;
        let lanes = match pieces {
            1 => positions.iter().map(|&at| self.lanes[at as usize]).collect(),
            _ => (positions.iter())
                .flat_map(|&at| &self.lanes[at as usize * pieces..][..pieces])
                .copied()
                .collect(),
        };
        Table { lanes, ..*self }.fit(width)
    }

    /// The same bits in pieces of `grain`, which divides the present grain.
    pub(crate) fn split(self, grain: u32) -> Table {
        let factor = self.grain / grain;
        if factor == 1 {
            return self;
        }
        let mut lanes = Vec::with_capacity(self.lanes.len() * factor as usize);
        for lane in &self.lanes {
            lanes.extend(
                (0..factor)
                    .map(|part| lane.at(lane.index().wrapping_mul(factor).wrapping_add(part))),
            );
        }
        Table { grain, lanes, ..self }
    }

    /// The same bits in the largest pieces that elements of `width` bits allow.
    pub(crate) fn fit(self, width: u32) -> Table {
        if self.grain == width {
            return self;
        }
        let grain = gcd(self.grain.into(), width.into()) as u32;
        let fine = self.split(grain);
        let joins = |factor: u32| {
            fine.lanes.chunks(factor as usize).all(|run| {
                let first = run[0];
                (first == Lane::POISON || first.index().is_multiple_of(factor))
                    && (run.iter().zip(0..))
                        .all(|(&lane, part)| lane == first.at(first.index().wrapping_add(part)))
            })
        };
        let most = width / grain;
        match (2..=most).rev().find(|&factor| most.is_multiple_of(factor) && joins(factor)) {
            None => fine,
            Some(factor) => {
                let firsts = fine.lanes.iter().step_by(factor as usize);
                let lanes = firsts.map(|lane| lane.at(lane.index() / factor)).collect();
                Table { grain: grain * factor, lanes, ..fine }
            }
        }
    }
}
