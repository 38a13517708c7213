//! Moodle.

pub mod gradebook;
pub mod names;
