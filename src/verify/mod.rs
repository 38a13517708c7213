//! Decides whether a suite can be trusted. Nothing here touches a file, a clock or a process.

mod edits;
mod soundness;
mod tokens;

pub use edits::{edits, spread};
pub use soundness::{case_problems, fact_problems, loses_marks, sample_problem};
