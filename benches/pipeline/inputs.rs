//! The seeded inputs. Each is valid in MLIR 22 and has about the number of ops that is asked for.

use shapesat::explore::generate::{Family, generate};
use shapesat::ir::{Term, Version};
use shapesat::text::print_term;

/// The least number of ops in a small function.
pub const SMALL: usize = 10;

/// A count as it stands in the name of a case.
pub fn label(count: usize) -> String {
    match count {
        1_000_000.. => format!("{}M", count / 1_000_000),
        1_000.. => format!("{}k", count / 1_000),
        _ => count.to_string(),
    }
}

/// Small terms, all of different seeds, that take the families in turn.
pub fn small_terms(families: &[Family], ops: usize) -> impl Iterator<Item = Term> {
    let seeds = 0..(ops / SMALL) as u64;
    seeds.zip(families.iter().cycle()).map(|(seed, &family)| generate(family, seed, SMALL))
}

pub fn print(number: usize, term: &Term) -> String {
    print_term(term, &format!("f{number}"), Version::V22)
}

/// The text of each of the small terms.
pub fn small_functions(families: &[Family], ops: usize) -> impl Iterator<Item = String> {
    small_terms(families, ops).enumerate().map(|(number, term)| print(number, &term))
}

pub fn long_function(family: Family, ops: usize) -> String {
    print(0, &generate(family, 0, ops))
}

/// A function in which one op in twenty is modelled.
pub fn unknown_ops(ops: usize) -> String {
    const TYPE: &str = "vector<4x4xf32>";
    let line = |k: usize| match k % 20 {
        0 => format!("  %v{} = vector.transpose %v{k}, [1, 0] : {TYPE} to {TYPE}\n", k + 1),
        _ => format!("  %v{} = \"other.op\"(%v{k}) {{k = {k}}} : ({TYPE}) -> {TYPE}\n", k + 1),
    };
    let body: String = (0..ops).map(line).collect();
    format!("func.func @f(%v0: {TYPE}) -> {TYPE} {{\n{body}  return %v{ops} : {TYPE}\n}}\n")
}

/// Two reshaped constants of so many elements, one as a list and one in hexadecimal.
pub fn huge_constants(elements: usize) -> String {
    let mut random = fastrand::Rng::with_seed(0);
    let list: Vec<_> = (0..elements).map(|_| random.i32(..)).collect();
    let hexadecimal: String = (0..elements).map(|_| format!("{:08X}", random.u32(..))).collect();
    let (rows, flat) = (format!("tensor<1x{elements}xi32>"), format!("tensor<{elements}xi32>"));
    let function = |name, value| {
        format!(
            "func.func @{name}() -> {flat} {{
              %rows = arith.constant dense<{value}> : {rows}
              %flat = tensor.collapse_shape %rows [[0, 1]] : {rows} into {flat}
              return %flat : {flat}
            }}\n"
        )
    };
    function("list", format!("[{list:?}]"))
        + &function("hexadecimal", format!("\"0x{hexadecimal}\""))
}
