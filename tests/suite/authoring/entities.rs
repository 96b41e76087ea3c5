//! Entity types, and entities and zones with their properties.

use egui::{Key, Role};

use super::{CTRL, SHIFT};
use crate::check;
use crate::edit::primitives::entities;
use crate::suite::window::Window;
use crate::world::{PlacedEntity, Value, Waypoint};

fn all(window: &Window) -> Vec<PlacedEntity> {
    let mut found = window.world().entities_in(crate::suite::support::rect(-64, -64, 128, 128)).unwrap();
    found.sort_by_key(|placed| placed.entity.at);
    found
}

fn define_a_guard(window: &mut Window) {
    window.click("Entity types");
    window.click("Add type");
    window.enter_text("Type name", "Guard");
    for (name, sort) in [
        ("armed", "Yes or no"),
        ("rank", "Choice"),
        ("boss", "Link to an entity"),
        ("patrol", "Route"),
        ("pay", "Number"),
    ] {
        window.type_into(Role::TextInput, "New property", name);
        window.click("Add as…");
        window.click(sort);
    }
    window.enter_text("New option of rank", "captain");
    window.press(Key::N);
    window.choose("Entity type", "Guard");
}

#[test]
fn typed_properties_are_set_on_several_entities_at_once_and_follow_a_rename() {
    let (_shell, window) = &mut Window::on_the_seam();
    // Tall enough for the Inspector to show every property.
    window.resize(1600.0, 1900.0);
    define_a_guard(window);
    [(-6, 0), (0, 0), (6, 0)].into_iter().for_each(|at| window.click_tile(at));
    window.press(Key::R);
    window.click_tile((-6, 0));
    window.drag_tiles_with(SHIFT, (0, 0), (0, 0));
    assert!(window.shows("2 entities"));
    window.enter_number("Pay", "12.5");
    window.choose("Rank", "captain");
    window.click("Armed");
    window.click("Boss");
    window.click_tile((6, 0));
    window.click("Patrol");
    window.click_tile((0, 8));
    window.press(Key::Escape);
    let guards = all(window);
    let expected =
        [("armed", Value::Bool(true)), ("pay", Value::Number(12.5)), ("rank", Value::Choice("captain".into()))];
    assert!(
        guards[..2].iter().all(|guard| expected.iter().all(|(name, value)| guard.entity.properties[*name] == *value))
    );
    assert!(guards[2].entity.properties.is_empty());
    assert_eq!(guards[0].entity.properties["patrol"], Value::Route(vec![Waypoint(6, 8, 0.0)]));
    assert_eq!(entities::follow(window.world(), &[], &guards[1].entity.properties["boss"]).unwrap().id, guards[2].id);

    window.click("Entity types");
    window.click("Rename, retype or remove pay");
    window.click("Rename property");
    assert!(window.shows("It is used 2 times"));
    window.enter_text("New name", "wage");
    window.click("Delete captain");
    window.click("Delete");
    assert_eq!(all(window)[0].entity.properties.keys().collect::<Vec<_>>(), ["armed", "boss", "patrol", "wage"]);
}

#[test]
fn a_link_survives_moving_into_a_poi_and_copying_and_is_reported_once_broken() {
    let (_shell, window) = &mut Window::on_the_seam();
    window.press(Key::O);
    window.click_tile((10, -20));
    window.press(Key::N);
    window.choose("Entity type", "Landing pad");
    window.drag_tiles((-12, 4), (-9, 6));
    window.click_tile((-2, 5));
    window.click("Next stop");
    window.click_tile((-12, 4));
    let target = |window: &Window, index: usize| {
        let pad = &all(window)[index];
        entities::follow(window.world(), &pad.path, &pad.entity.properties["next stop"])
            .map(|found| window.world().size().near(found.entity.rect(), (0, 0).into()))
    };
    assert_eq!(target(window, 1), Some(crate::suite::support::rect(-12, 4, 4, 3)));
    window.click_tile((-10, 5));
    window.drag_tiles((-9, 6), (-6, 6));
    assert!(target(window, 1).is_some_and(|rect| rect.size().width > 5), "a corner resizes a zone");
    window.press_with(CTRL, Key::Z);
    window.press(Key::Escape);
    window.drag_tiles((-12, 4), (8, -20));
    assert_eq!((all(window)[1].path.len(), target(window, 0)), (1, Some(crate::suite::support::rect(8, -20, 4, 3))));

    window.press(Key::Delete);
    window.toggle_problems();
    assert!(window.shows("links to an entity that no longer exists"));
    window.toggle_problems();
    window.press_with(CTRL, Key::Z);
    window.click_tile((8, -20));
    window.drag_tiles_with(SHIFT, (-2, 5), (-2, 5));
    window.press_with(CTRL, Key::C);
    window.press_with(CTRL, Key::V);
    window.click_tile((-30, 25));
    assert!(all(window).len() == 4 && check::run(window.world()).is_empty());
}

#[test]
fn a_click_finds_what_stands_under_the_pointer_now() {
    let (_shell, window) = &mut Window::on_the_seam();
    window.press(Key::N);
    [(-1, 0), (3, 0)].into_iter().for_each(|at| window.click_tile(at));
    window.press(Key::R);
    for (at, left) in [((3, 0), 1), ((3, 0), 1), ((-1, 0), 0)] {
        window.click_tile(at);
        window.press(Key::Delete);
        assert_eq!(all(window).len(), left);
    }
    window.press_with(CTRL, Key::Z);
    window.drag_tiles((-1, 0), (-1, 4));
    assert_eq!(Vec::from_iter(all(window).iter().map(|placed| placed.entity.at)), [(-1, 4).into()]);
}
