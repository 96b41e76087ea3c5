//! Rooms, openings, stairs, the floor stack and the prefab library.

use egui::{Key, Role};

use super::{CTRL, SHIFT};
use crate::check;
use crate::suite::support::{documents, tile};
use crate::suite::window::Window;
use crate::world::Census;

fn walls(window: &Window, floor: i32, y: i32) -> String {
    (-7..10)
        .map(|x| tile(window.world(), floor, "wall", (x, y)).replace("wall", "#").chars().next().unwrap_or('.'))
        .collect()
}

fn problems(window: &Window) -> Vec<&'static str> {
    check::run(window.world()).iter().map(|problem| problem.rule.name()).collect()
}

/// Two rooms, the second dragged beside the first, with a door in the south wall and one between them.
fn two_rooms(window: &mut Window) {
    window.press(Key::A);
    window.drag_tiles((-6, -4), (1, 4));
    window.drag_tiles((2, -4), (8, 4));
    window.press(Key::D);
    window.click_tile((-3, 5));
    window.click_tile((1, 0));
}

#[test]
fn neighbouring_rooms_share_a_wall_and_take_doors_and_windows() {
    let (_shell, window) = &mut Window::on_the_seam();
    two_rooms(window);
    assert_eq!([0, 1].map(|y| walls(window, 0, y)), [".#......d......#.", ".#......#......#."]);
    window.press_with(SHIFT, Key::D);
    window.drag_tiles((-5, 4), (7, 4));
    assert_eq!(walls(window, 0, 4), ".#w#d#w###w#w#w#.");
    window.click_tile((-5, 4));
    assert_eq!(walls(window, 0, 4), ".###d#w###w#w#w#.");
    window.click_tile((-6, 4));
    assert!(window.shows("cannot go where walls meet"));
    assert_eq!((Census::of(window.world()).unwrap().buildings, problems(window)), (1, vec![]));
}

#[test]
fn a_room_shows_a_ghost_and_escape_leaves_nothing() {
    let (_shell, window) = &mut Window::on_the_seam();
    let (before, wall) = (documents(window.world()), window.point((-6, 0)));
    let bare = window.pixel(wall);
    window.press(Key::A);
    window.hold_through(&[window.point((-6, -4)), window.point((1, 4))]);
    assert!(window.pixel(wall)[2] + 20 < bare[2], "brick shows where the wall will be");
    window.press(Key::Escape);
    window.let_go(wall);
    assert!(documents(window.world()) == before);
}

#[test]
fn floors_are_repeated_cut_back_opened_and_joined() {
    let (_shell, window) = &mut Window::on_the_seam();
    two_rooms(window);
    window.click("Repeat floor…");
    window.enter_text("More floors", "3");
    assert_eq!([0, 3].map(|floor| tile(window.world(), floor, "wall", (-3, 4))), ["door_brick", "window_brick"]);
    assert_eq!(problems(window), ["no-stairs"]);

    window.press(Key::A);
    window.click("Setback");
    window.drag_tiles((5, -4), (8, 4));
    assert_eq!(
        (walls(window, 3, 1).as_str(), tile(window.world(), 3, "roof", (6, 0))),
        (".#......#..#.....", "roof_concrete".into())
    );
    window.press(Key::PageDown);
    window.click("Atrium");
    window.drag_tiles((-3, -1), (-2, 1));
    assert_eq!(
        (walls(window, 2, 1).as_str(), tile(window.world(), 2, "ground", (-3, 0))),
        (".#.r..r.#......#.", "".into())
    );
    window.click("Balcony");
    window.drag_tiles((2, 5), (7, 7));
    assert_eq!([4, 5, 7].map(|y| walls(window, 2, y)), [".###w#######d###.", ".........r....r..", ".........rrrrrr.."]);

    window.click("Floor -1");
    window.click_at(window.rect("Setback").left_center() - egui::vec2(170.0, 0.0));
    window.drag_tiles((-6, -4), (1, 4));
    window.press(Key::J);
    window.click_tile((-5, -3));
    window.press_with(SHIFT, Key::J);
    window.click("The floor above");
    window.click_tile((0, -3));
    let shaft = |at| [-1, 0, 1, 3].map(|floor| tile(window.world(), floor, "object", at));
    assert_eq!([shaft((-5, -3)), shaft((0, -3))], [["stairs"; 4], ["lift", "lift", "", ""]]);
    assert_eq!(problems(window), [""; 0]);

    window.click("Tiles");
    window.type_into(Role::TextInput, "Search tiles", "roof");
    window.click("No roof");
    window.click_tile((-3, 2));
    assert_eq!((tile(window.world(), 4, "roof", (-3, 2)), problems(window)), (String::new(), vec!["open-interior"]));
}

#[test]
fn floors_are_inserted_locked_hidden_and_soloed() {
    let (_shell, window) = &mut Window::on_the_seam();
    two_rooms(window);
    window.press_with(CTRL, Key::J);
    window.click("Add floor below");
    assert_eq!(
        [1, 2].map(|floor| walls(window, floor, 4)),
        [".###w###########."; 2],
        "a floor between two takes their shell"
    );
    window.click("Remove floor");
    window.click("Add floor above");
    window.click("Move floor down");
    assert_eq!([0, 1, 2].map(|floor| tile(window.world(), floor, "ground", (3, 0))), ["floor_wood", "", "floor_wood"]);
    let (inside, outside) = (window.point((4, 2)), window.point((4, 7)));
    let through_the_hole = window.pixel(inside);
    for switch in ["Hide floor 0", "Solo floor"] {
        window.click(switch);
        assert_eq!(window.pixel(inside), window.pixel(outside), "{switch}");
        window.click(switch);
        assert_eq!(window.pixel(inside), through_the_hole);
    }

    window.click("Floor 2");
    window.click("Lock floor 2");
    window.click("Move floor down");
    let before = documents(window.world());
    window.click_tile((-6, 0));
    window.click("Remove floor");
    assert!(window.shows("Floor 1 is locked") && documents(window.world()) == before);
    window.click("Lock floor 1");
    window.click_tile((-6, 0));
    assert_eq!(tile(window.world(), 1, "wall", (-6, 0)), "door_brick");
}

#[test]
fn copies_are_linked_until_made_unique_and_a_prefab_in_use_says_where() {
    let (_shell, window) = &mut Window::on_the_seam();
    window.press(Key::U);
    window.drag_tiles((-3, -3), (3, 3));
    window.enter_text("Tags", "kiosk, harbour");
    window.enter_text("New property", "rent");
    window.click("Add as…");
    window.click("Number");
    window.click("Library");
    window.type_into(Role::TextInput, "Search prefabs", "harb");
    window.click("Building 1");
    window.click_tile((12, 0));
    window.enter_text("Own name", "East kiosk");
    window.enter_number("Own rent", "40");
    let copies = window.world().instances_in(crate::suite::support::rect(0, 0, 16, 1)).unwrap();
    assert_eq!(
        copies.iter().map(|copy| copy.name()).collect::<std::collections::BTreeSet<_>>(),
        ["Building 1", "East kiosk"].into()
    );

    window.press(Key::R);
    window.double_click_tile((12, 0));
    assert!(window.shows("Changes 2 instances"));
    window.click("Building 1");
    window.click_tile((12, 0));
    assert!(window.shows("cannot contain itself"));
    window.press(Key::D);
    window.click_tile((15, 0));
    window.click("Make unique");
    window.click_tile((9, 0));
    assert_eq!(
        [3, 15, -3, 9].map(|x| tile(window.world(), 0, "wall", (x, 0)) == "door_brick"),
        [true, true, false, true]
    );

    window.click("Whole world");
    window.right_click("Building 1");
    window.click("Delete…");
    assert!(window.shows("It is placed 1 time") && window.shows("On the world, at 381, 381"));
    window.click("Delete");
    assert_eq!([0, 12].map(|x| tile(window.world(), 0, "ground", (x, 0))), ["pavement", "floor_wood"]);
}
