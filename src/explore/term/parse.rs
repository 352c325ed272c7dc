//! Reads a term, and reports each mistake at its place.
//!
//! Invariant: every op of the result passes its type rule.

use super::{NamedTerm, is_result_name};
use crate::error::suggestion;
use crate::ir::{
    Attr, DYNAMIC, Draft, Family, FieldKind, Id, Kind, Mixed, Node, Op, Term, Type, typing,
};
use crate::text::sexp::{self, Form, Shape};
use crate::{Diagnostic, Error, text};
use rustc_hash::FxHashMap;

type Parsed<T> = Result<T, Error>;

struct Parser<'a> {
    text: &'a str,
    parsed: NamedTerm,
    values: FxHashMap<String, Id>,
}

/// Reads one term.
pub fn parse(text: &str) -> Result<NamedTerm, Error> {
    let mut parser = Parser::new(text);
    match &sexp::parse(text).map_err(Error::Input)?[..] {
        [whole] => parser.program(whole)?,
        [_, second, ..] => {
            return parser.error(second, "expected one term; write several as (list TERM...)");
        }
        [] => return Err(Error::Input(Diagnostic::error(text, 0..0, "expected a term").into())),
    }
    Ok(parser.parsed)
}

/// Reads two terms that may use the named values of `base`. Gives `base` with their nodes and
/// without outputs, and the two values.
pub(crate) fn parse_pair(
    text: &str,
    base: &Term,
    names: &[Option<String>],
) -> Parsed<(Term, [Id; 2])> {
    let (mut parser, mut moved) = (Parser::new(text), Vec::new());
    for (node, name) in base.nodes().iter().zip(names) {
        let node = node.map(|operand| moved[usize::from(operand)]);
        let id =
            if node.op() == Op::Output { node.operands[0] } else { parser.parsed.term.add(node) };
        parser.values.extend(name.as_deref().map(|name| (bare(name).to_owned(), id)));
        moved.push(id);
    }
    // New inputs get numbers that `base` does not use.
    parser.parsed.inputs.resize(moved.len(), String::new());
    let [first, second] = &sexp::parse(text).map_err(Error::Input)?[..] else {
        return Err(Error::Input(Diagnostic::error(text, 0..0, "expected two terms").into()));
    };
    let first = parser.value(first, None)?;
    let ty = parser.parsed.term[first].ty().clone();
    let value = parser.value(second, None)?;
    match parser.parsed.term[value].ty() {
        other if *other != ty => {
            parser.error(second, format!("this has the type {other}, not {ty}"))
        }
        _ if matches!(ty.kind(), Kind::State | Kind::Tuple) => {
            parser.error(second, "expected one value")
        }
        _ => Ok((parser.parsed.term, [first, value])),
    }
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Self {
        Parser { text, parsed: NamedTerm::default(), values: FxHashMap::default() }
    }

    fn error<T>(&self, form: &Form, message: impl Into<String>) -> Parsed<T> {
        Err(Error::Input(Diagnostic::error(self.text, form.span.clone(), message).into()))
    }

    /// Moves an error about the text of a form to the form's place.
    fn located<T>(&self, form: &Form, result: Parsed<T>) -> Parsed<T> {
        result.or_else(|error| self.error(form, error.diagnostic().map_or("", |at| &at.message)))
    }

    fn program(&mut self, form: &Form) -> Parsed<()> {
        let results = match form.call() {
            Some(("do", [steps @ .., last])) => {
                steps.iter().try_for_each(|step| self.step(step))?;
                return self.program(last);
            }
            Some(("list", results)) => results,
            _ => std::slice::from_ref(form),
        };
        let mut outputs = Vec::new();
        for result in results {
            let value = self.value(result, None)?;
            let ty = self.parsed.term[value].ty().clone();
            match ty.kind() {
                Kind::State => {}
                Kind::Tuple => outputs.extend(ty.members().iter().zip(0..).map(|(ty, number)| {
                    let member = Draft::new(Op::Result).operand(value).attr(Attr::Int(number));
                    self.parsed.term.add(member.node(ty.clone()))
                })),
                _ => outputs.push(value),
            }
        }
        outputs.into_iter().for_each(|value| _ = self.parsed.term.output(value));
        Ok(())
    }

    fn step(&mut self, form: &Form) -> Parsed<()> {
        match form.call() {
            Some(("let", [name, value])) => {
                let value = self.value(value, None)?;
                self.values.insert(self.new_name(name)?, value);
            }
            Some(("let", _)) => return self.error(form, "expected (let NAME TERM)"),
            _ => _ = self.value(form, None)?,
        }
        Ok(())
    }

    fn new_name(&self, form: &Form) -> Parsed<String> {
        let name = bare(form.atom().unwrap_or_default());
        let is_letter = |c: char| c.is_ascii_alphanumeric() || c == '_';
        if name.is_empty() || !name.chars().all(is_letter) || name.as_bytes()[0].is_ascii_digit() {
            return self.error(form, "expected a name of letters, digits and `_`");
        } else if self.values.contains_key(name) {
            return self.error(form, format!("`{name}` is defined already"));
        }
        Ok(name.into())
    }

    fn value(&mut self, form: &Form, ty: Option<Type>) -> Parsed<Id> {
        let Some((head, rest)) = form.call() else { return self.word(form, ty) };
        let is_public = |op: &Op| op.family() != Family::Structure || *op == Op::Result;
        match (head, rest, Op::named(head).filter(is_public)) {
            (_, fields, Some(op)) => self.op(form, op, fields, ty),
            ("the", [ty, inner], _) => {
                let ty = self.ty(ty)?;
                let value = self.value(inner, Some(ty.clone()))?;
                match self.parsed.term[value].ty() {
                    found if *found == ty => Ok(value),
                    found => self.error(inner, format!("this has the type {found}, not {ty}")),
                }
            }
            ("do" | "let" | "list", ..) => self.error(form, format!("`{head}` cannot stand here")),
            (_, [ty], _) if !head.contains('.') && ty.list().is_none() => {
                self.input(form, bare(head), self.ty(ty)?)
            }
            _ if head.contains('.') => {
                let hint = suggestion(head, Op::ALL.iter().map(|op| op.name()));
                self.error(form, format!("unknown op `{head}`{hint}"))
            }
            _ => self.error(form, "expected (OP FIELD...), (the TYPE TERM) or (NAME TYPE)"),
        }
    }

    /// A name, or a number that becomes a constant.
    fn word(&mut self, form: &Form, ty: Option<Type>) -> Parsed<Id> {
        let Some(word) = form.atom() else { return self.error(form, "expected a value") };
        if !word.starts_with(|c: char| c.is_ascii_digit() || c == '-') {
            let unknown =
                || self.error(form, format!("`{word}` is not defined; an input is ({word} TYPE)"));
            return self.values.get(bare(word)).map_or_else(unknown, |&known| Ok(known));
        }
        let ty = ty.unwrap_or_else(Type::index);
        self.add(form, Node::constant(&[self.bits(form, &ty)?], ty))
    }

    fn input(&mut self, form: &Form, name: &str, ty: Type) -> Parsed<Id> {
        let is_same = |id: &&Id| {
            let node = &self.parsed.term[**id];
            node.op() == Op::Input && *node.ty() == ty
        };
        if let Some(&known) = self.values.get(name).filter(is_same) {
            return Ok(known);
        } else if is_result_name(name) {
            return self.error(form, "names such as `v0` are kept for the results of ops");
        }
        let name = self.new_name(&form.list().unwrap_or_default()[0])?;
        let id = self.parsed.term.input(self.parsed.inputs.len(), ty);
        self.parsed.inputs.push(name.clone());
        self.values.insert(name, id);
        Ok(id)
    }

    fn op(&mut self, form: &Form, op: Op, fields: &[Form], ty: Option<Type>) -> Parsed<Id> {
        let is_needed = |kind| matches!(kind, FieldKind::One | FieldKind::Map);
        let mut missing = op.fields().iter().skip(fields.len());
        if fields.len() > op.fields().len() || missing.any(|field| is_needed(field.kind)) {
            let names: Vec<_> = op.fields().iter().map(|field| field.name).collect();
            return self
                .error(form, format!("`{}` has the fields ({})", op.name(), names.join(" ")));
        }
        let mut draft = Draft::new(op);
        for (field, given) in op.fields().iter().zip(fields) {
            draft = match (field.kind, &ty) {
                (FieldKind::Maybe, _) if given.atom() == Some("none") => draft.operands(None),
                _ if field.name == "state" => {
                    return self.error(given, "steps run in order, so `state` must be `none`");
                }
                (FieldKind::One | FieldKind::Maybe, _) => draft.operand(self.value(given, None)?),
                (FieldKind::Many, _) => {
                    draft.operands(self.items(given, |parser, item| parser.value(item, None))?)
                }
                (FieldKind::Mixed, _) => draft.mixed(self.items(given, Parser::entry)?),
                (_, Some(ty)) if field.name == "bits" => {
                    draft.ints(&self.items(given, |parser, item| parser.bits(item, ty))?)
                }
                (kind, _) => draft.attr(self.attr(kind, given)?),
            };
        }
        let is_given = ty.is_some();
        let node = draft.node(ty.unwrap_or_else(Type::state));
        let inferred = || typing::infer(&node.operator, &self.types(&node));
        match (!is_given).then(inferred) {
            None => self.add(form, node),
            Some(Some(ty)) => {
                self.add(form, Node { operator: node.operator.with_type(ty), ..node })
            }
            Some(None) => {
                let name = op.name();
                let message = format!(
                    "no type follows from these fields; correct them, or write (the TYPE ({name} …))"
                );
                self.error(form, message)
            }
        }
    }

    fn types(&self, node: &Node) -> Vec<&Type> {
        node.operands.iter().map(|&operand| self.parsed.term[operand].ty()).collect()
    }

    fn add(&mut self, form: &Form, node: Node) -> Parsed<Id> {
        match typing::check(&node.operator, &self.types(&node)) {
            Ok(()) => Ok(self.parsed.term.add(node)),
            Err(message) => self.error(form, format!("`{}`: {message}", node.op().name())),
        }
    }

    fn items<T>(
        &mut self,
        form: &Form,
        mut item: impl FnMut(&mut Self, &Form) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        match form.call() {
            Some(("list", items)) => items.iter().map(|form| item(self, form)).collect(),
            _ => self.error(form, "expected (list …)"),
        }
    }

    fn entry(&mut self, form: &Form) -> Parsed<Mixed<Id>> {
        match self.int(form) {
            Ok(number) => Ok(Mixed::Static(number)),
            Err(_) => self.value(form, None).map(Mixed::Dynamic),
        }
    }

    fn attr(&mut self, kind: FieldKind, form: &Form) -> Parsed<Attr> {
        let mut list = |kind| self.items(form, |parser, item| parser.attr(kind, item));
        Ok(match kind {
            FieldKind::Maps => Attr::List(list(FieldKind::Map)?.into()),
            FieldKind::Groups => Attr::List(list(FieldKind::Ints)?.into()),
            FieldKind::Ints => {
                Attr::Ints(self.items(form, |parser, item| parser.int(item))?.into())
            }
            FieldKind::Map => {
                Attr::Map(self.located(form, text::parse_map(self.text_of(form)?))?.into())
            }
            _ if form.atom() == Some("none") => Attr::None,
            FieldKind::Int => Attr::Int(self.int(form)?),
            FieldKind::Body => Attr::Body(self.body(form)?.into()),
            _ => Attr::Text(self.text_of(form)?.into()),
        })
    }

    /// A region: a term of its own, whose inputs are its arguments in order.
    fn body(&self, form: &Form) -> Parsed<Term> {
        let mut inner = Parser::new(self.text);
        inner.program(form)?;
        Ok(inner.parsed.term)
    }

    fn text_of<'f>(&self, form: &'f Form) -> Parsed<&'f str> {
        match &form.shape {
            Shape::Atom(text) | Shape::Quoted(text) => Ok(text),
            Shape::List(_) => self.error(form, "expected a word or a quoted string"),
        }
    }

    fn ty(&self, form: &Form) -> Parsed<Type> {
        self.located(form, text::parse_type(self.text_of(form)?))
    }

    fn int(&self, form: &Form) -> Parsed<i64> {
        let number = form.atom().and_then(|word| word.parse().ok()).filter(|&n| n != DYNAMIC);
        number.map_or_else(|| self.error(form, "expected an integer"), Ok)
    }

    /// An element of a constant, as MLIR writes it.
    fn bits(&self, form: &Form, ty: &Type) -> Parsed<i64> {
        let literal = ty.element_scalar().zip(form.atom());
        let bits = literal.and_then(|(scalar, word)| text::parse_literal(word, scalar));
        bits.map_or_else(|| self.error(form, format!("expected an element of {ty}")), Ok)
    }
}

/// A name without the `?` of rules or the `%` of MLIR.
fn bare(name: &str) -> &str {
    name.strip_prefix(['?', '%']).unwrap_or(name)
}
