//! Out to Tiled, changed there, and back.

use serde_json::{Value as Json, json};

use super::{blocked, dots, entities, import, layer, project, properties, write};
use crate::suite::engines::json;
use crate::suite::support::{Shell, files, tile};
use crate::world::Value;

fn exported() -> Shell {
    let shell = project();
    std::fs::remove_dir_all(shell.path("p")).unwrap();
    shell.run("new p --size 4x4 --tile-size 8 --seed 1");
    shell.apply(
        "p",
        r#"Paint(tile: "sand", shape: Rect(0, 0, 32, 32)), Paint(tile: "tree_oak", shape: Cells([(30, 30)]))"#,
    );
    shell.run("export p --format tiled --out x");
    shell
}

fn key_of(tile: &Json) -> Option<&str> {
    tile["properties"].as_array()?.iter().find(|property| property["name"] == "key")?["value"].as_str()
}

#[test]
fn every_tile_of_the_sheet_comes_back_as_itself() {
    let shell = exported();
    let sheet = json(&shell, "x/tiles_0.tsj");
    let mut painted = Vec::from_iter(
        sheet["tiles"].as_array().unwrap().iter().filter_map(|tile| Some((tile["id"].as_u64()? + 1, key_of(tile)?))),
    );
    painted.dedup_by_key(|&mut (_, key)| key);
    let before = shell.world("p");
    assert_eq!(painted.len(), before.catalog().tiles().count());

    let mut map = json(&shell, "x/chunks/0_0.tmj");
    let layers = map["layers"].as_array_mut().unwrap();
    let objects = layers.iter_mut().find(|layer| layer["name"] == "0 object").unwrap();
    painted.iter().enumerate().for_each(|(cell, &(gid, _))| objects["data"][cell] = json!(gid));
    let wall =
        painted.iter().find(|(_, key)| before.catalog().tile_by_key(key).unwrap().layer.as_str() == "wall").unwrap();
    layers.iter_mut().find(|layer| layer["name"] == "0 object over 1").unwrap()["data"][20 * 32] = json!(wall.0);
    shell.edit("x/chunks/0_0.tmj", |_| map.to_string());
    assert_eq!(import(&shell, "x/chunks/0_0.tmj --as ground"), "");
    let world = shell.world("p");
    assert_eq!(world.catalog().tiles().count(), painted.len(), "no tile is new");
    for (&(_, key), cell) in painted.iter().zip(0..) {
        assert_eq!(tile(&world, 0, "object", (cell % 32, cell / 32)), key);
    }
    assert_eq!(tile(&world, 0, "wall", (0, 20)), wall.1, "what is painted on a layer of art goes on its own");
}

/// A hut with a guard and a blocked cell on the world's corner. In its export the hut is painted, the cell freed and the guard renamed.
fn hut_changed_in_tiled(more_edits: &str) -> Shell {
    let shell = project();
    let objects = r#"<objectgroup name="Collision"><object id="1" x="16" y="0" width="8" height="8"/></objectgroup>
        <objectgroup name="People"><object id="2" name="Ada" class="guard" x="4" y="4"><point/></object></objectgroup>"#;
    write(&shell, (3, 2), &[&dots(""), &layer("Base", "", "111 112"), objects]);
    import(&shell, "m.tmx --as placed --at 0,0");
    if !more_edits.is_empty() {
        shell.apply("p", more_edits);
    }
    shell.run("export p --format tiled --out x");
    let mut map = json(&shell, "x/chunks/0_0.tmj");
    for layer in map["layers"].as_array_mut().unwrap() {
        match layer["name"].as_str().unwrap() {
            "0 ground" => layer["data"][0] = layer["data"][34].clone(),
            "0 blocked_hidden" => layer["data"][2] = json!(0),
            "entities 0 People" => layer["objects"][0]["name"] = json!("Bea"),
            _ => {}
        }
    }
    shell.edit("x/chunks/0_0.tmj", |_| map.to_string());
    shell
}

#[test]
fn changes_to_a_placed_map_come_back_into_its_prefab() {
    let shell = hut_changed_in_tiled("");
    assert_eq!(blocked(&shell.world("p"), (3, 2)), "..# ...");
    for flags in ["", "--update", ""] {
        let notes = import(&shell, &format!("x/world.world {flags}"));
        assert!(!notes.contains("cover") && !notes.contains("stay"), "{notes}");
        let world = shell.world("p");
        assert_eq!([tile(&world, 0, "ground", (0, 0)), blocked(&world, (3, 2))], ["dots_2", "... ..."]);
        assert_eq!(Vec::from_iter(entities(&world).into_iter().map(|entity| entity.name)), ["Bea"]);
        assert_eq!(world.prefab_ids().count(), 1);
    }
    assert_eq!(super::picture(&shell, "m")[(0, 0)].0, super::GREEN);
}

#[test]
fn changes_to_one_of_several_instances_are_counted_as_a_loss() {
    let shell = hut_changed_in_tiled(r#"Place(prefab: "m", at: (40, 40))"#);
    let notes = import(&shell, "x/world.world");
    assert!(notes.contains("several instances are left out: m (cells: 2; entities: 1)"), "{notes}");
    let world = shell.world("p");
    assert_eq!((tile(&world, 0, "ground", (0, 0)).as_str(), entities(&world).len()), ("dots_1", 1));
}

#[test]
fn an_unchanged_export_leaves_generated_buildings_as_they_are() {
    let shell = crate::suite::engines::village();
    shell.run("export p --format tiled --out x");
    let before = shell.world("p");
    let people = entities(&before);
    let buildings = before.instances_in(crate::suite::support::rect(0, 0, 32, 32)).unwrap();
    let notes = import(&shell, "x/chunks/0_0.tmj --as ground");
    assert!(!notes.contains("cover") && !notes.contains("several instances"), "{notes}");
    let world = shell.world("p");
    assert_eq!(entities(&world), people);
    let buildings = Vec::from_iter(buildings.into_iter().filter(|instance| !instance.is_poi));
    assert!(!buildings.is_empty());
    for building in buildings {
        assert!(**world.prefab(building.prefab_id).unwrap() == *building.prefab, "{}", building.name());
    }
}

#[test]
fn art_that_is_placed_nowhere_leaves_the_exported_maps_alone() {
    let shell = exported();
    let before = files(&shell.path("x/chunks"));
    super::draw(&shell, "tall.png", (8, 40), |_, _| super::RED);
    let tall =
        r#"<tileset firstgid="5" name="A tall one" tilewidth="8" tileheight="40"><image source="tall.png"/></tileset>"#;
    let terrain = r#"<terraintypes><terrain name="Moss"/></terraintypes><tile id="0" terrain="0,0,0,0"/><tile id="3" terrain="0,,,"/>"#;
    write(&shell, (1, 1), &[&dots(terrain), tall, &layer("Base", "", "1")]);
    import(&shell, "m.tmx");
    shell.run("export p --format tiled --out x");
    assert!(files(&shell.path("x/chunks")) == before);
    assert!(shell.path("x/tiles_dots_0.png").exists());
}

#[test]
fn a_foreign_map_is_not_taken_for_an_export_because_of_its_properties() {
    let shell = exported();
    let tiles = format!(r#"<tile id="0">{}</tile>"#, properties(&[("key", "string", "sand"), ("variant", "int", "1")]));
    let own = properties(&[("layer", "string", "ground"), ("role", "string", "art"), ("floor", "int", "900")]);
    let place = properties(&[("world_x", "int", "3"), ("world_y", "int", "4"), ("world_name", "string", "Mars")]);
    write(&shell, (1, 1), &[&place, &dots(&tiles), &layer("Base", "", "1").replace("<data", &(own + "<data"))]);
    assert_eq!(import(&shell, "m.tmx"), "");
    assert_eq!(super::picture(&shell, "m")[(0, 0)].0, super::RED);
    let world = shell.world("p");
    assert_eq!(world.catalog().tile_by_key("dots_1").unwrap().properties["key"], Value::Text("sand".into()));
    let mut prefabs = world.prefab_ids().map(|id| world.prefab(id).unwrap());
    assert_eq!(prefabs.find(|prefab| prefab.name == "m").unwrap().properties.len(), 3);
}
