//! The district tool, through the pointer and the keys.

use egui::{Key, Modifiers, PointerButton};

use super::{buildings, lost, problems};
use crate::edit::command::shape::{Point, RoadPoint};
use crate::edit::commands::{DistrictShape, RoadPath};
use crate::suite::support::documents;
use crate::suite::window::Window;
use crate::world::TilePos;

const CORNERS: [(i32, i32); 5] = [(-40, -40), (10, -44), (40, 0), (20, 44), (-40, 36)];

fn editor(window: &mut Window) -> &mut crate::edit::Editor {
    window.harness.state_mut().editor_mut()
}

fn outline(window: &Window) -> Vec<glam::DVec2> {
    window.world().districts().next().unwrap().1.layout.clone().unwrap().outline
}

#[test]
fn an_outline_is_clicked_out_and_then_reshaped_by_its_points() {
    let (_shell, window) = &mut Window::on_the_seam();
    window.press(Key::M);
    window.choose("Style", "Old town");
    window.choose("Streets", "Organic");
    [0, 2, 1, 3].into_iter().for_each(|corner| window.click_tile(CORNERS[corner]));
    window.press(Key::Enter);
    assert!(window.shows("crosses itself"));
    window.press(Key::Escape);

    CORNERS.into_iter().chain([CORNERS[0]]).for_each(|corner| window.click_tile(corner));
    let laid = window.world().clone();
    assert!(buildings(&laid).len() > 15 && outline(window).len() == 5);
    let first = outline(window);
    window.drag_tiles(CORNERS[2], (22, 0));
    assert!((outline(window)[2].x - outline(window)[0].x - (first[2].x - first[0].x - 18.0)).abs() <= 1.0);
    assert!((1..buildings(&laid).len()).contains(&lost(&laid, window.world()).len()));
    let corner = window.point(CORNERS[4]);
    window.drag_with(PointerButton::Secondary, corner, corner);
    assert_eq!((outline(window).len(), problems(window.world())), (4, Vec::new()));
    (0..2).for_each(|_| window.press_with(Modifiers::COMMAND, Key::Z));
    assert!(documents(window.world()) == documents(&laid));
}

#[test]
fn a_click_fills_a_ring_of_roads_and_others_lock_and_redo_its_parts() {
    let (_shell, window) = &mut Window::on_the_seam();
    window.press(Key::M);
    window.click("Fill ring");
    window.click_tile((0, 0));
    assert!(window.world().districts().next().is_none() && window.shows("No ring of roads"));
    let points =
        CORNERS.into_iter().chain([CORNERS[0]]).map(|corner| RoadPoint(TilePos::from(corner).centre())).collect();
    editor(window).run("Ring", RoadPath { points, curved: true, ..Default::default() }).unwrap();
    window.click_tile((0, 0));
    let laid = window.world().clone();
    assert!(buildings(&laid).len() > 15 && problems(&laid).is_empty());

    let near_origin = |rect| laid.size().near(rect, TilePos::ZERO);
    let house = buildings(&laid).into_values().min_by_key(|&rect| near_origin(rect).distance(TilePos::ZERO)).unwrap();
    let inside = near_origin(house).centre().into();
    window.click("Lock");
    window.choose("A click takes", "A lot");
    window.click_tile(inside);
    window.click("Redo part");
    window.click_tile(inside);
    assert!(window.shows("That is locked"));
    window.choose("A click takes", "A block");
    window.click_tile(inside);
    let gone = lost(&laid, window.world());
    assert!(!gone.is_empty() && !gone.contains(&house) && gone.len() < buildings(&laid).len() / 2);
}

#[test]
fn escape_cancels_a_district_that_is_being_laid_and_an_edit_meanwhile_is_not_lost() {
    let (_shell, window) = &mut Window::on_the_seam();
    let empty = documents(window.world());
    let outline = Some(CORNERS.map(|corner| Point(TilePos::from(corner).corner())).into());
    let command = DistrictShape { outline, ..Default::default() };
    editor(window).run_slowly("District", command.clone()).unwrap();
    window.harness.step();
    window.harness.input_mut().events.push(egui::Event::Key {
        key: Key::Escape,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    });
    window.settle();
    assert!(documents(window.world()) == empty && window.shows("Cancelled"));

    editor(window).run_slowly("District", command).unwrap();
    window.harness.step();
    let points = [(100, 0), (100, 60)].map(|end| RoadPoint(TilePos::from(end).centre())).into();
    editor(window).run("Road", RoadPath { name: "Meanwhile".into(), points, ..Default::default() }).unwrap();
    window.settle();
    assert_eq!(Vec::from_iter(editor(window).history.labels()), ["Road", "District"]);
    assert!(window.world().roads().any(|road| road.road.name == "Meanwhile") && !buildings(window.world()).is_empty());
}
