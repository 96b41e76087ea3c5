//! Keys that do what a designer expects, wherever the pointer rests.

use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::suite::support::{rect, tile};
use crate::suite::window::Window;

/// Whether a key moves the preview's camera.
fn flies(window: &mut Window, key: Key) -> bool {
    let before = window.view().position;
    window.hold_key(key, 4);
    window.view().position != before
}

fn holds_door_tool(window: &Window) -> bool {
    let button = window.harness.get_by_role_and_label(Role::Button, "Door");
    button.accesskit_node().toggled() == Some(egui::accesskit::Toggled::True)
}

#[test]
fn the_flight_keys_follow_the_focus_and_the_layout_and_never_the_pointer() {
    let (_shell, mut window) = Window::on_the_seam();
    for picture in ["Preview picture", "World canvas"] {
        let rest = |window: &mut Window| window.harness.hover_at(window.rect(picture).center());
        rest(&mut window);
        assert!(!flies(&mut window, Key::D) && holds_door_tool(&window), "{picture}");
        window.click("Flight preview");
        rest(&mut window);
        assert!(flies(&mut window, Key::A), "{picture}");
        window.press(Key::Escape);
        assert!(holds_door_tool(&window) && !flies(&mut window, Key::A), "{picture}");

        window.click("Fly layout");
        window.click("Bookmarks");
        rest(&mut window);
        assert!(flies(&mut window, Key::A), "{picture}");
        window.click("Build layout");
    }
}

#[test]
fn a_flight_key_is_rebound_without_taking_a_tools_key() {
    let (_shell, mut window) = Window::on_the_seam();
    window.press(Key::F1);
    window.type_into(Role::TextInput, "Search shortcuts", "north");
    window.click("Fly or walk north");
    window.press_with(Modifiers::SHIFT, Key::B);
    assert!(!window.shows("were taken from"));
    window.click("Close");
    window.press(Key::B);
    assert!(window.shows("Brush: "));
    window.click("Fly layout");
    assert!(window.shows("Fly: B A S D") && flies(&mut window, Key::B) && !flies(&mut window, Key::W));
}

#[test]
fn ctrl_d_duplicates_tiles_entities_and_buildings_and_selects_the_copy() {
    let (_shell, mut window) = Window::on_the_seam();
    let twice = |window: &mut Window| (0..2).for_each(|_| window.press_with(Modifiers::COMMAND, Key::D));
    window.paint("Lawn", (-2, -20), (-2, -20));
    window.press(Key::R);
    window.drag_tiles((-2, -20), (-1, -19));
    twice(&mut window);
    let is_lawn = [-2, -1, 0, 1, 2, 3, 4].map(|x| tile(window.world(), 0, "ground", (x, -20)) == "lawn");
    assert_eq!(is_lawn, [true, false, true, false, true, false, false]);

    window.press(Key::Escape);
    window.go_to("place entity");
    window.click_tile((5, -10));
    twice(&mut window);
    let placed = window.world().entities_in(rect(0, -12, 20, 5)).unwrap();
    assert_eq!(std::collections::BTreeSet::from_iter(placed.iter().map(|placed| placed.entity.at.x)), [5, 6, 7].into());

    window.press(Key::U);
    window.drag_tiles((2, 2), (7, 7));
    twice(&mut window);
    let corners =
        Vec::from_iter(window.world().instances_in(rect(0, 0, 40, 40)).unwrap().iter().map(|found| found.rect.min.x));
    assert!(corners.len() == 3 && [2, 8, 14].iter().all(|x| corners.contains(x)), "{corners:?}");
}

#[test]
fn height_shading_is_switched_off_except_while_the_ground_is_shaped() {
    let (_shell, mut window) = Window::on_the_seam();
    let at = window.point((-40, 40));
    let shaded = window.pixel(at)[0];
    window.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::H);
    // Pavement lies at height 2, where the shade leaves 0xcc of 0xff.
    let plain = window.pixel(at)[0];
    assert!((u32::from(plain) * 0xcc / 0xff).abs_diff(shaded.into()) <= 4 && plain > shaded, "{shaded}, {plain}");
    window.click("Height");
    assert_eq!(window.pixel(at)[0], shaded);
}
