//! What reading a download and writing the reports add to running a class.

use crate::class::Class;
use crate::games::PROGRAM;
use crate::timing::run;
use crate::{Bench, table};
use std::fs;
use std::io::Write;

pub fn compare(bench: &Bench) {
    let students = bench.sizes.smaller_class;
    let class = Class::mixed(bench, students);
    let folder = &class.folder;
    let mut download = zip::ZipWriter::new(fs::File::create(folder.path("download.zip")).unwrap());
    let mut roster = String::from(
        "OrgDefinedId,Username,Last Name,First Name,Lab Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n",
    );
    for number in 0..students {
        let name = format!(
            "{}-7 - s{number:05} Sam Example - Sep 8, 2026 112 PM/{PROGRAM}",
            10_000 + number
        );
        download
            .start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        download
            .write_all(
                folder
                    .read(&format!("class/student-{number:05}/{PROGRAM}"))
                    .as_bytes(),
            )
            .unwrap();
        roster += &format!("#{},#s{number:05},Example,Sam,,#\n", 900_000 + number);
    }
    download.finish().unwrap();
    folder.write("roster.csv", roster);

    let time = || {
        let grade = "grade download.zip --roster roster.csv --out reports -a wheel_of_fortune";
        let mut command = bench.python.command(crate::support::REHEARSE);
        let (seconds, _) = run(command.args(grade.split(' ')).current_dir(folder.path("")));
        class.assert_graded_rightly();
        seconds
    };
    let whole = time();
    // With the runs kept and the reports gone, all is done again but the running.
    fs::rename(folder.path("reports"), folder.path("first")).unwrap();
    fs::create_dir(folder.path("reports")).unwrap();
    fs::rename(folder.path("first/.cache"), folder.path("reports/.cache")).unwrap();
    let rest = time();
    let percent = 100.0 * rest / (whole - rest);
    table::row(
        &format!("Intake, judging and reports for a D2L download of {students}"),
        &table::time(rest),
        &format!("{percent:.1}% of the time of running them"),
        Some(("at most 20%", percent <= 20.0)),
    );
}
