//! The four layouts, and the arrangement of each that is kept in the preferences.

use egui::{Key, Modifiers, Role, vec2};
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
    assert!(
        window.shows("Altitude 5") && window.shows("POIs, districts, roads, buildings and entities are listed here")
    );

    let stored = stored(&shell, &mut window);
    assert_ne!(stored, RELEASED);
    assert_eq!(tab_groups(&stored), tab_groups(RELEASED));
}

#[test]
fn a_layout_with_an_unknown_panel_is_reset_and_the_other_preferences_stay() {
    let (shell, mut window) = open_with(&RELEASED.replace("Minimap", "Weather"));
    assert!(window.shows("Preview picture") && !window.shows("Altitude 5"));
    assert!(stored(&shell, &mut window).contains("right_click_erases:true"));

    window.go_to("altitudes panel");
    assert!(window.shows("Altitude 5"));
}

fn share(window: &Window, label: &str) -> f32 {
    window.rect(label).area() / window.harness.ctx.content_rect().area()
}

fn tabs(window: &Window) -> usize {
    window.harness.query_all_by_role(Role::Tab).count()
}

#[test]
fn each_layout_gives_the_window_to_its_job() {
    let (_shell, mut window) = Window::on_the_seam();
    window.resize(1600.0, 1000.0);
    assert!(share(&window, "World canvas") >= 0.55, "{}", share(&window, "World canvas"));
    assert!(["Palette", "Layers", "Floors", "Preview picture"].iter().all(|label| window.shows(label)));
    window.click("Fly layout");
    assert!(share(&window, "Preview picture") >= 0.6, "{}", share(&window, "Preview picture"));
    assert!(window.shows("Altitude scrubber") && window.shows("Draw new"));
    window.press_with(Modifiers::ALT, Key::Num3);
    assert!(window.shows("Add art…") && window.shows("Scratch canvas") && !window.shows("Preview picture"));

    window.press(Key::F9);
    assert!(share(&window, "Playtest picture") >= 0.6, "{}", share(&window, "Playtest picture"));
    window.click("Stop the playtest");
    assert!(window.shows("Add art…"), "stopping goes back to the layout that the playtest interrupted");
}

#[test]
fn a_flight_is_as_fast_in_either_preview_and_the_canvas_keeps_up_with_a_large_one() {
    let (_shell, mut window) = Window::on_the_seam();
    let flown = ["Flight preview", "Fly layout"].map(|label| {
        window.click(label);
        let start = window.view().position.x;
        window.hold_key(Key::D, 50);
        window.view().position.x - start
    });
    assert!(flown[0] > 15.0 && (flown[0] - flown[1]).abs() < 1.0, "{flown:?}");
    let camera = window.view().position;
    assert!(window.rect("World canvas").contains(window.harness.state().canvas_point(camera)));
}

#[test]
fn a_camera_that_glides_when_its_preview_is_hidden_comes_to_rest() {
    let (_shell, mut window) = Window::on_the_seam();
    window.click("Fly layout");
    window.harness.key_down(Key::D);
    window.harness.run_steps(5);
    window.harness.key_press_modifiers(Modifiers::ALT, Key::Num4);
    window.harness.key_up(Key::D);
    window.settle();
    assert!(window.shows("Playtest from here") && window.view().position.x > 1.0);
}

#[test]
fn the_side_columns_keep_their_width_when_the_window_changes_size() {
    let (_shell, mut window) = Window::on_the_seam();
    let sides = |window: &Window| [window.rect("World canvas").left(), window.rect("Preview picture").width()];
    let before = sides(&window);
    for (width, height) in [(1280.0, 720.0), (2400.0, 1200.0)] {
        window.resize(width, height);
        assert!(sides(&window).iter().zip(before).all(|(now, was)| (now - was).abs() < 2.0), "{:?}", sides(&window));
    }
}

#[test]
fn each_layout_is_remembered_and_reset_by_itself() {
    let (shell, mut window) = Window::on_the_seam();
    window.toggle_problems();
    let canvas = window.rect("World canvas");
    window.click("Fly layout");
    let preview = window.rect("Preview picture");
    let divider = window.rect("World canvas").left_center() - vec2(33.5, 0.0);
    window.drag_through(&[divider, divider - vec2(40.0, 0.0), divider - vec2(200.0, 0.0)]);
    let narrowed = window.rect("Preview picture");
    assert!(narrowed.width() < preview.width() - 150.0);
    drop(window);

    let mut window = Window::open(Some(&shell.path("p")), &shell.path("preferences.ron"));
    assert_eq!(window.rect("Preview picture"), narrowed);
    window.go_to("reset layout");
    assert_eq!(window.rect("Preview picture"), preview);
    window.click("Build layout");
    assert!(window.rect("World canvas") == canvas && window.shows("Nothing is wrong"));
}

#[test]
fn one_key_fills_the_window_with_the_panel_that_was_clicked_last() {
    let (_shell, mut window) = Window::on_the_seam();
    let (canvas, all) = (window.rect("World canvas"), tabs(&window));
    window.harness.hover_at(window.rect("Preview picture").center());
    window.press(Key::F11);
    assert!(tabs(&window) == 1 && share(&window, "World canvas") > 0.8);
    window.press(Key::F11);
    assert_eq!((window.rect("World canvas"), tabs(&window)), (canvas, all));

    window.click("Flight preview");
    window.press(Key::F11);
    assert!(tabs(&window) == 1 && share(&window, "Preview picture") > 0.75);
    window.press(Key::B);
    assert_eq!(window.rect("World canvas").x_range(), canvas.x_range(), "a tool needs the canvas back");

    window.right_click("Outline");
    window.click("Fill the window");
    assert!(tabs(&window) == 1 && window.shows("Search the world"));
}

#[test]
fn problems_are_a_count_until_they_are_asked_for() {
    let (_shell, mut window) = Window::on_the_seam();
    assert!(window.shows("No problems"));
    window.press(Key::A);
    window.drag_tiles((-4, -4), (4, 4));
    let canvas = window.rect("World canvas");
    let is_listed = |window: &Window| window.shows("Add a door");
    assert!(!is_listed(&window));
    window.click("1 problem");
    assert!(is_listed(&window) && window.rect("Add a door").top() > window.rect("World canvas").bottom());
    window.click("1 problem");
    assert!(!is_listed(&window) && window.rect("World canvas") == canvas);
}
