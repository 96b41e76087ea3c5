//! Things that are not tiles: people, vehicles, spawns, machines and zones.

use std::collections::BTreeMap;

use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::world::definitions::{Catalog, Value, Waypoint};
use crate::world::error::{finite, in_range};
use crate::world::geometry::{MAX_GRID_SIDE, TilePos, TileRect, TileSize, Transform, polygon, rounded};
use crate::world::ids::Key;
use crate::world::merging::{Merge, Step, Versions, Walk, merge_fields};
use crate::world::text::{is_default, is_opaque, is_unscaled, opaque, unscaled};

/// An entity as a prefab or a region stores it, on one of its floors.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Entity {
    /// The key of its [`EntityType`](crate::world::EntityType).
    #[serde(rename = "type")]
    pub type_key: Key,
    /// Its own name, which may be empty.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// The tile that it stands on, or the middle of a zone.
    pub at: TilePos,
    /// Tiles east and south from the middle of `at`, each from −0.5 to 0.5. See [`Self::position`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub offset: DVec2,
    /// Degrees clockwise from north.
    #[serde(default, skip_serializing_if = "is_default")]
    pub heading: f32,
    /// The extent of a zone, which is centred on `at`. For a polygon, it is the tiles round its points.
    #[serde(default, skip_serializing_if = "is_default")]
    pub size: Option<TileSize>,
    /// The points of a zone that is not a rectangle, in tiles from the north-west corner of [`Self::rect`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub polygon: Vec<DVec2>,
    /// The tile whose art it is drawn with, in place of its type's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sprite: Option<Key>,
    /// Whether its art is mirrored left to right, before its heading turns it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flipped: bool,
    /// How far its art is stretched across and down, about its position and before its heading turns it.
    #[serde(default = "unscaled", skip_serializing_if = "is_unscaled")]
    pub scale: Vec2,
    /// How its art shows, from 0, invisible, to 1, opaque.
    #[serde(default = "opaque", skip_serializing_if = "is_opaque")]
    pub opacity: f32,
    /// On the canvas and in flat pictures, its art lies over that of entities with a lower order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub order: i32,
    /// The name of the object layer that it has in Tiled, which may be empty. It names none of the project's layers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub layer: String,
    /// The properties whose values differ from its type's defaults, and those that its type does not have.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: BTreeMap<String, Value>,
}

impl Entity {
    /// The most points that a polygon can have.
    pub const MAX_POINTS: usize = 1024;
    /// The least and the most that its art can be stretched by.
    pub const SCALES: std::ops::RangeInclusive<f32> = 0.01..=100.0;

    /// An entity of some type that faces north and has its type's default properties.
    pub fn new(type_key: Key, at: TilePos) -> Self {
        Self {
            type_key,
            name: String::new(),
            at,
            offset: DVec2::ZERO,
            heading: 0.0,
            size: None,
            polygon: Vec::new(),
            sprite: None,
            flipped: false,
            scale: unscaled(),
            opacity: opaque(),
            order: 0,
            layer: String::new(),
            properties: BTreeMap::new(),
        }
    }

    /// Its tile, or a zone's area.
    pub fn rect(&self) -> TileRect {
        let size = self.size.unwrap_or(TileSize::new(1, 1));
        TileRect::new(self.at - size.rect().centre(), size)
    }

    /// Exactly where it stands, in tiles. The middle of the tile (3, 4) is (3.5, 4.5).
    pub fn position(&self) -> DVec2 {
        if self.offset == DVec2::ZERO { self.at.centre() } else { rounded(self.at.centre() + self.offset) }
    }

    /// Moves it to a point, which sets `at` and `offset`. A polygon's points move by the same step.
    pub fn set_position(&mut self, point: DVec2) {
        if self.polygon.is_empty() {
            let point = rounded(point);
            self.at = TilePos::under(point);
            self.offset = rounded(point - self.at.centre());
        } else {
            let step = point - self.position();
            self.set_polygon(&Vec::from_iter(self.outline().into_iter().map(|point| point + step)));
        }
    }

    /// The corners of a zone, whether it is a rectangle or a polygon, in the same tiles as `at`. Other entities have none.
    pub fn outline(&self) -> Vec<DVec2> {
        let Some(size) = self.size else { return Vec::new() };
        let origin = self.rect().min.corner() + self.offset;
        let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|corner| corner * size.rect().max.corner());
        let points = if self.polygon.is_empty() { &corners[..] } else { &self.polygon };
        points.iter().map(|&point| rounded(origin + point)).collect()
    }

    /// Makes it a zone with these corners, given in the same tiles as `at`, and fits `at` and `size` to them.
    /// With no points, it becomes the rectangle round its polygon.
    pub fn set_polygon(&mut self, points: &[DVec2]) {
        let points = Vec::from_iter(points.iter().copied().map(rounded));
        if let Some(rect) = polygon::tiles_round(&points) {
            (self.at, self.offset, self.size) = (rect.centre(), DVec2::ZERO, Some(rect.size()));
        }
        let origin = self.rect().min.corner();
        self.polygon = points.into_iter().map(|point| rounded(point - origin)).collect();
    }

    /// Gives a zone another size, and stretches its polygon to match.
    pub fn resize(&mut self, size: TileSize) {
        let stretch = size.rect().max.corner() / self.rect().size().rect().max.corner();
        self.polygon.iter_mut().for_each(|point| *point = rounded(*point * stretch));
        self.size = Some(size);
    }

    /// Whether it is a zone that holds a point. The point does not wrap, so give one near `at`.
    ///
    /// A point on an edge that two zones share is in just one of them.
    pub fn contains(&self, point: DVec2) -> bool {
        polygon::contains(&self.outline(), point)
    }

    /// The tile whose art it is drawn with: its own, or else its type's.
    pub fn shown_sprite<'a>(&'a self, catalog: &'a Catalog) -> Option<&'a Key> {
        self.sprite.as_ref().or_else(|| catalog.entity_type(self.type_key.as_str())?.sprite.as_ref())
    }

    /// The entity moved, turned and mirrored by a transform, along with its routes.
    pub(crate) fn transformed(&self, transform: Transform) -> Self {
        let mut entity = self.clone();
        let rect = transform.rect(self.rect());
        (entity.at, entity.size) = (rect.centre(), self.size.map(|_| rect.size()));
        entity.heading = transform.orientation.heading(self.heading);
        entity.offset = transform.orientation.step(self.offset);
        let within = Transform::placing(self.rect().size(), transform.orientation, TilePos::ZERO);
        entity.polygon.iter_mut().for_each(|point| *point = rounded(within.point(*point)));
        // A sprite of its own is scenery, and mirrors with the tiles round it. A type's sprite only faces another way.
        entity.flipped ^= self.sprite.is_some() && transform.orientation.mirrored();
        for value in entity.properties.values_mut() {
            let Value::Route(stops) = value else { continue };
            for Waypoint(x, y, _) in stops {
                (*x, *y) = transform.orientation.apply(TilePos::new(*x, *y)).into();
            }
        }
        entity
    }

    /// Its own value of a property, or else its type's.
    pub fn value<'a>(&'a self, catalog: &'a Catalog, name: &str) -> Option<&'a Value> {
        self.properties.get(name).or_else(|| catalog.entity_type(self.type_key.as_str())?.properties.get(name))
    }

    /// All its properties: its own values, over its type's defaults.
    pub fn values(&self, catalog: &Catalog) -> BTreeMap<String, Value> {
        let defaults = catalog.entity_type(self.type_key.as_str()).into_iter().flat_map(|known| &known.properties);
        defaults.chain(&self.properties).map(|(name, value)| (name.clone(), value.clone())).collect()
    }

    /// Whether it is a machine that keeps its chunk loaded.
    pub fn is_running(&self, catalog: &Catalog) -> bool {
        self.value(catalog, "running") == Some(&Value::Bool(true))
    }

    /// The radius in tiles of the lamp that it carries, from its property `light`.
    pub fn lamp(&self, catalog: &Catalog) -> Option<u8> {
        self.value(catalog, "light")?.as_number().filter(|&radius| radius >= 1.0).map(|radius| radius as u8)
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
        let sides = self.size.into_iter().flat_map(|size| [size.width, size.height]);
        sides.into_iter().try_for_each(|side| in_range("a zone's side", side, 1..=MAX_GRID_SIDE))?;
        finite("a heading", self.heading)?;
        in_range("an opacity", self.opacity, 0.0..=1.0)?;
        self.scale.to_array().into_iter().try_for_each(|factor| in_range("a scale", factor, Self::SCALES))?;
        self.offset.to_array().into_iter().try_for_each(|step| in_range("an offset", step, -0.5..=0.5))?;
        self.validate_polygon().and(Value::validate_all(&self.properties))
    }

    fn validate_polygon(&self) -> Result<(), String> {
        if self.polygon.is_empty() {
            return Ok(());
        }
        let size = self.size.ok_or("a polygon needs a size")?;
        in_range("the number of a polygon's points", self.polygon.len(), 3..=Self::MAX_POINTS)?;
        self.polygon.iter().try_for_each(|point| {
            in_range("the x of a polygon's point", point.x, 0.0..=size.width.into())?;
            in_range("the y of a polygon's point", point.y, 0.0..=size.height.into())
        })
    }
}

impl Merge for Entity {
    fn merge(walk: &mut Walk, versions: Versions<Self>) -> Self {
        let is_on_the_grid = |entity: &Self| entity.offset == DVec2::ZERO && entity.polygon.is_empty();
        if is_on_the_grid(versions.ours) && is_on_the_grid(versions.theirs) {
            return merge_by_field(walk, versions);
        }
        // One side's tile with the other's offset or points would be a place that neither chose.
        let place = |entity: &Self| (entity.at, entity.offset, entity.size, entity.polygon.clone());
        let (at, offset, size, polygon) =
            versions.with(place, |places| walk.part(Step::named("place"), places, Walk::value));
        let placed = |entity: &Self| Self { at, offset, size, polygon: polygon.clone(), ..entity.clone() };
        versions.with(placed, |versions| merge_by_field(walk, versions))
    }
}

fn merge_by_field(walk: &mut Walk, versions: Versions<Entity>) -> Entity {
    merge_fields!(walk, versions, Entity {
        type_key, name, at, offset, heading, size, polygon, sprite, flipped, scale, opacity, order, layer,
        properties: Walk::values => unnamed,
    })
}
