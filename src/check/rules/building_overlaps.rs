//! Buildings that overlap.

use std::collections::{BTreeSet, HashMap};

use crate::check::problem::{Problem, Rule};
use crate::check::repair::nearest_step;
use crate::check::survey::{Check, Survey};
use crate::edit::command::things::Thing;
use crate::edit::commands;
use crate::edit::outcome::Outcome;
use crate::world::{Floor, Instance, TilePos, World};

const BUILDING_OVERLAP: Rule = Rule::warning("building-overlap");

pub const CHECK: Check = Check { rules: &[BUILDING_OVERLAP], run: check };

/// The lowest tile on which two instances both have something built.
fn clash(world: &World, ours: &Instance, theirs: &Instance) -> Option<(TilePos, Floor)> {
    let shift = world.size().shifts(theirs.rect, ours.rect).next()?;
    let is_built = |instance: &Instance, floor: Floor, pos: TilePos| {
        let Some(storey) =
            floor.offset(-instance.floor.number()).and_then(|floor| instance.prefab.content.floors.get(&floor))
        else {
            return false;
        };
        let local = instance.transform.inverse().tile(pos);
        let holds_part = |part: &crate::world::Placement| {
            world.prefab(part.prefab).is_ok_and(|inner| inner.footprint(part).contains(local))
        };
        let tiles =
            storey.layers.values().filter_map(|grid| world.catalog().tile_by_key(grid.get(local)?.key()?.as_str()));
        tiles.into_iter().any(|tile| tile.indoor || tile.facade.is_some()) || storey.placements.values().any(holds_part)
    };
    let shared = ours.rect.intersection(theirs.rect.moved(shift));
    let floors = ours.prefab.content.floors.keys().filter_map(|floor| floor.offset(ours.floor.number()));
    let mut cells = floors.flat_map(|floor| shared.tiles().map(move |pos| (pos, floor)));
    cells.find(|&(pos, floor)| is_built(ours, floor, pos) && is_built(theirs, floor, pos - shift))
}

fn check(survey: &Survey) -> Outcome<Vec<Problem>> {
    let world = survey.world;
    let (mut by_chunk, mut reported, mut problems) = (HashMap::<_, Vec<&Instance>>::new(), BTreeSet::new(), Vec::new());
    for instance in survey.buildings() {
        let id = instance.path[instance.path.len() - 1];
        for chunk in instance.rect.chunks() {
            let others = by_chunk.entry(world.size().wrap_chunk(chunk)).or_default();
            for other in others.iter().filter(|other| world.size().overlaps(other.rect, instance.rect)) {
                let pair = [id, other.path[other.path.len() - 1]];
                let Some((at, floor)) = reported.insert(pair).then(|| clash(world, instance, other)).flatten() else {
                    continue;
                };
                let object = format!("placement:{}+{}", pair[0].min(pair[1]), pair[0].max(pair[1]));
                let path = instance.path.clone();
                let rect = instance.rect;
                let problem =
                    Problem::new(BUILDING_OVERLAP, object, format!("{} overlaps {}", instance.name(), other.name()));
                problems.push(problem.at(at, floor).about(&instance.path).with_fix("Move it aside", move |world| {
                    let is_free = |step| {
                        world
                            .instances_in(rect.moved(step))
                            .is_ok_and(|under| under.iter().all(|other| other.is_poi || other.path.starts_with(&path)))
                    };
                    Ok(commands::Move::by(Thing::Instance(path.clone()), nearest_step(1, is_free)?))
                }));
            }
            others.push(instance);
        }
    }
    Ok(problems)
}
