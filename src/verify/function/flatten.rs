//! Writes a function as one term.

use super::outline::{Event, Outline};
use crate::ir::{Attr, Draft, Id, Kind, Node, Op, OperationId, Term, Type, ValueId};
use crate::verify::symbolic::mix;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

/// What the skeletons of two functions have in common.
#[derive(Default)]
pub struct Skeleton {
    /// For each side, the input that stands for each value that the skeleton defines.
    pub numbers: [FxHashMap<ValueId, usize>; 2],
    /// The type of each input.
    pub types: Vec<Type>,
    /// For each event of the skeleton, whether it is a barrier.
    pub barriers: Vec<bool>,
    /// The inputs from this one on stand for constants that are not modelled.
    pub first_constant: usize,
}

impl Skeleton {
    /// Makes these values, each with its side, one new input.
    pub fn define(&mut self, values: &[(usize, ValueId)], ty: Option<&Type>) {
        for &(side, value) in values {
            self.numbers[side].insert(value, self.types.len());
        }
        self.types.push(ty.cloned().unwrap_or_else(|| Type::other("unknown")));
    }
}

struct Flattening<'a> {
    outline: &'a Outline<'a>,
    skeleton: &'a Skeleton,
    side: usize,
    term: Term,
    nodes: Vec<Option<Id>>,
    shared_allocations: usize,
    /// How many private allocations there are of each sort.
    private_allocations: FxHashMap<u64, u64>,
}

/// The term of one side. The error says why there is none.
pub fn flatten(outline: &Outline, skeleton: &Skeleton, side: usize) -> Result<Term, String> {
    let nodes = vec![None; outline.function.values.len()];
    let mut flat = Flattening {
        outline,
        skeleton,
        side,
        term: Term::default(),
        nodes,
        shared_allocations: 0,
        private_allocations: FxHashMap::default(),
    };
    let mut barriers = skeleton.barriers.iter().zip(0..);
    for &event in &outline.events {
        match event {
            Event::Modelled(id) => {
                flat.modelled(id)?;
                continue;
            }
            // The arguments come before any allocation, and so alias none.
            Event::Block(block) => {
                for &argument in &outline.function[block].arguments {
                    flat.node(argument)?;
                }
            }
            Event::Carried(id) => {
                for operand in outline.operands(id) {
                    let value = flat.node(operand)?;
                    flat.term.output(value);
                }
            }
            Event::End(_) => {}
        }
        if let Some((true, number)) = barriers.next() {
            flat.term.add(Draft::new(Op::Barrier).attr(Attr::Int(number)).node(Type::state()));
        }
    }
    Ok(flat.term)
}

impl Flattening<'_> {
    fn node(&mut self, value: ValueId) -> Result<Id, String> {
        if let Some(node) = self.nodes[value.index()] {
            return Ok(node);
        }
        let Some(&number) = self.skeleton.numbers[self.side].get(&value) else {
            let definition = self.outline.function[value].definition.map(Event::Modelled);
            return Err(format!(
                "the result of {} is used above it",
                self.outline.describe(definition)
            ));
        };
        Ok(*self.nodes[value.index()]
            .insert(self.term.input(number, self.skeleton.types[number].clone())))
    }

    fn modelled(&mut self, id: OperationId) -> Result<(), String> {
        let operation = &self.outline.function[id];
        let Some(operator) = operation.operator() else { return Ok(()) };
        let operands = self
            .outline
            .operands(id)
            .map(|operand| self.node(operand))
            .collect::<Result<_, _>>()?;
        let node = Node { operator: operator.clone(), operands };
        let whole = if node.op().field("site").is_some() {
            self.allocation(id, &node)
        } else {
            self.term.add(node)
        };
        for (number, &result) in operation.results.iter().enumerate() {
            self.nodes[result.index()] = Some(match operator.ty().kind() {
                Kind::Tuple => {
                    let member =
                        Draft::new(Op::Result).operand(whole).attr(Attr::Int(number as i64));
                    self.term.add(member.node(operator.ty().members()[number].clone()))
                }
                _ => whole,
            });
        }
        Ok(())
    }

    /// Allocations that leave their block pair up in order. Each hides behind an input, as what it
    /// holds may come from an earlier round of a loop. The others pair up with their
    /// like where there is one, which only serves to let the sides share nodes.
    fn allocation(&mut self, id: OperationId, node: &Node) -> Id {
        let is_shared = self.outline.shared_allocations.contains(&id);
        self.shared_allocations += usize::from(is_shared);
        let site = if is_shared {
            self.shared_allocations as i64
        } else {
            let sort = FxBuildHasher.hash_one((node.op(), node.ty(), node.operator.attr("hints")));
            let count = self.private_allocations.entry(sort).or_default();
            *count += 1;
            mix(sort, *count) as i64 | i64::MIN
        };
        let mut draft = Draft::new(node.op());
        for field in node.op().fields() {
            draft = if field.name == "site" {
                draft.attr(Attr::Int(site))
            } else {
                draft.copy(&node.operator, &node.operands)
            };
        }
        let allocation = self.term.add(draft.node(node.ty().clone()));
        if !is_shared {
            return allocation;
        }
        let number = self.skeleton.types.len() + 2 * self.shared_allocations + self.side;
        self.term.add(
            Draft::new(Op::Input)
                .attr(Attr::Int(number as i64))
                .operand(allocation)
                .node(node.ty().clone()),
        )
    }
}
