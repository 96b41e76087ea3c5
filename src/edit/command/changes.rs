//! Commands that set some fields of a thing and leave the others as they are.

use std::collections::BTreeMap;

use serde::Serialize;

/// Serde for a field that may be left out, where leaving it out differs from setting it to `None`.
pub mod given {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
        T::deserialize(deserializer).map(Some)
    }

    pub fn serialize<T: Serialize, S: Serializer>(value: &Option<T>, serializer: S) -> Result<S::Ok, S::Error> {
        match value {
            Some(value) => value.serialize(serializer),
            None => serializer.serialize_none(),
        }
    }
}

/// Declares a struct with some fields of its own, and an optional field for each listed field of another struct.
///
/// Every field of that struct must be listed or excepted, so one that is added later cannot be left out of scripts by accident.
/// `with properties` adds two fields that set and remove custom properties one by one.
macro_rules! editing {
    (
        $(#[$doc:meta])*
        pub struct $name:ident { $($(#[$own_attribute:meta])* $own:ident: $own_type:ty,)* }
        sets $target:ident { $($field:ident: $field_type:ty,)* }
        except { $($excepted:ident),* }
        $(with $properties:ident)?
    ) => {
        $(#[$doc])*
        #[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $($(#[$own_attribute])* pub $own: $own_type,)*
            $(
                #[serde(default, skip_serializing_if = "Option::is_none", with = "crate::edit::command::changes::given")]
                pub $field: Option<$field_type>,
            )*
            $(
                /// Added to those that it has.
                #[serde(default, skip_serializing_if = "std::collections::BTreeMap::is_empty")]
                pub $properties: std::collections::BTreeMap<String, crate::world::Value>,
                /// Properties that it loses.
                #[serde(default, skip_serializing_if = "Vec::is_empty")]
                pub remove: Vec<String>,
            )?
        }

        impl $name {
            /// Sets the fields in which `new` differs from `old`.
            #[allow(clippy::too_many_arguments, reason = "it takes each of its own fields")]
            pub fn between($($own: $own_type,)* old: &$target, new: &$target) -> Self {
                let $target { $($field: _,)* $($excepted: _,)* $($properties: _,)? } = old;
                Self {
                    $($own,)*
                    $($field: (old.$field != new.$field).then(|| Clone::clone(&new.$field)),)*
                    $(
                        $properties: crate::edit::command::changes::changed_entries(&old.$properties, &new.$properties),
                        remove: old.$properties.keys().filter(|name| !new.$properties.contains_key(*name)).cloned().collect(),
                    )?
                }
            }

            fn set_fields(&self, target: &mut $target) {
                $(if let Some(value) = &self.$field {
                    Clone::clone_from(&mut target.$field, value);
                })*
                $(
                    target.$properties.retain(|name, _| !self.remove.contains(name));
                    target.$properties.extend(self.$properties.clone());
                )?
            }
        }
    };
}
pub(crate) use editing;

/// The entries of `new` that `old` lacks or has another value for.
pub fn changed_entries<V: Clone + PartialEq>(
    old: &BTreeMap<String, V>,
    new: &BTreeMap<String, V>,
) -> BTreeMap<String, V> {
    new.iter()
        .filter(|&(name, value)| old.get(name) != Some(value))
        .map(|(name, value)| (name.clone(), value.clone()))
        .collect()
}

/// Absorbs the next command if it sets the same fields, as each move of a slider does. The caller compares their targets.
pub fn overwrite<C: Clone + Serialize>(earlier: &mut C, next: &C) -> bool {
    fn same_fields(a: &serde_json::Value, b: &serde_json::Value) -> bool {
        let (Some(a), Some(b)) = (a.as_object(), b.as_object()) else { return true };
        a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| same_fields(a, b))
    }
    let (Ok(a), Ok(b)) = (serde_json::to_value(&*earlier), serde_json::to_value(next)) else { return false };
    let is_replaced = same_fields(&a, &b) && a.get("remove") == b.get("remove");
    if is_replaced {
        earlier.clone_from(next);
    }
    is_replaced
}
