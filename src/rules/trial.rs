//! Runs one rule alone on one node, for those who check rules.

pub(crate) use super::ast::{OpPattern, Pattern, PatternKind};

use super::ast::RuleId;
use super::engine::Engine;
use crate::ir::Id;

impl Engine<'_> {
    /// The nodes that a rule puts into the class of `node`. No rule runs on what it adds, except
    /// that the parts which a spelling asks for are spelled.
    pub(crate) fn try_rule(&mut self, rule: RuleId, node: Id) -> Vec<Id> {
        let known = self.members(node);
        match self.rules.rules()[rule].code().pattern {
            Some(_) => self.run(rule, Some(node)),
            None => self.try_spelling(rule, node),
        }
        self.members(node).into_iter().filter(|id| !known.contains(id)).collect()
    }

    fn members(&self, node: Id) -> Vec<Id> {
        let ids = (0..self.graph.nodes().len()).map(Id::from);
        ids.filter(|&id| self.graph.find(id) == self.graph.find(node)).collect()
    }

    fn try_spelling(&mut self, rule: RuleId, class: Id) {
        let Some(origin) = self.graph[class].data.origin.clone() else { return };
        self.live.clear();
        (0..usize::from(self.graph[class].data.first)).for_each(|id| self.add_nearby(id.into()));
        self.peers = (0..usize::from(class)).map(Id::from).collect();
        self.push_goal(self.type_of(class).clone(), origin, Some(class), false);
        self.run(rule, None);
        self.goals.pop();
    }
}
