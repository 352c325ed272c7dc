//! Puts a difference into words.

use super::Attempt;
use super::compare::{Mismatch, Outcome, Place};
use crate::ir::{Id, Op, Scalar};
use crate::verify::graph::number;
use crate::verify::machine::{pitch, unravel};
use crate::verify::symbolic::{Datum, Expr, Item, Palette, Role, Symbol, float_value};
use crate::verify::{Counterexample, Observation};

/// How many levels of an expression are written out, and how many inputs are listed.
const SHOWN_DEPTH: u32 = 3;
const SHOWN_INPUTS: usize = 64;

/// What the inputs, outputs and barriers of a term are called; by default, by their numbers.
#[derive(Default)]
pub struct Names {
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
    pub barriers: Vec<String>,
    /// For a function, how many of the inputs are its arguments. The others come from loops and
    /// unknown ops, and may not take every value.
    pub arguments: Option<usize>,
    /// The inputs that stand for constants whose values are not known.
    pub constants: std::ops::Range<usize>,
    /// Whether each barrier only marks where control passes, and does nothing to memory itself.
    pub harmless: Vec<bool>,
}

fn name(names: &[String], sort: &str, number: usize) -> String {
    names.get(number).cloned().unwrap_or_else(|| format!("{sort} {number}"))
}

fn show(datum: Datum, scalar: Scalar) -> String {
    match datum {
        Datum::Bits(bits) if scalar == Scalar::F64 => format!("{:?}", float_value(scalar, bits)),
        Datum::Bits(bits) if scalar.is_float() => format!("{:?}", float_value(scalar, bits) as f32),
        Datum::Bits(bits) if scalar.bits() == 1 => (bits == 1).to_string(),
        Datum::Bits(bits) => scalar.sign_extend(bits as i64).to_string(),
        Datum::Poison => "poison".into(),
        Datum::Undefined(_) => "undefined behaviour".into(),
    }
}

impl Attempt<'_> {
    /// A difference that shows on the last run's instance, whatever the elements are.
    pub(super) fn differ(&mut self, place: String, texts: [String; 2]) -> Outcome {
        self.start_trial(Palette::Uniform(1), 0, None);
        let sides = texts.map(|text| Observation { source: text.clone(), value: text });
        self.counterexample(place, Vec::new(), sides, None)
    }

    /// A difference that shows on the values of the current trial.
    pub(super) fn differ_in_value(&mut self, mismatch: &Mismatch, values: [Datum; 2]) -> Outcome {
        let Mismatch { place, elements, scalar } = *mismatch;
        let mut sides = [0, 1].map(|side| Observation {
            source: self.describe(elements[side], scalar, SHOWN_DEPTH),
            value: show(values[side], scalar),
        });
        let index = match place {
            Place::Output(_, id, position) | Place::Insertion(_, id, position) => {
                unravel(position, &self.machine.slot(id).dims).to_vec()
            }
            Place::Memory(_) => Vec::new(),
            Place::Trap => {
                sides[0] = Observation { source: "defined".into(), value: "defined".into() };
                Vec::new()
            }
        };
        self.counterexample(self.name_of_place(place), index, sides, Some(mismatch))
    }

    fn counterexample(
        &mut self,
        place: String,
        index: Vec<i64>,
        sides: [Observation; 2],
        mismatch: Option<&Mismatch>,
    ) -> Outcome {
        let elements = mismatch.map_or(&[][..], |mismatch| &mismatch.elements);
        let state = &self.machine.state;
        if state.exprs.contents(state.pinned.iter().copied()).is_abstract {
            return Outcome::Doubt(format!("{place} depends on an index that is not computed"));
        }
        let mut inputs = Vec::new();
        if let Some(overlap) = self.machine.overlap {
            let [moved, onto] =
                [overlap.moved, overlap.onto].map(|buffer| self.name_of_buffer(buffer.root));
            inputs.push((
                format!("the address of {moved}"),
                format!("that of {onto} {:+} bytes", overlap.shift / 8),
            ));
        }
        let mut parts = state.exprs.parts(state.pinned.iter().copied());
        parts.extend(
            state
                .exprs
                .parts(elements.iter().copied())
                .into_iter()
                .filter(|part| !state.pinned.contains(part)),
        );
        for &part in &parts {
            if let (Item::Symbol(symbol), true) =
                (state.exprs.item(part), inputs.len() < SHOWN_INPUTS)
            {
                inputs.push((
                    self.name_of_symbol(symbol),
                    show(self.trial.value(&state.exprs, part), symbol.scalar),
                ));
            }
        }
        let [before, after] = sides;
        let counterexample = Counterexample { place, index, before, after, inputs };
        match self.may_be_unreachable(&parts, mismatch) {
            true => Outcome::Doubt(format!(
                "it depends on what a loop or an unknown op does whether this can happen: {counterexample}"
            )),
            false => Outcome::Differ(Box::new(counterexample)),
        }
    }

    /// Whether a pass that knows the ops of a function's skeleton might rule a difference out. It
    /// could know the range of their indices, or that a loop leaves some memory alone.
    fn may_be_unreachable(&self, parts: &[Expr], mismatch: Option<&Mismatch>) -> bool {
        let (state, Some(arguments)) = (&self.machine.state, self.names.arguments) else {
            return false;
        };
        let symbols = |parts: Vec<Expr>| {
            let symbol = |part| {
                if let Item::Symbol(symbol) = state.exprs.item(part) { Some(symbol) } else { None }
            };
            parts.into_iter().filter_map(symbol)
        };
        let input = |symbol: Symbol| {
            let owner = || &self.machine.graph[Id::from(symbol.owner as usize)];
            matches!(symbol.role, Role::Element | Role::Size | Role::Spacing)
                .then(|| number(owner(), "number") as usize)
        };
        if symbols(parts.to_vec())
            .filter_map(input)
            .any(|input| self.names.constants.contains(&input))
        {
            return true;
        }
        let is_carried_index = |symbol: Symbol| {
            symbol.scalar == Scalar::Index && input(symbol).is_some_and(|input| input >= arguments)
        };
        let Some(mismatch) = mismatch.filter(|mismatch| mismatch.scalar != Scalar::Index) else {
            let is_about_memory = mismatch.is_none() && self.names.harmless.contains(&true);
            return is_about_memory || symbols(parts.to_vec()).any(is_carried_index);
        };
        let epochs = mismatch.elements.map(|element| {
            let cells =
                symbols(state.exprs.parts([element])).filter(|symbol| symbol.role == Role::Cell);
            cells.map(|cell| state.regions[cell.owner as usize].1 as usize).max().unwrap_or(0)
        });
        let between = epochs[0].min(epochs[1])..epochs[0].max(epochs[1]);
        !between.is_empty() && self.names.harmless[between].iter().all(|&harmless| harmless)
    }

    pub(super) fn name_of_place(&self, place: Place) -> String {
        match place {
            Place::Output(number, ..) => name(&self.names.outputs, "output", number),
            Place::Insertion(number, ..) => format!("parallel insertion {number}"),
            Place::Trap => "the behaviour".into(),
            Place::Memory(cell) => {
                let text = self.name_of_cell(cell.buffer.root, cell.address);
                match cell.epoch < self.machine.graph.sides[0].barriers {
                    true => format!(
                        "{text} at {}",
                        name(&self.names.barriers, "barrier", cell.epoch as usize)
                    ),
                    false => format!("{text} at the end"),
                }
            }
        }
    }

    pub(super) fn name_of_buffer(&self, root: Id) -> String {
        let node = &self.machine.graph[root];
        match node.op() {
            Op::Input => name(&self.names.inputs, "input", number(node, "number") as usize),
            op => format!("the `{}` of {}", op.name(), node.ty()),
        }
    }

    pub(super) fn name_of_region(&self, root: Id, epoch: u32) -> String {
        self.name_of_buffer(root) + &self.since(epoch)
    }

    fn since(&self, epoch: u32) -> String {
        let barrier = epoch
            .checked_sub(1)
            .map(|barrier| name(&self.names.barriers, "barrier", barrier as usize));
        barrier.map_or(String::new(), |barrier| format!(" after {barrier}"))
    }

    fn name_of_cell(&self, root: Id, address: i64) -> String {
        let (buffer, pitch) = (self.name_of_buffer(root), pitch(self.machine.graph[root].ty()));
        match address % pitch {
            0 => format!("the memory of {buffer} at offset {}", address / pitch),
            _ => format!("the memory of {buffer} at bit {address}"),
        }
    }

    fn name_of_symbol(&self, Symbol { role, owner, position, .. }: Symbol) -> String {
        let id = Id::from(owner as usize);
        match role {
            Role::VScale => "vscale".into(),
            Role::Hidden => "…".into(),
            Role::Cell => {
                let (root, epoch) = self.machine.state.regions[owner as usize];
                self.name_of_cell(root, position) + &self.since(epoch)
            }
            Role::Size => format!("size {position} of {}", self.name_of_buffer(id)),
            Role::Spacing if position == self.machine.slot(id).dims.len() as i64 => {
                format!("the offset of {}", self.name_of_buffer(id))
            }
            Role::Spacing => format!("the gap in stride {position} of {}", self.name_of_buffer(id)),
            Role::Element if !self.machine.graph[id].ty().is_shaped() => self.name_of_buffer(id),
            Role::Element => format!(
                "{}{:?}",
                self.name_of_buffer(id),
                unravel(position, &self.machine.slot(id).dims)
            ),
        }
    }

    fn describe(&self, expr: Expr, scalar: Scalar, depth: u32) -> String {
        let exprs = &self.machine.state.exprs;
        let item = exprs.item(expr);
        let call = |name: &str, scalar: Scalar| {
            let operands: Vec<_> =
                item.parts().map(|part| self.describe(part, scalar, depth - 1)).collect();
            format!("{name}({})", operands.join(", "))
        };
        match item {
            Item::Absent | Item::Poison => "poison".into(),
            Item::Unspecified => "an unspecified value".into(),
            Item::Bits(bits) => show(Datum::Bits(bits), scalar),
            Item::Symbol(symbol) => self.name_of_symbol(symbol),
            _ if depth == 0 => "…".into(),
            Item::Apply(function, _) => {
                let function = exprs.function(function);
                call(function.op.name().rsplit('.').next().unwrap_or(""), function.from)
            }
            Item::Select(_) => call("select", scalar),
            Item::Slice { low, width, .. } => {
                call(&format!("bits {low}..{} of ", low + width), Scalar::Int(64))
            }
            Item::Join { .. } => call("join", Scalar::Int(64)),
            Item::Fragile { value, .. } => self.describe(value, scalar, depth - 1),
        }
    }
}
