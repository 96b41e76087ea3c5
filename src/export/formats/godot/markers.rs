//! Entities as nodes. Names of nodes allow few characters, so they hold no designer's words.

use glam::{DVec2, Vec2};
use serde_json::json;

use super::survey::Survey;
use super::values::{dictionary, packed, picture};
use crate::export::definitions::literal;
use crate::export::entities::{MapEntity, decimal};
use crate::export::large_art::LargePicture;
use crate::world::{Value, Waypoint, World};

/// Within a floor, the `z_index` of whatever is sorted by y. `storey.gd` has the whole list.
pub const Z_SORTED: usize = 90;

pub struct Markers<'a> {
    world: &'a World,
    survey: &'a Survey<'a>,
    /// The resources of the routes so far, which must come before any node.
    pub curves: String,
}

/// What `entity.gd` reads, and a game may.
fn metadata(world: &World, placed: &MapEntity) -> String {
    let entity = &placed.entity;
    let has_link = |value: &Value| value.items().iter().any(|item| matches!(item, Value::Link(..)));
    let links = Vec::from_iter(entity.properties.iter().filter(|(_, value)| has_link(value)).map(|(name, _)| name));
    let sprite = |piece| LargePicture::sprite(world.catalog(), piece, world.settings().tile_size);
    let entries = [
        ("id", Some(literal(placed.id.as_str()))),
        ("type", Some(literal(entity.type_key.as_str()))),
        ("name", Some(literal(entity.name.as_str()))),
        ("size", entity.size.map(|size| format!("Vector2i({}, {})", size.width, size.height))),
        ("sprite", entity.sprite.as_ref().map(|sprite| literal(sprite.as_str()))),
        ("flipped", entity.flipped.then(|| "true".into())),
        ("scale", (entity.scale != Vec2::ONE).then(|| format!("Vector2({}, {})", entity.scale.x, entity.scale.y))),
        ("order", (entity.order != 0).then(|| entity.order.to_string())),
        ("layer", (!entity.layer.is_empty()).then(|| literal(entity.layer.as_str()))),
        ("picture", placed.piece.map(|piece| literal(picture(&sprite(piece))))),
        ("links", (!links.is_empty()).then(|| literal(json!(links)))),
    ];
    let line = |(name, value): (&str, Option<String>)| Some(format!("metadata/{name} = {}\n", value?));
    entries.into_iter().filter_map(line).chain([dictionary(&entity.properties)]).collect()
}

impl<'a> Markers<'a> {
    pub fn new(world: &'a World, survey: &'a Survey<'a>) -> Self {
        Self { world, survey, curves: String::new() }
    }

    /// A closed loop that starts and ends at its entity. It lies beside the marker, which moves along it.
    fn path(&mut self, (name, parent): (&str, &str), at: DVec2, stops: &[Waypoint]) -> String {
        let side = self.world.settings().tile_size as i32;
        let stops = stops.iter().map(|stop| [stop.0 * side, stop.1 * side]);
        let points = Vec::from_iter([[0, 0]].into_iter().chain(stops).chain([[0, 0]]));
        let id = format!("route_{}", self.curves.len());
        // Each point comes after its two handles.
        self.curves += &format!(
            "\n[sub_resource type=\"Curve2D\" id=\"{id}\"]\n_data = {{\"points\": {}}}\npoint_count = {}\n",
            packed("Vector2", points.iter().flat_map(|&[x, y]| [0, 0, 0, 0, x, y])),
            points.len()
        );
        format!(
            "\n[node name=\"{name}\" type=\"Path2D\" parent=\"{parent}\"]\nposition = Vector2({}, {})\n\
             curve = SubResource(\"{id}\")\n",
            at.x, at.y
        )
    }

    /// An entity's marker, with a zone's area under it and a path for each route.
    pub fn print(&mut self, placed: &MapEntity, parent: &str) -> String {
        let entity = &placed.entity;
        let side = f64::from(self.world.settings().tile_size);
        let at = entity.position() * side;
        let name = format!("{}_{}", entity.type_key, placed.id.replace('/', "_"));
        let rotation = decimal(entity.heading.to_radians());
        let mut paths = String::new();
        let mut routes = Vec::new();
        for (property, value) in &entity.properties {
            if let Value::Route(stops) = value
                && !stops.is_empty()
            {
                let path = format!("{name} route {}", routes.len());
                paths += &self.path((&path, parent), at, stops);
                routes.push(format!("{}: NodePath(\"../{path}\")", literal(property.as_str())));
            }
        }
        let mut text = format!(
            "\n[node name=\"{name}\" type=\"Marker2D\" parent=\"{parent}\" groups=[\"skywright_entities\"]]\n\
             z_index = {Z_SORTED}\nposition = Vector2({}, {})\nrotation = {rotation:?}\nscript = ExtResource(\"entity\")\n",
            at.x, at.y,
        );
        text.extend((entity.opacity < 1.0).then(|| format!("modulate = Color(1, 1, 1, {})\n", entity.opacity)));
        text += &metadata(self.world, placed);
        text.extend(self.survey.is_indoors(placed.floor, entity.at).then_some("metadata/indoors = true\n"));
        text.extend((!routes.is_empty()).then(|| format!("metadata/routes = {{{}}}\n", routes.join(", "))));
        if entity.size.is_some() {
            let corners = entity.outline().into_iter().flat_map(|point| (point * side - at).to_array());
            // The points are already turned, so the area undoes the marker's rotation.
            text += &format!(
                "\n[node name=\"Area\" type=\"Area2D\" parent=\"{parent}/{name}\"]\nrotation = {:?}\n\
                 \n[node name=\"Polygon\" type=\"CollisionPolygon2D\" parent=\"{parent}/{name}/Area\"]\npolygon = {}\n",
                0.0 - rotation,
                packed("Vector2", corners)
            );
        }
        text + &paths
    }
}
