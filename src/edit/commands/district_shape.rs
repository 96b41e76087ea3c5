//! Laying a district inside an outline, and changing it afterwards.

use serde::{Deserialize, Serialize};

use crate::edit::command::changes::given;
use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::command::shape::{At, Point};
use crate::edit::command::things::{Name, Thing};
use crate::edit::generators::district::{self, Outline, Settings};
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::districts;
use crate::world::text::is_default;
use crate::world::{DistrictStyle, DistrictTheme, Key, StreetPattern, Transform, World};

/// Declares a command that has a district's settings after its own fields. Serde cannot flatten a struct into RON.
macro_rules! with_settings {
    ($(#[$about:meta])* pub struct $command:ident { $($own:tt)* }) => {
        $(#[$about])*
        #[derive(Clone, Default, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $command {
            $($own)*
            #[serde(default, skip_serializing_if = "is_default")]
            pub outline: Option<Vec<Point>>,
            #[serde(default, skip_serializing_if = "is_default")]
            pub style: Option<Key>,
            /// In a script, `None` is the pattern of that name.
            #[serde(default, skip_serializing_if = "is_default", with = "given")]
            pub streets: Option<StreetPattern>,
            /// Degrees clockwise from east. Without it, a new district's streets follow its longest edge.
            #[serde(default, skip_serializing_if = "is_default")]
            pub angle: Option<f64>,
            /// Leaves the outline without a street along it.
            #[serde(default, skip_serializing_if = "is_default")]
            pub open_edge: Option<bool>,
            #[serde(default, skip_serializing_if = "is_default")]
            pub centre: Option<Point>,
            #[serde(default, skip_serializing_if = "is_default")]
            pub falloff: Option<f64>,
            #[serde(default, skip_serializing_if = "is_default")]
            pub density: Option<f32>,
            #[serde(default, skip_serializing_if = "is_default")]
            pub storeys: Option<(i32, i32)>,
            #[serde(default, skip_serializing_if = "is_default")]
            pub seed: Option<u64>,
        }

        impl $command {
            /// `frame` leads from its positions to the world's.
            fn settings(&self, world: &World, frame: Transform) -> Outcome<Settings> {
                self.style.iter().try_for_each(|style| keys::style::<DistrictTheme>(world, style).map(drop))?;
                Ok(Settings {
                    outline: self.outline.as_ref().map(|points| points.iter().map(|at| frame.point(at.0)).collect()),
                    style: self.style.clone(),
                    pattern: self.streets,
                    degrees: self.angle.map(|angle| districts::turned_degrees(angle, frame)),
                    open_edge: self.open_edge,
                    centre: self.centre.map(|centre| frame.point(centre.0)),
                    falloff: self.falloff,
                    density: self.density,
                    storeys: self.storeys,
                    seed: self.seed,
                })
            }
        }
    };
}

with_settings! {
    pub struct DistrictShape {
        #[serde(default, skip_serializing_if = "is_default")]
        pub name: Option<String>,
        /// In place of an outline: a tile of the land that a ring of roads encloses.
        #[serde(default, skip_serializing_if = "is_default")]
        pub ring: Option<At>,
    }
}

impl Command for DistrictShape {
    fn run(&self, context: &mut Context) -> Outcome {
        let scope = context.scope()?;
        scope.require_outdoors()?;
        let world = &mut context.world;
        let settings = self.settings(world, scope.frame)?;
        let outline = match (&settings.outline, self.ring) {
            (Some(points), None) => Outline::new(points)?,
            (None, Some(inside)) => district::enclosure(world, scope.tile(inside), &context.progress)?,
            _ => return refuse("say where it goes, with just one of `outline` and `ring`"),
        };
        let usual = || {
            let first = world.ids::<DistrictTheme>().next();
            districts::stock_style(world, DistrictStyle::default()).or_else(|refusal| first.ok_or(refusal))
        };
        let style = self.style.clone().map_or_else(usual, Ok)?;
        let (id, notes) = district::lay(world, &outline, &style, &settings, self.name.as_deref(), &context.progress)?;
        context.effects.things.push(Thing::District(id));
        context.effects.notes.extend(notes);
        Ok(())
    }
}

with_settings! {
    /// A new outline alone lays only the blocks that it touches again. Anything else lays them all.
    pub struct EditDistrict {
        pub district: Name,
    }
}

impl Command for EditDistrict {
    fn run(&self, context: &mut Context) -> Outcome {
        let settings = self.settings(&context.world, context.scope()?.frame)?;
        let id = self.district.district(&context.world)?;
        context.effects.notes.extend(district::change(&mut context.world, id, &settings, &context.progress)?);
        Ok(())
    }
}
