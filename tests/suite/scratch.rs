//! The Art layout's scratch canvas.

use egui::{Key, Modifiers, Pos2, Role, vec2};

use crate::project::Project;
use crate::suite::support::Shell;
use crate::suite::window::Window;

const COLOURS: [[u8; 4]; 3] = [[40, 160, 60, 255], [30, 70, 200, 255], [210, 60, 40, 255]];

fn cell(window: &Window, column: u8) -> Pos2 {
    let sheet = window.rect("Sheet");
    sheet.min + vec2(f32::from(column) + 0.5, 0.5) * sheet.width() / 3.0
}

/// On a blank project named p, with a sheet of three plain tiles.
fn in_the_art_layout() -> (Shell, Window) {
    let shell = Shell::new();
    shell.run("new p --template blank --size 4x4 --tile-size 16");
    image::RgbaImage::from_fn(48, 16, |x, _| COLOURS[x as usize / 16].into()).save(shell.path("own.png")).unwrap();
    shell.apply("p", r#"AddTileset(file: "own.png")"#);
    let mut window = Window::open(Some(&shell.path("p")), &shell.path("preferences.ron"));
    window.click("Art layout");
    (shell, window)
}

#[test]
fn the_scratch_canvas_shows_the_chosen_tile_takes_paint_and_follows_the_art_without_changing_the_world() {
    let (shell, window) = &mut in_the_art_layout();
    let middle = window.rect("Scratch canvas").center();
    for column in [1, 0] {
        window.click_at(cell(window, column));
        assert_eq!(window.pixel(middle), COLOURS[usize::from(column)], "the sample follows the choice");
    }

    let beside = window.rect("Scratch canvas").left_center() + vec2(8.0, 0.0);
    let bare = window.pixel(beside);
    window.click_at(beside);
    window.click_at(cell(window, 1));
    window.press(Key::B);
    window.click_at(middle);
    window.harness.hover_at(cell(window, 2));
    window.settle();
    assert_eq!([window.pixel(beside), window.pixel(middle)], [COLOURS[0], COLOURS[1]]);
    let saved = Project::open(&shell.path("p")).unwrap();
    assert!(window.world().document_keys().eq(saved.world().document_keys()), "the world has no painted region");

    window.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!([window.pixel(beside), window.pixel(middle)], [COLOURS[0]; 2]);
    window.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    window.type_into(Role::TextInput, "Tile name", "Sea");
    window.press(Key::Enter);
    assert_eq!(window.pixel(middle), COLOURS[1], "paint outlasts a change to the tiles");

    image::RgbaImage::from_pixel(48, 16, COLOURS[2].into()).save(shell.path("p/tilesets/own.png")).unwrap();
    let has_changed = (0..1000).any(|_| {
        window.settle();
        window.pixel(beside) == COLOURS[2]
    });
    assert!(has_changed);
    window.click("Start over");
    assert_eq!([window.pixel(beside), window.pixel(middle)], [bare, COLOURS[2]]);
}

#[test]
fn the_first_roof_tile_is_sampled_and_covers_buildings_until_another_is_made_the_default() {
    let (_shell, window) = &mut in_the_art_layout();
    let middle = window.rect("Scratch canvas").center();
    for column in [1, 2] {
        window.click_at(cell(window, column));
        window.choose("Layer", "Roof");
        assert_eq!(window.pixel(middle), COLOURS[usize::from(column)]);
    }
    assert_eq!(window.world().header().roof.as_str(), "own_2");
    window.click("Default roof");
    assert_eq!(window.world().header().roof.as_str(), "own_3");
}

#[test]
fn a_blank_world_takes_the_map_colour_of_its_ground() {
    let (_shell, window) = &mut in_the_art_layout();
    window.click("Kinds");
    window.choose("ground 1", "own 2");
    assert_eq!(window.world().catalog().kinds().next().unwrap().2.colour.0, COLOURS[1][..3]);
}
