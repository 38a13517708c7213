//! Tells a fact that is missing from one that is stated in words that no pattern knows.

use super::read::Statement;
use crate::model::{Case, Observation};

/// No more turns than this are searched for a line that recurs.
const MOST_TURNS: usize = 100;

/// A line of the program's turn that may state the fact. A line that also stands in a turn
/// where the fact is otherwise cannot be stating it.
pub fn unread_line(
    case: &Case,
    index: usize,
    expected: &Observation,
    actual: &Observation,
    turn: usize,
) -> Option<usize> {
    let fact = &case.facts[index];
    let unsure = fact.unsure.as_ref()?;
    let has_fixed_values = fact.readings.iter().any(|reading| reading.means.is_some());
    let gist = |statement: &Statement, line: usize| {
        let text = statement.unread(line);
        if !has_fixed_values {
            return text;
        }
        // A fixed value is said in fixed words, around whatever numbers and letters vary.
        let words = text.split(|c: char| !c.is_alphabetic());
        words
            .filter(|word| word.len() > 1)
            .collect::<Vec<_>>()
            .join(" ")
    };
    let values = |turn| -> Vec<_> {
        Statement::of(&case.facts, expected, turn)
            .of_fact(index)
            .map(|said| said.value.clone())
            .collect()
    };
    let wanted = values(turn);
    let turns = expected.turns.len().min(actual.turns.len()).min(MOST_TURNS);
    let mut elsewhere = std::collections::HashSet::new();
    for other in (0..turns).filter(|other| values(*other) != wanted) {
        let statement = Statement::of(&case.facts, actual, other);
        elsewhere.extend((0..statement.lines.len()).map(|line| gist(&statement, line)));
    }
    let shown = Statement::of(&case.facts, actual, turn);
    (0..shown.lines.len()).find(|line| {
        unsure.is_match(&shown.unread(*line)) && !elsewhere.contains(&gist(&shown, *line))
    })
}
