//! Large art and sprites in a Tiled map: a tileset for each picture, and a tile object wherever large art stands.

use std::collections::BTreeMap;

use glam::DVec2;
use serde_json::{Value as Json, json};

use crate::export::large_art::LargePicture;
use crate::export::tile_map::{LargeCells, TileMap};
use crate::export::{animation, collision};
use crate::world::World;

/// The pictures that a map uses, each with its first gid, by their files.
pub struct Pictures(BTreeMap<String, (u32, LargePicture)>);

impl Pictures {
    pub fn of(world: &World, map: &TileMap, first_gid: u32) -> Self {
        let mut used = BTreeMap::from_iter(map.pictures(world).map(|picture| (picture.file(), (0, picture))));
        let mut next = first_gid;
        for (gid, picture) in used.values_mut() {
            *gid = next;
            next += (picture.grid.width * picture.grid.height) as u32;
        }
        Self(used)
    }

    pub fn gid(&self, picture: &LargePicture) -> u32 {
        self.0[&picture.file()].0
    }

    /// Their offsets put the bottom-left of the pivot on an object's position, so objects sort by their pivots' rows.
    /// A sprite has its middle there instead, so that its object is where the entity is, and turns about that point.
    pub fn tilesets(&self, world: &World, side: u32) -> impl Iterator<Item = Json> {
        self.0.values().map(move |(gid, picture)| {
            let LargePicture { piece, cells, pixels, grid, .. } = *picture;
            let mut tile = json!({"id": 0});
            let shapes = collision::in_pixels(world.catalog(), piece.tile, piece.orientation, cells.min.corner(), side);
            if let Some(group) = collision::for_tiled(&shapes) {
                tile["objectgroup"] = group;
            }
            if let Some(frames) = &picture.animation {
                tile["animation"] = animation::for_tiled(frames, 0);
            }
            let anchor = if picture.is_sprite() { DVec2::splat(0.5) } else { DVec2::Y };
            let offset = ((DVec2::new(cells.min.x.into(), cells.max.y.into()) - anchor) * f64::from(side)).as_ivec2();
            let [width, height] = picture.image_size();
            json!({
                "firstgid": gid, "name": if picture.is_sprite() { format!("sprite {}", picture.name) } else { picture.name.clone() },
                "image": format!("../{}", picture.file()),
                "imagewidth": width, "imageheight": height, "tilewidth": pixels[0], "tileheight": pixels[1],
                "margin": 0, "spacing": 0, "columns": grid.width, "tilecount": grid.width * grid.height,
                "tileoffset": {"x": offset.x, "y": offset.y}, "tiles": [tile],
            })
        })
    }

    /// The objects of one layer, numbered from `first_id`.
    pub fn objects(&self, world: &World, map: &TileMap, cells: &LargeCells, side: u32, first_id: usize) -> Json {
        let objects = cells.iter().zip(first_id..).map(|((&(y, x), picture), id)| {
            let is_own = map.area.size().rect().contains((x, y).into());
            json!({
                "id": id, "gid": self.gid(picture), "name": "", "type": world.catalog().tile(picture.piece.tile).key,
                "x": x * side as i32, "y": (y + 1) * side as i32, "width": picture.pixels[0], "height": picture.pixels[1],
                "rotation": 0, "visible": true,
                "properties": [{"name": "skywright_overhang", "type": "bool", "value": !is_own}],
            })
        });
        objects.collect()
    }
}
