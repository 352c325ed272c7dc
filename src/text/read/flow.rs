//! Finds the blocks of a region that do not simply run at most once.

/// The blocks that the entry, block 0, does not reach, or that lie on or between cycles.
pub fn irregular_blocks(successors: &[Vec<usize>]) -> Vec<usize> {
    let mut is_reached = vec![false; successors.len()];
    let mut predecessors = vec![Vec::new(); successors.len()];
    let mut pending = vec![0];
    while let Some(block) = pending.pop() {
        if !std::mem::replace(&mut is_reached[block], true) {
            successors[block].iter().for_each(|&next| predecessors[next].push(block));
            pending.extend(&successors[block]);
        }
    }
    let (follows, precedes) = (behind_cycle(successors), behind_cycle(&predecessors));
    (0..successors.len())
        .filter(|&block| !is_reached[block] || follows[block] && precedes[block])
        .collect()
}

/// For each block, whether some cycle leads to it: a topological sort never gets there.
fn behind_cycle(edges: &[Vec<usize>]) -> Vec<bool> {
    let mut incoming = vec![0usize; edges.len()];
    edges.iter().flatten().for_each(|&target| incoming[target] += 1);
    let mut ready: Vec<_> = (0..edges.len()).filter(|&block| incoming[block] == 0).collect();
    while let Some(block) = ready.pop() {
        for &target in &edges[block] {
            incoming[target] -= 1;
            if incoming[target] == 0 {
                ready.push(target);
            }
        }
    }
    incoming.into_iter().map(|count| count > 0).collect()
}
