//! Tells a student that a failure comes from the range that they draw from.

use crate::model::{Case, CaseResult, Hint, Observation, Side};

pub fn hint(case: &Case, actual: &Observation, result: &CaseResult) -> Option<Hint> {
    let shows = |side, number: i64| {
        let rows = result
            .diff
            .iter()
            .flat_map(|diff| &diff.rows)
            .filter(|row| row.side == side);
        rows.flat_map(|row| row.text.split(|c: char| !c.is_ascii_digit() && c != '-'))
            .any(|word| word.parse() == Ok(number))
    };
    case.setup.draws.iter().zip(&actual.draws).enumerate().find_map(|(index, (script, made))| {
        let (wanted, number) = (script.whole?, index + 1);
        let (size, span) = (wanted.to - wanted.from + 1, format!("{} to {}", wanted.from, wanted.to));
        let text = match (made.size, made.start) {
            (Some(own), start) if own != size => {
                let bounds = start.map(|start| format!(" ({start} to {})", start.saturating_add(own - 1))).unwrap_or_default();
                format!("Random draw {number} should be one of {size} values ({span}), but your program drew from {own}{bounds}.")
            }
            // Adding the offset afterwards is just as right, so the screen has to bear this out.
            (Some(_), Some(start)) if start != wanted.from && shows(Side::Expected, wanted.value) && shows(Side::Actual, start.saturating_add(wanted.value - wanted.from)) => {
                format!("Random draw {number} should be from {span}, but your program drew from {start} to {}.", start.saturating_add(size - 1))
            }
            (None, _) if shows(Side::Expected, wanted.value) && !shows(Side::Actual, wanted.value) => format!(
                "For random draw {number}, `random()` gave your program {:.3}. On a range of {span}, that is {}.",
                script.place, wanted.value
            ),
            _ => return None,
        };
        Some(Hint::new("wrong_range", text))
    })
}
