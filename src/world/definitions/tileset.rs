//! Tiles: what they mean, and where their art lies in a sheet.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::colour::Colour;
use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::error::in_range;
use crate::world::ids::Key;
use crate::world::merging::merge_fields;
use crate::world::text::is_default;

/// The top-left pixel of a piece of art in its sheet.
pub type Origin = (u32, u32);

/// A sheet of art and the tiles drawn from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Tileset {
    pub name: String,
    /// A PNG file beside the tileset's own.
    pub image: String,
    /// Pixels of this sheet to one tile.
    pub tile_size: u32,
    /// Pixels round the sheet's grid, and between its cells. Only the editor's choosing of art uses them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub margin: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spacing: u32,
    pub tiles: Vec<TileDef>,
}

/// One thing that a designer can paint.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TileDef {
    pub key: Key,
    pub name: String,
    /// Its heading in the palette.
    #[serde(default, skip_serializing_if = "is_default")]
    pub group: String,
    /// The layer that it is painted on.
    pub layer: Key,
    /// Its colour on maps and in the minimal tier.
    pub colour: Colour,
    /// Variants, picked by a hash of world position.
    pub art: Vec<Origin>,
    /// Pixels of the art, where it is not one tile.
    #[serde(default, skip_serializing_if = "is_default")]
    pub size: Option<(u32, u32)>,
    /// Pixels from the tile's top-left to the art's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offset: (i32, i32),
    /// The art ignores rotation and mirroring, so that its light stays on one side.
    #[serde(default, skip_serializing_if = "is_default")]
    pub upright: bool,
    /// It blocks walking.
    #[serde(default, skip_serializing_if = "is_default")]
    pub solid: bool,
    /// As a wall, it neither encloses a room nor blocks sight, like a railing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub low: bool,
    /// As ground, it makes an interior and gets a roof.
    #[serde(default, skip_serializing_if = "is_default")]
    pub indoor: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub feature: Option<Feature>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub light: Option<Light>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub joins: Option<Joins>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spill: Option<Spill>,
    /// Drawn on a roof's own cell where that roof ends.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rim: Option<Border>,
    /// One storey of this wall seen from outside.
    #[serde(default, skip_serializing_if = "is_default")]
    pub facade: Option<Origin>,
    /// The part of the facade that is lit at night.
    #[serde(default, skip_serializing_if = "is_default")]
    pub glow: Option<Origin>,
}

/// A meaning that the rules attach to a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Feature {
    Water,
    Door,
    Window,
    Stairs,
    Lift,
    Airlock,
    Sky,
}

/// The light of a lamp.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Light {
    pub colour: Colour,
    /// In tiles.
    pub radius: u8,
}

impl Light {
    /// A chunk's apron holds every lamp that can reach it.
    #[doc(hidden)]
    pub const MAX_RADIUS: u8 = 5;
}

/// Art that follows the neighbours in the same group.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Joins {
    pub group: Key,
    /// By the mask of joined sides: north 1, east 2, south 4, west 8.
    pub frames: Vec<Origin>,
}

/// The fringe that a terrain draws on neighbouring ground of a lower rank.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spill {
    pub rank: u8,
    /// By the mask of sides on which the terrain lies.
    pub sides: Vec<Origin>,
    /// North-east, south-east, south-west and north-west, where it lies only diagonally.
    pub corners: Vec<Origin>,
}

/// Overlays for the edges of an area, indexed as in [`Spill`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Border {
    pub sides: Vec<Origin>,
    pub corners: Vec<Origin>,
}

impl TileDef {
    /// How many tiles art may reach beyond its own.
    pub const MAX_OVERHANG: i32 = 2;

    /// Every piece of its art, with the size in pixels, on a sheet with some pixels to a tile.
    pub fn pieces(&self, tile_size: u32) -> impl Iterator<Item = (Origin, (u32, u32))> {
        let cell = (tile_size, tile_size);
        let transitions = self.spill.iter().flat_map(|spill| spill.sides.iter().chain(&spill.corners));
        let rims = self.rim.iter().flat_map(|rim| rim.sides.iter().chain(&rim.corners));
        let cells = self
            .joins
            .iter()
            .flat_map(|joins| &joins.frames)
            .chain(transitions)
            .chain(rims)
            .chain(&self.facade)
            .chain(&self.glow);
        self.art
            .iter()
            .map(move |&origin| (origin, self.size.unwrap_or(cell)))
            .chain(cells.map(move |&origin| (origin, cell)))
    }

    /// Stands in for a key that no tileset defines.
    pub(crate) fn unknown() -> Self {
        Self {
            key: Key::built_in("unknown"),
            name: "Unknown tile".into(),
            group: String::new(),
            layer: Key::built_in("ground"),
            colour: Colour::MISSING,
            art: Vec::new(),
            size: None,
            offset: (0, 0),
            upright: true,
            solid: false,
            low: false,
            indoor: false,
            feature: None,
            light: None,
            joins: None,
            spill: None,
            rim: None,
            facade: None,
            glow: None,
        }
    }

    fn validate(&self, tile_size: u32) -> Result<(), String> {
        let count = |name, frames: &[Origin], wanted| {
            if frames.len() == wanted {
                Ok(())
            } else {
                Err(format!("{name} needs {wanted} frames, not {}", frames.len()))
            }
        };
        let border = |sides, corners| count("sides", sides, 16).and(count("corners", corners, 4));
        in_range("the number of variants", self.art.len(), 1..=256)?;
        self.joins.iter().try_for_each(|joins| count("joins", &joins.frames, 16))?;
        self.spill.iter().try_for_each(|spill| border(&spill.sides, &spill.corners))?;
        self.rim.iter().try_for_each(|rim| border(&rim.sides, &rim.corners))?;
        self.light.iter().try_for_each(|light| in_range("the light's radius", light.radius, 1..=Light::MAX_RADIUS))?;
        let (width, height) = self.size.unwrap_or((tile_size, tile_size));
        let reach = i64::from(Self::MAX_OVERHANG) * i64::from(tile_size);
        let fits = |offset: i32, length: u32| {
            length > 0
                && i64::from(offset) >= -reach
                && i64::from(offset) + i64::from(length) <= i64::from(tile_size) + reach
        };
        if fits(self.offset.0, width) && fits(self.offset.1, height) {
            Ok(())
        } else {
            Err(format!("its art must have a size, and reach at most {} tiles beyond its own", Self::MAX_OVERHANG))
        }
    }
}

impl Tileset {
    /// The longest side of a sheet, in pixels.
    pub const MAX_IMAGE_SIDE: u32 = 8192;

    /// The image's name without `.png`.
    #[doc(hidden)]
    pub fn image_key(&self) -> Result<Key, String> {
        let stem = self.image.strip_suffix(".png").and_then(|stem| stem.parse().ok());
        stem.ok_or_else(|| format!("the image {:?} must be named with a-z, 0-9, _ and -, and end in .png", self.image))
    }
}

impl DocumentKind for Tileset {
    type Id = Key;

    const PATH: &str = "tilesets/{}.ron";
    const TYPE_NAME: &str = "Tileset";
    const USED_BY: UsedBy = UsedBy::Catalog;
    const EXPANDED_DEPTH: usize = 2;

    fn title(&self, _: &Self::Id, _: PrefabNames) -> String {
        format!("Tileset {:?}", self.name)
    }

    fn validate(&self) -> Result<(), String> {
        self.image_key()?;
        in_range("tile_size", self.tile_size, 4..=256)?;
        in_range("margin", self.margin, 0..=256).and(in_range("spacing", self.spacing, 0..=256))?;
        let mut keys = BTreeSet::new();
        for tile in &self.tiles {
            if !keys.insert(&tile.key) {
                return Err(format!("the tile {} is defined twice", tile.key));
            }
            tile.validate(self.tile_size).map_err(|cause| format!("tile {}: {cause}", tile.key))?;
        }
        Ok(())
    }
}

merge_fields!(Tileset {
    name,
    image,
    tile_size,
    margin,
    spacing,
    tiles: |walk, tiles| walk.list(tiles, |tile| &tile.key, TileDef::merge),
});
merge_fields!(TileDef {
    key,
    name,
    group,
    layer,
    colour,
    art,
    size,
    offset,
    upright,
    solid,
    low,
    indoor,
    feature,
    light,
    joins,
    spill,
    rim,
    facade,
    glow,
});
