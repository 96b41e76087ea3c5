//! Tiles: what they mean, and where their art lies in a sheet.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::animation::Animation;
use super::auto_tile::{AutoTile, Mark, Matches, validate_weight};
use super::collision::CollisionShape;
use super::colour::Colour;
use super::value::Value;
use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::error::in_range;
use crate::world::geometry::TilePos;
use crate::world::ids::Key;
use crate::world::merging::{Merge, Versions, Walk, merge_fields};
use crate::world::text::is_default;

/// The top-left pixel of a piece of art in its sheet.
pub type Origin = (u32, u32);

/// A sheet of art and the tiles drawn from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Tileset {
    /// The name that the editor shows.
    pub name: String,
    /// The name of its PNG file, which lies beside the tileset's own file.
    pub image: String,
    /// The side of a tile in this sheet, in pixels.
    pub tile_size: u32,
    /// Pixels round the sheet's grid. Only the editor uses it, for picking art.
    #[serde(default, skip_serializing_if = "is_default")]
    pub margin: u32,
    /// Pixels between the cells of the sheet's grid. Only the editor uses it, for picking art.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spacing: u32,
    /// Its tiles, in palette order.
    pub tiles: Vec<TileDef>,
}

/// The definition of a tile: its art, and what it means to the rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TileDef {
    /// The permanent name by which cells refer to it.
    pub key: Key,
    /// The name that the editor shows.
    pub name: String,
    /// Its heading in the palette.
    #[serde(default, skip_serializing_if = "is_default")]
    pub group: String,
    /// The layer that it is painted on.
    pub layer: Key,
    /// If an import guessed its layer: how many cells of one map have it there. The guess with the most cells wins.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) layer_cells: u32,
    /// Its colour on maps and in the minimal tier.
    pub colour: Colour,
    /// Its variants. Each cell shows one, picked by a hash of its position in the world.
    pub art: Vec<Origin>,
    /// How often each variant is picked. A weight that is left out is 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub weights: Vec<f32>,
    /// The width and height of its art in pixels, if that is not one tile.
    #[serde(default, skip_serializing_if = "is_default")]
    pub size: Option<(u32, u32)>,
    /// Pixels from the tile's top-left to the art's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offset: (i32, i32),
    /// For art of several cells in a sheet that has spacing: the pixels between those cells, which are left out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gap: u32,
    /// For large art: the cells that it blocks if it is solid, instead of its own. They are counted from its own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub footprint: Vec<TilePos>,
    /// Shapes for a game's own physics. Walking and routes go by cells, and ignore them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub collision: Vec<CollisionShape>,
    /// Whether its art ignores rotation and mirroring, so that it is always lit from the same side.
    #[serde(default, skip_serializing_if = "is_default")]
    pub upright: bool,
    /// The frames that it shows in turn, if it is animated.
    #[serde(default, skip_serializing_if = "is_default")]
    pub animation: Option<Animation>,
    /// Whether it blocks walking.
    #[serde(default, skip_serializing_if = "is_default")]
    pub solid: bool,
    /// The sides of its cell that nobody can cross, as steps from it: `(0, -1)` is north. They turn with the tile.
    #[serde(default, skip_serializing_if = "is_default")]
    pub barriers: Vec<TilePos>,
    /// The sides by which its cell can be left but not entered, as at the foot of a ledge. They are written like barriers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub no_entry: Vec<TilePos>,
    /// The sides by which its cell can be entered but not left.
    #[serde(default, skip_serializing_if = "is_default")]
    pub no_exit: Vec<TilePos>,
    /// For a wall: whether it is low, like a railing, so that it neither encloses a room nor blocks sight.
    #[serde(default, skip_serializing_if = "is_default")]
    pub low: bool,
    /// For ground: whether it is indoors, and so gets a roof automatically.
    #[serde(default, skip_serializing_if = "is_default")]
    pub indoor: bool,
    /// For a roof: whether it slopes up from its outline. Otherwise it is flat.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pitched: bool,
    /// Whether it stays in every LOD tier, as a tree does. With none, [`Catalog::is_landmark`](super::Catalog::is_landmark) decides.
    #[serde(default, skip_serializing_if = "is_default")]
    pub landmark: Option<bool>,
    /// For a landmark: how tall it is for its shadow, in metres. With none, that follows from the size of its art.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shadow_height: Option<f32>,
    /// Its special meaning to the rules, if any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub feature: Option<Feature>,
    /// Its custom properties.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: BTreeMap<String, Value>,
    /// The light that it gives, if it is a lamp.
    #[serde(default, skip_serializing_if = "is_default")]
    pub light: Option<Light>,
    /// The pieces that it shows beside other tiles, such as a shore or the ends of a wall.
    #[serde(default, skip_serializing_if = "is_default")]
    pub auto_tile: Option<AutoTile>,
    /// Its auto-tile art, if it connects to its neighbours, as a wall or a pipe does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub joins: Option<Joins>,
    /// Its terrain transition, if it overlaps the edges of neighbouring ground.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spill: Option<Spill>,
    /// For a roof: the art that is drawn over its own cells where the roof ends.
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
    /// Water. Vessels do not land on it, and the ground round a building is not levelled under it.
    Water,
    /// A way through a wall.
    Door,
    /// A wall that lets light and sight through.
    Window,
    /// Leads to stairs on the same tile of the next floor up or down.
    Stairs,
    /// Leads to a lift on the same tile of the next floor up or down.
    Lift,
    /// A way through a wall that keeps the air in.
    Airlock,
    /// The open air round a vessel. Whoever steps onto it falls.
    Sky,
    /// A landing pad on a roof. People can walk on the cells that its art covers, and go between those and the floor
    /// below.
    Pad,
    /// The burnt ground that a crashed vessel lies on.
    Scorch,
    /// What a crashed vessel scatters.
    Debris,
}

impl Feature {
    /// Every feature.
    pub(crate) const ALL: [Self; 10] = [
        Self::Water,
        Self::Door,
        Self::Window,
        Self::Stairs,
        Self::Lift,
        Self::Airlock,
        Self::Sky,
        Self::Pad,
        Self::Scorch,
        Self::Debris,
    ];
}

/// The light of a lamp.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Light {
    /// The colour of the light.
    pub colour: Colour,
    /// How far it reaches, in tiles.
    pub radius: u8,
}

impl Light {
    /// It is limited so that every lamp that can light a chunk lies in that chunk or its apron.
    pub(crate) const MAX_RADIUS: u8 = 5;
}

/// Auto-tile art: each cell shows the frame that connects it to its neighbours.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Joins {
    /// A tile connects to the neighbours that have the same group.
    pub group: Key,
    /// 16 frames, indexed by the sum of the connected sides: north 1, east 2, south 4, west 8.
    pub frames: Vec<Origin>,
}

/// A terrain transition: the edge that a terrain draws over neighbouring ground of a lower rank.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spill {
    /// Where two terrains meet, the one of higher rank draws its edge over the other.
    pub rank: u8,
    /// 16 frames, indexed by the sum of the sides on which this terrain lies: north 1, east 2, south 4, west 8.
    pub sides: Vec<Origin>,
    /// 4 frames, for where this terrain lies only diagonally: north-east, south-east, south-west and north-west.
    pub corners: Vec<Origin>,
}

/// Art that is drawn along the inside edge of an area.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Border {
    /// 16 frames, indexed by the sum of the sides on which the area ends: north 1, east 2, south 4, west 8.
    pub sides: Vec<Origin>,
    /// 4 frames, for where the area ends only diagonally: north-east, south-east, south-west and north-west.
    pub corners: Vec<Origin>,
}

impl TileDef {
    /// How many tiles art may reach beyond its own, unless it [is large art](Self::is_large).
    pub const MAX_OVERHANG: i32 = 2;
    /// The greatest [`Self::shadow_height`].
    pub const MAX_SHADOW_HEIGHT: f32 = 12.0;

    /// [`Self::pieces`] without the frames of its animation.
    pub(crate) fn still_pieces(&self, tile_size: u32) -> impl Iterator<Item = (Origin, (u32, u32))> {
        let cell = (tile_size, tile_size);
        let transitions = self.spill.iter().flat_map(|spill| spill.sides.iter().chain(&spill.corners));
        let rims = self.rim.iter().flat_map(|rim| rim.sides.iter().chain(&rim.corners));
        let cells = self
            .joins
            .iter()
            .flat_map(|joins| &joins.frames)
            .chain(transitions)
            .chain(rims)
            .chain(self.auto_tile.iter().flat_map(|auto_tile| &auto_tile.pieces).map(|piece| &piece.at))
            .chain(&self.facade)
            .chain(&self.glow);
        self.art
            .iter()
            .map(move |&origin| (origin, self.size_in_sheet(tile_size)))
            .chain(cells.map(move |&origin| (origin, cell)))
    }

    /// The top-left pixel of every piece of its art, to change.
    pub(crate) fn origins_mut(&mut self) -> impl Iterator<Item = &mut Origin> {
        let transitions = self.spill.iter_mut().flat_map(|spill| spill.sides.iter_mut().chain(&mut spill.corners));
        let rims = self.rim.iter_mut().flat_map(|rim| rim.sides.iter_mut().chain(&mut rim.corners));
        let frames = self.joins.iter_mut().flat_map(|joins| &mut joins.frames);
        let marked = self.auto_tile.iter_mut().flat_map(|auto_tile| &mut auto_tile.pieces).map(|piece| &mut piece.at);
        let frames = frames.chain(marked);
        self.art.iter_mut().chain(frames).chain(transitions).chain(rims).chain(&mut self.facade).chain(&mut self.glow)
    }

    /// The group of tiles that it joins, if it has one.
    pub(crate) fn joining_group(&self) -> Option<&Key> {
        self.auto_tile.as_ref().map_or(self.joins.as_ref().map(|joins| &joins.group), |auto| auto.group.as_ref())
    }

    /// Whether its art is chosen by the sides on which it joins, so that a pin fixes those and not a variant.
    #[cfg(feature = "editor")]
    pub(crate) fn joins_by_sides(&self) -> bool {
        self.auto_tile.as_ref().map_or(self.joins.is_some(), |auto_tile| auto_tile.matches == Matches::Sides)
    }

    /// Whether it has art for where an area of it ends, as a roof has and a vent has not.
    pub(crate) fn has_rim(&self) -> bool {
        self.rim.is_some() || self.auto_tile.as_ref().is_some_and(|auto_tile| auto_tile.matches != Matches::Sides)
    }

    /// Whether its variants show where it has no edge. Otherwise its art only stands for it in the palette.
    pub(crate) fn fills_with_variants(&self) -> bool {
        self.auto_tile.as_ref().is_none_or(|auto_tile| {
            let is_full = |marks| auto_tile.matches.reduce(marks) == [Mark::OWN; 8];
            auto_tile.pieces.iter().all(|piece| Some(&piece.at) != self.art.first() && !is_full(piece.marks))
        })
    }

    /// Whether it does something even if its art is blank, as an invisible wall does.
    #[cfg(feature = "editor")]
    pub(crate) fn has_meaning(&self) -> bool {
        self.solid || self.closes_sides() || !self.collision.is_empty() || !self.properties.is_empty()
    }

    /// Each list of sides that are closed in some direction, with the name of its field.
    pub(crate) fn closed_sides(&self) -> [(&'static str, &[TilePos]); 3] {
        [("barriers", &self.barriers), ("no_entry", &self.no_entry), ("no_exit", &self.no_exit)]
    }

    pub(crate) fn closes_sides(&self) -> bool {
        self.closed_sides().iter().any(|(_, sides)| !sides.is_empty())
    }

    /// The weight of a variant.
    pub fn weight(&self, variant: usize) -> f32 {
        self.weights.get(variant).copied().unwrap_or(1.0)
    }

    /// Gives the variant at `origin` a weight, and adds it if it is new.
    #[cfg(feature = "editor")]
    pub(crate) fn put_variant(&mut self, origin: Origin, weight: f32) {
        let variant = self.art.iter().position(|&art| art == origin).unwrap_or(self.art.len());
        if variant == self.art.len() {
            self.art.push(origin);
        }
        self.set_weight(variant, weight);
    }

    #[cfg(feature = "editor")]
    pub(crate) fn set_weight(&mut self, variant: usize, weight: f32) {
        self.weights = (0..self.art.len()).map(|at| if at == variant { weight } else { self.weight(at) }).collect();
        self.drop_usual_weights();
    }

    /// Removes a variant with its weight. Another must be left.
    #[cfg(feature = "editor")]
    pub(crate) fn remove_variant(&mut self, variant: usize) {
        self.weights = (0..self.art.len()).filter(|&at| at != variant).map(|at| self.weight(at)).collect();
        self.art.remove(variant);
        self.drop_usual_weights();
    }

    #[cfg(feature = "editor")]
    fn drop_usual_weights(&mut self) {
        if self.weights.iter().all(|&weight| weight == 1.0) {
            self.weights.clear();
        }
    }

    /// What two tiles that were made apart from the same art began as. Merging from it keeps what either one says.
    pub(crate) fn ancestor(ours: &Self, theirs: &Self) -> Self {
        let is_numbered = |tile: &&Self| tile.name.starts_with(&tile.group);
        let unguessed = [ours, theirs].into_iter().find(|tile| tile.layer_cells == 0);
        Self {
            name: [ours, theirs].into_iter().find(is_numbered).map(|tile| tile.name.clone()).unwrap_or_default(),
            layer: unguessed.unwrap_or(ours).layer.clone(),
            upright: false,
            ..Self::unknown()
        }
    }

    /// Stands in for a key that no tileset defines.
    pub(crate) fn unknown() -> Self {
        Self {
            key: Key::built_in("unknown"),
            name: "Unknown tile".into(),
            group: String::new(),
            layer: Key::built_in("ground"),
            layer_cells: 0,
            colour: Colour::MISSING,
            art: Vec::new(),
            size: None,
            offset: (0, 0),
            gap: 0,
            footprint: Vec::new(),
            collision: Vec::new(),
            upright: true,
            animation: None,
            solid: false,
            barriers: Vec::new(),
            no_entry: Vec::new(),
            no_exit: Vec::new(),
            low: false,
            indoor: false,
            pitched: false,
            landmark: None,
            shadow_height: None,
            feature: None,
            properties: BTreeMap::new(),
            light: None,
            weights: Vec::new(),
            auto_tile: None,
            joins: None,
            spill: None,
            rim: None,
            facade: None,
            glow: None,
        }
    }

    pub(crate) fn validate(&self, tile_size: u32) -> Result<(), String> {
        let count = |name, frames: &[Origin], wanted| {
            if frames.len() == wanted {
                Ok(())
            } else {
                Err(format!("{name} needs {wanted} frames, not {}", frames.len()))
            }
        };
        let border = |sides, corners| count("sides", sides, 16).and(count("corners", corners, 4));
        in_range("the number of variants", self.art.len(), 1..=256)?;
        self.weights.iter().try_for_each(|&weight| validate_weight(weight))?;
        self.auto_tile.iter().try_for_each(|auto_tile| auto_tile.validate(&self.key))?;
        self.joins.iter().try_for_each(|joins| count("joins", &joins.frames, 16))?;
        self.spill.iter().try_for_each(|spill| border(&spill.sides, &spill.corners))?;
        self.rim.iter().try_for_each(|rim| border(&rim.sides, &rim.corners))?;
        self.animation.iter().try_for_each(Animation::validate)?;
        self.light.iter().try_for_each(|light| in_range("the light's radius", light.radius, 1..=Light::MAX_RADIUS))?;
        in_range("shadow_height", self.shadow_height.unwrap_or(0.0), 0.0..=Self::MAX_SHADOW_HEIGHT)?;
        for (name, sides) in self.closed_sides() {
            if sides.len() > TilePos::STEPS.len() || !sides.iter().all(|side| TilePos::STEPS.contains(side)) {
                return Err(format!("its {name} must be some of (0, -1), (1, 0), (0, 1) and (-1, 0)"));
            }
        }
        self.validate_extent(tile_size)
    }
}

impl Tileset {
    /// The longest side of a sheet, in pixels.
    pub const MAX_IMAGE_SIDE: u32 = 8192;

    /// The image's name without `.png`.
    pub(crate) fn image_key(&self) -> Result<Key, String> {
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
            tile.validate(self.tile_size)
                .and(Value::validate_all(&tile.properties))
                .map_err(|cause| format!("tile {}: {cause}", tile.key))?;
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

impl Merge for TileDef {
    /// Two imports may guess different layers. The better guess wins, and a layer that somebody chose beats any guess.
    fn merge(walk: &mut Walk, versions: Versions<Self>) -> Self {
        let [ours, theirs] = [versions.ours, versions.theirs].map(|tile| (tile.layer_cells, &tile.layer));
        let (layer_cells, layer) = match versions.base.map(|base| (base.layer_cells, &base.layer)) {
            _ if ours.0 == 0 && theirs.0 == 0 => return merge_by_field(walk, versions),
            Some(base) if base == ours => theirs,
            Some(base) if base == theirs => ours,
            _ if ours.0 == 0 || theirs.0 == 0 => ours.min(theirs),
            _ => ours.max(theirs),
        };
        let settled = |tile: &Self| Self { layer: layer.clone(), layer_cells, ..tile.clone() };
        versions.with(settled, |versions| merge_by_field(walk, versions))
    }
}

fn merge_by_field(walk: &mut Walk, versions: Versions<TileDef>) -> TileDef {
    merge_fields!(
        walk,
        versions,
        TileDef {
            key,
            name,
            group,
            layer,
            layer_cells,
            colour,
            art,
            size,
            offset,
            gap,
            footprint,
            collision,
            upright,
            animation,
            solid,
            barriers,
            no_entry,
            no_exit,
            low,
            indoor,
            pitched,
            landmark,
            shadow_height,
            feature,
            properties: Walk::values,
            light,
            weights,
            auto_tile,
            joins,
            spill,
            rim,
            facade,
            glow,
        }
    )
}
