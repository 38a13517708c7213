//! The first mistakes of a student and of an instructor.

use crate::check::{RIGHT, greeter};
use crate::support::Folder;

#[test]
fn a_misplaced_or_misnamed_program_is_pointed_out() {
    for (path, help) in [
        ("cs/lab1/ps3_hangman.py", "check cs/lab1/ps3_hangman.py"),
        ("ps3_hangman.py.txt", "Rename `ps3_hangman.py.txt` to"),
        ("ps3_hangman (1).py", "to `ps3_hangman.py`"),
        ("game.py", "rehearse check game.py -a ASSIGNMENT"),
    ] {
        let outcome = Folder::new().write(path, "").run(&["check"]);
        assert_eq!(outcome.code, 2);
        assert!(outcome.stderr.contains(help), "{outcome:#?}");
    }
}

#[test]
fn one_students_folder_is_one_submission() {
    let folder = greeter();
    folder
        .write("ben/main.py", "import helper\n")
        .write("ben/helper.py", RIGHT)
        .write("ben/notes.txt", "");
    let outcome = folder.run(&["grade", "ben", "-a", "lab"]);
    assert!(outcome.stdout.contains("1 submission\n"), "{outcome:#?}");
    assert_eq!(folder.submission("reports/lab", "ben")["score"], 3.5);
}

#[test]
fn a_starter_file_among_a_class_hides_nobody() {
    let folder = greeter();
    for path in ["class/main.py", "class/ada.py", "class/ben/main.py"] {
        folder.write(path, RIGHT);
    }
    let outcome = folder.run(&["grade", "class", "-a", "lab", "--dry-run"]);
    for fact in ["3 to grade", "read as a class"] {
        assert!(outcome.stdout.contains(fact), "{outcome:#?}");
    }
}

#[test]
fn a_review_shows_the_doubtful_line_and_how_to_settle_it() {
    let folder = Folder::new();
    let facts = "facts: [{name: parity, says: [{value: even, find: even}], unsure: '[a-z]'}]\n";
    let cases = [("two", "points: 2\ninputs: [2]\n")];
    folder
        .lab("input('? ')\nprint('It is even')", facts, &cases)
        .write("class/ada/main.py", "input('? ')\nprint('Es par')")
        .write("class/ben/main.docx", "");
    let shown = folder.run(&["grade", "class", "-a", "lab"]).stdout;
    for fact in ["`Es par`", "two (2)", "fill this in"] {
        assert!(shown.contains(fact), "{fact}: {shown}");
    }
    let lines = shown.lines().filter(|line| line.contains("students:"));
    let answers: Vec<_> = (lines.map(|line| line.trim().replace(": }", ": 1.5}"))).collect();
    folder.write("answers.yaml", answers.join("\n"));
    folder.run(&["grade", "class", "-a", "lab", "--policy", "answers.yaml"]);
    for id in ["ada", "ben"] {
        assert_eq!(folder.submission("reports/lab", id)["score"], 1.5, "{id}");
    }
}
