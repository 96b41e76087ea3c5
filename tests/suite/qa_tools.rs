//! QA's tools round the preview, in the window.

use egui::{Event, Key, Modifiers, vec2};

use crate::edit::command::shape::At;
use crate::edit::{Editor, commands};
use crate::project::Project;
use crate::runtime::Bundle;
use crate::scene::{Fog, Tier};
use crate::suite::support::{Shell, Verbs, paved, rect};
use crate::suite::window::Window;

/// A three-storey building east of where the camera opens.
fn open_on_a_building() -> (Shell, Window) {
    let (shell, mut editor) = (Shell::new(), Editor::new(paved()));
    editor.run("Start", commands::EditWorld { start: Some(At((100, 100).into())), ..Default::default() }).unwrap();
    editor.build(rect(104, 96, 9, 9), 3);
    Project::create(&shell.path("QA's city"), editor.world()).unwrap();
    let mut window = Window::open(Some(&shell.path("QA's city")), &shell.path("preferences.ron"));
    window.click("Fly layout");
    (shell, window)
}

#[test]
fn a_view_is_copied_rendered_saved_bookmarked_and_pasted() {
    let (shell, mut window) = open_on_a_building();
    window.enter_number("Altitude", "4.5");
    window.enter_number("Time", "21:30");
    window.click("Options");
    ["Haze", "Reduced", "Chunk grid", "Passenger's window", "1280 px"]
        .into_iter()
        .for_each(|option| window.click(option));
    window.press(Key::Escape);
    let (command, view) = (window.copied_view(), window.view());
    assert_eq!(
        (view.altitude, view.time.to_string(), view.fog, view.forced_tier),
        (4.5, "21:30".into(), Fog::Haze, Some(Tier::Reduced))
    );
    assert!(view.overlays.chunks && view.passenger_frame);

    window.press(Key::F12);
    window.enter_path("File", &shell.path("saved.png"));
    shell.run(command.strip_prefix("skywright ").unwrap());
    assert!(shell.picture("view.png") == shell.picture("saved.png"));

    window.press_with(Modifiers::COMMAND, Key::B);
    window
        .harness
        .event(Event::Paste("skywright render x --out y.png --at -3,7 --altitude 2 --mode ground --solo 1".into()));
    window.settle();
    assert!(
        window.shows("On foot  ·  floor 2  ·  only floor 1") && window.view().position == glam::DVec2::new(381.5, 7.5)
    );
    window.harness.event(Event::Paste("hello".into()));
    window.settle();
    assert!(window.shows("That is not a view"));
    window.click("Go to View 1");
    assert_eq!(window.copied_view(), command);

    window.click("Altitudes");
    window.click("Altitude 10");
    assert_eq!(window.view().altitude, 10.0);
}

#[test]
fn a_click_in_the_preview_selects_the_building_on_its_floor() {
    let (_shell, mut window) = open_on_a_building();
    window.enter_number("Altitude", "5");
    window.click_at(window.rect("Preview picture").center() + vec2(200.0, 0.0));
    window.click("Inspector");
    assert!(window.shows("9×9") && window.shows("floor 2"));
}

#[test]
fn a_path_is_drawn_marked_where_it_collides_raised_played_and_recorded() {
    let (_shell, mut window) = open_on_a_building();
    window.click("Paths");
    window.click("Draw new");
    window.enter_number("New points at altitude", "2");
    [(96, 100), (108, 100), (120, 100)].into_iter().for_each(|at| window.drag_tiles(at, at));
    assert!(window.shows("1 collision"));
    let timeline = window.rect("Timeline");
    let middle =
        egui::pos2(timeline.center().x + 7.0, timeline.bottom() - 6.0 - (timeline.height() - 14.0) * 2.0 / 11.5);
    window.drag_through(&[middle, middle - vec2(0.0, 20.0), egui::pos2(middle.x, timeline.top() + 30.0)]);
    assert!(window.shows("No collisions"));

    window.click_at(timeline.left_top() + vec2(23.0, 10.0));
    window.click("Play the flight");
    window.harness.run_steps(150);
    assert!((window.view().position.x - 120.5).abs() < 0.1);

    window.click("Record");
    window.harness.hover_at(window.rect("Preview picture").center());
    window.hold_key(Key::S, 20);
    window.hold_key(Key::E, 20);
    window.click("Stop recording");
    let recorded = window.world().flight_paths().find(|(_, path)| path.name == "Flight 2").unwrap().1.clone();
    let (first, last) = (recorded.points[0], recorded.points[recorded.points.len() - 1]);
    assert!(recorded.points.len() == 3 && last.1 > first.1 + 5.0 && last.2 > first.2 + 1.0, "{recorded:?}");
}

#[test]
fn a_setting_shows_at_once_undoes_in_one_step_and_is_exported() {
    let (shell, mut window) = open_on_a_building();
    let street = window.rect("Preview picture").center() - vec2(240.0, 0.0);
    let before = window.pixel(street);
    window.click("Settings");
    window.enter_number("Clarity per floor", "0.5");
    assert!(window.pixel(street)[2] > before[2] + 10, "it fades toward the pale air");
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.pixel(street), before);

    window.press(Key::F11);
    window.enter_number("Other rendering", "2.9");
    window.press(Key::F11);
    window.press(Key::F3);
    assert!(window.shows("OVERRUN"));
    window.press_with(Modifiers::COMMAND, Key::E);
    window.enter_path("File", &shell.path("city"));
    assert_eq!(Bundle::open(shell.path("city.skyworld")).unwrap().world().settings().budget.other_ms, 2.9);
}

#[test]
fn a_tap_moves_the_time_slider_and_the_scrubber() {
    let (_shell, mut window) = open_on_a_building();
    window.tap(window.rect("Time of day").right_center() - vec2(8.0, 0.0));
    window.tap(window.rect("Altitude scrubber").center());
    let view = window.view();
    assert!(view.time.minutes() > 21 * 60 && view.altitude > 7.0, "{} at {}", view.time, view.altitude);
}
