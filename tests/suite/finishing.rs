//! The window at rest, under a trackpad, and in small things.

use egui::{Event, Modifiers, MouseWheelSource, MouseWheelUnit, TouchPhase, vec2};

use crate::project::Project;
use crate::suite::support::{Shell, paved};
use crate::suite::window::Window;
use crate::ui::Headless;

#[test]
fn a_window_at_rest_asks_for_no_frames() {
    let shell = Shell::new();
    Project::create(&shell.path("p"), &paved()).unwrap();
    let mut window = Headless::open(&Headless::device().unwrap(), &shell.path("p"), &shell.path("recovery")).unwrap();
    window.settle().unwrap();
    let mut repaints = |events: Vec<Event>| window.frame(events).map(|_| window.wants_repaint).unwrap();
    assert!(repaints(vec![Event::PointerMoved((500.0, 500.0).into())]));
    (0..120).for_each(|_| _ = repaints(Vec::new()));
    // Chunks that are baked ahead of the camera wake it, and on a busy machine they come late.
    assert!((0..50).any(|_| !(0..30).any(|_| repaints(Vec::new()))));
}

#[test]
fn two_fingers_pan_and_a_pinch_zooms() {
    let (_shell, mut window) = Window::on_the_seam();
    let (corner, scale) = (window.point((0, 0)), window.scale((0, 0)));
    window.harness.hover_at(corner);
    let (unit, source, phase) = (MouseWheelUnit::Point, MouseWheelSource::Trackpad, TouchPhase::Move);
    window.harness.event(Event::MouseWheel {
        unit,
        source,
        phase,
        delta: vec2(30.0, -50.0),
        modifiers: Modifiers::NONE,
    });
    window.harness.run_steps(20);
    assert!(window.point((0, 0)).distance(corner + vec2(30.0, -50.0)) < 1.0);
    assert!((window.scale((0, 0)) / scale - 1.0).abs() < 0.01);
    window.harness.event(Event::Zoom(2.0));
    window.settle();
    assert!((window.scale((0, 0)) / scale - 2.0).abs() < 0.1);
}

#[test]
fn a_search_matches_the_starts_of_words() {
    let (_shell, mut window) = Window::on_the_seam();
    window.click("Tiles");
    window.type_into(egui::Role::TextInput, "Search tiles", "street ben");
    assert!(window.shows("Bench"));
    window.type_into(egui::Role::TextInput, "Search tiles", "TREE");
    assert!(window.shows("Oak") && !window.shows("Bench"), "a bench is in the group Street");
}

#[test]
fn keys_that_follow_the_one_for_a_dialog_are_not_shortcuts() {
    let (_shell, mut window) = Window::on_the_seam();
    let press = |key| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::NONE };
    window.harness.input_mut().events.extend([egui::Key::F7, egui::Key::B].map(press));
    window.settle();
    assert!(window.shows("Go to a view") && window.shows("Select: click a thing"));
}
