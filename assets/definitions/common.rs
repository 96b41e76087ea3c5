/// The value of a property.
#[derive(Clone, Debug, PartialEq)]
#[allow(dead_code, missing_docs)]
pub enum Value {
    Bool(bool),
    Int(i64),
    Number(f64),
    /// Free text, or the option of a choice.
    Text(String),
    /// Red, green and blue.
    Colour([u8; 3]),
    /// The ids that lead to another entity, with slashes between them, or nothing for no entity.
    Link(String),
    /// Each stop is tiles east, tiles south and floors up from its entity.
    Route(Vec<(i32, i32, f32)>),
    List(Vec<Value>),
}

/// Lets each `read` take the values of the `skywright` crate. Call it once, with the name of this module.
#[allow(unused_macros)]
macro_rules! use_skywright {
    ($definitions:ident) => {
        impl From<&skywright::world::Value> for $definitions::Value {
            #[allow(unreachable_patterns)]
            fn from(value: &skywright::world::Value) -> Self {
                use skywright::world::Value as Theirs;
                match value {
                    Theirs::Bool(is_on) => Self::Bool(*is_on),
                    Theirs::Int(number) => Self::Int(*number),
                    Theirs::Number(number) => Self::Number(*number),
                    Theirs::Text(text) | Theirs::Choice(text) => Self::Text(text.clone()),
                    Theirs::Colour(colour) => Self::Colour(colour.0),
                    Theirs::Link(..) if *value == Theirs::NO_LINK => Self::Link(String::new()),
                    Theirs::Link(path, id) => {
                        Self::Link(path.iter().map(|step| format!("{step}/")).chain([id.to_string()]).collect())
                    }
                    Theirs::Route(stops) => Self::Route(stops.iter().map(|stop| (stop.0, stop.1, stop.2)).collect()),
                    Theirs::List(items) => Self::List(items.iter().map(Self::from).collect()),
                    _ => Self::List(Vec::new()),
                }
            }
        }
    };
}
#[allow(unused_imports)]
pub(crate) use use_skywright;
