//! Holds the source to the rules of docs/architecture.md.

use crate::support::repo;
use regex::Regex;
use std::fs;

/// A module may import only those before it.
const ORDER: &str = "model files yaml assignment lms intake policy run judge explore verify gradebook report workflow cli";
const PURE: &str = "model yaml lms policy judge explore verify gradebook report assignment";

/// The path and the text, without its unit tests, of each source file of a module.
fn sources(module: &str) -> Vec<(String, String)> {
    let entries = walkdir::WalkDir::new(repo("src").join(module)).into_iter();
    let paths = entries.map(|entry| {
        entry
            .unwrap()
            .path()
            .strip_prefix(repo("src"))
            .unwrap()
            .display()
            .to_string()
    });
    let read = |path: String| {
        let text = fs::read_to_string(repo("src").join(&path)).unwrap();
        (
            path,
            text.split("#[cfg(test)]\nmod tests {")
                .next()
                .unwrap()
                .to_owned(),
        )
    };
    paths
        .filter(|path| path.ends_with(".rs") && !path.contains("tests") && !path.contains("schema"))
        .map(read)
        .collect()
}

#[test]
fn imports_run_one_way() {
    let modules: Vec<_> = ORDER.split(' ').collect();
    let folders = fs::read_dir(repo("src"))
        .unwrap()
        .flatten()
        .filter(|entry| entry.path().is_dir());
    assert_eq!(
        folders.count(),
        modules.len(),
        "a module is missing from the order"
    );
    for (index, module) in modules.iter().enumerate().take(modules.len() - 1) {
        let later = modules[index + 1..].join("|");
        let import = Regex::new(&format!(r"crate::(\{{([^;]*,)?\s*)?({later})\b")).unwrap();
        for (path, text) in sources(module) {
            assert_eq!(
                import.find(&text).map(|found| found.as_str()),
                None,
                "{path}"
            );
        }
    }
}

#[test]
fn the_pure_modules_touch_no_file_clock_or_process() {
    let impure = Regex::new(
        r"\b(fs|process|env|thread)::|\bnow\(\)|\.is_(file|dir)\(\)|files::(read|list)\(",
    )
    .unwrap();
    let fetchers = [
        "assignment/mod.rs",
        "assignment/folder.rs",
        "assignment/draft.rs",
        "assignment/bundle/mod.rs",
    ];
    for (path, text) in PURE
        .split(' ')
        .flat_map(sources)
        .filter(|(path, _)| !fetchers.contains(&&**path))
    {
        assert_eq!(
            impure.find(&text).map(|found| found.as_str()),
            None,
            "{path}"
        );
    }
}
