//! `jugs-check stress`.

mod search;
