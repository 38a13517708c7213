//! The assignment that the authoring guide builds.

use crate::support::{Folder, Outcome, repo};

fn run(command: &str) -> Outcome {
    let args: Vec<_> = command.split(' ').collect();
    Outcome::of(Folder::new().command(&args).current_dir(repo("examples")))
}

#[test]
fn it_verifies_with_no_edit_unnoticed() {
    let outcome = run("verify dice");
    assert_eq!(outcome.code, 0, "{outcome:#?}");
    assert!(!outcome.stdout.contains("warning"), "{outcome:#?}");
}

#[test]
fn a_wrong_range_is_named() {
    let outcome = run("check dice/bad/never_six.py -a dice --case highest-roll");
    assert!(outcome.stdout.contains("one of 6 values"), "{outcome:#?}");
}

#[test]
fn exploring_faults_only_the_bad_sample() {
    for (sample, code) in [("good/unrounded.py", 0), ("bad/never_six.py", 1)] {
        let outcome = run(&format!("explore dice/{sample} -a dice --games 30"));
        assert_eq!(outcome.code, code, "{outcome:#?}");
    }
}
