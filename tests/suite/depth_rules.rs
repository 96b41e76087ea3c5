//! Every figure of the depth view, at the default settings.

use glam::DVec2;

use crate::scene::{DepthRules, Mode, Tier, TimeOfDay, View, ViewPlan, z_index};
use crate::world::{Height, Settings};

#[track_caller]
fn assert_near(found: f32, wanted: f32, tolerance: f32) {
    assert!((found - wanted).abs() <= tolerance, "{found} is not {wanted}");
}

fn plan(altitude: f32) -> ViewPlan {
    DepthRules(&Settings::default()).plan(&View::new(DVec2::ZERO, altitude))
}

#[test]
fn scale_dimming_and_z_index_follow_distance() {
    let floors = plan(10.0).floors;
    let (fifth, tenth) = (floors[4], floors[9]);
    assert_eq!((fifth.distance, tenth.distance), (5.0, 10.0));
    assert_near(fifth.scale, 0.859, 0.0005);
    assert_near(tenth.scale, 0.737, 0.0005);
    assert_near(fifth.dimming, 0.50, 0.005);
    assert_near(tenth.dimming, 0.75, 0.005);
    assert_eq!((floors[0].z_index, tenth.z_index, plan(0.5).floors[0].z_index), (-100, -1000, -100));
    let own_floor = [
        z_index::TILES,
        z_index::FLOOR_OBJECTS,
        z_index::Y_SORTED,
        z_index::AIRBORNE,
        z_index::OVERHEAD,
        z_index::HIGH_AIRBORNE,
        z_index::FOG,
    ];
    assert_eq!(own_floor, [0, 10, 100, 200, 300, 350, 900]);
}

#[test]
fn flight_sees_every_floor_below_and_a_walker_two() {
    assert_eq!([8.0, 0.5, 10.0].map(|altitude| plan(altitude).floors.len()), [8, 1, 10]);
    let mut view = View::new(DVec2::ZERO, 7.0);
    view.footing = 1.0;
    let on_foot = DepthRules(&Settings::default()).plan(&view);
    assert_eq!(on_foot.floors.iter().map(|floor| floor.floor.number()).collect::<Vec<_>>(), [6, 5]);
    assert_eq!((on_foot.mode, on_foot.zoom, on_foot.budget_ms), (Mode::Ground, 2.0, 0.0));
}

#[test]
fn zoom_runs_from_the_ground_to_the_ceiling_and_the_map_widens_from_there() {
    for (altitude, zoom) in [(0.0, 2.0), (2.0, 1.76), (5.0, 1.4), (10.0, 0.8), (10.0001, 0.8 * 0.7374)] {
        assert_near(plan(altitude).zoom, zoom, 0.0005);
    }
    assert!(plan(20.0).zoom < plan(15.0).zoom && plan(15.0).zoom < plan(11.0).zoom);
    let settings = Settings::default();
    let eased = DepthRules(&settings).ease_zoom(0.0, 10.0, 0.1);
    assert!(1.0 < eased && eased < 9.0);
    assert_eq!(DepthRules(&settings).ease_zoom(0.0, 10.0, 2.0), 10.0);
}

#[test]
fn tiers_change_at_three_and_six() {
    let street = |altitude| plan(altitude).floors.last().unwrap().tier;
    assert_eq!([2.99, 3.0, 5.99, 6.0].map(street), [Tier::Full, Tier::Reduced, Tier::Reduced, Tier::Minimal]);
}

#[test]
fn the_budget_sums_the_visible_floors_and_flags_an_overrun() {
    let mut settings = Settings::default();
    assert_eq!(
        [Tier::Full, Tier::Reduced, Tier::Minimal].map(|tier| tier.budget_ms(&settings.budget)),
        [0.16, 0.08, 0.02]
    );
    assert_eq!((settings.budget.other_ms, settings.budget.limit_ms, settings.budget.frame_ms), (2.0, 3.0, 16.0));
    for (altitude, ms) in [(0.0, 0.0), (2.0, 0.39), (5.0, 0.66), (10.0, 0.81)] {
        assert_near(plan(altitude).budget_ms, ms, 1e-5);
        assert!(!plan(altitude).over_budget);
    }
    settings.budget.other_ms = 2.3;
    let is_over = |altitude| DepthRules(&settings).plan(&View::new(DVec2::ZERO, altitude)).over_budget;
    assert_eq!([5.0, 10.0].map(is_over), [false, true]);
}

#[test]
fn modes_and_z_levels_follow_altitude() {
    let modes = [0.0, 0.01, 10.0, 10.01, 30.0, 30.01].map(|altitude| plan(altitude).mode);
    assert_eq!(modes, [Mode::Ground, Mode::Flight, Mode::Flight, Mode::Map, Mode::Map, Mode::Sky]);
    let mut settings = Settings::default();
    assert_eq!([0.0, 0.1, 10.0, 10.1].map(|altitude| DepthRules(&settings).z_level(altitude)), [1, 2, 2, 3]);
    settings.depth.ceiling = 40;
    assert_eq!([40.0, 40.1].map(|altitude| DepthRules(&settings).airborne_mode(altitude)), [Mode::Flight, Mode::Sky]);
    settings.depth.ceiling = 41;
    assert!(settings.validate().unwrap_err().contains("ceiling"));
}

#[test]
fn each_step_of_height_lifts_grows_and_lightens() {
    let settings = Settings::default();
    assert_eq!([0, 1, 4, 5].map(|steps| settings.relief.tint(Height::clamped(steps))), [0xaa, 0xbb, 0xee, 0xff]);
    assert_eq!((settings.lift(Height::clamped(3)) * 32.0, settings.relief.growth), (12.0, 0.02));
}

#[test]
fn lamps_light_only_under_the_threshold() {
    let settings = Settings::default();
    assert_eq!(settings.lamp_threshold, 0.35);
    for time in (0..TimeOfDay::MINUTES).map(TimeOfDay::from_minutes) {
        assert_eq!(time.lamps(&settings) > 0.0, time.ambient() < 0.35, "at {time}");
    }
    assert_eq!((TimeOfDay::NOON.light(), TimeOfDay::from_minutes(0).lamps(&settings)), (glam::Vec3::ONE, 1.0));
}
