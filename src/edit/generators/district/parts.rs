//! Laying only a part of a district again: what the designer picks, or what a moved road or outline touches.

use std::collections::BTreeSet;

use super::blocks::Vacancy;
use super::raster::Mask;
use super::record::Record;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::{districts, shapes};
use crate::progress::Progress;
use crate::world::{
    District, DistrictId, DistrictTheme, DocumentKey, PlacedRoad, RoadProfile, TilePos, TileRect, World,
};

/// A part of a district, in the world's tiles.
#[derive(Clone)]
pub enum Part {
    /// The block that holds a tile.
    Block(TilePos),
    /// The lot that holds a tile.
    Lot(TilePos),
    /// Some tiles, with every lot that they touch.
    Tiles(Vec<TileRect>),
}

impl Part {
    fn bounds(&self) -> TileRect {
        match self {
            Self::Block(pos) | Self::Lot(pos) => TileRect::single(*pos),
            Self::Tiles(runs) => runs.iter().copied().reduce(TileRect::union).unwrap_or_default(),
        }
    }

    /// Its tiles, found quickly enough to show under the pointer.
    pub fn preview(&self, world: &World) -> Vec<TileRect> {
        let pos = self.bounds().min;
        let Some((id, _)) = districts::parcel_at(world, pos).filter(|_| !matches!(self, Self::Tiles(_))) else {
            return vec![self.bounds()];
        };
        let Some((district, transform)) =
            districts::get(world, id).and_then(|found| Some((found, districts::contents_near(world, found, pos)?)))
        else {
            return Vec::new();
        };
        let own = transform.inverse();
        if let Self::Lot(_) = self {
            let mut lots = district.lots.iter().map(|&(at, size)| transform.rect(TileRect::new(at, size)));
            return lots.find(|lot| lot.contains(pos)).into_iter().collect();
        }
        let block = shapes::flood(pos, 1 << 14, |pos| pos, |pos| Ok(district.blocks.get(own.tile(pos)).is_some()));
        block.ok().flatten().map_or_else(|| vec![self.bounds()], |tiles| shapes::merged(&tiles))
    }

    /// Each district that it is a part of, with its tiles there.
    fn find(&self, world: &World) -> Outcome<Vec<(DistrictId, Mask)>> {
        let bounds = self.bounds();
        let mut found = Vec::new();
        for id in near(world, &[bounds]) {
            let mut record = Record::find(world, id)?;
            record.recall_blocks(world)?;
            let Some(lap) = world.size().shifts(bounds, record.reach()).next() else { continue };
            let mut tiles = Vec::new();
            match self {
                Self::Block(pos) => {
                    let block = record.blocks.parts().into_iter().find(|block| block.has(*pos + lap));
                    tiles.extend(block.iter().flat_map(Mask::tiles));
                }
                Self::Lot(pos) => tiles.extend(
                    record.lots.iter().find(|lot| lot.contains(*pos + lap)).into_iter().flat_map(|lot| lot.tiles()),
                ),
                Self::Tiles(runs) => {
                    tiles.extend(runs.iter().flat_map(|run| run.moved(lap).intersection(record.reach()).tiles()));
                    let chosen = Mask::of(&tiles);
                    tiles.extend(record.lots.iter().filter(|&&lot| chosen.has_any(lot)).flat_map(|lot| lot.tiles()));
                }
            }
            tiles.retain(|&pos| record.blocks.has(pos));
            found.extend((!tiles.is_empty()).then(|| (id, Mask::of(&tiles))));
        }
        match self {
            _ if !found.is_empty() => Ok(found),
            Self::Block(pos) => refuse(format!("No district has a block at {pos}")),
            Self::Lot(pos) => refuse(format!("No district has a building's lot at {pos}")),
            Self::Tiles(_) => refuse("No district has a block on those tiles"),
        }
    }
}

/// The districts that reach some areas.
fn near(world: &World, areas: &[TileRect]) -> Vec<DistrictId> {
    let is_near = |district: &District| {
        let reach =
            districts::rect(world, district).map(|rect| rect.grown(if district.layout.is_some() { 0 } else { 12 }));
        reach.is_some_and(|reach| areas.iter().any(|&area| world.size().overlaps(reach, area)))
    };
    world.districts().filter(|(_, district)| is_near(district)).map(|(id, _)| id).collect()
}

/// The blocks that hold any of some tiles.
fn blocks_with(blocks: &Mask, is_wanted: impl Fn(TilePos) -> bool) -> Vec<TilePos> {
    let parts = blocks.parts();
    parts.iter().filter(|block| block.tiles().any(&is_wanted)).flat_map(Mask::tiles).collect()
}

/// Lays a part again from a seed, apart from what is locked or edited. Returns what the user should know.
pub fn reroll_part(world: &mut World, part: &Part, seed: u64, progress: &Progress) -> Outcome<Vec<String>> {
    let mut notes = Vec::new();
    let mut is_locked = true;
    for (id, tiles) in part.find(world)? {
        let mut record = Record::find(world, id)?.stopped_by(progress);
        record.recall_blocks(world)?;
        let mut open = tiles.only(|pos| !record.locked.has(pos));
        if open.tiles().next().is_none() {
            continue;
        }
        is_locked = false;
        let theme = record.theme(world)?;
        let is_whole = matches!(part, Part::Block(_));
        // A park's paths change only with the whole park.
        for path in record.paths(world).iter().filter(|_| !is_whole) {
            path.line.visit_near(tiles.rect(), path.outer_half_width() + 1.0, |pos, _| open.set(pos, false));
        }
        let (by_hand, mut replaced) = record.take_up(world, &open, &tiles.only(|_| is_whole))?;
        replaced.retain(|_| !is_whole);
        notes.extend((by_hand.buildings > 0).then(|| format!("Laid again{}", keeping(by_hand.buildings))));
        let survey = record.survey(world)?;
        let vacancy = Vacancy { tiles: &open, by_hand, replaced, is_whole, is_bare: true, seed };
        notes.extend(record.fill(world, &theme, &survey, vacancy)?);
        record.store(world)?;
    }
    if is_locked { refuse("That is locked. Unlock it to re-roll it") } else { Ok(notes) }
}

/// The end of a sentence that says how many edited buildings were kept.
pub fn keeping(buildings: usize) -> String {
    match buildings {
        0 => String::new(),
        1 => ", keeping 1 edited building".into(),
        kept => format!(", keeping {kept} edited buildings"),
    }
}

pub fn lock(world: &mut World, part: &Part, is_locked: bool) -> Outcome {
    for (id, tiles) in part.find(world)? {
        let mut record = Record::find(world, id)?;
        record.recall_blocks(world)?;
        tiles.tiles().for_each(|pos| record.locked.set(pos, is_locked));
        record.store(world)?;
    }
    Ok(())
}

/// The tiles whose cover may differ between two versions of a world, because of its roads.
fn disturbed(before: &World, after: &World, changes: &[DocumentKey]) -> Vec<TileRect> {
    let section = |road: &PlacedRoad| {
        let style: &RoadProfile = &road.style;
        (road.width(), style.side_width(), style.rounding, style.purpose, road.road.island)
    };
    let mut ids = BTreeSet::new();
    for key in changes {
        match key {
            &DocumentKey::Road(id) => _ = ids.insert(id),
            DocumentKey::RoadProfile(style) => {
                ids.extend(after.roads().filter(|road| road.road.style == *style).map(|road| road.id))
            }
            _ => {}
        }
    }
    let versions = ids.into_iter().map(|id| [before.road(id), after.road(id)]);
    let changed = versions
        .filter(|[old, new]| old.map(|old| (&old.line, section(old))) != new.map(|new| (&new.line, section(new))));
    // A hedge or a fence drawn in a garden is no reason to build its block again.
    changed.flatten().flatten().filter(|road| road.style.lays_ground()).flat_map(PlacedRoad::areas).collect()
}

/// Whether a road has changed in a district since an earlier version of the world.
pub fn is_disturbed(world: &World, before: &World) -> bool {
    !near(world, &disturbed(before, world, &world.changes_since(before))).is_empty()
}

/// Lays again each block that the roads have changed since an earlier version of the world.
pub fn follow_roads(world: &mut World, before: &World, progress: &Progress) -> Outcome {
    if world.ids::<District>().next().is_none() || world.roads().chain(before.roads()).next().is_none() {
        return Ok(());
    }
    let changes = world.changes_since(before);
    let areas = disturbed(before, world, &changes);
    if areas.is_empty() {
        return Ok(());
    }
    // One that has changed too has seen to its own blocks.
    for id in near(world, &areas).into_iter().filter(|&id| !changes.contains(&DocumentKey::District(id))) {
        let mut record = Record::find(world, id)?.stopped_by(progress);
        record.recall_blocks(before)?;
        // A district that has lost its style stays as it is, and the road can still be drawn.
        let Ok(theme) = record.theme(world) else { continue };
        let size = world.size();
        let is_near = |pos: TilePos| areas.iter().any(|&area| size.overlaps(area, TileRect::single(pos)));
        if record.relay_changed_blocks(world, &theme, is_near)? {
            record.store(world)?;
        }
    }
    Ok(())
}

impl Record {
    /// Finds the blocks afresh, and lays those that differ on a tile that passes a test. Says whether any did.
    pub fn relay_changed_blocks(
        &mut self,
        world: &mut World,
        theme: &DistrictTheme,
        counts: impl Fn(TilePos) -> bool,
    ) -> Outcome<bool> {
        let survey = self.survey(world)?;
        let inside = self.inside()?;
        let found = self.open_land(world, &survey, &inside);
        let old = self.blocks.clone();
        let area = old.rect().union(found.rect());
        let changed = Mask::from_fn(area, |pos| old.has(pos) != found.has(pos) && counts(pos));
        let blocks = Mask::from_fn(area, |pos| old.has(pos) != changed.has(pos));
        let is_touched = |pos: TilePos| changed.has(pos) || pos.neighbours().into_iter().any(|near| changed.has(near));
        let [gone, new] = [&old, &blocks].map(|blocks| blocks_with(blocks, is_touched));
        if gone.is_empty() && new.is_empty() {
            return Ok(false);
        }
        let covered = self.covered();
        let touched = Mask::of(&[gone, new].concat());
        let taken = touched.only(|pos| covered.has(pos) && !(self.locked.has(pos) && blocks.has(pos)));
        let is_locked_whole = |block: &Mask| block.tiles().all(|pos| self.locked.has(pos));
        let stays = Vec::from_iter(blocks.parts().into_iter().filter(is_locked_whole));
        let deserted = touched.only(|pos| !stays.iter().any(|block| block.has(pos)));
        let (by_hand, _) = self.take_up(world, &taken, &deserted)?;
        self.clear_under_road(world, &taken.only(|pos| !blocks.has(pos) && inside.has(pos)))?;
        self.locked = blocks.only(|pos| self.locked.has(pos));
        let tiles = touched.only(|pos| blocks.has(pos) && !self.locked.has(pos));
        self.blocks = blocks;
        // The land that was under the old blocks shows now.
        let survey = self.survey(world)?;
        let seed = self.district.plan.seed;
        self.fill(
            world,
            theme,
            &survey,
            Vacancy { tiles: &tiles, by_hand, replaced: Vec::new(), is_whole: true, is_bare: true, seed },
        )?;
        Ok(true)
    }
}
