//! What the scripts need to draw the world as the preview does: `looks.json`, and the picture of the facades.

use anyhow::Result;
use glam::Vec3;
use image::{RgbaImage, imageops};
use serde_json::{Value as Json, json};

use super::values::picture;
use crate::export::definitions::Type;
use crate::export::folder::Folder;
use crate::export::formats::gdscript;
use crate::export::large_art::LargePicture;
use crate::render::{Art, encode_png};
use crate::scene::{Piece, Side, Sunlight, TimeOfDay};
use crate::world::{Part, World};

/// The minutes from one row of the table of daylight to the next.
const MINUTES: usize = 10;
/// Facades to a row of their picture. Each is its art, with what glows at night beside it.
const COLUMNS: u32 = 8;

/// The pictures of the walker and the taxi, by their names in `looks.json`.
pub fn avatars(world: &World) -> impl Iterator<Item = (String, LargePicture)> {
    let catalog = world.catalog();
    [Part::Walker, Part::Taxi].into_iter().filter_map(move |part| {
        let piece = Piece::variant(catalog, catalog.tile_id(catalog.part(part)?.as_str()), 0);
        Some((part.to_string().to_lowercase(), LargePicture::sprite(catalog, piece, world.settings().tile_size)))
    })
}

/// The colours of level ground, of the air and of a wall on each side, and then how brightly lamps shine.
fn daylight(world: &World, time: TimeOfDay) -> Json {
    let settings = world.settings();
    let sunlight = if settings.effects.sun { Sunlight::at(time) } else { Sunlight::overcast(time) };
    let fixed = settings.depth.dim_colour.to_vec3() * time.light().lerp(Vec3::ONE, 0.15);
    let walls = Side::ALL.map(|side| sunlight.on_wall(side.outward().corner().as_vec2()));
    let colours = [sunlight.total(), if settings.effects.air { sunlight.air } else { fixed }].into_iter().chain(walls);
    let levels = colours.flat_map(|colour| colour.to_array()).chain([time.lamps(settings)]);
    levels.map(|level| (f64::from(level) * 1000.0).round() / 1000.0).collect()
}

fn types(world: &World) -> Json {
    let describe = |(key, entity_type): (_, &crate::world::EntityType)| {
        let declared = Type::of(key, entity_type);
        let named = declared.properties.iter().zip(gdscript::variables(&declared));
        let properties = named.map(|(own, variable)| (own.name, json!({"variable": variable, "options": own.options})));
        let properties = Json::from_iter(properties);
        (key.to_string(), json!({"colour": entity_type.colour, "flies": entity_type.flies, "properties": properties}))
    };
    world.catalog().entity_types().map(describe).collect()
}

/// Writes the picture, and returns the number of each wall's facade in it. Number 0 is clear, for walls that have none.
fn write_facades(world: &World, folder: &Folder) -> Result<Json> {
    let side = world.settings().tile_size;
    let walls = Vec::from_iter(world.catalog().tiles().filter(|(_, tile)| tile.facade.is_some()).zip(1..));
    let mut image = RgbaImage::new(2 * COLUMNS * side, (walls.len() as u32 + 1).div_ceil(COLUMNS) * side);
    let art = Art::load(world);
    for &((id, tile), number) in &walls {
        for (half, origin) in [(0, tile.facade), (1, tile.glow)] {
            let cut = origin.and_then(|origin| art.slices(Piece::cell(id, origin), side as i32).into_iter().next());
            let [x, y] = [number % COLUMNS * 2 + half, number / COLUMNS].map(|cells| i64::from(cells * side));
            cut.into_iter().for_each(|(_, cell)| imageops::replace(&mut image, &cell, x, y));
        }
    }
    folder.put("facades.png", encode_png(&image)?)?;
    Ok(walls.into_iter().map(|((_, tile), number)| (tile.key.as_str(), number)).collect())
}

pub fn write(world: &World, folder: &Folder) -> Result<()> {
    let times = (0..TimeOfDay::MINUTES).step_by(MINUTES).map(TimeOfDay::from_minutes);
    let looks = json!({
        "types": types(world),
        "avatars": Json::from_iter(avatars(world).map(|(name, sprite)| (name, picture(&sprite)))),
        "facades": write_facades(world, folder)?,
        "daylight": Json::from_iter(times.map(|time| daylight(world, time))),
    });
    folder.put("looks.json", crate::export::manifest::print(&looks, "") + "\n")
}
