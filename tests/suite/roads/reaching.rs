//! Roads on the command line, in merges, in checks and in a game.

use super::{Street, meadow};
use crate::project::Project;
use crate::suite::support::{Shell, bundled, scripted};

const CROSSING: &str = r#"RoadPath(name: "Moat", points: [(64, -10), (64, 266)], style: "river"),
    RoadPath(name: "Main", points: [(40, 60), (64, 64), (90, 80)], curved: true)"#;

fn project(edits: &str) -> Shell {
    let shell = Shell::new();
    Project::create(&shell.path("town"), &meadow()).unwrap();
    shell.apply("town", edits);
    shell
}

#[test]
fn a_bundle_lays_the_same_roads_as_its_project() {
    let world = scripted(&meadow(), &format!(r#"Paint(tile: "sand", shape: Rect(45, 50, 9, 30)), {CROSSING}"#));
    let bundle = bundled(&world);
    assert_eq!(Street::of(bundle.world()).difference(&Street::of(&world)), None);
    assert_eq!(Street::of(bundle.world()).tile("ground", (48, 60)), "asphalt");
}

#[test]
fn the_command_line_lists_inspects_routes_over_and_compares_roads() {
    let shell = project(CROSSING);
    let listed = &shell.json("list town roads --region 84,70,4,8")["items"];
    assert_eq!(listed.as_array().unwrap().len(), 1);
    let expected = serde_json::json!({"name": "Main", "x": 40, "y": 60, "floor": 0, "style": "street", "width": 7,
        "curved": true, "points": [[40.0, 60.0], [64.0, 64.0], [90.0, 80.0]]});
    expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&listed[0][key], value, "{key}"));
    assert_eq!(shell.json("inspect town --at 64,64")["tiles"][0]["floors"][0]["layers"]["ground"], "asphalt");
    let steps = shell.json("route town --from 50,40 --to 78,40")["steps"].as_array().unwrap().len();
    assert!((60..100).contains(&steps), "{steps}");

    shell.run("export town --out before.skyworld");
    shell.apply("town", r#"EditRoad(road: "Main", width: 5)"#);
    let changes = shell.command("diff before.skyworld town").output().unwrap();
    assert!(String::from_utf8_lossy(&changes.stdout).contains(r#"Road "Main" changed"#));
}

#[test]
fn a_poi_is_drawn_alone_with_its_roads_however_it_is_turned() {
    let shell = project(
        r#"Poi(name: "Farm", area: (32, 32, 32, 32)), Paint(tile: "water", shape: Rect(0, 0, 32, 32)),
        RoadPath(points: [(7, 8), (15, 12), (24, 22)], curved: true), Close"#,
    );
    let alone = || {
        shell.run("render town --prefab Farm --size 256x256 --out farm.png");
        shell.picture("farm.png")
    };
    let upright = alone();
    let is_blue = |x: u32, y: u32| upright[(8 * x, 8 * y)][2].saturating_sub(upright[(8 * x, 8 * y)][0]) > 50;
    assert_eq!([is_blue(15, 14), is_blue(26, 4)], [false, true]);
    shell.apply("town", r#"Turn(what: "Farm", turn: "r90")"#);
    assert!(alone() == upright);
}

#[test]
fn the_checks_find_a_building_on_a_road_and_a_missing_style() {
    let shell = project(&format!(
        r#"{CROSSING}, Prefab(name: "Hut", size: (6, 5)), Room(area: (0, 0, 6, 5)), Door((2, 4)), Close, Place(prefab: "Hut", at: (42, 58))"#
    ));
    let problems = || String::from_utf8(shell.command("check town").output().unwrap().stdout).unwrap();
    assert!(problems().contains("Hut stands on a road"));
    std::fs::remove_file(shell.path("town/styles/roads/river.ron")).unwrap();
    assert!(problems().contains("uses the road style river, which is missing"));
}
