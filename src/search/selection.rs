//! One node for each class, and the exact price of the program that this gives.
//!
//! Reference counts make shared values count once, so trying another node costs only as much as
//! the part of the program that changes.
//!
//! Invariant: a class's level is above those of its node's operands, so there is never a cycle.

use super::choices::Choices;
use crate::rules::Price;

/// Stands for the node of a class that cannot be computed.
pub(crate) const NONE: u32 = u32::MAX;
/// The levels left free under a class of the input, for the helpers of its other nodes.
const LEVEL_GAP: u32 = 8;
/// How many classes are searched for a cycle before one is assumed.
const MAX_CYCLE_SEARCH: usize = 512;

#[derive(Clone)]
pub(crate) struct Selection<'a> {
    choices: &'a Choices,
    /// The node of each class.
    pub chosen: Vec<u32>,
    /// How many roots and live nodes use each class.
    pub references: Vec<u32>,
    pub level: Vec<u32>,
    /// The price of the live nodes.
    pub price: Price,
    /// How many classes have been visited so far.
    pub steps: usize,
    stack: Vec<u32>,
}

impl<'a> Selection<'a> {
    /// The input's own nodes, and the oldest node of each class that rules made.
    pub fn of_input(choices: &'a Choices) -> Self {
        let classes = choices.classes();
        let mut selection = Selection {
            choices,
            chosen: vec![NONE; classes],
            references: vec![0; classes],
            level: vec![0; classes],
            price: 0,
            steps: 0,
            stack: Vec::new(),
        };
        // A node of the input may be older than the one that the input has for its operand.
        let mut waiting: Vec<u32> = (0..choices.nodes.len() as u32).collect();
        loop {
            let before = waiting.len();
            waiting.retain(|&node| {
                let class = choices.nodes[node as usize].class as usize;
                let given = choices.given[class];
                if selection.chosen[class] != NONE || given.is_some_and(|given| given != node) {
                    return false;
                }
                let Some(level) = selection.level_under(node) else { return true };
                selection.chosen[class] = node;
                selection.level[class] = level + if given.is_some() { LEVEL_GAP } else { 1 };
                false
            });
            if waiting.is_empty() || waiting.len() == before {
                break;
            }
        }
        selection.count(&choices.roots, true);
        selection
    }

    pub fn is_live(&self, class: u32) -> bool {
        self.references[class as usize] > 0
    }

    /// The highest level among a node's operands, if they can all be computed.
    fn level_under(&self, node: u32) -> Option<u32> {
        let mut operands = self.choices.operands(node).iter().map(|&operand| operand as usize);
        operands.try_fold(0, |level, operand| {
            (self.chosen[operand] != NONE).then(|| level.max(self.level[operand]))
        })
    }

    /// Makes `node` the node of its class, unless that would make a cycle.
    pub fn switch(&mut self, node: u32) -> bool {
        let class = self.choices.nodes[node as usize].class;
        let old = self.chosen[class as usize];
        if old == node {
            return true;
        }
        let Some(under) = self.level_under(node) else { return false };
        if under >= self.level[class as usize] && old != NONE && self.leads_to(node, class) {
            return false;
        }
        self.restore(node);
        true
    }

    /// As `switch`, for a node that is known to make no cycle.
    pub fn restore(&mut self, node: u32) {
        let choices = self.choices;
        self.replace(node);
        self.stack.push(node);
        while let Some(node) = self.stack.pop() {
            let (class, under) =
                (choices.nodes[node as usize].class, self.level_under(node).unwrap_or(0));
            if self.chosen[class as usize] == node && under >= self.level[class as usize] {
                self.level[class as usize] = under + LEVEL_GAP / 2;
                self.stack.extend(choices.users(class));
                self.steps += 1;
            }
        }
    }

    /// The price that the program would have with `node`, if that makes no cycle.
    pub fn price_with(&mut self, node: u32) -> Option<Price> {
        let class = self.choices.nodes[node as usize].class;
        if self.level_under(node)? >= self.level[class as usize] && self.leads_to(node, class) {
            return None;
        }
        let old = self.replace(node);
        let price = self.price;
        self.replace(old);
        Some(price)
    }

    /// Puts `node` in the place of its class's node, which is returned.
    fn replace(&mut self, node: u32) -> u32 {
        let (choices, class) = (self.choices, self.choices.nodes[node as usize].class);
        let old = std::mem::replace(&mut self.chosen[class as usize], node);
        if self.is_live(class) {
            self.price += choices.nodes[node as usize].price - choices.nodes[old as usize].price;
            self.count(choices.operands(node), true);
            self.count(choices.operands(old), false);
        }
        old
    }

    /// Adds or removes one reference to each class, and to what becomes live or dead by that.
    pub fn count(&mut self, classes: &[u32], add: bool) {
        self.stack.extend(classes);
        while let Some(class) = self.stack.pop() {
            self.steps += 1;
            let references = &mut self.references[class as usize];
            *references = if add { *references + 1 } else { *references - 1 };
            if *references == u32::from(add) {
                let node = self.chosen[class as usize];
                let price = self.choices.nodes[node as usize].price;
                self.price += if add { price } else { -price };
                self.stack.extend(self.choices.operands(node));
            }
        }
    }

    /// Whether `node` may need `class`.
    fn leads_to(&mut self, node: u32, class: u32) -> bool {
        let mut seen = rustc_hash::FxHashSet::default();
        self.stack.extend(self.choices.operands(node));
        while let Some(operand) = self.stack.pop() {
            if operand == class || seen.len() > MAX_CYCLE_SEARCH {
                self.stack.clear();
                return true;
            }
            if self.level[operand as usize] > self.level[class as usize] && seen.insert(operand) {
                self.steps += 1;
                self.stack.extend(self.choices.operands(self.chosen[operand as usize]));
            }
        }
        false
    }
}
