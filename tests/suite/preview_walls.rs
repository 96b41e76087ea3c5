//! The preview's walker and taxi among walls and roofs.

use egui::{Event, Key, Modifiers};

use crate::project::Project;
use crate::scene::View;
use crate::suite::support::{Shell, paved, scripted};
use crate::suite::window::Window;

/// Three storeys from (10, 10) to (16, 16), with a door in the south wall, and a lake.
const HOUSE: &str = r#"World(start: (13, 20)), Prefab(name: "House", size: (7, 7)), Room(area: (0, 0, 7, 7)), Repeat(2),
    Floor(0), Door((3, 6)), Close, Place(prefab: "House", at: (10, 10)), Paint(tile: "water", shape: Rect(40, 40, 20, 20))"#;

fn flying() -> (Shell, Window) {
    let shell = Shell::new();
    Project::create(&shell.path("p"), &scripted(&paved(), HOUSE)).unwrap();
    let mut window = Window::open(Some(&shell.path("p")), &shell.path("preferences.ron"));
    window.click("Preview picture");
    (shell, window)
}

fn go(window: &mut Window, at: &str, altitude: f32) {
    window.harness.event(Event::Paste(format!("--at {at} --altitude {altitude}")));
    window.settle();
}

fn holding(window: &mut Window, key: Key) -> View {
    window.hold_key(key, 25);
    window.view()
}

#[test]
fn walls_stop_the_walker_and_the_taxi_until_they_are_switched_off() {
    let (_shell, mut window) = flying();
    for (at, altitude, stop) in [("11,19", 0.0, 17), ("13,17", 0.0, 11), ("13,19", 2.5, 17)] {
        go(&mut window, at, altitude);
        assert_eq!(holding(&mut window, Key::W).position.y.floor() as i32, stop, "from {at}");
    }
    go(&mut window, "13,13", 4.0);
    assert!((3.0..3.1).contains(&holding(&mut window, Key::Q).altitude));

    window.press_with(Modifiers::SHIFT, Key::T);
    assert!(holding(&mut window, Key::Q).altitude < 2.0);
    go(&mut window, "11,19", 0.0);
    assert!(holding(&mut window, Key::W).position.y < 15.0);
}

#[test]
fn going_on_foot_lands_on_the_street_the_roof_or_the_storey_that_the_camera_is_in() {
    let (_shell, mut window) = flying();
    for (at, altitude, floor) in [("20,20", 7.3, 0), ("13,13", 7.3, 3), ("13,13", 1.2, 1)] {
        go(&mut window, at, altitude);
        window.press(Key::T);
        assert!(window.shows(&format!("On foot  ·  floor {floor}")), "from {at} at {altitude}");
        window.press(Key::T);
        let view = window.view();
        assert_eq!((view.is_on_foot(), view.altitude), (false, floor as f32 + 1.0));
    }
}

#[test]
fn the_walker_is_never_left_on_open_water_or_in_mid_air() {
    let (_shell, mut window) = flying();
    go(&mut window, "50,50", 3.0);
    window.press(Key::T);
    assert!(window.shows("nowhere to stand") && window.view().altitude == 3.0);

    for (at, is_on_foot) in [("13,13", true), ("20,20", false)] {
        go(&mut window, at, 0.4);
        window.press(Key::T);
        window.press(Key::E);
        assert_eq!((window.view().is_on_foot(), window.view().altitude), (is_on_foot, 1.0), "at {at}");
    }
    window.press(Key::T);
    window.press_with(Modifiers::ALT, Key::Num2);
    window.click("Altitude scrubber");
    assert!(!window.view().is_on_foot() && window.view().altitude > 1.0);
}

#[test]
fn a_shortcuts_letter_does_not_steer_when_its_modifier_is_let_go_first() {
    let (_shell, mut window) = flying();
    go(&mut window, "20,20", 3.0);
    let before = window.view().position;
    let key = |pressed, modifiers| Event::Key { key: Key::S, physical_key: None, pressed, repeat: false, modifiers };
    window.harness.event(key(true, Modifiers::COMMAND));
    window.harness.run_steps(5);
    window.harness.event(key(false, Modifiers::NONE));
    window.settle();
    assert_eq!(window.view().position, before);
    assert!(holding(&mut window, Key::S).position.y > before.y);
}
