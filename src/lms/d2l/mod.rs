//! D2L Brightspace.

pub mod names;
