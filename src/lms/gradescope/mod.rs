//! Gradescope.

pub mod names;
