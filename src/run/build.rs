//! Compiles a submission once, as a run like any other.

use super::machine::Machine;

use super::perform::perform_alone;
use super::recipe::{BUILT, Recipe, Start};

use super::stage::{Built, Stage};
use crate::model::{Ending, Entry, Limits, MEGABYTE, Program};
use std::io;
use std::time::Duration;

/// Compilers need more than the programs that they build, whatever the assignment allows those.
const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(30),
    wall: Duration::from_secs(20),
    output_bytes: MEGABYTE,
    memory_bytes: 2048 * MEGABYTE,
    processes: 512,
    disk_bytes: 256 * MEGABYTE,
};

/// The inner error holds the compiler's messages.
pub fn build(
    program: &Program,
    recipe: Recipe,
    machine: &Machine,
) -> io::Result<Result<Built, String>> {
    let mut files = program.files.clone();
    if let Entry::File(main) = &program.entry {
        // A download or an upload loses the mode.
        files
            .iter_mut()
            .for_each(|file| file.executable |= file.path == *main);
    }
    let Some(command) = recipe.build else {
        return Ok(Ok(Built {
            files,
            start: recipe.start,
            tools: recipe.tools,
        }));
    };
    // Classes that were handed in could be older than their source.
    files.retain(|file| !file.path.ends_with(".class"));
    let compiler = Built {
        files,
        start: Start::Command(command),
        tools: recipe.tools,
    };
    let limits = Limits {
        memory_bytes: machine.build_memory.unwrap_or(LIMITS.memory_bytes),
        ..LIMITS
    };
    let mut stage = Stage::new(&compiler, limits, machine)?;
    let run = perform_alone(&mut stage)?;
    if run.succeeded {
        let mut files = stage.warden.collect(None)?;
        // The sandbox may only have pretended to let the linker set the mode.
        files
            .iter_mut()
            .for_each(|file| file.executable |= BUILT.strip_prefix("./") == Some(&file.path));
        return Ok(Ok(Built {
            files,
            start: recipe.start,
            tools: compiler.tools.clone(),
        }));
    }
    let mut messages: Vec<_> = run
        .observation
        .turns
        .into_iter()
        .flat_map(|turn| turn.lines)
        .collect();
    if run.observation.ending != Ending::Exited {
        messages.push("The compiler had to be stopped before it finished.".to_owned());
    }
    Ok(Err(without_temporary_names(&messages.join("\n"))))
}

/// The linker names the compiler's temporary files, which differ in every build.
fn without_temporary_names(messages: &str) -> String {
    let words = messages
        .split(' ')
        .map(|word| match word.split_once("../tmp/") {
            Some((before, _)) => format!("{before}(object file):"),
            None => word.to_owned(),
        });
    words.collect::<Vec<_>>().join(" ")
}
