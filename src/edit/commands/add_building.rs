//! Making a new building where it is to stand.

use serde::{Deserialize, Serialize};

use super::design::Design;
use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::command::shape::Bounds;
use crate::edit::command::things::Thing;
use crate::edit::generators::design::{self, Front};
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::{buildings, rooms};
use crate::world::text::is_default;
use crate::world::{DistrictStyle, Floor, Footprint, Key, Orientation, Part};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddBuilding {
    pub area: Bounds,
    #[serde(default, skip_serializing_if = "is_default")]
    pub storeys: Option<i32>,
    /// With this or a building style it is generated with rooms and furniture. Without either it is an empty shell.
    #[serde(default, skip_serializing_if = "is_default")]
    pub style: Option<DistrictStyle>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub building_style: Option<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub footprint: Option<Footprint>,
    /// The outer wall of a shell.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wall: Option<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub seed: u64,
    /// How a furnished building is turned from facing south.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn: Orientation,
}

impl AddBuilding {
    fn design(&self) -> Option<Design> {
        (self.style.is_some() || self.building_style.is_some()).then(|| Design {
            name: String::new(),
            size: self.turn.size(self.area.0.size()),
            style: self.style.unwrap_or_default(),
            building_style: self.building_style.clone(),
            footprint: self.footprint,
            front: Front::South,
            storeys: self.storeys.unwrap_or(1),
            seed: self.seed,
            roof: None,
        })
    }

    /// Says why its size will not do.
    pub fn check_size(&self) -> Outcome {
        self.design().map_or(Ok(()), |design| design::check_size(design.size, design.storeys))?;
        let size = self.area.0.size();
        let least = buildings::SMALLEST_SIDE;
        if size.width.min(size.height) < least {
            return refuse(format!("Drag out at least {least}×{least} tiles"));
        }
        let most = Floor::HIGHEST.number() + 1;
        if !(1..=most).contains(&self.storeys.unwrap_or(1)) {
            return refuse(format!("A building has 1 to {most} storeys"));
        }
        Ok(())
    }
}

impl Command for AddBuilding {
    fn run(&self, context: &mut Context) -> Outcome {
        let scope = context.scope()?;
        let world = &mut context.world;
        let rect = scope.frame.rect(self.area.0);
        self.check_size()?;
        buildings::parent_for(world, scope.open.as_ref(), rect)?;
        let (prefab, turn) = match self.design() {
            Some(design) => {
                let (prefab, left_out) = design.brief(world)?.make(world, None)?;
                context.effects.notes.extend(left_out);
                (prefab, self.turn)
            }
            None if self.footprint.is_some() => return refuse("a shell has no footprint: give a `building_style` too"),
            None => {
                let wall = self.wall.clone().map_or_else(|| rooms::part(world.catalog(), Part::Wall), Ok)?;
                keys::tile(world, &wall)?;
                (
                    buildings::make_shell(world, self.area.0.size(), &wall, self.storeys.unwrap_or(1))?,
                    Orientation::UPRIGHT,
                )
            }
        };
        let site = buildings::Site { rect, floor: scope.floor, orientation: scope.turned(turn) };
        let path = buildings::place(world, scope.open.as_ref(), prefab, site)?;
        context.effects.things.push(Thing::Instance(path));
        Ok(())
    }
}
