//! Prints the attributes of an op in the notation of the printer's version and form.

use super::printer::{Application, Printer};
use crate::ir::Version::{V15, V19, V22, V24};
use crate::ir::{AffineMap, Attr, DYNAMIC, Op, Type};
use crate::text::keys::{FLAGS, Key, Notation, ROUNDINGS, keys};
use crate::text::print_literal;
use crate::text::spelling::Spelling;
use std::fmt::Display;
use std::mem;

impl Printer<'_> {
    /// The flags, hints and dictionary of a custom form.
    pub fn custom_attributes(&mut self, spelling: &Spelling, op: Application) {
        let text = |field| op.operator.attr(field).text();
        if let Some(flags) = text("flags") {
            self.put(format_args!(" {flags}"));
        }
        let mut entries = Vec::new();
        for key in keys(spelling.op) {
            if has_key(spelling, key, self)
                && !spelling.format().places(spelling.op, key)
                && !self.is_default(key, op)
            {
                entries.push(self.entry(key, op));
            }
        }
        entries.extend(text("attributes").map(String::from));
        for hint in text("hints").into_iter().flat_map(|hints| hints.split(", ")) {
            match (self.version, spelling.op) {
                (V24, Op::Load | Op::Store) => {
                    self.put(format_args!(" {})", hint.replace(" = ", "(")))
                }
                (V24, _) => self.put(format_args!(" {hint}")),
                _ => entries.push(hint.into()),
            }
        }
        self.dictionary(&entries);
    }

    /// The entries of a generic form's `<{…}>`, and those of its `{…}`.
    pub fn generic_attributes(
        &mut self,
        spelling: &Spelling,
        op: Application,
    ) -> (Vec<String>, Vec<String>) {
        let mut entries = Vec::new();
        for key in keys(spelling.op) {
            let is_optional = matches!(key.notation, Notation::Unit | Notation::Poison)
                || key.field == "outer_permutation"
                || key.notation == Notation::Bools && self.version == V15;
            if has_key(spelling, key, self) && !(is_optional && self.is_default(key, op)) {
                entries.push(self.entry(key, op));
            }
        }
        entries.extend(op.operator.attr("flags").text().into_iter().flat_map(flag_entries));
        let format = spelling.format();
        if format.is_segmented {
            let sizes: Vec<_> =
                format.groups.iter().map(|&field| op.at(field).len().to_string()).collect();
            let (count, sizes) = (sizes.len(), sizes.join(", "));
            entries.push(match self.version {
                V15 => format!("operand_segment_sizes = dense<[{sizes}]> : vector<{count}xi32>"),
                _ => format!("operandSegmentSizes = array<i32: {sizes}>"),
            });
        }
        // Before MLIR 22 not every hint is a property, and an unknown property is dropped silently.
        let mut hints: Vec<_> =
            op.operator.attr("hints").text().map(String::from).into_iter().collect();
        if self.version != V19 {
            entries.append(&mut hints);
        }
        entries.sort();
        if self.version == V15 { (hints, entries) } else { (entries, hints) }
    }

    pub fn dictionary(&mut self, entries: &[String]) {
        if !entries.is_empty() {
            self.put(format_args!(" {{{}}}", entries.join(", ")));
        }
    }

    /// Whether a custom form may leave the attribute out.
    pub fn is_default(&self, key: &Key, op: Application) -> bool {
        let attr = op.operator.attr(key.field);
        match key.notation {
            Notation::Unit | Notation::Poison => attr.int().unwrap_or(0) == 0,
            Notation::Bools if self.version == V19 => !in_bounds(op, self).any(|is_in| is_in),
            Notation::Bools => !attr.ints().contains(&1),
            Notation::Maps => attr.list().is_empty() && op.operator.op() == Op::LinalgNamed,
            Notation::Map => attr.map().is_some_and(|map| {
                let minor = map.dims as i64 - map.results.len() as i64..map.dims as i64;
                minor.start >= 0 && map.picks().is_some_and(|picks| picks.into_iter().eq(minor))
            }),
            _ => key.field == "outer_permutation" && attr.ints().is_sorted(),
        }
    }

    fn entry(&mut self, key: &Key, op: Application) -> String {
        let name = if self.version == V15 { key.old_name } else { key.name };
        let outer = mem::replace(&mut self.out, name.into());
        if key.notation != Notation::Unit {
            self.out += " = ";
            self.attribute(key, op, true);
        }
        mem::replace(&mut self.out, outer)
    }

    /// Prints the value of `key`, in a dictionary or in its own place in a custom form.
    pub fn attribute(&mut self, key: &Key, op: Application, in_dictionary: bool) {
        let attr = op.operator.attr(key.field);
        let ints =
            if key.notation == Notation::Shape { op.operator.ty().shape() } else { attr.ints() };
        match key.notation {
            Notation::Array(since) if in_dictionary && self.version >= since => self.array(ints),
            Notation::Sizes | Notation::Shape if self.version >= V19 => self.array(ints),
            Notation::Sizes | Notation::Shape => {
                self.list(ints.iter().map(|&size| if size == DYNAMIC { -1 } else { size }))
            }
            Notation::Array(_) | Notation::List => self.list(ints),
            Notation::UnitStrides => self.list(op.operands[0].1.shape().iter().map(|_| 1)),
            Notation::Lanes | Notation::Lane => {
                self.list(
                    ints.iter().copied().chain(attr.int()).map(|lane| format!("{lane} : i32")),
                );
            }
            Notation::Bools => self.list(in_bounds(op, self)),
            Notation::Groups => {
                self.list(attr.list().iter().map(|group| format!("{:?}", group.ints())))
            }
            Notation::Int(ty) if in_dictionary => {
                self.put(format_args!("{} : {ty}", attr.int().unwrap_or(0)))
            }
            Notation::Int(_) => self.put(attr.int().unwrap_or(0)),
            Notation::Unit => self.out += key.name,
            Notation::Map => attr.map().into_iter().for_each(|map| self.put(map)),
            Notation::Maps => self.list(attr.list().iter().filter_map(Attr::map)),
            Notation::Permutation => {
                let map = AffineMap::projection(ints.len(), ints).to_string();
                self.out +=
                    if in_dictionary { &map } else { &map["affine_map<".len()..map.len() - 1] };
            }
            Notation::Combiner => {
                let kind = match attr.text().unwrap_or("add") {
                    "minimumf" if self.version == V15 => "minf",
                    "maximumf" if self.version == V15 => "maxf",
                    kind => kind,
                };
                self.put(format_args!(
                    "{}<{kind}>",
                    if in_dictionary { "#vector.kind" } else { "" }
                ));
            }
            Notation::Iterators(dialect) => {
                let is_enum = self.generic && self.version >= V19;
                let words =
                    ints.iter().map(|&reduces| if reduces == 0 { "parallel" } else { "reduction" });
                self.list(words.map(|word| {
                    if is_enum {
                        format!("#{dialect}.iterator_type<{word}>")
                    } else {
                        format!("\"{word}\"")
                    }
                }));
            }
            Notation::Predicate(words) if in_dictionary => {
                let number = words.iter().position(|&word| Some(word) == attr.text());
                self.put(format_args!("{} : i64", number.unwrap_or(words.len())));
            }
            Notation::Predicate(_) => self.out += attr.text().unwrap_or_default(),
            Notation::Value => self.constant(ints, op.operator.ty()),
            Notation::Poison => self.out += "#ub.poison",
        }
    }

    fn list(&mut self, items: impl IntoIterator<Item = impl Display>) {
        self.out.push('[');
        self.commas(items, Self::put);
        self.out.push(']');
    }

    fn array(&mut self, values: &[i64]) {
        self.out += if values.is_empty() { "array<i64" } else { "array<i64: " };
        self.commas(values, Self::put);
        self.out.push('>');
    }

    fn constant(&mut self, bits: &[i64], ty: &Type) {
        if !ty.is_shaped() {
            self.elements(bits, &[], ty);
            if ty.element_bits() == Some(1) {
                return;
            }
        } else {
            self.out += "dense<";
            self.elements(bits, if bits.len() > 1 { ty.shape() } else { &[] }, ty);
            self.out.push('>');
        }
        self.out += " : ";
        self.ty(ty);
    }

    fn elements(&mut self, bits: &[i64], shape: &[i64], ty: &Type) {
        let Some((&size, inner)) = shape.split_first() else {
            if let Some(&bits) = bits.first() {
                // MLIR takes the bits of any float type in hexadecimal.
                self.out += &ty
                    .element_scalar()
                    .map_or_else(|| format!("{bits:#X}"), |scalar| print_literal(bits, scalar));
            }
            return;
        };
        self.out.push('[');
        let rows = bits.chunks((bits.len() / size.max(1) as usize).max(1));
        self.commas(rows, |printer, row| printer.elements(row, inner, ty));
        self.out.push(']');
    }
}

/// Whether this spelling of the op has the attribute at all.
fn has_key(spelling: &Spelling, key: &Key, printer: &Printer) -> bool {
    match key.name {
        "static_position" => !spelling.name.ends_with("element"),
        "static_output_shape" => printer.version >= V19,
        _ => key.notation != Notation::Shape || !spelling.versions.contains(V22) && printer.generic,
    }
}

/// A transfer's `in_bounds`. Before MLIR 22, the list must mark a broadcast dim as in bounds.
fn in_bounds<'a>(op: Application<'a>, printer: &Printer) -> impl Iterator<Item = bool> + use<'a> {
    let picks = op.operator.attr("map").map().and_then(AffineMap::picks);
    let picks = picks.filter(|_| printer.version < V22).unwrap_or_default();
    let stated = op.operator.ints("in_bounds").iter().enumerate();
    stated.map(move |(dim, &stated)| stated != 0 || picks.get(dim) == Some(&-1))
}

/// The dictionary entries for the field `flags`.
fn flag_entries(flags: &str) -> impl Iterator<Item = String> {
    let rounding = ROUNDINGS.iter().position(|mode| flags.starts_with(mode));
    let others = FLAGS.iter().filter_map(|flag| {
        let text = &flags[flags.find(flag.keyword)?..];
        Some(match flag.options {
            [] => flag.key.into(),
            _ => format!("{} = #arith.{}", flag.key, &text[..=text.find('>')?]),
        })
    });
    rounding.map(|mode| format!("roundingmode = {mode} : i32")).into_iter().chain(others)
}
