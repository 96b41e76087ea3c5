//! Decoration rules: a pattern of cells, and the tiles that go wherever it matches.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::catalog::Catalog;
use super::header::Role;
use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::error::in_range;
use crate::world::geometry::{TilePos, TileRect, TileSize};
use crate::world::ids::{Key, random_id};
use crate::world::merging::{Walk, merge_fields};
use crate::world::text::{is_default, stored_as_text};

random_id!(
    /// Identifies a decoration rule.
    RuleId
);

/// Puts a tile on every empty cell of a layer round which a pattern matches. What it puts is never stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Rule", deny_unknown_fields)]
pub struct DecorationRule {
    pub name: String,
    /// Its heading in the list. It stops only rules that have the same one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub group: String,
    /// Rules run from the lowest to the highest, and then by id.
    #[serde(default)]
    pub order: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub off: bool,
    /// The layer that the pattern looks at.
    pub source: Key,
    /// A cell that is not listed is ignored.
    #[serde(default)]
    pub pattern: BTreeMap<PatternCell, CellTest>,
    /// The layer that it puts tiles on.
    pub layer: Key,
    /// Each cell gets one of these, at random.
    #[serde(default)]
    pub tiles: Vec<Key>,
    /// From 0 to 1.
    #[serde(default = "always", skip_serializing_if = "is_always")]
    pub chance: f64,
    /// Decides which cells the chance picks, and which tile each gets.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seed: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub noise: Option<Noise>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spacing: Spacing,
    /// Whether the pattern also matches mirrored east to west. The tile is then mirrored too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flip_x: bool,
    /// The same, north to south.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flip_y: bool,
    /// The same, for quarter turns.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rotate: bool,
    /// Whether it skips cells that hold a wall or an object on another layer than the source.
    #[serde(default, skip_serializing_if = "is_default")]
    pub avoids_objects: bool,
    /// Whether later rules of its group skip the cells that it decorates, whatever layer they put tiles on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stops: bool,
}

fn always() -> f64 {
    1.0
}

fn is_always(chance: &f64) -> bool {
    *chance == always()
}

/// A cell of a pattern, as its step from the decorated cell. It is stored as `"x,y"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PatternCell(pub TilePos);

impl PatternCell {
    pub const CENTRE: Self = Self(TilePos::ZERO);
    /// How far a pattern can reach from its centre.
    pub const MAX_REACH: i32 = 2;
    pub const ALL: TileRect = TileRect::single(TilePos::ZERO).grown(Self::MAX_REACH);

    /// Steps from the centre, a diagonal counting as one.
    pub fn reach(self) -> i32 {
        self.0.x.abs().max(self.0.y.abs())
    }
}

impl fmt::Display for PatternCell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0.x, self.0.y)
    }
}

impl FromStr for PatternCell {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        let step = |(x, y): (&str, &str)| Some(TilePos::new(x.trim().parse().ok()?, y.trim().parse().ok()?));
        let step = text.split_once(',').and_then(step).filter(|&step| Self::ALL.contains(step));
        step.map(Self).ok_or_else(|| format!("{text:?} is not a cell of a pattern: use \"x,y\", each from -2 to 2"))
    }
}

stored_as_text!(PatternCell);

/// What a cell of a pattern asks of the source layer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CellTest {
    /// One of these tiles.
    Is(Vec<Key>),
    /// Another tile than these, or none.
    Not(Vec<Key>),
    /// Any tile.
    Anything,
    /// No tile.
    Empty,
}

impl CellTest {
    pub fn tiles(&self) -> &[Key] {
        if let Self::Is(tiles) | Self::Not(tiles) = self { tiles } else { &[] }
    }

    /// Whether only a cell that holds a tile can pass it.
    pub fn needs_a_tile(&self) -> bool {
        matches!(self, Self::Is(_) | Self::Anything)
    }
}

/// Keeps a rule to irregular patches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Noise {
    /// Rules whose noise is the same share their patches.
    pub seed: u32,
    /// About the width of a patch, in tiles.
    pub scale: f64,
    /// More give the patches rougher edges.
    pub octaves: u8,
    /// The rule applies where the noise, which runs from −1 to 1, is at least this.
    pub threshold: f64,
}

impl Noise {
    pub const SCALES: std::ops::RangeInclusive<f64> = 1.0..=512.0;
    pub const MAX_OCTAVES: u8 = 4;
}

impl Default for Noise {
    fn default() -> Self {
        Self { seed: 0, scale: 6.0, octaves: 2, threshold: 0.0 }
    }
}

/// Keeps a rule to a regular grid of the world's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Spacing {
    /// Every so many columns and rows.
    pub modulo: (i32, i32),
    /// The column and the row that the grid starts on.
    pub offset: (i32, i32),
    pub checker: Checker,
}

/// Which lines of a grid are shifted by half a step, as bricks are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Checker {
    #[default]
    Off,
    /// Every second row.
    Rows,
    /// Every second column.
    Columns,
}

impl Default for Spacing {
    fn default() -> Self {
        Self { modulo: (1, 1), offset: (0, 0), checker: Checker::Off }
    }
}

impl Spacing {
    pub const MAX_MODULO: i32 = 128;

    /// Whether a wrapped tile is on the grid. If the world is not a whole number of steps across, the gap at its edge is
    /// made wider and never narrower.
    pub fn holds(&self, pos: TilePos, world: TileSize) -> bool {
        let line = |along: i32, modulo: i32, side: i32| {
            let along = along.rem_euclid(side);
            (along % modulo == 0 && along + modulo <= side).then_some(along / modulo)
        };
        let column = |shift| line(pos.x - self.offset.0 - shift, self.modulo.0, world.width);
        let row = |shift| line(pos.y - self.offset.1 - shift, self.modulo.1, world.height);
        let shift = |line: i32, modulo: i32| line % 2 * ((modulo + 1) / 2);
        match self.checker {
            Checker::Off => row(0).and_then(|_| column(0)),
            Checker::Rows => row(0).and_then(|row| column(shift(row, self.modulo.0))),
            Checker::Columns => column(0).and_then(|column| row(shift(column, self.modulo.1))),
        }
        .is_some()
    }
}

impl DecorationRule {
    const MAX_TILES: usize = 1024;

    /// Every tile that it names.
    pub fn named_tiles(&self) -> impl Iterator<Item = &Key> {
        self.pattern.values().flat_map(CellTest::tiles).chain(&self.tiles)
    }

    /// Why it can never put a tile anywhere, and what to do about that.
    pub fn fault(&self, catalog: &Catalog) -> Option<String> {
        let missing = |key: &Key| format!("The project has no layer {key}. Choose another");
        let Some(source) = catalog.layer_index(self.source.as_str()) else { return Some(missing(&self.source)) };
        let Some(layer) = catalog.layer_index(self.layer.as_str()) else { return Some(missing(&self.layer)) };
        let name = &catalog.layers()[layer].name;
        let is_known = |key: &Key| catalog.tile_by_key(key.as_str()).is_some();
        let is_impossible = |test: &CellTest| matches!(test, CellTest::Is(tiles) if !tiles.iter().any(is_known));
        Some(if !self.tiles.iter().any(is_known) {
            "It has no tile to put. Add one".into()
        } else if [source, layer].into_iter().any(|index| catalog.layers()[index].role == Role::Roof) {
            "Roofs are made after the rules have run, so a rule cannot use their layer. Choose another".into()
        } else if layer == catalog.ground_layer() {
            format!("A rule cannot replace the ground. Put its tiles on a layer above {name}")
        } else if layer == source && self.pattern.get(&PatternCell::CENTRE).is_some_and(CellTest::needs_a_tile) {
            format!(
                "Its middle cell needs a tile on {name}, but a rule fills only empty cells. Put its tiles on another layer"
            )
        } else if self.pattern.values().any(is_impossible) {
            "A cell of its pattern must be one of no tiles. Give that cell a tile, or ignore it".into()
        } else if self.chance == 0.0 {
            "Its chance is 0. Raise it".into()
        } else {
            return None;
        })
    }
}

impl DocumentKind for DecorationRule {
    type Id = RuleId;

    const PATH: &str = "rules/{}.ron";
    const TYPE_NAME: &str = "Rule";
    const USED_BY: UsedBy = UsedBy::Catalog;
    const EXPANDED_DEPTH: usize = 2;

    fn title(&self, _: &Self::Id, _: PrefabNames) -> String {
        format!("Rule {:?}", self.name)
    }

    fn validate(&self) -> Result<(), String> {
        in_range("chance", self.chance, 0.0..=1.0)?;
        for tiles in self.pattern.values().map(CellTest::tiles).chain([&self.tiles[..]]) {
            in_range("the number of tiles in a list", tiles.len(), 0..=Self::MAX_TILES)?;
        }
        if let Some(noise) = &self.noise {
            in_range("the noise's scale", noise.scale, Noise::SCALES)?;
            in_range("the number of octaves", noise.octaves, 1..=Noise::MAX_OCTAVES)?;
            in_range("the noise's threshold", noise.threshold, -1.0..=1.0)?;
        }
        let Spacing { modulo, offset, .. } = self.spacing;
        [(modulo.0, offset.0), (modulo.1, offset.1)].into_iter().try_for_each(|(modulo, offset)| {
            in_range("the spacing's modulo", modulo, 1..=Spacing::MAX_MODULO)?;
            in_range("the spacing's offset", offset, 0..=Spacing::MAX_MODULO)
        })
    }
}

merge_fields!(DecorationRule {
    name,
    group,
    order,
    off,
    source,
    pattern: Walk::values,
    layer,
    tiles,
    chance,
    seed,
    noise,
    spacing,
    flip_x,
    flip_y,
    rotate,
    avoids_objects,
    stops,
});
