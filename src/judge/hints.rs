//! Says in plain words what went wrong, and where.

use super::difference::{Difference, Kind};
use super::edit::{Edit, window};
use super::lines::Line;
use crate::model::text::{count, invisible_name};
use crate::model::{Crash, Ending, Hint, Limit, Limits, MEGABYTE, Observation};
use std::time::Duration;

const QUOTE_CHARACTERS: usize = 70;
const MESSAGE_CHARACTERS: usize = 200;

/// The hints for a case, in the order in which things happened.
pub fn explain(
    limits: &Limits,
    actual: &Observation,
    difference: Option<&Difference>,
) -> Vec<Hint> {
    let mut hints = Vec::new();
    if let Some(difference) = difference {
        hints.push(about_text(
            &moment(actual, difference.turn),
            difference.kind,
        ));
        if let Kind::Changed { expected, actual } = difference.kind {
            hints.extend(about_spacing(expected, actual));
        }
    }
    let when = moment(actual, actual.turns.len().saturating_sub(1));
    hints.extend(match &actual.ending {
        Ending::Exited | Ending::Waiting => None,
        Ending::Crashed(crash) => Some(Hint::new(
            "crashed",
            format!(
                "{when}, your program crashed with {}.",
                crash_summary(crash)
            ),
        )),
        Ending::BuildFailed(_) => Some(Hint::new(
            "build_failed",
            "Your program did not compile, so it could not run. Start with the compiler's \
             first message: the others often follow from it.",
        )),
        Ending::Stopped(limit) => {
            let (code, advice) = limit_advice(*limit);
            let excess = match actual.cut_short {
                true => "seemed stuck, after another case had run out of time".to_owned(),
                false => excess(*limit, limits),
            };
            // A sampled limit is noticed at no exact turn.
            let subject = match limit {
                Limit::Memory | Limit::Processes | Limit::Disk => "Your program".to_owned(),
                Limit::Cpu | Limit::Wall | Limit::Output => format!("{when}, your program"),
            };
            let text = format!("{subject} was stopped because it {excess}. {advice}");
            Some(Hint::new(code, text))
        }
    });
    hints
}

/// Opens a sentence about a turn: ``After input 3 (`e`)``.
pub fn moment(run: &Observation, turn: usize) -> String {
    let previous = turn.checked_sub(1).and_then(|index| run.turns.get(index));
    match previous.and_then(|turn| turn.input.as_deref()) {
        None => "At the start".to_owned(),
        Some("") => format!("After input {turn} (an empty line)"),
        Some(input) => format!("After input {turn} ({})", quote(input, 0)),
    }
}

pub fn quote(text: &str, focus: usize) -> String {
    format!("`{}`", window(text, focus, QUOTE_CHARACTERS))
}

/// What the line has a program do, with the verbs for printing, asking and waiting.
fn action(line: Line, focus: usize, [print, ask, wait]: [&str; 3]) -> String {
    match (line.printed(), line.asks) {
        ("", _) => format!("{wait} for input with no question on that line"),
        (text, true) => format!("{ask} {}", quote(text, focus)),
        (text, false) => format!("{print} {}", quote(text, focus)),
    }
}

fn about_text(when: &str, kind: Kind) -> Hint {
    let should = |line, focus| action(line, focus, ["print", "ask", "wait"]);
    let did = |line, focus| action(line, focus, ["printed", "asked", "waited"]);
    let (code, text) = match kind {
        Kind::Changed { expected, actual } if expected.printed() == actual.printed() => {
            let question = quote(expected.printed(), 0);
            let gap = |line: Line| match line.text.len() - line.printed().len() {
                0 => "no space".to_owned(),
                spaces => count(spaces, "space"),
            };
            let text = match (expected.typed, actual.typed) {
                (Some(_), Some(_)) => format!(
                    "should put {} between {question} and the answer, but put {}",
                    gap(expected),
                    gap(actual)
                ),
                (Some(_), None) => format!(
                    "should wait for the answer on the same line as {question}, but did not"
                ),
                (None, _) => format!("should end the line after {question}, but waited there"),
            };
            ("prompt_layout", text)
        }
        Kind::Changed { expected, actual } => {
            let focus = Edit::between(expected.text, actual.text).start;
            let (should, did) = (should(expected, focus), did(actual, focus));
            ("different_line", format!("should {should} but {did}"))
        }
        Kind::Missing(line) => (
            "missing_line",
            format!("should {} but left that out", should(line, 0)),
        ),
        Kind::Extra(line) => (
            "extra_line",
            format!("{}, which does not belong there", did(line, 0)),
        ),
        Kind::Ended(next) => {
            let next = next.map_or("wait for input".to_owned(), |line| should(line, 0));
            (
                "ended_early",
                format!("ended, but it should go on to {next}"),
            )
        }
        Kind::Waited(question) => {
            let asked = question.map(|line| format!(" at {}", quote(line.printed(), 0)));
            let text = format!(
                "had printed everything and should end, but it waited for more input{}. \
                 Nothing more is typed, so let it end without asking",
                asked.unwrap_or_default()
            );
            ("extra_input", text)
        }
    };
    Hint::new(code, format!("{when}, your program {text}."))
}

/// Names a difference that is hard to see.
fn about_spacing(expected: Line, actual: Line) -> Option<Hint> {
    let (expected, actual) = (expected.printed(), actual.printed());
    let only_in = |text: &str, other: &str| {
        let mut names = text.chars().filter_map(|c| Some((c, invisible_name(c)?)));
        let name = names.find(|&(character, _)| !other.contains(character));
        name.map(|(_, name)| name)
    };
    let edit = Edit::between(expected, actual);
    let spaces = |text: &str| text.bytes().all(|byte| byte == b' ');
    let text = if let Some(name) = only_in(actual, expected) {
        format!("Your line has a {name}, and the expected line has none.")
    } else if let Some(name) = only_in(expected, actual) {
        format!("The expected line has a {name}, and your line has none.")
    } else if expected != actual && spaces(edit.removed) && spaces(edit.added) {
        let amount = count(edit.removed.len() + edit.added.len(), "space");
        let excess = if edit.added.is_empty() { "few" } else { "many" };
        let place = match expected[..edit.start].split_whitespace().next_back() {
            Some(word) => format!("after {}", quote(word, word.len())),
            None => "at its start".to_owned(),
        };
        format!("Your line has {amount} too {excess} {place}.")
    } else {
        return None;
    };
    Some(Hint::new("spacing", text))
}

/// ``NameError (name 'x' is not defined) on line 3 of game.py: `print(x)` ``
pub fn crash_summary(crash: &Crash) -> String {
    let mut text = window(&crash.kind, 0, QUOTE_CHARACTERS);
    if let Some(message) = crash.message.lines().next() {
        text += &format!(" ({})", window(message, 0, MESSAGE_CHARACTERS));
    }
    if let Some(place) = &crash.place {
        text += &format!(" on line {} of {}", place.line, place.file);
        if !place.code.trim().is_empty() {
            text += &format!(": {}", quote(place.code.trim(), 0));
        }
    }
    text
}

/// What a program did to reach the limit.
pub fn excess(limit: Limit, limits: &Limits) -> String {
    let seconds = |time: Duration| format!("{} s", time.as_secs_f64());
    match limit {
        Limit::Cpu => format!("used more than {} of processor time", seconds(limits.cpu)),
        Limit::Wall => format!(
            "went {} without asking for input or ending",
            seconds(limits.wall)
        ),
        Limit::Output => match limits.output_bytes {
            bytes if bytes % MEGABYTE == 0 => format!("printed more than {} MB", bytes / MEGABYTE),
            bytes => format!("printed more than {bytes} bytes"),
        },
        Limit::Memory => format!(
            "used more than {} MB of memory",
            limits.memory_bytes / MEGABYTE
        ),
        Limit::Processes => format!("had more than {} processes or threads", limits.processes),
        Limit::Disk => format!(
            "wrote more than {} MB to files",
            limits.disk_bytes / MEGABYTE
        ),
    }
}

fn limit_advice(limit: Limit) -> (&'static str, &'static str) {
    match limit {
        Limit::Cpu => ("timeout", "Look for a loop that never ends."),
        Limit::Wall => (
            "timeout",
            "Look for a long sleep or a loop that never ends.",
        ),
        Limit::Output => (
            "output_limit",
            "Look for a loop that prints but never asks again.",
        ),
        Limit::Memory => (
            "memory_limit",
            "Look for a list or string that keeps growing.",
        ),
        Limit::Processes => ("process_limit", "Look for a loop that keeps starting them."),
        Limit::Disk => ("disk_limit", "Look for a loop that keeps writing."),
    }
}
