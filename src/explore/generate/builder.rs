//! A growing term, and the random choices that all families make.
//!
//! Invariant: every node has passed the type rules. Random numbers never have the type `usize`,
//! so that a seed means the same on every platform.

use crate::ir::{
    Attr, Draft, Id, Ints, Kind, Mixed, Node, Op, Scalar, Term, Type, Version, typing,
};
use std::ops::RangeInclusive;

/// No step makes a value with more elements, so programs stay quick to check in full.
pub(super) const MOST_ELEMENTS: i64 = 256;

/// Operands are chosen among this many of the latest candidates, which makes for long chains.
const RECENT: usize = 6;

pub(super) struct Builder {
    term: Term,
    rng: fastrand::Rng,
    inputs: usize,
    length: usize,
    /// The arguments of type `index` that dynamic positions are computed from.
    unknowns: Vec<Id>,
}

impl Builder {
    pub fn new(seed: u64, length: usize) -> Builder {
        let rng = fastrand::Rng::with_seed(seed);
        Builder { term: Term::default(), rng, inputs: 0, length, unknowns: Vec::new() }
    }

    pub fn wants_more(&self) -> bool {
        self.term.nodes().len() - self.inputs < self.length
    }

    /// The program, whose results are the values that nothing uses, other than memrefs.
    pub fn finish(self) -> Term {
        let count = self.term.nodes().len();
        let (mut term, mut moved) = (Term::default(), vec![Id::from(0); count]);
        let mut used = vec![false; count];
        let (inputs, ops): (Vec<_>, Vec<_>) =
            self.term.iter().partition(|(_, node)| node.op() == Op::Input);
        for (id, node) in inputs.into_iter().chain(ops) {
            node.operands.iter().for_each(|&operand| used[usize::from(operand)] = true);
            moved[usize::from(id)] = term.add(node.map(|operand| moved[usize::from(operand)]));
        }
        for (id, node) in self.term.iter().filter(|&(id, _)| !used[usize::from(id)]) {
            if !matches!(node.ty().kind(), Kind::State | Kind::Tuple | Kind::MemRef) {
                term.output(moved[usize::from(id)]);
            }
        }
        term
    }

    pub fn ty(&self, value: Id) -> Type {
        self.term[value].ty().clone()
    }

    pub fn shape(&self, value: Id) -> Ints {
        self.term[value].ty().shape().into()
    }

    pub fn input(&mut self, ty: Type) -> Id {
        self.inputs += 1;
        self.term.input(self.inputs - 1, ty)
    }

    /// Appends the op with this result type, if it is valid and the result is small enough.
    pub fn typed(&mut self, draft: Draft<Id>, ty: Type) -> Option<Id> {
        let node = draft.node(ty);
        let operands = self.term.operand_types(&node);
        let lanes = node.ty().shape().iter().filter_map(|dim| dim.checked_abs()).product::<i64>();
        let valid = lanes <= MOST_ELEMENTS
            && typing::check(&node.operator, &operands).is_ok()
            && typing::exists_in(&node.operator, &operands, Version::V22);
        valid.then(|| self.term.add(node))
    }

    /// Appends the op with the result type that it implies, if it is valid.
    pub fn add(&mut self, draft: Draft<Id>) -> Option<Id> {
        let ty = self.implied(&draft)?;
        self.typed(draft, ty)
    }

    pub fn implied(&self, draft: &Draft<Id>) -> Option<Type> {
        let node = draft.clone().node(Type::state());
        typing::infer(&node.operator, &self.term.operand_types(&node))
    }

    /// One of the results of an op that has several.
    pub fn result(&mut self, tuple: Id, number: i64) -> Option<Id> {
        self.add(Draft::new(Op::Result).operand(tuple).attr(Attr::Int(number)))
    }

    /// One of the latest values whose type suits.
    pub fn recent(&mut self, suits: impl Fn(&Type) -> bool) -> Option<Id> {
        let latest = self.term.iter().rev().take(8 * RECENT);
        let found: Vec<Id> =
            latest.filter(|(_, node)| suits(node.ty())).map(|(id, _)| id).collect();
        (!found.is_empty()).then(|| self.pick(&found[..found.len().min(RECENT)]))
    }

    /// A value of this type: mostly a recent one, else a constant or a new argument.
    pub fn value(&mut self, ty: &Type) -> Id {
        let recent = self.recent(|other| other == ty).filter(|_| !self.one_in(6));
        let known = recent.or_else(|| self.one_in(3).then(|| self.constant(ty))?);
        known.unwrap_or_else(|| self.input(ty.clone()))
    }

    /// A splat or a list of small numbers.
    pub fn constant(&mut self, ty: &Type) -> Option<Id> {
        let scalar = ty.element_scalar()?;
        let count = ty.count().filter(|_| self.one_in(2)).unwrap_or(1);
        let bits: Vec<i64> = (0..count).map(|_| self.number(scalar)).collect();
        self.typed(Draft::new(Op::Constant).ints(&bits), ty.clone())
    }

    fn number(&mut self, scalar: Scalar) -> i64 {
        let float: f32 = self.pick(&[0.0, -0.0, 1.0, -1.0, 0.5, 2.0, 3.0, -7.25]);
        match scalar {
            Scalar::F16 => half::f16::from_f32(float).to_bits().into(),
            Scalar::BF16 => half::bf16::from_f32(float).to_bits().into(),
            Scalar::F32 => float.to_bits().into(),
            Scalar::F64 => f64::from(float).to_bits() as i64,
            _ => scalar.truncate(self.between(-2..=9)),
        }
    }

    pub fn index(&mut self, value: i64) -> Id {
        self.term.add(Node::constant(&[value], Type::index()))
    }

    pub fn indices(&mut self, values: &[i64]) -> Vec<Id> {
        values.iter().map(|&value| self.index(value)).collect()
    }

    /// An index that depends on an argument and is below `end`, which must be positive.
    pub fn unknown_below(&mut self, end: i64) -> Id {
        if self.unknowns.is_empty() || (self.unknowns.len() < 3 && self.one_in(3)) {
            let argument = self.input(Type::index());
            self.unknowns.push(argument);
        }
        let (unknown, last) = (self.pick(&self.unknowns.clone()), self.index(end - 1));
        self.term.add(Draft::new(Op::MinUI).operand(unknown).operand(last).node(Type::index()))
    }

    /// The entries of a mixed list, a few of them as constant operands.
    pub fn spelled(&mut self, values: &[i64]) -> Vec<Mixed<Id>> {
        let entry = |&value: &i64| match self.one_in(8) {
            true => Mixed::Dynamic(self.index(value)),
            false => Mixed::Static(value),
        };
        values.iter().map(entry).collect()
    }

    pub fn between(&mut self, range: RangeInclusive<i64>) -> i64 {
        self.rng.i64(range)
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.rng.u64(..end as u64) as usize
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// One of the last few of `choices`.
    pub fn pick_recent<T: Clone>(&mut self, choices: &[T]) -> T {
        self.pick(&choices[choices.len().saturating_sub(RECENT)..])
    }

    /// `f32` or `i32`.
    pub fn word(&mut self) -> Type {
        Type::scalar(self.pick(&[Scalar::F32, Scalar::Int(32)]))
    }

    pub fn permutation(&mut self, rank: usize) -> Ints {
        let mut order: Ints = (0..rank as i64).collect();
        (1..rank).for_each(|end| order.swap(end, self.below(end + 1)));
        order
    }

    /// Dims for at most `6^rank` elements.
    pub fn dims(&mut self, ranks: RangeInclusive<i64>) -> Ints {
        (0..self.between(ranks)).map(|_| self.pick(&[1, 2, 2, 3, 4, 4, 6])).collect()
    }

    pub fn divisor(&mut self, number: i64) -> i64 {
        self.pick(&(1..=number).filter(|divisor| number % divisor == 0).collect::<Vec<_>>())
    }

    /// `rank` dims, at least one, whose product is the positive `count`.
    pub fn factors(&mut self, mut count: i64, rank: usize) -> Ints {
        let mut dims = Ints::new();
        for _ in 1..rank {
            dims.push(self.divisor(count));
            count /= dims[dims.len() - 1];
        }
        dims.push(count);
        permuted(&dims, &self.permutation(dims.len()))
    }

    /// The offsets and sizes of a part of `shape`, which spans all of any scalable dim.
    pub fn window(&mut self, shape: &[i64]) -> (Ints, Ints) {
        let part = |&dim: &i64| {
            let size = if dim < 0 || self.one_in(2) { dim.abs() } else { self.between(1..=dim) };
            (self.between(0..=dim.abs() - size), size)
        };
        shape.iter().map(part).unzip()
    }

    /// An elementwise op on two values of one type that cannot trap.
    pub fn arithmetic(&mut self, lhs: Id, rhs: Id) -> Option<Id> {
        let op = self.arithmetic_op(&self.ty(lhs));
        self.add(Draft::new(op).operand(lhs).operand(rhs))
    }

    pub fn arithmetic_op(&mut self, ty: &Type) -> Op {
        match ty.element_scalar().is_some_and(Scalar::is_float) {
            true => self.pick(&[Op::AddF, Op::SubF, Op::MulF]),
            false => self.pick(&[Op::AddI, Op::SubI, Op::MulI, Op::XorI]),
        }
    }

    /// A reassociation that cuts `rank` dims into runs.
    pub fn groups(&mut self, rank: usize) -> Vec<Ints> {
        let mut groups: Vec<Ints> = Vec::new();
        for dim in 0..rank as i64 {
            match groups.last_mut() {
                Some(group) if self.one_in(2) => group.push(dim),
                _ => groups.push(Ints::from_slice(&[dim])),
            }
        }
        groups
    }

    /// A reassociation that splits some of `sizes`, and the sizes that it leads to.
    pub fn split(&mut self, sizes: &[i64]) -> (Vec<Ints>, Ints) {
        let (mut groups, mut finer) = (Vec::new(), Ints::new());
        for &size in sizes {
            let start = finer.len() as i64;
            if size > 0 && sizes.len() < 4 && self.one_in(2) {
                finer.extend(self.factors(size, 2));
            } else {
                finer.push(size);
            }
            groups.push((start..finer.len() as i64).collect());
        }
        (groups, finer)
    }
}

pub(super) fn permuted(list: &[i64], permutation: &[i64]) -> Ints {
    permutation.iter().map(|&dim| list[dim as usize]).collect()
}

pub(super) fn reassociation(groups: &[Ints]) -> Attr {
    Attr::List(groups.iter().cloned().map(Attr::Ints).collect())
}

pub(super) fn projection(dims: usize, picks: &[i64]) -> Attr {
    Attr::Map(crate::ir::AffineMap::projection(dims, picks).into())
}

pub(super) fn mask_type(shape: &[i64]) -> Type {
    Type::vector(shape, &Type::scalar(Scalar::Int(1)))
}
