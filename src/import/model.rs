//! A map as every importer describes it. It knows no file format, and nothing of the project that it goes into.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use glam::{IVec2, UVec2, Vec2};

use super::report::Notes;
use crate::world::{Colour, Floor, Height, Orientation, Role, TilePos, TileRect};

/// A grid of square or oblong cells, with layers of tiles and of objects.
#[derive(Default)]
pub struct Map {
    /// The size of a cell in pixels.
    pub cell: IVec2,
    /// The cells that the map consists of. They need not start at 0, 0.
    pub bounds: TileRect,
    /// Where its north-west cell belongs in the world, if the file says.
    pub world_position: Option<TilePos>,
    /// It was exported from Skywright, so the project may already have the tiles that [`Tile::key`] names.
    pub is_own_export: bool,
    pub tilesets: Vec<Tileset>,
    /// The indices of the tilesets that are imported whole. The others give only the tiles that the map needs.
    pub palette: Vec<usize>,
    /// From the bottom up, without groups.
    pub layers: Vec<Layer>,
    pub properties: Properties,
    /// What the file holds and this model cannot.
    pub notes: Notes,
}

/// A sheet of tiles in a grid, or a collection in which each tile has an image of its own.
#[derive(Clone, Default, PartialEq)]
pub struct Tileset {
    pub name: String,
    /// Its tiles are numbered from 0, row by row.
    pub sheet: Option<Image>,
    /// In pixels, as are the margin round the sheet's grid and the spacing between its tiles.
    pub tile_size: UVec2,
    pub margin: u32,
    pub spacing: u32,
    /// Pixels by which its art is moved when it is drawn.
    pub offset: IVec2,
    /// Its art is scaled to the map's cell. Otherwise it keeps its size, and stands on the cell's bottom-left corner.
    pub fits_cell: bool,
    /// The point of a tile object that its position gives, from 0, 0 at the top left to 1, 1.
    pub object_anchor: Vec2,
    /// By id. A tile of a sheet needs an entry only if there is something to say about it.
    pub tiles: BTreeMap<u32, Tile>,
    pub properties: Properties,
}

#[derive(Clone, PartialEq)]
pub struct Image {
    pub path: PathBuf,
    /// Pixels of this colour are transparent.
    pub transparent: Option<Colour>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Tile {
    pub class: String,
    /// In a collection.
    pub image: Option<Image>,
    /// The pixels of that image to use, if not all.
    pub crop: Option<TileRect>,
    pub has_collision_shapes: bool,
    /// The ids of the tiles that it shows in turn, each with its milliseconds.
    pub animation: Vec<(u32, u32)>,
    /// How often a random brush picks it, if that is not the usual 1.
    pub probability: Option<f32>,
    pub properties: Properties,
    /// In a Skywright export, the key of the project's tile that it shows.
    pub key: Option<String>,
    /// In a Skywright export, which of that tile's variants it shows.
    pub variant: Option<u8>,
}

/// One use of a tile.
#[derive(Clone, Copy)]
pub struct TileRef {
    /// An index into [`Map::tilesets`].
    pub tileset: usize,
    pub id: u32,
    pub orientation: Orientation,
}

pub struct Layer {
    pub name: String,
    pub floor: Floor,
    pub hidden: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// In pixels, and at most a million each way.
    pub offset: Vec2,
    /// If the file says. Otherwise it is guessed from the name.
    pub role: Option<Role>,
    /// In a Skywright export, the name of the project's layer that it came from.
    pub exported_from: Option<String>,
    /// In a Skywright export, it holds only art that the project draws by itself, such as terrain transitions.
    pub is_derived: bool,
    pub content: LayerContent,
}

pub enum LayerContent {
    Tiles(Cells<TileRef>),
    Heights(Cells<Height>),
    Objects(Vec<Object>),
}

/// A layer's cells as the file's own numbers, which keeps a map of millions of cells small.
pub struct Cells<T> {
    /// Where two overlap, the later one counts.
    pub blocks: Vec<Block>,
    /// What each number stands for. A cell with any other number is empty.
    pub legend: HashMap<u32, T>,
}

/// A whole layer, or one chunk of an infinite one.
pub struct Block {
    pub area: TileRect,
    /// One for each cell, row by row.
    pub numbers: Vec<u32>,
}

/// Neighbouring cells of one row with the same number.
pub struct Run {
    pub area: TileRect,
    pub number: u32,
}

/// A point, a shape or a sprite that is not tied to the grid.
#[derive(Clone, Default)]
pub struct Object {
    /// What a [`Property::Link`] calls it.
    pub id: String,
    pub name: String,
    pub class: String,
    /// In pixels, as is its size.
    pub position: Vec2,
    pub size: Vec2,
    /// Degrees clockwise about its position.
    pub rotation: f32,
    /// Where it faces, in degrees clockwise from north, if that is not its rotation.
    pub heading: Option<f32>,
    pub hidden: bool,
    /// 1 minus its opacity.
    pub transparency: f32,
    pub shape: Shape,
    pub tile: Option<TileRef>,
    pub properties: Properties,
    /// In a Skywright export, the id by which the links of other objects name it.
    pub exported_id: Option<String>,
}

/// Points are in pixels from the object's position.
#[derive(Clone, Default, PartialEq)]
pub enum Shape {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Polygon(Vec<Vec2>),
    Polyline(Vec<Vec2>),
    Text(String),
}

pub type Properties = BTreeMap<String, Property>;

/// The value of a custom property.
#[derive(Clone, PartialEq)]
pub enum Property {
    Bool(bool),
    Integer(i64),
    /// Always finite.
    Float(f64),
    Text(String),
    /// With its alpha.
    Colour(Colour, u8),
    /// To the object with this id, or to none.
    Link(Option<String>),
    List(Vec<Property>),
    Class(Properties),
}

impl Map {
    /// In all its layers.
    const MAX_CELLS: i64 = 1 << 27;
    /// Tiles along a side of the largest world.
    const MAX_SIDE: i32 = 32768;

    /// The limits that hold for a map of any format.
    pub(super) fn validate(&self) -> Result<()> {
        let IVec2 { x, y } = self.cell;
        ensure!(
            x.min(y) >= 1 && (4..=256).contains(&x.max(y)),
            "its tiles are {x}×{y} pixels, and must be from 4 to 256"
        );
        let size = self.bounds.size();
        ensure!(
            !self.bounds.is_empty() && size.longest_side() <= Self::MAX_SIDE,
            "it is {size} tiles, and a side must be from 1 to {}",
            Self::MAX_SIDE
        );
        let blocks = self.layers.iter().flat_map(|layer| match &layer.content {
            LayerContent::Tiles(Cells { blocks, .. }) | LayerContent::Heights(Cells { blocks, .. }) => &blocks[..],
            LayerContent::Objects(_) => &[],
        });
        Self::check_cell_count(blocks.map(|block| block.numbers.len() as i64).sum())
    }

    /// An importer calls this before it unpacks cells too, so that a small file cannot fill the memory.
    pub fn check_cell_count(count: i64) -> Result<()> {
        ensure!(count <= Self::MAX_CELLS, "the map's layers hold more than the limit of {} cells", Self::MAX_CELLS);
        Ok(())
    }

    /// What its tileset says about a tile, if anything.
    pub fn tile(&self, tile: TileRef) -> Option<&Tile> {
        self.tilesets.get(tile.tileset)?.tiles.get(&tile.id)
    }
}

impl Tileset {
    /// What to call one of its tiles. People count them from 1.
    pub fn label(&self, id: u32) -> String {
        format!("{} {}", self.name, id.saturating_add(1))
    }
}

impl Layer {
    /// A visible layer on floor 0.
    pub fn new(name: &str, content: LayerContent) -> Self {
        Self {
            name: name.into(),
            floor: Floor::STREET,
            hidden: false,
            opacity: 1.0,
            offset: Vec2::ZERO,
            role: None,
            exported_from: None,
            is_derived: false,
            content,
        }
    }
}

impl<T> Cells<T> {
    /// The runs that are not empty, each with what it stands for.
    pub fn runs(&self) -> impl Iterator<Item = (Run, &T)> {
        self.blocks
            .iter()
            .flat_map(Block::runs)
            .filter_map(|run| self.legend.get(&run.number).map(|value| (run, value)))
    }
}

impl Block {
    pub fn runs(&self) -> impl Iterator<Item = Run> {
        let rows = self.numbers.chunks(self.area.size().width.max(1) as usize).zip(self.area.min.y..);
        rows.flat_map(|(row, y)| {
            row.chunk_by(|a, b| a == b).scan(self.area.min.x, move |x, run| {
                let area = TileRect::new(TilePos::new(*x, y), (run.len() as i32, 1).into());
                *x = area.max.x;
                Some(Run { area, number: run[0] })
            })
        })
    }
}

impl Property {
    /// Text that spells a number counts too, because that is the type which a new property has in most editors.
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Integer(number) => Some(*number as f64),
            Self::Float(number) => Some(*number),
            Self::Text(text) => text.trim().parse().ok().filter(|number: &f64| number.is_finite()),
            _ => None,
        }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}
