//! Tiles on any layer, and the list of layers.

use crate::edit::history::transcript::Syntax;
use crate::suite::support::{bundled, floor, paved, run_script, scripted, tile};
use crate::world::{TilePos, World};

fn on_layers<const N: usize>(world: &World, layers: [&str; N], at: (i32, i32)) -> [String; N] {
    layers.map(|layer| tile(world, 0, layer, at))
}

#[test]
fn a_script_paints_any_tile_on_any_layer() {
    let world = scripted(
        &paved(),
        r#"Paint(tile: "bench", shape: Rect(1, 1, 2, 1), layer: "overhead"),
           Paint(tile: "grass", shape: Rect(1, 1, 1, 1), layer: "marking", variant: 1),
           Scatter(tiles: [("sand", 1)], shape: Rect(2, 1, 1, 1), layer: "object"),
           Paint(tile: "gravel", shape: Fill((1, 1)), layer: "overhead")"#,
    );
    let layers = ["ground", "marking", "object", "overhead"];
    assert_eq!(on_layers(&world, layers, (1, 1)), ["pavement", "grass", "", "gravel"]);
    assert_eq!(on_layers(&world, layers, (2, 1)), ["pavement", "", "sand", "gravel"]);
    assert_eq!(on_layers(&world, layers, (3, 1)), ["pavement", "", "", ""], "a fill compares the chosen layer");

    let script = r#"[Paint(tile: "sand", shape: Rect(0, 0, 1, 1), layer: "attic")]"#;
    let error = run_script(&world, script, Syntax::Ron).err().unwrap();
    assert!(error.to_string().contains("no layer attic"), "{error}");
}

#[test]
fn tiles_on_a_chosen_layer_stay_there_when_their_definition_changes() {
    let world = scripted(
        &paved(),
        r#"Paint(tile: "bench", shape: Rect(1, 1, 2, 1)), Paint(tile: "sand", shape: Rect(2, 1, 1, 1), layer: "marking"),
           Paint(tile: "bench", shape: Rect(3, 1, 1, 1), layer: "overhead")"#,
    );
    let row = |edit: &str| {
        let world = scripted(&world, edit);
        [1, 2, 3].map(|x| on_layers(&world, ["marking", "object", "overhead"], (x, 1)).join("/"))
    };
    assert_eq!(row(r#"RenameDefinition(what: Tile("bench"), to: "pew")"#), ["/pew/", "sand/pew/", "//pew"]);
    assert_eq!(row(r#"EditTile(tile: "bench", layer: "marking")"#), ["bench//", "sand/bench/", "//bench"]);
    assert_eq!(
        row(r#"DeleteDefinition(what: Tile("bench"), replace_with: "road_line")"#),
        ["road_line//", "sand/road_line/", "//road_line"]
    );
}

#[test]
fn the_layer_that_a_tile_lies_on_decides_what_it_does() {
    let world = scripted(
        &paved(),
        r#"AddLayer(name: "Inner", role: Wall), AddLayer(name: "Clutter"),
           Paint(tile: "wall_brick", shape: Rect(1, 1, 5, 1), layer: "overhead"),
           Paint(tile: "wall_brick", shape: Rect(1, 3, 5, 1), layer: "inner"), Door((3, 3)),
           Paint(tile: "stairs", shape: Rect(9, 9, 1, 1)), Paint(tile: "sand", shape: Rect(9, 9, 1, 1), layer: "clutter"),
           Floor(1), Paint(tile: "deck", shape: Rect(9, 9, 2, 2)), Paint(tile: "stairs", shape: Rect(9, 9, 1, 1))"#,
    );
    assert_eq!(on_layers(&world, ["wall", "inner"], (3, 3)), ["", "door_brick"]);
    for world in [&world, bundled(&world).world()] {
        let chunk = world.chunk(TilePos::ZERO.chunk()).unwrap();
        assert_eq!([(2, 1), (2, 3), (3, 3)].map(|at| chunk.is_walkable(floor(0), at.into())), [true, false, true]);
        assert!(chunk.can_climb(floor(0), (9, 9).into(), floor(1)), "stairs work under another object");
    }
}
