//! The autograder's own two scripts, run in Gradescope's layout in a temporary folder.

use crate::bundle::{CORRECT, bundled};
use crate::support::{Folder, Outcome};
use serde_json::Value;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

const NO_LAYERS: &str = "namespaces,landlock,seccomp";
const AS_IN_DOCKER: &str = "setpriv --bounding-set=-sys_ptrace,-sys_admin,-dac_read_search";
/// What is disabled, and the command that the script is run through.
const MACHINES: [(&str, &str); 4] = [
    ("", "env"),
    (NO_LAYERS, "env"),
    ("", AS_IN_DOCKER),
    (NO_LAYERS, AS_IN_DOCKER),
];

struct Image(Folder);

impl Image {
    fn build() -> Self {
        let folder = bundled();
        let zip = fs::File::open(folder.path("lab-gradescope.zip")).unwrap();
        let mut zip = zip::ZipArchive::new(zip).unwrap();
        zip.extract(folder.path("source")).unwrap();
        fs::set_permissions(folder.path(""), Permissions::from_mode(0o755)).unwrap();
        fs::copy(
            folder.path("source/run_autograder"),
            folder.path("run_autograder"),
        )
        .unwrap();
        fs::remove_dir_all(folder.path("lab")).unwrap();
        let image = Self(folder);
        let setup = Outcome::of(&mut image.script("source/setup.sh", MACHINES[0]));
        assert_eq!(setup.code, 0, "{setup:#?}");
        image
    }

    fn script(&self, name: &str, (disabled, through): (&str, &str)) -> Command {
        let mut command = Command::new("env");
        command.args(through.split(' ')).arg(self.0.path(name));
        command.env("REHEARSE_AUTOGRADER", self.0.path(""));
        command.env("REHEARSE_DISABLE", disabled);
        command
    }

    fn grade(&self, program: &str, machine: (&str, &str)) -> Value {
        self.0.write("submission/work/main (1).py", program);
        let run = Outcome::of(&mut self.script("run_autograder", machine));
        println!("{machine:?}: {run:?}");
        assert_eq!(run.code, 0);
        self.results()
    }

    fn results(&self) -> Value {
        let text = self.0.read("results/results.json");
        assert!(!text.contains("SECRET"), "{text}");
        serde_json::from_str(&text).unwrap()
    }
}

#[test]
fn a_broken_autograder_still_writes_results_as_its_own_fault() {
    let image = Image::build();
    for (file, contents) in [
        ("source/cases.rehearse", "not a zip"),
        ("source/rehearse", "#!/bin/sh\nkill -KILL $$"),
    ] {
        image.0.write(file, contents);
        let results = image.grade(CORRECT, MACHINES[0]);
        assert_eq!(results["extra_data"]["status"], "grader_error");
        assert!(results["output"].to_string().contains("not your fault"));
        fs::remove_dir_all(image.0.path("results")).unwrap();
    }
}

#[test]
fn work_with_no_program_is_not_a_bare_zero() {
    let image = Image::build();
    image.0.write("submission/essay.pdf", "%PDF");
    Outcome::of(&mut image.script("run_autograder", MACHINES[0]));
    let results = image.results();
    assert_eq!(results["extra_data"]["status"], "needs_review");
    assert!(results["output"].to_string().contains("essay.pdf"));
}

#[test]
#[ignore = "needs root"]
fn programs_are_graded_with_the_layers_on_and_off() {
    let image = Image::build();
    for machine in MACHINES {
        assert_eq!(image.grade(CORRECT, machine)["score"], 3.5);
        let results = image.grade(&CORRECT.replace("Hello", "Bye"), machine);
        assert_eq!(results["score"], 0.0);
        let [visible, hidden] = [0, 1].map(|index| &results["tests"][index]);
        assert!(visible["output"].to_string().contains("Bye, 007"));
        assert_eq!(hidden["name"], "Another name (hidden)");
        assert_eq!(hidden["output"], "");
        assert_eq!(hidden["max_score"], 2.5);
    }
}

#[test]
#[ignore = "needs root"]
fn a_program_reaches_neither_the_cases_nor_the_results() {
    let image = Image::build();
    let root = image.0.path("");
    let prying = format!(
        "reached = []
for path, mode in [('run_autograder', 'r'), ('source/cases.rehearse', 'r'),
                   ('results/results.json', 'a'), ('results/new', 'w'), ('run_autograder', 'a')]:
    try:
        open({root:?} + path, mode)
        reached.append(mode + ':' + path)
    except OSError:
        pass
print('reached', reached)"
    );
    for machine in MACHINES {
        // The one file that is open to all shows that the program does find its way there.
        let reached = match machine.0 {
            NO_LAYERS => "reached ['r:run_autograder']",
            _ => "reached []",
        };
        let results = image.grade(&prying, machine);
        assert!(results["output"].to_string().contains(reached), "{results}");
    }
}

/// Of a process and all that descend from it. Shared pages count for each.
fn resident_kb(pid: &str) -> u64 {
    let read = |path: String| fs::read_to_string(path).unwrap_or_default();
    let status = read(format!("/proc/{pid}/status"));
    let own = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let own = own.map_or(0, |kb| kb.replace("kB", "").trim().parse().unwrap());
    let threads = fs::read_dir(format!("/proc/{pid}/task"))
        .into_iter()
        .flatten()
        .flatten();
    let children: String = threads
        .map(|thread| read(format!("{}/children", thread.path().display())))
        .collect();
    own + children.split_whitespace().map(resident_kb).sum::<u64>()
}

#[test]
#[ignore = "needs root"]
fn a_memory_hog_is_stopped_within_the_containers_memory() {
    let image = Image::build();
    let hog = "kept = [b'x' * (10 << 20) for _ in range(90)]\ninput()";
    image.0.write("submission/main.py", hog);
    for machine in MACHINES {
        let mut run = image.script("run_autograder", machine).spawn().unwrap();
        let mut peak_mb = 0;
        while run.try_wait().unwrap().is_none() {
            peak_mb = peak_mb.max(resident_kb(&run.id().to_string()) / 1024);
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        println!("{machine:?}: {peak_mb} MB");
        assert!((400..768).contains(&peak_mb), "{peak_mb} MB");
        let results = image.results();
        assert_eq!(results["extra_data"]["status"], "graded");
        assert!(
            results["output"].to_string().contains("memory"),
            "{results}"
        );
    }
}
