//! Typed properties, through scripts and the command line.

use serde_json::json;

use super::named;
use crate::check;
use crate::edit::history::transcript::Syntax;
use crate::edit::primitives::entities;
use crate::scene::pose_at;
use crate::suite::support::{Shell, bundled, paved, rect, run_script, scripted};
use crate::world::{Value, World};

fn refusal(world: &World, edits: &str) -> String {
    run_script(world, &format!("[{edits}]"), Syntax::Ron).map(drop).unwrap_err().to_string()
}

#[test]
fn a_json_script_sets_them_on_everything_and_list_gives_them_as_plain_json() {
    let shell = Shell::new();
    shell.run("new p --size 8x8");
    let values = json!({
        "cost": {"Int": 9_007_199_254_740_993_i64}, "grip": {"Number": 2}, "sign": {"Text": "one\ntwo"},
        "loot": {"List": [{"Int": 1}, {"Text": "gem"}]},
    });
    let script = json!([
        {"EditTile": {"tile": "sand", "properties": values}}, {"EditLayer": {"layer": "wall", "properties": values}},
        {"Prefab": {"name": "Hut", "size": [4, 4]}}, "Close", {"EditPrefab": {"prefab": "Hut", "properties": values}},
        {"AddType": {"name": "Chest"}}, {"Entity": {"type": "chest", "name": "Box", "position": [3.25, 4], "properties": values}},
    ]);
    shell.edit("edits.json", |_| script.to_string());
    shell.run("apply p edits.json");
    shell.run("check p --deny-warnings");
    shell.run("export p --out p.skyworld");
    let listed = |source: &str, what: &str, name: &str| {
        let items = shell.json(&format!("list {source} {what}"))["items"].as_array().unwrap().clone();
        items.into_iter().find(|item| item["id"] == name || item["name"] == name).unwrap()
    };
    let plain = json!({"cost": 9_007_199_254_740_993_i64, "grip": 2.0, "sign": "one\ntwo", "loot": [1, "gem"]});
    for source in ["p", "p.skyworld"] {
        for (what, name) in [("tiles", "sand"), ("layers", "wall"), ("prefabs", "Hut"), ("entities", "Box")] {
            assert_eq!(listed(source, what, name)["properties"], plain, "{what} of {source}");
        }
    }
    let chest = listed("p", "entities", "Box");
    assert_eq!(json!([chest["x"], chest["y"], chest["position"]]), json!([3, 4, [3.25, 4.0]]));

    shell.apply("p", r#"EditTile(tile: "sand", remove: ["cost", "loot", "sign"], properties: {"wet": Bool(true)})"#);
    assert_eq!(listed("p", "tiles", "sand")["properties"], json!({"grip": 2.0, "wet": true}));
}

#[test]
fn a_whole_number_serves_wherever_a_number_is_read() {
    let world = scripted(
        &paved(),
        r#"AddType(name: "Moth"), AddProperty(type: "moth", name: "legs", default: Int(6)),
        Entity(type: "moth", name: "A", at: Cells([(4, 4)]),
            properties: {"legs": Number(4), "light": Int(3), "speed": Int(2), "route": Route([(10, 0, 0)])}),
        Entity(type: "car", name: "B", at: Cells([(9, 9)]), properties: {"speed": Int(2)})"#,
    );
    let placed = &world.entities_in(rect(4, 4, 1, 1)).unwrap()[0];
    assert_eq!(placed.entity.lamp(world.catalog()), Some(3));
    assert_eq!(pose_at(placed, world.catalog().entity_type("moth").unwrap(), 2.0).position.x, 8.5);
    assert_eq!(placed.entity.properties["legs"], Value::Int(4));
    assert_eq!(named(&world, "B").properties["speed"], Value::Number(2.0));
    assert!(refusal(&world, r#"EditEntity(entity: "A", properties: {"legs": Number(4.5)})"#).contains("like Int(6)"));
}

#[test]
fn an_entity_keeps_its_own_properties_and_a_slip_is_not_one() {
    let world = scripted(
        &paved(),
        r#"Entity(type: "pad", name: "A", at: Cells([(4, 4)]), properties: {"fare": Number(9), "fare2": Int(1)}),
        EditEntity(entity: "A", own: {"care": Bool(true)}), EditEntity(entity: "A", type: "zone")"#,
    );
    assert_eq!(Vec::from_iter(named(&world, "A").properties.into_keys()), ["care", "fare2"]);
    assert!(check::run(&world).is_empty());
    for (edits, words) in [
        (r#"EditEntity(entity: "A", properties: {"activ": Bool(true)})"#, "Did you mean \"active\""),
        (r#"EditEntity(entity: "A", own: {"active": Int(1)})"#, "already has"),
        (r#"EditEntity(entity: "A", properties: {"deep": List([List([])])})"#, "cannot hold a list"),
        (r#"EditTile(tile: "sand", properties: {"grip": List([Number(NaN)])})"#, "grip"),
        (r#"EditLayer(layer: "wall", properties: {"grip": Number(inf)})"#, "grip"),
    ] {
        assert!(refusal(&world, edits).contains(words), "{}", refusal(&world, edits));
    }
}

#[test]
fn retyping_converts_each_value_and_keeps_one_that_it_cannot() {
    let values = |world: &World| ["A", "B"].map(|name| named(world, name).properties["note"].clone());
    let texts = scripted(
        &paved(),
        r#"Entity(type: "zone", name: "A", at: Cells([(4, 4)]), properties: {"note": Text(" 12.6 ")}),
        Entity(type: "zone", name: "B", at: Cells([(5, 4)]), properties: {"note": Text("many")})"#,
    );
    let whole = scripted(&texts, r#"RetypeProperty(what: Property("zone", "note"), default: Int(0))"#);
    assert_eq!(values(&whole), [Value::Int(13), Value::Text("many".into())]);

    let lists = scripted(
        &whole,
        r#"RetypeProperty(what: Property("zone", "note"), default: Choice("none")),
        RetypeProperty(what: Property("zone", "note"), default: List([Choice("none")])),
        RenameDefinition(what: Choice("zone", "note", "many"), to: "lots"), DeleteDefinition(what: Choice("zone", "note", "13"))"#,
    );
    assert_eq!(values(&lists), [Value::List(Vec::new()), Value::List(vec![Value::Choice("lots".into())])]);
    assert_eq!(lists.catalog().entity_type("zone").unwrap().choices["note"], ["none", "lots"]);
    let unknown = r#"EditEntity(entity: "A", properties: {"note": List([Choice("few")])})"#;
    assert!(refusal(&lists, unknown).contains("not an option"));
}

#[test]
fn a_prefabs_property_is_renamed_and_retyped_with_its_instances_and_a_game_reads_both() {
    let world = scripted(
        &paved(),
        r#"Prefab(name: "Hut", size: (4, 4)), Close, EditPrefab(prefab: "Hut", properties: {"rent": Number(5), "age": Int(1)}),
        Place(prefab: "Hut", at: (10, 10)), Place(prefab: "Hut", at: (20, 10), properties: {"rent": Number(7)}),
        RenameDefinition(what: PrefabProperty("Hut", "rent"), to: "fee"),
        RetypeProperty(what: PrefabProperty("Hut", "fee"), default: Int(5))"#,
    );
    let bundle = bundled(&world);
    let fee = |x| bundle.world().instances_in(rect(x, 10, 1, 1)).unwrap()[0].value("fee").cloned();
    assert_eq!([fee(10), fee(20)], [Some(Value::Int(5)), Some(Value::Int(7))]);
    assert!(refusal(&world, r#"RenameDefinition(what: PrefabProperty("Hut", "fee"), to: "age")"#).contains("taken"));
}

#[test]
fn a_link_in_a_list_follows_its_target_into_a_poi_and_is_reported_once_broken() {
    let world = scripted(
        &paved(),
        r#"DeleteDefinition(what: EntityType("pad")), Poi(name: "Yard", area: (32, 32, 32, 32)), Close,
        Entity(type: "car", name: "A", at: Cells([(4, 4)]), properties: {"stops": List([])}),
        Entity(type: "car", name: "B", at: Cells([(5, 4)])), Entity(type: "car", name: "C", at: Cells([(6, 4)])),
        Link(from: "A", property: "stops", to: "B"), Link(from: "A", property: "stops", to: "C"),
        EditEntity(entity: "C", position: (40.25, 40.5))"#,
    );
    let targets = |world: &World| {
        let stops = named(world, "A").properties["stops"].clone();
        Vec::from_iter(stops.items().iter().map(|link| Some(entities::follow(world, &[], link)?.path.len())))
    };
    assert_eq!(targets(&world), [Some(0), Some(1)]);
    let broken = scripted(&world, r#"Delete("B")"#);
    assert_eq!(check::errors(&broken).len(), 1);
    let mended = scripted(&broken, r#"Fix(rule: "broken-link")"#);
    assert_eq!((targets(&mended), check::errors(&mended).len()), (vec![None, Some(1)], 0));
}

#[test]
fn an_entitys_sprite_follows_its_tile_when_that_is_renamed_or_deleted() {
    let world = scripted(
        &paved(),
        r#"Entity(type: "person", name: "A", at: Cells([(4, 4)]), sprite: "statue"),
        RenameDefinition(what: Tile("statue"), to: "idol")"#,
    );
    assert_eq!(named(&world, "A").sprite.unwrap().as_str(), "idol");
    assert_eq!(named(&scripted(&world, r#"DeleteDefinition(what: Tile("idol"))"#), "A").sprite, None);
    assert!(refusal(&world, r#"EditEntity(entity: "A", sprite: "statue")"#).contains("no tile statue"));
}
