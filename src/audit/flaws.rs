//! Holes in the ground or a roof, and rooms that show from the air.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::finding::{Finding, object_at, view_over};
use super::gaps::{Gap, Missing};
use super::groups::groups;
use super::survey::Surveys;
use super::sweep::{neighbourhoods, square_of};
use crate::check::audited::{EXPOSED_ROOM, HOLE};
use crate::scene::View;
use crate::world::{ChunkPos, PrefabId, Spot, TileRect, World};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Flaw {
    GroundHole,
    RoofHole,
    NoRoof,
    NoWall,
}

/// The gaps of every chunk, in groups that join up across the chunks' edges.
fn joined(surveys: &Surveys) -> Vec<Vec<&Gap>> {
    let mut gaps = Vec::from_iter(surveys.chunks.values().flat_map(|survey| &survey.gaps));
    gaps.sort_by_key(|gap| (gap.middle, gap.floor, gap.missing));
    let mut by_rim = FxHashMap::default();
    for (index, gap) in gaps.iter().enumerate() {
        by_rim.extend(gap.rim.iter().map(|&tile| ((gap.missing, gap.floor, tile), index)));
    }
    let beside = |index: usize| {
        let gap = gaps[index];
        let near = gap.rim.iter().flat_map(|tile| tile.neighbours());
        Vec::from_iter(near.filter_map(|tile| by_rim.get(&(gap.missing, gap.floor, surveys.size.wrap(tile))).copied()))
    };
    let found = groups(0..gaps.len(), beside).into_iter();
    found.map(|group| group.into_iter().map(|index| gaps[index]).collect()).collect()
}

fn flaw_of(whole: &[&Gap], built: &BTreeSet<ChunkPos>) -> Option<Flaw> {
    Some(match whole[0].missing {
        // In a world whose terrain has no ground, the emptiness round what is painted is no hole.
        Missing::Ground if whole.iter().any(|gap| !built.contains(&gap.middle.chunk())) => return None,
        Missing::Ground => Flaw::GroundHole,
        Missing::Roof if whole.iter().any(|gap| gap.is_beside_a_roof) => Flaw::RoofHole,
        Missing::Roof => Flaw::NoRoof,
        Missing::Wall => Flaw::NoWall,
    })
}

fn report(world: &World, flaw: Flaw, gaps: &[&Gap]) -> Option<Finding> {
    let largest = gaps.iter().rev().max_by_key(|gap| gap.tiles)?;
    let floor = largest.floor;
    let (rule, cause, what) = match flaw {
        Flaw::GroundHole => (HOLE, "ground", "the ground has a hole".to_owned()),
        Flaw::RoofHole => (HOLE, "roof", format!("the roof over floor {floor} has a hole")),
        Flaw::NoRoof => {
            (EXPOSED_ROOM, "roof", format!("a room on floor {floor} shows from the air, as it has no roof"))
        }
        Flaw::NoWall => {
            (EXPOSED_ROOM, "wall", format!("a room on floor {floor} shows from the air where it has no wall"))
        }
    };
    let (object, owner) = match &largest.prefab {
        Some((id, name)) => (format!("prefab:{id}/{cause}"), name.as_str()),
        None => (object_at(cause, largest.middle), "On the world"),
    };
    let tiles: usize = gaps.iter().map(|gap| gap.tiles).sum();
    let message = format!("{owner}: {what} ({tiles} tile{} in all)", if tiles == 1 { "" } else { "s" });
    let spot = Spot::new(largest.middle, floor);
    let areas = gaps.iter().map(|gap| square_of(gap.middle)).collect();
    // From above, the roof hides a gap in a wall.
    let on_foot = View { footing: 1.0, ..view_over(spot.at, floor.number() as f32) };
    let finding = Finding::at(rule, object, message, spot, world.settings());
    Some(Finding { areas, view: if flaw == Flaw::NoWall { on_foot } else { finding.view.clone() }, ..finding })
}

/// One finding for each flaw of a prefab, however many instances it has, and for each group of near flaws elsewhere.
pub fn findings(
    world: &World,
    surveys: &Surveys,
    built: &BTreeSet<ChunkPos>,
    region: Option<TileRect>,
) -> Vec<Finding> {
    let is_wanted = |gap: &&Gap| {
        let mut known_tiles = gap.rim.iter().chain([&gap.middle]);
        region.is_none_or(|region| known_tiles.any(|&tile| world.size().overlaps(TileRect::single(tile), region)))
    };
    let mut in_prefabs = BTreeMap::<(Flaw, PrefabId), Vec<&Gap>>::new();
    let mut by_place = BTreeMap::<_, Vec<&Gap>>::new();
    for whole in joined(surveys) {
        let Some(flaw) = flaw_of(&whole, built) else { continue };
        // The pieces of a large gap lie far apart, and all count as being where the first is.
        let place = square_of(whole[0].middle).centre();
        for gap in whole.into_iter().filter(is_wanted) {
            match gap.prefab {
                Some((id, _)) => in_prefabs.entry((flaw, id)).or_default().push(gap),
                None => by_place.entry((flaw, place)).or_default().push(gap),
            }
        }
    }
    let near = neighbourhoods(by_place.keys().copied(), world.size()).into_iter();
    let near =
        near.map(|group| (group[0].0, Vec::from_iter(group.iter().flat_map(|key| by_place[key].iter().copied()))));
    let all = in_prefabs.into_iter().map(|((flaw, _), gaps)| (flaw, gaps)).chain(near);
    all.filter_map(|(flaw, gaps)| report(world, flaw, &gaps)).collect()
}
