//! `skywright fly`, and the flights that it follows.

use glam::DVec2;
use serde_json::{Value, json};

use crate::edit::{Editor, commands};
use crate::project::{Project, template};
use crate::scene::{Flight, View};
use crate::suite::support::{Shell, Verbs, paved, rect};
use crate::world::PathPoint;

/// Two seconds east across the seam, then a climb, through a three-storey building.
fn hop() -> Editor {
    let mut editor = Editor::new(paved());
    editor.build(rect(2, 8, 5, 5), 3);
    let points = vec![PathPoint(374.0, 10.5, 2.0), PathPoint(10.0, 10.5, 2.0), PathPoint(10.0, 10.5, 6.0)];
    editor.run("Path", commands::AddFlightPath { name: None, speed: None, points }).unwrap();
    editor
}

#[test]
fn a_flight_takes_the_short_way_round_and_knows_what_it_hits() {
    let editor = hop();
    let flight = Flight::new(editor.world().flight_paths().next().unwrap().1, editor.world().size()).unwrap();
    let mut view = View::new(DVec2::ZERO, 0.0);
    flight.steer(&mut view, 1.0);
    assert_eq!(
        (flight.seconds(), view.position, view.altitude, view.heading),
        (3.0, DVec2::new(384.0, 10.5), 2.0, 90.0)
    );
    let profile = flight.profile(editor.world()).unwrap();
    assert_eq!(profile.samples.iter().map(|sample| sample.skyline.number()).collect::<Vec<_>>(), [0, 3, 0]);
    let [hit] = &profile.collisions[..] else { panic!("{:?}", profile.collisions) };
    assert!((hit.start - 1.2).abs() < 0.03 && (hit.end - 1.7).abs() < 0.03, "{hit:?}");
}

#[test]
fn the_sample_city_flights_are_clear() {
    let world = template::sample_city().unwrap();
    let collisions = world
        .flight_paths()
        .map(|(_, path)| Flight::new(path, world.size()).unwrap().profile(&world).unwrap().collisions.len());
    assert_eq!(collisions.collect::<Vec<_>>(), [0, 0]);
}

#[test]
fn fly_writes_frames_and_compare_catches_one_changed_tile() {
    let (shell, mut editor) = (Shell::new(), hop());
    let mut project = Project::create(&shell.path("hop"), editor.world()).unwrap();
    let fly = |rest: &str| format!("fly hop --path 'Flight 1' --size 320x200 {rest}");
    let report = |folder: &str| {
        serde_json::from_slice::<Value>(&std::fs::read(shell.path(folder).join("report.json")).unwrap()).unwrap()
    };
    shell.run(&fly("--out before"));
    let before = report("before");
    assert_eq!(
        before["frames"].as_array().unwrap().iter().map(|frame| frame["collides"] == true).collect::<Vec<_>>(),
        [false, false, false, true, false, false, false]
    );
    assert_eq!((&before["frames"][6]["altitude"], before["collisions"].as_array().unwrap().len()), (&json!(6.0), 1));
    assert!(shell.picture("before/contact-sheet.png").width() > 1800);
    shell.run(&format!("render hop --out same.png --size 320x200 {}", before["frames"][1]["view"].as_str().unwrap()));
    assert!(shell.picture("same.png") == shell.picture("before/frame-0001.png"));
    assert!(shell.run(&fly("--out after --compare before")).contains("All 7 frames match"));

    editor.paint("grass", rect(372, 10, 1, 1));
    project.save(editor.world()).unwrap();
    shell.fails(&fly("--out after --compare before"), 1, &["1 of 7 frames differ", "0.01%"]);
    assert_eq!(report("after")["frames"][0]["comparison"]["image"], "diff-0000.png");
    assert_eq!(shell.picture("after/diff-0000.png")[(55, 85)].0, [255, 0, 200, 255]);
    shell.run(&fly("--out after --compare before --max-differing 50"));
    assert!(!shell.path("after/diff-0000.png").exists());

    shell.fails(&fly("--out after --compare before --fps 1"), 1, &["which has 7 frames"]);
    shell.fails(&fly("--out before --compare before"), 2, &["different folders"]);
    shell.fails("fly hop --path Tour --out x", 1, &["Tour", "Flight 1"]);
    shell.run(&fly("--out animated --gif hop.gif --gif-width 160 --time 23:00 --until 02:00"));
    let frames = report("animated")["frames"].clone();
    for (frame, time) in [(0, "--time 23:00"), (3, "--time 00:30"), (6, "--time 02:00")] {
        assert!(frames[frame]["view"].as_str().unwrap().contains(time), "{time}");
    }
    assert_eq!(shell.picture("hop.gif").dimensions(), (160, 100));
    std::fs::remove_file(shell.path("after/report.json")).unwrap();
    shell.fails(&fly("--out after"), 1, &["did not write"]);
}
