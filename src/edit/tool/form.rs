//! How a tool shows its options without knowing the UI toolkit.

use std::ops::RangeInclusive;

use crate::world::{Catalog, Key, PrefabId, TileDef, World};

/// An action of the window that a tool can offer as a button, or name the key of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowAction {
    Rotate,
    FlipX,
    FlipY,
    KeepStamp,
    Reroll,
}

/// Gives the key that an action is bound to, in words.
pub type KeyNames<'a> = &'a dyn Fn(WindowAction) -> String;

/// The part of a hint that names the keys for turning.
pub fn turning_hint(keys: KeyNames) -> String {
    format!(
        "{} rotates, {} and {} flip",
        keys(WindowAction::Rotate),
        keys(WindowAction::FlipX),
        keys(WindowAction::FlipY)
    )
}

/// A field for a number.
pub struct NumberField<'a> {
    pub name: &'a str,
    pub tooltip: &'a str,
    pub range: RangeInclusive<f64>,
    /// How much it changes for each point that it is dragged.
    pub speed: f64,
    pub is_whole: bool,
}

/// A row of controls. An empty tooltip shows none.
pub trait Form {
    fn label(&mut self, text: &str);
    fn checkbox(&mut self, name: &str, value: &mut bool, tooltip: &str);
    /// Says whether it was clicked.
    fn button(&mut self, name: &str, tooltip: &str) -> bool;
    /// One of several buttons, of which the current one is lit. Says whether it was clicked.
    fn radio(&mut self, name: &str, is_on: bool, tooltip: &str) -> bool;
    fn action(&mut self, action: WindowAction);
    /// Gives the new value if it was changed. Tools call [`number`](#method.number) instead.
    fn number_field(&mut self, field: NumberField, value: f64) -> Option<f64>;
    /// Gives the index that was picked. Tools call [`choice`](#method.choice) instead.
    fn drop_down(&mut self, name: &str, current: Option<usize>, options: &[String], tooltip: &str) -> Option<usize>;
    /// A drop-down list of the tiles that pass a test, and the current one, each with its picture.
    fn tile(&mut self, name: &str, key: &mut Key, catalog: &Catalog, fits: &dyn Fn(&TileDef) -> bool, tooltip: &str);
    /// A drop-down list whose options may each show a prefab. Gives the index that was picked.
    fn prefab(
        &mut self,
        name: &str,
        world: &World,
        current: Option<usize>,
        options: &[(String, Option<PrefabId>)],
    ) -> Option<usize>;
    /// A drop-down list of the road styles, each with its picture.
    fn road_style(&mut self, name: &str, key: &mut Key, world: &World);
    /// A drop-down list of the entity types, each with its picture.
    fn entity_type(&mut self, name: &str, key: &mut Option<Key>, catalog: &Catalog);
}

/// A type that a number field can edit.
pub trait Number: Copy {
    const IS_WHOLE: bool;
    fn to_f64(self) -> f64;
    fn from_f64(value: f64) -> Self;
}

macro_rules! numbers {
    ($($number:ty: $is_whole:literal),+) => {
        $(impl Number for $number {
            const IS_WHOLE: bool = $is_whole;

            fn to_f64(self) -> f64 {
                self as f64
            }

            fn from_f64(value: f64) -> Self {
                value as Self
            }
        })+
    };
}
numbers!(i32: true, u64: true, f32: false, f64: false);

impl dyn Form + '_ {
    pub fn number<T: Number>(
        &mut self,
        name: &str,
        value: &mut T,
        range: RangeInclusive<T>,
        speed: f64,
        tooltip: &str,
    ) {
        let range = range.start().to_f64()..=range.end().to_f64();
        let field = NumberField { name, tooltip, range, speed, is_whole: T::IS_WHOLE };
        *value = self.number_field(field, value.to_f64()).map_or(*value, T::from_f64);
    }

    /// A drop-down list of values, each with its text.
    pub fn choice<T: PartialEq>(
        &mut self,
        name: &str,
        value: &mut T,
        options: impl IntoIterator<Item = (T, impl ToString)>,
        tooltip: &str,
    ) {
        let (mut values, texts): (Vec<_>, Vec<_>) =
            options.into_iter().map(|(value, text)| (value, text.to_string())).unzip();
        if let Some(index) = self.drop_down(name, values.iter().position(|option| option == value), &texts, tooltip) {
            *value = values.swap_remove(index);
        }
    }
}
