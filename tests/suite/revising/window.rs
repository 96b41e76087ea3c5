//! Selecting several things, and finding and replacing, with the pointer and the keys.

use egui::{Key, Modifiers};

use super::{corners, entity, footprint, position, prefab_of, street, window_on};
use crate::edit::command::things::Name;
use crate::edit::primitives::{entities, library};
use crate::suite::support::{rect, scripted, tile};
use crate::suite::window::Window;
use crate::world::Value;

fn click_with(window: &mut Window, modifiers: Modifiers, tile: (i32, i32)) {
    window.harness.run_steps(20);
    window.drag_tiles_with(modifiers, tile, tile);
}

fn counts(window: &Window) -> (usize, usize) {
    (library::all_instances(window.world()).unwrap().len(), entities::all(window.world()).unwrap().len())
}

#[test]
fn shift_gathers_buildings_and_entities_which_then_move_turn_copy_and_go_as_one_step() {
    let start = street();
    let (_shell, window) = &mut window_on(&start);
    window.click_tile((-18, -1));
    [(14, 3), (-4, 10), (-8, -5)].into_iter().for_each(|tile| click_with(window, Modifiers::SHIFT, tile));
    assert!(window.shows("3 buildings and 1 entity"));
    click_with(window, Modifiers::COMMAND, (-8, -5));
    assert!(window.shows("2 buildings and 1 entity"));

    window.drag_tiles((14, 3), (15, 23));
    assert_eq!(
        (corners(window.world()), position(window.world(), "Ada")),
        ([(-19, 17), (-11, -8), (13, 21)], (-2.5, 30.5))
    );
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(corners(window.world()), corners(&start));
    window.press(Key::Z);
    assert_eq!(footprint(window.world(), "West"), rect(1, -15, 5, 6));
    window.press_with(Modifiers::COMMAND, Key::Z);

    window.press_with(Modifiers::COMMAND, Key::D);
    assert_eq!(counts(window), (5, 3));
    window.press(Key::Delete);
    assert_eq!((counts(window), corners(window.world())), ((3, 2), corners(&start)), "the copies were selected");
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(counts(window), (5, 3));
}

#[test]
fn a_box_selects_things_and_the_inspector_arranges_them_and_edits_what_they_share() {
    let (_shell, window) = &mut window_on(&street());
    window.resize(1600.0, 2000.0);
    window.press(Key::V);
    window.drag_tiles((-25, -12), (13, 14));
    assert!(window.shows("3 buildings and 2 entities") && window.shows("Name ≠"));
    window.drag_tiles_with(Modifiers::COMMAND, (-8, 8), (8, 15));
    assert!(window.shows("3 buildings") && !window.shows("2 entities"));
    window.click("Align bottom edges");
    window.click("Space out horizontally");
    assert_eq!(corners(window.world()), [(-20, 1), (-5, -1), (12, 1)]);
    window.enter_number("Exact gap", "3");
    window.click("Set horizontal gaps");
    assert_eq!(corners(window.world()), [(-20, 1), (-11, -1), (0, 1)]);

    assert!(window.shows("Prefab ≠") && window.shows("Rent ≠") && !window.shows("Thatched"));
    window.enter_number("Rent ≠", "9");
    let rent = |name: &str| Name(name.into()).instance(window.world()).unwrap().placement.properties["rent"].clone();
    assert!(["West", "Mid", "East"].map(rent).iter().all(|rent| *rent == Value::Int(9)));
    assert!(!window.shows("Rent ≠"));
    window.choose("Prefab ≠", "Hut");
    assert_eq!(
        (prefab_of(window.world(), "Mid"), footprint(window.world(), "Mid")),
        ("Hut".into(), rect(-10, 1, 6, 5))
    );

    window.click_tile((2, 3));
    assert!(window.shows("This instance"), "a plain click keeps only that one");
    window.press(Key::R);
    window.drag_tiles((-25, -12), (13, 14));
    window.click("Select the 3 buildings in it");
    assert!(window.shows("Exact gap"));
}

#[test]
fn the_uses_of_a_prefab_lead_to_their_places_and_are_replaced_in_the_selection_or_everywhere() {
    let (_shell, window) = &mut window_on(&scripted(&street(), r#"Place(prefab: "Hut", at: (200, 200), name: "Far")"#));
    let prefabs = |window: &Window| ["West", "East", "Far"].map(|name| prefab_of(window.world(), name));
    window.click_tile((14, 3));
    window.press_with(Modifiers::COMMAND, Key::F);
    assert!(window.shows("3 uses"));
    window.click("Far");
    assert!(window.is_centred_on((203, 202)));
    window.choose("Replace with", "Hall");
    window.click("Replace in the selection");
    assert_eq!(prefabs(window), ["Hut", "Hut", "Hall"]);
    assert!(window.shows("2 uses") && window.shows("Replaced 1 use with Hall"));
    window.click("Select them all");
    assert!(window.shows("2 buildings"));
    window.click("Replace everywhere");
    assert!(prefabs(window) == ["Hall"; 3] && window.shows("Nothing uses it"));
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(prefabs(window), ["Hut", "Hut", "Hall"]);
}

#[test]
fn a_tile_and_an_entity_type_are_found_and_replaced_in_the_panel() {
    let painted = r#"Paint(tile: "statue", shape: Cells([(40, 40), (41, 42), (140, 40)]))"#;
    let (_shell, window) = &mut window_on(&scripted(&street(), painted));
    window.click_tile((4, 12));
    window.press_with(Modifiers::COMMAND, Key::F);
    window.choose("Replace with", "Van");
    window.click("Replace in the selection");
    assert_eq!(["Ada", "Bo"].map(|name| entity(window.world(), name).entity.type_key.to_string()), ["person", "van"]);

    window.click("Tile");
    for (list, name) in [("Find", "Statue"), ("Replace with", "Bench")] {
        window.click(list);
        window.type_into(egui::Role::TextInput, "Search this list", name);
        window.click(name);
    }
    window.click("2 cells on object");
    assert!(window.is_centred_on((41, 41)));
    window.click("Replace in the selection");
    assert_eq!(
        [(40, 40), (41, 42), (140, 40)].map(|at| tile(window.world(), 0, "object", at)),
        ["bench", "bench", "statue"]
    );
}

#[test]
fn a_building_is_picked_and_moved_in_a_poi_that_stays_closed() {
    let yard = r#"Poi(name: "Yard", area: (0, 0, 32, 32)), Place(prefab: "Hut", at: (10, 20), name: "Inner"), Close"#;
    let (_shell, window) = &mut window_on(&scripted(&street(), yard));
    window.press(Key::V);
    window.drag_tiles((12, 22), (15, 22));
    assert_eq!(footprint(window.world(), "Inner"), rect(13, 20, 6, 5));
    click_with(window, Modifiers::SHIFT, (-18, -1));
    assert!(window.shows("2 buildings"), "a house outside the POI is still in reach");
}

#[test]
fn shift_gathers_pois_which_are_dragged_by_whole_chunks_and_deleted_together() {
    let yards = r#"Poi(name: "Farm", area: (-32, 0, 32, 32)), Close, Poi(name: "Mill", area: (0, 0, 32, 32)), Close"#;
    let (_shell, window) = &mut window_on(&scripted(&street(), yards));
    window.click_tile((-12, 20));
    click_with(window, Modifiers::SHIFT, (12, 20));
    assert!(window.shows("2 POIs"));
    window.drag_tiles((-12, 20), (12, 22));
    assert_eq!(["Farm", "Mill"].map(|name| footprint(window.world(), name).min), [(0, 0).into(), (32, 0).into()]);
    window.press(Key::Delete);
    assert_eq!(window.world().pois().count(), 0);
}
