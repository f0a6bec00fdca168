//! `jugs-solve`.

mod answers;
mod whole_domain;
