//! `world.ron`: the versions, seed, layers and settings of a world.

use serde::{Deserialize, Serialize};

use super::settings::Settings;
use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::error::in_range;
use crate::world::geometry::{TilePos, WorldSize};
use crate::world::ids::Key;
use crate::world::merging::merge_fields;
use crate::world::text::is_default;

/// The version of the project format that this release writes.
pub const FORMAT_VERSION: u32 = 1;
/// The terrain generator that new worlds use. A seed and a version give the same tiles for ever.
pub const GENERATOR_VERSION: u32 = 1;

/// What a world is before anything is painted on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "World", deny_unknown_fields)]
#[non_exhaustive]
pub struct Header {
    pub format: u32,
    pub generator: u32,
    #[serde(default)]
    pub name: String,
    pub seed: u64,
    #[serde(default)]
    pub size: WorldSize,
    /// The tile where the camera opens.
    #[serde(default)]
    pub start: TilePos,
    /// The roof of a room whose building names none.
    #[serde(default = "default_roof")]
    pub roof: Key,
    /// The layers of every floor, from the bottom up.
    #[serde(default = "default_layers")]
    pub layers: Vec<Layer>,
    #[serde(default)]
    pub settings: Settings,
}

/// A named tile layer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Layer {
    /// What cells are stored under. It outlives a change of name.
    pub id: Key,
    pub name: String,
    pub role: Role,
    /// It is not drawn, but counts for walking and everything else.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    #[serde(default = "opaque", skip_serializing_if = "is_opaque")]
    pub opacity: f32,
}

fn opaque() -> f32 {
    1.0
}

fn is_opaque(opacity: &f32) -> bool {
    *opacity == 1.0
}

impl Layer {
    /// Its opacity out of 255.
    #[doc(hidden)]
    pub fn alpha(&self) -> u8 {
        (self.opacity * 255.0).round() as u8
    }

    /// The most that a project has.
    #[doc(hidden)]
    pub const MAX_COUNT: usize = 250;

    #[doc(hidden)]
    pub fn new(id: Key, name: &str, role: Role) -> Self {
        Self { id, name: name.into(), role, hidden: false, opacity: opaque() }
    }
}

/// What the tiles of a layer are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Role {
    /// The first such layer is the ground itself, and later ones are markings on it.
    Ground,
    Wall,
    Object,
    Overhead,
    Pipe,
    Cable,
    /// Stored on a floor, it overrides that floor's roof. In a composed chunk it is the roof itself.
    Roof,
}

impl Role {
    pub const ALL: [Self; 7] =
        [Self::Ground, Self::Wall, Self::Object, Self::Overhead, Self::Pipe, Self::Cable, Self::Roof];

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

    #[doc(hidden)]
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.name().eq_ignore_ascii_case(name))
    }
}

fn default_roof() -> Key {
    Key::built_in("roof_concrete")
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
    #[doc(hidden)]
    pub fn new(name: &str, seed: u64, size: WorldSize) -> Self {
        Self {
            format: FORMAT_VERSION,
            generator: GENERATOR_VERSION,
            name: name.into(),
            seed,
            size,
            start: size.tiles().rect().centre(),
            roof: default_roof(),
            layers: default_layers(),
            settings: Settings::default(),
        }
    }

    /// Whether both give the same chunks, drawn the same way.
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
    layers: |walk, layers| walk.list(layers, |layer| &layer.id, Layer::merge),
    settings: Settings::merge,
});
merge_fields!(Layer { id, name, role, hidden, opacity });
