//! Tells from their forms alone whether one expression refines another.
//!
//! Two expressions with one sturdy form have one value, so all that is left to show is that the
//! second is poison only where the first is.

use super::{Expr, Exprs, Item};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The most poisoners that are told apart.
const MAX_POISONERS: usize = 1 << 13;

/// The parts of expressions at which poison can arise and from which it always reaches the top.
/// They are remembered, so the elements of a long chain take linear time together.
#[derive(Default)]
pub struct Poisoners {
    /// The bit that stands for each poisoner.
    bits: FxHashMap<Expr, usize>,
    /// By expression.
    sets: Vec<Option<Arc<[u64]>>>,
}

impl Poisoners {
    /// Whether the forms alone show that `after` is `before` wherever that is not poison.
    pub fn show_refinement(&mut self, exprs: &Exprs, [before, after]: [Expr; 2]) -> bool {
        if before == after || before.is_arbitrary() || exprs.sturdy(before) == after {
            return true;
        }
        let mut has_no_new = || Some(is_subset(&self.of(exprs, after)?, &self.of(exprs, before)?));
        exprs.sturdy(before) == exprs.sturdy(after) && has_no_new() == Some(true)
    }

    fn of(&mut self, exprs: &Exprs, root: Expr) -> Option<Arc<[u64]>> {
        self.sets.resize(exprs.len(), None);
        let mut pending = vec![root];
        while let Some(&expr) = pending.last() {
            let (item, waiting) = (exprs.item(expr), pending.len());
            // Poison in a side of a choice need not reach the top.
            let parts = || item.parts().filter(|_| !matches!(item, Item::Select(_)));
            pending.extend(parts().filter(|part| self.sets[part.index()].is_none()));
            if pending.len() > waiting {
                continue;
            }
            pending.pop();
            let own = match item {
                Item::Symbol(_) | Item::Select(_) => Some(self.only(expr)?),
                Item::Apply(function, _) if !exprs.function(function).is_total() => {
                    Some(self.only(exprs.sturdy(expr))?)
                }
                _ => None,
            };
            let sets = parts().filter_map(|part| self.sets[part.index()].clone()).chain(own);
            self.sets[expr.index()] = Some(sets.reduce(union).unwrap_or_default());
        }
        self.sets[root.index()].clone()
    }

    /// The set of one poisoner.
    fn only(&mut self, poisoner: Expr) -> Option<Arc<[u64]>> {
        let next = self.bits.len();
        let bit = *self.bits.entry(poisoner).or_insert(next);
        let word = |at| u64::from(at == bit / 64) << (bit % 64);
        (bit < MAX_POISONERS).then(|| (0..=bit / 64).map(word).collect())
    }
}

/// No set ends in a word of zeros.
fn is_subset(part: &[u64], whole: &[u64]) -> bool {
    part.len() <= whole.len() && part.iter().zip(whole).all(|(part, whole)| part & !whole == 0)
}

fn union(a: Arc<[u64]>, b: Arc<[u64]>) -> Arc<[u64]> {
    let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
    if is_subset(&short, &long) {
        return long;
    }
    long.iter().enumerate().map(|(at, word)| word | short.get(at).unwrap_or(&0)).collect()
}
