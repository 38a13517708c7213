//! Assignment folders and command lines, as the binary finds them on disk.

use crate::support::Folder;
use std::fs;
use std::os::unix::fs::PermissionsExt;

const ECHO: &str = "print(repr(input('? ')))\n";

#[track_caller]
fn assert_refused(folder: &Folder, assignment: &str, words: &[&str]) {
    let outcome = folder.run(&["list", assignment]);
    assert_eq!(outcome.code, 2, "{outcome:#?}");
    for word in words {
        assert!(outcome.stderr.contains(word), "{word}: {outcome:#?}");
    }
}

#[test]
fn a_misspelled_key_is_shown_with_file_line_and_suggestion() {
    let folder = Folder::new();
    folder.lab(ECHO, "", &[("one", "name: One\ninptus: [a]\n")]);
    assert_refused(&folder, "lab", &["lab/one.yaml:2", "`inputs`?"]);
}

#[test]
fn a_folder_with_a_missing_or_doubled_part_is_refused() {
    let folder = Folder::new();
    folder.lab(ECHO, "", &[]);
    assert_refused(&folder, "labs", &["Did you mean `lab`?"]);
    assert_refused(&folder, ".", &["no assignment.yaml"]);
    assert_refused(&folder, "lab", &["no cases"]);
    folder
        .write("lab/a.yaml", "inputs: [a]")
        .write("lab/a.yml", "inputs: [b]");
    assert_refused(&folder, "lab", &["a.yaml and a.yml"]);
    fs::rename(
        folder.path("lab/solution.py"),
        folder.path("lab/Solution2.py"),
    )
    .unwrap();
    assert_refused(&folder, "lab", &["assignment.yaml:4", "`Solution2.py`?"]);
}

#[test]
fn a_case_saved_on_windows_types_no_carriage_return() {
    let folder = Folder::new();
    let case = "\u{FEFF}transcript: |\r\n  ? <<007>>\r\n  '007'\r\n";
    folder
        .lab(ECHO, "", &[("one", case)])
        .write("main.py", ECHO);
    let outcome = folder.run(&["check", "main.py", "-a", "lab/assignment.yaml"]);
    assert_eq!(outcome.code, 0, "{outcome:#?}");
}

#[test]
fn a_reference_in_a_subfolder_has_its_companions() {
    let folder = Folder::new();
    folder
        .write(
            "lab/assignment.yaml",
            "format: 1\nfile: main.py\nreference: ./key/run.py\n",
        )
        .write("lab/one.yaml", "transcript: Hello")
        .write("lab/key/run.py", "import words")
        .write("lab/key/words.py", "print(open('data/hello.txt').read())")
        .write("lab/key/data/hello.txt", "Hello")
        .write("main.py", "print('Hello')");
    let outcome = folder.run(&["check", "-a", "lab"]);
    assert_eq!(outcome.code, 0, "{outcome:#?}");
}

#[test]
fn a_command_brings_the_files_that_it_names() {
    let folder = Folder::new();
    folder
        .lab("print('Hello')", "", &[("one", "inputs: []")])
        .write("bin/show", "#!/bin/sh\ncat \"$1\"/*/*\n")
        .write("texts/deep/greeting.odd", "Hello\n");
    fs::set_permissions(folder.path("bin/show"), fs::Permissions::from_mode(0o755)).unwrap();
    let outcome = folder.run(&["check", "-a", "lab", "--", "./bin/show", "texts"]);
    assert_eq!(outcome.code, 0, "{outcome:#?}");
}
