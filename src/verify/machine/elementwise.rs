//! Ops whose result element `i` depends only on element `i` of each operand.

use super::form::Form;
use super::{Machine, Result};
use crate::ir::{Id, Op, Operator, Scalar, Type};
use crate::verify::symbolic::{Expr, Exprs, Function, FunctionId, scalar_of};

/// What an elementwise op does to one element of each operand.
#[derive(Clone, Copy)]
pub enum Action {
    Call(FunctionId),
    /// Calls the first function after putting the second operand through the second.
    CallWidened(FunctionId, FunctionId),
    Select,
    Keep,
    /// Keeps this many low bits.
    Truncate(u32),
}

impl Action {
    #[inline]
    pub fn perform(self, exprs: &mut Exprs, operands: [Expr; 3]) -> Expr {
        match self {
            Action::Call(function) => exprs.apply(function, operands),
            Action::CallWidened(function, widen) => {
                let wide = exprs.apply(widen, [operands[1], Expr::ABSENT, Expr::ABSENT]);
                exprs.apply(function, [operands[0], wide, Expr::ABSENT])
            }
            Action::Select => exprs.select(operands),
            Action::Keep => operands[0],
            Action::Truncate(width) => exprs.slice(operands[0], 0, width),
        }
    }
}

/// The op of the `arith` or `math` dialect that computes what `op` does.
pub fn scalar_op(op: Op) -> Op {
    use Op::*;
    match op {
        VectorFma | SpirvGlFma | SpirvClFma => Fma,
        SpirvIAdd => AddI,
        SpirvIMul => MulI,
        SpirvFAdd => AddF,
        SpirvFMul => MulF,
        SpirvAnd => AndI,
        SpirvOr => OrI,
        SpirvXor => XorI,
        SpirvGlSMin | SpirvClSMin => MinSI,
        SpirvGlSMax | SpirvClSMax => MaxSI,
        SpirvGlUMin | SpirvClUMin => MinUI,
        SpirvGlUMax | SpirvClUMax => MaxUI,
        SpirvGlFMin | SpirvClFMin => MinNumF,
        SpirvGlFMax | SpirvClFMax => MaxNumF,
        _ => op,
    }
}

impl Machine<'_> {
    pub(super) fn elementwise(&mut self) -> Result<Form> {
        let (node, graph) = (self.node(), self.graph);
        if node.ty().is_memref() {
            let condition = self.element(node.operands[0], 0)?;
            let chosen = node.operands[2 - self.decide(condition) as usize % 2];
            self.copy_shape(chosen)?;
            return Ok(Form::View(self.view(chosen)?));
        }
        let [first, second] = [0, 1].map(|n| graph[node.operands[n % node.operands.len()]].ty());
        let mut action = self.action(&node.operator, first, second);
        if matches!(node.op(), Op::SpirvGlFMin | Op::SpirvGlFMax) {
            let function = Function::between(scalar_op(node.op()), first, first).without_nan();
            action = self.call(function);
        }
        self.mapped(action, &node.operands)
    }

    /// The current node as `action` on operands that must all have its shape, or be scalars.
    pub(super) fn mapped(&mut self, action: Action, operands: &[Id]) -> Result<Form> {
        if self.node().ty().is_tensor() {
            let graph = self.graph;
            let mut shaped = operands.iter().filter(|&&id| graph[id].ty().is_shaped());
            shaped.next().map_or(Ok(()), |&first| self.copy_shape(first))?;
            shaped.for_each(|&other| self.require_same_shape(self.current, other));
        }
        Ok(Form::Mapped(action, operands.into()))
    }

    pub(super) fn require_same_shape(&mut self, left: Id, right: Id) {
        let (left, right) = (self.sizes(left), self.sizes(right));
        if left.len() != right.len() {
            self.fault();
        }
        left.into_iter().zip(right).for_each(|(left, right)| self.require_equal(left, right));
    }

    pub(super) fn call(&mut self, function: Function) -> Action {
        Action::Call(self.state.exprs.function_id(function))
    }

    /// The action of an elementwise operator whose first two operands have these types.
    pub(super) fn action(&mut self, operator: &Operator, first: &Type, second: &Type) -> Action {
        let op = scalar_op(operator.op());
        let function = Function::between(op, first, operator.ty()).configured(operator);
        match op {
            Op::Select => Action::Select,
            Op::ScalarBitcast => Action::Keep,
            Op::TruncI if function.is_plain() => Action::Truncate(function.to.bits()),
            Op::FPowI => {
                let widen = Function::converting(Op::IndexCast, scalar_of(second), Scalar::Index);
                let exprs = &mut self.state.exprs;
                Action::CallWidened(exprs.function_id(function), exprs.function_id(widen))
            }
            _ => self.call(function),
        }
    }

    /// `linalg.add` and its like.
    pub(super) fn named_elementwise(&mut self) -> Result<Form> {
        let (node, dest) = (self.node(), self.operand("dest")?);
        let (ty, name) = (node.ty(), node.operator.attr("name").text().unwrap_or(""));
        let (scalar, inputs) = (scalar_of(ty), node.group("inputs"));
        let by_type = |float, integer, boolean| match scalar {
            Scalar::Int(1) => boolean,
            _ if scalar.is_float() => float,
            _ => integer,
        };
        let op = match name {
            "add" => by_type(Op::AddF, Op::AddI, Op::OrI),
            "sub" => by_type(Op::SubF, Op::SubI, Op::SubI),
            "mul" | "square" => by_type(Op::MulF, Op::MulI, Op::AndI),
            "div" => by_type(Op::DivF, Op::DivSI, Op::DivSI),
            "div_unsigned" => Op::DivUI,
            "max" => by_type(Op::MaximumF, Op::MaxSI, Op::MaxSI),
            "min" => by_type(Op::MinimumF, Op::MinSI, Op::MinSI),
            "reciprocal" => Op::DivF,
            "abs" => Op::AbsF,
            "negf" => Op::NegF,
            "select" => Op::Select,
            _ => match Op::named(&format!("math.{name}")) {
                Some(op) => op,
                None => return self.unsupported("has a name that is not known"),
            },
        };
        let action = if op == Op::Select {
            Action::Select
        } else {
            self.call(Function::between(op, ty, ty))
        };
        let form = match (name, inputs) {
            ("square", &[source]) => self.mapped(action, &[source, source])?,
            ("reciprocal", &[source]) => self.reciprocal(action, source)?,
            _ => self.mapped(action, inputs)?,
        };
        self.require_same_shape(self.current, dest);
        Ok(form)
    }
}
