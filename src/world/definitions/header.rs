//! `world.ron`: the versions, seed, layers and settings of a world.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::colour::Colour;
use super::parts::Parts;
use super::settings::Settings;
use super::stock_keys;
use super::value::Value;
use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::error::{finite, in_range};
use crate::world::geometry::{TilePos, WorldSize};
use crate::world::ids::Key;
use crate::world::merging::{Walk, merge_fields};
use crate::world::text::{is_default, is_opaque, is_unscaled, opaque, unscaled};

/// The version of the project format that this release writes.
pub const FORMAT_VERSION: u32 = 2;
/// The terrain generator that new worlds use. A seed and a version give the same tiles for ever.
pub const GENERATOR_VERSION: u32 = 1;

/// The contents of `world.ron`: a world's versions, seed, size, layers and settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "World", deny_unknown_fields)]
#[non_exhaustive]
pub struct Header {
    /// The version of the project format. See [`FORMAT_VERSION`].
    pub format: u32,
    /// The version of the terrain generator. See [`GENERATOR_VERSION`].
    pub generator: u32,
    /// The world's name.
    #[serde(default)]
    pub name: String,
    /// The seed from which the terrain is generated.
    pub seed: u64,
    /// The world's size in chunks.
    #[serde(default)]
    pub size: WorldSize,
    /// The tile where the camera opens.
    #[serde(default)]
    pub start: TilePos,
    /// The roof tile of buildings that do not choose their own.
    #[serde(default = "stock_keys::roof")]
    pub roof: Key,
    /// The tiles and the entity type that play the parts that the editor and the runtime need.
    #[serde(default = "stock_keys::parts", skip_serializing_if = "stock_keys::are_stock_parts")]
    pub(crate) parts: Parts,
    /// The layers of every floor, from the bottom up.
    #[serde(default = "default_layers")]
    pub layers: Vec<Layer>,
    /// The numbers that a project can tune.
    #[serde(default)]
    pub settings: Settings,
}

/// A named tile layer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Layer {
    /// The key under which its cells are stored. It stays the same when the layer is renamed.
    pub id: Key,
    /// The name that the editor shows.
    pub name: String,
    /// What its tiles are for.
    pub role: Role,
    /// Whether it is left undrawn. Its tiles still count for walking and every other rule.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// From 0, invisible, to 1, opaque.
    #[serde(default = "opaque", skip_serializing_if = "is_opaque")]
    pub opacity: f32,
    /// The colours of its art are multiplied by this one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tint: Option<Colour>,
    /// How fast a game should scroll it along each axis, where 1 is with the map. Skywright only stores and exports it.
    #[serde(default = "unscaled", skip_serializing_if = "is_unscaled")]
    pub parallax: Vec2,
    /// Its custom properties.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: BTreeMap<String, Value>,
}

impl Layer {
    /// Its opacity out of 255.
    pub(crate) fn alpha(&self) -> u8 {
        (self.opacity * 255.0).round() as u8
    }

    /// What its tint multiplies red, green and blue by.
    #[cfg(feature = "frames")]
    pub(crate) fn tint_factors(&self) -> glam::Vec3 {
        self.tint.map_or(glam::Vec3::ONE, Colour::to_vec3)
    }

    /// The most layers that a project can have.
    pub(crate) const MAX_COUNT: usize = 250;

    pub(crate) fn new(id: Key, name: &str, role: Role) -> Self {
        Self {
            id,
            name: name.into(),
            role,
            hidden: false,
            opacity: opaque(),
            tint: None,
            parallax: unscaled(),
            properties: BTreeMap::new(),
        }
    }
}

/// What the tiles of a layer are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Role {
    /// What people stand on. The first such layer is the ground itself, and later ones hold markings on it.
    Ground,
    /// Walls, doors, windows and fences.
    Wall,
    /// Furniture, plants, stairs and lifts, which are drawn in order among the people.
    Object,
    /// What hangs above people's heads. It never blocks walking.
    Overhead,
    /// Pipes, which join into networks.
    Pipe,
    /// Cables, which join into networks.
    Cable,
    /// In stored content, overrides of a floor's automatic roof. In a composed chunk, the roof itself.
    Roof,
}

impl Role {
    /// Every role.
    pub const ALL: [Self; 7] =
        [Self::Ground, Self::Wall, Self::Object, Self::Overhead, Self::Pipe, Self::Cable, Self::Roof];

    /// Its name in lower case, such as `"ground"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ground => "ground",
            Self::Wall => "wall",
            Self::Object => "object",
            Self::Overhead => "overhead",
            Self::Pipe => "pipe",
            Self::Cable => "cable",
            Self::Roof => "roof",
        }
    }

    /// Whether its tiles are in the way of a road. Pipes run under one, and awnings hang over it.
    pub(crate) fn stands_on_ground(self) -> bool {
        matches!(self, Self::Wall | Self::Object)
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.name().eq_ignore_ascii_case(name))
    }
}

fn default_layers() -> Vec<Layer> {
    [
        ("ground", Role::Ground),
        ("marking", Role::Ground),
        ("roof", Role::Roof),
        ("pipe", Role::Pipe),
        ("cable", Role::Cable),
        ("wall", Role::Wall),
        ("object", Role::Object),
        ("overhead", Role::Overhead),
    ]
    .map(|(name, role)| Layer::new(Key::built_in(name), name, role))
    .into()
}

impl Header {
    pub(crate) fn new(name: &str, seed: u64, size: WorldSize) -> Self {
        Self {
            format: FORMAT_VERSION,
            generator: GENERATOR_VERSION,
            name: name.into(),
            seed,
            size,
            start: size.tiles().rect().centre(),
            roof: stock_keys::roof(),
            parts: stock_keys::parts(),
            layers: default_layers(),
            settings: Settings::default(),
        }
    }

    /// Whether both headers give the same chunks, drawn the same way.
    pub(crate) fn looks_like(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.settings, &other.settings);
        (self.generator, self.seed, self.size, &self.roof, &self.layers)
            == (other.generator, other.seed, other.size, &other.roof, &other.layers)
            && (ours.tile_size, ours.height_frequency, &ours.relief)
                == (theirs.tile_size, theirs.height_frequency, &theirs.relief)
    }
}

impl DocumentKind for Header {
    type Id = ();

    const PATH: &str = "world.ron";
    const TYPE_NAME: &str = "World";
    const USED_BY: UsedBy = UsedBy::Catalog;

    fn title(&self, _: &Self::Id, _: PrefabNames) -> String {
        "The world".into()
    }

    fn validate(&self) -> Result<(), String> {
        in_range("format", self.format, 1..=FORMAT_VERSION)?;
        in_range("generator", self.generator, 1..=GENERATOR_VERSION)?;
        [self.start.x, self.start.y]
            .into_iter()
            .try_for_each(|value| in_range("start", value, -(1 << 20)..=1 << 20))?;
        in_range("the number of layers", self.layers.len(), 1..=Layer::MAX_COUNT)?;
        let count = |role| self.layers.iter().filter(|layer| layer.role == role).count();
        if count(Role::Ground) == 0 || count(Role::Roof) != 1 {
            return Err("layers must hold at least one with the role Ground, and exactly one with the role Roof".into());
        }
        for (index, layer) in self.layers.iter().enumerate() {
            in_range("a layer's opacity", layer.opacity, 0.0..=1.0)?;
            layer.parallax.to_array().into_iter().try_for_each(|factor| finite("a layer's parallax", factor))?;
            Value::validate_all(&layer.properties).map_err(|cause| format!("layer {}: {cause}", layer.id))?;
            if self.layers[..index].iter().any(|other| other.id == layer.id || other.name == layer.name) {
                return Err(format!("two layers share the id or the name of {:?}", layer.name));
            }
        }
        self.settings.validate()
    }
}

merge_fields!(Header {
    format,
    generator,
    name,
    seed,
    size,
    start,
    roof,
    parts: Walk::values,
    layers: |walk, layers| walk.list(layers, |layer| &layer.id, Layer::merge),
    settings: Settings::merge,
});
merge_fields!(Layer { id, name, role, hidden, opacity, tint, parallax, properties: Walk::values });
