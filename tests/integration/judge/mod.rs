//! `jugs-check judge`.

mod candidates;
mod diagnoses;
mod editions;
mod explanations;
mod languages;
mod limits;
mod machine;
mod ordinary_programs;
mod projects;
mod sandbox;
mod scores;
mod survey;
mod verdicts;
