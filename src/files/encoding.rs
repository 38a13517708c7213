//! Text as editors really save it, turned into UTF-8.

use super::has_extension;
use crate::model::{File, Language};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::ops::Range;

/// Reads UTF-16 and UTF-8, with or without a byte order mark. Bytes that are neither are taken
/// as Windows-1252 one by one, so that a pasted comment does not garble the rest of a file.
pub fn decode(bytes: &[u8]) -> String {
    let (encoding, mark) = marked_encoding(bytes).unwrap_or((UTF_8, 0));
    let bytes = &bytes[mark..];
    if encoding != UTF_8 {
        return encoding.decode_without_bom_handling(bytes).0.into_owned();
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
    }
    text
}

/// The encoding that the first bytes give away, and the length of its byte order mark.
fn marked_encoding(bytes: &[u8]) -> Option<(&'static Encoding, usize)> {
    Encoding::for_bom(bytes).or(match bytes {
        [1..=127, 0, 1..=127, 0, ..] => Some((UTF_16LE, 0)),
        [0, 1..=127, 0, 1..=127, ..] => Some((UTF_16BE, 0)),
        _ => None,
    })
}

/// A source file as its interpreter or compiler can read it. Other files stay as they are.
pub fn runnable(file: File) -> File {
    let language = Language::of(&file.path);
    let has_shebang = file.bytes.starts_with(b"#!") || file.bytes.starts_with(b"\xEF\xBB\xBF#!");
    let is_source = language.is_some() || has_shebang || has_extension(&file.path, &["h", "hpp"]);
    let is_marked = marked_encoding(&file.bytes).is_some();
    if !is_source || (!is_marked && file.bytes.contains(&0)) {
        return file;
    }
    let mut text = decode(&file.bytes);
    if matches!(language, Some(Language::Python) | None)
        && let Some(name) = declared_coding(&text)
    {
        let declared = text[name.clone()].to_ascii_lowercase();
        if !(declared.starts_with("utf-8") || declared == "utf8") {
            if !is_marked {
                return file;
            }
            text.replace_range(name, "utf-8");
        }
    }
    if language == Some(Language::Shell) || text.starts_with("#!") {
        text = text.replace("\r\n", "\n");
    }
    File {
        bytes: text.into_bytes().into(),
        ..file
    }
}

/// Where a Python coding line (PEP 263) names its encoding.
fn declared_coding(source: &str) -> Option<Range<usize>> {
    let is_name = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    let mut line_end = 0;
    for line in source.split_inclusive('\n').take(2) {
        line_end += line.len();
        if !line.trim().is_empty() && !line.trim_start().starts_with('#') {
            break;
        }
        if let Some((_, rest)) = line.split_once("coding:").or(line.split_once("coding=")) {
            let rest = rest.trim_start_matches([' ', '\t']);
            let start = line_end - rest.len();
            let length = rest.find(|c| !is_name(c)).unwrap_or(rest.len());
            return (length > 0).then_some(start..start + length);
        }
    }
    None
}
