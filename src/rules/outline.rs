//! What a rule file declares, known before its rules are compiled.
//!
//! Compiling all built-in rules would take longer than optimizing a typical file. They are laid
//! out regularly, so they are only skimmed here, and each is compiled when it is first needed.

use super::ast::RuleKind;
use super::build::is_elementwise;
use super::load::Loaded;
use crate::Diagnostic;
use crate::ir::Op;
use crate::text::sexp::{self, Form};
use smallvec::SmallVec;
use std::ops::Range;

/// The version of the rule language. A file may state it as `(format 1)`.
const FORMAT: &str = "1";

/// One top-level form.
#[derive(Debug, PartialEq)]
pub(super) struct Heading<'a> {
    pub name: &'a str,
    pub span: Range<usize>,
    pub declares: Declares,
}

#[derive(Debug, PartialEq)]
pub(super) enum Declares {
    Rule(RuleKind),
    /// A function with this many parameters.
    Function(usize),
}

fn kind(keyword: &str) -> Option<RuleKind> {
    match keyword {
        "rule" => Some(RuleKind::Equality),
        "refinement" => Some(RuleKind::Refinement),
        "spelling" => Some(RuleKind::Spelling),
        _ => None,
    }
}

/// The headings of any rule file.
pub(super) fn read(text: &str) -> Loaded<Vec<Heading<'_>>> {
    let mistake =
        |form: &Form, message: &str| Box::new(Diagnostic::error(text, form.span.clone(), message));
    let word = |form: &Form| {
        form.atom()
            .map(|_| &text[form.span.clone()])
            .ok_or_else(|| mistake(form, "expected a name"))
    };
    let mut headings = Vec::new();
    for form in sexp::parse(text)? {
        let (name, declares) =
            match (form.call(), form.call().and_then(|(keyword, _)| kind(keyword))) {
                (Some((_, [name, ..])), Some(kind)) => (word(name)?, Declares::Rule(kind)),
                (Some(("define", [header, ..])), _) => match header.list() {
                    Some([name, parameters @ ..]) => {
                        (word(name)?, Declares::Function(parameters.len()))
                    }
                    _ => return Err(mistake(header, "expected (NAME ?PARAMETER...)")),
                },
                (Some(("format", [version])), _) if version.atom() == Some(FORMAT) => continue,
                (Some(("format", _)), _) => {
                    return Err(mistake(
                        &form,
                        &format!("this release reads rules of format {FORMAT}"),
                    ));
                }
                _ => {
                    return Err(mistake(
                        &form,
                        "expected (rule …), (refinement …), (spelling …) or (define …)",
                    ));
                }
            };
        headings.push(Heading { name, span: form.span, declares });
    }
    Ok(headings)
}

/// The headings of a file in which only top-level forms and their comments start in column 1.
pub(super) fn skim(text: &str) -> Vec<Heading<'_>> {
    let bytes = text.as_bytes();
    let mut starts = memchr::memchr_iter(b'\n', bytes)
        .map(|at| at + 1)
        .filter(|&at| matches!(bytes.get(at), Some(b'(' | b';') | None))
        .peekable();
    let mut headings = Vec::new();
    while let Some(start) = starts.next() {
        let Some(form) =
            text[start..*starts.peek().unwrap_or(&text.len())].trim_end().strip_prefix('(')
        else {
            continue;
        };
        let (span, (keyword, rest)) = (start..start + 1 + form.len(), first_word(form));
        let (name, rest) = first_word(rest.trim_start_matches([' ', '(']));
        let parameters =
            || rest.bytes().take_while(|&byte| byte != b')').filter(|&byte| byte == b'?').count();
        let declares = kind(keyword)
            .map(Declares::Rule)
            .or_else(|| (keyword == "define").then(|| Declares::Function(parameters())));
        headings.extend(declares.map(|declares| Heading { name, span, declares }));
    }
    headings
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_at(
        text.bytes()
            .position(|byte| byte <= b' ' || byte == b'(' || byte == b')')
            .unwrap_or(text.len()),
    )
}

/// The ops that the pattern of a skimmed rule can start with.
pub(super) fn skim_roots(rule: &str) -> SmallVec<[Op; 4]> {
    let (mut roots, mut depth, mut inside_op) = (SmallVec::new(), 0, None);
    for at in memchr::memchr2_iter(b'(', b')', rule.as_bytes()).skip(1) {
        if rule.as_bytes()[at] == b')' {
            depth -= 1;
            inside_op = inside_op.filter(|&op_depth| op_depth < depth);
        } else {
            match first_word(&rule[at + 1..]).0 {
                _ if inside_op.is_some() => {}
                "or" | "as" => {}
                name => {
                    let all = if name == "elementwise" { Op::ALL } else { &[] };
                    roots.extend(
                        all.iter().copied().filter(|&op| is_elementwise(op)).chain(Op::named(name)),
                    );
                    inside_op = Some(depth);
                }
            }
            depth += 1;
        }
        if depth == 0 || depth == 1 && inside_op == Some(0) {
            break;
        }
    }
    roots
}
