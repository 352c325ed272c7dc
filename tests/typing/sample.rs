//! Single ops to test with, and seeded ways to spoil them.

use fastrand::Rng;
use shapesat::explore::generate::{Family, generate};
use shapesat::ir::{
    self, AffineMap, Attr, DYNAMIC, Draft, Id, Ints, Kind, MemLayout, Op, Operator, Scalar, Term,
    Type, Version, typing,
};
use std::collections::{BTreeMap, BTreeSet};

/// An op and the types of its operands.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sample {
    pub operator: Operator,
    pub operands: Vec<Type>,
}

/// Valid samples for each op, from random programs and from `valid.mlir`.
pub fn samples() -> Vec<Vec<Sample>> {
    let mut all = BTreeSet::from_iter(crate::ops_in(include_str!("valid.mlir")));
    for (family, seed) in Family::ALL.into_iter().flat_map(|f| (0..40).map(move |seed| (f, seed))) {
        let term = generate(family, seed, 20);
        all.extend(term.nodes().iter().map(|node| Sample {
            operator: node.operator.clone(),
            operands: node.operands.iter().map(|&operand| term[operand].ty().clone()).collect(),
        }));
    }
    let mut by_op = BTreeMap::<Op, Vec<Sample>>::new();
    for sample in all.into_iter().filter(|s| s.operator.op().family() != ir::Family::Structure) {
        by_op.entry(sample.operator.op()).or_default().push(sample);
    }
    by_op.into_values().collect()
}

impl Sample {
    pub fn new(op: Op, attrs: Vec<Attr>, ty: Type, operands: Vec<Type>) -> Sample {
        let draft = attrs.into_iter().fold(Draft::<Id>::new(op), Draft::attr);
        Sample { operator: draft.finish(ty).0, operands }
    }

    pub fn types(&self) -> Vec<&Type> {
        self.operands.iter().collect()
    }

    pub fn check(&self) -> Result<(), String> {
        typing::check(&self.operator, &self.types())
    }

    pub fn infer(&self) -> Option<Type> {
        typing::infer(&self.operator, &self.types())
    }

    pub fn exists_in(&self, version: Version) -> bool {
        typing::exists_in(&self.operator, &self.types(), version)
    }

    /// The program that applies the op to its arguments and returns the results.
    pub fn term(&self) -> Term {
        let mut term = Term::default();
        let inputs = self.operands.iter().enumerate();
        let operands = inputs.map(|(number, ty)| term.input(number, ty.clone())).collect();
        let value = term.add(ir::Node { operator: self.operator.clone(), operands });
        for (number, ty) in self.operator.ty().members().iter().enumerate() {
            let result = Draft::new(Op::Result).operand(value).attr(Attr::Int(number as i64));
            let result = term.add(result.node(ty.clone()));
            term.output(result);
        }
        if !matches!(self.operator.ty().kind(), Kind::Tuple | Kind::State) {
            term.output(value);
        }
        term
    }

    /// The same op with one thing changed. Numbers are drawn from `numbers`.
    pub fn mutated(&self, rng: &mut Rng, numbers: &[i64]) -> Sample {
        let mut attrs = self.operator.attrs().to_vec();
        let mut types = [&self.operands[..], &[self.operator.ty().clone()]].concat();
        let number = *rng.choice(numbers).unwrap();
        let chosen = rng.usize(..types.len());
        let old = types[chosen].clone();
        let lists: Vec<_> =
            attrs.iter_mut().filter(|a| matches!(a, Attr::Ints(_) | Attr::Map(_))).collect();
        match (rng.u8(..8), rng.choice(lists)) {
            (0 | 1, Some(Attr::Ints(list))) => mutate_list(rng, list, number),
            (0 | 1, Some(Attr::Map(map))) => {
                let mut picks = map.picks().unwrap_or_default();
                mutate_list(rng, &mut picks, number);
                *map = AffineMap::projection(map.dims, &picks).into();
            }
            // A change throughout keeps more ops valid than a change in one place.
            (2 | 3, _) => {
                let from = rng.choice(old.shape()).copied();
                let replace = |&dim: &i64| if Some(dim) == from { number } else { dim };
                for ty in types.iter_mut().filter(|ty| ty.rank() > 0) {
                    *ty = ty.with_shape(&ty.shape().iter().map(replace).collect::<Ints>());
                }
            }
            (4, _) => {
                let element = element(rng);
                for ty in types.iter_mut().filter(|ty| ty.element() == old.element()) {
                    *ty = ty.with_element(&element);
                }
            }
            (choice, _) => {
                let new = mutate_type(rng, &old, number);
                types
                    .iter_mut()
                    .filter(|ty| choice > 5 && **ty == old)
                    .for_each(|ty| *ty = new.clone());
                types[chosen] = new;
            }
        }
        let ty = types.pop().unwrap();
        let mut sample = Sample::new(self.operator.op(), attrs, ty, types);
        if let Some(ty) = sample.infer().filter(|_| rng.bool()) {
            sample.operator = sample.operator.with_type(ty);
        }
        sample
    }
}

fn element(rng: &mut Rng) -> Type {
    use Scalar::*;
    Type::scalar(rng.choice([Int(1), Int(8), Int(32), Int(64), Index, F16, F32]).unwrap())
}

fn mutate_list(rng: &mut Rng, list: &mut Ints, number: i64) {
    let [a, b] = [(); 2].map(|()| rng.usize(..list.len().max(1)));
    match rng.u8(..6) {
        _ if list.is_empty() => list.push(number),
        0 => list.insert(a, number),
        1 => drop(list.remove(a)),
        2 => list.swap(a, b),
        _ => list[a] = number,
    }
}

fn mutate_type(rng: &mut Rng, ty: &Type, number: i64) -> Type {
    match (rng.u8(..6), typing::strides_and_offset(ty)) {
        _ if matches!(ty.kind(), Kind::State | Kind::Tuple) => ty.clone(),
        (0, _) => ty.with_element(&element(rng)),
        (1, _) => {
            let kind = rng.choice([Kind::Vector, Kind::Tensor, Kind::MemRef]).unwrap();
            Type::shaped(kind, ty.shape(), ty.element())
        }
        (2, Some((strides, _))) => ty.with_layout(MemLayout::Strided { strides, offset: number }),
        (3, Some((mut strides, offset))) => {
            mutate_list(rng, &mut strides, number);
            ty.with_layout(MemLayout::Strided { strides, offset })
        }
        _ if ty.is_shaped() && !ty.is_unranked() => {
            let mut shape = Ints::from_slice(ty.shape());
            mutate_list(rng, &mut shape, number);
            ty.with_shape(&shape)
        }
        _ => element(rng),
    }
}

/// Numbers near the borders of real shapes and positions.
pub const SMALL: [i64; 12] = [DYNAMIC, -4, -2, -1, 0, 1, 1, 2, 2, 3, 4, 6];
