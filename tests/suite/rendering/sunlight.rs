//! The sun: shadows, lit walls and roofs, slopes, and the colour of the air.

use glam::Vec2;

use super::studio::*;
use crate::edit::Editor;
use crate::scene::{Sunlight, Tier, TimeOfDay, View};
use crate::suite::support::{Verbs, rect, scripted};
use crate::world::World;

/// Red ground, seen at 16 pixels to a tile on every floor.
fn sunny() -> Editor {
    let mut editor = studio("");
    editor.paint("red", rect(10, 10, 70, 60));
    set(&mut editor, |settings| {
        settings.effects.sun = true;
        (settings.depth.ground_zoom, settings.depth.ceiling_zoom, settings.depth.scale) = (0.5, 0.5, 1.0);
    });
    editor
}

fn at(time: &str) -> View {
    changed(view((40, 40), 9.0), |view| (view.time, view.forced_tier) = (time.parse().unwrap(), Some(Tier::Full)))
}

fn shadow(time: &str) -> Vec2 {
    Sunlight::at(time.parse().unwrap()).shadow
}

/// How many tiles of red ground from a point, in a direction, are shaded.
fn shaded_for(picture: &Picture, from: Vec2, way: Vec2) -> f32 {
    let open = picture.at(Vec2::new(0.0, -180.0))[0];
    let is_shaded = |step: &i32| picture.at((from + way * *step as f32 / 8.0) * 16.0)[0] < open / 5 * 4;
    (2..).take_while(is_shaded).count() as f32 / 8.0 + 0.25
}

#[test]
fn a_shadow_follows_the_clock_and_is_as_long_as_its_building_is_tall() {
    for storeys in [2, 5] {
        let mut editor = sunny();
        editor.build(rect(38, 38, 4, 4), storeys);
        let mut camera = Camera::new(editor.world());
        camera.shoot(&at("12:00"));
        let paintings = camera.renderer.paintings();
        for time in ["08:00", "12:00", "17:00"] {
            let way = shadow(time).normalize();
            let foot = way * 2.0 / way.abs().max_element();
            let picture = camera.shoot(&at(time));
            let length = shaded_for(&picture, foot, way);
            let wanted = shadow(time).length() * storeys as f32;
            assert!((wanted..wanted + 1.2).contains(&length), "{length} tiles, not {wanted}, at {time}");
            assert!(shaded_for(&picture, -foot, -way) < 0.8, "the sunny side is lit at {time}");
        }
        assert_eq!(camera.renderer.paintings(), paintings, "the sun moves without baking");
    }
    assert!(shadow("08:00").x < -0.3 && shadow("17:00").x > 1.0);
}

#[test]
fn a_tower_out_of_sight_shades_a_lower_roof_but_not_its_own() {
    let mut editor = sunny();
    editor.build(rect(36, 36, 8, 8), 2);
    let alone = Camera::new(editor.world()).shoot(&at("18:00")).brightness(Vec2::ZERO);
    editor.build(rect(12, 28, 6, 10), 16);
    let mut camera = Camera::new(editor.world());
    let shaded = camera.shoot(&at("18:00")).brightness(Vec2::ZERO);
    assert!(shaded < alone * 4 / 5, "{shaded} of {alone}");
    let own = camera.shoot(&changed(at("18:00"), |view| view.position = (15.0, 33.0).into())).brightness(Vec2::ZERO);
    assert!(own > alone * 9 / 10, "{own} of {alone}");
}

#[test]
fn a_landmark_stays_in_every_tier_and_its_shadow_follows_its_height() {
    let mut editor = sunny();
    editor.paint("green", rect(40, 40, 1, 1));
    let tall = |metres: f32| {
        scripted(editor.world(), &format!(r#"EditTile(tile: "green", landmark: true, shadow_height: {metres:?})"#))
    };
    let in_tier = |world: &World, tier| {
        Camera::new(world).shoot(&changed(at("12:00"), |view| view.forced_tier = Some(tier))).has(GREEN)
    };
    let tiers = [Tier::Full, Tier::Reduced, Tier::Minimal];
    assert_eq!(tiers.map(|tier| in_tier(editor.world(), tier)), [true, false, false]);
    assert_eq!(tiers.map(|tier| in_tier(&tall(4.0), tier)), [true; 3]);
    let way = shadow("17:30").normalize();
    let [short, long] =
        [2.0, 5.0].map(|metres| shaded_for(&Camera::new(&tall(metres)).shoot(&at("17:30")), 0.5 + way * 1.7, way));
    assert!(long > short + 1.2, "{short} and {long}");

    let catalog = editor.world().catalog();
    let stock = ["tree_oak", "boulder", "flowers", "bin"].map(|key| catalog.is_landmark(catalog.tile_id(key)));
    assert_eq!(stock, [true, true, false, false]);
}

#[test]
fn walls_and_pitched_roofs_are_lit_by_the_way_they_face() {
    let mut editor = sunny();
    editor.build(rect(30, 36, 6, 9), 4);
    editor.build(rect(44, 36, 6, 9), 4);
    set(&mut editor, |settings| (settings.depth.scale, settings.effects.roofs) = (0.9, true));
    let world = scripted(editor.world(), r#"EditTile(tile: "roof_concrete", pitched: true)"#);
    let mut camera = Camera::new(&world);
    // Of the two, the one that faces east is first.
    let mut sides = |time| {
        let picture = camera.shoot(&changed(at(time), |view| {
            (view.altitude, view.pixel_scale, view.forced_tier) = (5.0, 2.0, Some(Tier::Minimal))
        }));
        let on = |x: f32, distance| picture.brightness(Vec2::new(x * 32.0 * 0.9f32.powi(distance), 0.0));
        ([on(-4.0, 3), on(4.0, 3)], [on(8.5, 1), on(5.5, 1)])
    };
    let (morning, evening) = (sides("07:00"), sides("18:00"));
    for ([east, west], [later_east, later_west]) in [(morning.0, evening.0), (morning.1, evening.1)] {
        assert!(east > west + 30 && later_west > later_east + 30, "{morning:?} {evening:?}");
    }
}

#[test]
fn a_slope_is_lit_by_the_sun_and_has_no_bar_across_it() {
    let ridge = [(30, 'b'), (33, 'c'), (36, 'd'), (42, 'c'), (45, 'b')];
    let row = |y| format!("{y}: \"10*. 60*{}\"", ridge.iter().rfind(|&&(from, _)| from <= y).unwrap().1);
    let rows = Vec::from_iter((30..48).map(row)).join(",");
    let mut editor = studio(&format!(r#"heights: (legend: {{"b": "3", "c": "4", "d": "5"}}, rows: {{{rows}}})"#));
    editor.paint("red", rect(10, 20, 60, 40));
    set(&mut editor, |settings| {
        (settings.effects.sun, settings.effects.hill_shading, settings.relief.lift) = (true, true, 4.0);
        settings.depth.ground_zoom = 0.5;
    });
    let noon = Camera::new(editor.world()).shoot(&view((40, 40), 0.0));
    let red = |y: i32| noon.at(Vec2::new(0.0, y as f32))[0];
    assert!((-190..190).all(|y| red(y).abs_diff(red(y + 1)) <= 3), "it changes smoothly");
    let [north, south] = [-7.5, 4.5].map(|y| noon.at(Vec2::new(0.0, y * 16.0))[0]);
    assert!(north > south + 15, "the northern slope has the sun: {north} and {south}");
}

#[test]
fn far_floors_take_the_colour_of_the_air_and_keep_their_hue() {
    let mut editor = sunny();
    set(&mut editor, |settings| (settings.effects.air, settings.depth.clarity) = (true, 0.87));
    let mut camera = Camera::new(editor.world());
    let [noon, dusk, night] = ["12:00", "18:30", "23:00"].map(|time| camera.shoot(&at(time)).at(Vec2::ZERO));
    assert!(noon[2] > noon[1] && noon[1] > 40 && noon[0] > 3 * noon[2], "{noon:?}");
    assert!(dusk[1] > dusk[2] && night[2] > night[1] && night[1] < 15, "{dusk:?} {night:?}");
}

#[test]
fn light_changes_smoothly_through_the_day() {
    for minute in 0..TimeOfDay::MINUTES {
        let [now, next] = [minute, minute + 1].map(|minute| Sunlight::at(TimeOfDay::from_minutes(minute)));
        assert!(now.total().distance(next.total()) < 0.02, "at minute {minute}");
        assert!(now.shadow.distance(next.shadow) < 0.05 || now.direct == glam::Vec3::ZERO, "at minute {minute}");
    }
}

#[test]
fn a_project_that_stores_no_effects_keeps_its_dim_colour() {
    let stored: crate::world::Settings = ron::from_str("(depth: (clarity: 0.9))").unwrap();
    assert!(!stored.effects.air && stored.effects.sun && crate::world::Settings::default().effects.air);
}
