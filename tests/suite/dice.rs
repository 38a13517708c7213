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

#[test]
fn another_way_of_drawing_is_not_accused() {
    let reference = std::fs::read_to_string(repo("examples/dice/reference/dice.py")).unwrap();
    let program = reference.replace("random.randint(1, 6)", "int(random.random() * 6) + 1");
    assert_ne!(program, reference);
    let (folder, dice) = (Folder::new(), repo("examples/dice"));
    let explore = [
        "explore",
        "dice.py",
        "-a",
        dice.to_str().unwrap(),
        "--games",
        "30",
    ];
    let outcome = folder.write("dice.py", program).run(&explore);
    assert_eq!(outcome.code, 0, "{outcome:#?}");
}
