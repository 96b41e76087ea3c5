//! A list as a table for people to read.

use serde_json::Value as Json;

use super::item::Item;

fn cell(value: &Json) -> String {
    let text = match value {
        Json::Null => String::new(),
        Json::Bool(value) => if *value { "yes" } else { "no" }.into(),
        // A name may hold a line break, which would split its row.
        Json::String(text) => text.replace(char::is_control, " "),
        Json::Array(entries) => entries.iter().map(cell).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    };
    if text.is_empty() { "-".into() } else { text }
}

/// A heading, and a line for each item.
pub fn of(items: &[Item], columns: &[&str]) -> String {
    let mut rows = vec![Vec::from_iter(columns.iter().map(|key| key.to_uppercase()))];
    rows.extend(items.iter().map(|item| columns.iter().map(|key| cell(item.get(key))).collect()));
    let width_of = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..columns.len()).map(width_of).collect();
    let line = |row: &Vec<String>| {
        let cells =
            row.iter().zip(&widths).map(|(text, &width)| text.clone() + &" ".repeat(width - text.chars().count()));
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
