//! Godot's text resources, decoded from its documented layout, since the engine itself is not at hand.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::{AWKWARD, text, village};

/// Each section's heading, with its `name = value` lines.
fn sections(text: &str) -> Vec<(&str, BTreeMap<&str, &str>)> {
    let mut sections = Vec::<(_, BTreeMap<_, _>)>::new();
    for line in text.lines().filter(|line| !line.is_empty()) {
        match line.strip_prefix('[') {
            Some(heading) => sections.push((heading, BTreeMap::new())),
            None => sections.last_mut().unwrap().1.extend([line.split_once(" = ").unwrap()]),
        }
    }
    sections
}

/// x, y, source, column, row and alternative.
fn cells(value: &str) -> Vec<[u16; 6]> {
    let bytes =
        BASE64_STANDARD.decode(value.strip_prefix("PackedByteArray(\"").unwrap().strip_suffix("\")").unwrap()).unwrap();
    let words: Vec<_> = bytes.chunks(2).map(|pair| u16::from_le_bytes(pair.try_into().unwrap())).collect();
    assert_eq!(words[0], 0);
    words[1..].chunks(6).map(|cell| cell.try_into().unwrap()).collect()
}

#[test]
fn every_cell_of_a_scene_is_declared_and_is_what_inspect_reports() {
    let shell = village();
    shell.run("export p --out out --format godot");
    let (tile_set, scene) = (text(&shell, "out/tileset.tres"), text(&shell, "out/chunks/0_0.tscn"));
    let (tile_set, scene) = (sections(&tile_set), sections(&scene));
    let sources: Vec<_> = tile_set
        .iter()
        .filter(|(heading, _)| heading.contains("TileSetAtlasSource"))
        .map(|(_, fields)| fields)
        .collect();
    let resource = &tile_set.last().unwrap().1;
    assert_eq!([resource["tile_size"], sources[0]["texture_region_size"]], ["Vector2i(32, 32)"; 2]);
    assert_eq!([resource["custom_data_layer_0/name"], resource["custom_data_layer_4/name"]], ["\"key\"", "\"height\""]);
    assert!(scene[0].0.ends_with("format=4]"));

    let (mut found, mut heights, mut turns, mut floor) = (BTreeMap::new(), BTreeMap::new(), Vec::new(), 0);
    for (_, fields) in &scene {
        floor = fields.get("metadata/floor").map_or(floor, |number| number.parse().unwrap());
        for [x, y, source, column, row, alternative] in
            fields.get("tile_map_data").into_iter().flat_map(|data| cells(data))
        {
            let data = |field: &str| {
                sources[usize::from(source)][&*format!("{column}:{row}/0{field}")].parse::<Value>().unwrap()
            };
            assert_eq!(data(""), 0);
            match fields["metadata/role"] {
                "\"art\"" => {}
                "\"height\"" => _ = heights.insert((x, y), data("/custom_data_4")),
                _ => {
                    turns.extend((data("/custom_data_0") == "bench").then_some(alternative));
                    found.insert(
                        (x, y, floor, fields["metadata/layer"].trim_matches('"').to_owned()),
                        data("/custom_data_0"),
                    );
                }
            }
        }
    }
    let mut expected = BTreeMap::new();
    for tile in shell.json("inspect p --at 0,0 --size 32x32")["tiles"].as_array().unwrap() {
        let [x, y] = ["x", "y"].map(|axis| tile[axis].as_u64().unwrap() as u16);
        assert_eq!(heights[&(x, y)], tile["height"]);
        for floor in tile["floors"].as_array().unwrap() {
            let layers = floor["layers"].as_object().unwrap().clone().into_iter();
            expected.extend(layers.map(|(layer, key)| ((x, y, floor["floor"].as_i64().unwrap(), layer), key)));
        }
    }
    assert_eq!(found, expected);
    // A quarter turn clockwise is a transpose and then a horizontal flip.
    assert_eq!(turns, [0x5000, 0x1000]);

    let (_, zone) = scene.iter().find(|(_, fields)| fields.get("metadata/type") == Some(&"\"zone\"")).unwrap();
    assert_eq!(
        (zone["metadata/name"].parse::<Value>().unwrap(), zone["metadata/size"]),
        (json!(AWKWARD), "Vector2i(4, 2)")
    );
    assert_eq!(
        zone["metadata/properties"].parse::<Value>().unwrap(),
        json!({"active": true, "note": AWKWARD, "use": "safe"})
    );
}
