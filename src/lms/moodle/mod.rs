//! Moodle.

pub mod names;
