//! Prints one op, in custom or generic form, for one version.

use super::fresh::Fresh;
use crate::ir::{DYNAMIC, Family, FieldKind, Kind, MemLayout, Mixed, Op, Operator, Type, Version};
use crate::text::format::Element;
use crate::text::spelling::{Spelling, hides_region, result_types};
use rustc_hash::FxHashMap;
use std::fmt::{Display, Write};

/// The name and type of an operand.
pub type Named<'a> = (&'a str, &'a Type);

/// An operator with its operands.
#[derive(Clone, Copy)]
pub struct Application<'a> {
    pub operator: &'a Operator,
    pub operands: &'a [Named<'a>],
}

impl<'a> Application<'a> {
    pub fn at(self, field: usize) -> &'a [Named<'a>] {
        &self.operands[self.operator.span(field)]
    }

    pub fn group(self, name: &str) -> &'a [Named<'a>] {
        self.operator.group(name, self.operands)
    }

    pub fn results(self) -> &'a [Type] {
        result_types(self.operator)
    }
}

pub struct Printer<'a> {
    pub out: String,
    pub version: Version,
    pub generic: bool,
    /// The line ending and the indentation of the op.
    pub line_break: String,
    pub fresh: Fresh<'a>,
    types: FxHashMap<Type, String>,
}

impl<'a> Printer<'a> {
    pub fn new(version: Version, fresh: Fresh<'a>) -> Self {
        Printer {
            out: String::new(),
            version,
            generic: false,
            line_break: "\n".into(),
            fresh,
            types: FxHashMap::default(),
        }
    }

    pub fn put(&mut self, item: impl Display) {
        write!(self.out, "{item}").expect("writing to a string cannot fail");
    }

    pub fn new_line(&mut self) {
        self.out += &self.line_break;
    }

    pub fn commas<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T),
    ) {
        for (position, item) in items.into_iter().enumerate() {
            if position > 0 {
                self.out += ", ";
            }
            print(self, item);
        }
    }

    pub fn names(&mut self, operands: &[Named]) {
        self.commas(operands, |printer, (name, _)| printer.out += name);
    }

    pub fn ty(&mut self, ty: &Type) {
        if let Some(text) = self.types.get(ty) {
            return self.out += text;
        }
        let text = if self.version == Version::V15 { type_for_15(ty) } else { ty.to_string() };
        self.out += &text;
        self.types.insert(ty.clone(), text);
    }

    pub fn types<'t>(&mut self, types: impl IntoIterator<Item = &'t Type>) {
        self.commas(types, Self::ty);
    }

    /// One type alone, or any other number of them in parentheses.
    pub fn type_group<'t>(&mut self, types: impl ExactSizeIterator<Item = &'t Type> + Clone) {
        let is_function = |ty: &Type| ty.kind() == Kind::Other && ty.to_string().starts_with('(');
        let is_bare = types.len() == 1 && !types.clone().any(is_function);
        self.out += if is_bare { "" } else { "(" };
        self.types(types);
        self.out += if is_bare { "" } else { ")" };
    }

    /// `%a, %b = `, or nothing.
    pub fn results(&mut self, names: &[impl AsRef<str>]) {
        self.commas(names, |printer, name| printer.out += name.as_ref());
        self.out += if names.is_empty() { "" } else { " = " };
    }

    /// Prints an op from its name on.
    pub fn op(&mut self, op: Application) {
        if op.operator.op().family() == Family::Structure {
            self.structure(op);
        } else if op.group("region_mask").is_empty() {
            self.unmasked(op);
        } else {
            self.masked(op);
        }
    }

    pub fn unmasked(&mut self, op: Application) {
        let spelling = self.spelling(op);
        // The generic form of these would need the body that their name stands for.
        if let Some(name) = op.operator.attr("name").text() {
            self.put(format_args!("linalg.{name}"));
            let generic = std::mem::replace(&mut self.generic, false);
            self.custom_form(spelling, op);
            self.generic = generic;
        } else if self.generic {
            self.generic_form(spelling, op);
        } else {
            self.out += spelling.name;
            self.custom_form(spelling, op);
        }
    }

    fn spelling(&self, op: Application) -> &'static Spelling {
        let spellings = Spelling::of(op.operator.op());
        let name = match op.operator.op() {
            Op::Select => return &spellings[usize::from(!op.operands[0].1.is_shaped())],
            Op::Extract if self.needs_element_form(op, "source") => "vector.extractelement",
            Op::Insert if self.needs_element_form(op, "dest") => "vector.insertelement",
            _ => "",
        };
        let fits = |spelling: &&Spelling| {
            spelling.versions.contains(self.version) && spelling.name.starts_with(name)
        };
        spellings.iter().find(fits).unwrap_or(&spellings[0])
    }

    fn needs_element_form(&self, op: Application, vector: &str) -> bool {
        let (position, vector) = (op.group("position"), op.group(vector)[0].1);
        position.iter().any(|(_, ty)| **ty != Type::index())
            || self.version == Version::V15 && (!position.is_empty() || vector.rank() == 0)
    }

    fn custom_form(&mut self, spelling: &Spelling, op: Application) {
        let mut rest = &spelling.format().elements[..];
        let mut has_dictionary = false;
        while let [element, after @ ..] = rest {
            rest = after;
            match *element {
                Element::Token(token) => self.out += token,
                Element::Space => self.out.push(' '),
                Element::Operand(field) | Element::Operands(field) => self.names(op.at(field)),
                Element::Mixed(field) => {
                    self.mixed(op.operator.attrs()[field].ints(), op.at(field))
                }
                Element::Shape(field) => self.mixed(op.operator.ty().shape(), op.at(field)),
                Element::Applied(field) => self.applied(op, op.at(field)),
                Element::Attribute(key) => self.attribute(key, op, false),
                Element::Types(field) => self.types(op.at(field).iter().map(|(_, ty)| *ty)),
                Element::Result => self.types(op.results().first()),
                Element::Results => self.types(op.results()),
                Element::Dictionary if has_dictionary => {}
                Element::Dictionary => {
                    has_dictionary = true;
                    self.custom_attributes(spelling, op);
                }
                Element::Region => self.region(op),
                Element::Optional(length) if !self.is_present(&rest[..length], op) => {
                    rest = &rest[length..]
                }
                Element::Optional(_) | Element::Inexpressible => {}
            }
        }
    }

    /// Whether the op has something to put in this optional part.
    fn is_present(&self, elements: &[Element], op: Application) -> bool {
        elements.iter().any(|element| match element {
            Element::Attribute(key) => !self.is_default(key, op),
            Element::Result | Element::Results => !op.results().is_empty(),
            _ => element.operand_field().is_some_and(|field| !op.at(field).is_empty()),
        })
    }

    fn mixed(&mut self, entries: &[i64], operands: &[Named]) {
        let mut operands = operands.iter();
        self.out.push('[');
        self.commas(entries, |printer, &entry| {
            match (entry == DYNAMIC).then(|| operands.next()).flatten() {
                Some((name, _)) => printer.out += name,
                None => printer.put(entry),
            }
        });
        self.out.push(']');
    }

    fn applied(&mut self, op: Application, operands: &[Named]) {
        let dims = op.operator.attr("map").map().map_or(0, |map| map.dims);
        let (dims, symbols) = operands.split_at(dims.min(operands.len()));
        self.out.push('(');
        self.names(dims);
        self.out.push(')');
        if !symbols.is_empty() {
            self.out.push('[');
            self.names(symbols);
            self.out.push(']');
        }
    }

    fn generic_form(&mut self, spelling: &Spelling, op: Application) {
        let format = spelling.format();
        let operands: Vec<Named> =
            format.groups.iter().flat_map(|&field| op.at(field)).copied().collect();
        self.generic_head(spelling.name, &operands);
        let (properties, attributes) = self.generic_attributes(spelling, op);
        if !properties.is_empty() {
            self.put(format_args!(" <{{{}}}>", properties.join(", ")));
        }
        if format.has_region() || hides_region(spelling.op) {
            self.out += " (";
            self.region(op);
            self.out.push(')');
        }
        self.dictionary(&attributes);
        self.signature(&operands, op.results());
    }

    pub fn generic_head(&mut self, name: &str, operands: &[Named]) {
        self.put(format_args!("\"{name}\"("));
        self.names(operands);
        self.out.push(')');
    }

    pub fn signature(&mut self, operands: &[Named], results: &[Type]) {
        self.out += " : (";
        self.types(operands.iter().map(|(_, ty)| *ty));
        self.out += ") -> ";
        self.type_group(results.iter());
    }

    /// The scaffolding of terms, as in `result %pair, 1 : f32`.
    fn structure(&mut self, op: Application) {
        let operator = op.operator;
        self.out += operator.op().name();
        self.out.push(' ');
        let items = operator.op().fields().iter().enumerate().flat_map(|(position, field)| {
            let number = operator.attrs()[position].int().filter(|_| field.kind == FieldKind::Int);
            number.map(Mixed::Static).into_iter().chain(op.at(position).iter().map(Mixed::Dynamic))
        });
        self.commas(items, |printer, item| match item {
            Mixed::Static(number) => printer.put(number),
            Mixed::Dynamic((name, _)) => printer.out += name,
        });
        self.out += " : ";
        self.ty(operator.ty());
    }
}

/// MLIR 15 groups scalable dims in one bracket, and has its own notation for strides.
fn type_for_15(ty: &Type) -> String {
    let text = ty.to_string();
    let MemLayout::Strided { strides, offset } = ty.layout() else {
        return if ty.element().is_vector() || ty.is_vector() {
            text.replace("]x[", "x")
        } else {
            text
        };
    };
    let extent = |&value: &i64| if value == DYNAMIC { "?".into() } else { value.to_string() };
    let strides: Vec<String> = strides.iter().map(extent).collect();
    let layout = format!("offset: {}, strides: [{}]", extent(offset), strides.join(", "));
    type_for_15(&ty.with_layout(MemLayout::Other(layout.into())))
}
