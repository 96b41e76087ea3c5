//! The property editor, polygons and free placing, with the pointer and the keys.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role};
use glam::DVec2;

use super::points;
use crate::project::Project;
use crate::project::template::{Choices, Template};
use crate::suite::brushes::with_own_sheet;
use crate::suite::support::{Shell, rect};
use crate::suite::window::Window;
use crate::world::{Entity, Value};

/// Those round the corner of the world, from west to east.
fn placed(window: &Window) -> Vec<Entity> {
    let mut all = Vec::from_iter(window.world().entities_in(rect(-64, -64, 128, 128)).unwrap());
    all.sort_by_key(|placed| placed.entity.at.x);
    all.into_iter().map(|placed| placed.entity).collect()
}

fn on_canvas(window: &Window, point: (f64, f64)) -> Pos2 {
    window.harness.state().canvas_point(point.into())
}

/// Drags between points of the world, or clicks if they are the same, and never as half of a double click.
fn drag(window: &mut Window, modifiers: Modifiers, from: (f64, f64), to: (f64, f64)) {
    window.harness.run_steps(20);
    window.harness.event(Event::ModifiersChanged(modifiers));
    for (pos, pressed) in [(on_canvas(window, from), true), (on_canvas(window, to), false)] {
        window.harness.hover_at(pos);
        window.harness.event(Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers });
    }
    window.harness.event(Event::ModifiersChanged(Modifiers::NONE));
    window.settle();
}

fn click(window: &mut Window, at: (f64, f64)) {
    drag(window, Modifiers::NONE, at, at);
}

fn add_property(window: &mut Window, name: &str, sort: &str) {
    window.type_into(Role::TextInput, "New property", name);
    window.click("Add as…");
    window.click(sort);
}

/// Makes the window so tall that a long form needs no scrolling.
fn enlarge(window: &mut Window) {
    window.resize(1600.0, 2400.0);
}

#[track_caller]
fn assert_in_history(window: &mut Window, steps: &[&str]) {
    window.go_to("History");
    for step in steps {
        assert!(window.shows(step), "{step}");
    }
}

#[test]
fn a_polygon_is_clicked_out_across_the_seam_and_its_points_are_dragged_added_and_deleted() {
    let (_shell, window) = &mut Window::on_the_seam();
    window.press(Key::N);
    window.choose("Entity type", "Zone");
    window.click("Polygon");
    [(9.0, 9.0), (12.0, 9.0)].into_iter().for_each(|at| click(window, at));
    window.press(Key::Enter);
    assert!(window.shows("at least 3 points"));
    window.press(Key::Escape);
    [(-8.1, -6.2), (8.0, -6.0), (20.0, 0.0)].into_iter().for_each(|at| click(window, at));
    window.right_click_at(on_canvas(window, (20.0, 0.0)));
    [(8.0, 6.0), (0.0, -2.0), (-8.0, 6.0), (-8.0, -6.0)].into_iter().for_each(|at| click(window, at));
    let outline = |window: &Window| placed(window)[0].outline();
    assert_eq!(outline(window), points([(-8.0, -6.0), (8.0, -6.0), (8.0, 6.0), (0.0, -2.0), (-8.0, 6.0)]));

    // The notch is inside its rectangle, and is neither tinted nor picked.
    window.press(Key::R);
    let [inside, notch] = [(5.5, -3.5), (0.5, 4.5)].map(|at| on_canvas(window, at));
    let with_zone = [inside, notch].map(|at| window.pixel(at));
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!([window.pixel(inside) == with_zone[0], window.pixel(notch) == with_zone[1]], [false, true]);
    window.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    click(window, (0.5, 4.5));
    assert!(!window.shows("Shape"));
    click(window, (5.5, -3.5));
    assert!(window.shows("Shape"));

    drag(window, Modifiers::NONE, (8.0, 6.0), (12.2, 7.1));
    drag(window, Modifiers::NONE, (0.0, -6.0), (0.0, -10.0));
    window.right_click_at(on_canvas(window, (0.0, -2.0)));
    assert!(!window.shows("Fly from here"));
    drag(window, Modifiers::COMMAND, (-8.0, 6.0), (-10.25, 6.5));
    assert_eq!(outline(window), points([(-8.0, -6.0), (0.0, -10.0), (8.0, -6.0), (12.0, 7.0), (-10.25, 6.5)]));
    drag(window, Modifiers::NONE, (2.0, -9.0), (3.0, -7.0));
    assert_eq!(outline(window)[0], DVec2::new(-7.0, -4.0), "an edge moves all of it");
    assert_in_history(window, &["Place Zone", "Move a point of Zone", "Add a point to Zone", "Delete a point of Zone"]);
}

#[test]
fn an_entity_is_placed_dragged_typed_and_picked_off_the_grid() {
    let (_shell, window) = &mut Window::on_the_seam();
    let position = |window: &Window| <(f64, f64)>::from(placed(window)[0].position());
    window.press(Key::N);
    drag(window, Modifiers::COMMAND, (-0.875, 2.25), (-0.875, 2.25));
    assert_eq!(position(window), (-0.875, 2.25));
    window.press(Key::R);
    drag(window, Modifiers::COMMAND, (-0.875, 2.25), (3.0, 2.75));
    assert_eq!(position(window), (3.0, 2.75));

    window.press(Key::Escape);
    click(window, (3.9, 2.5));
    assert!(!window.shows("Offset"), "that is its tile, but not where it stands");
    click(window, (2.4, 2.75));
    window.enter_number("Pixels south", "-4");
    assert_eq!(position(window), (3.0, 2.375));
    drag(window, Modifiers::NONE, (3.0, 2.375), (6.2, 2.375));
    assert_eq!(position(window), (6.5, 2.5), "snapping brings it back onto the grid");
    window.click("Snap to tiles");
    drag(window, Modifiers::NONE, (6.5, 2.5), (8.25, 2.5));
    assert_eq!(position(window), (8.25, 2.5));
    drag(window, Modifiers::COMMAND, (8.25, 2.5), (8.25, 2.5));
    assert!(!window.shows("Offset"), "Ctrl and a click still deselects");
}

#[test]
fn a_blank_world_says_how_to_make_the_first_type_and_makes_it_in_a_click() {
    let shell = Shell::new();
    let mut blank = Template::Blank.make(Choices { size: (8, 8).try_into().ok(), ..Choices::default() }).unwrap();
    crate::edit::primitives::store::change_header(&mut blank, |header| header.start = (0, 0).into()).unwrap();
    Project::create(&shell.path("p"), &blank).unwrap();
    let window = &mut Window::open(Some(&shell.path("p")), &shell.path("preferences.ron"));
    window.press(Key::N);
    assert!(window.shows("Click New entity type"));
    window.click("New entity type");
    click(window, (-3.5, 2.5));
    window.click("New zone type");
    drag(window, Modifiers::NONE, (1.5, 1.5), (4.5, 3.5));
    let made = Vec::from_iter(placed(window).iter().map(|entity| (entity.type_key.to_string(), entity.rect())));
    assert_eq!(made, [("marker".into(), rect(-4, 2, 1, 1)), ("zone".into(), rect(1, 1, 4, 3))]);
    window.click("Edit its type");
    window.enter_text("Type name", "Trap");
    assert_eq!(window.world().catalog().entity_type("zone").unwrap().name, "Trap");
}

#[test]
fn an_entity_gets_its_own_sprite_and_properties_in_the_inspector() {
    let (_shell, window) = &mut with_own_sheet(r#"Entity(type: "car", name: "Cab", at: Cells([(9, 0)]))"#);
    enlarge(window);
    window.press(Key::N);
    window.click_tile((-6, 0));
    window.click_at(window.rect("Sprite").center());
    window.type_into(Role::TextInput, "Search this list", "own 1");
    window.press(Key::Enter);
    window.click("Flipped");
    let [red, green, ..] = window.pixel(window.point((-6, 0)));
    assert!(red > 200 && green < 40, "the canvas shows the red tile");

    add_property(window, "says", "Text");
    window.type_into(Role::MultilineTextInput, "Says", "Halt!");
    window.press_with(Modifiers::SHIFT, Key::Enter);
    window.harness.event(Event::Text("Who goes there?".into()));
    window.press(Key::Enter);
    add_property(window, "calls", "List");
    window.click("Add an item to calls");
    window.click("Link to an entity");
    window.click("Add an item to calls");
    window.click("    calls 2");
    window.click_tile((9, 0));
    window.click("Move, retype or remove calls 1");
    window.click("Remove item");
    window.click("Rename, retype or remove says");
    window.click("Rename property");
    window.enter_text("New name", "greeting");

    let person = &placed(window)[0];
    assert_eq!((person.sprite.as_ref().unwrap().as_str(), person.flipped), ("own_1", true));
    assert_eq!(Vec::from_iter(person.properties.keys()), ["calls", "greeting"]);
    assert_eq!(person.properties["greeting"], Value::Text("Halt!\nWho goes there?".into()));
    let [link] = person.properties["calls"].items() else { panic!("one item was expected") };
    assert_eq!(crate::edit::primitives::entities::follow(window.world(), &[], link).unwrap().entity.name, "Cab");
    assert_in_history(
        window,
        &["Change the sprite of Person", "Add the property says to Person", "Rename says of Person"],
    );
}

#[test]
fn tiles_and_layers_have_the_same_editor() {
    let (_shell, window) = &mut with_own_sheet(r#"EditTile(tile: "own_1", name: "Mud")"#);
    enlarge(window);
    window.click("Layer wall");
    window.click("Layer settings");
    add_property(window, "depth", "Number");
    window.enter_number("depth", "2.6");
    window.click("Rename, retype or remove depth");
    window.click("Whole number");
    let catalog = window.world().catalog();
    assert_eq!(catalog.layers()[catalog.layer_index("wall").unwrap()].properties["depth"], Value::Int(3));
    window.click("Layer settings");

    window.go_to("Tilesets");
    window.choose("Tileset", "own");
    let sheet = window.rect("Sheet");
    window.click_at(sheet.min + egui::Vec2::splat(sheet.width() / 6.0));
    add_property(window, "costs", "List");
    window.click("Add an item to costs");
    window.click("Whole number");
    window.enter_number("    costs 1", "4");
    window.click("Add an item to costs");
    window.click("Move, retype or remove costs 2");
    window.click("Move up");
    let properties = |window: &Window| window.world().catalog().tile_by_key("own_1").unwrap().properties.clone();
    assert_eq!(properties(window)["costs"], Value::List(vec![Value::Int(0), Value::Int(4)]));
    window.click("Rename, retype or remove costs");
    window.click("Remove property");
    assert!(properties(window).is_empty());
    assert_in_history(
        window,
        &["Change depth of the layer wall to whole number", "Remove the property costs from Mud"],
    );
}
