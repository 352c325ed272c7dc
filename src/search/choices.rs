//! An e-graph reduced to what extraction needs: for each class, the nodes that may stand for it.
//!
//! Invariant: no node needs an input or a state of memory that comes later than what its class's
//! oldest node needs, so whatever is chosen can be computed where the class is first used.

use super::Loaded;
use crate::ir::{Effect, Id, Op};
use crate::rules::{Engine, Price};
use crate::target::{ILLEGAL, WORK};
use std::ops::Range;

/// The classes and their nodes, numbered densely. Operands come before the nodes that use them.
pub(crate) struct Choices {
    pub nodes: Vec<Choice>,
    /// The class of each e-node.
    pub class_of: Vec<u32>,
    /// The node that the input has for each class, if any.
    pub given: Vec<Option<u32>>,
    pub roots: Vec<u32>,
    operands: Vec<u32>,
    members: Lists,
    users: Lists,
}

/// One way to compute a class.
pub(crate) struct Choice {
    pub id: Id,
    pub class: u32,
    pub price: Price,
    operands: Range<u32>,
}

impl Choices {
    pub fn new(engine: &Engine, loaded: &Loaded, margin: u32) -> Choices {
        let (graph, problem) = (&engine.graph, loaded.problem);
        let all = graph.nodes();
        // The position that an e-node of the input has, and the one from which it is available.
        let (mut position, mut available) = (vec![None; all.len()], vec![0; all.len()]);
        let mut outside = vec![false; all.len()];
        for (at, (node, &id)) in problem.term.nodes().iter().zip(&loaded.nodes).enumerate().rev() {
            let id = usize::from(id);
            match node.op() {
                Op::Output => {}
                Op::Input | Op::Barrier => {
                    (position[id], available[id]) =
                        (Some(at), if at < problem.context { 0 } else { at })
                }
                _ if at < problem.context => outside[id] = position[id].is_none(),
                _ => position[id] = Some(at),
            }
        }
        for &(id, at) in &loaded.marks {
            (position[usize::from(id)], available[usize::from(id)]) = (Some(at), at);
        }

        let mut choices = Choices {
            nodes: Vec::with_capacity(all.len()),
            class_of: vec![u32::MAX; all.len()],
            given: Vec::new(),
            roots: Vec::new(),
            operands: Vec::new(),
            members: Lists::default(),
            users: Lists::default(),
        };
        let (mut born, mut given_at) = (Vec::new(), Vec::new());
        for (id, node) in all.iter().enumerate() {
            let start = choices.operands.len();
            choices.operands.extend(
                node.operands.iter().map(|&operand| choices.class_of[usize::from(operand)]),
            );
            let operands = &choices.operands[start..];
            let time = operands
                .iter()
                .map(|&operand| born[operand as usize])
                .fold(available[id], usize::max);
            let leader = usize::from(graph.find(id.into()));
            if choices.class_of[leader] == u32::MAX {
                choices.class_of[leader] = born.len() as u32;
                born.push(time);
                given_at.push(usize::MAX);
                choices.given.push(None);
            }
            let class = choices.class_of[leader];
            choices.class_of[id] = class;
            let first_given = position[id].filter(|&at| at < given_at[class as usize]);
            let unrepeatable =
                matches!(node.op(), Op::Alloc | Op::Alloca) || node.op().effect() == Effect::Traps;
            if first_given.is_none()
                && (time > born[class as usize]
                    || operands.contains(&class)
                    || outside[id] && unrepeatable)
            {
                choices.operands.truncate(start);
                continue;
            }
            if let Some(at) = first_given {
                (given_at[class as usize], choices.given[class as usize]) =
                    (at, Some(choices.nodes.len() as u32));
            }
            let mut price = engine.notes[id].price;
            if margin > 0 && position[id].is_none() {
                price = with_margin(price, margin);
            }
            choices.nodes.push(Choice {
                id: id.into(),
                class,
                price,
                operands: start as u32..choices.operands.len() as u32,
            });
        }
        choices.roots =
            loaded.roots.iter().map(|&root| choices.class_of[usize::from(root)]).collect();
        let numbered = || choices.nodes.iter().zip(0..);
        let members = Lists::new(born.len(), numbered().map(|(node, at)| (node.class, at)));
        let users = Lists::new(
            born.len(),
            numbered()
                .flat_map(|(_, at)| choices.operands(at).iter().map(move |&operand| (operand, at))),
        );
        Choices { members, users, ..choices }
    }

    pub fn classes(&self) -> usize {
        self.given.len()
    }

    pub fn operands(&self, node: u32) -> &[u32] {
        let range = &self.nodes[node as usize].operands;
        &self.operands[range.start as usize..range.end as usize]
    }

    /// The nodes of a class.
    pub fn members(&self, class: u32) -> &[u32] {
        self.members.of(class)
    }

    /// The nodes that have a class as an operand.
    pub fn users(&self, class: u32) -> &[u32] {
        self.users.of(class)
    }
}

/// The price of a new op, whose work counts `margin` percent dearer.
pub(super) fn with_margin(price: Price, margin: u32) -> Price {
    price + price % ILLEGAL / WORK * Price::from(margin) / 100 * WORK
}

/// A list of numbers for each class, all in one allocation.
#[derive(Default)]
struct Lists {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    fn new(classes: usize, pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Lists {
        let mut starts = vec![0; classes + 2];
        pairs.clone().for_each(|(class, _)| starts[class as usize + 2] += 1);
        (1..starts.len()).for_each(|class| starts[class] += starts[class - 1]);
        let mut items = vec![0; starts[classes + 1] as usize];
        for (class, item) in pairs {
            items[starts[class as usize + 1] as usize] = item;
            starts[class as usize + 1] += 1;
        }
        Lists { starts, items }
    }

    fn of(&self, class: u32) -> &[u32] {
        &self.items[self.starts[class as usize] as usize..self.starts[class as usize + 1] as usize]
    }
}
