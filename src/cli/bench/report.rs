//! Measurements beside their targets, as text and as JSON.

use serde_json::{Map, Value, json};

/// What a part measured, as JSON keys and as text.
pub struct Report {
    pub figures: Value,
    pub lines: Vec<String>,
}

/// One measurement against its target.
pub struct Figure {
    pub key: &'static str,
    pub what: String,
    pub value: f64,
    pub target: std::ops::RangeInclusive<f64>,
}

impl Figure {
    pub fn at_most(most: f64, key: &'static str, value: f64, what: String) -> Self {
        Self { key, what, value, target: 0.0..=most }
    }

    pub fn at_least(least: f64, key: &'static str, value: f64, what: String) -> Self {
        Self { key, what, value, target: least..=f64::INFINITY }
    }
}

impl Report {
    pub fn of(part: &str, figures: Vec<Figure>) -> Self {
        let line = |Figure { what, value, target, .. }: &Figure| {
            let goal = match (*target.start(), *target.end()) {
                (0.0, f64::INFINITY) => String::new(),
                (least, f64::INFINITY) => format!("≥ {least}"),
                (_, most) => format!("≤ {most}"),
            };
            format!("{value:9.2}  {goal:7}{}  {what}", if target.contains(value) { "       " } else { " missed" })
        };
        let entry = |figure: &Figure| {
            (
                figure.key.into(),
                json!({"value": figure.value, "meets_target": figure.target.contains(&figure.value), "what": figure.what}),
            )
        };
        Self {
            lines: figures.iter().map(line).collect(),
            figures: json!({part: Map::from_iter(figures.iter().map(entry))}),
        }
    }
}
