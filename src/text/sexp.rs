//! The S-expression form of terms.
