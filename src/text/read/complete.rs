//! Turns a sheet into an operator: fills in what the text leaves out, and checks the result.

use super::names::has_free_text;
use super::reader::Reader;
use super::sheet::{Operand, Sheet};
use super::tail::Head;
use crate::ir::{
    AffineMap, Attr, DYNAMIC, Draft, Effect, Family, FieldKind, Ints, Kind, Op, Operator, Scalar,
    Type, ValueId, Version, typing,
};
use crate::text::MAX_RANK;
use crate::text::format::Rule;
use crate::text::syntax::{Parsed, Stop};
use crate::text::versions::Versions;
use smallvec::SmallVec;
use std::mem;
use std::sync::Arc;

/// The most results of a modelled op.
const MAX_RESULTS: i64 = 1 << 16;

type Values = SmallVec<[ValueId; 4]>;

impl<'t> Reader<'t> {
    /// The operator and its operands, whose uses are recorded. The sheet keeps the result types.
    pub fn complete(&mut self, sheet: &mut Sheet<'t>, head: &Head) -> Parsed<(Operator, Values)> {
        self.fill_in(sheet, head)?;
        if let Some(inner) = sheet.masked.take() {
            let mask = mem::replace(sheet, *inner);
            self.fill_in(sheet, head)?;
            put_under_mask(sheet, mask, head)?;
        }
        if !self.is_expressible(sheet, head) {
            return Err(Stop::Inexpressible);
        }
        let values = self.resolve(sheet)?;
        let operator = operator(sheet, head)?;
        let types = values.iter().filter_map(|&value| self.function[value].ty.as_ref());
        let types: SmallVec<[&Type; 4]> = types.collect();
        if let Err(complaint) = typing::check(&operator, &types) {
            // The check cannot see through text, and knows only part of SPIR-V.
            let is_unsure = sheet.types().any(has_free_text)
                || operator.op() >= Op::SpirvConstant
                || typing::slips_through(&operator, &types);
            return Err(if is_unsure { Stop::Inexpressible } else { head.invalid(complaint) });
        }
        Ok((operator, values))
    }

    /// Puts the operands in field order and finds their values, which then have types.
    fn resolve(&mut self, sheet: &mut Sheet<'t>) -> Parsed<Values> {
        sheet.operands.sort_by_key(|operand| operand.field);
        let mut values = Values::new();
        for Operand { name, ty, .. } in &mut sheet.operands {
            values.push(self.typed_use(*name, ty.get_or_insert_with(Type::index))?);
        }
        // The fields for what a region uses come after all others.
        values.extend(sheet.captures.iter().map(|capture| capture.1));
        Ok(values)
    }

    fn fill_in(&mut self, sheet: &mut Sheet, head: &Head) -> Parsed<()> {
        if let Some(ty) = sheet.value_type.take() {
            if sheet.generic && sheet.results.first() != Some(&ty) {
                let is_unsure = sheet.op() == Op::SpirvConstant || has_free_text(&ty);
                return Err(if is_unsure {
                    Stop::Inexpressible
                } else {
                    head.invalid("its value has another type")
                });
            }
            sheet.results.resize(1, ty);
        }
        if sheet.types().any(|ty| ty.rank() > MAX_RANK) {
            return Err(Stop::Inexpressible);
        }
        match sheet.op() {
            Op::TransferRead | Op::TransferWrite => self.fill_in_transfer(sheet, head)?,
            Op::Alloc | Op::Alloca => {
                sheet.set("site", Attr::Int(self.sites));
                self.sites += 1;
            }
            _ => fill_in_attributes(sheet)?,
        }
        if !sheet.extras.is_empty() {
            sheet.extras.sort();
            let parts: Vec<&str> = sheet.extras.iter().map(|(_, text)| text.as_str()).collect();
            let is_flags = sheet.op().field("flags").is_some();
            let text = Attr::Text(parts.join(if is_flags { " " } else { ", " }).into());
            ["flags", "hints", "attributes"]
                .into_iter()
                .for_each(|field| sheet.set(field, text.clone()));
        }
        if sheet.generic { Ok(()) } else { imply_types(sheet, head) }
    }

    fn fill_in_transfer(&mut self, sheet: &mut Sheet, head: &Head) -> Parsed<()> {
        let vector = sheet.type_of("value").or(sheet.results.first()).filter(|ty| ty.is_vector());
        let base =
            sheet.type_of("base").filter(|ty| matches!(ty.kind(), Kind::Tensor | Kind::MemRef));
        let Some((vector, base)) = vector.cloned().zip(base.cloned()) else {
            return Err(head.invalid("it needs a vector and a ranked tensor or memref"));
        };
        if vector.element() != base.element() {
            return Err(Stop::Inexpressible);
        }
        if *sheet.attr("map") == Attr::None {
            let picks: Ints =
                (base.rank() as i64 - vector.rank() as i64..base.rank() as i64).collect();
            if base.rank() < vector.rank() && (base.rank() > 0 || vector.shape() != [1]) {
                return Err(
                    head.invalid("a vector of higher rank than the base needs a `permutation_map`")
                );
            }
            sheet.set("map", Attr::Map(Arc::new(AffineMap::projection(base.rank(), &picks))));
        }
        if *sheet.attr("in_bounds") == Attr::None {
            sheet.set("in_bounds", Attr::Ints(Ints::from_elem(0, vector.rank())));
        }
        let field = sheet.op().field("mask").unwrap_or_default();
        if sheet.group(field).next().is_none() {
            return Ok(());
        }
        // From MLIR 19 on, a mask's dims are in the order of the base; before, in that of the vector.
        let picks = sheet.attr("map").map().and_then(AffineMap::picks);
        let picks = picks.ok_or_else(|| head.invalid("its map must pick dims"))?;
        let mut dims: Vec<_> =
            picks.iter().zip(vector.shape()).filter(|(pick, _)| **pick >= 0).collect();
        if !self.is_after_15 && (!dims.is_sorted() || dims.is_empty()) {
            // A mask that is known to have another shape than the vector settles the matter.
            let mask = sheet.group(field).next().and_then(|mask| self.names.get(mask.name));
            let known = mask.and_then(|mask| self.function[mask].ty.as_ref());
            let in_vector_order = || dims.iter().map(|(_, size)| *size);
            if dims.is_empty() || known.is_none_or(|mask| mask.shape().iter().eq(in_vector_order()))
            {
                self.needs_version = true;
                return Err(Stop::Inexpressible);
            }
            self.parser.signs.note(Versions::since(Version::V19));
        }
        dims.sort();
        let shape: Ints = dims.iter().map(|(_, size)| **size).collect();
        let mask = Type::vector(if shape.is_empty() { &[1] } else { &shape }, &bit());
        sheet.group(field).for_each(|operand| _ = operand.ty.get_or_insert(mask.clone()));
        Ok(())
    }

    /// Whether the op is within what the op table means by its name.
    fn is_expressible(&self, sheet: &Sheet, head: &Head) -> bool {
        let op = sheet.op();
        let count = |name| {
            sheet.operands.iter().filter(|operand| Some(operand.field) == op.field(name)).count()
        };
        let is_on_tensors = || {
            count("dest") == 1
                && sheet.results.len() == 1
                && sheet.results[0].kind() == Kind::Tensor
                && !sheet.types().any(Type::is_memref)
        };
        let converts = || sheet.types().any(|ty| ty.element() != sheet.results[0].element());
        match op {
            Op::LinalgIndex => self.place.is_in_body,
            Op::AssumeAlignment => !head.results.is_empty(),
            Op::Pack
            | Op::Unpack
            | Op::LinalgTranspose
            | Op::LinalgBroadcast
            | Op::Generic
            | Op::LinalgNamed => is_on_tensors(),
            Op::LinalgCopy => is_on_tensors() && !converts() && sheet.types().all(Type::is_tensor),
            Op::Fill => {
                is_on_tensors()
                    && !converts()
                    && !sheet.type_of("value").is_some_and(Type::is_shaped)
            }
            Op::LinalgElementwise => {
                is_on_tensors() && sheet.types().all(|ty| *ty == sheet.results[0])
            }
            Op::ConversionCast => match (sheet.type_of("source"), &sheet.results[..]) {
                (Some(from), [to]) if count("source") == 1 => {
                    is_lane_cast(from, to) || is_lane_cast(to, from)
                }
                _ => false,
            },
            Op::Load | Op::Store | Op::Copy | Op::Dealloc | Op::ParallelInsertSlice => true,
            _ if op.family() == Family::Access => {
                !sheet.type_of("base").is_some_and(|base| base.element().is_shaped())
            }
            _ if op >= Op::SpirvConstant => sheet.types().all(|ty| ty.element_scalar().is_some()),
            _ => true,
        }
    }
}

fn bit() -> Type {
    Type::scalar(Scalar::Int(1))
}

fn is_lane_cast(from: &Type, to: &Type) -> bool {
    from.is_vector() && from.count() == Some(1) && from.element() == to
        || (from.kind(), to.kind()) == (Kind::Scalar(Scalar::Index), Kind::Scalar(Scalar::Int(32)))
}

/// Fills in the attributes that have a default, or that follow from types.
fn fill_in_attributes(sheet: &mut Sheet) -> Parsed<()> {
    let is_absent = |name| *sheet.attr(name) == Attr::None;
    let shape = |slot: Option<&Type>| Ints::from(slot.map_or(&[][..], Type::shape));
    match sheet.op() {
        Op::Contract | Op::OuterProduct if is_absent("kind") => {
            sheet.set("kind", Attr::Text("add".into()))
        }
        Op::Extract | Op::Insert if sheet.spelling.name.ends_with("element") => {
            let count = sheet
                .operands
                .iter()
                .filter(|operand| Some(operand.field) == sheet.op().field("position"))
                .count();
            sheet.set("position", Attr::Ints(Ints::from_elem(DYNAMIC, count)));
        }
        Op::ExtractStridedSlice => {
            let source = shape(sheet.type_of("source"));
            let (mut offsets, mut sizes) =
                (Ints::from(sheet.attr("offsets").ints()), Ints::from(sheet.attr("sizes").ints()));
            if offsets.len() == sizes.len() {
                sizes.extend(source.iter().skip(offsets.len()).map(|size| size.saturating_abs()));
                offsets.resize(sizes.len(), 0);
            }
            sheet.set("offsets", Attr::Ints(offsets));
            sheet.set("sizes", Attr::Ints(sizes));
        }
        Op::TensorExpand | Op::Expand if is_absent("sizes") => {
            let sizes = shape(sheet.results.first());
            // MLIR 15 has no operand for a dynamic size.
            if sizes.contains(&DYNAMIC) {
                return Err(Stop::Inexpressible);
            }
            sheet.set("sizes", Attr::Ints(sizes));
        }
        op @ (Op::Pack | Op::Unpack) if sheet.attr("outer_permutation").ints().is_empty() => {
            let rank =
                shape(if op == Op::Pack { sheet.type_of("source") } else { sheet.results.first() })
                    .len();
            sheet.set("outer_permutation", Attr::Ints((0..rank as i64).collect()));
        }
        Op::LinalgNamed if has_default_maps(sheet) => sheet.set("maps", Attr::None),
        _ => {}
    }
    Ok(())
}

/// The generic form of a matmul states its maps even when they are the usual ones.
fn has_default_maps(sheet: &Sheet) -> bool {
    let usual: [&[i64]; 3] = match sheet.attr("name").text() {
        Some("matmul") => [&[0, 2], &[2, 1], &[0, 1]],
        Some("batch_matmul") => [&[0, 1, 3], &[0, 3, 2], &[0, 1, 2]],
        Some("batch_reduce_matmul") => [&[0, 1, 3], &[0, 3, 2], &[1, 2]],
        _ => return false,
    };
    let stated = sheet.attr("maps").list().iter().map(|map| map.map()?.picks());
    stated.eq(usual.map(|picks| Some(picks.into())))
}

/// Gives operands and results the types that a custom form only implies.
fn imply_types(sheet: &mut Sheet, head: &Head) -> Parsed<()> {
    for &(target, rule, source) in &sheet.spelling.format().implied {
        let source = sheet.slot(source);
        let ty = match rule {
            Rule::Same => source.cloned(),
            Rule::Element => source.map(|ty| ty.element().clone()),
            Rule::Mask => source.map(|ty| ty.with_element(&bit())),
            Rule::Tensor => source.filter(|ty| ty.is_tensor()).cloned(),
            Rule::Index => Some(Type::index()),
            Rule::Bit => Some(bit()),
            Rule::Computed => {
                sheet.results = computed_results(sheet)
                    .ok_or_else(|| head.invalid("it cannot take these types"))??;
                continue;
            }
        };
        match target {
            Some(field) => sheet.group(field).for_each(|operand| operand.ty.clone_from(&ty)),
            None => sheet.results.extend(ty),
        }
    }
    Ok(())
}

fn computed_results(sheet: &Sheet) -> Option<Parsed<SmallVec<[Type; 2]>>> {
    let first = sheet.slot(Some(0)).filter(|ty| ty.is_vector())?;
    let vector = |parts: [&[i64]; 2]| {
        Type::vector(&parts.into_iter().flatten().copied().collect::<Ints>(), first.element())
    };
    let (ty, count) = match sheet.op() {
        Op::Extract => match first.shape().get(sheet.attr("position").ints().len()..)? {
            [] => (first.element().clone(), 1),
            shape => (vector([shape, &[]]), 1),
        },
        Op::Shuffle => {
            let lanes = Some(sheet.attr("mask").ints().len() as i64).filter(|&lanes| lanes > 0)?;
            (vector([&[lanes], first.shape().get(1..).unwrap_or_default()]), 1)
        }
        Op::OuterProduct => (vector([first.shape(), sheet.type_of("rhs")?.shape()]), 1),
        Op::Deinterleave => (sheet.results.first()?.clone(), 2),
        _ => (first.element().clone(), first.count()?),
    };
    Some(if count > MAX_RESULTS {
        Err(Stop::Inexpressible)
    } else {
        Ok(SmallVec::from_elem(ty, count as usize))
    })
}

/// Gives `inner` the operands of the `vector.mask` around it.
fn put_under_mask<'t>(inner: &mut Sheet<'t>, mask: Sheet<'t>, head: &Head) -> Parsed<()> {
    if inner.results != mask.results {
        let is_unsure = inner.results.iter().any(has_free_text);
        return Err(if is_unsure {
            Stop::Inexpressible
        } else {
            head.invalid("its results are not those of its op")
        });
    }
    for operand in mask.operands {
        let name =
            if Op::Mask.field("mask") == Some(operand.field) { "region_mask" } else { "passthru" };
        let field = inner.op().field(name).ok_or(Stop::Inexpressible)?;
        inner.operands.push(Operand { field, ..operand });
    }
    Ok(())
}

/// Builds the operator. Afterwards each field has the kind of attribute that the table promises.
fn operator(sheet: &mut Sheet, head: &Head) -> Parsed<Operator> {
    let op = sheet.op();
    let mut draft = Draft::<()>::new(op);
    for (position, (field, attr)) in op.fields().iter().zip(&mut sheet.attrs).enumerate() {
        let fields = sheet.operands.iter().map(|operand| operand.field);
        let count = fields
            .chain(sheet.captures.iter().map(|capture| capture.0))
            .filter(|&field| field == position)
            .count();
        let wrong_count =
            || head.invalid(format_args!("`{}` cannot have {count} operands", field.name));
        draft = draft.attr(match (field.kind, mem::take(attr)) {
            (FieldKind::One, _) if count != 1 => return Err(wrong_count()),
            (FieldKind::Maybe, _) if count > 1 => return Err(wrong_count()),
            (FieldKind::One | FieldKind::Maybe | FieldKind::Many, _) => Attr::Int(count as i64),
            (FieldKind::Mixed, Attr::Ints(entries))
                if entries.iter().filter(|&&entry| entry == DYNAMIC).count() != count =>
            {
                return Err(wrong_count());
            }
            (FieldKind::Maps, Attr::None) if op == Op::LinalgNamed => Attr::List(Arc::new([])),
            (kind, Attr::None) if kind != FieldKind::Body && !is_optional(field.name) => {
                return Err(head.invalid(format_args!("its `{}` is missing", field.name)));
            }
            (_, attr) => attr,
        });
    }
    let ty = match &sheet.results[..] {
        several if matches!(op, Op::ToElements | Op::Deinterleave | Op::StridedMetadata) => {
            Type::tuple(several.to_vec())
        }
        [] if op.effect() == Effect::Writes => Type::state(),
        [one] => one.clone(),
        results => {
            return Err(head.invalid(format_args!("it cannot have {} results", results.len())));
        }
    };
    Ok(draft.finish(ty).0)
}

fn is_optional(field: &str) -> bool {
    matches!(field, "flags" | "hints" | "attributes" | "nofold" | "unique")
}
