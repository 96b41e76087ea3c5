//! Commands that set some fields of a style.

use super::keys;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::store;
use crate::world::{DocumentVariant, Key, Style, World};

/// Declares the command that edits one kind of style. It has a field `style`, the key, and the listed fields as
/// [`editing`](super::changes::editing) has them.
macro_rules! style_editing {
    ($(#[$doc:meta])* pub struct $name:ident sets $target:ident { $($field:ident: $field_type:ty,)* }) => {
        $crate::edit::command::changes::editing! {
            $(#[$doc])*
            pub struct $name { style: $crate::world::Key, }
            sets $target { $($field: $field_type,)* }
            except {}
        }

        impl $crate::edit::command::interface::Command for $name {
            fn run(&self, context: &mut $crate::edit::command::context::Context) -> $crate::edit::outcome::Outcome {
                $crate::edit::command::style_editing::change(&mut context.world, &self.style, |style| {
                    self.set_fields(style)
                })
            }

            fn absorb(&mut self, next: &Self) -> bool {
                self.style == next.style && $crate::edit::command::changes::overwrite(self, next)
            }
        }
    };
}
pub(crate) use style_editing;

/// Changes a style. What it already names may be missing from the project, so that it can be mended step by step.
pub fn change<T: Style + DocumentVariant<Id = Key>>(world: &mut World, key: &Key, set: impl FnOnce(&mut T)) -> Outcome {
    let old = keys::style::<T>(world, key)?.clone();
    let mut new = T::clone(&old);
    set(&mut new);
    let (known, new) = (T::document(old).style_references(), T::document(new.into()));
    let mut added = new.style_references().into_iter().filter(|reference| !known.contains(reference));
    added.try_for_each(|reference| keys::reference(world, &reference))?;
    store::put(world, T::key(key.clone()), new)
}
