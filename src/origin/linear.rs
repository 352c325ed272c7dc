//! Index values as sums of unknowns, so that `%i + 1` is known to follow `%i`.

use crate::ir::{AffineExpr, AffineOp, Id, Kind, Mixed, Node, Op, Scalar, Term, Type};
use smallvec::SmallVec;

/// How many definitions deep an index is followed.
const MAX_DEPTH: u32 = 6;

/// A program in which a value's definition can be looked up: a term or an e-graph.
pub(crate) trait Definitions {
    /// The one id that stands for this value, and the node that defines it.
    fn definition(&self, value: Id) -> (Id, &Node);

    fn type_of(&self, value: Id) -> &Type {
        self.definition(value).1.ty()
    }
}

impl Definitions for Term {
    fn definition(&self, value: Id) -> (Id, &Node) {
        match (self[value].op(), &self[value].operands[..]) {
            (Op::Input, &[definition]) => (definition, &self[definition]),
            _ => (value, &self[value]),
        }
    }
}

/// Something whose value is not known: a value, a memref's stride, or the product of both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Unknown {
    pub value: Option<Id>,
    pub stride: Option<(Id, usize)>,
}

/// A constant plus multiples of unknowns, which are sorted. Arithmetic wraps, as `index` does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Linear {
    pub constant: i64,
    pub terms: SmallVec<[(Unknown, i64); 2]>,
}

impl Linear {
    pub fn constant(constant: i64) -> Linear {
        Linear { constant, terms: SmallVec::new() }
    }

    /// The sum that an index value stands for.
    pub fn of(program: &impl Definitions, value: Id) -> Linear {
        Linear::follow(program, value, MAX_DEPTH)
    }

    /// The sum that an entry of a mixed list stands for.
    pub fn of_mixed(program: &impl Definitions, entry: Mixed<&Id>) -> Linear {
        match entry {
            Mixed::Static(value) => Linear::constant(value),
            Mixed::Dynamic(&value) => Linear::of(program, value),
        }
    }

    /// `self - other`, if that is a constant.
    pub fn minus(&self, other: &Linear) -> Option<i64> {
        (self.terms == other.terms).then(|| self.constant.wrapping_sub(other.constant))
    }

    /// `self + other * factor`.
    pub fn plus(mut self, other: &Linear, factor: i64) -> Linear {
        self.constant = self.constant.wrapping_add(other.constant.wrapping_mul(factor));
        for &(unknown, times) in &other.terms {
            let times = times.wrapping_mul(factor);
            match self.terms.binary_search_by_key(&unknown, |term| term.0) {
                Ok(at) => self.terms[at].1 = self.terms[at].1.wrapping_add(times),
                Err(at) => self.terms.insert(at, (unknown, times)),
            }
        }
        self.terms.retain(|term| term.1 != 0);
        self
    }

    /// `self` times the unknown stride of a memref's dim.
    pub fn times_stride(&self, memref: Id, dim: usize) -> Linear {
        let stride = Some((memref, dim));
        let terms =
            self.terms.iter().map(|&(unknown, times)| (Unknown { stride, ..unknown }, times));
        let terms = terms.chain([(Unknown { value: None, stride }, self.constant)]).collect();
        Linear::default().plus(&Linear { constant: 0, terms }, 1)
    }

    fn times(self, other: Linear) -> Option<Linear> {
        let (factor, rest) = if self.terms.is_empty() { (self, other) } else { (other, self) };
        factor.terms.is_empty().then(|| Linear::default().plus(&rest, factor.constant))
    }

    fn follow(program: &impl Definitions, value: Id, depth: u32) -> Linear {
        let (value, node) = program.definition(value);
        let operand = |at: usize| Linear::follow(program, node.operands[at], depth - 1);
        let known = match node.op() {
            _ if node.ty().kind() != Kind::Scalar(Scalar::Index) => None,
            Op::Constant => Some(Linear::constant(node.operator.ints("bits")[0])),
            _ if depth == 0 || node.operands.len() > 4 => None,
            Op::AddI => Some(operand(0).plus(&operand(1), 1)),
            Op::SubI => Some(operand(0).plus(&operand(1), -1)),
            Op::MulI => operand(0).times(operand(1)),
            Op::AffineApply => node.operator.attr("map").map().and_then(|map| {
                let operands: SmallVec<[_; 4]> = (0..node.operands.len()).map(operand).collect();
                Linear::of_affine(map.results.first()?, map.dims, &operands)
            }),
            _ => None,
        };
        let unknown = Unknown { value: Some(value), stride: None };
        known.unwrap_or_else(|| Linear { constant: 0, terms: smallvec::smallvec![(unknown, 1)] })
    }

    fn of_affine(expr: &AffineExpr, dims: usize, operands: &[Linear]) -> Option<Linear> {
        let side = |side| Linear::of_affine(side, dims, operands);
        match expr {
            AffineExpr::Constant(value) => Some(Linear::constant(*value)),
            AffineExpr::Dim(dim) => operands.get(*dim).cloned(),
            AffineExpr::Symbol(symbol) => operands.get(dims + symbol).cloned(),
            AffineExpr::Binary(AffineOp::Add, sides) => {
                Some(side(&sides[0])?.plus(&side(&sides[1])?, 1))
            }
            AffineExpr::Binary(AffineOp::Mul, sides) => side(&sides[0])?.times(side(&sides[1])?),
            AffineExpr::Binary(..) => None,
        }
    }
}
