//! MLIR in and out, with source spans, and the S-expression form of terms.
