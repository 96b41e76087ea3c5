//! The control for each type of property value.

use egui::{Response, Ui};

use super::{fields, parts};
use crate::world::{Colour, Value};

/// A number field counts in floats, which hold whole numbers exactly up to here.
const LARGEST_INT: i64 = 1 << 53;

/// An empty value of each type, in the order in which they are offered.
pub fn blanks() -> [Value; 9] {
    [
        Value::Bool(false),
        Value::Int(0),
        Value::Number(0.0),
        Value::Text(String::new()),
        Value::Colour(Colour([255; 3])),
        Value::Choice("first".into()),
        Value::NO_LINK,
        Value::Route(Vec::new()),
        Value::List(Vec::new()),
    ]
}

pub fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Bool(_) => "Yes or no",
        Value::Int(_) => "Whole number",
        Value::Number(_) => "Number",
        Value::Text(_) => "Text",
        Value::Colour(_) => "Colour",
        Value::Choice(_) => "Choice",
        Value::Link(..) => "Link to an entity",
        Value::Route(_) => "Route",
        Value::List(_) => "List",
    }
}

fn text(ui: &mut Ui, text: &mut String) -> Response {
    let field = ui.add(parts::lines_field(text));
    parts::is_entered(ui, &field);
    field.on_hover_text("Shift+Enter starts a new line")
}

/// A link or a route is set on the canvas, and is only named here.
pub fn control(ui: &mut Ui, name: &str, value: &mut Value, options: &[String]) -> Response {
    match value {
        Value::Bool(is_on) => ui.checkbox(is_on, ""),
        Value::Int(held) => fields::number(ui, name, held, -LARGEST_INT..=LARGEST_INT, 0.1),
        Value::Number(held) => fields::number(ui, name, held, -1e12..=1e12, 0.05),
        Value::Choice(chosen) if !options.is_empty() => {
            fields::choice(ui, name, chosen, options.iter().map(|option| (option.clone(), option)))
        }
        Value::Text(held) | Value::Choice(held) => text(ui, held),
        Value::Colour(colour) => ui.color_edit_button_srgb(&mut colour.0),
        other => ui.add(egui::Label::new(egui::RichText::new(type_name(other)).weak()).truncate()),
    }
}
