//! A landing pad that a taxi cannot fly to.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::check::airspace::{Airspace, NoFlyZone, object_of};
use crate::check::interface::{Check, Each, Found};
use crate::check::problem::{Problem, Rule};
use crate::check::survey::Survey;
use crate::edit::outcome::Outcome;
use crate::scene::{Massing, View};
use crate::world::{Chunk, ChunkPos, Feature, Floor, PlacedEntity, Role, Spot, TilePos, TileRect};

pub const UNREACHABLE_PAD: Rule = Rule::warning("unreachable-pad");

pub const CHECK: Check = Check { rules: &[UNREACHABLE_PAD], passes: &[Each::Chunk(closed_in), Each::Chunk(in_zones)] };

/// How far a taxi is expected to fly under a deck or a bridge, in tiles.
const LONGEST_APPROACH: i32 = 32;
/// How far from a pad a ring of no-fly zones is looked for, in tiles.
const WIDEST_RING: i32 = 96;

/// The chunks that one task has composed.
struct Surroundings<'a> {
    survey: &'a Survey<'a>,
    chunks: BTreeMap<ChunkPos, (Chunk, Massing)>,
}

impl Surroundings<'_> {
    fn at(&mut self, tile: TilePos) -> Outcome<&(Chunk, Massing)> {
        Ok(match self.chunks.entry(tile.chunk()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let chunk = self.survey.world_in(TileRect::single(tile)).chunk_with_dynamic_pois(tile.chunk())?;
                let massing = Massing::of(&chunk);
                place.insert((chunk, massing))
            }
        })
    }

    /// Whether level flight from a spot comes out under the open sky.
    fn leads_to_the_sky(&mut self, from: Spot) -> Outcome<bool> {
        let within = TileRect::single(from.at).grown(LONGEST_APPROACH);
        let mut seen = BTreeSet::from([from.at]);
        let mut waiting = VecDeque::from([from.at]);
        while let Some(tile) = waiting.pop_front() {
            let (_, massing) = self.at(tile)?;
            if massing.skyline(tile.local()) <= from.floor {
                return Ok(true);
            }
            if !massing.is_solid(from.floor, tile.local()) {
                waiting
                    .extend(tile.neighbours().into_iter().filter(|&near| within.contains(near) && seen.insert(near)));
            }
        }
        Ok(false)
    }

    /// Whether no-fly zones that cannot be flown over or under close all round a pad.
    fn is_ringed(&self, pad: &PlacedEntity) -> Outcome<bool> {
        let within = TileRect::single(pad.entity.at).grown(WIDEST_RING);
        let mut zones = Vec::new();
        for near in within.chunks() {
            let wrapped = self.survey.size().wrap_chunk(near);
            let is_wall =
                |zone: &&NoFlyZone| zone.altitudes.start <= 0.0 && zone.altitudes.end > View::MAX_ALTITUDE.into();
            let lap = (near.origin() - wrapped.origin()).corner();
            let airspace = self.survey.fact::<Airspace>(wrapped)?;
            zones.extend(airspace.zones.iter().filter(is_wall).map(|zone| (zone.placed.entity.clone(), lap)));
        }
        let is_shut = |tile: TilePos| zones.iter().any(|(zone, lap)| zone.contains(tile.centre() - *lap));
        // One that lies in a zone is reported for that.
        if is_shut(pad.entity.at) {
            return Ok(false);
        }
        let onward = |tile: &TilePos| tile.neighbours().into_iter().filter(|&near| !is_shut(near));
        Ok(pathfinding::prelude::dfs_reach(pad.entity.at, onward).all(|tile| within.contains(tile)))
    }

    /// Why nothing can land on a pad, if so.
    fn hindrance(&mut self, pad: &PlacedEntity) -> Outcome<Option<String>> {
        let ceiling = self.survey.header().settings.depth.ceiling;
        let local = pad.entity.at.local();
        let (chunk, massing) = self.at(pad.entity.at)?;
        // A roof's tiles are stored with the storey under them, and so may the pad be that is painted there.
        let is_under_its_roof = chunk.feature(pad.floor.above(), Role::Roof, local) == Some(Feature::Pad);
        let floor = if is_under_its_roof { pad.floor.above() } else { pad.floor };
        let layers = 0..chunk.catalog().layers().len();
        let tiles = layers.filter(|&layer| chunk.catalog().layers()[layer].role != Role::Overhead);
        let tiles = tiles.filter_map(|layer| chunk.floor(floor)?.tile(layer, local));
        let mut tiles = tiles.chain(chunk.blocker(floor, local).map(|large| large.tile));
        let is_blocked = |id| {
            let tile = chunk.catalog().tile(id);
            tile.solid && (tile.footprint.is_empty() || chunk.blocker(floor, local).is_some())
        };
        Ok(Some(if floor < Floor::STREET {
            "it is underground".into()
        } else if massing.is_solid(floor, local) {
            "it is indoors".into()
        } else if floor.number() > ceiling as i32 {
            format!("it is on floor {floor}, above the flight ceiling of {ceiling}")
        } else if !massing.is_surface(floor, local) {
            "there is no ground or roof under it".into()
        } else if let Some(tile) = tiles.find(|tile| is_blocked(tile.id)) {
            format!("it is blocked by {}", chunk.catalog().tile(tile.id).name)
        } else if !self.leads_to_the_sky(Spot::new(pad.entity.at, floor))? {
            "it is covered, and has no way in from the side".into()
        } else if self.is_ringed(pad)? {
            "no-fly zones close all round it".into()
        } else {
            return Ok(None);
        }))
    }
}

fn report(pad: &PlacedEntity, why: &str) -> Problem {
    let name = if pad.entity.name.is_empty() { "A landing pad" } else { &pad.entity.name };
    let problem = Problem::new(UNREACHABLE_PAD, object_of(pad), format!("{name} cannot be flown to: {why}"));
    let problem = problem.within(Some((Spot::new(pad.entity.at, pad.floor), pad.path.clone())));
    Problem { entity: Some(pad.id), ..problem.once_for(object_of(pad)) }
}

fn closed_in(survey: &Survey, pos: ChunkPos) -> Found {
    let mut surroundings = Surroundings { survey, chunks: BTreeMap::new() };
    let mut problems = Vec::new();
    for pad in &survey.fact::<Airspace>(pos)?.pads {
        problems.extend(surroundings.hindrance(pad)?.map(|why| report(pad, &why)));
    }
    Ok(problems)
}

/// Finds the pads in or under the zones of a chunk. A taxi comes down from above, so a zone over a pad shuts it too.
fn in_zones(survey: &Survey, pos: ChunkPos) -> Found {
    let mut problems = Vec::new();
    for zone in &survey.fact::<Airspace>(pos)?.zones {
        for near in zone.placed.entity.rect().grown(1).chunks() {
            let wrapped = survey.size().wrap_chunk(near);
            let lap = (near.origin() - wrapped.origin()).corner();
            let is_shut = |pad: &&PlacedEntity| {
                f64::from(pad.floor.number()) < zone.altitudes.end
                    && zone.placed.entity.contains(pad.entity.position() + lap)
            };
            let why = format!("it lies in {}", zone.in_words());
            problems.extend(survey.fact::<Airspace>(wrapped)?.pads.iter().filter(is_shut).map(|pad| report(pad, &why)));
        }
    }
    Ok(problems)
}
