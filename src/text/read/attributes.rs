//! Reads the attributes of modelled ops. Each is accepted in the notation of any version.

use super::sheet::Sheet;
use crate::ir::Version::{V15, V19, V22, V24};
use crate::ir::{Attr, DYNAMIC, Ints, Op, Version};
use crate::text::keys::{FLAGS, Key, Notation, ROUNDINGS, keys};
use crate::text::syntax::{Parsed, Parser, Stop};
use crate::text::versions::Versions;

/// The entries of the field `hints`.
const HINTS: [&str; 2] = ["alignment", "nontemporal"];

/// Reads `{key = value, …}`.
pub fn dictionary(parser: &mut Parser, sheet: &mut Sheet) -> Parsed<()> {
    parser.unaliased(|parser| {
        parser.expect("{")?;
        parser.items("}", |parser| entry(parser, sheet))
    })
}

fn entry(parser: &mut Parser, sheet: &mut Sheet) -> Parsed<()> {
    let start = parser.at;
    let name = parser.keyword()?;
    let spelled = &parser.text[start..parser.end];
    let has_value = parser.eat("=");
    let op = sheet.op();
    if let Some(key) = keys(op).iter().find(|key| key.name == name || key.old_name == name) {
        // Outside the generic form, an old name is just some attribute.
        if !sheet.generic && sheet.spelling.format().places(op, key) && op != Op::LinalgNamed {
            return Err(Stop::Inexpressible);
        }
        return match (key.notation, has_value) {
            (Notation::Unit, false) => {
                sheet.set(key.field, Attr::Int(1));
                Ok(())
            }
            (Notation::Unit, true) => Err(Stop::Inexpressible),
            (_, true) => attribute(parser, key, sheet, true),
            (_, false) => Err(Stop::Token(parser.at, "=")),
        };
    }
    let flag =
        FLAGS.iter().position(|flag| flag.key == name && flag.options.is_empty() != has_value);
    match name {
        "operandSegmentSizes" | "operand_segment_sizes" => {
            let groups = sheet.spelling.format().groups.len();
            sheet.segments = Some(parser.unaliased(|parser| segments(parser, groups))?);
        }
        "linalg.memoized_indexing_maps" => parser.skip_attribute()?,
        _ if op == Op::LinalgNamed => {
            let value =
                if has_value { format!(" = {}", parser.attribute_text()?) } else { String::new() };
            sheet.extras.push((0, format!("{spelled}{value}")));
        }
        _ if HINTS.contains(&name) && has_value => {
            if !sheet.generic {
                parser.signs.note(Versions::until(V22));
            }
            hint(parser, sheet, name)?;
            if parser.eat(":") {
                parser.skip_type()?;
            }
        }
        "roundingmode" if has_value => {
            let mode = parser.peek().is_ascii_digit().then(|| typed_integer(parser)).transpose()?;
            let mode =
                mode.and_then(|mode| ROUNDINGS.get(mode as usize)).ok_or(Stop::Inexpressible)?;
            add_flag(sheet, 0, mode.to_string())?;
        }
        _ => {
            let flag = flag.ok_or(Stop::Inexpressible)?;
            if has_value && !(parser.eat("#") && parser.word().starts_with("arith.")) {
                return Err(Stop::Inexpressible);
            }
            options(parser, sheet, flag)?;
        }
    }
    Ok(())
}

/// Reads the keywords that a custom form has in place of a dictionary.
pub fn clauses(parser: &mut Parser, sheet: &mut Sheet) -> Parsed<()> {
    while parser.sees_word() {
        let before = parser.cursor;
        let word = parser.word();
        if let Some(flag) = FLAGS.iter().position(|flag| flag.keyword == word) {
            options(parser, sheet, flag)?;
        } else if ROUNDINGS.contains(&word) {
            add_flag(sheet, 0, word.into())?;
        } else if HINTS.contains(&word) {
            parser.signs.note(Versions::since(V24));
            let is_call = parser.eat("(");
            if !is_call {
                parser.expect("=")?;
            }
            hint(parser, sheet, word)?;
            if is_call {
                parser.expect(")")?;
            }
        } else if !before.starts_line()
            && (parser.sees("=") || parser.sees("(") || parser.sees(":"))
        {
            // Some clause of a later version.
            return Err(Stop::Inexpressible);
        } else {
            parser.cursor = before;
            break;
        }
    }
    Ok(())
}

/// Reads what follows the keyword of `FLAGS[index]`.
fn options(parser: &mut Parser, sheet: &mut Sheet, index: usize) -> Parsed<()> {
    let flag = &FLAGS[index];
    parser.signs.note(Versions::since(flag.since));
    if flag.options.is_empty() {
        return add_flag(sheet, index + 1, flag.keyword.into());
    }
    let mut words = smallvec::SmallVec::<[&str; 8]>::new();
    parser.expect("<")?;
    parser.items(">", |parser| parser.keyword().map(|word| words.push(word)))?;
    if words.iter().any(|word| *word != "none" && !flag.options.contains(word)) {
        return Err(Stop::Inexpressible);
    }
    let set: Vec<_> =
        flag.options.iter().copied().filter(|option| words.contains(option)).collect();
    if set.is_empty() {
        return Ok(());
    }
    add_flag(sheet, index + 1, format!("{}<{}>", flag.keyword, set.join(flag.separator)))
}

fn add_flag(sheet: &mut Sheet, place: usize, text: String) -> Parsed<()> {
    sheet.op().field("flags").filter(|_| sheet.op() != Op::VectorFma).ok_or(Stop::Inexpressible)?;
    sheet.extras.push((place, text));
    Ok(())
}

fn hint(parser: &mut Parser, sheet: &mut Sheet, name: &str) -> Parsed<()> {
    sheet.op().field("hints").ok_or(Stop::Inexpressible)?;
    let takes_nontemporal =
        matches!(sheet.op(), Op::Load | Op::Store | Op::VectorLoad | Op::VectorStore);
    let value = match name {
        "alignment" if parser.peek().is_ascii_digit() => parser.integer()?.to_string(),
        "nontemporal" if takes_nontemporal && parser.eat("false") => return Ok(()),
        "nontemporal" if takes_nontemporal && parser.eat("true") => "true".into(),
        _ => return Err(Stop::Inexpressible),
    };
    sheet.extras.push((0, format!("{name} = {value}")));
    Ok(())
}

fn segments(parser: &mut Parser, groups: usize) -> Parsed<Vec<i64>> {
    if !parser.sees("dense") {
        return Ok(integers(parser)?.to_vec());
    }
    parser.signs.note(Versions::until(V15));
    let (sizes, _) = parser.constant()?;
    Ok(if sizes.len() == 1 { vec![sizes[0]; groups] } else { sizes.to_vec() })
}

/// Reads the value of `key`, in a dictionary or in its own place in a custom form.
pub fn attribute(
    parser: &mut Parser,
    key: &Key,
    sheet: &mut Sheet,
    in_dictionary: bool,
) -> Parsed<()> {
    let attr = parser.unaliased(|parser| value(parser, key, sheet, in_dictionary))?;
    sheet.set(key.field, attr);
    Ok(())
}

fn value(parser: &mut Parser, key: &Key, sheet: &mut Sheet, in_dictionary: bool) -> Parsed<Attr> {
    let start = parser.at;
    let is_old_list = in_dictionary && parser.peek() == b'[';
    let mut note_array = |since: Version| match is_old_list {
        _ if !in_dictionary => {}
        true => parser.signs.note(Versions::until(if since == V22 { V19 } else { V15 })),
        false => parser.signs.note(Versions::since(since)),
    };
    Ok(match key.notation {
        Notation::Array(since) => {
            note_array(since);
            Attr::Ints(integers(parser)?)
        }
        Notation::Sizes | Notation::Shape => {
            note_array(V19);
            let size = |size| if size == -1 && is_old_list { DYNAMIC } else { size };
            Attr::Ints(integers(parser)?.into_iter().map(size).collect())
        }
        Notation::List | Notation::Bools => Attr::Ints(integers(parser)?),
        Notation::Lanes => {
            Attr::Ints(integers(parser)?.into_iter().map(|lane| (lane as i32).into()).collect())
        }
        Notation::Lane => match integers(parser)?[..] {
            [lane] => Attr::Int(lane),
            _ => return Err(Stop::Inexpressible),
        },
        Notation::UnitStrides if integers(parser)?.iter().all(|&stride| stride == 1) => Attr::None,
        Notation::UnitStrides => return Err(Stop::Expected(start, "strides of 1")),
        Notation::Groups => {
            Attr::List(list(parser, |parser| integers(parser).map(Attr::Ints))?.into())
        }
        Notation::Int(_) if in_dictionary => Attr::Int(typed_integer(parser)?),
        Notation::Int(_) => Attr::Int(parser.integer()?),
        Notation::Unit => parser.expect(key.name).map(|()| Attr::Int(1))?,
        Notation::Map => Attr::Map(parser.map()?),
        Notation::Maps => Attr::List(list(parser, |parser| parser.map().map(Attr::Map))?.into()),
        Notation::Permutation => {
            let picks =
                if in_dictionary { parser.map()?.picks() } else { parser.bare_map()?.picks() };
            Attr::Ints(picks.ok_or(Stop::Expected(start, "a permutation"))?)
        }
        Notation::Combiner => Attr::Text(combiner(parser)?.into()),
        Notation::Iterators(_) => Attr::Ints(list(parser, iterator)?.into()),
        Notation::Predicate(words) => {
            let position = match parser.peek().is_ascii_digit() {
                true => usize::try_from(typed_integer(parser)?).ok(),
                false => {
                    parser.keyword().map(|word| words.iter().position(|known| *known == word))?
                }
            };
            let word = position.and_then(|position| words.get(position));
            Attr::Text((*word.ok_or(Stop::Expected(start, "a predicate"))?).into())
        }
        Notation::Value => {
            let (bits, ty) = parser.constant()?;
            sheet.value_type = Some(ty);
            Attr::Ints(bits)
        }
        Notation::Poison if parser.attribute_text()? == "#ub.poison" => Attr::None,
        Notation::Poison => return Err(Stop::Inexpressible),
    })
}

fn list<'t, T>(
    parser: &mut Parser<'t>,
    item: impl Fn(&mut Parser<'t>) -> Parsed<T>,
) -> Parsed<Vec<T>> {
    let mut items = Vec::new();
    parser.expect("[")?;
    parser.items("]", |parser| parser.unaliased(&item).map(|item| items.push(item)))?;
    Ok(items)
}

/// `[1, 2]`, `[true]` or `array<i64: 1, 2>`.
fn integers(parser: &mut Parser) -> Parsed<Ints> {
    let close = if parser.eat("array") {
        parser.expect("<")?;
        parser.skip_type()?;
        parser.eat(":");
        ">"
    } else {
        parser.expect("[")?;
        "]"
    };
    let mut values = Ints::new();
    parser.items(close, |parser| {
        values.push(match parser.peek() {
            b't' if parser.eat("true") => 1,
            b'f' if parser.eat("false") => 0,
            b'#' => parser.unaliased(typed_integer)?,
            _ => typed_integer(parser)?,
        });
        Ok(())
    })?;
    Ok(values)
}

fn typed_integer(parser: &mut Parser) -> Parsed<i64> {
    let value = parser.integer()?;
    if parser.eat(":") {
        parser.skip_type()?;
    }
    Ok(value)
}

/// The word in `"word"`, `<word>`, `#dialect.enum<word>` or `#dialect<enum word>`.
fn enum_case<'t>(parser: &mut Parser<'t>) -> Parsed<&'t str> {
    if parser.peek() == b'"' {
        return parser.string();
    }
    if parser.peek() == b'#' {
        parser.sigil_name()?;
    }
    if !parser.eat("<") {
        return parser.keyword();
    }
    let mut word = parser.keyword()?;
    if parser.sees_word() {
        word = parser.word();
    } else if parser.sees("<") {
        return Err(Stop::Inexpressible);
    }
    parser.expect(">").map(|()| word)
}

/// MLIR 15's `minf` and `maxf` are the kinds that pass a NaN on.
fn combiner<'t>(parser: &mut Parser<'t>) -> Parsed<&'t str> {
    let (kind, versions) = match enum_case(parser)? {
        "minf" => ("minimumf", Versions::until(V15)),
        "maxf" => ("maximumf", Versions::until(V15)),
        kind if kind.ends_with("umf") => (kind, Versions::since(V19)),
        kind => (kind, Versions::ALL),
    };
    parser.signs.note(versions);
    Ok(kind)
}

fn iterator(parser: &mut Parser) -> Parsed<i64> {
    let start = parser.at;
    match enum_case(parser)? {
        "parallel" => Ok(0),
        "reduction" => Ok(1),
        "window" => Err(Stop::Inexpressible),
        _ => Err(Stop::Expected(start, "`parallel` or `reduction`")),
    }
}
