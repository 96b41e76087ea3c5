//! A composed chunk, and where it differs from its earlier version, so that only that part is baked again.

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use super::style::Style;
use crate::scene::{Massing, RoadPatches};
use crate::world::{
    CELLS, Catalog, Chunk, ChunkFloor, ChunkPos, Feature, Floor, LoadError, Role, StationCache, Tile, TilePos,
    TileRect, UnderRoads, World,
};

/// How far a changed tile affects the picture, in tiles, through its neighbours' auto-tiles, growth and shadows.
const NEAR: i32 = 2;
/// How far large art, heights and buildings' shadows affect the picture.
const FAR: i32 = 5;
/// About the memory that the patches of a chunk with a street or two take.
const ROAD_BYTES: usize = 160 << 10;

/// A chunk with its buildings' shapes.
pub struct Composed {
    pub chunk: Chunk,
    pub massing: Massing,
    /// A unique version number, by which a baked floor records which version of the chunk it shows.
    pub stamp: u64,
    pub(super) change: Option<Change>,
    under_roads: Option<Arc<UnderRoads>>,
    /// Worked out when they are first drawn, which from far away is never.
    road_patches: OnceLock<Arc<RoadPatches>>,
}

impl Borrow<Chunk> for Composed {
    fn borrow(&self) -> &Chunk {
        &self.chunk
    }
}

impl Composed {
    pub(super) fn new(
        world: &World,
        pos: ChunkPos,
        earlier: Option<&Self>,
        stations: &StationCache,
    ) -> Result<Self, LoadError> {
        static STAMPS: AtomicU64 = AtomicU64::new(1);
        let mut under_roads = earlier.and_then(|earlier| earlier.under_roads.clone());
        let with_new_roads =
            earlier.map(|earlier| world.chunk_with_new_roads(&earlier.chunk, &mut under_roads, stations));
        let (massing, chunk) = match earlier.zip(with_new_roads.transpose()?.flatten()) {
            Some((earlier, chunk)) => (earlier.massing.clone(), chunk),
            None => world.chunk_with_dynamic_pois(pos).map(|chunk| (Massing::of(&chunk), chunk))?,
        };
        let composed =
            Self { massing, under_roads, stamp: STAMPS.fetch_add(1, Ordering::Relaxed), ..Self::flat(chunk) };
        Ok(Self { change: earlier.and_then(|earlier| Change::between(earlier, &composed)), ..composed })
    }

    /// Wraps a chunk without working out its buildings' shapes.
    pub fn flat(chunk: Chunk) -> Self {
        Self {
            chunk,
            massing: Massing::default(),
            stamp: 0,
            change: None,
            under_roads: None,
            road_patches: OnceLock::new(),
        }
    }

    pub(super) fn road_patches(&self) -> &RoadPatches {
        self.road_patches.get_or_init(|| RoadPatches::of(&self.chunk).into())
    }

    /// Whether a picture's only change since the last version is the light on a landmark or on water. That takes as long to
    /// bake as all the rest of a dab, and nobody sees it come a frame later.
    pub fn can_bake_later(&self, style: Style) -> bool {
        let is_scenery = |change: &Change| change.has_scenery && change.shape.is_none();
        style == Style::Surface(Floor::STREET) && self.change.as_ref().is_some_and(is_scenery)
    }

    /// About the memory that it takes.
    pub fn bytes(&self) -> usize {
        let layers = self.chunk.catalog().layers().len();
        let planes = self.chunk.floors().map(|(_, tiles)| 1 + (0..layers).filter(|&layer| tiles.uses(layer)).count());
        // After an edit it also holds what the next one can use again, which is about as much.
        let roads = self.chunk.road_art().map_or(0, |_| ROAD_BYTES << usize::from(self.change.is_some()));
        roads + CELLS * (planes.sum::<usize>() * size_of::<Tile>() + 2 * size_of::<u64>())
    }
}

/// The cells whose pixels may have changed.
pub struct Change {
    /// The stamp of the earlier version.
    pub since: u64,
    /// The cells that changed heights or building shapes affect. These show on every floor.
    shape: Option<TileRect>,
    tiles: BTreeMap<Floor, TileRect>,
    /// Whether any wall has changed.
    has_walls: bool,
    /// Whether any landmark or water has changed, which the street's surface shows.
    has_scenery: bool,
}

/// The area round a cell, extended by one tile to the north because height shifts art that way.
fn around(local: TilePos, tiles: i32) -> TileRect {
    TileRect::spanning(local.offset(0, -1), local).grown(tiles)
}

fn union(areas: impl IntoIterator<Item = TileRect>) -> Option<TileRect> {
    areas.into_iter().reduce(TileRect::union)
}

/// Whether two versions agree on everything that affects the whole picture: catalog, floors, shapes and roofs.
fn has_same_outline(old: &Composed, new: &Composed) -> bool {
    let outline = |Composed { chunk, massing, .. }: &Composed| {
        let storeys = (0..=massing.highest().number()).map(Floor::level);
        let roofs =
            chunk.instances().iter().enumerate().map(|(index, instance)| (instance.roof, chunk.building_of(index)));
        (
            std::ptr::from_ref(chunk.catalog()),
            Vec::from_iter(chunk.floors().map(|(floor, _)| floor)),
            Vec::from_iter(storeys.map(|floor| (massing.has_solid(floor), massing.has_surface(floor)))),
            Vec::from_iter(roofs),
        )
    };
    outline(old) == outline(new)
}

/// The tiles that a cell of a layer has in two versions of a floor.
fn both(floors: [&ChunkFloor; 2], layer: usize, local: TilePos) -> impl Iterator<Item = Tile> {
    floors.into_iter().filter_map(move |tiles| tiles.tile(layer, local))
}

/// `cells` are those that differ, each after its layer.
fn changed_area(catalog: &Catalog, [old, new]: [&ChunkFloor; 2], cells: &[(usize, TilePos)]) -> Option<TileRect> {
    let large = [(old, new), (new, old)].into_iter().flat_map(|(ours, theirs)| {
        ours.large_tiles().iter().filter(|&large| theirs.large_at(large.pivot).all(|other| other != large))
    });
    let small = cells.iter().map(|&(layer, local)| {
        let mut art = both([old, new], layer, local).map(|tile| catalog.tile(tile.id));
        around(local, if art.any(|tile| tile.size.is_some() || tile.offset != (0, 0)) { FAR } else { NEAR })
    });
    union(large.map(|large| large.extent.grown(NEAR)).chain(small))
}

/// The cells whose patches differ. A road can move by less than would change any tile.
fn changed_curves(old: &Composed, new: &Composed) -> Option<TileRect> {
    if old.chunk.road_art().is_none() && new.chunk.road_art().is_none() {
        return None;
    }
    let Some(before) = old.road_patches.get() else { return Some(Chunk::TILES) };
    // An edit dirties more chunks than it changes, and those keep their patches.
    let is_same = old.chunk.road_art() == new.chunk.road_art()
        && old.chunk.floor(Floor::STREET) == new.chunk.floor(Floor::STREET);
    if is_same && new.road_patches.set(before.clone()).is_ok() {
        return None;
    }
    let after = new.road_patches.get_or_init(|| RoadPatches::after_edit(&new.chunk, (&old.chunk, before)).into());
    // A wall's shadow falls on the next cell, and height lifts a cell into the one north of it.
    union(before.differences(after).map(|local| around(local, 1)))
}

impl Change {
    /// Compares two versions. It gives none if they differ so much that the whole picture must be baked again.
    pub fn between(old: &Composed, new: &Composed) -> Option<Self> {
        if !has_same_outline(old, new) {
            return None;
        }
        let ground = Chunk::WITH_APRON.tiles().filter(|&local| {
            old.chunk.height(local) != new.chunk.height(local) || !old.massing.is_same_at(&new.massing, local)
        });
        let mut shaped = Vec::from_iter(ground);
        let mut tiles = BTreeMap::new();
        let catalog = new.chunk.catalog();
        let mut has_walls = false;
        let mut has_scenery = false;
        let floors = old.chunk.floors().zip(new.chunk.floors());
        for ((floor, before), (_, after)) in floors.filter(|(old, new)| !std::ptr::eq(old.1, new.1)) {
            let [reshaped, reowned] = before.differences_in_shape_and_owner(after);
            shaped.extend(reshaped);
            let of_layer = |layer| before.differences(after, layer).into_iter().map(move |local| (layer, local));
            let cells = Vec::from_iter((0..catalog.layers().len()).flat_map(of_layer));
            // A vessel's cells pick their variants in a way of their own.
            let reowned = reowned.into_iter().map(|local| around(local, NEAR));
            tiles
                .extend(union(reowned.chain(changed_area(catalog, [before, after], &cells))).map(|area| (floor, area)));
            has_walls |= cells.iter().any(|&(layer, _)| catalog.layers()[layer].role == Role::Wall);
            let is_scenery = |&(layer, local): &(usize, TilePos)| {
                both([before, after], layer, local).any(|tile| match catalog.layers()[layer].role {
                    Role::Object => catalog.is_landmark(tile.id),
                    _ => layer == catalog.ground_layer() && catalog.tile(tile.id).feature == Some(Feature::Water),
                })
            };
            has_scenery |=
                floor == Floor::STREET && (before.large_tiles() != after.large_tiles() || cells.iter().any(is_scenery));
        }
        if let Some(area) = changed_curves(old, new) {
            tiles.entry(Floor::STREET).and_modify(|known: &mut TileRect| *known = known.union(area)).or_insert(area);
        }
        let shape = union(shaped.into_iter().map(|local| around(local, FAR)));
        Some(Self { since: old.stamp, shape, tiles, has_walls, has_scenery })
    }

    /// The area to paint again for a style, or none if it looks the same. It may reach past the chunk.
    pub fn area(&self, style: Style) -> Option<TileRect> {
        let shows = |changed: Floor| match style {
            Style::Plan(..) => true,
            Style::Contours | Style::Casters => false,
            Style::Rooftops => changed > Floor::STREET,
            Style::Walls => self.has_walls,
            Style::Surface(cut) => cut == Floor::STREET && self.has_scenery,
            Style::Aerial(floor, _) | Style::OnFoot(floor) | Style::Light { floor, .. } => floor == changed,
        };
        union(self.tiles.iter().filter(|&(&floor, _)| shows(floor)).map(|(_, &area)| area).chain(self.shape))
    }
}
