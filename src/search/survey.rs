//! What extraction chooses in an e-graph, and what comes next best.

use super::choices::Choices;
use super::selection::Selection;
use super::{Loaded, extract, revision};
use crate::ir::{Id, Term};
use crate::rules::Engine;
use crate::target::Search;

/// The classes that the search for runners-up may visit.
const MAX_STEPS: usize = 1 << 22;

/// Programs in an e-graph. Each lists one node for each class that it needs, operands first.
pub(crate) struct Survey {
    pub best: Vec<Id>,
    /// The cheapest programs that differ from the best in the choice for one class.
    pub runners_up: Vec<Vec<Id>>,
    /// The best as a term, if it is cheaper than the input and can be put in order.
    pub better: Option<Term>,
}

impl Survey {
    pub fn new(engine: &Engine, loaded: &Loaded, search: Search, runners_up: usize) -> Survey {
        let choices = Choices::new(engine, loaded, search.margin);
        let mut selection = extract::extract(&choices, search.extraction_passes);
        let better = revision(engine, loaded, &choices, &selection);
        let (mut others, limit) = (Vec::new(), selection.steps + MAX_STEPS);
        for (choice, node) in choices.nodes.iter().zip(0..).filter(|_| runners_up > 0) {
            let is_other = selection.chosen[choice.class as usize] != node;
            if is_other && selection.is_live(choice.class) && selection.steps < limit {
                others.extend(selection.price_with(node).map(|price| (price, node)));
            }
        }
        others.sort_unstable();
        let with = |&(_, node): &(_, u32)| {
            let mut other = selection.clone();
            other.switch(node).then(|| program(&choices, &other))
        };
        Survey {
            best: program(&choices, &selection),
            runners_up: others.iter().filter_map(with).take(runners_up).collect(),
            better: better.map(|revision| revision.term),
        }
    }
}

fn program(choices: &Choices, selection: &Selection) -> Vec<Id> {
    let (mut program, mut seen) = (Vec::new(), vec![false; choices.classes()]);
    let mut pending: Vec<_> = choices.roots.iter().rev().map(|&root| (root, false)).collect();
    while let Some((class, has_operands)) = pending.pop() {
        let node = selection.chosen[class as usize];
        if has_operands {
            program.push(choices.nodes[node as usize].id);
        } else if !std::mem::replace(&mut seen[class as usize], true) {
            pending.push((class, true));
            pending.extend(choices.operands(node).iter().rev().map(|&operand| (operand, false)));
        }
    }
    program
}
