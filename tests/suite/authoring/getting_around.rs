//! The minimap, the outline, the keys, and the Problems panel.

use egui::{Key, Role, vec2};

use super::CTRL;
use crate::edit::primitives::store::change_header;
use crate::project::Project;
use crate::suite::support::{Shell, paved, scripted, tile};
use crate::suite::window::Window;

#[test]
fn the_outline_finds_things_and_the_minimap_moves_the_canvas() {
    let shell = Shell::new();
    let window = &mut Window::open(None, &shell.path("preferences.ron"));
    window.click("Outline");
    assert!(!window.shows("Sailing club"));
    window.click("Unfold Marina");
    assert!(window.shows("Sailing club"));
    window.type_into(Role::TextInput, "Search the world", "pad tower");
    window.click("Meridian Tower pad");
    assert!(window.is_centred_on((4329, 3381)) && window.shows("floor 5") && window.shows("Next stop"));

    window.click("Minimap");
    window.click_at(window.rect("Minimap picture").center() - vec2(42.0, 0.0));
    assert!(window.is_centred_on((4289, 3381)));
}

#[test]
fn a_key_is_rebound_and_remembered_and_right_click_can_erase() {
    let (shell, mut window) = Window::on_the_seam();
    window.press(Key::F1);
    window.type_into(Role::TextInput, "Search shortcuts", "brush");
    window.click("Brush");
    window.press(Key::E);
    assert!(window.shows("Those keys were taken from Eraser"));
    window.choose("Right-click", "Erases");
    window.click("Close");
    drop(window);

    let window = &mut Window::open(Some(&shell.path("p")), &shell.path("preferences.ron"));
    window.click("Tiles");
    window.press(Key::B);
    assert!(window.shows("Select: click"));
    window.press(Key::E);
    window.drag_tiles((0, 0), (2, 0));
    window.right_click_at(window.point((1, 0)));
    assert_eq!([0, 1].map(|x| tile(window.world(), 0, "ground", (x, 0))), ["floor_wood", "pavement"]);
}

#[test]
fn a_problem_is_listed_gone_to_fixed_or_waived() {
    let (shell, window) = &mut Window::on_the_seam();
    window.press(Key::A);
    window.drag_tiles((-4, -4), (4, 4));
    window.click("Whole world");
    window.go_to("200, 200");
    window.toggle_problems();
    window.click("Building 1: a room on floor 0 has no way in");
    assert!(window.is_centred_on((0, 0)) && window.shows("Building, open for editing"));
    window.click("Add a door");
    assert!(tile(window.world(), 0, "wall", (0, 4)) == "door_brick" && window.shows("Nothing is wrong"));

    window.press_with(CTRL, Key::Z);
    window.press_with(CTRL, Key::S);
    shell.fails("check p --deny-warnings", 1, &["did not pass"]);
    window.click("Waive");
    window.press_with(CTRL, Key::S);
    assert!(window.shows("Nothing is wrong") && shell.run("check p --deny-warnings").contains("waived: 1"));
}

/// On pavement after some edits, looking at the corner of the world.
fn window_after(edits: &str) -> (Shell, Window) {
    let (shell, mut world) = (Shell::new(), scripted(&paved(), edits));
    change_header(&mut world, |header| header.start = (0, 0).into()).unwrap();
    Project::create(&shell.path("p"), &world).unwrap();
    let window = Window::open(Some(&shell.path("p")), &shell.path("preferences.ron"));
    (shell, window)
}

#[test]
fn the_outline_folds_what_a_district_laid_under_it() {
    let (_shell, mut window) = window_after(
        r#"Poi(name: "Town", area: (0, 0, 128, 128)), District(area: (8, 8, 64, 64), storeys: (1, 2)),
        Entity(type: "machine", at: Cells([(100, 100)]))"#,
    );
    let world = window.world().clone();
    let district = world.districts().next().unwrap().1;
    let building = &world.prefab(district.laid.placements().next().unwrap().2.prefab).unwrap().name;
    window.click("Outline");
    window.click("Unfold Town");
    assert!(window.shows("Machine") && !window.shows(building), "only what was placed by hand is beside the district");
    window.click(&format!("Unfold {}", district.name));
    assert!(window.shows(building));
}

#[test]
fn long_lists_lay_out_only_what_is_in_view_and_follow_edits() {
    let poi = |index| {
        format!(r#"Poi(name: "Plot {index:03}", area: ({}, {}, 32, 32)), Close"#, index % 12 * 32, index / 12 * 32)
    };
    let (_shell, mut window) = window_after(&Vec::from_iter((0..120).map(poi)).join(", "));
    assert!(window.shows("Plot 001") && !window.shows("Plot 119"));
    window.harness.hover_at(window.rect("Plot 001").center());
    window.harness.step();
    window.harness.event(egui::Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta: vec2(0.0, -5000.0),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Wheel,
        modifiers: egui::Modifiers::NONE,
    });
    window.harness.run_steps(30);
    assert!(!window.shows("Plot 001"));
    window.click("Plot 119");
    assert!(window.is_centred_on((368, 304)));

    window.click("Outline");
    window.type_into(Role::TextInput, "Search the world", "plot 119");
    assert!(!window.shows("Nothing has that"));
    window.click("Plot 119");
    window.press(Key::Delete);
    assert!(window.shows("Nothing has that"));
    window.press_with(CTRL, Key::Z);
    assert!(!window.shows("Nothing has that"));
}

#[test]
fn a_name_on_the_canvas_makes_way_for_the_camera() {
    let red_at_and_below_the_arrow = |edits| {
        let (_shell, mut window) = window_after(edits);
        window.go_to("0, 0");
        let corner = window.point((0, 0)).lerp(window.point((-1, -1)), 0.5);
        window.click_at(corner + vec2(30.0, 12.0));
        window.press(Key::G);
        window.click("Outline");
        [13.0, 33.0].map(|y| window.pixel(corner + vec2(30.0, y))[0])
    };
    let plain = red_at_and_below_the_arrow("");
    let named = red_at_and_below_the_arrow(r#"Poi(name: "A                    town", area: (0, 0, 64, 64))"#);
    assert_eq!([plain[0], named[0]], [0xff; 2], "the arrow shows either way");
    assert!(named[1] < plain[1] / 2, "the name's dark plate is below it: {named:?} against {plain:?}");
}
