//! Laying a district inside an outline, and changing it afterwards.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::interface::Command;
use crate::edit::command::keys;
use crate::edit::command::shape::Point;
use crate::edit::command::things::{Name, Thing};
use crate::edit::generators::district::{self, Outline, Settings};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::districts;
use crate::world::text::is_default;
use crate::world::{DistrictStyle, DistrictTheme, Key, StreetPattern};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DistrictShape {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    pub outline: Vec<Point>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub style: Option<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub streets: StreetPattern,
    /// Degrees clockwise from east. Without it, the streets follow the outline's longest edge.
    #[serde(default, skip_serializing_if = "is_default")]
    pub angle: Option<f64>,
    /// Leaves the outline without a street along it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub open_edge: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub centre: Option<Point>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub falloff: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub density: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub storeys: Option<(i32, i32)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub seed: u64,
}

impl Command for DistrictShape {
    fn run(&self, context: &mut Context) -> Outcome {
        let scope = context.scope()?;
        scope.require_outdoors()?;
        let world = &mut context.world;
        let outline = Outline::new(&Vec::from_iter(self.outline.iter().map(|point| scope.frame.point(point.0))))?;
        let usual = || {
            let first = world.ids::<DistrictTheme>().next();
            districts::stock_style(world, DistrictStyle::default()).or_else(|refusal| first.ok_or(refusal))
        };
        let style = self.style.clone().map_or_else(usual, Ok)?;
        keys::style::<DistrictTheme>(world, &style)?;
        let settings = Settings {
            pattern: Some(self.streets),
            degrees: self.angle.map(|angle| districts::turned_degrees(angle, scope.frame)),
            open_edge: Some(self.open_edge),
            centre: self.centre.map(|centre| scope.frame.point(centre.0)),
            falloff: Some(self.falloff),
            density: self.density,
            storeys: self.storeys,
            seed: Some(self.seed),
            ..Settings::default()
        };
        let (id, notes) = district::lay(world, &outline, &style, &settings, self.name.as_deref())?;
        context.effects.things.push(Thing::District(id));
        context.effects.notes.extend(notes);
        Ok(())
    }
}

/// A new outline alone lays only the blocks that it touches again. Anything else lays them all.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EditDistrict {
    pub district: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub outline: Option<Vec<Point>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub style: Option<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub streets: Option<StreetPattern>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub angle: Option<f64>,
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

impl Command for EditDistrict {
    fn run(&self, context: &mut Context) -> Outcome {
        let frame = context.scope()?.frame;
        let world = &mut context.world;
        let id = self.district.district(world)?;
        self.style.iter().try_for_each(|style| keys::style::<DistrictTheme>(world, style).map(drop))?;
        let settings = Settings {
            outline: self.outline.as_ref().map(|points| points.iter().map(|point| frame.point(point.0)).collect()),
            style: self.style.clone(),
            pattern: self.streets,
            degrees: self.angle.map(|angle| districts::turned_degrees(angle, frame)),
            open_edge: self.open_edge,
            centre: self.centre.map(|centre| frame.point(centre.0)),
            falloff: self.falloff,
            density: self.density,
            storeys: self.storeys,
            seed: self.seed,
        };
        context.effects.notes.extend(district::change(world, id, &settings)?);
        Ok(())
    }
}
