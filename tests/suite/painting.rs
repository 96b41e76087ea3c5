//! Shapes, mixes, heights and reseeding, in the window. Most strokes cross the seam.

use egui::{Key, Modifiers, Role};

use crate::suite::support::{Shell, documents, height, rect, tile};
use crate::suite::window::Window;

fn open_on_the_seam() -> (Shell, Window) {
    Window::on_pavement_at((0, 100))
}

fn count(window: &Window, layer: &str, key: &str) -> usize {
    let chunks = rect(-32, 96, 64, 32).chunks().map(|pos| window.world().chunk(pos).unwrap());
    let tiles = |chunk: crate::world::Chunk| {
        rect(0, 0, 32, 32)
            .tiles()
            .filter(|&local| chunk.tile(Default::default(), layer, local).is_some_and(|tile| tile.key.as_str() == key))
            .count()
    };
    chunks.map(tiles).sum()
}

#[test]
fn an_ellipse_of_wall_holds_a_fill_and_the_brush_is_round_or_square() {
    let (_shell, mut window) = open_on_the_seam();
    window.click("Tiles");
    window.choose_tile("Brick wall");
    window.press(Key::C);
    window.click("Filled");
    window.drag_tiles((-10, 98), (10, 110));
    assert_eq!(
        [(0, 98), (-10, 104), (-10, 98), (0, 104)].map(|at| tile(window.world(), 0, "wall", at)),
        ["wall_brick", "wall_brick", "", ""]
    );
    window.choose_tile("Lawn");
    window.press(Key::F);
    window.drag_tiles((0, 104), (0, 104));
    let area = count(&window, "ground", "lawn") + count(&window, "wall", "wall_brick");
    assert!(area.abs_diff(214) < 8, "{area} tiles, where the ellipse's area is 214");

    window.choose_tile("Cobbles");
    window.press(Key::B);
    window.enter_number("Size", "5");
    window.drag_tiles((0, 120), (0, 120));
    assert_eq!(count(&window, "ground", "cobbles"), 21);
    window.click("Square");
    window.drag_tiles((0, 120), (0, 120));
    assert_eq!(count(&window, "ground", "cobbles"), 25);
}

#[test]
fn a_mix_follows_its_weights_and_replace_keeps_to_one_tile() {
    let (_shell, mut window) = open_on_the_seam();
    window.click("Tiles");
    window.click("Lawn");
    window.shift_click("Cobbles");
    window.enter_number("Lawn", "3");
    window.press(Key::P);
    window.drag_tiles((-20, 100), (19, 119));
    let (lawn, cobbles) = (count(&window, "ground", "lawn"), count(&window, "ground", "cobbles"));
    assert!(lawn + cobbles == 800 && lawn.abs_diff(600) < 45, "{lawn} and {cobbles}");

    window.choose_tile("Plaza");
    window.click("Replace");
    let x = (-20..0).find(|&x| tile(window.world(), 0, "ground", (x, 100)) == "cobbles").unwrap();
    window.drag_tiles((x, 100), (25, 125));
    assert!(
        count(&window, "ground", "lawn") == lawn
            && count(&window, "ground", "plaza") + count(&window, "ground", "cobbles") == cobbles
    );
    assert_eq!(
        [tile(window.world(), 0, "ground", (x, 100)), tile(window.world(), 0, "ground", (24, 124))],
        ["plaza", "pavement"]
    );
}

#[test]
fn the_ground_is_raised_ramped_smoothed_flattened_lowered_and_reverted() {
    let (_shell, mut window) = open_on_the_seam();
    let untouched = documents(window.world());
    let row = |window: &Window, y| [-9, -6, -3, -1, 0, 3].map(|x| height(window.world(), (x, y)));
    window.click("Height");
    window.click("Raise");
    let (west, east) = (window.point((-2, 90)), window.point((2, 90)));
    window.drag_through(&[west, east, west]);
    assert_eq!(row(&window, 90), [2, 2, 3, 3, 3, 3], "one stroke is one step, however often it passes");
    window.press(Key::P);
    (0..4).for_each(|_| window.drag_tiles((0, 96), (10, 124)));
    assert_eq!(row(&window, 100), [2, 2, 2, 2, 5, 5]);

    window.click("Ramp");
    window.drag_tiles((-9, 100), (0, 100));
    assert_eq!(row(&window, 100), [2, 3, 4, 5, 5, 5]);
    window.click("Smooth");
    window.drag_tiles((0, 108), (0, 108));
    assert_eq!(row(&window, 108), [2, 2, 2, 3, 4, 5]);
    window.click("Flatten");
    window.drag_tiles((3, 114), (-4, 114));
    assert_eq!(row(&window, 114), [2, 5, 5, 5, 5, 5]);
    window.click("Lower");
    window.drag_tiles((-1, 121), (-1, 121));
    assert_eq!(row(&window, 121), [2, 2, 1, 1, 4, 5]);

    window.click("Revert to generated");
    window.press(Key::P);
    window.drag_tiles((-20, 80), (20, 130));
    assert!(documents(window.world()) == untouched);
}

#[test]
fn a_seed_is_tried_before_it_is_kept_as_one_step() {
    let (_shell, mut window) = open_on_the_seam();
    let try_seeds = |window: &mut Window| {
        window.click_at(window.rect("Tools").right_center() + egui::vec2(20.0, 0.0));
        window.click("Reseed…");
        ["5", "77"].into_iter().for_each(|seed| window.type_into(Role::TextInput, "Seed", seed));
        assert_eq!(window.world().header().seed, 77);
    };
    try_seeds(&mut window);
    window.click("Cancel");
    assert_eq!(window.world().header().seed, 1);
    try_seeds(&mut window);
    window.click("Keep");
    assert_eq!((window.world().header().seed, tile(window.world(), 0, "ground", (5, 5))), (77, "pavement".into()));
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.world().header().seed, 1);
}
