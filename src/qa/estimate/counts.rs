//! What a chunk shows from the air, counted once for all views.

use glam::DVec2;

use super::bill::Cause;
use super::sums::{Blocks, Sums};
use crate::scene::{Massing, Side, Tier, pose_at};
use crate::world::{CHUNK, Catalog, Chunk, Floor, Key, PlacedEntity, Role, TileId, TilePos};

/// Something on a cell that some tiers draw.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Thing {
    Tile,
    /// The cell itself, where it has ground or a roof.
    Surface,
    Object,
    Landmark,
    /// One side of a cell of a storey, where that is an outer wall.
    Wall,
    Lamp,
}

impl Thing {
    pub const ALL: [Self; 6] = [Self::Tile, Self::Surface, Self::Object, Self::Landmark, Self::Wall, Self::Lamp];

    /// What a tier draws it as, and the share of such things that it draws.
    pub fn drawn_as(self, tier: Tier, lamps_are_lit: bool) -> Option<(Cause, f32)> {
        // The walls that face away from the camera lie behind their roofs.
        const FACING: f32 = 0.5;
        match (self, tier) {
            (Self::Lamp, _) => lamps_are_lit.then_some((Cause::Lights, 1.0)),
            (Self::Surface, Tier::Minimal) => Some((Cause::Flat, 1.0)),
            (Self::Wall, Tier::Minimal) => Some((Cause::Flat, FACING)),
            (Self::Surface, _) | (_, Tier::Minimal) | (Self::Object, Tier::Reduced) => None,
            (Self::Tile, _) => Some((Cause::Tiles, 1.0)),
            (Self::Object | Self::Landmark, _) => Some((Cause::Objects, 1.0)),
            (Self::Wall, _) => Some((Cause::Walls, FACING)),
        }
    }
}

/// Calls `found` for each thing on a floor that is outdoors, with its tile if it has one.
pub(super) fn visit(
    chunk: &Chunk,
    massing: &Massing,
    floor: Floor,
    mut found: impl FnMut(TilePos, Thing, Option<TileId>),
) {
    let catalog = chunk.catalog();
    let tiles = chunk.floor(floor);
    let layers = catalog.layers().iter().enumerate();
    let layers =
        Vec::from_iter(layers.filter(|(index, layer)| !layer.hidden && tiles.is_some_and(|of| of.uses(*index))));
    for local in Chunk::TILES.tiles() {
        if massing.is_solid(floor, local) {
            let outer = Side::ALL.into_iter().filter(|side| !massing.is_solid(floor, local + side.outward()));
            outer.for_each(|_| found(local, Thing::Wall, None));
            continue;
        }
        if massing.is_surface(floor, local) {
            found(local, Thing::Surface, None);
        }
        for &(index, layer) in &layers {
            let Some(tile) = tiles.and_then(|tiles| tiles.tile(index, local)) else { continue };
            let definition = catalog.tile(tile.id);
            let thing = match layer.role {
                Role::Object if catalog.is_landmark(tile.id) => Thing::Landmark,
                Role::Object => Thing::Object,
                _ => Thing::Tile,
            };
            found(local, thing, Some(tile.id));
            if definition.light.is_some() {
                found(local, Thing::Lamp, Some(tile.id));
            }
        }
    }
}

struct Storey {
    sums: Sums<{ Thing::ALL.len() }>,
    /// A bit for each cell that is inside a building, and a number for each row.
    indoors: [u32; CHUNK as usize],
}

/// The counts of each floor of a chunk, from the street up.
pub struct Counts(Vec<Storey>);

impl Counts {
    pub fn of(chunk: &Chunk, massing: &Massing) -> Self {
        let storey = |floor: Floor| {
            let mut blocks = Blocks::default();
            visit(chunk, massing, floor, |local, thing, _| blocks.add(local, thing as usize));
            let mut indoors = [0; CHUNK as usize];
            for local in Chunk::TILES.tiles().filter(|&local| massing.is_solid(floor, local)) {
                indoors[local.y as usize] |= 1 << local.x;
            }
            Storey { sums: blocks.summed(), indoors }
        };
        Self((0..=massing.highest().number()).map(Floor::level).map(storey).collect())
    }

    pub(super) fn floors(&self) -> impl Iterator<Item = &Sums<{ Thing::ALL.len() }>> {
        self.0.iter().map(|storey| &storey.sums)
    }

    /// Whether a figure that is over this chunk shows from the air.
    pub fn shows(&self, figure: &Figure) -> bool {
        let local = TilePos::under(figure.position).local();
        self.0.get(figure.floor).is_none_or(|storey| storey.indoors[local.y as usize] >> local.x & 1 == 0)
    }
}

/// An entity where it is at some moment. Entities move, so they are not part of a chunk's counts.
#[derive(Clone)]
pub struct Figure {
    pub position: DVec2,
    /// The number of its floor.
    pub(super) floor: usize,
    pub(super) type_key: Key,
    is_moving: bool,
    has_art: bool,
    has_lamp: bool,
}

impl Figure {
    /// It gives none for an entity that is underground, or has nothing to draw.
    pub fn of(placed: &PlacedEntity, catalog: &Catalog, clock: f64) -> Option<Self> {
        let entity = &placed.entity;
        let entity_type = catalog.entity_type(entity.type_key.as_str())?;
        let pose = pose_at(placed, entity_type, clock);
        let level = if entity_type.flies { pose.altitude.floor() } else { pose.altitude.round() };
        let figure = Self {
            position: pose.position,
            floor: usize::try_from(level as i32).ok()?,
            type_key: entity.type_key.clone(),
            is_moving: pose.is_moving,
            has_art: entity.shown_sprite(catalog).is_some(),
            has_lamp: entity.lamp(catalog).is_some(),
        };
        (figure.has_art || figure.has_lamp).then_some(figure)
    }

    pub(super) fn drawn_as(&self, tier: Tier, lamps_are_lit: bool) -> impl Iterator<Item = Cause> + use<> {
        let body = match tier {
            Tier::Full => Some(Cause::Sprites),
            Tier::Reduced => Some(Cause::Dots),
            Tier::Minimal => self.is_moving.then_some(Cause::Dots),
        };
        body.filter(|_| self.has_art).into_iter().chain((self.has_lamp && lamps_are_lit).then_some(Cause::Lights))
    }
}
