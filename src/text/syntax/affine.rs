//! Reads affine maps.
//!
//! Invariant: no expression is taller than the nesting limit, so others may recurse on it.

use super::{Parsed, Parser, Stop};
use crate::ir::{AffineExpr, AffineMap, AffineOp};
use crate::text::MAX_NESTING;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// What each name in a map stands for.
type Variables<'t> = FxHashMap<&'t str, AffineExpr>;

/// An expression and its height.
type Tree = (AffineExpr, usize);

impl<'t> Parser<'t> {
    /// `affine_map<…>`, or an alias of one.
    pub fn map(&mut self) -> Parsed<Arc<AffineMap>> {
        self.unaliased(|parser| {
            parser.expect("affine_map")?;
            let mut after = parser.cursor;
            parser.expect("<")?;
            let start = after.at;
            after.skip_angles()?;
            let text = &after.text[start..after.end];
            if let Some(map) = parser.maps.get(text) {
                parser.cursor = after;
                return Ok(map.clone());
            }
            let map = Arc::new(parser.bare_map()?);
            parser.expect(">")?;
            parser.maps.insert(text, map.clone());
            Ok(map)
        })
    }

    /// `(dims)[symbols] -> (results)`.
    pub fn bare_map(&mut self) -> Parsed<AffineMap> {
        let mut variables = Variables::default();
        self.expect("(")?;
        let dims = self.declare(")", AffineExpr::Dim, &mut variables)?;
        let symbols = match self.eat("[") {
            true => self.declare("]", AffineExpr::Symbol, &mut variables)?,
            false => 0,
        };
        self.expect("->")?;
        self.expect("(")?;
        let mut results = Vec::new();
        self.items(")", |parser| parser.sum(&variables).map(|tree| results.push(tree.0)))?;
        Ok(AffineMap { dims, symbols, results })
    }

    fn declare(
        &mut self,
        close: &'static str,
        variable: fn(usize) -> AffineExpr,
        variables: &mut Variables<'t>,
    ) -> Parsed<usize> {
        let before = variables.len();
        self.items(close, |parser| {
            let (start, name) = (parser.at, parser.word());
            let earlier = variables.insert(name, variable(variables.len() - before));
            match name.is_empty() || earlier.is_some() {
                true => Err(Stop::Expected(start, "a new name")),
                false => Ok(()),
            }
        })?;
        Ok(variables.len() - before)
    }

    fn sum(&mut self, variables: &Variables) -> Parsed<Tree> {
        let mut left = self.product(variables)?;
        while let sign @ (b'+' | b'-') = self.peek() {
            self.bump();
            let right = self.product(variables)?;
            left = join(AffineOp::Add, left, if sign == b'-' { negate(right)? } else { right })?;
        }
        Ok(left)
    }

    fn product(&mut self, variables: &Variables) -> Parsed<Tree> {
        const OPERATORS: [(&str, AffineOp); 4] = [
            ("*", AffineOp::Mul),
            ("mod", AffineOp::Mod),
            ("floordiv", AffineOp::FloorDiv),
            ("ceildiv", AffineOp::CeilDiv),
        ];
        let mut left = self.factor(variables)?;
        while let Some(&(_, op)) = OPERATORS.iter().find(|(token, _)| self.eat(token)) {
            left = join(op, left, self.factor(variables)?)?;
        }
        Ok(left)
    }

    fn factor(&mut self, variables: &Variables) -> Parsed<Tree> {
        let start = self.at;
        if self.eat("(") {
            let inner = self.nested(|parser| parser.sum(variables))?;
            self.expect(")").map(|()| inner)
        } else if self.eat("-") {
            negate(self.nested(|parser| parser.factor(variables))?)
        } else if self.peek().is_ascii_digit() {
            Ok((AffineExpr::Constant(self.integer()?), 0))
        } else {
            let variable = variables.get(self.word()).map(|variable| (variable.clone(), 0));
            variable.ok_or(Stop::Expected(start, "a dim, a symbol or an integer"))
        }
    }
}

fn negate(tree: Tree) -> Parsed<Tree> {
    match tree.0 {
        AffineExpr::Constant(value) => Ok((AffineExpr::Constant(value.wrapping_neg()), 0)),
        _ => join(AffineOp::Mul, tree, (AffineExpr::Constant(-1), 0)),
    }
}

fn join(op: AffineOp, left: Tree, right: Tree) -> Parsed<Tree> {
    let height = left.1.max(right.1) + 1;
    if height > MAX_NESTING {
        return Err(Stop::Inexpressible);
    }
    Ok((AffineExpr::binary(op, left.0, right.0), height))
}
