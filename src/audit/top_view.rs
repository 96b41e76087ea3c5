//! The colour that each cell of a chunk has from above, in each tier. It is a model, from which pops are suspected.

use glam::Vec3;

use super::swatches::Swatches;
use crate::scene::{DepthRules, Massing, Tier};
use crate::world::{CHUNK, Chunk, Floor, Role, Settings, TileDef, TileId, TilePos};

/// A cell is suspect when a channel of its colour changes by more than this, once distance has dimmed it.
const SUSPECT_CHANGE: f32 = 16.0 / 255.0;

/// The tiers that take over from another.
pub const LATER_TIERS: [Tier; 2] = [Tier::Reduced, Tier::Minimal];

#[derive(Clone, Copy, Default)]
struct Cell {
    /// The floor of what is uppermost.
    floor: Floor,
    /// For each tier.
    colours: [Vec3; 3],
    /// For each later tier, the uppermost tile that it drops or flattens.
    lost: [Option<TileId>; 2],
}

pub struct TopView(Vec<Cell>);

fn index(local: TilePos) -> usize {
    (local.y * CHUNK + local.x) as usize
}

impl TopView {
    pub fn of(chunk: &Chunk, massing: &Massing, swatches: &Swatches) -> Self {
        let catalog = chunk.catalog();
        let bare = |local| Cell { floor: massing.skyline(local), ..Cell::default() };
        let mut cells = Vec::from_iter(Chunk::TILES.tiles().map(bare));
        let near = Chunk::TILES.grown(TileDef::MAX_OVERHANG).tiles().filter_map(|local| {
            let floor = massing.skyline(local);
            Some((local, floor, chunk.floor(floor)?))
        });
        let near = Vec::from_iter(near);
        for (number, layer) in catalog.layers().iter().enumerate().filter(|(_, layer)| !layer.hidden) {
            let tint = layer.tint_factors();
            for &(local, floor, tiles) in &near {
                let Some(tile) = tiles.tile(number, local) else { continue };
                let roofing = tiles.roofing(local).filter(|_| layer.role == Role::Roof);
                // A vent or a skylight lies on the building's own roofing.
                for id in roofing.filter(|&id| id != tile.id).into_iter().chain([tile.id]) {
                    let is_landmark = layer.role == Role::Object && catalog.is_landmark(id);
                    let is_clutter = layer.role == Role::Object && !is_landmark;
                    let is_flattened = is_landmark || number == catalog.ground_layer() || Some(id) == roofing;
                    let flat = catalog.tile(id).colour.to_vec3() * tint;
                    for swatch in swatches.of_tile(catalog, id) {
                        let at = local + swatch.step;
                        if !Chunk::TILES.contains(at) || cells[index(at)].floor != floor {
                            continue;
                        }
                        let cell = &mut cells[index(at)];
                        let art = Some(swatch.colour * tint);
                        let shown = [art, art.filter(|_| !is_clutter), is_flattened.then_some(flat)];
                        for (colour, over) in cell.colours.iter_mut().zip(shown) {
                            *colour = over.map_or(*colour, |over| colour.lerp(over, swatch.cover * layer.opacity));
                        }
                        if swatch.cover > if is_clutter { 0.1 } else { 0.5 } {
                            cell.lost[usize::from(!is_clutter)] = Some(id);
                        }
                    }
                }
            }
        }
        Self(cells)
    }

    /// Calls `found` for each cell that one of the [`LATER_TIERS`] changes, with that tier's index and the tile to blame.
    pub fn visit_changes(&self, settings: &Settings, mut found: impl FnMut(TilePos, Floor, usize, TileId)) {
        let depth = &settings.depth;
        for (tier, from) in [depth.reduced_from, depth.minimal_from].into_iter().enumerate() {
            let clarity = 1.0 - DepthRules(settings).dimming(from);
            for (local, cell) in Chunk::TILES.tiles().zip(&self.0) {
                let change = (cell.colours[tier] - cell.colours[tier + 1]).abs().max_element() * clarity;
                if let Some(tile) = cell.lost[tier].filter(|_| change > SUSPECT_CHANGE) {
                    found(local, cell.floor, tier, tile);
                }
            }
        }
    }

    /// The chunk as a map, row by row. Whatever is taller casts a short shadow to the south-east.
    pub fn to_map(&self, massing: &Massing) -> Box<[[u8; 3]]> {
        let pixel = |(local, cell): (TilePos, &Cell)| {
            let is_shaded =
                (1..=2).any(|step| massing.skyline(local.offset(-step, -step)).number() >= cell.floor.number() + step);
            (cell.colours[0] * if is_shaded { 150.0 } else { 255.0 }).to_array().map(|channel| channel as u8)
        };
        Chunk::TILES.tiles().zip(&self.0).map(pixel).collect()
    }
}
