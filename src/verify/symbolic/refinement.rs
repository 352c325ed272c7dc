//! Tells from their forms alone whether one expression refines another.
//!
//! Two expressions with one sturdy form have one value, so all that is left to show is that the
//! second is poison only where the first is.

use super::{Expr, Exprs, Item};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

type Pairs = SmallVec<[[Expr; 2]; 3]>;

impl Exprs {
    /// Whether the forms alone show that `after` is `before` wherever that is not poison.
    pub fn refines(&mut self, before: Expr, after: Expr) -> bool {
        let pair = [before, after];
        before.is_arbitrary()
            || self.is_plainly_refined(pair)
            || self.sturdy(before) == self.sturdy(after)
                && (self.refines_part_by_part(pair) || self.has_no_new_poisoner(pair))
    }

    fn is_plainly_refined(&self, [before, after]: [Expr; 2]) -> bool {
        before == after || self.sturdy(before) == after
    }

    /// Pairs are remembered, so the elements of a long chain take linear time together.
    fn refines_part_by_part(&mut self, pair: [Expr; 2]) -> bool {
        let (mut assumed, mut pending) = (Vec::new(), vec![pair]);
        while let Some(pair) = pending.pop() {
            if self.is_plainly_refined(pair) || !self.refined.insert(pair) {
                continue;
            }
            assumed.push(pair);
            match self.premises(pair) {
                Some(premises) => pending.extend(premises),
                None if self.has_no_new_poisoner(pair) => {}
                None => {
                    assumed.iter().for_each(|pair| _ = self.refined.remove(pair));
                    return false;
                }
            }
        }
        true
    }

    /// Smaller pairs of equal value whose refinement gives that of this one.
    fn premises(&self, [before, after]: [Expr; 2]) -> Option<Pairs> {
        let (old, new) = (self.item(before), self.item(after));
        let is_alike = |[a, b]: &[Expr; 2]| self.sturdy(*a) == self.sturdy(*b);
        let mut pairs: Pairs = old.parts().zip(new.parts()).map(<[Expr; 2]>::from).collect();
        let has_same_top = match (old, new) {
            (Item::Apply(own, [a, b, _]), Item::Apply(other, [c, d, _])) if own == other => {
                if self.function(own).commutes() && !is_alike(&pairs[0]) {
                    (pairs[0], pairs[1]) = ([a, d], [b, c]);
                }
                true
            }
            (Item::Apply(..), _) => false,
            _ => std::mem::discriminant(&old) == std::mem::discriminant(&new),
        };
        if has_same_top && pairs.iter().all(is_alike) {
            return Some(pairs);
        }
        // Poison in a part reaches the top, except in a side of a choice.
        let strict_parts = old.parts().filter(|_| !matches!(old, Item::Select(_)));
        strict_parts.map(|part| [part, after]).find(is_alike).map(|pair| smallvec::smallvec![pair])
    }

    fn has_no_new_poisoner(&self, [before, after]: [Expr; 2]) -> bool {
        self.poisoners(after).is_subset(&self.poisoners(before))
    }

    /// The parts of `expr` at which poison can arise and from which it always reaches the top.
    fn poisoners(&self, expr: Expr) -> FxHashSet<Expr> {
        let parts = self.reach([expr], |item| !matches!(item, Item::Select(_)));
        let name = |part: Expr| match self.item(part) {
            Item::Symbol(_) | Item::Select(_) => Some(part),
            Item::Apply(..) => Some(self.sturdy(part)),
            _ => None,
        };
        parts.into_iter().filter_map(name).collect()
    }
}
