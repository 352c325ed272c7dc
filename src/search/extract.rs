//! Picks the cheapest program, counting shared values once.
//!
//! The search starts from the input and takes only strict gains, so a tie keeps the input. Gains
//! that need several classes to change at once come from proposals: whole selections made under a
//! guess about sharing, of which each independent part is tried by itself.

use super::choices::Choices;
use super::selection::{NONE, Selection};
use crate::rules::Price;

/// The classes that one selection may visit, for each node of the e-graph.
const STEPS_PER_NODE: usize = 100;

/// How a proposal guesses the price of using a class.
#[derive(Clone, Copy, PartialEq)]
enum Guess {
    /// Its price is shared among as many users as it has now.
    Shared,
    /// It is free if several use it now, and else costs its whole price.
    Marginal,
    /// Its price is shared among all classes that could use it.
    Hopeful,
}

pub(super) fn extract(choices: &Choices, passes: usize) -> Selection<'_> {
    let mut best = Selection::of_input(choices);
    if choices.nodes.len() == choices.classes() {
        return best;
    }
    let guesses = [Some(Guess::Shared), Some(Guess::Marginal), Some(Guess::Hopeful), None];
    for guess in guesses.into_iter().cycle().take(passes) {
        let mut proposal = match guess {
            Some(guess) => propose(choices, best.clone(), guess),
            None => super::wander::wander(choices, &best),
        };
        polish(choices, &mut proposal);
        adopt_gains(choices, &mut best, &proposal);
        polish(choices, &mut best);
    }
    best
}

/// Gives each class the node that is cheapest with its share of its operands' prices.
fn propose<'a>(choices: &Choices, mut selection: Selection<'a>, guess: Guess) -> Selection<'a> {
    let possible_users = |class: u32| {
        let users = choices
            .users(class)
            .chunk_by(|&a, &b| choices.nodes[a as usize].class == choices.nodes[b as usize].class);
        users.count() as u32
    };
    let sharers = |class: u32| match (guess, selection.references[class as usize]) {
        (Guess::Marginal, 2..) => 0,
        (Guess::Marginal, _) => 1,
        (Guess::Shared, 0) if choices.given[class as usize].is_some() => 1,
        (Guess::Shared, 0) | (Guess::Hopeful, _) => possible_users(class).max(1),
        (Guess::Shared, references) => references,
    };
    let mut sharers: Vec<u32> = (0..choices.classes() as u32).map(sharers).collect();
    // A root is computed whatever its other users do.
    choices.roots.iter().for_each(|&root| sharers[root as usize] = 0);
    let mut prices = vec![(Price::MAX, 0); choices.classes()];
    // With nothing live, a change costs no counting.
    selection.count(&choices.roots, false);
    let limit = selection.steps + STEPS_PER_NODE * choices.nodes.len();
    for _ in 0..2 {
        for (choice, node) in choices.nodes.iter().zip(0..) {
            let operands = choices.operands(node);
            let distinct = operands
                .iter()
                .enumerate()
                .filter(|&(at, operand)| at == 0 || operands[at - 1] != *operand);
            let share = |(_, &operand): (usize, &u32)| {
                Some(prices[operand as usize])
                    .filter(|price| price.0 != Price::MAX)
                    .map(|price| price.1)
            };
            let Some(price) =
                distinct.map(share).try_fold(choice.price, |sum, share| sum.checked_add(share?))
            else {
                continue;
            };
            let class = choice.class as usize;
            if selection.chosen[class] == node
                || price < prices[class].0 && selection.steps < limit && selection.switch(node)
            {
                let share = match sharers[class] {
                    0 => 0,
                    1 => price,
                    many => price / Price::from(many),
                };
                prices[class] = (price, share);
            }
        }
    }
    selection.count(&choices.roots, true);
    selection
}

/// Gives each live class in turn the node that makes the whole program cheapest.
fn polish(choices: &Choices, selection: &mut Selection) {
    let limit = selection.steps + STEPS_PER_NODE * choices.nodes.len();
    for class in
        (0..choices.classes() as u32).rev().filter(|&class| choices.members(class).len() > 1)
    {
        if !selection.is_live(class) || selection.steps > limit {
            continue;
        }
        let (present, given) = (selection.chosen[class as usize], choices.given[class as usize]);
        let mut best = (selection.price, Some(present) != given, present);
        for &node in choices.members(class).iter().filter(|&&node| node != present) {
            let offer = selection.price_with(node).map(|price| (price, Some(node) != given, node));
            best = offer.filter(|offer| (offer.0, offer.1) < (best.0, best.1)).unwrap_or(best);
        }
        selection.switch(best.2);
    }
}

/// Takes over each connected part of the proposal's changes that lowers the price.
fn adopt_gains(choices: &Choices, best: &mut Selection, proposal: &Selection) {
    let classes = 0..choices.classes() as u32;
    let differs = |class: u32| best.chosen[class as usize] != proposal.chosen[class as usize];
    let appears_or_goes = |class: u32| best.is_live(class) != proposal.is_live(class);
    // A value that was taken apart may now be built from its pieces, which takes both changes.
    let is_reversed = |class: u32, operand: u32| {
        proposal.level[operand as usize] > proposal.level[class as usize]
            && [class, operand].into_iter().all(|it| differs(it) && proposal.is_live(it))
    };
    let mut parts = Parts(classes.clone().collect());
    for class in classes.clone() {
        for side in [&*best, proposal].into_iter().filter(|side| side.is_live(class)) {
            let operands = choices.operands(side.chosen[class as usize]).iter();
            operands
                .filter(|&&operand| appears_or_goes(operand) || is_reversed(class, operand))
                .for_each(|&operand| parts.join(class, operand));
        }
    }
    // Dead classes come first, under the key 0: changing them costs nothing.
    let mut changes: Vec<_> = (classes
        .filter(|&class| differs(class) && proposal.chosen[class as usize] != NONE))
    .filter(|&class| !best.is_live(class) || proposal.is_live(class))
    .map(|class| {
        (
            if best.is_live(class) || proposal.is_live(class) { 1 + parts.find(class) } else { 0 },
            proposal.level[class as usize],
            class,
        )
    })
    .collect();
    changes.sort_unstable();
    let mut undo = Vec::new();
    let limit = best.steps + STEPS_PER_NODE * choices.nodes.len();
    for part in changes.chunk_by(|a, b| a.0 == b.0) {
        if best.steps > limit {
            return;
        }
        let before = best.price;
        for &(_, _, class) in part {
            undo.push(best.chosen[class as usize]);
            best.switch(proposal.chosen[class as usize]);
        }
        if part[0].0 != 0 && best.price >= before {
            undo.iter().rev().filter(|&&node| node != NONE).for_each(|&node| best.restore(node));
        }
        undo.clear();
    }
}

/// A union-find over classes.
struct Parts(Vec<u32>);

impl Parts {
    fn find(&mut self, mut class: u32) -> u32 {
        while self.0[class as usize] != class {
            self.0[class as usize] = self.0[self.0[class as usize] as usize];
            class = self.0[class as usize];
        }
        class
    }

    fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b) as usize] = a.min(b);
    }
}
