//! A team's own tiles work after the one obvious setting.

use egui::Key;

use crate::suite::brushes::{cell, letters, with_own_sheet};
use crate::suite::support::{floor, tile};
use crate::world::TilePos;

#[test]
fn a_door_needs_only_its_feature() {
    let frames = ["(0, 0)"; 16].join(", ");
    let (_shell, window) = &mut with_own_sheet(&format!(
        r#"EditTile(tile: "own_1", layer: "wall", solid: true, joins: (group: "mine", frames: [{frames}])),
           EditTile(tile: "own_2", feature: Door), EditTile(tile: "own_3", indoor: true),
           Paint(tile: "own_1", shape: Rect(0, 0, 7, 1))"#
    ));
    window.press(Key::D);
    window.click_tile((3, 0));
    assert_eq!(["ground", "wall"].map(|layer| tile(window.world(), 0, layer, (3, 0))), ["pavement", "own_2"]);
    window.click_tile((3, 0));
    assert_eq!(tile(window.world(), 0, "wall", (3, 0)), "own_1");
    window.press_with(egui::Modifiers::SHIFT, Key::D);
    window.click_tile((3, 0));
    assert!(window.shows("give a tile the feature Window"));

    let hut = r#"EditTile(tile: "own_4", feature: Window), Room(area: (20, 20, 7, 5), wall: "own_1", flooring: "own_3"),
        Windows((21, 20), (25, 20))"#;
    assert_eq!(letters(&scripted(window.world(), hut), "wall", rect(20, 20, 7, 1)), ["1414141"]);
}

#[test]
fn the_stairs_tool_places_the_chosen_stairs() {
    let (_shell, window) = &mut with_own_sheet(
        r#"EditTile(tile: "own_4", feature: Stairs), Floor(1), Paint(tile: "deck", shape: Rect(0, 0, 8, 8))"#,
    );
    window.click_at(cell(window, (0, 1)));
    window.press(Key::J);
    window.click_tile((2, 2));
    window.choose("Tile to place", "Stairs");
    window.click_tile((4, 4));
    assert_eq!([(2, 2), (4, 4)].map(|at| tile(window.world(), 1, "object", at)), ["own_4", "stairs"]);
    assert!(window.world().chunk(TilePos::ZERO.chunk()).unwrap().can_climb(floor(0), (2, 2).into(), floor(1)));
}

#[test]
fn a_roof_needs_no_rim() {
    let (_shell, window) = &mut with_own_sheet(
        r#"EditTile(tile: "own_1", layer: "roof"), Prefab(name: "Hut", size: (6, 5)), Room(area: (0, 0, 6, 5)), Close,
           Place(prefab: "Hut", at: (2, 2))"#,
    );
    window.click_tile((4, 4));
    window.choose("Roof", "own 1");
    assert_eq!(tile(window.world(), 1, "roof", (4, 4)), "own_1");
}
