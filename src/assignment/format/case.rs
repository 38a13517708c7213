//! The keys of a case file.

use serde::Deserialize;

/// One scripted run. It has either `inputs` or `transcript`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "keys with values")]
pub struct CaseFile {
    /// What the case tests, as students read it. Default: the file's name without its ending.
    pub name: Option<String>,
    /// What the case is worth, with at most two decimals. Default: 1.
    pub points: Option<f64>,
    /// Students see the case's name and score, and nothing more.
    #[serde(default)]
    pub hidden: bool,
    /// The case stops at the prompt after its last input.
    #[serde(default)]
    pub partial: bool,
    /// The lines to type, exactly as spelled. The expected output is the reference's.
    pub inputs: Option<Vec<String>>,
    /// The whole dialogue, with typed text between `<<` and `>>`. Write `\<<` for a printed `<<`.
    pub transcript: Option<String>,
}
