//! Overmap objects and the playtest, in the window.

use egui::{Key, Modifiers};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::project::Project;
use crate::suite::support::{Shell, documents, paved, scripted};
use crate::suite::window::Window;

const TOWN: &str = r#"
    World(start: (0, 0)),
    Prefab(name: "House", size: (7, 7)), Room(area: (0, 0, 7, 7)), Repeat(1), Stairs(at: (3, 1)), Floor(0), Door((3, 6)), Close,
    Place(prefab: "House", at: (-3, -9)), Paint(tile: "cable", shape: Rect(0, 5, 100, 1)),
    Airship("Gull"), Object(name: "Gull", at: (1.5, 1.5, 30.0), vessel: "Gull")"#;

fn town(edits: &str) -> (Shell, Window) {
    let shell = Shell::new();
    Project::create(&shell.path("p"), &scripted(&paved(), edits)).unwrap();
    let window = Window::open(Some(&shell.path("p")), &shell.path("preferences.ron"));
    (shell, window)
}

fn playing() -> (Shell, Window) {
    playing_in(TOWN, (0, 0))
}

fn playing_in(edits: &str, start: (i32, i32)) -> (Shell, Window) {
    let (shell, mut window) = town(edits);
    window.harness.hover_at(window.point(start));
    window.harness.step();
    window.press(Key::F9);
    window.harness.hover_at(window.rect("Playtest picture").center());
    (shell, window)
}

#[test]
fn a_walker_stops_at_walls_takes_stairs_and_follows_a_click() {
    let (_shell, mut window) = playing();
    assert!(window.shows("On foot  ·  0, 0, floor 0"));
    window.hold_key(Key::W, 70);
    assert!(window.shows("0, 376, floor 0"));
    window.press(Key::E);
    assert!(window.shows("0, 376, floor 1"));
    window.click("Call the taxi");
    assert!(window.shows("go out under the open sky"));
    let picture = window.rect("Playtest picture");
    let tile = picture.size().max_elem() / 1600.0 * 64.0;
    // A click picks only a tile that has been drawn, and drawing goes on in the background.
    let has_set_off = (0..100).any(|_| {
        window.click_at(picture.center() + egui::vec2(2.0, 3.0) * tile);
        std::thread::sleep(std::time::Duration::from_millis(100));
        window.harness.run_steps(60);
        !window.shows("0, 376, floor 1")
    });
    assert!(has_set_off);
    window.wait_for("2, 379, floor 1");
}

#[test]
fn a_player_boards_lands_cuts_the_power_and_jumps_and_the_project_is_unchanged() {
    let (_shell, mut window) = playing();
    let before = documents(window.world());
    window.click("Look up");
    assert!(window.shows("Gull: close to the south-east (dx +1, dy -1), 30 m above"));
    window.click("Fast forward");
    let board = |window: &mut Window| {
        ["Call the taxi", "Fly to…", "Gull"].into_iter().for_each(|label| window.click(label));
        window.wait_for("In the taxi  ·  30 m");
        window.click("Board");
        assert!(window.shows("Aboard Gull  ·  deck 0"));
    };
    for (has_parachute, outcome) in [(false, "take 100 damage"), (true, "You land unhurt")] {
        board(&mut window);
        if has_parachute {
            window.click("Parachute");
        }
        window.click("Jump");
        window.wait_for(outcome);
    }
    board(&mut window);
    for (button, outcome) in
        [("Land nearby", "Gull has landed"), ("Take off", "Gull has taken off"), ("Power", "Gull has crashed")]
    {
        window.click(button);
        window.wait_for(outcome);
    }
    assert!(documents(window.world()) == before);
}

#[test]
fn a_player_takes_the_helm_reads_the_instruments_and_sinks_to_a_landing() {
    let pond = r#"Paint(tile: "water", shape: Rect(46, 64, 4, 4)), EditObject(object: "Gull", charge: 600.0)"#;
    let (_shell, mut window) = playing_in(&format!("{TOWN}, {pond}"), (0, 0));
    ["Fast forward", "Call the taxi", "Fly to…", "Gull"].into_iter().for_each(|label| window.click(label));
    window.wait_for("In the taxi  ·  30 m");
    ["Board", "Take the helm"].into_iter().for_each(|label| window.click(label));
    for reading in
        ["Heading 0°", "Speed 0.0 m/s", "Altitude 30 m, z-level 3", "Charge 9:", "Gas 2:00", "there is water below"]
    {
        assert!(window.shows(reading), "{reading}");
    }
    assert!(window.harness.get_by_label("Land here").accesskit_node().is_disabled());
    window.hold_key(Key::Q, 45);
    assert!(window.shows("Altitude 2 m") && window.shows("It cannot land there: there is water below"));

    window.hold_key(Key::D, 12);
    assert!(!window.shows("Heading 0°"));
    let throttle = window.rect("Throttle");
    window.click_at(throttle.center_top() + egui::vec2(0.0, 3.0));
    window.wait_for("Speed 6.0 m/s");
    window.wait_for("Clear to land");
    window.hold_key(Key::S, 45);
    assert!(window.shows("Speed 0.0 m/s"), "the throttle stops at zero on its way astern");
    assert!(window.shows("Clear to land"));
    window.hold_key(Key::Q, 2);
    window.wait_for("Gull is on the ground");
    window.hold_key(Key::E, 10);
    assert!(window.shows("Gull has taken off"));
    window.click("Leave the helm");
    assert!(window.shows("Aboard Gull  ·  deck 0"));
    let view = window.view();
    assert!(!view.is_on_foot() && view.position.x > 60.0, "a deck's view is of the planet: {view:?}");

    ["Take the helm", "Power"].into_iter().for_each(|label| window.click(label));
    window.wait_for("Gull has crashed");
    assert!(!window.shows("Leave the helm") && window.view().is_on_foot());
}

#[test]
fn the_taxi_lands_on_a_pad_and_a_bookmark_keeps_the_players_camera() {
    let edits = format!("World(start: (24, 15)), {}", crate::suite::runtime::taxi::BLOCK);
    let (_shell, mut window) = playing_in(&edits, (24, 15));
    window.click("Call the taxi");
    window.hold_key(Key::D, 10);
    assert!((25.0..26.0).contains(&window.view().position.x));
    assert!(window.shows("A building stops the taxi"));
    window.hold_key(Key::E, 35);
    window.hold_key(Key::D, 2);
    assert!(window.shows("no landing pad"));
    window.hold_key(Key::D, 10);
    assert!(window.shows("Clear to land on a landing pad on floor 4"));
    window.harness.get_by_label("Land and get out").click();
    let footings = (0..120).map(|_| {
        window.harness.step();
        window.harness.state().playtest_view().unwrap().footing
    });
    let fading = footings.filter(|footing| footing.fract() > 0.0).count();
    assert!(fading >= 10, "the flyer's picture became the walker's in {fading} frames");
    window.wait_for("15, floor 4");
    window.click("Walk in");
    window.wait_for("15, floor 3");

    window.press_with(Modifiers::COMMAND, Key::B);
    let view = crate::qa::ViewArguments::read(&window.world().bookmarks().next().unwrap().1.view).unwrap();
    assert!(view.is_on_foot() && view.altitude == 3.0 && (29.0..34.0).contains(&view.position.x), "{view:?}");
}

#[test]
fn the_overlays_show_loaded_chunks_networks_and_air_zones() {
    let (_shell, mut window) = playing();
    let (on_the_cable, indoors) = (window.point((3, 5)), window.point((0, -5)));
    for (action, line, at) in [
        ("Show networks", "1 network, the largest in 4 chunks", on_the_cable),
        ("Show air zones", "1 air zone on floor 0, 0 sealed", indoors),
        ("Show loaded chunks", "11 chunks loaded", window.point((8, 8))),
    ] {
        let before = window.pixel(at);
        window.go_to(action);
        assert!(window.shows(line) && window.pixel(at) != before, "{action}");
    }
}

#[test]
fn an_object_is_placed_given_a_route_and_its_decks_are_edited() {
    let (_shell, mut window) = Window::on_the_seam();
    (0..3).for_each(|_| window.press(Key::Minus));
    window.press_with(Modifiers::SHIFT, Key::O);
    window.click_tile((10, 10));
    window.drag_tiles_with(Modifiers::SHIFT, (-20, 10), (-20, -20));
    window.enter_number("Radius", "2");
    window.enter_number("Metres up", "80");
    let object = window.world().objects().next().unwrap().1.clone();
    let point = crate::world::SkyPoint;
    assert_eq!(
        (object.at, object.radius, &object.route[..]),
        (point(0.5, 0.5, 80.0), 2, &[point(11.5, 11.5, 60.0)][..])
    );

    window.click("Edit decks");
    window.choose_tile("Metal door");
    window.press(Key::B);
    window.click_tile((10, 35));
    window.toggle_problems();
    assert!(window.shows("the hull leaks on deck 0"));
    window.click("Seal it");
    assert!(window.shows("Nothing is wrong"));
    window.toggle_problems();
    assert_eq!(crate::suite::support::tile(window.world(), 0, "wall", (10, 35)), "airlock");
    window.harness.hover_at(window.point((10, 37)));
    window.harness.step();
    window.press(Key::F9);
    assert!(window.shows("Aboard Airship 1  ·  deck 0"));
}
