//! Exports hold the same curves as tiles of their own.

use std::collections::{BTreeMap, BTreeSet};

use image::{RgbaImage, imageops};
use serde_json::Value;

use super::{own_art, still};
use crate::project::Project;
use crate::suite::support::{Shell, files, paved, rect, scripted, tile};
use crate::world::{ChunkPos, Floor, World};

const TOWN: &str = r#"RoadPath(style: "river", points: [(-9, 28), (12, 22), (40, 27)], curved: true),
    RoadPath(style: "street", points: [(-9, 9), (14, 5), (40, 14)], curved: true),
    RoadPath(style: "street", points: [(14, 5), (22, 44)]), RoadPath(style: "fence", points: [(1, 17), (9, 14)])"#;

/// Exports the first chunk of a world for Tiled, and reads its map.
fn exported(shell: &Shell, world: &World) -> Value {
    Project::create(&shell.path("p"), world).unwrap();
    shell.run("export p --out out --format tiled --region 0,0,32,32");
    serde_json::from_slice(&std::fs::read(shell.path("out/chunks/0_0.tmj")).unwrap()).unwrap()
}

fn number(value: &Value) -> u32 {
    value.as_u64().unwrap() as u32
}

/// The tileset that holds a gid, the tile's id there, and what the map says about that tile.
fn look_up(map: &Value, gid: u32) -> (&Value, u32, Option<&Value>) {
    let sheet = map["tilesets"].as_array().unwrap().iter().rfind(|sheet| number(&sheet["firstgid"]) <= gid).unwrap();
    let id = gid - number(&sheet["firstgid"]);
    (sheet, id, sheet["tiles"].as_array().unwrap().iter().find(|tile| tile["id"] == id))
}

fn cells(layer: &Value) -> impl Iterator<Item = (u32, u32)> {
    (0..).zip(layer["data"].as_array().unwrap().iter().map(number)).filter(|&(_, gid)| gid != 0)
}

/// Draws a map as an engine would, with each animation on some frame.
fn drawn(shell: &Shell, map: &Value, frame: usize) -> RgbaImage {
    let side = number(&map["tilewidth"]);
    let mut pages = BTreeMap::new();
    let mut picture = RgbaImage::new(32 * side, 32 * side);
    for (cell, gid) in map["layers"].as_array().unwrap().iter().filter(|layer| layer["visible"] == true).flat_map(cells)
    {
        let (sheet, id, about) = look_up(map, gid);
        let id = about.and_then(|about| about["animation"][frame]["tileid"].as_u64()).map_or(id, |id| id as u32);
        let [x, y] = [id % number(&sheet["columns"]), id / number(&sheet["columns"])].map(|at| at * (side + 2) + 1);
        let file = sheet["image"].as_str().unwrap();
        let page = pages.entry(file).or_insert_with(|| shell.picture(&format!("out/chunks/{file}")));
        let art = imageops::crop_imm(&*page, x, y, side, side).to_image();
        imageops::overlay(&mut picture, &art, (cell % 32 * side).into(), (cell / 32 * side).into());
    }
    picture
}

#[test]
fn a_tiled_map_looks_as_the_editor_draws_it_and_its_tiles_keep_their_keys() {
    for side in [16, 32] {
        let shell = Shell::new();
        let world = own_art(&shell, side, TOWN);
        let map = exported(&shell, &world);
        for (frame, clock) in [0.05, 0.15].into_iter().enumerate() {
            let [theirs, ours] = [drawn(&shell, &map, frame), still(&world, rect(0, 0, 32, 32), clock)];
            let worst = theirs.iter().zip(ours.iter()).map(|(a, b)| a.abs_diff(*b)).max();
            assert!(worst <= Some(3), "a channel differs by {worst:?} in frame {frame} of art of {side} pixels");
        }
        for name in ["ground", "marking", "wall"] {
            let layers = map["layers"].as_array().unwrap();
            let layer = layers.iter().find(|layer| layer["name"] == format!("0 {name}")).unwrap();
            let mut keys = vec![""; 32 * 32];
            for (cell, gid) in cells(layer) {
                keys[cell as usize] = look_up(&map, gid).2.unwrap()["properties"][0]["value"].as_str().unwrap();
            }
            let chunk = world.chunk(ChunkPos::new(0, 0)).unwrap();
            let key_at = |local| chunk.tile(Floor::STREET, name, local).map_or("", |tile| tile.key.as_str());
            assert_eq!(keys, Vec::from_iter(rect(0, 0, 32, 32).tiles().map(key_at)), "on the layer {name}");
        }
    }
}

#[test]
fn a_straight_road_repeats_a_few_tiles_and_the_others_keep_their_numbers() {
    let gids = |world: &World| {
        let map = exported(&Shell::new(), world);
        let layers = map["layers"].as_array().unwrap().iter();
        // The top bits turn a tile.
        BTreeSet::from_iter(layers.flat_map(cells).map(|(_, gid)| gid & 0x0fff_ffff))
    };
    let road = scripted(&paved(), r#"RoadPath(points: [(-40, 16), (80, 16)])"#);
    assert_eq!(tile(&road, 0, "ground", (9, 16)), "asphalt");
    let [without, with] = [paved(), road].map(|world| gids(&world));
    assert!(with.is_superset(&without) && with.len() < without.len() + 40, "{} against {}", with.len(), without.len());
}

#[test]
fn godot_gets_the_same_tiles_and_an_export_can_be_repeated_to_the_byte() {
    let shell = Shell::new();
    exported(&shell, &own_art(&shell, 16, TOWN));
    let [first, second] = ["a", "b"].map(|out| {
        shell.run(&format!("export p --out {out} --format godot --region 0,0,32,32"));
        files(&shell.path(out))
    });
    assert!(first == second && shell.picture("a/tiles_curves.0.png") == shell.picture("out/tiles_curves.0.png"));
    let tile_set = std::fs::read_to_string(shell.path("a/tileset.tres")).unwrap();
    assert!(tile_set.matches("custom_data_0 = \"own_2\"").count() > 20, "the kerb's tiles have the surface's key");
}
