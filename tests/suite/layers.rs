//! Tiles on any layer, and the list of layers.

use crate::edit::history::transcript::Syntax;
use crate::suite::support::{paved, run_script, scripted, tile};
use crate::world::World;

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
