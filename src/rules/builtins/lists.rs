//! Lists and permutations.

use super::{Builtin, builtins, truth};
use crate::rules::engine::Engine;
use crate::rules::value::Value;

/// How deeply a rule may nest lists in lists.
const MAX_NESTING: usize = 8;

pub(super) const VARIADIC: &[Builtin] = &[
    Builtin {
        name: "list",
        parameters: &["rest"],
        run: |_, items| shallow(items.iter().cloned().collect()),
    },
    Builtin {
        name: "append",
        parameters: &["rest"],
        run: |engine, lists| {
            let lists: Vec<_> = lists.iter().map(Value::list).collect::<Option<_>>()?;
            join(engine, &lists)
        },
    },
    Builtin {
        name: "zip",
        parameters: &["rest"],
        run: |engine, lists| {
            let lists: Vec<_> = lists.iter().map(Value::list).collect::<Option<_>>()?;
            let length = lists.first()?.len();
            (lists.iter().all(|list| list.len() == length) && engine.spend(length)).then_some(())?;
            shallow(
                (0..length).map(|at| lists.iter().map(|list| list[at].clone()).collect()).collect(),
            )
        },
    },
];

builtins! {
    "length" (_, list) => Some(Value::Int(list.list()?.len() as i64));
    "nth" (_, list, at) => list.list()?.get(at.index()?).cloned();
    "last" (_, list) => list.list()?.last().cloned();
    "take" (_, list, count) => Some(list.list()?.get(..count.index()?)?.iter().cloned().collect());
    "drop" (_, list, count) => Some(list.list()?.get(count.index()?..)?.iter().cloned().collect());
    "reverse" (_, list) => Some(list.list()?.iter().rev().cloned().collect());
    "flatten" (engine, lists) => join(engine, &lists.list()?.iter().map(Value::list).collect::<Option<Vec<_>>>()?);
    "range" (engine, from, to) => {
        let (from, to) = (from.int()?, to.int()?);
        engine.spend(to.checked_sub(from)?.max(0) as usize).then(|| (from..to).map(Value::Int).collect())
    };
    "repeat" (engine, item, count) => {
        let count = count.index()?;
        engine.spend(count).then(|| shallow(std::iter::repeat_n(item.clone(), count).collect()))?
    };
    "replace" (_, list, at, item) => {
        let mut items = list.list()?.to_vec();
        *items.get_mut(at.index()?)? = item.clone();
        shallow(Value::List(items.into()))
    };
    "position" (engine, list, item) => Some(Value::Int(list.list()?.iter().position(|own| engine.equal(own, item))? as i64));
    "contains" (engine, list, item) => truth(list.list()?.iter().any(|own| engine.equal(own, item)));
    "distinct" (engine, list) => {
        let mut seen: Vec<Value> = Vec::new();
        for item in list.list()? {
            engine.spend(seen.len()).then_some(())?;
            seen.extend((!seen.iter().any(|own| engine.equal(own, item))).then(|| item.clone()));
        }
        Some(Value::List(seen.into()))
    };
    "sort" (_, list) => {
        let mut numbers = list.ints()?;
        numbers.sort_unstable();
        Some(Value::of_ints(&numbers))
    };
    "permute" (_, list, picks) => picks.list()?.iter().map(|pick| list.list()?.get(pick.index()?).cloned()).collect();
    "inverse" (_, permutation) => {
        let picks = permutation.ints()?;
        (0..picks.len() as i64).map(|dim| Some(Value::Int(picks.iter().position(|&pick| pick == dim)? as i64))).collect()
    };
    "is-identity" (_, list) => truth(list.list()?.iter().zip(0..).all(|(item, at)| item.int() == Some(at)));
}

fn join(engine: &mut Engine, lists: &[&[Value]]) -> Option<Value> {
    engine
        .spend(lists.iter().map(|list| list.len()).sum())
        .then(|| lists.iter().copied().flatten().cloned().collect())
}

/// Refuses a list so deep that comparing or dropping it could exhaust the stack.
fn shallow(list: Value) -> Option<Value> {
    fn within(value: &Value, levels: usize) -> bool {
        value.list().is_none_or(|items| {
            levels > 0 && items.iter().take(4).all(|item| within(item, levels - 1))
        })
    }
    within(&list, MAX_NESTING).then_some(list)
}
