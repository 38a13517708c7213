//! The formats of learning management systems.

pub mod blackboard;
pub mod canvas;
pub mod d2l;
pub mod dates;
pub mod gradescope;
pub mod moodle;
#[cfg(test)]
mod name_tests;
pub mod names;
