//! How a type merges, and a macro that merges a struct field by field.

use std::sync::Arc;

use super::difference::{Difference, Side};
use super::walk::{Step, Versions, Walk};

/// A value whose versions can be merged. Comparing two versions and resolving conflicts use the same code.
pub(crate) trait Merge: Sized {
    fn merge(walk: &mut Walk, versions: Versions<Self>) -> Self;
}

impl Walk<'_> {
    /// Merges without asking anybody. It also returns the conflicts, each of which went our way.
    pub(crate) fn favouring_ours<T: Merge>(base: &T, ours: &T, theirs: &T) -> (T, Vec<Difference>) {
        let mut conflicts = Vec::new();
        let mut choose = |difference| {
            conflicts.push(difference);
            Side::Ours
        };
        let versions = Versions { base: Some(base), ours, theirs };
        let merged = T::merge(&mut Walk::new(&mut choose, &|id| format!("prefab {id}")), versions);
        (merged, conflicts)
    }
}

impl<T: Merge> Merge for Arc<T> {
    fn merge(walk: &mut Walk, versions: Versions<Self>) -> Self {
        T::merge(walk, versions.map(|shared| &**shared)).into()
    }
}

impl<T: PartialEq> Merge for Arc<[T]> {
    fn merge(walk: &mut Walk, versions: Versions<Self>) -> Self {
        walk.part(Step::default(), versions, Walk::whole)
    }
}

/// Implements [`Merge`] for a struct, field by field. Every field must be listed, so a new one cannot be forgotten.
///
/// | Written as | Means |
/// |---|---|
/// | `name` | The field is one value. It conflicts if both sides changed it |
/// | `tiles: Walk::values` | This function merges the field |
/// | `placement: Merge::merge => unnamed` | The same, and differences inside the field do not mention its name |
///
/// `merge_fields!(walk, versions, Type { … })` is the merged value itself, for use inside a function.
macro_rules! merge_fields {
    ($type:ident $fields:tt) => {
        impl $crate::world::merging::Merge for $type {
            fn merge(walk: &mut $crate::world::merging::Walk, versions: $crate::world::merging::Versions<Self>) -> Self {
                merge_fields!(walk, versions, $type $fields)
            }
        }
    };
    ($walk:ident, $versions:ident, $type:ident { $($field:ident $(: $merge:expr $(=> $option:ident)?)?),* $(,)? }) => {
        $type {
            $($field: $walk.part(
                $crate::world::merging::Step::named(stringify!($field).replace('_', " ")) $($(.$option())?)?,
                $versions.map(|whole| &whole.$field),
                merge_fields!(@function $($merge)?),
            )),*
        }
    };
    (@function) => { $crate::world::merging::Walk::value };
    (@function $merge:expr) => { $merge };
}
pub(crate) use merge_fields;
