//! Runs a term on concrete inputs.

use super::graph::{BEFORE, Graph, Hide, Stores, number};
use super::machine::{Depth, Machine, State, Stop};
use super::symbolic::{Datum, Expr, Palette, float_bits, mix, scalar_of};
use crate::ir::{Id, Op, Term, Type};
use std::hash::BuildHasher;

/// The most elements that an input or output may have.
const ELEMENT_LIMIT: i64 = 1 << 20;
/// How many sets of inputs go into a fingerprint.
const FINGERPRINT_RUNS: u64 = 4;

/// A concrete scalar, vector or tensor, or the contents of a memref.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, serde::Serialize)]
pub struct Array {
    /// Its sizes at run time; none for a scalar.
    pub shape: Vec<i64>,
    /// Each element's bits, zero-extended, in row-major order; `None` for poison or unspecified.
    pub elements: Vec<Option<u64>>,
}

/// What a term gives.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, serde::Serialize)]
pub struct Evaluation {
    /// Its outputs. A memref gives what it holds at the end.
    pub outputs: Vec<Array>,
    /// The number of each memref input, and what it holds at the end.
    pub memory: Vec<(usize, Array)>,
}

/// Why a term gives nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EvaluationError {
    /// Its behaviour on these inputs is undefined.
    #[error("undefined behaviour in `{}`", .0.name())]
    Undefined(Op),
    /// The inputs do not fit, or it has an op or a size that is not computed.
    #[error("{0}")]
    Unsupported(String),
}

/// Runs `term`, taking input number `n` from `inputs[n]`. Memref inputs do not overlap.
///
/// # Errors
/// If the behaviour is undefined, an input does not fit its type, or the term has a barrier, a
/// convolution or elements of over 64 bits in arithmetic.
pub fn evaluate(term: &Term, inputs: &[Array], vscale: i64) -> Result<Evaluation, EvaluationError> {
    let mut graph = Graph::default();
    graph.build([term, term], Stores::Whole).map_err(EvaluationError::Unsupported)?;
    let side = &graph.sides[BEFORE];
    if side.barriers > 0 {
        return Err(EvaluationError::Unsupported("a barrier has no concrete meaning".into()));
    }
    let roots = [&side.outputs[..], &side.effects].concat();
    graph.want(&roots, Hide::Nothing);
    let mut state = State::default();
    let mut run = Run { machine: Machine::new(&graph, &mut state, Depth::Exact) };
    run.machine.restart();
    run.machine.state.valuation.reset(Palette::Uniform(0), 0);
    let unknown = run.machine.vscale_unknown();
    run.choose(unknown, Some(vscale as u64));

    let (side, mut buffers) = (&graph.sides[BEFORE], Vec::new());
    for &id in &side.steps {
        if graph[id].op() != Op::Input {
            run.step(id)?;
            continue;
        }
        let number = number(&graph[id], "number") as usize;
        run.bind(id, inputs.get(number).ok_or_else(|| misfit(number))?, number)?;
        buffers.extend(graph[id].ty().is_memref().then_some((number, id)));
    }
    let conduct = &run.machine.state.conduct[BEFORE];
    if let Some(id) = conduct.fault {
        return Err(EvaluationError::Undefined(graph[id].op()));
    }
    let traps = conduct.traps.clone();
    run.values(&traps)?;
    let outputs = side.outputs.iter().map(|&id| run.array(id)).collect::<Result<_, _>>()?;
    let memory = buffers.into_iter().map(|(number, id)| Ok((number, run.array(id)?)));
    Ok(Evaluation { outputs, memory: memory.collect::<Result<_, EvaluationError>>()? })
}

/// A hash of what `term` gives on a few fixed inputs. Terms of the same meaning get the same one,
/// and others seldom do. There is none for a term with dynamic shapes, or that never gives a value.
pub fn fingerprint(term: &Term) -> Option<u64> {
    let types: Vec<&Type> = term.outputs().map(|id| term[id].ty()).collect();
    let mut results = Vec::new();
    for seed in 0..FINGERPRINT_RUNS {
        let (mut inputs, vscale) = (Vec::new(), 1 + seed as i64 % 3);
        for node in term.nodes().iter().filter(|node| node.op() == Op::Input) {
            let number = usize::try_from(number(node, "number"))
                .ok()
                .filter(|&n| n < ELEMENT_LIMIT as usize)?;
            inputs.resize(inputs.len().max(number + 1), Array::default());
            inputs[number] = seeded_array(node.ty(), vscale, mix(seed, number as u64), seed == 0)?;
        }
        results.push(match evaluate(term, &inputs, vscale) {
            Ok(mut evaluation) => {
                evaluation.memory.retain(|(number, contents)| *contents != inputs[*number]);
                evaluation.memory.sort_by_key(|&(number, _)| number);
                Some(evaluation)
            }
            Err(EvaluationError::Undefined(_)) => None,
            Err(EvaluationError::Unsupported(_)) => return None,
        });
    }
    results
        .iter()
        .any(Option::is_some)
        .then(|| rustc_hash::FxBuildHasher.hash_one((types, results)))
}

/// Elements of all sizes; but indices are small, or 0 with `at_origin`, so that most lie in range.
fn seeded_array(ty: &Type, vscale: i64, seed: u64, at_origin: bool) -> Option<Array> {
    let size =
        |&dim: &i64| if dim < 0 { dim.checked_neg()?.checked_mul(vscale) } else { Some(dim) };
    let shape: Vec<i64> =
        ty.shape().iter().map(size).collect::<Option<_>>().filter(|_| !ty.is_unranked())?;
    let count = shape
        .iter()
        .try_fold(1i64, |count, &dim| count.checked_mul(dim))
        .filter(|&n| n <= ELEMENT_LIMIT)?;
    let (scalar, mut rng) = (scalar_of(ty), fastrand::Rng::with_seed(seed));
    let element = |_| match scalar {
        crate::ir::Scalar::Index => Some(rng.u64(..if at_origin { 1 } else { 4 })),
        _ if scalar.is_float() => Some(float_bits(scalar, rng.f64() * 8.0 - 3.0)),
        _ => Some(scalar.truncate(rng.i64(..)) as u64),
    };
    Some(Array { elements: (0..count).map(element).collect(), shape })
}

fn misfit(number: usize) -> EvaluationError {
    EvaluationError::Unsupported(format!("input {number} is missing or does not fit its type"))
}

struct Run<'a> {
    machine: Machine<'a>,
}

impl Run<'_> {
    fn stopped(&self, stop: Stop) -> EvaluationError {
        EvaluationError::Unsupported(stop.explain(self.machine.graph))
    }

    fn step(&mut self, id: Id) -> Result<(), EvaluationError> {
        self.machine.step(BEFORE, id).map_err(|stop| self.stopped(stop))
    }

    fn choose(&mut self, unknown: Expr, bits: Option<u64>) {
        self.machine.state.valuation.choose(unknown, bits.map_or(Datum::Poison, Datum::Bits));
    }

    fn bind(&mut self, id: Id, array: &Array, number: usize) -> Result<(), EvaluationError> {
        for (dim, &size) in array.shape.iter().enumerate() {
            let unknown = self.machine.size_unknown(id, dim);
            self.choose(unknown, Some(size as u64));
        }
        self.step(id)?;
        let (ty, slot) = (self.machine.graph[id].ty(), self.machine.slot(id));
        let count = slot.count.saturating_mul(ty.element().count().unwrap_or(1));
        if slot.dims[..] != array.shape || count != array.elements.len() as i64 {
            return Err(misfit(number));
        }
        let scalar = scalar_of(ty.element());
        let elements =
            array.elements.iter().map(|bits| bits.map(|bits| scalar.truncate(bits as i64) as u64));
        if ty.is_memref() {
            let exprs = &mut self.machine.state.exprs;
            let contents: Vec<Expr> =
                elements.map(|bits| bits.map_or(Expr::POISON, |bits| exprs.bits(bits))).collect();
            return self.machine.write_all(id, &contents).map_err(|stop| self.stopped(stop));
        }
        for (position, bits) in (0..).zip(elements) {
            let unknown = self.machine.element(id, position).map_err(|stop| self.stopped(stop))?;
            self.choose(unknown, bits);
        }
        Ok(())
    }

    fn array(&mut self, id: Id) -> Result<Array, EvaluationError> {
        let (shape, count) = (self.machine.slot(id).dims.to_vec(), self.machine.slot(id).count);
        let elements = match self.machine.graph[id].ty().is_memref() {
            _ if count > ELEMENT_LIMIT => Err(Stop::Exhausted),
            true => self.machine.read_all(id),
            false => (0..count).map(|position| self.machine.element(id, position)).collect(),
        };
        let elements = elements.map_err(|stop| self.stopped(stop))?;
        Ok(Array { shape, elements: self.values(&elements)? })
    }

    fn values(&mut self, elements: &[Expr]) -> Result<Vec<Option<u64>>, EvaluationError> {
        let State { exprs, valuation, .. } = &mut *self.machine.state;
        if exprs.contents(exprs.parts(elements.iter().copied())).is_abstract {
            return Err(EvaluationError::Unsupported(
                "the term has an op whose values are not computed".into(),
            ));
        }
        let value = |&element: &Expr| match valuation.value(exprs, element) {
            Datum::Bits(bits) => Ok(Some(bits)),
            Datum::Poison => Ok(None),
            Datum::Undefined(op) => Err(EvaluationError::Undefined(op)),
        };
        elements.iter().map(value).collect()
    }
}
