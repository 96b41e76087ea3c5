//! The estimate follows what a view draws.

use glam::DVec2;
use serde_json::json;

use super::{CROWD, HOUSE, project, report, world};
use crate::qa::estimate::{Cause, Estimate, Estimator};
use crate::scene::{DepthRules, Tier, TimeOfDay, View};
use crate::suite::support::{floor, run_script, scripted};
use crate::world::{BudgetTarget, World};

const SCREEN: BudgetTarget = BudgetTarget { screen: (1920, 1080), limit_ms: 3.0 };

fn over(x: f64, y: f64, altitude: f32) -> View {
    View::new(DVec2::new(x, y), altitude)
}

fn estimate(world: &World, view: &View) -> Estimate {
    Estimator::default().estimate(world, view, SCREEN).unwrap()
}

/// The counts of objects, sprites, dots and lights.
fn things(world: &World, view: &View) -> [f32; 4] {
    let estimate = estimate(world, view);
    [Cause::Objects, Cause::Sprites, Cause::Dots, Cause::Lights].map(|cause| estimate.count_of(cause).round())
}

#[test]
fn an_empty_field_costs_its_tiles_on_screen_and_the_compositing() {
    let world = world("");
    for (altitude, cause, unit_us) in
        [(2.0, Cause::Tiles, 0.025), (4.5, Cause::Tiles, 0.025), (10.0, Cause::Flat, 0.002)]
    {
        // The view lies across the world's corner.
        let view = over(3.3, -2.6, altitude);
        let tiles = 1920.0 * 1080.0 / DepthRules(world.settings()).pixels_per_tile(&view, 0.0).powi(2);
        let found = estimate(&world, &view);
        assert!((found.count_of(cause) - tiles).abs() < 0.5, "{} of {tiles}", found.count_of(cause));
        let wanted = 0.05 + 0.01 * altitude.ceil() + tiles * unit_us / 1000.0;
        assert!((found.ms() - wanted).abs() < 1e-4 && found.floors.len() == altitude.ceil() as usize, "{found:?}");
    }
    assert_eq!([0.0, 20.0].map(|altitude| estimate(&world, &over(9.0, 9.0, altitude)).ms()), [0.0, 0.05]);
}

#[test]
fn each_tier_counts_what_it_draws_and_nothing_indoors() {
    let world = world(&format!(
        r#"{HOUSE} Paint(tile: "crate", shape: Rect(1, 1, 3, 3)), Entity(type: "person", at: Rect(5, 5, 2, 2)), Close,
        Paint(tile: "crate", shape: Rect(56, 30, 2, 3)), Paint(tile: "tree_oak", shape: Cells([(72, 30), (72, 34)])),
        Paint(tile: "lamp", shape: Cells([(58, 35)])), Entity(type: "person", at: Rect(70, 36, 5, 1)),
        Entity(type: "car", at: Cells([(64, 26)]), properties: {{"route": Route([(140, 0, 0.0)])}})"#
    ));
    assert_eq!(things(&world, &over(64.0, 32.0, 2.9)), [9.0, 6.0, 0.0, 0.0]);
    assert_eq!(things(&world, &over(64.0, 32.0, 3.0)), [2.0, 0.0, 6.0, 0.0], "the oaks are landmarks");
    assert_eq!(things(&world, &over(64.0, 32.0, 6.0)), [0.0, 0.0, 1.0, 0.0], "only the car moves");
    let night = TimeOfDay::from_minutes(0);
    assert_eq!(things(&world, &View { time: night, ..over(64.0, 32.0, 6.0) })[3], 1.0);
    assert_eq!(things(&world, &View { forced_tier: Some(Tier::Full), ..over(64.0, 32.0, 6.0) })[..2], [9.0, 6.0]);
    // At 7 tiles a second, the car has driven out of one view and into another.
    let later = |x| things(&world, &View { clock: 15.0, ..over(x, 30.0, 2.9) })[1];
    assert_eq!([later(64.0), later(169.0)], [5.0, 1.0]);

    let house = estimate(&world, &over(64.0, 32.0, 2.0));
    assert_eq!(house.count_of(Cause::Walls).round(), 18.0, "two of its four sides face the camera");
    let roof = estimate(&world, &View { solo: Some(floor(1)), ..over(64.0, 32.0, 2.0) });
    assert_eq!((roof.count_of(Cause::Tiles).round(), roof.ms_on(floor(0))), (81.0, 0.0));
}

#[test]
fn by_default_a_busy_street_costs_about_its_tiers_budget() {
    let city = crate::project::template::sample_city().unwrap();
    let mut estimator = Estimator::default();
    for (altitude, tier) in [(2.99, Tier::Full), (5.99, Tier::Reduced), (10.0, Tier::Minimal)] {
        let view = View::new(city.header().start.centre(), altitude);
        let ms = estimator.estimate(&city, &view, SCREEN).unwrap().ms_on(floor(0));
        let share = ms / tier.budget_ms(&city.settings().budget);
        assert!((0.5..2.0).contains(&share), "the {tier} tier costs {ms} ms");
    }
}

#[test]
fn one_estimator_follows_edits_as_a_fresh_one_would() {
    let mut world = world(HOUSE);
    let mut estimator = Estimator::default();
    let view = over(64.0, 32.0, 2.0);
    let mut last = 0.0;
    for edit in [
        "",
        r#"Paint(tile: "crate", shape: Rect(52, 28, 4, 4))"#,
        r#"Entity(type: "person", at: Rect(70, 36, 5, 1))"#,
        r#"Open("House"), Repeat(3)"#,
        "Settings(costs: (object_us: 9.0))",
    ] {
        world = scripted(&world, edit);
        let followed = estimator.estimate(&world, &view, SCREEN).unwrap();
        assert!(followed == estimate(&world, &view) && followed.ms() > last, "after {edit}");
        last = followed.ms();
    }
}

#[test]
fn bad_costs_and_targets_are_refused_by_name() {
    for (settings, words) in [
        ("costs: (sprite_us: -1.0)", "costs.sprite_us"),
        (r#"targets: {"deck": (screen: (0, 800), limit_ms: 3.0)}"#, r#"screen of "deck""#),
        (r#"targets: {" ": (screen: (800, 800), limit_ms: 3.0)}"#, "needs a name"),
    ] {
        let syntax = crate::edit::history::transcript::Syntax::Ron;
        let error = run_script(&world(""), &format!("[Settings({settings})]"), syntax).err().unwrap();
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn render_reports_a_crowd_that_the_budget_model_misses() {
    let shell = project(&format!(r#"{CROWD} Settings(targets: {{"handheld": (screen: (320, 200), limit_ms: 2.1)}})"#));
    let [field, crowd] = ["20,20", "120,120"]
        .map(|at| shell.json(&format!("render p --out v.png --at {at} --altitude 2 --target handheld")));
    assert_eq!(shell.picture("v.png").dimensions(), (320, 200));
    assert_eq!(field["budget_ms"], crowd["budget_ms"]);
    assert_eq!([&field["estimate"]["over_budget"], &crowd["estimate"]["over_budget"]], [false, true]);
    // The screen is 6.04 by 3.8 tiles, round the middle of one.
    assert_eq!(crowd["estimate"]["floors"][1]["causes"]["sprites"], json!({"count": 21, "ms": 0.042}));
    let [field, crowd] = [field, crowd].map(|report| report["estimate_ms"].as_f64().unwrap());
    assert!((crowd - field - 0.042).abs() < 1e-5, "{field} and {crowd}");
    shell.fails("render p --out v.png --at 0,0 --altitude 2 --target handhold", 1, &["Did you mean \"handheld\""]);
}

#[test]
fn fly_denies_a_flight_over_a_crowd_however_small_its_frames() {
    let shell = project(&format!(
        r#"{CROWD} FlightPath(name: "Hop", speed: 100.0, points: [(20, 120, 2.5), (120, 120, 2.5)])"#
    ));
    let fly = "fly p --path Hop --out f --size 64x36 --fps 1";
    shell.fails(fly, 0, &["warning: 1 of 2 frames are over budget"]);
    shell.fails(
        &format!("{fly} --deny-over-budget"),
        1,
        &["1 of 2 frames are over budget", "frame-0001.png", "sprites"],
    );
    let frames = report(&shell, "f")["frames"].clone();
    assert_eq!([&frames[0]["targets"][0]["over_budget"], &frames[1]["targets"][0]["over_budget"]], [false, true]);
    assert!(std::fs::read_to_string(shell.path("f/junit.xml")).unwrap().contains(r#"tests="2" failures="1""#));

    shell.apply("p", r#"Settings(targets: {"desktop": (screen: (1920, 1080), limit_ms: 6.0)})"#);
    shell.run(&format!("{fly} --deny-over-budget"));
    shell.apply("p", "Settings(budget: (full_ms: 0.5))");
    shell.fails(&format!("{fly} --deny-over-budget"), 1, &["2 of 2 frames", "the budget model gives 1.58 ms"]);
    shell.run(fly);
    assert!(!shell.path("f/junit.xml").exists() && !shell.path("f/report.html").exists());
}
