use super::{blackboard, canvas, d2l, dates, moodle};
use crate::model::When;
use jiff::civil::DateTime;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn dates_in_every_spelling() {
    let table = [
        ("Sep 8, 2026 112 PM", "2026-09-08 13:12"),
        ("Sept. 8, 2026 1205 AM", "2026-09-08 00:05"),
        ("Sep\u{a0}8, 2026 12:17\u{202f}p.m.", "2026-09-08 12:17"),
        ("10 November, 2026 1305", "2026-11-10 13:05"),
        ("14 de agosto de 2026 2334", "2026-08-14 23:34"),
        ("1er févr. 2026 9 h 05", "2026-02-01 09:05"),
        ("3 juil. 2026 905", "2026-07-03 09:05"),
        ("3 de março de 2026 0905", "2026-03-03 09:05"),
        ("3 mrt 2026 905", "2026-03-03 09:05"),
        ("3. Dezember 2026 1405", "2026-12-03 14:05"),
        ("13-04-2026 1305", "2026-04-13 13:05"),
        ("04-13-2026 1305", "2026-04-13 13:05"),
    ];
    for (text, time) in table {
        assert_eq!(
            dates::read(text),
            When::Local(time.parse().unwrap()),
            "{text}"
        );
    }
}

#[test]
fn a_doubtful_date_is_unread() {
    for date in [
        "03-04-2026 1305",
        "3 jui 2026 1305",
        "8 września 2026 1305",
        "Feb 30, 2026 112 PM",
        "Sep 8, 2026 1312 PM",
        "8 Sep 2026 112 nachm",
        "2026年9月8日 1312",
    ] {
        let name = d2l::names::read(&format!("1-2 - Ada Example - {date} - a.py"), false).unwrap();
        assert_eq!(name.attempt.when, When::Unread(date.into()));
        assert_eq!(name.sender.name, "Ada Example");
    }
}

fn times() -> impl Strategy<Value = DateTime> {
    (2000..2099i16, 1..=12i8, 1..=28i8, 0..24i8, 0..60i8)
        .prop_map(|(y, m, d, hour, minute)| jiff::civil::datetime(y, m, d, hour, minute, 0, 0))
}

const SPELLINGS: &[&str] = &[
    "%b %-d, %Y %-I%M %p",
    "%b %-d, %Y %-I:%M %p",
    "%b %-d, %Y %-I_%M %p",
    "%b %-d, %Y %-I %M %p",
    "%d %B %Y %-I%M %p",
    "%-d %B, %Y %-H%M",
];
const PEOPLE: &[&str] = &[
    "Ada Example",
    "Example, Ada",
    "aexample Ada Example",
    "20000001 Example",
    "Ada Example 20000001",
    "Ada Example - 20000001",
    "May Example - Sample",
    "Zoë O'Mock-Test",
];

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn d2l_names_read_back(
        time in times(),
        spelling in prop::sample::select(SPELLINGS),
        who in prop::sample::select(PEOPLE),
        file in "[a-z0-9]{1,5}( - [a-z0-9]{1,4}| - May 1, 2020 101 AM)?\\.py",
        is_folder: bool,
    ) {
        let label = format!("11-7 - {who} - {}", time.strftime(spelling));
        let entry = if is_folder { label.clone() } else { format!("{label} - {file}") };
        let name = d2l::names::read(&entry, is_folder).unwrap();
        prop_assert_eq!(name.attempt.when, When::Local(time));
        prop_assert_eq!(name.attempt.label, label);
        prop_assert_eq!((&*name.sender.id, &*name.sender.name), ("11", who));
        prop_assert_eq!(name.file, (!is_folder).then_some(file));
    }

    #[test]
    fn a_file_name_cannot_change_the_sender(id in "[0-9]{1,6}", file in "[a-z0-9_ -]{1,20}\\.py") {
        let receipts = blackboard::names::Receipts::default();
        let attempt = format!("Lab 1_{id}_attempt_2026-09-08-13-12-45_{file}");
        for name in [
            canvas::names::read(&format!("exampleada_LATE_{id}_2077_{file}")),
            moodle::names::read(&format!("Ada_Example_{id}_assignsubmission_file_{file}")),
            blackboard::names::Entry::split(&attempt).map(|entry| receipts.read(&entry)),
        ] {
            let name = name.unwrap();
            prop_assert_eq!((&name.sender.id, name.file.as_ref()), (&id, Some(&file)));
        }
    }

    #[test]
    fn any_name_after_the_ids_has_an_owner(
        rest in "( - |-|Sep 8, |2026|112| PM|é|\u{a0}|\\(1\\)|\\.| ){0,12}",
        is_folder: bool,
    ) {
        let name = d2l::names::read(&format!("11-7 - {rest}"), is_folder).unwrap();
        prop_assert_eq!(&name.sender.id, "11");
        prop_assert_ne!(d2l::names::read_inside(&name, &rest).attempt.when, When::Unknown);
    }
}
