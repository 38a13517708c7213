//! A hidden case gives away its name and score, and nothing else.

use crate::check::RIGHT;
use crate::support::Folder;

/// Programs that pass the public case, and try each way to show the hidden input.
const LEAKS: [(&str, &str); 6] = [
    ("prints", "print(name * 2)"),
    ("crashes", "raise ValueError(name)"),
    ("converts", "int(name)"),
    ("warns", "import warnings; warnings.warn(name)"),
    ("asks", "input(name)"),
    ("floods", "print(name * 500000)"),
];

fn lab() -> Folder {
    let folder = Folder::new();
    let reference = format!("{RIGHT}if name != 'Ada': print('Xanadu')\n");
    let secret = "name: A rare name\nhidden: true\npoints: 3\ninputs: [Zebulon]\n";
    folder.lab(
        &reference,
        "",
        &[("public", "inputs: [Ada]\n"), ("secret", secret)],
    );
    for (name, leak) in LEAKS {
        folder.write(
            &format!("class/{name}/main.py"),
            format!("{RIGHT}if name != 'Ada':\n    {leak}\n"),
        );
    }
    folder
}

#[track_caller]
fn assert_discreet(text: &str) {
    assert!(
        !text.contains("Zebulon") && !text.contains("Xanadu"),
        "{text}"
    );
}

#[test]
fn check_shows_the_same_whatever_went_wrong() {
    let folder = lab();
    for flags in [&[][..], &["--case", "secret"]] {
        let texts = LEAKS.map(|(name, _)| {
            let program = format!("class/{name}/main.py");
            let command = [&["check", &program, "-a", "lab"], flags].concat();
            let json = folder.run(&[&command[..], &["--format", "json"]].concat());
            let text = folder.run(&command);
            assert_eq!((text.code, json.code), (1, 1), "{text:#?}");
            assert_discreet(&format!("{json:?}{text:?}"));
            let cases = json.json()["submissions"][0]["cases"].take();
            let hints = cases.as_array().unwrap().last().unwrap()["hints"].clone();
            assert!(
                hints[0]["code"] == "hidden" && hints[1].is_null(),
                "{hints}"
            );
            text.stdout
        });
        assert!(texts[0].contains("A rare name (hidden)"), "{}", texts[0]);
        assert_eq!(texts[0].matches("does not show what went wrong").count(), 1);
        assert!(texts.iter().all(|text| *text == texts[0]), "{texts:#?}");
    }
}

#[test]
fn grade_and_list_keep_it_too() {
    let folder = lab();
    for command in [
        &["grade", "class", "-a", "lab", "--out", "out"][..],
        &["list", "lab"],
    ] {
        let outcome = folder.run(command);
        assert_eq!(outcome.code, 0, "{outcome:#?}");
        assert_discreet(&format!("{outcome:?}"));
    }
    let written = walkdir::WalkDir::new(folder.path("out"))
        .into_iter()
        .map(Result::unwrap);
    let files: Vec<_> = written
        .filter(|entry| entry.file_type().is_file())
        // The page and the cache are for staff.
        .filter(|entry| {
            entry.file_name() != "index.html"
                && !entry.path().starts_with(folder.path("out/.cache"))
        })
        .collect();
    assert!(files.len() >= LEAKS.len() + 2);
    for file in files {
        assert_discreet(&std::fs::read_to_string(file.path()).unwrap());
    }
}
