//! On foot, and the relief of the ground.

use glam::Vec2;

use super::studio::*;
use crate::edit::Editor;
use crate::suite::support::{Verbs, floor, rect};
use crate::world::Relief;

#[test]
fn a_walker_sees_the_ground_outdoors_and_rooms_two_floors_down() {
    let mut editor = studio("");
    editor.paint("red", rect(38, 38, 4, 4));
    for number in 1..=3 {
        editor.show_floor(floor(number));
        editor.paint("magenta", rect(30, 30, 8, 20));
    }
    set(&mut editor, |settings| settings.depth.clarity = 0.95);
    let mut camera = Camera::new(editor.world());
    let mut from_floor = |number: f32| camera.shoot(&changed(view((40, 40), number), |view| view.footing = 1.0));
    let second = from_floor(2.0);
    assert_eq!(second.at(Vec2::new(-200.0, 0.0)), MAGENTA);
    assert!(matches!(second.at(Vec2::new(100.0, 100.0)), [225..245, 1..20, 1..20]), "the street is dimmed");
    assert!((second.measure(RED).1.y - 4.0 * 64.0 * 0.9409).abs() < 2.0);
    let third = from_floor(3.0);
    assert!((third.measure(RED).1.y - 4.0 * 64.0 * 0.9127).abs() < 2.0);

    // A shaft through five storeys, with a green thing at the bottom.
    let mut editor = studio("");
    for number in 0..=4 {
        editor.show_floor(floor(number));
        let ring = [rect(34, 34, 12, 4), rect(34, 43, 12, 3), rect(34, 38, 4, 5), rect(43, 38, 3, 5)];
        let shaft = (number % 4 == 0).then_some(rect(38, 38, 5, 5));
        ring.into_iter().chain(shaft).for_each(|area| editor.paint("magenta", area));
    }
    editor.show_floor(floor(0));
    editor.paint("green", rect(40, 40, 1, 1));
    let mut camera = Camera::new(editor.world());
    let sees =
        [2.0, 3.0].map(|number| camera.shoot(&changed(view((40, 40), number), |view| view.footing = 1.0)).has(GREEN));
    assert_eq!(sees, [true, false]);
}

#[test]
fn people_and_objects_sort_from_north_to_south_under_overhead_tiles_that_fade_near_the_walker() {
    let mut editor = studio(
        r#"floors: {0: (entities: {"000000000001": (type: "walker", at: (37, 39)), "000000000002": (type: "walker", at: (37, 41))})}"#,
    );
    editor.paint("red", rect(30, 30, 20, 20));
    editor.paint("green", rect(37, 40, 1, 1));
    editor.paint("cyan", rect(40, 40, 5, 1));
    let picture = Camera::new(editor.world()).shoot(&view((40, 40), 0.0));
    let on_tile = |x: f32, y: f32| picture.at((Vec2::new(x, y) + 0.5 - 40.0) * 64.0);
    assert_eq!([on_tile(37.0, 39.0), on_tile(37.0, 41.0), on_tile(44.0, 40.0)], [GREEN, BLUE, CYAN]);
    assert!(on_tile(40.0, 40.0)[0] > 150, "the ground shows through above the walker");
}

/// From west to east: height 2, a slope up to 3, and a cliff up to a plateau at 5 that ends in a cliff to the south.
fn terraces() -> Editor {
    let rows: Vec<_> = (30..41).map(|y| format!("{y}: \"38*. 3*a 9*b\"")).collect();
    let mut editor = studio(&format!(r#"heights: (legend: {{"a": "3", "b": "5"}}, rows: {{{}}})"#, rows.join(",")));
    editor.paint("red", rect(30, 30, 20, 20));
    set(&mut editor, |settings| settings.relief = Relief::default());
    editor
}

#[test]
fn height_shades_lifts_and_enlarges_with_blended_slopes_and_shadowed_cliffs() {
    let mut editor = terraces();
    editor.paint("blue", rect(43, 39, 1, 1));
    let mut camera = Camera::new(editor.world());
    let picture = camera.shoot(&view((40, 40), 0.0));
    let red_at = |x: f32, y: f32| picture.at((Vec2::new(x, y) - 40.0) * 64.0)[0];
    assert_eq!([red_at(35.5, 38.0), red_at(39.5, 38.0), red_at(42.0, 38.0)], [0xcc, 0xdd, 0xff]);
    let slope = [37.1, 37.7, 38.3, 38.8].map(|x| red_at(x, 38.0));
    assert!(slope.is_sorted_by(|a, b| a < b) && slope[0] >= 0xcc && slope[3] <= 0xdd, "{slope:?}");

    let (middle, size) = picture.measure(BLUE);
    assert!((middle - Vec2::new(3.5 * 64.0, -0.5 * 64.0 - 5.0 * 4.0 * 2.0)).abs().max_element() <= 1.5, "{middle}");
    assert!((size.x - 64.0 * 1.1).abs() <= 2.0, "{size}");
    let face = picture.at(Vec2::new(3.0, 0.6) * 64.0);
    assert!(face[1] > 40, "the face is rock, not {face:?}");
    assert!(red_at(43.0, 40.85) < 0xb0 && red_at(43.0, 42.5) == 0xcc, "a shadow lies at its foot");

    let overlay = camera.shoot(&changed(view((40, 40), 0.0), |view| view.overlays.walkability = true));
    let cliffs = overlay.pixels_of([240, 227, 66]);
    assert!(cliffs.iter().any(|at| (at.x - 64.0).abs() < 3.0 && at.y < -100.0) && cliffs.iter().all(|at| at.x > 50.0));
}

#[test]
fn the_ground_stays_at_take_off_until_its_picture_from_the_air_is_ready() {
    let mut editor = studio("");
    editor.paint("red", rect(20, 20, 40, 40));
    let mut camera = Camera::new(editor.world());
    camera.shoot(&view((40, 40), 0.0));
    let first = camera.shoot_with(&view((40, 40), 0.4), crate::render::Patience::Live);
    assert!(!camera.frame.is_complete);
    assert!(first.0.pixels().all(|pixel| pixel.0[..3] == RED));
}
