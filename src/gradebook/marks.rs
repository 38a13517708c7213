//! Adds teaching assistants' points and comments to a score.

use super::adjust::adjust;
use crate::model::{Mark, Marks, Points, SubmissionResult, Who};
use std::cmp::Reverse;

/// One student's rows, with those for the same item together.
pub struct Items<'a>(Vec<Vec<&'a Mark>>);

impl<'a> Items<'a> {
    pub fn of(marks: &'a Marks, who: &Who) -> Self {
        let names = who.names();
        let mut items: Vec<Vec<&Mark>> = Vec::new();
        for row in marks.rows.iter().filter(|row| names.include(&row.student)) {
            let item = row.item.to_lowercase();
            let same =
                |rows: &&mut Vec<&Mark>| !item.is_empty() && rows[0].item.to_lowercase() == item;
            match items.iter_mut().find(same) {
                Some(rows) => rows.push(row),
                None => items.push(vec![row]),
            }
        }
        // Gains first, so that the floor of zero does not depend on the order of the rows.
        items.sort_by_key(|rows| Reverse(points(rows) >= Points::ZERO));
        Self(items)
    }

    /// Names the rows that give one item different points.
    pub fn conflict(&self) -> Option<String> {
        let differ = |rows: &&Vec<&Mark>| {
            rows.iter()
                .any(|row| row.points.is_some_and(|own| own != points(rows)))
        };
        let conflicts: Vec<_> = self
            .0
            .iter()
            .filter(differ)
            .map(|rows| {
                format!(
                    "The marks for \"{}\" conflict: {}.",
                    rows[0].item,
                    listed(rows.iter().copied())
                )
            })
            .collect();
        (!conflicts.is_empty()).then(|| conflicts.join(" ") + " Correct one of the rows.")
    }

    pub fn apply(&self, result: &mut SubmissionResult) {
        if result.score.is_none() {
            if let Some(rows) = self.0.first() {
                result.alerts.push(format!(
                    "The marks at {} count once there is a score.",
                    rows[0].place
                ));
            }
            return;
        }
        let unnamed = || {
            self.0
                .iter()
                .map(|rows| rows[0])
                .filter(|row| row.item.is_empty() && row.points.is_some())
        };
        if unnamed().count() > 1 {
            result.alerts.push(format!(
                "Marks that name no item were added up: {}.",
                listed(unnamed())
            ));
        }
        for rows in &self.0 {
            let (comment, note) = (
                joined(rows, |row| &row.comment),
                joined(rows, |row| &row.note),
            );
            let text = match (rows[0].item.as_str(), comment.as_str()) {
                ("", "") => "Marked by hand.".to_owned(),
                (only, "") | ("", only) => only.to_owned(),
                (item, comment) => format!("{item}: {comment}"),
            };
            if let Some(step) = adjust(result, "marks", points(rows), text) {
                step.private = (!note.is_empty()).then_some(note);
            }
        }
    }
}

fn points(rows: &[&Mark]) -> Points {
    rows.iter().find_map(|row| row.points).unwrap_or_default()
}

fn listed<'a>(rows: impl Iterator<Item = &'a Mark>) -> String {
    let values: Vec<_> = rows
        .filter_map(|row| Some(format!("{} at {}", row.points?, row.place)))
        .collect();
    values.join(", ")
}

fn joined(rows: &[&Mark], text: fn(&Mark) -> &String) -> String {
    let mut texts: Vec<_> = rows
        .iter()
        .map(|row| text(row).as_str())
        .filter(|text| !text.is_empty())
        .collect();
    texts.dedup();
    texts.join(" ")
}
