//! `skywright apply`, and the sample city that it builds.

use std::path::Path;

use skywright::project::Project;

use crate::support::{Shell, files, paved};

#[test]
fn a_bad_operation_names_its_line_and_nothing_is_changed() {
    let shell = Shell::new();
    Project::create(&shell.path("p"), &paved()).unwrap();
    let before = files(&shell.path("p"));
    for (bad, words) in [
        (r#"Paint(tile: "gras", shape: Rect(0, 0, 2, 2))"#, &["edits.ron:5:3", "Paint", "no tile gras"][..]),
        (r#"Place(prefab: "Shed", at: (0, 0))"#, &["edits.ron:5:3", "Shed"]),
        (r#"Poi(name: "Odd", area: (5, 0, 32, 32))"#, &["edits.ron:5:3", "multiples of 32"]),
        (
            r#"Entity(type: "car", at: Cells([(0, 0)]), properties: {"speed": Text("fast")})"#,
            &["edits.ron:5:3", "speed"],
        ),
        ("District(area: (0, 0, 64, 64), storeys: (5, 2))", &["edits.ron:5:3", "storeys"]),
        ("Road(through: [(0, 0), (0, 900000)])", &["edits.ron:5:3", "at most"]),
        (r#"Paint(tile: "grass", shape: Rect(0, 0, 30000, 30000))"#, &["edits.ron:5:3", "1024×1024"]),
        (r#"Prefab(name: "Huge", size: (2000000000, 4))"#, &["edits.ron:5:3", "1024"]),
        ("Room(area: (2147483647, 0, 9, 9))", &["edits.ron:5:", "position"]),
        ("Door(4, 7)", &["edits.ron:5:", "Door((4, 7))"]),
        (r#"Room(area: (0, 0, 5, 5), wall: "grass")"#, &["edits.ron:5:3", "role Wall"]),
        ("Door((200, 200))", &["edits.ron:5:3", "wall"]),
        ("Rooms(area: (0, 0, 5, 5))", &["edits.ron:5:", "Rooms"]),
        ("Room(area: (0, 0, 5, 5), wal: \"x\")", &["edits.ron:5:", "wal"]),
    ] {
        shell.edit("edits.ron", |_| {
            format!("\u{feff}[\r\n  Room(area: (0, 0, 5, 5)),\r\n\r\n  // Ünïcode\r\n  {bad},\r\n]")
        });
        shell.fails("apply p edits.ron", 1, words);
    }
    shell.fails("apply p nowhere.ron", 1, &["nowhere.ron"]);
    shell.edit("edits.ron", |_| "[Room(area: (0, 0, 5, 5))]".into());
    assert!(shell.run("apply p edits.ron --dry-run").contains("would change: 2"));
    assert!(files(&shell.path("p")) == before);
}

#[test]
fn the_manuals_example_runs_and_passes_the_checks() {
    let (shell, manual) = (Shell::new(), include_str!("../../docs/scripting.md"));
    shell.run("new town --seed 7");
    shell.edit("edits.ron", |_| manual.split("```ron").nth(1).unwrap().split("```").next().unwrap().into());
    shell.run("apply town edits.ron");
    shell.run("check town --deny-warnings");
    assert!(shell.json("info town")["buildings"].as_u64().unwrap() > 10);
}

#[test]
fn the_sample_city_is_what_its_operations_build() {
    let (shell, projects) = (Shell::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("projects"));
    shell.run("new sample-city --seed 7");
    shell.command("apply sample-city --repeatable").arg(projects.join("sample-city.ron")).assert().success();
    assert!(files(&shell.path("sample-city")) == files(&projects.join("sample-city")), "run scripts/rebuild-city");
    let (info, report) = (shell.json("info sample-city"), shell.json("check sample-city --deny-warnings"));
    let at_least = |name: &str, least| info[name].as_u64().unwrap() >= least;
    assert!(at_least("buildings", 300) && at_least("entities", 1000) && info["tallest_floors"] == 14, "{info}");
    assert_eq!(
        report["waived"].as_array().unwrap().iter().map(|problem| &problem["rule"]).collect::<Vec<_>>(),
        ["above-ceiling"; 3]
    );
}
