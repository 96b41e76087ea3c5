//! Exporting and importing in the window.

use egui::{Key, Modifiers};

use super::{csv_layer, json, text, write_map};
use crate::support::{documents, tile};
use crate::window::Window;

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
fn an_import_is_one_step_and_says_what_it_left() {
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
    window.click("Import");
    assert!(window.shows("Image layers are left out: Clouds"));
    window.click("Close");
    assert_eq!(
        [tile(window.world(), 0, "ground", (12, 13)), tile(window.world(), 3, "top", (10, 12))],
        ["dots_1", "dots_2"]
    );
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert!(documents(window.world()) == before);
}
