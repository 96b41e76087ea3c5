//! The scene of one map: a node for each floor, with its layers, lamps and entities.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;

use super::markers::{Markers, Z_SORTED};
use super::survey::Survey;
use super::values::{bytes, colour, metadata};
use super::{floors, large, tile_set};
use crate::export::atlas::{Atlas, Index};
use crate::export::definitions::literal;
use crate::export::tile_map::{Cells, LargeCells, LayerId, TileMap};
use crate::world::text::is_unscaled;
use crate::world::{Colour, Floor, Light, Role, TileId, TilePos, World};

/// The flip bits of a cell's alternative tile id, in the order of [`crate::world::Orientation::flips`].
const FLIPS: [u16; 3] = [0x4000, 0x1000, 0x2000];
const Z_OVERHEAD: usize = 92;
/// The side of `lamp.tres`, in pixels.
const LAMP_PIXELS: f64 = 128.0;

/// The most that one lamp gives. Added to the night's light, it is about white.
const BRIGHTEST: Vec3 = Vec3::new(0.85, 0.7, 0.42);

pub struct Printer<'a> {
    world: &'a World,
    atlas: &'a Atlas,
    /// The id of each page's source, by the page's number.
    sources: Vec<u16>,
}

/// Without one, the ground of a later chunk would cover art that hangs over it.
fn z_index(role: Role, layer: usize, is_large: bool) -> usize {
    match role {
        Role::Overhead => Z_OVERHEAD + usize::from(is_large),
        Role::Object if is_large => Z_SORTED,
        _ => (1 + 2 * layer + usize::from(is_large)).min(Z_SORTED - 2),
    }
}

fn tile_map_data(words: Vec<u16>) -> String {
    bytes(&Vec::from_iter([0].into_iter().chain(words).flat_map(u16::to_le_bytes)))
}

/// Its floor collides and is navigated as a whole, so a layer does neither.
fn tile_layer((name, parent): (&str, &str), words: Vec<u16>) -> String {
    format!(
        "\n[node name=\"{name}\" type=\"TileMapLayer\" parent=\"{parent}\"]\ntile_map_data = {}\n\
         tile_set = ExtResource(\"tiles\")\ncollision_enabled = false\nnavigation_enabled = false\n",
        tile_map_data(words)
    )
}

impl<'a> Printer<'a> {
    pub fn new(world: &'a World, atlas: &'a Atlas) -> Self {
        Self { world, atlas, sources: atlas.pages().map(|page| tile_set::source_id(&page) as u16).collect() }
    }

    /// Six numbers for each cell that passes a test: its x and y, its source, its column and row there, and its alternative.
    fn words_of(&self, map: &TileMap, cells: &Cells, is_kept: impl Fn(Index) -> bool) -> Vec<u16> {
        let mut words = Vec::new();
        for (at, cell) in map.area.size().rect().tiles().zip(cells) {
            let Some((index, orientation)) = cell.filter(|&(index, _)| is_kept(index)) else { continue };
            let flips = FLIPS.into_iter().zip(orientation.flips()).map(|(bit, is_set)| bit * u16::from(is_set)).sum();
            let [page, column, row] = self.atlas.place(index);
            words.extend([at.x as u16, at.y as u16, self.sources[page as usize], column as u16, row as u16, flips]);
        }
        words
    }

    /// A layer's landmarks as a tile map for each colour that they have in the minimal tier, if it has any.
    fn landmarks(&self, map: &TileMap, cells: &Cells, large: Option<&LargeCells>) -> Option<String> {
        let catalog = self.world.catalog();
        let small = cells.iter().flatten().filter_map(|&(index, _)| self.atlas.landmark(index));
        let whole = large.into_iter().flat_map(LargeCells::values).map(|picture| picture.piece.tile);
        let mut by_colour = BTreeMap::<_, Vec<u16>>::new();
        for tile in BTreeSet::<TileId>::from_iter(small.chain(whole.filter(|&tile| catalog.is_landmark(tile)))) {
            by_colour.entry(catalog.tile(tile).colour.to_string()).or_default().extend(match large {
                Some(large) => large::words_of(map, large, |own| own == tile),
                None => self.words_of(map, cells, |index| self.atlas.landmark(index) == Some(tile)),
            });
        }
        by_colour.retain(|_, words| !words.is_empty());
        let entry = |(colour, words): (String, _)| format!("{}: {}", literal(colour), tile_map_data(words));
        let entries = Vec::from_iter(by_colour.into_iter().map(entry));
        (!entries.is_empty()).then(|| format!("metadata/landmarks = {{{}}}\n", entries.join(", ")))
    }

    fn layer(&self, map: &TileMap, (id, cells): (&LayerId, &Cells), parent: &str) -> String {
        let source = id.source(self.world);
        let large = map.large.get(id);
        let words = match large {
            Some(large) => large::words_of(map, large, |_| true),
            None => self.words_of(map, cells, |_| true),
        };
        let mut text = tile_layer((&format!("{}{}", source.id, id.suffix()), parent), words);
        text += &format!("z_index = {}\n", z_index(source.role, id.layer, large.is_some()));
        text += if large.is_some() { "y_sort_enabled = true\n" } else { "" };
        text += if source.hidden { "visible = false\n" } else { "" };
        if source.opacity < 1.0 || source.tint.is_some() {
            let [red, green, blue] = source.tint_factors().to_array();
            text += &format!("modulate = Color({red}, {green}, {blue}, {})\n", source.opacity);
        }
        if !is_unscaled(&source.parallax) {
            text += &format!("metadata/parallax = Vector2({}, {})\n", source.parallax.x, source.parallax.y);
        }
        let is_object = source.role == Role::Object;
        text += &format!(
            "metadata/role = \"{}\"\nmetadata/layer = {}\nmetadata/is_object = {is_object}\n",
            id.role(self.world),
            literal(source.name.as_str()),
        );
        text.extend(is_object.then(|| self.landmarks(map, cells, large)).flatten());
        text + &metadata(&source.properties)
    }

    /// They are hidden until the night. Their colours are deepened as in the preview, because the night's blue is added.
    fn lamps(&self, survey: &Survey, floor: Floor, parent: &str) -> String {
        let side = f64::from(self.atlas.side);
        let lamp = |(number, (at, light)): (usize, (TilePos, Light))| {
            let middle = at.centre() * side;
            let deepened = light.colour.to_vec3().powf(1.6).min(BRIGHTEST) * 255.0;
            format!(
                "\n[node name=\"Lamp {number}\" type=\"PointLight2D\" parent=\"{parent}/Lamps\" groups=[\"skywright_lamps\"]]\n\
                 position = Vector2({}, {})\ncolor = {}\ntexture = ExtResource(\"lamp\")\ntexture_scale = {:?}\n\
                 metadata/indoors = {}\n",
                middle.x,
                middle.y,
                colour(Colour(deepened.to_array().map(|level| level as u8))),
                (2.0 * f64::from(light.radius) - 1.0) * side / LAMP_PIXELS,
                survey.is_indoors(floor, at)
            )
        };
        let lamps = String::from_iter(survey.lamps(floor).enumerate().map(lamp));
        format!("\n[node name=\"Lamps\" type=\"Node2D\" parent=\"{parent}\"]\nvisible = false\n{lamps}")
    }

    pub fn print(&self, map: &TileMap) -> String {
        let world = self.world;
        let survey = Survey::of(map);
        let corner = world.size().wrap(map.area.min);
        let mut markers = Markers::new(world, &survey);
        let mut nodes = format!(
            "\n[node name=\"Map\" type=\"Node2D\"]\ntexture_filter = 1\ny_sort_enabled = true\n\
             metadata/corner = Vector2i({}, {})\n{}",
            corner.x,
            corner.y,
            metadata(&map.properties)
        );
        for floor in map.floors().into_iter().chain(survey.storeys()).collect::<BTreeSet<_>>() {
            let parent = format!("Floor {floor}");
            nodes += &format!(
                "\n[node name=\"{parent}\" type=\"Node2D\" parent=\".\"]\ny_sort_enabled = true\n\
                 script = ExtResource(\"storey\")\nmetadata/floor = {floor}\n{}",
                floors::describe(world, &survey, floor)
            );
            let layers = map.layers.iter().filter(|(id, _)| id.floor == floor);
            nodes.extend(layers.map(|layer| self.layer(map, layer, &parent)));
            nodes += &self.lamps(&survey, floor, &parent);
            let entities = map.entities.iter().filter(|placed| placed.floor == floor);
            nodes.extend(entities.map(|placed| markers.print(placed, &parent)));
        }
        if map.is_placed {
            nodes += &tile_layer(("Heights", "."), self.words_of(map, &map.heights, |_| true));
            nodes += "visible = false\nmetadata/role = \"height\"\n";
        }
        format!(
            "[gd_scene format=4]\n\n[ext_resource type=\"TileSet\" path=\"../tileset.tres\" id=\"tiles\"]\n\
             [ext_resource type=\"Script\" path=\"../scripts/storey.gd\" id=\"storey\"]\n\
             [ext_resource type=\"Script\" path=\"../scripts/entity.gd\" id=\"entity\"]\n\
             [ext_resource type=\"Texture2D\" path=\"../scripts/lamp.tres\" id=\"lamp\"]\n{}{nodes}",
            markers.curves
        )
    }
}
