//! Rules as they are after loading: names resolved, variables numbered.

use super::builtins::Builtin;
use super::value::Value;
use crate::ir::Op;
use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// A rule's position in its set.
pub(crate) type RuleId = usize;

/// A named rewrite.
#[derive(Debug)]
pub struct Rule {
    pub(crate) name: Arc<str>,
    pub(crate) kind: RuleKind,
    pub(crate) file: Arc<RuleFile>,
    pub(crate) span: Range<usize>,
    pub(super) code: OnceLock<Code>,
}

/// A compiled rule or function.
#[derive(Debug)]
pub(crate) struct Code {
    /// None for a spelling or a function.
    pub pattern: Option<Pattern>,
    pub body: Body,
    /// The name of each variable, by slot.
    pub variables: Vec<String>,
}

/// What a rule claims.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RuleKind {
    /// The result equals what the pattern matched.
    Equality,
    /// The result equals it wherever that is not poison or undefined.
    Refinement,
    /// The result has the elements that an origin lists.
    Spelling,
}

#[derive(Debug)]
pub(crate) struct RuleFile {
    pub family: String,
    /// Borrowed if the file is built in.
    pub text: Cow<'static, str>,
    /// The functions that it may call.
    pub functions: Vec<Signature>,
}

/// Clauses, and the result for each way in which they all hold.
#[derive(Debug)]
pub(crate) struct Body {
    pub clauses: Vec<Clause>,
    pub result: Expr,
}

#[derive(Debug)]
pub(crate) struct Clause {
    pub kind: ClauseKind,
    pub subject: Expr,
    pub span: Range<usize>,
}

#[derive(Debug)]
pub(crate) enum ClauseKind {
    When,
    Unless,
    Let(Pattern),
    Each(Pattern),
}

/// A function written in the rule language.
#[derive(Debug)]
pub(crate) struct Definition {
    pub file: Arc<RuleFile>,
    pub span: Range<usize>,
    pub code: OnceLock<Code>,
}

/// How a function is called.
#[derive(Clone, Debug)]
pub(crate) struct Signature {
    pub name: Arc<str>,
    pub parameters: usize,
    /// The position of its definition in the set.
    pub id: usize,
}

#[derive(Debug)]
pub(crate) struct Pattern {
    pub kind: PatternKind,
    pub span: Range<usize>,
}

#[derive(Debug)]
pub(crate) enum PatternKind {
    Any,
    Bind(usize),
    /// A variable that is bound already.
    Same(usize),
    Literal(Value),
    List(Vec<Pattern>),
    Or(Vec<Pattern>),
    Op(OpPattern),
}

#[derive(Debug)]
pub(crate) struct OpPattern {
    /// None for any elementwise op.
    pub op: Option<Op>,
    /// Patterns by field. For any elementwise op, field 0 is the list of its arguments.
    pub fields: Vec<(usize, Pattern)>,
    /// The fields from this one on must be absent.
    pub absent_from: usize,
    /// The variable that takes the node.
    pub name: Option<usize>,
}

#[derive(Debug)]
pub(crate) enum Expr {
    Literal(Value),
    Variable(usize),
    /// The matched node, or the class being spelled.
    This,
    Op(Op, Vec<Expr>),
    /// A node with some fields replaced.
    With(Box<Expr>, Vec<(String, Expr)>),
    /// The op of a node applied to a list of other arguments.
    Elementwise(Box<[Expr; 2]>),
    /// A type, and an expression whose op has it.
    The(Box<[Expr; 2]>),
    Builtin(&'static Builtin, Vec<Expr>),
    Call(usize, Vec<Expr>),
    If(Box<[Expr; 3]>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Not(Box<Expr>),
    Do(Box<Body>),
    Loop(Box<Loop>),
}

#[derive(Debug)]
pub(crate) struct Loop {
    pub kind: LoopKind,
    pub item: Pattern,
    pub list: Expr,
    pub body: Expr,
}

#[derive(Debug)]
pub(crate) enum LoopKind {
    For,
    Filter,
    All,
    Any,
    /// The accumulator's slot and its first value.
    Fold(usize, Expr),
}

impl Rule {
    /// The rule's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name of its file, without folder and extension.
    pub fn family(&self) -> &str {
        &self.file.family
    }

    pub(super) fn is_built_in(&self) -> bool {
        matches!(self.file.text, Cow::Borrowed(_))
    }

    /// What it claims.
    pub fn kind(&self) -> RuleKind {
        self.kind
    }

    /// Its text, as written.
    pub fn text(&self) -> &str {
        &self.file.text[self.span.clone()]
    }

    /// The comment above it, which says why it holds.
    pub fn reason(&self) -> String {
        let above = self.file.text[..self.span.start].trim_end_matches([' ', '\t']).lines().rev();
        let comments = above.map(str::trim).take_while(|line| line.starts_with(';'));
        let mut lines: Vec<_> = comments.map(|line| line.trim_start_matches(';').trim()).collect();
        lines.reverse();
        lines.join(" ")
    }
}

impl Pattern {
    /// Whether a match gives a value to some variable.
    pub fn binds(&self) -> bool {
        match &self.kind {
            PatternKind::Any | PatternKind::Same(_) | PatternKind::Literal(_) => false,
            PatternKind::Bind(_) => true,
            PatternKind::List(parts) | PatternKind::Or(parts) => parts.iter().any(Pattern::binds),
            PatternKind::Op(op) => op.name.is_some() || op.fields.iter().any(|(_, it)| it.binds()),
        }
    }

    /// The op patterns that can match at the top of this one.
    pub fn tops(&self) -> Vec<&OpPattern> {
        match &self.kind {
            PatternKind::Op(top) => vec![top],
            PatternKind::Or(choices) => choices.iter().flat_map(Pattern::tops).collect(),
            _ => Vec::new(),
        }
    }
}

impl OpPattern {
    /// The ops that it can match.
    pub fn ops(&self) -> impl Iterator<Item = Op> {
        let all = if self.op.is_none() { Op::ALL } else { &[] };
        all.iter().copied().filter(|&op| super::build::is_elementwise(op)).chain(self.op)
    }
}
