//! Reads the custom or generic form of a modelled op onto a sheet.

use super::attributes::{attribute, clauses, dictionary};
use super::reader::Reader;
use super::sheet::{Operand, Sheet};
use super::tail::Head;
use crate::ir::{Attr, DYNAMIC, FieldKind, Ints, Op, Type, Version};
use crate::text::format::Element;
use crate::text::spelling::{Spelling, hides_region};
use crate::text::syntax::{Name, Parsed, Stop};
use crate::text::versions::Versions;
use smallvec::SmallVec;

impl<'t> Reader<'t> {
    /// Reads the op that starts with `head`, up to its location.
    pub fn sheet(&mut self, head: &Head<'t>) -> Parsed<Sheet<'t>> {
        let spellings = Spelling::named(head.name);
        let mut sheet = Sheet::new(spellings.first().ok_or(Stop::Inexpressible)?, head.generic);
        if head.generic {
            let versions =
                spellings.iter().fold(sheet.spelling.versions, |all, one| all.or(one.versions));
            self.parser.signs.note(versions);
            self.generic_form(head, &mut sheet)?;
        } else {
            self.custom_forms(head, spellings, &mut sheet)?;
        }
        if matches!(sheet.op(), Op::LinalgNamed | Op::LinalgElementwise) {
            sheet.set("name", Attr::Text(head.name["linalg.".len()..].into()));
        }
        Ok(sheet)
    }

    /// Tries each spelling. If none fits, the complaint is that of the one that got furthest.
    fn custom_forms(
        &mut self,
        head: &Head<'t>,
        spellings: &'static [Spelling],
        sheet: &mut Sheet<'t>,
    ) -> Parsed<()> {
        let start = self.parser.cursor;
        let mut furthest = (0, Stop::Inexpressible);
        for (attempt, spelling) in spellings.iter().enumerate() {
            if attempt > 0 {
                (self.parser.cursor, *sheet) = (start, Sheet::new(spelling, false));
            }
            match self.custom_form(head, sheet) {
                // A spelling that stops short of another has only matched a prefix.
                Ok(()) if self.parser.at < furthest.0 => {}
                Ok(()) => {
                    self.parser.signs.note(spelling.versions);
                    return Ok(());
                }
                Err(stop @ (Stop::Token(at, _) | Stop::Expected(at, _))) if at >= furthest.0 => {
                    furthest = (at, stop)
                }
                Err(Stop::Token(..) | Stop::Expected(..)) => {}
                Err(stop) => return Err(stop),
            }
        }
        Err(furthest.1)
    }

    fn custom_form(&mut self, head: &Head<'t>, sheet: &mut Sheet<'t>) -> Parsed<()> {
        let mut rest = &sheet.spelling.format().elements[..];
        while let [element, after @ ..] = rest {
            rest = after;
            match *element {
                Element::Space => {}
                Element::Token(token) => self.parser.expect(token)?,
                Element::Operand(field) => sheet.push(field, self.parser.name()?),
                Element::Operands(field) => self.operands(field, sheet)?,
                Element::Mixed(field) => sheet.attrs[field] = Attr::Ints(self.mixed(field, sheet)?),
                Element::Shape(field) => _ = self.mixed(field, sheet)?,
                Element::Applied(field) => self.applied(field, sheet)?,
                Element::Attribute(key) => attribute(&mut self.parser, key, sheet, false)?,
                Element::Types(field) => self.operand_types(field, sheet)?,
                Element::Result => sheet.results.push(self.parser.ty()?),
                Element::Results if self.parser.peek() == b'(' => {
                    sheet.results = self.parser.type_group()?
                }
                Element::Results => sheet.results = self.parser.types()?,
                Element::Dictionary => self.extras(rest, sheet)?,
                Element::Region => self.modelled_region(head, sheet)?,
                Element::Optional(_) if self.sees(rest) => {}
                Element::Optional(length) => rest = &rest[length..],
                Element::Inexpressible => return Err(Stop::Inexpressible),
            }
        }
        Ok(())
    }

    /// Whether the first of `elements` is next.
    fn sees(&self, elements: &[Element]) -> bool {
        match elements {
            [Element::Space, rest @ ..] => self.sees(rest),
            [Element::Token(token), ..] => self.parser.sees(token),
            [Element::Attribute(key), ..] => self.parser.sees(key.name),
            _ => self.parser.peek() == b'%',
        }
    }

    /// Reads flags, hints and a dictionary, which `rest` follows.
    fn extras(&mut self, rest: &[Element], sheet: &mut Sheet<'t>) -> Parsed<()> {
        let is_inside = rest.iter().any(|element| matches!(element, Element::Token(":")));
        if is_inside
            && self.parser.sees_word()
            && !matches!(sheet.op(), Op::Generic)
            && !self.sees(rest)
        {
            clauses(&mut self.parser, sheet)?;
        }
        match self.parser.peek() {
            b'{' => dictionary(&mut self.parser, sheet),
            b'#' if matches!(sheet.op(), Op::Contract | Op::Generic) => {
                dictionary(&mut self.parser, sheet)
            }
            _ => Ok(()),
        }
    }

    fn operands(&mut self, field: usize, sheet: &mut Sheet<'t>) -> Parsed<()> {
        let mut more = self.parser.peek() == b'%';
        while more {
            sheet.push(field, self.parser.name()?);
            more = self.parser.eat(",");
        }
        Ok(())
    }

    fn operand_types(&mut self, field: usize, sheet: &mut Sheet) -> Parsed<()> {
        for (position, operand) in sheet.group(field).enumerate() {
            if position > 0 {
                self.parser.expect(",")?;
            }
            operand.ty = Some(self.parser.ty()?);
        }
        Ok(())
    }

    /// `[1, %i]`.
    fn mixed(&mut self, field: usize, sheet: &mut Sheet<'t>) -> Parsed<Ints> {
        let mut entries = Ints::new();
        self.parser.expect("[")?;
        self.parser.items("]", |parser| {
            if parser.peek() == b'%' {
                sheet.push(field, parser.name()?);
                entries.push(DYNAMIC);
                return Ok(());
            }
            entries.push(parser.integer()?);
            if parser.eat(":") { parser.skip_type() } else { Ok(()) }
        })?;
        Ok(entries)
    }

    /// `(%dims)[%symbols]`.
    fn applied(&mut self, field: usize, sheet: &mut Sheet<'t>) -> Parsed<()> {
        let start = self.parser.at;
        self.parser.expect("(")?;
        self.operands(field, sheet)?;
        self.parser.expect(")")?;
        if sheet.attr("map").map().is_some_and(|map| map.dims != sheet.operands.len()) {
            return Err(Stop::Expected(start, "one value for each dim of the map"));
        }
        if self.parser.eat("[") {
            self.operands(field, sheet)?;
            self.parser.expect("]")?;
        }
        Ok(())
    }

    fn generic_form(&mut self, head: &Head<'t>, sheet: &mut Sheet<'t>) -> Parsed<()> {
        let names = self.generic_operands()?;
        if self.parser.eat("<") {
            self.parser.signs.note(Versions::since(Version::V19));
            dictionary(&mut self.parser, sheet)?;
            self.parser.expect(">")?;
        }
        if sheet.spelling.format().has_region() || hides_region(sheet.op()) {
            self.parser.expect("(")?;
            self.modelled_region(head, sheet)?;
            self.parser.expect(")")?;
        }
        if self.parser.peek() == b'{' {
            dictionary(&mut self.parser, sheet)?;
        }
        let [types, results] = self.signature(head, names.len())?;
        sheet.results = results;
        let mut operands = names.into_iter().zip(types);
        let counts = group_sizes(sheet, operands.len(), head)?;
        for (&field, count) in sheet.spelling.format().groups.iter().zip(counts) {
            let group = operands.by_ref().take(count as usize);
            sheet.operands.extend(group.map(|(name, ty)| Operand { field, name, ty: Some(ty) }));
        }
        Ok(())
    }

    /// `(%a, %b)`.
    pub fn generic_operands(&mut self) -> Parsed<SmallVec<[Name<'t>; 4]>> {
        let mut names = SmallVec::new();
        self.parser.expect("(")?;
        self.parser.items(")", |parser| parser.name().map(|name| names.push(name)))?;
        Ok(names)
    }

    /// `: (operand types) -> result types`.
    pub fn signature(&mut self, head: &Head, operands: usize) -> Parsed<[SmallVec<[Type; 2]>; 2]> {
        self.parser.expect(":")?;
        let types = self.parser.unaliased(|parser| {
            if parser.peek() != b'(' {
                return Err(parser.expected("a function type"));
            }
            let operands = parser.type_group()?;
            parser.expect("->")?;
            Ok([operands, parser.type_group()?])
        })?;
        require_types(head, operands, types[0].len()).map(|()| types)
    }

    /// `%a, %b : A, B`.
    pub fn typed_values(
        &mut self,
        head: &Head,
    ) -> Parsed<impl Iterator<Item = (Name<'t>, Type)> + use<'t>> {
        let mut names = SmallVec::<[Name; 2]>::new();
        while names.is_empty() || self.parser.eat(",") {
            names.push(self.parser.name()?);
        }
        if self.parser.peek() == b'{' {
            self.parser.skip_brackets()?;
        }
        self.parser.expect(":")?;
        let types = self.parser.types()?;
        require_types(head, names.len(), types.len())?;
        Ok(names.into_iter().zip(types))
    }
}

fn require_types(head: &Head, operands: usize, types: usize) -> Parsed<()> {
    match operands == types {
        true => Ok(()),
        false => Err(head.invalid(format_args!(
            "the numbers of operands ({operands}) and of their types ({types}) differ"
        ))),
    }
}

/// How many of the `total` operands of a generic form belong to each group.
fn group_sizes(sheet: &mut Sheet, total: usize, head: &Head) -> Parsed<Ints> {
    let format = sheet.spelling.format();
    let is_single = |field: usize| sheet.spelling.op.fields()[field].kind == FieldKind::One;
    let sizes: Ints = match &sheet.segments {
        Some(stated) if format.is_segmented => stated[..].into(),
        None if format.is_segmented => return Err(head.invalid("`operandSegmentSizes` is missing")),
        _ => {
            let spare = total as i64
                - format.groups.iter().filter(|&&field| is_single(field)).count() as i64;
            format.groups.iter().map(|&field| if is_single(field) { 1 } else { spare }).collect()
        }
    };
    let fits = sizes.len() == format.groups.len()
        && sizes.iter().all(|size| (0..=total as i64).contains(size))
        && sizes.iter().sum::<i64>() == total as i64;
    match sheet.op() {
        _ if fits => Ok(sizes),
        Op::ConversionCast | Op::Contract => Err(Stop::Inexpressible),
        _ => Err(head.invalid("it has the wrong number of operands")),
    }
}
