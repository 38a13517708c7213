//! The Markdown table, printed a row at a time.

pub fn header() {
    println!("| What | Measured | Comparison | Target | Result |");
    println!("|---|---|---|---|---|");
}

pub fn row(what: &str, measured: &str, comparison: &str, target: Option<(&str, bool)>) {
    let (target, result) = match target {
        Some((target, true)) => (target, "met"),
        Some((target, false)) => (target, "**missed**"),
        None => ("", ""),
    };
    println!("| {what} | {measured} | {comparison} | {target} | {result} |");
}

pub fn time(seconds: f64) -> String {
    match seconds {
        ..0.1 => format!("{:.2} ms", seconds * 1000.0),
        0.1..2.0 => format!("{:.0} ms", seconds * 1000.0),
        _ => format!("{seconds:.1} s"),
    }
}
