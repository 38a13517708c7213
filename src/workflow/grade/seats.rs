//! Gives every submission and every student of the roster a row of the results.

use crate::intake::Submission;
use crate::lms::{self, Match};
use crate::model::{Attempt, Policy, Status, Student, SubmissionResult, When, Who};
use crate::policy;
use std::collections::{HashMap, HashSet};

pub struct Seat<'a> {
    pub submission: Option<&'a Submission>,
    pub student: Option<&'a Student>,
    /// The row before anything is run. Unless it is `Graded`, nothing will be.
    pub row: SubmissionResult,
}

impl Seat<'_> {
    pub fn who(&self) -> Who<'_> {
        Who {
            sender: self.submission.map(|submission| &submission.sender),
            student: self.student,
        }
    }

    /// Where a download has no times, the roster may.
    pub fn attempts(&self) -> Vec<Attempt> {
        let mut attempts = self
            .submission
            .map_or(Vec::new(), |submission| submission.attempts.clone());
        if let ([.., last], Some(student)) = (&mut attempts[..], self.student)
            && last.when == When::Unknown
        {
            last.when = student.when.clone();
        }
        attempts
    }
}

pub fn assign<'a>(
    class: &'a [Submission],
    roster: Option<&'a [Student]>,
    policy: &Policy,
) -> Vec<Seat<'a>> {
    let Some(students) = roster else {
        return class
            .iter()
            .map(|submission| seat(Some(submission), None))
            .collect();
    };
    let senders: Vec<_> = class.iter().map(|submission| &submission.sender).collect();
    let matches = lms::match_class(students, &senders, &|sender| policy.confirmed(sender));
    let (mut seats, mut seated, mut suspected) = (Vec::new(), HashSet::new(), HashMap::new());
    for (submission, found) in class.iter().zip(matches) {
        let sender = &submission.sender;
        match found {
            Match::Sure(members) => {
                for &index in &members {
                    let mut seat = seat(Some(submission), Some(&students[index]));
                    if members.len() > 1 {
                        seat.row.id = format!("{}-{}", sender.id, students[index].key);
                    }
                    seats.push(seat);
                }
                seated.extend(members);
            }
            Match::Doubtful { reason, candidates } => {
                let key = candidates
                    .first()
                    .map_or("THEIR-ROSTER-ID", |index| &students[*index].key);
                let mut seat = seat(Some(submission), None);
                hold(
                    &mut seat.row,
                    Status::NeedsReview,
                    reason,
                    Some(policy::line::matches(sender, key)),
                );
                seats.push(seat);
                suspected.extend(candidates.into_iter().map(|index| (index, sender)));
            }
        }
    }
    let mut ids: HashSet<_> = seats.iter().map(|seat| seat.row.id.clone()).collect();
    for (index, student) in students
        .iter()
        .enumerate()
        .filter(|(index, _)| !seated.contains(index))
    {
        let mut seat = seat(None, Some(student));
        // A download's ids and a roster's can be different series of numbers.
        while !ids.insert(seat.row.id.clone()) {
            seat.row.id += "-roster";
        }
        match suspected.get(&index) {
            Some(sender) => {
                let reason = format!(
                    "The work of {} ({}) may be this student's.",
                    sender.name, sender.id
                );
                hold(
                    &mut seat.row,
                    Status::NeedsReview,
                    reason,
                    Some(policy::line::matches(sender, &student.key)),
                );
            }
            None => hold(
                &mut seat.row,
                Status::Missing,
                "Nothing was handed in.".to_owned(),
                None,
            ),
        }
        seats.push(seat);
    }
    seats
}

fn seat<'a>(submission: Option<&'a Submission>, student: Option<&'a Student>) -> Seat<'a> {
    let sender = submission.map(|submission| &submission.sender);
    let id = sender
        .map(|sender| &sender.id)
        .or(student.map(|student| &student.key));
    let name = student
        .map(|student| &student.name)
        .filter(|name| !name.is_empty())
        .or(sender.map(|sender| &sender.name));
    let row = SubmissionResult {
        id: id.cloned().unwrap_or_default(),
        name: name.or(id).cloned().unwrap_or_default(),
        roster_key: student.map(|student| student.key.clone()),
        section: student.and_then(|student| student.section.clone()),
        ..SubmissionResult::default()
    };
    Seat {
        submission,
        student,
        row,
    }
}

pub fn hold(row: &mut SubmissionResult, status: Status, reason: String, settle: Option<String>) {
    (row.status, row.reason, row.settle) = (status, Some(reason), settle);
}
