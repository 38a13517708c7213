//! The word list, and the draw from it.

use std::hash::{BuildHasher, RandomState};
use std::{env, fs, io};

const FILE: &str = "words.txt";

const OWN_WORDS: &str = "\
    anchor badger basket biscuit blanket bramble cactus candle canyon chimney compass cricket \
    dolphin falcon fjord glacier hammock harbour jigsaw kettle lantern lobster magnet meadow \
    nutmeg orchard oyster pebble pelican pumpkin quartz rhubarb saddle sparrow thimble tulip \
    velvet walnut whistle zephyr";

/// The words of `words.txt` in the working folder or, without that file, our own.
pub fn load() -> io::Result<Vec<String>> {
    let problem = |cause: &str| io::Error::other(format!("{FILE}: {cause}"));
    let words = match fs::read(FILE) {
        Ok(bytes) => split(&String::from_utf8_lossy(&bytes)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => split(OWN_WORDS),
        Err(error) => return Err(problem(&error.to_string())),
    };
    if words.is_empty() {
        return Err(problem("there are no words; add some, or remove the file"));
    }
    Ok(words)
}

/// The number in `REHEARSE_SEED`, or else one by chance.
pub fn seed() -> u64 {
    let given = env::var("REHEARSE_SEED").ok();
    given
        .and_then(|text| text.parse().ok())
        .unwrap_or_else(|| RandomState::new().hash_one(()))
}

/// One of `words`, which must not be empty.
pub fn draw(words: &[String], seed: u64) -> &str {
    // SplitMix64, so that neighbouring seeds give unrelated draws on every platform.
    let mut mixed = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^= mixed >> 31;
    &words[(mixed % words.len() as u64) as usize]
}

fn split(text: &str) -> Vec<String> {
    let text = text.trim_start_matches('\u{feff}');
    text.split_whitespace().map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn neighbouring_seeds_draw_different_words() {
        let words = split(OWN_WORDS);
        for length in 3..=words.len() {
            let drawn: BTreeSet<_> = (1..=6).map(|seed| draw(&words[..length], seed)).collect();
            assert!(drawn.len() > 1, "{drawn:?} from {length} words");
        }
    }

    #[test]
    fn a_list_may_be_saved_one_word_to_a_line() {
        assert_eq!(split("\u{feff}ox\r\nyak\r\n\r\n"), ["ox", "yak"]);
    }
}
