//! Dates as downloads spell them in file names.

use crate::model::When;
use jiff::civil::DateTime;
use regex::{Captures, Regex};
use std::ops::Range;
use std::sync::LazyLock;

/// English, Spanish, French, Portuguese, Dutch and German. Any start that fits one month counts.
const MONTHS: [&str; 12] = [
    "january enero janvier janeiro januari januar jänner",
    "february febrero février fevrier fevereiro februari februar",
    "march marzo mars março marco maart mrt märz marz mrz",
    "april abril avril",
    "may mayo mai maio mei",
    "june junio juin junho juni",
    "july julio juillet julho juli",
    "august agosto août aout augustus",
    "september septiembre setiembre septembre setembro",
    "october octubre octobre outubro oktober",
    "november noviembre novembre novembro",
    "december diciembre décembre decembre dezembro dezember",
];

static DATE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x)
        (?: (?<month_a>[^\x00-@\[-`\s]{3,}) \.? \s+ (?<day_a>[0-9]{1,2}) ,? \s+ (?<year_a>[0-9]{4})
          | (?<day_b>[0-9]{1,2}) (?:er|\.|º)? \s+ (?:de\s+)?
            (?<month_b>[^\x00-@\[-`\s]{3,}) \.? ,? \s+ (?:de\s+)? (?<year_b>[0-9]{4})
          | (?<year_c>[0-9]{4}) [-_./] (?<month_c>[0-9]{1,2}) [-_./] (?<day_c>[0-9]{1,2})
          | (?<first>[0-9]{1,2}) [-_./] (?<second>[0-9]{1,2}) [-_./] (?<year_d>[0-9]{4}) )
        [,\sT_-]+ (?:(?:at|à|às|um|om)\s+)?
        (?<hour>[0-9]{1,2}) (?:\s?h\s?|[:_.\s-])? (?<minute>[0-9]{2})
        (?:[:_.-] (?<seconds>[0-9]{2}))?
        (?:\s* (?<half>[AaPp]) (?:[Mm]|\.\s?[Mm]\.) )?";
    Regex::new(pattern).expect("the pattern is fixed")
});

/// Where `text` has something shaped like a date with a time of day.
pub fn find(text: &str) -> impl Iterator<Item = Range<usize>> {
    DATE.find_iter(text).map(|found| found.range())
}

/// All of `text` as a time.
pub fn read(text: &str) -> When {
    let text = text.trim();
    let joined = text.replace(" UTC", "Z").replace(" Z", "Z");
    if let Ok(exact) = joined.replace(" -", "-").replace(" +", "+").parse()
        && text.contains(':')
    {
        return When::Exact(exact);
    }
    (DATE.captures(text))
        .filter(|parts| parts[0].len() == text.len())
        .and_then(|parts| local(&parts))
        .map_or_else(|| When::Unread(text.to_owned()), When::Local)
}

fn local(parts: &Captures) -> Option<DateTime> {
    let any = |names: &[&str]| Some(names.iter().find_map(|name| parts.name(name))?.as_str());
    let number = |names: &[&str]| any(names)?.parse::<i8>().ok();
    let (month, day) = match (number(&["first"]), number(&["second"])) {
        (Some(first), Some(second)) if first > 12 || first == second => (second, first),
        (Some(first), Some(second)) => (second > 12).then_some((first, second))?,
        _ => (
            number(&["month_c"]).or_else(|| month(any(&["month_a", "month_b"])?))?,
            number(&["day_a", "day_b", "day_c"])?,
        ),
    };
    let hour = match (number(&["hour"])?, any(&["half"])) {
        (hour, None) => hour,
        (hour @ 1..=12, Some("A" | "a")) => hour % 12,
        (hour @ 1..=12, Some(_)) => hour % 12 + 12,
        _ => return None,
    };
    let year = any(&["year_a", "year_b", "year_c", "year_d"])?;
    let (minute, second) = (number(&["minute"])?, number(&["seconds"]).unwrap_or(0));
    DateTime::new(year.parse().ok()?, month, day, hour, minute, second, 0).ok()
}

fn month(word: &str) -> Option<i8> {
    let word = word.to_lowercase();
    let mut fitting = (MONTHS.iter().zip(1..))
        .filter(|(names, _)| names.split(' ').any(|n| n.starts_with(&word)));
    let (_, number) = fitting.next()?;
    fitting.next().is_none().then_some(number)
}
