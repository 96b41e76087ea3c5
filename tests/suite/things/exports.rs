//! What other engines get of properties, positions and polygons.

use serde_json::{Value as Json, json};

use super::named;
use crate::suite::support::Shell;

/// A project of 32-pixel tiles whose things are all in the first chunk, exported in a format to `out`.
fn exported(format: &str) -> Shell {
    let shell = Shell::new();
    shell.run("new p --seed 3 --size 8x8");
    shell.apply(
        "p",
        r##"Paint(tile: "sand", shape: Rect(0, 0, 32, 32)),
        EditTile(tile: "sand", properties: {"cost": Int(3), "key": Text("a \"b\"\nc"), "big": Int(5000000000),
            "tints": List([Colour("#ff0000"), Int(2)])}),
        EditTile(tile: "lawn", properties: {"cost": Text("free")}),
        EditLayer(layer: "ground", properties: {"floor": Number(2), "drag": Int(1)}),
        AddProperty(type: "person", name: "loot", default: List([])),
        Prefab(name: "Hut", size: (4, 4)), Close, Place(prefab: "Hut", at: (20, 20), properties: {"rent": Int(7)}),
        Entity(type: "zone", name: "Bay", polygon: [(2, 2), (6.5, 2), (2, 5)], heading: 90),
        Entity(type: "person", name: "Ada", position: (10.25, 4.75), sprite: "statue", flipped: true,
            properties: {"loot": List([Int(1), Text("a, b")])})"##,
    );
    shell.run(&format!("export p --format {format} --out out"));
    shell
}

fn text(shell: &Shell, file: &str) -> String {
    std::fs::read_to_string(shell.path("out").join(file)).unwrap()
}

fn find<'a>(list: &'a Json, name: &str) -> &'a Json {
    list.as_array().unwrap().iter().find(|item| item["name"] == name).unwrap_or_else(|| panic!("no {name} in {list}"))
}

/// A Tiled property's type and value.
fn typed(owner: &Json, name: &str) -> Json {
    let property = find(&owner["properties"], name);
    json!([property["type"], property["value"]])
}

#[track_caller]
fn assert_holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part} is missing");
    }
}

#[test]
fn tiled_gets_typed_properties_polygons_and_pixel_positions() {
    let shell = exported("tiled");
    let map: Json = serde_json::from_str(&text(&shell, "chunks/0_0.tmj")).unwrap();
    let tiles = map["tilesets"][0]["tiles"].as_array().unwrap();
    let sand = tiles.iter().find(|tile| tile["properties"][0]["value"] == "sand").unwrap();
    assert_eq!(
        json!(["key", "custom_key", "cost", "big", "tints"].map(|name| typed(sand, name))),
        json!([
            ["string", "sand"],
            ["string", "a \"b\"\nc"],
            ["int", 3],
            ["float", 5e9],
            ["string", "[\"#ff0000\",2]"]
        ])
    );
    let ground = find(&map["layers"], "0 ground");
    assert_eq!(
        json!(["floor", "custom_floor", "drag"].map(|name| typed(ground, name))),
        json!([["int", 0], ["float", 2.0], ["int", 1]])
    );
    let objects = &find(&map["layers"], "entities 0")["objects"];
    let [bay, ada] = ["Bay", "Ada"].map(|name| find(objects, name));
    assert_eq!(
        json!([bay["x"], bay["y"], bay["polygon"]]),
        json!([64.0, 64.0, [{"x": 0.0, "y": 0.0}, {"x": 144.0, "y": 0.0}, {"x": 0.0, "y": 96.0}]])
    );
    assert_eq!(
        json!([ada["x"], ada["y"], typed(ada, "skywright_sprite")]),
        json!([328.0, 152.0, ["string", "statue"]])
    );

    let manifest: Json = serde_json::from_str(&text(&shell, "manifest.json")).unwrap();
    let properties = &manifest["properties"];
    assert_eq!(properties["tiles"].as_array().unwrap().len(), 2);
    assert_eq!(properties["layers"][0]["properties"], json!({"drag": 1, "floor": 2.0}));
    let hut = find(&properties["instances"], "Hut");
    assert_eq!(json!([hut["x"], hut["width"], hut["properties"]]), json!([20, 4, {"rent": 7}]));
}

#[test]
fn our_own_tiled_export_brings_them_back() {
    let shell = exported("tiled");
    shell.run("new q --size 8x8");
    shell.apply("q", r#"AddProperty(type: "person", name: "loot", default: List([]))"#);
    shell.run("import out/chunks/0_0.tmj --into q --as ground");
    for name in ["Bay", "Ada"] {
        assert_eq!(named(&shell.world("q"), name), named(&shell.world("p"), name));
    }
}

#[test]
fn godot_gets_custom_data_layers_metadata_and_a_collision_polygon() {
    let shell = exported("godot");
    assert_holds(
        &text(&shell, "tileset.tres"),
        &[
            "custom_data_layer_5/name = \"big\"\ncustom_data_layer_5/type = 2\n",
            "custom_data_layer_6/name = \"cost\"\ncustom_data_layer_6/type = 0\n",
            "custom_data_layer_7/name = \"custom_key\"\ncustom_data_layer_7/type = 4\n",
            "custom_data_layer_8/name = \"tints\"\ncustom_data_layer_8/type = 28\n",
            "/0/custom_data_6 = \"free\"\n",
            r#"/0/custom_data_7 = "a \"b\"\nc""#,
            "/0/custom_data_8 = [Color(1, 0, 0, 1), 2]\n",
        ],
    );
    assert_holds(
        &text(&shell, "chunks/0_0.tscn"),
        &[
            r#"metadata/properties = {"drag": 1, "floor": 2.0}"#,
            "position = Vector2(328, 152)",
            "metadata/sprite = \"statue\"\nmetadata/flipped = true\n",
            r#""loot": [1, "a, b"]"#,
            "position = Vector2(144, 112)\nrotation = 1.5707964\n",
            "\"]\nrotation = -1.5707964\n",
            "polygon = PackedVector2Array(-80, -48, 64, -48, -80, 48)",
        ],
    );
}

#[test]
fn byond_gets_pixel_offsets_and_lists_as_text() {
    assert_holds(
        &text(&exported("dmm"), "chunks/0_0.dmm"),
        &[
            "pixel_x = -8;",
            "pixel_y = -8;",
            r#""loot" = "%5B1,%22a,%20b%22%5D""#,
            r#""skywright_polygon" = "-2.5,-1.5 2,-1.5 -2.5,1.5""#,
        ],
    );
}
