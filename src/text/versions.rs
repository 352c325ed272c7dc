//! Infers a file's MLIR version from its spellings.
//!
//! Invariant: the verdict does not depend on the order in which the spellings were seen.

use crate::ir::Version;

/// The versions that accept some spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Versions(u8);

impl Versions {
    pub const ALL: Versions = Versions::since(Version::V15);

    pub const fn between(first: Version, last: Version) -> Versions {
        Versions((2 << last as u8) - (1 << first as u8))
    }

    pub const fn since(first: Version) -> Versions {
        Versions::between(first, Version::V24)
    }

    pub const fn until(last: Version) -> Versions {
        Versions::between(Version::V15, last)
    }

    pub fn contains(self, version: Version) -> bool {
        self.0 >> version as u8 & 1 == 1
    }

    pub fn or(self, other: Versions) -> Versions {
        Versions(self.0 | other.0)
    }
}

/// The distinct sets of versions that the spellings seen so far point to.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Signs(u16);

impl Signs {
    pub fn note(&mut self, versions: Versions) {
        self.0 |= 1 << versions.0;
    }

    pub fn merge(&mut self, other: Signs) {
        self.0 |= other.0;
    }

    /// The version that agrees with most signs.
    pub fn likeliest(self) -> Version {
        let least_preferred_first = [Version::V15, Version::V24, Version::V19, Version::V22];
        least_preferred_first.into_iter().max_by_key(|&v| self.support(v)).unwrap_or_default()
    }

    /// Whether the signs tell against `version`.
    pub fn exclude(self, version: Version) -> bool {
        self.support(version) < self.support(self.likeliest())
    }

    fn support(self, version: Version) -> usize {
        (0..16).filter(|&set| self.0 >> set & 1 == 1 && Versions(set).contains(version)).count()
    }
}

/// Whether an op, type or attribute of this name comes from IREE.
pub(super) fn is_from_iree(name: &str) -> bool {
    ["iree_", "hal.", "flow.", "stream.", "util."].iter().any(|prefix| name.starts_with(prefix))
}
