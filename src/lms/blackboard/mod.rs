//! Blackboard.

pub mod names;
