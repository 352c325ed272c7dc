//! Dissolves each `memref.alloca_scope` that frees nothing early, as it is a barrier to every rule.

use crate::ir::{BlockId, Function, Op, OperationId, OperationKind, Scope, Span};
use rustc_hash::FxHashMap;

const SCOPE: &str = "memref.alloca_scope";

/// Puts the ops of such scopes in their place. `text` is what the function was read from.
pub(crate) fn dissolve_scopes(function: &mut Function, text: &str) {
    let mut holders = function.blocks.iter().filter(|block| !block.operations.is_empty());
    if !holders.any(|block| block.parent.is_some_and(|id| is_named(function, id, SCOPE))) {
        return;
    }
    let mut definitions = FxHashMap::<&str, u32>::default();
    for value in function.values.iter().filter(|value| value.member.is_none_or(|at| at == 0)) {
        *definitions.entry(&text[value.name.range()]).or_default() += 1;
    }
    definitions.remove("");
    let mut allocates = vec![false; function.blocks.len()];
    for block in (0..function.blocks.len() as u32).rev().map(BlockId) {
        let (mut pending, mut kept) = (std::mem::take(&mut function[block].operations), Vec::new());
        while let Some(id) = pending.pop() {
            let is_last = function[block].parent.is_none()
                && matches!(kept[..], [last] if is_named(function, last, "func.return"));
            // Out of their region, its names would be visible where others may reuse them.
            let keeps_its_names = |inner: BlockId| {
                let results =
                    function[inner].operations.iter().flat_map(|&id| &function[id].results);
                let mut counts =
                    results.map(|&result| definitions.get(&text[function[result].name.range()]));
                counts.all(|count| count.is_none_or(|&count| count == 1))
            };
            let scope = braces(function, id, text).filter(|&(inner, _)| {
                (is_last || !allocates[inner.index()]) && keeps_its_names(inner)
            });
            let Some((inner, braces)) = scope else {
                allocates[block.index()] |= may_allocate(function, id, &allocates);
                kept.push(id);
                continue;
            };
            function[id].span = None;
            function.erased.extend(braces);
            for id in std::mem::take(&mut function[inner].operations) {
                function[id]
                    .results
                    .clone()
                    .iter()
                    .for_each(|&value| function[value].block = block);
                pending
                    .extend((!is_named(function, id, "memref.alloca_scope.return")).then_some(id));
            }
        }
        kept.reverse();
        function[block].operations = kept;
    }
}

fn is_named(function: &Function, id: OperationId, name: &str) -> bool {
    function[id].opaque().is_some_and(|opaque| &*opaque.name == name)
}

/// For a scope that is written `memref.alloca_scope { … }`: its block, and the text around that.
fn braces(function: &Function, id: OperationId, text: &str) -> Option<(BlockId, [Span; 2])> {
    let operation = &function[id];
    let [inner] = operation.opaque()?.regions.first()?[..] else { return None };
    let span = operation.span.filter(|_| is_named(function, id, SCOPE))?;
    let rest = text[span.range()].strip_prefix(SCOPE)?.trim_start().strip_prefix('{')?;
    let has_location = operation.location.start < operation.location.end;
    let end = if has_location { operation.location.start } else { span.end };
    let body = text[..end as usize].trim_end().strip_suffix('}')?;
    // Any other brace there would close a dictionary of attributes.
    let last = function[inner].operations.iter().rev().find_map(|&id| function[id].span)?;
    let is_plain = !body.get(last.end as usize..)?.contains('}')
        && function[inner].scope != Scope::Frozen
        && function[inner].label.range().is_empty();
    let opening = Span { end: span.end - rest.len() as u32, ..span };
    is_plain.then_some((inner, [opening, Span { start: body.len() as u32, ..span }]))
}

/// Whether an op may leave something on the stack. MLIR defines its loops to free what they allocate.
fn may_allocate(function: &Function, id: OperationId, allocates: &[bool]) -> bool {
    match &function[id].kind {
        OperationKind::Modelled(operator) => operator.op() == Op::Alloca,
        OperationKind::Opaque(opaque) => {
            let leaks =
                |inner: BlockId| function[inner].scope != Scope::Loop && allocates[inner.index()];
            !opaque.pure || function[id].blocks().any(leaks)
        }
    }
}
