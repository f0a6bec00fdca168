//! Problems ready to import into a judge.
