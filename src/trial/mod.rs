//! Programs against cases.
