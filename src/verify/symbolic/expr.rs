//! Expressions for single elements, stored once each, so that comparing two takes one step.
//!
//! An expression is a string of bits; only functions know whether those are a float. Building one
//! folds constants, orders commuting operands and resolves bit slices.
//!
//! Invariant: every simplification is an equality, poison included, and an expression is newer
//! than its parts.

use super::{Datum, Function, float_bits, float_value};
use crate::ir::{Effect, Op, Scalar};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::hash_map::Entry;

/// An expression in an [`Exprs`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Expr(u32);

/// A function in an [`Exprs`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FunctionId(u32);

/// The top of an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    /// Fills the places of operands that a function lacks.
    Absent,
    Poison,
    /// An element of `tensor.empty` or of fresh memory. It spreads as poison does.
    Unspecified,
    Bits(u64),
    Symbol(Symbol),
    Apply(FunctionId, [Expr; 3]),
    /// Condition, then, else. Poison in the side not taken does no harm.
    Select([Expr; 3]),
    Slice {
        of: Expr,
        low: u32,
        width: u32,
    },
    Join {
        low: Expr,
        low_width: u32,
        high: Expr,
        width: u32,
    },
    /// `value`, unless `whole` is poison: what is left of a lane that was part of a wider one, or
    /// of operands that cancel.
    Fragile {
        value: Expr,
        whole: Expr,
    },
}

/// An unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbol {
    pub role: Role,
    /// The node or the region of memory that it belongs to.
    pub owner: u32,
    pub position: i64,
    pub scalar: Scalar,
}

/// What an unknown stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// An element of an input.
    Element,
    /// What memory held before the term wrote it.
    Cell,
    /// A dynamic size of an input.
    Size,
    /// A memref's dynamic offset, or the gap that a dynamic stride leaves.
    Spacing,
    VScale,
    /// An element of a value that was not looked into. It cannot be chosen freely.
    Hidden,
}

/// A store of expressions.
#[derive(Default)]
pub struct Exprs {
    items: Vec<Item>,
    /// Each expression with its [`Item::Fragile`] marks taken out.
    sturdy: Vec<Expr>,
    applications: FxHashMap<(FunctionId, [Expr; 3]), Expr>,
    others: FxHashMap<Item, Expr>,
    functions: Vec<Function>,
    function_ids: FxHashMap<Function, FunctionId>,
}

/// What some expressions contain.
#[derive(Clone, Copy, Default)]
pub struct Contents {
    /// A value that was not looked into, or an op whose meaning is not known.
    pub is_abstract: bool,
    pub is_relaxed: bool,
    pub is_approximate: bool,
    pub has_unknowns: bool,
}

impl Expr {
    pub const ABSENT: Expr = Expr(0);
    pub const POISON: Expr = Expr(1);
    pub const UNSPECIFIED: Expr = Expr(2);
    pub const ZERO: Expr = Expr(3);
    pub const ONE: Expr = Expr(4);

    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// Whether any value may take its place.
    pub fn is_arbitrary(self) -> bool {
        self == Expr::POISON || self == Expr::UNSPECIFIED
    }

    /// The expression that [`Exprs::symbols`] made `distance` places after this one.
    pub fn later(self, distance: i64) -> Expr {
        Expr(self.0 + distance as u32)
    }
}

impl Item {
    pub fn parts(&self) -> impl Iterator<Item = Expr> + use<> {
        let parts = match *self {
            Item::Apply(_, parts) | Item::Select(parts) => parts,
            Item::Slice { of, .. } => [of, Expr::ABSENT, Expr::ABSENT],
            Item::Join { low, high, .. } => [low, high, Expr::ABSENT],
            Item::Fragile { value, whole } => [value, whole, Expr::ABSENT],
            _ => [Expr::ABSENT; 3],
        };
        parts.into_iter().take_while(|&part| part != Expr::ABSENT)
    }
}

impl Exprs {
    /// Forgets every expression. Must be called before the first use.
    pub fn reset(&mut self) {
        crate::verify::recycle(&mut self.applications);
        crate::verify::recycle(&mut self.others);
        self.functions.clear();
        self.function_ids.clear();
        self.items.clear();
        self.items.extend([Item::Absent, Item::Poison, Item::Unspecified]);
        self.items.extend([Item::Bits(0), Item::Bits(1)]);
        self.sturdy.clear();
        self.sturdy.extend((0..self.items.len() as u32).map(Expr));
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn item(&self, expr: Expr) -> Item {
        self.items[expr.index()]
    }

    /// An expression with the same value that is poison less often.
    pub(super) fn sturdy(&self, expr: Expr) -> Expr {
        self.sturdy[expr.index()]
    }

    pub fn function(&self, id: FunctionId) -> &Function {
        &self.functions[id.0 as usize]
    }

    pub fn function_id(&mut self, function: Function) -> FunctionId {
        *self.function_ids.entry(function).or_insert_with(|| {
            self.functions.push(function);
            FunctionId(self.functions.len() as u32 - 1)
        })
    }

    fn push(&mut self, item: Item) -> Expr {
        let expr = Expr(self.items.len() as u32);
        self.items.push(item);
        self.sturdy.push(expr);
        expr
    }

    fn intern(&mut self, item: Item) -> Expr {
        match self.others.entry(item) {
            Entry::Occupied(known) => return *known.get(),
            Entry::Vacant(free) => free.insert(Expr(self.items.len() as u32)),
        };
        self.add(item)
    }

    /// Stores an item that is not there yet.
    fn add(&mut self, item: Item) -> Expr {
        let expr = self.push(item);
        let sturdy = |part: Expr| self.sturdy[part.index()];
        let twin = match item {
            Item::Fragile { value, .. } => sturdy(value),
            _ if item.parts().all(|part| sturdy(part) == part) => return expr,
            Item::Apply(function, parts) => self.apply(function, parts.map(sturdy)),
            Item::Select(parts) => self.select(parts.map(sturdy)),
            Item::Slice { of, low, width } => self.slice(sturdy(of), low, width),
            Item::Join { low, low_width, high, width } => {
                self.join(sturdy(low), low_width, sturdy(high), width)
            }
            _ => expr,
        };
        self.sturdy[expr.index()] = self.sturdy[twin.index()];
        expr
    }

    pub fn bits(&mut self, bits: u64) -> Expr {
        match bits {
            0 => Expr::ZERO,
            1 => Expr::ONE,
            _ => self.intern(Item::Bits(bits)),
        }
    }

    pub fn float(&mut self, scalar: Scalar, value: f64) -> Expr {
        self.bits(float_bits(scalar, value))
    }

    pub fn constant(&self, expr: Expr) -> Option<u64> {
        if let Item::Bits(bits) = self.items[expr.index()] { Some(bits) } else { None }
    }

    pub fn symbol(&mut self, symbol: Symbol) -> Expr {
        self.intern(Item::Symbol(symbol))
    }

    /// `count` unknowns from `first` on, stored in a row without a look-up for each. They must
    /// never be asked for through [`Exprs::symbol`].
    pub fn symbols(&mut self, first: Symbol, count: i64) -> Expr {
        let known = self.items.len();
        let start = self.symbol(first);
        for position in (1..count).take_while(|_| start.index() == known) {
            self.push(Item::Symbol(Symbol { position, ..first }));
        }
        start
    }

    pub fn apply(&mut self, id: FunctionId, mut operands: [Expr; 3]) -> Expr {
        let function = &self.functions[id.0 as usize];
        if operands[0] > operands[1] && function.commutes() {
            operands.swap(0, 1);
        }
        let is_unknown = |expr: Expr| !matches!(self.items[expr.index()], Item::Bits(_));
        let all_unknown = operands.iter().all(|&part| !part.is_arbitrary() && is_unknown(part));
        let simpler = match all_unknown {
            true if function.to.is_float() => None,
            true => self.cancel(*function, operands),
            false => self.simplify(*function, operands),
        };
        if let Some(simpler) = simpler {
            return simpler;
        }
        match self.applications.entry((id, operands)) {
            Entry::Occupied(known) => return *known.get(),
            Entry::Vacant(free) => free.insert(Expr(self.items.len() as u32)),
        };
        self.add(Item::Apply(id, operands))
    }

    pub fn binary(&mut self, function: Function, left: Expr, right: Expr) -> Expr {
        let function = self.function_id(function);
        self.apply(function, [left, right, Expr::ABSENT])
    }

    fn simplify(&mut self, function: Function, operands: [Expr; 3]) -> Option<Expr> {
        // An op that may trap stays visible, so that a new trap can be told from poison.
        let may_trap = function.op.effect() == Effect::Traps;
        if let Some(&arbitrary) = operands.iter().filter(|part| part.is_arbitrary()).min() {
            return (!may_trap).then_some(arbitrary);
        }
        let constants = operands.map(|part| match part {
            Expr::ABSENT => Some(0),
            _ => self.constant(part),
        });
        if let [Some(a), Some(b), Some(c)] = constants {
            let foldable = function.is_known() && !function.is_approximate();
            return match foldable.then(|| function.call([a, b, c]))? {
                // It must stay visible that this NaN may be any NaN.
                Datum::Bits(bits)
                    if function.to.is_float() && float_value(function.to, bits).is_nan() =>
                {
                    None
                }
                Datum::Bits(bits) => Some(self.bits(bits)),
                Datum::Poison => Some(Expr::POISON),
                Datum::Undefined(_) => None,
            };
        }
        let beside = |bits| {
            (0..2).find(|&side| constants[side] == Some(bits)).map(|side| operands[1 - side])
        };
        function.is_plain().then_some(())?;
        match (function.op, beside(0)) {
            (Op::MulI | Op::AndI, Some(whole)) => Some(self.fragile(Expr::ZERO, whole)),
            (Op::SubI, _) => (constants[1] == Some(0)).then_some(operands[0]),
            _ => beside(function.neutral()?).or_else(|| self.cancel(function, operands)),
        }
    }

    /// What is left of an integer op that has one operand twice.
    fn cancel(&mut self, function: Function, [left, right, _]: [Expr; 3]) -> Option<Expr> {
        use Op::*;
        match function.op {
            _ if !function.is_plain() => None,
            SubI | XorI if left == right => Some(self.fragile(Expr::ZERO, left)),
            AndI | OrI | MinSI | MaxSI | MinUI | MaxUI if left == right => Some(left),
            // The operands are in order, so only the right one can hold the other.
            XorI => match self.item(right) {
                Item::Apply(inner, [a, b, _]) if *self.function(inner) == function => {
                    let rest = [(a, b), (b, a)].into_iter().find(|pair| pair.0 == left)?.1;
                    Some(self.fragile(rest, left))
                }
                _ => None,
            },
            _ => None,
        }
    }

    fn fragile(&mut self, value: Expr, whole: Expr) -> Expr {
        self.intern(Item::Fragile { value, whole })
    }

    pub fn select(&mut self, [condition, then, otherwise]: [Expr; 3]) -> Expr {
        match condition {
            Expr::ONE => then,
            Expr::ZERO => otherwise,
            Expr::POISON | Expr::UNSPECIFIED => condition,
            _ => self.intern(Item::Select([condition, then, otherwise])),
        }
    }

    /// `width` bits of `of`, from bit `low` up. `of` must be wider than that.
    pub fn slice(&mut self, of: Expr, low: u32, width: u32) -> Expr {
        // The walk goes down through joins to the one part that holds all the bits.
        let (mut part, mut low, mut fragile) = (of, low, false);
        let value = loop {
            match self.item(part) {
                Item::Poison | Item::Unspecified => return part,
                Item::Bits(bits) if width <= 64 => {
                    let shifted = bits.checked_shr(low).unwrap_or(0) as i64;
                    break self.bits(Scalar::Int(width).truncate(shifted) as u64);
                }
                Item::Slice { of, low: base, .. } => (part, low) = (of, base + low),
                Item::Fragile { value, .. } => (part, fragile) = (value, true),
                Item::Join { low: lower, low_width, high, width: total } => {
                    let (inner, start, inner_width) = match low.checked_sub(low_width) {
                        Some(start) => (high, start, total - low_width),
                        None => (lower, low, low_width),
                    };
                    if start + width > inner_width {
                        break self.intern(Item::Slice { of: part, low, width });
                    }
                    (part, low, fragile) = (inner, start, true);
                    if inner_width == width {
                        break part;
                    }
                }
                _ => break self.intern(Item::Slice { of: part, low, width }),
            }
        };
        if fragile { self.fragile(value, of) } else { value }
    }

    /// The `width` bits that have `low` below and `high` above.
    pub fn join(&mut self, low: Expr, low_width: u32, high: Expr, width: u32) -> Expr {
        match (self.item(low), self.item(high)) {
            (Item::Poison | Item::Unspecified, _) => low,
            (_, Item::Poison | Item::Unspecified) => high,
            (Item::Bits(low), Item::Bits(high)) if width <= 64 => {
                self.bits(low | high << low_width)
            }
            (Item::Slice { of, low: start, .. }, Item::Slice { of: other, low: next, .. })
                if of == other && next == start + low_width =>
            {
                match self.width(of) == Some(width) {
                    true => of,
                    false => self.slice(of, start, width),
                }
            }
            _ => self.intern(Item::Join { low, low_width, high, width }),
        }
    }

    /// The parts side by side, the first in the lowest bits. Halving gives the same tree whether
    /// lanes are widened in one step or in several.
    pub fn join_all(&mut self, parts: &[Expr], part_width: u32) -> Expr {
        if let [only] = parts {
            return *only;
        }
        let (low, high) = parts.split_at(parts.len().next_power_of_two() / 2);
        let (low_width, width) = (low.len() as u32 * part_width, parts.len() as u32 * part_width);
        let (low, high) = (self.join_all(low, part_width), self.join_all(high, part_width));
        self.join(low, low_width, high, width)
    }

    fn width(&self, expr: Expr) -> Option<u32> {
        match self.item(expr) {
            Item::Symbol(symbol) => Some(symbol.scalar.bits()),
            Item::Apply(function, _) => Some(self.function(function).to.bits()),
            Item::Slice { width, .. } | Item::Join { width, .. } => Some(width),
            _ => None,
        }
    }

    /// `(x, c)` such that the index `expr` is `x + c`.
    pub fn split_constant(&self, expr: Expr) -> (Expr, i64) {
        match self.item(expr) {
            Item::Bits(bits) => (Expr::ZERO, bits as i64),
            Item::Apply(function, [a, b, _]) if self.function(function).op == Op::AddI => {
                let is_index = self.function(function).to == Scalar::Index;
                match (self.constant(a), self.constant(b)) {
                    (Some(constant), _) if is_index => (b, constant as i64),
                    (_, Some(constant)) if is_index => (a, constant as i64),
                    _ => (expr, 0),
                }
            }
            _ => (expr, 0),
        }
    }

    /// What is found at the tops of these expressions.
    pub fn contents(&self, parts: impl IntoIterator<Item = Expr>) -> Contents {
        let mut contents = Contents::default();
        for part in parts {
            match self.item(part) {
                Item::Symbol(symbol) => {
                    contents.has_unknowns = true;
                    contents.is_abstract |= symbol.role == Role::Hidden;
                }
                Item::Apply(function, _) => {
                    let function = self.function(function);
                    contents.is_abstract |= !function.is_known();
                    contents.is_relaxed |= function.is_relaxed();
                    contents.is_approximate |= function.is_approximate();
                }
                Item::Slice { low, width, .. } => contents.is_abstract |= low + width > 64,
                Item::Join { width, .. } => contents.is_abstract |= width > 64,
                _ => {}
            }
        }
        contents
    }

    /// The roots and all their parts, oldest first.
    pub fn parts(&self, roots: impl IntoIterator<Item = Expr>) -> Vec<Expr> {
        let mut seen = FxHashSet::default();
        let mut found: Vec<Expr> = roots.into_iter().filter(|&root| seen.insert(root)).collect();
        let mut next = 0;
        while let Some(&expr) = found.get(next) {
            found.extend(self.item(expr).parts().filter(|&part| seen.insert(part)));
            next += 1;
        }
        found.sort_unstable();
        found
    }
}
