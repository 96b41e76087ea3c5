//! Large art and collision shapes in the exports.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::{hall_colour, rgb, with_tiles};
use crate::suite::support::Shell;

fn exported(format: &str) -> Shell {
    let (shell, _) = with_tiles(
        r#"EditTile(tile: "tree", collision: [Rectangle(8.0, 40.0, 8.0, 8.0)]),
           EditTile(tile: "own_71", layer: "object", collision: [Ellipse(0.0, 0.0, 8.0, 4.0), Polygon([(2.0, 2.0), (16.0, 2.0), (2.0, 8.0)])]),
           Paint(tile: "hall", shape: Cells([(24, 20)])), Paint(tile: "own_71", shape: Cells([(40, 3)])),
           Paint(tile: "tree", shape: Cells([(45, 8)]), turn: "m0")"#,
    );
    shell.run(&format!("export p --out out --format {format} --region 0,0,64,32"));
    shell
}

fn text(shell: &Shell, file: &str) -> String {
    std::fs::read_to_string(shell.path(file)).unwrap()
}

fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|entry| entry["name"] == name).unwrap_or_else(|| panic!("no {name}"))
}

#[test]
fn a_tiled_map_has_whole_pictures_footprints_and_collision_objects() {
    let shell = exported("tiled");
    let map: Value = text(&shell, "out/chunks/1_0.tmj").parse().unwrap();
    let [hall, tree] = ["hall_0_r0", "tree_0_m0"].map(|name| named(&map["tilesets"], name));
    assert_eq!(json!([tree["tilewidth"], tree["tileheight"], tree["tileoffset"]]), json!([64, 96, {"x": -32, "y": 0}]));
    let trunk = &tree["tiles"][0]["objectgroup"]["objects"][0];
    assert_eq!(json!([trunk["x"], trunk["y"], trunk["width"]]), json!([32.0, 80.0, 16.0]));
    assert_eq!(rgb(shell.picture("out/large/hall_0_r0.png")[(500, 40)]), hall_colour(15, 1));
    assert_eq!([(10, 10), (50, 10)].map(|at| shell.picture("out/large/tree_0_m0.png")[at][3]), [255, 0]);

    let objects = named(&map["layers"], "0 object large")["objects"].as_array().unwrap().iter();
    let objects =
        objects.map(|object| json!([object["gid"], object["x"], object["y"], object["properties"][0]["value"]]));
    assert_eq!(
        Value::from_iter(objects),
        json!([[tree["firstgid"], 13 * 32, 9 * 32, false], [hall["firstgid"], -8 * 32, 21 * 32, true]])
    );
    let cells = named(&map["layers"], "0 object footprint")["data"].as_array().unwrap().iter().zip(0..);
    let blocked = cells.filter(|(gid, _)| **gid != 0).map(|(_, index)| (index % 32, index / 32));
    assert_eq!(Vec::from_iter(blocked), [(7, 5), (12, 8), (13, 8), (7, 20)]);

    let gid = named(&map["layers"], "0 object")["data"][3 * 32 + 8].as_u64().unwrap();
    let (tileset, id) = crate::suite::support::tileset_of(&map, gid);
    let small = tileset["tiles"].as_array().unwrap().iter().find(|tile| tile["id"] == id).unwrap();
    let [ellipse, polygon] = [0, 1].map(|index| &small["objectgroup"]["objects"][index]);
    assert_eq!(json!([ellipse["ellipse"], ellipse["width"], polygon["x"]]), json!([true, 16.0, 4.0]));
    assert_eq!(polygon["polygon"][1], json!({"x": 28.0, "y": 0.0}));

    let manifest: Value = text(&shell, "out/manifest.json").parse().unwrap();
    let listed = manifest["tile_shapes"].as_array().unwrap().iter().find(|tile| tile["key"] == "tree").unwrap();
    let collision = json!([{"rectangle": [0.5, 0.5, 0.5, 0.5]}]);
    assert_eq!(
        *listed,
        json!({"key": "tree", "art": [0, -2, 2, 3], "blocks": [[0, 0], [1, 0]], "collision": collision})
    );
}

#[test]
fn godot_gets_tiles_of_several_cells_that_sort_by_y_and_have_physics_polygons() {
    let shell = exported("godot");
    let tile_set = text(&shell, "out/tileset.tres");
    let (_, after) = tile_set.split_once("path=\"large/tree_0_m0.png\" id=\"large_art_").unwrap();
    let source: u16 = after.split_once('"').unwrap().0.parse().unwrap();
    let tree = tile_set.split("\n\n").find(|section| section.contains(&format!("id=\"large_{source}\""))).unwrap();
    for line in [
        "0:0/size_in_atlas = Vector2i(2, 3)",
        "0:0/0/texture_origin = Vector2i(16, 32)",
        "0:0/0/y_sort_origin = -16",
        "0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-16, 0, 0, 0, 0, 16, -16, 16)",
    ] {
        assert!(tree.lines().any(|found| found == line), "{line} is not in {tree}");
    }
    for line in [
        "polygon_1/points = PackedVector2Array(-12, -12, 16, -12, -12, 0)\n",
        "physics_layer_0/collision_layer = 1\n",
        &format!("sources/{source} = SubResource(\"large_{source}\")\n"),
    ] {
        assert!(tile_set.contains(line), "{line}");
    }
    let scene = text(&shell, "out/chunks/1_0.tscn");
    let layer = scene.split("\n\n").find(|section| section.contains("name=\"object large\"")).unwrap();
    // Only the tree, in column 13 and row 8.
    let cells = BASE64_STANDARD.encode([0, 13, 8, source, 0, 0, 0].map(u16::to_le_bytes).concat());
    assert!(
        layer.contains(&format!("PackedByteArray(\"{cells}\")")) && layer.contains("y_sort_enabled = true"),
        "{layer}"
    );
}
