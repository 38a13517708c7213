//! Embeds every file under `cases/*/`, so that the installed binary needs no other file.

use std::path::{Path, PathBuf};
use std::{env, fmt::Write, fs, io};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=cases");
    let cases = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("cases");
    let mut table = String::from("&[\n");
    for path in files_under(&cases)? {
        let relative = path.strip_prefix(&cases)?.to_string_lossy();
        if let Some((assignment, file)) = relative.split_once('/') {
            let source =
                format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/cases/\", {relative:?})");
            writeln!(
                table,
                "({assignment:?}, {file:?}, include_bytes!({source})),"
            )?;
        }
    }
    table.push(']');
    fs::write(Path::new(&env::var("OUT_DIR")?).join("cases.rs"), table)?;
    Ok(())
}

fn files_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    if !folder.is_dir() {
        return Ok(files);
    }
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name();
        if name.as_encoded_bytes().starts_with(b".") || name == "__pycache__" {
            continue;
        }
        if entry.file_type()?.is_dir() {
            files.extend(files_under(&entry.path())?);
        } else {
            files.push(entry.path());
        }
    }
    files.sort();
    Ok(files)
}
