//! An operator with its operand types, and the checks that all ops share.
//!
//! Invariant: a [`Site`] has one attribute of the right kind for each field and as many operands
//! as they call for, each of a valid type. So type rules may index both without looking first.

use super::Checked;
use crate::ir::{Attr, DYNAMIC, Field, FieldKind, Kind, MemLayout, Op, Operator, Scalar, Type};

/// One use of an operator.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub operator: &'a Operator,
    pub operands: &'a [&'a Type],
}

impl<'a> Site<'a> {
    pub fn new(operator: &'a Operator, operands: &'a [&'a Type]) -> Checked<Self> {
        let (fields, attrs) = (operator.op().fields(), operator.attrs());
        ensure!(fields.len() == attrs.len(), "takes {} fields, not {}", fields.len(), attrs.len());
        let mut rest = operands;
        for (field, attr) in fields.iter().zip(attrs) {
            let name = field.name;
            let count = arity(field.kind, attr).ok_or_else(|| format!("`{name}` is malformed"))?;
            ensure!(count <= rest.len(), "`{name}` lacks an operand");
            let group;
            (group, rest) = rest.split_at(count);
            for ty in group {
                check_operand(operator.op(), field, ty)?;
            }
        }
        ensure!(rest.is_empty(), "has {} operands too many", rest.len());
        Ok(Site { operator, operands })
    }

    pub fn op(self) -> Op {
        self.operator.op()
    }

    pub fn ty(self) -> &'a Type {
        self.operator.ty()
    }

    pub fn attr(self, name: &str) -> &'a Attr {
        self.operator.attr(name)
    }

    pub fn ints(self, name: &str) -> &'a [i64] {
        self.operator.ints(name)
    }

    pub fn group(self, name: &str) -> &'a [&'a Type] {
        self.operator.group(name, self.operands)
    }

    pub fn maybe(self, name: &str) -> Option<&'a Type> {
        self.group(name).first().copied()
    }

    /// The operand of a field that always has one.
    pub fn one(self, name: &str) -> &'a Type {
        self.group(name)[0]
    }

    /// Requires the result to have this type.
    pub fn gives(self, expected: &Type) -> Checked {
        same("the result", self.ty(), expected)
    }

    /// Requires one entry in the list called `name` for each of `rank` dims.
    pub fn per_dim(self, name: &str, rank: usize) -> Checked<&'a [i64]> {
        let list = self.ints(name);
        ensure!(list.len() == rank, "`{name}` needs {rank} entries, but has {}", list.len());
        Ok(list)
    }

    /// Requires one operand in `indices` for each dim of `base`.
    pub fn indexes(self, base: &Type) -> Checked {
        let count = self.group("indices").len();
        ensure!(count == base.rank(), "{base} needs {} indices, not {count}", base.rank());
        Ok(())
    }

    /// Requires one operand in `sizes` for each `?` of the result.
    pub fn sizes_result(self) -> Checked {
        let (ty, count) = (self.ty(), self.group("sizes").len());
        let needed = super::shape::count_dynamic(ty.shape());
        ensure!(count == needed, "{ty} needs {needed} size operands, not {count}");
        Ok(())
    }

    /// Requires `body` to take `arguments` and then the captures, and to yield one `yielded`.
    pub fn check_body(self, mut arguments: Vec<&'a Type>, yielded: &Type) -> Checked {
        let body = self.attr("body").body().ok_or("needs a region")?;
        arguments.extend(self.group("captures"));
        let mut outputs = 0;
        for node in body.nodes() {
            if node.op() == Op::Input {
                let number = node.operator.attrs().first().and_then(Attr::int);
                let argument = number.and_then(|n| arguments.get(usize::try_from(n).ok()?));
                let argument = argument.ok_or("the region has too many arguments")?;
                same("an argument of the region", node.ty(), argument)?;
            } else if node.op() == Op::Output {
                same("the yielded value", node.ty(), yielded)?;
                outputs += 1;
            }
        }
        ensure!(outputs == 1, "the region must yield one value, not {outputs}");
        Ok(())
    }
}

/// How many operands a field has, if its attribute is of the right kind.
fn arity(kind: FieldKind, attr: &Attr) -> Option<usize> {
    match (kind, attr) {
        (FieldKind::One, &Attr::Int(count @ 1))
        | (FieldKind::Maybe, &Attr::Int(count @ 0..=1))
        | (FieldKind::Many, &Attr::Int(count)) => usize::try_from(count).ok(),
        (FieldKind::Mixed, Attr::Ints(entries)) => Some(super::shape::count_dynamic(entries)),
        (FieldKind::Int, Attr::Int(_) | Attr::None)
        | (FieldKind::Ints, Attr::Ints(_))
        | (FieldKind::Text, Attr::Text(_) | Attr::None)
        | (FieldKind::Map, Attr::Map(_))
        | (FieldKind::Body, Attr::Body(_) | Attr::None) => Some(0),
        (FieldKind::Maps, Attr::List(items)) => {
            items.iter().all(|item| matches!(item, Attr::Map(_))).then_some(0)
        }
        (FieldKind::Groups, Attr::List(items)) => {
            items.iter().all(|item| matches!(item, Attr::Ints(_))).then_some(0)
        }
        _ => None,
    }
}

/// Checks what the field alone says about an operand.
fn check_operand(op: Op, field: &Field, ty: &Type) -> Checked {
    let name = field.name;
    match (field.kind, name) {
        (FieldKind::Mixed, "position") => {
            ensure!(!ty.is_shaped() && is_int_like(ty), "a position cannot have the type {ty}");
        }
        (FieldKind::Mixed, _)
        | (FieldKind::Many, "indices" | "sizes" | "symbols" | "bounds" | "operands")
        | (FieldKind::One, "index" | "shift") => {
            ensure!(is_index(ty), "`{name}` must have the type index, not {ty}");
        }
        (_, "state") => {
            ensure!(ty.kind() == Kind::State, "`state` must be a memory state, not {ty}");
        }
        _ => {
            let allowed = is_value(ty) || op.family() == crate::ir::Family::Structure;
            ensure!(allowed, "`{name}` must be a single value, not {ty}");
        }
    }
    check_type(ty)
}

/// Checks that MLIR has such a type.
pub(super) fn check_type(ty: &Type) -> Checked {
    if !ty.is_shaped() {
        ensure!(
            matches!(ty.kind(), Kind::Scalar(_) | Kind::Other | Kind::State | Kind::Tuple),
            "a shaped type needs an element"
        );
        return Ok(());
    }
    let (shape, element) = (ty.shape(), ty.element());
    let fits = match element.kind() {
        Kind::Scalar(_) | Kind::Other => true,
        Kind::Vector => !ty.is_vector() && check_type(element).is_ok(),
        Kind::MemRef | Kind::UnrankedMemRef => ty.is_memref(),
        _ => false,
    };
    ensure!(fits, "{element} cannot be the element of such a type");
    match ty.kind() {
        Kind::Vector => {
            let sized = shape.iter().all(|&dim| dim != 0 && dim != DYNAMIC);
            ensure!(sized, "the dims of a vector must be positive constants, unlike those of {ty}");
            ensure!(ty.annotation().is_none(), "a vector cannot have an encoding");
        }
        Kind::Tensor | Kind::MemRef => {
            ensure!(!ty.is_scalable(), "only a vector can have scalable dims, not {ty}");
        }
        _ => {
            ensure!(ty.is_unranked() && shape.is_empty(), "this kind of type cannot have dims");
        }
    }
    let dims = match ty.layout() {
        MemLayout::Identity => return Ok(()),
        MemLayout::Strided { strides, .. } => strides.len(),
        MemLayout::Map(map) => map.dims,
        MemLayout::Other(_) => shape.len(),
    };
    ensure!(ty.kind() == Kind::MemRef, "only a ranked memref can have a layout, not {ty}");
    ensure!(dims == shape.len(), "the layout has {dims} dims, but the memref {}", shape.len());
    Ok(())
}

pub(super) fn same(what: &str, actual: &Type, expected: &Type) -> Checked {
    ensure!(actual == expected, "{what} must have the type {expected}, not {actual}");
    Ok(())
}

pub(super) fn same_element(a: &Type, b: &Type) -> Checked {
    ensure!(a.element() == b.element(), "{a} and {b} must have the same element type");
    Ok(())
}

/// Requires a vector, a ranked tensor or a ranked memref.
pub(super) fn expect<'a>(kind: Kind, what: &str, ty: &'a Type) -> Checked<&'a Type> {
    let noun = match kind {
        Kind::Vector => "a vector",
        Kind::Tensor => "a ranked tensor",
        _ => "a ranked memref",
    };
    ensure!(ty.kind() == kind, "{what} must be {noun}, not {ty}");
    Ok(ty)
}

/// Requires a vector of `i1` with these dims.
pub(super) fn expect_mask(mask: &Type, shape: &[i64]) -> Checked {
    if mask.is_vector() && is_bool_like(mask) && mask.shape() == shape {
        return Ok(());
    }
    same("the mask", mask, &Type::vector(shape, &boolean()))
}

pub(super) fn boolean() -> Type {
    Type::scalar(Scalar::Int(1))
}

/// Whether an SSA value can have this type.
pub(super) fn is_value(ty: &Type) -> bool {
    !matches!(ty.kind(), Kind::State | Kind::Tuple)
}

pub(super) fn is_index(ty: &Type) -> bool {
    ty.kind() == Kind::Scalar(Scalar::Index)
}

pub(super) fn is_bool_like(ty: &Type) -> bool {
    ty.element_scalar() == Some(Scalar::Int(1))
}

/// Whether the element is a signless integer or `index`.
pub(super) fn is_int_like(ty: &Type) -> bool {
    ty.element_scalar().is_some_and(|scalar| !scalar.is_float())
}

/// Whether the element is `index` or an integer, with a sign or without.
pub(super) fn is_any_int_like(ty: &Type) -> bool {
    is_int_like(ty) || width_after(ty, &["si", "ui"]).is_some()
}

/// Whether the element is a float, counting those known only by their text.
pub(super) fn is_float_like(ty: &Type) -> bool {
    ty.element_scalar().is_some_and(Scalar::is_float) || width_after(ty, &["f", "tf"]).is_some()
}

/// The width of an integer or float element, counting those known only by their text.
pub(super) fn width(ty: &Type) -> Option<u32> {
    ty.element_bits().or_else(|| width_after(ty, &["f", "tf", "si", "ui"]))
}

/// The number that follows one of `prefixes` in an element such as `ui8` or `f8E5M2`.
fn width_after(ty: &Type, prefixes: &[&str]) -> Option<u32> {
    let text = ty.element().annotation().filter(|_| ty.element().kind() == Kind::Other)?;
    let rest = prefixes.iter().find_map(|prefix| text.strip_prefix(prefix))?;
    rest.split('E').next()?.parse().ok()
}
