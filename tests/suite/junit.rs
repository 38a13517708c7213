//! `junit.xml` and `check --format junit`, read back by Python's XML parser.

use crate::check::{CLIPS, RIGHT, greeter};
use crate::support::{Folder, Outcome};
use serde_json::{Value, json};
use std::process::Command;

const READER: &str = r#"
import json, sys, xml.etree.ElementTree as tree
root = tree.parse(sys.argv[1]).getroot()
cases = root.findall("./testsuite/testcase")
assert root.tag == "testsuites" and len(cases) == int(root.get("tests"))
assert len(root.findall(".//failure")) == int(root.get("failures"))
assert len({(case.get("classname"), case.get("name")) for case in cases}) == len(cases)
print(json.dumps({
    "cases": [" ".join([c.get("classname"), c.get("name"), *(e.tag for e in c)]) for c in cases],
    "details": "".join(failure.text for failure in root.iter("failure")),
}))
"#;

fn parsed(folder: &Folder, file: &str) -> Value {
    let mut python = Command::new("python3");
    Outcome::of(python.args(["-c", READER]).arg(folder.path(file))).json()
}

#[test]
fn a_class_has_a_suite_for_each_student_even_without_work() {
    let folder = greeter();
    folder
        .write("class/a<&>/main.py", RIGHT)
        .write("class/ben/main.py", CLIPS)
        .write("class/dee/notes.txt", "I ran out of time.\n");
    folder.run(&["grade", "class", "-a", "lab", "--out", "out"]);
    let report = parsed(&folder, "out/junit.xml");
    let cases = json!([
        "lab.a<&> long-name",
        "lab.a<&> short-name",
        "lab.ben long-name failure",
        "lab.ben short-name",
        "lab.dee (submission) skipped",
    ]);
    assert_eq!(report["cases"], cases);
    assert!(report["details"].as_str().unwrap().contains("Hello, Gra!"));
}

#[test]
fn check_keeps_awkward_characters_visible_and_the_xml_well_formed() {
    let folder = greeter();
    folder.write("main.py", r"raise ValueError(']]></failure>\t\x01\uffff')");
    let outcome = folder.run(&["check", "main.py", "-a", "lab", "--format", "junit"]);
    assert_eq!(outcome.code, 1, "{outcome:#?}");
    folder.write("junit.xml", outcome.stdout);
    let report = parsed(&folder, "junit.xml");
    let details = report["details"].as_str().unwrap();
    let message = r"ValueError: ]]></failure><tab>\x01<U+FFFF>";
    assert!(details.contains(message), "{details}");
}
