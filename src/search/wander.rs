//! A seeded walk over programs of about equal price.
//!
//! Two values often become cheaper only once both use the same helper, while either change alone
//! is a tie. The walk takes ties, and now and then a loss, and remembers the best program seen.

use super::choices::Choices;
use super::selection::{NONE, Selection};

/// The changes that are tried for each node of the e-graph, and at most.
const TRIES_PER_NODE: usize = 24;
const MAX_TRIES: usize = 60_000;
/// One in this many changes is taken although it costs up to one op like the one it replaces.
const LOSS_ODDS: u32 = 40;
/// How many dead classes deep a change picks new nodes.
const MAX_DEPTH: u32 = 3;

pub(super) fn wander<'a>(choices: &'a Choices, start: &Selection<'a>) -> Selection<'a> {
    let (mut random, mut best, mut present) =
        (fastrand::Rng::with_seed(0), start.clone(), start.clone());
    let open: Vec<u32> =
        (0..choices.classes() as u32).filter(|&class| choices.members(class).len() > 1).collect();
    let (mut tries, step_limit) =
        ((TRIES_PER_NODE * choices.nodes.len()).min(MAX_TRIES), start.steps + 64 * MAX_TRIES);
    while tries > 0 && present.steps < step_limit {
        let live: Vec<u32> = open.iter().copied().filter(|&class| present.is_live(class)).collect();
        tries = tries.saturating_sub(live.len().max(open.len() / 16).max(1));
        for class in live {
            let members = choices.members(class);
            let (old, node) = (
                present.chosen[class as usize],
                members[random.u32(..members.len() as u32) as usize],
            );
            if node == old || !present.is_live(class) {
                continue;
            }
            connect(choices, &mut present, node, MAX_DEPTH, &mut random);
            let slack =
                if random.u32(..LOSS_ODDS) == 0 { choices.nodes[old as usize].price } else { 0 };
            if present.price_with(node).is_some_and(|price| price <= present.price + slack) {
                present.switch(node);
            }
        }
        if present.price < best.price {
            best = present.clone();
        }
    }
    best
}

/// Gives the dead operands of `node` nodes that lead to live values, in one step if they can.
fn connect(
    choices: &Choices,
    selection: &mut Selection,
    node: u32,
    depth: u32,
    random: &mut fastrand::Rng,
) {
    for &operand in choices.operands(node) {
        let members = choices.members(operand);
        if depth == 0
            || selection.is_live(operand)
            || selection.chosen[operand as usize] == NONE
            || members.len() < 2
        {
            continue;
        }
        let first = random.u32(..members.len() as u32) as usize;
        let user = choices.nodes[node as usize].class;
        let is_close = |&&member: &&u32| {
            choices.operands(member).iter().all(|&class| class != user && selection.is_live(class))
        };
        let member = *members[first..]
            .iter()
            .chain(&members[..first])
            .find(is_close)
            .unwrap_or(&members[first]);
        connect(choices, selection, member, depth - 1, random);
        selection.switch(member);
    }
}
