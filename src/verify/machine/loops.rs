//! Ops that run a scalar body at each point of an iteration space: contractions, reductions,
//! `linalg.generic` and the tensor ops that have a region.
//!
//! The points that fall on one result element are visited in row-major order, the accumulator
//! coming first.

use super::elementwise::Action;
use super::form::{Form, dot, hidden, ravel, row_major, unravel};
use super::{Depth, Machine, Num, Result, Stop, TABLE_LANES};
use crate::ir::{AffineExpr, AffineMap, Attr, Family, Id, Ints, Op, Scalar, Term, Type};
use crate::verify::graph::number;
use crate::verify::symbolic::{Expr, Function, mix, scalar_of};
use smallvec::{SmallVec, smallvec};
use std::sync::Arc;

/// An iteration space and its body.
#[derive(Default)]
pub struct Loops {
    pub extents: Ints,
    /// The loop that each result dim follows, or -1 for a dim that is written only at 0.
    pub result: Ints,
    /// The accumulator's first value, if there is an operand for it.
    start: Option<Id>,
    /// The accumulator's first value otherwise.
    neutral: Expr,
    /// The body. Its last step gives the next value of the accumulator.
    pub steps: Vec<Step>,
}

/// One value of a body. Numbers name earlier steps.
pub enum Step {
    Accumulator,
    Known(Expr),
    /// The element of a value at `Σ point[k] · strides[k]`.
    Read(Id, Ints),
    /// The element of a value at the index that these steps give.
    Extract(Id, Vec<usize>),
    /// The size of a value along the dim that this step gives.
    Size(Id, usize),
    Index(usize),
    Affine(AffineExpr, usize, Vec<usize>),
    Perform(Action, SmallVec<[usize; 3]>),
}

impl Loops {
    fn push(&mut self, step: Step) -> usize {
        self.steps.push(step);
        self.steps.len() - 1
    }

    fn perform(&mut self, action: Action, operands: &[usize]) -> usize {
        self.push(Step::Perform(action, operands.into()))
    }
}

/// The indexing of a named contraction's inputs and result, with one letter for each loop.
fn contraction_letters(name: &str) -> Option<[&'static str; 3]> {
    Some(match name.trim_start_matches("linalg.") {
        "dot" => ["k", "k", ""],
        "matvec" => ["mk", "k", "m"],
        "vecmat" => ["k", "kn", "n"],
        "matmul" | "contract" => ["mk", "kn", "mn"],
        "matmul_transpose_a" => ["km", "kn", "mn"],
        "matmul_transpose_b" => ["mk", "nk", "mn"],
        "batch_matvec" => ["bmk", "bk", "bm"],
        "batch_vecmat" => ["bk", "bkn", "bn"],
        "batch_matmul" => ["bmk", "bkn", "bmn"],
        "batch_matmul_transpose_a" => ["bkm", "bkn", "bmn"],
        "batch_matmul_transpose_b" => ["bmk", "bnk", "bmn"],
        "batch_reduce_matmul" => ["bmk", "bkn", "mn"],
        "mmt4d" => ["mkxz", "nkyz", "mnxy"],
        "batch_mmt4d" => ["bmkxz", "bnkyz", "bmnxy"],
        _ => return None,
    })
}

fn identity(rank: usize) -> AffineMap {
    AffineMap::projection(rank, &(0..rank as i64).collect::<Ints>())
}

impl<'a> Machine<'a> {
    /// The space that operands with these maps span. The last map is the result's.
    fn space(&mut self, operands: &[Id], maps: &[&AffineMap]) -> Result<Loops> {
        let Some(result) = maps.last().and_then(|map| map.picks()) else {
            return self.unsupported("has a result map that is not a projection");
        };
        let mut extents: Vec<Option<Num>> = vec![None; maps[0].dims];
        for (&operand, map) in operands.iter().zip(maps) {
            for (size, expr) in self.sizes(operand).into_iter().zip(&map.results) {
                if let AffineExpr::Dim(dim) = *expr {
                    let extent = *extents[dim].get_or_insert(size);
                    self.require_equal(size, extent);
                }
            }
        }
        let repeats = |(n, dim): (usize, &i64)| *dim >= 0 && result[..n].contains(dim);
        let extents: Option<Vec<Num>> = extents.into_iter().collect();
        let Some(extents) = extents.filter(|_| !result.iter().enumerate().any(repeats)) else {
            return self.unsupported("has maps that do not fix its loops");
        };
        let last: Vec<Num> = extents.iter().map(|extent| extent.plus(-1)).collect();
        let extents = self.values(&extents);
        for (&operand, map) in operands.iter().zip(maps).filter(|_| !extents.contains(&0)) {
            for (size, expr) in self.sizes(operand).into_iter().zip(&map.results) {
                if !matches!(expr, AffineExpr::Dim(_)) {
                    let index = self.affine(expr, &last, &[]);
                    self.require_inside(index, size);
                }
            }
        }
        Ok(Loops { extents, result, ..Loops::default() })
    }

    /// Adds the step that reads `operand` through `map`.
    fn read(&mut self, loops: &mut Loops, operand: Id, map: &AffineMap) -> usize {
        if let Some(picks) = map.picks() {
            let mut strides: Ints = smallvec![0; map.dims];
            for (&pick, stride) in picks.iter().zip(row_major(&self.slot(operand).dims)) {
                strides.get_mut(pick as usize).into_iter().for_each(|sum| *sum += stride);
            }
            return loops.push(Step::Read(operand, strides));
        }
        let point: Vec<usize> = (0..map.dims).map(|dim| loops.push(Step::Index(dim))).collect();
        let coordinate =
            |expr: &AffineExpr| loops.push(Step::Affine(expr.clone(), map.dims, point.clone()));
        let index = map.results.iter().map(coordinate).collect();
        loops.push(Step::Extract(operand, index))
    }

    fn maps(&self) -> Vec<&'a AffineMap> {
        self.node().operator.attr("maps").list().iter().filter_map(Attr::map).collect()
    }

    /// The function that the field `kind` names.
    fn combiner(&self, ty: &Type) -> Result<Function> {
        let is_float = scalar_of(ty).is_float();
        let op = match self.node().operator.attr("kind").text().unwrap_or("add") {
            "add" if is_float => Some(Op::AddF),
            "mul" if is_float => Some(Op::MulF),
            "minf" => Some(Op::MinimumF),
            "maxf" => Some(Op::MaximumF),
            kind @ ("add" | "mul" | "and" | "or" | "xor") => Op::named(&format!("arith.{kind}i")),
            kind => Op::named(&format!("arith.{kind}")),
        };
        match op {
            Some(op) => Ok(Function::between(op, ty, ty).configured(&self.node().operator)),
            None => self.unsupported("has a kind that is not known"),
        }
    }

    /// Adds the steps that read an operand and convert it to the result's element type.
    fn read_converted(
        &mut self,
        loops: &mut Loops,
        operand: Id,
        map: &AffineMap,
        signed: bool,
    ) -> usize {
        let (from, to) = (self.graph[operand].ty(), self.node().ty());
        let element = self.read(loops, operand, map);
        let (old, new) = (scalar_of(from), scalar_of(to));
        let pick = |if_signed, if_unsigned| if signed { if_signed } else { if_unsigned };
        let op = match (old.is_float(), new.is_float()) {
            _ if from.element() == to.element() => return element,
            (true, true) if old.bits() < new.bits() => Op::ExtF,
            (true, true) => Op::TruncF,
            (true, false) => pick(Op::FPToSI, Op::FPToUI),
            (false, true) => pick(Op::SIToFP, Op::UIToFP),
            (false, false) => pick(Op::ExtSI, Op::ExtUI),
        };
        loops.perform(self.call(Function::between(op, from, to)), &[element])
    }

    fn multiplier(&self) -> Function {
        let ty = self.node().ty();
        Function::between(if scalar_of(ty).is_float() { Op::MulF } else { Op::MulI }, ty, ty)
    }

    /// Ends a body by combining `term` with the accumulator, where the op's mask allows.
    fn accumulate(&mut self, mut loops: Loops, combiner: Function, term: &[usize]) -> Form {
        let accumulator = loops.push(Step::Accumulator);
        let next = loops.perform(self.call(combiner), &[term, &[accumulator]].concat());
        self.masked(loops, next, accumulator)
    }

    fn masked(&mut self, mut loops: Loops, next: usize, otherwise: usize) -> Form {
        if let Some(mask) = self.node().operand("region_mask") {
            let map = identity(loops.extents.len());
            let active = self.read(&mut loops, mask, &map);
            loops.perform(Action::Select, &[active, next, otherwise]);
        }
        Form::Loops(Arc::new(loops))
    }

    /// The body `accumulator ⊕ lhs · rhs`, for the first three operands.
    fn sum_of_products(
        &mut self,
        maps: &[&AffineMap],
        combiner: Function,
        signed: bool,
    ) -> Result<Form> {
        let operands = &self.node().operands[..3];
        let mut loops = Loops { start: Some(operands[2]), ..self.space(operands, maps)? };
        let factors = [0, 1].map(|n| self.read_converted(&mut loops, operands[n], maps[n], signed));
        let product = loops.perform(self.call(self.multiplier()), &factors);
        Ok(self.accumulate(loops, combiner, &[product]))
    }

    pub(super) fn contract(&mut self) -> Result<Form> {
        let combiner = self.combiner(self.node().ty())?.in_any_order();
        self.sum_of_products(&self.maps(), combiner, true)
    }

    pub(super) fn outer_product(&mut self) -> Result<Form> {
        let node = self.node();
        let (rank, start) = (node.ty().rank(), node.operand("acc"));
        let (extents, result) = (self.dims(self.current), (0..rank as i64).collect());
        let mut loops = Loops { extents, result, start, ..Loops::default() };
        let picks: [&[i64]; 2] = [&[0], if rank == 2 { &[1] } else { &[] }];
        let factors = [0, 1].map(|n| {
            self.read(&mut loops, node.operands[n], &AffineMap::projection(rank, picks[n]))
        });
        let combiner = self.combiner(node.ty())?;
        if start.is_some() && combiner.op == Op::AddF {
            return Ok(self.accumulate(
                loops,
                Function::between(Op::Fma, node.ty(), node.ty()),
                &factors,
            ));
        }
        let product = loops.perform(self.call(self.multiplier()), &factors);
        if start.is_some() {
            return Ok(self.accumulate(loops, combiner, &[product]));
        }
        let off = loops.push(Step::Known(Expr::POISON));
        let next = loops.perform(Action::Keep, &[product]);
        Ok(self.masked(loops, next, off))
    }

    pub(super) fn reduction(&mut self) -> Result<Form> {
        let node = self.node();
        let (source, combiner) = (node.operands[0], self.combiner(node.ty())?);
        let extents = self.dims(source);
        let is_kept = |dim: &i64| {
            node.op() == Op::MultiReduction && !node.operator.ints("dims").contains(dim)
        };
        let result = (0..extents.len() as i64).filter(is_kept).collect();
        let start = node.operand("acc");
        // A sum starts from +0.0, although only -0.0 leaves every term as it is.
        let neutral = match (start, combiner.op, combiner.neutral()) {
            (Some(_), ..) | (_, Op::AddF, _) => Expr::ZERO,
            (_, _, Some(bits)) => self.state.exprs.bits(bits),
            _ => return self.unsupported("has no neutral element"),
        };
        let map = identity(extents.len());
        let mut loops = Loops { extents, result, start, neutral, steps: Vec::new() };
        let term = self.read(&mut loops, source, &map);
        Ok(self.accumulate(loops, combiner, &[term]))
    }

    /// `spirv.Dot`, whose order is the device's choice.
    pub(super) fn dot_product(&mut self) -> Result<Form> {
        let node = self.node();
        let mut loops =
            Loops { extents: self.dims(node.operands[0]), neutral: Expr::ZERO, ..Loops::default() };
        let factors = [0, 1].map(|n| self.read(&mut loops, node.operands[n], &identity(1)));
        let product = loops.perform(self.call(self.multiplier()), &factors);
        let sum = self.combiner(node.ty())?.relaxed();
        Ok(self.accumulate(loops, sum, &[product]))
    }

    pub(super) fn reciprocal(&mut self, divide: Action, source: Id) -> Result<Form> {
        self.copy_shape(source)?;
        let mut loops = self.pointwise();
        let one = loops.push(Step::Known(self.state.exprs.float(scalar_of(self.node().ty()), 1.0)));
        let map = identity(loops.extents.len());
        let divisor = self.read(&mut loops, source, &map);
        loops.perform(divide, &[one, divisor]);
        Ok(Form::Loops(Arc::new(loops)))
    }

    /// The space that has one point for each element of the current node.
    fn pointwise(&self) -> Loops {
        let extents = self.dims(self.current);
        Loops { result: (0..extents.len() as i64).collect(), extents, ..Loops::default() }
    }

    /// The body of a `tensor.generate` or `tensor.pad`, whose arguments are the index.
    pub(super) fn generator(&mut self) -> Result<Arc<Loops>> {
        let loops = self.pointwise();
        let rank = loops.extents.len();
        self.compile(loops, rank, |_, loops, dim| loops.push(Step::Index(dim)))
    }

    pub(super) fn generic(&mut self) -> Result<Form> {
        let (node, maps, dest) = (self.node(), self.maps(), self.operand("dest")?);
        let operands = &node.operands[..=node.group("inputs").len()];
        self.copy_shape(dest)?;
        let loops = Loops { start: Some(dest), ..self.space(operands, &maps)? };
        let argument =
            |machine: &mut Self, loops: &mut Loops, n: usize| match n + 1 == operands.len() {
                true => loops.push(Step::Accumulator),
                false => machine.read(loops, operands[n], maps[n]),
            };
        self.compile(loops, operands.len(), argument).map(Form::Loops)
    }

    pub(super) fn named(&mut self) -> Result<Form> {
        let (node, dest) = (self.node(), self.operand("dest")?);
        self.copy_shape(dest)?;
        let letters = contraction_letters(node.operator.attr("name").text().unwrap_or(""));
        let attributes = node.operator.attr("attributes").text().unwrap_or("").replace(' ', "");
        let signed = match attributes.trim_matches(['{', '}']) {
            "" | "cast=#linalg.type_fn<cast_signed>" => Some(true),
            "cast=#linalg.type_fn<cast_unsigned>" => Some(false),
            _ => None,
        };
        let is_plain = node.operands.len() == 3 && scalar_of(node.ty()) != Scalar::Int(1);
        let Some((letters, signed)) = letters.zip(signed).filter(|_| is_plain) else {
            return Ok(Form::Named { class: self.named_class()?, dest });
        };
        let loops: Vec<char> =
            "bmnkxyz".chars().filter(|&c| letters.concat().contains(c)).collect();
        let pick =
            |letter| loops.iter().position(|&other| other == letter).map_or(-1, |n| n as i64);
        let usual = letters.map(|word| {
            AffineMap::projection(loops.len(), &word.chars().map(pick).collect::<Ints>())
        });
        let maps = Some(self.maps()).filter(|maps| !maps.is_empty());
        self.sum_of_products(
            &maps.unwrap_or(usual.iter().collect()),
            self.combiner(node.ty())?,
            signed,
        )
    }

    /// Turns the current node's body into steps. `argument` adds the step for a block argument.
    fn compile(
        &mut self,
        mut loops: Loops,
        arguments: usize,
        argument: impl Fn(&mut Self, &mut Loops, usize) -> usize,
    ) -> Result<Arc<Loops>> {
        let (node, current) = (self.node(), self.current);
        let unknown = Stop::Unsupported(current, "has a body with an op that is not scalar");
        let body = node.operator.attr("body").body().ok_or(unknown)?;
        let capture = |id: Id| {
            let position = (number(&body[id], "number") as usize).checked_sub(arguments);
            let position = position.filter(|_| body[id].op() == Op::Input);
            position
                .and_then(|position| node.group("captures").get(position).copied())
                .ok_or(unknown)
        };
        let mut step_of = vec![0; body.nodes().len()];
        for (id, inner) in live_nodes(body) {
            let steps =
                |ids: &[Id]| ids.iter().map(|&id| step_of[usize::from(id)]).collect::<Vec<_>>();
            let (operator, operands) = (&inner.operator, &inner.operands[..]);
            let step = match inner.op() {
                Op::Input if (number(inner, "number") as usize) < arguments => {
                    step_of[usize::from(id)] =
                        argument(self, &mut loops, number(inner, "number") as usize);
                    continue;
                }
                Op::Input if inner.ty().is_shaped() => continue,
                Op::Input => Step::Read(capture(id)?, Ints::new()),
                _ if inner.ty().is_shaped() => return Err(unknown),
                Op::Output => Step::Perform(Action::Keep, steps(operands).into()),
                Op::Constant => Step::Known(self.state.exprs.bits(operator.ints("bits")[0] as u64)),
                Op::Poison => Step::Known(Expr::POISON),
                Op::LinalgIndex => Step::Index(number(inner, "dim") as usize),
                Op::TensorExtract => Step::Extract(capture(operands[0])?, steps(&operands[1..])),
                Op::TensorDim | Op::Dim => Step::Size(capture(operands[0])?, steps(operands)[1]),
                Op::AffineApply => {
                    let map = operator.attr("map").map().ok_or(unknown)?;
                    Step::Affine(map.results[0].clone(), map.dims, steps(operands))
                }
                op if op.family() == Family::Elementwise => {
                    let [first, second] = [0, 1].map(|n| body[operands[n % operands.len()]].ty());
                    Step::Perform(self.action(operator, first, second), steps(operands).into())
                }
                _ => return Err(unknown),
            };
            step_of[usize::from(id)] = loops.push(step);
        }
        Ok(Arc::new(loops))
    }

    /// The element at `position` of the node `id`, which these loops compute.
    pub(super) fn run_loops(&mut self, id: Id, loops: &Loops, position: i64) -> Result<Expr> {
        let mut point: Ints = smallvec![0; loops.extents.len()];
        let mut reduced = loops.extents.clone();
        let mut is_written = true;
        for (&pick, index) in loops.result.iter().zip(unravel(position, &self.slot(id).dims)) {
            match usize::try_from(pick) {
                Ok(dim) => (point[dim], reduced[dim]) = (index, 1),
                Err(_) => is_written &= index == 0,
            }
        }
        let count =
            reduced.iter().try_fold(i64::from(is_written), |count, &n| count.checked_mul(n.max(0)));
        let count = count.ok_or(Stop::Exhausted)?;
        let accumulates = loops.steps.iter().any(|step| matches!(step, Step::Accumulator));
        let mut accumulator = match loops.start {
            Some(start) if accumulates || count == 0 => self.fetch(start, position)?,
            _ => loops.neutral,
        };
        let at = |ordinal: i64| -> Ints {
            unravel(ordinal, &reduced).iter().zip(&point).map(|(step, base)| step + base).collect()
        };
        let ty = self.graph[id].ty();
        let is_large = count > TABLE_LANES || count > 1 && ty.is_tensor();
        if accumulates && is_large && self.depth != Depth::Exact {
            // One term stands for all. Its ordinal survives splitting and merging of loops.
            let ordinal = match self.round {
                0 => count - 1,
                1 => 0,
                round => (mix(round.into(), count as u64) % count as u64) as i64,
            };
            let so_far = self.state.exprs.symbol(hidden(Id::from(0), -1, scalar_of(ty)));
            let term = self.run_body(loops, &at(ordinal), so_far)?;
            self.sampled = true;
            let all = Function::uninterpreted(Op::Generic, scalar_of(ty), (count as u64) << 1);
            return Ok(self.state.exprs.binary(all, accumulator, term));
        }
        for ordinal in if accumulates { 0 } else { (count - 1).max(0) }..count {
            accumulator = self.run_body(loops, &at(ordinal), accumulator)?;
        }
        Ok(accumulator)
    }

    fn run_body(&mut self, loops: &Loops, point: &[i64], accumulator: Expr) -> Result<Expr> {
        self.burn(loops.steps.len() as u64)?;
        let mut values: SmallVec<[Expr; 16]> = SmallVec::new();
        for step in &loops.steps {
            let value = match step {
                Step::Accumulator => accumulator,
                Step::Known(value) => *value,
                Step::Read(source, strides) => self.fetch(*source, dot(point, strides))?,
                Step::Extract(source, index) => {
                    let index =
                        index.iter().map(|&step| self.pin(values[step]).map(|bits| bits as i64));
                    let index: Option<Ints> = index.collect();
                    let position = index.and_then(|index| ravel(&index, &self.slot(*source).dims));
                    self.fetch(*source, position.unwrap_or(-1))?
                }
                Step::Size(source, dim) => {
                    let size = self
                        .pin(values[*dim])
                        .and_then(|dim| self.sizes(*source).get(dim as usize).copied());
                    size.map_or(Expr::POISON, |size| self.expr(size))
                }
                Step::Index(dim) => self.state.exprs.bits(point[*dim] as u64),
                Step::Affine(expr, dims, operands) => {
                    let operands =
                        operands.iter().map(|&step| self.widen(values[step], Scalar::Index));
                    let operands: SmallVec<[Num; 8]> = operands.collect();
                    let result = self.affine(expr, &operands[..*dims], &operands[*dims..]);
                    self.expr(result)
                }
                Step::Perform(action, steps) => {
                    let operand =
                        |n: usize| steps.get(n).map_or(Expr::ABSENT, |&step| values[step]);
                    action.perform(&mut self.state.exprs, [0, 1, 2].map(operand))
                }
            };
            values.push(value);
        }
        Ok(values.last().copied().unwrap_or(Expr::POISON))
    }
}

/// The nodes of a body that feed what it yields, in order.
fn live_nodes(body: &Term) -> impl Iterator<Item = (Id, &crate::ir::Node)> {
    let mut live = vec![false; body.nodes().len()];
    for (id, node) in body.iter().rev() {
        live[usize::from(id)] |= node.op() == Op::Output;
        if live[usize::from(id)] {
            node.operands.iter().for_each(|&operand| live[usize::from(operand)] = true);
        }
    }
    body.iter().filter(move |&(id, _)| live[usize::from(id)])
}
