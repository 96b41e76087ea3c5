//! `skywright list`

use serde_json::{Value as Json, json};

use crate::suite::support::Shell;

/// A world of 256×256 tiles. One hut stands in a POI that crosses the seam, and a turned one outside it.
fn hamlet() -> Shell {
    let shell = Shell::new();
    shell.run("new p --seed 3 --size 8x8");
    shell.apply(
        "p",
        r#"Overmap(kind: "paved", shape: Rect(0, 0, 8, 8)),
        Prefab(name: "Shelf", size: (1, 1)), Paint(tile: "bench", shape: Cells([(0, 0)])), Close,
        Prefab(name: "Hut", size: (6, 5), tags: ["home"]), Room(area: (0, 0, 6, 5)), Door((2, 4)), Repeat(1),
        Place(prefab: "Shelf", at: (4, 1)), Entity(type: "person", name: "Ada", at: Cells([(1, 2)])), Close,
        Prefab(name: "Unplaced", size: (3, 3)), Entity(type: "person", name: "Cy", at: Cells([(2, 1)])), Close,
        Poi(name: "Dock", area: (-32, 0, 64, 32)), Place(prefab: "Hut", at: (30, 4)), Close,
        Place(prefab: "Hut", at: (100, 90), turn: "r90", name: "Inn"),
        Paint(tile: "statue", shape: Cells([(255, 255)])),
        Entity(type: "zone", name: "Two\nlines", at: Cells([(60, 60)]), size: (8, 4), properties: {"use": Choice("safe")}),
        FlightPath(name: "Tour", points: [(-10.0, 5.0, 2.5), (70.0, 70.0, 3.0)]),
        Object(name: "Balloon", at: (2.5, 3.5, 30.0)), KeepStamp(name: "Corner", area: (254, 254, 2, 2))"#,
    );
    shell
}

/// Some keys of each item.
#[track_caller]
fn listed(shell: &Shell, arguments: &str, keys: &str) -> Json {
    let list = shell.json(&format!("list {arguments}"));
    let row = |item: &Json| Json::from_iter(keys.split(' ').map(|key| item.get(key).expect(key).clone()));
    list["items"].as_array().unwrap().iter().map(row).collect()
}

#[test]
fn placed_things_are_listed_where_they_stand_in_the_world() {
    let shell = hamlet();
    assert_eq!(
        listed(&shell, "p buildings", "name prefab x y floor width height turn tags"),
        json!([["Hut", "Hut", 254, 4, 0, 6, 5, "r0", ["home"]], ["Inn", "Hut", 100, 90, 0, 5, 6, "r90", ["home"]]])
    );
    assert_eq!(
        listed(&shell, "p instances", "name x y floor"),
        json!([["Hut", 254, 4, 0], ["Inn", 100, 90, 0], ["Shelf", 2, 5, 1], ["Shelf", 103, 94, 1]])
    );
    assert_eq!(
        listed(&shell, "p entities", "name type x y floor"),
        json!([["Ada", "person", 255, 6, 1], ["Ada", "person", 102, 91, 1], ["Two\nlines", "zone", 60, 60, 0]])
    );
    let zone = &listed(&shell, "p entities", "properties")[2][0];
    assert_eq!([&zone["use"], &zone["note"]], ["safe", ""], "its own value, and its type's default");
    assert_eq!(listed(&shell, "p pois", "name x y width height dynamic"), json!([["Dock", 224, 0, 64, 32, false]]));
    assert_eq!(listed(&shell, "p objects", "name x y metres"), json!([["Balloon", 80, 112, 30.0]]));
    assert_eq!(listed(&shell, "p paths", "name x y floor"), json!([["Tour", 246, 5, 2]]));
    assert_eq!(listed(&shell, "p stamps", "name width"), json!([["Corner", 2]]));
    assert_eq!(
        listed(&shell, "p prefabs", "name instances"),
        json!([["Dock", 1], ["Hut", 2], ["Shelf", 2], ["Unplaced", 0]])
    );
    assert_eq!(listed(&shell, "p entities --prefab Unplaced", "name x y"), json!([["Cy", 2, 1]]));
    assert_eq!(listed(&shell, "p instances --prefab Hut", "name x y floor"), json!([["Shelf", 4, 1, 1]]));
}

#[test]
fn ids_tell_instances_apart_and_name_things_in_a_script() {
    let shell = hamlet();
    let dock = &listed(&shell, "p pois", "id")[0][0];
    let buildings = listed(&shell, "p buildings", "id inside prefab_id");
    let entities = listed(&shell, "p entities", "id inside");
    assert_eq!([&buildings[0][1], &buildings[1][1]], [&json!([dock]), &json!([])]);
    assert_eq!(entities[0][0], entities[1][0], "both are the one entity of the prefab");
    assert_eq!([&entities[0][1], &entities[1][1]], [&json!([dock, buildings[0][0]]), &json!([buildings[1][0]])]);

    shell.apply(
        "p",
        &format!(
            r#"Place(prefab: {}, at: (150, 20)), District(area: (128, 128, 64, 32), name: "Green", style: Park)"#,
            buildings[0][2]
        ),
    );
    assert_eq!(listed(&shell, "p buildings --region 150,20,1,1", "prefab"), json!([["Hut"]]));
    shell.apply("p", &format!("Reroll(district: {}, seed: 9)", listed(&shell, "p districts", "id")[0][0]));
    assert_eq!(listed(&shell, "p districts", "name x y width seed"), json!([["Green", 128, 128, 64, 9]]));
}

#[test]
fn a_region_wraps_and_keeps_what_touches_it_or_is_used_in_it() {
    let shell = hamlet();
    for (arguments, key, expected) in [
        ("buildings --region 3,8,1,1", "name", json!([["Hut"]])),
        ("buildings --region 4,8,1,1", "name", json!([])),
        ("buildings --region -156,-166,1,1", "name", json!([["Inn"]])),
        ("buildings --region -5000,-5000,32768,32768", "name", json!([["Hut"], ["Inn"]])),
        ("entities --region -1,0,2,10", "x", json!([[255]])),
        ("entities --region 56,58,1,1", "type", json!([["zone"]])),
        ("pois --region 32,0,192,256", "name", json!([])),
        ("paths --region 70,70,1,1", "name", json!([["Tour"]])),
        ("prefabs --region 100,90,1,1", "name", json!([["Hut"]])),
        ("types --region 60,60,1,1", "id", json!([["zone"]])),
        ("kinds --region -40,-40,80,80", "id", json!([["paved"]])),
        ("layers --region -1,-1,1,1", "id", json!([["ground"], ["object"]])),
        ("layers --region -2,-1,1,1", "id", json!([["ground"]])),
    ] {
        assert_eq!(listed(&shell, &format!("p {arguments}"), key), expected, "{arguments}");
    }
    let tiles = listed(&shell, "p tiles --region -1,-1,1,1", "key solid properties");
    assert_eq!((tiles.as_array().unwrap().len(), &tiles[1]), (2, &json!(["statue", true, {}])));
}

#[test]
fn a_bundle_lists_as_its_project_does() {
    let shell = hamlet();
    shell.run("export p --out p.skyworld");
    for what in "prefabs buildings instances entities pois tiles layers objects paths kinds types tilesets".split(' ') {
        let items = listed(&shell, &format!("p {what}"), "id name");
        assert_ne!(items, json!([]), "{what}");
        assert_eq!(shell.json(&format!("list p {what}")), shell.json(&format!("list p.skyworld {what}")), "{what}");
    }
    for what in ["roads", "notes", "stamps"] {
        assert_eq!(shell.json(&format!("list p.skyworld {what}")), json!({"items": []}));
    }
}

#[test]
fn the_table_lines_up_and_mistakes_are_named() {
    let shell = hamlet();
    let table = shell.run("list p entities");
    assert_eq!(
        Vec::from_iter(table.lines().map(|line| &line[14..])),
        [
            "NAME       TYPE    X    Y   FLOOR",
            "Ada        person  255  6   1",
            "Ada        person  102  91  1",
            "Two lines  zone    60   60  0"
        ]
    );
    shell.fails("list p houses", 2, &["houses", "buildings"]);
    shell.fails("list p stamps --region 0,0,4,4", 2, &["leave out --region"]);
    shell.fails("list p tiles --prefab Hut", 2, &["leave out --prefab"]);
    shell.fails("list p entities --prefab Barn", 1, &["\"Barn\"", "\"Hut\""]);
    shell.fails("list nowhere prefabs", 1, &["nowhere"]);
    std::fs::create_dir(shell.path("p/districts")).unwrap();
    shell.edit("p/districts/00000000000a.ron", |_| "(name: ".into());
    shell.fails("list p districts", 1, &["00000000000a.ron"]);
}
