//! Selecting tiles, and moving, copying and keeping them.

use egui::{Event, Key, Role};

use super::{CTRL, SHIFT};
use crate::suite::support::{documents, tile};
use crate::suite::window::Window;
use crate::world::Census;

fn paint(window: &mut Window, name: &str, from: (i32, i32), to: (i32, i32)) {
    window.click("Tiles");
    window.choose_tile(name);
    window.press(Key::P);
    window.drag_tiles(from, to);
    window.press(Key::R);
}

fn row(window: &Window, layer: &str, y: i32, wanted: &str) -> String {
    (-5..6).map(|x| if tile(window.world(), 0, layer, (x, y)) == wanted { '#' } else { '.' }).collect()
}

#[test]
fn a_rectangle_is_added_to_subtracted_from_and_holds_paint_inside_it() {
    let (_shell, window) = &mut Window::on_the_seam();
    window.drag_tiles((-4, -2), (-1, 2));
    window.drag_tiles_with(SHIFT, (2, -2), (4, 2));
    window.drag_tiles_with(CTRL, (-3, -4), (-2, 4));
    paint(window, "Grass", (-8, 0), (8, 0));
    assert_eq!(row(window, "ground", 0, "grass"), ".#..#..###.");
}

#[test]
fn the_wand_takes_joined_tiles_and_same_tile_takes_them_all() {
    let (_shell, window) = &mut Window::on_the_seam();
    [((-4, 0), (1, 0)), ((3, 0), (3, 1)), ((5, 0), (5, 1))]
        .into_iter()
        .for_each(|(from, to)| paint(window, "Grass", from, to));
    window.press(Key::W);
    window.click_tile((0, 0));
    window.press(Key::Delete);
    assert_eq!(row(window, "ground", 0, "grass"), "........#.#");
    window.press_with(CTRL, Key::Z);
    window.press(Key::S);
    window.click_tile((0, 0));
    window.press(Key::W);
    window.drag_tiles_with(CTRL, (3, 0), (3, 0));
    window.press(Key::Delete);
    assert_eq!(row(window, "ground", 0, "grass"), "........#..");
}

#[test]
fn a_selection_moves_flips_and_rotates_and_escape_stops_a_move() {
    let (_shell, window) = &mut Window::on_the_seam();
    paint(window, "Bench", (-4, 0), (-3, 0));
    paint(window, "Bin", (-3, 6), (-2, 6));
    window.drag_tiles((-4, -2), (0, 2));
    let before = documents(window.world());
    let path = [window.point((-2, 0)), window.point((3, 0))];
    window.hold_through(&path);
    window.press(Key::Escape);
    window.let_go(path[1]);
    assert!(documents(window.world()) == before);

    [Key::ArrowDown, Key::ArrowUp].into_iter().for_each(|key| (0..8).for_each(|_| window.press(key)));
    assert_eq!(row(window, "object", 6, "bin"), "..##.......", "what it passed over is back");
    let before = documents(window.world());
    window.drag_tiles((-2, 0), (1, 0));
    assert_eq!(row(window, "object", 0, "bench"), "....##.....");
    window.press(Key::X);
    assert_eq!(row(window, "object", 0, "bench"), ".......##..");
    window.press(Key::Z);
    assert_eq!([0, 1, 2].map(|y| tile(window.world(), 0, "object", (1, y))), ["", "bench", "bench"]);
    (0..3).for_each(|_| window.press_with(CTRL, Key::Z));
    assert!(documents(window.world()) == before);
}

#[test]
fn one_layer_or_all_floors_are_copied_between_a_prefab_and_the_world() {
    let (_shell, window) = &mut Window::on_the_seam();
    window.press(Key::U);
    window.enter_number("Storeys", "2");
    window.drag_tiles((-20, -20), (-14, -14));
    window.press(Key::Enter);
    window.press(Key::R);
    window.press_with(CTRL, Key::A);
    window.choose("Extent", "All floors");
    let text = window.copied_by(Event::Copy);
    window.choose("Extent", "One layer");
    window.choose("Selected layer", "wall");
    window.press_with(CTRL, Key::X);
    assert_eq!([0, 1].map(|floor| tile(window.world(), floor, "wall", (-20, -20))), ["", "wall_brick"]);
    assert_eq!(tile(window.world(), 0, "ground", (-20, -20)), "floor_wood");

    window.click("Whole world");
    window.go_to("0, 0");
    window.press_with(CTRL, Key::V);
    window.click_tile((0, 0));
    assert_eq!(["wall", "ground"].map(|layer| tile(window.world(), 0, layer, (-3, -3))), ["wall_brick", "pavement"]);
    window.harness.event(Event::Paste(text));
    window.settle();
    window.click_tile((10, 10));
    assert_eq!(
        [(0, "ground"), (1, "wall"), (2, "roof")].map(|(floor, layer)| tile(window.world(), floor, layer, (7, 7))),
        ["floor_wood", "wall_brick", "roof_concrete"]
    );
}

#[test]
fn a_stamp_is_stored_under_a_digit_named_saved_and_repeated_along_a_drag() {
    let (shell, window) = &mut Window::on_the_seam();
    paint(window, "Grass", (10, 10), (10, 10));
    window.drag_tiles((10, 10), (12, 10));
    window.press_with(CTRL, Key::Num4);
    window.press(Key::Num4);
    window.click("Library");
    window.click("Stamps");
    window.enter_text("Stamp name", "Verge");
    window.drag_through(&[-4, -1, 2].map(|x| window.point((x, 0))));
    assert_eq!(row(window, "ground", 0, "grass"), "#..#..#....");
    window.press_with(CTRL, Key::S);
    shell.edit("edits.ron", |_| r#"[Stamp(stamp: "Verge", at: (50, 50), turn: "r180")]"#.into());
    shell.run("apply p edits.ron");
    assert_eq!(shell.json("inspect p --at 52,50")["tiles"][0]["floors"][0]["layers"]["ground"], "grass");
}

#[test]
fn a_selection_becomes_a_prefab_that_looks_the_same() {
    let (_shell, window) = &mut Window::on_the_seam();
    paint(window, "Bench", (-2, 0), (1, 0));
    window.drag_tiles((-3, -1), (3, 1));
    window.click("Make prefab");
    assert_eq!(
        (row(window, "object", 0, "bench").as_str(), Census::of(window.world()).unwrap().buildings),
        ("...####....", 1)
    );
    window.type_into(Role::TextInput, "Name", "Seats");
    window.drag_tiles((0, 0), (0, 5));
    assert_eq!([0, 5].map(|y| row(window, "object", y, "bench")), ["...........", "...####...."]);
}
