//! What can be told of a rule without running it, so that most rules never run on most nodes.

use super::ast::{Body, Clause, ClauseKind, Code, Definition, Expr, LoopKind};
use super::ast::{OpPattern, Pattern, PatternKind, Rule, RuleId};
use crate::ir::{Family, Op};
use smallvec::SmallVec;

/// A set of ops that may have false members.
pub(super) type OpMask = u128;

pub(super) fn mask(op: Op) -> OpMask {
    // The ops that rules nest come first in the table; the rest share the last bit.
    1 << (op as u32).min(OpMask::BITS - 1)
}

/// A rule, as it applies to one root op.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub rule: RuleId,
    /// An operand must have one of these ops; empty if the rule asks for none.
    pub operand_ops: OpMask,
    /// Whether origins and spellings find all that it finds. A user's rule is never taken to be so.
    pub implied: bool,
}

/// The ops that a rule's pattern can start with.
pub(super) fn roots(rule: &Rule) -> SmallVec<[Op; 4]> {
    rule.code().pattern.iter().flat_map(Pattern::tops).flat_map(OpPattern::ops).collect()
}

/// The entry of a rule for one of its roots.
pub(super) fn entry(id: RuleId, rule: &Rule, op: Op, definitions: &[Definition]) -> Entry {
    let tops = rule.code().pattern.iter().flat_map(Pattern::tops);
    let nested: Vec<_> =
        tops.filter(|top| top.op.is_none_or(|own| own == op)).map(nested_ops).collect();
    let seen_through = |op: &Op| {
        matches!(op.family(), Family::Move | Family::Elementwise)
            || matches!(op, Op::Result | Op::LinalgElementwise)
    };
    let is_implied = |nested: &Vec<Op>| match nested.is_empty() {
        true => only_moves(&rule.code().body, definitions, 4),
        false => nested.iter().all(seen_through),
    };
    let always_nests = !nested.iter().any(Vec::is_empty);
    let needed = if always_nests { nested.concat() } else { sought_ops(rule.code()) };
    Entry {
        rule: id,
        operand_ops: needed.into_iter().fold(0, |all, op| all | mask(op)),
        implied: rule.is_built_in() && op.family() == Family::Move && nested.iter().all(is_implied),
    }
}

/// Ops of which an operand must have one for `top` to match; empty if there is no such need.
fn nested_ops(top: &OpPattern) -> Vec<Op> {
    let nested = top.fields.iter().map(|(_, field)| field).find(|field| always_an_op(field));
    nested.iter().flat_map(|field| field.tops()).flat_map(OpPattern::ops).collect()
}

/// The same for a rule that starts with `(when (any PATTERN OPERANDS …))`.
fn sought_ops(code: &Code) -> Vec<Op> {
    let Some(Clause { kind: ClauseKind::When, subject: Expr::Loop(search), .. }) =
        code.body.clauses.first()
    else {
        return Vec::new();
    };
    let is_search = matches!(search.kind, LoopKind::Any)
        && always_an_op(&search.item)
        && lists_fields(&search.list, code);
    search.item.tops().into_iter().filter(|_| is_search).flat_map(OpPattern::ops).collect()
}

fn always_an_op(pattern: &Pattern) -> bool {
    match &pattern.kind {
        PatternKind::Or(choices) => choices.iter().all(always_an_op),
        kind => matches!(kind, PatternKind::Op(_)),
    }
}

/// Whether an expression only lists fields of the matched op.
fn lists_fields(expr: &Expr, code: &Code) -> bool {
    match expr {
        Expr::Variable(slot) => code.pattern.iter().flat_map(Pattern::tops).all(|top| {
            let mut fields = top.fields.iter().map(|(_, field)| &field.kind);
            fields.any(|kind| matches!(kind, PatternKind::Bind(own) if own == slot))
        }),
        Expr::Builtin(builtin, parts) if matches!(builtin.name, "list" | "append") => {
            parts.iter().all(|part| lists_fields(part, code))
        }
        _ => false,
    }
}

/// Whether all ops that a body builds move vector lanes, following at most `calls` calls.
fn only_moves(body: &Body, definitions: &[Definition], calls: u32) -> bool {
    let subjects = body.clauses.iter().map(|clause| &clause.subject);
    subjects.chain([&body.result]).all(|expr| builds_only_moves(expr, definitions, calls))
}

fn builds_only_moves(expr: &Expr, definitions: &[Definition], calls: u32) -> bool {
    let holds = |expr: &Expr| builds_only_moves(expr, definitions, calls);
    match expr {
        Expr::Literal(_) | Expr::Variable(_) | Expr::This => true,
        Expr::Op(op, fields) => {
            (op.name().starts_with("vector.") && op.family() == Family::Move || *op == Op::Poison)
                && fields.iter().all(holds)
        }
        Expr::With(..) | Expr::Elementwise(_) => false,
        Expr::Builtin(_, parts) | Expr::And(parts) | Expr::Or(parts) => parts.iter().all(holds),
        Expr::The(parts) => parts.iter().all(holds),
        Expr::If(parts) => parts.iter().all(holds),
        Expr::Not(test) => holds(test),
        Expr::Do(body) => only_moves(body, definitions, calls),
        Expr::Call(definition, arguments) => {
            calls > 0
                && arguments.iter().all(holds)
                && only_moves(&definitions[*definition].code().body, definitions, calls - 1)
        }
        Expr::Loop(looping) => {
            let first =
                if let LoopKind::Fold(_, first) = &looping.kind { Some(first) } else { None };
            [&looping.list, &looping.body].into_iter().chain(first).all(holds)
        }
    }
}
