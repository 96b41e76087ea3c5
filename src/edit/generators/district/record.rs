//! Recording what a district generated, and removing the parts that nobody has edited since.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::life;
use super::outline::Outline;
use super::raster::Mask;
use super::site::STREET;
use crate::edit::outcome::{Outcome, Refusal, carry_on};
use crate::edit::primitives::districts::{self, checksum};
use crate::edit::primitives::entities::{self, EntityRef};
use crate::edit::primitives::locate::locate;
use crate::edit::primitives::paint::Surface;
use crate::edit::primitives::work_area::{WorkArea, differing, layer_pairs};
use crate::edit::primitives::{buildings, contents, store};
use crate::progress::Progress;
use crate::world::{
    Cell, Content, District, DistrictId, Document, DocumentKey, Grid, Height, Instance, Key, Parcel, PrefabId, Role,
    TilePos, TileRect, Transform, World,
};

/// What was changed by hand on the tiles that have been taken up. It is put back over whatever is laid there.
#[derive(Default)]
pub struct HandWork {
    cells: Vec<(Key, TilePos, Option<Cell>)>,
    heights: Vec<(TilePos, Option<Height>)>,
    /// How many edited buildings were left standing.
    pub buildings: usize,
}

impl HandWork {
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty() && self.heights.is_empty() && self.buildings == 0
    }

    /// The tiles on which a building would hide something.
    pub fn tiles(&self) -> impl Iterator<Item = TilePos> {
        self.cells
            .iter()
            .filter(|(_, _, cell)| cell.as_ref().is_some_and(|cell| cell.key().is_some()))
            .map(|cell| cell.1)
    }

    pub fn put_back(self, world: &mut World) -> Outcome {
        let positions = self.cells.iter().map(|cell| cell.1).chain(self.heights.iter().map(|height| height.0));
        Surface::STREET.rework(world, &Vec::from_iter(positions.map(TileRect::single)), |work_area| {
            self.cells.into_iter().for_each(|(layer, pos, cell)| work_area.set(STREET, &layer, pos, cell));
            self.heights.into_iter().for_each(|(pos, height)| work_area.content.heights.set(pos, height));
            Ok(())
        })
    }
}

/// A district's document, with its contents, blocks and lots in the world's tiles.
pub struct Record {
    pub id: DistrictId,
    pub district: District,
    /// From the positions of its area and its layout to the world's.
    pub frame: Transform,
    pub laid: Content,
    pub beneath: Content,
    pub blocks: Mask,
    pub locked: Mask,
    pub lots: Vec<TileRect>,
    /// Laying gives up between streets and between blocks, once this is cancelled.
    pub progress: Progress,
}

fn grid<'a>(content: &'a mut Content, layer: &Key) -> &'a mut Grid<Cell> {
    content.floors.entry(STREET).or_default().layers.entry(layer.clone()).or_default()
}

/// Makes one content the same as another on some tiles of the street.
pub fn copy(from: &Content, to: &mut Content, tiles: &Mask) {
    fn copy_grid<T: Clone + Eq>(from: &Grid<T>, to: &mut Grid<T>, tiles: &Mask) {
        for pos in from.differences(to).into_iter().flat_map(TileRect::tiles).filter(|&pos| tiles.has(pos)) {
            to.set(pos, from.get(pos).cloned());
        }
    }
    let layers =
        |content: &Content| content.floors.get(&STREET).map(|street| street.layers.clone()).unwrap_or_default();
    let source = layers(from);
    for layer in BTreeSet::from_iter(source.keys().cloned().chain(layers(to).into_keys())) {
        copy_grid(source.get(&layer).unwrap_or(&Grid::default()), grid(to, &layer), tiles);
    }
    copy_grid(&from.heights, &mut to.heights, tiles);
}

impl Record {
    pub fn of(world: &World, id: DistrictId, district: District) -> Outcome<Self> {
        let frame = districts::frame(world, district.poi)
            .ok_or_else(|| Refusal(format!("The POI that held {} is gone", district.name)))?;
        let transform = districts::contents_frame(&district, frame);
        let reach = frame.rect(TileRect::new(district.at, district.size)).grown(District::MARGIN);
        let mut blocks = Mask::from_fn(reach, |_| false);
        let mut locked = blocks.clone();
        for (pos, &parcel) in district.blocks.iter() {
            blocks.set(transform.tile(pos), true);
            locked.set(transform.tile(pos), parcel == Parcel::Locked);
        }
        Ok(Self {
            id,
            frame,
            laid: contents::transformed(world, &district.laid, transform)?,
            beneath: contents::transformed(world, &district.beneath, transform)?,
            blocks,
            locked,
            lots: district.lots.iter().map(|&(at, size)| transform.rect(TileRect::new(at, size))).collect(),
            district,
            progress: Progress::default(),
        })
    }

    pub fn find(world: &World, id: DistrictId) -> Outcome<Self> {
        Self::of(world, id, District::clone(districts::require(world, id)?))
    }

    pub fn stopped_by(self, progress: &Progress) -> Self {
        Self { progress: progress.clone(), ..self }
    }

    pub fn area(&self) -> TileRect {
        self.frame.rect(TileRect::new(self.district.at, self.district.size))
    }

    pub fn reach(&self) -> TileRect {
        self.area().grown(District::MARGIN)
    }

    /// Its outline in the world's tiles.
    pub fn outline(&self) -> Outcome<Outline> {
        Outline::new(&districts::outline_in(&self.district, self.frame))
    }

    pub fn has_locks(&self) -> bool {
        self.locked.tiles().next().is_some()
    }

    /// Its blocks, and the tiles under streets from which it has cleared older paint.
    pub fn covered(&self) -> Mask {
        let mut covered = self.blocks.clone();
        self.beneath.positions().for_each(|pos| covered.set(pos, true));
        covered
    }

    /// The buildings that it placed and that still stand, each with whether it is as it was placed.
    pub fn standing(&self, world: &World) -> Outcome<Vec<(Instance, bool)>> {
        let Some(street) = self.laid.floors.get(&STREET) else { return Ok(Vec::new()) };
        let mut checksums = BTreeMap::new();
        let mut standing = Vec::new();
        for instance in world.instances_in(self.blocks.rect())? {
            let Some(placement) = instance.path.last().and_then(|id| street.placements.get(id)) else { continue };
            let Some(located) = locate(world, &instance.path) else { continue };
            let prefab = instance.prefab_id;
            // Editing one of the designer's own prefabs is not editing the district.
            let is_own = !instance.prefab.generated
                && !self.district.designs.contains_key(&prefab)
                && self.district.style.is_some();
            let is_as_made = *checksums.entry(prefab).or_insert_with(|| {
                is_own || self.district.designs.get(&prefab).is_some_and(|&made| checksum(world, prefab) == Ok(made))
            });
            let is_as_laid = (prefab, instance.rect, instance.floor, instance.transform.orientation)
                == (placement.prefab, instance.prefab.footprint(placement), STREET, placement.orientation)
                && (&located.placement.name, &located.placement.properties) == (&placement.name, &placement.properties);
            standing.push((instance, is_as_made && is_as_laid));
        }
        Ok(standing)
    }

    /// Removes what is unedited from some tiles, and returns what was edited and the prefabs that stood there. Those
    /// who go round the blocks of `deserted` are removed too.
    pub fn take_up(&mut self, world: &mut World, tiles: &Mask, deserted: &Mask) -> Outcome<(HandWork, Vec<PrefabId>)> {
        let mut by_hand = HandWork::default();
        let mut removed = Vec::new();
        let mut placements = self.laid.floors.get(&STREET).map(|street| street.placements.clone()).unwrap_or_default();
        let mut is_taken = BTreeSet::new();
        for (&id, placement) in placements.iter() {
            let rect = world.prefab_or_placeholder(placement.prefab)?.footprint(placement);
            is_taken.extend((tiles.has_any(rect) && !self.locked.has_any(rect)).then_some(id));
        }
        for (instance, is_as_laid) in self.standing(world)? {
            let located = locate(world, &instance.path).filter(|located| is_taken.contains(&located.id()));
            match located {
                Some(located) if is_as_laid => {
                    buildings::remove(world, &located)?;
                    removed.push((instance.rect.min, instance.prefab_id));
                }
                Some(_) => by_hand.buildings += 1,
                None => {}
            }
        }
        // Ids are random, and the same script must lay the same district.
        removed.sort_by_key(|&(at, _)| at);
        Arc::make_mut(&mut placements).retain(|id, _| !is_taken.contains(id));
        self.laid.floors.entry(STREET).or_default().placements = placements;
        self.lots.retain(|&lot| !tiles.has_any(lot) || self.locked.has_any(lot));
        self.take_up_entities(world, tiles, deserted)?;
        self.take_up_paths(world, deserted)?;

        Surface::STREET.rework(world, &[tiles.rect()], |work_area| {
            let now = &mut work_area.content;
            let mut edited = now.clone();
            copy(&self.laid, &mut edited, tiles);
            for (_, layer, [then, now]) in layer_pairs(&edited, now) {
                let changed = differing(&then, &now).into_iter();
                by_hand.cells.extend(changed.map(|pos| (layer.clone(), pos, now.get(pos).cloned())));
            }
            let changed = differing(&edited.heights, &now.heights).into_iter();
            by_hand.heights.extend(changed.map(|pos| (pos, now.heights.get(pos).copied())));
            copy(&self.beneath, now, tiles);
            Ok(())
        })?;
        [&mut self.laid, &mut self.beneath].into_iter().for_each(|content| copy(&Content::default(), content, tiles));
        Ok((by_hand, removed.into_iter().map(|(_, prefab)| prefab).collect()))
    }

    fn take_up_entities(&mut self, world: &mut World, tiles: &Mask, deserted: &Mask) -> Outcome {
        let is_taken = |at: TilePos| {
            if self.blocks.has(at) {
                return tiles.has(at);
            }
            let near = TileRect::single(at).grown(life::REACH).tiles().filter(|&pos| self.blocks.has(pos));
            let home = near.min_by_key(|&pos| (pos - at).corner().length_squared() as i32);
            home.map_or(tiles.has(at), |home| deserted.has(home))
        };
        let laid = Arc::make_mut(&mut self.laid.floors.entry(STREET).or_default().entities);
        let taken = BTreeMap::from_iter(laid.extract_if(.., |_, entity| is_taken(entity.at)));
        if !taken.is_empty() {
            for placed in world.entities_in(self.blocks.rect())? {
                if placed.floor == STREET && taken.get(&placed.id) == Some(&placed.entity) {
                    entities::remove(world, &EntityRef::of(&placed))?;
                }
            }
        }
        Ok(())
    }

    /// Changes some tiles, and notes what was laid on them. `is_first` says that nothing of the district lay there.
    pub fn lay_on(
        &mut self,
        world: &mut World,
        tiles: &Mask,
        is_first: bool,
        change: impl FnOnce(&mut World, &mut WorkArea) -> Outcome,
    ) -> Outcome {
        let before = Surface::STREET.read(world, &[tiles.rect()])?;
        let mut after = before.clone();
        change(world, &mut after)?;
        carry_on(&self.progress)?;
        Surface::STREET.write(world, &before.content, &after.content)?;
        for (floor, id, placement) in after.content.placements() {
            let rect = world.prefab(placement.prefab)?.footprint(placement);
            let site = buildings::Site { rect, floor, orientation: placement.orientation };
            buildings::insert_on(world, None, id, placement.clone(), site, placement.base)?;
        }
        for (_, id, entity) in after.content.entities() {
            entities::insert(world, Surface::STREET, id, entity)?;
        }
        if is_first {
            copy(&before.content, &mut self.beneath, tiles);
        }
        copy(&after.content, &mut self.laid, tiles);
        let added = after.content.floors.remove(&STREET).unwrap_or_default();
        let laid = self.laid.floors.entry(STREET).or_default();
        Arc::make_mut(&mut laid.placements).extend(Arc::unwrap_or_clone(added.placements));
        Arc::make_mut(&mut laid.entities).extend(Arc::unwrap_or_clone(added.entities));
        Ok(())
    }

    /// Clears older paint from tiles that a road has taken from a block, where it would now show on top of the road.
    pub fn clear_under_road(&mut self, world: &mut World, tiles: &Mask) -> Outcome {
        self.lay_on(world, tiles, true, |_, work_area| {
            tiles.tiles().for_each(|pos| work_area.remove(STREET, pos, &[Role::Ground, Role::Wall, Role::Object]));
            Ok(())
        })
    }

    /// Deletes the generated prefabs that no longer stand anywhere, and lets go of those that were edited. One that its
    /// next block could use stays, because another branch may have placed it by then.
    pub fn drop_unused_designs(&mut self, world: &mut World) -> Outcome {
        for (id, made) in self.district.designs.clone() {
            let is_as_made = checksum(world, id) == Ok(made);
            let is_in_plan = is_as_made && self.district.briefs.values().any(|&design| design == id);
            let is_used = is_in_plan || store::is_placed(world, id)?;
            if is_as_made && !is_used {
                world.swap(DocumentKey::Prefab(id), None);
            }
            if !is_used {
                self.district.designs.remove(&id);
            }
            if !is_as_made {
                self.district.briefs.retain(|_, design| *design != id);
            }
        }
        Ok(())
    }

    pub fn store(mut self, world: &mut World) -> Outcome {
        self.drop_unused_designs(world)?;
        let to_own = districts::contents_frame(&self.district, self.frame).inverse();
        let reach = self.reach();
        let street = self.laid.floors.entry(STREET).or_default();
        // A locked building that the outline has left behind is the designer's now.
        Arc::make_mut(&mut street.placements).retain(|_, placement| reach.contains(placement.at));
        self.lots.retain(|&lot| reach.encloses(lot));
        let mut district = self.district;
        district.laid = contents::transformed(world, &self.laid, to_own)?;
        district.beneath = contents::transformed(world, &self.beneath, to_own)?;
        district.beneath.floors.retain(|_, storey| !storey.layers.is_empty());
        district.lots = self.lots.iter().map(|&lot| to_own.rect(lot)).map(|lot| (lot.min, lot.size())).collect();
        district.blocks = Grid::default();
        for pos in self.blocks.tiles() {
            district
                .blocks
                .set(to_own.tile(pos), Some(if self.locked.has(pos) { Parcel::Locked } else { Parcel::Open }));
        }
        store::put(world, DocumentKey::District(self.id), Document::District(district.into()))
    }
}
