//! Sizes, offsets and indices: numbers that a run needs to know.
//!
//! They stay expressions for as long as they can, so that a condition that fails says which
//! unknowns to change.

use super::{Machine, Result};
use crate::ir::{AffineExpr, AffineOp, Id, Mixed, Op, Scalar};
use crate::verify::symbolic::{Bound, Datum, Expr, Function, scalar_of};
use smallvec::SmallVec;

/// The index `variable + constant`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Num {
    pub variable: Expr,
    pub constant: i64,
}

pub type Nums = SmallVec<[Num; 5]>;

impl From<i64> for Num {
    fn from(constant: i64) -> Num {
        Num { variable: Expr::ZERO, constant }
    }
}

impl Num {
    pub fn plus(self, constant: i64) -> Num {
        Num { constant: self.constant.wrapping_add(constant), ..self }
    }

    pub fn is_constant(self) -> bool {
        self.variable == Expr::ZERO
    }
}

impl Machine<'_> {
    /// An integer scalar as an index.
    pub(super) fn num(&mut self, id: Id) -> Result<Num> {
        let element = self.element(id, 0)?;
        Ok(self.widen(element, scalar_of(self.graph[id].ty())))
    }

    pub(super) fn widen(&mut self, mut expr: Expr, scalar: Scalar) -> Num {
        if scalar != Scalar::Index {
            let cast = Function::converting(Op::IndexCast, scalar, Scalar::Index);
            expr = self.state.exprs.binary(cast, expr, Expr::ABSENT);
        }
        let (variable, outer) = self.state.exprs.split_constant(expr);
        let (variable, inner) = self.state.exprs.split_constant(variable);
        Num { variable, constant: outer }.plus(inner)
    }

    /// The operands of the current node's field `name`.
    pub(super) fn nums(&mut self, name: &str) -> Result<Nums> {
        self.node().group(name).iter().map(|&id| self.num(id)).collect()
    }

    /// The entries of the current node's mixed list `name`.
    pub(super) fn mixed(&mut self, name: &str) -> Result<Nums> {
        let node = self.node();
        let entry = |entry: Mixed<&Id>| match entry {
            Mixed::Static(value) => Ok(value.into()),
            Mixed::Dynamic(&id) => self.num(id),
        };
        node.operator.mixed(name, &node.operands).map(entry).collect()
    }

    pub(super) fn expr(&mut self, num: Num) -> Expr {
        let constant = self.state.exprs.bits(num.constant as u64);
        self.combine(Op::AddI, num.variable, constant)
    }

    fn combine(&mut self, op: Op, left: Expr, right: Expr) -> Expr {
        self.state.exprs.binary(Function::plain(op, Scalar::Index), left, right)
    }

    pub(super) fn add(&mut self, left: Num, right: Num) -> Num {
        let variable = match (left.variable, right.variable) {
            (Expr::ZERO, variable) | (variable, Expr::ZERO) => variable,
            (left, right) => self.combine(Op::AddI, left, right),
        };
        Num { variable, constant: left.constant }.plus(right.constant)
    }

    pub(super) fn subtract(&mut self, left: Num, right: Num) -> Num {
        if left.variable == right.variable {
            return left.constant.wrapping_sub(right.constant).into();
        }
        let negated = self.multiply(right, (-1).into());
        self.add(left, negated)
    }

    pub(super) fn multiply(&mut self, left: Num, right: Num) -> Num {
        let (num, factor) = if left.is_constant() { (right, left) } else { (left, right) };
        if !factor.is_constant() {
            let (left, right) = (self.expr(left), self.expr(right));
            return Num { variable: self.combine(Op::MulI, left, right), constant: 0 };
        }
        let constant = num.constant.wrapping_mul(factor.constant);
        if num.is_constant() || factor.constant == 0 {
            return constant.into();
        }
        let factor = self.expr(factor);
        Num { variable: self.combine(Op::MulI, num.variable, factor), constant }
    }

    pub(super) fn divide(&mut self, division: Op, left: Num, right: Num) -> Num {
        let (dividend, divisor) = (self.expr(left), self.expr(right));
        let quotient = self.combine(division, dividend, divisor);
        self.widen(quotient, Scalar::Index)
    }

    pub(super) fn product(&mut self, factors: impl IntoIterator<Item = Num>) -> Num {
        factors.into_iter().fold(1.into(), |product, factor| self.multiply(product, factor))
    }

    /// `start + Σ indices[k] · strides[k]`.
    pub(super) fn dot(&mut self, start: Num, indices: &[Num], strides: &[Num]) -> Num {
        indices.iter().zip(strides).fold(start, |sum, (&index, &stride)| {
            let term = self.multiply(index, stride);
            self.add(sum, term)
        })
    }

    /// The value of an affine expression. Its depth is bounded by the reader.
    pub(super) fn affine(&mut self, expr: &AffineExpr, dims: &[Num], symbols: &[Num]) -> Num {
        let missing = Num { variable: Expr::POISON, constant: 0 };
        let (op, sides) = match expr {
            AffineExpr::Dim(dim) => return dims.get(*dim).copied().unwrap_or(missing),
            AffineExpr::Symbol(symbol) => return symbols.get(*symbol).copied().unwrap_or(missing),
            AffineExpr::Constant(value) => return (*value).into(),
            AffineExpr::Binary(op, sides) => (*op, sides),
        };
        let [left, right] = [0, 1].map(|side| self.affine(&sides[side], dims, symbols));
        let division = match op {
            AffineOp::Add => return self.add(left, right),
            AffineOp::Mul => return self.multiply(left, right),
            AffineOp::CeilDiv => Op::CeilDivSI,
            AffineOp::FloorDiv | AffineOp::Mod => Op::FloorDivSI,
        };
        let quotient = self.divide(division, left, right);
        if op != AffineOp::Mod {
            return quotient;
        }
        let whole = self.multiply(quotient, right);
        self.subtract(left, whole)
    }

    /// The value of `expr` in this run, which from now on holds only for that value.
    pub(super) fn pin(&mut self, expr: Expr) -> Option<u64> {
        let state = &mut *self.state;
        if let Some(bits) = state.exprs.constant(expr) {
            return Some(bits);
        }
        let mut pending: SmallVec<[Expr; 8]> = smallvec::smallvec![expr];
        while let Some(part) = pending.pop() {
            if state.pinned.insert(part) {
                pending.extend(state.exprs.item(part).parts());
            }
        }
        match state.valuation.value(&state.exprs, expr) {
            Datum::Bits(bits) => Some(bits),
            Datum::Poison | Datum::Undefined(_) => None,
        }
    }

    /// Like [`Machine::pin`], where poison is undefined behaviour.
    pub(super) fn decide(&mut self, expr: Expr) -> u64 {
        self.pin(expr).unwrap_or_else(|| {
            self.fault();
            0
        })
    }

    pub fn value(&mut self, num: Num) -> i64 {
        num.constant.wrapping_add(self.decide(num.variable) as i64)
    }

    pub(super) fn values(&mut self, nums: &[Num]) -> crate::ir::Ints {
        nums.iter().map(|&num| self.value(num)).collect()
    }

    /// The condition `0 <= num`, or `0 == num`.
    pub(super) fn bound(num: Num, exactly: bool) -> Bound {
        let least = num.constant.saturating_neg();
        Bound { expr: num.variable, least, most: if exactly { least } else { i64::MAX } }
    }

    fn require(&mut self, num: Num, exactly: bool) {
        if !num.is_constant() {
            self.conduct().bounds.add(Self::bound(num, exactly));
        }
        let value = self.value(num);
        if value < 0 || exactly && value != 0 {
            self.fault();
        }
    }

    pub(super) fn require_equal(&mut self, left: Num, right: Num) {
        let difference = self.subtract(left, right);
        self.require(difference, true);
    }

    pub(super) fn require_at_most(&mut self, small: Num, large: Num) {
        let slack = self.subtract(large, small);
        self.require(slack, false);
    }

    pub(super) fn require_inside(&mut self, index: Num, size: Num) {
        self.require_at_most(0.into(), index);
        self.require_at_most(index.plus(1), size);
    }

    /// Requires `small <= large` unless `guard` is 0.
    pub(super) fn require_if(&mut self, guard: Expr, small: Num, large: Num, exactly: bool) {
        let slack = self.subtract(large, small);
        if guard == Expr::ONE {
            return self.require(slack, exactly);
        }
        let slack = self.expr(slack);
        let guarded = self.state.exprs.select([guard, slack, Expr::ZERO]);
        let guarded = self.widen(guarded, Scalar::Index);
        self.require(guarded, exactly);
    }

    /// The `i1` that says whether `left < right`.
    pub(super) fn less(&mut self, left: Num, right: Num) -> Expr {
        if left.is_constant() && right.is_constant() {
            return if left.constant < right.constant { Expr::ONE } else { Expr::ZERO };
        }
        let (left, right) = (self.expr(left), self.expr(right));
        self.state.exprs.binary(Function::index_less(), left, right)
    }

    pub(super) fn wish_inside(&mut self, index: Num, size: Num) {
        for slack in [index, self.subtract(size, index.plus(1))] {
            if !slack.is_constant() {
                self.state.wishes.add(Self::bound(slack, false));
            }
        }
    }
}
