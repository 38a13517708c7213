//! Judges a case that calls the program's functions.

use super::hints::quote;
use super::rules::{same, same_number};
use super::ruling::Ruling;
use crate::model::{Call, Case, Hint, Observation, Outcome, Rules, Verdict};
use serde_json::Value;

pub fn judge(case: &Case, expected: &Observation, actual: &Observation) -> Ruling {
    for (index, call) in case.setup.calls.iter().enumerate() {
        let of_reference = match expected.calls.get(index) {
            Some(Outcome::Returned { value, .. }) => Some(value),
            _ => None,
        };
        let right = call
            .returns
            .as_ref()
            .or(of_reference)
            .unwrap_or(&Value::Null);
        let (function, spelled) = (&call.function, quote(&spell_call(call), 0));
        let should = format!("{spelled} should return {}", quote(&python(right), 0));
        let (code, text) = match actual.calls.get(index) {
            Some(Outcome::Returned { value, .. }) if agree(&case.rules, right, value) => continue,
            Some(Outcome::Returned {
                value: Value::Null, ..
            }) => (
                "wrong_result",
                format!(
                    "{should}, but returned `None`. A function gives `None` when it ends without a `return`."
                ),
            ),
            Some(Outcome::Returned { spelled, .. }) => (
                "wrong_result",
                format!("{should}, but returned {}.", quote(spelled, 0)),
            ),
            Some(Outcome::Undefined) => (
                "missing_function",
                format!(
                    "Your file defines no function `{function}`. Check its spelling and letter case."
                ),
            ),
            Some(Outcome::Asked) => ("wrong_result", format!("{should}, but it asked for input.")),
            None => (
                "wrong_result",
                format!("{should}, but your program ended without a result."),
            ),
        };
        return Ruling::because(Verdict::WrongOutput, Hint::new(code, text), function);
    }
    Ruling::bare(Verdict::Pass)
}

/// Names the first call that gave no result.
pub fn blame(case: &Case, actual: &Observation) -> Option<Hint> {
    let call = case.setup.calls.get(actual.calls.len())?;
    Some(Hint::new(
        "call",
        format!("This case calls {}.", quote(&spell_call(call), 0)),
    ))
}

fn spell_call(call: &Call) -> String {
    format!(
        "{}({})",
        call.function,
        listed(call.arguments.iter().map(python))
    )
}

fn agree(rules: &Rules, expected: &Value, actual: &Value) -> bool {
    match (expected, actual) {
        (Value::String(left), Value::String(right)) => same(rules, left, right),
        (Value::Number(left), Value::Number(right)) => {
            (left.is_f64() || right.is_f64()) && left.as_f64() == right.as_f64()
                || same_number(rules, &left.to_string(), &right.to_string())
        }
        // As in Python, where `True == 1`.
        (Value::Bool(truth), Value::Number(number)) => number.as_u64() == Some(u64::from(*truth)),
        (Value::Array(left), Value::Array(right)) => {
            left.len() == right.len()
                && left
                    .iter()
                    .zip(right)
                    .all(|(left, right)| agree(rules, left, right))
        }
        (Value::Object(left), Value::Object(right)) => {
            left.len() == right.len()
                && left.iter().all(|(key, left)| {
                    right
                        .get(key)
                        .is_some_and(|right| agree(rules, left, right))
                })
        }
        _ => expected == actual,
    }
}

fn python(value: &Value) -> String {
    let string = |text: &str| format!("'{}'", text.escape_debug());
    match value {
        Value::Null => "None".to_owned(),
        Value::Bool(truth) => if *truth { "True" } else { "False" }.to_owned(),
        Value::Number(number) => number.to_string(),
        Value::String(text) => string(text),
        Value::Array(items) => format!("[{}]", listed(items.iter().map(python))),
        Value::Object(entries) => {
            format!(
                "{{{}}}",
                listed(entries.iter().map(|(key, value)| format!(
                    "{}: {}",
                    string(key),
                    python(value)
                )))
            )
        }
    }
}

fn listed(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}
