//! Turns verdicts into scores and groups of like failures.
