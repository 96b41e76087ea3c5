//! The visible side of roads: their smooth edges on screen and in exports, and the tools that draw and change them.

mod drawing;
mod exporting;
mod form;
mod tool;

use image::{Rgba, RgbaImage};

use crate::project::template::{Choices, Template};
use crate::render::{Art, Still};
use crate::suite::support::{Shell, key, scripted};
use crate::world::{Document, DocumentKey, PlacedRoad, TileRect, World};

const LAND: [u8; 4] = [20, 160, 20, 255];
const SURFACE: [u8; 4] = [200, 20, 20, 255];
const SIDE: [u8; 4] = [20, 20, 200, 255];
const LINE: [u8; 4] = [255; 4];
/// The two frames of the water.
const WAVES: [[u8; 4]; 2] = [[0, 200, 200, 255], [200, 0, 200, 255]];

fn put_style(world: &mut World, name: &str, fields: &str) {
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    let style: crate::world::RoadProfile = options.from_str(&format!("(name: {name:?}, {fields})")).unwrap();
    world.put(DocumentKey::RoadProfile(key(name)), Document::RoadProfile(style.into()));
}

/// A blank world in art of one colour to a tile, with the styles `street`, `river` and `fence`, after some edits.
fn own_art(shell: &Shell, side: u32, edits: &str) -> World {
    let sheet = RgbaImage::from_fn(7 * side, side, |x, _| {
        let stripe = if (2 * (x % side) + 1).abs_diff(side) < side / 4 { LINE } else { [0; 4] };
        Rgba([LAND, SURFACE, SIDE, stripe, stripe, WAVES[0], WAVES[1]][(x / side) as usize])
    });
    sheet.save(shell.path("own.png")).unwrap();
    let blank = Template::Blank.make(Choices { seed: Some(1), tile_size: Some(side), ..Choices::default() }).unwrap();
    let art = format!(
        r#"AddTileset(file: {:?}), EditKind(kind: "ground", ground: [("own_1", 1.0)]),
        EditTile(tile: "own_4", layer: "marking"), EditTile(tile: "own_5", layer: "wall", solid: true, low: true),
        AddFrames(tile: "own_6", offsets: [({side}, 0)], milliseconds: 100)"#,
        shell.path("own.png")
    );
    let mut world = scripted(&blank, &art);
    let street = r#"surface: "own_2", sides: [(tile: "own_3", width: 2)], rounding: 2.0, lines: [(tile: "own_4")]"#;
    put_style(&mut world, "street", street);
    put_style(&mut world, "river", r#"purpose: Water, surface: "own_6", sides: [(tile: "own_3", width: 1)]"#);
    put_style(&mut world, "fence", r#"purpose: Boundary, width: 1, rows: [(tile: "own_5")]"#);
    scripted(&world, edits)
}

fn still(world: &World, area: TileRect, clock: f64) -> RgbaImage {
    Still { area, prefab: None, floor: None, size: None, clock }.draw(world, &Art::load(world), || {}).unwrap()
}

#[track_caller]
fn named(world: &World, name: &str) -> PlacedRoad {
    world.roads().find(|road| road.road.name == name).unwrap_or_else(|| panic!("no road is named {name}")).clone()
}
