//! From the deck of a vessel in the air.

use glam::{DVec2, Vec2};

use super::studio::*;
use crate::scene::{Tier, TimeOfDay, VesselPose};
use crate::suite::support::{Verbs, rect, scripted};
use crate::world::{PlacedVessel, Placement, PlacementId, Relief, TilePos, World};

/// A planet on which the vessel of some decks lies, with its middle at (40, 40).
fn landed(planet: &World, decks: &World) -> World {
    let mut landed = planet.clone();
    let flying = decks.overlay().vessels.values().next().unwrap();
    let base = planet.chunk(TilePos::new(40, 40).chunk()).unwrap().height(TilePos::new(8, 8));
    let at = TilePos::new(40, 40) - flying.rect().centre();
    let placement = Placement { at, base: Some(base), ..flying.placement.clone() };
    let hull = flying.hull.without_sky(planet.catalog()).into();
    landed.overlay_mut().vessels.insert(PlacementId::default(), PlacedVessel { placement, hull, ..flying.clone() });
    landed
}

#[test]
fn the_ground_shows_below_a_deck_with_its_shadow_and_nothing_jumps_at_touchdown() {
    let mut editor = studio("");
    editor.paint("red", rect(10, 10, 60, 60));
    set(&mut editor, |settings| {
        (settings.effects.sun, settings.relief, settings.depth.ground_zoom) = (true, Relief::default(), 0.75)
    });
    let planet = scripted(
        editor.world(),
        r#"Prefab(name: "Raft", size: (8, 6)), Paint(tile: "sky", shape: Rect(0, 0, 8, 6)),
        Paint(tile: "deck", shape: Rect(1, 1, 6, 4)), Paint(tile: "barrel", shape: Rect(1, 1, 6, 1)), Close"#,
    );
    let prefab = planet.prefab_ids().next().unwrap();
    let decks = planet.only_vessel(PlacementId::default(), prefab).unwrap();
    let mut camera = Camera::new(&planet);
    let mut from = |altitude| {
        let vessel = VesselPose { prefab, position: DVec2::new(40.0, 40.0), altitude, heading: 0.0 };
        camera.renderer.show_decks(Some((&decks, vessel)));
        camera.shoot(&view((4, 3), 0.0))
    };
    let is_hull = |[red, green, _]: [u8; 3]| red > 150 && green < 30;
    let low = from(4.0);
    assert!(is_hull(low.at(Vec2::new(-200.0, -100.0))) && !is_hull(low.at(Vec2::ZERO)));
    assert!(low.at(Vec2::new(30.0, 75.0))[0] < low.at(Vec2::new(-200.0, 75.0))[0] / 5 * 4, "the hull's shadow");
    assert!(from(31.0).at(Vec2::new(-200.0, -100.0))[2] > 150, "from above three z-levels there is only sky");

    let hovering = from(0.001);
    let mut walker_from_rail = |altitude| {
        let vessel = VesselPose { prefab, position: DVec2::new(40.0, 40.0), altitude, heading: 0.0 };
        camera.renderer.show_decks(Some((&decks, vessel)));
        let [with, without] =
            [true, false].map(|avatar| camera.shoot(&changed(view((4, 3), 0.0), |view| view.avatar = avatar)));
        let column = || (-100..100).map(|y| Vec2::new(0.0, y as f32));
        let walker = column().find(|&at| with.at(at) != without.at(at)).unwrap();
        walker.y - column().rfind(|&at| without.at(at)[1] > 30).unwrap().y
    };
    let [high, low] = [4.0, 0.3].map(&mut walker_from_rail);
    assert!((high - low).abs() <= 2.0, "the walker slid from {high} to {low} pixels");
    let landed = Camera::new(&landed(&planet, &decks)).shoot(&view((40, 40), 0.0));
    assert!(hovering.difference(&landed) < 1.0, "{}", hovering.difference(&landed));
    for barrel in (-3..3).map(|x| Vec2::new(x as f32 + 0.5, -1.75) * 24.0) {
        let [before, after] = [&hovering, &landed].map(|picture| picture.at(barrel));
        assert!((0..3).all(|channel| before[channel].abs_diff(after[channel]) < 50), "{before:?} became {after:?}");
    }
}

#[test]
fn a_hull_in_the_air_is_shaded_darker_toward_its_edge() {
    let mut editor = studio("");
    set(&mut editor, |settings| settings.depth.ground_zoom = 0.5);
    let planet = scripted(
        editor.world(),
        r#"Prefab(name: "Raft", size: (12, 12)), Paint(tile: "red", shape: Rect(0, 0, 12, 12)), Close"#,
    );
    let prefab = planet.prefab_ids().next().unwrap();
    let vessel = VesselPose { prefab, position: DVec2::new(40.0, 40.0), altitude: 1.0, heading: 0.0 };
    let picture = Camera::new(&planet).shoot(&changed(view((40, 40), 2.0), |view| view.vessels = Some(vec![vessel])));
    let [middle, side] = [0.0, 90.0].map(|x| picture.at(Vec2::new(x, 0.0)));
    assert!(middle[0] > 240 && side[1] < 30 && side[0] < middle[0] - 10, "{middle:?} and {side:?}");
}

#[test]
fn the_ground_turns_under_a_deck_and_falls_away_as_it_climbs() {
    let mut editor = studio("");
    editor.paint("red", rect(0, 0, 80, 80));
    editor.paint("cyan", rect(46, 39, 2, 2));
    set(&mut editor, |settings| settings.depth.ground_zoom = 0.75);
    let planet = scripted(
        editor.world(),
        r#"Prefab(name: "Raft", size: (4, 4)), Paint(tile: "sky", shape: Rect(0, 0, 4, 4)), Close"#,
    );
    let prefab = planet.prefab_ids().next().unwrap();
    let decks = planet.only_vessel(PlacementId::default(), prefab).unwrap();
    let mut camera = Camera::new(&planet);
    for heading in [0.0, 90.0, 224.0f32] {
        let vessel = VesselPose { prefab, position: DVec2::new(40.0, 40.0), altitude: 2.0, heading };
        camera.renderer.show_decks(Some((&decks, vessel)));
        let picture = camera.shoot(&view((2, 2), 0.0));
        let east = Vec2::from_angle(-heading.to_radians()) * 7.0 * 24.0 * 0.97 * 0.97;
        assert!(picture.measure(CYAN).0.distance(east) < 2.0, "{:?} at {heading}", picture.measure(CYAN));
        assert!(picture.0.pixels().all(|pixel| pixel.0[0].max(pixel.0[1]) > 100), "a gap in the ground at {heading}");
    }

    let high = VesselPose { prefab, position: DVec2::new(40.0, 40.0), altitude: 24.0, heading: 0.0 };
    camera.renderer.show_decks(Some((&decks, high)));
    let picture = camera.shoot(&changed(view((2, 2), 0.0), |view| view.forced_tier = Some(Tier::Full)));
    let pixels_per_tile = picture.measure(CYAN).0.x / 7.0;
    assert!((4.5..5.5).contains(&pixels_per_tile), "from 60 m up, a tile of 24 pixels is {pixels_per_tile}");
}

#[test]
fn an_airship_rounds_off_as_it_climbs_and_is_darker_away_from_the_sun() {
    let mut editor = studio("");
    set(&mut editor, |settings| {
        (settings.depth.ground_zoom, settings.effects.sun, settings.effects.roofs) = (0.25, true, true)
    });
    let planet = scripted(editor.world(), r#"Airship("Blimp")"#);
    let prefab = planet.prefab_ids().next().unwrap();
    let mut camera = Camera::new(&planet);
    let mut shoot = |altitude, hour: u16| {
        let vessel = VesselPose { prefab, position: DVec2::new(40.0, 40.0), altitude, heading: 0.0 };
        let time = TimeOfDay::from_minutes(hour * 60);
        camera.shoot(&changed(view((40, 40), 2.0), |view| (view.vessels, view.time) = (Some(vec![vessel]), time)))
    };
    let west_less_east = |picture: Picture| {
        let side = |sign: f32| (25..45).map(|x| picture.brightness(Vec2::new(sign * x as f32, 50.0))).sum::<u32>();
        (side(-1.0) as i32 - side(1.0) as i32) / 20
    };
    let [morning, afternoon] = [8, 16].map(|hour| west_less_east(shoot(1.0, hour)));
    assert!(morning < -8 && afternoon > 8, "{morning} and {afternoon}");

    let widest_step = |picture: Picture| {
        let is_envelope = |[red, green, _]: [u8; 3]| green > red.saturating_add(15);
        let edge = |y: i32| (0..120u32).rfind(|&x| is_envelope(picture.at(Vec2::new(x as f32, y as f32)))).unwrap();
        (-90..60).map(|y| edge(y).abs_diff(edge(y + 2))).max().unwrap()
    };
    let [landing, flying] = [0.01, 1.0].map(|altitude| widest_step(shoot(altitude, 12)));
    assert!(landing >= 5 && flying <= 3, "steps of {landing} and {flying} pixels");
}

#[test]
fn an_airship_keeps_its_shape_its_shadow_and_its_crew_at_touchdown() {
    let mut editor = studio("");
    set(&mut editor, |settings| {
        (settings.effects.sun, settings.effects.roofs, settings.relief) = (true, true, Relief::default());
        (settings.depth.ground_zoom, settings.depth.ceiling_zoom) = (0.25, 0.25);
    });
    let planet = scripted(editor.world(), r#"Airship("Blimp")"#);
    let prefab = planet.prefab_ids().next().unwrap();
    let decks = planet.only_vessel(PlacementId::default(), prefab).unwrap();
    let landed = landed(&planet, &decks);
    let hull = landed.overlay().vessels.values().next().unwrap().rect();
    let position = hull.middle();
    let vessel = VesselPose { prefab, position, altitude: 0.001, heading: 0.0 };
    let [mut before, mut after] = [&planet, &landed].map(Camera::new);
    let evening = |view| changed(view, |view| (view.time, view.avatar) = (TimeOfDay::from_minutes(16 * 60), true));

    let above = changed(evening(view((40, 40), 5.5)), |view| view.avatar = false);
    let hovering = before.shoot(&changed(above.clone(), |view| view.vessels = Some(vec![vessel])));
    let jump = hovering.difference(&after.shoot(&above));
    assert!(jump < 1.0, "from above, the picture changes by {jump}");

    before.renderer.show_decks(Some((&decks, vessel)));
    let on_deck = TilePos::new(40, 40) - hull.min;
    let [hovering, down] =
        [before.shoot(&evening(view((on_deck.x, on_deck.y), 0.0))), after.shoot(&evening(view((40, 40), 0.0)))];
    // The ground from past the foot of the wall to beyond the shadow, and then the walker.
    for at in (88..120).map(|x| Vec2::new(x as f32, 0.0)).chain([Vec2::new(0.0, -2.0)]) {
        let [was, is] = [&hovering, &down].map(|picture| picture.brightness(at));
        assert!(was.abs_diff(is) < 15, "on deck, the brightness at {at} goes from {was} to {is}");
    }
}
