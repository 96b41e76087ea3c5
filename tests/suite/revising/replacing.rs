//! Finding and replacing, from scripts and the command line.

use serde_json::json;

use super::{assert_refused, entity, footprint, prefab_of, street, window_on};
use crate::edit::command::things::Name;
use crate::project::Project;
use crate::suite::support::{Shell, rect, scripted, tile};
use crate::world::{Value, World};

#[test]
fn a_prefab_is_replaced_everywhere_or_in_a_selection() {
    let prefabs = |within: &str| {
        let world = scripted(&street(), &format!(r#"ReplacePrefab(old: "Hut", new: "Hall", {within})"#));
        ["West", "East"].map(|name| prefab_of(&world, name))
    };
    assert_eq!(prefabs(""), ["Hall", "Hall"]);
    assert_eq!(prefabs(r#"within: Things(["East", "Mid"])"#), ["Hut", "Hall"]);
    assert_eq!(prefabs("within: Area(-30, -10, 45, 30)"), ["Hall", "Hut"], "East is only partly in it");

    let world = scripted(&street(), r#"ReplacePrefab(old: "Hut", new: "Hall")"#);
    let east = Name("East".into()).instance(&world).unwrap();
    assert_eq!(east.placement.properties, [("rent".into(), Value::Int(2))].into(), "only a hut is thatched");
}

#[test]
fn a_larger_prefab_keeps_its_anchor_even_into_another_region() {
    for (turn, anchor, wanted) in [
        ("r0", "Corner", rect(0, 40, 8, 7)),
        ("r0", "Middle", rect(-1, 39, 8, 7)),
        ("r0", "Front", rect(-1, 38, 8, 7)),
        ("r90", "Corner", rect(0, 40, 7, 8)),
        ("r90", "Front", rect(0, 39, 7, 8)),
    ] {
        let script = format!(
            r#"Place(prefab: "Hut", at: (0, 40), turn: "{turn}", name: "New"), ReplacePrefab(old: "Hut", new: "Hall", anchor: {anchor})"#
        );
        let world = scripted(&street(), &script);
        assert_eq!(footprint(&world, "New"), wanted, "{turn} {anchor}");
        assert_eq!(tile(&world, 0, "wall", wanted.min.into()), "wall_brick");
    }
}

#[test]
fn a_replacement_that_overlaps_a_neighbour_says_so() {
    let world = scripted(&street(), r#"Place(prefab: "Hall", at: (18, 1), name: "Next door")"#);
    let (shell, window) = &mut window_on(&world);
    window.click_tile((13, 3));
    window.choose("Prefab", "Hall");
    assert!(window.shows("Now East at 11, ") && window.shows("overlaps Next door"));

    let notes = |within: &str| {
        shell
            .edit("swap.ron", |_| format!(r#"[ReplacePrefab(old: "Hut", new: "Hall", within: Things([{within:?}]))]"#));
        String::from_utf8(shell.command("apply p swap.ron").assert().success().get_output().stderr.clone()).unwrap()
    };
    assert!(!notes("West").contains("overlap"));
    assert!(notes("East").contains("Now East at 12, 1 overlaps Next door"));
}

#[test]
fn replacing_reaches_unplaced_prefabs_and_refuses_what_cannot_stand() {
    let world = scripted(
        &street(),
        r#"Prefab(name: "Farm", size: (9, 9)), Place(prefab: "Hut", at: (3, 4)), Close,
        Prefab(name: "Barn", size: (12, 4)), Close, Poi(name: "Yard", area: (64, 64, 32, 32)), Close"#,
    );
    let replaced = scripted(&world, r#"ReplacePrefab(old: "Hut", new: "Hall"), Place(prefab: "Farm", at: (40, 40))"#);
    let inner = replaced.instances_in(rect(40, 40, 9, 9)).unwrap().pop().unwrap();
    assert_eq!((inner.name(), inner.rect), ("Hall", rect(41, 42, 8, 7)), "it slides back inside");
    assert_refused(&world, r#"ReplacePrefab(old: "Hut", new: "Farm")"#, "Farm would contain itself");
    assert_refused(&world, r#"ReplacePrefab(old: "Hut", new: "Barn")"#, "Barn is too large to stand inside Farm");
    assert_refused(&world, r#"ReplacePrefab(old: "Hut", new: "Yard")"#, "Yard is a POI");
    assert_refused(&world, r#"ReplacePrefab(old: "Hutt", new: "Hall")"#, "Hut");
    assert_refused(&world, r#"ReplaceTile(old: "lawnn", new: "sand")"#, "no tile lawnn");
    assert_refused(&world, r#"ReplaceType(old: "person", new: "zone")"#, "a type of zone");
}

#[test]
fn a_tile_is_replaced_only_where_it_is_asked_for() {
    let start = scripted(
        &street(),
        r#"Paint(tile: "wall_wood", shape: Rect(-2, 20, 4, 1)), Floor(1), Paint(tile: "wall_wood", shape: Cells([(-1, 20)]))"#,
    );
    let changed = |within: &str| {
        let world = scripted(&start, &format!(r#"ReplaceTile(old: "wall_wood", new: "wall_brick", {within})"#));
        [(0, (-1, 20)), (1, (-1, 20)), (0, (1, 20)), (0, (12, 1))]
            .map(|(floor, at)| tile(&world, floor, "wall", at) == "wall_brick")
    };
    assert_eq!(changed(""), [true; 4]);
    assert_eq!(changed("within: Area(-30, -10, 31, 40)"), [true, true, false, false]);
    assert_eq!(changed("within: Tiles((shape: Rect(-1, 20, 1, 1)))"), [true, false, false, false]);
    assert_eq!(changed(r#"within: Things(["West"])"#), [false, false, false, true], "the huts share a prefab");
}

#[test]
fn everywhere_includes_generated_ground_unless_only_painted_is_set() {
    let start = scripted(&street(), r#"Overmap(kind: "desert", shape: Rect(2, 2, 3, 3))"#);
    let ground = |world: &World| tile(world, 0, "ground", (112, 112));
    let replace = |more| scripted(&start, &format!(r#"ReplaceTile(old: {:?}, new: "snow", {more})"#, ground(&start)));
    assert_eq!([ground(&replace("")), ground(&replace("only_painted: true"))], ["snow".into(), ground(&start)]);
}

#[test]
fn entities_change_type_and_keep_the_values_that_suit_it() {
    let start = scripted(&street(), r#"EditEntity(entity: "Ada", own: {"mood": Int(3)})"#);
    for (within, types) in [("", ["van", "van"]), (r#"within: Things(["Ada"])"#, ["van", "person"])] {
        let world = scripted(&start, &format!(r#"ReplaceType(old: "person", new: "van", {within})"#));
        assert_eq!(["Ada", "Bo"].map(|name| entity(&world, name).entity.type_key.to_string()), types);
        assert_eq!(Vec::from_iter(entity(&world, "Ada").entity.properties.keys()), ["mood"]);
    }
}

#[test]
fn find_lists_each_use_with_its_place_and_nothing_once_it_is_replaced() {
    let shell = Shell::new();
    Project::create(&shell.path("p"), &street()).unwrap();
    let found = |flags: &str, keys: &str| {
        let list = shell.json(&format!("find p {flags}"));
        let row = |item: &serde_json::Value| serde_json::Value::from_iter(keys.split(' ').map(|key| item[key].clone()));
        serde_json::Value::from_iter(list["items"].as_array().unwrap().iter().map(row))
    };
    assert_eq!(found("--prefab Hut", "name x y"), json!([["East", 12, 1], ["West", 364, 381]]));
    assert_eq!(found("--type person --region -9,5,9,9", "name x y floor"), json!([["Ada", 380, 10, 0]]));
    assert_eq!(found("--tile wall_wood", "inside instances count")[0], json!(["Hut", 2, 17]));
    assert!(shell.run("find p --tile grass").contains("The kind Plains"));
    shell.apply("p", r#"ReplacePrefab(old: "Hut", new: "Hall"), ReplaceTile(old: "wall_wood", new: "wall_brick")"#);
    assert_eq!([found("--prefab Hut", "name"), found("--tile wall_wood", "name")], [json!([]), json!([])]);
    shell.fails("find p --tile gras", 1, &["grass"]);
    shell.fails("find p", 2, &["--prefab"]);
}
