//! The Styles panel, the Building tool's styles and the Library, used with the pointer.

use egui::{Key, Modifiers};

use super::with_own_art;
use crate::suite::support::{key, tile};
use crate::suite::window::Window;
use crate::world::{BuildingStyle, Prefab, StyleKind};

fn open_styles(window: &mut Window) {
    window.click("World");
    window.click("Road, building and district styles");
    window.click("Buildings");
}

fn add_tile(window: &mut Window, row: &str, name: &str) {
    window.click(&format!("Choose {row}"));
    window.choose_tile(name);
    window.press(Key::Escape);
}

fn style(window: &Window, name: &str) -> BuildingStyle {
    BuildingStyle::clone(window.world().get::<BuildingStyle>(key(name)).unwrap().unwrap())
}

/// The colours along a line through the sample.
fn sample(window: &mut Window) -> Vec<[u8; 4]> {
    let area = window.rect("Sample of the style");
    [0.2, 0.3, 0.7, 0.8].map(|down| window.pixel(area.lerp_inside(egui::vec2(0.45, down)))).into()
}

#[test]
fn a_style_is_made_from_a_studios_own_sheet_by_clicking() {
    let shell = with_own_art();
    shell.apply("p", r#"EditTile(tile: "meadow_6", feature: Door), World(start: (0, 0))"#);
    let window = &mut Window::open(Some(&shell.path("p")), &shell.path("preferences.ron"));
    open_styles(window);
    assert!(window.shows("A wall, a floor and a door are enough"));
    window.click("New building style");
    window.enter_text("Style name", "Cabin");
    assert!(window.shows("Cabin has no wall yet"));
    add_tile(window, "walls", "meadow 8");
    add_tile(window, "floors", "meadow 5");
    window.choose("Door", "meadow 6");
    assert!(window.shows("meadow 8 is not solid") && window.shows("It has no windows"));
    window.click("Set up these tiles");
    assert!(!window.shows("is not solid") && !window.shows("is not indoor") && !window.shows("Set up these tiles"));

    window.press(Key::U);
    window.choose("Furnishing", "Cabin");
    window.drag_tiles((1, 1), (8, 8));
    assert_eq!(
        [tile(window.world(), 0, "wall", (1, 1)), tile(window.world(), 0, "ground", (2, 2))],
        ["meadow_8", "meadow_5"]
    );
    assert!(window.shows("Cabin 1: It has no windows"));
}

#[test]
fn the_sample_follows_the_form_and_leaves_the_project_alone() {
    let (_shell, window) = &mut Window::on_the_seam();
    open_styles(window);
    window.click("Cottage");
    let first = sample(window);
    window.click("Outside");
    for roof in ["Terracotta roof", "Terracotta roof", "Clay roof", "Clay roof", "Slate roof", "Shingle roof"] {
        window.click(&format!("Remove {roof} from the roofs"));
    }
    add_tile(window, "roofs", "Glass roof");
    assert_eq!(style(window, "cottage").roofs, [key("roof_glass")]);
    let glass = sample(window);
    assert_ne!(glass, first);
    window.click("Another sample");
    assert_ne!(sample(window), glass);
    assert_eq!(window.world().all::<Prefab>().count(), 0);

    window.click("Rooms");
    window.click("Add street room");
    add_tile(window, "by the walls", "Stove");
    window.click("Raise street room 5");
    assert_eq!(style(window, "cottage").rooms[3].by_walls, [key("stove")]);
}

#[test]
fn a_style_is_duplicated_deleted_and_brought_back() {
    let (_shell, window) = &mut Window::on_the_seam();
    let has = |window: &Window, name| window.world().style_names(StyleKind::Building).iter().any(|held| held.1 == name);
    open_styles(window);
    window.click("Hotel");
    window.click("Duplicate style");
    assert_eq!(style(window, "hotel_1").rooms, style(window, "hotel").rooms);
    window.click("Delete style");
    window.click("Delete");
    assert!(has(window, "Hotel") && !has(window, "Hotel 1"));
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert!(has(window, "Hotel 1"));
}

#[test]
fn the_library_keeps_generated_buildings_apart_until_one_is_kept() {
    let (_shell, window) = &mut Window::on_the_seam();
    window.press(Key::U);
    window.drag_tiles((-9, 1), (-4, 6));
    window.choose("Furnishing", "Pavilion");
    window.drag_tiles((1, 1), (8, 8));
    let name = window.world().all::<Prefab>().find(|(_, prefab)| prefab.generated).unwrap().1.name.clone();
    window.press(Key::Escape);
    window.press(Key::Escape);
    window.click("Library");
    assert!(window.shows("Yours (1)") && !window.shows(&name));
    window.click("Generated (1)");
    window.right_click(&name);
    window.click("Keep as my own");
    assert!(window.shows(&name) && !window.shows("Generated ("));
}

#[test]
fn a_district_sample_has_a_close_up_that_follows_a_click_on_the_whole() {
    let (_shell, window) = &mut Window::on_the_seam();
    open_styles(window);
    window.click("Districts");
    let area = window.rect("Sample of the style");
    let close_up =
        |window: &mut Window| [0.55, 0.75, 0.95].map(|down| window.pixel(area.lerp_inside(egui::vec2(0.5, down))));
    let before = close_up(window);
    assert!(before.iter().all(|pixel| pixel[..3].iter().any(|&level| level > 50)), "it fills the room");
    window.click_at(area.lerp_inside(egui::vec2(0.7, 0.25)));
    assert_ne!(close_up(window), before);
}
