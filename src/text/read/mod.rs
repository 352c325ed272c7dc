//! Reads a file into functions.
//!
//! A quick first pass finds the aliases and the functions. Each function is then read on its own,
//! so a large file is read in parallel.
//!
//! Invariant: the result does not depend on how the functions are shared out among threads.

mod attributes;
mod blocks;
mod body;
mod complete;
mod dialects;
mod flow;
mod forms;
mod llvm;
mod names;
mod opaque;
mod outline;
mod reader;
mod sheet;
mod tail;
mod templates;

use super::syntax::{Aliases, Cursor, Parsed, Stop};
use super::versions::Signs;
use super::{MAX_FILE_BYTES, PARALLEL_BYTES};
use crate::ir::{Function, Span, Version};
use crate::{Diagnostic, Error};
use outline::{Outline, Site};
use rayon::prelude::*;
use reader::Reader;
use std::ops::Range;

/// The most functions that get a warning each.
const MAX_WARNINGS: usize = 100;
/// How many functions are read before they are visited. The first so many suggest the version.
const BATCH: usize = 64;

/// How to read a file.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The file's MLIR version. If absent, it is inferred from the spellings.
    pub version: Option<Version>,
    /// Whether `// -----` cuts the file into pieces, each with its own aliases and version.
    pub split: bool,
}

/// What was found in a file.
#[derive(Clone, Debug, Default)]
pub struct Document {
    /// The functions that have a body, in text order.
    pub functions: Vec<Function>,
    /// About functions that were left out, as their structure is uncertain.
    pub warnings: Vec<Diagnostic>,
}

/// Reads the functions of an MLIR file, in custom or generic form.
///
/// # Errors
/// At the first syntax error, undefined value or ill-typed modelled op, and past a limit.
pub fn read(text: &str, options: &ReadOptions) -> Result<Document, Error> {
    let (functions, warnings) = read_each(text, options, |_, _| |function| function)?;
    Ok(Document { functions, warnings })
}

/// What a visitor makes of each function, in text order, and the warnings. A function is visited
/// soon after it is read, so a file of many is never in memory whole.
///
/// `visitor` is called for each piece of the file, with the places of its functions. A function is
/// read and visited again if the version that was guessed for it turns out wrong.
pub(super) fn read_each<T: Send, V: Fn(Function) -> T + Sync>(
    text: &str,
    options: &ReadOptions,
    visitor: impl Fn(Range<usize>, &[Span]) -> V + Sync,
) -> Result<(Vec<T>, Vec<Diagnostic>), Error> {
    if text.len() > MAX_FILE_BYTES {
        return Err(Stop::invalid(0..0, "the file must be smaller than 4 GiB").into_error(""));
    }
    let mut cuts = vec![if text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 }];
    if options.split {
        cuts.extend(memchr::memmem::find_iter(text.as_bytes(), "// -----"));
    }
    cuts.push(text.len());
    let piece = |cut: &[usize]| read_piece(text, cut[0]..cut[1], options.version, &visitor);
    let found = match cuts.len() > 2 && text.len() >= PARALLEL_BYTES {
        true => Found::join(cuts.par_windows(2).map(piece).collect::<Vec<_>>()),
        false => Found::join(cuts.windows(2).map(piece)),
    };
    let Found { functions, doubts, .. } = found.map_err(|stop| stop.into_error(text))?;
    let mut warnings: Vec<_> = (doubts.iter().take(MAX_WARNINGS))
        .map(|(at, message)| Diagnostic::warning(text, *at..*at, message))
        .collect();
    if let Some(&(at, _)) = doubts.get(MAX_WARNINGS) {
        let message =
            format!("{} more functions are left as they are", doubts.len() - MAX_WARNINGS);
        warnings.push(Diagnostic::warning(text, at..at, message));
    }
    Ok((functions, warnings))
}

/// What some functions came to.
struct Found<T> {
    functions: Vec<T>,
    doubts: Vec<(usize, String)>,
    signs: Signs,
    /// Whether an op was left opaque only because the file might be for MLIR 15.
    needs_version: bool,
}

impl<T> Found<T> {
    fn new(functions: Vec<T>) -> Self {
        Found { functions, doubts: Vec::new(), signs: Signs::default(), needs_version: false }
    }

    fn join(parts: impl IntoIterator<Item = Parsed<Self>>) -> Parsed<Self> {
        let mut all = Found::new(Vec::new());
        for part in parts {
            let part = part?;
            all.functions.extend(part.functions);
            all.doubts.extend(part.doubts);
            all.signs.merge(part.signs);
            all.needs_version |= part.needs_version;
        }
        Ok(all)
    }
}

/// What is believed of a piece's version.
#[derive(Clone, Copy, PartialEq)]
struct Belief {
    version: Version,
    is_after_15: bool,
}

impl Belief {
    fn new(stated: Option<Version>, signs: Signs) -> Belief {
        Belief {
            version: stated.unwrap_or_else(|| signs.likeliest()),
            is_after_15: stated.map_or(signs.exclude(Version::V15), |it| it > Version::V15),
        }
    }
}

fn read_piece<T: Send, V: Fn(Function) -> T + Sync>(
    text: &str,
    piece: Range<usize>,
    stated: Option<Version>,
    visitor: impl Fn(Range<usize>, &[Span]) -> V,
) -> Parsed<Found<T>> {
    let text = &text[..piece.end];
    let mut outline = Outline::new(Cursor::new(text, piece.start));
    let outcome = outline.read();
    let sites = outline.sites();
    let source =
        Source { text, aliases: &outline.aliases, parallel: piece.len() >= PARALLEL_BYTES };
    let plain = Belief::new(stated, Signs::default());
    if let Err(stop) = outcome {
        // A mistake inside a function says more than the unbalanced brackets that it leads to.
        return Err(source.read(&sites, plain, drop).err().unwrap_or(stop));
    }
    let visit = visitor(piece, &sites.iter().map(|site| site.span).collect::<Vec<_>>());

    let (first_sites, other_sites) = sites.split_at(sites.len().min(BATCH));
    let mut first = source.read(first_sites, plain, |function| function)?;
    let mut signs = first.signs;
    signs.merge(outline.cursor.signs);
    let guess = Belief::new(stated, signs);
    let mut others = source.read(other_sites, guess, &visit)?;
    signs.merge(others.signs);
    let belief = Belief::new(stated, signs);
    if belief != guess {
        others = source.read(other_sites, belief, &visit)?;
    }
    if first.needs_version && belief.is_after_15 != plain.is_after_15 {
        first = source.read(first_sites, belief, |function| function)?;
    }
    let visit = |function| visit(Function { version: belief.version, ..function });
    let visited = match source.parallel && first.functions.len() > 1 {
        true => first.functions.into_par_iter().map(visit).collect(),
        false => first.functions.into_iter().map(visit).collect(),
    };
    Found::join([Ok(Found { doubts: first.doubts, ..Found::new(visited) }), Ok(others)])
}

/// A piece of a file whose outline is known.
struct Source<'t> {
    text: &'t str,
    aliases: &'t Aliases<'t>,
    parallel: bool,
}

impl Source<'_> {
    fn read<T: Send>(
        &self,
        sites: &[Site],
        belief: Belief,
        visit: impl Fn(Function) -> T + Sync,
    ) -> Parsed<Found<T>> {
        let read = |sites| self.read_batch(sites, belief, &visit);
        if !self.parallel || sites.len() < 2 {
            return Found::join(sites.chunks(BATCH).map(read));
        }
        let share = sites.len().div_ceil(2 * rayon::current_num_threads()).min(BATCH);
        Found::join(sites.par_chunks(share).map(read).collect::<Vec<_>>())
    }

    fn read_batch<T>(
        &self,
        sites: &[Site],
        belief: Belief,
        visit: impl Fn(Function) -> T,
    ) -> Parsed<Found<T>> {
        let mut reader = Reader::new(self.text, self.aliases, belief.is_after_15);
        let (mut functions, mut doubts) = (Vec::with_capacity(sites.len()), Vec::new());
        for site in sites {
            match reader.function(site) {
                Ok(function) => functions.push(Function { version: belief.version, ..function }),
                Err(Stop::Uncertain(at, why)) => {
                    doubts.push((at, format!("@{} is left as it is: {why}", site.name)));
                }
                Err(stop) => return Err(stop),
            }
        }
        let functions = functions.into_iter().map(visit).collect();
        let (signs, needs_version) = (reader.parser.signs, reader.needs_version);
        Ok(Found { functions, doubts, signs, needs_version })
    }
}
