//! A map as every importer describes it. It knows no file format, and nothing of the project that it goes into.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::{IVec2, UVec2, Vec2};

use super::collision_source::CollisionSource;
use super::report::Notes;
use crate::world::{Colour, Feature, Floor, Height, Matches, Noise, Orientation, Role, Spacing, TilePos, TileRect};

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
    /// The classes of objects that the game defines, by name.
    pub classes: BTreeMap<String, Class>,
    /// What blocks walking, if the format knows. Otherwise it is guessed from names.
    pub collision: Option<Vec<CollisionSource>>,
    /// Rules that made some of its tiles, in the order that they run. Those of one group follow each other.
    pub rules: Arc<[Rule]>,
    /// What tells the maps that share those rules from all others.
    pub rule_set: String,
    /// What the file holds and this model cannot.
    pub notes: Notes,
}

/// Puts a tile wherever a pattern matches. The fields mean what those of a decoration rule do.
#[derive(Clone, Default)]
pub struct Rule {
    /// It stays the same in later versions of the file.
    pub id: String,
    pub name: String,
    pub group: String,
    /// The name of a layer of the map, as is `layer`. That one holds the tiles that the rule made, and no others but those of
    /// its group.
    pub source: String,
    pub layer: String,
    pub pattern: Vec<(TilePos, RuleTest)>,
    /// Each with the pixels by which it is moved.
    pub tiles: Vec<(TileRef, IVec2)>,
    /// What it has made lies on another layer than `layer`, and stays there.
    pub is_kept: bool,
    pub chance: f64,
    pub noise: Option<Noise>,
    pub spacing: Spacing,
    pub flip_x: bool,
    pub flip_y: bool,
    pub stops: bool,
}

/// What a cell of a pattern asks for.
#[derive(Clone)]
pub enum RuleTest {
    Is(Vec<TileRef>),
    Not(Vec<TileRef>),
}

/// What the objects of one class have in common.
#[derive(Clone, Default)]
pub struct Class {
    pub colour: Option<Colour>,
    /// Each property with its default.
    pub members: Properties,
    pub sprite: Option<TileRef>,
    /// Whether its objects are areas, if the file says.
    pub is_zone: Option<bool>,
}

/// A sheet of tiles in a grid, or a collection in which each tile has an image of its own.
#[derive(Clone, Default, PartialEq)]
pub struct Tileset {
    pub name: String,
    /// The file that defines it, if that is not the map's own.
    pub file: Option<PathBuf>,
    /// Why that file could not be read. It matters only if the map uses one of its tiles.
    pub fault: Option<String>,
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
    pub terrain_sets: Vec<TerrainSet>,
    /// The name of the map's layer on which all its tiles belong, if there is one.
    pub layer: Option<String>,
    pub properties: Properties,
}

/// Terrains, and the tiles that show where they meet. Tiled also calls it a Wang set.
#[derive(Clone, PartialEq)]
pub struct TerrainSet {
    pub name: String,
    pub matches: Matches,
    pub terrains: Vec<Terrain>,
    /// By tile id, clockwise from north. 0 is no terrain, and the others count `terrains` from 1.
    pub marks: BTreeMap<u32, [u8; 8]>,
}

#[derive(Clone, PartialEq)]
pub struct Terrain {
    pub name: String,
    /// The id of the tile that stands for it.
    pub icon: Option<u32>,
    pub properties: Properties,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum ImageSource {
    File(PathBuf),
    /// The bytes of an image file.
    Embedded(Arc<[u8]>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Image {
    pub source: ImageSource,
    /// Pixels of this colour are transparent.
    pub transparent: Option<Colour>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Tile {
    /// If it is empty, the tile is named after its `name` property, its image, its class or its number.
    pub name: String,
    pub class: String,
    /// In a collection.
    pub image: Option<Image>,
    /// The pixels of that image to use, if not all.
    pub crop: Option<TileRect>,
    /// In pixels from the top-left of its art.
    pub collision: Vec<Object>,
    /// The ids of the tiles that it shows in turn, each with its milliseconds.
    pub animation: Vec<(u32, u32)>,
    /// How often a random brush picks it, if that is not the usual 1.
    pub probability: Option<f32>,
    pub properties: Properties,
    pub exported: Option<ExportedTile>,
}

/// What a Skywright export says of a tile.
#[derive(Clone, Default, PartialEq)]
pub struct ExportedTile {
    /// The key of the project's tile that it shows. It is empty for a mark that only blocks walking.
    pub key: String,
    pub variant: Option<u8>,
    /// How its picture is already turned.
    pub orientation: Orientation,
    pub solid: bool,
    pub indoor: bool,
    pub feature: Option<Feature>,
}

/// One use of a tile.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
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
    /// Its colours are multiplied by this one.
    pub tint: Option<Colour>,
    /// How fast a game scrolls it, where 1 is as fast as the map.
    pub parallax: Vec2,
    pub properties: Properties,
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
    /// From the bottom up. They may lie off the grid, and on each other.
    Loose(Vec<LooseTile>),
    Heights(Cells<Height>),
    /// From the bottom up.
    Objects(Vec<Object>),
}

#[derive(Clone, Copy)]
pub struct LooseTile {
    pub tile: TileRef,
    /// The top-left pixel of the cell that it is drawn as if it were in. It is at most a million each way.
    pub position: IVec2,
    /// From 0 to 1.
    pub opacity: f32,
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
#[derive(Clone, Default, PartialEq)]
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
    pub exported: Option<ExportedEntity>,
}

/// What a Skywright export says of an entity that an object cannot.
#[derive(Clone, Default, PartialEq)]
pub struct ExportedEntity {
    /// What the links of other objects call it.
    pub id: String,
    /// The key of a tile.
    pub sprite: Option<String>,
    pub flipped: bool,
    pub scale: Option<Vec2>,
    pub opacity: Option<f32>,
    pub order: i32,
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
    /// One value of an enum.
    Choice {
        value: String,
        options: Arc<[String]>,
    },
    /// Points to visit in turn, in the map's pixels.
    Route(Vec<Vec2>),
    List(Vec<Property>),
    Class(Properties),
}

impl Map {
    /// In all its layers.
    const MAX_CELLS: i64 = 1 << 27;
    /// Tiles along a side of the largest world.
    pub const MAX_SIDE: i32 = 32768;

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
        Self::check_cell_count(self.cell_count())
    }

    /// In all its layers.
    pub(super) fn cell_count(&self) -> i64 {
        let blocks = self.layers.iter().flat_map(|layer| match &layer.content {
            LayerContent::Tiles(Cells { blocks, .. }) | LayerContent::Heights(Cells { blocks, .. }) => &blocks[..],
            LayerContent::Loose(_) | LayerContent::Objects(_) => &[],
        });
        blocks.map(|block| block.numbers.len() as i64).sum()
    }

    /// Whether a rule reads the layer with a name, or puts tiles on it.
    pub fn is_ruled(&self, layer: &str) -> bool {
        self.rules.iter().any(|rule| rule.source == layer || rule.layer == layer)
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

    /// Whether a tile's art may reach beyond its cell.
    pub fn overhangs(&self, tile: TileRef) -> bool {
        self.tilesets.get(tile.tileset).is_some_and(|tileset| {
            tileset.offset != IVec2::ZERO || !tileset.fits_cell && tileset.tile_size.cmpgt(self.cell.as_uvec2()).any()
        })
    }

    /// An object's own class, or else that of its tile.
    pub fn class_of<'a>(&'a self, object: &'a Object) -> &'a str {
        let tile = object.tile.and_then(|tile| self.tile(tile)).filter(|_| object.class.is_empty());
        tile.map_or(&object.class, |tile| &tile.class)
    }

    /// The tiles that its layers and objects show. Some are listed twice.
    pub fn used_tiles(&self) -> impl Iterator<Item = TileRef> {
        self.layers.iter().flat_map(Layer::used_tiles)
    }
}

impl Tileset {
    /// Whether the importer drew its sheet.
    pub fn is_made_up(&self) -> bool {
        self.file.is_some() && self.sheet.as_ref().is_some_and(|image| image.path().is_none())
    }

    /// Its name and its pictures, without what they mean.
    pub fn art(&self) -> Self {
        let pictures = self.tiles.iter().filter(|(_, tile)| tile.image.is_some());
        let picture =
            |(&id, tile): (&u32, &Tile)| (id, Tile { image: tile.image.clone(), crop: tile.crop, ..Tile::default() });
        Self {
            name: self.name.clone(),
            file: self.file.clone().filter(|_| self.is_made_up()),
            fault: self.fault.clone(),
            sheet: self.sheet.clone(),
            tiles: pictures.map(picture).collect(),
            terrain_sets: Vec::new(),
            layer: None,
            properties: Properties::new(),
            ..*self
        }
    }

    /// What to call one of its tiles. People count them from 1.
    pub fn label(&self, id: u32) -> String {
        format!("{} {}", self.name, id.saturating_add(1))
    }
}

impl Image {
    pub fn file(path: PathBuf) -> Self {
        Self { source: ImageSource::File(path), transparent: None }
    }

    pub fn embedded(bytes: impl Into<Arc<[u8]>>) -> Self {
        Self { source: ImageSource::Embedded(bytes.into()), transparent: None }
    }

    pub fn path(&self) -> Option<&Path> {
        if let ImageSource::File(path) = &self.source { Some(path) } else { None }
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
            tint: None,
            parallax: Vec2::ONE,
            properties: Properties::new(),
            role: None,
            exported_from: None,
            is_derived: false,
            content,
        }
    }

    pub fn holds_tiles(&self) -> bool {
        matches!(self.content, LayerContent::Tiles(_) | LayerContent::Loose(_))
    }

    /// The tiles that it or its objects show, in no order. Some are listed twice.
    pub fn used_tiles(&self) -> Vec<TileRef> {
        match &self.content {
            LayerContent::Tiles(cells) => cells.legend.values().copied().collect(),
            LayerContent::Loose(tiles) => tiles.iter().map(|loose| loose.tile).collect(),
            LayerContent::Objects(objects) => objects.iter().filter_map(|object| object.tile).collect(),
            LayerContent::Heights(_) => Vec::new(),
        }
    }

    pub fn objects(&self) -> &[Object] {
        if let LayerContent::Objects(objects) = &self.content { objects } else { &[] }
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
        if let Self::Text(text) | Self::Choice { value: text, .. } = self { Some(text) } else { None }
    }
}
