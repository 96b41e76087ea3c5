//! A building that stands on water, on a road, or across a cliff.

use std::collections::BTreeMap;

use crate::check::interface::{Check, Each, Found};
use crate::check::problem::{Problem, Rule};
use crate::check::survey::{Fact, Survey};
use crate::edit::command::things::Thing;
use crate::edit::commands;
use crate::edit::generators::roads::Materials;
use crate::edit::outcome::Outcome;
use crate::world::{CHUNK, Catalog, Chunk, ChunkPos, Feature, Floor, Height, Instance, TilePos};

const ON_WATER: Rule = Rule::warning("building-on-water");
const ON_ROAD: Rule = Rule::warning("building-on-road");
const ACROSS_CLIFF: Rule = Rule::warning("building-across-cliff");

pub const CHECK: Check = Check { rules: &[ON_WATER, ON_ROAD, ACROSS_CLIFF], passes: &[Each::Building(check)] };

#[derive(Clone, Copy, PartialEq)]
struct Ground {
    is_water: bool,
    is_road: bool,
    height: Height,
}

/// The ground of a chunk as it would be without its buildings. One is kept for every chunk of a city, so it is stored
/// as runs of like tiles, each with the index of its first tile, row by row.
#[derive(PartialEq)]
struct BareGround(Box<[(u16, Ground)]>);

impl BareGround {
    fn at(&self, local: TilePos) -> Ground {
        let index = (local.y * CHUNK + local.x) as u16;
        self.0[self.0.partition_point(|&(first, _)| first <= index) - 1].1
    }
}

impl Fact for BareGround {
    type Of = ChunkPos;

    fn work_out(survey: &Survey, pos: ChunkPos) -> Outcome<Self> {
        let catalog = survey.catalog();
        let chunk = survey.world_in(pos.rect()).street_without_buildings(pos)?;
        let street = chunk.floor(Floor::STREET);
        let roads = Materials::of(survey.definitions()).ok();
        let ground = |local| {
            let tile = street.and_then(|street| street.tile(catalog.ground_layer(), local));
            let tile = tile.map(|tile| catalog.tile(tile.id));
            Ground {
                is_water: tile.is_some_and(|tile| tile.feature == Some(Feature::Water)),
                is_road: roads.as_ref().is_some_and(|roads| roads.is_road(tile)),
                height: chunk.height(local),
            }
        };
        let mut runs = Vec::from_iter((0..).zip(Chunk::TILES.tiles().map(ground)));
        runs.dedup_by_key(|&mut (_, ground)| ground);
        Ok(Self(runs.as_slice().into()))
    }

    fn is_unchanged(&self, before: &Self) -> bool {
        self == before
    }
}

/// The tiles of the world on which an instance has ground of its own.
fn footing(catalog: &Catalog, instance: &Instance) -> Vec<TilePos> {
    let ground = &catalog.layers()[catalog.ground_layer()].id;
    let grid = instance.prefab.content.floors.get(&Floor::STREET).and_then(|storey| storey.layers.get(ground));
    let indoor = grid.into_iter().flat_map(|grid| grid.iter()).filter(|(_, cell)| {
        cell.key().and_then(|key| catalog.tile_by_key(key.as_str())).is_some_and(|tile| tile.indoor)
    });
    indoor.map(|(pos, _)| instance.transform.tile(pos)).filter(|&pos| instance.rect.contains(pos)).collect()
}

fn check(survey: &Survey, instance: &Instance) -> Found {
    if instance.floor != Floor::STREET {
        return Ok(Vec::new());
    }
    let bare = instance.rect.chunks().map(|pos| Ok((pos, survey.fact::<BareGround>(survey.size().wrap_chunk(pos))?)));
    let bare = bare.collect::<Outcome<BTreeMap<_, _>>>()?;
    let ground = |pos: TilePos| bare[&pos.chunk()].at(pos.local());
    let footing = footing(survey.catalog(), instance);
    let first = |test: &dyn Fn(TilePos) -> bool| footing.iter().copied().find(|&pos| test(pos));
    let problem = |rule, what: &str, at| {
        let object = format!("placement:{}", instance.path[instance.path.len() - 1]);
        Problem::new(rule, object, format!("{} stands {what}", instance.name()))
            .at(at, Floor::STREET)
            .about(&instance.path)
    };
    let mut problems = Vec::new();
    problems.extend(first(&|pos| ground(pos).is_water).map(|at| problem(ON_WATER, "on water", at)));
    problems.extend(first(&|pos| ground(pos).is_road).map(|at| problem(ON_ROAD, "on a road", at)));
    let is_cliff = |pos: TilePos| {
        let is_far = |near| ground(near).height.steps().abs_diff(ground(pos).height.steps()) > 1;
        pos.neighbours().into_iter().any(|near| instance.rect.contains(near) && is_far(near))
    };
    if instance.base.is_none()
        && let Some(at) = first(&is_cliff)
    {
        let path = instance.path.clone();
        let base = ground(instance.rect.centre()).height;
        problems.push(problem(ACROSS_CLIFF, "across a cliff", at).with_fix("Level the ground", move |_| {
            let instance = Thing::Instance(path.clone()).into();
            Ok(commands::EditInstance { instance, ground: Some(Some(base)), ..Default::default() })
        }));
    }
    Ok(problems)
}
