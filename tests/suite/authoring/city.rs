//! Roads and districts.

use egui::Key;

use super::{CTRL, SHIFT};
use crate::check;
use crate::edit::Editor;
use crate::edit::editor::brush::Ink;
use crate::edit::editor::selection;
use crate::edit::generators::district;
use crate::edit::primitives::{library, paint};
use crate::edit::tools::{BrushTool, DistrictTool, PoiTool};
use crate::suite::support::{Verbs, contents, documents, height, key, paved, rect, scripted, seeded, tile};
use crate::suite::window::Window;
use crate::world::{Census, DistrictPlan, DistrictStyle, Floor, Orientation, TilePos, World};

fn across(world: &World, layer: &str, x: i32) -> String {
    (-7..8).map(|y| tile(world, 0, layer, (x, y)).chars().next().unwrap_or('.')).collect()
}

#[test]
fn roads_get_pavements_markings_junctions_and_bridges() {
    let world = &scripted(
        &paved(),
        r#"Paint(tile: "grass", shape: Rect(-42, -9, 85, 19)), Paint(tile: "water", shape: Rect(20, -9, 11, 19)),
        Road(through: [(-38, 0), (38, 0)]), Road(through: [(0, -40), (0, 0)], plan: (width: 5))"#,
    );
    assert_eq!([-20, 25].map(|x| across(world, "ground", x)), ["ggppaaaaaaappgg", "wwbbaaaaaaabbww"]);
    assert_eq!(across(world, "wall", 25), "..r.........r..");
    assert_eq!(across(world, "ground", 0), "aaaaaaaaaaappgg", "a road that ends on another stops there");
    assert_eq!(
        [-20, -5, -4, 0].map(|x| across(world, "marking", x)),
        [".......r.......", ".......rsss....", "....ccccccc....", "rrcc..........."]
    );
}

#[test]
fn the_order_in_which_roads_cross_does_not_matter() {
    let roads = ["(-40, 3), (40, 3)", "(5, -40), (5, 40)", "(-30, -30), (30, 30)"];
    let laid = |order: [usize; 3]| {
        let script = order.map(|index| format!("Road(through: [{}], plan: (lamps: false))", roads[index]));
        let world = scripted(&paved(), &script.join(", "));
        rect(-64, -64, 128, 128).chunks().map(|pos| contents(&world.chunk(pos).unwrap())).collect::<Vec<_>>()
    };
    assert!(laid([0, 1, 2]) == laid([2, 1, 0]) && laid([0, 1, 2]) == laid([1, 2, 0]));
}

fn hills() -> World {
    let mut world = seeded(3, 12);
    paint::overmap(&mut world, &[rect(0, 0, 12, 12)], Some(&key("hills"))).unwrap();
    world
}

#[test]
fn a_graded_road_is_level_across_and_has_no_cliff_along_or_beside_it() {
    let mut editor = Editor::new(hills());
    assert!((-60..60).any(|x| height(editor.world(), (x, -5)) != height(editor.world(), (x, 5))));
    editor = Editor::new(scripted(editor.world(), "Road(through: [(-60, 0), (60, 0)])"));
    let at = |x, y| height(editor.world(), (x, y));
    for x in -60..60 {
        assert!(
            (-5..=5).all(|y| at(x, y) == at(x, 0))
                && [(x + 1, 0), (x, 6), (x, -6)].iter().all(|&(near, y)| (at(near, y) - at(x, 0)).abs() <= 1),
            "at {x}"
        );
    }
}

#[test]
fn a_district_is_one_step_and_a_reroll_keeps_what_was_edited() {
    let (_shell, window) = &mut Window::on_the_seam();
    let empty = documents(window.world());
    // The re-roll draws its seed at random.
    fastrand::seed(1);
    window.press(Key::M);
    window.choose("Style", "Commercial");
    window.enter_number("Storeys", "2");
    window.enter_number("to", "6");
    window.drag_tiles((-40, -45), (40, 45));
    let census = Census::of(window.world()).unwrap();
    assert!(census.buildings >= 12 && census.tallest_floors == 6 && census.entities > census.buildings, "{census:?}");
    window.press_with(CTRL, Key::Z);
    assert!(documents(window.world()) == empty);
    window.press_with(CTRL, Key::Y);

    let first = library::all_instances(window.world()).unwrap();
    // Their order follows their random ids, and the middle of some is a yard.
    let middles = first.iter().map(|copy| window.world().size().near(copy.rect, (0, 0).into()).centre());
    let is_indoors = |&middle: &TilePos| tile(window.world(), 0, "ground", middle.into()).starts_with("floor");
    let inside: (i32, i32) = middles.filter(is_indoors).min().unwrap().into();
    window.press(Key::R);
    window.click_tile(inside);
    window.enter_text("Own name", "Mine");
    window.press(Key::M);
    window.click_tile(inside);
    window.harness.key_press_modifiers(SHIFT, Key::M);
    window.wait_for("keeping 1 edited building");
    let second = library::all_instances(window.world()).unwrap();
    let kept: Vec<_> =
        second.iter().filter(|copy| first.iter().any(|old| old.path == copy.path)).map(|copy| copy.name()).collect();
    assert_eq!(kept, ["Mine"]);
    assert!(second.len() >= 12, "{} buildings", second.len());
    assert_eq!(Vec::from_iter(check::run(window.world()).iter().map(ToString::to_string)), [""; 0]);
    window.press(Key::Delete);
    assert_eq!((Census::of(window.world()).unwrap().buildings, window.world().prefab_ids().count()), (1, 1));
    assert_eq!(tile(window.world(), 0, "ground", (-35, 0)), "pavement");
}

#[test]
fn districts_of_any_style_and_size_pass_the_checks_and_face_their_streets() {
    let mut rng = fastrand::Rng::with_seed(4);
    for (seed, style) in (0..16).zip(DistrictStyle::ALL.into_iter().cycle()) {
        let (mut world, most) = (hills(), rng.i32(1..=10));
        let plan = DistrictPlan { style, density: rng.f32(), storeys: (rng.i32(1..=most), most), seed };
        district::lay_rectangle(
            &mut world,
            rect(-30, -30, rng.i32(32..130), rng.i32(32..100)),
            plan,
            None,
            &Default::default(),
        )
        .unwrap();
        let problems: Vec<_> = check::run(&world).iter().map(ToString::to_string).collect();
        assert!(problems.is_empty(), "{plan:?}: {problems:?}");
        for copy in library::all_instances(&world).unwrap().iter().filter(|_| style != DistrictStyle::Park) {
            let front = copy.prefab.size.rect().centre().offset(0, copy.prefab.size.height / 2);
            let is_street =
                |step| tile(&world, 0, "ground", copy.transform.tile(front.offset(0, step)).into()) == "asphalt";
            assert!((1..8).any(is_street), "{plan:?}: {} faces no street", copy.name());
            assert!((plan.storeys.0..=most).contains(&library::storeys(&copy.prefab)) && copy.floor == Floor::STREET);
        }
    }
}

#[test]
fn a_district_follows_its_poi_and_keeps_paint_and_edited_prefabs_through_a_reroll() {
    let mut editor = Editor::new(paved());
    editor.stroke(PoiTool::ID, (70, 70), (150, 150)).unwrap();
    let poi = editor.selected().unwrap().path;
    editor.stroke(DistrictTool::ID, (66, 66), (157, 157)).unwrap();
    let id = editor.selected_district().unwrap();
    editor.reveal(&poi);
    editor.turn(Orientation::CLOCKWISE).unwrap();
    selection::nudge(&mut editor, 3, 0).unwrap();
    editor.paint("snow", rect(166, 100, 1, 1));
    let house = library::all_instances(editor.world()).unwrap().remove(1);
    editor.open(&house.path);
    editor.choose_ink(Ink::Tile(key("pipe")));
    editor.stroke(BrushTool::ID, house.rect.centre().into(), house.rect.centre().into()).unwrap();
    let copies = library::instance_counts(editor.world()).unwrap()[&house.prefab_id];

    DistrictTool::select(&mut editor, id);
    assert!(DistrictTool::reroll(&mut editor, 99).unwrap().contains(&format!("keeping {copies} edited building")));
    assert_eq!(
        [(166, 100), (162, 101), (70, 100)].map(|at| tile(editor.world(), 0, "ground", at)),
        ["snow", "asphalt", "pavement"]
    );
    assert!(check::run(editor.world()).is_empty());
}
