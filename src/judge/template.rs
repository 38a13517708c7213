//! Tells the fixed words of a line from the values that change from case to case.

use crate::model::Turn;
use std::ops::Range;

/// Only this much of a line is looked at, which bounds the work.
const MOST_BYTES: usize = 500;
/// What programs print in place of a character that they keep secret.
const MASKS: [char; 3] = ['_', '*', '-'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Number,
    /// Something typed earlier.
    Typed,
    /// Something typed earlier, with characters masked.
    Masked,
}

/// The typed values that a line may repeat, longest first.
pub struct Values<'a>(Vec<&'a str>);

impl<'a> Values<'a> {
    /// Collects the inputs of `turns`. One that the program had already printed, such as a
    /// choice from a menu, is one of the program's own words and so no value.
    pub fn typed_in(turns: &'a [Turn]) -> Self {
        let mut printed = String::new();
        let mut values = Vec::new();
        for (index, turn) in turns.iter().enumerate() {
            for line in turn.lines.iter().chain([&turn.prompt]) {
                printed += &head(line).to_lowercase();
                printed.push('\n');
            }
            let input = turn.input.as_deref().unwrap_or_default().trim();
            // A lone character is too easily part of something else, unless it was just typed.
            let distinct = input.chars().nth(1).is_some() || index + 1 == turns.len();
            if distinct && input.contains(char::is_alphabetic) {
                let lower = input.to_lowercase();
                let mut places = printed.match_indices(&lower);
                if !places.any(|(at, found)| stands_alone(&printed, at..at + found.len())) {
                    values.push(input);
                }
            }
        }
        values.sort_by_key(|value| std::cmp::Reverse(value.len()));
        Self(values)
    }

    /// Where the values and numbers stand in `line`.
    pub fn slots(&self, line: &str) -> Vec<(Range<usize>, Slot)> {
        let line = head(line);
        let mut slots = Vec::new();
        let mut next = 0;
        for (at, _) in line.char_indices() {
            if at >= next
                && let Some((end, slot)) = self.slot_at(line, at)
            {
                slots.push((at..end, slot));
                next = end;
            }
        }
        slots
    }

    /// The line with `{}` in place of each value and number.
    pub fn template(&self, line: &str) -> String {
        let mut template = head(line).to_owned();
        for (range, _) in self.slots(line).into_iter().rev() {
            template.replace_range(range, "{}");
        }
        template
    }

    fn slot_at(&self, line: &str, at: usize) -> Option<(usize, Slot)> {
        let digits = line[at..].bytes().take_while(u8::is_ascii_digit).count();
        self.0
            .iter()
            .filter_map(|value| repeated(value, &line[at..]))
            .map(|(length, slot)| (at + length, slot))
            .find(|&(end, _)| stands_alone(line, at..end))
            .or((digits > 0).then_some((at + digits, Slot::Number)))
    }
}

/// The length of the copy of `value` that `text` starts with, in any letter case.
fn repeated(value: &str, text: &str) -> Option<(usize, Slot)> {
    let mut rest = text.chars();
    let mut slot = Slot::Typed;
    for typed in value.chars() {
        let shown = rest.next()?;
        if !shown.to_lowercase().eq(typed.to_lowercase()) {
            if !MASKS.contains(&shown) || value.len() == 1 {
                return None;
            }
            slot = Slot::Masked;
        }
    }
    Some((text.len() - rest.as_str().len(), slot))
}

fn stands_alone(text: &str, range: Range<usize>) -> bool {
    let joins = |character: char| character.is_alphanumeric() || MASKS.contains(&character);
    !text[..range.start].ends_with(joins) && !text[range.end..].starts_with(joins)
}

fn head(line: &str) -> &str {
    let mut ends = (0..=line.len().min(MOST_BYTES)).rev();
    &line[..ends.find(|&end| line.is_char_boundary(end)).unwrap_or(0)]
}
