//! What auto-tiles look like, pixel by pixel, in pictures and in exports.

use std::collections::BTreeSet;

use image::{RgbaImage, imageops};
use serde_json::Value as Json;

use super::{CLEAR, GRASS, SAND, SIDE, Sheet, WATER, assert_shows, is_inside, paint, picture, pure, scattered};
use crate::edit::primitives::templates::Template;
use crate::project::Project;
use crate::scene::{AROUND, Piece, pieces};
use crate::suite::support::{Shell, bundled, floor, rect, scripted};
use crate::world::{Matches, TilePos, TileRect, World, hash};

const COMPLETE: [Template; 7] = [
    Template::BlockWithCorners,
    Template::Sides,
    Template::NumberedSides,
    Template::Corners,
    Template::Blob,
    Template::SquareBlob,
    Template::RpgMaker,
];

fn dropped(tile: &str, template: Template, (column, row): (u32, u32), meets: &str) -> String {
    let meets = if meets.is_empty() { "None".into() } else { format!("{meets:?}") };
    format!(
        "DropTemplate(tile: {tile:?}, template: {template:?}, at: ({}, {}), meets: {meets}),",
        column * 16,
        row * 16
    )
}

fn cell_of((x, y): (i32, i32)) -> TilePos {
    TilePos::new(x.div_euclid(SIDE), y.div_euclid(SIDE))
}

#[test]
fn the_layouts_are_whole_and_their_neighbouring_pieces_fit() {
    for (template, count) in
        [(Template::Blob, 47), (Template::SquareBlob, 47), (Template::Sides, 16), (Template::Corners, 15)]
    {
        assert_eq!(BTreeSet::from_iter(template.cells().map(|(_, bits)| bits)).len(), count, "{template:?}");
        if template == Template::Blob {
            // Godot's layout is not one picture.
            continue;
        }
        let bits_at = |place| template.cells().find(|&(held, _)| held == place).map(|(_, bits)| bits);
        let edge =
            |bits: u8, indices: [usize; 3]| indices.map(|at| template.matches().reads(at) && bits >> at & 1 == 1);
        for ((x, y), bits) in template.cells() {
            for (next, ours, theirs) in [((x + 1, y), [1, 2, 3], [7, 6, 5]), ((x, y + 1), [3, 4, 5], [1, 0, 7])] {
                let fits = bits_at(next).is_none_or(|other| edge(bits, ours) == edge(other, theirs));
                assert!(fits, "{template:?}: {x}, {y} and {next:?}");
            }
        }
    }
}

#[test]
fn every_template_draws_any_shape_in_any_order_across_chunks_and_the_seam() {
    let shell = Shell::new();
    for (template, seed) in COMPLETE.into_iter().zip(1..) {
        for (outside, meets) in [(GRASS, ""), (GRASS, "grass_"), (CLEAR, "")] {
            let sheet = Sheet::new().with(template, (0, 1), [WATER, outside]);
            let start = sheet.world(&shell, &dropped("water_", template, (0, 1), meets));
            // The corner of the world is at 0, 0, and a chunk ends at 32.
            let area = rect(-5, -4, 42, 8);
            let cells = scattered(seed, area);
            let at_once = scripted(&start, &paint("water_", &cells));
            let wanted =
                |at| if is_inside(template.matches(), at, |cell| cells.contains(&cell)) { WATER } else { GRASS };
            assert_shows(&at_once, area.grown(1), &format!("{template:?} in {outside:?}"), wanted);

            let mut rest: Vec<_> = area.tiles().filter(|cell| !cells.contains(cell)).collect();
            fastrand::Rng::with_seed(seed).shuffle(&mut rest);
            let strokes: String = rest.chunks(40).map(|stroke| paint("grass_", stroke) + ",").collect();
            let carved = scripted(&start, &format!(r#"Paint(tile: "water_", shape: Rect(-5, -4, 42, 8)), {strokes}"#));
            assert!(picture(&carved, area) == picture(&at_once, area), "{template:?} depends on the order");
        }
    }
}

#[test]
fn a_set_without_inner_corners_does_without_them_until_they_are_added() {
    let sheet =
        Sheet::new().with(Template::Block, (0, 1), [WATER, GRASS]).with(Template::InnerCorners, (5, 6), [WATER, GRASS]);
    let cells = scattered(9, rect(0, 0, 12, 8));
    let world =
        sheet.world(&Shell::new(), &(dropped("water_", Template::Block, (0, 1), "") + &paint("water_", &cells)));
    let cells = &cells;
    let wanted = |matches| move |at| if is_inside(matches, at, |cell| cells.contains(&cell)) { WATER } else { GRASS };
    assert_shows(&world, rect(0, 0, 12, 8), "without", wanted(Matches::Sides));
    let world = scripted(&world, &dropped("water_", Template::InnerCorners, (5, 6), ""));
    assert_shows(&world, rect(0, 0, 12, 8), "with", wanted(Matches::Mixed));
}

#[test]
fn a_shore_suits_each_neighbour() {
    let pond = r#"Paint(tile: "sand_", shape: Rect(4, -2, 8, 10)), Paint(tile: "water_", shape: Rect(1, 1, 6, 3))"#;
    let template = Template::BlockWithCorners;
    let opaque = Sheet::new().with(template, (0, 1), [WATER, GRASS]).with(template, (0, 4), [WATER, SAND]);
    let both = dropped("water_", template, (0, 1), "grass_") + &dropped("water_", template, (0, 4), "sand_");
    let see_through = Sheet::new().with(template, (0, 1), [WATER, CLEAR]);
    for (sheet, drops) in [(opaque, both), (see_through, dropped("water_", template, (0, 1), ""))] {
        assert_shows(&sheet.world(&Shell::new(), &(drops.clone() + pond)), rect(0, 0, 8, 5), &drops, |at| match at {
            _ if is_inside(Matches::Mixed, at, |cell| rect(1, 1, 6, 3).contains(cell)) => WATER,
            _ if cell_of(at).x >= 4 => SAND,
            _ => GRASS,
        });
    }
}

#[test]
fn of_two_see_through_grounds_the_higher_lies_on_the_lower() {
    let template = Template::RpgMaker;
    let sheet = Sheet::new().with(template, (0, 1), [WATER, CLEAR]).with(template, (2, 1), [SAND, CLEAR]);
    let drops = dropped("water_", template, (0, 1), "") + &dropped("sand_", template, (2, 1), "");
    let halves = r#"Paint(tile: "sand_", shape: Rect(-4, -4, 6, 9)), Paint(tile: "water_", shape: Rect(2, -4, 6, 9))"#;
    let world = sheet.world(&Shell::new(), &(drops + halves));
    assert_shows(&world, rect(0, 0, 4, 1), "water on top", |(x, _)| if x < 35 { SAND } else { WATER });
    let mut sand = world.catalog().tile_by_key("sand_").unwrap().auto_tile.clone().unwrap();
    sand.rank = 1;
    let world = scripted(&world, &format!(r#"EditTile(tile: "sand_", auto_tile: {})"#, ron::to_string(&sand).unwrap()));
    assert_shows(&world, rect(0, 0, 4, 1), "sand on top", |(x, _)| if x < 29 { SAND } else { WATER });
}

#[test]
fn the_four_cells_round_a_corner_pick_the_same_piece() {
    let sheet =
        Sheet::new().with(Template::Corners, (0, 1), [WATER, GRASS]).with(Template::Corners, (4, 1), [WATER, SAND]);
    let piece = |((column, row), bits): ((u32, u32), u8)| {
        let [ne, se, sw, nw] = [1, 3, 5, 7].map(|index| bits >> index & 1);
        format!(
            "(at: ({}, {}), marks: (0, {ne}, 0, {se}, 0, {sw}, 0, {nw}), weight: 0.5),",
            column * 16 + 64,
            row * 16 + 16
        )
    };
    let edits = format!(
        r#"{} MarkTerrain(tileset: "own", terrains: ["water_"], matches: Corners, pieces: [{}]), {}"#,
        dropped("water_", Template::Corners, (0, 1), ""),
        String::from_iter(Template::Corners.cells().map(piece)),
        paint("water_", &scattered(3, rect(-8, -8, 16, 16)))
    );
    let picture = picture(&sheet.world(&Shell::new(), &edits), rect(-8, -8, 16, 16));
    let mut rarer = 0;
    for corner in rect(1, 1, 15, 15).tiles() {
        let pixel = |(x, y)| pure(picture[(corner.x as u32 * 16 - x, corner.y as u32 * 16 - y)]);
        let round = [(0, 0), (0, 1), (1, 0), (1, 1)].map(pixel);
        assert_eq!(round, [round[0]; 4], "{corner}");
        rarer += usize::from(round[0] == SAND);
    }
    assert!((40..90).contains(&rarer), "{rarer} of about 190 borders, for a third");
}

#[test]
fn another_set_neither_hides_an_opaque_shore_nor_shows_water_beyond_it() {
    let halves = r#"Paint(tile: "sand_", shape: Rect(-4, -4, 6, 9)), Paint(tile: "water_", shape: Rect(2, -4, 6, 9))"#;
    for (template, outside, sand_ends) in [(Template::Block, CLEAR, 32), (Template::Corners, GRASS, 29)] {
        let sheet = Sheet::new().with(Template::Block, (0, 1), [WATER, GRASS]).with(template, (4, 1), [SAND, outside]);
        let drops = dropped("water_", Template::Block, (0, 1), "") + &dropped("sand_", template, (4, 1), "");
        assert_shows(&sheet.world(&Shell::new(), &(drops + halves)), rect(0, 0, 4, 1), template.name(), |(x, _)| {
            [SAND, GRASS, WATER][usize::from(x >= sand_ends) + usize::from(x >= 35)]
        });
    }
}

#[test]
fn a_corner_set_reaches_into_the_empty_cells_of_its_layer() {
    // Red spreads three pixels beyond its cells, because the holes of this sheet are what shrinks.
    let mut sheet = Sheet::new().with(Template::Corners, (0, 1), [CLEAR, SAND]);
    imageops::replace(&mut sheet.0, &RgbaImage::from_pixel(16, 16, SAND), 0, 64);
    let piece = |((column, row), bits): ((u32, u32), u8)| {
        let [ne, se, sw, nw] = [1, 3, 5, 7].map(|index| 1 - (bits >> index & 1));
        format!("(at: ({}, {}), marks: (0, {ne}, 0, {se}, 0, {sw}, 0, {nw})),", column * 16, row * 16 + 16)
    };
    let pieces: String = Template::Corners.cells().map(piece).collect();
    let cells = scattered(4, rect(-3, -3, 8, 6));
    let edits = format!(
        r#"EditTile(tile: "sand_", layer: "marking"), {},
        MarkTerrain(tileset: "own", terrains: ["sand_"], matches: Corners, pieces: [{pieces}])"#,
        paint("sand_", &cells)
    );
    let wanted = |at| if is_inside(Matches::Corners, at, |cell| !cells.contains(&cell)) { GRASS } else { SAND };
    assert_shows(&sheet.world(&Shell::new(), &edits), rect(-4, -4, 10, 8), "spreading", wanted);
}

/// The pieces that a game gets for a cell of the street.
fn pieces_at(world: &World, layer: &str, pos: TilePos) -> Vec<Piece> {
    let chunk = world.chunk(pos.chunk()).unwrap();
    let layer = world.catalog().layer_index(layer).unwrap();
    let mut found = Vec::new();
    pieces(&chunk, chunk.floor(floor(0)).unwrap(), layer, pos.local(), |piece| found.push(piece));
    found
}

#[test]
fn a_wall_joins_its_doors_and_a_roof_gets_its_rim() {
    let sheet = Sheet::new().with(Template::Sides, (0, 1), [SAND, CLEAR]).with(Template::Block, (4, 1), [WATER, SAND]);
    let edits = dropped("sand_", Template::Sides, (0, 1), "")
        + &dropped("water_", Template::Block, (4, 1), "")
        + r#"EditTile(tile: "sand_", layer: "wall"), EditTile(tile: "water_", layer: "roof"),
        EditTile(tile: "grass_", feature: Door),
        Prefab(name: "Hut", size: (6, 5)), Room(area: (0, 0, 6, 5), wall: "sand_"), Door((2, 4)), Close,
        EditPrefab(prefab: "Hut", roof: "water_"), Place(prefab: "Hut", at: (0, 0))"#;
    let world = sheet.world(&Shell::new(), &edits);
    let origins = [(1, 4), (0, 0), (0, 2)].map(|at| pieces_at(&world, "wall", at.into())[0].origin);
    assert_eq!(origins, [(32, 64), (16, 16), (0, 32)], "beside the door, the corner, and the west wall");
    let hut = rect(0, 0, 6, 5);
    assert_shows(&world, hut, "roof", |at| {
        if is_inside(Matches::Mixed, at, |cell| hut.contains(cell)) { WATER } else { SAND }
    });
}

#[test]
fn a_template_with_a_blank_middle_is_a_rim_over_the_tile() {
    let sheet = Sheet::new().with(Template::Block, (0, 1), [CLEAR, SAND]);
    let edits = dropped("water_", Template::Block, (0, 1), "") + r#"Paint(tile: "water_", shape: Rect(0, 0, 4, 3))"#;
    let pool = rect(0, 0, 4, 3);
    let wanted = |at| if is_inside(Matches::Mixed, at, |cell| pool.contains(cell)) { WATER } else { SAND };
    assert_shows(&sheet.world(&Shell::new(), &edits), pool, "rim", wanted);
}

#[test]
fn variants_follow_their_weights_and_equal_weights_change_nothing() {
    let start = Sheet::new().world(&Shell::new(), r#"EditTile(tile: "grass_", art: [(0, 0), (16, 0), (32, 0)])"#);
    let area = rect(0, 0, 32, 16);
    let picked = |weights: &str| {
        let world = scripted(&start, &format!(r#"EditTile(tile: "grass_", weights: [{weights}])"#));
        let picture = picture(&world, area);
        let colour = |pos: TilePos| pure(picture[(pos.x as u32 * 16, pos.y as u32 * 16)]);
        Vec::from_iter(area.tiles().map(|pos| [GRASS, SAND, WATER].iter().position(|&own| own == colour(pos)).unwrap()))
    };
    assert_eq!(picked("2.5, 2.5, 2.5"), Vec::from_iter(area.tiles().map(|pos| (hash::at(0, pos) % 3) as usize)));
    let weighted = picked("7.0, 0.0");
    let [_, never, seldom] = [0, 1, 2].map(|variant| weighted.iter().filter(|&&picked| picked == variant).count());
    assert!(never == 0 && (40..90).contains(&seldom), "{never} and {seldom} of 512, for an eighth");
}

#[test]
fn a_game_gets_the_same_pieces_from_a_bundle() {
    let sheet = Sheet::new().with(Template::RpgMaker, (0, 1), [WATER, GRASS]);
    let edits = dropped("water_", Template::RpgMaker, (0, 1), "") + r#"Paint(tile: "water_", shape: Rect(0, 0, 3, 3))"#;
    let bundle = bundled(&sheet.world(&Shell::new(), &edits));
    let quarters = |step: (i32, i32)| {
        let piece = pieces_at(bundle.world(), "ground", TilePos::new(1 + step.0, 1 + step.1))[0];
        Vec::from_iter(piece.quarters(16).unwrap().map(|quarter| (quarter.origin.0 / 8, quarter.origin.1 / 8 - 2)))
    };
    // As RPG Maker counts the quarters of a block, here clockwise from north-east.
    assert_eq!(quarters((0, 0)), [(1, 4), (1, 3), (2, 3), (2, 4)]);
    assert_eq!(quarters(AROUND[0]), [(1, 2), (1, 3), (2, 3), (2, 2)]);
}

/// Draws the layers of an exported Tiled map, and lists the key of each cell's own ground tile.
fn exported(shell: &Shell, area: TileRect) -> (RgbaImage, Vec<String>) {
    let map: Json = serde_json::from_slice(&std::fs::read(shell.path("out/chunks/0_0.tmj")).unwrap()).unwrap();
    let width = area.size().width as u32;
    let mut picture = RgbaImage::new(width * 16, area.size().height as u32 * 16);
    let mut keys = Vec::new();
    let mut pages = std::collections::HashMap::new();
    let layers = map["layers"].as_array().unwrap().iter();
    for layer in layers.filter(|layer| layer["name"].as_str().unwrap().starts_with("0 ground")) {
        let cells = layer["data"].as_array().unwrap().iter().map(|gid| gid.as_u64().unwrap() as u32).zip(0..);
        for (gid, at) in cells.filter(|&(gid, _)| gid != 0) {
            let (tileset, id) = crate::suite::support::tileset_of(&map, gid.into());
            let [id, columns] = [id, tileset["columns"].as_u64().unwrap()].map(|number| number as u32);
            let page = pages.entry(tileset["image"].as_str().unwrap());
            let page = page.or_insert_with_key(|image| shell.picture(&format!("out/chunks/{image}")));
            let cell = imageops::crop_imm(&*page, id % columns * 18 + 1, id / columns * 18 + 1, 16, 16).to_image();
            imageops::overlay(&mut picture, &cell, (at % width * 16).into(), (at / width * 16).into());
            let tiles = tileset["tiles"].as_array().unwrap().iter().filter(|tile| tile["id"] == id);
            let properties = tiles.filter_map(|tile| tile["properties"].as_array()).flatten();
            let key = properties.filter(|property| property["name"] == "key").map(|key| key["value"].as_str().unwrap());
            keys.extend(key.map(str::to_owned));
        }
    }
    (picture, keys)
}

#[test]
fn an_export_shows_what_the_editor_shows_and_each_cell_means_its_own_tile() {
    let area = rect(0, 0, 12, 8);
    let sets: [(Template, &[_]); 4] = [
        (Template::RpgMaker, &[(GRASS, "grass_"), (SAND, "sand_")]),
        (Template::BlockWithCorners, &[(CLEAR, "")]),
        (Template::Corners, &[(GRASS, "grass_"), (SAND, "sand_")]),
        (Template::Corners, &[(CLEAR, "")]),
    ];
    for (template, borders) in sets {
        let shell = Shell::new();
        let mut sheet = Sheet::new();
        let mut edits = paint("sand_", &scattered(1, area)) + "," + &paint("water_", &scattered(2, area)) + ",";
        for (&(outside, meets), row) in borders.iter().zip([1, 6]) {
            sheet = sheet.with(template, (0, row), [WATER, outside]);
            edits += &dropped("water_", template, (0, row), meets);
        }
        let world = sheet.world(&shell, &edits);
        Project::create(&shell.path("p"), &world).unwrap();
        shell.run("export p --out out --format tiled --region 0,0,12,8");
        let (picture, keys) = exported(&shell, area);
        assert_shows(&world, area, &format!("{template:?}"), |(x, y)| picture[(x as u32, y as u32)]);
        let painted = area.tiles().map(|pos| crate::suite::support::tile(&world, 0, "ground", pos.into()));
        assert_eq!(keys, Vec::from_iter(painted), "{template:?}");
    }
}
