//! The map, the sky, fog, night, and the overlays.

use glam::Vec2;

use super::studio::*;
use crate::edit::Editor;
use crate::edit::editor::brush::Ink;
use crate::edit::tools::BrushTool;
use crate::render::PlanView;
use crate::scene::{Fog, Tier, TimeOfDay, VesselPose, View};
use crate::suite::support::{Verbs, floor, key, rect, scripted};

#[test]
fn the_map_shows_the_overmap_and_the_sky_hides_it_without_a_ground_scope() {
    let mut editor = studio("");
    editor.choose_ink(Ink::Kind(key("farmland")));
    editor.stroke(BrushTool::ID, (40, 40), (40, 40)).unwrap();
    let mut camera = Camera::new(editor.world());
    let is_wheat = |[red, green, blue]: [u8; 3]| red > 150 && green > 130 && blue < red - 40;
    let mut field = |view| {
        let picture = camera.shoot(&view);
        (-320..320).filter(|&x| is_wheat(picture.at(Vec2::new(x as f32, 0.0)))).count() as f32
    };
    let widths = [14.0, 20.0].map(|altitude| field(view((48, 48), altitude)));
    let wanted = [4, 10].map(|climbed| 32.0 * 32.0 * 0.8 * 0.7374 * 0.84f32.powi(climbed));
    assert!((0..2).all(|index| (widths[index] - wanted[index]).abs() < 3.0), "{widths:?}, not {wanted:?}");
    assert_eq!(field(view((48, 48), 31.0)), 0.0);
    let scope = changed(view((48, 48), 31.0), |view| view.ground_scope = true);
    assert!(field(scope.clone()) > 10.0);
    camera.shoot(&scope);
    assert!(camera.frame.drew_on(floor(0)).tile_chunks > 0, "the scope shows tiles, and not flat colours");
    assert!(camera.shoot(&view((48, 48), 31.0)).0.pixels().all(|pixel| pixel.0[2] >= pixel.0[0]));
}

#[test]
fn haze_thickens_with_distance() {
    let mut editor = studio("");
    editor.paint("red", rect(30, 30, 20, 20));
    let mut camera = Camera::new(editor.world());
    let mut blue =
        |altitude, fog| camera.shoot(&changed(view((40, 40), altitude), |view| view.fog = fog)).at(Vec2::ZERO)[2];
    let found = [blue(5.0, Fog::Off), blue(1.0, Fog::Haze), blue(5.0, Fog::Haze)];
    assert!(found[0] == 0 && found[1] > 5 && found[2] > 3 * found[1], "{found:?}");
}

#[test]
fn visibility_fog_hides_what_lies_behind_a_building_floor_by_floor() {
    let mut editor = studio("");
    editor.paint("red", rect(20, 20, 50, 40));
    editor.build(rect(42, 37, 3, 6), 2);
    editor.show_floor(floor(3));
    editor.paint("red", rect(46, 41, 1, 1));
    set(&mut editor, |settings| (settings.depth.ground_zoom, settings.depth.ceiling_zoom) = (1.0, 1.0));
    let mut camera = Camera::new(editor.world());
    let mut shoot = |altitude| {
        camera.shoot(&changed(view((40, 40), altitude), |view| {
            (view.fog, view.forced_tier) = (Fog::Visibility, Some(Tier::Full))
        }))
    };
    let at = |x: f32, y: f32, distance| Vec2::new(x, y) * 32.0 * 0.97f32.powi(distance);
    let flying = shoot(4.0);
    assert!(flying.at(at(8.0, -1.0, 4))[0] < 60, "the street behind it is hidden");
    assert_eq!([flying.at(at(-8.0, 0.0, 4)), flying.at(at(6.5, 1.5, 1))], [RED, RED]);
    assert_eq!(shoot(10.0).at(at(8.5, -1.0, 10)), RED);

    editor.show_floor(floor(0));
    editor.paint("wall_brick", rect(37, 38, 1, 4));
    camera.renderer.set_world(editor.world());
    let walking = camera.shoot(&changed(view((40, 40), 0.0), |view| view.fog = Fog::Visibility));
    assert!(walking.at(at(-6.0, 0.0, 0))[0] < 60 && walking.at(at(-1.0, -4.0, 0)) == RED);
}

#[test]
fn a_walker_sees_the_whole_of_a_wall_that_turns_a_corner() {
    let mut editor = studio("");
    editor.paint("wall_brick", rect(37, 37, 6, 1));
    [37, 42].into_iter().for_each(|x| editor.paint("wall_brick", rect(x, 30, 1, 7)));
    set(&mut editor, |settings| settings.depth.ground_zoom = 1.0);
    let mut camera = Camera::new(editor.world());
    let [clear, foggy] =
        [Fog::Off, Fog::Visibility].map(|fog| camera.shoot(&changed(view((40, 41), 0.0), |view| view.fog = fog)));
    let kept = |x: f32, y: f32| {
        let at = Vec2::new(x - 40.0, y - 41.0) * 32.0;
        foggy.brightness(at) as f32 / clear.brightness(at) as f32
    };
    for x in (0..=20).map(|step| 37.5 + step as f32 / 4.0) {
        assert!(kept(x, 37.7) > 0.85 && kept(x, 36.0) < 0.3, "at {x}: {} and {}", kept(x, 37.7), kept(x, 36.0));
    }
}

#[test]
fn the_ground_scope_looks_past_the_vessels_below() {
    let raft = r#"Prefab(name: "Raft", size: (8, 6)), Paint(tile: "red", shape: Rect(0, 0, 8, 6)), Close"#;
    let world = scripted(studio("").world(), raft);
    let prefab = world.prefab_ids().next().unwrap();
    let vessel = VesselPose { prefab, position: (40.0, 40.0).into(), altitude: 25.0, heading: 0.0 };
    let shows_raft = |ground_scope| {
        let above = View { ground_scope, vessels: Some(vec![vessel]), ..view((40, 40), 35.0) };
        let [red, green, _] = Camera::new(&world).shoot(&above).at(Vec2::ZERO);
        red / 2 > green
    };
    assert_eq!([false, true].map(shows_raft), [true, false]);
}

#[test]
fn night_darkens_the_ground_and_lights_lamps_and_windows() {
    let mut editor = studio("");
    editor.paint("lamp", rect(34, 40, 1, 1));
    editor.build(rect(46, 34, 6, 13), 4);
    let mut camera = Camera::new(editor.world());
    let mut at =
        |time: &str| camera.shoot(&changed(view((40, 40), 5.0), |view| view.time = time.parse::<TimeOfDay>().unwrap()));
    let (day, dusk, night) = (at("12:00"), at("18:30"), at("23:00"));
    let (open, by_the_lamp) = (Vec2::new(60.0, 0.0), Vec2::new(-190.0, 20.0));
    assert!(day.brightness(open) > dusk.brightness(open) && dusk.brightness(open) > night.brightness(open) * 3 / 2);
    assert!(
        night.brightness(by_the_lamp) > 2 * night.brightness(open)
            && day.brightness(by_the_lamp) < day.brightness(open) + 40
    );
    let lit_panes = |picture: &Picture| {
        picture
            .0
            .enumerate_pixels()
            .filter(|(x, _, pixel)| *x > 540 && matches!(pixel.0, [200..=255, 170..=255, ..200, _]))
            .count()
    };
    assert!(lit_panes(&night) > lit_panes(&day) + 50, "{} and {}", lit_panes(&night), lit_panes(&day));
}

#[test]
fn waves_and_the_shadows_of_clouds_move_with_the_clock_and_repeat_exactly() {
    let mut editor = studio("");
    editor.paint("red", rect(0, 0, 128, 128));
    editor.paint("water", rect(40, 20, 30, 40));
    let at = |clock| changed(view((40, 40), 9.0), |view| view.clock = clock);
    let moved = |editor: &Editor, xs: std::ops::Range<i32>| {
        let mut camera = Camera::new(editor.world());
        let first = camera.shoot(&at(0.0));
        assert!(camera.shoot(&at(0.0)) == first);
        let later = [1.0, 30.0, 60.0, 90.0].map(|clock| camera.shoot(&at(clock)));
        let points = xs.map(|x| Vec2::new(x as f32, 0.0));
        points
            .filter(|&point| later.iter().any(|later| later.brightness(point).abs_diff(first.brightness(point)) > 12))
            .count()
    };
    let (land, sea) = (-300..-40, 40..300);
    assert_eq!(moved(&editor, sea.clone()), 0);
    set(&mut editor, |settings| settings.effects.waves = true);
    assert!(moved(&editor, sea) > 100 && moved(&editor, land.clone()) == 0);
    set(&mut editor, |settings| settings.effects.clouds = true);
    assert!(moved(&editor, land) > 100);
}

#[test]
fn at_night_a_moving_vehicle_lights_the_road_ahead_and_a_tower_has_beacons() {
    let car = r#"floors: {0: (entities: {"000000000001": (type: "car", at: (34, 44), properties: {"route": Route([(20, 0, 0.0)])})})}"#;
    let mut editor = studio(car);
    editor.build(rect(42, 34, 4, 4), 8);
    let night = changed(view((40, 40), 9.0), |view| (view.time, view.clock) = ("23:00".parse().unwrap(), 0.4));
    let dark = Camera::new(editor.world()).shoot(&night);
    set(&mut editor, |settings| settings.effects.night_lights = true);
    let lit = Camera::new(editor.world()).shoot(&night);
    let brighter =
        |x: i32| lit.brightness(Vec2::new(x as f32, 100.0)) > dark.brightness(Vec2::new(x as f32, 100.0)) + 40;
    assert!((-60..150).filter(|&x| brighter(x)).count() > 50 && !(-300..-130).any(brighter));
    assert!(lit.has([240, 70, 60]) && !dark.has([240, 70, 60]));
}

#[test]
fn the_canvas_can_show_contours() {
    let rows = Vec::from_iter((30..50).map(|y| format!("{y}: \"42*. 9*a\""))).join(",");
    let mut editor = studio(&format!(r#"heights: (legend: {{"a": "3"}}, rows: {{{rows}}})"#));
    editor.paint("red", rect(20, 20, 40, 40));
    let plan = PlanView { centre: (40.0, 40.0).into(), scale: 32.0, floor: None, hidden: Default::default() };
    let mut camera = Camera::new(editor.world());
    let mut marked = |have_contours| {
        let picture = camera.shoot_heights(&plan, crate::render::Heights { are_shaded: true, have_contours });
        Vec::from_iter((-300..300).filter(|&x| picture.at(Vec2::new(x as f32, 0.0))[0] < 180))
    };
    assert_eq!((marked(false), marked(true)), (vec![], vec![63, 64]));
}

#[test]
fn overlays_solo_and_the_cabin_window_change_the_picture() {
    let mut editor = studio("");
    editor.paint("red", rect(20, 20, 40, 40));
    editor.paint("wall_brick", rect(35, 33, 1, 1));
    editor.show_floor(floor(3));
    editor.paint("deck", rect(28, 28, 2, 2));
    let mut camera = Camera::new(editor.world());
    let mut shoot = |change: fn(&mut crate::scene::View)| camera.shoot(&changed(view((32, 32), 4.0), change));
    let (plain, street, deck, wall) =
        (shoot(|_| {}), Vec2::new(60.0, -100.0), Vec2::new(-140.0, -140.0), Vec2::new(150.0, 65.0));

    let lod = shoot(|view| view.overlays.lod = true);
    assert!(matches!(lod.at(street), [240..=255, 60..80, 10..30]), "the street is tinted yellow: {:?}", lod.at(street));
    assert!(lod.at(deck)[2] > plain.at(deck)[2] + 20, "the deck is tinted blue");
    let grid = shoot(|view| view.overlays.chunks = true);
    assert!(grid.at(Vec2::new(0.0, -100.0))[1] > 100 && grid.at(street) == RED);
    let walkability = shoot(|view| view.overlays.walkability = true);
    assert!(walkability.at(wall) != plain.at(wall) && walkability.at(street) == RED);
    let solo = shoot(|view| view.solo = Some(floor(3)));
    assert!(!solo.has(RED) && solo.at(deck) == plain.at(deck));
    let cabin = shoot(|view| view.passenger_frame = true);
    assert!(cabin.brightness(Vec2::new(-315.0, -195.0)) < 200 && cabin.at(street) == RED);
}

#[test]
fn the_canvas_shades_the_street_once_however_many_roofs_stand_over_it() {
    let mut editor = studio("");
    editor.paint("red", rect(32, 32, 32, 32));
    editor.build(rect(34, 34, 6, 6), 6);
    for storeys in 1..4 {
        editor.build(rect(44 + 4 * storeys, 56, 3, 3), storeys);
    }
    let plan = Camera::new(editor.world()).shoot_plan(&PlanView {
        centre: (40.0, 38.0).into(),
        scale: 32.0,
        floor: None,
        hidden: Default::default(),
    });
    assert!((170..200).contains(&plan.at(Vec2::new(10.0, 0.0))[0]), "{:?}", plan.at(Vec2::new(10.0, 0.0)));
}

#[test]
fn from_too_far_up_for_chunks_the_map_shows_painted_ground_and_follows_an_edit() {
    let mut editor = studio("");
    let mut camera = Camera::new(editor.world());
    let high = changed(view((128, 128), 26.0), |view| view.pixel_scale = 0.6);
    let is_brown = |picture: &Picture, x: f32| matches!(picture.at(Vec2::new(x, 0.0)), [110..135, 50..70, ..10]);
    assert!(!is_brown(&camera.shoot(&high), 0.0));
    editor.paint("red", rect(118, 118, 20, 20));
    camera.renderer.set_world(editor.world());
    let picture = camera.shoot(&high);
    let width = (-30..30).filter(|&x| is_brown(&picture, x as f32)).count();
    assert!((12..=15).contains(&width), "20 tiles of 0.7 pixels are {width} wide");
}

#[test]
fn the_map_keeps_landing_pads_and_at_night_beacons() {
    let mut editor = studio("");
    set(&mut editor, |settings| settings.effects.night_lights = true);
    let world = crate::suite::support::scripted(
        editor.world(),
        r#"Prefab(name: "Tower", size: (9, 9)), Room(area: (0, 0, 9, 9)), Repeat(8), Paint(tile: "roof_pad", shape: Cells([(4, 4)])),
        Close, Place(prefab: "Tower", at: (36, 36))"#,
    );
    let mut camera = Camera::new(&world);
    let day = camera.shoot(&view((40, 40), 14.0));
    let [pad, roof] = [4.0, 36.0].map(|x| day.at(Vec2::new(x, 4.0)));
    assert!(pad == [0x75, 0x95, 0x9d] && roof != pad, "{pad:?} on {roof:?}");
    let night = camera.shoot(&changed(view((40, 40), 14.0), |view| view.time = "23:00".parse().unwrap()));
    assert!(night.0.pixels().any(|pixel| pixel.0[0] > 200 && pixel.0[1] < 150));
}

#[test]
fn the_minimal_tier_draws_a_contour_where_the_ground_climbs() {
    let rows = Vec::from_iter((10..70).map(|y| format!("{y}: \"20*a 22*a 28*b\""))).join(",");
    let mut editor = studio(&format!(r#"heights: (legend: {{"a": "2", "b": "3"}}, rows: {{{rows}}})"#));
    editor.paint("red", rect(10, 10, 60, 60));
    let dips = |editor: &Editor| {
        let picture = Camera::new(editor.world()).shoot(&view((42, 40), 9.0));
        let red = |x: i32| i32::from(picture.at(Vec2::new(x as f32, 0.0))[0]);
        Vec::from_iter((-150..150).filter(|&x| red(x) + 8 < red(x - 5).min(red(x + 5))))
    };
    assert!(dips(&editor).is_empty());
    set(&mut editor, |settings| settings.effects.hill_shading = true);
    let line = dips(&editor);
    assert!(!line.is_empty() && line.iter().all(|x| x.abs() < 4), "{line:?}");
}

#[test]
fn the_minimal_tier_keeps_the_furrows_of_a_field() {
    let mut editor = studio("");
    editor.paint("crops", rect(10, 10, 60, 60));
    let roughness = |editor: &Editor| {
        let picture = Camera::new(editor.world()).shoot(&view((40, 40), 9.0));
        let along = |step: i32| picture.brightness(Vec2::splat(step as f32));
        (-100..100).filter(|&step| along(step).abs_diff(along(step + 2)) > 15).count()
    };
    assert_eq!(roughness(&editor), 0);
    set(&mut editor, |settings| settings.effects.hill_shading = true);
    assert!(roughness(&editor) > 40, "{}", roughness(&editor));
}
