//! The little language in which [`spelling`](super::spelling) describes custom forms.
//!
//! One description serves the reader, which ignores its blanks, and the writer, which copies them.
//!
//! | notation | meaning |
//! |---|---|
//! | `$field` | the field's operands or attribute |
//! | `%field` | only its operands; MLIR may allow more of them than the field does |
//! | `~field` | the result's shape, with the field's operands for its dynamic sizes |
//! | `&field` | the field's operands as `(dims)[symbols]` |
//! | `@field`, `@`, `@@` | the types of the field's operands; the result's; a list of results' |
//! | `#` | flags, hints, and a dictionary of the attributes that stand nowhere else |
//! | `^` | the region |
//! | `{…}` | an optional part, recognized by its first token |
//! | `!` | syntax that the op table cannot express |
//!
//! After a `|` come the types that the text implies, as `slot=rule.slot` or `slot=rule`; the slot
//! `@` is the result. An operand that is given no type is an `index`, but for the mask of a transfer.

use super::keys::{Key, keys};
use crate::ir::{FieldKind, Op};

/// A description, ready for use.
#[derive(Debug)]
pub(super) struct Format {
    pub elements: Vec<Element>,
    pub implied: Vec<(Slot, Rule, Slot)>,
    /// The fields that hold operands, in the order of the generic form.
    pub groups: Vec<usize>,
    /// Whether the generic form states how many operands each group has.
    pub is_segmented: bool,
}

/// One step of a custom form. Numbers are positions of fields.
#[derive(Clone, Copy, Debug)]
pub(super) enum Element {
    Token(&'static str),
    Space,
    Operand(usize),
    Operands(usize),
    Mixed(usize),
    Shape(usize),
    Applied(usize),
    Attribute(&'static Key),
    Types(usize),
    Result,
    Results,
    Dictionary,
    Region,
    /// This many elements after it are optional.
    Optional(usize),
    Inexpressible,
}

/// The position of a field, or none for the result.
pub(super) type Slot = Option<usize>;

/// How one type follows from another.
#[derive(Clone, Copy, Debug)]
pub(super) enum Rule {
    Same,
    Element,
    /// The same shape, of `i1`.
    Mask,
    /// The same, if it is a tensor.
    Tensor,
    Index,
    Bit,
    /// It follows from several types and attributes.
    Computed,
}

impl Format {
    /// # Panics
    /// If `description` is malformed; all descriptions are constants.
    pub fn compile(op: Op, description: &'static str) -> Format {
        let (syntax, implied) = description.split_once(" |").unwrap_or((description, ""));
        let elements = elements(op, syntax);
        let mut groups: Vec<usize> = elements.iter().filter_map(Element::operand_field).collect();
        if matches!(op, Op::Pack | Op::Unpack | Op::SpirvInsertDynamic) {
            groups.sort_by_key(|&field| !matches!(op.fields()[field].name, "source" | "dest"));
        }
        let variadic = groups.iter().filter(|&&field| op.fields()[field].kind != FieldKind::One);
        let is_segmented = variadic.count() > 1
            || matches!(
                op,
                Op::LinalgCopy | Op::Fill | Op::Generic | Op::LinalgElementwise | Op::LinalgNamed
            );
        let implied = implied.split_whitespace().map(|text| implication(op, text)).collect();
        Format { elements, implied, groups, is_segmented }
    }

    /// Whether the custom form has a place of its own for this attribute.
    pub fn places(&self, op: Op, key: &Key) -> bool {
        self.elements.iter().any(|element| match element {
            Element::Attribute(placed) => placed.name == key.name,
            Element::Mixed(field) => op.fields()[*field].name == key.field,
            _ => false,
        })
    }

    pub fn has_region(&self) -> bool {
        self.elements.iter().any(|element| matches!(element, Element::Region))
    }
}

impl Element {
    /// The field whose operands this names.
    pub fn operand_field(&self) -> Option<usize> {
        use Element::*;
        match *self {
            Operand(field) | Operands(field) | Mixed(field) | Shape(field) | Applied(field) => {
                Some(field)
            }
            _ => None,
        }
    }
}

fn field(op: Op, name: &str) -> usize {
    op.field(name).unwrap_or_else(|| panic!("{} has no field `{name}`", op.name()))
}

fn elements(op: Op, mut rest: &'static str) -> Vec<Element> {
    let word_length =
        |text: &str| text.find(|c: char| !c.is_ascii_lowercase() && c != '_').unwrap_or(text.len());
    let mut elements = Vec::new();
    let mut optional = 0;
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '@' if rest.starts_with("@@") => 2,
            '-' => 2,
            '$' | '%' | '~' | '&' | '@' => 1 + word_length(&rest[1..]),
            _ => word_length(rest).max(1),
        };
        let token;
        (token, rest) = rest.split_at(length);
        let name = &token[1..];
        let element = match first {
            '$' => field_element(op, name),
            '%' => Element::Operands(field(op, name)),
            '~' => Element::Shape(field(op, name)),
            '&' => Element::Applied(field(op, name)),
            '@' if name.is_empty() => Element::Result,
            '@' if name == "@" => Element::Results,
            '@' => Element::Types(field(op, name)),
            '#' => Element::Dictionary,
            '^' => Element::Region,
            '!' => Element::Inexpressible,
            ' ' => Element::Space,
            '{' => {
                optional = elements.len();
                Element::Optional(0)
            }
            '}' => {
                elements[optional] = Element::Optional(elements.len() - optional - 1);
                continue;
            }
            _ => Element::Token(token),
        };
        elements.push(element);
    }
    elements
}

fn field_element(op: Op, name: &str) -> Element {
    match op.field(name).map(|field| (field, op.fields()[field].kind)) {
        Some((field, FieldKind::One | FieldKind::Maybe)) => Element::Operand(field),
        Some((field, FieldKind::Many)) => Element::Operands(field),
        Some((field, FieldKind::Mixed)) => Element::Mixed(field),
        _ => {
            let key = keys(op).iter().find(|key| key.field == name);
            Element::Attribute(key.unwrap_or_else(|| panic!("{} has no key `{name}`", op.name())))
        }
    }
}

fn implication(op: Op, text: &str) -> (Slot, Rule, Slot) {
    let slot = |name| (name != "@").then(|| field(op, name));
    let (target, rule) = text.split_once('=').expect("an implication has `=`");
    let (rule, source) = rule.split_once('.').unwrap_or((rule, "@"));
    let rule = match rule {
        "same" => Rule::Same,
        "element" => Rule::Element,
        "mask" => Rule::Mask,
        "tensor" => Rule::Tensor,
        "index" => Rule::Index,
        "bit" => Rule::Bit,
        "computed" => Rule::Computed,
        _ => panic!("no rule is called `{rule}`"),
    };
    (slot(target), rule, slot(source))
}
