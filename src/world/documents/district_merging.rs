//! Merging a district's record. Work on different tiles is joined. Otherwise the two versions are one conflict,
//! because a mixture of them would describe a town that neither branch built.

use std::collections::{BTreeMap, BTreeSet};

use super::district::District;
use super::district_layout::Layout;
use crate::world::content::{Content, merge_region_content};
use crate::world::geometry::{Floor, Grid, TilePos, TileRect, TileSize};
use crate::world::ids::PrefabId;
use crate::world::merging::{Absent, Merge, Side, Step, Versions, Walk, merge_fields};

type Lot = (TilePos, TileSize);

fn differing<T: Clone + Eq>(ours: &Grid<T>, theirs: &Grid<T>) -> Vec<TilePos> {
    let near = ours.differences(theirs).into_iter().flat_map(TileRect::tiles);
    near.filter(|&pos| ours.get(pos) != theirs.get(pos)).collect()
}

impl District {
    /// The same record, with its contents, blocks and lots counted from another corner.
    fn shifted(&self, by: TilePos) -> Self {
        Self {
            blocks: self.blocks.shifted(by),
            lots: self.lots.iter().map(|&(at, size)| (at + by, size)).collect(),
            beneath: self.beneath.clone().shifted(by),
            laid: self.laid.clone().shifted(by),
            ..self.clone()
        }
    }

    /// Whether two versions agree on all but their names.
    pub(crate) fn is_laid_like(&self, other: &Self) -> bool {
        *self == Self { name: self.name.clone(), ..other.clone() }
    }

    /// The tiles on which another version has laid something else. They count as its own contents do.
    pub(crate) fn laid_differently(&self, other: &Self) -> BTreeSet<TilePos> {
        let other = other.shifted(other.at - self.at);
        let street = |laid: &Content| laid.floors.get(&Floor::STREET).cloned().unwrap_or_default();
        let mut tiles = BTreeSet::from_iter(differing(&self.laid.heights, &other.laid.heights));
        for [ours, theirs] in [[self, &other], [&other, self]] {
            let lots = ours.lots.iter().filter(|lot| !theirs.lots.contains(lot));
            tiles.extend(lots.flat_map(|&(at, size)| TileRect::new(at, size).tiles()));
            let [ours, theirs] = [ours, theirs].map(|version| street(&version.laid));
            for (layer, grid) in &ours.layers {
                tiles.extend(differing(grid, theirs.layers.get(layer).unwrap_or(&Grid::default())));
            }
            let buildings = ours.placements.iter().filter(|(id, _)| !theirs.placements.contains_key(id));
            tiles.extend(buildings.map(|(_, placement)| placement.at));
        }
        tiles
    }
}

fn lots(_: &mut Walk, Versions { base, ours, theirs }: Versions<Vec<Lot>>) -> Vec<Lot> {
    let is_new = |lot: &Lot| base.is_none_or(|base| !base.contains(lot));
    let kept = ours.iter().filter(|lot| is_new(lot) || theirs.contains(lot));
    kept.chain(theirs.iter().filter(|lot| is_new(lot) && !ours.contains(lot))).copied().collect()
}

/// If both sides generated one design, either prefab will do for the next block.
fn briefs(walk: &mut Walk, versions: Versions<BTreeMap<u64, PrefabId>>) -> BTreeMap<u64, PrefabId> {
    walk.entries(versions, Absent::Nothing, |_, _| Step::default(), |_, both| *both.ours.min(both.theirs))
}

fn layout(walk: &mut Walk, versions: Versions<Option<Layout>>) -> Option<Layout> {
    let (Some(ours), Some(theirs)) = (versions.ours, versions.theirs) else { return walk.whole(versions) };
    let versions = Versions { base: versions.base.and_then(Option::as_ref), ours, theirs };
    Some(merge_fields!(
        walk,
        versions,
        Layout { outline, pattern, open_edge, centre, falloff, lattice, streets: Walk::values, paths: Walk::values }
    ))
}

/// Both sides' work, unless one laid tiles again that the other laid again, locked or unlocked.
fn joined(versions: Versions<District>) -> Option<District> {
    let base = versions.base?;
    let [ours, theirs] = [versions.ours, versions.theirs].map(|side| side.shifted(side.at - base.at));
    let [ours_laid, theirs_laid] = [versions.ours, versions.theirs].map(|side| base.laid_differently(side));
    let marks = |side: &District, tiles: &BTreeSet<TilePos>| {
        differing(&base.blocks, &side.blocks).iter().any(|pos| tiles.contains(pos))
    };
    if !ours_laid.is_disjoint(&theirs_laid) || marks(&ours, &theirs_laid) || marks(&theirs, &ours_laid) {
        return None;
    }
    let mut has_conflict = false;
    let mut choose = |_| {
        has_conflict = true;
        Side::Ours
    };
    let mut walk = Walk::new(&mut choose, &|_| String::new());
    let versions = Versions { base: Some(base), ours: &ours, theirs: &theirs };
    let merged = merge_fields!(
        walk,
        versions,
        District {
            name,
            poi,
            at,
            size,
            plan,
            style,
            layout: layout,
            street_seed,
            designs: Walk::values,
            briefs: briefs,
            blocks: |walk, blocks| walk.grid(blocks, 1),
            lots: lots,
            beneath: merge_region_content,
            laid: merge_region_content,
        }
    );
    (!has_conflict).then(|| merged.shifted(base.at - merged.at))
}

impl Merge for District {
    fn merge(walk: &mut Walk, versions: Versions<Self>) -> Self {
        let name = walk.part(Step::named("name"), versions.map(|district| &district.name), Walk::value);
        let nameless = |district: &Self| Self { name: String::new(), ..district.clone() };
        let step = Step { words: "its streets and buildings".into(), ..Step::named("laid") };
        let rest = versions.with(nameless, |versions| {
            walk.part(step, versions, |walk, versions| joined(versions).unwrap_or_else(|| walk.whole(versions)))
        });
        Self { name, ..rest }
    }
}
