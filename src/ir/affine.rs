//! Affine maps, kept as they were written.

use super::Ints;
use std::fmt::{self, Display};

/// `affine_map<(dims)[symbols] -> (results)>`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AffineMap {
    /// How many dims the map takes.
    pub dims: usize,
    /// How many symbols the map takes, after its dims.
    pub symbols: usize,
    /// One expression per result.
    pub results: Vec<AffineExpr>,
}

/// One result of an affine map. `a - b` is `a + b * -1`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AffineExpr {
    /// `d0`, `d1`, …
    Dim(usize),
    /// `s0`, `s1`, …
    Symbol(usize),
    /// An integer.
    Constant(i64),
    /// An operator and its two sides.
    Binary(AffineOp, Box<[AffineExpr; 2]>),
}

/// The binary operators of affine expressions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AffineOp {
    /// `+`
    Add,
    /// `*`
    Mul,
    /// `mod`
    Mod,
    /// `floordiv`
    FloorDiv,
    /// `ceildiv`
    CeilDiv,
}

impl AffineMap {
    /// The map whose result `k` is dim `picks[k]`, or the constant 0 where that is -1.
    pub fn projection(dims: usize, picks: &[i64]) -> AffineMap {
        let result = |&pick| usize::try_from(pick).map_or(AffineExpr::Constant(0), AffineExpr::Dim);
        AffineMap { dims, symbols: 0, results: picks.iter().map(result).collect() }
    }

    /// The inverse of [`AffineMap::projection`], for maps of that form.
    pub fn picks(&self) -> Option<Ints> {
        let pick = |result: &AffineExpr| match *result {
            AffineExpr::Dim(dim) => Some(dim as i64),
            AffineExpr::Constant(0) => Some(-1),
            _ => None,
        };
        (self.symbols == 0).then(|| self.results.iter().map(pick).collect())?
    }
}

impl AffineExpr {
    /// `left op right`.
    pub fn binary(op: AffineOp, left: AffineExpr, right: AffineExpr) -> AffineExpr {
        AffineExpr::Binary(op, Box::new([left, right]))
    }
}

impl Display for AffineExpr {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (op, sides) = match self {
            AffineExpr::Dim(dim) => return write!(f, "d{dim}"),
            AffineExpr::Symbol(symbol) => return write!(f, "s{symbol}"),
            AffineExpr::Constant(value) => return value.fmt(f),
            AffineExpr::Binary(op, sides) => (*op, sides),
        };
        for (position, side) in sides.iter().enumerate() {
            if position == 1 {
                f.write_str(match op {
                    AffineOp::Add => " + ",
                    AffineOp::Mul => " * ",
                    AffineOp::Mod => " mod ",
                    AffineOp::FloorDiv => " floordiv ",
                    AffineOp::CeilDiv => " ceildiv ",
                })?;
            }
            match side {
                AffineExpr::Binary(inner, _)
                    if op != AffineOp::Add || (position == 1 && *inner == AffineOp::Add) =>
                {
                    write!(f, "({side})")?
                }
                _ => side.fmt(f)?,
            }
        }
        Ok(())
    }
}

impl Display for AffineMap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names = |letter, count| (0..count).map(|n| format!("{letter}{n}")).collect::<Vec<_>>();
        write!(f, "affine_map<({})", names('d', self.dims).join(", "))?;
        if self.symbols > 0 {
            write!(f, "[{}]", names('s', self.symbols).join(", "))?;
        }
        let results: Vec<_> = self.results.iter().map(AffineExpr::to_string).collect();
        write!(f, " -> ({})>", results.join(", "))
    }
}
