//! What runs along roads: markings, crossings, railings, fences and walls.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::cells::{DRAWN, Patches, near_each_cell};
use super::ground::Ground;
use super::patch::{Field, Laid, Patch, Run, corners_of, way_of};
use crate::scene::pieces::pieces_among;
use crate::world::ribbon::{Foot, Ribbon};
use crate::world::road_art::{NUDGE, RoadArt, Strip};
use crate::world::{Catalog, ChunkFloor, Role, Tile, TileId, TilePos};

/// The way in a tile's art that points along a strip.
const NORTH: TilePos = TilePos::new(0, -1);

/// Whether a tile can be drawn along a curve. An object stands upright among people, and larger art has no one line.
fn bends(catalog: &Catalog, layer: usize, tile: TileId) -> bool {
    catalog.tile(tile).size.is_none() && catalog.layers()[layer].role != Role::Object
}

/// The art of a strip where it runs some way. A tile that joins shows the piece that it has for that way.
fn art_of(catalog: &Catalog, strip: &Strip, way: TilePos) -> Vec<Laid> {
    let tile = catalog.tile(strip.tile);
    let way = if tile.joins.is_some() || tile.auto_tile.is_some() { way } else { NORTH };
    let is_wide = strip.ribbon.half_width > 0.75;
    let id_at = |step: TilePos| (is_wide || step.x * way.y == step.y * way.x).then_some(strip.tile);
    let mut art = Vec::new();
    let tile = Some(Tile::plain(strip.tile));
    pieces_among(catalog, strip.layer, tile, id_at, |_| 0, |piece| art.push(Laid::Art(piece, way)));
    art
}

/// How a ribbon crosses a cell. `before` is the length of art that comes before its first point.
fn run(ribbon: &Ribbon, before: f64, cell: TilePos, centre: Foot, laid: Laid) -> Patch {
    // Counted from a whole tile nearby, the lengths stay small and repeat from cell to cell.
    let shift = before - (before + centre.along).floor();
    let foot = |point| ribbon.foot(point).unwrap_or(centre);
    let [start, stop] = [0.0, ribbon.length()].map(|along| (along + shift).clamp(-4.0, 4.0) as f32);
    let corners = corners_of(cell).map(|corner| foot(corner.corner()));
    let field = |length: &dyn Fn(Foot) -> f64| {
        Field::measure(cell, (corners.map(length), length(centre)), |point| length(foot(point)))
    };
    Patch::Run(Box::new(Run {
        laid,
        along: field(&|foot| foot.along + shift),
        across: field(&|foot| foot.across),
        half_width: ribbon.half_width as f32,
        ends: [(start, ribbon.ends[0]), (stop, ribbon.ends[1])],
    }))
}

/// The strips and strokes on their layers, in place of the cells that stand for them.
pub(super) fn patches(
    catalog: &Catalog,
    street: &ChunkFloor,
    art: &RoadArt,
    ground: &Ground,
) -> BTreeMap<usize, Patches> {
    let mut layers = BTreeMap::<usize, FxHashMap<TilePos, Vec<Patch>>>::new();
    let is_hidden = |layer: usize, cell| {
        art.is_laid(layer, cell) && street.tile(layer, cell).is_some_and(|tile| bends(catalog, layer, tile.id))
    };
    let is_free = |layer, cell, is_cut: bool| {
        let is_empty = street.tile(layer, cell).is_none() && (is_cut || !art.is_replaced(layer, cell));
        is_hidden(layer, cell) || is_empty && !ground.is_over_roads(cell)
    };
    let is_above_ground = |layer: usize| layer != catalog.ground_layer();
    for layer in (0..catalog.layers().len()).filter(|&layer| is_above_ground(layer) && street.uses(layer)) {
        for cell in DRAWN.tiles().filter(|&cell| is_hidden(layer, cell)) {
            layers.entry(layer).or_default().insert(cell, Vec::new());
        }
    }
    let mut lay =
        |layer: usize, (before, ribbon): (f64, &Ribbon), is_cut: bool, art_toward: &dyn Fn(TilePos) -> Vec<Laid>| {
            near_each_cell(std::slice::from_ref(ribbon), DRAWN, 0.0, &mut |cell, near| {
                let Some(centre) = near[0].foot(cell.centre()).filter(|centre| centre.distance < 0.75) else { return };
                if is_above_ground(layer) && is_free(layer, cell, is_cut) {
                    let runs = art_toward(way_of(centre.direction)).into_iter();
                    let runs = runs.map(|laid| run(&near[0], before, cell, centre, laid));
                    layers.entry(layer).or_default().entry(cell).or_default().extend(runs);
                }
            });
        };
    for stroke in &art.strokes {
        lay(stroke.layer, (0.0, &stroke.ribbon), false, &|_| vec![Laid::Paint(stroke.colour)]);
    }
    for strip in art.strips.iter().filter(|strip| bends(catalog, strip.layer, strip.tile)) {
        let art_toward = |way| art_of(catalog, strip, way);
        // A slanting wall lies partly on the cells beside its own, so leaving out a gap's cells would leave slivers.
        if catalog.layers()[strip.layer].role.stands_on_ground() && art.has_gaps(strip.layer) {
            let is_gap = |point| art.is_replaced(strip.layer, TilePos::under(point + NUDGE));
            for (start, part) in strip.ribbon.parts_outside(is_gap) {
                lay(strip.layer, (strip.along + start, &part), true, &art_toward);
            }
        } else {
            lay(strip.layer, (strip.along, &strip.ribbon), false, &art_toward);
        }
    }
    let shared =
        |cells: FxHashMap<_, Vec<_>>| cells.into_iter().map(|(cell, patches)| (cell, patches.into())).collect();
    layers.into_iter().map(|(layer, cells)| (layer, shared(cells))).collect()
}
