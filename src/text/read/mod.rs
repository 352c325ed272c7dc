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
use crate::ir::{Function, Version};
use crate::{Diagnostic, Error};
use outline::{Outline, Site};
use rayon::prelude::*;
use reader::Reader;
use std::ops::Range;

/// The most functions that get a warning each.
const MAX_WARNINGS: usize = 100;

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
    if text.len() > MAX_FILE_BYTES {
        return Err(Stop::invalid(0..0, "the file must be smaller than 4 GiB").into_error(""));
    }
    let mut cuts = vec![if text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 }];
    if options.split {
        cuts.extend(memchr::memmem::find_iter(text.as_bytes(), "// -----"));
    }
    cuts.push(text.len());
    let piece = |cut: &[usize]| read_piece(text, cut[0]..cut[1], options.version);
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
    Ok(Document { functions, warnings })
}

/// What some functions came to.
#[derive(Default)]
struct Found {
    functions: Vec<Function>,
    doubts: Vec<(usize, String)>,
    signs: Signs,
    /// Whether an op was left opaque only because the file might be for MLIR 15.
    needs_version: bool,
}

impl Found {
    fn join(parts: impl IntoIterator<Item = Parsed<Found>>) -> Parsed<Found> {
        let mut parts = parts.into_iter();
        let mut all = parts.next().transpose()?.unwrap_or_default();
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

fn read_piece(text: &str, piece: Range<usize>, version: Option<Version>) -> Parsed<Found> {
    let text = &text[..piece.end];
    let mut outline = Outline::new(Cursor::new(text, piece.start));
    // A mistake inside a function says more than the unbalanced brackets that it leads to.
    let outcome = outline.read();
    let sites = outline.sites();
    let read_all = |is_after_15| {
        let read = |sites| read_functions(text, sites, &outline.aliases, is_after_15);
        if piece.len() < PARALLEL_BYTES || sites.len() < 2 || rayon::current_num_threads() == 1 {
            return read(&sites);
        }
        let share = sites.len().div_ceil(2 * rayon::current_num_threads());
        Found::join(sites.par_chunks(share).map(read).collect::<Vec<_>>())
    };
    let mut found = read_all(version > Some(Version::V15))?;
    outcome?;
    let mut signs = found.signs;
    signs.merge(outline.cursor.signs);
    if found.needs_version && version.is_none() && signs.exclude(Version::V15) {
        found = read_all(true)?;
    }
    let version = version.unwrap_or_else(|| signs.likeliest());
    found.functions.iter_mut().for_each(|function| function.version = version);
    Ok(found)
}

fn read_functions(
    text: &str,
    sites: &[Site],
    aliases: &Aliases,
    is_after_15: bool,
) -> Parsed<Found> {
    let mut reader = Reader::new(text, aliases, is_after_15);
    let mut found = Found { functions: Vec::with_capacity(sites.len()), ..Found::default() };
    for site in sites {
        match reader.function(site) {
            Ok(function) => found.functions.push(function),
            Err(Stop::Uncertain(at, why)) => {
                found.doubts.push((at, format!("@{} is left as it is: {why}", site.name)));
            }
            Err(stop) => return Err(stop),
        }
    }
    Ok(Found { signs: reader.parser.signs, needs_version: reader.needs_version, ..found })
}
