//! The Import dialog: what it shows first, and what it lets one change.

use egui::{Key, Modifiers};

use super::{write_map, write_sheet, write_world};
use crate::suite::support::{Shell, documents, floor, tile};
use crate::suite::window::Window;
use crate::world::TilePos;

fn window() -> (Shell, Window) {
    let (shell, window) = Window::on_the_seam();
    write_sheet(&shell, 2, "rgbw");
    (shell, window)
}

/// The colour at some share of the way across a picture of the dialog.
fn colour(window: &mut Window, picture: &str, across: f32) -> [u8; 4] {
    let rect = window.rect(picture);
    window.pixel(rect.lerp_inside(egui::vec2(across, 0.5)))
}

#[test]
fn the_result_and_the_losses_show_before_anything_changes() {
    let (shell, mut window) = window();
    write_map(&shell, "hut.tmx", &[("Base", "13"), ("Unused", "00")]);
    let before = documents(window.world());
    window.drop_files(&[shell.path("hut.tmx")]);
    assert!(window.shows("Would import the prefab \"hut\"") && window.shows("left out: Unused"));
    assert_eq!(
        [0.25, 0.75].map(|across| colour(&mut window, "The prefab hut", across)),
        [[255, 0, 0, 255], [0, 0, 255, 255]]
    );
    assert!(documents(window.world()) == before);
    window.click("Cancel");
    assert!(documents(window.world()) == before && !window.shows("Would import"));
}

#[test]
fn the_proposed_collision_can_be_changed() {
    let (shell, mut window) = window();
    write_map(&shell, "m.tmx", &[("Base", "111"), ("Collision", "200"), ("Fence", "030")]);
    window.drop_files(&[shell.path("m.tmx")]);
    window.choose("As", "Ground");
    window.type_into(egui::Role::TextInput, "Corner", "4, 4");
    window.click("The layer Collision");
    window.click("Other layers, classes and properties");
    window.click("The layer Fence");
    let is_red = |window: &mut Window| colour(window, "The world afterwards", 0.5)[0] > 0;
    assert!(is_red(&mut window), "a change shows what blocks, over the blue fence");
    window.click("Show it in the picture");
    assert!(!is_red(&mut window));
    window.click("Import");
    let chunk = window.world().chunk(TilePos::ZERO.chunk()).unwrap();
    assert_eq!([4, 5, 6].map(|x| chunk.is_walkable(floor(0), TilePos::new(x, 4))), [true, false, true]);
}

#[test]
fn a_dropped_game_is_one_step_and_is_updated_when_dropped_again() {
    let (shell, mut window) = window();
    write_map(&shell, "game/a.tmx", &[("Base", "11")]);
    write_map(&shell, "game/b.tmx", &[("Base", "22")]);
    write_world(&shell, "game/w.world", &[("a.tmx", 0, 0), ("b.tmx", 16, 0)]);
    let before = documents(window.world());
    window.drop_files(&[shell.path("game")]);
    window.type_into(egui::Role::TextInput, "Corner", "4, 4");
    assert_eq!(colour(&mut window, "The world afterwards", 0.75), [0, 255, 0, 255]);
    window.click("Import");
    assert_eq!([5, 6].map(|x| tile(window.world(), 0, "ground", (x, 4))), ["dots_1", "dots_2"]);

    write_map(&shell, "game/b.tmx", &[("Base", "32")]);
    window.drop_files(&["game/a.tmx", "game/b.tmx", "sheet.png"].map(|name| shell.path(name)));
    assert!(window.shows("Would update 2 maps"));
    window.click("Update");
    assert_eq!(
        (tile(window.world(), 0, "ground", (6, 4)).as_str(), window.world().prefab_ids().count()),
        ("dots_3", 2)
    );
    (0..2).for_each(|_| window.press_with(Modifiers::COMMAND, Key::Z));
    assert!(documents(window.world()) == before);
}

#[test]
fn a_broken_file_is_named_in_the_dialog() {
    let (shell, mut window) = window();
    write_map(&shell, "game/a.tmx", &[("Base", "11")]);
    shell.edit("game/b.tmx", |_| "<map".into());
    let before = documents(window.world());
    window.press_with(Modifiers::COMMAND, Key::I);
    window.enter_path("File", &shell.path("game"));
    assert!(window.shows("b.tmx") && window.shows("Nothing was changed"));
    window.click("Close");

    std::fs::remove_file(shell.path("sheet.png")).unwrap();
    window.drop_files(&[shell.path("game/a.tmx")]);
    window.press(Key::Enter);
    assert!(window.shows("sheet.png") && documents(window.world()) == before);
}
