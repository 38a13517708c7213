//! Turns students' ids into names of files.

use std::collections::HashSet;

/// In characters, of up to four bytes each: file systems allow 255 bytes.
const LONGEST_STEM: usize = 60;

/// A name for each id, different from the others even where letter case does not count.
pub fn stems(ids: &[&str]) -> Vec<String> {
    let mut stems: Vec<String> = ids.iter().map(|id| safe_stem(id)).collect();
    // Ids that need no change choose first, so that none finds another's files under its name.
    let mut order: Vec<usize> = (0..ids.len()).collect();
    order.sort_by_key(|&index| stems[index] != ids[index]);
    let mut taken = HashSet::new();
    let clashing: Vec<usize> = (order.into_iter())
        .filter(|&index| !taken.insert(stems[index].to_lowercase()))
        .collect();
    for index in clashing {
        let mut numbered = (2..).map(|number| format!("{}-{number}", stems[index]));
        let free = numbered.find(|stem| taken.insert(stem.to_lowercase()));
        stems[index] = free.expect("the numbers do not end");
    }
    stems
}

fn safe_stem(id: &str) -> String {
    let safe = |(index, letter): (usize, char)| {
        let allowed = letter.is_alphanumeric() || (index > 0 && " -.@".contains(letter));
        if allowed { letter } else { '_' }
    };
    let letters = if id.is_empty() { "_" } else { id }.chars();
    letters.take(LONGEST_STEM).enumerate().map(safe).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn feedback_names_are_safe_and_distinct() {
        let paths = super::stems(&["a/b", "a_b", "A_B", "a_b-2", "../x", "-rf", "Zoë E"]);
        let stems = ["a_b-4", "a_b", "A_B-3", "a_b-2", "_._x", "_rf", "Zoë E"];
        assert_eq!(paths, stems);
    }
}
