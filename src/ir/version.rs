//! The MLIR releases whose spellings are read and written.

/// A generation of MLIR syntax. Later generations compare greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Version {
    /// MLIR 15.
    V15,
    /// MLIR 19.
    V19,
    /// MLIR 22.
    #[default]
    V22,
    /// MLIR 24, as current IREE prints it.
    V24,
}

impl Version {
    /// Every generation, oldest first.
    pub const ALL: [Version; 4] = [Version::V15, Version::V19, Version::V22, Version::V24];

    /// The LLVM major version.
    pub fn number(self) -> u32 {
        match self {
            Version::V15 => 15,
            Version::V19 => 19,
            Version::V22 => 22,
            Version::V24 => 24,
        }
    }
}

impl std::str::FromStr for Version {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        (Version::ALL.into_iter())
            .find(|version| text.parse() == Ok(version.number()))
            .ok_or_else(|| "the known versions are 15, 19, 22 and 24 (current IREE)".into())
    }
}
