//! Positions and names as JavaScript writes them.

use serde::Deserialize;
use serde_json::{Value as Json, json};
use skywright::glam::DVec2;
use skywright::json::tiles::MAX_TILES;
use skywright::runtime::{EntityKey, Place, Space};
use skywright::world::{Floor, ObjectId, Spot, TilePos, TileRect, WorldSize};

use crate::error::Error;

/// Positions wrap, but sums of them must not overflow.
const FARTHEST: f64 = 1e8;
/// An area of this many tiles a side can be searched, however small the world is.
const ALWAYS_SEARCHED: i32 = 1024;

/// `[x, y]` in tiles.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "[f64; 2]")]
pub struct Point(pub DVec2);

impl TryFrom<[f64; 2]> for Point {
    type Error = String;
    fn try_from([x, y]: [f64; 2]) -> Result<Self, String> {
        let is_near = x.abs().max(y.abs()) <= FARTHEST;
        is_near
            .then_some(Self(DVec2::new(x, y)))
            .ok_or_else(|| format!("{x}, {y} is more than {FARTHEST} tiles from the world"))
    }
}

/// `[x, y, floor, vessel]`, of which the last two may be left out.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "WrittenPlace")]
pub struct At {
    pub point: DVec2,
    pub place: Place,
}

#[derive(Deserialize)]
#[serde(expecting = "[x, y, floor]")]
struct WrittenPlace(f64, f64, #[serde(default)] Option<Floor>, #[serde(default)] Option<ObjectId>);

impl TryFrom<WrittenPlace> for At {
    type Error = String;
    fn try_from(WrittenPlace(x, y, floor, vessel): WrittenPlace) -> Result<Self, String> {
        let Point(point) = [x, y].try_into()?;
        let spot = Spot::new(TilePos::under(point), floor.unwrap_or(Floor::STREET));
        Ok(Self { point, place: Place { space: space(vessel), spot } })
    }
}

/// `[x, y, width, height]`. It takes in every tile that it touches.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "[f64; 4]")]
pub struct Area(pub TileRect);

impl Area {
    /// For work on every tile.
    pub fn of_tiles(self) -> Result<TileRect, Error> {
        let size = self.0.size();
        if size.width as u64 * size.height as u64 > MAX_TILES {
            return Err(Error::argument(format!("this reads at most {MAX_TILES} tiles at once")));
        }
        Ok(self.0)
    }

    /// For a search, which finds a thing again each time that the area goes round the world.
    pub fn of_things(self, world: WorldSize) -> Result<TileRect, Error> {
        if self.0.size().longest_side() > world.tiles().longest_side().max(ALWAYS_SEARCHED) {
            return Err(Error::argument("the area is larger than the world"));
        }
        Ok(self.0)
    }
}

impl TryFrom<[f64; 4]> for Area {
    type Error = String;
    fn try_from([x, y, width, height]: [f64; 4]) -> Result<Self, String> {
        let Point(corner) = [x, y].try_into()?;
        if width.min(height) <= 0.0 {
            return Err(format!("an area has a width and a height above 0, not {width}×{height}"));
        }
        let Point(end) = (corner + DVec2::new(width, height)).ceil().to_array().try_into()?;
        Ok(Self(TileRect { min: TilePos::under(corner), max: TilePos::under(end) }))
    }
}

/// An entity's key: the ids of the instances round it and then its own, with slashes between them, as in a link.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Named(pub EntityKey);

impl TryFrom<String> for Named {
    type Error = String;
    fn try_from(text: String) -> Result<Self, String> {
        let mut ids = text.split('/');
        let id = ids.next_back().unwrap_or_default().parse()?;
        Ok(Self(EntityKey { path: ids.map(str::parse).collect::<Result<_, _>>()?, id }))
    }
}

pub fn key_text(key: &EntityKey) -> String {
    key.path.iter().map(|step| format!("{step}/")).chain([key.id.to_string()]).collect()
}

pub fn space(vessel: Option<ObjectId>) -> Space {
    vessel.map_or(Space::Planet, Space::Aboard)
}

pub fn vessel(space: Space) -> Option<ObjectId> {
    if let Space::Aboard(id) = space { Some(id) } else { None }
}

pub fn spot_json(Spot { at, floor }: Spot) -> Json {
    json!([at.x, at.y, floor])
}

pub fn area_json(area: TileRect) -> Json {
    json!([area.min.x, area.min.y, area.size().width, area.size().height])
}
