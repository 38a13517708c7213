//! Situations that graders of console programs are known to get wrong.

use crate::check::RIGHT;
use crate::support::{Folder, Outcome};
use serde_json::Value;

const ADA: &str = "inputs: [Ada]\n";
const SHORT_LIMITS: &str = "limits: {cpu_seconds: 0.5, wall_seconds: 2}\n";
const TOLERANT: &str = "compare: {tolerance: 0.001}\n";

/// The one case of an assignment, and the report that a student reads.
struct Checked {
    case: Value,
    text: String,
}

impl Checked {
    #[track_caller]
    fn is(self, verdict: &str) -> Self {
        assert_eq!(self.case["verdict"], verdict, "{}", self.text);
        assert_eq!(self.case["score"] == 1.0, verdict == "pass");
        self
    }

    /// Wherever the report's lines break.
    #[track_caller]
    fn says(self, words: &str) -> Self {
        let lines: Vec<_> = self.text.lines().map(str::trim).collect();
        assert!(lines.join(" ").contains(words), "{words:?}\n{}", self.text);
        self
    }
}

fn check_with(reference: &str, keys: &str, case: &str, program: &str) -> Checked {
    let folder = Folder::new();
    folder
        .lab(reference, keys, &[("only", case)])
        .write("main.py", program);
    Checked {
        case: folder
            .run(&["check", "-a", "lab", "--format", "json"])
            .case(),
        text: folder.run(&["check", "-a", "lab"]).stdout,
    }
}

fn check(program: &str) -> Checked {
    check_with(RIGHT, "", ADA, program)
}

fn check_number(keys: &str, expected: &str, printed: &str) -> Checked {
    let program = |number| format!("print('Result: {number}')\n");
    check_with(&program(expected), keys, "inputs: []\n", &program(printed))
}

#[test]
fn a_long_sleep_before_the_question_passes() {
    let folder = Folder::new();
    folder.lab(RIGHT, "", &[("only", ADA)]);
    folder.write("main.py", format!("import time\ntime.sleep(4)\n{RIGHT}"));
    let outcome = folder.run(&["check", "-a", "lab"]);
    assert_eq!(outcome.code, 0, "{outcome:#?}");
}

#[test]
fn a_read_without_a_prompt_gets_its_input() {
    let program = RIGHT.replace("'Name? '", "");
    check(&program)
        .is("wrong_output")
        .says("should ask `Name?`");
    check_with(&program, "", ADA, "print('Hello,', input() + '!')\n").is("pass");
    let folder = Folder::new();
    folder
        .lab(RIGHT, "", &[("only", ADA)])
        .write("main.py", program);
    let whole = folder.run(&["check", "-a", "lab", "--case", "only"]);
    assert!(whole.stdout.contains("\n    Hello, Ada!\n"), "{whole:#?}");
}

#[test]
fn a_hang_is_not_taken_for_a_second_question() {
    let asks = "input('Age? ')\n";
    for hang in ["time.sleep(30)", "while time.process_time() < 30: pass"] {
        let program = format!("import time\n{asks}print('Age? ', end='', flush=True)\n{hang}\n");
        let checked = check_with(
            &asks.repeat(2),
            SHORT_LIMITS,
            "inputs: [x, sesame]\n",
            &program,
        );
        assert!(!checked.is("timeout").text.contains("sesame"));
    }
}

#[test]
fn press_enter_to_quit_is_extra_input() {
    let checked = check(&format!("{RIGHT}input('Press Enter to quit')\n")).is("extra_input");
    let checked = checked.says("waited for more input at `Press Enter to quit`");
    assert!(!format!("{}{}", checked.text, checked.case).contains("EOFError"));
}

#[test]
fn an_empty_first_line_is_typed() {
    let reference = "input()\ninput()\nprint(['', 'b'])\n";
    check_with(
        reference,
        "",
        "inputs: ['', b]\n",
        "print([input(), input()])\n",
    )
    .is("pass");
}

#[test]
fn no_carriage_return_comes_from_a_case_file() {
    let reference = "input()\ninput()\nprint([b'a\\n', b'b\\n'])\n";
    let program = "import os\nprint([os.read(0, 99), os.read(0, 99)])\n";
    check_with(reference, "", "inputs:\r\n  - a\r\n  - b\r\n", program).is("pass");
}

#[test]
fn one_line_too_many_fails() {
    check(&format!("{RIGHT}print('Bye')\n"))
        .is("wrong_output")
        .says("`Bye`");
}

#[test]
fn a_number_that_only_contains_the_right_one_fails() {
    for keys in [
        "",
        TOLERANT,
        "compare: {tolerance: 0.5, ignore_punctuation: true}\n",
    ] {
        check_number(keys, "4", "164").is("wrong_output");
        check_number(keys, "-5.5", "5.5").is("wrong_output");
    }
}

#[test]
fn the_right_number_in_a_prompt_is_no_answer() {
    let asks = "n = input('A number, such as 4: ')\n";
    for keys in ["", TOLERANT] {
        let reference = format!("{asks}print(int(n) * 2)\n");
        check_with(&reference, keys, "inputs: [2]\n", asks).is("wrong_output");
    }
}

#[test]
fn a_close_number_passes_only_under_a_tolerance() {
    check_number(TOLERANT, "0.527", "0.52688").is("pass");
    check_number("", "0.527", "0.52688").is("wrong_output");
}

#[test]
fn an_invisible_difference_is_shown_and_named() {
    for (gap, shown, named) in [
        ("\\t", "Hello,<tab>Ada!", "has a tab"),
        ("  ", "·", "1 space too many"),
        (
            "\\u00a0",
            "Hello,<no-break space>Ada!",
            "has a no-break space",
        ),
    ] {
        let program = RIGHT.replace("Hello, ", &format!("Hello,{gap}"));
        check(&program).is("wrong_output").says(shown).says(named);
    }
}

#[test]
fn a_late_comma_opens_the_diff_at_its_turn() {
    let line = "Thank you for all forty answers, and see you again next week";
    let reference = format!("for n in range(40): input('Question %d? ' % n)\nprint('{line}')\n");
    let case = format!("inputs: [{}]\n", ["x"; 40].join(", "));
    let checked = check_with(&reference, "", &case, &reference.replace(',', ""))
        .is("wrong_output")
        .says(&format!("- {line}"))
        .says(&format!("+ {}", line.replace(',', "")))
        .says("Question 39?")
        .says("the comma `,` is missing");
    assert!(!checked.text.contains("Question 0?"), "{}", checked.text);
}

#[test]
fn an_emoji_is_shown_and_a_stray_byte_is_escaped() {
    check(&format!("{RIGHT}print('🎉')\n"))
        .is("wrong_output")
        .says("+ 🎉");
    let stray = format!("import os\n{RIGHT}os.write(1, b'a\\xffb\\n')\n");
    let text = check(&stray).is("wrong_output").text;
    assert!(text.to_lowercase().contains("+ a\\xffb"), "{text}");
}

#[test]
fn endless_printing_meets_the_output_limit() {
    // Blank lines do not count as text, so all that this program shows is right.
    for line in ["'again' * 9", "' ' * 45"] {
        check(&format!("{RIGHT}for _ in range(10 ** 7): print({line})\n")).is("output_limit");
    }
}

const STUBBORN: &str = "\
import time
while time.process_time() < 30:
    try:
        while time.process_time() < 30: pass
    except BaseException:
        pass
";

#[test]
fn a_loop_that_catches_everything_is_stopped() {
    check_with(RIGHT, SHORT_LIMITS, ADA, STUBBORN).is("timeout");
}

#[test]
fn one_looping_program_does_not_hold_up_the_class() {
    let folder = Folder::new();
    folder.lab(RIGHT, SHORT_LIMITS, &[("only", ADA)]);
    let class = [
        ("ada", RIGHT, "pass"),
        ("ben", STUBBORN, "timeout"),
        ("cy", RIGHT, "pass"),
    ];
    for (id, program, _) in class {
        folder.write(&format!("class/{id}/main.py"), program);
    }
    let outcome = folder.run(&["grade", "class", "-a", "lab", "--out", "out", "-j", "1"]);
    assert_eq!(outcome.code, 0, "{outcome:#?}");
    for (id, _, verdict) in class {
        assert_eq!(folder.submission("out", id)["cases"][0]["verdict"], verdict);
    }
}

#[test]
fn hidden_cases_are_announced_with_their_weight() {
    let folder = Folder::new();
    let hidden = "hidden: true\npoints: 3\ninputs: [Grace]\n";
    folder.lab(RIGHT, "", &[("public", ADA), ("secret", hidden)]);
    for program in [RIGHT, crate::check::CLIPS] {
        let Outcome { stdout, .. } = folder
            .write("main.py", program)
            .run(&["check", "-a", "lab"]);
        assert!(
            stdout.contains("1 hidden case, worth 3 of the 4 points"),
            "{stdout}"
        );
    }
}
