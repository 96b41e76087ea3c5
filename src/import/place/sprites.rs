//! Tile objects as entities with a sprite of their own.

use anyhow::Result;
use glam::{DVec2, Vec2, Vec2Swizzles};

use super::art::Art;
use super::outline::{self, Outline};
use crate::import::model::{Map, Object, TileRef};
use crate::import::report::Notes;
use crate::world::{Entity, Key, Orientation, TileDef, TilePos, TileRect, World};

/// Where a tile object has its art.
pub struct Frame<'a> {
    map: &'a Map,
    object: &'a Object,
    tile: TileRef,
    /// Its layer's.
    offset: Vec2,
    /// The size of the art in the source, and as it is drawn, in the map's pixels.
    natural: DVec2,
    size: DVec2,
}

/// The tile that shows all of one of the map's, upright and standing on its cell.
pub fn whole(world: &World, art: &mut Art, tile: TileRef, notes: &mut Notes) -> Result<Option<Key>> {
    let tile = TileRef { orientation: Orientation::UPRIGHT, ..tile };
    let [cut] = art.cuts(world, tile, Vec2::ZERO, notes)?[..] else { return Ok(None) };
    Ok(art.cell(world, tile, (cut, cut.pivot), false, notes)?.and_then(|cell| cell.key().cloned()))
}

impl<'a> Frame<'a> {
    pub fn new(map: &'a Map, (object, tile): (&'a Object, TileRef), offset: Vec2, natural: Vec2) -> Self {
        let natural = natural.max(Vec2::ONE).as_dvec2();
        let size = if object.size.min_element() > 0.0 { outline::exact(object.size) } else { natural };
        Self { map, object, tile, offset, natural, size }
    }

    /// Where a pixel of the art is, in tiles of the map.
    fn place(&self, pixel: DVec2) -> DVec2 {
        let tileset = &self.map.tilesets[self.tile.tileset];
        let within = self.tile.orientation.step(pixel / self.natural - 0.5) + 0.5;
        let step = (within - tileset.object_anchor.as_dvec2() + tileset.offset.as_dvec2() / self.natural) * self.size;
        let pixel = outline::exact(self.object.position) + outline::turned(step, self.object.rotation);
        outline::in_tiles(self.map, self.offset, pixel)
    }

    pub fn outline(&self) -> Outline {
        let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|corner| self.place(corner * self.natural));
        Outline { points: corners.into(), is_closed: true }
    }

    /// The collision shapes of its tile.
    pub fn shapes(&self) -> Vec<Outline> {
        let shapes = self.map.tile(self.tile).into_iter().flat_map(|tile| &tile.collision).map(outline::of);
        shapes
            .map(|shape| Outline { points: shape.points.iter().map(|&point| self.place(point)).collect(), ..shape })
            .collect()
    }

    /// Gives an entity the sprite, the place and the pose that draw the art where the map has it.
    pub fn dress(
        &self,
        entity: &mut Entity,
        world: &World,
        art: &mut Art,
        label: &str,
        notes: &mut Notes,
    ) -> Result<()> {
        let turn = self.tile.orientation;
        let centre = self.place(self.natural / 2.0);
        entity.set_position(centre);
        entity.flipped = turn.mirrored();
        entity.heading = (self.object.rotation + 90.0 * f32::from(turn.turns())).rem_euclid(360.0);
        let upright = TileRef { orientation: Orientation::UPRIGHT, ..self.tile };
        let cuts = art.cuts(world, upright, Vec2::ZERO, notes)?;
        let [cut] = cuts[..] else {
            (cuts.len() > 1)
                .then(|| notes.add("Tile objects whose art is more than 16×16 cells have no sprite", label));
            return Ok(());
        };
        let side = f64::from(art.side());
        let is_own = art.is_native && self.map.tile(self.tile).is_some_and(|tile| tile.exported.is_some());
        let cell = self.map.cell.as_dvec2();
        let tiles = if is_own { self.natural / cell } else { cut.shown.size().rect().max.corner() / side };
        let size = if turn.turns() % 2 == 1 { (self.size / cell).yx() } else { self.size / cell };
        let wanted = (size / tiles).as_vec2();
        entity.scale = wanted.clamp(Vec2::splat(*Entity::SCALES.start()), Vec2::splat(*Entity::SCALES.end()));
        (entity.scale != wanted)
            .then(|| notes.add("Sprites are scaled by no less than 0.01 and no more than 100", label));

        // An entity stands where the middle of its sprite's pivot is drawn, and that must be inside the map.
        let middle = cut.shown.middle() / side;
        let stretch = entity.scale.as_dvec2() * DVec2::new(if entity.flipped { -1.0 } else { 1.0 }, 1.0);
        let position = |pivot: TilePos| centre + outline::turned((pivot.centre() - middle) * stretch, entity.heading);
        let is_inside = |&pivot: &TilePos| self.map.bounds.size().rect().contains(TilePos::under(position(pivot)));
        // Art that only reaches over the edge may have no cell whose middle is inside, and stands on one beside it.
        let far = self.map.bounds.size().rect().max.corner();
        let [low, high] = self.outline().bounds();
        let is_seen = high.cmpgt(DVec2::ZERO).all() && low.cmplt(far).all();
        let is_off = position(cut.pivot) != position(cut.pivot).clamp(DVec2::ZERO, far);
        let reaches = |&pivot: &TilePos| TileRect::single(pivot).grown(TileDef::MAX_SIDE).encloses(cut.cells);
        let beside = cut.cells.grown(1).tiles().filter(|_| is_seen && is_off).filter(reaches);
        let pivot = [cut.pivot].into_iter().chain(cut.cells.tiles()).chain(beside).find(is_inside).unwrap_or(cut.pivot);
        entity.set_position(position(pivot));
        entity.sprite = art.cell(world, upright, (cut, pivot), false, notes)?.and_then(|cell| cell.key().cloned());
        Ok(())
    }
}
