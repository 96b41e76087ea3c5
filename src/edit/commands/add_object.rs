//! Placing an overmap object.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::things::{Name, Thing};
use crate::edit::generators::design;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::objects;
use crate::world::text::is_default;
use crate::world::{Lift, SkyPoint};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddObject {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    pub at: SkyPoint,
    #[serde(default, skip_serializing_if = "is_default")]
    pub vessel: Option<Name>,
    /// Generates an airship to be its vessel.
    #[serde(default, skip_serializing_if = "is_default")]
    pub new_airship: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub radius: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub route: Vec<SkyPoint>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub speed: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lifted_by: Lift,
}

impl AddObject {
    pub fn new(at: SkyPoint) -> Self {
        Self {
            name: None,
            at,
            vessel: None,
            new_airship: false,
            radius: 0,
            route: Vec::new(),
            speed: None,
            lifted_by: Lift::default(),
        }
    }
}

impl Command for AddObject {
    fn run(&self, context: &mut Context) -> Outcome {
        let world = &mut context.world;
        let vessel = match (&self.vessel, self.new_airship) {
            (Some(_), true) => return refuse("give `vessel` or `new_airship`, not both"),
            (Some(name), false) => Some(name.prefab(world)?),
            (None, true) => {
                let (airship, left_out) = design::airship(world, None)?;
                context.effects.notes.extend(left_out);
                Some(airship)
            }
            (None, false) => None,
        };
        let id = objects::add(world, self.at, vessel)?;
        objects::change(world, id, |object| {
            self.name.iter().for_each(|name| object.name.clone_from(name));
            object.radius = self.radius;
            object.route.clone_from(&self.route);
            object.speed = self.speed.unwrap_or(object.speed);
            object.lift = self.lifted_by;
        })?;
        context.effects.things.push(Thing::Object(id));
        Ok(())
    }
}
