//! Auto-tiles under the commands that change definitions.

use super::{GRASS, SAND, Sheet, WATER, picture};
use crate::edit::history::transcript::Syntax;
use crate::edit::primitives::templates::Template;
use crate::suite::support::{Shell, key, rect, run_script, scripted};
use crate::world::{AutoTile, World};

fn with_two_shores() -> World {
    let sheet = Sheet::new().with(Template::Block, (0, 1), [WATER, GRASS]).with(Template::Block, (3, 1), [WATER, SAND]);
    let edits = r#"DropTemplate(tile: "water_", template: Block, at: (0, 16), meets: "grass_"),
        DropTemplate(tile: "water_", template: Block, at: (48, 16), meets: "sand_"),
        Paint(tile: "sand_", shape: Rect(0, 0, 5, 5)), Paint(tile: "water_", shape: Rect(1, 1, 3, 3))"#;
    sheet.world(&Shell::new(), edits)
}

fn water(world: &World) -> &AutoTile {
    world.catalog().tile_by_key("water_").unwrap().auto_tile.as_ref().unwrap()
}

#[test]
fn a_border_follows_the_terrain_that_it_meets() {
    let world = with_two_shores();
    let renamed = scripted(&world, r#"RenameDefinition(what: Tile("sand_"), to: "beach")"#);
    assert_eq!(water(&renamed).meets, [key("grass_"), key("beach")]);
    let deleted = scripted(&world, r#"DeleteDefinition(what: Tile("grass_"))"#);
    assert_eq!((&water(&deleted).meets[..], water(&deleted).pieces.len()), (&[key("sand_")][..], 8));
    for changed in [renamed, deleted] {
        assert!(picture(&changed, rect(0, 0, 5, 5)) == picture(&world, rect(0, 0, 5, 5)));
    }
    let cut = scripted(&world, r#"CutTileset(tileset: "own", tile_size: 8)"#);
    assert_eq!([&world, &cut].map(|world| water(world).pieces[9].at), [(64, 16), (32, 8)]);
    let unpainted = scripted(&world, r#"Erase(shape: Rect(-16, -16, 64, 32)), DeleteTileset("own")"#);
    assert!(unpainted.catalog().tile_by_key("water_").is_none());
}

#[test]
fn what_cannot_work_is_refused_with_the_reason() {
    let world = with_two_shores();
    let mark = |terrains: &str, piece: &str| {
        format!(r#"MarkTerrain(tileset: "own", terrains: [{terrains}], matches: Sides, pieces: [({piece})])"#)
    };
    let edge = "marks: (1, 0, 0, 0, 0, 0, 0, 0)";
    let refused = [
        (r#"DropTemplate(tile: "water_", template: Blob, at: (16, 16))"#.into(), "reaches beyond the sheet"),
        (r#"DropTemplate(tile: "water_", template: Block, at: (96, 96))"#.into(), "blank under the template"),
        (r#"DropTemplate(tile: "water_", template: Block, at: (0, 16), meets: "water_")"#.into(), "cannot meet itself"),
        (mark("", &format!("at: (0, 0), {edge}")), "stands for no terrain"),
        (mark(r#""grass""#, &format!("at: (0, 0), {edge}")), "another sheet"),
        (mark(r#""sand_", "sand_""#, &format!("at: (0, 0), {edge}")), "listed twice"),
        (mark(r#""sand_""#, &format!("at: (900, 0), {edge}")), "outside own.png"),
        (mark(r#""sand_""#, &format!("at: (0, 0), {edge}, weight: -1.0")), "a weight is -1"),
        (r#"EditTile(tile: "sand_", weights: [-2.0])"#.into(), "a weight is -2"),
        (r#"EditTile(tile: "sand_", auto_tile: (matches: Mixed, pieces: [(at: (0, 0), marks: (2, 0, 0, 0, 0, 0, 0, 0))]))"#.into(), "a mark is 2"),
    ];
    for (script, words) in refused {
        let error = run_script(&world, &format!("[{script}]"), Syntax::Ron).err().expect(words).to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_wang_set_gives_each_piece_to_its_highest_terrain_and_plain_cells_become_variants() {
    let edits = r#"MarkTerrain(tileset: "own", terrains: ["grass_", "sand_", "water_"], matches: Corners, pieces: [
        (at: (0, 16), marks: (0, 1, 0, 2, 0, 2, 0, 1)), (at: (16, 16), marks: (0, 2, 0, 3, 0, 1, 0, 0), weight: 0.5),
        (at: (32, 16), marks: (0, 1, 0, 1, 0, 1, 0, 1), weight: 0.1)])"#;
    let world = Sheet::new().with(Template::Block, (0, 1), [WATER, GRASS]).world(&Shell::new(), edits);
    let tile = |key| world.catalog().tile_by_key(key).unwrap();
    assert_eq!((&tile("grass_").art[..], &tile("grass_").weights[..]), (&[(0, 0), (32, 16)][..], &[1.0, 0.1][..]));
    assert_eq!(tile("sand_").auto_tile.as_ref().unwrap().meets, [key("grass_")]);
    let piece = water(&world).pieces[0];
    assert_eq!(water(&world).meets, [key("grass_"), key("sand_")]);
    assert_eq!(([1, 3, 5, 7].map(|index| piece.marks[index].0), piece.weight), ([3, 1, 2, 0], 0.5));
}
