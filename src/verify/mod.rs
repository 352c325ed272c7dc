//! The reference interpreter and the equivalence check.
