//! `rehearse doctor`

use crate::support::{Folder, Outcome};

pub fn doctor(variables: &[(&str, &str)]) -> Outcome {
    let folder = Folder::new();
    Outcome::of(folder.command(&["doctor"]).envs(variables.iter().copied()))
}

/// What the first row called `name` says.
#[track_caller]
pub fn offers(report: &Outcome, name: &str) -> bool {
    let text = report.stdout.to_lowercase();
    let mut rows = text.lines().filter_map(|line| {
        let rest = line.strip_prefix("  ")?.strip_prefix(name)?;
        rest.strip_prefix("  ")?.split_whitespace().next()
    });
    match rows.next() {
        Some("yes") => true,
        Some("no") => false,
        _ => panic!("no row for {name}: {report:#?}"),
    }
}

#[test]
fn the_exit_status_follows_the_layers() {
    for off in ["", "namespaces", "landlock,seccomp", "namespaces,seccomp"] {
        let report = doctor(&[("REHEARSE_DISABLE", off)]);
        for layer in off.split_terminator(',') {
            assert!(!offers(&report, layer), "{report:#?}");
        }
        let has = |layer| offers(&report, layer);
        let confined = has("namespaces") || (has("landlock") && has("seccomp"));
        assert_eq!(report.code, if confined { 0 } else { 3 }, "{report:#?}");
        assert_eq!(report.stdout.contains("--no-sandbox"), !confined);
        let fits = |line: &str| line.chars().count() <= 80;
        assert!(report.stdout.lines().all(fits), "{report:#?}");
    }
}

#[test]
fn a_missing_tool_gets_advice_and_is_no_failure() {
    let usual = doctor(&[]);
    assert!(offers(&usual, "python3") && offers(&usual, "cc"));
    let bare = doctor(&[("PATH", ""), ("REHEARSE_WAIT", "quiet")]);
    assert!(!offers(&bare, "python3") && !offers(&bare, "cc"));
    assert!(bare.stdout.contains("Install Python 3"), "{bare:#?}");
    assert!(bare.stdout.contains("quiet"), "{bare:#?}");
    assert_eq!(bare.code, usual.code);
}
