//! Finds who handed in which files.
