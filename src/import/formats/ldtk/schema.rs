//! The parts of LDtk's JSON that an import reads. The names are those of its schema.
//!
//! A field that older releases lack has a default.

use std::collections::BTreeSet;

use glam::IVec2;
use serde::Deserialize;
use serde_json::Value as Json;

fn one<T: From<u8>>() -> T {
    1.into()
}

fn yes() -> bool {
    true
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an LDtk project")]
pub struct Project {
    #[serde(default)]
    pub iid: String,
    pub default_grid_size: u16,
    pub defs: Definitions,
    pub world_layout: Option<WorldLayout>,
    pub levels: Vec<Level>,
    /// It is empty unless the project has several worlds, which then hold the levels.
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct World {
    pub identifier: String,
    pub world_layout: Option<WorldLayout>,
    pub levels: Vec<Level>,
}

#[derive(Clone, Copy, Deserialize)]
pub enum WorldLayout {
    Free,
    GridVania,
    LinearHorizontal,
    LinearVertical,
}

#[derive(Deserialize)]
pub struct Definitions {
    pub layers: Vec<LayerDef>,
    pub entities: Vec<EntityDef>,
    pub tilesets: Vec<TilesetDef>,
    pub enums: Vec<EnumDef>,
    #[serde(default, rename = "externalEnums")]
    pub external_enums: Vec<EnumDef>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum LayerType {
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LayerDef {
    pub uid: i64,
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: LayerType,
    pub grid_size: u16,
    pub int_grid_values: Vec<IntGridValue>,
    #[serde(default)]
    pub int_grid_values_groups: Vec<IntGridGroup>,
    #[serde(default)]
    pub auto_rule_groups: Vec<RuleGroup>,
    pub auto_source_layer_def_uid: Option<i64>,
    /// The field of a level that names its biomes.
    pub biome_field_uid: Option<i64>,
    #[serde(default)]
    pub tile_pivot_x: f32,
    #[serde(default)]
    pub tile_pivot_y: f32,
    #[serde(default)]
    pub parallax_factor_x: f32,
    #[serde(default)]
    pub parallax_factor_y: f32,
    #[serde(default)]
    pub parallax_scaling: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct IntGridValue {
    pub value: u32,
    pub identifier: Option<String>,
    pub color: String,
    #[serde(default)]
    pub group_uid: i64,
}

#[derive(Deserialize)]
pub struct IntGridGroup {
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RuleGroup {
    pub uid: i64,
    pub name: String,
    pub active: bool,
    #[serde(default)]
    pub is_optional: bool,
    #[serde(default)]
    pub required_biome_values: Vec<String>,
    /// 0 asks for any of those, and 1 for all.
    #[serde(default)]
    pub biome_requirement_mode: u8,
    pub rules: Vec<Rule>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
pub enum Checker {
    #[default]
    None,
    Horizontal,
    Vertical,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Rule {
    pub uid: i64,
    pub active: bool,
    pub size: u8,
    pub pattern: Vec<i64>,
    /// The stamps that it picks from. Most are one tile.
    #[serde(default)]
    pub tile_rects_ids: Vec<Vec<u32>>,
    /// Before LDtk 1.5: the tiles that it picks from, or those of its one stamp.
    pub tile_ids: Option<Vec<u32>>,
    pub tile_mode: String,
    /// Where in a stamp the matching cell is, from 0 to 1.
    #[serde(default)]
    pub pivot_x: f32,
    #[serde(default)]
    pub pivot_y: f32,
    #[serde(default = "one")]
    pub alpha: f32,
    pub chance: f64,
    #[serde(default = "yes")]
    pub break_on_match: bool,
    pub flip_x: bool,
    pub flip_y: bool,
    pub x_modulo: i32,
    pub y_modulo: i32,
    #[serde(default)]
    pub x_offset: i32,
    #[serde(default)]
    pub y_offset: i32,
    #[serde(default)]
    pub checker: Checker,
    pub perlin_active: bool,
    pub perlin_seed: f64,
    pub perlin_scale: f64,
    pub perlin_octaves: f64,
    #[serde(flatten)]
    pub shift: RuleShift,
}

/// The pixels by which a rule moves its tiles.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct RuleShift {
    tile_x_offset: i32,
    tile_y_offset: i32,
    tile_random_x_min: i32,
    tile_random_x_max: i32,
    tile_random_y_min: i32,
    tile_random_y_max: i32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TilesetDef {
    pub uid: i64,
    pub identifier: String,
    /// LDtk's own icons have none.
    pub rel_path: Option<String>,
    pub tile_grid_size: u16,
    pub spacing: u16,
    pub padding: u16,
    pub px_wid: u32,
    #[serde(default)]
    pub enum_tags: Vec<EnumTag>,
    #[serde(default)]
    pub custom_data: Vec<CustomData>,
    pub cached_pixel_data: Option<PixelData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PixelData {
    /// A 1 or a 0 for each tile.
    pub opaque_tiles: Option<String>,
}

#[derive(Deserialize)]
pub struct EnumDef {
    pub identifier: String,
    pub values: Vec<EnumValue>,
}

#[derive(Deserialize)]
pub struct EnumValue {
    pub id: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TilesetRect {
    pub tileset_uid: i64,
    pub x: u16,
    pub y: u16,
    pub w: u16,
    pub h: u16,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EntityDef {
    pub uid: i64,
    pub identifier: String,
    pub width: u32,
    pub height: u32,
    pub color: String,
    #[serde(default)]
    pub resizable_x: bool,
    #[serde(default)]
    pub resizable_y: bool,
    #[serde(default)]
    pub render_mode: String,
    #[serde(default)]
    pub tile_render_mode: String,
    pub tile_rect: Option<TilesetRect>,
    #[serde(default)]
    pub tags: Vec<String>,
    #[serde(default)]
    pub field_defs: Vec<FieldDef>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FieldDef {
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    pub can_be_null: bool,
    pub default_override: Option<DefaultValue>,
    pub min: Option<f64>,
    pub max: Option<f64>,
}

#[derive(Deserialize)]
pub struct DefaultValue {
    pub params: Vec<Json>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an LDtk level")]
pub struct Level {
    pub identifier: String,
    pub iid: String,
    pub world_x: i32,
    pub world_y: i32,
    #[serde(default)]
    pub world_depth: i32,
    pub px_wid: u32,
    pub px_hei: u32,
    #[serde(rename = "__bgColor")]
    pub bg_colour: String,
    pub bg_rel_path: Option<String>,
    #[serde(rename = "__bgPos")]
    pub bg_pos: Option<BackgroundPosition>,
    pub external_rel_path: Option<String>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    /// From the top down. There are none if the level has a file of its own.
    pub layer_instances: Option<Vec<LayerInstance>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BackgroundPosition {
    pub crop_rect: [f64; 4],
    pub scale: [f64; 2],
    pub top_left_px: [f32; 2],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LayerInstance {
    pub layer_def_uid: i64,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__opacity")]
    pub opacity: f32,
    #[serde(rename = "__pxTotalOffsetX")]
    pub offset_x: i32,
    #[serde(rename = "__pxTotalOffsetY")]
    pub offset_y: i32,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    #[serde(default = "yes")]
    pub visible: bool,
    #[serde(default)]
    pub optional_rules: Vec<i64>,
    pub int_grid_csv: Vec<u32>,
    /// From the bottom up, as are `grid_tiles`.
    pub auto_layer_tiles: Vec<Tile>,
    pub grid_tiles: Vec<Tile>,
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
pub struct Tile {
    pub px: [i32; 2],
    /// Its top-left pixel in the sheet.
    pub src: [u32; 2],
    /// 1 flips it across, and 2 down.
    pub f: u8,
    #[serde(default = "one")]
    pub a: f32,
    /// For a rule's tile, the first is the rule's uid.
    #[serde(default)]
    pub d: Vec<i64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entity {
    pub iid: String,
    pub def_uid: i64,
    /// Where its pivot is.
    pub px: [f32; 2],
    #[serde(rename = "__pivot")]
    pub pivot: [f32; 2],
    pub width: u32,
    pub height: u32,
    #[serde(rename = "__tile")]
    pub tile: Option<TilesetRect>,
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize)]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__value")]
    pub value: Json,
    #[serde(rename = "defUid")]
    pub def_uid: Option<i64>,
}

impl Level {
    pub fn layers(&self) -> &[LayerInstance] {
        self.layer_instances.as_deref().unwrap_or_default()
    }

    pub fn layer(&self, uid: i64) -> Option<&LayerInstance> {
        self.layers().iter().find(|layer| layer.layer_def_uid == uid)
    }

    pub fn entities(&self) -> impl Iterator<Item = &Entity> {
        self.layers().iter().flat_map(|layer| &layer.entity_instances)
    }
}

impl LayerInstance {
    /// In pixels, and at most a million each way.
    pub fn offset(&self) -> IVec2 {
        IVec2::new(self.offset_x, self.offset_y).clamp(IVec2::splat(-1 << 19), IVec2::splat(1 << 19))
    }
}

impl LayerDef {
    /// The uid of the IntGrid layer that its rules read.
    pub fn source(&self) -> Option<i64> {
        if self.kind == LayerType::IntGrid { Some(self.uid) } else { self.auto_source_layer_def_uid }
    }
}

impl Rule {
    /// What it picks from: each a single tile, or the tiles of a stamp.
    pub fn choices(&self) -> Vec<&[u32]> {
        match self.tile_ids.as_deref().filter(|_| self.tile_rects_ids.is_empty()) {
            Some(ids) if self.tile_mode == "Single" => ids.chunks(1).collect(),
            Some(ids) => vec![ids],
            None => self.tile_rects_ids.iter().map(Vec::as_slice).collect(),
        }
    }
}

impl RuleShift {
    /// Its offset, or up to three that span its random range.
    pub fn samples(&self) -> Vec<IVec2> {
        let pair = |x, y| IVec2::new(x, y).clamp(IVec2::splat(-1 << 16), IVec2::splat(1 << 16));
        let fixed = pair(self.tile_x_offset, self.tile_y_offset);
        let low = pair(self.tile_random_x_min, self.tile_random_y_min);
        let high = pair(self.tile_random_x_max, self.tile_random_y_max);
        let middle = (low + high) / 2;
        let all = [(low.x, middle.y), (middle.x, high.y), (high.x, low.y)];
        BTreeSet::from(all).into_iter().map(|offset| fixed + IVec2::from(offset)).collect()
    }
}

impl TilesetDef {
    /// The top-left pixel of a tile. LDtk counts a partial column at the sheet's edge.
    pub fn origin(&self, id: u32) -> [u32; 2] {
        let (step, padding) =
            ((u32::from(self.tile_grid_size) + u32::from(self.spacing)).max(1), u32::from(self.padding));
        let columns = self.px_wid.saturating_sub(2 * padding).div_ceil(step).max(1);
        [id % columns, id / columns].map(|place| place.saturating_mul(step).saturating_add(padding))
    }

    /// The pixels of a stamp of several tiles, if those make a whole rectangle of the sheet.
    pub fn stamp(&self, ids: &[u32]) -> Option<TilesetRect> {
        let origins = BTreeSet::from_iter(ids.iter().map(|&id| self.origin(id)));
        let (first, last, side) = (*origins.first()?, *origins.last()?, u32::from(self.tile_grid_size));
        let [width, height] = [0, 1].map(|axis| last[axis].saturating_sub(first[axis]).saturating_add(side));
        let is_whole = origins.iter().all(|origin| (first[1]..=last[1]).contains(&origin[1]))
            && u64::from(width) * u64::from(height) == origins.len() as u64 * u64::from(side).pow(2);
        let [x, y, w, h] = [first[0], first[1], width, height].map(|pixels| u16::try_from(pixels).ok());
        Some(TilesetRect { tileset_uid: self.uid, x: x?, y: y?, w: w?, h: h? })
            .filter(|_| is_whole && origins.len() > 1)
    }

    pub fn is_opaque(&self, id: u32) -> bool {
        let flags = self.cached_pixel_data.as_ref().and_then(|data| data.opaque_tiles.as_ref());
        flags.and_then(|flags| flags.as_bytes().get(id as usize)) == Some(&b'1')
    }
}
