//! What one of a map's tiles means, as a tile of the project.

use glam::{DVec2, Vec2};

use super::collision::{Blocking, Collision};
use super::sheet::Sheet;
use super::{animations, outline, properties, raster};
use crate::edit::primitives::sheets;
use crate::import::model::{self, Image, Object, Property, Shape};
use crate::import::report::Notes;
use crate::world::{
    AutoTile, CollisionShape, Colour, Key, Orientation, Role, TileDef, TilePos, TileRect, TileSize, Value, World,
};

/// The map colour of a tile that shows nothing.
const BLANK: Colour = Colour([0x80; 3]);

/// The art of one of the project's tiles.
#[derive(Clone, Copy)]
pub struct Piece {
    pub id: u32,
    /// The side of a cell.
    pub side: i32,
    /// All the pixels of the source's tile, in the sheet.
    pub whole: TileRect,
    /// Those of them that it shows.
    pub pixels: TileRect,
    pub offset: TilePos,
}

impl Piece {
    /// What tells it from the other pieces of its tile. It is empty for all of the art, standing on its cell.
    pub fn suffix(self) -> String {
        if self.pixels == self.whole && self.offset == TilePos::new(0, self.side - self.whole.size().height) {
            return String::new();
        }
        let within = self.pixels.min - self.whole.min;
        format!("{} {} {} {}", within.x, within.y, self.offset.x, self.offset.y).replace('-', "m")
    }
}

pub fn note_losses(source: &model::Tileset, sheet: &Sheet, notes: &mut Notes) {
    for name in source.properties.keys() {
        notes.add("Properties of tilesets are left out", format!("{name} of {}", source.name));
    }
    for cause in sheet.unreadable.values() {
        notes.add("Tiles whose picture cannot be read, and that are not used, are left out", cause);
    }
    for (&id, tile) in &source.tiles {
        if tile.collision.iter().any(|shape| !shape.properties.is_empty() || shape.name.len() + shape.class.len() > 0) {
            notes.add("Collision shapes lose their names, classes and properties", &source.name);
        }
        if !sheet.tiles.contains_key(&id) && !sheet.unreadable.contains_key(&id) && *tile != model::Tile::default() {
            notes.add("Tilesets describe tiles that their sheet does not have", &source.name);
        }
    }
    animations::note_losses(source, sheet, notes);
}

/// Its own name, or else its `name` property, or else the name of its image, or else its class.
fn own_name(tile: &model::Tile) -> Option<&str> {
    let file = tile.image.as_ref().and_then(Image::path).and_then(|path| path.file_stem()?.to_str());
    let names =
        [Some(tile.name.as_str()), tile.properties.get("name").and_then(Property::text), file, Some(&tile.class)];
    names.into_iter().flatten().find(|name| !name.is_empty())
}

/// A closed shape in the source's pixels.
fn closed_shape(object: &Object) -> Option<CollisionShape> {
    let outline = outline::of(object);
    let (corner, size) = (outline::exact(object.position), outline::exact(object.size));
    outline.is_closed.then(|| match object.shape {
        Shape::Rectangle if object.rotation == 0.0 => CollisionShape::Rectangle(corner.x, corner.y, size.x, size.y),
        Shape::Ellipse if object.rotation == 0.0 => CollisionShape::Ellipse(corner.x, corner.y, size.x, size.y),
        _ => CollisionShape::Polygon(outline.points.into_iter().map(Into::into).collect()),
    })
}

/// The cells whose middles a tile's shapes cover, or else the one that holds the first shape.
fn footprint(tile: &TileDef, side: u32) -> Vec<TilePos> {
    let shapes = Vec::from_iter(tile.collision_in_tiles(side, Orientation::UPRIGHT));
    let reach = TileRect::single(TilePos::ZERO).grown(TileDef::MAX_SIDE);
    let runs = shapes.iter().flat_map(|shape| raster::covered(&shape.outline(), reach));
    let mut cells = std::collections::BTreeSet::from_iter(runs.flat_map(TileRect::tiles));
    if let Some([min, max]) = shapes.first().map(CollisionShape::bounds).filter(|_| cells.is_empty()) {
        cells.insert(TilePos::under((min + max) / 2.0));
    }
    Some(Vec::from_iter(cells)).filter(|cells| cells[..] != [TilePos::ZERO]).unwrap_or_default()
}

/// Gives a tile the shapes that lie in its piece. With `blocks`, closed ones make it solid, and lines bar its sides.
fn add_shapes(
    tile: &mut TileDef,
    source: &model::Tile,
    (piece, natural): (Piece, Vec2),
    blocks: bool,
    notes: &mut Notes,
) {
    let side = piece.side as u32;
    let stretch = piece.whole.size().rect().max.corner() / natural.as_dvec2();
    let to_piece = |point: DVec2| point * stretch - (piece.pixels.min - piece.whole.min).corner();
    let is_in_piece = |shape: &CollisionShape| {
        let [min, max] = shape.bounds();
        piece.pixels == piece.whole || piece.pixels.size().rect().contains(TilePos::under((min + max) / 2.0))
    };
    for object in &source.collision {
        if let Some(shape) = closed_shape(object).map(|shape| shape.mapped(to_piece)) {
            tile.collision.extend(Some(shape).filter(is_in_piece));
            if tile.validate(side).is_err() {
                tile.collision.pop();
                notes.add(
                    "Collision shapes that are flat, too many, or too far from their tile are left out",
                    &tile.name,
                );
            }
            continue;
        }
        notes.add(
            "Lines and points on tiles are no collision shapes here, and only bar the sides that they cross",
            &tile.group,
        );
        let in_cells = |point| (to_piece(point) + piece.offset.corner()) / f64::from(side);
        let line = Vec::from_iter(outline::of(object).points.into_iter().map(in_cells));
        let near = TileRect::single(TilePos::ZERO).grown(1);
        for [a, b] in
            raster::crossed(&line, false, near).into_iter().filter(|pair| blocks && pair.contains(&TilePos::ZERO))
        {
            tile.barriers.extend(Some(a + b).filter(|side| !tile.barriers.contains(side)));
        }
    }
    if blocks && !tile.collision.is_empty() {
        tile.solid = true;
        if tile.art_cells(side) != TileRect::single(TilePos::ZERO) {
            tile.footprint = footprint(tile, side);
        }
    }
}

/// The tile for a piece, without its key, and whether it fills its cell with opaque art. That is none if it is blank.
///
/// `group` is its heading in the palette, and `joins` the group of the terrain that it shows, if any.
pub fn made(
    world: &World,
    (tileset, sheet): (&model::Tileset, &Sheet),
    piece: Piece,
    (group, joins): (&str, Option<&Key>),
    collision: &Collision,
    notes: &mut Notes,
) -> (TileDef, Option<bool>) {
    let Piece { id, side, pixels, offset, .. } = piece;
    let source = tileset.tiles.get(&id);
    let catalog = world.catalog();
    let [origin, size] = [pixels.min.into(), pixels.size().into()].map(|(x, y): (i32, i32)| (x as u32, y as u32));
    let appearance = sheets::appearance(&sheet.pixels, origin, size);
    let is_cell = pixels.size() == TileSize::new(side, side);
    let is_opaque = appearance.map(|(_, is_opaque)| is_opaque && is_cell && offset == TilePos::ZERO);
    let object_layer = catalog.layers_with(Role::Object).next().filter(|_| is_opaque != Some(true));
    let mut tile = TileDef {
        name: source.and_then(own_name).map_or_else(|| format!("{group} {}", id.saturating_add(1)), str::to_owned),
        group: group.into(),
        layer: catalog.layers()[object_layer.unwrap_or(catalog.ground_layer())].id.clone(),
        colour: appearance.map_or(BLANK, |(colour, _)| colour),
        art: vec![origin],
        size: (!is_cell).then_some(size),
        offset: offset.into(),
        upright: false,
        auto_tile: joins.map(|group| AutoTile { group: Some(group.clone()), ..AutoTile::default() }),
        ..TileDef::unknown()
    };
    let Some(source) = source else { return (tile, is_opaque) };

    tile.animation = animations::of(source, id, sheet);
    tile.weights.extend(source.probability.map(|weight| weight.clamp(0.0, 1e6)));
    tile.properties = properties::plain(&source.properties, &format!("tiles in {group}"), notes);
    if !source.class.is_empty() {
        tile.properties.entry("class".into()).or_insert(Value::Text(source.class.clone()));
    }
    // Of art that is cut into parts, only the bottom-left one stands on the map's cell.
    let stands_on_cell = pixels.contains(TilePos::new(piece.whole.min.x, piece.whole.last().y));
    match collision.blocking(&source.class, &source.properties) {
        Blocking::Solid if stands_on_cell => tile.solid = true,
        Blocking::Sides(sides) if stands_on_cell => sides.give_to(&mut tile),
        _ => {}
    }
    if let Some(exported) = &source.exported {
        (tile.solid, tile.indoor, tile.feature) = (exported.solid, exported.indoor, exported.feature);
    }
    let natural = sheet.natural_size(id).unwrap_or(Vec2::ONE);
    add_shapes(&mut tile, source, (piece, natural), collision.reads_shapes() && source.exported.is_none(), notes);
    (tile, is_opaque)
}
