//! One row of a list.

use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::world::{Floor, TilePos, TileRect, World};

#[derive(Serialize)]
#[serde(transparent)]
pub struct Item {
    keys: Json,
    /// The tiles that `--region` is compared with.
    #[serde(skip)]
    areas: Vec<TileRect>,
}

impl Item {
    pub fn new(id: impl ToString, name: &str) -> Self {
        Self { keys: json!({"id": id.to_string(), "name": name}), areas: Vec::new() }
    }

    /// Adds the keys of a JSON object.
    pub fn with(mut self, more: Json) -> Self {
        if let (Json::Object(keys), Json::Object(more)) = (&mut self.keys, more) {
            keys.extend(more);
        }
        self
    }

    pub fn at(self, tile: TilePos, floor: Floor) -> Self {
        self.with(json!({"x": tile.x, "y": tile.y, "floor": floor}))
    }

    /// Gives it the place and the size of an area of the world.
    pub fn over(self, world: &World, area: TileRect, floor: Floor) -> Self {
        let size = json!({"width": area.size().width, "height": area.size().height});
        self.at(world.size().wrap(area.min), floor).with(size).touching([area])
    }

    pub fn touching(mut self, areas: impl IntoIterator<Item = TileRect>) -> Self {
        self.areas.extend(areas);
        self
    }

    pub fn touches(&self, world: &World, region: TileRect) -> bool {
        self.areas.iter().any(|&area| world.size().overlaps(area, region))
    }

    /// Null for a key that it lacks.
    pub fn get(&self, key: &str) -> &Json {
        &self.keys[key]
    }

    /// By name and then by place, because ids are random and their order means nothing.
    pub fn sorted(mut items: Vec<Self>) -> Vec<Self> {
        items.sort_by_cached_key(|item| {
            let [name, type_key] = ["name", "type"].map(|key| item.get(key).as_str().map(str::to_owned));
            (name, type_key, ["y", "x", "floor"].map(|key| item.get(key).as_i64()))
        });
        items
    }
}
