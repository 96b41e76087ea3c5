//! A team's own art, layers and kinds.

use egui::{Key, Role, vec2};
use image::{Rgba, RgbaImage};

use super::CTRL;
use crate::suite::support::{Shell, tile};
use crate::suite::window::Window;
use crate::world::{Colour, Floor, TilePos};

/// Cells of 16 pixels with a margin of 1 and a spacing of 2: one of a colour, a blue one, and a blank one.
fn draw_sheet(shell: &Shell, name: &str, first: [u8; 3]) {
    let pixel = |x: u32, y: u32| match (x, y) {
        (1..17, 1..17) => Rgba([first[0], first[1], first[2], 255]),
        (19..35, 1..17) => Rgba([0, 0, 255, 255]),
        _ => Rgba([0; 4]),
    };
    RgbaImage::from_fn(54, 18, pixel).save(shell.path(name)).unwrap();
}

fn wait_for_colour(window: &mut Window, tile: (i32, i32), channel: usize) {
    let is_shown = (0..150).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        window.settle();
        let pixel = window.pixel(window.point(tile));
        (0..3).all(|other| (pixel[other] > 100) == (other == channel))
    });
    assert!(is_shown, "the canvas never showed channel {channel} at {tile:?}");
}

#[test]
fn a_sheet_is_added_described_painted_and_reloaded() {
    let (shell, window) = &mut Window::on_the_seam();
    draw_sheet(shell, "Team Art.png", [255, 0, 0]);
    window.click("Tilesets");
    window.click("Add art…");
    window.enter_path("File", &shell.path("Team Art.png"));
    for (name, pixels) in [("Tile size", "16"), ("Margin", "1"), ("Spacing", "2")] {
        window.type_into(Role::SpinButton, name, pixels);
        window.press(Key::Tab);
    }
    window.click("Add");
    let own = |window: &Window| window.world().catalog().tilesets()[1].tiles.clone();
    assert_eq!(
        own(window).iter().map(|tile| (tile.art[0], tile.colour)).collect::<Vec<_>>(),
        [((1, 1), Colour([255, 0, 0])), ((19, 1), Colour([0, 0, 255]))]
    );

    let cell = |window: &Window, index: f32| window.rect("Sheet").min + vec2(36.0 + 72.0 * index, 36.0);
    window.click_at(cell(window, 0.0));
    window.enter_text("Tile name", "Laser fence");
    window.choose("Layer", "Wall");
    window.click("Auto-tiling");
    window.click("Mark the sheet");
    window.choose("Match", "Sides");
    window.drag_through(&[-24.0, 24.0].map(|x| cell(window, 1.0) + vec2(x, 0.0)));
    window.press(Key::Escape);
    assert_eq!(
        own(window).iter().map(|tile| tile.name.as_str()).collect::<Vec<_>>(),
        ["Laser fence"],
        "the blue cell is now a piece of the fence"
    );
    window.click("Paint with it");
    window.drag_tiles((-4, 0), (5, 0));
    // Where it crosses, it has no piece but its own art.
    window.drag_tiles((4, -1), (4, 1));
    window.harness.hover_at(window.point((20, 20)));
    assert!(!window.world().chunk(TilePos::ZERO.chunk()).unwrap().is_walkable(Floor::STREET, TilePos::ZERO));
    wait_for_colour(window, (-3, 0), 2);
    wait_for_colour(window, (4, 0), 0);

    draw_sheet(shell, "Team Art.png", [0, 255, 0]);
    wait_for_colour(window, (4, 0), 1);
    window.press_with(CTRL, Key::S);
    draw_sheet(shell, "p/tilesets/team_art.png", [255, 0, 0]);
    wait_for_colour(window, (4, 0), 0);
    window.click_tile((8, 8));
    window.press_with(CTRL, Key::S);
    assert_eq!(shell.json("inspect p --at 8,8")["tiles"][0]["floors"][0]["layers"]["wall"], "team_art_1");
}

#[test]
fn renaming_or_deleting_a_tile_lists_and_updates_its_uses() {
    let (_shell, window) = &mut Window::on_the_seam();
    window.click("Tiles");
    window.choose_tile("Deep water");
    window.drag_tiles((1, 1), (4, 1));
    window.click("Tilesets");
    window.click_at(window.rect("Sheet").min + vec2(8.0, 8.0));
    window.click("Key");
    assert!(window.shows("It is used 6 times") && window.shows("The kind Ocean"));
    window.enter_text("New name", "grass");
    assert!(window.shows("grass is taken"));
    window.enter_text("New name", "abyss");
    assert_eq!(tile(window.world(), 0, "ground", (2, 1)), "abyss");

    window.click("Delete tile");
    window.click("Delete");
    assert!(window.shows("The kind Ocean cannot do without it"));
    window.choose("Replace with", "Water");
    window.click("Delete");
    assert!(
        tile(window.world(), 0, "ground", (2, 1)) == "water" && window.world().catalog().tile_by_key("abyss").is_none()
    );
    assert!(crate::check::run(window.world()).is_empty());
}

#[test]
fn layers_and_kinds_are_added_changed_renamed_and_deleted() {
    let (_shell, window) = &mut Window::on_the_seam();
    window.click("Tiles");
    window.choose_tile("Bench");
    window.click_tile((1, 1));
    window.go_to("Layers");
    window.click("Add layer");
    window.click("Layer object");
    window.click("Layer settings");
    window.click("Key");
    window.enter_text("New name", "props");
    assert_eq!(tile(window.world(), 0, "props", (1, 1)), "bench");
    window.click("Delete layer");
    window.choose("Its uses", "Replace with Layer 1");
    window.click("Delete");
    assert_eq!(tile(window.world(), 0, "layer_1", (1, 1)), "bench");

    window.click("Kinds");
    window.click("Paved");
    window.click("Add kind");
    window.choose("ground 1", "Sand");
    window.click("Paved");
    window.click("Delete kind");
    assert!(window.shows("It is used 144 times"));
    window.choose("Its uses", "Replace with Kind 1");
    window.click("Delete");
    assert_eq!(tile(window.world(), 0, "ground", (50, 50)), "sand");
}
