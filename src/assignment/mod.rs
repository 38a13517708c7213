//! Turns paths and bytes into a validated assignment.
