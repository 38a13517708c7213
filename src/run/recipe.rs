//! How each kind of program is built and started.

use super::platform;
use super::toolchain::{Tool, Toolchain, is_python};
use crate::model::{Entry, Error, File, Language, Program, Result};
use regex::bytes::Regex;
use std::ffi::OsString;
use std::sync::LazyLock;

/// The argument that makes our executable play a built-in reference.
pub const REFERENCE_ARGUMENT: &str = "__reference";
const BUILT: &str = "./program.out";

pub struct Recipe {
    pub build: Option<Vec<OsString>>,
    pub start: Start,
}

#[derive(Clone)]
pub enum Start {
    Command(Vec<OsString>),
    Python {
        interpreter: Tool,
        script: String,
    },
    /// The class to run is known only after the build.
    Java {
        java: Tool,
        stem: String,
    },
}

impl Recipe {
    pub fn of(program: &Program, tools: &Toolchain) -> Result<Self> {
        match &program.entry {
            Entry::File(path) => Self::of_file(path, program, tools),
            Entry::Command(argv) => Self::of_command(argv, program, tools),
            Entry::Builtin(name) => {
                let path = platform::own_executable().map_err(super::machine_fault)?;
                Ok(Self::unbuilt(command(
                    &Tool { path },
                    [REFERENCE_ARGUMENT, name],
                )))
            }
        }
    }

    fn unbuilt(argv: Vec<OsString>) -> Self {
        Self {
            build: None,
            start: Start::Command(argv),
        }
    }

    fn python(interpreter: Tool, script: &str) -> Self {
        let script = script.to_owned();
        Self {
            build: None,
            start: Start::Python {
                interpreter,
                script,
            },
        }
    }

    fn compiled(build: Vec<OsString>) -> Self {
        Self {
            build: Some(build),
            start: Start::Command(vec![BUILT.into()]),
        }
    }

    fn of_file(path: &str, program: &Program, tools: &Toolchain) -> Result<Self> {
        // With this prefix, a file's name can be taken for no option.
        let local = &*format!("./{path}");
        let plain = if path.starts_with(['-', '@']) {
            local
        } else {
            path
        };
        Ok(match Language::of(path) {
            Some(Language::Python) => Self::python(tools.find("python3")?, path),
            Some(Language::JavaScript) => {
                Self::unbuilt(command(&tools.find("node")?, ["--no-warnings", plain]))
            }
            Some(Language::Shell) => {
                let bash = tools.find("bash")?;
                Self {
                    build: Some(command(&bash, ["-O", "extglob", "-n", plain])),
                    start: Start::Command(command(&bash, [plain])),
                }
            }
            Some(language @ (Language::C | Language::Cpp)) => {
                let (compiler, kind) = if language == Language::C {
                    ("cc", "c")
                } else {
                    ("c++", "c++")
                };
                let others = other_units(path, language, &program.files);
                let sources = [plain].into_iter().chain(others.iter().map(String::as_str));
                let arguments = ["-w", "-o", BUILT, "-x", kind].into_iter().chain(sources);
                Self::compiled(command(
                    &tools.find(compiler)?,
                    arguments.chain(["-lm", "-pthread"]),
                ))
            }
            Some(Language::Rust) => {
                let options = "--edition=2021 --crate-name=program -Awarnings -Cstrip=symbols -o";
                let linker = format!("-Clinker={}", tools.find("cc")?.path.display());
                let arguments = options.split(' ').chain([BUILT, &linker, plain]);
                Self::compiled(command(&tools.find("rustc")?, arguments))
            }
            Some(Language::Java) => {
                let options = JVM_OPTIONS.map(|option| format!("-J{option}"));
                let arguments = "-encoding UTF-8 -nowarn -proc:none -d . -sourcepath .".split(' ');
                let arguments = options
                    .iter()
                    .map(String::as_str)
                    .chain(arguments)
                    .chain([plain]);
                Self {
                    build: Some(command(&tools.find("javac")?, arguments)),
                    start: Start::Java {
                        java: tools.find("java")?,
                        stem: path[..path.len() - ".java".len()].to_owned(),
                    },
                }
            }
            None => match program.file(path).and_then(shebang) {
                Some(mut argv) => {
                    argv.push(plain.to_owned());
                    Self::of_command(&argv, program, tools)?
                }
                None => Self::unbuilt(vec![local.into()]),
            },
        })
    }

    fn of_command(argv: &[String], program: &Program, tools: &Toolchain) -> Result<Self> {
        let Some((name, arguments)) = argv.split_first() else {
            return Err(Error::usage(
                "the command is empty",
                "Name a program after `--`.",
            ));
        };
        if name.contains('/') && !name.starts_with('/') {
            return Ok(Self::unbuilt(argv.iter().map(OsString::from).collect()));
        }
        let tool = tools.find(name)?;
        Ok(match arguments {
            [script]
                if is_python(name) && !script.contains('/') && program.file(script).is_some() =>
            {
                Self::python(tool, script)
            }
            _ => Self::unbuilt(command(&tool, arguments.iter().map(String::as_str))),
        })
    }
}

fn command<'a>(tool: &Tool, arguments: impl IntoIterator<Item = &'a str>) -> Vec<OsString> {
    let arguments = arguments.into_iter().map(OsString::from);
    [tool.path.clone().into()]
        .into_iter()
        .chain(arguments)
        .collect()
}

/// The interpreter that a script's first line names, with its options.
fn shebang(file: &File) -> Option<Vec<String>> {
    let line = file
        .bytes
        .strip_prefix(b"#!")?
        .split(|byte| *byte == b'\n')
        .next()?;
    let words = str::from_utf8(line).ok()?.split_whitespace();
    let words = words.skip_while(|word| word.ends_with("/env") || *word == "-S");
    Some(words.map(str::to_owned).collect::<Vec<_>>()).filter(|words| !words.is_empty())
}

/// The source files to compile beside `main`: those with no `main` of their own, that nothing
/// includes, in a program that includes a header of its own. A stray draft then breaks no build.
fn other_units(main: &str, language: Language, files: &[File]) -> Vec<String> {
    static MAIN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)\bmain\s*\(").expect("a valid pattern"));
    let is_included = |file: &File| {
        let quoted = format!("\"{}\"", file.path);
        files
            .iter()
            .any(|other| String::from_utf8_lossy(&other.bytes).contains(&quoted))
    };
    let is_header = |file: &File| file.path.ends_with(".h") || file.path.ends_with(".hpp");
    if !files
        .iter()
        .any(|file| is_header(file) && is_included(file))
    {
        return Vec::new();
    }
    let units = files.iter().filter(|file| {
        file.path != main
            && Language::of(&file.path) == Some(language)
            && !MAIN.is_match(&file.bytes)
            && !is_included(file)
    });
    units.map(|file| format!("./{}", file.path)).collect()
}

/// A quick start, few threads, no file in `/tmp` and none of the JVM's own remarks.
const JVM_OPTIONS: [&str; 5] = [
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-Xlog:disable",
    "-Dfile.encoding=UTF-8",
];

/// Runs the class that is named after the source file, or else another that has a `main`.
pub fn java_command(java: &Tool, stem: &str, built: &[File]) -> Vec<OsString> {
    let has_main = |file: &&File| {
        file.bytes
            .windows(6)
            .any(|constant| constant == b"\0\x04main")
    };
    let classes = built
        .iter()
        .filter(has_main)
        .filter_map(|file| file.path.strip_suffix(".class"));
    let class = classes.min_by_key(|class| class.rsplit('/').next() != Some(stem));
    let class = class.unwrap_or(stem).replace('/', ".");
    command(java, JVM_OPTIONS.into_iter().chain(["-cp", ".", &class]))
}
