//! Drawing and changing roads in the window.

use egui::{Key, Modifiers};
use glam::DVec2;

use super::named;
use crate::edit::editor::pointer::Pointer;
use crate::edit::history::History;
use crate::edit::tools::{DoorTool, RoadTool, SelectTool};
use crate::edit::{Editor, Selection};
use crate::runtime::{Route, Router};
use crate::suite::support::{Verbs, assert_replays, documents, paved, pointer, scripted, tile};
use crate::suite::window::Window;
use crate::world::{Spot, TilePos, TileRect, World};

/// A road's points as a script gives them, near the corner of the world.
#[track_caller]
fn points(world: &World, name: &str) -> Vec<(f64, f64)> {
    let points = named(world, name).points().into_iter();
    points.map(|point| (world.size().point_delta(DVec2::ZERO, point) - 0.5).into()).collect()
}

fn undo(window: &mut Window) {
    window.press_with(Modifiers::COMMAND, Key::Z);
}

#[test]
fn clicked_points_become_one_curved_road_in_one_step() {
    let (_shell, window) = &mut Window::on_the_seam();
    let empty = documents(window.world());
    window.press(Key::Q);
    window.choose("Road style", "Lane");
    window.enter_number("Width", "3");
    window.click("Curved");
    [(-30, 10), (5, 5), (9, 9)].into_iter().for_each(|at| window.click_tile(at));
    window.right_click_at(window.point((0, 0)));
    undo(window);
    window.click_tile((-5, -12));
    assert_eq!(documents(window.world()), empty, "nothing is laid until the road is ended");
    window.double_click_tile((25, 8));
    let road = named(window.world(), "Lane 1");
    assert_eq!((road.road.style.as_str(), road.width(), road.road.curved), ("lane", 3, true));
    assert_eq!(points(window.world(), "Lane 1"), [(-30.0, 10.0), (-5.0, -12.0), (25.0, 8.0)]);
    assert_eq!(tile(window.world(), 0, "ground", (-5, -12)), road.style.surface.as_ref().unwrap().as_str());
    undo(window);
    assert_eq!(documents(window.world()), empty);

    [(0, 0), (20, 3)].into_iter().for_each(|at| window.click_tile(at));
    window.press(Key::Escape);
    window.click_tile((9, 9));
    window.press(Key::Enter);
    assert!(window.shows("click its next point") && documents(window.world()) == empty);
    [(29, 9), (19, -9), (9, 9)].into_iter().for_each(|at| window.click_tile(at));
    assert!(named(window.world(), "Lane 1").road.is_closed());
}

#[test]
fn a_drag_lays_a_straight_road_and_shift_snaps_its_angle() {
    let (_shell, window) = &mut Window::on_the_seam();
    window.press(Key::Q);
    window.drag_tiles((-30, -20), (10, -11));
    window.drag_tiles_with(Modifiers::SHIFT, (-30, 0), (-9, 19));
    window.drag_tiles_with(Modifiers::SHIFT, (5, 20), (30, 22));
    let laid = ["Street 1", "Street 2", "Street 3"].map(|name| points(window.world(), name));
    assert_eq!(laid, [[(-30.0, -20.0), (10.0, -11.0)], [(-30.0, 0.0), (-10.0, 20.0)], [(5.0, 20.0), (30.0, 20.0)]]);
}

#[test]
fn an_end_snaps_to_an_object_a_painted_and_an_overmap_road_unless_ctrl_is_held() {
    let world = scripted(
        &paved(),
        r#"RoadPath(name: "Object", points: [(0, 0), (80, 0)]), Road(through: [(0, 40), (80, 40)]),
        Overmap(kind: "road", shape: Rect(0, 3, 4, 1))"#,
    );
    let mut editor = Editor::new(world);
    editor.stroke(RoadTool::ID, (30, 2), (30, 38)).unwrap();
    editor.stroke(RoadTool::ID, (50, 70), (50, 110)).unwrap();
    assert_eq!(points(editor.world(), "Street 1"), [(30.0, 0.0), (30.0, 40.0)]);
    assert_eq!(points(editor.world(), "Street 2"), [(50.0, 70.0), (50.0, 112.0)]);

    editor.press(pointer((60, 20))).unwrap();
    assert_eq!(editor.ghost(pointer((60, 2))).unwrap().caption.unwrap(), "20 tiles at 0°\nJoins Object");
    editor.release(Pointer { ctrl: true, ..pointer((60, 2)) }).unwrap();
    assert_eq!(points(editor.world(), "Street 3"), [(60.0, 20.0), (60.0, 2.0)]);
}

#[test]
fn a_selected_road_has_points_to_drag_add_and_delete() {
    let (_shell, window) = &mut Window::on_the_seam();
    window.press(Key::Q);
    window.drag_tiles((-30, 0), (30, 0));
    let laid = documents(window.world());
    window.press(Key::R);
    window.click_tile((0, 20));
    window.click_tile((12, 2));
    window.drag_tiles((30, 0), (30, -15));
    assert_eq!(points(window.world(), "Street 1"), [(-30.0, 0.0), (30.0, -15.0)]);
    undo(window);
    assert_eq!(documents(window.world()), laid);

    window.hold_through(&[window.point((-10, 0)), window.point((-10, 18))]);
    window.settle();
    assert_eq!(tile(window.world(), 0, "ground", (-10, 18)), "asphalt", "the road follows while it is dragged");
    window.press(Key::Escape);
    window.let_go(window.point((-10, 18)));
    assert_eq!(documents(window.world()), laid);

    window.drag_tiles((-10, 0), (-10, 18));
    assert_eq!(points(window.world(), "Street 1"), [(-30.0, 0.0), (-10.0, 18.0), (30.0, 0.0)]);
    window.right_click_at(window.point((-30, 0)));
    assert_eq!(points(window.world(), "Street 1"), [(-10.0, 18.0), (30.0, 0.0)]);
    window.right_click_at(window.point((30, 0)));
    assert!(window.shows("at least 2 points"));
    window.drag_tiles((10, 12), (7, 2));
    assert_eq!(points(window.world(), "Street 1"), [(-13.0, 8.0), (27.0, -10.0)]);
    window.press(Key::Delete);
    assert_eq!(window.world().roads().count(), 0);
}

#[test]
fn a_junctions_point_moves_all_that_meet_there() {
    let world = scripted(
        &paved(),
        r#"RoadPath(name: "High", points: [(-60, 0), (60, 0)]), RoadPath(name: "Cross", points: [(-20, -40), (-20, 40)]),
        RoadPath(name: "Stem", points: [(30, 40), (30, 0)])"#,
    );
    let mut editor = Editor::new(world.clone());
    let mut drag = |name: &str, from, to, ctrl| {
        editor.travel(History::undo);
        editor.selection = Some(Selection::Road(named(editor.world(), name).id));
        editor.choose_tool(SelectTool::ID);
        editor.press(pointer(from)).unwrap();
        editor.drag(pointer((0, 30))).unwrap();
        editor.release(Pointer { ctrl, ..pointer(to) }).unwrap();
        assert_eq!(editor.history.head(), 1);
        assert_replays(&world, &editor);
        ["High", "Cross", "Stem"].map(|name| points(editor.world(), name))
    };
    let [high, cross, _] = drag("High", (-20, 0), (-14, -9), false);
    assert_eq!([high[1], cross[1]], [(-14.0, -9.0); 2]);
    let [high, _, stem] = drag("Stem", (30, 0), (33, -10), false);
    assert_eq!([high[1], stem[1]], [(33.0, -10.0); 2]);
    let [high, _, stem] = drag("Stem", (30, 0), (42, 1), false);
    assert_eq!((high.len(), stem[1]), (2, (42.0, 0.0)), "an end that stays on a road slides along it");
    let [high, _, stem] = drag("Stem", (30, 0), (30, 15), true);
    assert_eq!((high.len(), stem[1]), (2, (30.0, 15.0)), "Ctrl takes it off the junction");
}

#[test]
fn the_inspector_changes_a_road_and_the_outline_and_the_search_find_it() {
    let (_shell, window) = &mut Window::on_the_seam();
    window.press(Key::Q);
    [(-20, 0), (0, -10), (20, 0)].into_iter().for_each(|at| window.click_tile(at));
    window.press(Key::Enter);
    window.press(Key::R);
    window.enter_text("Name", "Mill race");
    window.choose("Style", "River");
    window.enter_number("Width", "5");
    window.click("Curved");
    window.click("Reverse");
    let road = named(window.world(), "Mill race");
    assert_eq!((road.road.style.as_str(), road.road.width, road.road.curved), ("river", Some(5), true));
    assert_eq!(points(window.world(), "Mill race")[0], (20.0, 0.0));
    undo(window);
    undo(window);
    assert!(!named(window.world(), "Mill race").road.curved && named(window.world(), "Mill race").width() == 5);

    for through_the_outline in [false, true] {
        window.press(Key::Escape);
        window.go_to("150, 150");
        assert!(!window.shows("Reverse"));
        if through_the_outline {
            window.click("Outline");
            window.click("Mill race");
        } else {
            window.go_to("mill");
        }
        assert!(window.shows("Reverse") && window.point((0, -5)).distance(window.rect("World canvas").center()) < 60.0);
    }
}

#[test]
fn a_roundabout_is_clicked_onto_a_junction_and_resized_by_any_point() {
    let (_shell, window) = &mut Window::on_the_seam();
    window.press(Key::Q);
    window.drag_tiles((-35, 0), (35, 0));
    window.click("Roundabout");
    window.click_tile((0, 2));
    let island = |window: &Window, y| tile(window.world(), 0, "ground", (0, y));
    assert_eq!([island(window, 0), island(window, 11)], ["lawn", "asphalt"]);
    window.press(Key::R);
    window.drag_tiles((0, 11), (1, 18));
    assert_eq!([island(window, 11), island(window, -18)], ["lawn", "asphalt"]);
    let ring = window.world().roads().find(|road| road.has_island()).unwrap();
    assert!(
        ring.points()
            .iter()
            .all(|&point| window.world().size().point_delta(TilePos::ZERO.centre(), point).length() == 18.0)
    );
}

#[test]
fn a_roundabout_follows_its_junction_when_that_is_dragged_over_the_seam() {
    let (_shell, window) = &mut Window::on_the_seam();
    window.press(Key::Q);
    window.drag_tiles((-35, 2), (35, 2));
    window.drag_tiles((3, -20), (3, 20));
    window.click("Roundabout");
    window.click_tile((3, 2));
    let before = (documents(window.world()), points(window.world(), "Roundabout 1"));
    window.press(Key::R);
    window.click_tile((-25, 2));
    window.drag_tiles((3, 2), (-4, -2));
    assert_eq!(
        points(window.world(), "Roundabout 1"),
        Vec::from_iter(before.1.iter().map(|(x, y)| (x - 7.0, y - 4.0)))
    );
    assert_eq!(tile(window.world(), 0, "ground", (-4, -2)), "lawn");
    undo(window);
    assert_eq!(documents(window.world()), before.0);
}

#[test]
fn the_door_tool_opens_a_drawn_wall_at_any_angle_and_closes_it_without_a_trace() {
    let ring = r#"RoadPath(points: [(-10, -10), (10, -10), (20, 0), (14, 15), (-10, 15), (-10, -10)], style: "wall")"#;
    let walled = scripted(&paved(), ring);
    let is_open = |world: &World| {
        let [inside, outside] = [(0, 0), (0, -20)].map(|at| Spot::on_street(at.into()));
        matches!(Router::new(world).route(outside, inside), Ok(Route::Found(_)))
    };
    assert!(!is_open(&walled));
    let mut editor = Editor::new(walled.clone());
    for (at, count) in [((0, -10), 1), ((-10, 15), 1), ((15, -5), 2), ((18, 5), 1)] {
        editor.stroke(DoorTool::ID, at, at).unwrap();
        let near = TileRect::single(at.into()).grown(2).tiles();
        let doors = Vec::from_iter(near.filter(|&pos| tile(editor.world(), 0, "wall", pos.into()) == "door_brick"));
        assert_eq!((doors.len(), is_open(editor.world())), (count, true), "at {at:?}");
        editor.stroke(DoorTool::ID, doors[0].into(), doors[0].into()).unwrap();
        assert_eq!(tile(editor.world(), 0, "wall", doors[0].into()), "wall_brick");
        assert!(!is_open(editor.world()));
    }
    let gone = scripted(editor.world(), r#"Delete("Wall 1")"#);
    assert!([(0, -10), (15, -5)].iter().all(|&at| tile(&gone, 0, "wall", at).is_empty()));

    let glazed = scripted(&walled, "Window((0, -10)), Windows((-10, 0), (-10, 4))");
    assert_eq!([(0, -10), (-10, 2)].map(|at| tile(&glazed, 0, "wall", at)), ["window_brick"; 2]);
}
