//! The arrangement of panels that is kept in the preferences.

use egui::{Key, Role};
use egui_kittest::kittest::Queryable;

use crate::suite::support::Shell;
use crate::suite::window::Window;

/// The default layout as version 0.1.0 stores it, with Altitudes in front and the Outline in a window of its own.
const RELEASED: &str = include_str!("layouts/released.ron");

fn open_with(preferences: &str) -> (Shell, Window) {
    let shell = Shell::new();
    shell.run("new p --seed 1 --size 8x8");
    std::fs::write(shell.path("preferences.ron"), preferences).unwrap();
    let window = Window::open(Some(&shell.path("p")), &shell.path("preferences.ron"));
    (shell, window)
}

/// A click makes the window store its preferences.
fn stored(shell: &Shell, window: &mut Window) -> String {
    window.click("Help");
    window.press(Key::Escape);
    std::fs::read_to_string(shell.path("preferences.ron")).unwrap()
}

/// Each group of tabs, as it is written.
fn tab_groups(preferences: &str) -> Vec<&str> {
    preferences.split("tabs:[").skip(1).map(|rest| rest.split(']').next().unwrap()).collect()
}

#[test]
fn a_released_layout_loads_and_is_stored_in_the_same_form() {
    let (shell, mut window) = open_with(RELEASED);
    assert_eq!(window.harness.query_all_by_role(Role::Tab).count(), 19);
    assert!(window.shows("Altitude 5") && window.shows("POIs, districts, buildings and entities are listed here"));

    let stored = stored(&shell, &mut window);
    assert_ne!(stored, RELEASED);
    assert_eq!(tab_groups(&stored), tab_groups(RELEASED));
}

#[test]
fn a_layout_with_an_unknown_panel_is_reset_and_the_other_preferences_stay() {
    let (shell, mut window) = open_with(&RELEASED.replace("Minimap", "Weather"));
    assert!(window.shows("Minimap picture") && !window.shows("Altitude 5"));
    assert!(stored(&shell, &mut window).contains("right_click_erases:true"));

    window.go_to("altitudes panel");
    assert!(window.shows("Altitude 5"));
}
