//! A map's tile layers as floors and layers of the project, in the order in which they were drawn.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::{Context, Result};
use glam::{IVec2, Vec2};

use super::art::{Art, Cut};
use super::draft::Draft;
use super::piles::Piles;
use super::{exported, properties};
use crate::import::model::{self, Cells, LayerContent, LooseTile, Map, TileRef};
use crate::import::report::Notes;
use crate::world::{Cell, Content, Grid, Height, Key, Layer, Role, TilePos, TileRect, World};

/// Turns the tiles of one layer into cells.
struct Filler<'a, 'm> {
    world: &'a World,
    map: &'m Map,
    layer: &'m model::Layer,
    art: &'a mut Art<'m>,
    notes: &'a mut Notes,
    /// Every tile on it is solid.
    blocks: bool,
    piles: Piles,
}

impl Filler<'_, '_> {
    fn inside(&self) -> TileRect {
        self.map.bounds.size().rect()
    }

    /// A position in the layer as the nearest cell of the map, and the pixels that remain.
    fn split(&self, pixel: IVec2) -> (TilePos, Vec2) {
        let cell = self.map.cell.as_vec2();
        let pixel = pixel.as_vec2() + self.layer.offset;
        let whole = (pixel / cell).round();
        (TilePos::new(whole.x as i32, whole.y as i32) - self.map.bounds.min, pixel - whole * cell)
    }

    /// Adds the parts of a tile that show in the map. One whose own cell is outside is painted on the nearest that it covers.
    fn pile(&mut self, at: TilePos, tile: TileRef, cuts: &[Cut], opacity: f32) -> Result<()> {
        for &cut in cuts {
            let shown = cut.cells.moved(at).intersection(self.inside());
            let mut pivot = at + cut.pivot;
            if !self.inside().contains(pivot) {
                if shown.is_empty() {
                    self.notes.add("Tiles that lie beyond the map's edge are left out", &self.layer.name);
                    continue;
                }
                let last = shown.last();
                pivot = TilePos::new(pivot.x.clamp(shown.min.x, last.x), pivot.y.clamp(shown.min.y, last.y));
            }
            let blocks = self.blocks && cut.pivot == TilePos::ZERO;
            if let Some(cell) = self.art.cell(self.world, tile, (cut, pivot - at), blocks, self.notes)? {
                self.piles.add(pivot, cell, cut.shown.moved(at.scaled(self.art.side())), opacity)?;
            }
        }
        Ok(())
    }

    fn add_cells(&mut self, cells: &Cells<TileRef>) -> Result<()> {
        let (shift, pixels) = self.split(IVec2::ZERO);
        let mut known = HashMap::<u32, (Vec<Cut>, Option<Cell>)>::new();
        let mut grid = Grid::default();
        let mut rest = Vec::new();
        for (run, &tile) in cells.runs() {
            let (cuts, cell) = match known.entry(run.number) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => {
                    let cuts = self.art.cuts(self.world, tile, pixels, self.notes)?;
                    let cell = match cuts[..] {
                        [cut] if cut.pivot == TilePos::ZERO => {
                            self.art.cell(self.world, tile, (cut, cut.pivot), self.blocks, self.notes)?
                        }
                        _ => None,
                    };
                    entry.insert((cuts, cell))
                }
            };
            let wanted = run.area.moved(shift);
            let is_whole = matches!(cuts[..], [cut] if cut.pivot == TilePos::ZERO);
            let done = if is_whole { wanted.intersection(self.inside()) } else { TileRect::default() };
            if !done.is_empty() {
                grid.set_run(done.min, done.size().width, cell.clone());
            }
            if done != wanted {
                (cuts.len() > 1).then(|| self.notes.add(CUT_UP, self.map.tilesets[tile.tileset].label(tile.id)));
                rest.push((wanted, done, run.number));
            }
        }
        self.piles.grids.push((self.art.interiors.applied(grid), 1.0));
        for (wanted, done, number) in rest {
            for at in wanted.tiles().filter(|&at| !done.contains(at)) {
                self.pile(at, cells.legend[&number], &known[&number].0, 1.0)?;
            }
        }
        Ok(())
    }

    fn add_loose(&mut self, tiles: &[LooseTile]) -> Result<()> {
        for &LooseTile { tile, position, opacity } in tiles {
            let (at, pixels) = self.split(position);
            let cuts = self.art.cuts(self.world, tile, pixels, self.notes)?;
            self.pile(at, tile, &cuts, opacity)?;
        }
        Ok(())
    }
}

const CUT_UP: &str =
    "Art of more than 16×16 cells is cut into several tiles, which are drawn in the order of their own rows";

fn add_heights(map: &Map, cells: &Cells<Height>, content: &mut Content) {
    for (run, &height) in cells.runs() {
        let run = run.area.intersection(map.bounds);
        if !run.is_empty() {
            content.heights.set_run(run.min - map.bounds.min, run.size().width, Some(height));
        }
    }
}

/// Fills the draft with tiles and heights.
pub(super) fn add(world: &World, draft: &mut Draft) -> Result<()> {
    let map = draft.map;
    for (layer, assignment) in draft.layers.clone() {
        if let LayerContent::Heights(cells) = &layer.content {
            add_heights(map, cells, &mut draft.content);
        }
        let Some(role) = assignment.role.filter(|_| layer.holds_tiles()) else { continue };
        let blocks = draft.art.collision.has_layer(layer);
        // Nothing overhead blocks.
        let role = if blocks && role == Role::Overhead { Role::Object } else { role };
        let piles = Piles::new(draft.art.side());
        let mut filler = Filler { world, map, layer, art: &mut draft.art, notes: &mut draft.notes, blocks, piles };
        let filled = match &layer.content {
            LayerContent::Tiles(cells) => filler.add_cells(cells),
            LayerContent::Loose(tiles) => filler.add_loose(tiles),
            _ => Ok(()),
        };
        filled.with_context(|| format!("the layer {:?}", layer.name))?;
        let mut grids = Vec::from_iter(filler.piles.grids.into_iter().filter(|(grid, _)| !grid.is_empty()));
        if grids.is_empty() && map.is_ruled(&layer.name) {
            grids.push((Grid::default(), 1.0));
        } else if grids.is_empty() {
            draft.notes.add("Layers with nothing on them are left out", &layer.name);
        }
        let name = layer.exported_from.as_deref().unwrap_or(&layer.name).trim();
        let properties = properties::plain(&layer.properties, &layer.name, &mut draft.notes);
        for (grid, opacity) in grids {
            let wanted = Layer {
                hidden: layer.hidden,
                opacity: (layer.opacity * opacity).clamp(0.0, 1.0),
                tint: layer.tint,
                parallax: layer.parallax,
                properties: properties.clone(),
                ..Layer::new(Key::built_in("new"), if name.is_empty() { "Layer" } else { name }, role)
            };
            draft.put_layer(assignment.floor, wanted, grid)?;
        }
    }
    if draft.art.is_native {
        exported::add_work_among_art(world, map, &mut draft.content);
        exported::open_roofs(world, &mut draft.content);
    }
    Ok(())
}
