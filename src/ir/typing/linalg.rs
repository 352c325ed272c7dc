//! Type rules of the linalg ops on tensors. Each gives a result of the type of its `dest`.

use super::layout::evaluate;
use super::shape::{agree, compatible, dim_set, pairwise, permute, without};
use super::site::{Site, expect, is_bool_like, is_float_like, is_index, same, same_element};
use super::{Checked, Rules};
use crate::ir::{AffineExpr, AffineMap, Attr, DYNAMIC, Ints, Kind, Op, Scalar, Type, Version};

pub(super) static RULES: Rules = Rules { check, infer, exists_in };

fn check(site: Site) -> Checked {
    if site.op() == Op::LinalgIndex {
        ensure!(site.attr("dim").int().is_some_and(|dim| dim >= 0), "needs a dim");
        return site.gives(&Type::index());
    }
    let dest = expect(Kind::Tensor, "the destination", site.one("dest"))?;
    site.gives(dest)?;
    match site.op() {
        Op::Fill => return same("the value", site.operands[0], dest.element()),
        Op::Generic => return check_generic(site, dest),
        Op::LinalgElementwise => return check_elementwise(site, dest),
        Op::LinalgNamed => return check_named(site),
        _ => {}
    }
    let source = expect(Kind::Tensor, "the source", site.operands[0])?;
    same_element(source, dest)?;
    let fits = match site.op() {
        Op::LinalgCopy => return compatible(source, dest),
        Op::LinalgTranspose => *permute(source.shape(), site.ints("permutation"))? == *dest.shape(),
        Op::LinalgBroadcast => *without(dest.shape(), site.ints("dims"))? == *source.shape(),
        _ => {
            // MLIR 19 allows more tiles than the elements need.
            let (needed, packed) = packing(site)?;
            let outer = needed.len() - site.ints("tiles").len();
            pairwise(&needed, packed, |needed, size| agree(needed, size) || needed < size)
                && pairwise(&needed[outer..], &packed[outer..], agree)
        }
    };
    ensure!(fits, "the shapes of {source} and {dest} do not match");
    if site.op() == Op::Pack { check_padding(site, source, dest) } else { Ok(()) }
}

fn infer(site: Site) -> Option<Type> {
    Some(site.maybe("dest").cloned().unwrap_or_else(Type::index))
}

fn exists_in(site: Site, version: Version) -> bool {
    if site.group("inputs").iter().any(|input| input.is_memref()) {
        return false;
    }
    match site.op() {
        Op::Generic if version == Version::V15 => {
            let (reduces, written) = (site.ints("reduces"), stated_maps(site).pop());
            let parallel = |&dim: &i64| {
                usize::try_from(dim).ok().is_none_or(|dim| reduces.get(dim) == Some(&0))
            };
            written.and_then(AffineMap::picks).is_some_and(|picks| picks.iter().all(parallel))
        }
        // The implied region can neither convert nor multiply `index`.
        Op::LinalgNamed if site.operands.iter().any(|ty| is_index(ty.element())) => false,
        Op::Pack | Op::Unpack => packing(site).is_ok_and(|(needed, packed)| {
            pairwise(&needed, packed, agree) && packed.ends_with(site.ints("tiles"))
        }),
        // MLIR crashes on a transpose of rank 0.
        Op::LinalgTranspose => site.ty().rank() > 0,
        Op::LinalgElementwise => match (name(site), site.ty().element_scalar()) {
            ("select", _) => true,
            ("div_unsigned", scalar) => matches!(scalar, Some(Scalar::Int(2..))),
            (_, scalar) => !matches!(scalar, Some(Scalar::Index | Scalar::Int(1))),
        },
        Op::LinalgNamed => {
            let name = name(site);
            let stated = !site.attr("maps").list().is_empty();
            if version >= Version::V22 {
                let takes_maps =
                    matches!(name, "matmul" | "batch_matmul" | "batch_reduce_matmul" | "contract");
                !name.contains("matmul_transpose") && (!stated || takes_maps)
            } else {
                let later = name.contains("matmul_transpose")
                    || matches!(name, "batch_reduce_matmul" | "batch_vecmat" | "batch_mmt4d");
                !(stated || version == Version::V15 && later)
            }
        }
        _ => true,
    }
}

/// The dims that the packed side needs, and those that it has.
fn packing(site: Site<'_>) -> Checked<(Ints, &[i64])> {
    let (source, dest) = (site.operands[0], site.operands[1]);
    let (plain, packed) = if site.op() == Op::Pack { (source, dest) } else { (dest, source) };
    let dims = site.ints("dims");
    let tiles = site.per_dim("tiles", dims.len())?;
    ensure!(dim_set(dims, plain.rank()).is_some(), "{dims:?} must be distinct dims of {plain}");
    let mut outer = Ints::from_slice(plain.shape());
    for (&dim, &tile) in dims.iter().zip(tiles) {
        ensure!(tile > 0 || tile == DYNAMIC, "a tile cannot have the size {tile}");
        let size = &mut outer[dim as usize];
        let known = *size >= 0 && tile > 0;
        *size = if known { (*size as u64).div_ceil(tile as u64) as i64 } else { DYNAMIC };
    }
    let mut needed = permute(&outer, site.ints("outer_permutation"))?;
    needed.extend_from_slice(tiles);
    Ok((needed, packed.shape()))
}

fn check_padding(site: Site, source: &Type, dest: &Type) -> Checked {
    if let Some(padding) = site.maybe("padding") {
        return same("the padding", padding, source.element());
    }
    for (&dim, &tile) in site.ints("dims").iter().zip(site.ints("tiles")) {
        let size = source.shape()[dim as usize];
        let outer = site.ints("outer_permutation").iter().position(|&outer| outer == dim);
        let count = outer.map_or(DYNAMIC, |outer| dest.shape()[outer]);
        let divisor = if tile == DYNAMIC { count } else { tile };
        let whole = size == DYNAMIC || divisor <= 0 || size % divisor == 0;
        ensure!(whole, "needs a padding value, as the tiles do not divide dim {dim} of {source}");
    }
    Ok(())
}

fn name(site: Site<'_>) -> &str {
    site.attr("name").text().unwrap_or_default()
}

fn check_elementwise(site: Site, dest: &Type) -> Checked {
    let (name, inputs) = (name(site), site.group("inputs"));
    let (count, floats_only) = match name {
        "abs" | "ceil" | "erf" | "exp" | "floor" | "log" | "negf" | "reciprocal" | "round"
        | "rsqrt" | "sqrt" | "square" | "tanh" => (1, true),
        "powf" => (2, true),
        "add" | "sub" | "mul" | "div" | "div_unsigned" | "max" | "min" => (2, false),
        "select" => (3, false),
        _ => return Err(format!("`{name}` is no elementwise op of linalg")),
    };
    ensure!(inputs.len() == count, "takes {count} inputs, not {}", inputs.len());
    ensure!(!floats_only || is_float_like(dest), "works on floats, not on {dest}");
    for (number, input) in inputs.iter().enumerate() {
        compatible(expect(Kind::Tensor, "each input", input)?, dest)?;
        if !(name == "select" && number == 0 && is_bool_like(input)) {
            same_element(input, dest)?;
        }
    }
    Ok(())
}

/// The inputs and the destination.
fn indexed(site: Site<'_>) -> &[&Type] {
    &site.operands[..=site.group("inputs").len()]
}

fn stated_maps(site: Site<'_>) -> Vec<&AffineMap> {
    site.attr("maps").list().iter().filter_map(Attr::map).collect()
}

fn check_generic(site: Site, dest: &Type) -> Checked {
    let (operands, reduces) = (indexed(site), site.ints("reduces"));
    ensure!(reduces.iter().all(|flag| matches!(flag, 0 | 1)), "an iterator has an unknown type");
    check_loops(operands, &stated_maps(site), reduces.len())?;
    let arguments = operands.iter().map(|&ty| if ty.is_vector() { ty } else { ty.element() });
    site.check_body(arguments.collect(), dest.element())?;
    let nodes = site.attr("body").body().map_or(&[][..], |body| body.nodes());
    for node in nodes.iter().filter(|node| node.op() == Op::LinalgIndex) {
        let dim = node.operator.attr("dim").int().unwrap_or(0);
        ensure!(dim < reduces.len() as i64, "the region asks for iterator {dim}, which is missing");
    }
    Ok(())
}

fn check_named(site: Site) -> Checked {
    ensure!(!name(site).is_empty(), "needs a name");
    let (operands, stated) = (indexed(site), stated_maps(site));
    if let Some(first) = stated.first() {
        return check_loops(operands, &stated, first.dims);
    }
    let Some(picks) = default_picks(name(site)) else { return Ok(()) };
    let loops = picks.iter().copied().flatten().max().map_or(0, |&last| last as usize + 1);
    let maps = picks.map(|picks| AffineMap::projection(loops, picks));
    check_loops(operands, &maps.each_ref(), loops)
}

/// The iterators that index the operands of the contractions that have a name.
fn default_picks(name: &str) -> Option<[&'static [i64]; 3]> {
    Some(match name {
        "dot" => [&[0], &[0], &[]],
        "matvec" => [&[0, 1], &[1], &[0]],
        "vecmat" => [&[1], &[1, 0], &[0]],
        "matmul" => [&[0, 2], &[2, 1], &[0, 1]],
        "matmul_transpose_a" => [&[2, 0], &[2, 1], &[0, 1]],
        "matmul_transpose_b" => [&[0, 2], &[1, 2], &[0, 1]],
        "batch_matvec" => [&[0, 1, 2], &[0, 2], &[0, 1]],
        "batch_vecmat" => [&[0, 2], &[0, 2, 1], &[0, 1]],
        "batch_matmul" => [&[0, 1, 3], &[0, 3, 2], &[0, 1, 2]],
        "batch_matmul_transpose_a" => [&[0, 3, 1], &[0, 3, 2], &[0, 1, 2]],
        "batch_matmul_transpose_b" => [&[0, 1, 3], &[0, 2, 3], &[0, 1, 2]],
        "batch_reduce_matmul" => [&[0, 1, 3], &[0, 3, 2], &[1, 2]],
        "mmt4d" => [&[0, 2, 3, 5], &[1, 2, 4, 5], &[0, 1, 3, 4]],
        _ => return None,
    })
}

/// Checks that the operands give each loop one size, and that the maps stay within them.
fn check_loops(operands: &[&Type], maps: &[&AffineMap], loops: usize) -> Checked {
    ensure!(maps.len() == operands.len(), "needs one indexing map for each operand");
    let mut accesses = Vec::new();
    for (map, ty) in maps.iter().zip(operands) {
        // A vector counts as one element.
        let shape = if ty.is_vector() { &[] } else { ty.shape() };
        let fits = map.dims == loops && map.symbols == 0 && map.results.len() == shape.len();
        ensure!(fits && !ty.is_unranked(), "{ty} needs a map from {loops} iterators to its dims");
        accesses.extend(map.results.iter().zip(shape.iter().copied()));
    }
    ensure!(loops <= accesses.len(), "there are more iterators than dims");
    let mut sizes = vec![None; loops];
    for &(index, size) in &accesses {
        if let AffineExpr::Dim(dim) = index {
            let known = sizes.get_mut(*dim).ok_or("a map uses a dim that it lacks")?;
            let known = known.get_or_insert(size);
            ensure!(agree(*known, size), "the operands differ in the size of d{dim}");
            *known = size.max(*known);
        }
    }
    let last = |size: Option<i64>| size.map(|size| if size > 0 { size - 1 } else { DYNAMIC });
    let last: Option<Ints> = sizes.into_iter().map(last).collect();
    let last = last.ok_or("each iterator must index some dim on its own")?;
    let all_known = !last.contains(&DYNAMIC);
    for point in [&vec![0; loops][..], &last] {
        for &(index, size) in &accesses {
            let reached = evaluate(index, point).ok_or("a map uses a dim that it lacks")?;
            let inside = !all_known || size <= 0 || (0..size).contains(&reached);
            ensure!(inside, "`{index}` leaves a dim of size {size}");
        }
    }
    Ok(())
}
