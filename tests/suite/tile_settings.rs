//! A team's own tiles work after the one obvious setting.

use egui::Key;
use egui_kittest::kittest::Queryable;

use crate::suite::brushes::{cell, letters, with_own_sheet};
use crate::suite::support::{Shell, floor, rect, scripted, tile};
use crate::suite::window::Window;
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
    window.click_at(window.harness.get_by_role_and_label(egui::Role::ComboBox, "Roof").rect().center());
    window.type_into(egui::Role::TextInput, "Search this list", "own");
    window.click("own 1");
    assert_eq!(tile(window.world(), 1, "roof", (4, 4)), "own_1");
}

/// Clicks a cell of the project's own sheet in the Tilesets panel.
fn click_sheet(window: &mut Window, column: u8, row: u8) {
    let sheet = window.rect("Sheet");
    window.click_at(sheet.min + egui::vec2(f32::from(column) + 0.5, f32::from(row) + 0.5) * sheet.width() / 3.0);
}

fn in_tilesets(edits: &str) -> (Shell, Window) {
    let (shell, mut window) = with_own_sheet(edits);
    window.go_to("Tilesets");
    window.choose("Tileset", "own");
    (shell, window)
}

#[test]
fn a_feature_brings_its_settings_and_history_names_each_change() {
    let (_shell, window) = &mut in_tilesets(
        r#"Paint(tile: "own_1", shape: Rect(1, 1, 1, 1)), EditTile(tile: "own_2", feature: Water), Paint(tile: "own_2", shape: Rect(2, 1, 1, 1))"#,
    );
    click_sheet(window, 0, 0);
    window.enter_text("Tile name", "Pond");
    window.choose("Feature", "Water");
    window.click("Upright");
    let chunk = window.world().chunk(TilePos::ZERO.chunk()).unwrap();
    assert_eq!(
        [1, 2].map(|x| chunk.is_walkable(floor(0), (x, 1).into())),
        [false, true],
        "stored water stays as it was"
    );
    click_sheet(window, 1, 0);
    assert!(window.shows("People can walk on this water"));
    window.choose("Feature", "Door");
    assert_eq!(window.world().catalog().tile_by_key("own_2").unwrap().layer.as_str(), "wall");

    window.go_to("History");
    for step in
        ["Rename own 1 to Pond", "Give Pond the feature Water", "Make Pond upright", "Give own 2 the feature Door"]
    {
        assert!(window.shows(step), "{step}");
    }
}

#[test]
fn filling_a_slot_keeps_a_tile_that_was_named() {
    let (_shell, window) = &mut in_tilesets(r#"EditTile(tile: "own_2", name: "Moss")"#);
    click_sheet(window, 0, 0);
    for (slot, column) in [("Variant 2", 1), ("Variant 3", 2)] {
        window.click(slot);
        click_sheet(window, column, 0);
    }
    let catalog = window.world().catalog();
    assert_eq!(catalog.tile_by_key("own_1").unwrap().art, [(0, 0), (16, 0), (32, 0)]);
    assert_eq!(["own_2", "own_3"].map(|key| catalog.tile_by_key(key).is_some()), [true, false]);
    assert!(window.shows("Moss has the same art"));
}

#[test]
fn a_sheet_is_cut_again_and_keeps_the_tiles_that_matter() {
    let (_shell, window) =
        &mut in_tilesets(r#"EditTile(tile: "own_2", name: "Moss"), Paint(tile: "own_6", shape: Rect(1, 1, 1, 1))"#);
    let cut_at = |window: &mut Window, pixels| {
        window.type_into(egui::Role::SpinButton, "Tile size", pixels);
        window.press(Key::Tab);
        window.click("Cut");
    };
    window.click("Cut the sheet again");
    cut_at(window, "24");
    assert!(window.shows("The tile own 6 would lie outside the picture"));
    cut_at(window, "8");
    let catalog = window.world().catalog();
    let art = |key| catalog.tile_by_key(key).map(|tile| (tile.name.as_str(), tile.art[0]));
    assert_eq!([art("own_2"), art("own_6")], [Some(("Moss", (8, 0))), Some(("own 6", (16, 8)))]);
    assert_eq!(catalog.tilesets().last().unwrap().tiles.len(), 32, "one for each cell that is not blank");
    assert_eq!(tile(window.world(), 0, "ground", (1, 1)), "own_6");
}
