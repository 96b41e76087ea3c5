//! Collision shapes and footprints, in the form of each export.

use glam::DVec2;
use serde_json::{Value as Json, json};

use crate::world::{Catalog, CollisionShape, Orientation, TileId};

/// A tile's shapes in an export's pixels, counted from a point that is given in tiles from the top-left of its cell.
pub fn in_pixels(catalog: &Catalog, tile: TileId, turn: Orientation, origin: DVec2, side: u32) -> Vec<CollisionShape> {
    let shapes = catalog.tile(tile).collision_in_tiles(catalog.tile_size_of(tile), turn);
    shapes.map(|shape| shape.mapped(|point| rounded((point - origin) * f64::from(side)))).collect()
}

/// Drops the noise that dividing by a tile size, or a sine, leaves in the last digits.
fn rounded(point: DVec2) -> DVec2 {
    (point * 1024.0).round() / 1024.0 + 0.0
}

/// The `objectgroup` of a tile in a Tiled tileset, if it has shapes.
pub fn for_tiled(shapes: &[CollisionShape]) -> Option<Json> {
    let objects = shapes.iter().zip(1..).map(|(shape, id)| {
        let [min, max] = shape.bounds();
        let size = if let CollisionShape::Polygon(_) = shape { DVec2::ZERO } else { max - min };
        let mut object = json!({
            "id": id, "name": "", "type": "", "x": min.x, "y": min.y, "width": size.x, "height": size.y,
            "rotation": 0, "visible": true,
        });
        match shape {
            CollisionShape::Rectangle(..) => {}
            CollisionShape::Ellipse(..) => object["ellipse"] = json!(true),
            CollisionShape::Polygon(corners) => {
                object["polygon"] = corners.iter().map(|(x, y)| json!({"x": x - min.x, "y": y - min.y})).collect()
            }
        }
        object
    });
    let group = json!({
        "type": "objectgroup", "name": "", "draworder": "index", "x": 0, "y": 0, "opacity": 1, "visible": true,
        "objects": Json::from_iter(objects),
    });
    (!shapes.is_empty()).then_some(group)
}

/// The lines of a Godot atlas source that give the tile at a column and a row some shapes, counted from its centre.
pub fn for_godot(shapes: &[CollisionShape], (column, row): (u32, u32)) -> String {
    let line = |(number, shape): (usize, &CollisionShape)| {
        let corners = shape.outline().into_iter().map(rounded).map(|corner| format!("{}, {}", corner.x, corner.y));
        let points = Vec::from_iter(corners).join(", ");
        format!("{column}:{row}/0/physics_layer_0/polygon_{number}/points = PackedVector2Array({points})\n")
    };
    shapes.iter().enumerate().map(line).collect()
}

/// The manifest's entry for each tile that is large or has shapes. It is in tiles, from the top-left of the tile's cell.
pub fn for_manifest(catalog: &Catalog) -> Json {
    let listed = catalog.tiles().filter(|&(id, tile)| catalog.large_extent(id).is_some() || !tile.collision.is_empty());
    let entries = listed.map(|(id, tile)| {
        let side = catalog.tile_size_of(id);
        let art = tile.art_cells(side);
        let shapes = tile.collision_in_tiles(side, Orientation::UPRIGHT).map(|shape| match shape {
            CollisionShape::Rectangle(x, y, width, height) => json!({"rectangle": [x, y, width, height]}),
            CollisionShape::Ellipse(x, y, width, height) => json!({"ellipse": [x, y, width, height]}),
            CollisionShape::Polygon(corners) => json!({"polygon": corners}),
        });
        json!({
            "key": tile.key, "art": [art.min.x, art.min.y, art.size().width, art.size().height],
            "blocks": tile.blocked_cells(), "collision": Json::from_iter(shapes),
        })
    });
    entries.collect()
}
