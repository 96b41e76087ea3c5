//! From the air.

use glam::Vec2;

use super::studio::*;
use crate::edit::Editor;
use crate::project::template;
use crate::render::Patience;
use crate::scene::{Tier, View};
use crate::suite::support::{Verbs, floor, rect};

#[test]
fn scale_and_parallax_measure_as_the_power_of_distance() {
    let mut editor = studio("");
    editor.paint("red", rect(42, 38, 4, 4));
    editor.show_floor(floor(3));
    editor.paint("green", rect(36, 40, 1, 1));
    editor.paint("deck", rect(36, 40, 1, 1));
    let mut camera = Camera::new(editor.world());
    for altitude in [0.5, 1.0, 2.25, 5.0, 7.5, 10.0] {
        let mut shoot = |x| camera.shoot(&changed(view((x, 40), altitude), |view| view.forced_tier = Some(Tier::Full)));
        let (here, there) = (shoot(44), shoot(42));
        let zoomed_tile = 32.0 * (2.0 - 0.12 * altitude);
        let ((middle, size), (moved, _)) = (here.measure(RED), there.measure(RED));
        let (scale, parallax, wanted) =
            (size.x / 4.0 / zoomed_tile, (moved.x - middle.x) / 2.0 / zoomed_tile, 0.97f32.powf(altitude));
        assert!((scale - wanted).abs() < 1.5 / 4.0 / zoomed_tile, "a scale of {scale} at {altitude}, not {wanted}");
        assert!(
            (parallax - wanted).abs() < 1.0 / 2.0 / zoomed_tile,
            "a parallax of {parallax} at {altitude}, not {wanted}"
        );
    }
    // Two floors in one picture: the higher lies further out, by 0.97 for each floor between them.
    let both = camera.shoot(&changed(view((44, 40), 8.0), |view| view.forced_tier = Some(Tier::Full)));
    let higher = both.measure(GREEN).0.x / -7.5 / (32.0 * 1.04);
    assert!((higher - 0.97f32.powi(5)).abs() < 0.004, "{higher}");
}

/// Rooms of every awkward sort: an atrium, a setback, an open side, a basement, a walkway above and an open roof.
fn awkward_rooms() -> Editor {
    let mut editor = studio(
        r#"floors: {0: (entities: {"000000000001": (type: "walker", at: (31, 31))}, layers: {"roof": (legend: {"x": "(clear)"}, rows: {41: "27*. 2*x"})})}"#,
    );
    for (number, areas) in [
        (-1, vec![rect(24, 24, 20, 20)]),
        (0, vec![rect(26, 26, 10, 10), rect(26, 40, 4, 3), rect(38, 30, 3, 3)]),
        (1, vec![rect(26, 26, 10, 2), rect(26, 34, 10, 2)]),
        (2, vec![rect(26, 26, 10, 10)]),
        (3, vec![rect(28, 28, 4, 4)]),
    ] {
        editor.show_floor(floor(number));
        areas.into_iter().for_each(|area| editor.paint("magenta", area));
    }
    editor.paint("deck", rect(32, 31, 12, 1));
    editor.show_floor(floor(0));
    editor.paint("green", rect(30, 28, 1, 1));
    editor
}

#[test]
fn no_interior_tile_shows_from_the_air() {
    let mut editor = awkward_rooms();
    set(&mut editor, |settings| settings.effects.towers = true);
    let mut camera = Camera::new(editor.world());
    let on_foot = camera.shoot(&view((31, 30), 0.0));
    assert!(on_foot.has(MAGENTA) && on_foot.has(GREEN) && on_foot.has(BLUE));
    for altitude in [0.1, 0.7, 1.0, 1.5, 2.0, 2.9, 3.5, 4.0, 5.9, 8.0, 10.0, 10.4, 14.0] {
        for (at, tier) in
            [((31, 31), None), ((24, 39), None), ((42, 27), Some(Tier::Full)), ((35, 37), Some(Tier::Minimal))]
        {
            let picture = camera.shoot(&changed(view(at, altitude), |view| view.forced_tier = tier));
            // Shadow and shade darken a colour, so any strong magenta, green or blue counts.
            let leak = picture.0.pixels().find(|pixel| {
                matches!(
                    pixel.0,
                    [90..=255, ..20, 90..=255, _] | [..20, 90..=255, ..20, _] | [..20, ..20, 120..=255, _]
                )
            });
            assert_eq!(leak, None, "over {at:?} at {altitude}");
        }
    }
}

#[test]
fn the_three_tiers_draw_different_things() {
    let mut editor = studio(r#"floors: {0: (entities: {"000000000001": (type: "walker", at: (43, 40))})}"#);
    editor.paint("red", rect(40, 38, 2, 2));
    editor.paint("green", rect(37, 40, 1, 1));
    let mut camera = Camera::new(editor.world());
    let mut shown = |view: View| {
        let picture = camera.shoot(&view);
        let drew = camera.frame.drew_on(floor(0));
        (
            [RED, GREEN, BLUE, YELLOW, BROWN].map(|colour| picture.pixels_of(colour).len() > 30),
            drew.sprites,
            drew.dots,
            drew.flat_chunks > 0,
        )
    };
    let (full, reduced, minimal) = (
        ([true, true, true, false, false], 1, 0, false),
        ([true, false, false, true, false], 0, 1, false),
        ([false, false, false, false, true], 0, 0, true),
    );
    assert_eq!([2.5, 3.0, 5.5, 6.0].map(|altitude| shown(view((40, 40), altitude))), [full, reduced, reduced, minimal]);
    assert_eq!(
        [Tier::Full, Tier::Reduced, Tier::Minimal]
            .map(|tier| shown(changed(view((40, 40), 4.0), |view| view.forced_tier = Some(tier)))),
        [full, reduced, minimal]
    );
}

#[test]
fn lower_floors_dim_toward_slate_blue() {
    let mut editor = studio("");
    editor.paint("red", rect(30, 30, 20, 20));
    set(&mut editor, |settings| settings.depth.clarity = 0.87);
    let slate = editor.world().settings().depth.dim_colour.0;
    let found = Camera::new(editor.world()).shoot(&view((40, 40), 5.0)).at(Vec2::ZERO);
    assert!((0..3).all(|channel| found[channel].abs_diff(RED[channel].midpoint(slate[channel])) <= 2), "{found:?}");
}

#[test]
fn walls_join_a_roof_to_the_street_and_a_tall_building_is_an_obstacle() {
    let mut editor = studio("");
    editor.paint("red", rect(20, 20, 50, 40));
    editor.build(rect(44, 37, 12, 6), 4);
    let mut camera = Camera::new(editor.world());
    let above = camera.shoot(&changed(view((40, 40), 5.0), |view| view.overlays.obstacles = true));
    let [foot, eaves] = [5, 1].map(|distance| 4.0 * 32.0 * 1.4 * 0.97f32.powi(distance));
    let row = |picture: &Picture, x: f32| picture.at(Vec2::new(x, 0.0));
    assert_eq!(row(&above, foot - 2.0), RED);
    assert!(
        (foot as i32 + 2..eaves as i32).all(|x| row(&above, x as f32)[1] > 20),
        "the street shows through the wall"
    );
    assert!(row(&above, eaves + 60.0).iter().all(|&channel| channel > 170), "the roof is pale concrete");
    assert!((0..4).all(|number| camera.frame.drew_on(floor(number)).walls > 0));

    let level = camera.shoot(&view((40, 40), 2.0));
    let marked = camera.shoot(&changed(view((40, 40), 2.0), |view| view.overlays.obstacles = true));
    let first_marked = (0..320).find(|&x| row(&marked, x as f32) != row(&level, x as f32)).unwrap();
    assert_eq!(first_marked, (4.0 * 32.0 * 1.76f32).round() as i32, "it stands at the camera's own scale");
    let hit =
        camera.renderer.pick(&view((40, 40), 5.0), SIZE, CENTRE + Vec2::new(foot + (eaves - foot) * 0.4, 0.0)).unwrap();
    assert_eq!((hit.floor, hit.path), (floor(1), editor.selected().unwrap().path));
}

#[test]
fn a_tower_rises_past_the_camera_to_its_roof_and_opens_only_over_the_taxi() {
    let mut editor = studio("");
    editor.paint("red", rect(20, 20, 50, 40));
    editor.build(rect(42, 34, 10, 12), 12);
    let shoot = |editor: &Editor, view: View| Camera::new(editor.world()).shoot(&view);
    let is_roof = |colour: [u8; 3]| colour.iter().all(|&channel| channel > 150);
    let roof_from = |picture: &Picture| {
        let is_roof_at = |x: i32| (x..x + 60).all(|x| is_roof(picture.at(Vec2::new(x as f32, 0.0))));
        (0..260).find(|&x| is_roof_at(x)).unwrap() as f32
    };
    let level = 2.0 * 32.0 * 1.76;
    let cut = roof_from(&shoot(&editor, view((40, 40), 2.0)));
    set(&mut editor, |settings| settings.effects.towers = true);
    let risen = roof_from(&shoot(&editor, view((40, 40), 2.0)));
    // A parapet may be darker than its roof.
    assert!((level - 2.0..level + 20.0).contains(&cut), "{cut}");
    assert!((risen / cut - 0.97f32.powi(-10)).abs() < 0.03, "{risen} against {cut}");

    let inside = shoot(&editor, changed(view((47, 40), 8.0), |view| view.avatar = true));
    assert!(!is_roof(inside.at(Vec2::new(60.0, 0.0))) && is_roof(inside.at(Vec2::new(130.0, 0.0))));
    assert!(inside.brightness(Vec2::new(60.0, 0.0)) > 350, "the floor shows there, and no void");
    let marked = changed(view((47, 40), 11.5), |view| view.overlays.obstacles = true);
    assert!(shoot(&editor, marked).has([237, 100, 165]), "above the ceiling too, the overlay marks it");
}

#[test]
fn nothing_jumps_at_any_boundary_of_a_floor_a_tier_or_a_mode() {
    let world = template::sample_city().unwrap();
    let mut camera = Camera::new(&world);
    let mut shoot = |altitude: f32| {
        camera.shoot(&changed(View::new(world.header().start.centre(), altitude), |view| view.pixel_scale = 0.33))
    };
    for boundary in (0..=11).map(|floor| floor as f32).chain([0.1, 0.8, 2.5, 5.5, 11.25, 12.5, 27.0, 30.0]) {
        let step = shoot((boundary - 0.0002).max(0.0)).difference(&shoot(boundary + 0.0002));
        assert!(step < 0.7, "the picture changes by {step} of 255 at altitude {boundary}");
    }
    assert!(shoot(5.5).difference(&shoot(6.0)) > 2.0, "a change of tier is large enough to be caught");
}

#[test]
fn an_edit_shows_in_the_next_live_frame_which_never_waits_for_new_ground() {
    let mut editor = studio("");
    let mut camera = Camera::new(editor.world());
    camera.shoot_with(&view((40, 40), 5.0), Patience::Live);
    assert!(!camera.frame.is_complete);
    camera.shoot(&view((40, 40), 5.0));
    for (number, tile, colour) in [(0, "red", RED), (3, "green", GREEN)] {
        editor.show_floor(floor(number));
        editor.paint("deck", rect(40, 40, 1, 1));
        editor.paint(tile, rect(40, 40, 1, 1));
        camera.renderer.set_world(editor.world());
        assert!(camera.shoot_with(&view((40, 40), 5.0), Patience::Live).has(colour));
    }
}

#[test]
fn the_seam_and_the_chunk_edges_do_not_show() {
    let mut editor = studio("");
    editor.paint("red", rect(-40, -40, 80, 80));
    let mut camera = Camera::new(editor.world());
    for altitude in [0.0, 1.3, 4.7] {
        let picture = camera.shoot(&changed(view((0, 0), altitude), |view| view.position += 0.377));
        assert!(picture.0.pixels().all(|pixel| pixel.0 == [255, 0, 0, 255]), "at {altitude}");
    }
}

#[test]
fn flyers_shrink_below_grow_and_fade_above_and_follow_their_routes() {
    let bird = r#"floors: {0: (entities: {"000000000001": (type: "bird", at: (41, 40), properties: {"altitude": Number(4.0), "speed": Number(2.0), "route": Route([(-8, 0, 0.0)])})})}"#;
    let mut editor = studio(bird);
    editor.paint("red", rect(20, 20, 40, 40));
    set(&mut editor, |settings| {
        (settings.depth.ground_zoom, settings.depth.ceiling_zoom, settings.depth.ceiling) = (2.0, 2.0, 6)
    });
    let mut camera = Camera::new(editor.world());
    assert!((camera.shoot(&view((40, 40), 4.0)).measure(BLUE).1.x - 64.0).abs() <= 2.0);
    assert!((camera.shoot(&view((40, 40), 6.0)).measure(BLUE).1.x - 64.0 * 0.9409).abs() <= 2.0);
    let from_below = camera.shoot(&view((40, 40), 2.0));
    let tinged = (0..300).filter(|&x| from_below.at(Vec2::new(x as f32, 20.0))[2] > 60).count();
    assert!(!from_below.has(BLUE) && (67..=69).contains(&tinged), "{tinged} pixels wide");
    assert!(camera.shoot(&view((40, 40), 0.0)).at(Vec2::new(105.0, 20.0))[2] > 10, "a walker sees it too");
    let later = camera.shoot(&changed(view((40, 40), 4.0), |view| view.clock = 2.0));
    assert!((later.measure(BLUE).0.x - (1.5 - 4.0) * 64.0).abs() <= 1.0);

    set(&mut editor, |settings| settings.depth.ceiling = 3);
    camera.renderer.set_world(editor.world());
    assert!(camera.shoot(&view((40, 40), 1.0)).0.pixels().all(|pixel| pixel.0[2] == 0), "a ceiling above, it is gone");
}

#[test]
fn the_taxi_stays_at_the_centre_and_its_shadow_falls_below_until_the_ceiling() {
    let mut editor = studio("");
    editor.paint("red", rect(10, 10, 60, 60));
    let mut camera = Camera::new(editor.world());
    let mut shadow = |altitude| {
        let picture = camera.shoot(&changed(view((40, 40), altitude), |view| {
            (view.avatar, view.forced_tier) = (true, Some(Tier::Full))
        }));
        assert!(picture.at(Vec2::ZERO)[1] > 60);
        let shaded = picture.0.enumerate_pixels().filter(|(_, _, pixel)| matches!(pixel.0, [140..180, ..12, ..12, _]));
        shaded.filter(|&(x, y, _)| x > 320 && y > 200).count()
    };
    assert!(shadow(5.0) > 1000);
    assert!(shadow(10.0) < 20);
}

#[test]
fn no_wall_or_roof_hides_the_taxi() {
    let mut editor = studio("");
    editor.paint("red", rect(20, 20, 50, 40));
    editor.build(rect(42, 34, 10, 12), 3);
    let mut camera = Camera::new(editor.world());
    let mut yellow = |x: f64, altitude| {
        let picture = camera.shoot(&View::new(glam::DVec2::new(x, 40.0), altitude));
        picture.0.pixels().filter(|pixel| matches!(pixel.0, [220..=255, 160..=220, ..70, _])).count()
    };
    for (x, altitude) in [(41.6, 1.5), (47.0, 2.7), (47.0, 2.95)] {
        let [near, clear] = [x, 30.0].map(|x| yellow(x, altitude));
        assert!(clear > 500 && near > clear / 10 * 9, "{near} of {clear} pixels show at {x}, {altitude}");
    }
}

#[test]
fn a_flyer_that_outruns_the_chunks_sees_the_land_and_no_void() {
    let mut editor = studio("");
    editor.paint("red", rect(100, 100, 100, 100));
    let mut camera = Camera::new(editor.world());
    camera.shoot(&changed(view((150, 150), 26.0), |view| view.pixel_scale = 0.33));
    let picture = camera.shoot_with(&view((150, 150), 2.0), Patience::Live);
    assert!(!camera.frame.is_complete && camera.frame.drew.iter().all(|(_, drew)| drew.tile_chunks == 0));
    assert_eq!(picture.pixels_of(BROWN).len(), picture.0.pixels().len());
}
