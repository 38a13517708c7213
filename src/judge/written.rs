//! Judges the files that a program must write, as its screen is judged.

use super::difference::{self, Kind};
use super::hints::quote;
use super::ruling::Ruling;
use super::{diff, rules};
use crate::model::{Case, Hint, Observation, Turn, Verdict};

/// `None` if every file is right.
pub fn judge(case: &Case, expected: &Observation, actual: &Observation) -> Option<Ruling> {
    case.setup.writes.iter().find_map(|name| {
        let fail = |code, text| Ruling::because(Verdict::WrongOutput, Hint::new(code, text), name);
        let wanted = as_screen(expected.written.get(name)?);
        let Some(shown) = actual.written.get(name).map(|text| as_screen(text)) else {
            return Some(fail(
                "missing_file",
                format!("Your program should write the file {name}, but did not."),
            ));
        };
        let shown = rules::filter(&case.rules, &shown);
        let wanted = rules::respell(&case.rules, rules::filter(&case.rules, &wanted), &shown);
        let detail = match difference::first(&wanted, &shown)?.kind {
            Kind::Changed { expected, actual } => format!(
                "has {} where it should have {}",
                quote(actual.text, 0),
                quote(expected.text, 0)
            ),
            Kind::Missing(line) | Kind::Ended(Some(line)) => {
                format!("lacks the line {}", quote(line.text, 0))
            }
            Kind::Extra(line) | Kind::Waited(Some(line)) => {
                format!("has the extra line {}", quote(line.text, 0))
            }
            Kind::Ended(None) | Kind::Waited(None) => "differs".to_owned(),
        };
        let text = format!("The file {name}, shown above, {detail}.");
        Some(Ruling {
            diff: Some(diff::excerpt(&wanted, &shown, 0)),
            ..fail("wrong_file", text)
        })
    })
}

fn as_screen(text: &str) -> Observation {
    let lines = text.lines().map(str::to_owned).collect();
    Observation {
        turns: vec![Turn {
            lines,
            ..Turn::default()
        }],
        ..Observation::default()
    }
}
