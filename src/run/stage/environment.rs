//! The environment variables that a program gets.

use crate::run::platform;
use crate::run::toolchain::Tool;
use std::ffi::OsString;

/// Small and fixed, so that nothing in the grader's environment leaks or changes a verdict.
pub fn environment(
    scratch: &str,
    tools: &[Tool],
    unhosted_seed: Option<u32>,
) -> Vec<(String, OsString)> {
    let base = scratch.rsplit_once('/').unwrap_or_default().0;
    let tool_folders = tools.iter().filter_map(|tool| tool.path.parent());
    let tool_folders: String = tool_folders
        .map(|folder| format!("{}:", folder.display()))
        .collect();
    let mut variables = vec![
        (
            "PATH",
            format!("{base}/bin:{tool_folders}/usr/local/bin:/usr/bin:/bin"),
        ),
        ("HOME", format!("{scratch}/home")),
        ("TMPDIR", format!("{scratch}/tmp")),
        ("LANG", platform::LOCALE.to_owned()),
        ("TERM", "xterm".to_owned()),
        ("TZ", "UTC".to_owned()),
        ("USER", "student".to_owned()),
        ("PYTHONHASHSEED", "0".to_owned()),
    ];
    if let Some(seed) = unhosted_seed {
        variables.push(("REHEARSE_SEED", seed.to_string()));
        // No host is there to turn warnings into notes.
        variables.push(("PYTHONWARNINGS", "ignore".to_owned()));
    }
    variables
        .into_iter()
        .map(|(name, value)| (name.to_owned(), value.into()))
        .collect()
}
