//! A brush of several tiles, which repeats over whatever shape it is painted in.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::paint::{Surface, default_layer};
use super::shapes::MAX_BRUSH;
use super::work_area::turned;
use crate::edit::outcome::Outcome;
use crate::world::text::is_default;
use crate::world::{Catalog, Cell, Key, Orientation, TilePos, TileRect, TileSize, Transform, World};

/// One or more grids of tiles, all of one size, from the bottom up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<PatternLayer>", into = "Vec<PatternLayer>")]
pub struct Pattern(Vec<PatternLayer>);

/// One grid of a pattern.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PatternLayer {
    /// From north to south. An empty cell leaves the world as it is.
    pub rows: Vec<Vec<Option<Cell>>>,
    /// Without one, each tile goes on its default layer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub layer: Option<Key>,
}

impl PatternLayer {
    /// A grid of the cells of an area.
    pub fn of(area: TileRect, layer: Option<Key>, mut cell_at: impl FnMut(TilePos) -> Option<Cell>) -> Self {
        let row = |y| (area.min.x..area.max.x).map(|x| cell_at(TilePos::new(x, y))).collect();
        Self { rows: (area.min.y..area.max.y).map(row).collect(), layer }
    }

    /// Whether it has no tile.
    pub fn is_empty(&self) -> bool {
        self.rows.iter().flatten().all(Option::is_none)
    }
}

impl TryFrom<Vec<PatternLayer>> for Pattern {
    type Error = String;

    fn try_from(layers: Vec<PatternLayer>) -> Result<Self, String> {
        let rows = || layers.iter().flat_map(|layer| &layer.rows);
        let height = layers.first().map_or(0, |layer| layer.rows.len());
        let width = rows().next().map_or(0, Vec::len);
        if layers.iter().all(PatternLayer::is_empty) || rows().flatten().flatten().any(|cell| cell.key().is_none()) {
            Err("a pattern holds tiles and empty cells, and at least one tile".into())
        } else if layers.iter().any(|layer| layer.rows.len() != height) || rows().any(|row| row.len() != width) {
            Err("all rows of a pattern have one length, and all its layers have one size".into())
        } else if width.max(height) > MAX_BRUSH as usize {
            Err(format!("A brush is at most {MAX_BRUSH}×{MAX_BRUSH} tiles"))
        } else {
            Ok(Self(layers))
        }
    }
}

impl From<Pattern> for Vec<PatternLayer> {
    fn from(pattern: Pattern) -> Self {
        pattern.0
    }
}

impl Pattern {
    /// Its size before it is turned.
    pub fn size(&self) -> TileSize {
        TileSize::new(self.0[0].rows[0].len() as i32, self.0[0].rows.len() as i32)
    }

    /// The layers that it names.
    pub fn named_layers(&self) -> impl Iterator<Item = &Key> {
        self.0.iter().filter_map(|grid| grid.layer.as_ref())
    }

    /// The tile of every cell that has one.
    pub fn tiles(&self) -> impl Iterator<Item = &Key> {
        self.0.iter().flat_map(|grid| grid.rows.iter().flatten().flatten()).filter_map(Cell::key)
    }

    /// What it puts on each layer. On a `chosen` layer that is the uppermost tile of each cell.
    pub fn by_layer(&self, catalog: &Catalog, chosen: Option<usize>) -> Outcome<BTreeMap<usize, Cells<'_>>> {
        let mut layers = BTreeMap::<_, Cells>::new();
        for grid in &self.0 {
            let layer = chosen.or(grid.layer.as_ref().and_then(|id| catalog.layer_index(id.as_str())));
            for (at, cell) in self.size().rect().tiles().zip(grid.rows.iter().flatten()) {
                let Some(cell @ Cell::Tile { key, .. }) = cell else { continue };
                let own = || default_layer(catalog, catalog.tile(catalog.tile_id(key.as_str())));
                layers.entry(layer.map_or_else(own, Ok)?).or_default().insert(at, cell);
            }
        }
        Ok(layers)
    }

    /// The layers that it paints on when none is chosen.
    pub fn layers(&self, catalog: &Catalog) -> BTreeSet<usize> {
        self.by_layer(catalog, None).unwrap_or_default().into_keys().collect()
    }
}

/// The tiles of one layer of a pattern, by their positions in it.
pub type Cells<'a> = rustc_hash::FxHashMap<TilePos, &'a Cell>;

/// Where the repeats of a pattern lie.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tiling {
    /// One repeat, as it is turned.
    pub first: TileRect,
    pub turn: Orientation,
}

impl Tiling {
    /// With the north-west corner of one repeat on a tile.
    pub fn new(pattern: &Pattern, corner: TilePos, turn: Orientation) -> Self {
        Self { first: TileRect::new(corner, turn.size(pattern.size())), turn }
    }

    /// With the middle of one repeat on a tile.
    pub fn centred(pattern: &Pattern, middle: TilePos, turn: Orientation) -> Self {
        let size = turn.size(pattern.size());
        Self::new(pattern, middle.offset((1 - size.width) / 2, (1 - size.height) / 2), turn)
    }

    /// The column and the row of the repeat that a tile is in.
    pub fn repeat_at(self, pos: TilePos) -> TilePos {
        let step = pos - self.first.min;
        TilePos::new(step.x.div_euclid(self.first.size().width), step.y.div_euclid(self.first.size().height))
    }

    /// The tiles that some columns and rows of repeats cover.
    pub fn area_of(self, repeats: TileRect) -> TileRect {
        let size = self.first.size();
        let corner = |repeat: TilePos| self.first.min.offset(repeat.x * size.width, repeat.y * size.height);
        TileRect { min: corner(repeats.min), max: corner(repeats.max) }
    }

    /// The position in the pattern of the cell that lands on a tile.
    pub fn source(self, pos: TilePos) -> TilePos {
        let corner = self.area_of(TileRect::single(self.repeat_at(pos))).min;
        Transform::placing(self.turn.size(self.first.size()), self.turn, corner).inverse().tile(pos)
    }
}

impl Surface<'_> {
    /// Paints the repeats of a pattern that fall on some tiles.
    pub fn paint_pattern(
        self,
        world: &mut World,
        runs: &[TileRect],
        chosen: Option<usize>,
        pattern: &Pattern,
        tiling: Tiling,
    ) -> Outcome {
        let catalog = world.catalog().clone();
        pattern.by_layer(&catalog, chosen)?.into_iter().try_for_each(|(layer, cells)| {
            self.lay(world, runs, layer, |pos, placed| {
                Some(turned(&catalog, cells.get(&tiling.source(pos))?, tiling.turn.then(placed.inverse())))
            })
        })
    }
}
