//! Each rule on a project that breaks it, and each quick fix.

use serde_json::{Value, json};

use crate::check;
use crate::edit::Editor;
use crate::project::Project;
use crate::suite::support::{Shell, paved};

/// A sound house of one storey, left open, that is placed twice.
const HOUSE: &str = r#"
    Prefab(name: "House", size: (12, 7)), Room(area: (0, 0, 7, 7)), Door((3, 6)), Close,
    Place(prefab: "House", at: (-3, -3)), Place(prefab: "House", at: (40, 40), turn: "m90"), Open("House"),"#;

fn project(edits: &str) -> Shell {
    let shell = Shell::new();
    Project::create(&shell.path("p"), &paved()).unwrap();
    shell.edit("edits.ron", |_| format!("[{HOUSE} {edits}]"));
    shell.run("apply p edits.ron");
    shell
}

fn problems(shell: &Shell) -> Vec<Value> {
    let output = shell.command("check p --json").output().unwrap();
    serde_json::from_slice::<Value>(&output.stdout).unwrap()["problems"].as_array().unwrap().clone()
}

fn only_file(shell: &Shell, folder: &str) -> String {
    let mut names: Vec<_> =
        std::fs::read_dir(shell.path(folder)).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    format!("{folder}/{}", names[0].to_str().unwrap())
}

/// Expects the rule once, however many copies there are, and that any fix leaves the project sound.
#[track_caller]
fn expect(shell: &Shell, rule: &str, words: &str, fix: Option<&str>) {
    let found = problems(shell);
    assert!(
        found.len() == 1 && found[0]["rule"] == rule && found[0]["message"].as_str().unwrap().contains(words),
        "{rule}: {found:?}"
    );
    let world = Project::open(&shell.path("p")).unwrap().world().clone();
    let offered = check::run(&world).remove(0).fixes.pop();
    assert_eq!(offered.as_ref().map(|fix| fix.label), fix, "{rule}");
    if let Some(fix) = offered {
        let (before, mut editor) = (world.clone(), Editor::new(world));
        editor.run(fix.label, fix.commands(&before).unwrap()).unwrap();
        let world = editor.world().clone();
        crate::suite::support::assert_replays(&before, &editor);
        let by_script = crate::suite::support::scripted(&before, &format!("Fix(rule: {rule:?}, fix: {:?})", fix.label));
        assert!(crate::suite::support::without_ids(&by_script) == crate::suite::support::without_ids(&world));
        assert_eq!(
            check::run(&world).iter().map(ToString::to_string).collect::<Vec<_>>(),
            [""; 0],
            "after {}",
            fix.label
        );
    }
}

#[test]
fn each_warning_is_found_once_and_its_fix_mends_it() {
    for (edits, rule, words, fix) in [
        ("Door((3, 6))", "no-way-in", "House: a room on floor 0", Some("Add a door")),
        ("Room(area: (6, 0, 5, 5))", "no-way-in", "House", Some("Add a door")),
        ("Repeat(2), Floor(0), Stairs(at: (1, 1)), Door((3, 6))", "no-way-in", "floor 0", Some("Add a door")),
        (r#"Close, Place(prefab: "House", at: (-3, 4))"#, "no-way-in", "House", Some("Add a door")),
        (
            r#"Close, Road(through: [(60, 100), (140, 100)]), Place(prefab: "House", at: (100, 97))"#,
            "building-on-road",
            "House",
            None,
        ),
        ("Repeat(3)", "no-stairs", "floors 1 to 3", Some("Add stairs")),
        ("Floor(-1), Room(area: (0, 0, 5, 5))", "no-stairs", "floor -1", Some("Add stairs")),
        (
            r#"Paint(tile: "stairs", shape: Cells([(2, 2)]))"#,
            "stairs-to-nowhere",
            "stairs on floor 0",
            Some("Remove them"),
        ),
        (
            r#"Repeat(1), Stairs(at: (1, 1)), Paint(tile: "lift", shape: Cells([(4, 2)]))"#,
            "stairs-to-nowhere",
            "a lift on floor 1",
            Some("Join the next floor"),
        ),
        (r#"Floor(2), Paint(tile: "deck", shape: Rect(9, 0, 3, 3))"#, "unsupported-floor", "floor 2", None),
        ("NoRoof(Rect(2, 2, 2, 2))", "open-interior", "without a roof", Some("Put the roof back")),
        (r#"Erase(shape: Rect(0, 2, 1, 2), layer: "wall")"#, "open-interior", "no wall", Some("Build the wall")),
        ("Repeat(10), Stairs(at: (1, 1))", "above-ceiling", "11 storeys", None),
        (
            r#"Close, Place(prefab: "House", at: (1, -6))"#,
            "building-overlap",
            "House overlaps House",
            Some("Move it aside"),
        ),
        (r#"Close, Paint(tile: "water", shape: Rect(-5, -5, 4, 4))"#, "building-on-water", "House", None),
        (
            r#"Close, Airship("Gull"), Object(name: "Gull", at: (3.5, 3.5, 60.0), vessel: "Gull"),
            Open("Gull"), Paint(tile: "door_metal", shape: Cells([(10, 35)]))"#,
            "leaking-hull",
            "Gull: the hull leaks on deck 0",
            Some("Seal it"),
        ),
        (
            r#"Close, Airship("Gull"), Object(name: "Gull", at: (3.5, 3.5, 60.0), vessel: "Gull"),
            Open("Gull"), Floor(2), NoRoof(Cells([(10, 25)]))"#,
            "leaking-hull",
            "deck 2",
            Some("Seal it"),
        ),
        (
            r#"Object(name: "A", at: (0.5, 0.5, 30.0), route: [(4.5, 0.5, 30.0)]), Object(name: "B", at: (2.5, 0.5, 40.0))"#,
            "route-collision",
            "A is blocked by B on z-level 3",
            None,
        ),
        (
            r#"Object(name: "A", at: (9.5, 0.5, 30.0), route: [(1.5, 0.5, 30.0)]), Object(name: "B", at: (0.2, 11.9, 40.0)),
            Object(name: "Far", at: (11.0, 6.0, 30.0))"#,
            "route-collision",
            "A is blocked by B",
            None,
        ),
        (
            r#"Close, Floor(-1), Paint(tile: "pipe", shape: Rect(0, 0, 384, 1)), Paint(tile: "pipe", shape: Outline(70, 0, 80, 384)),
            Paint(tile: "pipe", shape: Outline(200, 0, 80, 384)), Paint(tile: "pipe", shape: Rect(0, 0, 1, 384))"#,
            "large-network",
            "A pipe network would load",
            None,
        ),
        (
            r#"Close, Poi(name: "Isle", area: (96, 96, 32, 32)), Close, Paint(tile: "water", shape: Outline(90, 90, 44, 44))"#,
            "unreachable-poi",
            "Isle cannot be reached",
            None,
        ),
        (r#"Object(name: "Raft", at: (1.35, 1.5, 1.0))"#, "flight-collision", "Raft goes through House", None),
        (
            r#"FlightPath(name: "Low", points: [(-20, 0, 0.5), (20, 0, 0.5)])"#,
            "flight-collision",
            "Low goes through House",
            Some("Fly over it"),
        ),
        (
            r#"Close, Paint(tile: "floor_wood", shape: Rect(90, 90, 9, 9)), Paint(tile: "wall_brick", shape: Outline(90, 90, 9, 9))"#,
            "no-way-in",
            "On the world",
            Some("Add a door"),
        ),
    ] {
        let shell = project(edits);
        expect(&shell, rule, words, fix);
        shell.run("check p");
        shell.run("export p --out p.skyworld");
    }
}

#[test]
fn a_building_across_a_cliff_is_found_unless_its_ground_is_levelled() {
    let shell = project("Close, Level(height: 5, shape: Rect(43, 30, 20, 30))");
    assert_eq!(problems(&shell), Vec::<Value>::new());
    shell.edit("p/regions/0_0.ron", |text| text.replace("base: Some(2),", ""));
    expect(&shell, "building-across-cliff", "House", Some("Level the ground"));
}

#[test]
fn a_skybridge_is_sound_between_two_buildings_and_not_alone() {
    let bridge = r#"Repeat(1), Stairs(at: (1, 1)), Door((6, 3)), Door((0, 3)),
        Prefab(name: "Bridge", size: (5, 1)), Paint(tile: "deck", shape: Rect(0, 0, 5, 1)), Close,
        Place(prefab: "House", at: (9, -3)), Floor(1),"#;
    assert_eq!(problems(&project(&format!(r#"{bridge} Place(prefab: "Bridge", at: (4, 0))"#))), Vec::<Value>::new());
    expect(&project(&format!(r#"{bridge} Place(prefab: "Bridge", at: (4, 20))"#)), "unsupported-floor", "Bridge", None);
}

#[test]
fn each_error_stops_an_export_and_cannot_be_waived() {
    let pads = r#"Close, Entity(type: "pad", name: "A", at: Cells([(20, 20)])), Entity(type: "pad", name: "B", at: Cells([(30, 20)])),
        Link(from: "A", property: "next stop", to: "B"), Poi(name: "One", area: (96, 96, 32, 32)), Poi(name: "Two", area: (128, 96, 32, 32))"#;
    type Damage = fn(&Shell);
    let cases: [(Damage, _, _, _); 6] = [
        (
            |shell| shell.edit("p/regions/0_0.ron", |text| text.replace("Link([]", r#"Link(["00000000000a"]"#)),
            "broken-link",
            "The next stop of A",
            Some("Clear the link"),
        ),
        (
            |shell| {
                let at =
                    if std::fs::read_to_string(shell.path(&only_file(shell, "p/pois"))).unwrap().contains("(96, 96)") {
                        ["(96, 96)", "(128, 96)"]
                    } else {
                        ["(128, 96)", "(96, 96)"]
                    };
                shell.edit(&only_file(shell, "p/pois"), |text| text.replace(at[0], at[1]))
            },
            "poi-overlap",
            "overlap",
            Some("Move it aside"),
        ),
        (
            |shell| {
                shell.edit("p/regions/1_1.ron", |text| {
                    text.replace(
                        "floors: {",
                        r#"floors: {3: (layers: {"object": (legend: {"x": "gone"}, rows: {4: "x"})}),"#,
                    )
                })
            },
            "unknown-tile",
            "gone",
            Some("Erase it everywhere"),
        ),
        (
            |shell| std::fs::remove_file(shell.path("p/types/pad.ron")).unwrap(),
            "unknown-definition",
            "entity type pad",
            Some("Erase it everywhere"),
        ),
        (
            |shell| std::fs::remove_file(shell.path("p/tilesets/default.png")).unwrap(),
            "missing-art",
            "default.png",
            None,
        ),
        (
            |shell| shell.edit("p/tilesets/default.ron", |text| text.replacen("art: [(0, 0)", "art: [(9000, 0)", 1)),
            "missing-art",
            "Deep water lies outside",
            None,
        ),
    ];
    for (damage, rule, words, fix) in cases {
        let shell = project(pads);
        damage(&shell);
        expect(&shell, rule, words, fix);
        shell.fails("check p", 1, &["did not pass"]);
        shell.fails("export p --out p.skyworld", 1, &[rule, words]);
        shell.edit("waive.ron", |_| format!(r#"[Waive(rule: "{rule}", about: "")]"#));
        shell.fails("apply p waive.ron", 1, &["only a warning can be waived"]);
        assert!(!shell.path("p.skyworld").exists());
    }
}

#[test]
fn a_waiver_covers_one_rule_on_one_object_and_the_report_says_where() {
    let shell = project(
        r#"Repeat(10), Stairs(at: (1, 1)), Waive(rule: "above-ceiling", about: "House"), NoRoof(Cells([(2, 2)])),
        Design(name: "Tower", size: (9, 9), storeys: 12), Close, Place(prefab: "Tower", at: (100, 100))"#,
    );
    let found = problems(&shell);
    assert_eq!(found.iter().map(|problem| &problem["rule"]).collect::<Vec<_>>(), ["open-interior", "above-ceiling"]);
    assert_eq!(
        [&found[1]["severity"], &found[1]["x"], &found[1]["y"], &found[1]["floor"]],
        [&json!("warning"), &json!(100), &json!(100), &json!(11)]
    );
}

#[test]
fn a_network_too_large_for_a_games_search_is_reported_once_and_whole() {
    let pipes = r#"Floor(-1), Paint(tile: "pipe", shape: Rect(0, 0, 352, 288))"#;
    let problems =
        check::run(&crate::suite::support::scripted(&paved(), &format!("Settings(network_limit: 9), {pipes}")));
    assert_eq!(
        Vec::from_iter(problems.iter().map(|problem| &problem.message).filter(|message| message.contains("network"))),
        ["A pipe network would load 99 chunks, and the limit in Settings is 9"]
    );
}
