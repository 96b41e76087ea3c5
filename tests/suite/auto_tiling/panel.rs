//! Setting up auto-tiles with the pointer.

use egui::{Key, Modifiers, Pos2, vec2};
use image::Rgba;

use super::{GRASS, Sheet, WATER, assert_shows, is_inside, paint, pure, scattered};
use crate::edit::primitives::templates::Template;
use crate::project::Project;
use crate::suite::support::{Shell, rect, scripted};
use crate::suite::window::Window;
use crate::world::{Matches, TileDef};

/// A window on the Auto-tiling page of the water, whose art is drawn from the second row on.
fn on_the_page(template: Template, edits: &str) -> (Shell, Window) {
    let shell = Shell::new();
    let world = Sheet::new().with(template, (0, 1), [WATER, GRASS]).world(&shell, edits);
    Project::create(&shell.path("p"), &world).unwrap();
    let mut window = Window::open(Some(&shell.path("p")), &shell.path("preferences.ron"));
    window.go_to("Tilesets");
    window.choose("Tileset", "own");
    window.click_at(on_sheet(&window, 2.5, 0.5));
    window.click("Auto-tiling");
    (shell, window)
}

/// A point of the sheet, counted in cells.
fn on_sheet(window: &Window, x: f32, y: f32) -> Pos2 {
    let sheet = window.rect("Sheet");
    sheet.min + vec2(x, y) * sheet.width() / 12.0
}

fn water(window: &Window) -> &TileDef {
    window.world().catalog().tile_by_key("water_").unwrap()
}

/// The colour at a point of the sample, counted in cells.
fn sampled(window: &mut Window, x: f32, y: f32) -> Rgba<u8> {
    let sample = window.rect("Sample");
    pure(Rgba(window.pixel(sample.min + vec2(x, y) * sample.width() / 10.0)))
}

#[test]
fn a_template_is_dropped_in_one_step_and_the_sample_names_what_is_missing() {
    let (_shell, window) = &mut on_the_page(Template::BlockWithCorners, r#"EditTile(tile: "own_13", name: "Cove")"#);
    let tiles = |window: &Window| window.world().catalog().tilesets()[1].tiles.len();
    assert_eq!(tiles(window), 16);
    window.click("3×3");
    window.harness.hover_at(on_sheet(window, 0.5, 1.5));
    window.settle();
    let [red, _, blue, _] = window.pixel(on_sheet(window, 1.5, 2.5));
    assert!(red > 60 && blue > 60, "the template shows over the water");
    window.click_at(on_sheet(window, 0.5, 1.5));
    assert_eq!((tiles(window), &water(window).art[..]), (8, &[(16, 32)][..]));
    assert!(window.shows("Cove has the same art"));
    assert!(window.shows("the north-west inner corner") && !window.shows("outer corner"));
    assert_eq!([(1.05, 1.5), (1.5, 1.5), (2.95, 2.95)].map(|(x, y)| sampled(window, x, y)), [GRASS, WATER, WATER]);

    window.drag_through(&[
        window.rect("Inner corners").center(),
        on_sheet(window, 6.0, 3.0),
        on_sheet(window, 3.5, 1.5),
    ]);
    assert!(window.shows("It has all 47 pieces, 34 of them made from quarters"));
    assert_eq!(sampled(window, 2.95, 2.95), GRASS);
    window.press_with(Modifiers::COMMAND, Key::Z);
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert!(water(window).auto_tile.is_none() && tiles(window) == 16);
    window.go_to("History");
    assert!(window.shows("Auto-tile Own Water with the template 3×3"));
}

#[test]
fn a_corner_set_of_two_terrains_is_marked_by_painting() {
    let (_shell, window) = &mut on_the_page(Template::Corners, "");
    window.click("Mark the sheet");
    let mark = |window: &mut Window, is_water: bool| {
        for ((column, row), bits) in Template::Corners.cells() {
            let corners = [(1, 0.75, 0.25), (3, 0.75, 0.75), (5, 0.25, 0.75), (7, 0.25, 0.25)];
            for (_, x, y) in corners.into_iter().filter(|&(index, ..)| (bits >> index & 1 == 1) == is_water) {
                window.tap(on_sheet(window, column as f32 + x, row as f32 + 1.0 + y));
            }
        }
        window.settle();
    };
    window.drag_through(&[on_sheet(window, 0.25, 1.75), on_sheet(window, 0.3, 1.8)]);
    assert!(window.shows("Missing: the "));
    mark(window, true);
    assert!(window.shows("It has all 15 pieces."));
    window.click("Add a terrain");
    window.type_into(egui::Role::TextInput, "Search this list", "Own Grass");
    window.click("Own Grass");
    mark(window, false);
    assert!(window.shows("It has all 15 pieces beside Own Grass."));
    let cells = scattered(5, rect(0, 0, 8, 8));
    let wanted = |at| if is_inside(Matches::Corners, at, |cell| cells.contains(&cell)) { WATER } else { GRASS };
    assert_shows(&scripted(window.world(), &paint("water_", &cells)), rect(0, 0, 8, 8), "marked", wanted);

    window.click("Erase marks");
    let round_a_cell = [(0.25, 1.25), (0.75, 1.25), (0.75, 1.75), (0.25, 1.75)];
    window.drag_through(&round_a_cell.map(|(x, y)| on_sheet(window, x, y)));
    assert!(window.shows("Missing beside Own Grass: the north-east outer corner."));
    window.click("Remove auto-tiling");
    assert!(water(window).auto_tile.is_none());
}

#[test]
fn a_wall_is_set_up_on_the_one_page() {
    let (_shell, window) = &mut on_the_page(Template::Sides, "");
    window.click("16 sides");
    window.click_at(on_sheet(window, 0.5, 1.5));
    window.choose("Layer", "Wall");
    window.enter_text("Joins group", "Stone walls");
    assert!(window.shows("It has all 16 pieces.") && water(window).solid);
    assert_eq!(water(window).joining_group().unwrap().as_str(), "stone_walls");
}

#[test]
fn a_set_keeps_its_shape_when_other_marks_count() {
    let edits = r#"DropTemplate(tile: "water_", template: BlockWithCorners, at: (0, 16))"#;
    let (_shell, window) = &mut on_the_page(Template::BlockWithCorners, edits);
    window.click_at(on_sheet(window, 0.5, 1.5));
    let before = water(window).clone();
    window.click("Mark the sheet");
    window.choose("Match", "Corners");
    assert!(window.shows("Missing: the diagonal from") && window.shows("from north-east to south-west"));
    window.choose("Match", "Corners and sides");
    assert_eq!(*water(window), before);
}

#[test]
fn the_page_says_why_a_border_cannot_show() {
    let edits = r#"DropTemplate(tile: "water_", template: RpgMaker, at: (0, 16), meets: "sand_"),
        EditTile(tile: "sand_", layer: "marking")"#;
    let (_shell, window) = &mut on_the_page(Template::RpgMaker, edits);
    window.click_at(on_sheet(window, 0.5, 1.5));
    assert!(window.shows("Own Sand goes on another layer, so they never meet"));
}

#[test]
fn a_weight_stays_with_its_variant() {
    let (_shell, window) =
        &mut on_the_page(Template::Block, r#"EditTile(tile: "water_", art: [(32, 0), (0, 16), (16, 16)])"#);
    window.click("Tile settings");
    window.enter_number("Weight of variant 3", "0.25");
    window.right_click("Variant 2");
    assert_eq!((&water(window).art[..], &water(window).weights[..]), (&[(32, 0), (16, 16)][..], &[1.0, 0.25][..]));
}
