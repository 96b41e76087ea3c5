//! Pictures that follow edits, which patch what is cached.

use proptest::prelude::*;

use super::studio::*;
use crate::edit::history::transcript::Syntax;
use crate::edit::primitives::store::change_header;
use crate::render::PlanView;
use crate::suite::support::{floor, scripted, seeded, seeded_cases};
use crate::world::{Effects, FloorSet, Role, World};

/// Hills on the corner of four chunks, with a house, and the most lift and growth that a project may have.
fn hamlet() -> World {
    let mut world = scripted(
        &seeded(5, 4),
        r#"Overmap(kind: "hills", shape: Rect(0, 0, 4, 4)), Room(area: (26, 26, 9, 8)),
        Floor(1), Paint(tile: "floor_wood", shape: Rect(22, 34, 8, 4)), Floor(2), Paint(tile: "deck", shape: Rect(30, 22, 12, 3))"#,
    );
    change_header(&mut world, |header| (header.settings.relief.lift, header.settings.relief.growth) = (8.0, 0.1))
        .unwrap();
    world
}

fn shots(camera: &mut Camera) -> Vec<Picture> {
    let plan = |floor| PlanView { centre: (32.0, 32.0).into(), scale: 16.0, floor, hidden: FloorSet::NONE };
    let plans = [None, Some(floor(1))].map(|floor| camera.shoot_plan(&plan(floor)));
    let depths = [0.0, 1.5, 4.0, 8.0]
        .map(|altitude| camera.shoot(&changed(view((32, 32), altitude), |view| view.pixel_scale = 0.3)));
    plans.into_iter().chain(depths).collect()
}

fn edits() -> impl Strategy<Value = String> {
    let tiles = ["lawn", "water", "tree_oak", "fence", "lamp", "awning", "floor_tile", "wall_brick", "fountain"];
    let verb = prop_oneof![
        6 => prop::sample::select(tiles.to_vec()).prop_map(|tile| format!("Paint(tile: {tile:?}, ")),
        1 => Just("Erase(".to_owned()),
        2 => (0..6).prop_map(|height| format!("Level(height: {height}, ")),
    ];
    (verb, prop::sample::select(&[0, 0, 0, 1, 2][..]), (18..44, 22..40), (1..4, 1..3)).prop_map(
        |(verb, floor, (x, y), (width, height))| {
            format!("Floor({floor}), {verb}shape: Rect({x}, {y}, {width}, {height}))")
        },
    )
}

proptest! {
    #![proptest_config(seeded_cases(4))]

    #[test]
    fn a_patched_picture_is_the_one_that_a_new_renderer_draws(edits in prop::collection::vec(edits(), 10)) {
        let mut world = hamlet();
        let mut camera = Camera::new(&world);
        let first = shots(&mut camera);
        for edit in &edits {
            // Some fall on the house, which refuses them.
            let Ok(edited) = crate::suite::support::run_script(&world, &format!("[{edit}]"), Syntax::Ron) else { continue };
            world = edited;
            camera.renderer.set_world(&world);
            shots(&mut camera);
        }
        let (patched, whole) = (shots(&mut camera), shots(&mut Camera::new(&world)));
        prop_assert!(first != whole);
        for (index, (patched, whole)) in patched.iter().zip(&whole).enumerate() {
            prop_assert!(patched == whole, "picture {} differs by {}", index, patched.difference(whole));
        }
    }
}

#[test]
fn every_effect_and_the_dim_colour_change_the_pictures_that_are_cached() {
    let mut world = hamlet();
    let mut camera = Camera::new(&world);
    let first = shots(&mut camera);
    let effects = serde_json::to_value(Effects::default()).unwrap();
    let changes = effects.as_object().unwrap().keys().map(|effect| format!("effects: ({effect}: false)"));
    // The sun goes last, because other effects need its light.
    let (sun, others): (Vec<_>, Vec<_>) = changes.partition(|change| change.contains("sun"));
    for change in others.into_iter().chain(sun).chain([r##"depth: (dim_colour: "#ff0000")"##.into()]) {
        world = scripted(&world, &format!("Settings({change})"));
        camera.renderer.set_world(&world);
        assert!(shots(&mut camera) == shots(&mut Camera::new(&world)), "after {change}");
    }
    assert!(first != shots(&mut camera));
}

#[test]
fn roofs_and_flat_ground_follow_their_layers_visibility_and_opacity() {
    let editor = studio(
        r#"floors: {0: (layers: {"ground": (legend: {"m": "magenta", "r": "red"}, rows: {40: "40*. m 3*. r", 41: "40*. m"})})}"#,
    );
    let with = |role, hidden, opacity| {
        let mut world = editor.world().clone();
        let change = |header: &mut crate::world::Header| {
            let layers = header.layers.iter_mut().filter(|layer| layer.role == role);
            layers.for_each(|layer| (layer.hidden, layer.opacity) = (hidden, opacity));
        };
        change_header(&mut world, change).unwrap();
        Camera::new(&world)
    };
    let plan = PlanView { centre: (40.5, 40.5).into(), scale: 32.0, floor: Some(floor(2)), hidden: FloorSet::NONE };
    let [shown, faint, hidden] = [(false, 1.0), (false, 0.5), (true, 1.0)]
        .map(|(hidden, opacity)| with(Role::Roof, hidden, opacity).shoot_plan(&plan).at(glam::Vec2::ZERO));
    assert!(shown[1] > faint[1] + 5 && faint[1] > hidden[1] + 5, "{shown:?} {faint:?} {hidden:?}");
    let far = view((42, 40), 8.0);
    assert!(with(Role::Ground, false, 1.0).shoot(&far).has(BROWN));
    assert!(!with(Role::Ground, true, 1.0).shoot(&far).has(BROWN));
}

#[test]
fn a_games_own_entities_take_the_place_of_the_worlds() {
    let editor = studio(r#"floors: {0: (entities: {"000000000001": (type: "walker", at: (40, 40))})}"#);
    let (mut camera, above) = (Camera::new(editor.world()), view((40, 40), 1.0));
    let at_rest = camera.shoot(&above).measure(BLUE).0;
    let mut entities = editor.world().entities_in(crate::suite::support::rect(32, 32, 32, 32)).unwrap();
    entities[0].entity.at.x -= 3;
    camera.renderer.show_entities(Some(entities.into()));
    let moved = camera.shoot(&above).measure(BLUE).0 - at_rest;
    assert!(moved.distance(glam::Vec2::new(-3.0 * 32.0 * 1.88 * 0.97, 0.0)) < 2.0, "{moved}");
    camera.renderer.show_entities(None);
    assert_eq!(camera.shoot(&above).measure(BLUE).0, at_rest);
}

#[test]
fn a_view_at_rest_keeps_its_pictures_while_another_roams() {
    let mut camera = Camera::new(&seeded(5, 40));
    let resting = view((32, 32), 1.0);
    let (before, _held) = (camera.shoot(&resting), camera.frame.clone());
    // Each stop takes four chunks of 4 MiB, and the cache holds 48.
    (1..16).for_each(|stop| _ = camera.shoot(&view((32 + 64 * stop, 96), 1.0)));
    assert!(camera.shoot_with(&resting, crate::render::Patience::Live) == before && camera.frame.is_complete);
}

#[test]
fn a_distant_view_lets_go_of_cells_and_still_follows_edits() {
    let world = scripted(&seeded(5, 64), r#"Floor(1), Paint(tile: "deck", shape: Rect(1000, 1000, 40, 40))"#);
    let plan = PlanView { centre: (1024.0, 1024.0).into(), scale: 1.1, floor: None, hidden: FloorSet::NONE };
    let mut camera = Camera::new(&world);
    camera.renderer.keep_no_spare_chunks();
    let first = camera.shoot_plan(&plan);
    let paintings = camera.renderer.paintings();
    assert!((0..20).all(|_| camera.shoot_plan(&plan) == first) && camera.renderer.paintings() == paintings);
    assert!(camera.renderer.cached_chunk(crate::world::ChunkPos::new(32, 32)).is_none());

    let edited = scripted(&world, r#"Paint(tile: "awning", shape: Rect(1050, 1000, 30, 30))"#);
    camera.renderer.set_world(&edited);
    let second = camera.shoot_plan(&plan);
    assert!(camera.renderer.paintings() <= paintings + 4);
    assert!(second != first && second == Camera::new(&edited).shoot_plan(&plan));
}

#[test]
fn from_far_away_the_canvas_marks_streets_and_rivers_and_follows_them() {
    let land = scripted(&seeded(5, 32), r#"Overmap(kind: "plains", shape: Rect(0, 0, 32, 32))"#);
    let plan = PlanView { centre: (512.0, 512.0).into(), scale: 0.5, floor: None, hidden: FloorSet::NONE };
    let mut camera = Camera::new(&land);
    let bare = camera.shoot_plan(&plan);
    let roads =
        r#"RoadPath(points: [(400, 432), (600, 432)]), RoadPath(points: [(400, 592), (600, 592)], style: "river")"#;
    camera.renderer.set_world(&scripted(&land, roads));
    let built = camera.shoot_plan(&plan);
    let [street, between, river] = [-40.0, 0.0, 40.0].map(|y| built.at(glam::Vec2::new(0.0, y)));
    assert!(between == bare.at(glam::Vec2::ZERO) && street != between && river[2] > river[1].max(river[0]));
    camera.renderer.set_world(&land);
    assert!(camera.shoot_plan(&plan) == bare);
}

#[test]
fn the_last_building_in_a_chunk_takes_its_walls_shadow_and_lamplight_with_it() {
    let mut editor = studio("");
    set(&mut editor, |settings| settings.effects.sun = true);
    let bare = editor.world();
    let built = scripted(
        bare,
        r#"Prefab(name: "Tower", size: (6, 6)), Room(area: (0, 0, 5, 5)), Paint(tile: "lamp", shape: Cells([(5, 5)])),
        Repeat(3), Close, Place(prefab: "Tower", at: (42, 36))"#,
    );
    for time in ["16:00", "23:00"] {
        let view = changed(view((40, 40), 7.0), |view| view.time = time.parse().unwrap());
        let mut camera = Camera::new(&built);
        let before = camera.shoot(&view);
        camera.renderer.set_world(bare);
        let after = camera.shoot(&view);
        assert!(before != after && after == Camera::new(bare).shoot(&view), "at {time}");
    }
}
