//! The interface that every command has.

use std::any::Any;

use serde::Serialize;

use super::context::Context;
use crate::edit::generators::district;
use crate::edit::outcome::{Outcome, Refusal};
use crate::edit::primitives::roads;

/// A change to a world, as a value. Tools, panels, quick fixes and scripts all change a world through one.
///
/// Its serde form is its form in a script.
pub trait Command: Named + Serialize + Send + Sync + 'static {
    /// Validates the command and makes its change. The caller throws the context away if it is refused.
    fn run(&self, context: &mut Context) -> Outcome;

    /// Takes in the next command of the same drag, so that a copied script has one line for the whole drag.
    /// Running the result must do what running both did.
    fn absorb(&mut self, _next: &Self) -> bool {
        false
    }
}

/// A command's name in scripts. Only the registry in `script` implements it, so a command that is missing there does not compile.
pub trait Named {
    const NAME: &'static str;
}

/// A command of any type.
pub trait AnyCommand: Any + Send + Sync {
    fn name(&self) -> &'static str;
    fn execute(&self, context: &mut Context) -> Outcome;
    fn absorb_any(&mut self, next: &dyn AnyCommand) -> bool;
    fn to_ron(&self) -> Outcome<String>;
    fn to_json(&self) -> Outcome<String>;
}

fn unwritable(name: &str, cause: impl std::fmt::Display) -> Refusal {
    Refusal(format!("{name} cannot be written as a script: {cause}"))
}

impl<C: Command> AnyCommand for C {
    fn name(&self) -> &'static str {
        C::NAME
    }

    fn execute(&self, context: &mut Context) -> Outcome {
        context.begin_command();
        let kept = context.last_layout.take().filter(|kept| kept.is_same_but_for_entities(&context.world));
        let before = kept.unwrap_or_else(|| context.world.clone());
        self.run(context)?;
        if before.is_same_but_for_entities(&context.world) {
            context.last_layout = Some(before);
            return Ok(());
        }
        roads::follow_land(&mut context.world, &before)?;
        // Many commands can move a road, and the blocks beside it must follow them all.
        if context.is_rough { Ok(()) } else { district::follow_roads(&mut context.world, &before, &context.progress) }
    }

    fn absorb_any(&mut self, next: &dyn AnyCommand) -> bool {
        (next as &dyn Any).downcast_ref().is_some_and(|next| self.absorb(next))
    }

    fn to_ron(&self) -> Outcome<String> {
        let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
        let one_line = ron::ser::PrettyConfig::new().depth_limit(0);
        let fields = options.to_string_pretty(self, one_line).map_err(|error| unwritable(C::NAME, error))?;
        Ok(if size_of::<C>() == 0 { C::NAME.into() } else { format!("{}{fields}", C::NAME) })
    }

    fn to_json(&self) -> Outcome<String> {
        let fields = serde_json::to_string(self).map_err(|error| unwritable(C::NAME, error))?;
        Ok(if size_of::<C>() == 0 { format!("\"{}\"", C::NAME) } else { format!("{{\"{}\": {fields}}}", C::NAME) })
    }
}
