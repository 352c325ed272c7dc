//! Turns the forms of a rule file into rules, and reports each mistake at its place.

use super::ast::*;
use super::builtins;
use super::value::Value;
use crate::error::suggestion;
use crate::ir::{FieldKind, Op};
use crate::text::sexp::{self, Form, Shape};
use crate::{Diagnostic, text};
use std::ops::Range;

pub(super) type Loaded<T> = Result<T, Box<Diagnostic>>;

/// The most clauses and pattern parts in one rule: each is a level of recursion when it runs.
const MAX_PARTS: usize = 200;
/// Only built-in rules are compiled late, and a test compiles them all.
const BUILT_IN_IS_VALID: &str = "the built-in rules are valid";

impl Rule {
    #[inline]
    pub(crate) fn code(&self) -> &Code {
        self.code.get_or_init(|| {
            compile(&self.file, &self.span, Some(self.kind)).expect(BUILT_IN_IS_VALID)
        })
    }
}

impl Definition {
    #[inline]
    pub(super) fn code(&self) -> &Code {
        self.code.get_or_init(|| compile(&self.file, &self.span, None).expect(BUILT_IN_IS_VALID))
    }
}

/// Compiles the rule of this kind, or with no kind the function, that stands at `span`.
pub(super) fn compile(
    file: &RuleFile,
    span: &Range<usize>,
    kind: Option<RuleKind>,
) -> Loaded<Code> {
    let forms = sexp::parse_part(&file.text, span.clone())?;
    let mut loader = Loader {
        text: &file.text,
        definitions: &file.functions,
        slots: Vec::new(),
        scope: Vec::new(),
        parts: 0,
    };
    let Some([_, header, parts @ ..]) = forms[0].list() else {
        return loader.error(&forms[0], "a name is missing");
    };
    let (pattern, parts) = match (kind, parts) {
        (Some(RuleKind::Equality | RuleKind::Refinement), [first, rest @ ..]) => {
            let root = loader.pattern(first)?;
            if root.tops().is_empty() {
                return loader.error(first, "a rule's pattern must start with an op");
            }
            (Some(root), rest)
        }
        _ => (None, parts),
    };
    for parameter in header.list().into_iter().flatten().skip(1) {
        loader.fresh_variable(parameter)?;
    }
    let body = loader.body(&forms[0], parts)?;
    Ok(Code { pattern, body, variables: loader.slots.iter().map(|&name| name.into()).collect() })
}

struct Loader<'a> {
    text: &'a str,
    definitions: &'a [Signature],
    /// The name of each slot.
    slots: Vec<&'a str>,
    /// The slots in scope.
    scope: Vec<usize>,
    parts: usize,
}

impl<'a> Loader<'a> {
    fn error<T>(&self, form: &Form, message: impl Into<String>) -> Loaded<T> {
        Err(Box::new(Diagnostic::error(self.text, form.span.clone(), message)))
    }

    fn count_part(&mut self, form: &Form) -> Loaded<()> {
        self.parts += 1;
        if self.parts > MAX_PARTS {
            return self.error(
                form,
                format!("a rule may have at most {MAX_PARTS} clauses and pattern parts"),
            );
        }
        Ok(())
    }

    fn body(&mut self, whole: &Form, parts: &'a [Form]) -> Loaded<Body> {
        let Some((result, clauses)) = parts.split_last() else {
            return self.error(whole, "a result is missing");
        };
        let outer = self.scope.len();
        let clauses = clauses.iter().map(|clause| self.clause(clause)).collect::<Loaded<_>>()?;
        let result = self.expr(result)?;
        self.scope.truncate(outer);
        Ok(Body { clauses, result })
    }

    fn clause(&mut self, form: &'a Form) -> Loaded<Clause> {
        self.count_part(form)?;
        let (subject, kind) = match form.call() {
            Some(("when", [test])) => (self.expr(test)?, ClauseKind::When),
            Some(("unless", [test])) => (self.expr(test)?, ClauseKind::Unless),
            Some(("let", [binder, value])) => (self.expr(value)?, ClauseKind::Let(self.binder(binder)?)),
            Some(("each", [binder, list])) => (self.expr(list)?, ClauseKind::Each(self.binder(binder)?)),
            _ => return self.error(form, "expected (when TEST), (unless TEST), (let PATTERN VALUE) or (each PATTERN LIST); only the last part is the result"),
        };
        Ok(Clause { kind, subject, span: form.span.clone() })
    }

    fn bound(&self, name: &str) -> Option<usize> {
        self.scope.iter().copied().find(|&slot| self.slots[slot] == name)
    }

    /// Variables of one name share a slot, so that the choices of an `or` bind the same ones.
    fn fresh_variable(&mut self, form: &'a Form) -> Loaded<usize> {
        match form.atom().filter(|name| name.starts_with('?')) {
            None => self.error(form, "expected a variable such as `?x`"),
            Some(name) if name == "?self" || self.bound(name).is_some() => {
                self.error(form, format!("`{name}` is bound already"))
            }
            Some(name) => {
                let slot =
                    self.slots.iter().position(|&known| known == name).unwrap_or(self.slots.len());
                self.slots.extend((slot == self.slots.len()).then_some(name));
                self.scope.push(slot);
                Ok(slot)
            }
        }
    }

    /// A pattern in which a lone variable must be new.
    fn binder(&mut self, form: &'a Form) -> Loaded<Pattern> {
        if form.atom().is_some_and(|name| name.starts_with('?')) {
            return Ok(Pattern {
                kind: PatternKind::Bind(self.fresh_variable(form)?),
                span: form.span.clone(),
            });
        }
        self.pattern(form)
    }

    fn pattern(&mut self, form: &'a Form) -> Loaded<Pattern> {
        self.count_part(form)?;
        let kind = match (form.atom(), form.call()) {
            (Some("_"), _) => PatternKind::Any,
            (Some(name), _) if name.starts_with('?') => match self.bound(name) {
                Some(slot) => PatternKind::Same(slot),
                None => PatternKind::Bind(self.fresh_variable(form)?),
            },
            (_, Some(("list", items))) => PatternKind::List(
                items.iter().map(|item| self.pattern(item)).collect::<Loaded<_>>()?,
            ),
            (_, Some(("or", choices @ [_, ..]))) => PatternKind::Or(self.choices(choices)?),
            (_, Some(("as", [name, inner]))) => {
                let (slot, mut inner_pattern) = (self.fresh_variable(name)?, self.pattern(inner)?);
                if !name_tops(&mut inner_pattern, slot) {
                    return self.error(inner, "`as` names an op pattern");
                }
                inner_pattern.kind
            }
            (_, Some(("elementwise", [name, arguments]))) => {
                let name = Some(self.fresh_variable(name)?);
                PatternKind::Op(OpPattern {
                    op: None,
                    name,
                    fields: vec![(0, self.pattern(arguments)?)],
                    absent_from: usize::MAX,
                })
            }
            (_, Some((name, fields))) => PatternKind::Op(self.op_pattern(form, name, fields)?),
            _ => PatternKind::Literal(self.literal(form)?),
        };
        Ok(Pattern { kind, span: form.span.clone() })
    }

    fn choices(&mut self, choices: &'a [Form]) -> Loaded<Vec<Pattern>> {
        let (outer, mut first, mut patterns) = (self.scope.len(), None, Vec::new());
        for choice in choices {
            self.scope.truncate(outer);
            patterns.push(self.pattern(choice)?);
            let mut bound = self.scope[outer..].to_vec();
            bound.sort_unstable();
            if *first.get_or_insert_with(|| bound.clone()) != bound {
                return self.error(choice, "every choice of an `or` must bind the same variables");
            }
        }
        Ok(patterns)
    }

    fn op_pattern(&mut self, form: &Form, name: &str, mut fields: &'a [Form]) -> Loaded<OpPattern> {
        let Some(op) = Op::named(name) else {
            let hint = suggestion(name, Op::ALL.iter().map(|op| op.name()));
            return self.error(form, format!("unknown op `{name}`{hint}"));
        };
        let mut absent_from = fields.len();
        if let [given @ .., last] = fields
            && last.atom() == Some("...")
        {
            (fields, absent_from) = (given, usize::MAX);
        }
        self.check_fields(form, op, fields.len(), absent_from)?;
        // Nested ops come first, as they fail most often.
        let mut order: Vec<_> =
            fields.iter().enumerate().filter(|(_, field)| field.atom() != Some("_")).collect();
        order.sort_by_key(|(_, field)| field.list().is_none());
        let fields = order
            .into_iter()
            .map(|(at, field)| Ok((at, self.pattern(field)?)))
            .collect::<Loaded<_>>()?;
        Ok(OpPattern { op: Some(op), fields, absent_from, name: None })
    }

    fn check_fields(&self, form: &Form, op: Op, given: usize, absent_from: usize) -> Loaded<()> {
        let needed = |field: &crate::ir::Field| {
            matches!(field.kind, FieldKind::One | FieldKind::Map | FieldKind::Ints)
        };
        if given > op.fields().len() || op.fields().iter().skip(absent_from).any(needed) {
            let names: Vec<_> = op.fields().iter().map(|field| field.name).collect();
            return self.error(
                form,
                format!(
                    "`{}` has the fields ({}), but {given} are given",
                    op.name(),
                    names.join(" ")
                ),
            );
        }
        Ok(())
    }

    fn literal(&self, form: &Form) -> Loaded<Value> {
        let parsed = |result: Result<Value, crate::Error>| {
            result.or_else(|error| {
                self.error(form, error.diagnostic().map_or("", |found| &found.message))
            })
        };
        Ok(match &form.shape {
            Shape::List(_) => {
                return self.error(form, "a list must start with the name of an op or a function");
            }
            Shape::Quoted(map) if map.starts_with("affine_map") => {
                parsed(text::parse_map(map).map(|map| Value::Map(map.into())))?
            }
            Shape::Quoted(quoted) => Value::Text(quoted.as_str().into()),
            Shape::Atom(atom) => match atom.as_str() {
                "none" => Value::None,
                "true" => Value::Bool(true),
                "false" => Value::Bool(false),
                "dynamic" => Value::Dynamic,
                word if word.starts_with(|c: char| c.is_ascii_digit() || c == '-') => match word
                    .parse()
                {
                    Ok(value) => Value::Int(value),
                    Err(_) => return self.error(form, format!("`{word}` is not a 64-bit integer")),
                },
                word if is_type(word) => parsed(text::parse_type(word).map(Value::Type))?,
                word => Value::Text(word.into()),
            },
        })
    }

    fn exprs(&mut self, forms: &'a [Form]) -> Loaded<Vec<Expr>> {
        forms.iter().map(|form| self.expr(form)).collect()
    }

    fn expr(&mut self, form: &'a Form) -> Loaded<Expr> {
        let Some((head, rest)) = form.call() else {
            return Ok(match form.atom().filter(|name| name.starts_with('?')) {
                None => Expr::Literal(self.literal(form)?),
                Some("?self") => Expr::This,
                Some(name) => match self.bound(name) {
                    Some(slot) => Expr::Variable(slot),
                    None => return self.error(form, format!("`{name}` is not bound")),
                },
            });
        };
        Ok(match (head, rest) {
            ("if", [test, yes, no]) => {
                Expr::If(Box::new([self.expr(test)?, self.expr(yes)?, self.expr(no)?]))
            }
            ("and", _) => Expr::And(self.exprs(rest)?),
            ("or", _) => Expr::Or(self.exprs(rest)?),
            ("not", [test]) => Expr::Not(Box::new(self.expr(test)?)),
            ("do", _) => Expr::Do(Box::new(self.body(form, rest)?)),
            ("the", [ty, value]) => Expr::The(Box::new([self.expr(ty)?, self.expr(value)?])),
            ("elementwise", [like, arguments]) => {
                Expr::Elementwise(Box::new([self.expr(like)?, self.expr(arguments)?]))
            }
            ("with", [node, changes @ ..]) if changes.len() % 2 == 0 => {
                let node = Box::new(self.expr(node)?);
                Expr::With(
                    node,
                    changes
                        .chunks(2)
                        .map(|pair| self.change(&pair[0], &pair[1]))
                        .collect::<Loaded<_>>()?,
                )
            }
            ("for", [item, list, body]) => self.looping(LoopKind::For, item, list, body)?,
            ("filter", [item, list, body]) => self.looping(LoopKind::Filter, item, list, body)?,
            ("all", [item, list, body]) => self.looping(LoopKind::All, item, list, body)?,
            ("any", [item, list, body]) => self.looping(LoopKind::Any, item, list, body)?,
            ("fold", [total, first, item, list, body]) => {
                let first = self.expr(first)?;
                let kind = LoopKind::Fold(self.fresh_variable(total)?, first);
                let fold = self.looping(kind, item, list, body)?;
                self.scope.pop();
                fold
            }
            (
                "if" | "not" | "the" | "elementwise" | "with" | "for" | "filter" | "all" | "any"
                | "fold",
                _,
            ) => {
                return self.error(form, format!("`{head}` does not take {} parts", rest.len()));
            }
            _ => self.call(form, head, rest)?,
        })
    }

    fn change(&mut self, field: &Form, value: &'a Form) -> Loaded<(String, Expr)> {
        match field.atom().filter(|name| Op::ALL.iter().any(|op| op.field(name).is_some())) {
            Some(name) => Ok((name.into(), self.expr(value)?)),
            None => self.error(field, "no op has a field of this name"),
        }
    }

    fn looping(
        &mut self,
        kind: LoopKind,
        item: &'a Form,
        list: &'a Form,
        body: &'a Form,
    ) -> Loaded<Expr> {
        let (outer, list) = (self.scope.len(), self.expr(list)?);
        let (item, body) = (self.binder(item)?, self.expr(body)?);
        self.scope.truncate(outer);
        Ok(Expr::Loop(Box::new(Loop { kind, item, list, body })))
    }

    fn call(&mut self, form: &Form, name: &str, arguments: &'a [Form]) -> Loaded<Expr> {
        let (arity, call) = if let Some(op) = Op::named(name) {
            self.check_fields(form, op, arguments.len(), arguments.len())?;
            return Ok(Expr::Op(op, self.exprs(arguments)?));
        } else if let Some(known) = self.definitions.iter().find(|known| &*known.name == name) {
            (Some(known.parameters), Expr::Call(known.id, self.exprs(arguments)?))
        } else if let Some(builtin) = builtins::named(name) {
            let arguments = self.exprs(arguments)?;
            let literal = |expr: &Expr| {
                if let Expr::Literal(value) = expr { Some(value.clone()) } else { None }
            };
            // A list of literals is made once, here.
            let list = (name == "list").then(|| arguments.iter().map(literal).collect()).flatten();
            (builtin.arity(), list.map_or(Expr::Builtin(builtin, arguments), Expr::Literal))
        } else {
            let known = (Op::ALL.iter().map(|op| op.name()))
                .chain(builtins::all().map(|builtin| builtin.name))
                .chain(self.definitions.iter().map(|known| &*known.name));
            return self.error(
                form,
                format!("unknown op or function `{name}`{}", suggestion(name, known)),
            );
        };
        match arity {
            Some(arity) if arity != arguments.len() => self.error(
                form,
                format!("`{name}` takes {arity} arguments, but {} are given", arguments.len()),
            ),
            _ => Ok(call),
        }
    }
}

fn is_type(word: &str) -> bool {
    let sized = word.strip_prefix(['i', 'f']).is_some_and(|bits| bits.parse::<u32>().is_ok());
    sized
        || matches!(word, "index" | "bf16")
        || ["vector<", "tensor<", "memref<"].iter().any(|kind| word.starts_with(kind))
}

/// Makes each op at the top of `pattern` bind `slot`; false if something else can be at its top.
fn name_tops(pattern: &mut Pattern, slot: usize) -> bool {
    match &mut pattern.kind {
        PatternKind::Op(top) => top.name.replace(slot).is_none(),
        PatternKind::Or(choices) => choices.iter_mut().all(|choice| name_tops(choice, slot)),
        _ => false,
    }
}
