//! Names and keys with the differences of spelling taken out.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// In lower case and without accents. Words that hold a digit are no part of a name.
pub fn words(name: &str) -> Vec<String> {
    let mut plain = String::new();
    for letter in name.nfkd().flat_map(char::to_lowercase) {
        match letter {
            '\'' | '’' | 'ʼ' | '`' => {}
            'ß' => plain.push_str("ss"),
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'ø' => plain.push('o'),
            'ł' => plain.push('l'),
            'đ' | 'ð' => plain.push('d'),
            'ı' => plain.push('i'),
            // The marks of other scripts tell names apart.
            '\u{300}'..='\u{36f}' => {}
            _ if letter.is_alphanumeric() || is_combining_mark(letter) => plain.push(letter),
            _ => plain.push(' '),
        }
    }
    let words = plain
        .split_whitespace()
        .filter(|word| !word.contains(char::is_numeric));
    words.map(str::to_owned).collect()
}

/// Each way to move the first words to the end. `Ana Ruiz Vega` is `Ruiz Vega, Ana`, and is
/// not `Ana Vega Ruiz`.
pub fn orders(words: &[String], gap: &str) -> impl Iterator<Item = String> {
    (0..words.len()).map(move |at| [&words[at..], &words[..at]].concat().join(gap))
}

/// A number loses its leading zeros, as it does in a spreadsheet.
pub fn key(text: &str) -> String {
    let text = text.trim().trim_start_matches('#');
    match text.trim_start_matches('0') {
        digits if is_number(digits) => digits.to_owned(),
        _ => text.nfc().flat_map(char::to_lowercase).collect(),
    }
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
