//! Compares two observations.
