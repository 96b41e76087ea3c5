//! Entities as Tiled's tile objects and classes, and back.

use serde_json::{Value as Json, json};

use super::{entities, import};
use crate::suite::engines::{json, village};
use crate::suite::support::tileset_of;
use crate::world::Value;

fn named<'a>(list: &'a mut Json, name: &str) -> &'a mut Json {
    list.as_array_mut().unwrap().iter_mut().find(|item| item["name"] == name).unwrap()
}

#[test]
fn a_tile_object_that_is_moved_turned_and_stretched_comes_back_as_its_entity() {
    let shell = village();
    shell.run("export p --format tiled --out x --region 0,0,32,32");
    let mut map = json(&shell, "x/chunks/0_0.tmj");
    let whole = map.clone();
    let layer = named(&mut map["layers"], "entities 0");
    assert_eq!(layer["visible"], true);
    let ada = named(&mut layer["objects"], "Ada");
    assert_eq!(json!([ada["x"], ada["y"], ada["width"], ada["rotation"]]), json!([528.0, 304.0, 32.0, 90.0]));
    let (tileset, _) = tileset_of(&whole, ada["gid"].as_u64().unwrap());
    assert_eq!(tileset["tileoffset"], json!({"x": -16, "y": 16}));
    assert_eq!(shell.picture(&format!("x/chunks/{}", tileset["image"].as_str().unwrap()))[(16, 16)][3], 255);

    (ada["x"], ada["rotation"], ada["width"]) = (json!(560), json!(-45), json!(64));
    shell.edit("x/chunks/0_0.tmj", |_| map.to_string());
    let state = || {
        let world = shell.world("p");
        (entities(&world).into_iter().find(|own| own.name == "Ada").unwrap(), world.catalog().tiles().count())
    };
    let (mut old, tiles) = state();
    import(&shell, "x/chunks/0_0.tmj --as ground");
    (old.at.x, old.heading, old.scale.x) = (17, 315.0, 2.0);
    assert_eq!(state(), (old, tiles));
}

#[test]
fn the_project_has_classes_and_enums_which_another_project_learns() {
    let shell = village();
    shell.run("export p --format tiled --out x --region 0,0,32,32");
    let mut project = json(&shell, "x/world.tiled-project");
    assert_eq!(
        named(&mut project["propertyTypes"], "zone.use")["values"],
        json!(["trigger", "no fly", "safe", "music"])
    );
    let member = named(&mut named(&mut project["propertyTypes"], "zone")["members"], "use");
    assert_eq!(*member, json!({"name": "use", "type": "string", "value": "trigger", "propertyType": "zone.use"}));

    shell.run("new q --template blank --size 4x4");
    shell.run("import x/chunks/0_0.tmj --into q --as ground");
    let world = shell.world("q");
    assert_eq!(world.catalog().entity_type("zone").unwrap().choices["use"].len(), 4);
    let ada = entities(&world).into_iter().find(|own| own.name == "Ada").unwrap();
    assert!(matches!(&ada.properties["route"], Value::Route(stops) if stops.len() == 1));
}

#[test]
fn a_solid_tile_has_its_cell_as_a_shape_which_does_not_come_back() {
    let shell = village();
    shell.run("export p --format tiled --out x --region 0,0,32,32");
    let sheet = json(&shell, "x/tiles_0.tsj");
    let width = |key: &str| {
        let tile = sheet["tiles"].as_array().unwrap().iter().find(|tile| tile["properties"][0]["value"] == key);
        tile.unwrap()["objectgroup"]["objects"][0]["width"].as_f64()
    };
    assert_eq!(["wall_brick", "sand"].map(width), [Some(32.0), None]);
    shell.run("new q --template blank --size 4x4");
    shell.run("import x/chunks/0_0.tmj --into q");
    let world = shell.world("q");
    assert!(world.catalog().tiles().any(|(_, tile)| tile.solid));
    assert!(world.catalog().tiles().all(|(_, tile)| tile.collision.is_empty()));
}
