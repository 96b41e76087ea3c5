//! Making a road style in the Styles panel.

use egui::{Key, Modifiers};

use super::{LAND, SIDE, SURFACE, named, own_art};
use crate::project::Project;
use crate::suite::support::{Shell, tile};
use crate::suite::window::Window;

/// Whether the sample shows each of some colours.
fn sample_shows<const N: usize>(window: &mut Window, colours: [[u8; 4]; N]) -> [bool; N] {
    let area = window.rect("Sample of the style");
    let picture = window.harness.render().unwrap();
    let shown = picture.enumerate_pixels().filter(|&(x, y, _)| area.contains(egui::pos2(x as f32, y as f32)));
    let shown = std::collections::BTreeSet::from_iter(shown.map(|(.., pixel)| pixel.0));
    colours.map(|colour| shown.contains(&colour))
}

#[test]
fn a_style_is_made_from_a_studios_own_tiles_and_then_drawn() {
    let shell = Shell::new();
    Project::create(&shell.path("p"), &own_art(&shell, 16, "World(start: (0, 0))")).unwrap();
    let window = &mut Window::open(Some(&shell.path("p")), &shell.path("preferences.ron"));
    window.go_to("Road, building and district styles");
    window.click("New road style");
    window.enter_text("Style name", "Track");
    assert!(window.shows("It lays nothing yet"));
    assert_eq!(sample_shows(window, [LAND, SURFACE, SIDE]), [true, false, false]);
    window.choose("Surface", "own 2");
    window.click("Add side");
    window.choose("Tile", "own 3");
    assert_eq!(sample_shows(window, [LAND, SURFACE, SIDE]), [true; 3]);
    window.click("Lines");
    window.click("Add line");
    window.click("Dashed");
    window.click("Rows");
    window.click("Add row");
    window.click("Remove row 1");
    window.press_with(Modifiers::COMMAND, Key::Z);

    window.press(Key::Q);
    window.choose("Road style", "Track");
    window.drag_tiles((-9, 0), (9, 0));
    let style = named(window.world(), "Track 1").style;
    assert_eq!((style.lines[0].dashes, style.rows.len()), (Some((1.5, 1.5)), 1));
    assert_eq!([2, 3, 4].map(|y| tile(window.world(), 0, "ground", (0, y))), ["own_2", "own_3", "own_1"]);
}
