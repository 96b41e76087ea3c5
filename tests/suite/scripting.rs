//! `skywright apply`, and the sample city that it builds.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use crate::edit::Editor;
use crate::edit::command::context::Context;
use crate::edit::command::cursor::Cursor;
use crate::edit::command::interface::AnyCommand;
use crate::edit::commands::AddEntity;
use crate::edit::editor::selection;
use crate::edit::history::transcript::Syntax;
use crate::project::Project;
use crate::suite::support::{Shell, Verbs, expect_failure, files, paved, rect, run_script, without_ids};
use crate::suite::window::Window;
use crate::world::{Census, Entity, Floor, TilePos};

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
        ("Rooms(area: (0, 0, 5, 5))", &["edits.ron:5:", "Rooms. Did you mean Room"]),
        (r#"Entity(type: "car", at: Cells([(0, 0)]), properties: {"speed": 2.0})"#, &["edits.ron:5:", "Number(2)"]),
        (r#"Prefab(name: "Z", size: (4, 4)), Close, Delete("Z")"#, &["edits.ron:5:", "is a prefab", "give its id"]),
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
    assert!(at_least("buildings", 300) && at_least("entities", 1000) && info["tallest_floors"] == 26, "{info}");
    let waived = report["waived"].as_array().unwrap();
    assert!(waived.len() >= 5 && waived.iter().all(|problem| problem["rule"] == "above-ceiling"), "{waived:?}");
}

/// Runs JSON operations from standard input, and gives what `--json` prints.
#[track_caller]
fn apply_json(shell: &Shell, operations: Value) -> Value {
    let output = shell.command("apply p - --json").write_stdin(operations.to_string()).assert().success();
    serde_json::from_slice(&output.get_output().stdout).unwrap()
}

fn listed(shell: &Shell, what: &str, keys: &[&str]) -> Vec<Vec<Value>> {
    let items = shell.json(&format!("list p {what}"))["items"].as_array().unwrap().clone();
    items.iter().map(|item| keys.iter().map(|&key| item[key].clone()).collect()).collect()
}

fn hut() -> Value {
    json!([{"Prefab": {"name": "Hut", "size": [6, 5]}}, {"Room": {"area": [0, 0, 6, 5]}}, {"Door": [2, 4]},
        {"Entity": {"type": "person", "name": "Cook", "at": {"Cells": [[2, 2]]}}}, "Close",
        {"Place": {"prefab": "Hut", "at": [40, 40]}}, {"Place": {"prefab": "Hut", "at": [60, 40]}}])
}

#[test]
fn json_gives_the_ids_of_what_it_made_and_those_name_things_afterwards() {
    let shell = Shell::new();
    Project::create(&shell.path("p"), &paved()).unwrap();
    let made = apply_json(&shell, hut())["made"].as_array().unwrap().clone();
    let kinds: Vec<_> = made.iter().map(|made| json!([made["operation"], made["kind"], made["name"]])).collect();
    assert_eq!(
        json!(kinds),
        json!([[1, "prefab", "Hut"], [4, "entity", "Cook"], [6, "building", "Hut"], [7, "building", "Hut"]])
    );
    let [cook, first, second] = [1, 2, 3].map(|index| made[index]["id"].as_str().unwrap());

    let moved = apply_json(
        &shell,
        json!([
            {"Move": {"what": first, "to": [300, -4]}}, {"Turn": {"what": second, "turn": "m0"}},
            {"Rename": {"what": first, "to": "Far hut"}}, {"Move": {"what": format!("{first}/{cook}"), "by": [1, 0]}},
        ]),
    );
    assert_eq!(moved["made"], json!([]));
    let mut buildings = listed(&shell, "buildings", &["name", "id", "x", "y", "turn"]);
    buildings.sort_by_key(|building| building[0].to_string());
    assert_eq!(json!(buildings), json!([["Far hut", first, 300, 380, "r0"], ["Hut", second, 60, 40, "m0"]]));
    assert!(listed(&shell, "entities", &["x", "y"]).contains(&vec![json!(303), json!(382)]));

    // Both huts show the one cook that their prefab holds.
    apply_json(&shell, json!([{"Delete": "Cook"}, {"Delete": "Hut"}]));
    assert_eq!(
        json!([listed(&shell, "buildings", &["name"]), listed(&shell, "entities", &["name"])]),
        json!([[["Far hut"]], []])
    );
}

#[test]
fn definitions_and_settings_change_only_in_the_fields_that_are_given() {
    let shell = Shell::new();
    Project::create(&shell.path("p"), &paved()).unwrap();
    let before = shell.world("p");
    let made = apply_json(
        &shell,
        json!([
            {"AddType": {"name": "Chest"}}, {"AddProperty": {"type": "chest", "name": "gold", "default": {"Number": 5}}},
            {"Entity": {"type": "chest", "name": "Loot", "at": {"Cells": [[3, 3]]}}},
            {"EditEntity": {"entity": "Loot", "properties": {"gold": {"Number": 9}}}},
            {"RenameDefinition": {"what": {"Property": ["chest", "gold"]}, "to": "coins"}},
            {"Settings": {"depth": {"ceiling": 12}}}, {"EditTile": {"tile": "lamp", "light": null}},
        ]),
    );
    assert_eq!(json!([made["made"][0]["kind"], made["made"][0]["id"]]), json!(["type", "chest"]));
    assert_eq!(listed(&shell, "entities", &["properties"])[0][0]["coins"].as_f64(), Some(9.0));
    let after = shell.world("p");
    let mut settings = before.settings().clone();
    settings.depth.ceiling = 12;
    let mut lamp = before.catalog().tile_by_key("lamp").unwrap().clone();
    assert!(lamp.light.take().is_some());
    assert_eq!((after.settings(), after.catalog().tile_by_key("lamp")), (&settings, Some(&lamp)));
}

#[test]
fn a_bad_json_operation_names_its_place_and_nothing_is_saved() {
    let shell = Shell::new();
    Project::create(&shell.path("p"), &paved()).unwrap();
    apply_json(&shell, hut());
    let before = files(&shell.path("p"));
    for (bad, words) in [
        (r#"{"Delete": "Hutt"}"#, &["3:3", "Delete", "operation 2", "Hutt"][..]),
        (r#"{"Delete": "Hut"}"#, &["3:3", "more than one"]),
        (r#"{"Move": {"what": "Cook", "by": [1, 0]}}"#, &["3:3", "more than one", "/"]),
        (r#"{"Paint": {"tile": "grass"}}"#, &["3:", "operation 2", "shape", "It is written `Paint("]),
        (r#"{"Pant": {}}"#, &["3:", "operation 2", "Pant"]),
        (r#"{"Settings": {"depth": {"ceiling": 900}}}"#, &["3:3", "ceiling"]),
        (r#"{"Settings": {"depth": {"roof": 9}}}"#, &["3:", "roof"]),
        (r#"{"DeleteDefinition": {"what": {"Tile": "grass"}, "replace_with": "moss"}}"#, &["3:3", "moss"]),
        (r#"{"Door": [2, 4]"#, &["3:"]),
        (r#"{"Paint": {"tile": "grass", "shape": [0, 0, 2, 2]}}"#, &["3:", r#"{"Rect": ["#]),
        (r#"{"Close": {}}"#, &["3:", "has no fields"]),
    ] {
        let text = format!("\u{feff}[\r\n  {{\"World\": {{\"name\": \"Ünï\"}}}},\r\n  {bad}]");
        shell.edit("edits.JSON", |_| text.clone());
        shell.fails("apply p edits.JSON", 1, &[words, &["edits.JSON:3:"]].concat());
        let mut piped = shell.command("apply p - --json");
        piped.write_stdin(text);
        expect_failure(piped, 1, &[words, &["stdin:3:"]].concat());
    }
    shell.edit("edits.json", |_| r#"{"Delete": "Hut"}"#.into());
    shell.fails("apply p edits.json", 1, &["edits.json:1:", "is a list"]);
    assert!(files(&shell.path("p")) == before);
}

#[test]
fn history_copies_its_steps_as_a_script_that_apply_runs() {
    let (shell, mut window) = Window::on_the_seam();
    crate::suite::support::copy_folder(&shell.path("p"), &shell.path("q"));
    window.paint("Grass", (-8, -8), (-2, -8));
    window.click("Place building");
    window.drag_tiles((-3, -3), (3, 2));
    window.click("Select");
    window.drag_tiles((0, 0), (2, 3));
    window.click("History");
    let script = window.copied_by_click("Copy as a script");
    assert!(script.contains("// Line of Grass\n  Paint(tile: \"grass\"") && script.contains("Move(what:"), "{script}");
    shell.command("apply q -").write_stdin(script.clone()).assert().success();
    shell.edit("steps.ron", |_| script);
    assert!(without_ids(&shell.world("q")) == without_ids(window.world()));
    shell.fails("apply q steps.ron", 1, &["Ids", "run on it before"]);
}

#[test]
fn the_python_example_reads_a_city_and_changes_it() {
    let shell = Shell::new();
    Project::create(&shell.path("p"), &paved()).unwrap();
    shell.apply("p", r#"Poi(name: "Dock", area: (32, 32, 32, 32)), Close"#);
    apply_json(&shell, hut());
    shell.apply("p", r#"Place(prefab: "Hut", at: (200, 200))"#);
    let mut python = assert_cmd::Command::new("python3");
    python.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/python/number_houses.py")).arg(shell.path("p"));
    python.env("SKYWRIGHT", shell.command("").get_program()).args(["--region=-10,30,100,20", "--street", "Quay Side"]);
    let printed = String::from_utf8(python.assert().success().get_output().stdout.clone()).unwrap();
    let mut names = listed(&shell, "buildings", &["x", "name"]);
    names.sort_by_key(|building| building[0].as_i64());
    assert_eq!(json!(names), json!([[40, "1 Quay Side"], [60, "2 Quay Side"], [200, "Hut"]]));
    let spawns = listed(&shell, "entities", &["id", "name", "x", "y"]);
    let spawn = spawns.iter().find(|entity| entity[1] == "Outside 2 Quay Side").unwrap();
    assert_eq!(json!(spawn[2..]), json!([63, 45]));
    assert!(printed.contains(&format!("{} Outside 2 Quay Side", spawn[0].as_str().unwrap())), "{printed}");
}

#[test]
fn a_copied_step_can_be_undone_and_run_after_other_work() {
    let mut editor = Editor::new(paved());
    editor.build(rect(0, 0, 8, 6), 1);
    selection::nudge(&mut editor, 2, 0).unwrap();
    let script = editor.history.script(0, Syntax::Ron).unwrap();
    assert!(script.contains("Ids("), "{script}");
    editor.travel(|history| history.go_to(0));
    editor.build(rect(40, 0, 8, 6), 1);
    let world = run_script(editor.world(), &script, Syntax::Ron).unwrap();
    assert_eq!(Census::of(&world).unwrap().buildings, 2);
}

#[test]
fn a_file_takes_entities_up_to_its_limit_and_earlier_versions_keep_their_own() {
    let add = |world, shape: &str| run_script(world, &format!(r#"[Entity(type: "person", at: {shape})]"#), Syntax::Ron);
    let count = |world| Census::of(world).unwrap().entities;
    let empty = paved();
    let half = add(&empty, "Rect(0, 0, 250, 200)").unwrap();
    let full = add(&half, "Rect(0, 0, 200, 250)").unwrap();
    assert_eq!([&empty, &half, &full].map(count), [0, 50_000, 100_000]);
    assert_eq!(full.changes_since(&half).len(), 1);
    let error = add(&full, "Cells([(3, 3)])").err().unwrap().to_string();
    assert!(error.contains("the number of entities is 100001"), "{error}");

    let changed = run_script(
        &half,
        r#"[Entity(type: "person", name: "Ada", at: Cells([(3, 3)])),
        Entity(type: "person", name: "Bo", at: Cells([(4, 3)])), Rename(what: "Ada", to: "Cy"), Delete("Bo"), Delete("Cy")]"#,
        Syntax::Ron,
    );
    assert!(changed.unwrap().changes_since(&half).is_empty());
}

#[test]
fn a_run_of_commands_on_entities_does_not_copy_their_floor_each_time() {
    let mut context = Context::new(paved(), Cursor::default());
    let mut address_after = |command: &dyn AnyCommand| {
        command.execute(&mut context).unwrap();
        let region = context.world.region(TilePos::ZERO.chunk().region()).unwrap().unwrap();
        Arc::as_ptr(&region.content.floors[&Floor::STREET].entities)
    };
    let person = |name: &str| {
        AddEntity::of(Entity { name: name.into(), ..Entity::new("person".parse().unwrap(), TilePos::new(5, 5)) })
    };
    let [.., first] = ["Ada", "Bo", "Cy"].map(|name| address_after(&person(name)));
    assert_eq!(address_after(&person("Di")), first);
}
