//! Moving a POI, a building, an entity, a road, an overmap object, a flight path, a note or a reference picture.

use serde::{Deserialize, Serialize};

use crate::edit::command::context::Context;
use crate::edit::command::cursor::Scope;
use crate::edit::command::interface::Command;
use crate::edit::command::shape::At;
use crate::edit::command::things::{Name, Thing};
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::{buildings, entities, notes, objects, paths, references, roads};
use crate::world::text::is_default;
use crate::world::{Orientation, PathPoint, SkyPoint, TilePos, TileRect};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[derive(Default)]
pub struct Move {
    pub what: Name,
    /// Where its position goes: for a POI or a building, that is its north-west tile.
    #[serde(default, skip_serializing_if = "is_default")]
    pub to: Option<At>,
    /// Tiles east and south.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: Option<At>,
    /// Floors up, for an entity.
    #[serde(default, skip_serializing_if = "is_default")]
    pub floors: i32,
}

impl Move {
    pub fn by(what: impl Into<Name>, step: TilePos) -> Self {
        Self { what: what.into(), by: Some(At(step)), ..Self::default() }
    }

    /// The step in the world's tiles, for something that covers `rect`.
    fn step(&self, scope: &Scope, rect: TileRect) -> Outcome<TilePos> {
        let turn = scope.frame.orientation;
        match (self.to, self.by) {
            (Some(_), Some(_)) => refuse("give `to` or `by`, not both"),
            (Some(At(to)), None) => Ok(scope.frame.rect(TileRect::new(to, turn.size(rect.size()))).min - rect.min),
            (None, Some(At(by))) => Ok(turn.apply(by)),
            (None, None) if self.floors != 0 => Ok(TilePos::ZERO),
            (None, None) => refuse("say where it goes, with `to` or `by`"),
        }
    }
}

impl Command for Move {
    fn run(&self, context: &mut Context) -> Outcome {
        let scope = context.scope()?;
        let world = &mut context.world;
        let thing = self.what.anything(world)?;
        if self.floors != 0 && !matches!(thing, Thing::Entity(_)) {
            return thing.cannot_be("moved to another floor");
        }
        let moved = match thing {
            Thing::Instance(_) => {
                let instance = Name::from(thing).instance(world)?;
                let rect = instance.rect.moved(self.step(&scope, instance.rect)?);
                let open = scope.open.as_ref();
                Thing::Instance(buildings::move_with_notes(world, open, &instance, rect, Orientation::UPRIGHT)?)
            }
            Thing::Entity(entity) => {
                let at = entities::get(world, &entity).map_or(TilePos::ZERO, |placed| placed.entity.at);
                let step = self.step(&scope, TileRect::single(at))?;
                Thing::Entity(entities::shift(world, &entity, step, self.floors)?)
            }
            Thing::Road(id) => {
                let first = TilePos::under(roads::get(world, id)?.points[0]);
                let step = self.step(&scope, TileRect::single(first))?.corner();
                roads::reshape(world, id, |road| road.points.iter_mut().for_each(|point| *point += step))?;
                thing
            }
            Thing::Object(id) => {
                let at = objects::get(world, id).map_or(TilePos::ZERO, |object| TilePos::under(object.at.position()));
                let step = self.step(&scope, TileRect::single(at))?.corner();
                let size = world.size();
                objects::change(world, id, |object| {
                    object.at = SkyPoint::over(size.wrap_point(object.at.position() + step), object.at.2)
                })?;
                thing
            }
            Thing::FlightPath(id) => {
                let first = paths::get(world, id).and_then(|path| path.points.first());
                let step = self
                    .step(
                        &scope,
                        TileRect::single(first.map_or(TilePos::ZERO, |point| TilePos::under(point.position()))),
                    )?
                    .corner();
                paths::change(world, id, |path| {
                    path.points
                        .iter_mut()
                        .for_each(|point| *point = PathPoint(point.0 + step.x, point.1 + step.y, point.2))
                })?;
                thing
            }
            Thing::Note(id) => {
                let step = self.step(&scope, TileRect::single(notes::get(world, id)?.at))?;
                notes::change(world, id, |note| note.at = note.at + step)?;
                thing
            }
            Thing::Reference(id) => {
                let step = self.step(&scope, references::rect(references::get(world, id)?))?;
                references::change(world, id, |reference| reference.at += step.corner())?;
                thing
            }
            other => return other.cannot_be("moved"),
        };
        context.effects.things.push(moved);
        Ok(())
    }
}
