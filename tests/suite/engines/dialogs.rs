//! Exporting and importing in the window.

use egui::{Key, Modifiers};

use super::{csv_layer, json, text, write_map};
use crate::suite::support::{documents, height, tile};
use crate::suite::window::Window;

#[test]
fn the_export_dialog_keeps_presets_and_type_paths_and_repeats_on_save() {
    let (shell, mut window) = Window::on_the_seam();
    window.press_with(Modifiers::COMMAND, Key::E);
    window.choose("Format", "BYOND");
    window.choose("Cover", "A region");
    window.click("Type paths");
    window.enter_text("Deep water", "/turf/ocean");
    window.click("Done");
    for (field, value) in
        [("Region", "0, 0, 40, 8"), ("Preset name", "Nightly"), ("Folder", shell.path("game").to_str().unwrap())]
    {
        window.type_into(egui::Role::TextInput, field, value);
    }
    window.click("Keep these choices as a preset");
    window.click("On save");
    window.click("Export");
    assert!(window.shows("4 files, 4 written"));
    assert_eq!(json(&shell, "game/type_paths.json")["tiles"]["deep_water"], "/turf/ocean");

    window.paint("Statue", (2, 2), (3, 2));
    window.press_with(Modifiers::COMMAND, Key::S);
    window.wait_for("4 files, 1 written");
    assert!(text(&shell, "game/chunks/0_0.dmm").contains("/obj/structure/statue"));
    assert_eq!(shell.world("p").presets().next().unwrap().1.out, "../game");
    assert!(shell.run("export p --preset Nightly").contains("4 files, 0 written"));
}

#[test]
fn a_region_is_dragged_out_on_the_canvas_and_changes_nothing_there() {
    let (shell, mut window) = Window::on_the_seam();
    window.paint("Statue", (2, 2), (2, 2));
    let before = documents(window.world());
    window.press_with(Modifiers::COMMAND, Key::E);
    window.choose("Format", "BYOND");
    window.choose("Cover", "A region");
    window.type_into(egui::Role::TextInput, "Folder", shell.path("game").to_str().unwrap());
    window.click("On the map");
    window.press(Key::Escape);
    window.click("On the map");
    assert!(window.shows("Drag out the region"));
    window.drag_tiles((6, 8), (-3, 5));
    window.click("Export");
    let chunks = json(&shell, "game/manifest.json")["chunks"].clone();
    let parts = [0, 1].map(|part| ["y", "width", "height"].map(|field| chunks[part][field].as_i64().unwrap()));
    assert_eq!(parts, [[5, 3, 4], [5, 7, 4]]);
    assert!(documents(window.world()) == before);
}

#[test]
fn an_import_is_one_step_and_says_first_what_it_leaves() {
    let (shell, mut window) = Window::on_the_seam();
    write_map(
        &shell,
        "m.tmx",
        &(csv_layer("Base", "1,1,1,1,1,1") + &csv_layer("Top", "2,0,0,0,0,0") + "<imagelayer name=\"Clouds\"/>"),
    );
    let before = documents(window.world());
    window.press_with(Modifiers::COMMAND, Key::I);
    window.enter_path("File", &shell.path("m.tmx"));
    window.choose("As", "Ground");
    window.enter_number("Top", "3");
    window.type_into(egui::Role::TextInput, "Corner", "10, 12");
    assert!(window.shows("nothing on them are left out: Clouds"));
    window.click("Import");
    assert_eq!(
        [tile(window.world(), 0, "ground", (12, 13)), tile(window.world(), 3, "ground", (10, 12))],
        ["dots_1", "dots_2"]
    );
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert!(documents(window.world()) == before);
}

#[test]
fn dropped_maps_and_pictures_are_imported() {
    let (shell, mut window) = Window::on_the_seam();
    write_map(&shell, "Hut.tmx", &csv_layer("Base", "1,1,1,1,1,1"));
    image::GrayImage::from_pixel(40, 40, [255].into()).save(shell.path("peak.png")).unwrap();
    let files = ["Hut.tmx", "peak.png"].map(|name| shell.path(name));
    window.drop_files(&[shell.path("peak.png"), shell.path("sheet.png")]);
    assert!(window.shows("Drop one picture or project at a time"));

    window.press_with(Modifiers::COMMAND, Key::I);
    window.drop_files(&files[..1]);
    window.drop_files(&files[1..]);
    assert!(window.shows("Close the dialog"));
    window.click("Import");
    assert!(window.shows("Imported the prefab \"Hut\""));
    window.click_tile((-9, -9));
    assert_eq!(tile(window.world(), 0, "ground", (-9, -9)), "dots_1");
    (0..2).for_each(|_| window.press_with(Modifiers::COMMAND, Key::Z));
    assert!(window.shows("Select: click a thing"), "the prefab that was undone is put down");

    window.drop_files(&files[1..]);
    window.click("Use as heights or overmap…");
    window.type_into(egui::Role::TextInput, "Corner", "50, 50");
    window.click("Import");
    assert_eq!([height(window.world(), (49, 60)) < 5, height(window.world(), (60, 60)) == 5], [true; 2]);
}

#[test]
fn a_list_opens_in_front_of_its_dialog_every_time() {
    let (_shell, mut window) = Window::on_the_seam();
    window.press_with(Modifiers::COMMAND, Key::E);
    let heading = window.rect("Export for a game");
    for (format, about) in [("BYOND", "multi-z"), ("Godot 4", "A TileSet"), ("Skywright bundle", "One .skyworld")] {
        window.choose("Format", format);
        assert!(window.shows(about), "{format}");
        assert_eq!(window.rect("Export for a game"), heading, "the dialog holds still");
    }
}

#[test]
fn a_cancelled_export_leaves_nothing() {
    let shell = crate::suite::support::Shell::new();
    shell.run("new p --seed 3 --size 100x100");
    let mut window = Window::open(Some(&shell.path("p")), &shell.path("preferences.ron"));
    window.press_with(Modifiers::COMMAND, Key::E);
    window.choose("Format", "Tiled and Phaser");
    window.choose("Cover", "The whole world, with generated chunks");
    window.type_into(egui::Role::TextInput, "Folder", shell.path("game").to_str().unwrap());
    window.hold_through(&[window.rect("Export").center()]);
    window.lift(window.rect("Export").center());
    window.harness.run_steps(3);
    window.press(Key::Escape);
    assert!(window.shows("The export was cancelled"));
    assert!(!shell.path("game").exists());
}
