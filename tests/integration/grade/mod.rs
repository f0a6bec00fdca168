//! `jugs-check grade`.

mod course_systems;
mod results;
